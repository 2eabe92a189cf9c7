"""The collection file: opening it, and transactions on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from studyknn.model.errors import UserError

__all__ = ["Connection", "Database"]

REVISION = "0001"  # Alembic's head, repeated here because Alembic takes 400 ms to import
APPLICATION_ID = int.from_bytes(b"sKNN")
LOCK_WAIT_SECONDS = 30  # longer than the import of a very large package holds the file
_CACHE_KILOBYTES = 32_000  # holds the searched text of 100,000 cards; it fills only as needed

_READ_ONLY = "is read-only; make it and its folder writable, or name another with --db."
_DAMAGED = "is damaged or is not a studyknn collection; `studyknn restore` lists the backups."
_PROBLEMS = {
    sqlite3.SQLITE_BUSY: "is in use by another program; let that finish, then try again.",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check the path and its permissions.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full; free some space and try again.",
    sqlite3.SQLITE_IOERR: "cannot be read or written; check that its disk is present and not full.",
}


class Database:
    def __init__(self, path: Path) -> None:
        """Open the file, creating it or bringing its format up to date where needed."""
        self.path = path
        self._create_if_missing()
        self.writable = _writable(path) and _writable(path.parent)
        self._engine = self.new_engine()
        try:
            if (revision := self._stored_revision()) != REVISION:
                from studyknn.storage.migrations import upgrade

                upgrade(self, revision)
        except BaseException:
            self.close()
            raise

    def read(self) -> AbstractContextManager[Connection]:
        """A consistent view, which no writer blocks."""
        return self.transaction(self._engine, "BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that is on the disk when the block ends, or leaves no trace."""
        self.require_writable()
        return self.transaction(self._engine, "BEGIN IMMEDIATE")

    def require_writable(self) -> None:
        if not self.writable:
            raise UserError(f"{self.path} {_READ_ONLY}")

    def close(self) -> None:
        """Close the idle connections. The next transaction opens another."""
        self._engine.dispose()

    def new_engine(self, *, foreign_keys: bool = True) -> Engine:
        def connect() -> sqlite3.Connection:
            # With isolation_level=None the driver starts no transaction itself; otherwise
            # it would let schema changes survive a rollback.
            connection = sqlite3.connect(
                self._address(),
                uri=True,
                timeout=LOCK_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
                connection.execute("PRAGMA synchronous = FULL")
                connection.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
            except sqlite3.Error:
                connection.close()
                raise
            return connection

        return create_engine("sqlite://", creator=connect, poolclass=QueuePool, pool_use_lifo=True)

    @contextmanager
    def transaction(self, engine: Engine, *opening: str) -> Iterator[Connection]:
        with explained(self.path), engine.connect() as connection:
            for statement in opening:
                connection.exec_driver_sql(statement)
            yield connection
            connection.commit()

    def _address(self) -> str:
        address = self.path.resolve().as_uri()
        if self.writable:
            return f"{address}?mode=rw"
        # A plain read-only connection would leave read-only side files that block later writes.
        return f"{address}?mode=ro&immutable={int(not Path(f'{self.path}-wal').exists())}"

    def _create_if_missing(self) -> None:
        try:
            if self.path.is_dir():
                raise UserError(f"{self.path} is a folder; name a file for the collection.")
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
        except OSError as error:
            raise UserError(
                f"{self.path} cannot be created ({error.strerror}); name another with --db."
            ) from None

    def _stored_revision(self) -> Any:
        with self.read() as connection:
            run = connection.exec_driver_sql
            if run("PRAGMA application_id").scalar() == APPLICATION_ID:
                return run("SELECT version_num FROM alembic_version").scalar()
            if run("SELECT count(*) FROM sqlite_master").scalar():
                raise UserError(f"{self.path} is another program's database; name another file.")
            return None


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's complaints about the file into a sentence. Faults in our SQL pass through."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        problem = _PROBLEMS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
        if problem is None:
            raise
        raise UserError(f"{path} {problem}") from None


def _writable(path: Path) -> bool:
    # The mode is checked too, because an administrator has access to a file marked read-only.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)
