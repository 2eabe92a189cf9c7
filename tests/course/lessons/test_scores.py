"""The numbers and claims in the lessons on losses, odds and the logistic boundary."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score, zero_one_loss
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier

from studyknn.figures.catalogue import build
from studyknn.figures.shapes import Label, Regions
from tests.course.lessons.plotted import dots, paths, shapes
from tests.course.lessons.support import says
from tests.course.lessons.test_fit import KM, MINUTES

TIMES = np.array([10, 10, 14, 16, 40])
LOSSES = mean_squared_error, mean_absolute_error, zero_one_loss


def row(lesson, line):
    """The numbers that end a row of a table."""
    says(lesson, line)
    cells = [each.strip().replace("−", "-") for each in line.split("  ") if each.strip()]
    return [float(each) for each in cells if each.lstrip("-").replace(".", "").isdigit()]


def test_three_losses_of_one_constant():
    says("losses", "took 10, 10, 14, 16 and 40 minutes", "each judging c = 16")
    lines = (
        "squared loss    (y − c)²      36   36    4    0   576        130.4",
        "absolute loss   |y − c|        6    6    2    0    24          7.6",
        "0-1 loss        1 if y ≠ c     1    1    1    0     1          0.8",
    )
    for line, loss in zip(lines, LOSSES, strict=True):
        each = [loss([time], [16]) for time in TIMES]
        assert row("losses", line) == approx([*each, loss(TIMES, [16] * 5)])


def test_each_loss_has_its_own_best_constant():
    says("losses", "least at the mean, 18", "least at the median, 14", "commonest value, 10")
    assert [TIMES.mean(), np.median(TIMES), stats.mode(TIMES).mode] == [18, 14, 10]
    for at, (loss, best) in enumerate(zip(LOSSES, (18, 14, 10), strict=True)):
        tried = [loss(TIMES, [c] * 5) for c in range(41)]
        assert np.argmin(tried) == best
        assert dots("menu-losses", at)[-1].ravel() == approx([best, min(tried)])


def test_an_outlier_moves_the_mean_and_not_the_median():
    says("losses", "Had it been 90, the mean would jump from 18 to 28", "would stay at 14")
    slower = [*TIMES[:-1], 90]
    assert (np.mean(slower), np.median(slower)) == (28, 14)


def test_the_histogram():
    bars = {10: 4, 14: 3, 16: 1, 46: 1}
    says("losses", *(f"{time} min  {'███' * count:12}  {count}" for time, count in bars.items()))
    night = np.repeat(list(bars), list(bars.values()))
    says("losses", "is the mode, 10", "half of the 9 trips at the median, 14", "46) / 9 = 16")
    assert [stats.mode(night).mode, len(night), np.median(night), night.mean()] == [10, 9, 14, 16]
    says("losses", "halfway between the two extremes: here 28")
    assert np.argmin([abs(night - c).max() for c in range(50)]) == 28


def test_r_squared():
    says(
        "losses",
        "ŷ = 3x + 7",
        "actual=9,15,17,23 predicted=10,13,19,22",
        "1 − RSS / TSS = 1 − Σ (y − ŷ)² / Σ (y − mean y)²",
    )
    line = LinearRegression().fit(KM[:, None], MINUTES).predict(KM[:, None])
    assert line == approx([10, 13, 19, 22])
    rss, tss = sum((MINUTES - line) ** 2), sum((MINUTES - MINUTES.mean()) ** 2)
    assert r2_score(MINUTES, line) == approx(1 - rss / tss)
    says("losses", "1 if every prediction is exact", "0 if the model only ties", "negative if")
    assert (r2_score(MINUTES, MINUTES), r2_score(MINUTES, [16] * 4)) == (1, 0)
    assert r2_score(MINUTES, [15] * 4) < 0
    says("losses", "R² is r squared", "a further feature can never lower it")
    for points in np.random.default_rng(0).normal(size=(10, 8, 3)):
        y, one, two = points[:, 0], points[:, 1:2], points[:, 1:]
        alone, both = (LinearRegression().fit(x, y).score(x, y) for x in (one, two))
        assert alone == approx(stats.pearsonr(one[:, 0], y).statistic ** 2)
        assert both >= alone


def test_a_weight_multiplies_the_odds():
    says("odds", "the weight 0.7", "adds 0.17 to a p of 0.5, but only 0.05 to a p of 0.9")
    before = np.array([0.5, 0.9])
    assert special.expit(special.logit(before) + 0.7) - before == approx([0.17, 0.05], abs=0.005)
    z = np.array(row("odds", "score z       −1.4   −0.7      0    0.7    1.4    2.1"))
    p = special.expit(z)
    assert np.diff(z) == approx(0.7)
    assert row("odds", "p             0.20   0.33   0.50   0.67   0.80   0.89") == [*p.round(2)]
    odds = p / (1 - p)
    assert row("odds", "odds          0.25   0.50   1.00   2.01   4.06   8.17") == [*odds.round(2)]
    says("odds", "the odds are exactly e^z", "e^0.7 is about 2", "p = odds / (1 + odds)")
    assert odds == approx(np.exp(z)) and odds / (1 + odds) == approx(p)
    assert odds[1:] / odds[:-1] == approx(2, abs=0.02)


def test_the_three_views_are_of_one_model():
    says("odds", "follows a straight line", "slope in a feature is w·p(1 − p): steepest at p = 0.5")
    (hours, p), (_, odds), (_, z) = (paths(plot)[0] for plot in build("odds-views").plots)
    assert odds == approx(p / (1 - p)) and z == approx(special.logit(p))
    assert np.gradient(z, hours) == approx(0.7)
    slopes = np.gradient(p, hours)
    assert slopes[1:-1] == approx((0.7 * p * (1 - p))[1:-1], abs=0.001)
    assert p[slopes.argmax()] == approx(0.5)


def test_softmax():
    says("odds", "scores 0.5, 2 and 1", "e^z / Σ e^z", "Adding 10 to all three", "gets σ(z₁ − z₂)")
    z = np.array([0.5, 2, 1])
    assert special.softmax(z + 10) == approx(np.exp(z) / np.exp(z).sum())
    assert special.softmax(z[:2])[0] == approx(special.expit(z[0] - z[1]))


@pytest.mark.parametrize(
    ("line", "method"),
    [
        ("one-vs-rest    3    4   10", OneVsRestClassifier),
        ("one-vs-one     3    6   45", OneVsOneClassifier),
    ],
)
def test_how_many_contests(line, method):
    classes = map(int, row("odds", "classes        3    4   10"))
    fits = [method(LogisticRegression()).fit(np.eye(c * 3), [*range(c)] * 3) for c in classes]
    assert row("odds", line) == [len(fit.estimators_) for fit in fits]


def score(points):
    return np.asarray(points) @ [1, -0.5] - 4


def test_the_boundary_and_its_sides():
    says("boundaries", "z = x1 − 0.5·x2 − 4", "class 1 is below", "slope −w1 / w2")
    (plot,) = build("pass-line").plots
    ((x1, x2),) = paths(plot)
    assert score(np.column_stack([x1, x2])) == approx(0)
    assert np.diff(x2) / np.diff(x1) == approx(-1 / -0.5)
    assert (score(np.column_stack([x1, x2 - 1])) > 0).all()
    for label in shapes(plot, Label):
        assert (score(label.at) > 0) == label.text.startswith("pass")


def test_what_moves_the_boundary():
    says("boundaries", "z must reach ln 4, about 1.39", "side shrinks", "z = 0 stays put")
    assert special.logit(0.8) == approx(np.log(4)) == approx(1.39, abs=0.005)
    places = np.random.default_rng(0).uniform(0, 10, (300, 2))
    z = score(places)
    passes = special.expit(z) >= 0.5, special.expit(z) >= 0.8, special.expit(2 * z) >= 0.5
    for plot, passing in zip(build("pass-line show=moves").plots, passes, strict=True):
        assert np.array_equal(shapes(plot, Regions)[0].classify(places) == 0, passing)
    assert passes[1].sum() < passes[0].sum() and np.array_equal(passes[0], passes[2])


def separable(one, other):
    """Whether some w and b score all of one at 1 or more, and all of the other at −1 or less."""
    rows = [[*-each, -1] for each in one] + [[*each, 1] for each in other]
    return optimize.linprog([0] * len(rows[0]), rows, [-1] * len(rows), bounds=(None, None)).success


def test_what_a_line_can_part():
    says("boundaries", "no line can part them", "z = x1² + x2² − 1", "a ring from its middle")
    found = [separable(*(each.T for each in dots("separability", at))) for at in (0, 1)]
    assert found == [True, False]
    ring = np.column_stack([np.cos(np.arange(7)), np.sin(np.arange(7))])
    assert not separable(2 * ring, ring / 2)
    assert separable((2 * ring) ** 2, (ring / 2) ** 2)


def test_separable_classes_need_a_penalty_which_makes_units_matter():
    says("boundaries", "2, 3, 5 and 6 hours, and just the last two passed", "w × (hours − 4)")
    hours, passed = np.array([2, 3, 5, 6]), [0, 0, 1, 1]
    weights = row("boundaries", "w                 1       2       4       8")
    found = [stats.bernoulli.pmf(passed, special.expit(w * (hours - 4))).prod() for w in weights]
    shown = row("boundaries", "likelihood    0.415   0.748   0.964   0.999")
    assert shown == approx(found, abs=0.0005)

    def weight(x, **settings):
        return LogisticRegression(tol=1e-10, **settings).fit(x[:, None], passed).coef_[0, 0]

    says("boundaries", "uses ridge's by default", "a smaller C is a stronger penalty")
    assert weight(hours, C=0.1) < weight(hours) < weight(hours, C=10)

    def ridged(w):
        return w**2 / 2 - stats.bernoulli.logpmf(passed, special.expit(w * (hours - 4))).sum()

    assert weight(hours) == approx(optimize.minimize_scalar(ridged).x, abs=1e-4)
    says("boundaries", "Count minutes instead of hours", "is hardly charged")
    assert 60 * weight(60 * hours) > 5 * weight(hours)
