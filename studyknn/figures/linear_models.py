"""Figures for the questions on error, losses and linear models."""

from collections.abc import Mapping, Sequence

import numpy as np

from studyknn import engine
from studyknn.engine.checks import Floats, Indices
from studyknn.engine.losses import Loss
from studyknn.figures.givens import Picture, Rows, no_picture, once_marked
from studyknn.figures.shapes import (
    Axis,
    Dots,
    Entry,
    Figure,
    FitSetup,
    Label,
    Lines,
    Plot,
    Position,
    Regions,
    Setup,
    Shape,
    axes_round,
)

_MOST_POINTS = 40


def spread(predictions: Sequence[float], truth: float) -> Picture:
    """Each fit's prediction on its own row, between a line at their mean and one at the truth."""

    def draw(_: bool) -> Figure:
        count, mean = len(predictions), engine.bias_variance(predictions, truth).mean
        dots = np.column_stack([predictions, np.arange(1, count + 1)])
        across = axes_round([*dots, (truth, 1)])[0]
        shapes: list[Shape] = [
            Lines([[(truth, 0), (truth, count + 1)]], "class2"),
            Lines([[(mean, 0), (mean, count + 1)]], "class1", dotted=True),
            Dots(dots),
        ]
        plot = Plot(across._replace(name=""), Axis((0, count + 1), "", []), shapes, square=False)
        legend = [
            Entry("●", "class0", "a fit"),
            Entry("┊", "class1", "mean"),
            Entry("│", "class2", "truth"),
        ]
        return Figure([plot], legend)

    return once_marked(draw) if len(predictions) <= _MOST_POINTS else no_picture


def loss_of_constants(values: Sequence[float], loss: Loss) -> Picture:
    """The mean loss of every constant. A 0-1 loss is 1 but at the values, so it is only dots."""

    def draw(_: bool) -> Figure:
        best = engine.best_constant(values, loss)
        constants = np.unique(values)
        if loss != "zero-one":
            constants = np.union1d(constants, np.linspace(constants[0] - 1, constants[-1] + 1, 40))
        curve = [(each, engine.mean_loss(values, each, loss)) for each in constants.tolist()]
        shapes: list[Shape] = [
            Dots(curve) if loss == "zero-one" else Lines([curve], "class0"),
            Dots([(best.constant, best.mean_loss)], "▲", "class1"),
        ]
        plot = Plot(*axes_round(curve, ("c", "mean loss")), shapes, square=False)
        return Figure([plot], [Entry("▲", "class1", "least")])

    return once_marked(draw) if len(values) <= _MOST_POINTS else no_picture


def penalised_line(
    x: Sequence[float], y: Sequence[float], fit: engine.LinearFit, name: str, penalty: float
) -> Picture:
    def draw(_: bool) -> Figure:
        lines = {"λ = 0": engine.least_squares(x, y), name: (fit.weights[0], fit.intercept)}
        in_the_lab = FitSetup(penalty=name, strength=penalty)
        setup = Setup("regression", np.column_stack([x, y]), fit=in_the_lab)
        return _two_lines(x, y, lines)._replace(setup=setup)

    return once_marked(draw) if len(x) <= _MOST_POINTS and min(x) < max(x) else no_picture


def stepped_line(
    points: Rows, targets: Sequence[float], before: Sequence[float], after: Sequence[float]
) -> Picture:
    """The line of one weight, and any bias, before and after a step."""

    def draw(_: bool) -> Figure:
        lines = {"before": [*before, 0][:2], "after": [*after, 0][:2]}
        return _two_lines([row[0] for row in points], targets, lines)

    drawable = len(points[0]) == 1 and len(points) <= _MOST_POINTS
    return once_marked(draw) if drawable else no_picture


def _two_lines(
    x: Sequence[float], y: Sequence[float], lines: Mapping[str, Sequence[float]]
) -> Figure:
    """Each line is its slope and intercept. The first is dotted."""
    points = np.column_stack([x, y])
    across, _ = axes_round(points)
    old, new = (
        [(end, slope * end + intercept) for end in across.range]
        for slope, intercept in lines.values()
    )
    _, up = axes_round([*points, *old, *new])
    shapes: list[Shape] = [Lines([old], dotted=True), Lines([new], "class2"), Dots(points)]
    first, second = lines
    legend = [Entry("┈", "muted", first), Entry("─", "class2", second)]
    return Figure([Plot(across, up, shapes, square=False)], legend)


def boundary(weights: Sequence[float], bias: float, crossing: Position) -> Picture:
    def classify(points: Floats) -> Indices:
        return np.where(points @ np.asarray(weights) + bias >= 0, 0, -1)

    def draw(_: bool) -> Figure:
        line = engine.logistic_boundary(weights, bias)
        x1, x2 = crossing
        wide = max(3, abs(x1) * 1e-6)
        tall = max(wide * abs(line.slope) * 1.2, 3, abs(x2) * 1e-6)
        ends = [(x1 + side * wide, x2 + side * wide * line.slope) for side in (-1, 1)]
        upward = 0.75 * tall if line.class_one_above else -0.75 * tall
        shapes: list[Shape] = [
            Regions(classify),
            Lines([ends], "class2"),
            Dots([crossing], "●", "class1"),
            Label((x1, x2 + upward), "class 1"),
            Label((x1, x2 - upward), "class 0"),
        ]
        across, up = Axis((x1 - wide, x1 + wide), "x1"), Axis((x2 - tall, x2 + tall), "x2")
        return Figure([Plot(across, up, shapes, square=False)])

    return once_marked(draw)
