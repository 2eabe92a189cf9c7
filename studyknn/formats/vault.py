"""An Obsidian vault or a Logseq graph: the folder in which a note's pictures may lie anywhere."""

import os
import unicodedata
from collections import defaultdict, deque
from functools import cached_property
from pathlib import Path, PurePosixPath

_MOST_ENTRIES = 200_000  # a lone note may lie in a home folder, which is too much to look through


def is_logseqs_own(folder: Path) -> bool:
    """Its settings lie there, and old copies of pages."""
    return folder.name == "logseq" and os.path.isfile(folder / "config.edn")  # noqa: PTH113


class Vault:
    """The one around a folder, or else just that folder. It is looked through once, on need."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def marked_root(self) -> Path | None:
        folder = Path(os.path.realpath(self._folder))
        for each in (folder, *folder.parents):
            if os.path.isdir(each / ".obsidian") or is_logseqs_own(each / "logseq"):  # noqa: PTH112
                return each
        return None

    @cached_property
    def root(self) -> Path:
        return self.marked_root or Path(os.path.realpath(self._folder))

    def find(self, name: str, note: Path) -> Path | None:
        """The file whose path ends so, in any case. Of several, the nearest to the note."""
        parts = PurePosixPath(_folded(name).lstrip("/")).parts
        fitting = [
            file
            for file in self._by_name.get(parts[-1] if parts else "", ())
            if tuple(map(_folded, file.parts[-len(parts) :])) == parts
        ]
        here = os.path.realpath(note.parent)
        return max(fitting, key=lambda file: len(os.path.commonpath([file, here])), default=None)

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        """The shallowest first."""
        found: dict[str, list[Path]] = defaultdict(list)
        waiting, seen = deque([self.root]), 0
        while waiting and seen < _MOST_ENTRIES:
            try:
                entries = sorted(os.scandir(waiting.popleft()), key=lambda each: each.name)
            except OSError:
                continue
            seen += len(entries)
            for entry in entries:
                if entry.name.startswith(".") or entry.name.endswith(".md"):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(Path(entry))
                else:
                    found[_folded(entry.name)].append(Path(entry))
        return found


def _folded(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()
