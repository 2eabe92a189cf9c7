import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx
from scipy.spatial import distance
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from studyknn import engine

values = st.integers(-10_000, 10_000).map(lambda each: each / 100)
pairs = st.integers(1, 8).flatmap(lambda size: arrays(float, (2, size), elements=values))
tables = arrays(float, st.tuples(st.integers(2, 9), st.integers(1, 4)), elements=values)


@given(pairs, st.sampled_from([1, 1.5, 2, 3, 7, math.inf]))
def test_minkowski_family_matches_scipy(pair, p):
    a, b = pair
    assert engine.minkowski(a, b, p) == approx(distance.minkowski(a, b, p))
    assert engine.norm(a, p) == approx(np.linalg.norm(a, p))
    assert engine.euclidean(a, b) == approx(distance.euclidean(a, b))
    assert engine.manhattan(a, b) == approx(distance.cityblock(a, b))
    assert engine.hamming(a, b) == approx(distance.hamming(a, b) * len(a))


@given(pairs)
def test_cosine_matches_scipy(pair):
    a, b = pair
    assume(a.any() and b.any())
    assert engine.cosine_distance(a, b) == approx(distance.cosine(a, b), abs=1e-12)
    assert math.cos(math.radians(engine.angle(a, b))) == approx(
        1 - distance.cosine(a, b), abs=1e-12
    )
    apart = distance.euclidean(a / np.linalg.norm(a), b / np.linalg.norm(b))
    assert engine.unit_distance(engine.cosine_similarity(a, b)) == approx(apart, abs=1e-7)


@given(tables)
def test_scalers_match_scikit_learn(points):
    query = points[:1] + 3
    for ours, theirs in (
        (engine.standard_scaler, StandardScaler),
        (engine.minmax_scaler, MinMaxScaler),
    ):
        assert ours(points).apply(query) == approx(theirs().fit(points).transform(query), abs=1e-9)


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_extreme_sizes_neither_overflow_nor_vanish(size):
    a, b = [3 * size, 0], [0, 4 * size]
    assert engine.euclidean(a, b) / size == approx(5)
    assert engine.minkowski(a, b, 50) / size == approx(4, rel=1e-6)
    assert engine.pairwise([a], b)[0] / size == approx(5)
    assert engine.cosine_similarity(a, [size, size]) == approx(math.sqrt(0.5))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: engine.euclidean([1, 2], [1]), "differ in length"),
        (lambda: engine.hamming("ab", "abc"), "differ in length"),
        (lambda: engine.manhattan([], []), "empty"),
        (lambda: engine.norm([math.nan]), "NaN"),
        (lambda: engine.norm([1], 0), "p must"),
        (lambda: engine.cosine_similarity([0, 0], [1, 1]), "zero vector"),
        (lambda: engine.nearest([[1, 1], [0, 0]], [1, 1], 1, "cosine"), "zero vector"),
        (lambda: engine.nearest([[1], [2]], [1], 3), "k must be a whole number from 1 to 2"),
        (lambda: engine.nearest([[1], [2]], [1], 0), "k must"),
        (lambda: engine.nearest([[1], [2, 3]], [1]), "equal length"),
        (lambda: engine.nearest([[1]], [1, 2]), "differ in dimensions"),
        (lambda: engine.nearest([[1]], [1], 1, "taxi"), "metric must"),
        (lambda: engine.classify([[1], [2]], ["a"], [1], 1), "points and labels"),
        (lambda: engine.least_squares([2, 2], [1, 3]), "one value throughout"),
        (lambda: engine.cross_validate([[1], [2]], [0, 1], [1], [[0], [0]]), "exactly once"),
        (lambda: engine.BinarySearchTree([2, 1]), "sorted"),
        (lambda: engine.tables_needed(30, 4, 1), "cannot be reached"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(engine.EngineError, match=cause):
        call()
