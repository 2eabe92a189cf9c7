from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LassoLars, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

from studyknn.engine import LinearFit
from studyknn.figures.datasets import Dataset
from studyknn.figures.lab.fit_bench import ROLES, FitBench, all_for_training, quarter_held_out
from studyknn.figures.lab.readings import formula, short
from studyknn.figures.lab.regression import RegressionExperiment
from studyknn.figures.shapes import FitSetup, Lines


def scikit_fit(training, setup):
    models = {
        "none": LinearRegression(tol=1e-14),
        "ridge": Ridge(setup.strength, solver="svd"),
        "lasso": LassoLars(setup.strength / (2 * len(training)), max_iter=5000),
    }
    scaling = [MinMaxScaler((-1, 1))] if setup.scaled else []
    powers = PolynomialFeatures(setup.degree, include_bias=False)
    model = make_pipeline(*scaling, powers, models[setup.penalty])
    return model.fit(training[:, :1], training[:, 1])


def scikit_errors(bench, setup):
    model = scikit_fit(bench.points(0), setup)
    parts = bench.points(0), bench.points(1)
    return [mean_squared_error(part[:, 1], model.predict(part[:, :1])) for part in parts]


def on(points, **settings):
    return RegressionExperiment(
        FitBench(all_for_training("own", np.array(points))), FitSetup(**settings)
    )


def remark(lab):
    return lab.view()[0].caption.split("\n")[1]


@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
@pytest.mark.parametrize(
    ("data", "degree", "scaled"),
    [("wave", 1, False), ("wave", 9, False), ("bowl", 6, True), ("far line", 5, True)],
)
def test_the_errors_and_the_curve_are_scikit_learns(data, degree, scaled, penalty):
    setup, bench = FitSetup(data, degree, penalty, 0.03, scaled), FitBench(source=data)
    figure, readouts = RegressionExperiment(bench, setup).view()
    shown = [float(each.value) for each in readouts if each.name in ROLES]
    assert shown == approx(scikit_errors(bench, setup), rel=0.006)
    ((curve,),) = (shape.paths for shape in figure.plots[0].shapes if isinstance(shape, Lines))
    seen = curve[(bench.y.range[0] < curve[:, 1]) & (curve[:, 1] < bench.y.range[1])]
    assert seen[:, 1] == approx(scikit_fit(bench.points(0), setup).predict(seen[:, :1]), abs=1e-5)


@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
def test_descent_says_that_it_has_arrived_only_at_scikit_learns_fit(penalty):
    setup, bench = FitSetup("wave", 2, penalty, 1, rate=0.5, steps=3), FitBench()
    assert "above the lowest" in remark(RegressionExperiment(bench, setup))
    lab = RegressionExperiment(bench, setup._replace(steps=500))
    assert "has reached the lowest" in remark(lab)
    assert list(lab.result().descent.errors) == approx(scikit_errors(bench, setup))


def test_a_large_intercept_does_not_hide_that_descent_has_far_to_go():
    lab = on([(-0.1, 1e6), (0, 1e6 + 1), (0.1, 1e6 + 3)], rate=0.5, steps=5)
    assert "above the lowest" in remark(lab)


def test_the_rate_that_a_divergence_names_does_settle():
    words = remark(RegressionExperiment(FitBench(), FitSetup(rate=2, steps=20)))
    assert words.startswith("Descent has diverged")
    named = float(words.split()[-1].rstrip("."))
    assert "reached" in remark(RegressionExperiment(FitBench(), FitSetup(rate=named, steps=3000)))


@pytest.mark.parametrize(
    ("points", "settings", "words"),
    [
        ([(1, 2)], {}, "Many curves pass through one training point"),
        ([(1, 2), (1, 5), (1, 3)], {}, "the same x"),
        ([(1, 2), (2, 5), (2, 3)], {"degree": 2}, "or 3 different training x; there are 2"),
        ([(2000 + n, n % 3) for n in range(20)], {"degree": 8}, "Rounding would spoil"),
        ([(1e30 * n, n) for n in range(9)], {"degree": 4}, "powers of x are out of range"),
        ([(n, 1e99 * n) for n in range(9)], {}, "values of y are too large"),
    ],
)
def test_with_no_one_best_fit_none_is_shown_and_the_reason_is(points, settings, words):
    lab = on(points, **settings)
    figure, readouts = lab.view()
    assert words in remark(lab)
    assert readouts[1].value == "–"
    assert not [shape for shape in figure.plots[0].shapes if isinstance(shape, Lines)]


def test_the_remedies_that_are_named_work():
    assert on([(1, 2), (2, 5), (2, 3)], degree=2, penalty="ridge").result().exact
    assert on([(2000 + n, n % 3) for n in range(20)], degree=8, scaled=True).result().exact


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "points",
    [
        [(0, 0)],
        [(0, 0), (0, 0), (0, 0)],
        [(3, 1), (3, 2), (3, 7)],
        [(n, 4) for n in range(9)],
        [(1e-9 * n, 1e9 * n * n) for n in range(9)],
        [(1e40 * n, 1e-40 * n) for n in range(9)],
        [(1e9 + n, n % 4) for n in range(30)],
    ],
)
def test_odd_points_give_finite_numbers_and_words_that_fit(points):
    data = quarter_held_out(Dataset("own", np.array(points, dtype=float), None, ()))
    for degree, penalty, scaled, rate in product(
        (1, 3, 12), ("none", "ridge", "lasso"), (False, True), (1e-6, 5)
    ):
        setup = FitSetup("", degree, penalty, 1e-4, scaled, rate, 30)
        figure, readouts = RegressionExperiment(FitBench(data), setup).view()
        words = f"{figure.caption} {[(each.value, each.second) for each in readouts]}"
        assert "nan" not in words and "inf" not in words
        assert max(map(len, figure.caption.split("\n"))) <= 74


def test_numbers_and_formulas_are_short_and_say_what_they_leave_out():
    values = [0, 0.12345, -12.345, 123456, 1.26e-4, 0.00123, 9.99e99]
    assert list(map(short, values)) == [
        "0",
        "0.123",
        "−12.3",
        "123456",
        "1.3e-4",
        "0.0012",
        "1e100",
    ]
    fit = LinearFit(np.array([-2, 0, 0.5]), 1)
    assert formula(fit, "x", 30) == "ŷ = 1 − 2x + 0.5x³"
    assert formula(fit, "x", 15) == "ŷ = 1 − 2x + …"
