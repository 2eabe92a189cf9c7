"""What a question gives, as Rich content: its tables, and its figure beside them."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.table import Table
from rich.text import Text

from studyknn.figures.shapes import Figure
from studyknn.questions.problem import Grid
from studyknn.tui.render.figure_text import FigureView
from studyknn.wording import printable

GAP = 3
LOWEST_FIGURE, ROOMY_FIGURE = 8, 13
READ_FIGURE = 12  # the rows of a figure that is the whole question, at 80 by 24
_NARROWEST_FIGURE = 24
_DIVIDER = "┊  "  # or an axis's numbers would read as one more column of the table


def table(grid: Grid) -> Text:
    lines = [Text(printable(line), no_wrap=True) for line in grid.lines()]
    names = max(len(row[0]) for row in grid.rows)
    for line in lines:
        if grid.drawn:
            line.highlight_regex("[─-╿]+", "muted")
        else:
            line.stylize("accent", 0, names)
        if line.plain.startswith("query"):
            line.stylize("bold")
    if grid.header:
        lines[0].stylize("muted")
    return Text("\n", no_wrap=True).join(lines)


def width_of(grid: Grid) -> int:
    return max(map(cell_len, grid.lines()))


class Givens:
    """The tables side by side, and the figure next to them if it fits without pushing them off."""

    def __init__(self, grids: Sequence[Grid], figure: Figure | None, rows: int) -> None:
        """`rows` are for the figure. One with no table may be all that is given, so it stays."""
        self._grids, self._figure = grids, figure
        self._rows = rows if grids else max(rows, LOWEST_FIGURE)

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        row = Table.grid()
        cells: list[RenderableType] = list(map(table, self._grids))
        for grid in self._grids:
            row.add_column(width=width_of(grid) + GAP, no_wrap=True)
        divider = _DIVIDER if self._grids else ""
        free = options.max_width - sum(column.width or 0 for column in row.columns) - len(divider)
        if self._figure and free >= _NARROWEST_FIGURE and self._rows >= LOWEST_FIGURE:
            if divider:
                row.add_column(width=len(divider))
                tallest = max(len(grid.lines()) for grid in self._grids)
                cells.append(Text("\n".join([divider] * tallest), "faint"))
            row.add_column(width=free)
            cells.append(FigureView(self._figure, self._rows))
        if cells:
            row.add_row(*cells)
            yield row
