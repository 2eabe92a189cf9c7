"""Figures for the lessons on distances and KNN."""

from collections import Counter

import numpy as np

from studyknn import engine
from studyknn.figures.neighbours import NEIGHBOUR_ENTRY, neighbourhood
from studyknn.figures.shapes import (
    QUERY_ENTRY,
    Axis,
    Figure,
    Label,
    Lines,
    Plot,
    Setup,
    Shape,
    class_dots,
    class_legend,
    query_dot,
)

_FRUIT = np.array([[4, 7], [5, 9], [4, 5], [7, 7], [9, 8], [10, 10]], dtype=float)
_FRUIT_CODES = np.array([0, 0, 0, 1, 1, 1])
_FRUIT_CLASSES = ("lemon", "orange")
_NEW_FRUIT = (6, 7)


def fruit(show: str = "query") -> Figure:
    """Six labelled fruit and a query; then its vote, or its distance to the last of them."""
    labels = [_FRUIT_CLASSES[code] for code in _FRUIT_CODES]
    shapes: list[Shape] = [*class_dots(_FRUIT, _FRUIT_CODES), query_dot(_NEW_FRUIT)]
    legend, caption = [*class_legend(_FRUIT_CLASSES), QUERY_ENTRY], ""
    if show == "vote":
        shapes, found = neighbourhood(_FRUIT, _FRUIT_CODES, _NEW_FRUIT, 3, "euclidean")
        (winner, won), (_, lost) = Counter(labels[index] for index in found).most_common()
        legend.append(NEIGHBOUR_ENTRY)
        caption = f"{winner.title()}, by {won} votes to {lost}."
    elif show == "distance":
        shapes = [*_triangle(_NEW_FRUIT, _FRUIT[-1].tolist()), *shapes]
    ticks = [(size, str(size)) for size in (4, 6, 8, 10)]
    plot = Plot(Axis((2.5, 13), "width", ticks), Axis((4.5, 10.5), "height", ticks[1:]), shapes)
    return Figure([plot], legend, caption, Setup("knn", _FRUIT, labels, _NEW_FRUIT, 3))


def _triangle(a: tuple[float, float], b: list[float]) -> list[Shape]:
    """The straight line up from a to b, over its two differences, each with its length."""
    corner, (x, y) = (b[0], a[1]), np.add(a, b) / 2
    return [
        Lines([[a, corner, b]], dotted=True),
        Lines([[a, b]], "class2"),
        Label((x + 0.5, a[1] - 0.9), f"{b[0] - a[0]:g} across"),
        Label((b[0] + 1.3, y), f"{b[1] - a[1]:g} up"),
        Label((x - 0.4, y + 0.6), f"{engine.euclidean(a, b):g}", "class2"),
    ]
