"""Anki's own note types and notes, and the links from our notes to them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from studyknn.model.anki import Original, Reading
from studyknn.storage.bulk import among, among_given, insert_rows, stream_for
from studyknn.storage.cards import Chosen
from studyknn.storage.import_tables import anki_links, anki_notes, anki_types
from studyknn.storage.rows import CONTENT_COLUMNS
from studyknn.storage.tables import cards, notes

_IDS = select(*anki_notes.c["guid", "id"]).where(among_given(anki_notes.c.guid))
_LINKS = select(anki_links).where(among_given(anki_links.c.note_id))
_ORIGINALS = select(anki_notes).where(among_given(anki_notes.c.id))
_MADE_FROM = (
    select(
        *anki_links.c["note_id", "original_id", "front_sum", "back_sum"],
        anki_links.c.type.label("read_type"),
        anki_links.c.tags.label("read_tags"),
        *CONTENT_COLUMNS,
        notes.c.modified_at,
    )
    .join(notes)
    .where(among_given(anki_links.c.original_id), ~notes.c.deleted)
)


def keep_type(connection: Connection, definition: dict[str, Any], media: Mapping[str, str]) -> int:
    """The id of this version of the type. It keeps the media that earlier packages gave it."""
    values = {"anki_id": definition["id"], "definition": json.dumps(definition, sort_keys=True)}
    row = connection.execute(select(anki_types).filter_by(**values)).first()
    if row is None:
        added = insert(anki_types).values(**values, media=json.dumps(media))
        return connection.execute(added).lastrowid
    merged = json.dumps(json.loads(row.media) | dict(media))
    connection.execute(update(anki_types).filter_by(id=row.id).values(media=merged))
    return int(row.id)


def drop_unused_types(connection: Connection) -> None:
    connection.execute(
        delete(anki_types).where(anki_types.c.id.not_in(select(anki_notes.c.type_id)))
    )


def types(connection: Connection, type_ids: Iterable[int]) -> Sequence[Any]:
    return connection.execute(select(anki_types).where(among(anki_types.c.id, type_ids))).all()


def type_ids(connection: Connection, chosen: Chosen) -> Sequence[int]:
    """Those that the originals of the cards have."""
    wanted = select(cards.c.note_id).where(chosen.condition)
    query = select(anki_notes.c.type_id).join(anki_links).where(anki_links.c.note_id.in_(wanted))
    return connection.scalars(query.distinct()).all()


def keep(connection: Connection, originals: Sequence[tuple[Original, str]]) -> list[int]:
    """Each, with its renamed media, takes the place of the one with its guid. Returns their ids."""
    guids = [original.guid for original, _ in originals]
    ids = dict(stream_for(connection, _IDS, guids))
    last = connection.scalar(select(func.max(anki_notes.c.id))) or 0
    new = (guid for guid in guids if guid not in ids)
    ids |= {guid: number for number, guid in enumerate(new, last + 1)}
    rows = (
        {"id": ids[original.guid], "media": media, **original._asdict()}
        for original, media in originals
    )
    insert_rows(connection, anki_notes, rows, replace=True)
    return [ids[guid] for guid in guids]


def link(connection: Connection, links: Iterable[tuple[int, int, Reading]]) -> None:
    """Each is a note's id, its original's, and what that was read as."""
    rows = (
        {"note_id": note_id, "original_id": original_id, **reading._asdict()}
        for note_id, original_id, reading in links
    )
    insert_rows(connection, anki_links, rows, replace=True)


def link_to_nothing(connection: Connection, note_ids: Iterable[int]) -> None:
    """Mark the notes as having Anki's guids. One that has a link keeps it."""
    chosen = select(notes.c.id).where(among(notes.c.id, note_ids))
    connection.execute(insert(anki_links).prefix_with("OR IGNORE").from_select(["note_id"], chosen))


def change_links(connection: Connection, note_ids: Iterable[int], **values: Any) -> None:
    chosen = among(anki_links.c.note_id, note_ids)
    connection.execute(update(anki_links).where(chosen).values(values))


def links(connection: Connection, note_ids: Iterable[int]) -> dict[int, Any]:
    return {row.note_id: row for row in stream_for(connection, _LINKS, note_ids)}


def reading(link: Any) -> Reading:
    return Reading(link.front_sum, link.back_sum, link.type, link.tags)


def originals(connection: Connection, original_ids: Iterable[int]) -> Iterator[Any]:
    """Rows with the fields of `Original`, and `id` and `media`."""
    return stream_for(connection, _ORIGINALS, original_ids)


def made_from(connection: Connection, original_ids: Iterable[int]) -> Iterator[Any]:
    """A row for each note in use that they gave."""
    return stream_for(connection, _MADE_FROM, original_ids)
