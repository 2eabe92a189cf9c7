"""Anki knows a note by its guid, and harms it if the guid arrives under another note type."""

import re

# A note that has one of Anki's guids, but not Anki's type and fields, goes out with this before it.
COPY = "studyknn:"

_MADE_HERE = re.compile(r"[\da-f]{13,}")
# Anki writes 64 random bits in base 91. After # comes the card of a note that was split here.
_ANKIS = re.compile(r"([!-~]{9,10})(?:#\d+)?")
_WORDS = re.compile(r"[a-z\d_.-]+|(?:[A-Za-z][a-z]+|[A-Z]{0,4}[-_.]|[A-Za-z]?\d+)+")


def is_made_here(guid: str) -> bool:
    return bool(_MADE_HERE.fullmatch(guid))


def looks_like_ankis(guid: str) -> bool:
    """For one that may have come by a detour, as the id in an exported Markdown deck."""
    found = _ANKIS.fullmatch(guid)
    return bool(found and not _WORDS.fullmatch(found[1]))
