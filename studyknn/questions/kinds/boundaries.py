"""Where a logistic regression with two features changes its mind."""

from random import Random
from typing import Any

from studyknn import engine
from studyknn.figures import linear_models as pictures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Real, Vector
from studyknn.questions.grids import named_rows
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder
from studyknn.questions.worded import Worded

_SIDES = {
    "above": ("over", "up", "upper", "top", "higher"),
    "below": ("under", "down", "lower", "bottom", "beneath"),
}


class Boundary(Kind):
    name = "logistic-boundary"
    topic = "linear-models"
    title = "The logistic boundary"
    hint = "On the boundary w1·x1 + w2·x2 + bias = 0. Class 1 is where that sum is larger."
    example = "weights=3,-2 bias=4 x1=2"
    taught_by = ("logistic-boundary", "logistic-boundary-side")

    weights: Vector
    bias: Real
    x1: Real
    ask_slope: bool | None = None

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        """No division; then whole weights; then decimals, and the slope is asked for too."""

        def signed(*sizes: float) -> float:
            return random.choice([-1, 1]) * random.choice(sizes)

        if level is Level.HARD:
            weights = [signed(0.3, 0.6, 0.9, 1.2, 1.5, 2.4), signed(0.2, 0.4, 0.5, 0.8, 2.5)]
            bias, x1 = signed(0.4, 0.7, 1.1, 1.6, 2.2), signed(1.5, 2, 2.5, 3, 4)
            return {"weights": weights, "bias": bias, "x1": x1, "ask_slope": True}
        first = by_level(level, random.randint(1, 3), signed(2, 3, 4, 5), 0)
        second = signed(1) if level is Level.EASY else signed(2, 4, 5)
        x1 = random.randint(1, 4) if level is Level.EASY else signed(1, 2, 3, 4)
        return {"weights": [first, second], "bias": signed(*range(1, 10)), "x1": x1}

    def solve(self) -> Problem:
        line = engine.logistic_boundary(self.weights, self.bias)
        first, second = self.weights
        rest = engine.linear_score([first], self.bias, [self.x1])
        height = -rest / second
        mistakes = [
            Mistake("sign dropped", -height, "A term changes sign when it crosses the = sign."),
            Mistake("bias dropped", line.slope * self.x1, "The bias is missing: it is part of z."),
            Mistake(
                "z set to 0.5",
                (0.5 - rest) / second,
                "That sets z to 0.5: the probability is 0.5 where z is 0.",
            ),
        ]
        if abs(second) != 1:
            mistakes.append(Mistake("not divided", -rest, "That is w2·x2: divide by w2."))

        def from_the_line(_: Any, step: Rounder) -> float:
            return step(step(line.slope) * self.x1) + step(line.intercept)

        x2 = number(
            "x2",
            "x2",
            height,
            mistakes,
            lambda _, step: -step(step(first * self.x1) + self.bias) / second,
            from_the_line,
        )
        right, wrong = ("above", "below") if line.class_one_above else ("below", "above")
        advice = "Class 1 is where z grows, and the sign of w2 says whether that is upward."
        side = Part(
            "side", "Class 1 is", right, Worded(_SIDES), [Mistake("wrong side", wrong, advice)]
        )
        x2, side, *slope = settled(x2, side, *([self._slope(line.slope)] if self.ask_slope else []))
        w1, w2, extra = text.factor(first), text.factor(second), x2.spare
        change = "raises" if line.class_one_above else "lowers"
        known = number(
            "known",
            "z without its x2 term",
            rest,
            [Mistake("bias dropped", first * self.x1, "The bias is missing: it is part of z.")],
        )
        return Problem(
            "A logistic regression has z = w1·x1 + w2·x2 + bias. At what x2 does its decision "
            f"boundary cross x1 = {text.exact(self.x1)}? With x2 upward, is class 1 above or "
            "below the boundary?" + (" What is its slope?" if slope else ""),
            [named_rows({"w1": [first], "w2": [second], "bias": [self.bias]})],
            [x2, side, *slope],
            [
                Step(
                    known.label,
                    interim(known, x2),
                    f"w1·x1 + bias = {w1} × {text.factor(self.x1)} + {text.factor(self.bias)}",
                    method=f"Put x1 = {text.exact(self.x1)} into w1·x1 + bias.",
                ),
                Step(
                    "x2",
                    x2,
                    f"on the boundary z = 0, so {text.fine(rest, extra)} + {w2}·x2 = 0, "
                    f"and x2 = {text.fine(-rest, extra)} / {w2}",
                    method="On the boundary z = 0, so w2·x2 must cancel that. "
                    "Change its sign, and divide by w2.",
                ),
                Step(
                    "Class 1 is",
                    side,
                    f"w2 is {text.exact(second)}, so going up {change} z, and class 1 has z ≥ 0.",
                    method="Class 1 is on the side where z is positive. "
                    "The sign of w2 says whether going up raises z.",
                ),
                *(
                    Step(
                        "Slope",
                        part,
                        f"−w1 / w2 = {text.exact(-first)} / {w2}",
                        method="Solve z = 0 for x2. The slope is what multiplies x1: −w1 / w2.",
                    )
                    for part in slope
                ),
            ],
            ["The threshold is 0.5."],
            close_call=abs(height) < 0.1,
            picture=pictures.boundary(self.weights, self.bias, (self.x1, height)),
        )

    def _slope(self, slope: float) -> Part:
        mistakes = [Mistake("sign dropped", -slope, "w1·x1 changes sign when it crosses the =.")]
        if slope:
            mistakes.append(Mistake("upside down", 1 / slope, "Solve for x2: divide by w2."))
        return number("slope", "Slope", slope, mistakes)
