"""The numbers and claims in the lessons on KNN: neighbours, regression, k, cost and the curse."""

from math import log2

import numpy as np
from pytest import approx
from scipy.spatial import Voronoi, distance
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from studyknn.figures.catalogue import build
from studyknn.figures.shapes import Dots, Lines, Regions
from studyknn.model.lessons import Example
from studyknn.services.course import lessons
from studyknn.services.course.examples import solved
from tests.course.lessons.support import says
from tests.course.lessons.test_fit import paths, shapes

FRUIT = np.array([[4, 7], [5, 9], [4, 5], [7, 7], [9, 8], [10, 10]])
FRUIT_LABELS = ["lemon"] * 3 + ["orange"] * 3
HEAT, SOLD = np.array([[12], [15], [18], [21], [24], [28]]), np.array([14, 26, 32, 48, 70, 84])


def drawn(figure, symbol, *, ringed_only=False):
    groups = shapes(build(figure).plots[0], Dots)
    picked = [each for each in groups if each.symbol == symbol and (each.ringed or not ringed_only)]
    return sorted(point for each in picked for point in np.asarray(each.points).tolist())


def answers(lesson):
    """Of each worked example."""
    blocks = [each for page in lessons.find(lesson).pages for each in page.blocks]
    return [solved(each).answers for each in blocks if isinstance(each, Example)]


def test_the_fruit_vote():
    says("neighbours", "on six of them", "6 cm wide, 7 cm high", '"4,7;5,9;4,5;7,7;9,8;10,10"')
    assert drawn("fruit", "●") == sorted(FRUIT[:3].tolist())
    assert drawn("fruit", "▲") == FRUIT[3:].tolist()
    assert drawn("fruit", "★") == [[6, 7]]
    says("neighbours", "The very nearest is a small orange, but two lemons outvote it.")
    model = KNeighborsClassifier(3).fit(FRUIT, FRUIT_LABELS)
    nearest = model.kneighbors([[6, 7]])[1][0]
    assert [FRUIT_LABELS[each] for each in nearest] == ["orange", "lemon", "lemon"]
    assert FRUIT[nearest[0]].tolist() == FRUIT[3:].min(axis=0).tolist()
    assert drawn("fruit show=vote", "●", ringed_only=True) == FRUIT[nearest[1:]].tolist()
    says("neighbours", "Lemon has 2 votes of 3, or 0.67.")
    assert model.predict_proba([[6, 7]])[0, 0] == approx(0.67, abs=0.005)
    assert answers("neighbours")[1]["label"] == "lemon"


def test_the_distances_between_fruit():
    says("neighbours", "(6, 7) to (10, 10) is 4 across and 3 up", "√(4² + 3²) = 5")
    assert distance.euclidean((6, 7), (10, 10)) == 5
    says("neighbours", "b the tallest lemon", "a=6,7 b=5,9")
    assert max(FRUIT[:3].tolist(), key=lambda each: each[1]) == [5, 9]
    says("neighbours", "√( Σ (aᵢ − bᵢ)² )", "the squares pick out the same neighbours")
    query, *points = np.random.default_rng(0).normal(size=(30, 4))
    squares = ((points - query) ** 2).sum(axis=1)
    distances = distance.cdist([query], points)[0]
    assert np.sqrt(squares) == approx(distances)
    assert np.array_equal(squares.argsort(), distances.argsort())


def test_the_first_day_is_the_first_two_lessons():
    assert sum(len(each.cards) for each in lessons.all_lessons()[:2]) == 20


def test_tomorrows_ice_creams():
    says("predicting-numbers", "Tomorrow will be 22 °C", "Those days sold 32, 48 and 70")
    says("predicting-numbers", "points=12,15,18,21,24,28 targets=14,26,32,48,70,84 query=22")
    assert drawn("ice-creams", "●") == np.column_stack([HEAT, SOLD]).tolist()
    plain = KNeighborsRegressor(3).fit(HEAT, SOLD)
    assert sorted(SOLD[plain.kneighbors([[22]])[1][0]]) == [32, 48, 70]
    assert [y for _, y in drawn("ice-creams show=mean", "●", ringed_only=True)] == [32, 48, 70]
    assert drawn("ice-creams show=mean", "★") == [[22, plain.predict([[22]])[0]]]
    weighted = KNeighborsRegressor(3, weights="distance").fit(HEAT, SOLD)
    expected = [model.predict([[22]])[0] for model in (plain, weighted)]
    assert [each["prediction"] for each in answers("predicting-numbers")] == approx(expected)
    says("predicting-numbers", "A neighbour at distance 0 takes all the weight.")
    assert weighted.predict([[21]]) == 48


def test_an_outlier_moves_the_mean_and_not_the_median():
    says("predicting-numbers", "turned the 70 into 370", "drags the mean up to 150")
    for last in (70, 370):
        sales = [32, 48, last]
        says("predicting-numbers", f"32  48 {last:4} {np.mean(sales):7g} {np.median(sales):8g}")
    says("predicting-numbers", "the median is the mean of the middle two")
    assert np.median([1, 2, 4, 9]) == 3


def test_the_curve_is_flat_steps():
    says("predicting-numbers", "a row of flat steps", "Beyond the hottest day, it stays level.")
    [(x, y)] = paths(build("ice-creams show=curve").plots[0])
    assert y == approx(KNeighborsRegressor(3).fit(HEAT, SOLD).predict(x[:, None]))
    assert len(set(y)) == 4
    assert len(set(y[x > 28])) == 1


