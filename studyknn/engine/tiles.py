"""Narrows a search in few dimensions by grouping the queries that lie close together."""

from collections.abc import Iterator

import numpy as np

from studyknn.engine.checks import Floats, Indices

QUERIES_PER_TILE = 96


def tiles(queries: Floats) -> Iterator[Indices]:
    """Groups of nearby queries, made by halving along the widest axis."""
    pending = [np.arange(len(queries))]
    while pending:
        members = pending.pop()
        if len(members) <= QUERIES_PER_TILE:
            yield members
            continue
        columns = queries[members].T.copy()
        widest = columns[(columns.max(axis=1) - columns.min(axis=1)).argmax()]
        order = members[widest.argpartition(len(members) // 2)]
        pending += [order[: len(members) // 2], order[len(members) // 2 :]]


def within_reach(from_centre: Floats, radius: float, k: int) -> Indices:
    """The points that could be among the k nearest to any query within `radius` of a centre.

    Such a query has k points within the centre's k-th distance plus the radius, and by the
    triangle inequality those are at most one more radius from the centre.
    """
    kth = np.partition(from_centre, k - 1)[k - 1]
    return np.flatnonzero(from_centre <= (kth + 2 * radius) * (1 + 1e-9))
