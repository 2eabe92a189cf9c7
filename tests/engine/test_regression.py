import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import special, stats
from sklearn import metrics

from studyknn import engine


@given(st.integers(0, 10**6), st.sampled_from([0, 1e8]))
def test_fits_and_errors_match_scipy_and_scikit_learn(seed, offset):
    x, y = np.random.default_rng(seed).normal(size=(2, 12)) + offset
    fit = stats.linregress(x, y)
    assert engine.least_squares(x, y) == approx((fit.slope, fit.intercept))
    assert engine.correlation(x, y) == approx(fit.rvalue)
    assert engine.mse(x, y) == approx(metrics.mean_squared_error(x, y))
    assert engine.rmse(x, y) == approx(metrics.root_mean_squared_error(x, y))


@given(st.floats(-1e6, 1e6) | st.floats(-700, 700))
def test_logistic_matches_scipy_at_any_input(z):
    assert engine.logistic(z) == approx(special.expit(z), rel=1e-12, abs=1e-300)


@given(st.lists(st.tuples(st.floats(1e-9, 1 - 1e-9), st.integers(0, 1)), min_size=1))
def test_log_likelihood_matches_scikit_learn(rows):
    chances, labels = zip(*rows, strict=True)
    loss = metrics.log_loss(labels, chances, normalize=False, labels=[0, 1])
    assert engine.log_likelihood(chances, labels) == approx(-loss, abs=1e-9)


def test_log_likelihood_at_certainty():
    assert engine.log_likelihood([1, 0], [1, 0]) == 0
    assert engine.log_likelihood([0], [1]) == -math.inf
    assert engine.log_likelihood([1e-20], [0]) == -1e-20
