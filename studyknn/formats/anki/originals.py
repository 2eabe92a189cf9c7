"""What a package holds beyond the text and history of its cards."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any

from studyknn.formats.anki import guids
from studyknn.model.anki import AnkiCard, Original, Placed
from studyknn.model.cards import Schedule
from studyknn.model.notes import lineage

_LATEST_SECOND = 2**52  # so that its milliseconds fit in a column


def notes(database: sqlite3.Connection, note_ids: Sequence[int | None]) -> Iterator[Placed]:
    """`note_ids` has Anki's id for each of our notes, or None if it has no original."""
    query = "SELECT guid, mid, mod, tags, flds FROM notes WHERE id = ?"
    for note_id, indexes in groupby(range(len(note_ids)), note_ids.__getitem__):
        if note_id is not None:
            guid, type_id, modified, tags, fields = database.execute(query, (note_id,)).fetchone()
            original = Original(str(guid), int(note_id), type_id, _instant(modified), tags, fields)
            yield list(indexes), original


def card(row: Any, deck: str, schedule: Schedule | None) -> AnkiCard:
    """From a row of Anki's `cards`, joined to `by_card` and `places`."""
    return AnkiCard(
        anki_id=int(row.id),
        ordinal=int(row.ord),
        modified_at=_instant(row.mod),
        deck=deck,
        suspended=bool(row.suspended),
        unaskable=bool(row.unaskable),
        flag=row.flag or 0,
        due=(schedule.due_at or schedule.due_day) if schedule else None,
        last_at=row.last_at or 0,
    )


def lone_copies(database: sqlite3.Connection) -> Mapping[str, str]:
    """Our guid for each note that went out as a copy, unless its original is here beside it."""
    query = "SELECT guid FROM notes WHERE guid GLOB ?"
    copies = [guid for (guid,) in database.execute(query, (f"{guids.COPY}*",))]
    present = {guid for (guid,) in database.execute(query, ("*",))} if copies else set()
    ours = {copy: copy.removeprefix(guids.COPY) for copy in copies}
    return {
        copy: guid
        for copy, guid in ours.items()
        if guid not in present and guid.rpartition("#")[0] not in present
    }


def made_at(database: sqlite3.Connection) -> int:
    """Some programs give the collection a fixed time, and this one gives it none."""
    (stated,) = database.execute("SELECT CAST(mod AS INT) FROM col").fetchone()
    (latest,) = database.execute("SELECT max(mod) FROM cards").fetchone()
    return max(stated, _instant(latest)) if stated else 0


def has_progress(database: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM revlog UNION ALL SELECT 1 FROM cards WHERE queue OR flags LIMIT 1"
    return database.execute(query).fetchone() is not None


def top_deck(names: set[str]) -> str:
    levels = zip(*map(lineage, names), strict=False)
    shared = [each[0] for each in takewhile(lambda each: len(set(each)) == 1, levels)]
    return shared[-1] if shared else ""


def _instant(seconds: int | None) -> int:
    return min(max(int(seconds or 0), 0), _LATEST_SECOND) * 1000
