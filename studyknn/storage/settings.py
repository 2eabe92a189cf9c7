"""Named values: the user's settings, and what the app remembers for itself."""

from sqlalchemy import Connection, insert, select

from studyknn.storage.tables import settings


def load(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(settings))}


def save(connection: Connection, name: str, value: str) -> None:
    connection.execute(insert(settings).prefix_with("OR REPLACE").values(name=name, value=value))
