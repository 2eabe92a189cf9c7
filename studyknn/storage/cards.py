"""Cards: loading, adding and changing them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    func,
    literal_column,
    select,
    true,
    update,
)

from studyknn.model.cards import Card, Level, Schedule, State
from studyknn.model.days import Day
from studyknn.model.notes import BUNDLED, Content, NoteType
from studyknn.storage.bulk import among, insert_rows, stream
from studyknn.storage.rows import CONTENT_COLUMNS, to_content, to_schedule
from studyknn.storage.tables import cards, decks, notes

DeckIds = Sequence[int] | None  # None means every deck

IN_USE = ~cards.c.removed & ~cards.c.suspended

CARDS = select(
    cards, decks.c.name.label("deck"), *CONTENT_COLUMNS, *notes.c["guid", "modified_at"]
).select_from(cards.join(notes).join(decks))

# Spelled as in the partial index, which SQLite would not use for a bound parameter.
IS_SKILL = notes.c.kind > literal_column("''")

_UNANSWERED = {"state": int(State.NEW), "step": 0, "answers": 0, "lapses": 0}
_ONE = CARDS.where(cards.c.id == bindparam("card_id"))
_CHANGE = update(cards).where(cards.c.id == bindparam("card_id"))


def in_decks(
    deck_ids: DeckIds, column: ColumnElement[Any] = cards.c.deck_id
) -> ColumnElement[bool]:
    return true() if deck_ids is None else among(column, deck_ids)


class Chosen(NamedTuple):
    """The cards of an export. None leaves out nothing but the deleted ones."""

    deck_ids: DeckIds
    card_ids: Sequence[int] | None = None

    @property
    def condition(self) -> ColumnElement[bool]:
        by_id = true() if self.card_ids is None else among(cards.c.id, self.card_ids)
        return ~cards.c.removed & in_decks(self.deck_ids) & by_id


def to_card(row: Any) -> Card:
    return Card(
        id=row.id,
        note_id=row.note_id,
        ordinal=row.ordinal,
        deck_id=row.deck_id,
        deck=row.deck,
        content=to_content(row),
        schedule=to_schedule(row),
        suspended=bool(row.suspended),
        buried_on=row.buried_on,
        removed=bool(row.removed),
        guid=row.guid,
        modified_at=row.modified_at,
        position=row.position,
    )


def load(connection: Connection, card_id: int) -> Card:
    return to_card(connection.execute(_ONE, {"card_id": card_id}).one())


def load_many(connection: Connection, card_ids: Sequence[int]) -> list[Card]:
    """In the order given."""
    rows = stream(connection, CARDS.where(among(cards.c.id, card_ids)))
    by_id = {row.id: to_card(row) for row in rows}
    return [by_id[card_id] for card_id in card_ids if card_id in by_id]


def of_note(connection: Connection, note_id: int) -> list[Card]:
    """Removed cards too, since an edit can bring one back with its history."""
    return list(map(to_card, connection.execute(CARDS.where(cards.c.note_id == note_id))))


def bundled(connection: Connection, guids: Sequence[str]) -> list[Card]:
    query = CARDS.where(among(notes.c.guid, guids), notes.c.source == BUNDLED)
    return list(map(to_card, connection.execute(query)))


def has_own(connection: Connection) -> bool:
    """Whether any card in use is not the course's."""
    query = select(cards.c.id).join(notes).where(IN_USE, notes.c.source != BUNDLED)
    return connection.scalar(query.limit(1)) is not None


def skill(connection: Connection, kind: str) -> Card:
    """The card under which a kind's quiz answers are logged, even if the user deleted it."""
    query = (
        CARDS.where(IS_SKILL, notes.c.kind == kind).order_by(cards.c.removed, cards.c.id).limit(1)
    )
    return to_card(connection.execute(query).one())


def skills(connection: Connection, deck_ids: DeckIds) -> list[Card]:
    wanted = cards.c.note_id.in_(select(notes.c.id).where(IS_SKILL).correlate(None))
    query = CARDS.where(wanted, ~cards.c.removed, in_decks(deck_ids))
    return list(map(to_card, connection.execute(query.order_by(cards.c.position))))


def skills_seen(connection: Connection, day: Day) -> dict[int, int]:
    """By deck id, how many skills had their last review on that day."""
    is_skill = cards.c.note_id.in_(select(notes.c.id).where(IS_SKILL))
    query = select(cards.c.deck_id, func.count()).where(is_skill, cards.c.last_day == day)
    return dict(stream(connection, query.group_by(cards.c.deck_id)))


