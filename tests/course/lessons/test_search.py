"""The numbers and claims in the lessons on trees and on LSH."""

import math
from itertools import pairwise, product

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.spatial import distance
from sklearn.metrics.pairwise import cosine_similarity

from studyknn import engine
from studyknn.figures.catalogue import build
from studyknn.figures.shapes import Dots, Label, Lines
from tests.course.lessons.support import says

CAFES = np.array([[9, 6], [1, 3], [5, 8], [6, 2], [2, 9], [8, 9], [3, 7]])
SONGS = np.array([[3, 4], [5, 1], [4, -1], [-3, 3], [-1, -3]])
NORMALS = np.array([[1, 2], [1, -1]])


def shapes(figure, wanted):
    return [each for each in build(figure).plots[0].shapes if isinstance(each, wanted)]


def named(figure, *, only_ringed=False):
    return {
        name: list(point)
        for dots in shapes(figure, Dots)
        if dots.ringed or not only_ringed
        for name, point in zip(dots.names, dots.points, strict=False)
    }


def by_name(points):
    return {f"x{at}": list(point) for at, point in enumerate(points, 1)}


def nested(node):
    """A tree as its root's number, then its left side and its right."""
    if node is None:
        return None
    if node.left is None and node.right is None:
        return node.point + 1
    return node.point + 1, nested(node.left), nested(node.right)


def depth(node):
    return 1 + max(depth(node.left), depth(node.right)) if node else 0


def moves(points, query):
    """What a search does at which café, with the square of the distance or the gap."""
    steps = engine.KDTree(points).search(query).steps
    return [(each.action, each.node.point + 1, round(each.distance**2)) for each in steps]


def mean_measured(points, queries, k=1):
    tree = engine.KDTree(points)
    return np.mean([len(tree.search(query, k).visited) for query in queries])


def code(point, normals=NORMALS):
    return "".join("+" if dot >= 0 else "−" for dot in normals @ point)


def test_the_parcels_tree():
    says("trees", "2, 5, 8, 12, 16, 23 and 38", "the median, 12", "┌─ 5 ─┐     ┌─ 23 ─┐")
    houses = [2, 5, 8, 12, 16, 23, 38]
    assert np.median(houses) == 12
    tree = engine.BinarySearchTree(houses)
    assert [tree.path(each) for each in (2, 8, 16, 38)] == [
        [12, 5, 2],
        [12, 5, 8],
        [12, 23, 16],
        [12, 23, 38],
    ]


def test_the_cafes_tree():
    for lesson in ("trees", "kd-search"):
        says(lesson, 'points="9,6;1,3;5,8;6,2;2,9;8,9;3,7"')
    assert named("cafes") == by_name(CAFES)
    says("trees", "the median café is x3, at (5, 8)", "three cafés fall on each side")
    left, right = CAFES[CAFES[:, 0] < 5], CAFES[CAFES[:, 0] > 5]
    assert (np.median(CAFES[:, 0]), len(left), len(right)) == (5, 3, 3)
    assert named("cafes show=root", only_ringed=True) == {"x3": [5, 8]}
    says("trees", "The medians, x7 and x1")
    assert [np.median(side[:, 1]) for side in (left, right)] == [CAFES[6, 1], CAFES[0, 1]]
    assert nested(engine.KDTree(CAFES).root) == (3, (7, 2, 5), (1, 4, 6))


def test_halving():
    says("trees", "7   15   1,023   1,048,575", "3    4      10          20")
    assert [2**levels - 1 for levels in (3, 4, 10, 20)] == [7, 15, 1023, 1_048_575]
    says("trees", "differ by at most one point", "Doubling the points adds just one level")
    says("trees", "a depth of about log₂ n")
    for size in (5, 7, 15, 100, 1023):
        root, doubled = (engine.KDTree(np.arange(n)[:, None]).root for n in (size, 2 * size))
        assert depth(root) == math.floor(math.log2(size)) + 1 == depth(doubled) - 1
        for node in root.walk():
            left, right = (len(list(n.walk())) if n else 0 for n in (node.left, node.right))
            assert abs(left - right) <= 1
    says("trees", "this course takes the upper one. Of 1, 4, 6 and 9, that is 6.")
    assert engine.BinarySearchTree([1, 4, 6, 9]).path(6) == [6]


