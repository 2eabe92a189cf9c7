"""Predicting a number from the neighbours' targets."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, Literal

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import AnyCase, MedianRule, Vector
from studyknn.questions.grids import point_table
from studyknn.questions.kinds.neighbours import EXACT_MATCH, NeighbourQuestion, draw_layout
from studyknn.questions.neighbourhood import DISTANCE_TIES
from studyknn.questions.problem import Mistake, Problem, number


class Regression(NeighbourQuestion):
    name = "knn-regression"
    title = "KNN regression"
    hint = "Find the k nearest, then average their targets. A weighted mean is Σ w·y / Σ w."
    example = "points=1,2,4,8 targets=10,14,15,40 query=3 k=3 average=median"
    taught_by = ("knn-regression", "knn-regression-median", "knn-regression-weighted")

    targets: Vector
    average: Annotated[Literal["mean", "median", "weighted"], AnyCase] = "mean"
    median: MedianRule | None = None

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        layout, near = draw_layout(random, level)
        averages = by_level(
            level, ["mean"], ["mean", "median", "median"], ["median", "weighted", "weighted"]
        )
        targets = random.sample(range(2, by_level(level, 20, 40, 40)), len(near.all))
        return layout | {"targets": targets, "average": random.choice(averages)}

    def solve(self) -> Problem:
        near, neighbours, steps = self._find("targets", self.targets)
        held = [self.targets[index] for index in near.indices]

        def predict(chosen: Sequence[int]) -> float:
            values = sorted(self.targets[each - 1] for each in chosen)
            if self.average == "median" and self.median:
                return values[(len(values) - (self.median == "lower")) // 2]
            distances = [near.all[each - 1] for each in chosen]
            return float(
                engine.average([self.targets[each - 1] for each in chosen], distances, self.average)
            )

        def weighted_by_hand(got: Any, step: Any, *, rounded_distances: bool = True) -> float:
            distances = [near.all[each - 1] for each in got["neighbours"]]
            sizes = [step(1 / (step(d) if rounded_distances else d)) for d in distances]
            terms = [
                step(w * self.targets[each - 1])
                for w, each in zip(sizes, got["neighbours"], strict=True)
            ]
            return float(sum(terms) / sum(sizes))

        routes = [lambda got, _: predict(got["neighbours"])]
        mean = sum(held) / self.k
        if self.average == "mean":
            mistakes = [Mistake("sum", sum(held), "That is the sum: divide it by k.")]
            working = f"Mean: ({text.summed(held)}) / {self.k}"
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
            working = f"In order the targets are {text.fine_list(sorted(held), 4)}, so the median"
        else:
            weights = engine.inverse_weights(near.distances).tolist()
            total = engine.dot(weights, held)
            divide = "Divide the weighted sum by the sum of the weights"
            mistakes = [
                Mistake("dividing by k", total / self.k, f"{divide}, not by k."),
                Mistake("sum", total, f"{divide}."),
                Mistake(
                    "unweighted", mean, "That is the plain mean: weight each target by 1/distance."
                ),
            ]
            routes += [
                weighted_by_hand,
                lambda got, step: weighted_by_hand(got, step, rounded_distances=False),
            ]
            rule = (
                "An exact match takes all the weight" if near.distances[0] == 0 else "Weights 1/d"
            )
            steps.append(f"{rule}: {text.fine_list(weights, 4)}.")
            working = f"Σ w·y / Σ w = {text.fine(total, 4)} / {text.fine(sum(weights), 4)}"
        prediction = number("prediction", "Prediction", predict(near.numbers), mistakes, *routes)
        how = (
            "mean of their targets, weighted by 1/distance"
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
            [*steps, f"{working} {prediction.stated}."],
            [f"The median is {middle}."] if self.average == "median" and self.k % 2 == 0 else [],
            [DISTANCE_TIES, *[EXACT_MATCH] * (self.average == "weighted")],
            near.close_call,
            pictures.neighbours(self.points, self.query, near.indices, metric=self.metric),
        )
