"""HTML's lists and tables, as card text writes them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from studyknn.formats.anki import html_text
from studyknn.formats.anki.html_text import BREAK, CELL, EDGE, SPACE

_MOST_CELLS = 3000  # with the gaps that merged cells leave
_LETTERINGS = {
    "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A",
    "lower-roman": "i", "upper-roman": "I",
}  # fmt: skip
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Cell(NamedTuple):
    text: str
    columns: int
    rows: int


def number(node: LexborNode, name: str, default: int) -> int:
    value = (node.attributes.get(name) or "").strip()
    return int(value) if re.fullmatch(r"[0-9]{1,9}", value) else default


def markers(ordered_list: LexborNode, lettering: str) -> Iterator[str]:
    """One for each `<li>`. `lettering` is the style's, which overrules the list's `type`."""
    items = [node for node in ordered_list.iter() if node.tag == "li"]
    kind = _LETTERINGS.get(lettering) or ordered_list.attributes.get("type")
    step = -1 if "reversed" in ordered_list.attributes else 1
    place = number(ordered_list, "start", len(items) if step < 0 else 1) - step
    for item in items:
        place = number(item, "value", place + step)
        name = str(place)
        if kind in ("a", "A") and 0 < place <= 26:
            name = chr(ord(kind) + place - 1)
        elif kind in ("i", "I") and 0 < place < 40:
            name = "x" * (place // 10) + _ROMAN_UNITS[place % 10]
            name = name.upper() if kind == "I" else name
        yield f"{name}."


def item(marker: str, inner: str) -> str:
    text = html_text.in_lines(inner)
    if not text:
        return ""
    if text.startswith(html_text.READY + "```"):  # a fence needs a line of its own
        return f"{EDGE}{marker}{indented(text, len(marker) + 1)}"
    return f"{EDGE}{marker} {indented(text, len(marker) + 1).lstrip(EDGE + SPACE)}"


def indented(inner: str, width: int) -> str:
    margin = SPACE * width
    text = re.sub(f"[\n{BREAK}](?![\n{BREAK}])", rf"\g<0>{margin}", html_text.in_lines(inner))
    return f"{EDGE}{margin}{text}{EDGE}" if text else ""


def table(rows: Sequence[Sequence[Cell]]) -> str:
    texts = [[html_text.in_lines(cell.text) for cell in row] for row in rows]
    holds_blocks = any(
        BREAK in text or CELL in text or "\\[" in text or f"\n{SPACE}" in text
        for row in texts
        for text in row
    )
    grid = None if holds_blocks else _grid(rows)
    if not grid or len(grid[0]) < 2:  # it only places its parts on the page
        return "".join(f"{EDGE}{text}{EDGE}" for row in texts for text in row)
    if len(grid) == 1:
        return f"{EDGE}{' | '.join(filter(None, grid[0]))}{EDGE}"
    lines = [f"{CELL} {f' {CELL} '.join(row)} {CELL}" for row in grid]
    lines.insert(1, html_text.ready("|" + "---|" * len(grid[0])))
    return EDGE + "\n".join(lines) + EDGE


def _grid(rows: Sequence[Sequence[Cell]]) -> list[list[str]] | None:
    """A merged cell's text stands in its first place. None if there are too many places."""
    places: dict[tuple[int, int], str] = {}
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while (y, x) in places:
                x += 1
            below, beside = (
                range(y, min(y + max(cell.rows, 1), len(rows))),
                range(x, x + max(cell.columns, 1)),
            )
            if len(places) + len(below) * len(beside) > _MOST_CELLS:
                return None
            places |= {(down, across): "" for down in below for across in beside}
            places[y, x] = " ".join(html_text.in_lines(cell.text).split())
    used = [place for place, text in places.items() if text]
    ys, xs = (sorted({place[axis] for place in used}) for axis in (0, 1))
    if len(ys) * len(xs) > _MOST_CELLS:
        return None
    return [[places.get((y, x), "") for x in xs] for y in ys]
