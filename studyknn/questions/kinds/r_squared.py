"""The share of the variation that a model explains."""

import math
from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level, whole_numbers
from studyknn.questions.fields import Vector
from studyknn.questions.grids import named_rows, worked_rows
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.error_parts import mean_step, squares_about_mean
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder

_UNCENTRED = "That squares the actual values as they are: subtract their mean first."


class RSquared(Kind):
    name = "r-squared"
    topic = "linear-models"
    title = "R², the share explained"
    hint = "R² = 1 − RSS / TSS: squares about the predictions, over squares about the mean."
    example = "actual=2,4,6,12 predicted=3,3,8,10"
    taught_by = ("r-squared", "r-squared-range")

    actual: Vector
    predicted: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, low, grain = by_level(level, (3, 1, 1.0), (5, -3, 1.0), (6, -4, 0.5))
        # Some hard questions have a model that is worse than the mean.
        poor = level is Level.HARD and random.random() < 0.35
        reach = 12 if poor else by_level(level, 2, 3, 5)
        while True:
            actual = whole_numbers(random, size, low, 10)
            if sum(actual) % (3 if level is Level.HARD else size) or len(set(actual)) < 3:
                continue
            predicted = [each + random.randint(-reach, reach) * grain for each in actual]
            value = engine.r_squared(actual, predicted)
            if -1.5 < value < -0.1 if poor else 0.15 < value < 0.95:
                return {"actual": actual, "predicted": predicted}

    def solve(self) -> Problem:
        actual, size = self.actual, len(self.actual)
        value, mean = engine.r_squared(actual, self.predicted), math.fsum(actual) / size
        residuals = [y - guess for y, guess in zip(actual, self.predicted, strict=True)]
        gaps = [y - mean for y in actual]
        rss, tss = engine.dot(residuals, residuals), engine.dot(gaps, gaps)
        mistakes = [
            Mistake("share unexplained", 1 - value, "That is RSS / TSS: take it from 1."),
            Mistake("not centred", 1 - rss / engine.dot(actual, actual), _UNCENTRED),
            Mistake(
                "MSE over TSS",
                1 - rss / size / tss,
                "That sets a mean against a sum: use the sum of the squared residuals.",
            ),
        ]
        if value < 0:
            mistakes.append(
                Mistake("sign dropped", -value, "R² can be negative, despite its name.")
            )

        def rss_by_hand(step: Rounder) -> float:
            return by_hand.total(by_hand.squared_errors(actual, self.predicted, step), step)

        def tss_by_hand(step: Rounder) -> float:
            return by_hand.total(squares_about_mean(actual, step), step)

        def short_cut(_: Any, step: Rounder) -> float:
            squared_mean = step(by_hand.mean(actual, step) ** 2)
            total = step(by_hand.dot(actual, actual, step) - size * squared_mean)
            return 1 - step(rss_by_hand(step) / total)

        (r2,) = settled(
            number(
                "r2",
                "R²",
                value,
                mistakes,
                lambda _, step: 1 - step(rss_by_hand(step) / tss_by_hand(step)),
                lambda _, step: (
                    1 - step(step(rss_by_hand(step) / size) / step(tss_by_hand(step) / size))
                ),
                short_cut,
            )
        )
        extra = r2.spare

        def squares_step(total: Part, centre: str, values: list[float]) -> Step:
            squares = [each**2 for each in values]
            return Step(
                total.label,
                interim(total, r2),
                text.summed(squares, extra),
                worked_rows({f"actual − {centre}": values, "squared": squares}, extra),
                method=f"Square each actual − {centre}, and add the squares.",
            )

        averaged = "That is the mean of the squares: leave their sum undivided."
        model_error = number(
            "rss",
            "RSS, the model's error",
            rss,
            [Mistake("mean for sum", rss / size, averaged)],
            lambda _, step: rss_by_hand(step),
        )
        mean_error = number(
            "tss",
            "TSS, the mean's error",
            tss,
            [
                Mistake("mean for sum", tss / size, averaged),
                Mistake("not centred", engine.dot(actual, actual), _UNCENTRED),
            ],
            lambda _, step: tss_by_hand(step),
        )
        steps = [
            squares_step(model_error, "predicted", residuals),
            mean_step("Mean of the actual values", actual, extra),
            squares_step(mean_error, "mean", gaps),
            Step(
                "R²",
                r2,
                f"1 − RSS / TSS = 1 − {text.fine(rss, extra)} / {text.fine(tss, extra)}",
                method="Divide RSS by TSS, and take the result from 1.",
            ),
        ]
        if value < 0:
            worse = f"An R² of {r2.shown} is below 0: the mean would predict better."
            steps.append(Step("", None, worse))
        return Problem(
            "What is the coefficient of determination, R², of these predictions?",
            [named_rows({"actual": actual, "predicted": self.predicted})],
            [r2],
            steps,
            ["Take it from the squared errors, not from a correlation."],
        )
