"""A file between its reading and its saving."""

from dataclasses import dataclass, field
from pathlib import Path

from studyknn.model.transfer import ParsedFile
from studyknn.services.transfer.import_report import Report
from studyknn.services.transfer.known_files import Incoming


@dataclass(eq=False)
class Ready:
    """A file that has been read and checked."""

    parsed: ParsedFile
    incoming: Incoming
    decks: list[str]  # case folded: those it names, and those that its cards are to go to
    asked_for: Path  # the file itself, or the folder that it was found in
    report: Report
    note_ids: list[int] = field(default_factory=list)
    new_ids: range = range(0)
    aliases: dict[str, int] = field(default_factory=dict)
