"""Each step of the normal equations, ridge, lasso and gradient descent, worked independently."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import log_loss

from studyknn.questions.registry import KINDS
from studyknn.questions.rounding import as_list
from tests.questions.test_every_kind import drawn, every_level

DRAWS = 25


def check(givens, expected):
    found = {step.find: as_list(step.part.value) for step in givens.problem().working}
    assert list(found) == list(expected)
    for find, values in expected.items():
        assert found[find] == approx(np.ravel(values), abs=1e-4), (givens, find)


def normal_equations(givens):
    points, y = np.array(givens.points), np.array(givens.targets)
    design = np.c_[np.ones(len(y)), points] if givens.intercept else points
    gram, steps = design.T @ design, givens.problem().working
    expected = {
        "Dot products for XᵀX": gram[np.triu_indices(len(gram))],
        "Right sides, Xᵀy": design.T @ y,
    }
    rows = {f"({at})": row for at, row in enumerate(np.c_[gram, design.T @ y], 1)}
    for step in steps[2:-3]:  # do as the method says
        unknown, mine, own, sign, its, pivot = re.match(
            r"Cancel w(\d) by taking (?:(\S+) × )?(\S+) ([−+]) (?:(\S+) × )?(\S+)\.", step.method
        ).groups()
        row = float(mine or 1) * rows[own] + float(its or 1) * rows[pivot] * (-1) ** (sign == "−")
        cancelled = int(unknown) + givens.intercept
        assert not row[:cancelled].any()
        rows[step.find.split()[1]], expected[step.find] = row, row[cancelled:]
    fit = LinearRegression(fit_intercept=False).fit(design, y)
    residuals = y - fit.predict(design)
    return expected | {"Weights": fit.coef_, "Residuals": residuals, "RSS": residuals @ residuals}


def penalised(givens):
    x, y, penalty = np.array(givens.x), np.array(givens.y), givens.penalty
    (xx, xy), _ = np.cov(x, y) * (len(x) - 1)
    is_ridge = givens.name == "ridge"
    model = Ridge(penalty) if is_ridge else Lasso(penalty / (2 * len(x)))
    (slope,) = model.fit(x[:, None], y).coef_
    expected = {"Means of x and y": [x.mean(), y.mean()], "Σ dx·dy": xy, "Σ dx²": xx}
    if not is_ridge:
        expected["Shrunk sum"] = slope * xx
    expected |= {"Slope": slope, "Intercept": model.intercept_}
    if givens.ask_loss:
        rss = np.sum((y - model.predict(x[:, None])) ** 2)
        charge = penalty * (slope**2 if is_ridge else abs(slope))
        expected |= {"RSS": rss, "Penalised loss": rss + charge}
    return expected


def gradient_step(givens):
    y, start = np.array(givens.targets), np.array([*givens.weights, givens.bias])
    design, is_linear = np.c_[givens.points, np.ones(len(y))], givens.model == "linear"

    def loss(at):
        if is_linear:
            return np.mean((design @ at - y) ** 2)
        return log_loss(y, special.expit(design @ at))

    gradient, scores = optimize.approx_fprime(start, loss), design @ start
    predictions = scores if is_linear else special.expit(scores)
    return ({} if is_linear else {"Scores z": scores}) | {
        "Predictions": predictions,
        "Errors": predictions - y,
        "Sums": design.T @ (predictions - y),
        "Gradient": gradient,
        givens.problem().parts[-1].label: start - givens.rate * gradient,
    }


WORKINGS = {
    "normal-equations": normal_equations,
    "ridge": penalised,
    "lasso": penalised,
    "gradient-step": gradient_step,
}


@every_level
@pytest.mark.parametrize("name", WORKINGS)
def test_each_step_follows_from_the_givens(name, level):
    for givens in [KINDS[name].from_example(), *drawn(name, level)[:DRAWS]]:
        check(givens, WORKINGS[name](givens))


def test_the_elimination_stays_whole_and_goes_back_up():
    givens = KINDS["normal-equations"].read({"points": "0;1;2;4", "targets": "1,2,2,6"})
    _, listed, cleared, solved, *_ = givens.problem().working
    assert [row[2] for row in listed.table.rows] == ["so 4w0 + 7w1 = 11", "so 7w0 + 21w1 = 30"]
    assert cleared.sentence == "4 × (2) − 7 × (1) cancels w0. Equation (2′): 35w1 = 43."
    assert [row[1] for row in solved.table.rows] == ["43 / 35", "(11 − 7 × 1.22857) / 4"]


@every_level
def test_the_tables_arithmetic_is_true(level):
    for name, finds in (
        ("normal-equations", ("Dot products for XᵀX", "Weights")),
        ("gradient-step", ("Scores z", "Predictions", "Sums", "New w, b", "New w1, w2, b")),
    ):
        for givens in drawn(name, level)[:DRAWS]:
            tables = [step.table for step in givens.problem().working if step.find in finds]
            for row in (row for table in tables if table for row in table.rows):
                _, work, result = (cell.translate(str.maketrans("−×", "-*")) for cell in row)
                assert eval(work, {}) == approx(float(result), abs=1e-3), (givens, row)


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("normal-equations", {"points": "0.5,1;1.3,0;2.1,7;4,2.2", "targets": "1.1,2,2.7,6"}),
        ("ridge", {"x": "1,2,4", "y": "1,2,2", "penalty": 0.5, "ask_loss": True}),
        ("lasso", {"x": "1,2,4", "y": "1,2,2", "penalty": 0.5, "ask_loss": True}),
        ("gradient-step", {"points": "0.5;1.25", "targets": "1,2", "weights": 0.3, "rate": 0.1}),
    ],
)
def test_awkward_numbers_are_never_asked_for_as_whole_ones(name, givens):
    for step in KINDS[name].read(givens).problem().working:
        assert step.method
        assert step.part.form.places, step.find
