"""Cards: loading, adding and changing them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, true, update

from studyknn.model.cards import Card, Schedule
from studyknn.storage.bulk import among, insert_rows
from studyknn.storage.rows import CONTENT_COLUMNS, to_content, to_schedule
from studyknn.storage.tables import cards, decks, notes

DeckIds = Sequence[int] | None  # None means every deck

CARDS = select(
    *cards.c["id", "note_id", "ordinal"],
    decks.c.name,
    *cards.c["suspended", "buried_on", "removed"],
    *CONTENT_COLUMNS,
    *cards.c[Schedule._fields],
    notes.c.guid,
).select_from(cards.join(notes).join(decks))

_ONE = CARDS.where(cards.c.id == bindparam("card_id"))
_CHANGE = update(cards).where(cards.c.id == bindparam("card_id"))


class NewCard(NamedTuple):
    note_id: int
    ordinal: int
    deck_id: int
    position: int
    computed: bool
    suspended: bool
    schedule: Schedule


def in_decks(
    deck_ids: DeckIds, column: ColumnElement[Any] = cards.c.deck_id
) -> ColumnElement[bool]:
    return true() if deck_ids is None else among(column, deck_ids)


def to_card(row: Sequence[Any]) -> Card:
    card_id, note_id, ordinal, deck, suspended, buried_on, removed = row[:7]
    content, schedule = to_content(row[7:12]), to_schedule(row[12:22])
    return Card(
        card_id, note_id, ordinal, deck, content, schedule, suspended, buried_on, removed, row[22]
    )


def load(connection: Connection, card_id: int) -> Card:
    return to_card(connection.execute(_ONE, {"card_id": card_id}).one())


def of_note(connection: Connection, note_id: int) -> list[Card]:
    """Removed cards too, since an edit can bring one back with its history."""
    return list(map(to_card, connection.execute(CARDS.where(cards.c.note_id == note_id))))


def skill(connection: Connection, kind: str) -> Card:
    """The card under which a kind's quiz answers are logged, even if the user deleted it."""
    query = CARDS.where(notes.c.kind == kind).order_by(cards.c.removed, cards.c.id).limit(1)
    return to_card(connection.execute(query).one())


def skills(connection: Connection, deck_ids: DeckIds) -> list[Card]:
    query = CARDS.where(notes.c.kind > "", ~cards.c.removed, in_decks(deck_ids))
    return list(map(to_card, connection.execute(query.order_by(cards.c.position))))


def stream(connection: Connection, deck_ids: DeckIds) -> Iterator[Card]:
    query = CARDS.where(~cards.c.removed, in_decks(deck_ids)).order_by(
        cards.c.note_id, cards.c.ordinal
    )
    return map(to_card, connection.execute(query))


def count_by_deck_and_state(connection: Connection) -> Sequence[Sequence[Any]]:
    """Rows of deck id, state, whether suspended, and count."""
    groups = cards.c["deck_id", "state", "suspended"]
    query = select(*groups, func.count()).where(~cards.c.removed).group_by(*groups)
    return connection.execute(query).all()


def placement(connection: Connection, note_id: int) -> tuple[int, int]:
    """The deck id and position of a note's first card, where a new sibling goes."""
    query = select(cards.c.deck_id, cards.c.position).where(cards.c.note_id == note_id)
    deck_id, position = connection.execute(query.order_by(cards.c.ordinal).limit(1)).one()
    return deck_id, position


def add(connection: Connection, new: Iterable[NewCard]) -> None:
    columns = NewCard._fields[:-1] + Schedule._fields
    insert_rows(connection, cards, columns, (card[:-1] + card.schedule for card in new))


def change(connection: Connection, card_id: int, **values: Any) -> None:
    connection.execute(_CHANGE, {"card_id": card_id, **values})


def set_positions(connection: Connection, by_note_id: dict[int, int]) -> None:
    rows = [{"note": note_id, "position": position} for note_id, position in by_note_id.items()]
    connection.execute(update(cards).where(cards.c.note_id == bindparam("note")), rows)
