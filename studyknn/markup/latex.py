"""LaTeX drawn with Unicode or as MathML. None means that only the source is faithful.

A source may hold the marks of the deletion being asked, and what is drawn then holds them too.
"""

import re
from functools import lru_cache

from studyknn.markup.spans import MARK_END, MARK_START
from studyknn.markup.typeset import grouping, one_line, page, parsing, tall
from studyknn.markup.typeset.boxes import Box as Drawing
from studyknn.markup.typeset.signs import unmarked

__all__ = ["Drawing", "draw", "line", "lines", "mathml"]


@lru_cache(maxsize=2048)  # the editor draws a screenful of them again after each key
def draw(source: str) -> Drawing | None:
    """On as many rows as it needs."""
    try:
        box = tall.box(grouping.grouped(parsing.tree(source, display=True)))
    except parsing.Refused:
        return None
    rows = tuple(map(_tidy, box.rows))
    return Drawing(rows, box.baseline) if any(rows) else None


@lru_cache(maxsize=2048)
def line(source: str) -> str | None:
    """On one line, which may be wrapped at its spaces."""
    try:
        return _tidy(one_line.line(grouping.grouped(parsing.tree(source, display=True)))) or None
    except parsing.Refused:
        return None


def lines(source: str) -> list[str] | None:
    """As `line`, but several equations have a line each."""
    try:
        found = one_line.lines(grouping.grouped(parsing.tree(source, display=True)))
    except parsing.Refused:
        return None
    return list(map(_tidy, found)) if any(found) else None


def mathml(source: str, display: bool) -> str | None:
    """A `<math>` element that is safe to put in an HTML page."""
    try:
        return page.written(parsing.tree(source, display=display))
    except parsing.Refused:
        return None


def _tidy(row: str) -> str:
    """With no spaces at its end, and one pair of marks round neighbouring signs of a deletion."""
    row = re.sub(f"{MARK_END}( *){MARK_START}", r"\1", row)
    return row.rstrip(" ") if unmarked(row).strip() else ""
