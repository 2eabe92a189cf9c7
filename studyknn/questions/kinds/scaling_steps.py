"""The steps that find each column's two numbers, and that measure between scaled points."""

from collections.abc import Sequence

import numpy as np

from studyknn import engine
from studyknn.questions import text
from studyknn.questions.distance_table import RANK
from studyknn.questions.grids import column_table
from studyknn.questions.interim import interim
from studyknn.questions.neighbourhood import Neighbourhood
from studyknn.questions.problem import Grid, Mistake, Part, Step, numbers
from studyknn.questions.rounding import Route

Rows = Sequence[Sequence[float]]
_MOST_COLUMNS = 9  # each is a row of a table


def _per_column(width: int, cells: dict[str, list[str]], optional: Sequence[str] = ()) -> Grid:
    names = [text.axis_name(axis, width) for axis in range(min(width, _MOST_COLUMNS))]
    return column_table({"column": names, **cells}, optional)


def _columns(points: Rows) -> list[list[float]]:
    """Those that a table shows."""
    return [[row[axis] for row in points] for axis in range(min(len(points[0]), _MOST_COLUMNS))]


def minmax_steps(points: Rows, query: Sequence[float], answer: Part) -> list[Step]:
    scaler, with_query = engine.minmax_scaler(points), engine.minmax_scaler([*points, query])
    order = text.axis_order(len(query))
    left_out = "The query was counted: fit on the points alone."
    lows = numbers(
        "minimums",
        "Minimums",
        scaler.offset.tolist(),
        [Mistake("query counted", with_query.offset.tolist(), left_out)],
    )
    ranges = numbers(
        "ranges",
        "Ranges",
        scaler.spread.tolist(),
        [
            Mistake("query counted", with_query.spread.tolist(), left_out),
            Mistake("maximum", np.max(points, axis=0).tolist(), "Now subtract each minimum."),
        ],
    )
    gaps = [f"{text.exact(max(each))} − {text.factor(min(each))}" for each in _columns(points)]
    spreads = [text.fine(each, answer.spare) for each in ranges.value[:_MOST_COLUMNS]]
    return [
        Step(
            lows.label,
            interim(lows, answer),
            "Take each column's smallest value, leaving out the query.",
            method=f"Find each column's smallest value, {order}. Leave out the query.",
        ),
        Step(
            ranges.label,
            interim(ranges, answer),
            "Subtract each minimum from its column's maximum.",
            _per_column(len(query), {"max − min": gaps, "range": spreads}),
            method=f"Subtract each column's minimum from its maximum, {order}.",
        ),
    ]


def standard_steps(
    points: Rows, query: Sequence[float], answer: Part, routes: Sequence[Route], *, sample: bool
) -> list[Step]:
    """The routes lead to the deviations."""
    scaler, spare = engine.standard_scaler(points, sample=sample), answer.spare
    columns, count, order = _columns(points), len(points), text.axis_order(len(query))
    divisor = count - 1 if sample else count
    with_query = np.mean([*points, query], axis=0).tolist()
    means = numbers(
        "means",
        "Means",
        scaler.offset.tolist(),
        [Mistake("query counted", with_query, "The query was counted: fit on the points alone.")],
    )
    mistakes = [Mistake("no root", (scaler.spread**2).tolist(), "Now take the square roots.")]
    if count > 1:
        other = engine.standard_scaler(points, sample=not sample).spread.tolist()
        name = "population deviation" if sample else "sample deviation"
        mistakes.append(Mistake(name, other, f"Divide the sum of the squares by {divisor}."))
    deviations = numbers("deviations", "Deviations", scaler.spread.tolist(), mistakes, *routes)
    gaps = [
        [value - mean for value in each] for each, mean in zip(columns, means.value, strict=False)
    ]
    squares = [sum(gap**2 for gap in each) for each in gaps]
    averaging = {
        "values": [text.summed(each, spare) for each in columns],
        f"sum / {count}": [f"{text.fine(sum(each), spare)} / {count}" for each in columns],
    }
    spreading = {
        "value − mean": [text.fine_list(each, spare) for each in gaps],
        "Σ squares": [text.fine(each, spare) for each in squares],
        "variance": [text.fine(each / divisor, spare) for each in squares],
    }
    return [
        Step(
            means.label,
            interim(means, answer),
            "Average each column, leaving out the query.",
            _per_column(len(query), averaging, ["values"]),
            method=f"Average each column, {order}. Leave out the query.",
        ),
        Step(
            deviations.label,
            interim(deviations, answer),
            f"Square each value − mean, add, divide by {divisor} and take the root.",
            _per_column(len(query), spreading, ["value − mean"]),
            method="In each column, subtract the mean from each value and square. "
            f"Add, divide by {divisor} and take the square root.",
        ),
    ]


def query_step(
    query: Sequence[float], scaler: engine.Scaler, part: Part, *, standard: bool
) -> Step:
    offset, spread = ("mean", "deviation") if standard else ("minimum", "range")
    spare = part.spare
    quotients = (
        f"({text.exact(value)} − {text.bracketed(at, spare)}) / {text.fine(by, spare)}"
        for value, at, by in zip(query, scaler.offset.tolist(), scaler.spread.tolist(), strict=True)
    )
    return Step(
        part.label,
        part,
        text.joined(quotients, ", "),
        spare=spare,
        reused=True,
        method=f"From each value of the query {text.vector(query)}, subtract its column's "
        f"{offset}, then divide by its {spread}.",
    )


def distance_step(
    near: Neighbourhood, scaled: Rows, scaled_query: Part, routes: Sequence[Route]
) -> Step:
    """`scaled` holds the listed points, and the routes lead to their distances."""
    distances, spare = [near.all[index] for index in near.listed], scaled_query.spare
    squared = Mistake("no root", [each**2 for each in distances], "Now take the square roots.")
    part = numbers("distances", "Scaled distances", distances, [squared], *routes)
    columns = {
        "point": list(map(text.point, near.listed)),
        "scaled": [text.fine_list(row, spare) for row in scaled],
        "differences": [
            text.fine_list(np.subtract(row, scaled_query.value).tolist(), spare) for row in scaled
        ],
        "distance": text.aligned(distances, spare),
        RANK: [str(near.order.index(index) + 1) for index in near.listed],
    }
    return Step(
        part.label,
        interim(part, scaled_query),
        "Scale the points in the same way, and measure again.",
        column_table(columns, ["scaled", "differences"]),
        method=f"Scale {near.names} as you did the query. Then find each one's Euclidean "
        "distance from the scaled query.",
        ahead=[RANK],
    )
