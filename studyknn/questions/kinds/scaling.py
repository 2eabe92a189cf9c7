"""Scaling features before measuring distance."""

import math
from functools import partial
from random import Random
from typing import Annotated, Any, Literal

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Point
from studyknn.questions.distance_table import distance_table
from studyknn.questions.drawing import by_level, spread_points
from studyknn.questions.fields import AnyCase, Matrix, Vector
from studyknn.questions.grids import point_table
from studyknn.questions.kind import Kind
from studyknn.questions.kinds import scaling_steps
from studyknn.questions.neighbourhood import DISTANCE_TIES, Neighbourhood
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, numbers
from studyknn.questions.rounding import Rounder, Route

_NOT_CLIPPED = "Only the points run from 0 to 1. A query beyond them is not clipped."


def _scaler(points: Any, method: str, *, sample: bool = False) -> engine.Scaler:
    if method == "minmax":
        return engine.minmax_scaler(points)
    return engine.standard_scaler(points, sample=sample)


def _nearest_scaled(scaler: engine.Scaler, points: Any, query: Any) -> Neighbourhood:
    return Neighbourhood(engine.pairwise(scaler.apply(points), scaler.apply(query)).round(11), 1)


def _lies_outside(points: list[list[int]], query: list[int]) -> bool:
    columns = zip(query, *points, strict=True)
    return any(not min(column) < value < max(column) for value, *column in columns)


