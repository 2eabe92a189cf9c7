"""What the bundled cards claim is computed here, and what they say is defined before it is used."""

import math
import re
from itertools import permutations

import numpy as np
import pytest
from pytest import approx
from scipy.spatial import distance
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.preprocessing import MinMaxScaler

from studyknn import engine
from studyknn.services.course import bundled

TEXTS = {
    note.guid: f"{note.content.front}\n{note.content.back}"
    for note in bundled.notes(bundled.deck_files())
}

DEFINED_BY = {
    r"features?|targets?": "regression-learns",
    r"accuracy": "accuracy-error",
    r"RMSE": "rmse",
    r"quer(y|ies)|KNN": "knn-idea",
    r"norms?": "norm-or-distance",
    r"p-norm": "minkowski-formula",
    r"triangle inequality": "triangle-inequality",
    r"metrics?": "metric-definition",
    r"dot products?": "cosine-similarity",
    r"unit vectors?": "unit-vectors-dot",
    r"parameters?": "knn-nonparametric",
    r"index": "knn-training",
    r"decision boundary": "decision-boundary",
    r"overfit\w*": "overfitting",
    r"underfit\w*": "underfitting",
    r"sites?": "voronoi-cell",
    r"O(?=\()": "big-o",
    r"brute.force": "knn-time",
    r"curse of dimensionality": "curse-volume",
    r"validat\w+|held.out|hold.out|test set": "hold-out",
    r"validation error|training error": "train-validation-error",
    r"folds?|cross-validation": "kfold-steps",
    r"kd-trees?": "kd-what",
    r"backtrack\w*|prun\w+": "kd-backtrack",
    r"buckets?|hash\w*": "hash-table",
    r"LSH": "lsh-idea",
    r"hyperplanes?|normals?": "hyperplane",
    r"codes?|LSH table|tables": "lsh-code",
    r"recall": "lsh-recall",
    r"linear regression|coefficients?": "linear-regression",
    r"residuals?": "least-squares",
    r"regularis\w+|penalt\w+": "ridge-lasso",
    r"logistic function": "logistic-formula",
    r"variances?": "variance",
    r"deviations?": "standard-deviation",
    r"outliers?": "knn-regression-median",
    r"identity|inverse|invertible": "matrix-inverse",
    r"full-batch": "stochastic-descent",
    r"chords?": "convex",
}


@pytest.mark.parametrize(("term", "guid"), DEFINED_BY.items())
def test_no_card_uses_a_term_before_the_one_that_defines_it(term, guid):
    uses = (each for each, text in TEXTS.items() if re.search(rf"\b(?:{term})\b", text, re.I))
    assert next(uses) == guid


def direction(degrees):
    return [math.cos(math.radians(degrees)), math.sin(math.radians(degrees))]


def keeps_the_triangle_inequality(measure):
    points = np.random.default_rng(0).normal(size=(12, 2))
    return all(
        measure(a, c) <= measure(a, b) + measure(b, c) + 1e-9 for a, b, c in permutations(points, 3)
    )


def test_which_distances_are_metrics():
    across, half = (distance.cosine(direction(0), direction(each)) for each in (90, 45))
    assert f"{across:.0f} > {half:.2f} + {half:.2f}" in TEXTS["cosine-not-metric"]
    assert not keeps_the_triangle_inequality(distance.cosine)
    assert keeps_the_triangle_inequality(lambda a, b: math.acos(1 - distance.cosine(a, b)))
    assert all(
        "some books" in TEXTS[each].lower() for each in ("cosine-distance", "cosine-not-metric")
    )
    for p in (0.5, 1, 3):
        holds = keeps_the_triangle_inequality(lambda a, b, p=p: distance.minkowski(a, b, p))
        assert holds == (p >= 1)


def test_one_table_of_log_n_planes_seldom_finds_a_neighbour():
    m = round(math.log2(10**6))
    planes = np.random.default_rng(0).normal(size=(100_000, m, 2))
    found = (np.sign(planes @ direction(0)) == np.sign(planes @ direction(20))).all(axis=1)
    chance = (1 - 20 / 180) ** m
    assert found.mean() == approx(chance, abs=0.003)
    assert all(each in TEXTS["lsh-log-planes"] for each in (f"{m} planes", "20°", f"{chance:.1%}"))


def test_a_query_can_scale_beyond_the_training_range():
    scaled = MinMaxScaler().fit([[0], [10]]).transform([[15]])[0, 0]
    assert f"from 0 to 10, a query of 15 becomes {scaled:g}" in TEXTS["scaling-minmax"]


def noisy_data():
    random = np.random.default_rng(0)
    points = random.normal(size=(200, 6))
    return points, points[:, 0] + points[:, 1] + random.normal(size=200)


def test_lasso_gives_zeros_and_ridge_does_not():
    assert (Lasso(0.3).fit(*noisy_data()).coef_ == 0).any()
    assert Ridge(100).fit(*noisy_data()).coef_.all()
    assert "exactly 0" in TEXTS["ridge-lasso"]


def test_scale_changes_logistic_regression_only_under_a_penalty():
    points, targets = noisy_data()

    def change(**options):
        model = LogisticRegression(solver="newton-cholesky", tol=1e-10, **options)
        before, after = (
            model.fit(each, targets > 0).predict_proba(each) for each in (points, points / 100)
        )
        return abs(before - after).max()

    assert change() > 0.1
    assert change(C=1e15) < 1e-6
    assert "same predictions" in TEXTS["logistic-scaling"]


def test_a_kd_tree_is_quick_only_on_evenly_spread_points():
    random = np.random.default_rng(0)
    assert len(engine.KDTree(random.uniform(-1, 1, (1000, 2))).search([0, 0]).visited) < 40
    ring = [direction(each) for each in random.uniform(0, 360, 1000)]
    assert len(engine.KDTree(ring).search([0, 0]).visited) > 950
    assert all(each in TEXTS["kd-even-spread"] for each in ("evenly", "circle"))
