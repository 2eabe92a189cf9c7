"""What each imported file held when it was last read."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, insert, select

from studyknn.model.transfer import ImportedFile
from studyknn.storage.bulk import among
from studyknn.storage.import_tables import imported_files


def load(connection: Connection) -> dict[int, ImportedFile]:
    """By id, the latest import last."""
    query = select(imported_files.c.id, *imported_files.c[ImportedFile._fields])
    rows = map(dict, connection.execute(query.order_by(imported_files.c.id)).mappings())
    return {row.pop("id"): ImportedFile(**row) for row in rows}


def replace(connection: Connection, old_ids: Iterable[int], new: Iterable[ImportedFile]) -> None:
    connection.execute(delete(imported_files).where(among(imported_files.c.id, old_ids)))
    connection.execute(insert(imported_files), [file._asdict() for file in new])
