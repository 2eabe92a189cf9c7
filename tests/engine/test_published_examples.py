"""Worked examples from the scikit-learn and SciPy references, and Wikipedia's k-d tree article."""

from pytest import approx

from studyknn import engine

LINE, HALVES = [[0], [1], [2], [3]], [0, 0, 1, 1]


def test_scikit_learn_neighbours():
    assert engine.classify(LINE, HALVES, [1.1], 3) == 0
    voters = [HALVES[index] for index in engine.nearest(LINE, [0.9], 3).indices]
    assert engine.vote(voters)[:2] == approx((0, 0.666), abs=0.001)
    assert engine.regress(LINE, HALVES, [1.5], 2) == 0.5


def test_scipy_distances():
    apart = [engine.minkowski([1, 0, 0], [0, 1, 0], p) for p in (1, 2, 3)]
    assert apart == approx([2, 1.4142135623730951, 1.2599210498948732], abs=1e-12)
    cosines = [engine.cosine_distance(a, [0, 1, 0]) for a in ([1, 0, 0], [100, 0, 0], [1, 1, 0])]
    assert cosines == approx([1, 1, 0.29289321881345254], abs=1e-12)


def test_wikipedia_kd_tree():
    points = [[2, 3], [5, 4], [9, 6], [4, 7], [8, 1], [7, 2]]

    def nested(node):
        return node and [points[node.point], nested(node.left), nested(node.right)]

    assert nested(engine.KDTree(points).root) == [
        [7, 2],
        [[5, 4], [[2, 3], None, None], [[4, 7], None, None]],
        [[9, 6], [[8, 1], None, None], None],
    ]


def test_errors_logistic_and_scaling():
    actual, predicted = [3, -0.5, 2, 7], [2.5, 0, 2, 8]
    assert (engine.mse(actual, predicted), engine.rmse(actual, predicted)) == approx(
        (0.375, 0.612), abs=5e-4
    )
    assert engine.logistic([-1.5, 0, 1.5]) == approx([0.18242552, 0.5, 0.81757448], abs=5e-9)
    scaler = engine.standard_scaler([[0, 0], [0, 0], [1, 1], [1, 1]])
    assert scaler.offset.tolist() == [0.5, 0.5]
    assert scaler.apply([[0, 0], [1, 1], [2, 2]]).tolist() == [[-1, -1], [1, 1], [3, 3]]
