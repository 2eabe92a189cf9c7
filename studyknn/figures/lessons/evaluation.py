"""Figures for the lessons on a classifier's two kinds of mistake."""

import numpy as np

from studyknn.figures.shapes import Axis, Dots, Entry, Figure, Label, Lines, Plot, Shape


def patients() -> Figure:
    """100 patients in columns of five, with the 20 alarms on the left of a line."""
    ill = np.isin(np.arange(100), [*range(8), 20, 21])
    columns, rows = np.divmod(np.arange(100), 5)
    points = np.column_stack([columns + (columns >= 4), -rows])
    shapes: list[Shape] = [
        Lines([[(4, -4.4), (4, 1.4)]], dotted=True),
        Label((1.5, 1), "alarm"),
        Label((12.5, 1), "no alarm"),
        Dots(points[ill], "▲", "class1"),
        Dots(points[~ill]),
    ]
    up = Axis((-4.5, 1.5), "", [(row, "") for row in range(-4, 2)])  # keeps the rows evenly spaced
    plot = Plot(Axis((-0.5, 20.5)), up, shapes, square=False, axes=False)
    return Figure([plot], [Entry("▲", "class1", "ill"), Entry("●", "class0", "well")])


def scores() -> Figure:
    """Ten patients by their score, and a threshold of 0.5."""
    ill = np.array([1, 1, 0, 1, 1, 0, 0, 1, 0, 0], dtype=bool)
    points = np.column_stack([np.linspace(0.95, 0.05, len(ill)), ill])
    shapes: list[Shape] = [
        Lines([[(0.5, -0.5), (0.5, 2.4)]], dotted=True),
        Label((0.25, 2), "no alarm"),
        Label((0.75, 2), "alarm"),
        Dots(points[ill], "▲", "class1"),
        Dots(points[~ill]),
    ]
    across = Axis((0, 1), "score", [(each, f"{each:g}") for each in (0, 0.2, 0.5, 0.8, 1)])
    up = Axis((-0.5, 2.5), "", [(0, "well"), (1, "ill")])
    return Figure([Plot(across, up, shapes, square=False)], [Entry("┈", "muted", "the threshold")])
