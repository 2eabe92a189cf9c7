"""Runs Alembic on a collection whose format is behind."""

from importlib.resources import files
from typing import TYPE_CHECKING

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from studyknn.model.errors import UserError
from studyknn.storage.backups import back_up

if TYPE_CHECKING:
    from studyknn.storage.database import Database


def alembic_config() -> Config:
    config = Config()
    location = str(files("studyknn_data") / "alembic")
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


def upgrade(database: "Database", stored_revision: str | None) -> None:
    """Bring the file to the latest revision in one transaction."""
    config = alembic_config()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if stored_revision is not None and stored_revision not in known:
        raise UserError(f"{database.path} comes from a newer studyknn; upgrade to open it.")
    database.require_writable()
    if stored_revision is not None:
        back_up(database.path, "before-upgrade")
    # A batch migration drops and rebuilds a table. With foreign keys on, that deletes the rows
    # that refer to it, and they can be turned off only outside a transaction.
    engine = database.new_engine(foreign_keys=False)
    try:
        with database.transaction(
            engine, "PRAGMA journal_mode = WAL", "BEGIN IMMEDIATE"
        ) as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise UserError(f"{database.path} could not be upgraded, and is unchanged.")
    finally:
        engine.dispose()
