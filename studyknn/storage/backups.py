"""Making checked copies of the collection, and putting one in its place."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkstemp

from studyknn.model.errors import BusyError, DamagedError, UserError
from studyknn.storage import backup_folder, backup_media
from studyknn.storage.backup_folder import folder_of
from studyknn.storage.connecting import connect, explained

_PAGES_PER_STEP = 2000
_FAILED_WRITES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC)


def _go_on() -> None:
    pass


def back_up(
    collection: Path,
    reason: str,
    now: datetime | None = None,
    check: Callable[[], None] | None = None,
) -> Path:
    """`check` is called between steps, and may raise to abandon the copy."""
    folder, check = folder_of(collection), check or _go_on
    try:
        with _draft_in(folder) as draft:
            copy(collection, draft, check)
            with _writing(draft) as backup:
                backup_media.take_out(backup, folder / backup_media.FOLDER, check)
            target = backup_folder.new_path(collection, reason, now or datetime.now(UTC))
            draft.replace(target)
        backup_folder.thin(collection)
    except OSError as error:
        raise UserError(f"A backup cannot be written to {folder} ({error.strerror}).") from None
    return target


def copy(source: Path, target: Path, check: Callable[[], None] = _go_on) -> None:
    """A consistent, sound copy in one private file, made while others go on writing.

    Raises `DamagedError` for a fault of the source, and `OSError` for one of the target.
    """
    target.touch()
    target.chmod(0o600)
    with explained(source), closing(connect(source)) as original:
        # An open transaction holds one view, so that a new answer does not restart the copy.
        original.executescript("BEGIN; SELECT 1 FROM sqlite_master LIMIT 1")
        with _writing(target) as duplicate:
            original.backup(duplicate, pages=_PAGES_PER_STEP, progress=lambda *_: check())
            duplicate.execute("PRAGMA journal_mode = DELETE")
    if not is_sound(target):
        raise DamagedError(source)


def is_sound(path: Path) -> bool:
    """Whether it holds something, and every page and index of that is right."""
    if not path.stat().st_size:
        return False
    try:
        with explained(path), closing(connect(path)) as connection:
            has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except DamagedError:
        return False
    return bool(has_tables) and verdict == ("ok",)


def unpack(backup: Path, target: Path, collection: Path) -> int:
    """A whole copy of the backup, with its media. Returns how many of those were not to be had."""
    copy(backup, target)
    folders = [each / backup_media.FOLDER for each in (backup.parent, folder_of(collection))]
    with _writing(target) as whole:
        return backup_media.put_back(whole, folders)


def overwrite(collection: Path, source: Path) -> Path:
    """Replace the contents in one transaction. Returns the backup of what was there."""
    kept: list[Path] = []

    def after_a_step(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # the driver would wait for ever
            raise BusyError(collection)
        # The first step took the write lock, so no answer can come between backup and restore.
        if not kept:
            kept.append(back_up(collection, "before-restore"))

    with (
        explained(collection),
        closing(connect(source)) as new,
        closing(connect(collection)) as live,
    ):
        live.execute("PRAGMA journal_mode = WAL")
        new.backup(live, pages=1, progress=after_a_step)
    return kept[0]


def replace_file(collection: Path, source: Path) -> Path | None:
    """For a collection that is damaged or gone. Returns where the damaged file is now kept."""
    with explained(source), closing(connect(source)) as new:
        new.execute("PRAGMA journal_mode = WAL")
    real, was_there = collection.resolve(), collection.exists()
    kept = backup_folder.new_path(collection, "damaged", datetime.now(UTC)).with_suffix(".broken")
    # The file goes first, so that no open window can start a new log that would outlive it.
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{real}{suffix}").exists():
            kept.parent.mkdir(mode=0o700, exist_ok=True)
            shutil.move(f"{real}{suffix}", f"{kept}{suffix}")
    shutil.move(source, real)
    return kept if was_there else None


@contextmanager
def _writing(target: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a draft, which needs no journal since a failure throws it away."""
    try:
        with closing(connect(target)) as connection:
            connection.execute("PRAGMA journal_mode = OFF")
            yield connection
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode in _FAILED_WRITES:
            raise OSError(0, "its disk is full or failing") from None
        raise


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    folder.mkdir(mode=0o700, exist_ok=True)
    handle, name = mkstemp(".part", dir=folder)
    os.close(handle)
    draft = Path(name)
    try:
        for left in folder.glob("*.part"):  # by a process that was killed
            with suppress(FileNotFoundError):
                if abs(draft.stat().st_mtime - left.stat().st_mtime) > 86_400:
                    left.unlink()
        yield draft
    finally:
        draft.unlink(missing_ok=True)
