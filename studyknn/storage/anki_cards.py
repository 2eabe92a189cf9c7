"""Cards and decks as Anki last had them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, func, select, update

from studyknn.model.anki import AnkiCard, Limits
from studyknn.storage.bulk import among, among_given, insert_rows, stream, stream_for
from studyknn.storage.import_tables import anki_cards, anki_limits, anki_links
from studyknn.storage.tables import cards, decks

_OF_ORIGINALS = (
    select(anki_cards, *anki_links.c["note_id", "original_id"])
    .select_from(anki_cards.join(cards).join(anki_links, anki_links.c.note_id == cards.c.note_id))
    .where(among_given(anki_links.c.original_id))
)


def of_notes(connection: Connection, note_ids: Iterable[int]) -> dict[int, Any]:
    """By card id, rows with the fields of `AnkiCard`, `deck_id` and `note_id`."""
    query = select(anki_cards, cards.c.note_id).join(cards).where(among(cards.c.note_id, note_ids))
    return {row.card_id: row for row in stream(connection, query)}


def of_originals(connection: Connection, original_ids: Iterable[int]) -> dict[int, Any]:
    """The same, with `original_id`."""
    return {row.card_id: row for row in stream_for(connection, _OF_ORIGINALS, original_ids)}


def keep(connection: Connection, kept: Iterable[tuple[int, int, AnkiCard]]) -> None:
    """Each is a card's id, that of the deck where an import last put it, and Anki's card."""
    rows = (
        {"card_id": card_id, "deck_id": deck_id, **card._asdict()}
        for card_id, deck_id, card in kept
    )
    insert_rows(connection, anki_cards, rows, replace=True)


def anki_ids(connection: Connection, taken: range) -> dict[int, int]:
    """Anki's id by ours, for one card with each id that is not taken."""
    query = (
        select(func.min(anki_cards.c.card_id), anki_cards.c.anki_id)
        .where(~anki_cards.c.anki_id.between(taken.start, taken.stop))
        .group_by(anki_cards.c.anki_id)
    )
    return dict(stream(connection, query))


def last_limits(connection: Connection) -> dict[int, Limits]:
    rows = connection.execute(select(anki_limits))
    return {row.deck_id: Limits(row.new_per_day, row.reviews_per_day) for row in rows}


def keep_limits(connection: Connection, deck_id: int, *, ankis: Limits, ours: Limits) -> None:
    insert_rows(connection, anki_limits, [{"deck_id": deck_id, **ankis._asdict()}], replace=True)
    connection.execute(update(decks).where(decks.c.id == deck_id).values(ours._asdict()))
