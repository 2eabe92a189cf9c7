"""A note is text that the user wrote or imported. It gives one or more cards."""

from enum import StrEnum
from typing import NamedTuple

DECK_SEPARATOR = "::"


class NoteType(StrEnum):
    BASIC = "basic"
    REVERSED = "reversed"
    CLOZE = "cloze"
    TYPED = "typed"
    SKILL = "skill"


class Content(NamedTuple):
    """Everything about a note that an edit or an import can change."""

    front: str
    back: str = ""
    type: NoteType = NoteType.BASIC
    tags: tuple[str, ...] = ()
    kind: str = ""  # of computed question, for a skill


class Note(NamedTuple):
    """A note as a file holds it."""

    content: Content
    deck: str
    guid: str = ""  # empty where the file gives none
    line: int = 0


class StoredNote(NamedTuple):
    id: int
    guid: str
    content: Content
    source: str
    imported: Content | None  # as last imported; None until the user edits it
    deleted: bool


class Deck(NamedTuple):
    id: int
    name: str
    paused: bool = False

    @property
    def path(self) -> list[str]:
        return self.name.split(DECK_SEPARATOR)

    def contains(self, other: "Deck") -> bool:
        """Whether other is this deck or lies inside it."""
        return other.id == self.id or other.name.startswith(self.name + DECK_SEPARATOR)
