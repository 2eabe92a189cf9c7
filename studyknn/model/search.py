"""A search for cards."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

WILDCARD = "\0"  # in a term's value, any run of characters
_LONGEST_TERM = 5000  # SQLite refuses a much longer pattern


class Sort(StrEnum):
    ADDED = "added"
    DUE = "due"
    QUESTION = "question"
    DECK = "deck"
    LAPSES = "lapses"


class Term(NamedTuple):
    field: str  # "deck", "tag", "is", "added", "front", "back", or empty for text
    value: str
    negated: bool = False
    deck_ids: tuple[int, ...] = ()
    looks_like_a_field: bool = False  # text such as `extra:x`, which may be a slip


class Group(NamedTuple):
    """Holds if every part of any one choice does."""

    choices: "list[list[Term | Group]]"
    negated: bool = False

    def terms(self) -> Iterator[Term]:
        for choice in self.choices:
            for part in choice:
                if isinstance(part, Term):
                    yield part
                else:
                    yield from part.terms()


def as_glob(value: str) -> str:
    """A pattern for folded text, which SQLite's GLOB and `fnmatch` read alike."""
    literal = re.sub(r"[*?\[]", r"[\g<0>]", folded(value)[:_LONGEST_TERM])
    return literal.replace(WILDCARD, "*")


def folded(text: str) -> str:
    """Text as it is compared: in any case or width, and with any run of space as one."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.lower().strip()  # the same result, several times as fast
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
