"""How much of today's allowance is left, and how long the day's work should take."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from studyknn.model.cards import Counts, Entry, State
from studyknn.model.log import Totals
from studyknn.model.settings import Settings

# Starting guesses, worth ten answers, which the student's own pace soon outweighs.
_CARD_TIME = 12_000
_COMPUTED_TIME = 75_000
_GUESS_WEIGHT = 10

# Answers that a card takes in a day, with its learning steps and misses.
_CARD_ANSWERS = {State.NEW: 2.5, State.LEARNING: 1.5, State.RELEARNING: 1.3, State.REVIEW: 1.1}
_COMPUTED_ANSWERS = 1.3
# The same for a new card, a recalled one and a forgotten one, as the exam planner counts them.
ANSWERS_IN_A_VISIT = {"new": _CARD_ANSWERS[State.NEW], "recalled": 1.0, "forgotten": 2.4}


# Cards counted by state and by whether they are skills, and then by deck id.
Waiting = dict[tuple[State, bool], Counter[int]]


class Limit(NamedTuple):
    owner: int | None  # a deck's id, or None for the collection
    deck_ids: set[int]  # those that share it
    left: int  # below zero if it was overrun


class Allowance(NamedTuple):
    """The first limit of each list is around all the others."""

    new: list[Limit]
    reviews: list[Limit]
    skills: int


def skills_left(settings: Settings, seen: int, extra_cards: int) -> int:
    extra = extra_cards // 4 if settings.skills_per_day else 0
    return max(0, settings.skills_per_day + extra - seen)


def counts_within(waiting: Waiting, left: Allowance) -> Counts:
    """What the allowance lets through."""
    left_over = min(waiting[State.LEARNING, True].total(), left.skills)
    due_skills = min(_through(waiting[State.REVIEW, True], left.reviews), left.skills - left_over)

    def count(state: State, limits: list[Limit], skills: int) -> int:
        cards = waiting[state, False]
        with_skills = _through(cards + waiting[state, True], limits)
        return min(with_skills, _through(cards, limits) + skills)

    return Counts(
        count(State.NEW, left.new, left.skills - left_over - due_skills),
        waiting[State.LEARNING, False].total() + left_over,
        count(State.REVIEW, left.reviews, due_skills),
    )


def _through(by_deck: Counter[int], limits: list[Limit]) -> int:
    """From the innermost limit out, each passes on what it can of the cards that reach it."""
    outer, *inner = limits
    passed: dict[int | None, int] = dict(by_deck.items())
    for limit in sorted(inner, key=lambda limit: len(limit.deck_ids)):
        reaching = sum(passed.pop(deck_id, 0) for deck_id in limit.deck_ids)
        passed[limit.owner] = min(reaching, max(0, limit.left))
    return min(sum(passed.values()), max(0, outer.left))


class Pace(NamedTuple):
    """Milliseconds an answer."""

    card: float
    computed: float

    @classmethod
    def measured(cls, recent: Totals) -> "Pace":
        def mean(duration: int, count: int, guess: int) -> float:
            return (duration + guess * _GUESS_WEIGHT) / (count + _GUESS_WEIGHT)

        cards = recent.reviews - recent.computed
        return cls(
            mean(recent.duration - recent.computed_duration, cards, _CARD_TIME),
            mean(recent.computed_duration, recent.computed, _COMPUTED_TIME),
        )

    def time_for(self, entries: Iterable[Entry]) -> float:
        return sum(
            self.computed * _COMPUTED_ANSWERS
            if entry.computed
            else self.card * _CARD_ANSWERS[entry.state]
            for entry in entries
        )

    def fitting_in(self, time: float, entries: Iterable[Entry]) -> list[Entry]:
        """The first cards, one to a note, until the time is used."""
        by_note: dict[int, Entry] = {}
        for entry in entries:
            if time > 0 and entry.note_id not in by_note:
                by_note[entry.note_id] = entry
                time -= self.time_for([entry])
        return list(by_note.values())
