"""The regression experiment's points: some to train on, some held out, and all movable."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from studyknn import engine
from studyknn.engine.checks import Floats
from studyknn.figures.datasets import Dataset
from studyknn.figures.lab.bench import Bench, RefusedError
from studyknn.figures.shapes import axes_round

TRAINING, VALIDATION = 0, 1
ROLES = ("training", "validation")

_FEWEST_TO_SPLIT = 8
_FEWEST_HELD_OUT = 20
_REACH = (1.8, 0.9)  # of the mouse, in columns and rows


class _Source(NamedTuple):
    truth: Callable[[Floats], Floats]
    noise: float
    low: float = -1
    high: float = 1


_SOURCES = {
    "wave": _Source(lambda x: 3 + 2 * np.sin(3 * x), 0.45),
    "line": _Source(lambda x: 3 + 2 * x, 0.45),
    "bowl": _Source(lambda x: 1 + 4 * x**2, 0.45),
    "flat": _Source(lambda x: 3 + 0 * x, 0.9),
    "far line": _Source(lambda x: 0.4 * x - 3, 0.45, 10, 20),
}


def generate(name: str, count: int, seed: int = 1) -> Dataset:
    """That many training points, and validation points from the same source."""
    source, random = _SOURCES[name], np.random.default_rng(seed)
    sizes = count, max(count // 4, _FEWEST_HELD_OUT)
    # One point somewhere in each of equal strips, so that few fall in the same terminal cell.
    shares = [(np.arange(size) + random.uniform(0.1, 0.9, size)) / size for size in sizes]
    x = source.low + np.concatenate(shares) * (source.high - source.low)
    y = source.truth(x) + random.normal(0, source.noise, len(x))
    return Dataset(name, np.column_stack([x, y]), np.repeat([TRAINING, VALIDATION], sizes), ROLES)


def all_for_training(name: str, points: Floats, columns: Sequence[str] = "xy") -> Dataset:
    return Dataset(name, points.astype(float), np.zeros(len(points), np.intp), ROLES, columns)


def quarter_held_out(data: Dataset) -> Dataset:
    """The same points, with their classes put aside."""
    split = all_for_training(data.name, data.points, data.columns)
    if len(data.points) >= _FEWEST_TO_SPLIT:
        split.codes[engine.k_folds(len(data.points), 4, seed=0)[0]] = VALIDATION
    return split


class FitBench(Bench):
    GENERATED = tuple(_SOURCES)
    SIZES = (12, 30, 160, 800, 4000)  # to train on; with those held out, 200, 1,000 and 5,000
    SYMBOLS = "●○"

    held: int | None = None  # the point that moves with the query

    def points(self, role: int) -> Floats:
        chosen: Floats = self.data.points[self.data.codes == role]
        return chosen

    def generate(self, name: str) -> Dataset:
        return generate(name, self.size)

    def frame(self, points: Floats) -> None:
        """With room above and below, to drag a point into."""
        self.x = axes_round(points, self.data.columns, 0.05)[0]
        self.y = axes_round(points, self.data.columns, 0.2)[1]
        self.square = False

    def load(self, query: Sequence[float] | None = None) -> None:
        self.held = None
        super().load(query)

    def hold(self, index: int | None) -> None:
        self.held = index
        if index is not None:
            self.query = self.data.points[index].copy()

    def hold_or_drop(self) -> None:
        self.hold(self.nearest(self.query) if self.held is None else None)

    def move_query(self, position: Floats) -> None:
        self.query = position
        if self.held is not None:
            points = self.data.points.copy()
            points[self.held] = position
            self._replace(points, self.data.codes)

    def start_drag(self, position: Floats, cell: Floats) -> None:
        """A press on a point or just beside it takes hold of it, and does not yet move it."""
        cells_away = np.hypot(*((self.data.points - position) / cell / _REACH).T)
        if self.held is None and cells_away.min() <= 1:
            self.hold(int(cells_away.argmin()))
        else:
            self.move_query(position)

    def end_drag(self) -> None:
        self.hold(None)

    def remove_nearest(self, position: Floats) -> None:
        super().remove_nearest(position)
        self.held = None

    def check_removal(self, index: int) -> None:
        if self.data.codes[index] == TRAINING and len(self.points(TRAINING)) == 1:
            raise RefusedError("The last training point has to stay.")
