"""Each step of the regression and bias-variance kinds, worked again from the givens.

A working takes `write`, which is how a student writes a value down: exactly, or rounded.
"""

from random import Random

import numpy as np
import pytest
from scipy import integrate, stats
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor

from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.marking import mark
from studyknn.questions.problem import Problem
from studyknn.questions.registry import KINDS

DRAWS = 20
every_level = pytest.mark.parametrize("level", list(Level))


def mse(given, write):
    squares = write(np.subtract(given.actual, given.predicted) ** 2)
    mean = write(squares.mean())
    return [squares, mean, mean**0.5]


def centred(given, write):
    means = write(np.mean([given.x, given.y], axis=1))
    dx, dy = write(given.x - means[0]), write(given.y - means[1])
    return means, dx, *(write(write(each).sum()) for each in (dx * dx, dx * dy, dy * dy))


def least_squares(given, write):
    means, dx, xx, xy, _ = centred(given, write)
    slope = write(xy / xx)
    return [means, dx, xx, xy, slope, means[1] - slope * means[0]]


def correlation(given, write):
    means, dx, xx, xy, yy = centred(given, write)
    return [means, dx, xx, xy, yy, xy / (xx * yy) ** 0.5, "positive" if xy > 0 else "negative"]


def logistic(given, write):
    weighted = write(np.dot(given.weights, given.x))
    z = write(weighted + given.bias)
    power = write(np.exp(-z))
    return [weighted, z, power, 1 / (1 + power), str(int(z >= 0))]


def log_likelihood(given, write):
    chances = write(stats.bernoulli.pmf(given.labels, given.probabilities))
    logarithms = write(np.log(chances))
    return [chances, logarithms, logarithms.sum()]


def bias_variance(given, write):
    mean = write(np.mean(given.predictions))
    bias, squares = write(mean - given.truth), write((given.predictions - mean) ** 2)
    squared, variance = write(bias**2), write(squares.mean())
    return [mean, bias, squared, squares, variance, squared + variance + given.noise]


def r_squared(given, write):
    rss = write(np.sum(np.subtract(given.actual, given.predicted) ** 2))
    mean = write(np.mean(given.actual))
    tss = write(np.sum((given.actual - mean) ** 2))
    return [rss, mean, tss, 1 - rss / tss]


def best_constant(given, write):
    values = np.array(given.values)
    name, best, loss = {
        "squared": ("mean", values.mean(), np.square),
        "absolute": ("median", np.median(values), np.abs),
        "zero-one": ("mode", stats.mode(values).mode, lambda gaps: gaps != 0),
    }[given.loss]
    total = write(loss(values - write(best)).sum())
    return [name, best, total, total / len(values)]


def odds(given, write):
    p = given.probability
    now, factor = write(p / (1 - p)), write(np.exp(given.weight))
    new = write(now * factor)
    slope = [given.weight * p * (1 - p)] if given.ask_slope else []
    return [now, factor, new, new / (1 + new), *slope]


def softmax(given, write):
    scores, shifted = np.array(given.z), []
    if abs(scores).max() > 100:
        scores -= scores.max()
        shifted = [scores]
    powers = write(np.exp(scores))
    total = write(powers.sum())
    return [*shifted, powers, total, powers / total, str(scores.argmax() + 1)]


def boundary(given, write):
    first, second = given.weights
    known = write(first * given.x1 + given.bias)
    x2 = -known / second
    side = "above" if known + second * (x2 + 1) > 0 else "below"
    return [known, x2, side, *([-first / second] if given.ask_slope else [])]


WORKINGS = {
    "mse": mse,
    "least-squares": least_squares,
    "correlation": correlation,
    "logistic": logistic,
    "log-likelihood": log_likelihood,
    "bias-variance": bias_variance,
    "r-squared": r_squared,
    "best-constant": best_constant,
    "odds": odds,
    "softmax": softmax,
    "logistic-boundary": boundary,
}


def drawn(name, level):
    return [KINDS[name].draw(Random(seed), level) for seed in range(DRAWS)]


def parts(given):
    return [step.part for step in given.problem().working if step.part]


def marked(problem, part, typed):
    if part not in problem.parts:
        problem = Problem("", [], [part], [])
    return mark(problem, {part.name: typed})[part.name]


@every_level
@pytest.mark.parametrize("name", WORKINGS)
def test_each_value_follows_from_the_givens_and_rounded_work_is_right(name, level):
    for given in drawn(name, level):
        problem = given.problem()
        for part, value in zip(parts(given), WORKINGS[name](given, np.asarray), strict=True):
            if isinstance(value, str):
                assert part.shown == value
            else:
                assert part.value == pytest.approx(np.asarray(value).tolist(), abs=1e-9)

        def write(value, places=problem.working_places):
            asked = map(text.places_for, np.atleast_1d(value))  # two significant figures
            return np.round(value, max(places, *asked))

        for part, value in zip(parts(given), WORKINGS[name](given, write), strict=True):
            typed = value
            if not isinstance(value, str):
                typed = ", ".join(f"{each:.{part.places}f}" for each in np.atleast_1d(value))
            assert marked(problem, part, typed).verdict == "correct", (given, part.label, typed)


