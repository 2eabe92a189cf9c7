"""The LSH experiment."""

import numpy as np

from studyknn import engine
from studyknn.engine.checks import Floats, Indices
from studyknn.figures.geometry import code_text, directions, plane_lines
from studyknn.figures.lab.bench import Bench, Experiment, Readout
from studyknn.figures.lab.knn import with_a_direction
from studyknn.figures.shapes import (
    QUERY_ENTRY,
    Dots,
    Entry,
    Figure,
    Regions,
    Setup,
    Shape,
    query_dot,
)

MOST_PLANES, MOST_TABLES = 16, 8

PROBES = directions(181)[:-1]  # the queries over which recall is measured


class HashingExperiment(Experiment):
    title = "LSH"

    def __init__(self, bench: Bench, setup: Setup) -> None:
        super().__init__(bench)
        self._given = setup.planes
        self._k = setup.k
        self.m = 5 if setup.planes is None else min(len(setup.planes), MOST_PLANES)
        self.tables = 1
        self.shown = 0
        self.seed = 0
        self._caption = ""

    def settings(self) -> list[Readout]:
        planes = {"+": lambda: self._add(planes=1), "-": lambda: self._add(planes=-1)}
        tables = {"[": lambda: self._add(tables=-1), "]": lambda: self._add(tables=1)}
        return [
            Readout("planes", str(self.m), planes),
            Readout("tables", str(self.tables), tables),
            Readout("showing", f"table {self.shown + 1}", {"t": self._next_table}),
            Readout("new planes", "", {"r": self._new_planes}),
            Readout("go to a miss", "", {"m": self._go_to_a_miss}),
        ]

    @property
    def k(self) -> int:
        return min(self._k, 5, len(self.bench.data.points))

    @property
    def centre(self) -> Floats:
        """The origin, where the picture holds it. Other data is hashed about its mean."""
        inside = all(axis.range[0] <= 0 <= axis.range[1] for axis in (self.bench.x, self.bench.y))
        if inside or self._given is not None:
            return np.zeros(2)
        return self.bench.data.points.mean(axis=0)

    @property
    def index(self) -> engine.LSHIndex:
        def build() -> engine.LSHIndex:
            # Cut from one pool, so that adding a plane or a table leaves the others in place.
            pool = engine.random_planes(2, MOST_PLANES, MOST_TABLES, seed=self.seed)
            if self._given is not None and self.seed == 0:
                pool[0, : len(self._given)] = self._given[:MOST_PLANES]
            return engine.LSHIndex(
                self._centred(self.bench.data.points), pool[: self.tables, : self.m]
            )

        return self.remember("index", (self.m, self.tables, self.seed), build)

    def view(self) -> tuple[Figure, list[Readout]]:
        points, index, query = self.bench.data.points, self.index, self._centred(self.bench.query)
        self.shown = min(self.shown, self.tables - 1)
        planes, pool = index.planes[self.shown], index.candidates(query)
        true = engine.nearest(index.points, query, self.k, "cosine").indices
        found, missed = np.intersect1d(true, pool), np.setdiff1d(true, pool)
        reach = 3 * (self.bench.x.span + self.bench.y.span + np.abs(self.bench.query).max())
        shapes: list[Shape] = [
            Regions(self._query_buckets),
            plane_lines(planes, reach, self.centre),
            Dots(points, "•", "muted"),
            Dots(points[pool]),
            Dots(points[found], ringed=True),
            Dots(points[missed], "✗", "class1", ringed=True),
            query_dot(self.bench.query),
        ]
        readouts = [
            Readout("code", code_text(engine.codes(planes, query))),
            Readout("candidates", f"{len(pool):,}"),
            Readout(
                "found", f"{len(found)} of top {self.k}", tone="class1" if len(missed) else "text"
            ),
        ]
        legend = [
            QUERY_ENTRY,
            Entry("●", "class0", "candidate"),
            Entry("●", "class0", "found", True),
            Entry("✗", "class1", "missed", True),
        ]
        centred = " Planes pass through the mean." if self.centre.any() else ""
        caption, self._caption = self._caption or f"Shaded: the query's buckets.{centred}", ""
        return Figure([self.bench.plot(shapes)], legend, caption), readouts

    def slow_readouts(self) -> list[Readout]:
        def recalls() -> tuple[float, float]:
            index = self.index
            return index.measured_recall(PROBES, self.k), index.predicted_recall(PROBES, self.k)

        measured, predicted = self.remember("recall", (self.m, self.tables, self.seed), recalls)
        return [Readout("recall", f"{measured:.1%}"), Readout("predicted", f"{predicted:.1%}")]

    def _add(self, planes: int = 0, tables: int = 0) -> None:
        self.m = min(max(self.m + planes, 1), MOST_PLANES)
        self.tables = min(max(self.tables + tables, 1), MOST_TABLES)

    def _next_table(self) -> None:
        self.shown = (self.shown + 1) % self.tables

    def _new_planes(self) -> None:
        self.seed += 1

    def _centred(self, values: Floats) -> Floats:
        return with_a_direction(values - self.centre)

    def _query_buckets(self, grid: Floats) -> Indices:
        query, places = self._centred(self.bench.query), self._centred(grid)
        shared = np.zeros(len(grid), bool)
        for planes in self.index.planes:
            shared |= (engine.codes(planes, places) == engine.codes(planes, query)).all(axis=1)
        return np.where(shared, 0, -1)

    def _go_to_a_miss(self) -> None:
        """Turn the query about the centre until one of its true neighbours is missed."""
        offset = self.bench.query - self.centre
        start = np.arctan2(offset[1], offset[0])
        turns = directions(361, start + 0.1, start + 0.1 + 2 * np.pi)
        missing = np.flatnonzero(~self.index.found(turns, self.k).all(axis=1))
        if len(missing):
            span = min(self.bench.x.span, self.bench.y.span)
            self.bench.query = self.centre + turns[missing[0]] * 0.35 * span
        else:
            self._caption = "No miss was found: add planes, or take tables away."
