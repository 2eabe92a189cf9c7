"""Figures for the lessons on distances and KNN."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from studyknn import engine
from studyknn.figures.geometry import ball, directions
from studyknn.figures.neighbours import NEIGHBOUR_ENTRY, neighbourhood, voronoi_edges
from studyknn.figures.regions import Panels
from studyknn.figures.shapes import (
    QUERY_ENTRY,
    Axis,
    Dots,
    Entry,
    Figure,
    Label,
    Lines,
    Plot,
    Regions,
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

_DAYS = np.array([[12, 14], [15, 26], [18, 32], [21, 48], [24, 70], [28, 84]], dtype=float)
_TOMORROW = 22

_FLATS = np.array([[1, 500], [2, 300], [4, 800], [5, 1100]], dtype=float)
_MY_FLAT = (4, 600)


def _axis(low: float, high: float, name: str, ticks: Sequence[float]) -> Axis:
    return Axis((low, high), name, [(each, f"{each:g}") for each in ticks])


_FRUIT_AXES = _axis(2.5, 13, "width", (4, 6, 8, 10)), _axis(4.5, 10.5, "height", (6, 8, 10))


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
    plot = Plot(*_FRUIT_AXES, shapes)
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


def fruit_cells() -> Figure:
    """The six fruit's Voronoi diagram, shaded by the label of each cell."""
    shapes: list[Shape] = [
        Regions(lambda grid: engine.classify(_FRUIT, _FRUIT_CODES, grid, 1)),
        Lines(voronoi_edges(_FRUIT, 12), "text"),
        *class_dots(_FRUIT, _FRUIT_CODES),
    ]
    legend = [*class_legend(_FRUIT_CLASSES), Entry("─", "text", "edge of a cell")]
    return Figure([Plot(*_FRUIT_AXES, shapes)], legend, shaded=2)


def ice_creams(show: str = "query") -> Figure:
    """Six days' sales; then tomorrow's neighbours and their mean, or that for any temperature."""
    heat, sales = _DAYS[:, :1], _DAYS[:, 1]
    days = Dots(_DAYS, names=[f"{each:g}" for each in sales])
    shapes: list[Shape] = [Lines([[(_TOMORROW, 0), (_TOMORROW, 90)]], dotted=True), days]
    legend = [Entry("●", "class0", "a day"), Entry("┊", "muted", "tomorrow")]
    if show == "mean":
        found = engine.nearest(heat, [_TOMORROW], 3).indices
        mean = sales[found].mean()
        shapes += [Dots(_DAYS[found], ringed=True), query_dot((_TOMORROW, mean))]
        legend = [legend[0], NEIGHBOUR_ENTRY, QUERY_ENTRY._replace(text=f"their mean, {mean:g}")]
    elif show == "curve":
        grid = np.linspace(10, 34, 240)
        means = sales[engine.nearest(heat, grid[:, None], 3).indices].mean(axis=1)
        shapes = [Lines([np.column_stack([grid, means])], "class2"), Dots(_DAYS)]
        legend[1] = Entry("─", "class2", "prediction with k = 3")
    axes = _axis(10, 35, "°C", range(10, 31, 4)), _axis(0, 90, "sold", (0, 40, 80))
    return Figure([Plot(*axes, shapes, square=False)], legend)


def taxi() -> Figure:
    """One passenger is nearer in a straight line, and the other by road."""
    start, ann, ben = (0, 0), (3, 4), (6, 0)
    shapes: list[Shape] = [
        Lines([[start, ann]], dotted=True),
        Lines([[start, (0, 4), ann], [start, ben]], "class2"),
        Dots([ann, ben], names=["Ann", "Ben"]),
        query_dot(start),
    ]
    legend = [
        QUERY_ENTRY._replace(text="taxi"),
        Entry("─", "class2", "by road"),
        Entry("┈", "muted", "as the crow flies"),
    ]
    return Figure([Plot(_axis(-1, 9, "x", (0, 3, 6)), _axis(-1, 4.5, "y", (0, 4)), shapes)], legend)


