"""The folders and files whose changes are taken in at each launch."""

from sqlalchemy import Connection, delete, insert, select, update

from studyknn.model.transfer import Followed
from studyknn.storage.import_tables import followed


def load(connection: Connection) -> list[Followed]:
    rows = connection.execute(select(followed).order_by(followed.c.path)).mappings()
    return [Followed(**row) for row in rows]


def add(connection: Connection, new: Followed) -> None:
    connection.execute(insert(followed).prefix_with("OR REPLACE"), new._asdict())


def save_state(connection: Connection, seen: Followed) -> None:
    """One that another window has stopped following stays so."""
    change = update(followed).values(stamps=seen.stamps, faults=seen.faults)
    connection.execute(change.where(followed.c.path == seen.path))


def remove(connection: Connection, path: str) -> bool:
    return bool(connection.execute(delete(followed).where(followed.c.path == path)).rowcount)
