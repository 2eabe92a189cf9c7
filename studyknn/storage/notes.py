"""Notes: finding, adding and changing them."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, func, select, update

from studyknn.model.notes import Content, StoredNote
from studyknn.storage.bulk import among, insert_rows
from studyknn.storage.rows import CONTENT_COLUMNS, from_content, to_content
from studyknn.storage.tables import notes


def with_guids(connection: Connection, guids: Iterable[str]) -> list[StoredNote]:
    return _load(connection, among(notes.c.guid, guids))


def next_id(connection: Connection) -> int:
    return (connection.scalar(select(func.max(notes.c.id))) or 0) + 1


def add(connection: Connection, new: Iterable[StoredNote], now: int) -> None:
    insert_rows(
        connection,
        notes,
        ("id", "guid", "source", "modified_at", *Content._fields),
        ((note.id, note.guid, note.source, now, *from_content(note.content)) for note in new),
    )


def save(connection: Connection, note: StoredNote, now: int) -> None:
    connection.execute(
        update(notes).where(notes.c.id == note.id),
        {
            **dict(zip(Content._fields, from_content(note.content), strict=True)),
            "imported": note.imported and from_content(note.imported),
            "deleted": note.deleted,
            "modified_at": now,
        },
    )


def _load(connection: Connection, condition: ColumnElement[bool]) -> list[StoredNote]:
    columns = notes.c["id", "guid", "source", "imported", "deleted"]
    rows = connection.execute(select(*columns, *CONTENT_COLUMNS).where(condition))
    return [
        StoredNote(
            note_id, guid, to_content(content), source, imported and to_content(imported), deleted
        )
        for note_id, guid, source, imported, deleted, *content in rows
    ]
