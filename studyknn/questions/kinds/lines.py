"""Linear regression: the least-squares line and correlation."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, NamedTuple

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Choice
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Vector
from studyknn.questions.grids import named_rows, worked_rows
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder, Route

_TRENDS = {
    "positive": "r is above 0: y tends to rise as x rises.",
    "negative": "r is below 0: y tends to fall as x rises.",
    "none": "r is 0: there is no straight trend.",
}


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
        """From the deviations."""
        mean_x, mean_y = by_hand.mean(self.x, step), by_hand.mean(self.y, step)
        dx, dy = [step(x - mean_x) for x in self.x], [step(y - mean_y) for y in self.y]
        xx, yy, xy = (by_hand.dot(a, b, step) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
        return _Sums(mean_x, mean_y, xx, yy, xy)

    def _short_sums(self, step: Rounder) -> _Sums:
        """By the short cut, Σ x·y − n · mean x · mean y."""
        mean_x, mean_y = by_hand.mean(self.x, step), by_hand.mean(self.y, step)

        def centred(a: list[float], b: list[float], means: float) -> float:
            return by_hand.dot(a, b, step) - len(a) * step(means)

        return _Sums(
            mean_x,
            mean_y,
            centred(self.x, self.x, mean_x**2),
            centred(self.y, self.y, mean_y**2),
            centred(self.x, self.y, mean_x * mean_y),
        )

    def _moments(self, size: int, step: Rounder) -> _Sums:
        """With the variances and the covariance in place of the sums, over n or n − 1."""
        sums = self._sums(step)
        return sums._replace(
            xx=step(sums.xx / size), yy=step(sums.yy / size), xy=step(sums.xy / size)
        )

    @property
    def _divisors(self) -> tuple[int, int]:
        return len(self.x), len(self.x) - 1

    def _routes(self, finish: Callable[[_Sums, Rounder], float]) -> list[Route]:
        return [
            lambda _, step: finish(self._sums(step), step),
            lambda _, step: finish(self._short_sums(step), step),
            lambda _, step: finish(self._moments(len(self.x), step), step),
            lambda _, step: finish(self._moments(len(self.x) - 1, step), step),
        ]

    def _centring(self, sums: _Sums, answer: Part) -> list[Step]:
        """The steps as far as Σ dx² and Σ dx·dy, worked to the answer's places."""
        spare, size = answer.spare, len(self.x)
        dx, dy = [x - sums.mean_x for x in self.x], [y - sums.mean_y for y in self.y]
        products = [a * b for a, b in zip(dx, dy, strict=True)]
        totals = [math.fsum(self.x), math.fsum(self.y)]
        means = numbers(
            "means",
            "Means of x and y",
            [sums.mean_x, sums.mean_y],
            [Mistake("sum", totals, f"Those are the sums: divide each by n = {size}.")],
            names="xy",
        )
        flipped = "That is the mean minus x: subtract the mean from x."
        deviations = numbers(
            "dx",
            "Deviations dx",
            dx,
            [Mistake("signs flipped", [-each for each in dx], flipped)],
            lambda _, step: [x - step(sums.mean_x) for x in self.x],
        )
        raw = "That multiplies x and y as they are: subtract their means first."
        unsigned = "Keep the signs: a product is negative where dx and dy differ in sign."
        both = number(
            "xy",
            "Σ dx·dy",
            sums.xy,
            [
                Mistake("not centred", engine.dot(self.x, self.y), raw),
                Mistake("signs dropped", math.fsum(map(abs, products)), unsigned),
            ],
            lambda _, step: self._sums(step).xy,
        )
        mean_x, mean_y = text.fine(sums.mean_x, spare), text.fine(sums.mean_y, spare)
        return [
            Step(
                means.label,
                interim(means, answer),
                f"For x, ({text.summed(self.x)}) / {size}. "
                f"For y, ({text.summed(self.y)}) / {size}.",
                method=f"Add up the x values and divide by {size}. Then do the same for y.",
            ),
            Step(
                deviations.label,
                interim(deviations, answer),
                f"Subtract the mean, {mean_x}, from each x.",
                method=f"Subtract the mean of x, {mean_x}, from each x in order.",
            ),
            _squares_step("x", self.x, sums.mean_x, answer),
            Step(
                both.label,
                interim(both, answer),
                text.summed(products, spare),
                worked_rows(
                    {"dx": dx, f"dy = y − {text.bracketed(sums.mean_y, spare)}": dy}
                    | {"dx·dy": products},
                    max(0, spare - 2),
                ),
                method=f"Subtract the mean of y, {mean_y}, from each y to get dy. "
                "Multiply each dy by its dx, and add the products.",
                kept=f"dy: {text.fine_list(dy, spare)}",
            ),
        ]


