"""Backups that the user asks for, and putting one in the collection's place."""

import shutil
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from studyknn.model.errors import UserError
from studyknn.services.collection import Collection
from studyknn.services.files import replacing
from studyknn.storage import backups
from studyknn.storage.backups import Backup
from studyknn.storage.database import Database


def available(collection: Path) -> list[Backup]:
    return backups.existing(collection)


def copy_to(collection: Collection, target: Path) -> Path:
    if target.is_dir():
        target = (
            target / f"studyknn-{collection.clock.local(collection.clock.now()):%Y-%m-%d-%H%M%S}.db"
        )
    if target.exists():
        raise UserError(f"{target} exists already; name a new file.")
    with replacing(target) as draft:
        backups.copy(collection.database.path, draft)
    return target


def choose(collection: Path, typed: str) -> Path:
    """A file, a name in the backups folder, or `latest`."""
    options = [Path(typed).expanduser(), backups.folder_of(collection) / typed]
    options += [each.path for each in available(collection)[:1] if typed == "latest"]
    for option in options:
        if option.is_file():
            return option
    raise UserError(f'There is no backup "{typed}"; `studyknn restore` lists them.')


def restore(collection: Path, backup: Path) -> Path | None:
    """Returns where the collection as it was is now kept, if there was one."""
    collection.parent.mkdir(parents=True, exist_ok=True)
    if collection.exists() and collection.samefile(backup):
        raise UserError(f"{backup} is the collection itself; name a backup.")
    # The backup is tried out, and upgraded, on a copy, so that a bad one harms nothing.
    with TemporaryDirectory(dir=collection.parent, prefix=".restore-") as folder:
        trial = Path(folder) / "collection.db"
        try:
            backups.copy(backup, trial)
            if not backup.stat().st_size or not backups.is_sound(trial):
                raise UserError(f"{backup} is damaged; choose another backup.")
            Database(trial).close()
        except UserError as error:
            raise UserError(
                str(error)
                .replace(str(trial), str(backup))
                .replace("`studyknn restore` lists the backups", "choose another backup")
            ) from None
        if collection.exists() and backups.is_sound(collection):
            database = Database(collection)  # which refuses another program's file
            database.close()
            database.require_writable()
            kept = backups.back_up(collection, "before-restore")
            backups.overwrite(collection, trial)
            return kept
        damaged = None
        if collection.exists():
            damaged = backups.new_path(collection, "damaged", datetime.now(UTC)).with_suffix(
                ".broken"
            )
            shutil.copy(collection, damaged)
        for suffix in ("-wal", "-shm"):  # these belong to the damaged file
            side = Path(f"{collection}{suffix}")
            if side.exists():
                side.replace(f"{damaged}{suffix}") if damaged else side.unlink()
        backups.use_write_ahead_log(trial)
        trial.replace(collection)
        return damaged
