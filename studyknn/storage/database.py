"""The collection file: opening it, and transactions on it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, QueuePool, create_engine

from studyknn.model.errors import (
    BusyError,
    CannotCreateError,
    LostError,
    ReadOnlyError,
    ReplacedError,
    UserError,
)
from studyknn.model.progress import Progress, no_progress
from studyknn.storage import backup_folder, connecting
from studyknn.storage.connecting import APPLICATION_ID, explained

__all__ = ["Connection", "Database"]

REVISION = "0010"  # Alembic's head, repeated here because Alembic takes 400 ms to import
_BRIEF_WAIT_SECONDS = 0.15  # enough for another window's answer, and too short to seem frozen
_CACHE_KILOBYTES = 32_000  # holds the searched text of 100,000 cards; it fills only as needed


class Database:
    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        """Open the file, creating it or bringing its format up to date where needed."""
        self.path = self._file = path
        self._engine = self.new_engine()
        self._impatient_thread: int | None = None
        self._create_if_missing()
        self._own_files = {Path(f"{path.resolve()}{end}") for end in ("", "-wal", "-shm")}
        self.writable = connecting.is_writable(self.path)
        try:
            self._inode = self.path.stat().st_ino
            if (revision := self._stored_revision()) != REVISION:
                self._upgrade(revision, progress)
            with self._begun("BEGIN") as connection:
                self._schema_version = _schema_version(connection)
        except BaseException:
            self.close()
            raise

    def read(self) -> AbstractContextManager[Connection]:
        """A consistent view, which no writer blocks."""
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that is on the disk when the block ends, or leaves no trace."""
        self.require_writable()
        wait = _BRIEF_WAIT_SECONDS if threading.get_ident() == self._impatient_thread else None
        return self._transaction("BEGIN IMMEDIATE", wait)

    def wait_briefly_on_this_thread(self) -> None:
        """For a thread that draws a screen: it gets `BusyError` soon, and waits in its own way."""
        self._impatient_thread = threading.get_ident()

    def is_busy(self) -> bool:
        try:
            with self._transaction("BEGIN IMMEDIATE", 0):
                return False
        except BusyError:
            return True

    def require_writable(self) -> None:
        if not self.writable:
            raise ReadOnlyError(self.path)

    def is_own_file(self, resolved: Path) -> bool:
        """Such a file must not be opened: closing it would let go of all this process's locks."""
        return resolved in self._own_files

    def require_same_file(self) -> None:
        with self.read():
            pass

    def close(self) -> None:
        """Close the idle connections. The next transaction opens another."""
        self._engine.dispose()

    def new_engine(self, *, foreign_keys: bool = True) -> Engine:
        def connect() -> sqlite3.Connection:
            connection = connecting.connect(self._file)
            connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
            return connection

        return create_engine("sqlite://", creator=connect, poolclass=QueuePool, pool_use_lifo=True)

    @contextmanager
    def _transaction(self, begin: str, wait: float | None = None) -> Iterator[Connection]:
        """Ids that were read from one collection must never be written to another."""
        self._require_same_inode()
        with self._begun(begin, wait) as connection:
            # SQLite counts a restore, like a migration, as a change of schema.
            if _schema_version(connection) != self._schema_version:
                raise ReplacedError(self.path)
            yield connection
            self._require_same_inode()

    @contextmanager
    def _begun(self, begin: str, wait: float | None = None) -> Iterator[Connection]:
        seconds = connecting.LOCK_WAIT_SECONDS if wait is None else wait
        with explained(self.path), self._engine.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {round(seconds * 1000)}").close()
            connection.exec_driver_sql(begin)
            yield connection
            connection.commit()

    def _upgrade(self, revision: str | None, progress: Progress) -> None:
        from tempfile import TemporaryDirectory

        from studyknn.storage import backups, migrations

        migrations.require_known(self.path, revision)
        if revision is None:
            self.require_writable()
            progress = no_progress  # making a new collection is no long work
        elif self.writable:
            backups.back_up(self.path, "before-upgrade", progress=progress)
        else:  # it can still be read, through a copy that is removed when the program ends
            self.close()
            self._scratch = TemporaryDirectory(prefix="studyknn-", ignore_cleanup_errors=True)
            self._file = Path(self._scratch.name) / self.path.name
            backups.copy(self.path, self._file, progress)
        migrations.upgrade(self.path, self.new_engine(foreign_keys=False), progress)

    def _require_same_inode(self) -> None:
        if not self.path.exists() or self.path.stat().st_ino != self._inode:
            raise ReplacedError(self.path)

    def _create_if_missing(self) -> None:
        try:
            if self.path.is_dir():
                raise UserError(f"{self.path} is a folder; name a file for the collection.")
            if not self.path.exists():
                self._require_no_backups("is missing")
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            elif not self.path.stat().st_size:  # before SQLite sees it and deletes its log
                self._require_no_backups("is empty")
        except OSError as error:
            raise CannotCreateError(f"{self.path} cannot be created ({error.strerror}).") from None

    def _require_no_backups(self, problem: str) -> None:
        """A new collection would hide the loss, and its backups would push out the real ones."""
        if backup_folder.existing(self.path):
            raise LostError(self.path, problem, backup_folder.folder_of(self.path))

    def _stored_revision(self) -> Any:
        with self._begun("BEGIN") as connection:
            run = connection.exec_driver_sql
            if run("PRAGMA application_id").scalar() == APPLICATION_ID:
                return run("SELECT version_num FROM alembic_version").scalar()
            if run("SELECT count(*) FROM sqlite_master").scalar():
                raise UserError(f"{self.path} is another program's database; name another file.")
        self._require_no_backups("is empty")
        return None


def _schema_version(connection: Connection) -> Any:
    return connection.exec_driver_sql("PRAGMA schema_version").scalar()
