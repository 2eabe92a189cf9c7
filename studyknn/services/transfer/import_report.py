"""What an import did with one file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from studyknn.model.errors import FileError
from studyknn.model.notes import Note, StoredNote
from studyknn.model.transfer import Skipped
from studyknn.wording import counted, one_line

_MOST_LISTED = 20
_MOST_PASSED_OVER = 3


@dataclass
class Report:
    """Counts are of cards."""

    file: Path
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    reviews: int = 0
    media: int = 0
    newly_gone: int = 0  # notes that the file held at its last import
    passed_over: bool = False  # as prose, in a folder
    skipped: list[Skipped] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def skip(self, note: Note, reason: str) -> None:
        self.skipped.append(Skipped(note.line, reason, _short(note.content.front)))

    def list_as_gone(self, notes: Sequence[StoredNote]) -> None:
        self._list("No longer in the file, and kept", notes)

    def list_as_missing_from_anki(self, notes: Sequence[StoredNote]) -> None:
        self._list("Deleted in Anki or left out of the package, and kept here", notes)

    def _list(self, heading: str, notes: Sequence[StoredNote]) -> None:
        self.remarks += [
            f'{heading}: "{_short(note.content.front)}"' for note in notes[:_MOST_LISTED]
        ]
        if len(notes) > _MOST_LISTED:
            self.remarks.append(f"… and {len(notes) - _MOST_LISTED:,} more.")

    def lines(self, advised: Mapping[str, str] = {}) -> Iterator[str]:
        """`advised` gives a front end's own words for a `Remark`."""
        counts = f"{self.added:,} added, {self.updated:,} updated, {self.unchanged:,} unchanged"
        extras = {"review": self.reviews, "media file": self.media}
        more = ", ".join(counted(count, noun) for noun, count in extras.items() if count)
        summary = f"{self.file}: {counts}, {len(self.skipped):,} skipped"
        yield f"{summary}; {more}." if more else f"{summary}."
        for line, reason, question in sorted(self.skipped):
            if question:
                reason = f'"{question}" {advised.get(reason, reason)}'
            yield f"  Skipped line {line}: {reason}." if line else f"  Skipped: {reason}."
        yield from (f"  {remark}" for remark in self.remarks)


def in_brief(results: Sequence[Report | FileError]) -> list[Report | FileError | str]:
    """A folder may hold thousands of pages of prose, which need only one line."""
    rest = [each for each in results if isinstance(each, FileError) or not each.passed_over]
    if (count := len(results) - len(rest)) <= _MOST_PASSED_OVER:
        return [*results]
    advice = "import one by name to have its cards guessed"
    return [*rest, f"{count:,} files have no marked cards, and were passed over; {advice}."]


def _short(text: str) -> str:
    return line if len(line := one_line(text)) <= 50 else line[:49] + "…"
