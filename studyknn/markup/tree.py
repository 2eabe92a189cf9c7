"""Card text as a tree of lines, lists and tables, from which every renderer draws.

Markdown only says where the lists and tables are. Their text is taken from the card's own lines,
because Markdown would drop indentation, blank lines and a row's surplus cells.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

from studyknn.markup import spans
from studyknn.markup.spans import Span

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

# Markdown is slow, so a text with more lines or cells than this has neither lists nor tables.
MAX_LINES = 1000
MAX_CELLS = 3000

_ITEM = re.compile(
    r"^([ \t]*+)([-*+•]|(?:[0-9]{1,9}|[A-Za-z]|[ivx]{2,4})[.)])([ \t]++)(?=\S)", re.MULTILINE
)
_MARKER = re.compile(r" *\S+(?: {1,4}(?! )| )")  # as far as Markdown has an item's text start
_TABLE_RULE = re.compile(r"^(?=[-|: \t]++$)(?=.*\|)(?=.*-)", re.MULTILINE)
_CELL_EDGE = re.compile(r"(?<!\\)\|")


class Line(NamedTuple):
    """As written. It may hold a listing, a displayed formula or a figure."""

    spans: list[Span]


class Item(NamedTuple):
    marker: str  # as typed, with the space before and after it
    blocks: list["Block"]


class List(NamedTuple):
    items: list[Item]


class Table(NamedTuple):
    rows: list[list[Line]]  # the first is the header
    alignments: list[str]  # "left", "center" or "right"


Block = Line | List | Table


def parse(text: str, *, only_lines: bool = False) -> list[Block]:
    rest, aside = spans.set_aside(text)
    if "\n" not in rest and "|" not in rest and not _ITEM.match(rest):  # as most sides are
        return [Line(spans.put_back(rest, iter(aside)))]
    too_long = rest.count("\n") >= MAX_LINES or rest.count("|") > MAX_CELLS
    if only_lines or too_long or not _may_have_blocks(rest):
        return _Builder(rest, aside).blocks([])
    from markdown_it.tree import SyntaxTreeNode

    from studyknn.markup.markdown import MARKDOWN

    rest = rest.expandtabs(4)
    outline = "\n".join(map(_outline, rest.split("\n")))
    tokens = MARKDOWN.block.parse(outline + "\n", MARKDOWN, {}, [])
    return _Builder(rest, aside).blocks(SyntaxTreeNode(tokens or []).children)


def _may_have_blocks(rest: str) -> bool:
    return bool(_ITEM.search(rest) or ("|" in rest and _TABLE_RULE.search(rest)))


def _outline(line: str) -> str:
    """A line as Markdown is to see it: "b)" starts an item, and "42." or "-" alone does not."""
    if _TABLE_RULE.match(line) and not line.lstrip().startswith("- "):
        return line
    start, rest = line[: len(line) - len(line.lstrip(" "))], line.lstrip(" ")
    if found := _ITEM.match(line):
        indent, marker, gap = found.groups()
        stand_in = "-" if len(marker) == 1 else "1" * (len(marker) - 1) + "."
        start, rest = indent + stand_in + gap, line[found.end() :]
    return start + re.sub(r"(?:\\\||[^|])+", "x", rest.rstrip(" "))


class _Builder:
    """Goes through the lines once, in order, as the spans that were set aside come in order."""

    def __init__(self, rest: str, aside: list[Span]) -> None:
        self._lines = rest.split("\n")
        self._aside = iter(aside)

    def blocks(
        self, nodes: list["SyntaxTreeNode"], within: range | None = None, margin: int = 0
    ) -> list[Block]:
        """`margin` is how much of each line belongs to the items that it is in."""
        within = within or range(len(self._lines))
        done: list[Block] = []
        position = within.start
        for node in nodes:
            lines = self._lines_of(node, within)
            done += self._as_written(range(position, lines.start), margin)
            if node.type == "table":
                done += self._table(lines, margin)
            else:
                done.append(List([self._item(each, lines, margin) for each in node.children]))
            position = lines.stop
        return done + self._as_written(range(position, within.stop), margin)

    def _lines_of(self, node: "SyntaxTreeNode", within: range) -> range:
        """Without the blank lines after it."""
        start, stop = node.map or (0, 0)
        stop = min(stop, within.stop)
        while not self._lines[stop - 1].strip(" "):
            stop -= 1
        return range(start, stop)

    def _item(self, node: "SyntaxTreeNode", within: range, margin: int) -> Item:
        start, stop = node.map or (0, 0)
        found = _MARKER.match(self._lines[start], margin)
        assert found is not None
        lines = range(start, min(stop, within.stop))
        return Item(found[0], self.blocks(node.children, lines, found.end()))

    def _table(self, lines: range, margin: int) -> list[Block]:
        header, rule, *body = (_cells(self._lines[at][margin:]) for at in lines)
        if any(len(row) != len(rule) for row in (header, *body)):  # as "|P(A|B)|0.3|"
            return self._as_written(lines, margin)
        rows = [[self._line(cell) for cell in row] for row in (header, *body)]
        return [Table(rows, list(map(_alignment, rule)))]

    def _as_written(self, lines: range, margin: int) -> list[Block]:
        return [self._line(self._lines[at][margin:]) for at in lines]

    def _line(self, rest: str) -> Line:
        return Line(spans.put_back(rest, self._aside))


def _cells(row: str) -> list[str]:
    cells = _CELL_EDGE.split(row.strip(" ").removeprefix("|"))
    if not cells[-1]:
        cells.pop()
    return [cell.strip(" ").replace("\\|", "|") for cell in cells]


def _alignment(rule: str) -> str:
    if not rule.endswith(":"):
        return "left"
    return "center" if rule.startswith(":") else "right"
