"""Making checked copies of the collection, and putting one in its place."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkstemp

from studyknn.model.errors import BusyError, DamagedError, UserError
from studyknn.model.progress import Progress, no_progress
from studyknn.storage import backup_folder, backup_media
from studyknn.storage.backup_folder import folder_of
from studyknn.storage.connecting import connect, explained

_PAGES_PER_STEP = 2000
_STEPS_PER_TICK, _BYTES_PER_TICK = 100_000, 300_000  # about what the check gets through in them
_FAILED_WRITES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC)


def back_up(
    collection: Path,
    reason: str,
    now: datetime | None = None,
    progress: Progress = no_progress,
) -> Path:
    folder = folder_of(collection)
    try:
        with _draft_in(folder) as draft:
            copy(collection, draft, progress)
            with _writing(draft) as backup:
                backup_media.take_out(backup, folder / backup_media.FOLDER, progress)
            target = backup_folder.new_path(collection, reason, now or datetime.now(UTC))
            draft.replace(target)
        backup_folder.thin(collection)
    except OSError as error:
        raise UserError(f"A backup cannot be written to {folder} ({error.strerror}).") from None
    return target


def copy(source: Path, target: Path, progress: Progress = no_progress) -> None:
    """A consistent, sound copy in one private file, made while others go on writing.

    Raises `DamagedError` for a fault of the source, and `OSError` for one of the target.
    """

    def after_a_step(_status: int, left: int, total: int) -> None:
        progress("Copying", 1 - left / max(total, 1))

    target.touch()
    target.chmod(0o600)
    with explained(source), closing(connect(source)) as original:
        # An open transaction holds one view, so that a new answer does not restart the copy.
        original.executescript("BEGIN; SELECT 1 FROM sqlite_master LIMIT 1")
        with _writing(target) as duplicate:
            original.backup(duplicate, pages=_PAGES_PER_STEP, progress=after_a_step)
            duplicate.execute("PRAGMA journal_mode = DELETE")
    if not is_sound(target, progress):
        raise DamagedError(source)


def is_sound(path: Path, progress: Progress = no_progress) -> bool:
    """Whether it holds something, and every page and index of that is right."""
    if not path.stat().st_size:
        return False
    try:
        with explained(path), closing(connect(path)) as connection:
            has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            verdict = _integrity_check(connection, path.stat().st_size, progress)
    except DamagedError:
        return False
    return bool(has_tables) and verdict == ("ok",)


def _integrity_check(connection: sqlite3.Connection, size: int, progress: Progress) -> object:
    """On a thread, since SQLite swallows an error, even Ctrl-C, that its handler raises."""
    ticks: list[None] = []
    connection.set_progress_handler(lambda: ticks.append(None), _STEPS_PER_TICK)
    with ThreadPoolExecutor(1) as pool:
        check = pool.submit(lambda: connection.execute("PRAGMA integrity_check(1)").fetchone())
        try:
            while wait([check], timeout=0.1).not_done:
                progress("Checking the copy", min(1, len(ticks) * _BYTES_PER_TICK / size))
        finally:
            connection.interrupt()
    return check.result()


def unpack(backup: Path, target: Path, collection: Path, progress: Progress) -> int:
    """A whole copy of the backup, with its media. Returns how many of those were not to be had."""
    copy(backup, target, progress)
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
