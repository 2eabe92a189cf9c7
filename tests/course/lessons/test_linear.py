"""The numbers and claims in the lessons on many features, ridge and lasso."""

from itertools import pairwise
from random import Random

import numpy as np
from pytest import approx
from scipy import optimize, stats
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge

from studyknn.figures.catalogue import build
from studyknn.figures.shapes import Dots
from studyknn.model.cards import Level
from studyknn.questions.kinds.normal_equations import Equations
from studyknn.services.course import lessons
from studyknn.services.course.examples import givens_of
from tests.course.lessons.support import says, shapes
from tests.course.lessons.test_fit import KM, MINUTES, dots, paths

ONES, LITRES = np.ones(4), np.array([0.10, 0.21, 0.40, 0.50])


def table(lesson, *rows):
    """The numbers of some rows that the lesson shows, after any words."""
    says(lesson, *rows)
    cells = [row.replace("−", "-").replace(",", "").split() for row in rows]
    return np.array([[float(each) for each in row if each[-1].isdigit()] for row in cells])


def least_squares(design, y):
    return LinearRegression(fit_intercept=False).fit(design, y).coef_


def rss(design, y, weights):
    return np.sum((y - design @ weights) ** 2)


def lasso(points, y, penalty):
    return Lasso(penalty / (2 * len(y)), tol=1e-10, max_iter=100_000).fit(points, y)


def lowest(loss, size):
    options = {"xatol": 1e-9, "fatol": 1e-12, "maxiter": 5000}
    return optimize.minimize(loss, np.ones(size), method="Nelder-Mead", options=options).x


def sample(seed, size=12, width=2):
    random = np.random.default_rng(seed)
    points = random.normal(size=(size, width))
    return points, points @ np.resize([3, -1], width) + random.normal(size=size)


def test_the_guess_and_which_way_to_improve_it():
    rows = table(
        "many-features",
        "   1    1        1       5 +  3 + 1       9          0",
        "   1    2        3       5 +  6 + 3      15          1",
        "   1    4        0       5 + 12 + 0      17          0",
        "   1    5        4       5 + 15 + 4      23         −1",
    )
    says("many-features", "w = (5, 3, 1)", "an RSS of 2.")
    design, guess, residuals = rows[:, :3], np.array([5, 3, 1]), rows[:, 7]
    assert np.array_equal(rows[:, [1, 6]].T, [KM, MINUTES])
    assert design * guess == approx(rows[:, 3:6])
    assert MINUTES - design @ guess == approx(residuals)
    assert (residuals @ residuals, residuals @ KM) == (2, -3)
    says("many-features", "a slightly lower weight on km would fit better")
    assert rss(design, MINUTES, [5, 2.99, 1]) < 2 < rss(design, MINUTES, [5, 3.01, 1])
    shown = table(
        "many-features",
        "km              1     2     4     5",
        "residual r      0     1     0    −1",
        "km × r          0     2     0    −5",
    )
    assert np.array_equal(shown, [KM, residuals, KM * residuals])
    says("many-features", "sum: −3", "the RSS falls by about 2t times that sum")
    assert 2 - rss(design, MINUTES, [5, 3 + 1e-5, 1]) == approx(2e-5 * -3, rel=1e-3)
    ((weights, errors),) = paths(build("one-weight").plots[0])
    assert errors == approx([rss(design, MINUTES, [5, each, 1]) for each in weights])
    ((best, _),) = shapes("one-weight", Dots)[1].points
    assert (MINUTES - design @ [5, best, 1]) @ KM == approx(0, abs=1e-9)


def test_the_first_example_is_like_the_first_questions():
    says("many-features", "so x1·x2 = 0", "Your first questions are of this sort")
    example = next(
        p.worked_example for p in lessons.find("many-features").pages if p.worked_example
    )
    for givens in [givens_of(example), *(Equations.draw(Random(n), Level.EASY) for n in range(9))]:
        assert not givens.intercept
        assert np.dot(*np.transpose(givens.points)) == 0


def test_the_hat_matrix():
    says("columns", "H = X(XᵀX)⁻¹Xᵀ")
    shown = table(
        "columns",
        " 0.65   0.45   0.05  −0.15           9       10",
        " 0.45   0.35   0.15   0.05    ×     15   =   13",
        " 0.05   0.15   0.35   0.45          17       19",
        "−0.15   0.05   0.45   0.65          23       22",
    )
    design = np.c_[ONES, KM]
    assert shown[:, :4] == approx(design @ np.linalg.inv(design.T @ design) @ design.T)
    assert shown[:, 4] == approx(MINUTES)
    assert shown[:, 5] == approx(design @ least_squares(design, MINUTES))


