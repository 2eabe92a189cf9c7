"""Which files of a followed folder have changed, told from their sizes and times."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from studyknn.formats.source import MARKDOWN, SUFFIXES
from studyknn.markup.spans import PICTURES, SOUNDS, VIDEOS
from studyknn.model.errors import FileError
from studyknn.model.transfer import Followed, Stamps
from studyknn.services.transfer import folder_walk

_MEDIA = (*PICTURES, *SOUNDS, *VIDEOS)
SETTLING_SECONDS = 0.5  # a file that was written since may be only half there


class Scan(NamedTuple):
    stamps: Stamps
    unreadable: list[FileError]


def scan(path: Path) -> Scan:
    """A lone file's stamp is under the empty name."""
    with folder_walk.explained(path):
        if not path.is_dir():
            return Scan({"": _stamp(path.stat())}, [])
    found, start = Scan({}, []), len(os.path.join(path, ""))  # noqa: PTH118
    for entry in folder_walk.files(path, (*SUFFIXES, *_MEDIA)):
        if isinstance(entry, FileError):
            found.unreadable.append(entry)
        else:
            found.stamps[entry.path[start:]] = _stamp(entry.stat())
    return found


def settled_scan(followed: Followed) -> Scan:
    """A file that is still being written keeps its old stamp, and so waits for the next time."""
    path = Path(followed.path)
    first = scan(path)
    written = (modified for _, modified, _ in first.stamps.values())
    if first.stamps == followed.stamps or time.time() - max(written, default=0) / 1e9 > 2:
        return first
    time.sleep(SETTLING_SECONDS)
    second = scan(path)
    for name in [name for name, stamp in second.stamps.items() if stamp != first.stamps.get(name)]:
        del second.stamps[name]
        if name in followed.stamps:
            second.stamps[name] = followed.stamps[name]
    return second


def to_read(followed: Followed, stamps: Stamps) -> set[str]:
    """Those that changed or had a fault, and notes that name a picture which changed."""
    changed = {name for name, stamp in stamps.items() if followed.stamps.get(name) != stamp}
    media = {name for name in changed if name.lower().endswith(_MEDIA)}
    names = (changed - media) | (followed.faults.keys() & stamps.keys())
    if media:
        # By the first word, as a note may write a space as %20.
        words = {os.fsencode(Path(name).name.split()[0]).lower() for name in media}
        notes = (name for name in stamps.keys() - names if name.lower().endswith(MARKDOWN))
        names |= {name for name in notes if _mentions(Path(followed.path, name), words)}
    return names


def _mentions(note: Path, words: set[bytes]) -> bool:
    with suppress(OSError), note.open("rb") as file:
        lines = b"".join(line for line in file if b"![" in line).lower()
        return bool(lines) and any(word in lines for word in words)
    return False


def _stamp(status: os.stat_result) -> list[int]:
    """A program may put the time of writing back, but not that of the last change."""
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