def test_the_search_from_4_3():
    says("kd-search", "You are at ★, (4, 3)", "query=4,3", "The best so far is x2, 3 away")
    says("kd-search", "D² = (1 − 4)² + (3 − 3)² = 9", "from (4, 3) to y = 7 it is 4")
    says("kd-search", "x5 is skipped", "it reaches over x = 5", "x4 is nearer")
    assert moves(CAFES, (4, 3))[:5] == [
        ("visit", 3, 26),
        ("visit", 7, 17),
        ("visit", 2, 9),
        ("prune", 7, 16),
        ("cross", 3, 1),
    ]
    assert distance.cdist(CAFES, [(4, 3)]).argmin() + 1 == 4
    assert set(named("cafes show=circle", only_ringed=True)) == {"x3", "x7", "x2"}
    circle = shapes("cafes show=circle", Lines)[0].paths[0]
    assert distance.cdist(circle, [(4, 3)]) == approx(3)


def test_the_search_with_a_missing_child():
    says("kd-search", "The café x6 has closed, and you are at (8, 7)")
    open_cafes = np.delete(CAFES, 5, axis=0)  # which makes x7 the sixth
    assert nested(engine.KDTree(open_cafes).root) == (3, (6, 2, 5), (1, 4, None))
    says("kd-search", *(f"x{at} ({x},{y})" for at, (x, y) in enumerate(CAFES, 1) if at != 6))
    says("kd-search", "x3 has D² = 10 and x1 has D² = 2", "(7 − 6)² = 1", "Its D² is 29")
    says("kd-search", "(8 − 5)² = 9", "x1, at √2 ≈ 1.41", "never measured: x2, x5 and x7")
    assert moves(open_cafes, (8, 7)) == [
        ("visit", 3, 10),
        ("visit", 1, 2),
        ("cross", 1, 1),
        ("visit", 4, 29),
        ("prune", 3, 9),
    ]
    assert distance.cdist(open_cafes, [(8, 7)]).min() == approx(1.41, abs=0.005)


def by_the_four_steps(points, node, query, measured):
    """The lesson's rule, word for word."""
    way = []
    while node:
        measured[node.point] = ((points[node.point] - query) ** 2).sum()
        gap = query[node.axis] - points[node.point, node.axis]
        node, other = (node.left, node.right) if gap < 0 else (node.right, node.left)
        way.append((gap, other))
    for gap, other in reversed(way):
        if other and not gap**2 > min(measured.values()):
            by_the_four_steps(points, other, query, measured)
    return measured


def test_the_four_steps_are_the_search_that_is_marked_and_it_is_exact():
    says(
        "kd-search",
        "skip a split's far side if (gap to split)² > best distance²",
        "these same four steps",
    )
    says("kd-search", "as near as brute force does", "no point is measured twice")
    random = np.random.default_rng(0)
    for size in range(2, 60):
        query, *points = random.random((size + 1, 2))
        tree = engine.KDTree(points)
        measured = by_the_four_steps(np.array(points), tree.root, query, {})
        assert list(measured) == list(tree.search(query).visited)
        assert min(measured, key=measured.get) == distance.cdist(points, [query]).argmin()


@pytest.mark.parametrize(("d", "about"), [(2, 15), (5, 80), (10, 750), (20, 1000)])
def test_how_many_points_are_measured(d, about):
    says("kd-search", "2     5    10      20", "15    80   750   1,000")
    random = np.random.default_rng(0)
    found = mean_measured(random.random((1000, d)), random.random((60, d)))
    assert found == approx(about, rel=0.15)


def test_what_else_slows_a_search():
    random = np.random.default_rng(0)
    flat, queries = random.random((1000, 2)), random.random((30, 2))
    says("kd-search", "Asking for more neighbours prunes less")
    assert mean_measured(flat, queries, k=10) > 2 * mean_measured(flat, queries)
    says("kd-search", "Points on a circle round the query", "almost none is pruned")
    turns = random.random(1000) * math.tau
    assert mean_measured(np.c_[np.cos(turns), np.sin(turns)], [(0, 0)]) > 950
    says("kd-search", "data with 30 features can be quick")
    into_30 = random.normal(size=(2, 30))
    assert mean_measured(flat @ into_30, queries @ into_30) < 100


def test_the_cloakroom():
    rails = {2: [12, 92], 7: [47, 87, 17], 8: [48]}
    for rail, tickets in rails.items():
        says("lsh", f"rail {rail}:  " + "  ".join(map(str, tickets)))
        assert {ticket % 10 for ticket in tickets} == {rail}


def test_the_songs_codes():
    says("lsh", 'planes="1,2;1,-1" points="3,4;5,1;4,-1;-3,3;-1,-3" query=4,3')
    assert named("songs") == by_name(SONGS)
    says("lsh", "1 × 3 + 2 × 4 = 11: the + side", "1 × 3 + (−1) × 4 = −1", "+−, also written")
    assert list(NORMALS @ SONGS[0]) == [11, -1]
    says("lsh", "++:  x2  x3       +−:  x1  x4       −+:  x5       −−:  empty")
    assert list(map(code, SONGS)) == ["+−", "++", "++", "+−", "−+"]
    says("lsh", "(Exactly 0 counts as +.)")
    assert engine.codes(NORMALS, [2, -1])[0] == 1


