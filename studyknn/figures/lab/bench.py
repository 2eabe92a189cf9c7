"""The points and the query that every experiment works on."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from studyknn.engine.checks import Floats
from studyknn.figures import datasets
from studyknn.figures.datasets import Dataset
from studyknn.figures.shapes import CLASS_SYMBOLS, Axis, Figure, Plot, Shape, axes_round
from studyknn.model.errors import UserError

FEWEST_POINTS = 2

_LONGEST_SQUARE_PLOT = 4  # beyond this ratio of ranges, a true-to-scale plot would be a sliver


T = TypeVar("T")


def following(current: T, options: Sequence[T]) -> T:
    return options[(options.index(current) + 1) % len(options)]


class RefusedError(UserError):
    """A control that cannot act just now. It has changed nothing."""


class Readout(NamedTuple):
    """A line beside the picture. With keys, each with what it does, it is a setting."""

    name: str
    value: str
    keys: Mapping[str, Callable[[], None]] = {}
    tone: str = "text"
    second: str = ""  # a value in a second column


class Bench:
    GENERATED: ClassVar[Sequence[str]] = tuple(datasets.GENERATORS)
    SIZES: ClassVar[Sequence[int]] = (60, 200, 1000, 5000, 20)
    SYMBOLS: ClassVar[str] = CLASS_SYMBOLS

    has_cursor = True  # without one, no arrow or click does anything

    def __init__(
        self, own: Dataset | None = None, query: Sequence[float] | None = None, source: str = ""
    ) -> None:
        """Without data of one's own, it starts on the generated set named, or else the first."""
        self.own = own
        self.sources = [*([own.name] if own else []), *self.GENERATED]
        self.source = self.sources.index(source) if source and not own else 0
        self.size = self.SIZES[0]
        self.brush = 0  # the class of a point that is added
        self.version = 0  # rises whenever the points change
        self.load(query)

    @property
    def on_own_data(self) -> bool:
        return self.own is not None and self.source == 0

    def load(self, query: Sequence[float] | None = None) -> None:
        own = self.own if self.on_own_data else None
        self.data = own or self.generate(self.sources[self.source])
        self.frame(np.vstack([self.data.points, *([query] if query else [])]))
        off_centre = self.x.range[0] + 0.62 * self.x.span, self.y.range[0] + 0.58 * self.y.span
        self.query: Floats = np.array(query or off_centre, dtype=float)
        self.brush = 0
        self.version += 1

    def generate(self, name: str) -> Dataset:
        return datasets.generate(name, self.size)

    def frame(self, points: Floats) -> None:
        self.x, self.y = axes_round(points, self.data.columns, 0.06)
        self.square = (
            max(self.x.span / self.y.span, self.y.span / self.x.span) < _LONGEST_SQUARE_PLOT
        )

    def use(self, own: Dataset) -> None:
        self.own = own
        if self.on_own_data:
            self.load()

    def move_query(self, position: Floats) -> None:
        self.query = position

    def start_drag(self, position: Floats, cell: Floats) -> None:
        """The mouse was pressed there. `cell` is the size of a terminal's cell."""
        self.move_query(position)

    def end_drag(self) -> None:
        """Only a bench whose points can be dragged has anything to let go of."""

    def next_source(self) -> None:
        self.source = (self.source + 1) % len(self.sources)
        self.load()

    def next_size(self) -> None:
        self.size = following(self.size, self.SIZES)
        self.load()

    def next_brush(self) -> None:
        self.brush = (self.brush + 1) % len(self.data.classes)

    def add(self, position: Floats) -> None:
        self._replace(
            np.vstack([self.data.points, position]), np.append(self.data.codes, self.brush)
        )

    def nearest(self, position: Floats) -> int:
        """Nearest as it looks on the screen, whatever the metric."""
        # A picture that is not to scale is about twice as wide as it is high.
        spans = 1 if self.square else np.array([self.x.span / 2, self.y.span])
        return int(np.hypot(*((self.data.points - position) / spans).T).argmin())

    def remove_nearest(self, position: Floats) -> None:
        index = self.nearest(position)
        self.check_removal(index)
        self._replace(np.delete(self.data.points, index, 0), np.delete(self.data.codes, index))

    def check_removal(self, index: int) -> None:
        if len(self.data.points) <= FEWEST_POINTS:
            raise RefusedError(f"The last {FEWEST_POINTS} points have to stay.")

    def plot(self, shapes: Sequence[Shape]) -> Plot:
        return Plot(self.x, self.y, shapes, square=self.square)

    def wide_axes(self) -> tuple[Axis, Axis]:
        """Axes past any edge of the picture, for lines that should run right across it."""
        reach = 3 * max(self.x.span, self.y.span)
        x, y = (Axis((axis.range[0] - reach, axis.range[1] + reach)) for axis in (self.x, self.y))
        return x, y

    def _replace(self, points: Floats, codes: Any) -> None:
        self.data = self.data._replace(points=points, codes=codes)
        self.version += 1


class Experiment:
    """One mode of the lab."""

    title = ""
    caption_width = 74  # the screen sets it, for a caption that can use more
    finished = False  # the latest view was the last step of something that can be replayed

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._remembered: dict[str, tuple[Any, Any]] = {}

    def settings(self) -> list[Readout]:
        raise NotImplementedError

    def controls(self) -> dict[str, Callable[[], None]]:
        return {key: act for setting in self.settings() for key, act in setting.keys.items()}

    def view(self) -> tuple[Figure, list[Readout]]:
        raise NotImplementedError

    def slow_readouts(self) -> list[Readout]:
        """Those that may follow a moment after the picture."""
        return []

    def remember(self, name: str, settings: Any, work: Callable[[], Any]) -> Any:
        """The work's result, done again only when the points or these settings change."""
        key = self.bench.version, settings
        if name not in self._remembered or self._remembered[name][0] != key:
            self._remembered[name] = key, work()
        return self._remembered[name][1]
