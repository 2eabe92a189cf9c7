"""Nearest neighbours among numbers that were written as decimals, where a tie is exact."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from studyknn import engine
from studyknn.engine import Metric, checks
from studyknn.engine.checks import Floats
from studyknn.questions import by_hand, text
from studyknn.questions.by_hand import Vector
from studyknn.questions.problem import Step
from studyknn.questions.rounding import Rounder, Route

DISTANCE_TIES = "A tie in distance goes to the earlier point."
_FEW = 12  # so many points are all measured and listed
THIN_MARGIN = 0.02  # two distances this close could round to the same two places

METRIC_NAMES = {
    "euclidean": "Euclidean distance",
    "manhattan": "Manhattan distance (add the differences, ignoring signs)",
    "cosine": "cosine distance (1 − cos θ)",
    "hamming": "Hamming distance (a count)",
    "chebyshev": "Chebyshev distance (the largest difference)",
}


def on_a_grid(points: ArrayLike, queries: ArrayLike) -> tuple[Floats, Floats, float]:
    """Both times the power of ten that makes them whole, since 0.3 − 0.2 ≠ 0.2 − 0.1 in floats."""
    stored, asked = checks.numbers(points, "points", 2), checks.numbers(queries, "query", 1, 2)
    every = np.concatenate([stored.ravel(), asked.ravel()])
    for places in range(10):
        if (every.round(places) == every).all():
            scale = 10.0**places
            return (stored * scale).round(), (asked * scale).round(), scale
    return stored, asked, 1.0


def decimal_distances(points: ArrayLike, queries: ArrayLike, metric: Metric) -> Floats:
    stored, asked, scale = on_a_grid(points, queries)
    distances = engine.pairwise(stored, asked, metric)
    if metric == "cosine":
        return distances.round(13)
    return distances if metric == "hamming" else distances / scale


class Neighbourhood:
    """The k nearest points to a query, with what the working says about them."""

    def __init__(self, distances: Floats, k: int) -> None:
        self.k = checks.whole(k, "k", 1, len(distances))
        self.all: list[float] = distances.tolist()
        ranked = len(distances) if len(distances) <= _FEW else min(k + 4, len(distances))
        self.order: list[int] = engine.rank(distances, ranked).indices.tolist()
        self.indices = self.order[:k]
        self.distances = [self.all[index] for index in self.indices]
        self.numbers = [index + 1 for index in self.indices]
        beyond = self.all[self.order[k]] if k < len(self.order) else np.inf
        self.margin = beyond - self.distances[-1]

    @classmethod
    def of(
        cls, points: ArrayLike, query: Sequence[float], k: int, metric: Metric
    ) -> "Neighbourhood":
        return cls(decimal_distances(points, query, metric), k)

    @property
    def close_call(self) -> bool:
        return self.margin < THIN_MARGIN or self.distances[0] == 0

    def contests(self, *, every: bool) -> list[tuple[int, int]]:
        """Pairs of a neighbour and a point that could overtake it: the closest ones, or `every`."""
        rivals = [i for i in self.order[self.k :] if self.distances[-1] < self.all[i] < np.inf]
        pairs = [(held, rival) for held in self.indices[:-5:-1] for rival in rivals]
        close = [(held, rival) for held, rival in pairs if self.all[rival] - self.all[held] < 0.05]
        return pairs if every else close or pairs[:1]

    def leads(self, points: Sequence[Vector], query: Vector, metric: Metric) -> list[Route]:
        """By how much the last neighbours are nearer than their rivals, worked by hand."""

        def lead(held: int, rival: int, _: Any, step: Rounder) -> float:
            far, near = (by_hand.distance(points[i], query, metric, step) for i in (rival, held))
            return far - near

        # Whole numbers need no rounding before the last steps, so only a close pair can turn.
        whole = by_hand.all_whole([query, *(points[i] for i in self.order[-_FEW:])])
        return [partial(lead, *pair) for pair in self.contests(every=not whole)]

    @property
    def listed(self) -> list[int]:
        """The points that the working measures: all of a few, or the nearest of many."""
        return list(range(len(self.all))) if len(self.all) <= _FEW else sorted(self.order[:_FEW])

    @property
    def names(self) -> str:
        """Those points, in words."""
        if 2 < len(self.all) <= _FEW:
            return f"x1 to {text.point(len(self.all) - 1)}"
        return text.points(self.listed)

    @property
    def tie_remarks(self) -> list[Step]:
        if self.margin != 0:
            return []
        tied = text.point(self.order[self.k - 1]), text.point(self.order[self.k])
        broken = f"{tied[0]} and {tied[1]} tie; the tie is broken for the earlier point."
        return [Step("", None, broken)]
