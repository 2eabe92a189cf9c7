"""Claims on plain cards that no choice card's experiment settles."""

import numpy as np
from pytest import approx
from scipy import stats
from sklearn.linear_model import ElasticNet, LinearRegression, LogisticRegression

from tests.course.bank import NOTES
from tests.course.claims import always, close, draws
from tests.course.models import (
    column,
    copied,
    gradient_of,
    knn_mean,
    lasso,
    line,
    linear_data,
    minimiser,
    ols,
    paired,
    ridge,
    with_ones,
)

BACKS = {note.guid: note.content.back for note in NOTES}


def test_more_data_lowers_the_bias_of_knn_but_not_its_variance():
    k, queries = 10, np.linspace(-0.8, 0.8, 9)

    def parts(n):
        def fitted(random):
            x = random.uniform(-1, 1, n)
            y = np.sin(3 * x) + random.normal(size=n)
            return knn_mean(x, y, k).predict(column(queries))

        predicted = np.array(list(draws(fitted, 60)))
        bias = predicted.mean(axis=0) - np.sin(3 * queries)
        return np.mean(bias**2), predicted.var(axis=0).mean()

    (early_bias, _), (late_bias, late_variance) = parts(15), parts(2000)
    assert late_bias < early_bias / 10
    assert late_variance == approx(1 / k, rel=0.2)
    assert "Variance levels off" in BACKS["knn-more-data"]


def test_penalties_on_uncorrelated_features():
    x = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    for name, fit, penalty in (("ridge", ridge, 4), ("lasso", lasso, 16)):
        first, second = fit(x, x @ [6, 1], penalty).coef_
        assert f"({first:g}, {second:g}) by {name}" in BACKS["penalty-uncorrelated"]


def test_the_slope_is_r_times_the_ratio_of_the_deviations():
    def holds(x, y):
        return close(line(x, y)[0], stats.pearsonr(x, y).statistic * y.std() / x.std())

    assert always(paired, holds)()
    assert "r × standard deviation of y / that of x" in BACKS["correlation-slope"]


def test_the_cheapest_threshold_follows_the_costs():
    random = np.random.default_rng(0)
    p = random.random(100_000)
    positive = random.random(len(p)) < p

    def cost(threshold):
        return np.sum((p >= threshold) & ~positive) + 9 * np.sum((p < threshold) & positive)

    assert f"that is {min(np.arange(0, 1, 0.05), key=cost):g}." in BACKS["threshold-from-costs"]


def test_the_share_that_a_bootstrap_sample_leaves_out():
    n = 100_000
    left_out = 1 - len(np.unique(np.random.default_rng(0).integers(n, size=n))) / n
    assert f"about {left_out:.0%}" in BACKS["bootstrap"]


def test_the_likeliest_chance_of_heads_is_their_share():
    assert minimiser(lambda p: -stats.binom.logpmf(3, 10, p), 0, 1) == approx(3 / 10)
    assert "p = h/n" in BACKS["likelihood-steps"]


def test_the_matrix_forms_of_least_squares():
    random = np.random.default_rng(0)
    x, y = linear_data(random)
    design, weights = with_ones(x), random.uniform(1, 5, len(y))
    hat = design @ np.linalg.inv(design.T @ design) @ design.T
    assert close(hat @ y, ols(x, y).predict(x))
    assert "X(XᵀX)⁻¹Xᵀ" in BACKS["hat-matrix"]

    weighted = design.T @ np.diag(weights)
    model = LinearRegression(fit_intercept=False).fit(design, y, weights)
    assert close(np.linalg.solve(weighted @ design, weighted @ y), model.coef_)
    assert "(XᵀAX)⁻¹XᵀAy" in BACKS["weighted-least-squares"]

    assert f"= {ols([1, 2], [3, 1], intercept=False).coef_[0]:g}." in BACKS["line-through-origin"]


def test_one_newton_step_solves_least_squares():
    x, y = linear_data(np.random.default_rng(0))
    start = np.ones(x.shape[1])
    gradient = gradient_of(lambda w: np.sum((x @ w - y) ** 2), start)
    assert close(start - np.linalg.solve(2 * x.T @ x, gradient), ols(x, y, intercept=False).coef_)
    assert "H = 2XᵀX" in BACKS["hessian"]
    assert "just one on least squares" in BACKS["newton-method"]


def test_the_elastic_net_shares_a_weight_equally_between_copies():
    x, y = paired(np.random.default_rng(0))
    first, second = ElasticNet(0.5, tol=1e-12).fit(copied(column(x)), y).coef_
    assert first == approx(second) and first != 0
    assert "elastic net split it equally" in BACKS["penalty-correlated"]


def test_the_default_penalty_of_logistic_regression():
    x, y = linear_data(np.random.default_rng(0))
    labels = y > np.median(y)
    model = LogisticRegression(tol=1e-10).fit(x, labels)
    # At the best fit the loss's gradient cancels that of Σw² / (2C), which is w / C.
    assert close(x.T @ (labels - model.predict_proba(x)[:, 1]), model.coef_[0], 1e-4)
    assert "L2 penalty, with C = 1" in BACKS["logistic-penalty"]
