"""Figures over the cards as they stand now."""

import json

from sqlalchemy import Connection, Integer, cast, func, select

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
) -> dict[int, list[int]]:
    """By deck id, each seen card's days since an answer over its stability, in millionths."""
    ratio = cast(func.max(0, today - cards.c.last_day) / cards.c.stability * 1e6, Integer)
    # One JSON list of whole numbers a deck is far quicker to fetch than a row a card.
    query = select(cards.c.deck_id, func.json_group_array(ratio)).group_by(cards.c.deck_id)
    rows = stream(
        connection, query.where(cards.c.stability.is_not(None), _IN_USE, in_decks(deck_ids))
    )
    return {deck_id: json.loads(ratios) for deck_id, ratios in rows}
