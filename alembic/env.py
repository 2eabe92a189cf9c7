"""Runs migrations on the connection that studyknn passes in.

For `alembic revision --autogenerate`, name a collection to compare with: `-x db=FILE`.
"""

from alembic import context
from sqlalchemy import Connection, create_engine

from studyknn.storage.schema import metadata


def migrate(connection: Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    file = context.get_x_argument(as_dictionary=True)["db"]
    with create_engine(f"sqlite:///{file}").connect() as own:
        migrate(own)
