"""The KNN experiment."""

from collections.abc import Callable

import numpy as np

from studyknn import engine
from studyknn.engine import Metric
from studyknn.engine.checks import Floats, Indices
from studyknn.figures.geometry import ORDERS, ball
from studyknn.figures.lab.bench import Bench, Experiment, Readout, following
from studyknn.figures.neighbours import NEIGHBOUR_ENTRY
from studyknn.figures.shapes import (
    CLASS_SYMBOLS,
    CLASS_TONES,
    QUERY_ENTRY,
    Figure,
    Lines,
    Regions,
    Setup,
    Shape,
    class_dots,
    class_legend,
    query_dot,
)

MOST_K = 50
FOLDS = 5

_METRICS: tuple[Metric, ...] = ("euclidean", "manhattan", "cosine")
_SCALERS: dict[str, Callable[[Floats], engine.Scaler]] = {
    "none": lambda _: engine.Scaler(np.zeros(2), np.ones(2)),
    "standard": engine.standard_scaler,
    "min-max": engine.minmax_scaler,
}


class KnnExperiment(Experiment):
    title = "KNN"

    def __init__(self, bench: Bench, setup: Setup) -> None:
        super().__init__(bench)
        self._k = setup.k
        self.metric: Metric = setup.metric if setup.metric in _METRICS else "euclidean"
        self.metrics = _METRICS  # those that its key goes through
        self.weighted = setup.weighted
        self.scaling = "none"
        self.scalings = list(_SCALERS)
        self.shaded = True

    @property
    def k(self) -> int:
        return min(self._k, len(self.bench.data.points))

    def settings(self) -> list[Readout]:
        return [
            Readout("k", str(self.k), {"+": lambda: self._add_k(1), "-": lambda: self._add_k(-1)}),
            Readout("metric", self.metric, {"m": self._next_metric}),
            Readout("weights", "1/distance" if self.weighted else "equal", {"w": self._weigh}),
            Readout("scaling", self.scaling, {"s": self._next_scaling}),
            Readout("regions", "shown" if self.shaded else "hidden", {"r": self._shade}),
        ]

    def view(self) -> tuple[Figure, list[Readout]]:
        data, query = self.bench.data, self.bench.query
        scaler = _SCALERS[self.scaling](data.points)
        found = engine.nearest(
            self._scaled(scaler, data.points), self._scaled(scaler, query), self.k, self.metric
        )
        voters = data.codes[found.indices]
        weights = engine.inverse_weights(found.distances) if self.weighted else np.ones(self.k)
        vote = engine.vote(voters, weights)
        shapes: list[Shape] = [Regions(self._regions)] if self.shaded else []
        if self.metric in ORDERS:
            outline = query + scaler.spread * ball((0, 0), found.distances[-1], ORDERS[self.metric])
            shapes.append(Lines([outline], "text"))
        else:
            shapes.append(Lines([[scaler.offset, query]], "text", dotted=True))
        shapes += [*class_dots(data.points, data.codes, found.indices), query_dot(query)]
        totals = np.bincount(voters, weights)
        style = ".0%" if self.weighted else ".0f"
        totals = totals / (totals.sum() if self.weighted else 1)
        tally = " ".join(
            f"{CLASS_SYMBOLS[code]} {totals[code]:{style}}"
            for code in np.argsort(-totals, kind="stable")[:3]
            if totals[code]
        )
        winner = f"{CLASS_SYMBOLS[vote.label]} {data.classes[vote.label]}"
        readouts = [
            Readout("votes", tally),
            Readout(
                "predicts", f"{winner} (tie)" if vote.tied else winner, tone=CLASS_TONES[vote.label]
            ),
        ]
        legend = [*class_legend(data.classes), QUERY_ENTRY, NEIGHBOUR_ENTRY]
        return Figure([self.bench.plot(shapes)], legend), readouts

    def slow_readouts(self) -> list[Readout]:
        accuracy = self.remember("accuracy", self._choices, self.cross_validated)
        return [Readout("CV accuracy", "k too large" if accuracy is None else f"{accuracy:.1%}")]

    def cross_validated(self) -> float | None:
        """The mean over five folds, each scaled by its own training points."""
        points, codes = self.bench.data.points, self.bench.data.codes
        scores = []
        for held in engine.k_folds(len(points), min(FOLDS, len(points)), seed=0):
            train = np.delete(np.arange(len(points)), held)
            if self.k > len(train):
                return None
            scores.append(
                (self._classify(points[train], codes[train], points[held]) == codes[held]).mean()
            )
        return float(np.mean(scores))

    @property
    def _choices(self) -> tuple[object, ...]:
        return self.k, self.metric, self.weighted, self.scaling

    def _regions(self, grid: Floats) -> Indices:
        data, settings = self.bench.data, (self._choices, len(grid), *grid[0], *grid[-1])
        return self.remember(
            "regions", settings, lambda: self._classify(data.points, data.codes, grid)
        )

    def _classify(self, points: Floats, codes: Indices, queries: Floats) -> Indices:
        scaler = _SCALERS[self.scaling](points)
        stored, asked = self._scaled(scaler, points), self._scaled(scaler, queries)
        return engine.classify(stored, codes, asked, self.k, self.metric, weighted=self.weighted)

    def _add_k(self, by: int) -> None:
        self._k = min(self.k + 1, MOST_K) if by > 0 else max(self.k - 1, 1)

    def _next_metric(self) -> None:
        self.metric = following(self.metric, self.metrics)

    def _next_scaling(self) -> None:
        self.scaling = following(self.scaling, self.scalings)

    def _weigh(self) -> None:
        self.weighted = not self.weighted

    def _shade(self) -> None:
        self.shaded = not self.shaded

    def _scaled(self, scaler: engine.Scaler, values: Floats) -> Floats:
        scaled = scaler.apply(values)
        return with_a_direction(scaled) if self.metric == "cosine" else scaled


def with_a_direction(vectors: Floats) -> Floats:
    """The origin has no angle, and the query can be moved onto it, so it counts as along x."""
    return np.where(vectors.any(axis=-1, keepdims=True), vectors, [1.0, 0.0])
