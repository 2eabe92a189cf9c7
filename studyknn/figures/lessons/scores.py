"""Figures for the lessons on losses, odds and the logistic boundary."""

import numpy as np

from studyknn import engine
from studyknn.engine.checks import Floats, Indices
from studyknn.engine.losses import Loss
from studyknn.figures.shapes import Axis, Dots, Entry, Figure, Label, Lines, Plot, Regions, Shape

_TIMES = [10, 10, 14, 16, 40]
_WEIGHTS, _BIAS = np.array([1, -0.5]), -4


def _ticks(*values: float) -> list[tuple[float, str]]:
    return [(each, f"{each:g}".replace("-", "−")) for each in values]


def _mean_losses(loss: Loss, title: str) -> Plot:
    best = engine.best_constant(_TIMES, loss)
    curve = [(c, engine.mean_loss(_TIMES, c, loss)) for c in range(6, 25)]
    heights = [height for _, height in curve]
    spare = (max(heights) - min(heights)) / 10
    # A 0-1 loss drops only at the values themselves, so a line would mislead.
    shapes: list[Shape] = [
        Dots(curve, "·") if loss == "zero-one" else Lines([curve], "class0"),
        Dots([(best.constant, best.mean_loss)], "▲", "class1"),
    ]
    up = Axis((min(heights) - spare, max(heights) + spare), "", [])
    return Plot(Axis((5, 25), "c", _ticks(best.constant)), up, shapes, title, square=False)


def menu_losses() -> Figure:
    """The mean loss of each constant on five delivery times, under the three losses."""
    titles: dict[Loss, str] = {"squared": "squared", "absolute": "absolute", "zero-one": "0-1"}
    plots = [_mean_losses(loss, title) for loss, title in titles.items()]
    return Figure(plots, [Entry("▲", "class1", "least mean loss")])


def odds_views() -> Figure:
    """One logistic model's probability, odds and log-odds, against its feature."""
    hours = np.linspace(0, 8, 41)
    z = 0.7 * (hours - 4)
    views = {
        "p": (engine.logistic(z), Axis((0, 1), "", _ticks(0, 0.5, 1))),
        "odds": (np.exp(z), Axis((0, 17), "", _ticks(0, 8, 16))),
        "log-odds": (z, Axis((-3, 3), "", _ticks(-3, 0, 3))),
    }
    across = Axis((0, 8), "hours", _ticks(0, 4))
    return Figure(
        [
            Plot(across, up, [Lines([np.column_stack([hours, curve])], "class0")], title, False)
            for title, (curve, up) in views.items()
        ]
    )


def _passing(title: str = "", threshold: float = 0.5, scale: float = 1) -> Plot:
    """Shaded where a pass is predicted, with the line where p is the threshold."""
    weights, bias = scale * _WEIGHTS, scale * _BIAS - np.log(engine.odds(threshold))

    def classify(points: Floats) -> Indices:
        return np.where(points @ weights + bias >= 0, 0, -1)

    line = engine.logistic_boundary(weights, bias)
    ends = [((x2 - line.intercept) / line.slope, x2) for x2 in (0, 8)]
    shapes: list[Shape] = [Regions(classify), Lines([ends], "class2")]
    across, up = Axis((0, 12), "x1", _ticks(0, 4, 8)), Axis((0, 8), "x2", _ticks(0, 4))
    return Plot(across, up, shapes, title, square=False)


def pass_line(show: str = "sides") -> Figure:
    """The boundary of z = x1 − 0.5·x2 − 4, or what a threshold and a doubling do to it."""
    if show == "moves":
        plots = [
            _passing("as it was"),
            _passing("threshold 0.8", 0.8),
            _passing("doubled", scale=2),
        ]
        return Figure(plots, [Entry("╱", "class2", "boundary, with class 1 shaded")])
    plot = _passing()
    sides = [Label((2.5, 5), "fail: z < 0"), Label((9, 2), "pass: z > 0")]
    return Figure([plot._replace(shapes=[*plot.shapes, *sides])], [Entry("╱", "class2", "z = 0")])
