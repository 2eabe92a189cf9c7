"""What a file holds, on its way into or out of the collection."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from studyknn.model.anki import AnkiCard, Package
from studyknn.model.cards import Schedule
from studyknn.model.notes import Note

MAX_FIELD_LENGTH = 100_000

# Past answers and resets may run to millions, so a reader stages them in an SQLite file, in a table
# `staged_log` with these columns of the log. Each card's rows lie together, in order of time.
# One more column, `factor`, is Anki's ease in thousandths after the answer.
STAGED_COLUMNS = (
    "event", "at", "day", "rating", "duration", "state_before", "interval_before",
    "due_day", "due_at",
)  # fmt: skip


class StagedRows(NamedTuple):
    """One card's rows in that table."""

    first_row: int
    last_row: int
    last_at: int


class RevlogKind(IntEnum):
    """The `type` of a row in Anki's review log."""

    LEARNING = 0
    REVIEW = 1
    RELEARNING = 2
    FILTERED = 3  # with no factor, an answer that scheduled nothing
    MANUAL = 4  # with no rating and no factor, a reset


class Skipped(NamedTuple):
    line: int  # 0 where the file has no lines
    reason: str
    question: str = ""  # where the reason is said of a card


class CardRecord(NamedTuple):
    """What a file says of one card beyond its note's text."""

    note: int  # an index into the notes
    ordinal: int
    deck: str
    suspended: bool
    schedule: Schedule | None = None
    staged: StagedRows | None = None
    factor: int = 0  # Anki's ease, in thousandths
    interval: int = 0  # Anki's, which setting a due date need not change
    anki: AnkiCard | None = None


@dataclass
class ParsedFile:
    notes: list[Note] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    cards: Iterable[CardRecord] = ()  # may be read only once
    card_count: int = 0
    staged_log: Path | None = None
    media: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    media_outside: set[str] = field(default_factory=set)  # of the folder, and so never read
    guessed: bool = False  # where its cards begin and end
    trusted_guids: bool = False  # they identify a note for certain, in any file
    package: Package | None = None
    renamed_media: dict[str, str] = field(default_factory=dict)  # once they are stored


class Table(NamedTuple):
    """Results on their way to a file or the screen."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]  # may be read only once
    has_users_text: bool = False
    size: int = 0  # the number of rows, where there may be enough to show progress


class ImportedFile(NamedTuple):
    """What a file held when it was last imported."""

    path: str
    decks: list[str]  # that it named or was sent to, case folded
    note_ids: list[int]  # in its order
    dropped_ids: list[int]  # of notes that it held before that, and that no other file took
    tagged_ids: list[int]  # of notes that it gave tags to
    aliases: dict[str, int]  # the note for each of its ids that is not that note's guid


Stamps = dict[str, list[int]]  # by each file's path within a folder: its size and times


class Followed(NamedTuple):
    """A folder or file whose changes are taken in at each launch, and how it is to be read."""

    path: str
    deck: str | None
    encoding: str | None
    separator: str | None
    stamps: Stamps  # as last seen
    faults: dict[str, str]  # of the files that could not be imported then
