"""Notes: finding, adding and changing them."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, update

from studyknn.model.notes import Content, StoredNote
from studyknn.model.search import folded
from studyknn.storage.bulk import among, insert_rows, stream
from studyknn.storage.rows import CONTENT_COLUMNS, from_content, to_content
from studyknn.storage.tables import cards, notes, searchable


def with_guids(connection: Connection, guids: Iterable[str]) -> list[StoredNote]:
    return _load(connection, among(notes.c.guid, guids))


def with_fronts(connection: Connection, fronts: Collection[str]) -> list[StoredNote]:
    """By the front as it is now, or as it was imported."""
    if len(fronts) > next_id(connection):  # then reading every note is the shorter way
        every = _load(connection, notes.c.id > 0)
        return [
            each
            for each in every
            if each.content.front in fronts or (each.imported and each.imported.front in fronts)
        ]
    imported = func.json_extract(notes.c.imported, "$[0]")
    return _load(connection, among(notes.c.front, fronts) | among(imported, fronts))


def with_question(connection: Connection, front: str) -> list[StoredNote]:
    """Notes in use with this front, whatever its case and spacing."""
    start = _search_text(Content(front))[0]
    alike = select(searchable.c.note_id).where(
        func.substr(searchable.c.text, 1, len(start)) == start
    )
    return _load(connection, notes.c.id.in_(alike) & ~notes.c.deleted)


def of_cards(connection: Connection, card_ids: Sequence[int]) -> list[StoredNote]:
    return _load(
        connection, notes.c.id.in_(select(cards.c.note_id).where(among(cards.c.id, card_ids)))
    )


def with_ids(connection: Connection, note_ids: Iterable[int]) -> list[StoredNote]:
    return _load(connection, among(notes.c.id, note_ids))


def from_source(connection: Connection, source: str) -> list[StoredNote]:
    return _load(connection, notes.c.source == source)


def set_sources(connection: Connection, note_ids: Mapping[str, Sequence[int]]) -> None:
    rows = [{"note": each, "source": source} for source, ids in note_ids.items() for each in ids]
    if rows:
        connection.execute(update(notes).where(notes.c.id == bindparam("note")), rows)


def set_guid(connection: Connection, note_id: int, guid: str) -> None:
    connection.execute(update(notes).where(notes.c.id == note_id).values(guid=guid))


def next_id(connection: Connection) -> int:
    return (connection.scalar(select(func.max(notes.c.id))) or 0) + 1


def add(
    connection: Connection,
    ids: range,
    guids: Iterable[str],
    contents: Sequence[Content],
    sources: Iterable[str],
    now: int,
) -> None:
    rows = (
        (note_id, guid, source, now, *from_content(content))
        for note_id, guid, source, content in zip(ids, guids, sources, contents, strict=True)
    )
    insert_rows(connection, notes, ("id", "guid", "source", "modified_at", *Content._fields), rows)
    texts = (
        (note_id, *_search_text(content)) for note_id, content in zip(ids, contents, strict=True)
    )
    insert_rows(connection, searchable, ("note_id", "text", "tags"), texts)


def save(connection: Connection, changed: Sequence[StoredNote], now: int) -> None:
    if not changed:
        return
    # Anki takes an exported change only if it is at least a second later than the last.
    later = func.max(notes.c.modified_at + 1000, now)
    connection.execute(
        update(notes).where(notes.c.id == bindparam("note")).values(modified_at=later),
        [
            {
                "note": note.id,
                **dict(zip(Content._fields, from_content(note.content), strict=True)),
                "imported": note.imported and from_content(note.imported),
                "deleted": note.deleted,
            }
            for note in changed
        ],
    )
    texts = [
        dict(zip(("note", "text", "tags"), (note.id, *_search_text(note.content)), strict=True))
        for note in changed
    ]
    connection.execute(update(searchable).where(searchable.c.note_id == bindparam("note")), texts)


def _search_text(content: Content) -> tuple[str, str]:
    tags = f" {folded(' '.join(content.tags))} " if content.tags else ""
    return f"{folded(content.front)}\n{folded(content.back)}", tags


def _load(connection: Connection, condition: ColumnElement[bool]) -> list[StoredNote]:
    columns = notes.c["id", "guid", "source", "imported", "deleted"]
    return [
        StoredNote(
            row[0],
            row[1],
            to_content(row[5:]),
            row[2],
            row[3] and to_content(json.loads(row[3])),
            bool(row[4]),
        )
        for row in stream(connection, select(*columns, *CONTENT_COLUMNS).where(condition))
    ]
