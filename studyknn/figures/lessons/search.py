"""Figures for the lessons on trees, on LSH and on other distances."""

import math

import numpy as np

from studyknn import engine
from studyknn.figures.geometry import ball, cells, code_text, directions, plane_lines, sector_labels
from studyknn.figures.indexes import CUT_TONES, cut_lines, tree_diagram
from studyknn.figures.shapes import (
    QUERY_ENTRY,
    QUERY_SYMBOL,
    Axis,
    Dots,
    Entry,
    Figure,
    Label,
    Lines,
    Plot,
    Setup,
    Shape,
    class_dots,
    query_dot,
)

CAFES = np.array([[9, 6], [1, 3], [5, 8], [6, 2], [2, 9], [8, 9], [3, 7]], dtype=float)
CAFE_QUERY = (4, 3)
SONGS = np.array([[3, 4], [5, 1], [4, -1], [-3, 3], [-1, -3]], dtype=float)
SONG_PLANES = np.array([[1, 2], [1, -1]], dtype=float)
SONG_QUERY = (4, 3)
MARKS_MEAN, MARKS_COVARIANCE = (10, 10), ((10, 8), (8, 10))


def _names(points: np.ndarray) -> list[str]:
    return [f"x{number}" for number in range(1, len(points) + 1)]


def _named_dots(points: np.ndarray, picked: list[int]) -> list[Dots]:
    return class_dots(points, np.zeros(len(points), np.intp), picked, _names(points))


def cafes(show: str = "tree") -> Figure:
    # A whole y lies in the middle of a row, so that no café shares one with another's tick.
    tree, x, y = engine.KDTree(CAFES), Axis((0, 10), "x"), Axis((-0.5, 9.5), "y")
    every = list(cells(tree, x, y))
    setup = Setup("kd-tree", CAFES, query=CAFE_QUERY)
    legend = [Entry("│", CUT_TONES[0], "split on x"), Entry("─", CUT_TONES[1], "split on y")]
    if show == "root":
        shapes = [*cut_lines(every[:1]), *_named_dots(CAFES, [tree.root.point])]
        legend = [legend[0], Entry(" ", "muted", "the root", ringed=True)]
        return Figure([Plot(x, y, shapes)], legend, setup=setup)
    shapes = cut_lines(every)
    diagram = tree_diagram(tree, _names(CAFES))._replace(title="")
    if show == "tree":
        return Figure([Plot(x, y, [*shapes, *_named_dots(CAFES, [])]), diagram], setup=setup)
    descent = tree.search(CAFE_QUERY).descent
    shapes += [*_named_dots(CAFES, descent), query_dot(CAFE_QUERY)]
    if show == "down":
        return Figure([Plot(x, y, shapes), diagram], setup=setup)
    best = min(engine.minkowski(CAFES[index], CAFE_QUERY, 2) for index in descent)
    legend += [Entry(" ", "muted", "met on the way down", ringed=True), QUERY_ENTRY]
    circle = Lines([ball(CAFE_QUERY, best, 2)], "text")
    return Figure([Plot(x, y, [circle, *shapes])], legend, setup=setup)


def songs(show: str = "codes") -> Figure:
    x, y = Axis((-7, 7), "x"), Axis((-4.5, 5), "y")
    planes = SONG_PLANES[:1] if show == "side" else SONG_PLANES
    shapes: list[Shape] = []
    legend = []
    for at, (normal, tone) in enumerate(zip(planes, CUT_TONES, strict=False)):
        shapes.append(plane_lines(planes[at : at + 1], 10, tone=tone))
        name = "w" if show == "side" else f"w{at + 1}"
        vector = f"({normal[0]:g}, {normal[1]:g})".replace("-", "−")
        legend.append(Entry("─", tone, f"the line of {name} = {vector}"))
    picked = []
    if show == "side":
        shapes += [Lines([[(0, 0), planes[0]]], "text"), Dots(planes, "▲", "text", names=["w"])]
        for place in ((0, 4), (-4, -2)):
            shapes.append(Label(place, f"{code_text(engine.codes(planes, place))} side"))
    else:
        shapes += [
            Label((1.5 * label.at[0], label.at[1]), label.text)
            for label in sector_labels(planes, 4.2)
        ]
    if show == "query":
        picked = engine.LSHIndex(SONGS, planes).candidates(SONG_QUERY).tolist()
        shapes.append(query_dot(SONG_QUERY))
        legend += [Entry(QUERY_SYMBOL, "text", "query"), Entry(" ", "muted", "candidate", True)]
    setup = Setup("lsh", SONGS, query=SONG_QUERY, k=1, planes=SONG_PLANES)
    return Figure([Plot(x, y, [*shapes, *_named_dots(SONGS, picked)])], legend, setup=setup)


