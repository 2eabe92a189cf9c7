"""The numbers and claims in the lessons on distances, scaling and similarity."""

from itertools import permutations

import numpy as np
from pytest import approx
from scipy import stats
from scipy.spatial import distance
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from studyknn.figures.catalogue import build
from tests.course.lessons.support import says
from tests.course.lessons.test_near import answers, drawn

FLATS, MINE = np.array([[1, 500], [2, 300], [4, 800], [5, 1100]]), [[4, 600]]
ROOMS = FLATS[:, :1]


def row(values, places=2):
    return " ".join(f"{round(each, places) + 0.0:g}" for each in np.ravel(values)).replace("-", "−")


def test_the_taxi():
    says("distances", "Ann is 5 blocks away and Ben 6", "3 + 4 = 7 blocks to Ann", "still 6 to Ben")
    taxi, passengers = drawn("taxi", "★"), drawn("taxi", "●")
    assert taxi == [[0, 0]]
    assert distance.cdist(taxi, passengers).tolist() == [[5, 6]]
    assert distance.cdist(taxi, passengers, "cityblock").tolist() == [[7, 6]]


def test_the_orders():
    says("distances", "1           2           3      10      ∞")
    says("distances", "7           5           4.50   4.02    4", "8^(1/3) = 2")
    found = [distance.minkowski((0, 0), (3, 4), p) for p in (1, 2, 3, 10, np.inf)]
    assert found == approx([7, 5, 4.5, 4.02, 4], abs=0.005)
    assert found[-1] == distance.chebyshev((0, 0), (3, 4))
    assert answers("distances") == [{"distance": approx(found[2])}, {"norm": 7}]
    says("distances", "a diamond, through (0.5, 0.5)", "a square, through (1, 1)")
    assert np.linalg.norm([0.5, 0.5], 1) == np.linalg.norm([1, 1], np.inf) == 1


def detours_never_shorter(points, measure):
    triples = permutations(points, 3)
    return all(measure(a, c) <= measure(a, b) + measure(b, c) + 1e-12 for a, b, c in triples)


def test_which_distances_are_metrics():
    says("distances", "Every order p ≥ 1 keeps all three. Below 1, the third fails.")
    points = [(0, 0), (1, 0), (1, 1), *np.random.default_rng(0).normal(size=(5, 2))]
    for p in (0.5, 0.99, 1, 1.5, 2, 7, np.inf):
        kept = detours_never_shorter(points, lambda a, b, p=p: distance.minkowski(a, b, p))
        assert kept == (p >= 1)
    says("distances", "(1 + 1)² = 4", "1 + 1   = 2", "0 to 2 is 4, but by way of 1 it is only")
    assert [distance.minkowski((0, 0), b, 0.5) for b in ((1, 1), (1, 0))] == [4, 1]
    assert [distance.sqeuclidean([0], [b]) for b in (2, 1)] == [4, 1]
    says("similarity", "Hamming distance, a true metric", "Two turns of 45° cost 0.29 each")
    assert detours_never_shorter(np.random.default_rng(0).integers(0, 3, (8, 5)), distance.hamming)
    assert not detours_never_shorter([(1, 0), (1, 1), (0, 1)], distance.cosine)


def test_scaling_changes_the_nearest_flat():
    says("scaling", "4 rooms and a rent of 600", '"1,500;2,300;4,800;5,1100" query=4,600')
    assert (drawn("flats", "●"), drawn("flats", "★")) == (FLATS.tolist(), MINE)
    says("scaling", "it is 100.045 away, and x3 is 200", "added only 0.045")
    assert distance.cdist(MINE, FLATS)[0, [0, 2]] == approx([100.045, 200], abs=0.0005)
    assert drawn("flats", "●", ringed_only=True) == [[1, 500]]
    says("scaling", "(600 − 300) / 800 = 0.375", "1500 would become 1.5", "x3 is nearest.")
    scaler = MinMaxScaler().fit(FLATS)
    assert scaler.transform([[4, 600], [4, 1500]])[:, 1] == approx([0.375, 1.5])
    scaled = scaler.transform(FLATS)
    assert distance.cdist(scaler.transform(MINE), scaled).argmin() == 2
    assert drawn("flats show=scaled", "●", ringed_only=True)[0] == approx(scaled[2])


