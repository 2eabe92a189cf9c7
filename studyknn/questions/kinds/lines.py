"""Linear regression: errors, the least-squares line and correlation."""

import math
from random import Random
from typing import Any, NamedTuple

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import Choice
from studyknn.questions.drawing import by_level, whole_numbers
from studyknn.questions.fields import Vector
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Mistake, Part, Problem, Rounder, number


class SquaredError(Kind):
    name = "mse"
    topic = "regression"
    title = "MSE and RMSE"
    hint = "Square each error, take the mean of the squares, then the root of that mean."
    example = "actual=3,-0.5,2,7 predicted=2.5,0,2,8"
    taught_by = ("mse", "rmse")

    actual: Vector
    predicted: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, low, grain = by_level(level, (3, 4, 1.0), (5, -6, 1.0), (6, -9, 0.5))
        actual = whole_numbers(random, size, low, 12)
        return {
            "actual": actual,
            "predicted": [each + random.randint(-4, 4) * grain for each in actual],
        }

    def solve(self) -> Problem:
        mean, size = engine.mse(self.actual, self.predicted), len(self.actual)
        errors = [guess - truth for truth, guess in zip(self.actual, self.predicted, strict=True)]
        mistakes = [
            Mistake("sum", mean * size, "That is the sum of the squares: divide by n."),
            Mistake(
                "absolute error",
                sum(map(abs, errors)) / size,
                "That is the mean absolute error: square each error.",
            ),
        ]
        if size > 1:
            mistakes.append(
                Mistake("n − 1", mean * size / (size - 1), "That divides by n − 1: divide by n.")
            )
        mse = number("mse", "MSE", mean, mistakes)
        rmse = number(
            "rmse",
            "RMSE",
            engine.rmse(self.actual, self.predicted),
            [Mistake("no root", mean, "That is the MSE: take its square root.")],
            lambda got, _: math.sqrt(got["mse"]),
        )
        return Problem(
            "What are the mean squared error and the root mean squared error of these predictions?",
            [named_rows({"actual": self.actual, "predicted": self.predicted})],
            [mse, rmse],
            [
                f"Errors, predicted − actual: {text.fine_list(errors, 4)}.",
                f"MSE: ({text.summed(each**2 for each in errors)}) / {size} {mse.stated}.",
                f"RMSE: √{text.fine(mean, 4)} {rmse.stated}.",
            ],
        )


class _Sums(NamedTuple):
    """The means, and the sums of products of the deviations from them."""

    mean_x: float
    mean_y: float
    xx: float
    yy: float
    xy: float


class _Pairs(Kind):
    topic = "regression"

    x: Vector
    y: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, low = by_level(level, (3, 0), (4, 0), (6, -4))
        while True:
            x = sorted(random.sample(range(low, 10), size))
            slope = random.choice([-1, 1]) * random.uniform(0.4, 2)
            y = [round(slope * each + random.uniform(-3, 3)) for each in x]
            lift = random.randint(0, 3) - min(y) + low
            y = [each + lift for each in y]
            if level is not Level.EASY or sum(x) % size == sum(y) % size == 0:
                return {"x": x, "y": y}

    def _sums(self, step: Rounder = float) -> _Sums:
        mean_x, mean_y = step(sum(self.x) / len(self.x)), step(sum(self.y) / len(self.y))
        pairs = [(x - mean_x, y - mean_y) for x, y in zip(self.x, self.y, strict=True)]
        xx, yy, xy = (
            math.fsum(step(pair[i] * pair[j]) for pair in pairs)
            for i, j in ((0, 0), (1, 1), (0, 1))
        )
        return _Sums(mean_x, mean_y, xx, yy, xy)

    def _centring(self, sums: _Sums) -> list[str]:
        return [
            f"The mean of {name} is {text.fine(mean, 4)}, so its deviations d{name} are "
            f"{text.fine_list(each - mean for each in values)}."
            for name, values, mean in (("x", self.x, sums.mean_x), ("y", self.y, sums.mean_y))
        ]


