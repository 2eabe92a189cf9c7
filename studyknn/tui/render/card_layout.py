"""The lists and tables of card text, a line or a row at a time so that a long one costs little."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

_GAP = 2
_NARROWEST = 6  # that a column is squeezed to


class Hanging(NamedTuple):
    """Behind a list item's marker, or as much space."""

    marker: Text
    block: RenderableType

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType | Segment]:
        margin = self.marker.cell_len
        if options.max_width - margin < _NARROWEST:
            yield Group(Text(self.marker.plain.strip(), self.marker.style), self.block)
            return
        lines = console.render_lines(self.block, options.update_width(options.max_width - margin))
        for index, line in enumerate(lines):
            yield from [Segment(" " * margin)] if index else self.marker.render(console)
            yield from line
            yield Segment.line()


class Cell(NamedTuple):
    content: RenderableType
    width: int | None  # None where only drawing it can tell


class Columns:
    """What the rows of one table share."""

    def __init__(self, rows: list[list[Cell]], alignments: list[str]) -> None:
        self.rows, self.alignments = rows, alignments
        self._fitted: dict[int, list[int]] = {}

    def blocks(self) -> list[RenderableType]:
        return [_Row(self, index) for index in range(len(self.rows))]

    def widths(self, console: Console, options: ConsoleOptions) -> list[int]:
        """The widest columns give way first. There are none if the window is too narrow."""
        if options.max_width not in self._fitted:
            wanted = [
                max(1, *(_width(cell, console, options) for cell in column))
                for column in zip(*self.rows, strict=True)
            ]
            room = options.max_width - _GAP * (len(wanted) - 1)
            limits = range(options.max_width, _NARROWEST - 1, -1)
            tried = ([min(each, limit) for each in wanted] for limit in limits)
            self._fitted[options.max_width] = next((it for it in tried if sum(it) <= room), [])
        return self._fitted[options.max_width]


def _width(cell: Cell, console: Console, options: ConsoleOptions) -> int:
    if cell.width is not None:
        return cell.width
    lines = console.render_lines(cell.content, options, pad=False)
    return max((cell_len("".join(it.text for it in line).rstrip()) for line in lines), default=0)


class _Row(NamedTuple):
    columns: Columns
    at: int

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        rows, widths = self.columns.rows, self.columns.widths(console, options)
        if not widths:
            yield from self._as_a_record(options.max_width)
            return
        grid = Table.grid()
        cells: list[RenderableType] = []
        for cell, width, side in zip(rows[self.at], widths, self.columns.alignments, strict=True):
            if cells:
                grid.add_column(width=_GAP)
                cells.append("")
            justify = cast(Literal["left", "center", "right"], side)
            grid.add_column(width=width, justify=justify, overflow="fold")
            cells.append(cell.content)
        grid.add_row(*cells)
        if self.at or any(cell.width != 0 for cell in rows[0]):
            yield grid
        if not self.at:
            yield Text((" " * _GAP).join("─" * width for width in widths), "faint")

    def _as_a_record(self, width: int) -> Iterator[RenderableType]:
        """Each cell on its own line, beside its column's header."""
        header, *body = self.columns.rows
        if not body:
            yield Group(*(cell.content for cell in header))
        elif self.at:
            grid = Table.grid(padding=(0, 1))
            grid.add_column(max_width=max(1, width // 3), overflow="fold")
            grid.add_column(overflow="fold")
            for name, cell in zip(header, body[self.at - 1], strict=True):
                grid.add_row(name.content, cell.content)
            yield Text("─" * width, "faint")
            yield grid