def test_the_spread_of_the_rooms():
    says("scaling", "101 rooms would squeeze all our flats between 0 and 0.04")
    assert MinMaxScaler().fit_transform([*ROOMS, [101]])[:4].max() == approx(0.04)
    says("scaling", "An outlier inflates it too")
    assert np.std([1, 2, 4, 5, 101]) > 20 * ROOMS.std()
    says("scaling", "1    2    4    5      mean 3", "−2   −1    1    2", "4    1    1    4")
    says("scaling", "squares, 2.5, is the variance. Its square root, 1.58,")
    assert (ROOMS.mean(), ROOMS.var(), ROOMS.std()) == approx((3, 2.5, 1.58), abs=0.005)
    says(
        "scaling", "(4 − 3) / 1.58 = 0.63", "−1.26   −0.63   0.63   1.26", "0    0.25   0.75      1"
    )
    assert row(StandardScaler().fit_transform(ROOMS)) == "−1.26 −0.63 0.63 1.26"
    assert row(MinMaxScaler().fit_transform(ROOMS)) == "0 0.25 0.75 1"


def test_scaling_only_shifts_and_stretches():
    says("scaling", "keep their order, lopsided data stays lopsided, and the units cancel")
    metres = np.random.default_rng(0).exponential(size=(50, 1))
    for scaler in (MinMaxScaler(), StandardScaler()):
        scaled = scaler.fit_transform(metres)
        assert np.array_equal(scaled.argsort(axis=0), metres.argsort(axis=0))
        assert stats.skew(scaled) == approx(stats.skew(metres))
        assert scaler.fit_transform(metres / 0.3048) == approx(scaled)
    says("scaling", "mean 0 and deviation 1")
    assert (scaled.mean(), scaled.std()) == approx((0, 1))


def test_what_changes_the_neighbours():
    random = np.random.default_rng(0)
    points = random.normal(size=(30, 2))

    def same(changed):
        before, after = (distance.cdist(each, each).argsort()[:, :4] for each in (points, changed))
        return np.array_equal(before, after)

    says("scaling", "Adding a fixed amount to a feature", "Multiplying all the features by 10")
    assert same(np.add(points, [100, 0]))
    assert same(points * 10)
    says("scaling", "Changing one feature's units", "Adding a copy", "Adding a useless feature")
    assert not same(points * [1000, 1])
    assert not same(points[:, [0, 1, 1]])
    assert not same(np.column_stack([points, random.normal(size=30)]))


def test_hamming():
    says("similarity", "G  A  T  T  A  C  A\nG  A  C  T  A  T  A\n      ≠        ≠        2 ")
    assert 7 * distance.hamming(list("GATTACA"), list("GACTATA")) == approx(2)
    says("similarity", "equals the Manhattan distance, and the squared Euclidean distance too")
    bits = np.random.default_rng(0).integers(0, 2, (10, 8))
    for other in ("cityblock", "sqeuclidean"):
        assert 8 * distance.pdist(bits, "hamming") == approx(distance.pdist(bits, other))


def test_the_listeners():
    says("similarity", "a = (3, 1), b = (2, 3) and c = (9, 3)", "b is nearer to a", "three times")
    (a, c), [b] = drawn("tastes", "●"), drawn("tastes", "▲")
    assert (a, b, c) == ([3, 1], [2, 3], [3 * each for each in a])
    assert distance.euclidean(a, b) < distance.euclidean(a, c)
    angles = [np.degrees(np.arccos(min(1, 1 - distance.cosine(a, each)))) for each in (b, c)]
    assert build("tastes").caption.endswith("b is {:.0f}°, and to c it is {:.0f}°.".format(*angles))
    assert answers("similarity")[0]["distance"] == approx(distance.cosine(a, b))


def test_angles_and_unit_vectors():
    says("similarity", "1               0.71      0     −1", "0               0.29      1      2")
    apart = np.array([distance.cosine((1, 0), each) for each in ((1, 0), (1, 1), (0, 1), (-1, 0))])
    assert (row(1 - apart), row(apart)) == ("1 0.71 0 −1", "0 0.29 1 2")
    says("similarity", "(3, 4) becomes (0.6, 0.8)", "is just a·b", "‖a − b‖² = 2(1 − cos θ)")
    assert np.divide((3, 4), np.linalg.norm((3, 4))) == approx((0.6, 0.8))
    units = np.random.default_rng(0).normal(size=(12, 3))
    units /= np.linalg.norm(units, axis=1, keepdims=True)
    cosine = distance.cdist(units, units, "cosine")
    assert 1 - cosine == approx(units @ units.T)
    assert distance.cdist(units, units, "sqeuclidean") == approx(2 * cosine)
    titles = [plot.title for plot in build("unit-vectors").plots]
    assert titles == ["60°: 1 apart", "90°: 1.41 apart", "180°: 2 apart"]
