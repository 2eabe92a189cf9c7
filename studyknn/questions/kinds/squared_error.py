"""How far some predictions miss: MSE and RMSE."""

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
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder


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
        errors = [truth - guess for truth, guess in zip(self.actual, self.predicted, strict=True)]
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

        def squares_by_hand(step: Rounder) -> list[float]:
            return by_hand.squared_errors(self.actual, self.predicted, step)

        def root_over_root(_: Any, step: Rounder) -> float:
            total = by_hand.total(squares_by_hand(step), step)
            return step(math.sqrt(total)) / step(math.sqrt(size))

        mse = number(
            "mse",
            "MSE",
            mean,
            mistakes,
            lambda _, step: by_hand.mse(self.actual, self.predicted, step),
            lambda _, step: by_hand.share_of_sum(squares_by_hand(step), step),
        )
        rmse = number(
            "rmse",
            "RMSE",
            engine.rmse(self.actual, self.predicted),
            [Mistake("no root", mean, "That is the MSE: take its square root.")],
            lambda got, _: math.sqrt(got["mse"]),
            root_over_root,
        )
        mse, rmse = settled(mse, rmse)
        squares = [each**2 for each in errors]
        signed = [each * abs(each) for each in errors]
        slips = [
            Mistake("not squared", errors, "Those are the errors themselves: square each."),
            Mistake("not squared", list(map(abs, errors)), "Those are their sizes: square each."),
            Mistake("signs kept", signed, "A square is never negative: (−2)² = 4."),
        ]
        squared = numbers(
            "squares", "Squared errors", squares, slips, lambda _, step: squares_by_hand(step)
        )
        return Problem(
            "What are the mean squared error and the root mean squared error of these predictions?",
            [named_rows({"actual": self.actual, "predicted": self.predicted})],
            [mse, rmse],
            [
                Step(
                    squared.label,
                    interim(squared, mse),
                    "Square each actual − predicted.",
                    worked_rows({"actual − predicted": errors, "squared": squares}, mse.spare),
                    method="For each pair in order, work out actual − predicted and square it.",
                ),
                Step(
                    "MSE",
                    mse,
                    f"({text.summed(squares, mse.spare)}) / {size}",
                    spare=mse.spare,
                    reused=True,
                    method=f"Add the squared errors, and divide by their number, n = {size}.",
                ),
                Step(
                    "RMSE",
                    rmse,
                    f"√{text.fine(mean, mse.spare)}",
                    method="Take the square root of the MSE.",
                ),
            ],
        )
