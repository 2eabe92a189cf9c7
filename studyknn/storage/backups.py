"""Copies of the collection, in a folder beside it, thinned with age and capped in size."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from studyknn.model.errors import UserError
from studyknn.storage.database import LOCK_WAIT_SECONDS, explained

MOST_BYTES = 2_000_000_000
_ALWAYS_KEPT = 2  # the newest, whatever their size: a restore can then be undone
_NEWEST_KEPT = 6
_PAGES_PER_STEP = 2000
_NAME = re.compile(r"(\d{8}-\d{6})-(\d{6})-(.+)\.db")


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path


def folder_of(collection: Path) -> Path:
    return collection.with_name(f"{collection.name}-backups")


def existing(collection: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder_of(collection).glob("*.db"):
        if name := _NAME.fullmatch(path.name):
            made = datetime.strptime(name[1] + name[2], "%Y%m%d-%H%M%S%f").replace(tzinfo=UTC)
            found.append(Backup(made, name[3], path))
    return sorted(found, reverse=True)


def new_path(collection: Path, reason: str, now: datetime) -> Path:
    # Never before the newest, so that a clock set back cannot get a fresh copy thinned first.
    made = max(
        [
            now.astimezone(UTC),
            *(each.made + timedelta(microseconds=1) for each in existing(collection)[:1]),
        ]
    )
    folder_of(collection).mkdir(mode=0o700, exist_ok=True)
    return folder_of(collection) / f"{made:%Y%m%d-%H%M%S-%f}-{reason}.db"


def back_up(
    collection: Path,
    reason: str,
    now: datetime | None = None,
    check: Callable[[], None] | None = None,
) -> Path:
    """`check` is called between steps, and may raise to abandon the copy."""
    now = now or datetime.now(UTC)
    try:
        target = new_path(collection, reason, now)
        draft = target.with_suffix(".part")
        try:
            copy(collection, draft, check)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        _thin(collection, now)
    except OSError as error:
        raise UserError(
            f"A backup cannot be written to {folder_of(collection)} ({error.strerror})."
        ) from None
    return target


def copy(source: Path, target: Path, check: Callable[[], None] | None = None) -> None:
    """A consistent copy in one private file, made while others go on writing."""
    target.touch()
    target.chmod(0o600)
    with (
        explained(source),
        closing(_connect(source)) as original,
        closing(_connect(target)) as duplicate,
    ):
        # An open transaction holds one view, so that a new answer does not restart the copy.
        original.executescript("BEGIN; SELECT 1 FROM sqlite_master LIMIT 1")
        duplicate.execute("PRAGMA journal_mode = OFF")
        original.backup(duplicate, pages=_PAGES_PER_STEP, progress=check and (lambda *_: check()))
        duplicate.execute("PRAGMA journal_mode = DELETE")


def is_sound(path: Path) -> bool:
    try:
        with closing(_connect(path)) as connection:
            return connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            with explained(path):
                raise
        return False


def overwrite(collection: Path, backup: Path) -> None:
    """Replace the collection's contents in one transaction."""

    def give_up_if_locked(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # the driver would wait for ever
            raise UserError(
                f"{collection} is in use by another program; close that, then try again."
            )

    with (
        explained(collection),
        closing(_connect(backup)) as source,
        closing(_connect(collection)) as live,
    ):
        live.execute("PRAGMA journal_mode = WAL")
        source.backup(live, progress=give_up_if_locked)


def use_write_ahead_log(path: Path) -> None:
    with explained(path), closing(_connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)


def _thin(collection: Path, now: datetime) -> None:
    """Keep the newest few, then one a day for a week, a week for two months, and a month."""
    periods, size = set(), 0
    for rank, backup in enumerate(existing(collection)):
        age = (now - backup.made).days
        period = backup.made.strftime(
            "%Y-%m-%d" if age < 7 else "%G week %V" if age < 60 else "%Y-%m"
        )
        size += backup.path.stat().st_size
        wanted = rank < _NEWEST_KEPT or period not in periods
        periods.add(period)
        if rank >= _ALWAYS_KEPT and (not wanted or size > MOST_BYTES):
            size -= backup.path.stat().st_size
            backup.path.unlink()
    for draft in folder_of(collection).glob("*.part"):  # left by a process that was killed
        if now.timestamp() - draft.stat().st_mtime > 86_400:
            draft.unlink()
