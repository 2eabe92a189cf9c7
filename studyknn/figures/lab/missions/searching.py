"""The missions of the kd-tree and LSH views."""

from typing import Any

import numpy as np

from studyknn import engine
from studyknn.figures import datasets
from studyknn.figures.datasets import Dataset
from studyknn.figures.geometry import directions
from studyknn.figures.lab.bench import Bench, Readout
from studyknn.figures.lab.hashing import MOST_PLANES, PROBES, HashingExperiment
from studyknn.figures.lab.knn import with_a_direction
from studyknn.figures.lab.missions.mission import Mission, Verdict
from studyknn.figures.lab.trees import TreeExperiment
from studyknn.figures.shapes import Setup
from studyknn.wording import counted

_RING, _MOST_OF_THE_RING = 31, 28
_RECALL, _MOST_CANDIDATES = 0.9, 12


def _backtrack(lab: TreeExperiment) -> Verdict:
    root, query = lab.tree.root, lab.bench.query
    nearest = lab.tree.search(query).indices[0]
    if nearest == root.point:
        return Verdict(False, "The nearest point is the root, which lies on the split itself.")
    cut = lab.tree.points[root.point, 0]
    if (query[0] < cut) == (lab.tree.points[nearest, 0] < cut):
        return Verdict(False, "The nearest point is on ★'s own side of the first split.")
    return Verdict(
        True,
        "The way down stayed on ★'s side and missed the nearest point: only climbing back and "
        "crossing the split found it.",
    )


def _ring() -> TreeExperiment:
    points = 3 * directions(_RING + 1, 0.3, 0.3 + 2 * np.pi)[:-1]
    ring = Dataset("ring", points, np.zeros(_RING, np.intp), ["point"])
    return TreeExperiment(Bench(ring, (2.4, 1.5)))


def _kd_worst(lab: TreeExperiment) -> Verdict:
    measured = len(lab.tree.search(lab.bench.query).visited)
    if measured < _MOST_OF_THE_RING:
        return Verdict(False, f"The whole search measures {measured} of the {_RING} points.")
    return Verdict(
        True,
        f"It measured {measured} of {_RING}: with no point near ★, the circle reaches over most "
        "splits, and the tree does little better than brute force.",
    )


def _one_table() -> HashingExperiment:
    planes = np.array([[1, 0.35], [-0.5, 1], [1, -0.8]])
    bench = Bench(datasets.generate("noise", 20, seed=1), (3.5, 0.5))
    return HashingExperiment(bench, Setup(k=1, planes=planes))


def _lsh_miss(lab: HashingExperiment) -> Verdict:
    if lab.index.found(with_a_direction(lab.bench.query)[None], 1).all():
        return Verdict(False, "The nearest point by angle is in ★'s bucket, so it is found.")
    return Verdict(
        True,
        "A plane runs between ★ and its nearest point by angle, so their codes differ and the "
        "search never looks at that point.",
    )


class _CostedHashing(HashingExperiment):
    """Shows what the recall costs, since few planes reach any recall by looking at everything."""

    def __init__(self, planes: int = MOST_PLANES, tables: int = 1) -> None:
        super().__init__(Bench(datasets.generate("noise", 60)), Setup())
        self.m, self.tables = planes, tables

    def recall(self) -> float:
        return self.index.measured_recall(PROBES, self.k)

    def mean_candidates(self) -> float:
        shared = np.zeros((len(PROBES), len(self.index.points)), bool)
        for planes in self.index.planes:
            asked, stored = engine.codes(planes, PROBES), engine.codes(planes, self.index.points)
            shared |= (asked[:, None] == stored).all(axis=2)
        return float(shared.sum(axis=1).mean())

    def is_good_enough(self) -> bool:
        return self.recall() >= _RECALL and self.mean_candidates() <= _MOST_CANDIDATES

    def slow_readouts(self) -> list[Readout]:
        cost = self.remember("cost", (self.m, self.tables), self.mean_candidates)
        return [*super().slow_readouts(), Readout("mean cand.", f"{cost:.1f}")]


def _lsh_recall(lab: _CostedHashing) -> Verdict:
    recall, cost = lab.recall(), lab.mean_candidates()
    if recall < _RECALL:
        return Verdict(False, f"The recall is {recall:.1%}.")
    if cost > _MOST_CANDIDATES:
        return Verdict(False, f"A query has {cost:.1f} candidates on average.")
    for tables in range(1, lab.tables):
        if any(_CostedHashing(m, tables).is_good_enough() for m in range(1, MOST_PLANES + 1)):
            return Verdict(False, "That meets both limits, but fewer tables can too.")
    return Verdict(
        True,
        f"{counted(lab.m, 'plane')} keep the buckets small, and {counted(lab.tables, 'table')} win "
        f"back most of the neighbours that one would miss: {recall:.1%} recall from {cost:.1f} "
        "candidates.",
    )


MISSIONS: dict[str, Mission[Any]] = {
    "backtrack": Mission(
        "Put ★ where its nearest point is across the first split, the tallest line.",
        "Stay close to that line, level with a point just beyond it.",
        lambda: TreeExperiment(Bench(datasets.generate("noise", 20, seed=1), (3.5, 2))),
        _backtrack,
        "+- ",
    ),
    "kd-worst": Mission(
        f"Make the search measure at least {_MOST_OF_THE_RING} of the {_RING} points.",
        "A side is pruned only when its split lies outside the circle. Where is every point about "
        "equally far?",
        _ring,
        _kd_worst,
        "+- ",
    ),
    "lsh-miss": Mission(
        "Put ★ where LSH misses its nearest point by angle.",
        "Find a point that lies close to a plane, and go just across that plane from it.",
        _one_table,
        _lsh_miss,
        fixed=["planes", "tables"],
    ),
    "lsh-recall": Mission(
        f"Reach {_RECALL:.0%} recall with the fewest tables, averaging {_MOST_CANDIDATES} "
        "candidates or fewer.",
        "More planes tend to lower both the recall and the mean candidates, and more tables to "
        "raise both. Try the planes at each number of tables.",
        _CostedHashing,
        _lsh_recall,
        "+-[]t",
        scored=True,
    ),
}
