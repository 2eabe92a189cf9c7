import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, LinearRegression, Ridge

from studyknn import engine

RANDOM = np.random.default_rng(0)
POINTS = RANDOM.normal(0.5, 1, (20, 3))
TARGETS = POINTS @ [2, 0, -1] + RANDOM.normal(3, 0.5, 20)
START = engine.LinearFit(np.zeros(3), 0)


def test_with_no_penalty_each_step_is_the_one_that_the_questions_ask_for():
    weights, bias = START
    for _ in range(4):
        residuals = TARGETS - POINTS @ weights - bias
        weights, bias = weights + 0.1 * residuals @ POINTS / 10, bias + 0.1 * residuals.sum() / 10
    fit, steps = engine.descend_penalised(POINTS, TARGETS, START, 0.1, 4)
    assert (*fit.weights, fit.intercept, steps) == approx((*weights, bias, 4))


@pytest.mark.parametrize(
    ("penalty", "power", "model"),
    [(0, 2, LinearRegression()), (30, 2, Ridge(30)), (8, 1, Lasso(8 / 40, tol=1e-13))],
)
def test_descent_settles_on_the_best_fit_below_the_limit_and_not_above(penalty, power, model):
    limit, model = engine.rate_limit(POINTS, penalty, power), model.fit(POINTS, TARGETS)
    fit, _ = engine.descend_penalised(POINTS, TARGETS, START, 0.98 * limit, 2000, penalty, power)
    assert [*fit.weights, fit.intercept] == approx([*model.coef_, model.intercept_], abs=1e-7)
    assert (fit.weights == 0).tolist() == (model.coef_ == 0).tolist()
    fit, _ = engine.descend_penalised(POINTS, TARGETS, START, 1.2 * limit, 200, penalty, power)
    assert np.abs(fit.weights).max() > 1e6


def test_descent_stops_before_its_numbers_overflow():
    fit, steps = engine.descend_penalised(POINTS, TARGETS, START, 50, 1000)
    assert steps < 1000
    assert np.isfinite(fit.predict(POINTS) ** 2).all()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [((0, 1), "rate"), ((0.1, -1), "steps"), ((0.1, 1, -2), "penalty"), ((0.1, 1, 2, 3), "power")],
)
def test_settings_with_no_meaning_are_refused(arguments, words):
    with pytest.raises(engine.EngineError, match=words):
        engine.descend_penalised(POINTS, TARGETS, START, *arguments)
