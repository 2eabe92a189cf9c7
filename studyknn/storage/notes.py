"""Notes: finding, adding and changing them."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import SimpleNamespace

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, update

from studyknn.model.notes import Content, StoredNote
from studyknn.model.search import folded
from studyknn.storage.bulk import among, insert_rows, stream
from studyknn.storage.rows import from_content, to_content
from studyknn.storage.tables import cards, notes, searchable

Searched = Callable[[Content], str]  # gives the text in which a search looks


def with_guids(connection: Connection, guids: Iterable[str]) -> list[StoredNote]:
    return _load(connection, among(notes.c.guid, guids))


def with_fronts(connection: Connection, fronts: Collection[str]) -> list[StoredNote]:
    """By the front as it is now, or as it was imported."""
    if len(fronts) > next_id(connection):  # then reading every note is the shorter way
        every = _load(connection, notes.c.id > 0)
        return [it for it in every if it.content.front in fronts or it.as_imported.front in fronts]
    imported = func.json_extract(notes.c.imported, "$.front")
    return _load(connection, among(notes.c.front, fronts) | among(imported, fronts))


def with_question(connection: Connection, content: Content, searched: Searched) -> list[StoredNote]:
    """Notes in use with this front, whatever its case and spacing."""
    start = searched(content._replace(back=""))
    alike = select(searchable.c.note_id).where(
        func.substr(searchable.c.text, 1, len(start)) == start
    )
    # A search tells neither "año" from "ano", nor which words a cloze hides.
    found = _load(connection, notes.c.id.in_(alike) & ~notes.c.deleted)
    return [each for each in found if folded(each.content.front) == folded(content.front)]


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


def add(connection: Connection, new: Sequence[StoredNote], now: int, searched: Searched) -> None:
    rows = (
        {"id": note.id, "guid": note.guid, "source": note.source}
        | {"added_at": now, "modified_at": now}
        | from_content(note.content)
        for note in new
    )
    insert_rows(connection, notes, rows)
    texts = ({"note_id": note.id, **_searchable(note.content, searched)} for note in new)
    insert_rows(connection, searchable, texts)


def save(
    connection: Connection, changed: Sequence[StoredNote], now: int, searched: Searched
) -> None:
    if not changed:
        return
    # Anki takes an exported change only if it is at least a second later than the last.
    later = func.max(notes.c.modified_at + 1000, now)
    connection.execute(
        update(notes).where(notes.c.id == bindparam("note")).values(modified_at=later),
        [
            {
                "note": note.id,
                **from_content(note.content),
                "imported": note.imported and from_content(note.imported),
                "deleted": note.deleted,
                "retired": note.retired,
            }
            for note in changed
        ],
    )
    texts = [{"note": note.id, **_searchable(note.content, searched)} for note in changed]
    connection.execute(update(searchable).where(searchable.c.note_id == bindparam("note")), texts)


def _searchable(content: Content, searched: Searched) -> dict[str, str]:
    tags = f" {folded(' '.join(content.tags))} " if content.tags else ""
    return {"text": searched(content), "tags": tags}


def _load(connection: Connection, condition: ColumnElement[bool]) -> list[StoredNote]:
    return [
        StoredNote(
            id=row.id,
            guid=row.guid,
            content=to_content(row),
            source=row.source,
            imported=row.imported and to_content(SimpleNamespace(**json.loads(row.imported))),
            deleted=bool(row.deleted),
            retired=bool(row.retired),
        )
        for row in stream(connection, select(notes).where(condition))
    ]
