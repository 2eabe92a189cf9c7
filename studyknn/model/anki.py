"""What Anki had, kept so that a note goes back unharmed and a change made there shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from zlib import crc32

from studyknn.model.notes import Content

FIELD_SEPARATOR = "\x1f"

# By the number of Anki's flag.
FLAG_TAGS = {
    number: f"flag-{colour}"
    for number, colour in enumerate(
        ("red", "orange", "green", "blue", "pink", "turquoise", "purple"), 1
    )
}


class Original(NamedTuple):
    """A note as Anki has it."""

    guid: str
    anki_id: int
    type_id: int  # Anki's in a package, and that of its stored version in the collection
    modified_at: int
    tags: str
    fields: str


Placed = tuple[Sequence[int], Original]  # with the indexes of the notes that it gave


class Reading(NamedTuple):
    """What an original was read as. A note that still agrees with it is untouched."""

    front_sum: int
    back_sum: int
    type: str
    tags: str

    @classmethod
    def of(cls, content: Content) -> "Reading":
        front, back = crc32(content.front.encode()), crc32(content.back.encode())
        return cls(front, back, str(content.type), " ".join(content.tags))

    def same_text(self, other: "Reading") -> bool:
        return self == other or self._replace(tags=other.tags) == other


class AnkiCard(NamedTuple):
    """A card as Anki has it."""

    anki_id: int
    ordinal: int
    modified_at: int
    deck: str
    suspended: bool
    unaskable: bool
    flag: int
    due: int | None  # a day or an instant, which is enough to see a change; None if new
    last_at: int  # of its last answer or reset, or 0


class Limits(NamedTuple):
    new_per_day: int | None = None
    reviews_per_day: int | None = None


@dataclass
class Package:
    """What a package holds beyond the text and history of its cards."""

    types: Mapping[int, dict[str, Any]]  # those in use, by id
    type_media: Mapping[int, Sequence[str]]
    originals: Iterable[Placed]  # may be read only once
    limits: dict[str, Limits]  # by deck
    top_deck: str  # the innermost that holds all its cards; empty if there is none
    made_at: int  # 0 if this program made it, so that it tells nothing of Anki
    has_progress: bool  # it was not exported "without scheduling information"
