"""Losses, penalties, gradients and odds, against scikit-learn and SciPy."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.linear_model import Lasso, LassoLars, LinearRegression, LogisticRegression, Ridge

from studyknn import engine

seeds = pytest.mark.parametrize("seed", range(6))


def data(seed):
    random = np.random.default_rng(seed)
    points = random.normal(3, 2, size=(25, seed % 3 * 2 + 1))
    return points, points[:, 0] + random.normal(size=25)


@seeds
def test_no_constant_beats_the_best_one(seed):
    values = np.random.default_rng(seed).integers(0, 6, 8 + seed)
    expected = [values.mean(), np.median(values), stats.mode(values).mode]
    for loss, constant in zip(engine.LOSSES, expected, strict=True):
        best = engine.best_constant(values, loss)
        assert best.constant == approx(constant)
        for other in np.arange(-4, 28) / 4:
            among = any(low <= other <= high for low, high in best.equally_good)
            gain = engine.mean_loss(values, other, loss) - best.mean_loss
            assert gain == approx(0) if among else gain > 1e-9


@seeds
def test_r_squared_and_the_three_parts_of_the_error(seed):
    points, targets = data(seed)
    assert engine.r_squared(targets, points[:, -1]) == approx(
        metrics.r2_score(targets, points[:, -1])
    )
    parts = engine.bias_variance(targets, truth=2, noise=4)
    # Targets of 0 and 4, equally likely, have a mean of 2 and a variance of 4.
    assert parts.error == approx(np.mean([(targets - each) ** 2 for each in (0, 4)]))
    assert parts.variance == approx(stats.moment(targets, 2))


@seeds
@pytest.mark.parametrize("intercept", [True, False])
def test_the_normal_equations(seed, intercept):
    points, targets = data(seed)
    model = LinearRegression(fit_intercept=intercept).fit(points, targets)
    found = engine.normal_equations(points, targets, intercept=intercept)
    assert found.weights == approx([model.intercept_, *model.coef_] if intercept else model.coef_)
    assert found.residuals == approx(targets - model.predict(points))
    assert found.gram @ found.weights == approx(found.moments)


def test_units_do_not_make_columns_dependent_and_an_exact_fit_leaves_no_dust():
    found = engine.normal_equations([[1e-9, 1e9], [2e-9, 5e9], [4e-9, 2e9]], [1, 2, 4])
    assert found.weights.tolist() == [0, approx(1e9), 0]
    assert found.rss == 0


@seeds
@pytest.mark.parametrize("penalty", [0.5, 40, 900])
def test_ridge_and_lasso(seed, penalty):
    points, targets = data(seed)
    # scikit-learn's lasso divides the squared error by 2n.
    models = {engine.ridge: Ridge(penalty), engine.lasso: Lasso(penalty / 50, tol=1e-13)}
    for (fitter, model), power in zip(models.items(), (2, 1), strict=True):
        fit, model = fitter(points, targets, penalty), model.fit(points, targets)
        assert [*fit.weights, fit.intercept] == approx([*model.coef_, model.intercept_], abs=1e-7)
        assert (fit.weights == 0).tolist() == (model.coef_ == 0).tolist()
        squares = 25 * metrics.mean_squared_error(targets, model.predict(points))
        assert engine.penalised_loss(points, targets, fit, penalty, power) == approx(
            squares + penalty * np.sum(np.abs(model.coef_) ** power)
        )


@pytest.mark.parametrize("fitter", [engine.ridge, engine.lasso])
def test_a_penalty_gives_a_constant_feature_no_weight(fitter):
    fit = fitter([0.1, 0.1, 0.1], [1, 2, 6], 1)
    assert (fit.weights.tolist(), fit.intercept) == ([0], 3)


@seeds
@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_the_gradient_is_the_slope_of_the_loss(seed, model):
    points, targets = data(seed)
    targets = targets if model == "linear" else targets > 3
    start = np.random.default_rng(seed).normal(size=points.shape[1] + 1) / 4

    def loss(at):
        scores = points @ at[:-1] + at[-1]
        if model == "linear":
            return metrics.mean_squared_error(targets, scores)
        return metrics.log_loss(targets, special.expit(scores))

    step = engine.gradient_step(points, targets, start[:-1], start[-1], 0.1, model)
    slopes = optimize.approx_fprime(start, loss)
    assert step.loss == approx(loss(start))
    assert step.gradient == approx(slopes, abs=1e-5)
    assert step.updated == approx(start - 0.1 * slopes, abs=1e-5)


def test_descent_ends_at_the_least_squares_fit():
    x, y = [-1, 0, 1, 2], [0, 2, 3, 7]
    assert engine.descend(x, y, [0], 0, 0.3, 80)[-1].updated == approx(stats.linregress(x, y)[:2])
    assert engine.descend(x, y, [0], None, 0.3, 30)[-1].updated == approx([17 / 6])


def test_odds_softmax_and_the_boundary():
    assert engine.odds(0.8) == approx(4)
    assert engine.shifted_probability(0.8, -2) == approx(special.expit(special.logit(0.8) - 2))
    assert engine.logistic_slope(special.expit(1.3)) == approx(stats.logistic.pdf(1.3))
    assert engine.softmax([1000, 998, -1000]) == approx(special.softmax([1000, 998, -1000]))
    points, targets = data(1)
    model = LogisticRegression().fit(points[:, :2], targets > 3)
    line = engine.logistic_boundary(model.coef_[0], model.intercept_[0])
    x2 = line.slope * 2 + line.intercept
    assert model.predict_proba([[2, x2]])[0] == approx([0.5, 0.5])
    assert model.predict([[2, x2 + 1]])[0] == line.class_one_above


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: engine.normal_equations([[1, 2], [2, 4], [3, 6]], [1, 2, 4]), "rank 2 but 3"),
        (lambda: engine.normal_equations([[1], [2]], [1]), "differ in length"),
        (lambda: engine.ridge([1, 2], [1, 2], -1), "0 or more"),
        (lambda: engine.lasso([1, 1], [1, 2], 0), "no inverse"),
        (lambda: engine.r_squared([0.1, 0.1, 0.1], [1, 2, 3]), "undefined"),
        (lambda: engine.bias_variance([1, 2], 1, -1), "variance"),
        (lambda: engine.best_constant([1], "cubed"), "loss must be"),
        (lambda: engine.gradient_step([[1]], [2], [1], 0, 0.1, "logistic"), "0 or 1"),
        (lambda: engine.gradient_step([[1]], [2], [1, 2], 0, 0.1), "dimensions"),
        (lambda: engine.gradient_step([[1]], [2], [1], 0, 0), "above 0"),
        (lambda: engine.odds(1), "below 1"),
        (lambda: engine.logistic_boundary([1, 0], 1), "does not depend on x2"),
        (lambda: engine.logistic_boundary([1, 2, 3], 1), "two numbers"),
    ],
)
def test_input_with_no_answer_is_refused(call, words):
    with pytest.raises(engine.EngineError, match=words):
        call()


@pytest.mark.parametrize("penalty", [1e-4, 0.01, 1])
def test_the_lasso_settles_on_powers_of_x_which_are_much_alike(penalty):
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, 30)
    points, targets = engine.polynomial_features(x, 12), np.sin(3 * x) + random.normal(0, 0.4, 30)
    # LARS stops within 1e-7 of its alpha, so it is given the same problem in smaller units.
    model = LassoLars(1e6 * penalty / 60, max_iter=5000).fit(points, 1e6 * targets)
    assert engine.lasso(points, targets, penalty).weights == approx(model.coef_ / 1e6, abs=1e-5)
