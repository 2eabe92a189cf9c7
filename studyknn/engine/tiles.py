"""Narrows a search in few dimensions by grouping the queries that lie close together."""

from collections.abc import Callable, Iterator

import numpy as np

from studyknn.engine.checks import Floats, Indices

_PAIRS_PER_TILE = 60_000
_FEWEST_QUERIES = 8


def tiles(
    points: Floats,
    queries: Floats,
    k: int,
    blur: float,
    distances_to: Callable[[Floats, Floats], Floats],
) -> Iterator[tuple[Indices, Indices]]:
    """Groups of nearby queries, each with every point that could be a neighbour of one of them.

    A query within a radius of its group's centre has k points within the centre's k-th distance
    plus that radius. By the triangle inequality, those are one more radius from the centre at most.
    Points up to `blur` farther are kept too, since they may tie.
    """
    pending = [(np.arange(len(queries)), np.arange(len(points)))]
    while pending:
        members, near = pending.pop()
        group = queries[members]
        columns = group.T.copy()
        low, high = columns.min(axis=1), columns.max(axis=1)
        centre = (low + high) / 2
        from_centre = distances_to(points.take(near, axis=0), centre)
        reach = np.partition(from_centre, k - 1)[k - 1] + 2 * distances_to(group, centre).max()
        near = near[from_centre <= reach * (1 + 1e-9) + blur]
        if len(members) <= _FEWEST_QUERIES or len(members) * len(near) <= _PAIRS_PER_TILE:
            yield members, near
        else:
            half = len(members) // 2
            order = members[columns[(high - low).argmax()].argpartition(half)]
            pending += [(order[:half], near), (order[half:], near)]