def _squares_step(name: str, values: list[float], mean: float, answer: Part) -> Step:
    deviations = [each - mean for each in values]
    raw = f"That squares {name} as it is: subtract its mean first."

    def rounded(_: Any, step: Rounder) -> float:
        centre = by_hand.mean(values, step)
        written = [step(each - centre) for each in values]
        return by_hand.dot(written, written, step)

    total = number(
        name * 2,
        f"Σ d{name}²",
        engine.dot(deviations, deviations),
        [Mistake("not centred", engine.dot(values, values), raw)],
        rounded,
    )
    return Step(
        total.label,
        interim(total, answer),
        text.joined(f"{text.bracketed(each, answer.spare)}²" for each in deviations),
        method=f"Square each deviation d{name}, and add the squares.",
    )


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

        def intercept_by_hand(got: Any, step: Rounder) -> float:
            return by_hand.mean(self.y, step) - step(got["slope"] * by_hand.mean(self.x, step))

        def from_r(divisor: int, _: Any, step: Rounder) -> float:
            own = self._moments(divisor, step)
            sx, sy = step(math.sqrt(own.xx)), step(math.sqrt(own.yy))
            return step(own.xy / step(sx * sy)) * step(sy / sx)

        routes = self._routes(lambda own, _: own.xy / own.xx)
        routes += [partial(from_r, divisor) for divisor in self._divisors]
        slope, intercept = settled(
            number("slope", "Slope", line.slope, mistakes, *routes),
            number("intercept", "Intercept", line.intercept, (), intercept_by_hand),
        )
        extra = slope.spare
        # The rounded steps to an intercept of 0 need more places than it can ask for itself.
        too_small = abs(intercept.value) < 0.1 and intercept.honest_ranges[0] != (0, 0)
        return Problem(
            "Fit the least-squares line y = slope · x + intercept to these points.",
            [named_rows({"x": self.x, "y": self.y})],
            [slope, intercept],
            [
                *self._centring(sums, slope),
                Step(
                    "Slope",
                    slope,
                    f"Σ dx·dy / Σ dx² = {text.fine(sums.xy, extra)} / {text.fine(sums.xx, extra)}",
                    spare=extra,
                    reused=True,
                    method="Divide Σ dx·dy by Σ dx².",
                ),
                Step(
                    "Intercept",
                    intercept,
                    f"mean y − slope × mean x = {text.fine(sums.mean_y, extra)} − "
                    f"{text.bracketed(line.slope, extra)} × {text.bracketed(sums.mean_x, extra)}",
                    method="The line passes through the two means, "
                    "so subtract slope × mean x from mean y.",
                ),
            ],
            close_call=abs(line.slope) < 0.1 or too_small,
            picture=pictures.line_fit(self.x, self.y),
        )


def _standard_scores(
    values: list[float], mean: float, variance: float, step: Rounder
) -> list[float]:
    deviation = step(math.sqrt(variance))
    return [step(step(each - mean) / deviation) for each in values]


class Correlation(_Pairs):
    name = "correlation"
    title = "Correlation"
    hint = "With dx and dy measured from the means, r = Σ dx·dy / √(Σ dx² · Σ dy²)."
    example = "x=1,2,3,4 y=8,7,3,2"
    taught_by = ("correlation-positive", "correlation-negative", "correlation-r")

    def solve(self) -> Problem:
        value, sums = engine.correlation(self.x, self.y), self._sums()

        def with_two_roots(own: _Sums, step: Rounder) -> float:
            return own.xy / step(step(math.sqrt(own.xx)) * step(math.sqrt(own.yy)))

        def with_one_root(_: Any, step: Rounder) -> float:
            own = self._sums(step)
            return own.xy / step(math.sqrt(step(own.xx * own.yy)))

        def from_scores(divisor: int, _: Any, step: Rounder) -> float:
            own = self._moments(divisor, step)
            x = _standard_scores(self.x, own.mean_x, own.xx, step)
            y = _standard_scores(self.y, own.mean_y, own.yy, step)
            return by_hand.dot(x, y, step) / divisor

        def sign(r: float) -> str:
            return "positive" if r > 0 else "negative" if r < 0 else "none"

        slope = Mistake(
            "slope for r", sums.xy / sums.xx, "That is the slope: divide by √(Σ dx² · Σ dy²)."
        )
        routes = [with_one_root, *self._routes(with_two_roots)]
        routes += [partial(from_scores, divisor) for divisor in self._divisors]
        r = number("r", "r", value, [slope], *routes)
        direction = Part(
            "direction",
            "Direction",
            sign(r.value),
            Choice(["positive", "negative", sign(r.value)]),
            (),
            [lambda got, _: sign(got["r"])],
        )
        r, direction = settled(r, direction)
        xx, yy, xy = (text.fine(each, r.spare) for each in (sums.xx, sums.yy, sums.xy))
        return Problem(
            "Find Pearson's correlation r between x and y, and the direction of the relationship.",
            [named_rows({"x": self.x, "y": self.y})],
            [r, direction],
            [
                *self._centring(sums, r),
                _squares_step("y", self.y, sums.mean_y, r),
                Step(
                    "r",
                    r,
                    f"Σ dx·dy / √(Σ dx² · Σ dy²) = {xy} / √({xx} × {yy})",
                    method="Multiply Σ dx² by Σ dy² and take the root. Divide Σ dx·dy by that.",
                ),
                Step(
                    "Direction",
                    direction,
                    _TRENDS[direction.value],
                    method="Go by the sign of r.",
                ),
            ],
            close_call=abs(value) < 0.15,
            picture=pictures.once_marked(pictures.line_fit(self.x, self.y)),  # its tilt is asked
        )
