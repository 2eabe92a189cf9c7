"""Cramming: every card, weakest first, with no effect on the schedule."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress

from studyknn.model.cards import Card, Counts, Entry, Rating
from studyknn.model.log import LogRow
from studyknn.model.notes import Deck
from studyknn.services.collection import Collection
from studyknn.services.study.policy import Policy, Source
from studyknn.services.study.session import Session
from studyknn.services.study.today import Today

_CARDS_BEFORE_A_REPEAT = 5


def start_cram(
    collection: Collection,
    deck: Deck | None = None,
    entries: list[Entry] | None = None,
    *,
    only: Sequence[int] | None = None,
) -> Session:
    """Drill the deck, the cards whose ids are in `only`, or just the entries in their order."""
    collection.reload_settings()
    if entries is None:
        with collection.database.read() as connection:
            entries = list(Today(collection, deck, only=only).queues(connection).weakest_first())
    return Session(collection, _UntilRight(collection, entries), Policy())


class CardList(Source):
    """The given cards, each once."""

    def __init__(self, collection: Collection, entries: Iterable[Entry]) -> None:
        self._collection = collection
        self._entries = deque(entries)

    @property
    def counts(self) -> Counts:
        return Counts(review=len(self._entries))

    @property
    def has_computed(self) -> bool:
        return any(entry.computed for entry in self._entries)

    def next(self) -> tuple[Entry, Card] | None:
        if not self._entries:
            return None
        return self._entries[0], self._collection.card(self._entries[0].card_id)

    def answered(self, entry: Entry, row: LogRow) -> None:
        self.drop(entry)

    def drop(self, entry: Entry) -> None:
        with suppress(ValueError):
            self._entries.remove(entry)

    def put_back(self, entry: Entry) -> None:
        self._entries.appendleft(entry)


class _UntilRight(CardList):
    """A missed card comes again, and a deleted one does not come."""

    def next(self) -> tuple[Entry, Card] | None:
        while found := super().next():
            entry, card = found
            if not card.removed:
                break
            self.drop(entry)
        return found

    def answered(self, entry: Entry, row: LogRow) -> None:
        self.drop(entry)
        if row.rating is Rating.AGAIN:
            self._entries.insert(_CARDS_BEFORE_A_REPEAT, entry)

    def put_back(self, entry: Entry) -> None:
        self.drop(entry)
        super().put_back(entry)
