"""Copies of the collection, in a folder beside it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from studyknn.storage.database import explained


def back_up(collection: Path, label: str) -> Path:
    folder = collection.with_name(f"{collection.name}-backups")
    folder.mkdir(mode=0o700, exist_ok=True)
    target = folder / f"{label}.db"
    target.touch(mode=0o600)
    with (
        explained(target),
        closing(sqlite3.connect(collection)) as source,
        closing(sqlite3.connect(target)) as copy,
    ):
        source.backup(copy)
    return target
