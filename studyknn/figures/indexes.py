"""Figures of kd-trees and of LSH."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from studyknn import engine
from studyknn.engine.trees import Node
from studyknn.figures.geometry import Cell, cells, directions, plane_lines, sector_labels, splitting
from studyknn.figures.shapes import (
    CLASS_SYMBOLS,
    CLASS_TONES,
    Axis,
    Dots,
    Entry,
    Figure,
    Label,
    Lines,
    Plot,
    Setup,
    Shape,
)

CUT_TONES = ("class1", "class2")
CUT_LEGEND = [Entry("│", CUT_TONES[0], "split on x"), Entry("─", CUT_TONES[1], "split on y")]


def cut_lines(chosen: Iterable[Cell]) -> list[Shape]:
    found = splitting(chosen)
    return [
        Lines([cell.cut for cell in found if cell.node.axis == axis], tone)
        for axis, tone in enumerate(CUT_TONES)
    ]


def tree_diagram(tree: engine.KDTree, names: Sequence[str]) -> Plot:
    """A tree of three levels, with each node's split."""
    diagram: list[Shape] = []

    def place(node: Node, across: float, depth: int) -> None:
        children = [
            (child, across + side / 2 ** (depth + 1))
            for child, side in ((node.left, -1), (node.right, 1))
            if child
        ]
        for child, at in children:
            diagram.insert(0, Lines([[(across, -depth), (at, -depth - 1)]]))
            place(child, at, depth + 1)
        rule = f": {'xy'[node.axis]} = {tree.points[node.point, node.axis]:g}" if children else ""
        tone = CUT_TONES[node.axis] if children else "text"
        diagram.append(Label((across, -depth), f" {names[node.point]}{rule} ", tone))

    place(tree.root, 0, 0)
    return Plot(Axis((-1, 1)), Axis((-2.1, 0.1)), diagram, "The tree", square=False, axes=False)


def kd_tree() -> Figure:
    points = np.array([[1, 2], [2, 6], [3.5, 8.5], [5, 5], [7, 1], [8, 3.5], [9, 8]])
    names, tree = "ABCDEFG", engine.KDTree(points)
    x, y = Axis((0, 10), "x"), Axis((0, 10), "y")
    return Figure(
        [
            tree_diagram(tree, names),
            Plot(x, y, [*cut_lines(cells(tree, x, y)), Dots(points, names=names)], "Its splits"),
        ],
        CUT_LEGEND,
        "Smaller goes left.",
        Setup("kd-tree", points, query=(6, 6)),
    )


def hyperplanes(m: int = 3) -> Figure:
    planes = directions(m + 1, 0.35, 0.35 + math.pi)[:m]
    reach = Axis((-1.5, 1.5), "x"), Axis((-1, 1), "y")
    lines, tips = [], []
    for at, (x, y) in enumerate(planes):
        lines.append(plane_lines(planes[at : at + 1], 3, tone=CLASS_TONES[at]))
        tip = np.array([-y, x]) * 0.9 / max(abs(y) / 1.5, abs(x))
        tips.append(Label(tuple(tip), f"{at + 1}", CLASS_TONES[at]))
    codes = [label._replace(tone="text") for label in sector_labels(planes, 0.72)]
    return Figure(
        [Plot(*reach, [*lines, *codes, *tips])],
        [Entry("─", CLASS_TONES[at], f"plane {at + 1}") for at in range(m)],
        "A sector's code has a sign for each plane, in order.",
        Setup("lsh", planes=planes),
    )


def collision(m: int = 4, tables: int = 8) -> Figure:
    angles = np.linspace(0, 180, 61)
    shapes: list[Shape] = []
    legend = []
    for at, (planes, count) in enumerate([(1, 1), (m, 1), (m, tables)]):
        curve = np.array(
            [(each, engine.collision_probability(each, planes, count)) for each in angles]
        )
        shapes += [
            Lines([curve], CLASS_TONES[at]),
            Dots(curve[[10, 20, 30]], CLASS_SYMBOLS[at], CLASS_TONES[at]),
        ]
        legend.append(Entry(CLASS_SYMBOLS[at], CLASS_TONES[at], f"m = {planes}, L = {count}"))
    x = Axis((0, 180), "angle", [(each, f"{each}°") for each in range(0, 181, 45)])
    return Figure(
        [Plot(x, Axis((0, 1), "chance of a shared bucket"), shapes, square=False)],
        legend,
        "L tables of m planes.",
        Setup("lsh"),
    )
