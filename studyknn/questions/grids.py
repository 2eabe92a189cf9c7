"""The usual tables of givens."""

from collections.abc import Mapping, Sequence
from typing import Any

from studyknn.questions import text
from studyknn.questions.problem import Grid

_MOST_ROWS = 30
_MOST_COLUMNS = 20
_STEP_WIDTH = 70  # the cells that a step's table has on an 80-column screen


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else text.exact(value)


def _row(name: str, values: Sequence[Any]) -> list[str]:
    more = ["…"] if len(values) > _MOST_COLUMNS else []
    return [name, *map(_cell, values[:_MOST_COLUMNS]), *more]


def named_rows(rows: Mapping[str, Sequence[Any]]) -> Grid:
    """A row for each list, so that items at the same position line up."""
    return Grid((), [_row(name, values) for name, values in rows.items()])


def worked_rows(rows: Mapping[str, Sequence[float]], spare: int) -> Grid:
    """The same for values on the way to an answer: see `Part.spare`."""
    return named_rows(
        {
            name: [text.fine(value, spare) for value in values[: _MOST_COLUMNS + 1]]
            for name, values in rows.items()
        }
    )


def fits_a_step(grid: Grid) -> bool:
    return len(grid.lines()[0]) <= _STEP_WIDTH


def column_table(columns: Mapping[str, Sequence[str]], optional: Sequence[str] = ()) -> Grid:
    """A step's table from its columns. The optional ones are dropped, last first, until it fits."""
    grid = Grid(list(columns), list(zip(*columns.values(), strict=True)))
    if not optional or fits_a_step(grid):
        return grid
    kept = {name: cells for name, cells in columns.items() if name != optional[-1]}
    return column_table(kept, optional[:-1])


def coordinate_table(rows: Mapping[str, Sequence[float]], spare: int) -> Grid | None:
    """Vectors on the way to an answer, under their axes' names. None if it is too wide."""
    width = len(next(iter(rows.values())))
    if width > _MOST_COLUMNS:
        return None
    header = ["", *(text.axis_name(axis, width) for axis in range(width))]
    grid = Grid(header, worked_rows(rows, spare).rows)
    return grid if fits_a_step(grid) else None


def vector_table(vectors: Mapping[str, Sequence[float]], heading: str = "") -> Grid:
    width = len(next(iter(vectors.values())))
    header = _row(heading, [text.axis_name(axis, width) for axis in range(width)])
    return Grid(header, named_rows(vectors).rows)


def point_table(
    points: Sequence[Sequence[float]],
    columns: Mapping[str, Sequence[Any]] | None = None,
    *,
    query: Sequence[float] | None = None,
) -> Grid:
    """A numbered row for each point, with any further columns, and the query last."""
    columns = columns or {}
    header = [*vector_table({"": points[0]}, "point").header, *columns]
    rows = [
        _row(text.point(index), each) + [_cell(column[index]) for column in columns.values()]
        for index, each in enumerate(points[:_MOST_ROWS])
    ]
    if len(points) > _MOST_ROWS:
        rows.append([f"… {len(points):,} in all"] + [""] * (len(header) - 1))
    if query is not None:
        rows.append(_row("query", query) + [""] * len(columns))
    return Grid(header, rows)
