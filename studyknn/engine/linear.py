"""Linear models with several features, and with a penalty. An intercept is never penalised."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from studyknn.engine import checks
from studyknn.engine.checks import EngineError, Floats

_DUST = 1e-12  # of the targets' size: a smaller effect on them is only rounding
_MOST_SWEEPS = 1000


class NormalEquations(NamedTuple):
    design: Floats  # X, with its column of ones first if there is an intercept
    gram: Floats  # XᵀX
    moments: Floats  # Xᵀy
    weights: Floats
    residuals: Floats  # targets − predictions

    @property
    def rss(self) -> float:
        return float(self.residuals @ self.residuals)


class LinearFit(NamedTuple):
    weights: Floats
    intercept: float

    def predict(self, points: ArrayLike) -> Floats:
        return _rows(points) @ self.weights + self.intercept


def normal_equations(
    points: ArrayLike, targets: ArrayLike, *, intercept: bool = True
) -> NormalEquations:
    """Least squares: the weights that solve XᵀX w = Xᵀy, with any intercept first."""
    rows, known = rows_and_targets(points, targets)
    design = np.column_stack([np.ones(len(rows)), rows]) if intercept else rows
    # Columns of one size, so that a feature's units cannot make it look dependent.
    sizes = np.abs(design).max(axis=0)
    sizes[sizes == 0] = 1
    scaled, _, rank, _ = np.linalg.lstsq(design / sizes, known, rcond=_DUST)
    if rank < design.shape[1]:
        raise EngineError(
            f"the design matrix has rank {rank} but {design.shape[1]} columns, "
            "so XᵀX has no inverse and many weights fit equally well"
        )
    dust = _DUST * np.abs(known).max()
    weights = np.where(np.abs(scaled) < dust, 0, scaled) / sizes
    residuals = known - design @ weights
    residuals[np.abs(residuals) < dust] = 0
    return NormalEquations(design, design.T @ design, design.T @ known, weights, residuals)


def ridge(points: ArrayLike, targets: ArrayLike, penalty: float) -> LinearFit:
    """Minimises Σ residual² + penalty × Σ w². A flat list of points is one feature."""
    rows, known = _checked(points, targets, penalty)
    centred, width = _centred(rows), rows.shape[1]
    # The penalty is the squared error of one more row for each weight, with a target of 0.
    stacked = np.vstack([centred, math.sqrt(penalty) * np.eye(width)])
    wanted = np.append(_centred(known), np.zeros(width))
    return _with_intercept(normal_equations(stacked, wanted, intercept=False).weights, rows, known)


def lasso(points: ArrayLike, targets: ArrayLike, penalty: float) -> LinearFit:
    """Minimises Σ residual² + penalty × Σ |w|, one weight at a time until none moves."""
    rows, known = _checked(points, targets, penalty)
    if penalty == 0:
        return ridge(rows, known, 0)
    centred = _centred(rows)
    gram, moments = centred.T @ centred, centred.T @ _centred(known)
    weights, sizes = np.zeros(rows.shape[1]), np.sqrt(gram.diagonal())
    for _ in range(_MOST_SWEEPS):
        before = weights.copy()
        for at in np.flatnonzero(gram.diagonal()):
            weights[at] = 0
            weights[at] = soft_threshold(moments[at] - gram[at] @ weights, penalty / 2)
            weights[at] /= gram[at, at]
        if np.abs((weights - before) * sizes).max() <= 1e-10 * np.abs(weights * sizes).max():
            return _with_intercept(weights, rows, known)
        _move_together(weights, gram, moments, penalty)
    raise EngineError("the features are too nearly dependent for the lasso to settle")


def _move_together(weights: Floats, gram: Floats, moments: Floats, penalty: float) -> None:
    """Take the weights that are not 0 to their best values for their signs, or else to 0.

    One at a time, weights of like features, such as powers of x, need thousands of sweeps.
    """
    while len(active := np.flatnonzero(weights)) > 1:
        block, now = gram[np.ix_(active, active)], weights[active]
        pull = moments[active] - block @ now - penalty / 2 * np.sign(now)
        # A hair more on the diagonal gives dependent features a way to go, too.
        move = np.linalg.solve(block + _DUST * np.diag(block.diagonal()), pull)
        crossing = np.flatnonzero(np.sign(now + move) != np.sign(now))
        if not len(crossing):
            weights[active] += move
            return
        shares = -now[crossing] / move[crossing]
        weights[active] += shares.min() * move
        weights[active[crossing[shares.argmin()]]] = 0


def soft_threshold(value: float, amount: float) -> float:
    """The value moved toward 0 by the amount, stopping at 0."""
    if abs(value) <= amount * (1 + _DUST):
        return 0.0
    return float(value - math.copysign(amount, value))


def penalised_loss(
    points: ArrayLike, targets: ArrayLike, fit: LinearFit, penalty: float, power: int
) -> float:
    """Σ residual² + penalty × Σ |w|^power: the power is 2 for ridge and 1 for lasso."""
    rows, known = _checked(points, targets, penalty)
    residuals = known - fit.predict(rows)
    return float(residuals @ residuals + penalty * np.sum(np.abs(fit.weights) ** power))


def polynomial_features(x: ArrayLike, degree: int) -> Floats:
    """A column for each of x, x², and so on up to the degree."""
    powers = np.arange(1, checks.whole(degree, "degree", 1, 30) + 1)
    return checks.numbers(x, "x", 1)[:, None] ** powers


def rows_and_targets(points: ArrayLike, targets: ArrayLike) -> tuple[Floats, Floats]:
    rows, known = _rows(points), checks.numbers(targets, "targets", 1)
    checks.same_length(len(rows), len(known), ("points", "targets"))
    return rows, known


def _rows(points: ArrayLike) -> Floats:
    array = checks.numbers(points, "points", 1, 2)
    return array.reshape(len(array), -1)


def _checked(points: ArrayLike, targets: ArrayLike, penalty: float) -> tuple[Floats, Floats]:
    if checks.numbers(penalty, "penalty") < 0:
        raise EngineError(f"penalty must be 0 or more, not {penalty:g}")
    return rows_and_targets(points, targets)


def _centred(values: Floats) -> Floats:
    """Measured from the first row first, so that a constant column becomes exactly 0."""
    shifted: Floats = values - values[0]
    return shifted - shifted.mean(axis=0)


def _with_intercept(weights: Floats, rows: Floats, known: Floats) -> LinearFit:
    intercept = float(known.mean() - rows.mean(axis=0) @ weights)
    return LinearFit(weights, 0.0 if abs(intercept) < _DUST * np.abs(known).max() else intercept)
