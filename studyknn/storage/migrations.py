"""Runs Alembic on a collection whose format is behind."""

from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Engine

from studyknn.model.errors import UserError
from studyknn.storage.backups import back_up
from studyknn.storage.connecting import READ_ONLY, explained, is_writable


def alembic_config() -> Config:
    config = Config()
    location = str(files("studyknn_data") / "alembic")
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


def upgrade(path: Path, engine: Engine, stored_revision: str | None) -> None:
    """Bring the file to the latest revision in one transaction.

    The engine must have foreign keys off: a batch migration drops and rebuilds a table, which
    would delete the rows that refer to it.
    """
    config = alembic_config()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if stored_revision is not None and stored_revision not in known:
        raise UserError(f"{path} comes from a newer studyknn; upgrade to open it.")
    if not is_writable(path):
        raise UserError(f"{path} {READ_ONLY}")
    if stored_revision is not None:
        back_up(path, "before-upgrade")
    try:
        with explained(path), engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise UserError(f"{path} could not be upgraded, and is unchanged.")
            connection.commit()
    finally:
        engine.dispose()