def test_the_normal_equations():
    says("many-features", "dot product with every column is 0", "w = (XᵀX)⁻¹Xᵀy")
    says("many-features", "(x1·x1) × w1 + (x1·x2) × w2 = x1·y")
    says("many-features", "(x2·x1) × w1 + (x2·x2) × w2 = x2·y")
    design, y = sample(0)
    weights = least_squares(design, y)
    assert design.T @ (y - design @ weights) == approx([0, 0])
    for column in design.T:
        assert [column @ other for other in design.T] @ weights == approx(column @ y)
    assert np.linalg.inv(design.T @ design) @ design.T @ y == approx(weights)
    says("many-features", "With a column of ones, they thus add up to 0")
    assert sum(y - LinearRegression().fit(design, y).predict(design)) == approx(0)
    says("many-features", "7 minutes plus 3 a km", 'points="1;2;4;5" targets=9,15,17,23')
    assert least_squares(np.c_[ONES, KM], MINUTES) == approx([7, 3])


def test_an_interaction_parts_the_slopes():
    says("columns", "moves the car's line up or down", "the slopes can differ too")
    plain, crossed = build("two-groups").plots
    assert (plain.title, crossed.title) == ("7 + 3x + 6g", "7 + 3x + 6g − 2xg")
    lines = [np.polyfit(x, y, 1) for plot in (plain, crossed) for x, y in paths(plot)]
    assert np.allclose(lines, [(3, 7), (3, 13), (3, 7), (1, 13)])


def test_one_hot_columns_and_an_intercept_are_dependent():
    rows = ["1       1      0      0", "1       0      1      0", "1       0      0      1"]
    says("columns", "here 3 of the 4", "Add 10 to the intercept and take 10", "drop one")
    design = table("columns", *rows, *rows[:2])
    assert np.linalg.matrix_rank(design) == np.linalg.matrix_rank(design[:, :3]) == 3
    assert not (design @ [10, -10, -10, -10]).any()
    assert np.linalg.det(design.T @ design) == approx(0)
    says("columns", "always comes with more columns than rows")
    wide, _ = sample(1, size=4, width=5)
    assert np.linalg.matrix_rank(wide.T @ wide) == 4


def test_the_residual_plots_show_what_they_are_called():
    for at, plot in enumerate(build("residual-plots").plots):
        ((predicted, residuals),) = dots("residual-plots", at)
        assert (residuals.sum(), residuals @ predicted) == approx((0, 0), abs=1e-9)
        assert max(abs(residuals)) < plot.y.range[1]
        bend = stats.pearsonr((predicted - predicted.mean()) ** 2, residuals).statistic
        assert (abs(bend) > 0.5) == (plot.title == "curve")
        assert (residuals[8:].std() > 2 * residuals[:8].std()) == (plot.title == "funnel")


def test_weighting_helps_in_a_funnel():
    says("columns", "helps, by making the noisier points count for less")
    x = np.arange(1.0, 21)
    samples = 2 * x[:, None] + np.random.default_rng(0).normal(size=(20, 500)) * x[:, None]
    plain, weighted = (np.polyfit(x, samples, 1, w=each)[0] for each in (None, 1 / x))
    assert np.mean((weighted - 2) ** 2) < 0.7 * np.mean((plain - 2) ** 2)


def test_fuel_makes_the_weights_wild():
    says("ridge", "0.10, 0.21, 0.40 and 0.50 litres", "ŷ = 5.3 − 27.5 × km + 307.7 × litres")
    assert least_squares(np.c_[ONES, KM, LITRES], MINUTES) == approx([5.3, -27.5, 307.7], abs=0.05)
    says("ridge", "used 0.19 litres, the weight of fuel would be −307.7")
    other = least_squares(np.c_[ONES, KM, [0.1, 0.19, 0.4, 0.5]], MINUTES)
    assert other[2] == approx(-307.7, abs=0.05)


def test_the_ridge_line():
    says("ridge", "w = Σ dx·dy / (Σ dx² + λ)", "b = mean y − w × mean x", "RSS + λ Σ w²")
    dx, dy = KM - KM.mean(), MINUTES - MINUTES.mean()
    for penalty, (x, y) in zip((0, 10, 90), paths(build("ridge-lines").plots[0]), strict=True):
        fit = Ridge(penalty).fit(KM[:, None], MINUTES)
        assert fit.coef_[0] == approx(dx @ dy / (dx @ dx + penalty))
        assert fit.intercept_ == approx(MINUTES.mean() - fit.coef_[0] * KM.mean())
        assert y == approx(fit.predict(x[:, None]))


