"""A polynomial fitted to training points by the engine, exactly or by gradient descent."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from studyknn import engine
from studyknn.engine import LinearFit
from studyknn.engine.checks import Floats
from studyknn.engine.penalised_descent import Descent
from studyknn.figures.shapes import FitSetup

_MOST_DIGITS = 45  # either side of the point, in y or a power of x: their products must be in range
_DUST = 1e-11  # of the largest y: a smaller residual is only rounding
_RUN_AWAY = 1e6  # times the loss at the start
_LEAST_DISTINCT = {1: 1e-5, 2: 1e-10}  # the lasso works on squares, and so needs twice the digits


class NoFitError(Exception):
    """Its text says why, in a sentence that fits one line."""


class Errors(NamedTuple):
    training: float
    validation: float | None  # None with no points held out


class Polynomial:
    def __init__(self, training: Floats, validation: Floats, setup: FitSetup) -> None:
        """Raises NoFitError if the numbers are out of range."""
        self._training, self._validation, self._setup = training, validation, setup
        self._x, self._y = training.T
        self.strength = 0.0 if setup.penalty == "none" else setup.strength
        self._power = 1 if setup.penalty == "lasso" else 2
        self._scaler = engine.minmax_scaler(self._x[:, None])
        x, y = np.vstack([training, validation]).T
        if _out_of_range(y, 1):
            raise NoFitError("These values of y are too large or too small to square.")
        if any(_out_of_range(self._base(each), setup.degree) for each in (x, self._x)):
            raise NoFitError(f"These powers of x are out of range: {self._remedy}.")
        self.features = self._features(self._x)

    def exact(self) -> LinearFit:
        """Raises NoFitError unless one fit is the best."""
        degree, different = self._setup.degree, len(np.unique(self._x))
        if not self.strength and different <= degree:
            if len(self._x) == 1:
                raise NoFitError("Many curves pass through one training point: add another.")
            if different == 1:
                raise NoFitError("All training points have the same x, so no slope is the best.")
            raise NoFitError(
                f"Degree {degree} needs a penalty, or {degree + 1} different training x; "
                f"there are {different}."
            )
        fitter = engine.lasso if self._power == 1 else engine.ridge
        if self._distinctness() > _LEAST_DISTINCT[self._power]:
            with suppress(engine.EngineError):
                return fitter(self.features, self._y, self.strength)
        raise NoFitError(f"Rounding would spoil this fit: {self._remedy}.")

    @property
    def start(self) -> LinearFit:
        """Where descent sets out from."""
        return LinearFit(np.zeros(self._setup.degree), 0.0)

    def descend(self) -> Descent:
        rate, steps = self._setup.rate, self._setup.steps
        return engine.descend_penalised(
            self.features, self._y, self.start, rate, steps, self.strength, self._power
        )

    @property
    def rate_limit(self) -> float:
        return engine.rate_limit(self.features, self.strength, self._power)

    def loss(self, fit: LinearFit) -> float:
        """What both ways of fitting make small: the training MSE, and any penalty over n."""
        total = engine.penalised_loss(self.features, self._y, fit, self.strength, self._power)
        return total / len(self._y)

    def has_run_away(self, descent: Descent) -> bool:
        """Whether its numbers are too large to mean anything."""
        if descent.steps < self._setup.steps:
            return True
        with np.errstate(over="ignore"):
            return self.loss(descent.fit) > _RUN_AWAY * self.loss(self.start)

    def predict(self, fit: LinearFit, x: Floats) -> Floats:
        return fit.predict(self._features(x))

    def errors(self, fit: LinearFit) -> Errors:
        held_out = self._mse(fit, self._validation) if len(self._validation) else None
        return Errors(self._mse(fit, self._training), held_out)

    @property
    def _remedy(self) -> str:
        return "lower the degree" if self._setup.scaled else "scale x, or lower the degree"

    def _distinctness(self) -> float:
        """Near 0 when a power is almost a mix of the rest, and no penalty parts them."""
        extra = np.sqrt(self.strength) * np.eye(self._setup.degree)
        sizes = np.linalg.norm(np.vstack([self.features, extra]), axis=0)
        stacked = np.vstack([self.features - self.features.mean(axis=0), extra])
        return float(np.linalg.norm(stacked / sizes, -2))

    def _mse(self, fit: LinearFit, points: Floats) -> float:
        error = engine.mse(points[:, 1], self.predict(fit, points[:, 0]))
        return error if error > (_DUST * np.abs(self._y).max()) ** 2 else 0.0

    def _base(self, x: Floats) -> Floats:
        return 2 * self._scaler.apply(x[:, None])[:, 0] - 1 if self._setup.scaled else x

    def _features(self, x: Floats) -> Floats:
        return engine.polynomial_features(self._base(x), self._setup.degree)


def _out_of_range(values: Floats, power: int) -> bool:
    largest = np.abs(values).max()
    return bool(largest > 0 and abs(np.log10(largest)) * power > _MOST_DIGITS)
