"""Logistic regression: a prediction, and the likelihood of many."""

import math
from random import Random
from typing import Annotated, Any, Literal

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Choice
from studyknn.questions.drawing import by_level, whole_numbers
from studyknn.questions.fields import AnyCase, Real, Shares, Vector
from studyknn.questions.grids import named_rows
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.angles import products
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder, Route

_SMALLEST_PRODUCT = 0.001  # below this, nobody multiplies first and writes the product out
_LARGEST_WRITTEN_SCORE = 12  # beyond this, e^−z is too long to write out


class Logistic(Kind):
    name = "logistic"
    topic = "regression"
    title = "A logistic prediction"
    hint = "z = w·x + bias, and the probability is 1 / (1 + e^−z)."
    example = "weights=0.5,-1 bias=0.5 x=4,1"
    taught_by = ("logistic-computes", "logistic-formula", "logistic-threshold")

    weights: Vector
    bias: Real
    x: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, tenths, low = by_level(level, (2, 5, 1), (3, 5, -3), (4, 1, -4))
        choices = [each / 10 for each in range(-20, 21, tenths) if each]
        # Lower, a probability is too like its odds. From 1.9 to 2.5, the odds read as a
        # percentage are too like the probability of label 0.
        spans = random.choice([[(-1.7, -0.2)], [(0.2, 1.9), (2.5, 3.5)]])
        while True:
            *weights, bias = random.choices(choices, k=size + 1)
            x = whole_numbers(random, size, low, 4)
            z = sum(w * each for w, each in zip(weights, x, strict=True)) + bias
            if any(start < z <= end for start, end in spans):
                return {"weights": weights, "bias": bias, "x": x}

    def solve(self) -> Problem:
        score = engine.linear_score(self.weights, self.bias, self.x)
        chance, unbiased = float(engine.logistic(score)), engine.dot(self.weights, self.x)
        dropped = "The bias is missing: add it to w·x."

        def from_odds(got: Any, step: Rounder) -> float:
            odds = step(math.exp(got["z"]))
            return odds / (1 + odds)

        z = number(
            "z",
            "z",
            score,
            [Mistake("bias dropped", unbiased, dropped)],
            lambda _, step: by_hand.dot(self.weights, self.x, step) + self.bias,
        )
        probability = number(
            "probability",
            "Probability",
            chance,
            [
                Mistake(
                    "1 − p", 1 - chance, "That is the probability of label 0: the exponent is −z."
                ),
                Mistake("bias dropped", float(engine.logistic(unbiased)), dropped),
                Mistake(
                    "odds",
                    math.exp(min(score, 700)),
                    "That is the odds, e^z: divide it by 1 + e^z.",
                ),
            ],
            lambda got, step: 1 / (1 + step(math.exp(-got["z"]))),
            lambda got, step: by_hand.logistic(got["z"], step),
            from_odds,
            share=True,
        )
        label = Part(
            "label",
            "Label",
            int(score >= 0),
            Choice([0, 1]),
            (),
            [lambda got, _: int(got["probability"] >= 0.5)],
        )
        side = 1 if label.value else -1
        z, probability, label = settled(
            z, probability, label, leads=[lambda got, _: side * (got["probability"] - 0.5)]
        )
        return Problem(
            f"A logistic regression has these weights and a bias of {text.exact(self.bias)}. "
            "For x, find the score z, "
            "the probability of label 1, and the predicted label.",
            [named_rows({"weights": self.weights, "x": self.x})],
            [z, probability, label],
            [
                *self._scoring(z),
                *_squashing(z, probability),
                Step(
                    "Label",
                    label,
                    f"The probability is {'at least' if label.value else 'below'} 0.5.",
                    method="Compare the probability with the threshold, 0.5.",
                ),
            ],
            ["The label is 1 when the probability is 0.5 or more."],
        )

    def _scoring(self, z: Part) -> list[Step]:
        weighted = number(
            "weighted_sum",
            "Weighted sum w·x",
            engine.dot(self.weights, self.x),
            [Mistake("bias added", z.value, "That is z: leave the bias for the next step.")],
            lambda _, step: by_hand.dot(self.weights, self.x, step),
        )
        return [
            Step(
                weighted.label,
                interim(weighted, z),
                products(self.weights, self.x),
                method="Multiply each weight by the x below it, and add the products.",
            ),
            Step(
                "Score z",
                z,
                f"w·x + bias = {text.fine(weighted.value, z.spare)} + {text.factor(self.bias)}",
                spare=z.spare,
                reused=True,
                method="Add the bias to the weighted sum.",
            ),
        ]


def _squashing(z: Part, probability: Part) -> list[Step]:
    """From the score to the probability."""
    written = f"e^{text.bracketed(-z.value, z.spare)}"
    if abs(z.value) > _LARGEST_WRITTEN_SCORE:
        method = "Put z into 1 / (1 + e^−z)."
        return [Step("Probability", probability, f"1 / (1 + {written})", method=method)]
    power = number(
        "power",
        "e^−z",
        math.exp(-z.value),
        [Mistake("sign kept", math.exp(z.value), "That is e^z: change the sign of z first.")],
        lambda _, step: math.exp(-step(z.value)),
        lambda _, step: step(math.e) ** -step(z.value),
    )
    return [
        Step(
            power.label,
            interim(power, probability),
            written,
            method="Change the sign of z, and raise e to that power.",
        ),
        Step(
            "Probability",
            probability,
            f"1 / (1 + e^−z) = 1 / (1 + {text.fine(power.value, probability.spare)})",
            method="Add 1 to e^−z, and divide 1 by the result.",
        ),
    ]


