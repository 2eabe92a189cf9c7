"""What there is to study today: the queue, its counts and how long it should take."""

from collections import Counter, defaultdict
from typing import NamedTuple

from studyknn.model.cards import Counts, State
from studyknn.model.days import MINUTE, Day, Moment
from studyknn.model.log import Totals
from studyknn.model.notes import Deck
from studyknn.scheduling.limits import Allowance, Extra, Pace, allowance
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

    def queue(self, more: Extra | None = None) -> Queue:
        with self.collection.database.read() as connection:
            waiting = self.waiting(connection, self.deck)
            left = self._allowance(connection, more or Extra())
            return build_queue(waiting.learning(), waiting.due(), waiting.new(), left, self.now.day)

    def waiting(self, connection: Connection, deck: Deck | None) -> Waiting:
        return Waiting(connection, self._deck_ids(deck), self.now.day, self.horizon)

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

    def _on(self, day: Day) -> Counts:
        clock, hour = self.collection.clock, self.collection.settings.day_starts_at
        morning = Moment(clock.day_start(day, hour), day, clock.day_start(day + 1, hour))
        return Today(self.collection, self.deck, morning).queue().counts

    def _done(self, connection: Connection) -> Totals:
        day = self.now.day
        return total_store.by_day(connection, since=day, until=day).get(day, Totals())

    def _extra(self, connection: Connection, more: Extra) -> Extra:
        day, new, reviews = map(int, setting_store.load(connection).get("extra", "0 0 0").split())
        return Extra(new + more.new, reviews + more.reviews) if day == self.now.day else more

    def _allowance(self, connection: Connection, more: Extra) -> Allowance:
        extra = self._extra(connection, more)
        return allowance(self.collection.settings, self._done(connection), extra)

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
        inside: dict[str, Counter[tuple[State, bool]]] = defaultdict(Counter)
        for deck in self._decks:
            for name in deck.lineage:
                inside[name].update(own[deck.id])

        def limited(found: Counter[tuple[State, bool]]) -> Counts:
            due_skills = min(found[State.REVIEW, True], left.skills)
            new_skills = min(found[State.NEW, True], left.skills - due_skills)
            return Counts(
                min(found[State.NEW, False] + new_skills, left.new),
                found[State.LEARNING, False] + found[State.LEARNING, True],
                min(found[State.REVIEW, False] + due_skills, left.reviews),
            )

        return [(deck, limited(inside[deck.name])) for deck in self._decks]
