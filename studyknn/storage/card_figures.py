"""Figures over the cards as they stand now."""

from collections.abc import Iterator

from sqlalchemy import Connection, func, select

from studyknn.model.cards import State
from studyknn.model.days import Day
from studyknn.storage.bulk import stream
from studyknn.storage.cards import DeckIds, in_decks
from studyknn.storage.tables import cards

_IN_USE = ~cards.c.removed & ~cards.c.suspended


def due_by_day(connection: Connection, deck_ids: DeckIds, until: Day) -> dict[Day, int]:
    wanted = cards.c.state == State.REVIEW, cards.c.due_day <= until, _IN_USE, in_decks(deck_ids)
    return dict(
        stream(
            connection,
            select(cards.c.due_day, func.count()).where(*wanted).group_by(cards.c.due_day),
        )
    )


def stabilities_elapsed(
    connection: Connection, deck_ids: DeckIds, today: Day
) -> Iterator[tuple[int, float]]:
    """For each seen card in use, its deck id and its days since an answer over its stability."""
    ratio = func.max(0, today - cards.c.last_day) / cards.c.stability
    query = select(cards.c.deck_id, ratio).where(
        cards.c.stability.is_not(None), _IN_USE, in_decks(deck_ids)
    )
    return stream(connection, query)
