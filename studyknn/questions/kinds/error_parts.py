"""What a squared error is made of: bias, variance and noise."""

import math
from random import Random
from typing import Any

from studyknn import engine
from studyknn.figures import linear_models as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level, whole_numbers
from studyknn.questions.fields import Real, Vector
from studyknn.questions.grids import named_rows, worked_rows
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder


def mean_step(find: str, values: list[float], spare: int) -> Step:
    size = len(values)
    return Step(
        find,
        math.fsum(values) / size,
        f"({text.summed(values, spare)}) / {size}",
        spare=spare,
        method=f"Add up {text.fine_list(values, spare)}, and divide by {size}.",
    )


def squares_about_mean(values: list[float], step: Rounder) -> list[float]:
    return by_hand.squared_errors(values, [by_hand.mean(values, step)] * len(values), step)


class BiasVariance(Kind):
    name = "bias-variance"
    topic = "bias-and-variance"
    title = "Bias, variance and noise"
    hint = "Bias is the mean prediction minus the truth. Variance is the spread about that mean."
    example = "predictions=4,7,10 truth=5 noise=2"
    taught_by = ("variance", "model-bias", "model-variance", "error-three-parts")

    predictions: Vector
    truth: Real
    noise: Real = 0

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, low, high, unit = by_level(level, (3, 1, 12, 1), (4, -4, 9, 1), (5, 5, 45, 10))
        noises: list[float] = by_level(level, [0], [2, 3, 4, 5], [0.2, 0.25, 0.4, 0.5])
        while True:
            values = whole_numbers(random, size, low, high)
            truth = random.randint(low, high)
            # A whole mean at the easy level, and at most a half beyond that.
            round_mean = sum(values) % (2 if level is Level.NORMAL else size) == 0
            if round_mean and 0.4 < abs(sum(values) / size - truth) / unit <= 5:
                return {
                    "predictions": [each / unit for each in values],
                    "truth": truth / unit,
                    "noise": random.choice(noises),
                }

    def solve(self) -> Problem:
        fits, size = self.predictions, len(self.predictions)
        found = engine.bias_variance(fits, self.truth, self.noise)
        bias, truths = found.mean - self.truth, [self.truth] * size

        def short_cut(_: Any, step: Rounder) -> float:
            squares = by_hand.mean([step(each**2) for each in fits], step)
            return squares - step(by_hand.mean(fits, step) ** 2)

        bias_squared, variance, error = settled(
            number(
                "bias_squared",
                "Squared bias",
                found.bias_squared,
                [
                    Mistake("not squared", bias, "That is the bias itself: square it."),
                    Mistake(
                        "squared before the mean",
                        engine.mse(truths, fits),
                        "That squares each miss: take the mean prediction first.",
                    ),
                ],
                lambda _, step: step(by_hand.mean(fits, step) - self.truth) ** 2,
            ),
            number(
                "variance",
                "Variance",
                found.variance,
                self._variance_mistakes(found.variance),
                lambda _, step: by_hand.total(squares_about_mean(fits, step), step) / size,
                lambda _, step: by_hand.share_of_sum(squares_about_mean(fits, step), step),
                lambda _, step: by_hand.mse(fits, [found.mean] * size, step),  # an unrounded mean
                short_cut,
            ),
            number(
                "error",
                "Expected error",
                found.error,
                self._noise_mistakes(found.bias_squared + found.variance),
                lambda got, _: got["bias_squared"] + got["variance"] + self.noise,
                lambda _, step: step(by_hand.mse(truths, fits, step)) + self.noise,
            ),
        )
        noise = f"Targets carry noise of variance {text.exact(self.noise)}."
        return Problem(
            f"A model, refitted on different training sets, made these predictions at one input "
            f"whose true value is {text.exact(self.truth)}. "
            f"{noise if self.noise else 'There is no noise.'} "
            "Find the squared bias, the variance and the expected squared error there.",
            [named_rows({"prediction": fits})],
            [bias_squared, variance, error],
            [
                mean_step("Mean prediction", fits, error.spare),
                *self._bias_steps(found.mean, bias_squared),
                *self._variance_steps(found.mean, variance),
                Step(
                    "Expected error",
                    error,
                    "bias² + variance + noise = "
                    + text.summed([found.bias_squared, found.variance, self.noise], error.spare),
                    method="Add the squared bias, the variance and the noise's variance, "
                    f"which is {text.exact(self.noise)}.",
                ),
            ],
            [f"In the variance, divide by n = {size}, the number of predictions."],
            picture=pictures.spread(fits, self.truth),
        )

    def _bias_steps(self, mean: float, squared: Part) -> list[Step]:
        flipped = Mistake("sign flipped", self.truth - mean, "That is the truth minus the mean.")
        bias = number("bias", "Bias", mean - self.truth, [flipped])
        return [
            Step(
                "Bias",
                interim(bias, squared),
                f"mean − truth = {text.fine(mean, squared.spare)} − {text.factor(self.truth)}",
                method="Subtract the true value from the mean prediction. Keep the sign.",
            ),
            Step(
                "Squared bias",
                squared,
                f"{text.bracketed(bias.value, squared.spare)}²",
                spare=squared.spare,
                reused=True,
                method="Square the bias.",
            ),
        ]

    def _variance_steps(self, mean: float, variance: Part) -> list[Step]:
        fits, spare = self.predictions, variance.spare
        gaps = [each - mean for each in fits]
        squares = numbers(
            "squares",
            "Squared deviations",
            [each**2 for each in gaps],
            [
                Mistake("not squared", gaps, "Those are the deviations: square each."),
                Mistake(
                    "measured from the truth",
                    [(each - self.truth) ** 2 for each in fits],
                    "Those are about the truth: measure from the mean prediction.",
                ),
            ],
            lambda _, step: squares_about_mean(fits, step),
        )
        return [
            Step(
                squares.label,
                interim(squares, variance),
                "Measure from the mean, and not from the truth.",
                worked_rows({"prediction − mean": gaps, "squared": squares.value}, spare),
                method="For each prediction in order, subtract the mean and square the result.",
            ),
            Step(
                "Variance",
                variance,
                f"({text.summed(squares.value, spare)}) / {len(fits)}",
                spare=spare,
                reused=True,
                method=f"Add the squared deviations, and divide by n = {len(fits)}.",
            ),
        ]

    def _variance_mistakes(self, variance: float) -> list[Mistake]:
        size = len(self.predictions)
        mistakes = [
            Mistake(
                "measured from the truth",
                engine.mse([self.truth] * size, self.predictions),
                "That is the spread about the truth: measure from the mean prediction.",
            ),
            Mistake("root taken", math.sqrt(variance), "That is the standard deviation."),
        ]
        if size > 1:
            sample = variance * size / (size - 1)
            mistakes.append(Mistake("n − 1", sample, "That divides by n − 1: divide by n."))
        return mistakes

    def _noise_mistakes(self, reducible: float) -> list[Mistake]:
        if not self.noise:
            return []
        return [
            Mistake("noise left out", reducible, "The noise is part of the error too: add it."),
            Mistake(
                "noise squared",
                reducible + self.noise**2,
                "The noise is given as a variance: add it as it is.",
            ),
        ]
