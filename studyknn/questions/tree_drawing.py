"""Binary trees drawn in characters, root at the top."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from studyknn.engine.trees import Node
from studyknn.questions import text
from studyknn.questions.problem import Grid

_WIDEST = 66  # so that it fits under a numbered step at 80 columns
_MOST_LEVELS = 5
_GAP = 2  # the fewest spaces between two nodes
_MORE = "…"

Caption = Callable[[Node], Sequence[str]]  # the lines that stand for a node, as many for each


class _Placed(NamedTuple):
    lines: Sequence[str]
    column: int  # of its middle, from the root's
    level: int
    arms: Sequence[int]  # how far to the left (negative) or right each child is

    @property
    def edges(self) -> list[int]:
        """Columns that it takes, with the outermost among them."""
        width = max(map(len, self.lines))
        start = _start(self.column, width)
        return [start, start + width - 1, *(self.column + arm for arm in self.arms)]


class Drawing(NamedTuple):
    lines: list[str]
    whole: bool  # or "…" stands for the branches that there was no room for

    @property
    def fits(self) -> bool:
        return max(map(len, self.lines)) <= _WIDEST

    def grid(self, *below: str) -> Grid:
        return Grid((), [[line] for line in [*self.lines, *below]], drawn=True)


def drawn_tree(root: Node, caption: Caption, dimensions: int = 1) -> Drawing:
    """As many levels as fit. With several dimensions, each level says which one it splits on."""
    for levels in range(_MOST_LEVELS, 0, -1):
        nodes = _placed(root, caption, levels)
        whole = all(node.lines[0] != _MORE for node in nodes)
        drawing = Drawing(_painted(nodes, dimensions), whole)
        if drawing.fits:
            break
    return drawing


def place(point: Sequence[float]) -> str:
    """Coordinates with no spaces, which would crowd a tree's last level."""
    return text.vector(point).replace(" ", "")


def _start(middle: int, width: int) -> int:
    return middle - width // 2


def _placed(node: Node, caption: Caption, levels: int) -> list[_Placed]:
    """The node at column 0, and its branches as close together as they can be."""
    if levels == 0:
        return [_Placed([_MORE], 0, 0, ())]
    left, right = (
        _placed(child, caption, levels - 1) if child else [] for child in (node.left, node.right)
    )
    lines = caption(node)
    arm = max(len(lines[0]) // 2 + 3, max(map(len, lines)) // 2 + 1)
    for one in left:
        for other in right:
            if one.level == other.level:
                arm = max(arm, (max(one.edges) - min(other.edges) + _GAP + 2) // 2)
    branches = [(side, branch) for side, branch in ((-arm, left), (arm, right)) if branch]
    placed = [_Placed(lines, 0, 0, [side for side, _ in branches])]
    for side, branch in branches:
        placed += [_Placed(n.lines, n.column + side, n.level + 1, n.arms) for n in branch]
    return placed


def _painted(nodes: list[_Placed], dimensions: int) -> list[str]:
    levels = [
        [node for node in nodes if node.level == level]
        for level in range(max(node.level for node in nodes) + 1)
    ]
    margins = [
        f"split {text.axis_name(depth % dimensions, dimensions)}  "
        if dimensions > 1 and any(node.arms for node in level)
        else ""
        for depth, level in enumerate(levels)
    ]
    shift = max(len(margins[node.level]) - min(node.edges) for node in nodes)
    lines = []
    for level, margin in zip(levels, margins, strict=True):
        for row, words in enumerate(zip_longest(*(node.lines for node in level), fillvalue="")):
            line = margin if row == 0 else ""
            for node, word in zip(level, words, strict=True):
                start, piece = _with_arms(word, node.arms, top=row == 0)
                line = line.ljust(shift + node.column + start) + piece
            lines.append(line.rstrip())
    return lines


def _with_arms(word: str, arms: Sequence[int], *, top: bool) -> tuple[int, str]:
    """One line of a node with the lines to its children, and the column at which that starts."""
    start = _start(0, len(word))
    end = start + len(word)
    for arm in arms:
        if arm < 0:
            room = start - arm
            word = ("┌".ljust(room - 1, "─") if top else "│").ljust(room) + word
            start = arm
        else:
            room = arm - end + 1
            word += ("┐".rjust(room - 1, "─") if top else "│").rjust(room)
    return start, word