@pytest.mark.parametrize(
    ("name", "find", "typed", "mistake"),
    [
        ("mse", "Squared errors", "0.5 -0.5 0 -1", "not squared"),
        ("least-squares", "Means of x and y", "10 20", "sum"),
        ("least-squares", "Deviations dx", "1.5 0.5 -0.5 -1.5", "signs flipped"),
        ("least-squares", "Σ dx²", "30", "not centred"),
        ("least-squares", "Σ dx·dy", "61", "not centred"),
        ("logistic", "e^−z", "4.48", "sign kept"),
        ("log-likelihood", "True labels' probabilities", "0.9 0.2 0.6", "p used for label 0"),
        ("bias-variance", "Squared deviations", "1 4 25", "measured from the truth"),
        ("r-squared", "TSS, the mean's error", "200", "not centred"),
        ("best-constant", "Best average", "the mean", "mean instead"),
        ("odds", "New odds", "0.40", "probability multiplied"),
        ("logistic-boundary", "z without its x2 term", "6", "bias dropped"),
    ],
)
def test_a_usual_slip_in_a_step_is_named(name, find, typed, mistake):
    problem = KINDS[name].from_example().problem()
    (part,) = (step.part for step in problem.working if step.find == find)
    assert marked(problem, part, typed).mistake == mistake


def test_a_huge_score_is_still_worked():
    given = KINDS["logistic"].read({"weights": [-500], "bias": 0, "x": [4]})
    assert [part.value for part in parts(given)] == [-2000, -2000, 0, 0]


def training_error(given, model):
    family, setting = model.split("-")
    x, y = np.array(given.points), np.array(given.targets)
    if family == "k":
        return np.mean((KNeighborsRegressor(int(setting)).fit(x, y).predict(x) - y) ** 2)
    return np.mean((np.polynomial.Polynomial.fit(x[:, 0], y, int(setting))(x[:, 0]) - y) ** 2)


@every_level
def test_fits_are_told_by_their_misses_and_their_weights(level):
    for given in drawn("read-fits", level)[:8]:
        if level is Level.HARD:
            fitters = {
                "ols": LinearRegression(),
                "ridge-30": Ridge(30),
                "lasso-90": Lasso(90 / (2 * len(given.points))),
            }
            weights = [
                fitters[each].fit(given.points, given.targets).coef_ for each in given.models
            ]
            (first,) = (at for at, each in enumerate(weights) if (each == 0).any())
            second = min({0, 1, 2} - {first}, key=lambda at: abs(weights[at]).sum())
        else:
            second, _, first = np.argsort([training_error(given, each) for each in given.models])
        assert [part.value for part in parts(given)] == ["ABC"[first], "ABC"[second]]


def curve_readings(given):
    rows = np.array(given.series)
    if given.curve == "loss":
        return ["ABC"[at] for at in np.argsort(rows[:, -1])[1:]]
    if given.curve == "roc":
        heights = rows[:, given.x.index(given.at)]
        return ["AB"[each.argmax()] for each in (integrate.trapezoid(rows, given.x), heights)]
    training, validation = rows
    if given.curve == "learning":
        met = validation[-1] <= given.goal, training[-1] <= given.goal
        verdicts = {
            (True, True): ["neither", "nothing"],
            (False, True): ["variance", "data"],
            (False, False): ["bias", "flexibility"],
        }
        return [*met, *verdicts[met]]
    way = np.sign(validation.argmin() - given.x.index(given.at))
    flexible = np.sign(training[0] - training[-1])
    sides = {-1: "left", 0: "on it", 1: "right"}
    trouble = {-1: "variance", 0: "neither", 1: "bias"}[way * flexible]
    return [sides[way], sides[flexible], trouble, {-1: "down", 0: "stay", 1: "up"}[way]]


@every_level
def test_curves_are_read_as_the_methods_say(level):
    for given in drawn("read-curves", level):
        assert [part.value for part in parts(given)] == curve_readings(given)


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_each_panel_shows_the_sign_of_its_model(level):
    for given in drawn("read-regions", level)[:8]:
        rows = given.problem().sketch.splitlines()[1:-1]
        for at, part in enumerate(parts(given)):
            panel = "".join(row[25 * at : 25 * at + 22] for row in rows)
            assert (len(set(panel) & set("·▒")) == 1) == (part.value == len(given.points))
            assert all(
                name in given.problem().working[at].method for name in part.form.expects.split("/")
            )