def test_ridge_with_dependent_columns():
    says("ridge", "w = (XᵀX + λI)⁻¹Xᵀy", "has an inverse, even if the columns are dependent")
    design = np.c_[KM, 2 * KM, ONES]
    weights = np.linalg.inv(design.T @ design + 0.5 * np.eye(3)) @ design.T @ MINUTES
    assert weights == approx(Ridge(0.5, fit_intercept=False).fit(design, MINUTES).coef_)
    says("ridge", "a weight 1,000 times smaller, which almost escapes the penalty")
    assert Ridge(5).fit(1000 * KM[:, None], MINUTES).coef_ == approx([3 / 1000], rel=1e-5)


def test_ridge_shares_the_work_between_km_and_fuel():
    shown = table(
        "ridge",
        "λ                  0    0.01     0.1       1     100",
        "km's weight    −43.4    −3.0     1.8     2.1     0.2",
        "fuel's weight   48.2     7.7     2.9     2.2     0.2",
        "RSS              3.8     8.2     9.3    10.5    87.1",
    )
    points = stats.zscore(np.c_[KM, LITRES])

    def fitted(penalty):
        weights = Ridge(penalty).fit(points, MINUTES).coef_
        return [*weights, rss(points, MINUTES - MINUTES.mean(), weights)]

    for penalty, *values in shown.T:
        assert fitted(penalty) == approx(values, abs=0.05)
    says("ridge", "One weight may grow on the way, but Σ w² never does. Nor can the RSS fall")
    km, fuel, errors = np.transpose([fitted(each) for each in np.geomspace(1e-4, 1e3, 30)])
    assert any(abs(a) < abs(b) for a, b in pairwise(km))
    assert all(np.diff(km**2 + fuel**2) < 0)
    assert all(np.diff(errors) > 0)


def test_gaussian_noise_gives_least_squares():
    says("ridge", "About 68% of it lies within one", "proportional to e^(−m²/(2σ²))")
    assert stats.norm.cdf(1) - stats.norm.cdf(-1) == approx(0.68, abs=0.005)
    assert stats.norm.pdf(5, 0, 3) / stats.norm.pdf(0, 0, 3) == approx(np.exp(-25 / 18))
    miss, height = paths(build("bells").plots[0])[-1]
    assert height == approx(stats.norm.pdf(miss))
    says("ridge", "least squares is maximum likelihood")
    design, y = sample(2)
    likeliest = lowest(lambda w: -stats.norm.logpdf(y - design @ w, 0, 3).sum(), 2)
    assert likeliest == approx(least_squares(design, y), abs=1e-5)


def test_the_standard_errors_and_p_values():
    alone, beside = table(
        "ridge",
        "alone              3.0              0.7    4.24     0.051",
        "beside fuel      −27.5             24.1   −1.14     0.458",
    )
    assert stats.linregress(KM, MINUTES).pvalue == approx(alone[3], abs=5e-4)
    for shown, design in ((alone, np.c_[ONES, KM]), (beside, np.c_[ONES, KM, LITRES])):
        weights, spare = least_squares(design, MINUTES), 4 - design.shape[1]
        variances = rss(design, MINUTES, weights) / spare * np.linalg.inv(design.T @ design)
        error = variances[1, 1] ** 0.5
        t = weights[1] / error
        p = 2 * stats.t.sf(abs(t), spare)
        assert [round(weights[1], 1), round(error, 1), round(t, 2), round(p, 3)] == list(shown)


def test_ridge_only_shrinks_and_lasso_drops():
    for high, low, square, size in table(
        "lasso",
        "from 5   to 4.9           0.99            0.1",
        "from 1   to 0.9           0.19            0.1",
        "from 0.1 to 0             0.01            0.1",
    ):
        assert (square, size) == approx((high**2 - low**2, high - low))
    says("lasso", "ridge gives every one a small weight", "and lasso when only a few matter")
    random = np.random.default_rng(0)
    points, noise = random.normal(size=(600, 200)), random.normal(size=600)
    for truth, winner in ((3.0 * (np.arange(200) < 3), 1), (random.normal(0, 0.3, 200), 0)):
        y = points @ truth + noise
        ridges = [Ridge(each).fit(points[:150], y[:150]) for each in (1, 10, 100)]
        lassos = [lasso(points[:150], y[:150], each) for each in (3, 10, 60)]
        assert all(fit.coef_.all() for fit in ridges)
        assert np.count_nonzero(lassos[-1].coef_) < 100
        best = [max(fit.score(points[150:], y[150:]) for fit in fits) for fits in (ridges, lassos)]
        assert np.argmax(best) == winner


