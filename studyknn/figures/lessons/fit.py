"""Figures for the lessons on lines, logistic regression, and bias and variance."""

import numpy as np
from numpy.typing import ArrayLike

from studyknn import engine
from studyknn.figures.fits import Model
from studyknn.figures.regions import Panels
from studyknn.figures.shapes import (
    Axis,
    Dots,
    Entry,
    Figure,
    Label,
    Lines,
    Plot,
    Shape,
    axes_round,
)

KM, MINUTES = [1, 2, 4, 5], [9, 15, 17, 23]
_HOURS, _PASSED = [1, 2, 3, 4, 5, 6, 7, 8], [0, 0, 0, 1, 0, 1, 1, 1]

_NO_PENALTY = 1e-9  # the engine needs one above 0
_DELIVERIES = np.column_stack([KM, MINUTES])
_KM_AXIS = Axis((0, 6.4), "km", [(each, str(each)) for each in range(6)])


def _signed(value: float, form: str) -> str:
    return f"{round(value, 2) + 0.0:{form}}".replace("-", "−")


def deliveries(show: str = "points") -> Figure:
    """Four deliveries: alone, or with their residuals from the shop's rule or the best line."""
    shapes: list[Shape] = []
    legend = [Entry("●", "class0", "a delivery")]
    if show != "points":
        slope, intercept = (5, 0) if show == "rule" else engine.least_squares(KM, MINUTES)
        for x, y in _DELIVERIES.tolist():
            predicted = slope * x + intercept
            shapes.append(Lines([[(x, y), (x, predicted)]], "class1"))
            if show == "rule":  # the best line is too close to the points to leave room
                beside = -0.2 if y > predicted else 0.25
                shapes.append(Label((x + beside, y), _signed(y - predicted, "+g"), "class1"))
        shapes.insert(0, Lines([[(x, slope * x + intercept) for x in (0, 5.3)]], "class2"))
        equation = f"ŷ = {slope:g}x + {intercept:g}".removesuffix(" + 0")
        legend += [Entry("╱", "class2", equation), Entry("│", "class1", "residual")]
    heights = (6, 24) if show == "best" else (0, 27)
    up = Axis(heights, "minutes", [(each, str(each)) for each in (0, 10, 20) if each >= heights[0]])
    return Figure([Plot(_KM_AXIS, up, [*shapes, Dots(_DELIVERIES)], square=False)], legend)


def quadrants() -> Figure:
    """A rising cloud about its means, with the sign of dx·dy in each quarter."""
    half = np.array([(1, 1), (2, 2), (3, 1), (4, 3), (5, 2), (1, -1)])
    shapes: list[Shape] = [
        Lines([[(0, -4), (0, 4)], [(-6, 0), (6, 0)]], dotted=True),
        Dots(np.vstack([half, -half])),
    ]
    for across, above in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        sign, tone = ("> 0", "class2") if across == above else ("< 0", "class1")
        shapes.append(Label((2.5 * across, 4 * above), f"dx·dy {sign}", tone))
    axes = Axis((-6, 6), "dx", [(0, "0")]), Axis((-4, 4), "dy", [(0, "0")])
    return Figure([Plot(*axes, shapes, square=False)], [Entry("┈", "muted", "the means")])


def _cloud(x: ArrayLike, y: ArrayLike, name: str = "") -> Plot:
    points = np.column_stack([x, y])
    across, up = (axis._replace(name="", ticks=[]) for axis in axes_round(points))
    r = f"r = {_signed(engine.correlation(x, y), '.2f')}"
    return Plot(across, up, [Dots(points)], f"{name}, {r}" if name else r, square=False)


def correlations(show: str = "scatter") -> Figure:
    """Straight trends with more or less scatter, or curves with none."""
    if show == "curves":
        x = np.arange(9.0)
        growth = 2**x
        return Figure(
            [
                _cloud(x, (x - 4) ** 2, "U"),
                _cloud(x, growth, "2ˣ"),
                _cloud(x, np.log(growth), "ln 2ˣ"),
            ]
        )
    x = np.arange(12.0)
    scatter = np.array([1, -3, 4, -1, -4, 3, 3, -4, -1, 4, -3, 1])
    return Figure(
        [_cloud(x, x + 0.2 * scatter), _cloud(x, x + 2 * scatter), _cloud(x, scatter / 2 - x)]
    )


def revision(fit: str = "logistic") -> Figure:
    """Who passed after so many hours, with the least-squares line or the fitted S."""
    hours = np.linspace(0, 10, 61)
    if fit == "line":
        line = engine.least_squares(_HOURS, _PASSED)
        curve, up = line.slope * hours + line.intercept, (-0.35, 1.45)
        entry = Entry("╱", "class2", "least-squares line")
    else:
        weight, bias = engine.fit_logistic(np.array(_HOURS)[:, None], _PASSED, _NO_PENALTY)
        curve, up = engine.logistic(weight * hours + bias), (-0.05, 1.05)
        entry = Entry("╱", "class2", "p, the chance of a pass")
    shapes: list[Shape] = [
        Lines([np.column_stack([hours, curve])], "class2"),
        Dots(np.column_stack([_HOURS, _PASSED])),
    ]
    across = Axis((0, 11), "hours", [(each, str(each)) for each in range(0, 10, 2)])
    plot = Plot(across, Axis(up), shapes, square=False)
    return Figure([plot], [Entry("●", "class0", "a student"), entry])


def misses() -> Figure:
    """Five predictions of one true value, by each of four models."""
    spread = np.array([-2, -1, 0, 1, 2])
    rows = {
        "neither": 25 + 0.3 * spread,
        "bias": 20 + 0.3 * spread,
        "variance": 25 + 2 * spread,
        "both": 20 + 2 * spread,
    }
    shapes: list[Shape] = [Lines([[(25, 0.5), (25, -3.5)]], "class2")]
    shapes += [Dots([(each, -at) for each in row]) for at, row in enumerate(rows.values())]
    up = Axis((-3.5, 0.5), "", [(-at, name) for at, name in enumerate(rows)])
    across = Axis((15, 32), "minutes", [(20, "20"), (25, "25")])
    legend = [Entry("●", "class0", "one week's prediction"), Entry("│", "class2", "true value")]
    return Figure([Plot(across, up, shapes, square=False)], legend)


def refits() -> Figure:
    """KNN regression on three samples of ten noisy points from one curve."""
    random, grid = np.random.default_rng(4), np.linspace(0, 6.3, 90)
    x = np.linspace(0.3, 6, 10)
    samples = [np.sin(x) + random.normal(0, 0.5, len(x)) for _ in range(3)]
    truth = Lines([np.column_stack([grid, np.sin(grid)])], "text", dotted=True)
    plots = []
    for model in (Model("k", 1), Model("k", 9)):
        fitted = [
            Lines([np.column_stack([grid, model.predict(x, y, grid)])], f"class{at}")
            for at, y in enumerate(samples)
        ]
        across, up = Axis((0, 6.3), "", []), Axis((-2, 2), "", [])
        plots.append(Plot(across, up, [truth, *fitted], str(model), square=False))
    return Figure(plots, [Entry("┈", "text", "true values"), Entry("─", "class0", "three fits")])


def model_regions() -> Figure:
    """One class bulges in from the left, and has two strays on the right."""
    points = [[4 * across + up % 2, 4 * up + across % 2] for across in range(5) for up in range(4)]
    inside = {0, 1, 2, 3, 5, 6, 9, 15, 17}
    labels = ["A" if at in inside else "B" for at in range(len(points))]
    return Panels(points, labels).figure({"k = 1": 1, "k = 5": 5, "logistic": "logistic"})
