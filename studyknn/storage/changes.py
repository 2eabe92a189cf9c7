"""Changes to many cards at once. Each returns a function that takes it back."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, select, update

from studyknn.storage import decks as deck_store
from studyknn.storage.bulk import among
from studyknn.storage.tables import cards, log, notes
from studyknn.storage.totals import rollup

Revert = Callable[[Connection], None]


def set_on_cards(
    connection: Connection, card_ids: Sequence[int], column: str, value: Any
) -> Revert:
    before: dict[Any, list[int]] = defaultdict(list)
    for card_id, old, *_ in connection.execute(
        select(cards.c.id, cards.c[column]).where(among(cards.c.id, card_ids))
    ):
        before[old].append(card_id)

    def revert(connection: Connection) -> None:
        for old, ids in before.items():
            _set(connection, ids, column, old)

    _set(connection, card_ids, column, value)
    return revert


def delete_notes(connection: Connection, card_ids: Sequence[int]) -> tuple[int, Revert]:
    """Also returns the number of cards that go."""
    chosen = select(cards.c.note_id).where(among(cards.c.id, card_ids), ~cards.c.removed)
    note_ids = connection.scalars(chosen.distinct()).all()
    every_card = connection.scalars(
        select(cards.c.id).where(among(cards.c.note_id, note_ids), ~cards.c.removed)
    ).all()

    def mark(connection: Connection, deleted: bool = False) -> None:
        connection.execute(update(notes).where(among(notes.c.id, note_ids)).values(deleted=deleted))
        _set(connection, every_card, "removed", deleted)

    mark(connection, deleted=True)
    return len(every_card), mark


def _set(connection: Connection, card_ids: Sequence[int], column: str, value: Any) -> None:
    # Day totals are kept by deck, so a card takes its answers with it when it moves.
    answers = rollup(among(log.c.card_id, card_ids)) if column == "deck_id" else None
    if answers is not None:
        connection.execute(answers, {"sign": -1})
    connection.execute(update(cards).where(among(cards.c.id, card_ids)).values({column: value}))
    if answers is not None:
        connection.execute(answers, {"sign": 1})
    deck_store.revive_for(connection, card_ids)
