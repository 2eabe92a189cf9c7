"""The decks and cards that a day's study can draw on, before any limit."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from studyknn.model.days import MINUTE, Moment
from studyknn.model.notes import Deck
from studyknn.services.collection import Collection
from studyknn.storage import exams as exam_store
from studyknn.storage.database import Connection
from studyknn.storage.queues import CardQueues


class DayCards:
    def __init__(self, collection: Collection, now: Moment, only: Sequence[int] | None) -> None:
        """`only` has the ids of the cards to keep to, if the day is not about all of them."""
        self.collection, self.now, self.only = collection, now, only
        self.learn_ahead = collection.settings.learn_ahead_minutes * MINUTE
        # Steps that fall due before this are today's.
        self.horizon = max(now.day_ends_at, now.at + self.learn_ahead + 1)
        self.decks = collection.decks()
        with collection.database.read() as connection:
            self.due_days = exam_store.due_days(connection, now.day)
        exam = self.due_days.exam
        self.left_out = exam.left_out(self.decks) if exam else set()

    @cached_property
    def inside(self) -> dict[str, set[int]]:
        """By a deck's name, its id and those of the decks within it."""
        found: dict[str, set[int]] = defaultdict(set)
        for deck in self.decks:
            for name in deck.lineage:
                found[name].add(deck.id)
        return found

    def queues(self, connection: Connection, deck_ids: set[int]) -> CardQueues:
        return CardQueues(
            connection,
            list(deck_ids),
            self.now.day,
            self.horizon,
            self.collection.settings.maximum_interval,
            due_now=self.due_days.due_now,
            put_off=self.due_days.put_off,
            only=self.only,
        )

    def deck_ids(self, deck: Deck | None) -> set[int]:
        """A paused deck is left out unless it is the one asked for."""
        return {
            each.id
            for each in self.decks
            if (deck is None or deck.contains(each)) and (not each.paused or (deck and deck.paused))
        }

    def innermost_around(self, deck_ids: set[int]) -> Deck | None:
        """The smallest deck that holds all of these, if one does."""
        around = [deck for deck in self.decks if deck_ids and deck_ids <= self.inside[deck.name]]
        return around[-1] if around else None

    def resting(self, followed: set[int]) -> set[int]:
        """On a day off, not even what was missed in practice comes from the plan's decks."""
        exam = self.due_days.exam
        return followed if exam and exam.days_off.holds(self.now.day) else set()

    def held_back(self, asked_for: set[int]) -> set[int]:
        """A deck that an exam leaves out gives new cards only when it is chosen."""
        is_chosen = self.only is not None or asked_for <= self.left_out
        return set() if is_chosen else self.left_out
