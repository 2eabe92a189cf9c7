"""Predicting a number from the neighbours' targets."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, Literal

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import AnyCase, MedianRule, Vector, Weighting
from studyknn.questions.grids import point_table
from studyknn.questions.interim import interim
from studyknn.questions.kinds.neighbours import (
    EXACT_MATCH,
    POWERS,
    NeighbourQuestion,
    draw_layout,
    weight_in_words,
)
from studyknn.questions.neighbourhood import DISTANCE_TIES, Neighbourhood
from studyknn.questions.problem import Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder, Route


class Regression(NeighbourQuestion):
    name = "knn-regression"
    title = "KNN regression"
    hint = "Find the k nearest, then average their targets. A weighted mean is Σ w·y / Σ w."
    example = "points=1,2,4,8 targets=10,14,15,40 query=3 k=3 average=median"
    taught_by = ("knn-regression", "knn-regression-median", "knn-regression-weighted")

    targets: Vector
    average: Annotated[Literal["mean", "median", "weighted"], AnyCase] = "mean"
    median: MedianRule | None = None
    weighting: Weighting = "1/d"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        layout, near = draw_layout(random, level)
        averages = by_level(
            level, ["mean"], ["mean", "median", "median"], ["median", "weighted", "weighted"]
        )
        targets = random.sample(range(2, by_level(level, 20, 40, 40)), len(near.all))
        return layout | {"targets": targets, "average": random.choice(averages)}

    def solve(self) -> Problem:
        if "weighting" in self.model_fields_set and self.average != "weighted":
            raise engine.EngineError("weighting applies only with average=weighted")
        power, weight = POWERS[self.weighting], weight_in_words(self.weighting)
        near, neighbours = self._find("targets", self.targets)
        held = [self.targets[index] for index in near.indices]

        def predict(chosen: Sequence[int]) -> float:
            values = sorted(self.targets[each - 1] for each in chosen)
            if self.average == "median" and self.median:
                return values[(len(values) - (self.median == "lower")) // 2]
            distances = [near.all[each - 1] for each in chosen]
            targets = [self.targets[each - 1] for each in chosen]
            return float(engine.average(targets, distances, self.average, power))

        routes: list[Route] = [lambda got, _: predict(got["neighbours"])]
        mean = sum(held) / self.k
        if self.average == "mean":
            mistakes = [Mistake("sum", sum(held), "That is the sum: divide it by k.")]
            routes += [
                lambda got, step: by_hand.mean(self._targets_of(got), step),
                lambda got, step: by_hand.share_of_sum(self._targets_of(got), step),
                lambda got, step: by_hand.total((y / self.k for y in self._targets_of(got)), step),
            ]
        elif self.average == "median":
            mistakes = [
                Mistake(
                    "mean for median", mean, "That is the mean: the median is the middle value."
                ),
                Mistake(
                    "unsorted median",
                    held[self.k // 2],
                    "That is the middle neighbour: sort the targets first.",
                ),
            ]
        else:
            total = engine.dot(engine.inverse_weights(near.distances, power), held)
            divide = "Divide the weighted sum by the sum of the weights"
            mistakes = [
                Mistake("dividing by k", total / self.k, f"{divide}, not by k."),
                Mistake("sum", total, f"{divide}."),
                Mistake(
                    "unweighted", mean, f"That is the plain mean: weight each target by {weight}."
                ),
            ]
            routes += [self._with_weights, self._with_quotients, self._with_shares]
        prediction = number("prediction", "Prediction", predict(near.numbers), mistakes, *routes)
        neighbours, prediction = self._settled(near, neighbours, prediction)
        if self.average == "weighted":
            averaging = self._weighted_steps(near, held, prediction)
        elif self.average == "median":
            averaging = self._median_steps(near, held, prediction)
        else:
            averaging = self._mean_steps(near, held, prediction)
        how = (
            f"mean of their targets, weighted by {weight}"
            if self.average == "weighted"
            else f"{self.average} of their targets"
        )
        middle = (
            f"the {self.median} of the two middle values"
            if self.median
            else "the mean of the two middle values"
        )
        return Problem(
            f"{self._task}, and predict the {how}.",
            [point_table(self.points, {"target": self.targets}, query=self.query)],
            [neighbours, prediction],
            [*self._finding(near, neighbours), *averaging],
            [f"The median is {middle}."] if self.average == "median" and self.k % 2 == 0 else [],
            [DISTANCE_TIES, EXACT_MATCH] if self.average == "weighted" else [DISTANCE_TIES],
            near.close_call,
            pictures.neighbours(self.points, self.query, near.indices, metric=self.metric),
        )

    def _mean_steps(self, near: Neighbourhood, held: list[float], answer: Part) -> list[Step]:
        total = number(
            "sum", "Sum of their targets", sum(held), (), lambda _, step: by_hand.total(held, step)
        )
        spare = answer.spare + 2
        return [
            Step(
                total.label,
                interim(total, answer),
                text.summed(held, spare),
                method=f"Add up the targets of {text.points(near.indices)}.",
            ),
            Step(
                answer.label,
                answer,
                f"{text.fine(sum(held), spare)} / {self.k}",
                method=f"Divide the sum by k = {self.k}, to get the mean.",
            ),
        ]

    def _median_steps(self, near: Neighbourhood, held: list[float], answer: Part) -> list[Step]:
        ordered, names = sorted(held), text.points(near.indices)
        unsorted = Mistake("unsorted median", held, "That is nearest first: sort them by size.")
        part = numbers("ordered", "Targets in order", ordered, [unsorted])
        if self.k % 2:
            how, method = "The median is the middle one.", "Take the middle one of those targets."
        elif self.median:
            how = f"The median is the {self.median} of the middle two."
            method = f"Take the {self.median} of the middle two targets."
        else:
            how = f"({text.summed(ordered[self.k // 2 - 1 : self.k // 2 + 1])}) / 2"
            method = "Take the mean of the middle two targets."
        return [
            Step(
                part.label,
                interim(part, answer),
                f"The targets of {names} are {text.fine_list(held, answer.spare)}.",
                method=f"List the targets of {names}, smallest first.",
            ),
            Step(answer.label, answer, how, method=method),
        ]

    def _weighted_steps(self, near: Neighbourhood, held: list[float], answer: Part) -> list[Step]:
        weights = engine.inverse_weights(near.distances, POWERS[self.weighting]).tolist()
        top, bottom, spare = engine.dot(weights, held), sum(weights), answer.spare

        def rounded_weights(_: Any, step: Rounder) -> list[float]:
            divisors = self._divisors_of({"neighbours": near.numbers}, step)
            return [step(1 / each) for each in divisors]

        as_distance = f"Those are the distances: use {weight_in_words(self.weighting)}."
        mistakes = [Mistake("weight d", near.distances, as_distance)]
        each = interim(numbers("weights", "Weights", weights, mistakes, rounded_weights), answer)
        weighted = number(
            "weighted",
            "Weighted sum",
            top,
            [Mistake("unweighted", sum(held), "Multiply each target by its weight first.")],
            lambda got, step: by_hand.dot(rounded_weights(got, step), held, step),
        )
        total = number(
            "total", "Total weight", bottom, (), lambda got, step: sum(rounded_weights(got, step))
        )
        products = (
            f"{text.fine(w, spare)} × {text.factor(y)}" for w, y in zip(weights, held, strict=True)
        )
        return [
            self._weighing(near, each, self.weighting, "target", list(map(text.exact, held))),
            Step(
                weighted.label,
                interim(weighted, answer),
                text.joined(products),
                method="Multiply each neighbour's target by its weight, then add.",
            ),
            Step(
                total.label,
                interim(total, answer),
                text.summed(weights, spare),
                method="Add up the weights.",
            ),
            Step(
                answer.label,
                answer,
                f"{text.fine(top, spare)} / {text.fine(bottom, spare)}",
                method="Divide the weighted sum by the total weight.",
            ),
        ]

    def _targets_of(self, got: Any) -> list[float]:
        return [self.targets[each - 1] for each in got["neighbours"]]

    def _divisors_of(self, got: Any, step: Rounder) -> list[float]:
        power = POWERS[self.weighting]
        return [self._divisor_by_hand(each, power, step) for each in got["neighbours"]]

    def _with_weights(self, got: Any, step: Rounder) -> float:
        """Σ w·y / Σ w."""
        weights = [step(1 / distance) for distance in self._divisors_of(got, step)]
        return by_hand.dot(weights, self._targets_of(got), step) / sum(weights)

    def _with_quotients(self, got: Any, step: Rounder) -> float:
        """Σ y/d / Σ 1/d."""
        distances = self._divisors_of(got, step)
        quotients = (y / d for y, d in zip(self._targets_of(got), distances, strict=True))
        return by_hand.total(quotients, step) / by_hand.total((1 / d for d in distances), step)

    def _with_shares(self, got: Any, step: Rounder) -> float:
        """Σ (w / Σ w)·y."""
        weights = [step(1 / distance) for distance in self._divisors_of(got, step)]
        whole = sum(weights)
        return by_hand.dot([step(each / whole) for each in weights], self._targets_of(got), step)
