"""Tells a tie in distance from a real difference, though rounding blurs both.

Floats spoil a tie in two ways. Sums round, so 0.1 + 0.2 + 0.3 depends on its order; that error
is a few units in the distance's last place. And a decimal is stored inexactly, so 100.3 − 100.2
is not 100.2 − 100.1; that error grows with the coordinates. A search therefore ranks plain floats,
and only where two distances come within `margin` are they measured again from the decimals.
"""

import math
import sys
from typing import Any, NamedTuple

import numpy as np

from studyknn.engine import distances
from studyknn.engine.checks import Floats, Indices
from studyknn.engine.distances import Metric

_EPSILON = sys.float_info.epsilon
_WRITTEN_DIGITS = 13  # a float that needs more was computed, and stands for itself
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that are exact
_VALUES_AT_ONCE = 50_000


class Entries(NamedTuple):
    """Distances from queries (rows) to points (columns)."""

    rows: Indices
    columns: Indices
    values: Floats

    def chosen(self, which: Any) -> "Entries":
        return Entries(self.rows[which], self.columns[which], self.values[which])

    def in_order(self) -> "Entries":
        return self.chosen(np.lexsort((self.columns, self.values, self.rows)))


class Ties:
    """For distances that are all that is known: those a few last places apart are equal."""

    def tolerance(self, values: Any) -> Any:
        """How far apart arithmetic can leave two equal distances of this size."""
        return 16 * _EPSILON * abs(values)

    def margin(self, values: Any) -> Any:
        """The widest gap that may hide a tie, from one distance for each query."""
        return self.tolerance(values)

    def settled(self, entries: Entries) -> Entries:
        """By row and then nearest first. Tied entries get one value, and the columns' order."""
        rows, columns, values = self._measured_again(entries).in_order()
        apart = values[1:] > values[:-1] + self.tolerance(values[:-1])
        starts = np.append(True, apart | (rows[1:] != rows[:-1]))
        groups = starts.cumsum() - 1
        order = np.argsort(groups * (columns.max() + 1) + columns, kind="stable")
        return Entries(rows, columns[order], values[starts][groups])

    def _measured_again(self, entries: Entries) -> Entries:
        return entries


class PointTies(Ties):
    """For distances between known points and queries, as `distances.prepared` gives them."""

    def __init__(self, points: Floats, queries: Floats, metric: Metric) -> None:
        self._points, self._queries, self._metric = points, queries, metric
        self._rounding = (points.shape[1] + 2) * _EPSILON
        self.blur = self._blur()

    def tolerance(self, values: Any) -> Any:
        if self._metric == "cosine":
            # The error is in the unit vectors, and the distance is half their gap squared.
            return 2 * self._rounding * ((2 * values) ** 0.5 + self._rounding)
        return self._rounding * values

    def margin(self, values: Any) -> Any:
        if self._metric == "cosine":
            return self.tolerance(values)
        return 4 * self._rounding * values + self.blur

    def _blur(self) -> Any:
        """For each query, how far the storing of coordinates can move two lengths apart."""
        if self._metric == "cosine":
            return 4 * self._rounding
        if len(self._queries) == 1:  # in plain Python, as one NumPy call outweighs a small search
            return 2 * self._rounding * math.hypot(*self._queries[0].tolist())
        return np.einsum("ij->i", np.abs(self._queries) * (2 * _EPSILON))

    def _measured_again(self, entries: Entries) -> Entries:
        if self._metric in ("cosine", "hamming"):
            return entries
        values = np.empty(len(entries.values))
        step = max(1, _VALUES_AT_ONCE // self._points.shape[1])
        for start in range(0, len(values), step):
            part = slice(start, start + step)
            rows, columns = entries.rows[part], entries.columns[part]
            differences = self._points.take(columns, axis=0) - self._queries.take(rows, axis=0)
            lost = _lost_in_rows(self._queries, rows) - _lost_in_rows(self._points, columns)
            values[part] = distances.between(differences, lost, self._metric)
        return entries._replace(values=values)


def _lost_in_rows(table: Floats, rows: Indices) -> Floats:
    if len(table) < len(rows):
        return _lost_in_storing(table).take(rows, axis=0)
    return _lost_in_storing(table.take(rows, axis=0))


def _lost_in_storing(values: Floats) -> Floats:
    """The short decimal that each float stands for, less the float; 0 where there is none."""
    values = np.where(np.abs(values) < 10.0**_WRITTEN_DIGITS, values, 0)
    whole_digits = np.floor(np.log10(np.maximum(np.abs(values), 1e-10))).astype(np.intp) + 1
    scale = _POWERS_OF_TEN.take(_WRITTEN_DIGITS - whole_digits, mode="clip")
    product = values * scale
    digits = product.round()
    # Dekker's product: the halves multiply exactly, which shows what `product` rounded away.
    (high, low), (scale_high, scale_low) = _halves(values), _halves(scale)
    error = high * scale_high - product + high * scale_low + low * scale_high + low * scale_low
    return np.where(digits / scale == values, (digits - product - error) / scale, 0)


def _halves(values: Floats) -> tuple[Floats, Floats]:
    spread = values * (2**27 + 1)
    high = spread - (spread - values)
    return high, values - high
