"""What every question about a query's k nearest neighbours shares."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.engine import Metric, checks
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Points
from studyknn.questions.distance_table import RANK, distance_table
from studyknn.questions.drawing import by_level, distinct_points
from studyknn.questions.fields import Matrix, MetricName, Vector, Whole
from studyknn.questions.grids import column_table
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.neighbourhood import METRIC_NAMES, Neighbourhood
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Step, numbers
from studyknn.questions.rounding import Rounder, Route

EXACT_MATCH = "An exact match takes all the weight."
POWERS = {"1/d": 1, "1/d²": 2}
_MOST_ROWS = 12
_MEASURING = {
    "euclidean": "subtract {query}, square the differences and add",
    "manhattan": "subtract {query}, drop the signs and add",
    "chebyshev": "subtract {query}, drop the signs and keep the largest",
    "hamming": "count the coordinates that differ from {query}",
    "cosine": "divide the dot product with {query} by both lengths, and take that from 1",
}


def weight_in_words(weighting: str) -> str:
    return weighting.replace("d", "distance")


def draw_layout(
    random: Random, level: Level, *, one_close: bool = False, k: int | None = None
) -> tuple[dict[str, Any], Neighbourhood]:
    """Points, a query, k and a metric, with the k-th place clear."""
    k = k or (random.choice([3, 5]) if level is Level.HARD else 3)
    count, low, high = by_level(level, (6 if k == 3 else 7, 0, 8), (7, -4, 6), (8, -6, 6))
    dimensions = 3 if level is Level.HARD and k == 3 else 2
    metric: Metric = (
        "manhattan" if level is not Level.EASY and random.random() < 0.4 else "euclidean"
    )
    while True:
        *points, query = distinct_points(random, count + 1, dimensions, low, high)
        if one_close:
            query = list(random.choice(points))
            query[random.randrange(dimensions)] += random.choice([-1, 1])
        near = Neighbourhood(engine.pairwise(points, query, metric), k)
        if not near.close_call and near.distances[0] < near.distances[1]:
            return {"points": points, "query": query, "k": k, "metric": metric}, near


class NeighbourQuestion(Kind):
    topic = "knn"

    points: Matrix
    query: Vector
    k: Whole
    metric: MetricName = "euclidean"

    def _find(self, column: str, values: Sequence[Any]) -> tuple[Neighbourhood, Part]:
        """The neighbourhood, and the part that asks for it."""
        checks.same_length(len(self.points), len(values), ("points", column))
        near = Neighbourhood.of(self.points, self.query, self.k, self.metric)
        other: Metric = "manhattan" if self.metric == "euclidean" else "euclidean"
        mistakes = [
            Mistake("nearest only", near.numbers[:1], f"That is the nearest alone: k is {self.k}."),
            Mistake(
                "other metric",
                Neighbourhood.of(self.points, self.query, self.k, other).numbers,
                f"Those are nearest by {METRIC_NAMES[other]}: use {METRIC_NAMES[self.metric]}.",
            ),
        ]
        form = Points(len(self.points), self.points)
        return near, Part("neighbours", "Neighbours", near.numbers, form, mistakes)

    def _settled(
        self, near: Neighbourhood, *parts: Part, leads: Sequence[Route] = ()
    ) -> list[Part]:
        return settled(*parts, leads=[*near.leads(self.points, self.query, self.metric), *leads])

    def _distance_by_hand(self, number: int, step: Rounder) -> float:
        return by_hand.distance(self.points[number - 1], self.query, self.metric, step)

    def _divisor_by_hand(self, number: int, power: int, step: Rounder) -> float:
        """What a weight divides by: the distance, or its square."""
        distance = self._distance_by_hand(number, step)
        return distance if power == 1 else step(distance**power)

    def _finding(self, near: Neighbourhood, neighbours: Part) -> list[Step]:
        """The steps that find the neighbours."""
        # Squared distances are in the same order as the distances, and mostly whole.
        squared = self.metric == "euclidean"
        noun = "squared distance" if squared else "distance"
        least = text.fine_list([d**2 if squared else d for d in near.distances], neighbours.spare)
        if self.k == 1:
            how, method = f"The smallest is {least}.", f"Name the point with the smallest {noun}."
        else:
            how = f"The {self.k} smallest are {least}."
            method = f"Name the {self.k} points with the smallest {noun}s."
        if squared:
            method += " Roots would not change their order."
        keeping = Step(neighbours.label, neighbours, how, method=method)
        return [self._measuring(near, neighbours), *near.tie_remarks, keeping]

    def _measuring(self, near: Neighbourhood, answer: Part) -> Step:
        distances = [near.all[index] for index in near.listed]
        gaps = np.subtract([self.points[index] for index in near.listed], self.query)
        find, mistakes = "Distances", []
        if self.metric == "euclidean":
            mistakes = [
                Mistake("root taken", distances, "Those are the distances: give their squares."),
                Mistake("not squared", abs(gaps).sum(axis=1).tolist(), "Square before you add."),
            ]
            find, distances = "Squared distances", [each**2 for each in distances]
        elif self.metric == "manhattan":
            signed, squares = gaps.sum(axis=1), (gaps**2).sum(axis=1)
            cancelled = "Some differences cancelled: drop each one's sign before you add."
            no_squares = "Manhattan distance has no squares and no root."
            mistakes = [
                *(
                    Mistake("signed sum", each.tolist(), cancelled)
                    for each in (signed, abs(signed))
                ),
                Mistake("other metric", squares.tolist(), no_squares),
                Mistake("other metric", np.sqrt(squares).tolist(), no_squares),
            ]
        doing = _MEASURING[self.metric].format(query=f"the query {text.vector(self.query)}")
        how = f"{doing[0].upper()}{doing[1:]}."
        if len(near.listed) < len(self.points):
            how += f" These are the nearest {len(near.listed)} of {len(self.points):,} points."
        return Step(
            find,
            interim(numbers("distances", find, distances, mistakes), answer),
            how,
            distance_table(near, self.points, self.query, self.metric, answer.spare),
            method=f"For {near.names} in turn: {doing}.",
            ahead=[RANK],
        )

    def _weighing(
        self, near: Neighbourhood, weights: Part, weighting: str, column: str, held: Sequence[str]
    ) -> Step:
        """`held` has each neighbour's label or target."""
        shown, spare = slice(_MOST_ROWS), weights.spare
        table = column_table(
            {
                "point": list(map(text.point, near.indices[shown])),
                column: held[shown],
                "distance": text.aligned(near.distances[shown], spare),
                "weight": text.aligned(weights.value[shown], spare),
            }
        )
        how = f"Each weight is {weight_in_words(weighting)}."
        method = f"For {text.points(near.indices)} in turn, work out {weight_in_words(weighting)}."
        if near.distances[0] == 0:
            how = "The query matches exactly, and a match takes all the weight."
            method = f"{EXACT_MATCH} Give the weights of {text.points(near.indices)} in turn."
        elif self.metric == "euclidean" and POWERS[weighting] == 1:
            method += " Take the root of the squared distance first."
        return Step(weights.label, weights, how, table, spare, reused=True, method=method)

    @property
    def _task(self) -> str:
        return f"Find the query's k = {self.k} nearest points by {METRIC_NAMES[self.metric]}"
