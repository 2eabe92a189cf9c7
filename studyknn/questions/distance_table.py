"""The working that measures from a query to each point, a row for each."""

from collections.abc import Sequence

from studyknn import engine
from studyknn.engine import Metric
from studyknn.questions import text
from studyknn.questions.by_hand import Vector, differences
from studyknn.questions.grids import column_table
from studyknn.questions.neighbourhood import Neighbourhood
from studyknn.questions.problem import Grid

RANK = "rank"
_MOST_SPELLED_OUT = 6  # coordinates; any more would not fit in a row


def distance_table(
    near: Neighbourhood, points: Sequence[Vector], query: Vector, metric: Metric, spare: int
) -> Grid:
    """How each listed point's distance comes about, as far as there is room, and its rank."""
    working = {}
    if len(query) <= _MOST_SPELLED_OUT:
        working = _working([points[index] for index in near.listed], query, metric, spare)
    distances = [near.all[index] for index in near.listed]
    columns = {"point": list(map(text.point, near.listed)), **working}
    if metric == "euclidean":
        columns["distance²"] = [text.fine(each**2, spare) for each in distances]
    columns["distance"] = text.aligned(distances, spare)
    columns[RANK] = [str(near.order.index(index) + 1) for index in near.listed]
    return column_table(columns, optional=list(working))


def _working(
    points: Sequence[Vector], query: Vector, metric: Metric, spare: int
) -> dict[str, list[str]]:
    if metric == "cosine":
        return {
            "dot product": [text.fine(engine.dot(each, query), spare) for each in points],
            "length": text.aligned([engine.norm(each) for each in points], spare),
        }
    gaps = [differences(each, query) for each in points]
    columns = {"differences": [text.fine_list(row, spare) for row in gaps]}
    if len(query) == 1:  # there is nothing to add up
        return columns
    if metric == "euclidean":
        columns["squares"] = [text.summed((gap**2 for gap in row), spare) for row in gaps]
    elif metric == "manhattan":
        columns["sizes"] = [text.summed(map(abs, row), spare) for row in gaps]
    return columns
