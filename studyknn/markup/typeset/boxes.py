"""Rectangles of text, and the ways to put them together."""

from typing import NamedTuple

from rich.cells import cell_len

# The top, the middle and the bottom of a tall fence.
_PIECES = {
    "(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎪⎩", "}": "⎫⎪⎭", "|": "│││",
    "‖": "║║║", "⌊": "⎢⎢⎣", "⌋": "⎥⎥⎦", "⌈": "⎡⎢⎢", "⌉": "⎤⎥⎥",
}  # fmt: skip


class Box(NamedTuple):
    rows: tuple[str, ...]
    baseline: int = 0  # the row that stands level with its neighbours

    @property
    def width(self) -> int:
        return max(map(cell_len, self.rows))

    @property
    def height(self) -> int:
        return len(self.rows)


def text(written: str) -> Box:
    return Box((written,))


def padded(box: Box, width: int, side: str = "left") -> Box:
    """Every row as wide as asked, with the box kept to that side."""
    spare = width - box.width
    indent = " " * {"left": 0, "center": spare // 2, "right": spare}[side]
    rows = (indent + row + " " * (width - len(indent) - cell_len(row)) for row in box.rows)
    return Box(tuple(rows), box.baseline)


def beside(*boxes: Box) -> Box:
    above = max((box.baseline for box in boxes), default=0)
    rows = [""] * (above + max((box.height - box.baseline for box in boxes), default=1))
    for box in boxes:
        width, top = box.width, above - box.baseline
        for at in range(len(rows)):
            row = box.rows[at - top] if 0 <= at - top < box.height else ""
            rows[at] += row + " " * (width - cell_len(row))
    return Box(tuple(rows), above)


def stacked(boxes: list[Box], main: int) -> Box:
    """Centred one above another, on the baseline of the box at `main`."""
    width = max(box.width for box in boxes)
    rows = tuple(row for box in boxes for row in padded(box, width, "center").rows)
    return Box(rows, sum(box.height for box in boxes[:main]) + boxes[main].baseline)


def fence(sign: str, inside: Box) -> Box:
    """As tall as what it holds. One that has no tall form stays as it is."""
    height = inside.height
    if height > 1 and sign in ("⟨", "⟩"):
        return Box(_angle(sign, height), inside.baseline)
    if height == 1 or sign not in _PIECES:
        return text(sign)
    top, middle, bottom = tuple(_PIECES[sign])
    rows = [top, *[middle] * (height - 2), bottom]
    if sign in "{}":
        rows[min(max(inside.baseline, 1), height - 2)] = "⎨" if sign == "{" else "⎬"
    return Box(tuple(rows), inside.baseline)


def _angle(sign: str, height: int) -> tuple[str, ...]:
    arm, has_tip = divmod(height, 2)
    upper, lower = ("╱", "╲") if sign == "⟨" else ("╲", "╱")
    strokes = [upper] * arm + [sign] * has_tip + [lower] * arm
    from_tip = [abs(2 * at - height + 1) // 2 for at in range(height)]
    indents = from_tip if sign == "⟨" else [from_tip[0] - each for each in from_tip]
    return tuple(" " * indent + stroke for indent, stroke in zip(indents, strokes, strict=True))


def under_root(inside: Box) -> Box:
    bar = "_" * inside.width
    if inside.height == 1:
        return Box((" " + bar, "√" + inside.rows[0]), 1)
    rows = [" │" + row for row in inside.rows[:-1]] + ["╲│" + inside.rows[-1]]
    return Box((" ┌" + "─" * inside.width, *rows), inside.baseline + 1)


def framed(inside: Box) -> Box:
    rule = "─" * (inside.width + 2)
    rows = (f"│ {row} │" for row in padded(inside, inside.width).rows)
    return Box((f"┌{rule}┐", *rows, f"└{rule}┘"), inside.baseline + 1)
