"""Statistics of the cards as they stand now."""

import json
from collections.abc import Iterable

from sqlalchemy import Connection, Integer, cast, func, select

from studyknn.model.days import Day
from studyknn.model.due_days import DueDays
from studyknn.storage.bulk import among, stream
from studyknn.storage.cards import IN_USE, DeckIds, in_decks
from studyknn.storage.due import due_day
from studyknn.storage.tables import cards


def due_by_day(
    connection: Connection,
    deck_ids: DeckIds,
    due_days: DueDays,
    until: Day,
    but: Iterable[int] = (),
) -> dict[Day, int]:
    """By each card's own schedule. `but` has the ids of cards to leave out."""
    day = due_day(cards, due_days.today, due_days.longest)
    wanted = cards.c.due_day.is_not(None), IN_USE, in_decks(deck_ids), ~among(cards.c.id, but)
    return dict(
        stream(connection, select(day, func.count()).where(day <= until, *wanted).group_by(day))
    )


def ids_in_use(connection: Connection, deck_ids: DeckIds) -> set[int]:
    return set(connection.scalars(select(cards.c.id).where(IN_USE, in_decks(deck_ids))))


def stabilities_elapsed(
    connection: Connection, deck_ids: DeckIds, day: Day, but: Iterable[int]
) -> dict[int, list[int]]:
    """By deck id, each seen card's days since an answer over its stability, in millionths."""
    ratio = cast(func.max(0, day - cards.c.last_day) / cards.c.stability * 1e6, Integer)
    # One JSON list of whole numbers a deck is far quicker to fetch than a row a card.
    query = select(cards.c.deck_id, func.json_group_array(ratio)).group_by(cards.c.deck_id)
    wanted = cards.c.stability.is_not(None), IN_USE, in_decks(deck_ids), ~among(cards.c.id, but)
    rows = stream(connection, query.where(*wanted))
    return {deck_id: json.loads(ratios) for deck_id, ratios in rows}
