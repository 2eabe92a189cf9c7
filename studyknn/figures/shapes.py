"""What a figure is made of. Coordinates are the data's own; a painter chooses the size."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from studyknn.engine import Metric
from studyknn.engine.checks import Floats, Indices

Position = tuple[float, float]
Range = tuple[float, float]

# A class differs from the others in shape as well as in tone.
CLASS_SYMBOLS = "●▲■◆▼✚"
CLASS_TONES = tuple(f"class{index}" for index in range(len(CLASS_SYMBOLS)))
QUERY_SYMBOL = "★"


class Dots(NamedTuple):
    points: ArrayLike
    symbol: str = "●"
    tone: str = "class0"
    ringed: bool = False  # picked out from the rest
    names: Sequence[str] = ()
    apart: bool = False  # where cells are coarse, each steps aside rather than hide another point


class Lines(NamedTuple):
    paths: Sequence[ArrayLike]
    tone: str = "muted"
    dotted: bool = False


class Label(NamedTuple):
    at: Position
    text: str
    tone: str = "text"


class Box(NamedTuple):
    """A tinted rectangle with its text in the middle."""

    x: Range
    y: Range
    tone: str
    text: str = ""


class Regions(NamedTuple):
    """A class index for every position, or −1 for none, asked at the painter's own resolution."""

    classify: Callable[[Floats], Indices]


Shape = Dots | Lines | Label | Box | Regions


class Axis(NamedTuple):
    range: Range
    name: str = ""
    ticks: Sequence[tuple[float, str]] | None = None  # round numbers if not given

    @property
    def span(self) -> float:
        return self.range[1] - self.range[0]

    def marks(self, most: int) -> Sequence[tuple[float, str]]:
        if self.ticks is not None:
            return self.ticks
        rough = self.span / max(most, 2)
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough)
        first = math.ceil(self.range[0] / step - 1e-9)
        last = math.floor(self.range[1] / step + 1e-9)
        return [
            (n * step, f"{n * step + 0.0:.10g}".replace("-", "−")) for n in range(first, last + 1)
        ]


class Plot(NamedTuple):
    x: Axis
    y: Axis
    shapes: Sequence[Shape]
    title: str = ""
    square: bool = True  # a unit is as long on both axes, so that a circle is round
    axes: bool = True


class Entry(NamedTuple):
    """One item of a legend."""

    symbol: str
    tone: str
    text: str
    ringed: bool = False


class FitSetup(NamedTuple):
    """How the lab's regression view starts."""

    data: str = "wave"  # a generated set, used if no points are given
    degree: int = 1
    penalty: str = "none"  # or ridge, or lasso
    strength: float = 0.1  # λ
    scaled: bool = False  # x is mapped onto −1 to 1 before its powers are taken
    rate: float = 0.1
    steps: int = 0


class Setup(NamedTuple):
    """How to open the lab on what a figure shows."""

    mode: str = "knn"
    points: Floats | None = None
    labels: Sequence[Any] = ()
    query: Position | None = None
    k: int = 5
    metric: Metric = "euclidean"
    weighted: bool = False
    planes: Floats | None = None
    fit: FitSetup = FitSetup()


def setup_for(subject: str) -> Setup:
    """The lab's view that suits a topic or a deck."""
    name = subject.lower().replace("-", " ")
    if "bias and variance" in name:
        return Setup("regression", fit=FitSetup(degree=9))
    if "gradient descent" in name:
        return Setup("regression", fit=FitSetup("line", steps=1))
    if "regression" in name or "linear models" in name:
        return Setup("regression", fit=FitSetup("line"))
    return Setup("lsh" if "lsh" in name else "kd-tree" if "tree" in name else "knn")


class Figure(NamedTuple):
    plots: Sequence[Plot]
    legend: Sequence[Entry] = ()
    caption: str = ""
    setup: Setup | None = None
    shaded: int = 0  # how many classes have regions, for a key where shades are not colours


def axes_round(
    points: ArrayLike, names: Sequence[str] = "xy", margin: float = 0.08
) -> tuple[Axis, Axis]:
    """Axes that hold the points with a little to spare."""
    array = np.asarray(points, dtype=float)
    low, high = array.min(axis=0), array.max(axis=0)
    spare = np.where(high > low, (high - low) * margin, np.maximum(1, np.abs(high) * 1e-6))
    x, y = (
        Axis((float(a), float(b)), name)
        for a, b, name in zip(low - spare, high + spare, names, strict=True)
    )
    return x, y


def class_dots(
    points: Floats, codes: Indices, picked: ArrayLike = (), names: Sequence[str] = ()
) -> list[Dots]:
    """The points by class, with the picked ones ringed and drawn last."""
    ringed = np.zeros(len(points), bool)
    ringed[np.asarray(picked, dtype=np.intp)] = True
    groups = []
    for ring in (False, True):
        for code in np.unique(codes[ringed == ring]):
            members = np.flatnonzero((codes == code) & (ringed == ring))
            own = [names[index] for index in members.tolist()] if names else ()
            groups.append(Dots(points[members], CLASS_SYMBOLS[code], CLASS_TONES[code], ring, own))
    return groups


def class_legend(classes: Sequence[Any]) -> list[Entry]:
    return [Entry(CLASS_SYMBOLS[at], CLASS_TONES[at], str(name)) for at, name in enumerate(classes)]


def query_dot(query: ArrayLike) -> Dots:
    return Dots([np.asarray(query, dtype=float)], QUERY_SYMBOL, "text")


QUERY_ENTRY = Entry(QUERY_SYMBOL, "text", "query")
