"""Each step of the tree and LSH kinds, worked out again from the givens."""

import math
import re
from itertools import count
from random import Random

import numpy as np
import pytest
from scipy.spatial import distance
from scipy.stats import binom

from studyknn.model.cards import Level
from studyknn.questions.registry import KINDS


def halves(points, members, axis):
    ordered = sorted(members, key=lambda n: points[n - 1][axis])
    middle = len(ordered) // 2
    return ordered[:middle], ordered[middle], ordered[middle + 1 :]


def everyone(points):
    return list(range(1, len(points) + 1))


def bst_search(values, target):
    path = []
    while values and target not in path:
        middle = len(values) // 2
        path.append(values[middle])
        values = values[:middle] if target < path[-1] else values[middle + 1 :]
    return [path[0], path, len(path)]


def kd_build(points):
    left, root, right = halves(points, everyone(points), 0)
    children = [halves(points, side, 1)[1] for side in (left, right)]
    return [root, sorted(left), children[0], sorted(right), children[1]]


def kd_search(points, query):
    squares = dict(enumerate(distance.cdist([query], points, "sqeuclidean")[0], 1))
    measured, first_way, crossings = [], [], []

    def explore(members, axis):
        left, node, right = halves(points, members, axis)
        measured.append(node)
        gap = query[axis] - points[node - 1][axis]
        own, other = (left, right) if gap < 0 else (right, left)
        if own:
            explore(own, 1 - axis)
        elif not first_way:
            first_way.extend(measured)
        if other:
            crossings.append(bool(gap**2 < min(map(squares.get, measured))))
            if crossings[-1]:
                explore(other, 1 - axis)

    explore(everyone(points), 0)
    nearest = min(squares, key=squares.get)
    skipped = [n for n in squares if n not in measured]
    first_best = min(map(squares.get, first_way))
    return [first_way[-1], first_best, *crossings, nearest, squares[nearest] ** 0.5, skipped]


def code(planes, point):
    return np.sign(np.dot(planes, point)).tolist()


def lsh_bucket(planes, points, query):
    apart = dict(enumerate(distance.cdist([query], points, "cosine")[0], 1))
    pool = [n for n in apart if code(planes, points[n - 1]) == code(planes, query)]
    found, nearest = min(pool, key=apart.get), min(apart, key=apart.get)
    dots = np.dot(planes, query).tolist()
    return [dots, code(planes, query), pool, found, nearest, nearest not in pool]


def lsh_angle(planes, a, b):
    share = distance.hamming(code(planes, a), code(planes, b))
    return [code(planes, a), code(planes, b), share * len(planes), 180 * share]


def lsh_collision(angle, m, tables):
    p = 1 - math.radians(angle) / math.pi
    q = binom.pmf(m, m, p)
    return [p, q, binom.pmf(0, tables, q), binom.sf(0, tables, q)]


def lsh_design(n, angle, m, recall):
    p, q, *_ = lsh_collision(angle, m, 1)
    tables = next(each for each in count(1) if binom.sf(0, each, q) >= recall)
    return [1 << m, n / (1 << m), p, q, tables]


WORKINGS = {
    "bst-search": bst_search,
    "kd-build": kd_build,
    "kd-search": kd_search,
    "lsh-code": lambda planes, point: [np.dot(planes, point).tolist(), code(planes, point)],
    "lsh-bucket": lsh_bucket,
    "lsh-angle": lsh_angle,
    "lsh-collision": lsh_collision,
    "lsh-design": lsh_design,
}


def draws(name, level):
    return [KINDS[name].draw(Random(seed), level) for seed in range(15)]


@pytest.mark.parametrize("name", WORKINGS)
@pytest.mark.parametrize("level", Level)
def test_each_step_follows_from_the_givens(name, level):
    for givens in draws(name, level):
        values = [step.part.value for step in givens.problem().working if step.part]
        for value, expected in zip(values, WORKINGS[name](**givens.as_json()), strict=True):
            assert value == pytest.approx(expected), givens


@pytest.mark.parametrize("level", Level)
def test_each_comparison_in_a_search_is_true_and_leads_the_right_way(level):
    for givens in draws("kd-search", level) + draws("bst-search", level):
        written = "\n".join(map(str, givens.problem().working)).replace("−", "-")
        found = re.findall(r"(-?\d+) ([<>]) (-?\d+),? +(?:go |no )?(left|right)", written)
        assert found
        for own, sign, split, way in found:
            assert (sign, way) == (("<", "left") if int(own) < int(split) else (">", "right"))


def read_back(lines, row, name, rows_a_level):
    """The drawn tree under a name, by following its lines: (left, name, right)."""
    left, right = re.search(rf"(┌─* )?{name}\b( ─*┐)?", lines[row]).regs[1:]

    def child(column):
        below = row + rows_a_level
        word = next(w for w in re.finditer(r"\S+", lines[below]) if w.start() <= column < w.end())
        return read_back(lines, below, word[0], rows_a_level)

    return (
        child(left[0]) if left[0] >= 0 else None,
        name,
        child(right[1] - 1) if right[0] >= 0 else None,
    )


def built(points, members, axis=0):
    if not members:
        return None
    left, node, right = halves(points, members, axis)
    return built(points, left, 1 - axis), f"x{node}", built(points, right, 1 - axis)


@pytest.mark.parametrize("name", ["kd-search", "kd-build"])
@pytest.mark.parametrize("level", Level)
def test_the_drawing_is_the_tree(name, level):
    for givens in draws(name, level):
        problem, tree = givens.problem(), built(givens.points, everyone(givens.points))
        drawings = [each for each in [*problem.grids, problem.working[-1].table] if each.drawn]
        assert len(drawings) == (2 if name == "kd-search" else 1)
        for drawing in drawings:
            assert read_back(drawing.lines(), 0, tree[1], 2) == tree


def test_a_search_tree_is_drawn_with_its_path():
    problem = KINDS["bst-search"].from_example().problem()
    assert read_back(problem.grids[1].lines(), 0, "12", 1) == (
        ((None, "2", None), "5", (None, "8", None)),
        "12",
        ((None, "16", None), "23", (None, "38", None)),
    )
    assert re.findall(r"\[(\d+)]", str(problem.working[-1])) == ["12", "23", "16"]


@pytest.mark.parametrize(
    ("name", "dimensions"),
    [("kd-search", 2), ("kd-search", 30), ("kd-build", 2), ("kd-build", 30), ("bst-search", 1)],
)
def test_a_large_tree_has_a_short_working(name, dimensions):
    points = np.random.default_rng(0).normal(size=(2001, dimensions)).round(3).tolist()
    givens = {
        "kd-search": {"points": points[1:], "query": points[0]},
        "kd-build": {"points": points},
        "bst-search": {"values": sorted(row[0] for row in points), "target": 0.1234},
    }
    problem = KINDS[name].read(givens[name]).problem()
    assert len("".join(map(str, problem.working))) < 12_000
    for step in problem.working:
        assert all(len(line) <= 70 for line in (step.table.lines() if step.table else []))
    assert "…" in str(problem.working[-1])