class Scaling(Kind):
    name = "scaling"
    topic = "distances"
    title = "Scaling before a distance"
    hint = "Fit each column's two numbers on the points alone, then scale the query with them."
    example = 'points="1,100;5,300;9,900" query=8,400 method=minmax'
    taught_by = ("scaling-why", "scaling-standard", "scaling-minmax", "scaling-fit-on-train")

    points: Matrix
    query: Vector
    method: Annotated[Literal["standard", "minmax"], AnyCase] = "standard"
    deviation: Annotated[Literal["population", "sample"], AnyCase] = "population"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, method = by_level(
            level, (4, "minmax"), (4, random.choice(["minmax", "standard"])), (5, "standard")
        )
        changes, outside = random.random() < 0.5, random.random() < by_level(level, 0.2, 0.35, 0)
        while True:
            *points, query = ([x, y * 100] for x, y in spread_points(random, size + 1, 2, 1, 9))
            if method == "minmax" and _lies_outside(points, query) != outside:
                continue
            raw = Neighbourhood(engine.pairwise(points, query), 1)
            scaled = _nearest_scaled(_scaler(points, method), points, query)
            clear = scaled.margin > 0.05 and not raw.close_call
            if clear and (scaled.indices != raw.indices) == changes:
                return {"points": points, "query": query, "method": method}

    def solve(self) -> Problem:
        sample, standard = self.deviation == "sample", self.method == "standard"
        raw = Neighbourhood.of(self.points, self.query, 1, "euclidean")
        scaler = _scaler(self.points, self.method, sample=sample)
        near = _nearest_scaled(scaler, self.points, self.query)
        scaled_points = scaler.apply(self.points)
        columns = list(zip(self.query, scaler.offset.tolist(), scaler.spread.tolist(), strict=True))
        unscaled = "The query was left unscaled: scale it with the points' own numbers."
        mistakes = [Mistake("query left unscaled", self.query, unscaled)]
        if standard and len(self.points) > 1:
            other = _scaler(self.points, self.method, sample=not sample).apply(self.query).tolist()
            used, asked = ("n", "n − 1") if sample else ("n − 1", "n")
            name = "population deviation" if sample else "sample deviation"
            mistakes.append(
                Mistake(name, other, f"Your deviation divides by {used}: divide by {asked}.")
            )
        scaled = scaler.apply(self.query).tolist()
        clipped = [min(max(value, 0), 1) for value in scaled]
        outside = not standard and clipped != scaled
        if outside:
            advice = "That is clipped: a query beyond the points scales to below 0 or above 1."
            mistakes.append(Mistake("clipped", clipped, advice))
        scaled_query = numbers(
            "scaled_query",
            "Scaled query",
            scaled,
            mistakes,
            lambda _, step: self._scaled_by_hand([self.query], step)[0],
            lambda _, step: self._scaled_by_hand([self.query], step, short_cut=True)[0],
            names=[text.axis_name(axis, len(columns)).lstrip("f") for axis in range(len(columns))],
        )

        def nearest_to(query: Any) -> int:
            return int(engine.nearest(scaled_points, query).indices[0]) + 1

        form = Point(len(self.points), self.points)
        nearest_raw = Part("nearest_raw", "Nearest, unscaled", raw.numbers[0], form)
        nearest_scaled = Part(
            "nearest_scaled",
            "Nearest, scaled",
            near.numbers[0],
            form,
            [
                Mistake(
                    "raw neighbour kept",
                    raw.numbers[0],
                    "That one is nearest before scaling: measure again.",
                ),
                Mistake("query left unscaled", nearest_to(self.query), unscaled),
            ],
            [lambda got, _: nearest_to(got["scaled_query"])],
        )
        leads = [*raw.leads(self.points, self.query, "euclidean"), *self._scaled_leads(near)]
        scaled_query, nearest_raw, nearest_scaled = settled(
            scaled_query, nearest_raw, nearest_scaled, leads=leads
        )
        steps = [
            *self._fitting(scaled_query),
            scaling_steps.query_step(self.query, scaler, scaled_query, standard=standard),
            *([Step("", None, _NOT_CLIPPED)] if outside else []),
            *raw.tie_remarks,
            Step(
                nearest_raw.label,
                nearest_raw,
                "Measure from the query as it was given.",
                distance_table(raw, self.points, self.query, "euclidean", scaled_query.spare),
                method=f"Go back to the numbers as given. Which point is nearest to "
                f"{text.vector(self.query)}?",
            ),
            scaling_steps.distance_step(
                near, scaled_points[near.listed].tolist(), scaled_query, self._to_distances(near)
            ),
            *near.tie_remarks,
            Step(
                nearest_scaled.label,
                nearest_scaled,
                f"The smallest is {text.fine(near.distances[0], scaled_query.spare)}.",
                method="Name the point with the smallest scaled distance.",
            ),
        ]
        how = "Standardise each column" if standard else "Apply min-max scaling to each column"
        divisor = (
            "sample deviation (divide by n − 1)" if sample else "population deviation (divide by n)"
        )
        return Problem(
            f"{how}, fitting on the points alone. Scale the query, and find its nearest point by "
            "Euclidean distance before and after.",
            [point_table(self.points, query=self.query)],
            [scaled_query, nearest_raw, nearest_scaled],
            steps,
            [f"Use the {divisor}."] if standard else [],
            [DISTANCE_TIES, "A column that never changes is divided by 1."],
            raw.close_call or near.close_call,
            # Each axis is stretched to fit, so the plot would show the nearest once scaled.
            pictures.once_marked(
                pictures.neighbours(self.points, self.query, near.indices, square=False)
            ),
        )

    def _fitting(self, answer: Part) -> list[Step]:
        if self.method == "minmax":
            return scaling_steps.minmax_steps(self.points, self.query, answer)

        def deviations(short_cut: bool, _: Any, step: Rounder) -> list[float]:
            columns = zip(*self.points, strict=True)
            return [self._fit_by_hand(column, step, short_cut)[1] for column in columns]

        routes = [partial(deviations, short_cut) for short_cut in (False, True)]
        sample = self.deviation == "sample"
        return scaling_steps.standard_steps(self.points, self.query, answer, routes, sample=sample)

    def _to_distances(self, near: Neighbourhood) -> list[Route]:
        def distances(short_cut: bool, _: Any, step: Rounder) -> list[float]:
            rows = [self.query, *(self.points[index] for index in near.listed)]
            query, *points = self._scaled_by_hand(rows, step, short_cut=short_cut)
            return [by_hand.distance(each, query, "euclidean", step) for each in points]

        return [partial(distances, short_cut) for short_cut in (False, True)]

    def _scaled_by_hand(
        self, rows: list[list[float]], step: Rounder, *, short_cut: bool = False
    ) -> list[list[float]]:
        columns = zip(*self.points, strict=True)
        fits = [self._fit_by_hand(column, step, short_cut) for column in columns]
        return [
            [step(step(value - at) / spread) for value, (at, spread) in zip(row, fits, strict=True)]
            for row in rows
        ]

    def _fit_by_hand(
        self, column: tuple[float, ...], step: Rounder, short_cut: bool
    ) -> tuple[float, float]:
        """The column's offset and spread. The short cut is the mean square less the mean's."""
        low, high = min(column), max(column)
        if low == high:
            return low, 1
        if self.method == "minmax":
            return low, step(high - low)
        mean = by_hand.mean(column, step)
        if short_cut:
            mean_square = by_hand.mean([step(value**2) for value in column], step)
            squares = len(column) * (mean_square - step(mean**2))
        else:
            squares = by_hand.total((step(value - mean) ** 2 for value in column), step)
        divisor = len(column) - 1 if self.deviation == "sample" else len(column)
        return mean, step(math.sqrt(step(squares / divisor)))

    def _scaled_leads(self, near: Neighbourhood) -> list[Route]:
        def lead(held: int, rival: int, _: Any, step: Rounder) -> float:
            rows = [self.query, self.points[held], self.points[rival]]
            query, *both = self._scaled_by_hand(rows, step)
            nearer, further = (by_hand.distance(each, query, "euclidean", step) for each in both)
            return further - nearer

        every = not by_hand.all_whole([self.query, *self.points[:20]])
        return [partial(lead, *pair) for pair in near.contests(every=every)]