def parting() -> Figure:
    """Eight evenly turned planes, and two vectors 45° apart."""
    ends = 0.85 * directions(2, math.radians(11.25), math.radians(56.25))
    planes = directions(9, math.pi / 2, 3 * math.pi / 2)[:8]
    signs = engine.codes(planes, ends)
    parts = signs[0] != signs[1]
    shapes: list[Shape] = [
        plane_lines(planes[~parts], 1.1)._replace(dotted=True),
        plane_lines(planes[parts], 1.3, tone="class1"),
        Dots(ends, names="ab"),
    ]
    legend = [
        Entry("─", "class1", f"{parts.sum()} of {len(planes)} lines part a and b"),
        Entry("┈", "muted", f"{(~parts).sum()} leave them on one side"),
    ]
    return Figure([Plot(Axis((-1.3, 1.3)), Axis((-0.9, 0.9)), shapes, axes=False)], legend)


def baskets() -> Figure:
    ring = directions(49) * [2.2, 1]
    shapes: list[Shape] = [
        Lines([ring - np.array([1.1, 0])], "class0"),
        Lines([ring + np.array([1.1, 0])], "class1"),
        Label((-3.7, 0.8), "Ann", "class0"),
        Label((3.7, 0.8), "Ben", "class1"),
    ]
    ann, ben = {"tea", "milk", "eggs"}, {"milk", "eggs", "rice", "jam"}
    for across, items in ((-2.1, ann - ben), (0, ann & ben), (2.1, ben - ann)):
        for row, item in enumerate(sorted(items)):
            shapes.append(Label((across, 0.1 - 0.3 * row), item))
    return Figure([Plot(Axis((-4.4, 4.4)), Axis((-1.05, 1.05)), shapes, axes=False)])


def class_marks() -> np.ndarray:
    """Marks with exactly the mean and the covariance that the lesson gives."""
    drawn = np.random.default_rng(3).standard_normal((30, 2))
    drawn -= drawn.mean(axis=0)
    white = drawn @ np.linalg.inv(np.linalg.cholesky(np.cov(drawn.T, bias=True))).T
    return np.asarray(MARKS_MEAN + white @ np.linalg.cholesky(MARKS_COVARIANCE).T)


def marks(show: str = "cloud") -> Figure:
    ann, ben = (13, 13), (13, 7)
    shapes: list[Shape] = [Dots(class_marks(), "·", "class0")]
    legend = [Entry("·", "class0", "a student"), Entry("✚", "text", "the average")]
    if show == "ellipse":
        radius = engine.mahalanobis(ann, MARKS_MEAN, MARKS_COVARIANCE)
        ellipse = MARKS_MEAN + radius * directions(49) @ np.linalg.cholesky(MARKS_COVARIANCE).T
        shapes = [Lines([ellipse], "class2")]
        legend[0] = Entry("─", "class2", "as far from it as Ann is")
    shapes += [
        Dots([MARKS_MEAN], "✚", "text"),
        Dots([ann, ben], "▲", "class1", names=["Ann", "Ben"]),
    ]
    return Figure([Plot(Axis((0, 24), "maths"), Axis((3, 17), "physics"), shapes)], legend)


def rarity() -> Figure:
    documents, words = 32, {"saffron": 2, "stir": 16, "the": 32}

    def idf(containing: int) -> tuple[int, float]:
        return containing, engine.idf(documents, containing)

    shapes: list[Shape] = [
        Lines([[idf(each) for each in range(1, documents + 1)]]),
        Dots([idf(each) for each in words.values()], names=list(words)),
    ]
    x = Axis((0, 44), "recipes with it", [(each, str(each)) for each in (2, 8, 16, 24, 32)])
    y = Axis((-0.5, 5.5), "idf", [(each, str(each)) for each in (0, 1, 4)])
    return Figure([Plot(x, y, shapes, square=False)])
