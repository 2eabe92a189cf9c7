"""A fast first pass for Euclidean search that can never drop a true neighbour.

|q − x|² = |q|² − 2 q·x + |x|² is one matrix product, but it loses digits. So it only draws
up a shortlist, with a margin that covers its worst rounding error; true differences then
rank the shortlist.
"""

import math

import numpy as np

from studyknn.engine.checks import Floats, Indices

_ROWS_PER_COPY = 4096
_UNDERFLOW = 1e-30


class Screen:
    def __init__(self, points: Floats, queries: Floats, k: int) -> None:
        count, dimensions = points.shape
        self._k = k
        self._error = (dimensions + 4) * float(np.finfo(np.float32).eps)
        # Points are dealt into groups; the k-th smallest group minimum bounds the k-th distance.
        self._group_size = max(1, min(64, math.isqrt(count // (2 * k))))
        self._groups = -(-count // self._group_size)
        self._centre = np.median(points[:: max(1, count // 64)], axis=0)
        reach = max(points.max(), queries.max()) - min(points.min(), queries.min())
        self._scale = float(reach) or 1.0
        self._table = np.zeros((self._groups * self._group_size, dimensions + 1), np.float32)
        for start in range(0, count, _ROWS_PER_COPY):
            rows = self._moved(points[start : start + _ROWS_PER_COPY])
            self._table[start : start + len(rows), :-1] = rows
            self._table[start : start + len(rows), -1] = np.einsum("ij,ij->i", rows, rows)
        self._table[count:, -1] = 1e30  # padding, never near

    def shortlist(
        self, queries: Floats, blur: Floats | float, most: int
    ) -> tuple[Indices, Indices] | None:
        """Pairs of query row and point index; None if the margin lets in more than `most`.

        Points up to `blur` beyond the k-th are kept too, since they may tie.
        """
        if self._error > 0.01:
            return None
        moved = self._moved(queries)
        lengths = np.einsum("ij,ij->i", moved, moved)
        asked = np.ones((len(queries), self._table.shape[1]), np.float32)
        asked[:, :-1] = -2 * moved
        scores = (asked @ self._table.T).reshape(len(queries), self._group_size, self._groups)
        minima = scores.min(axis=1)
        bound = np.partition(minima, self._k - 1, axis=1)[:, self._k - 1] + lengths
        # A score is off by at most 2·error·(|q|² + |x|²), and |x|² ≤ 2|q|² + 2·distance².
        slack = 6 * self._error * lengths + _UNDERFLOW
        growth = (1 + 4 * self._error) / (1 - 4 * self._error)
        reach = np.sqrt(np.maximum(bound + slack, 0)) + blur / self._scale
        limit = (reach**2 * growth + slack - lengths)[:, None]
        rows, groups = np.divmod(np.flatnonzero(minima <= limit), self._groups)
        inside = np.flatnonzero(scores[rows, :, groups] <= limit[rows])
        if len(inside) > most:
            return None
        pairs, members = np.divmod(inside, self._group_size)
        return rows[pairs], members * self._groups + groups[pairs]

    def _moved(self, rows: Floats) -> Floats:
        return (rows - self._centre) / self._scale