def test_soft_thresholding():
    says(
        "lasso", "(Σ dx·dy, moved λ/2 towards 0 but not past it) / Σ dx²", "= 30, so from λ = 60 on"
    )
    assert (KM - KM.mean()) @ (MINUTES - MINUTES.mean()) == 30
    (penalties, by_ridge), (_, by_lasso) = (paths(plot)[0] for plot in build("shrinking").plots)
    assert by_ridge == approx(30 / (10 + penalties))
    assert by_lasso == approx(np.maximum(30 - penalties / 2, 0) / 10)
    assert by_lasso[1:] == approx(
        [lasso(KM[:, None], MINUTES, at).coef_[0] for at in penalties[1:]]
    )


def within_budget(loss, power, budget):
    """The best of many points on the budget's edge."""
    angles = np.linspace(0, 2 * np.pi, 4001)
    rays = np.c_[np.cos(angles), np.sin(angles)]
    return min(
        rays * (budget / np.sum(abs(rays) ** power, axis=1))[:, None] ** (1 / power), key=loss
    )


def test_a_penalty_is_a_budget():
    says("lasso", "the same fit as some budget s", "A larger λ is a smaller s")
    points, y = sample(3)
    points, y = points - points.mean(axis=0), y - y.mean()
    fits = [lasso(points, y, each).coef_ for each in (2, 10, 40)]
    budgets = [sum(abs(each)) for each in fits]
    assert all(np.diff(budgets) < 0)
    for fit, budget in zip(fits, budgets, strict=True):
        assert within_budget(lambda w: rss(points, y, w), 1, budget) == approx(fit, abs=0.01)
    says("lasso", "often touched at a corner, where a weight is 0")
    for at, power in enumerate((1, 2)):
        best, fit = (each.ravel() for each in dots("budgets", at))
        touch = within_budget(lambda w, best=best: sum((w - best) ** 2), power, 1)
        assert fit == approx(touch, abs=0.01)
        assert (fit[1] == 0) == (power == 1)


def test_uncorrelated_features_and_copies():
    says(
        "lasso",
        "ridge scales all the weights by one factor",
        "towards 0 by one amount, stopping there",
    )
    points = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
    assert Ridge(4).fit(points, points @ [6, 2]).coef_ == approx([3, 1])
    assert lasso(points, points @ [6, 2], 8).coef_ == approx([5, 1])
    says(
        "lasso", "lasso tends to keep one, and chance decides", "shares like ridge and still gives"
    )
    kept = []
    for seed in range(20):
        random = np.random.default_rng(seed)
        x, wobble, useless, noise = random.normal(size=(4, 200))
        points, y = stats.zscore(np.c_[x, x + 0.02 * wobble, useless]), 2 * x + noise
        kept.append(tuple(np.flatnonzero(lasso(points, y, 100).coef_)))
        first, second, third = ElasticNet(0.6).fit(points, y).coef_
        assert first == approx(second, rel=0.05)
        assert first > third == 0
    assert min(kept.count((0,)), kept.count((1,))) >= 5
    assert kept.count((0,)) + kept.count((1,)) >= 15


def test_priors_give_the_penalties():
    says("lasso", "A Gaussian prior about 0 gives w², which is ridge", "e^−|w|, gives lasso")
    says("lasso", "The narrower the prior, the larger λ is")
    design, y = sample(4)

    def most_probable(prior):
        return lowest(lambda w: -sum(stats.norm.logpdf(y - design @ w)) - sum(prior.logpdf(w)), 2)

    for width in (0.3, 1):
        by_ridge = Ridge(1 / width**2, fit_intercept=False).fit(design, y)
        by_lasso = Lasso(2 / width / (2 * len(y)), fit_intercept=False, tol=1e-10).fit(design, y)
        assert most_probable(stats.norm(0, width)) == approx(by_ridge.coef_, abs=1e-4)
        assert most_probable(stats.laplace(0, width)) == approx(by_lasso.coef_, abs=1e-4)
    w, height = paths(build("bells show=priors").plots[1])[0]
    assert height == approx(stats.laplace.pdf(w, 0, 0.5**0.5))
