"""Figures for the cards on bias and variance, penalties and gradient descent."""

import numpy as np

from studyknn import engine
from studyknn.figures import curves, fits, simulations
from studyknn.figures.fits import Model
from studyknn.figures.shapes import (
    Axis,
    Dots,
    Entry,
    Figure,
    Lines,
    Plot,
    Shape,
    axes_round,
    class_dots,
)


def polynomial_fits() -> Figure:
    x, y = np.arange(1.0, 11), np.array([11.0, 16, 13, 15, 9, 9, 4, 7, 5, 11])
    models = [Model("degree", each) for each in (1, 3, 9)]
    return fits.side_by_side(x, y, {str(each): each for each in models})


def validation_curve() -> Figure:
    counts = [1, 3, 6, 9, 12, 15, 18]
    training, validation = simulations.over_features(counts, 25, 5, 0.65)
    return curves.error_curves("features", counts, training, validation)


def learning_curve(trouble: str = "variance") -> Figure:
    if trouble == "variance":
        sizes, features, unexplained = [100, 110, 120, 130, 140], 68, 1
    else:
        sizes, features, unexplained = [10, 20, 40, 80, 160], 4, 3
    training, validation = simulations.learning_curve(sizes, features, unexplained)
    return curves.error_curves("size", sizes, training, validation, goal=1.1)


def learning_rates() -> Figure:
    rates = {"too small": 0.012, "about right": 0.2, "too large": 1.015}
    errors = simulations.training_runs(list(rates.values()), 9, 4)
    return curves.runs(range(9), dict(zip(rates, errors, strict=True)))


def penalty_paths() -> Figure:
    """Three weights as the penalty grows."""
    random = np.random.default_rng(1)
    points = random.normal(size=(30, 3))
    targets = points @ [3, 1.5, -1] + random.normal(size=30)
    penalties = np.linspace(0, 160, 41)
    across = Axis((0, 160), "λ", [(0, "0"), (50, "50"), (100, "100"), (150, "150")])
    plots = []
    for name, fitter in (("ridge", engine.ridge), ("lasso", engine.lasso)):
        weights = np.array([fitter(points, targets, each).weights for each in penalties])
        paths = [np.column_stack([penalties, each]) for each in weights.T]
        shapes: list[Shape] = [Lines([path], f"class{at}") for at, path in enumerate(paths)]
        plots.append(Plot(across, Axis((-1.4, 3.4), "w"), shapes, name, square=False))
    return Figure(plots)


def separability() -> Figure:
    corners = np.array([(0, 0), (0, 1), (1, 0), (1, 1)], dtype=float)
    across, up = (
        axis._replace(ticks=[(0, "0"), (1, "1")]) for axis in axes_round(corners, ("x1", "x2"), 0.3)
    )
    line = engine.logistic_boundary([1, 1], -1.5)
    cut = Lines([[(x, line.slope * x + line.intercept) for x in across.range]], "class2")
    both: list[Shape] = [cut, *class_dots(corners, np.array([0, 0, 0, 1]))]
    either = class_dots(corners, np.array([0, 1, 1, 0]))
    return Figure([Plot(across, up, both, "separable"), Plot(across, up, either, "XOR")])


def convexity() -> Figure:
    w = np.linspace(-1.7, 1.6, 70)
    plots = []
    for name, loss in (("convex", w**2), ("not convex", w**4 - 2 * w**2 + 0.6 * w)):
        curve = np.column_stack([w, loss])
        dips = np.flatnonzero((loss[1:-1] < loss[:-2]) & (loss[1:-1] < loss[2:])) + 1
        across, up = (axis._replace(ticks=[]) for axis in axes_round(curve, ("w", "L")))
        shapes: list[Shape] = [Lines([curve], "class0"), Dots(curve[dips], "▲", "class1")]
        plots.append(Plot(across, up, shapes, name, square=False))
    return Figure(plots, [Entry("▲", "class1", "local minimum")])