class LeastSquares(_Pairs):
    name = "least-squares"
    title = "The least-squares line"
    hint = (
        "With dx and dy measured from the means, slope = Σ dx·dy / Σ dx². "
        "It passes through both means."
    )
    example = "x=1,2,3,4 y=2,3,7,8"
    taught_by = ("least-squares", "least-squares-slope", "least-squares-intercept")

    def solve(self) -> Problem:
        line, sums = engine.least_squares(self.x, self.y), self._sums()
        uncentred = engine.dot(self.x, self.y) / engine.dot(self.x, self.x)
        mistakes = [
            Mistake(
                "not centred",
                uncentred,
                "That uses x and y as they are: subtract their means first.",
            )
        ]
        if sums.yy:
            mistakes.append(
                Mistake(
                    "x and y swapped",
                    sums.xy / sums.yy,
                    "That predicts x from y: divide by Σ dx², not Σ dy².",
                )
            )

        def slope_by_hand(_: Any, step: Rounder) -> float:
            return self._sums(step).xy / self._sums(step).xx

        slope = number("slope", "Slope", line.slope, mistakes, slope_by_hand)
        intercept = number(
            "intercept",
            "Intercept",
            line.intercept,
            (),
            lambda got, step: step(sums.mean_y) - step(step(got["slope"]) * step(sums.mean_x)),
            lambda got, step: sums.mean_y - step(got["slope"]) * sums.mean_x,
            lambda got, step: step(sums.mean_y) - got["slope"] * step(sums.mean_x),
            lambda _, __: sums.mean_y - float(text.rounded(line.slope, 2)) * sums.mean_x,
        )
        return Problem(
            "Fit the least-squares line y = slope · x + intercept to these points.",
            [named_rows({"x": self.x, "y": self.y})],
            [slope, intercept],
            [
                *self._centring(sums),
                f"Slope: Σ dx·dy / Σ dx² = {text.fine(sums.xy, 4)} / {text.fine(sums.xx, 4)} "
                f"{slope.stated}.",
                f"Intercept: {text.fine(sums.mean_y, 4)} − {text.bracketed(line.slope)} × "
                f"{text.bracketed(sums.mean_x)} {intercept.stated}.",
            ],
            close_call=abs(line.slope) < 0.1 or 0 < abs(intercept.value) < 0.1,
            picture=pictures.line_fit(self.x, self.y, secret=False),
        )


class Correlation(_Pairs):
    name = "correlation"
    title = "Correlation"
    hint = "With dx and dy measured from the means, r = Σ dx·dy / √(Σ dx² · Σ dy²)."
    example = "x=1,2,3,4 y=8,7,3,2"
    taught_by = ("correlation-positive", "correlation-negative", "correlation-r")

    def solve(self) -> Problem:
        value, sums = engine.correlation(self.x, self.y), self._sums()

        def by_hand(_: Any, step: Rounder) -> float:
            own = self._sums(step)
            return own.xy / step(step(math.sqrt(own.xx)) * step(math.sqrt(own.yy)))

        def sign(r: float) -> str:
            return "positive" if r > 0 else "negative" if r < 0 else "none"

        slope = Mistake(
            "slope for r", sums.xy / sums.xx, "That is the slope: divide by √(Σ dx² · Σ dy²)."
        )
        r = number("r", "r", value, [slope], by_hand)
        direction = Part(
            "direction",
            "Direction",
            sign(r.value),
            Choice(["positive", "negative", sign(r.value)]),
            (),
            [lambda got, _: sign(got["r"])],
        )
        xx, yy, xy = (text.fine(each, 4) for each in (sums.xx, sums.yy, sums.xy))
        return Problem(
            "Find Pearson's correlation r between x and y, and the direction of the relationship.",
            [named_rows({"x": self.x, "y": self.y})],
            [r, direction],
            [
                *self._centring(sums),
                f"r = Σ dx·dy / √(Σ dx² · Σ dy²) = {xy} / √({xx} × {yy}) {r.stated}.",
                f"Its sign gives the direction: {direction.shown}.",
            ],
            close_call=abs(value) < 0.15,
            picture=pictures.line_fit(self.x, self.y, secret=True),
        )
