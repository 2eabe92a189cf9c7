"""Scaling features before measuring distance."""

from random import Random
from typing import Annotated, Any, Literal

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import Point
from studyknn.questions.drawing import by_level, spread_points
from studyknn.questions.fields import AnyCase, Matrix, Vector
from studyknn.questions.grids import point_table
from studyknn.questions.kind import Kind
from studyknn.questions.neighbourhood import DISTANCE_TIES, Neighbourhood
from studyknn.questions.problem import Mistake, Part, Problem, numbers


def _scaler(points: Any, method: str, *, sample: bool = False) -> engine.Scaler:
    if method == "minmax":
        return engine.minmax_scaler(points)
    return engine.standard_scaler(points, sample=sample)


def _nearest_scaled(scaler: engine.Scaler, points: Any, query: Any) -> Neighbourhood:
    return Neighbourhood(engine.pairwise(scaler.apply(points), scaler.apply(query)).round(11), 1)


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
            level, (3, "minmax"), (4, random.choice(["minmax", "standard"])), (5, "standard")
        )
        changes = random.random() < 0.5
        while True:
            *points, query = ([x, y * 100] for x, y in spread_points(random, size + 1, 2, 1, 9))
            raw = engine.nearest(points, query).indices[0]
            scaled = _nearest_scaled(_scaler(points, method), points, query)
            if scaled.margin > 0.05 and (scaled.indices[0] != raw) == changes:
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
        scaled_query = numbers(
            "scaled_query",
            "Scaled query",
            scaler.apply(self.query).tolist(),
            mistakes,
            lambda _, step: [(value - step(at)) / step(spread) for value, at, spread in columns],
        )

        def nearest_to(query: Any) -> int:
            return int(engine.nearest(scaled_points, query).indices[0]) + 1

        form = Point(len(self.points))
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
        names = ("mean", "deviation") if standard else ("minimum", "range")
        steps = [
            f"Column {text.axis_name(axis, len(columns))} has {names[0]} {text.fine(at)} and "
            f"{names[1]} "
            f"{text.fine(spread, 3)}: ({text.exact(value)} − {text.bracketed(at)}) / "
            f"{text.fine(spread, 3)} "
            f"= {text.fine(scaled_query.value[axis])}."
            for axis, (value, at, spread) in enumerate(columns[:12])
        ]
        rows = (
            f"{text.point(i)} ({text.fine_list(row)})"
            for i, row in enumerate(scaled_points[:17].tolist())
        )
        steps += [
            f"Scaled query {scaled_query.stated}. Scaled points: {text.joined(rows, ', ')}.",
            *raw.steps("unscaled distance"),
            f"Before scaling, the nearest is {nearest_raw.shown}.",
            *near.steps("scaled distance"),
            f"After scaling, the nearest is {nearest_scaled.shown}.",
        ]
        how = "Standardise each column" if standard else "Scale each column from 0 to 1 (min-max)"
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
            pictures.neighbours(self.points, self.query, near.indices, square=False),
        )