def decks_of(connection: Connection, card_ids: Sequence[int]) -> set[int]:
    query = select(cards.c.deck_id).where(among(cards.c.id, card_ids), ~cards.c.removed)
    return set(connection.scalars(query.distinct()))


def with_questions(connection: Connection, deck_ids: DeckIds) -> list[Card]:
    """Skills, formula cards and choice cards: all that give a question which can be marked."""
    marked = IS_SKILL | (notes.c.type == NoteType.CHOICE)
    query = CARDS.where(marked, ~cards.c.removed, in_decks(deck_ids))
    return list(map(to_card, connection.execute(query.order_by(cards.c.position))))


def in_teaching_order(connection: Connection, chosen: Chosen) -> Iterator[Card]:
    query = CARDS.where(chosen.condition).order_by(
        cards.c.position, cards.c.note_id, cards.c.ordinal
    )
    return map(to_card, stream(connection, query))


def count_by_deck_and_state(connection: Connection) -> Sequence[Any]:
    """Rows with `deck_id`, `state`, `suspended` and the number of `cards`."""
    groups = cards.c["deck_id", "state", "suspended"]
    query = select(*groups, func.count().label("cards")).where(~cards.c.removed).group_by(*groups)
    return connection.execute(query).all()


def seen_schedules(connection: Connection) -> dict[int, Schedule]:
    query = select(cards.c.id, *cards.c[Schedule._fields]).where(cards.c.stability.is_not(None))
    return {row.id: to_schedule(row) for row in stream(connection, query)}


def chosen_ids(connection: Connection, chosen: Chosen) -> Sequence[int]:
    return connection.scalars(select(cards.c.id).where(chosen.condition)).all()


def count(connection: Connection, chosen: Chosen) -> int:
    return connection.execute(select(func.count()).where(chosen.condition)).scalar_one()


def ids_in(
    connection: Connection, deck_ids: DeckIds, *, removed_too: bool = False
) -> Sequence[int]:
    query = select(cards.c.id).where(in_decks(deck_ids)).order_by(cards.c.id)
    return connection.scalars(query if removed_too else query.where(~cards.c.removed)).all()


def in_deleted_decks(connection: Connection, note_ids: Iterable[int]) -> Sequence[int]:
    query = select(cards.c.id).join(decks).where(decks.c.deleted, among(cards.c.note_id, note_ids))
    return connection.scalars(query).all()


def next_id(connection: Connection) -> int:
    return (connection.scalar(select(func.max(cards.c.id))) or 0) + 1


def placements(connection: Connection, note_ids: Iterable[int]) -> dict[tuple[int, int], Any]:
    """By note id and ordinal, rows with a card's place, flags, state and due time."""
    query = select(
        *cards.c["note_id", "ordinal", "id", "deck_id", "level", "suspended", "removed"],
        *cards.c["state", "due_at", "due_day"],
    )
    rows = stream(connection, query.where(among(cards.c.note_id, note_ids)))
    return {(row.note_id, row.ordinal): row for row in rows}


def unseen(
    content: Content, note_id: int, ordinal: int, deck_id: int, position: int
) -> dict[str, Any]:
    """A new card's row, for `add`."""
    return {
        "note_id": note_id,
        "ordinal": ordinal,
        "deck_id": deck_id,
        "position": position,
        "computed": int(bool(content.kind)),
        "level": str(Level.EASY) if content.has_levels else None,
        **_UNANSWERED,
    }


def add(connection: Connection, rows: Iterable[dict[str, Any]]) -> None:
    insert_rows(connection, cards, rows)


def change(connection: Connection, card_id: int, **values: Any) -> None:
    connection.execute(_CHANGE, {"card_id": card_id, **values})


def swap(connection: Connection, one: Any, other: Any) -> None:
    """Each of two `placements` takes the other's place in its note."""
    change(connection, one.id, ordinal=-1)  # no two may share a place even for a moment
    for card, place in ((other, one), (one, other)):
        values = {"note_id": place.note_id, "ordinal": place.ordinal, "removed": place.removed}
        change(connection, card.id, **values)


def set_positions(connection: Connection, by_note_id: dict[int, int]) -> None:
    rows = [{"note": note_id, "position": position} for note_id, position in by_note_id.items()]
    connection.execute(update(cards).where(cards.c.note_id == bindparam("note")), rows)
