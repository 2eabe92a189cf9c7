import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from studyknn import engine

seeds = st.integers(0, 10**6)
metrics = st.sampled_from(["euclidean", "manhattan", "cosine"])


def data(seed, n=60, d=3, queries=15):
    random = np.random.default_rng(seed)
    return random.normal(size=(n, d)), random.integers(0, 3, n), random.normal(size=(queries, d))


@given(seeds, metrics, st.integers(1, 12), st.booleans(), st.sampled_from([60, 2500]))
def test_predictions_match_scikit_learn(seed, metric, k, weighted, n):
    points, labels, queries = data(seed, n)
    options = {"metric": metric, "weights": "distance" if weighted else "uniform"}
    expected = KNeighborsClassifier(k, **options).fit(points, labels).predict(queries)
    assert (
        engine.classify(points, labels, queries, k, metric, weighted=weighted) == expected
    ).all()
    assert engine.classify(points, labels, queries[0], k, metric, weighted=weighted) == expected[0]
    every = engine.classify_every_k(points, labels, queries, 12, metric, weighted=weighted)
    assert (every[:, k - 1] == expected).all()
    targets = points.sum(axis=1)
    predicted = engine.regress(
        points, targets, queries, k, metric, how="weighted" if weighted else "mean"
    )
    assert predicted == approx(
        KNeighborsRegressor(k, **options).fit(points, targets).predict(queries)
    )


@pytest.mark.parametrize("d", [1, 2, 40])
@pytest.mark.parametrize(
    "layout", ["far", "near-duplicates", "two scales", "outlier", "ties", "identical"]
)
def test_neighbours_are_exact_where_the_dot_product_shortcut_fails(layout, d):
    random = np.random.default_rng(d)
    points = random.normal(size=(3040, d))
    if layout == "far":
        points += 1e9
    elif layout == "near-duplicates":
        points = points[random.integers(0, 30, len(points))] * 100 + points * 1e-9
    elif layout == "two scales":
        points[::2] += 1e7
    elif layout == "outlier":
        points[50] = 1e30
    else:
        points = points.round() * (layout == "ties")
    points, queries = points[40:], points[:40]
    exact = cdist(queries, points)
    found = engine.nearest(points, queries, 7)
    assert (found.indices == exact.argsort(axis=1, kind="stable")[:, :7]).all()
    assert found.distances == approx(np.sort(exact, axis=1)[:, :7], rel=1e-12, abs=0)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_many_queries_never_hold_the_whole_distance_table(metric):
    points, _, queries = data(0, 8000, 2, 2000)
    tracemalloc.start()
    engine.nearest(points, queries, 5, metric)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8000 * 2000 * 8 / 5


def test_an_exact_match_takes_all_the_weight_and_a_tie_goes_to_the_smallest_label():
    assert engine.classify([[0], [1], [1.1]], ["a", "b", "b"], [0], 3, weighted=True) == "a"
    assert engine.vote(["b", "a"]) == ("a", 0.5, True)
    assert engine.vote(["b", "b", "a"], [0.1, 0.2, 0.3]).tied
    assert engine.regress([[0], [1], [2]], [1, 9, 200], [0], 3, how="median") == 9


@given(seeds, st.sampled_from([2, 5, 20]), st.booleans())
def test_cross_validation_matches_scikit_learn(seed, folds, weighted):
    points, labels, _ = data(seed, 41)
    ks = [1, 4, 7]
    scores = engine.cross_validate(points, labels, ks, folds, weighted=weighted)
    k = ks[seed % 3]
    model = KNeighborsClassifier(k, weights="distance" if weighted else "uniform")
    assert scores[seed % 3] == approx(cross_val_score(model, points, labels, cv=KFold(folds)))
    assert engine.choose_k(ks, scores).best_k == ks[scores.mean(axis=1).round(12).argmax()]


def test_leave_one_out_matches_scikit_learn():
    points, labels, _ = data(1)
    expected = cross_val_score(KNeighborsClassifier(3), points, labels, cv=LeaveOneOut())
    assert engine.cross_validate(points, labels, [3], engine.leave_one_out(60))[0] == approx(
        expected
    )


@given(st.integers(20, 500), st.sampled_from([0.125, 0.25, 0.5]), st.integers(2, 10))
def test_split_sizes_match_scikit_learn(n, share, folds):
    rest, test = train_test_split(range(n), test_size=share)
    train, validation = next(KFold(folds).split(rest))
    assert engine.split_sizes(n, share, folds, 3) == (
        len(test),
        len(train),
        len(validation),
        folds * 3,
    )


def test_splits_use_every_point_once():
    split = engine.hold_out(10, seed=1)
    assert list(map(len, split)) == [6, 2, 2]
    assert sorted(np.concatenate(split)) == list(range(10))
    assert [each.tolist() for each in engine.time_split([5, 1, 4, 2, 3])] == [[1, 3, 4], [2], [0]]
