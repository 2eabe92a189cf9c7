"""Runs Alembic on a collection whose format is behind."""

from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Engine

from studyknn.model.errors import UserError
from studyknn.model.progress import Progress
from studyknn.storage.connecting import explained

_ORPHANS = "SELECT count(*) FROM pragma_foreign_key_check"


def alembic_config() -> Config:
    config = Config()
    location = str(files("studyknn_data") / "alembic")
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


def require_known(path: Path, revision: str | None) -> None:
    scripts = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    if revision is not None and revision not in {script.revision for script in scripts}:
        raise UserError(f"{path} comes from a newer studyknn; upgrade to open it.")


def upgrade(path: Path, engine: Engine, progress: Progress) -> None:
    """Bring the file to the latest revision in one transaction.

    The engine must have foreign keys off: a batch migration drops and rebuilds a table, which
    would delete the rows that refer to it.
    """
    config = alembic_config()
    try:
        with explained(path), engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            progress("Upgrading", 0)
            orphans = connection.exec_driver_sql(_ORPHANS).scalar_one()  # which are not our doing
            progress("Upgrading", 0.3)
            command.upgrade(config, "head")
            progress("Upgrading", 0.7)
            if connection.exec_driver_sql(_ORPHANS).scalar_one() > orphans:
                raise UserError(f"{path} could not be upgraded, and is unchanged.")
            connection.commit()
    finally:
        engine.dispose()
