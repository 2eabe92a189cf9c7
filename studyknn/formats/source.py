"""A file to import, and how it was come by."""

from pathlib import Path
from typing import NamedTuple

from studyknn.formats.table_reader import SPREADSHEETS
from studyknn.formats.vault import Vault
from studyknn.model.notes import DECK_SEPARATOR, clean_deck_name

PACKAGES = (".apkg", ".colpkg")
MARKDOWN = (".md", ".markdown")
SUFFIXES = (*PACKAGES, *MARKDOWN, *SPREADSHEETS, ".csv", ".tsv", ".txt", ".json")
STANDARD_INPUT = Path("-")


class Source(NamedTuple):
    path: Path
    root: Path  # the folder that was named, or the file's own
    vault: Vault  # around that folder; media must lie inside it
    named: bool = True  # itself, and not only found in a folder
    encoding: str | None = None
    separator: str | None = None

    @property
    def deck(self) -> str:
        """The file's name, inside the folders that lead to it."""
        if self.path == STANDARD_INPUT:
            return "Imported"
        folders = self.path.parent.relative_to(self.root).parts
        return clean_deck_name(DECK_SEPARATOR.join([*folders, self.path.stem])) or "Imported"


def alone(path: Path) -> Source:
    return Source(path, path.parent, Vault(path.parent))
