"""A search for cards."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

WILDCARD = "\0"  # in a term's value, any run of characters
_LONGEST_TERM = 5000  # SQLite refuses a much longer pattern

# Accents, Hebrew and Arabic vowel points, and what is invisible. The stroke of ≠ is no accent.
_IGNORED = re.compile(
    "[\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0652"
    "\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]"
)
_ON_A_KEYBOARD = (
    dict.fromkeys("‘’‚‛ʼʹ′", "'")
    | dict.fromkeys("“”„‟", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
)
_NOT_ON_A_KEYBOARD = re.compile(f"[{''.join(_ON_A_KEYBOARD)}]")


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


def as_words_glob(value: str) -> str:
    """A pattern for `folded_words`, in which a hyphen or a space between letters is either."""
    return re.sub(r"(?<=[^\W\d])[- ](?=[^\W\d])", "[- ]", as_glob(folded_words(value)))


def folded_words(text: str) -> str:
    """As `folded`, and whatever its accents, dashes and apostrophes."""
    if text.isascii():
        return folded(text)
    # Before folding, which would make a space and an accent of "´".
    text = unicodedata.normalize("NFKD", folded(text.replace("´", "'")))
    text = _NOT_ON_A_KEYBOARD.sub(lambda found: _ON_A_KEYBOARD[found[0]], _IGNORED.sub("", text))
    return folded(text)


def folded(text: str) -> str:
    """Text as it is compared: in any case or width, and with any run of space as one."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.lower().strip()  # the same result, several times as fast
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
