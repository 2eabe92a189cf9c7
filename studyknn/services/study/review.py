"""The daily review: the cards that are due, each scheduled by its answer."""

from collections.abc import Sequence
from random import Random

from studyknn.model.cards import Card, Counts, Entry, Schedule
from studyknn.model.log import LogRow
from studyknn.model.notes import Deck
from studyknn.scheduling.queue import Queue
from studyknn.services.collection import Collection
from studyknn.services.study.policy import Policy, Source
from studyknn.services.study.session import Session
from studyknn.services.study.today import Today


def start_review(
    collection: Collection,
    deck: Deck | None = None,
    random: Random | None = None,
    *,
    only: Sequence[int] | None = None,
) -> Session:
    """Of the deck, or of the cards whose ids are in `only`."""
    collection.reload_settings()
    return Session(collection, DueCards(collection, deck, only), Policy(schedules=True), random)


class DueCards(Source):
    _queue: Queue

    def __init__(
        self, collection: Collection, deck: Deck | None, only: Sequence[int] | None = None
    ) -> None:
        self._collection = collection
        self.deck, self.only = deck, only
        self._last_card_id: int | None = None
        self._undone: Entry | None = None
        self.refill()

    @property
    def counts(self) -> Counts:
        return self._queue.counts

    @property
    def has_computed(self) -> bool:
        return any(entry.computed for line in self._queue for entry in line)

    def next(self) -> tuple[Entry, Card] | None:
        found = self._first()
        if found and self._as_queued(*found):
            return found
        # Another window may have answered the card, or added some, and may do so again. A card
        # that is the same before and after a refill is one that the queue has seen as it is.
        while True:
            before = found
            self.refill()
            found = self._first()
            if found is None or self._as_queued(*found) or found == before:
                return found

    def answered(self, entry: Entry, row: LogRow) -> None:
        assert row.after is not None
        self._last_card_id = entry.card_id
        self._queue = self._queue.answered(entry, row.after, self._today.horizon)

    def drop(self, entry: Entry) -> None:
        self.refill()  # the card has not used up the day's limit, so another takes its place

    def put_back(self, entry: Entry) -> None:
        self.refill()
        self._undone = entry

    def today(self) -> Today:
        return Today(self._collection, self.deck, only=self.only)

    def refill(self) -> None:
        self._today = self.today()
        self._queue = self._today.queue()

    def allow_more(self, new: int = 0, reviews: int = 0) -> None:
        self.today().allow_more(new, reviews)
        self.refill()

    def planned_wait(self, card: Card, after: Schedule) -> int | None:
        return self._today.due_days.wait_after(card, after)

    def _first(self) -> tuple[Entry, Card] | None:
        now = self._collection.now()
        if now.day != self._today.now.day:
            self.refill()
        entry = self._undone or self._queue.next(
            now.at, self._today.learn_ahead, self._last_card_id
        )
        self._undone = None
        return entry and (entry, self._collection.card(entry.card_id))

    def _as_queued(self, entry: Entry, card: Card) -> bool:
        schedule = card.schedule
        return (
            card.in_use(self._today.now.day)
            and (schedule.state, schedule.due_at) == (entry.state, entry.due_at)
            and (schedule.state.in_steps or schedule.last_day == entry.last_day)
        )