def flats(show: str = "given") -> Figure:
    """Four flats and mine, with its nearest neighbour before or after min-max scaling."""
    points, query = _FLATS, np.array(_MY_FLAT, dtype=float)
    axes = _axis(0.5, 6, "rooms", range(1, 6)), _axis(250, 1150, "rent", (300, 700, 1100))
    if show == "scaled":
        scaler = engine.minmax_scaler(points)
        points, query = scaler.apply(points), scaler.apply(query)
        axes = _axis(-0.2, 1.5, "rooms", (0, 0.5, 1)), _axis(-0.06, 1.06, "rent", (0, 0.5, 1))
    nearest = engine.nearest(points, query).indices
    names = [f"x{index + 1}" for index in range(len(points))]
    shapes = [*class_dots(points, np.zeros(len(points), np.intp), nearest, names), query_dot(query)]
    legend = [QUERY_ENTRY._replace(text="my flat"), NEIGHBOUR_ENTRY._replace(text="nearest")]
    return Figure([Plot(*axes, shapes, square=show == "scaled")], legend)


def tastes() -> Figure:
    """Three listeners, two of whom lie in one direction."""
    a, b, c = (3, 1), (2, 3), (9, 3)
    shapes: list[Shape] = [
        Lines([[b, (0, 0), c]]),
        Lines([1.6 * directions(12, math.atan2(a[1], a[0]), math.atan2(b[1], b[0]))], "class2"),
        Dots([a, c], names=["a", "c"]),
        Dots([b], "▲", "class1", names=["b"]),
    ]
    caption = f"From a, the angle to b is {engine.angle(a, b):.0f}°, and to c it is 0°."
    axes = _axis(0, 11, "jazz", (0, 3, 6, 9)), _axis(0, 3.3, "rock", (1, 3))
    return Figure([Plot(*axes, shapes)], caption=caption)


def unit_vectors() -> Figure:
    """The straight line between the tips, at three angles."""
    plots = []
    for angle in (60, 90, 180):
        tips = directions(2, 0, math.radians(angle))
        shapes: list[Shape] = [
            Lines([ball((0, 0), 1, 2)], dotted=True),
            Lines([[tips[0], (0, 0), tips[1]]]),
            Lines([tips], "class2"),
            Dots(tips),
        ]
        title = f"{angle}°: {round(engine.euclidean(*tips), 2):g} apart"
        plots.append(Plot(Axis((-1.1, 1.1)), Axis((-0.1, 1.1)), shapes, title, axes=False))
    return Figure(plots)


def wells(k: Sequence[int] = (1,)) -> Figure:
    """The valley is wet on the left, and one lucky well on the right found water too."""
    wet = [[0, 1], [2, 5], [0, 10], [2, 13], [4, 0], [5, 5], [5, 10], [5, 14], [14, 9]]
    dry = [[10, 2], [8, 5], [10, 10], [9, 14], [14, 2], [12, 6], [14, 12]]
    dry += [[18, 1], [18, 4], [18, 8], [17, 12]]
    labels = ["wet"] * len(wet) + ["dry"] * len(dry)
    figure = Panels(wet + dry, labels).figure({f"k = {each}": each for each in k})
    return figure._replace(legend=class_legend(["dry", "wet"]), caption="")


def boxes() -> Figure:
    """The edge of a box that holds a tenth of the points, as a bar for each dimension."""
    dimensions = (1, 2, 3, 10, 100)
    shapes: list[Shape] = []
    for at, d in enumerate(dimensions):
        edge = engine.cube_edge(d, 0.1)
        shapes += [
            Lines([[(0, -at), (edge, -at)]], "class0"),
            Label((edge + 0.07, -at), f"{edge:.2f}"),
        ]
    up = Axis((-4.5, 0.5), "", [(-at, f"d = {d}") for at, d in enumerate(dimensions)])
    return Figure([Plot(_axis(0, 1.15, "edge", (0, 0.5, 1)), up, shapes, square=False)])
