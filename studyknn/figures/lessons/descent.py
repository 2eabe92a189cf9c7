"""Figures for the lessons on derivatives, gradient descent and convexity."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from studyknn import engine
from studyknn.engine.checks import Floats
from studyknn.figures.geometry import ball
from studyknn.figures.lessons.fit import KM, MINUTES
from studyknn.figures.lessons.linear import numbered
from studyknn.figures.shapes import Dots, Entry, Figure, Label, Lines, Plot, Shape, axes_round


def _curve(x: Floats, y: Floats, tone: str = "class0") -> Lines:
    return Lines([np.column_stack([x, y])], tone)


def _rings(centre: ArrayLike, matrix: ArrayLike, heights: Sequence[float]) -> Lines:
    """Where dᵀ·matrix·d has each height, with d measured from the centre."""
    stretch = np.linalg.inv(np.linalg.cholesky(np.asarray(matrix, dtype=float)))
    rings = [np.asarray(centre) + ball((0, 0), each**0.5, 2) @ stretch for each in heights]
    return Lines(rings)


def tangent() -> Figure:
    """One trip's loss, and the line that has its slope at w = 4."""
    w = np.linspace(1.2, 4.8, 61)
    shapes: list[Shape] = [
        _curve(w, (2 * w - 6) ** 2),
        Lines([[(each, 4 + 8 * (each - 4)) for each in (3.5, 5)]], "class1"),
        Dots([(4, 4)], "●", "text"),
        Label((4.7, 4), "slope 8", "class1"),
    ]
    across, up = numbered(1, 5.4, "w", 2, 3, 4), numbered(0, 13, "loss", 0, 4, 8, 12)
    return Figure([Plot(across, up, shapes, square=False)])


def uphill() -> Figure:
    """w² + wb + b² from above, with a quarter of its gradient at (2, 0)."""
    matrix, start = np.array([[1, 0.5], [0.5, 1]]), np.array([2.0, 0.0])
    end = start + 2 * matrix @ start / 4
    shapes: list[Shape] = [
        _rings((0, 0), matrix, [1, 4]),
        Lines([[start, end]], "class1"),
        Dots([(0, 0)], "+", "text"),
        Dots([start]),
        Dots([end], "▲", "class1"),
    ]
    legend = [
        Entry("+", "text", "bottom"),
        Entry("●", "class0", "(2, 0)"),
        Entry("▲", "class1", "where the gradient points"),
    ]
    across, up = numbered(-2.6, 4, "w", -2, 0, 2), numbered(-2.4, 2.4, "b", -2, 0, 2)
    return Figure([Plot(across, up, shapes)], legend)


def strides() -> Figure:
    """Three steps on w² from w = 1, at three rates."""
    w, plots = np.linspace(-1.8, 1.8, 41), []
    for rate in (0.1, 0.8, 1.1):
        steps = engine.descend([[1]], [0], [1], None, rate, 3)
        path = [(each, each**2) for each in (1, *(step.updated[0] for step in steps))]
        shapes: list[Shape] = [
            _curve(w, w**2, "muted"),
            Lines([path], "class1"),
            Dots(path[1:], "▲", "class1"),
            Dots(path[:1]),
        ]
        across, up = numbered(-1.9, 1.9, "", -1, 0, 1), numbered(0, 3.2, "")
        plots.append(Plot(across, up, shapes, f"rate {rate}", square=False))
    return Figure(plots, [Entry("●", "class0", "start"), Entry("▲", "class1", "three steps")])


def valley() -> Figure:
    """Descent on the deliveries from w = b = 0, with km as measured and standardised."""
    km, plots = np.array(KM, dtype=float), []
    for name, x, rate, count, frame in (
        ("km: 30 steps", km, 0.06, 30, [(0, 0), (7, 10)]),
        ("standardised: 1 step", (km - km.mean()) / km.std(), 0.5, 1, [(-14, 0), (24, 24)]),
    ):
        steps = engine.descend(x[:, None], MINUTES, [0], 0, rate, count)
        path = np.array([(0, 0), *(step.updated for step in steps)])
        best, design = np.array(engine.least_squares(x, MINUTES)), np.c_[x, np.ones(len(x))]
        matrix = design.T @ design / len(x)
        rings = _rings(best, matrix, [3 if count > 1 else 70])
        shapes: list[Shape] = [
            rings,
            Lines([path], "class1"),
            Dots(path[:1]),
            Dots([best], "+", "text"),
        ]
        across, up = (axis._replace(ticks=[]) for axis in axes_round(frame, "wb"))
        plots.append(Plot(across, up, shapes, name, square=count == 1))
    legend = [
        Entry("●", "class0", "start"),
        Entry("+", "text", "least MSE"),
        Entry("─", "muted", "equal MSE"),
    ]
    return Figure(plots, legend)


def chords() -> Figure:
    """A chord above a bowl, and one that passes under a hump."""
    w, plots = np.linspace(-1.6, 1.6, 65), []
    for name, loss in (("convex", w**2), ("not convex", w**4 - 2 * w**2)):
        curve = np.column_stack([w, loss])
        ends = curve[[8, 50]]
        shapes: list[Shape] = [_curve(w, loss), Lines([ends], "class1"), Dots(ends, "●", "class1")]
        across, up = (axis._replace(name="", ticks=[]) for axis in axes_round(curve))
        plots.append(Plot(across, up, shapes, name, square=False))
    return Figure(plots)


def loss_shapes() -> Figure:
    """Three losses of one point of label 1, against its score."""
    z = np.linspace(-5, 5, 101)
    p = engine.logistic(z)
    losses = {"cross-entropy": -np.log(p), "(1 − p)²": (1 - p) ** 2, "0-1 loss": 1.0 * (z < 0)}
    plots = []
    for name, loss in losses.items():
        top = round(loss.max())
        across, up = numbered(-5, 5, "z", 0), numbered(-0.1 * top, 1.05 * top, "", 0, top)
        plots.append(Plot(across, up, [_curve(z, loss)], name, square=False))
    return Figure(plots)
