"""A note is text that the user wrote or imported. It gives one or more cards."""

from enum import StrEnum
from typing import NamedTuple

from studyknn.wording import one_line

DECK_SEPARATOR = "::"
BUNDLED = "studyknn"  # the source of the notes that come with the program
BUNDLED_DECK = "KNN course"
FORMULA_KIND = "formula"  # the kind of skill that users write themselves, which has no levels


class NoteType(StrEnum):
    BASIC = "basic"
    REVERSED = "reversed"
    CLOZE = "cloze"
    TYPED = "typed"
    CHOICE = "choice"
    SKILL = "skill"


class Content(NamedTuple):
    """Everything about a note that an edit or an import can change."""

    front: str
    back: str = ""
    type: NoteType = NoteType.BASIC
    tags: tuple[str, ...] = ()
    kind: str = ""  # of computed question, for a skill

    @property
    def has_levels(self) -> bool:
        return self.kind not in ("", FORMULA_KIND)

    @property
    def as_asked(self) -> tuple[str, str, NoteType]:
        """Two notes that agree in this ask and answer the same."""
        return self.front, self.back, self.type


class Note(NamedTuple):
    """A note as a file holds it."""

    content: Content
    deck: str
    guid: str = ""  # empty where the file gives none
    line: int = 0
    answer_lines: tuple[int, ...] = ()  # in the file, of each line of a back that is parsed
    numbered_by_position: bool = False  # its deletions were plain brackets
    disputed: str = ""  # the front with its brackets, if release 0.1.0 found other deletions there


class StoredNote(NamedTuple):
    id: int
    guid: str
    content: Content
    source: str
    imported: Content | None  # as last imported; None until the user edits it
    deleted: bool
    retired: bool = False  # a release withdrew it, whether or not the user has brought it back

    @property
    def as_imported(self) -> Content:
        return self.imported or self.content


class Deck(NamedTuple):
    id: int
    name: str
    paused: bool = False
    new_per_day: int | None = None  # None where the deck has no limit of its own
    reviews_per_day: int | None = None

    @property
    def path(self) -> list[str]:
        return self.name.split(DECK_SEPARATOR)

    @property
    def lineage(self) -> list[str]:
        return lineage(self.name)

    def contains(self, other: "Deck") -> bool:
        """Whether other is this deck or lies inside it."""
        return other.id == self.id or other.name.startswith(self.name + DECK_SEPARATOR)


def lineage(name: str) -> list[str]:
    """The names of a deck's parents, outermost first, and then its own."""
    path = name.split(DECK_SEPARATOR)
    return [DECK_SEPARATOR.join(path[: depth + 1]) for depth in range(len(path))]


def clean_deck_name(name: str) -> str:
    """Levels are divided by `::`, or by the sign that `deck_title` shows in its place."""
    levels = name.replace("›", DECK_SEPARATOR).split(DECK_SEPARATOR)
    parts = (one_line(part).strip(": ") for part in levels)
    return DECK_SEPARATOR.join(filter(None, parts))


def clean_tags(text: str) -> tuple[str, ...]:
    """Tags as people type them, apart by spaces or commas, each kept once."""
    return tuple(dict.fromkeys(text.replace(",", " ").split()))


def deck_title(name: str) -> str:
    return name.replace(DECK_SEPARATOR, " › ")
