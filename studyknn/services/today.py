"""What there is to study today: the queue, its counts and how long it should take."""

from collections import Counter, defaultdict
from typing import NamedTuple

from studyknn.model.cards import Counts, Entry, State
from studyknn.model.days import MINUTE, Day, Moment
from studyknn.model.exam import Exam, stored_exam
from studyknn.model.log import Totals
from studyknn.model.notes import Deck
from studyknn.scheduling.limits import Allowance, Extra, Pace, allowance, fitting_in
from studyknn.scheduling.queue import Queue, build_queue
from studyknn.services.collection import Collection
from studyknn.storage import settings as setting_store
from studyknn.storage import totals as total_store
from studyknn.storage.database import Connection
from studyknn.storage.waiting import Waiting

MORE_NEW, MORE_REVIEWS = 10, 50
_PACE_DAYS = 30


class Overview(NamedTuple):
    counts: Counts
    decks: list[tuple[Deck, Counts]]
    time_left: float
    streak: int
    done: Totals


class Outlook(NamedTuple):
    """What the finish screen says."""

    done: Totals
    streak: int
    later_today: int  # cards in learning steps that are not due yet
    next_step_at: int | None
    next_day: Day | None
    next_counts: Counts
    more: Counts  # what asking for more would add


class Today:
    """One deck's day, or every deck's, as of one moment."""

    def __init__(
        self, collection: Collection, deck: Deck | None = None, now: Moment | None = None
    ) -> None:
        self.collection = collection
        self.deck = deck
        self.now = now or collection.now()
        self.learn_ahead = collection.settings.learn_ahead_minutes * MINUTE
        # Steps that fall due before this are today's.
        self.horizon = max(self.now.day_ends_at, self.now.at + self.learn_ahead + 1)
        self._decks = collection.decks()
        with collection.database.read() as connection:
            self._exam, self._plan = stored_exam(setting_store.load(connection), self.now.day)
        self._exam_decks = set(self.exam_deck_ids(self._exam) if self._exam and self._plan else ())

    def queue(self, more: Extra | None = None) -> Queue:
        deck_ids = self._deck_ids(self.deck)
        with self.collection.database.read() as connection:
            learning = self.waiting(connection, self.deck).learning()
            ordinary = self._waiting(
                connection, [each for each in deck_ids if each not in self._exam_decks]
            )
            planned = [entry for entry in self._planned(connection) if entry.deck_id in deck_ids]
            left = self._allowance(connection, more or Extra())
            return build_queue(
                learning, ordinary.due(), ordinary.new(), left, self.now.day, planned
            )

    def waiting(self, connection: Connection, deck: Deck | None) -> Waiting:
        return self._waiting(connection, self._deck_ids(deck))

    def exam_deck_ids(self, exam: Exam) -> list[int]:
        chosen = (
            [deck for deck in self._decks if deck.id in exam.deck_ids] if exam.deck_ids else [None]
        )
        return list({each: None for deck in chosen for each in self._deck_ids(deck)})

    def overview(self) -> Overview:
        queue = self.queue()
        with self.collection.database.read() as connection:
            return Overview(
                queue.counts,
                self._counts_by_deck(connection),
                self.pace(connection).time_for(queue.learning + queue.main),
                total_store.streak(connection, self.now.day),
                self._done(connection),
            )

    def outlook(self) -> Outlook:
        steps = self.queue().learning
        with self.collection.database.read() as connection:
            done, streak = self._done(connection), total_store.streak(connection, self.now.day)
            next_due = self.waiting(connection, self.deck).next_due_day()
        day: Day | None = self.now.day + 1
        counts = self._on(self.now.day + 1)
        if not counts.total:
            day, counts = next_due, counts if next_due is None else self._on(next_due)
        more = self.queue(Extra(MORE_NEW, MORE_REVIEWS)).counts
        return Outlook(
            done, streak, len(steps), steps[0].due_at if steps else None, day, counts, more
        )

    def allow_more(self, new: int = 0, reviews: int = 0) -> None:
        with self.collection.database.write() as connection:
            extra = self._extra(connection, Extra(new, reviews))
            setting_store.save(connection, "extra", f"{self.now.day} {extra.new} {extra.reviews}")

    def pace(self, connection: Connection) -> Pace:
        recent = total_store.by_day(connection, since=self.now.day - _PACE_DAYS)
        return Pace.measured(Totals.of(recent.values()))

    def _waiting(self, connection: Connection, deck_ids: list[int]) -> Waiting:
        return Waiting(connection, deck_ids, self.now.day, self.horizon)

    def _planned(self, connection: Connection) -> list[Entry]:
        """What is left of the exam's plan. An older plan serves until today's is ready."""
        exam, plan = self._exam, self._plan
        if exam is None or plan is None:
            return []
        waiting = self._waiting(connection, list(self._exam_decks))
        if plan.made_on == self.now.day:
            return waiting.planned(plan.today, plan.made_on)
        pace, spent = self.pace(connection), self._done(connection, list(self._exam_decks)).duration
        entries = waiting.planned(plan.today + plan.later, min(plan.made_on, self.now.day))
        return fitting_in(
            exam.minutes * MINUTE - spent,
            entries,
            lambda entry: pace.time_for([entry]),
            lambda entry: entry.note_id,
        )

    def _on(self, day: Day) -> Counts:
        clock, hour = self.collection.clock, self.collection.settings.day_starts_at
        morning = Moment(clock.day_start(day, hour), day, clock.day_start(day + 1, hour))
        return Today(self.collection, self.deck, morning).queue().counts

    def _done(self, connection: Connection, deck_ids: list[int] | None = None) -> Totals:
        day = self.now.day
        return total_store.by_day(connection, deck_ids, day, day).get(day, Totals())

    def _extra(self, connection: Connection, more: Extra) -> Extra:
        day, new, reviews = map(int, setting_store.load(connection).get("extra", "0 0 0").split())
        return Extra(new + more.new, reviews + more.reviews) if day == self.now.day else more

    def _allowance(self, connection: Connection, more: Extra) -> Allowance:
        extra = self._extra(connection, more)
        # An exam's decks have their own plan, and use up none of the other decks' limits.
        others = [deck.id for deck in self._decks if deck.id not in self._exam_decks]
        done = self._done(connection, others if self._exam_decks else None)
        skills_seen = self._waiting(connection, others).skills_seen_today()
        return allowance(self.collection.settings, done, skills_seen, extra)

    def _deck_ids(self, deck: Deck | None) -> list[int]:
        """A paused deck is left out unless it is the one asked for."""
        return [
            each.id
            for each in self._decks
            if (deck is None or deck.contains(each)) and (not each.paused or (deck and deck.paused))
        ]

    def _counts_by_deck(self, connection: Connection) -> list[tuple[Deck, Counts]]:
        """What each deck would give if it were studied first."""
        left = self._allowance(connection, Extra())
        own: dict[int, Counter[tuple[State, bool]]] = defaultdict(Counter)
        for deck_id, state, computed, count in self.waiting(connection, None).counts():
            own[deck_id][State.LEARNING if state.in_steps else state, computed] += count
        planned: dict[int, Counter[State]] = defaultdict(Counter)
        for entry in self._planned(connection):
            planned[entry.deck_id][entry.state] += 1
        for deck_id in self._exam_decks:
            own[deck_id] = Counter(
                {key: n for key, n in own[deck_id].items() if key[0] is State.LEARNING}
            )
        in_plan: dict[str, Counter[State]] = defaultdict(Counter)
        inside: dict[str, Counter[tuple[State, bool]]] = defaultdict(Counter)
        for deck in self._decks:
            for name in deck.lineage:
                inside[name].update(own[deck.id])
                in_plan[name].update(planned[deck.id])

        def limited(found: Counter[tuple[State, bool]], exempt: Counter[State]) -> Counts:
            left_over = min(found[State.LEARNING, True], left.skills)
            due_skills = min(found[State.REVIEW, True], left.skills - left_over)
            new_skills = min(found[State.NEW, True], left.skills - left_over - due_skills)
            return Counts(
                min(found[State.NEW, False] + new_skills, left.new) + exempt[State.NEW],
                found[State.LEARNING, False] + left_over,
                min(found[State.REVIEW, False] + due_skills, left.reviews) + exempt[State.REVIEW],
            )

        return [(deck, limited(inside[deck.name], in_plan[deck.name])) for deck in self._decks]
