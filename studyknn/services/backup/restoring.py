"""Backups that the user asks for, and putting one in the collection's place."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from studyknn.model.errors import DamagedError, UnknownNameError, UserError
from studyknn.model.progress import Progress, no_progress
from studyknn.services.collection import Collection
from studyknn.services.files import replacing
from studyknn.storage import backup_folder, backups
from studyknn.storage.backup_folder import Backup
from studyknn.storage.database import Database


class Restored(NamedTuple):
    kept: Path | None  # the collection as it was, if there was one
    lost_media: int


def available(collection: Path) -> list[Backup]:
    return backup_folder.existing(collection)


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
    options = [Path(typed).expanduser(), backup_folder.folder_of(collection) / typed]
    options += [each.path for each in available(collection)[:1] if typed == "latest"]
    for option in options:
        if option.is_file():
            return option
    raise UnknownNameError("backup", typed)


def restore(collection: Path, backup: Path, progress: Progress = no_progress) -> Restored:
    """A window that has the collection open notices at its next read or write."""
    collection.parent.mkdir(parents=True, exist_ok=True)
    if collection.exists() and collection.samefile(backup):
        raise UserError(f"{backup} is the collection itself; name a backup.")
    # The backup is tried out, and upgraded, on a copy, so that a bad one harms nothing.
    with TemporaryDirectory(dir=collection.parent, prefix=".restore-") as folder:
        trial = Path(folder) / "collection.db"
        try:
            lost_media = backups.unpack(backup, trial, collection, progress)
            Database(trial, progress).close()
        except DamagedError:
            raise UserError(f"{backup} is damaged; choose another backup.") from None
        except UserError as error:
            raise UserError(str(error).replace(str(trial), str(backup))) from error
        except OSError as error:
            raise UserError(f"{collection.parent} cannot be written ({error.strerror}).") from None
        if collection.is_dir():
            raise UserError(f"{collection} is a folder; name a file for the collection.")
        if not collection.exists() or not backups.is_sound(collection, progress):
            return Restored(backups.replace_file(collection, trial), lost_media)
        database = Database(collection, progress)  # which refuses another program's file
        database.close()
        database.require_writable()
        return Restored(backups.overwrite(collection, trial), lost_media)
