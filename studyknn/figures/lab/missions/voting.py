"""The missions of the KNN view."""

import numpy as np

from studyknn import engine
from studyknn.engine import Metric
from studyknn.engine.checks import Floats
from studyknn.figures import datasets
from studyknn.figures.lab.bench import Bench
from studyknn.figures.lab.knn import KnnExperiment, with_a_direction
from studyknn.figures.lab.missions.mission import Mission, Verdict
from studyknn.figures.shapes import CLASS_SYMBOLS, Position, Setup

_NEAR_RANKS = 8
_LARGEST_K = 15


def _knn(data: str, query: Position, k: int, other_metric: Metric = "manhattan") -> KnnExperiment:
    """Few points, so that each has a cell of its own, and no regions to give the answer away."""
    lab = KnnExperiment(Bench(datasets.generate(data, 20, seed=1), query), Setup(k=k))
    lab.metrics, lab.scalings, lab.shaded = ("euclidean", other_metric), ["none", "standard"], False
    return lab


def _named(lab: KnnExperiment, code: int) -> str:
    return f"{CLASS_SYMBOLS[code]} {lab.bench.data.classes[code]}"


def _predicted(lab: KnnExperiment, points: Floats, query: Floats, *, weighted: bool = False) -> str:
    codes = lab.bench.data.codes
    return _named(lab, engine.classify(points, codes, query[None], lab.k, weighted=weighted)[0])


def _nearest(lab: KnnExperiment, metric: Metric = "euclidean") -> int:
    query = with_a_direction(lab.bench.query) if metric == "cosine" else lab.bench.query
    return int(engine.nearest(lab.bench.data.points, query, 1, metric).indices[0])


def _outvoted(lab: KnnExperiment) -> Verdict:
    nearest = _named(lab, lab.bench.data.codes[_nearest(lab)])
    winner = _predicted(lab, lab.bench.data.points, lab.bench.query)
    if winner == nearest:
        return Verdict(False, f"The nearest point is {nearest}, and {winner} wins the vote too.")
    return Verdict(
        True,
        f"The nearest point is {nearest}, but the next two are {winner}: with k = 3 each has "
        "one vote, so no point can decide alone.",
    )


def _metrics_disagree(lab: KnnExperiment) -> Verdict:
    if _nearest(lab) == _nearest(lab, "manhattan"):
        return Verdict(False, "Both metrics pick the same point here.")
    return Verdict(
        True,
        "Manhattan distance charges more than Euclidean for a diagonal, so which point is "
        "nearest can depend on the metric.",
    )


def _scaling_flips(lab: KnnExperiment) -> Verdict:
    points, query = lab.bench.data.points, lab.bench.query
    scaler = engine.standard_scaler(points)
    raw = _predicted(lab, points, query)
    scaled = _predicted(lab, scaler.apply(points), scaler.apply(query))
    if raw == scaled:
        return Verdict(False, f"It predicts {raw} here, scaled or not.")
    return Verdict(
        True,
        f"Unscaled, y's large numbers pick the neighbours and they say {raw}; scaled, x counts "
        f"as well and they say {scaled}.",
    )


def _far_but_similar(lab: KnnExperiment) -> Verdict:
    points = lab.bench.data.points
    by_distance = engine.nearest(points, lab.bench.query, len(points)).indices.tolist()
    nearer = by_distance.index(_nearest(lab, "cosine"))
    if nearer < _NEAR_RANKS:
        return Verdict(False, f"The most similar point is number {nearer + 1} by distance.")
    return Verdict(
        True,
        f"{nearer} points are nearer than the most similar one: cosine similarity compares "
        "directions from the origin, and ignores length.",
    )


def _weights_flip(lab: KnnExperiment) -> Verdict:
    points, query = lab.bench.data.points, lab.bench.query
    most = _predicted(lab, points, query)
    weighted = _predicted(lab, points, query, weighted=True)
    if most == weighted:
        return Verdict(False, f"{most} has the most neighbours here, and the most weight too.")
    return Verdict(
        True,
        f"Most of the five neighbours are {most}, yet {weighted} wins the weighted vote, in "
        "which a nearer point counts for more.",
    )


def _with_k(bench: Bench, k: int) -> KnnExperiment:
    return KnnExperiment(bench, Setup(k=k))


def _best_k(lab: KnnExperiment) -> Verdict:
    if lab.k > _LARGEST_K:
        return Verdict(False, f"Keep k from 1 to {_LARGEST_K}.")
    scores = {k: _with_k(lab.bench, k).cross_validated() or 0 for k in range(1, _LARGEST_K + 1)}
    if not np.isclose(scores[lab.k], max(scores.values())):
        return Verdict(False, f"k = {lab.k} scores {scores[lab.k]:.1%}, and another k beats that.")
    return Verdict(
        True,
        f"On held-out folds k = {lab.k} scores {scores[lab.k]:.1%} and k = 1 only {scores[1]:.1%}, "
        "though k = 1 gets every training point right.",
    )


MISSIONS = {
    "outvoted": Mission(
        "Put ★ where its nearest point loses the vote of the 3 nearest.",
        "Go close to a point whose own neighbours are of the other class.",
        lambda: _knn("noise", (3.5, 2), 3),
        _outvoted,
        fixed=["k"],
    ),
    "metrics-disagree": Mission(
        "Put ★ where Euclidean and Manhattan pick different nearest points.",
        "Have one point diagonally from ★, and another a little farther off but level with it. "
        "Switch the metric to compare.",
        lambda: _knn("noise", (3.5, 2), 1),
        _metrics_disagree,
        "m",
        ["k"],
    ),
    "scaling-flips": Mission(
        "Put ★ where scaling changes the prediction.",
        "Unscaled, the neighbours are the points at ★'s height, however far across. Stay among "
        "one class, level with several of the other.",
        lambda: _knn("unequal", (0.5, 500), 3),
        _scaling_flips,
        "s",
        ["k"],
    ),
    "far-but-similar": Mission(
        f"Put ★ where the most similar point by cosine is not among its {_NEAR_RANKS} nearest.",
        "Cosine sees only the direction from (0, 0). Stay close to there, in line with a point "
        "that is far out.",
        lambda: _knn("noise", (3.5, 2), 1, "cosine"),
        _far_but_similar,
        "m",
        ["k"],
    ),
    "weights-flip": Mission(
        "Put ★ where weighting by 1/distance overturns the vote of the 5 nearest.",
        "Go very close to a point that has mostly the other class around it.",
        lambda: _knn("noise", (3, -1.5), 5),
        _weights_flip,
        "w",
        ["k"],
    ),
    "best-k": Mission(
        f"Find the k from 1 to {_LARGEST_K} with the highest cross-validated (CV) accuracy.",
        "The accuracy does not rise smoothly, so go on past the first dip.",
        lambda: _with_k(Bench(datasets.overlapping(60, seed=2)), 1),
        _best_k,
        "+-",
        scored=True,
    ),
}
