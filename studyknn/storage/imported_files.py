"""What each imported file held when it was last read."""

import json
from collections.abc import Iterable

from sqlalchemy import Connection, delete, select

from studyknn.model.transfer import ImportedFile
from studyknn.storage.bulk import among, insert_rows, stream
from studyknn.storage.tables import imported_files

_LISTS = ("decks", "note_ids", "dropped_ids", "tagged_ids", "aliases")


def load(connection: Connection) -> dict[int, ImportedFile]:
    """By id, the latest import last."""
    columns = imported_files.c[("id", "path", *_LISTS)]
    rows = stream(connection, select(*columns).order_by(imported_files.c.id))
    return {file_id: ImportedFile(path, *map(json.loads, lists)) for file_id, path, *lists in rows}


def replace(connection: Connection, old_ids: Iterable[int], new: Iterable[ImportedFile]) -> None:
    connection.execute(delete(imported_files).where(among(imported_files.c.id, old_ids)))
    rows = ((file.path, *(json.dumps(getattr(file, name)) for name in _LISTS)) for file in new)
    insert_rows(connection, imported_files, ("path", *_LISTS), rows)