class LogLikelihood(Kind):
    name = "log-likelihood"
    topic = "regression"
    title = "Log-likelihood"
    hint = "Take ln p where the label is 1 and ln(1 − p) where it is 0, and add them."
    example = "probabilities=0.9,0.2,0.6 labels=1,0,1"
    taught_by = ("maximum-likelihood", "log-likelihood")

    probabilities: Shares
    labels: Vector
    loss: Annotated[Literal["cross-entropy"], AnyCase] | None = None

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, grain = by_level(level, (2, 10), (4, 5), (5, 1))
        chances = [each / 100 for each in random.choices(range(10, 91, grain), k=size)]
        labels = [0, 1, *(int(random.random() < chance) for chance in chances[2:])]
        order = random.sample(range(size), size)
        return {"probabilities": [chances[i] for i in order], "labels": [labels[i] for i in order]}

    def solve(self) -> Problem:
        total = engine.log_likelihood(self.probabilities, self.labels)
        if total == -math.inf:
            raise engine.EngineError(
                "probabilities gives a true label no chance, so the log-likelihood is −∞"
            )
        given = [
            p if label else 1 - p for p, label in zip(self.probabilities, self.labels, strict=True)
        ]
        mistakes = [
            Mistake(
                "base 10", total / math.log(10), "That uses base 10: use the natural logarithm."
            ),
            Mistake(
                "sign dropped",
                -total,
                "That is the loss, with its sign changed: each logarithm is negative.",
            ),
        ]
        if min(self.probabilities) > 0:
            as_ones = engine.log_likelihood(self.probabilities, [1] * len(given))
            mistakes.insert(
                0,
                Mistake(
                    "p used for label 0",
                    as_ones,
                    "That uses p throughout: where the label is 0, use 1 − p.",
                ),
            )
        routes: list[Route] = [
            lambda _, step: by_hand.total((math.log(step(each)) for each in given), step),
            lambda _, step: (
                step(math.log(10)) * by_hand.total((math.log10(step(each)) for each in given), step)
            ),
        ]
        if math.prod(given) >= _SMALLEST_PRODUCT:
            routes.append(lambda _, step: math.log(step(math.prod(map(step, given)))))
        likelihood = number("log_likelihood", "Log-likelihood", total, mistakes, *routes)
        part, *losses = settled(likelihood, *([self._cross_entropy(total)] if self.loss else []))
        question = (
            "A model gives each point the probability p of label 1. "
            "What is the log-likelihood of the true labels, summed over the points?"
        )
        steps = self._adding(given, part)
        for loss in losses:
            question += " And the cross-entropy (log loss), as a mean over the points?"
            how = f"−log-likelihood / n = {text.fine(-total, loss.spare)} / {len(given)}"
            method = f"Change the log-likelihood's sign, and divide by n = {len(given)}."
            steps.append(Step("Cross-entropy", loss, how, method=method))
        return Problem(
            question,
            [named_rows({"p": self.probabilities, "label": self.labels})],
            [part, *losses],
            steps,
            ["Use the natural logarithm."],
        )

    def _adding(self, given: list[float], total: Part) -> list[Step]:
        """`given` is the probability that each point's own label was given."""
        logs = [math.log(each) for each in given]
        as_ones = "That is p throughout: where the label is 0, use 1 − p."
        chances = numbers(
            "chances",
            "True labels' probabilities",
            given,
            [Mistake("p used for label 0", self.probabilities, as_ones)],
            share=True,
        )
        logarithms = numbers(
            "logarithms",
            "Their logarithms",
            logs,
            [
                Mistake("base 10", list(map(math.log10, given)), "That uses base 10: use ln."),
                Mistake(
                    "sign dropped",
                    [-each for each in logs],
                    "The logarithm of a number below 1 is negative.",
                ),
            ],
        )
        return [
            Step(
                chances.label,
                interim(chances, total),
                "A label of 1 was given p, and a label of 0 was given 1 − p.",
                method="For each point in order, take p if its label is 1, and 1 − p if it is 0.",
            ),
            Step(
                logarithms.label,
                interim(logarithms, total),
                text.joined((f"ln {text.fine(each, total.spare)}" for each in given), ", "),
                method="Take the natural logarithm, ln, of each of those, in order.",
            ),
            Step(
                "Log-likelihood",
                total,
                text.summed(logs, total.spare),
                spare=total.spare,
                reused=bool(self.loss),
                method="Add the logarithms, keeping their signs.",
            ),
        ]

    def _cross_entropy(self, total: float) -> Part:
        size = len(self.labels)
        return number(
            "cross_entropy",
            "Cross-entropy",
            engine.cross_entropy(self.probabilities, self.labels),
            [
                Mistake("sum", -total, "That is the sum: divide it by the number of points."),
                Mistake("sign kept", total / size, "A loss is never negative: change the sign."),
            ],
            lambda got, _: -got["log_likelihood"] / size,
            lambda got, step: -got["log_likelihood"] * step(1 / size),
        )
