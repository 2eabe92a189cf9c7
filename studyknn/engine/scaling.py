"""Feature scaling, fitted on training points and then applied to any others."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from studyknn.engine import checks
from studyknn.engine.checks import EngineError, Floats


class Scaler(NamedTuple):
    """Maps each feature to (value − offset) / spread. A constant feature has spread 1."""

    offset: Floats
    spread: Floats

    def apply(self, values: ArrayLike) -> Floats:
        """Scale one point or many."""
        array = checks.numbers(values, "query", 1, 2)
        checks.same_width(self.offset, array, ("points", "query"))
        return (array - self.offset) / self.spread


def standard_scaler(points: ArrayLike, *, sample: bool = False) -> Scaler:
    """Mean 0 and deviation 1. The deviation divides by n, or by n − 1 with `sample`."""
    array = checks.numbers(points, "points", 2)
    if sample and len(array) < 2:
        raise EngineError("points must hold at least two for a sample deviation")
    varies = np.ptp(array, axis=0) > 0
    return Scaler(array.mean(axis=0), np.where(varies, array.std(axis=0, ddof=int(sample)), 1.0))


def minmax_scaler(points: ArrayLike) -> Scaler:
    """The smallest training value becomes 0 and the largest 1."""
    array = checks.numbers(points, "points", 2)
    spread = np.ptp(array, axis=0)
    return Scaler(array.min(axis=0), np.where(spread > 0, spread, 1.0))
