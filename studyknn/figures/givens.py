"""Figures of a computed question's givens. Until it is marked, they show the points alone."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.engine import Metric
from studyknn.engine.trees import Median
from studyknn.figures import fitting
from studyknn.figures.geometry import ORDERS, ball, cells, plane_lines, sector_labels
from studyknn.figures.indexes import CUT_LEGEND, cut_lines
from studyknn.figures.neighbours import NEIGHBOUR_ENTRY
from studyknn.figures.shapes import (
    CLASS_SYMBOLS,
    QUERY_ENTRY,
    Axis,
    Dots,
    Entry,
    Figure,
    Lines,
    Plot,
    Setup,
    Shape,
    axes_round,
    class_dots,
    class_legend,
    query_dot,
)

# Takes whether the question is marked yet. None means that there is nothing to draw.
Picture = Callable[[bool], Figure | None]
Rows = Sequence[Sequence[float]]

_MOST_POINTS = 40


def no_picture(marked: bool) -> None:
    return None


def once_marked(picture: Picture) -> Picture:
    """For a figure that would give an answer away."""
    return lambda marked: picture(marked) if marked else None


def vectors(a: Sequence[float], b: Sequence[float], p: float | None = None) -> Picture:
    """Two points; then the path that the distance of order p measures, or their angle if none."""

    def draw(marked: bool) -> Figure:
        shapes: list[Shape] = []
        corner = (b[0], a[1])
        if marked and p is None:
            shapes = [Lines([[a, (0, 0), b]], "class2")]
        elif marked:
            shapes = [Lines([[a, corner, b]], "class2" if p == 1 else "muted", dotted=p != 1)]
            if p == 2:
                shapes.append(Lines([[a, b]], "class2"))
        shapes += [Dots([a], names=["a"]), Dots([b], "▲", "class1", names=["b"])]
        frame = [a, b, (0, 0)] if p is None else [a, b]
        return Figure([Plot(*_whole_axes(frame), shapes)])

    return draw if len(a) == 2 else no_picture


def neighbours(
    points: Rows,
    query: Sequence[float] | None,
    found: Sequence[int],
    labels: Sequence[Any] = (),
    metric: Metric = "euclidean",
    *,
    weighted: bool = False,
    square: bool = True,
) -> Picture:
    def draw(marked: bool) -> Figure:
        shapes, legend, axes = _scatter(
            points, query, found if marked else (), labels, square=square
        )
        if marked and found and query and metric in ORDERS and square:
            radius = engine.minkowski(points[found[-1]], query, ORDERS[metric])
            shapes.insert(0, Lines([ball(query, radius, ORDERS[metric])]))
        if marked and found:
            legend.append(NEIGHBOUR_ENTRY)
        setup = Setup(
            "knn", np.array(points), labels, _position(query), len(found) or 1, metric, weighted
        )
        return Figure([Plot(*axes, shapes, square=square)], legend, setup=setup)

    return draw if _drawable(points) and len(set(labels)) <= len(CLASS_SYMBOLS) else no_picture


def tree(points: Rows, median: Median, query: Sequence[float] | None, picked: int) -> Picture:
    def draw(marked: bool) -> Figure:
        built = engine.KDTree(points, median)
        shapes, legend, axes = _scatter(points, query, [picked] if marked else ())
        if marked:
            shapes = [*cut_lines(cells(built, *axes)), *shapes]
            legend += [*CUT_LEGEND, Entry(" ", "muted", "nearest" if query else "root", True)]
        if marked and query:
            shapes.insert(0, Lines([ball(query, engine.minkowski(points[picked], query, 2), 2)]))
        setup = Setup("kd-tree", built.points, query=_position(query))
        return Figure([Plot(*axes, shapes)], legend, setup=setup)

    return draw if _drawable(points) else no_picture


def hashed(
    planes: Rows,
    points: Rows,
    names: Sequence[str],
    query: Sequence[float] | None = None,
    picked: Sequence[int] = (),
) -> Picture:
    def draw(marked: bool) -> Figure:
        every = np.array([*points, *([query] if query else [])])
        reach = float(np.abs(every).max()) + 1
        shapes: list[Shape] = [Dots([(0, 0)], "+", "muted")]
        legend = [QUERY_ENTRY] if query else []
        if marked:
            shapes = [plane_lines(np.array(planes), 2 * reach, tone="class2")]
            shapes += sector_labels(np.array(planes), 0.8 * reach) if len(planes) <= 3 else []
            legend.append(Entry("╱", "class2", "plane"))
            if query:
                legend.append(Entry(" ", "muted", "candidate", ringed=True))
        else:
            legend.append(Entry("+", "muted", "origin"))
        shapes += class_dots(
            np.array(points), np.zeros(len(points), np.intp), picked if marked else (), names
        )
        shapes += [query_dot(query)] if query else []
        start = _position(query or points[0])
        setup = Setup("lsh", np.array(points), query=start, k=1, planes=np.array(planes))
        x, y = Axis((-reach, reach), "x"), Axis((-reach, reach), "y")
        return Figure([Plot(x, y, shapes)], legend, setup=setup)

    return draw if _drawable(points) and all(map(any, [*planes, *points])) else no_picture


def line_fit(x: Sequence[float], y: Sequence[float]) -> Picture:
    def draw(marked: bool) -> Figure:
        if marked:
            return fitting.least_squares(x, y)
        points = np.column_stack([x, y])
        return Figure([Plot(*axes_round(points), [Dots(points)], square=False)])

    return draw


def _drawable(points: Rows) -> bool:
    return len(points[0]) == 2 and len(points) <= _MOST_POINTS


def _position(point: Sequence[float] | None) -> tuple[float, float] | None:
    return (point[0], point[1]) if point else None


def _whole_axes(points: Rows) -> tuple[Axis, Axis]:
    """Half a unit spare on each side, and no sliver when the points lie almost in a line."""
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    spare = 0.5 + np.maximum(0, (high - low).max() * 0.6 - (high - low)) / 2
    x = Axis((low[0] - spare[0] - 0.5, high[0] + spare[0] + 0.5), "x")
    return x, Axis((low[1] - spare[1], high[1] + spare[1]), "y")


def _scatter(
    points: Rows,
    query: Sequence[float] | None,
    picked: Sequence[int],
    labels: Sequence[Any] = (),
    *,
    square: bool = True,
) -> tuple[list[Shape], list[Entry], tuple[Axis, Axis]]:
    classes, codes = np.unique(labels or [0] * len(points), return_inverse=True)
    numbers = [str(index + 1) for index in range(len(points))]
    shapes: list[Shape] = [*class_dots(np.array(points), codes, picked, numbers)]
    legend, every = class_legend(classes.tolist() if labels else []), list(points)
    if query:
        shapes.append(query_dot(query))
        legend.append(QUERY_ENTRY)
        every.append(query)
    return shapes, legend, _whole_axes(every) if square else axes_round(every)
