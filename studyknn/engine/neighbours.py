"""Exact nearest neighbours, for many queries at once in bounded memory."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from studyknn.engine import checks, distances
from studyknn.engine.checks import Floats, Indices
from studyknn.engine.distances import Metric
from studyknn.engine.screening import Screen
from studyknn.engine.tiles import tiles

_FEW_DIMENSIONS = 3

_SMALL = 20_000  # pairs of query and point below which screening costs more than it saves
_DIFFERENCES_AT_ONCE = 250_000
_SCORES_AT_ONCE = 500_000
_SHORTLIST_VALUES = 8_000_000


class Neighbours(NamedTuple):
    """Nearest first, along the last axis."""

    indices: Indices
    distances: Floats


def nearest(
    points: ArrayLike, queries: ArrayLike, k: int = 1, metric: Metric = "euclidean"
) -> Neighbours:
    """The k nearest points to one query, or to each of many. A tie goes to the earlier point."""
    stored, asked = distances.prepared(points, queries, metric)
    k = checks.whole(k, "k", 1, len(stored))
    if asked.ndim == 1:
        return rank(_all_distances(stored, asked[None], metric)[0], k)
    if metric == "manhattan" and stored.shape[1] <= _FEW_DIMENSIONS:
        return _tiled(stored, asked, k, metric)
    screenable = metric in ("euclidean", "cosine") and k * 4 <= len(stored)
    if not screenable or len(asked) < 4 or len(stored) * len(asked) < _SMALL:
        return _direct(stored, asked, k, metric)
    screen = Screen(stored, asked, k)
    # Wide data needs many queries a pass, or reading the points outweighs the product.
    step = max(1, _SCORES_AT_ONCE * min(stored.shape[1], 40) // 2 // len(stored))
    chunks = (asked[start : start + step] for start in range(0, len(asked), step))
    return _joined([_screened(screen, stored, chunk, k, metric) for chunk in chunks])


def rank(all_distances: Floats, k: int) -> Neighbours:
    """The k smallest of each row of distances. A tie goes to the earlier column."""
    width = all_distances.shape[-1]
    if all_distances.ndim == 2 and width > 8 * k + 32:
        bound = np.partition(all_distances, k - 1, axis=1)[:, k - 1 : k]
        rows, columns = np.divmod(np.flatnonzero(all_distances <= bound), width)
        return _first_of_each_row(rows, columns, all_distances[rows, columns], k)
    order = all_distances.argsort(axis=-1, kind="stable")[..., :k]
    if all_distances.ndim == 1:
        return Neighbours(order, all_distances[order])
    return Neighbours(order, np.take_along_axis(all_distances, order, axis=-1))


def _direct(points: Floats, queries: Floats, k: int, metric: Metric) -> Neighbours:
    step = max(1, _DIFFERENCES_AT_ONCE // points.size)
    chunks = (queries[start : start + step] for start in range(0, len(queries), step))
    return _joined([rank(_all_distances(points, chunk, metric), k) for chunk in chunks])


def _tiled(points: Floats, queries: Floats, k: int, metric: Metric) -> Neighbours:
    result = Neighbours(np.empty((len(queries), k), np.intp), np.empty((len(queries), k)))
    for members, near in tiles(
        points, queries, k, lambda rows, centre: _all_distances(rows, centre[None], metric)[0]
    ):
        found = _direct(points[near], queries[members], k, metric)
        result.indices[members], result.distances[members] = near[found.indices], found.distances
    return result


def _all_distances(points: Floats, queries: Floats, metric: Metric) -> Floats:
    if metric == "manhattan" and points.shape[1] <= _FEW_DIMENSIONS:
        # Column by column: NumPy is slow along a very short last axis.
        total = np.abs(points[:, 0] - queries[:, :1])
        for axis in range(1, points.shape[1]):
            total += np.abs(points[:, axis] - queries[:, axis, None])
        return total
    step = max(1, _DIFFERENCES_AT_ONCE // points.shape[1])
    blocks = [
        distances.between(points[start : start + step], queries[:, None], metric)
        for start in range(0, len(points), step)
    ]
    return blocks[0] if len(blocks) == 1 else np.hstack(blocks)


def _screened(
    screen: Screen, points: Floats, queries: Floats, k: int, metric: Metric
) -> Neighbours:
    shortlist = screen.shortlist(queries, most=_SHORTLIST_VALUES // (points.shape[1] + 4))
    if shortlist is None:
        return _direct(points, queries, k, metric)
    rows, columns = shortlist
    exact = distances.between(points.take(columns, axis=0), queries.take(rows, axis=0), metric)
    return _first_of_each_row(rows, columns, exact, k)


def _first_of_each_row(rows: Indices, columns: Indices, values: Floats, k: int) -> Neighbours:
    """From entries grouped by row, at least k to a row, each row's k smallest."""
    counts = np.bincount(rows)
    starts = np.cumsum(counts) - counts
    padded = np.full((len(counts), counts.max()), np.inf)
    padded[rows, np.arange(len(rows)) - starts[rows]] = values
    order = padded.argsort(axis=1)[:, : k + 1]
    ranked = np.take_along_axis(padded, order, axis=1)
    chosen = starts[:, None] + order[:, :k]
    # That sort is quick but leaves ties in any order, so rows with one are sorted again.
    tied = (ranked[:, 1:] == ranked[:, :-1]).any(axis=1)
    if tied.any():
        entries = np.flatnonzero(tied[rows])
        entries = entries[np.lexsort((columns[entries], values[entries], rows[entries]))]
        chosen[tied] = entries[(np.cumsum(counts[tied]) - counts[tied])[:, None] + np.arange(k)]
    return Neighbours(columns[chosen], values[chosen])


def _joined(parts: list[Neighbours]) -> Neighbours:
    return (
        parts[0] if len(parts) == 1 else Neighbours(*map(np.concatenate, zip(*parts, strict=True)))
    )
