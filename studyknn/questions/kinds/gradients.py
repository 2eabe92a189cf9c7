"""One step of gradient descent."""

import math
from collections.abc import Callable
from operator import mul
from random import Random
from typing import Annotated, Any

from studyknn import engine
from studyknn.engine.descent import GradientStep, Model
from studyknn.figures import linear_models as pictures
from studyknn.figures.givens import no_picture
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level, distinct_points, whole_numbers
from studyknn.questions.features import FeatureRows, by_feature, feature_table
from studyknn.questions.fields import AnyCase, Real, Vector
from studyknn.questions.grids import worked_rows
from studyknn.questions.intermediate import intermediate
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, numbers
from studyknn.questions.rounding import Rounder, Route

_MOST_WORKED = 6  # parameters that get a row of working
_MOST_SPELT_OUT = 4  # points whose products are written one by one
Sigmoid = Callable[[float, Rounder], float]
_SIGMOIDS: list[Sigmoid] = [lambda z, step: 1 / (1 + step(math.exp(-z))), by_hand.logistic]


class Gradient(Kind):
    name = "gradient-step"
    topic = "gradient-descent"
    title = "A step of gradient descent"
    hint = "Average (prediction − y) × each feature, and double it for the MSE. Step against it."
    example = "points=1,2,4 targets=3,4,9 weights=1 bias=1 rate=0.1 model=linear"
    taught_by = ("gradient", "descent-update", "gradient-mse", "gradient-cross-entropy")

    points: FeatureRows
    targets: Vector
    weights: Vector
    bias: Real | None = None  # without it, the model has none
    rate: Real
    model: Annotated[Model, AnyCase] = "linear"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        """One point; then several; then two features, and mostly a logistic model."""
        logistic = level is Level.HARD and random.random() < 0.65
        size, width = by_level(level, (1, 1), (3, 1), (2 if logistic else 3, 2))
        while True:
            points = distinct_points(random, size, width, by_level(level, 2, -1, -2), 4 - logistic)
            *weights, bias = random.choices(
                [-1, -0.5, 0.5, 1] if logistic else [-2, -1, 1, 2, 3], k=width + 1
            )
            if logistic:
                targets: list[float] = random.sample([0, 1], 2)
            else:
                misses = zip(points, whole_numbers(random, size, -4, 4), strict=True)
                targets = [sum(map(mul, weights, row)) + bias + miss for row, miss in misses]
            rate = random.choice([0.2, 0.5, 1] if logistic else [0.01, 0.02, 0.05, 0.1])
            model: Model = "logistic" if logistic else "linear"
            found = engine.gradient_step(points, targets, weights, bias, rate, model)
            slopes, (*moved, moved_bias) = found.gradient.tolist(), found.updated.tolist()
            # Thirds would only add rounding to a question that is about the method.
            if not logistic and not all(round(each, 9).is_integer() for each in slopes):
                continue
            if min(map(abs, [*slopes, *moved, moved_bias])) < 0.1:
                continue
            if engine.gradient_step(points, targets, moved, moved_bias, 1, model).loss < found.loss:
                return {
                    "points": points,
                    "targets": targets,
                    "weights": weights,
                    "bias": bias,
                    "rate": rate,
                    "model": model,
                }

    @property
    def _start(self) -> list[float]:
        return self.weights if self.bias is None else [*self.weights, self.bias]

    @property
    def _columns(self) -> list[list[float]]:
        """What each parameter multiplies: its feature, or 1 for the bias."""
        ones = [] if self.bias is None else [[1.0] * len(self.points)]
        return [*by_feature(self.points).values(), *ones]

    @property
    def _factor(self) -> int:
        return 2 if self.model == "linear" else 1

    def solve(self) -> Problem:
        found = engine.gradient_step(
            self.points, self.targets, self.weights, self.bias, self.rate, self.model
        )
        terms = {f"w{name[1:]}": f"w{name[1:]}·{name}" for name in by_feature(self.points)}
        if self.bias is not None:
            terms["b"] = "b"
        names, slopes = list(terms), found.gradient.tolist()
        keys = [name[1:] or name for name in names]
        listed = text.joined(names, ", ")

        def moved(gradient: list[float], by: float, step: Rounder = float) -> list[float]:
            return [w - step(by * g) for w, g in zip(self._start, gradient, strict=True)]

        gradient, updated = settled(
            numbers(
                "gradient",
                "Gradient",
                slopes,
                self._gradient_mistakes(found),
                *self._routes(),
                names=keys,
            ),
            numbers(
                "updated",
                f"New {listed}" if len(names) <= 3 else "New values",
                found.updated.tolist(),
                [
                    Mistake("uphill", moved(slopes, -self.rate), "That climbs: subtract the step."),
                    *(
                        [Mistake("rate left out", moved(slopes, 1), "Multiply by the rate first.")]
                        if self.rate != 1
                        else []
                    ),
                ],
                lambda got, step: moved(got["gradient"], self.rate, step),
                names=keys,
            ),
        )
        score = text.joined(terms.values())
        if self.model == "linear":
            model = f"A model predicts {score}, and its loss is the mean of (prediction − y)²"
        else:
            model = f"A model predicts σ({score}), and its loss is the mean cross-entropy, with ln"
        start = text.joined(
            (f"{name} = {text.exact(each)}" for name, each in zip(names, self._start, strict=True)),
            ", ",
        )
        return Problem(
            f"{model}. At {start}, find the gradient, then take one step of gradient descent "
            f"at a learning rate of {text.exact(self.rate)}.",
            [feature_table(self.points, self.targets)],
            [gradient, updated],
            self._steps(found, names, gradient, updated),
            [f"Keep the order {listed}."] if len(names) > 1 else [],
            picture=pictures.stepped_line(self.points, self.targets, self._start, updated.value)
            if self.model == "linear"
            else no_picture,
        )

    def _predictions(self, sigmoid: Sigmoid | None, step: Rounder) -> list[float]:
        start = self._start
        scores = [by_hand.dot(row, start, step) for row in zip(*self._columns, strict=True)]
        return [step(sigmoid(z, step)) for z in scores] if sigmoid else scores

    def _errors(self, sigmoid: Sigmoid | None, step: Rounder) -> list[float]:
        pairs = zip(self._predictions(sigmoid, step), self.targets, strict=True)
        return [step(guess - y) for guess, y in pairs]

    def _sums(self, sigmoid: Sigmoid | None, step: Rounder) -> list[float]:
        errors = self._errors(sigmoid, step)
        return [by_hand.dot(errors, column, step) for column in self._columns]

    def _routes(self) -> list[Route]:
        size = len(self.points)

        def route(sigmoid: Sigmoid | None, *, factor_first: bool) -> Route:
            def work(_: Any, step: Rounder) -> list[float]:
                sums = self._sums(sigmoid, step)
                if factor_first:
                    share = step(self._factor / size)
                    return [share * each for each in sums]
                return [self._factor * step(each / size) for each in sums]

            return work

        if self.model == "linear":
            return [route(None, factor_first=first) for first in (True, False)]
        first, second = _SIGMOIDS
        return [route(first, factor_first=False), route(second, factor_first=True)]

    def _gradient_mistakes(self, found: GradientStep) -> list[Mistake]:
        def times(factor: float) -> list[float]:
            return [factor * each for each in found.gradient.tolist()]

        size = len(self.points)
        mistakes = [
            Mistake("sign flipped", times(-1), "That uses y − prediction: take prediction − y.")
        ]
        if size > 1:
            mistakes.append(Mistake("sum", times(size), "That is the sum: divide by n."))
        if self.model == "linear":
            advice = "That is for half the squared error: the square brings down a factor 2."
            return [*mistakes, Mistake("factor 2 dropped", times(0.5), advice)]
        raw = [engine.dot(found.scores - self.targets, column) / size for column in self._columns]
        advice = "That takes z for the prediction: put it through σ first."
        return [*mistakes, Mistake("σ left out", raw, advice)]

    def _asked(
        self,
        find: str,
        values: list[float],
        work: Callable[[Sigmoid | None, Rounder], list[float]],
        places: int,
        *mistakes: Mistake,
    ) -> Part | list[float]:
        def route(sigmoid: Sigmoid | None) -> Route:
            return lambda _, step: work(sigmoid, step)

        routes = list(map(route, _SIGMOIDS)) if self.model == "logistic" else [route(None)]
        if self.model == "linear" and by_hand.all_whole([*self.points, self._start, self.targets]):
            routes = []
        return intermediate(find, values, mistakes, *routes, places=places)

    def _steps(
        self, found: GradientStep, names: list[str], gradient: Part, updated: Part
    ) -> list[Step]:
        spare, size = updated.spare, len(self.points)
        errors = (found.predictions - self.targets).tolist()
        sums = [engine.dot(errors, column) for column in self._columns]
        flipped = Mistake("sign flipped", [-each for each in errors], "Take prediction − y.")
        if self.model == "linear":
            scale = f"2/n, with n = {size}: the 2 comes from the square"
            share = f"2 (from the square) / n (for the mean) × sums = 2/{size}"
        else:
            scale = f"1/n, with n = {size}: the cross-entropy has no factor 2"
            share = f"sums / n (for the mean) = 1/{size}"
        rate, order = text.exact(self.rate), text.joined(names, ", ")
        moves = [
            [
                name,
                f"{text.exact(old)} − {rate} × {text.bracketed(slope, spare)}",
                text.fine(new, spare),
            ]
            for name, old, slope, new in zip(
                names[:_MOST_WORKED], self._start, gradient.value, updated.value, strict=False
            )
        ]
        return [
            *self._predicting(found, spare),
            Step(
                "Errors",
                self._asked("Errors", errors, self._errors, spare, flipped),
                "prediction − y",
                worked_rows({"prediction": found.predictions.tolist(), "y": self.targets}, spare),
                spare,
                reused=True,
                method="Take prediction − y for each point, in order.",
            ),
            self._summing(errors, sums, names, spare),
            Step(
                "Gradient",
                gradient,
                f"{share} × ({text.fine_list(sums, spare)})",
                spare=spare,
                reused=True,
                method=f"Multiply each sum by {scale}. Keep the order {order}.",
            ),
            Step(
                updated.label,
                updated,
                "old − rate × gradient",
                Grid((), moves),
                method=f"From each of {order}, subtract {rate} × its entry of the gradient.",
            ),
        ]

    def _predicting(self, found: GradientStep, spare: int) -> list[Step]:
        def score(factors: list[str]) -> str:
            terms = [text.exact(w) + each for w, each in zip(self.weights, factors, strict=True)]
            bias = [] if self.bias is None else [text.exact(self.bias)]
            return text.joined(terms + bias).replace("+ −", "− ")

        scores, chances = found.scores.tolist(), found.predictions.tolist()
        model = score([f"·{name}" for name in by_feature(self.points)])
        rows = [
            [f"point {at}", score([f" × {text.factor(x)}" for x in row]), text.fine(z, spare)]
            for at, (row, z) in enumerate(zip(self.points[:_MOST_WORKED], scores, strict=False), 1)
        ]
        find = "Predictions" if self.model == "linear" else "Scores z"
        first = Step(
            find,
            self._asked(find, scores, lambda _, step: self._predictions(None, step), spare),
            model,
            Grid((), rows) if len(self.weights) <= 3 else None,
            spare,
            reused=True,
            method=f"Work out {model} for each point, in order.",
        )
        if self.model == "linear":
            return [first]
        turned = Mistake("sign flipped", [1 - p for p in chances], "That has e^z: σ has e^−z.")
        return [
            first,
            Step(
                "Predictions",
                self._asked("Predictions", chances, self._predictions, spare, turned),
                text.joined((f"σ({text.fine(z, spare)})" for z in scores), ", "),
                spare=spare,
                reused=True,
                method="Put each score through σ(z) = 1 / (1 + e^−z).",
            ),
        ]

    def _summing(
        self, errors: list[float], sums: list[float], names: list[str], spare: int
    ) -> Step:
        labels = ["Σ error" if name == "b" else f"Σ error·x{name[1:]}" for name in names]
        rows = []
        for name, label, column, total in zip(
            names[:_MOST_WORKED], labels, self._columns, sums, strict=False
        ):
            if len(errors) > _MOST_SPELT_OUT:
                terms = []
            elif name == "b":
                terms = [text.summed(errors, spare)]
            else:
                pairs = zip(errors, column, strict=True)
                terms = [
                    text.joined(f"{text.bracketed(e, spare)} × {text.factor(x)}" for e, x in pairs)
                ]
            rows.append([f"{name}: {label}", *terms, text.fine(total, spare)])
        plain = "" if self.bias is None else "; for b, add the errors alone"
        return Step(
            "Sums",
            self._asked("Sums", sums, self._sums, spare),
            "Multiply each error by the feature that goes with the weight, and add.",
            Grid((), rows),
            spare,
            reused=True,
            method=f"For each weight, add error × its feature over the points{plain}. "
            f"Give {text.joined(labels, ', ')}.",
        )
