"""Media in backups: each is one file in a folder that they share, named by its content."""

import os
import sqlite3
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from studyknn.model.progress import Progress

FOLDER = "media"


def take_out(backup: sqlite3.Connection, folder: Path, progress: Progress) -> None:
    """Move the backup's media into the folder, leaving a table of their names and digests."""
    digests, added = list[tuple[str, str]](), False
    (count,) = backup.execute("SELECT count(*) FROM media").fetchone()
    for name, data in backup.execute("SELECT name, data FROM media ORDER BY rowid"):
        progress("Copying media", len(digests) / count)
        digest = sha256(data).hexdigest()
        digests.append((name, digest))
        file = folder / digest
        if not file.is_file() or file.read_bytes() != data:  # which mends a spoiled one too
            folder.mkdir(mode=0o700, exist_ok=True)
            file.write_bytes(data)
            added = True
    if added and hasattr(os, "sync"):  # syncing each of 20,000 pictures would take a minute
        os.sync()
    if digests:
        backup.execute("PRAGMA secure_delete = OFF")
        backup.execute("BEGIN")
        backup.execute("CREATE TABLE IF NOT EXISTS shared_media (name TEXT, digest TEXT)")
        backup.executemany("INSERT INTO shared_media VALUES (?, ?)", digests)
        backup.execute("DELETE FROM media")
        backup.execute("COMMIT")
        backup.execute("VACUUM")


def put_back(copy: sqlite3.Connection, folders: Sequence[Path]) -> int:
    """Make a copy of a backup whole again. Returns how many media files were not to be had."""
    if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'shared_media'").fetchone():
        return 0
    lost = 0
    copy.execute("BEGIN")
    for name, digest in copy.execute("SELECT name, digest FROM shared_media").fetchall():
        data = _find(digest, folders)
        if data is None:
            lost += 1
        else:
            copy.execute("INSERT OR IGNORE INTO media (name, data) VALUES (?, ?)", (name, data))
    copy.execute("DROP TABLE shared_media")
    copy.execute("COMMIT")
    return lost


def _find(digest: str, folders: Sequence[Path]) -> bytes | None:
    for folder in folders:
        file = folder / digest
        if file.is_file() and sha256(data := file.read_bytes()).hexdigest() == digest:
            return data
    return None