def test_the_figures_lines_and_wedges():
    says("lsh", "at right angles to it", "The lines cut four wedges")
    for normal, line in zip(NORMALS, shapes("songs", Lines), strict=True):
        assert np.asarray(line.paths[0]) @ normal == approx(0, abs=1e-9)
    wedges = shapes("songs", Label)
    assert sorted(each.text for each in wedges) == sorted(map("".join, product("+−", repeat=2)))
    assert all(each.text == code(each.at) for each in wedges)
    for side in shapes("songs show=side", Label):
        assert side.text == f"{code(side.at, NORMALS[:1])} side"


def test_the_query_that_misses():
    says("lsh", "★ has the code ++", "x2 and x3, are the candidates", "the highest: x2")
    assert code((4, 3)) == "++"
    assert set(named("songs show=query", only_ringed=True)) == {"x2", "x3"}
    says("lsh", "x1 is more similar still")
    assert list(np.argsort(-cosine_similarity(SONGS, [(4, 3)])[:, 0])[:3] + 1) == [1, 2, 3]


def test_gaussian_normals_point_every_way_alike():
    says("lsh", "That makes every direction equally likely.")
    x, y = np.random.default_rng(0).standard_normal((2, 50_000))
    assert stats.kstest(np.arctan2(y, x), stats.uniform(-np.pi, 2 * np.pi).cdf).pvalue > 0.01


def agreements(angle, shape, features=2):
    """Whether each of many random planes gives one sign to two vectors at that angle."""
    a, b = np.zeros((2, features))
    a[0], b[:2] = 1, (math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    normals = np.random.default_rng(0).standard_normal((*shape, features))
    return (normals @ a > 0) == (normals @ b > 0)


def test_one_plane():
    says("lsh-chances", "45/180 = 0.25", "p = 0.75. The same holds with more features.")
    says("lsh-chances", "p = 1 − θ/180°", "Like the cosine, it falls as the angle grows.")
    for angle, features in product((10, 45, 120), (2, 30)):
        assert agreements(angle, [20_000], features).mean() == approx(1 - angle / 180, abs=0.01)
    assert all(a > b for a, b in pairwise(np.cos(np.radians(range(181)))))
    assert 1 - distance.cosine(*named("parting").values()) == approx(math.cos(math.pi / 4))
    assert build("parting").legend[0].text.startswith("2 of 8")
    says("lsh-chances", "++−+ and +−−+ differ in 1 sign of 4", "180° × 1/4 = 45°")
    assert 180 * distance.hamming(list("++−+"), list("+−−+")) == 45


def test_many_planes_and_tables():
    says("lsh-chances", "0.75⁴ ≈ 0.32", "1 − (1 − pᵐ)ᴸ", "angle=45 m=4 tables=3")
    collides = agreements(45, [20_000, 3, 4]).all(axis=2)
    assert collides.mean() == approx(0.32, abs=0.01)
    assert collides.any(axis=1).mean() == approx(1 - (1 - 0.75**4) ** 3, abs=0.01)


def test_the_two_dials():
    says("lsh-chances", "More planes in a table (curve ● to ▲)", "More tables (▲ to ■)")
    marks = {each.symbol: np.array(each.points) for each in shapes("collision m=4 tables=8", Dots)}
    for symbol, tables, m in (("●", 1, 1), ("▲", 1, 4), ("■", 8, 4)):
        for angle, chance in marks[symbol]:
            found = agreements(angle, [10_000, tables, m]).all(axis=2).any(axis=1)
            assert found.mean() == approx(chance, abs=0.02)
    assert (marks["▲"][:, 1] < np.minimum(marks["●"], marks["■"])[:, 1]).all()


def test_choosing_m_and_l():
    says("lsh-chances", "one song to a bucket on average, but then a table often misses")
    assert agreements(10, [5_000, round(math.log2(1e6))]).all(axis=1).mean() < 0.5
    says("lsh-chances", "0.7⁶ ≈ 0.12 and 0.7⁷ ≈ 0.08, it takes 7 tables", "ln 0.7 ≈ 6.46")
    assert [round(0.7**tables, 2) for tables in (6, 7)] == [0.12, 0.08]
    assert math.log(0.1) / math.log(0.7) == approx(6.46, abs=0.005)
    says("lsh-chances", "ln(1 − r) / ln(1 − pᵐ), rounded up")
    for q, r in product((0.3, 0.05, 0.62), (0.9, 0.99)):
        assert math.ceil(math.log(1 - r) / math.log(1 - q)) == stats.geom(q).ppf(r)
