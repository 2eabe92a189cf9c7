"""Many steps of gradient descent on a linear model, with a penalty or none."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from studyknn.engine import checks
from studyknn.engine.checks import EngineError, Floats
from studyknn.engine.linear import LinearFit, rows_and_targets

_FARTHEST = 1e100  # of a weight; its square must not overflow


class Descent(NamedTuple):
    fit: LinearFit
    steps: int  # fewer than were asked for, if the next would have run out of range


def descend_penalised(
    points: ArrayLike,
    targets: ArrayLike,
    start: LinearFit,
    rate: float,
    steps: int,
    penalty: float = 0,
    power: int = 2,
) -> Descent:
    """Steps down (Σ residual² + penalty × Σ |w|^power) / n, which is the MSE with no penalty.

    |w| has no slope at 0, so with a power of 1 each step down the MSE is followed by a move of
    rate × penalty / n toward 0, which stops there.
    """
    rows, known = rows_and_targets(points, targets)
    checks.same_width(rows, checks.numbers(start.weights, "weights", 1), ("points", "weights"))
    if checks.numbers(rate, "rate") <= 0:
        raise EngineError(f"rate must be above 0, not {rate:g}")
    # The gradient is hessian @ weights − pull, so a step costs the same for any number of points.
    hessian = _hessian(rows, penalty, power)
    pull = 2 * np.append(known @ rows, known.sum()) / len(rows)
    shrink = np.append(np.full(rows.shape[1], rate * penalty / len(rows)), 0)
    current, taken = np.append(start.weights, start.intercept), 0
    for _ in range(checks.whole(steps, "steps", 0)):
        moved = current - rate * (hessian @ current - pull)
        if power == 1:
            moved -= np.minimum(np.maximum(moved, -shrink), shrink)
        if not np.abs(moved).max() < _FARTHEST:
            break
        current, taken = moved, taken + 1
    return Descent(LinearFit(current[:-1], float(current[-1])), taken)


def rate_limit(points: ArrayLike, penalty: float = 0, power: int = 2) -> float:
    """Below this rate no step raises the loss: 2 over the loss's greatest curvature."""
    array = checks.numbers(points, "points", 1, 2)
    hessian = _hessian(array.reshape(len(array), -1), penalty, power)
    return float(2 / np.linalg.eigvalsh(hessian)[-1])


def _hessian(rows: Floats, penalty: float, power: int) -> Floats:
    """Of the smooth part of the loss, with the intercept last."""
    if checks.numbers(penalty, "penalty") < 0:
        raise EngineError(f"penalty must be 0 or more, not {penalty:g}")
    design = np.column_stack([rows, np.ones(len(rows))])
    gram = design.T @ design
    if checks.whole(power, "power", 1, 2) == 2:
        gram += np.diag([penalty] * rows.shape[1] + [0])
    return 2 * checks.numbers(gram, "the points' squares") / len(rows)
