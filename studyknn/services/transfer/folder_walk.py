"""The files in a folder. It loads no reader, since each launch may look through thousands."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG

from studyknn.formats.vault import is_logseqs_own
from studyknn.model import system_errors
from studyknn.model.errors import FileError


@contextmanager
def explained(path: Path | str) -> Iterator[None]:
    """Turns the system's complaints into a sentence about this file."""
    try:
        yield
    except Exception as error:
        if (cause := system_errors.cause(error)) is None:
            raise
        name = system_errors.short_name(path)
        raise FileError(name, f"it cannot be read ({cause}).") from None


def files(root: Path, suffixes: tuple[str, ...]) -> Iterator[os.DirEntry[str] | FileError]:
    """In order of name. Hidden files, and folders behind a link, are passed over."""
    waiting: list[os.DirEntry[str] | Path] = [root]
    while waiting:
        entry = waiting.pop()
        try:
            with explained(os.fspath(entry)):
                if isinstance(entry, Path) or entry.is_dir(follow_symlinks=False):
                    waiting += _inside(os.fspath(entry))
                    continue
                is_wanted = entry.name.lower().endswith(suffixes) and S_ISREG(entry.stat().st_mode)
        except FileError as error:
            yield error
        else:
            if is_wanted:
                yield entry


def _inside(folder: str) -> list[os.DirEntry[str]]:
    """Their paths start with the folder's as it is written, which a Path would tidy."""
    if is_logseqs_own(Path(folder)):
        return []
    shown = (entry for entry in os.scandir(folder) if not entry.name.startswith((".", "~$")))
    return sorted(shown, key=lambda entry: entry.name, reverse=True)