def wells():
    dry, wet = drawn("wells", "●"), drawn("wells", "▲")
    return np.array(dry + wet), np.array([0] * len(dry) + [1] * len(wet))


def test_the_maps_of_the_valley():
    says("how-many-neighbours", "Twenty wells have been dug, and nine found water.")
    points, wet = wells()
    assert (len(wet), wet.sum()) == (20, 9)
    assert [each.text for each in build("wells").legend] == ["dry", "wet"]
    grid = np.random.default_rng(0).uniform(0, [18, 14], (500, 2))
    models = [KNeighborsClassifier(k).fit(points, wet) for k in (1, 5, 20)]
    for model, plot in zip(models, build("wells k=1,5,20").plots, strict=True):
        assert np.array_equal(shapes(plot, Regions)[0].classify(grid), model.predict(grid))
    says("how-many-neighbours", "the wet patch on the right", "right at every old well")
    assert models[0].score(points, wet) == 1
    says("how-many-neighbours", "With k = 5, lone wells are outvoted", '"dry" wins everywhere')
    right = grid[grid[:, 0] > 9]
    assert models[0].predict(right).any()
    assert not models[1].predict(right).any()
    assert not models[2].predict(grid).any()


def test_one_neighbour_overfits_noise():
    says("how-many-neighbours", "but less often at new ones")
    random = np.random.default_rng(0)
    points = random.uniform(size=(3000, 2))
    wet = (points[:, 0] < 0.4) ^ (random.random(3000) < 0.15)
    one, five = (KNeighborsClassifier(k).fit(points[:200], wet[:200]) for k in (1, 5))
    assert one.score(points[200:], wet[200:]) < five.score(points[200:], wet[200:]) < 1


def test_the_fruits_cells():
    says("how-many-neighbours", "each edge is straight, midway between two sites")
    edges = shapes(build("fruit-cells").plots[0], Lines)[0].paths
    between = {frozenset(distance.cdist([np.mean(e, 0)], FRUIT)[0].argsort()[:2]) for e in edges}
    diagram = Voronoi(FRUIT)
    in_view = {
        frozenset(pair)
        for pair, corners in diagram.ridge_dict.items()
        if diagram.vertices[[at for at in corners if at >= 0], 1].max() > 4.5
    }
    assert in_view <= between <= set(map(frozenset, diagram.ridge_points))
    for ends in edges:
        nearest = np.sort(distance.cdist(ends, FRUIT))
        assert nearest[:, 0] == approx(nearest[:, 1])


def test_weighted_votes():
    says("how-many-neighbours", "1      4      5", "1   0.25    0.2      wet 1, dry 0.45")
    says("how-many-neighbours", "The plain vote says dry, by 2 to 1. The weighted vote says wet.")
    plain, weighted = (
        KNeighborsClassifier(3, weights=each).fit([[1], [4], [5]], ["wet", "dry", "dry"])
        for each in ("uniform", "distance")
    )
    assert plain.predict([[0]]) == "dry"
    assert weighted.predict_proba([[0]])[0] == approx(np.array([0.45, 1]) / 1.45)
    says("how-many-neighbours", "With k = n they keep the map from being all one label")
    points, wet = wells()
    every = KNeighborsClassifier(20, weights="distance").fit(points, wet)
    assert np.array_equal(every.predict(points + 0.01), wet)
    fruit = KNeighborsClassifier(3, weights="distance").fit(FRUIT, FRUIT_LABELS)
    assert answers("how-many-neighbours")[0]["label"] == fruit.predict([[6, 7]]) == "orange"


def test_the_apps_bill():
    says("cost-and-curse", "ten million labelled photos, with 1,000 features", "4 or 8 bytes")
    size = np.dtype("float32").itemsize
    assert answers("cost-and-curse")[0] == {"operations": 10**10, "gigabytes": 10 * size}
    says("cost-and-curse", "twice the points, one more step")
    assert log2(2 * 10**7) - log2(10**7) == approx(1)


def test_boxes_that_hold_a_tenth():
    says("cost-and-curse", "an edge of 0.1, in a square 0.32, and in 10 dimensions 0.79")
    points = np.random.default_rng(0).uniform(size=(50_000, 10))
    for d, edge in ((1, 0.1), (2, 0.32), (10, 0.79)):
        assert np.quantile(points[:, :d].max(axis=1), 0.1) == approx(edge, abs=0.008)
    edges = [x[1] for x, _ in paths(build("boxes").plots[0])]
    assert np.power(edges, [1, 2, 3, 10, 100]) == approx(0.1)


def test_distances_grow_alike():
    says("cost-and-curse", "a query to 1,000 random points", "within 0.05 of a face")
    random = np.random.default_rng(0)
    rows = (2, 2, 1.05, "19%"), (10, 1, 1.9, "65%"), (100, 1, 4.8, "almost all")
    for d, places, shown, faces in rows:
        points = random.uniform(size=(1000, d))
        distances = distance.cdist(random.uniform(size=(1000, d)), points)
        nearest, furthest = distances.min(axis=1).mean(), distances.max(axis=1).mean()
        says("cost-and-curse", f"{d:10} {nearest:10.{places}f} {shown:10}    {faces}")
        assert furthest == approx(shown, abs=0.015 if d == 2 else 0.05)
    assert [1 - 0.9**d for d in (2, 10, 100)] == approx([0.19, 0.65, 1], abs=0.002)
