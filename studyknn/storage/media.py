"""Pictures and sounds, by the name that cards give them."""

from sqlalchemy import Connection, func, insert, select

from studyknn.storage.tables import media


def load(connection: Connection, name: str) -> bytes | None:
    return connection.scalar(select(media.c.data).where(media.c.name == name))


def has_any(connection: Connection) -> bool:
    return connection.scalar(select(media.c.name).limit(1)) is not None


def size(connection: Connection, name: str) -> int | None:
    """In bytes, without reading it."""
    return connection.scalar(select(func.length(media.c.data)).where(media.c.name == name))


def add(connection: Connection, name: str, data: bytes) -> bool:
    """Whether it was new."""
    statement = insert(media).prefix_with("OR IGNORE")
    return connection.execute(statement, {"name": name, "data": data}).rowcount > 0
