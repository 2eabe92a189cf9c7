"""The numbers and claims in the lessons on lines, logistic regression, and bias and variance."""

import numpy as np
from numpy.polynomial import Polynomial
from pytest import approx
from scipy import special, stats
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from studyknn.figures.catalogue import build
from studyknn.figures.shapes import Label, Regions
from tests.course.lessons.plotted import dots, paths, shapes
from tests.course.lessons.support import says

KM, MINUTES = np.array([1, 2, 4, 5]), np.array([9, 15, 17, 23])
HOURS, PASSED = np.arange(1, 9), np.array([0, 0, 0, 1, 0, 1, 1, 1])


def test_the_best_line_through_the_deliveries():
    says("lines", "1, 2, 4 and 5 km took 9, 15, 17 and 23 minutes", "five minutes a km")
    assert np.array_equal(dots("deliveries")[0], [KM, MINUTES])
    says("lines", "allow 7 minutes, plus 3 a km. The MSE falls from 13.5 to 2.5")
    line = stats.linregress(KM, MINUTES)
    assert (line.slope, line.intercept) == approx((3, 7))
    assert mean_squared_error(MINUTES, 5 * KM) == 13.5
    assert mean_squared_error(MINUTES, 3 * KM + 7) == 2.5
    says("lines", "predicted=5,10,20,25", "the residuals now add up to 0")
    assert sum(MINUTES - 3 * KM - 7) == 0
    says("lines", "Had the 5 km trip taken 53 minutes, the slope would be 9.")
    assert stats.linregress(KM, [9, 15, 17, 53]).slope == approx(9)


def test_the_formulas_for_a_line_and_for_r():
    says("lines", "Σ dx·dy / Σ dx²", "mean y − slope × mean x", "passes through the point (mean x")
    says("correlation", "r = Σ dx·dy / √(Σ dx² · Σ dy²)", "one number from −1 to 1")
    says("correlation", "r × standard deviation of y / that of x", "standardised, the slope is r")
    for x, y in np.random.default_rng(0).normal(2, 3, (20, 2, 6)):
        line, dx, dy = stats.linregress(x, y), x - x.mean(), y - y.mean()
        assert line.slope == approx(dx @ dy / (dx @ dx))
        assert line.intercept == approx(y.mean() - line.slope * x.mean())
        assert line.rvalue == approx(dx @ dy / np.sqrt(dx @ dx * (dy @ dy)))
        assert abs(line.rvalue) <= 1
        assert line.slope == approx(line.rvalue * y.std() / x.std())
        assert stats.linregress(stats.zscore(x), stats.zscore(y)).slope == approx(line.rvalue)


def test_where_r_comes_from():
    says("correlation", "Points at the top right or bottom left make Σ dx·dy positive")
    ((dx, dy),) = dots("quadrants")
    assert (dx.mean(), dy.mean()) == (0, 0) and dx @ dy > 0
    for label in shapes(build("quadrants").plots[0], Label):
        assert (np.prod(label.at) > 0) == label.text.endswith("> 0")
    says("correlation", "if points with the same spreads lay exactly on a line")
    on_a_line = dx * dy.std() / dx.std()
    assert dx @ dy / (dx @ on_a_line) == approx(stats.pearsonr(dx, dy).statistic)


def test_units_change_the_line_but_not_r():
    changes = {
        "as measured                3           7   0.95": (KM, MINUTES),
        "x in metres            0.003           7   0.95": (KM * 1000, MINUTES),
        "y in seconds             180         420   0.95": (KM, MINUTES * 60),
        "5 minutes more each        3          12   0.95": (KM, MINUTES + 5),
    }
    for row, data in changes.items():
        says("correlation", row)
        line = stats.linregress(*data)
        found = [line.slope, line.intercept, round(line.rvalue, 2)]
        assert found == approx(list(map(float, row.split()[-3:])))


def test_r_sees_only_a_straight_trend():
    says("correlation", "x fixes y exactly, and yet r is 0", "its logarithm rises by the same")
    u, doubling, straightened = (dots("correlations show=curves", at)[0] for at in range(3))
    assert stats.pearsonr(*u).statistic == approx(0, abs=1e-12)
    assert doubling[1][1:] == approx(2 * doubling[1][:-1])
    assert np.diff(straightened[1]) == approx(np.log(2))
    for figure in ("correlations", "correlations show=curves"):
        for at, plot in enumerate(build(figure).plots):
            shown = float(plot.title.split("r = ")[1].replace("−", "-"))
            assert shown == approx(stats.pearsonr(*dots(figure, at)[0]).statistic, abs=0.005)


def test_collinear_features_unsettle_coefficients_but_not_predictions():
    says("correlation", "a tenth of a litre a km", "3 × km +  0 × litres", "0 × km + 30 × litres")
    says("correlation", "9 × km − 60 × litres", "can even take the wrong sign", "stay sound")
    assert np.array([[3, 0], [0, 30], [9, -60]]) @ [1, 0.1] == approx(3)
    random, km = np.random.default_rng(0), np.linspace(1, 5, 30)
    slopes, times = [], []
    for _ in range(30):
        trips = np.column_stack([km, km / 10 + random.normal(0, 0.001, 30)])
        fit = LinearRegression().fit(trips, 7 + 3 * km + random.normal(size=30))
        slopes.append(fit.coef_[0])
        times.append(fit.predict([[4, 0.4]])[0])
    assert min(slopes) < -3 and max(slopes) > 9
    assert times == approx([19] * 30, abs=1)


def test_a_line_is_no_probability():
    says("logistic", "Eight students revised for 1 to 8 hours", "10 hours it says 1.42")
    says("logistic", "at none, −0.25")
    assert np.array_equal(dots("revision")[0], [HOURS, PASSED])
    assert np.polyval(np.polyfit(HOURS, PASSED, 1), [10, 0]) == approx([1.42, -0.25], abs=0.005)


def test_the_logistic_function_and_the_likelihood():
    says("logistic", "1 / (1 + e^−z)", "e is about 2.718", "which it does when z ≥ 0")
    z = np.linspace(-5, 5, 21)
    assert 1 / (1 + 2.718**-z) == approx(special.expit(z), abs=1e-4)
    assert np.array_equal(special.expit(z) >= 0.5, z >= 0)
    says("logistic", "0.9, 0.2 and 0.6, and only the second failed", "0.9 × 0.8 × 0.6 = 0.432")
    assert stats.bernoulli.pmf([1, 0, 1], [0.9, 0.2, 0.6]).prod() == approx(0.432)
    says("logistic", "0.5 for everyone gets only 0.125", "ln 0.9 is −0.11, but ln 0.01 is −4.61")
    assert stats.bernoulli.pmf([1, 0, 1], 0.5).prod() == approx(0.125)
    assert np.log([0.9, 0.01]) == approx([-0.11, -4.61], abs=0.005)


def test_the_fitted_curve():
    says("logistic", "z = 1.28 × hours − 5.77, so p crosses 0.5 at 4.5 hours", "are shaky")

    def fitted(hours, passed):
        return LogisticRegression(C=1e12, tol=1e-10).fit(hours[:, None], passed)

    fit = fitted(HOURS, PASSED)
    assert (fit.coef_[0, 0], fit.intercept_[0]) == approx((1.28, -5.77), abs=0.005)
    assert fit.predict_proba([[4.5]])[0, 1] == approx(0.5)
    ((hours, drawn),) = paths(build("revision").plots[0])
    assert drawn == approx(fit.predict_proba(hours[:, None])[:, 1], abs=1e-4)
    one_more_fails = fitted(HOURS, [*PASSED[:-1], 0])
    assert one_more_fails.coef_[0, 0] < fit.coef_[0, 0] / 2


def test_the_four_models_are_named_for_their_misses():
    says("bias-and-variance", "truly average 25 minutes", "five weeks of four different models")
    names = [name for _, name in build("misses").plots[0].y.ticks]
    for name, (predictions, _) in zip(names, dots("misses"), strict=True):
        assert len(predictions) == 5
        assert (abs(predictions.mean() - 25) > 1) == (name in ("bias", "both"))
        assert (predictions.var() > 1) == (name in ("variance", "both"))


def test_the_error_splits_in_three_and_averaging_cuts_the_variance():
    says("bias-and-variance", "predictions=20,23,26 truth=25 noise=3", "splits exactly in three")
    says("bias-and-variance", "one fit           4          6       3      13")
    says("bias-and-variance", "mean of four      4        1.5       3     8.5", "variance / m")
    one, trips = np.array([20, 23, 26]), 25 + np.sqrt(3) * np.array([-1, 1])
    four = np.mean(np.meshgrid(one, one, one, one), axis=0).ravel()  # every four weeks
    for fits, row in ((one, [4, 6, 3, 13]), (four, [4, 1.5, 3, 8.5])):
        error = np.mean(np.subtract.outer(fits, trips) ** 2)
        assert [(fits.mean() - 25) ** 2, fits.var(), trips.var(), error] == approx(row)


def test_bagging_cuts_the_variance_by_less():
    says("bias-and-variance", "The samples overlap, so the variance falls by less,")
    random = np.random.default_rng(0)
    targets = random.normal(size=(4000, 1, 10))
    # 1-NN at the first point predicts from the earliest point that its sample holds.
    nearest = random.integers(10, size=(4000, 4, 10)).min(axis=2, keepdims=True)
    fits = np.take_along_axis(targets, nearest, axis=2)[..., 0]
    assert 1.5 * fits[:, 0].var() / 4 < fits.mean(axis=1).var() < 0.8 * fits[:, 0].var()


def test_bagging_does_next_to_nothing_for_a_line():
    says("bias-and-variance", "for a steady model such as a line, hardly at all")
    design, trip = np.c_[np.linspace(1, 5, 20), np.ones(20)], np.array([6, 1])
    samples = np.random.default_rng(0).integers(20, size=(2000, 20))
    # A prediction is a weighted sum of the targets, so its variance goes as Σ weight².
    plain = trip @ np.linalg.pinv(design)
    bagged = np.mean([trip @ np.linalg.pinv(design[s]) @ np.eye(20)[s] for s in samples], axis=0)
    assert bagged @ bagged == approx(plain @ plain, rel=0.05)


def test_small_k_has_the_variance_and_large_k_the_bias():
    says("bias-and-variance", "three noisy samples", "With k = 1 each", "k = 9 of the 10 points")
    one, nine = build("refits").plots
    assert (one.title, nine.title) == ("k = 1", "k = 9")

    def parts(plot):
        truth, *fits = (path[1] for path in paths(plot))
        assert len(fits) == 3
        return np.mean((np.mean(fits, axis=0) - truth) ** 2), np.var(fits, axis=0).mean()

    (low_bias, high_variance), (high_bias, low_variance) = parts(one), parts(nine)
    assert high_bias > 3 * low_bias and high_variance > 3 * low_variance
    says("bias-and-variance", "the least error is usually in between")
    x = np.linspace(0.3, 6, 10)[:, None]
    samples = np.sin(x) + np.random.default_rng(0).normal(0, 0.5, (10, 200))
    fits = [KNeighborsRegressor(k).fit(x, samples).predict(x) for k in (1, 3, 9)]
    assert np.argmin([np.mean((each - np.sin(x)) ** 2) for each in fits]) == 1


def test_the_floor_for_classes():
    says("bias-and-variance", "be wrong 20% of the time", "errs about 20%", "2 × 0.8 × 0.2 = 32%")
    random = np.random.default_rng(0)
    sizes, lemon = random.random((2, 6000, 1)), random.random((2, 6000)) < 0.8
    for k, error in ((1, 0.32), (51, 0.2)):
        score = KNeighborsClassifier(k).fit(sizes[0], lemon[0]).score(sizes[1], lemon[1])
        assert 1 - score == approx(error, abs=0.02)


def test_one_neighbour_errs_at_most_twice_as_often_as_bayes():
    says("bias-and-variance", "its error is at most twice the Bayes error")
    random = np.random.default_rng(0)
    sizes = random.random((2, 6000, 1))
    lemon = random.random((2, 6000)) < sizes[..., 0]  # so the likelier class changes at 0.5
    bayes = np.mean(lemon[1] != (sizes[1, :, 0] > 0.5))
    error = 1 - KNeighborsClassifier(1).fit(sizes[0], lemon[0]).score(sizes[1], lemon[1])
    assert bayes < error < 2 * bayes


def test_least_squares_is_unbiased_when_the_truth_is_a_line():
    says("bias-and-variance", "If the truth is a line, least squares has no bias")
    noise = np.random.default_rng(0).normal(size=(len(KM), 20_000))
    slopes, intercepts = np.polyfit(KM, (3 * KM + 7)[:, None] + noise, 1)
    assert np.mean(6 * slopes + intercepts) == approx(25, abs=0.03)


def test_the_cafes_curves():
    x, y = dots("polynomial-fits")[0]

    def training(degree):
        return mean_squared_error(y, Polynomial.fit(x, y, degree)(x))

    def hidden(degree):
        fits = (Polynomial.fit(x[x != each], y[x != each], degree)(each) for each in x)
        return mean_squared_error(y, list(fits))

    says("flexibility", "degree                    1     3      5       7")
    says("flexibility", "training MSE            8.5   2.2    2.1     1.3")
    says("flexibility", "leave-one-out MSE      14.9   5.4   26.6   429.6")
    assert [round(training(each), 1) for each in (1, 3, 5, 7)] == [8.5, 2.2, 2.1, 1.3]
    assert [round(hidden(each), 1) for each in (1, 3, 5, 7)] == [14.9, 5.4, 26.6, 429.6]
    says("flexibility", "Training error cannot rise with the degree", "swerves to hit all ten")
    assert (np.diff([training(each) for each in range(1, 10)]) < 0).all()
    assert (len(x), training(9)) == approx((10, 0))
    says("flexibility", "Wild curves tend to need huge weights.")
    assert abs(np.polyfit(x, y, 9)).max() > 50 * abs(np.polyfit(x, y, 3)).max()


def test_ridge_shrinks_and_lasso_drops():
    says("flexibility", "Ridge shrinks the weights towards 0. Lasso can make some exactly 0")
    random = np.random.default_rng(0)
    points = random.normal(size=(30, 3))
    targets = points @ [3, 1.5, -0.5] + random.normal(size=30)
    ridges = np.array([Ridge(each).fit(points, targets).coef_ for each in (0, 10, 100)])
    assert (np.diff(np.linalg.norm(ridges, axis=1)) < 0).all() and ridges.all()
    assert 0 < np.count_nonzero(Lasso(1).fit(points, targets).coef_) < 3


def test_the_signs_in_the_regions():
    says("flexibility", "With k = 1, even a lone point keeps a patch", "A larger k outvotes it")
    first, second = dots("model-regions")
    points = np.hstack([first, second]).T
    labels = np.repeat([0, 1], [first.shape[1], second.shape[1]])
    lone = (labels == 0) & (points[:, 0] > 10)
    one, five, straight = (shapes(plot, Regions)[0] for plot in build("model-regions").plots)
    assert lone.any() and (one.classify(points) == labels).all()
    assert five.classify(points[lone]).all()
    says("flexibility", "there is no border", "its border is one straight line")
    places = np.random.default_rng(0).uniform(0, 14, (300, 2))
    assert len(set(KNeighborsClassifier(len(points)).fit(points, labels).predict(places))) == 1
    shades = straight.classify(places)
    assert LogisticRegression(C=1e9, max_iter=1000).fit(places, shades).score(places, shades) == 1


def test_a_small_k_is_flexible():
    says("flexibility", "In KNN, it is a small k that is flexible.")
    says("reading-curves", "with λ or k it is the left")
    x, y = dots("polynomial-fits")[0]
    x = x[:, None]
    for models in (map(KNeighborsRegressor, (1, 3, 9)), map(Ridge, (0.1, 10, 1000))):
        assert (np.diff([model.fit(x, y).score(x, y) for model in models]) < 0).all()


def test_the_learning_curves_show_what_is_said():
    says("reading-curves", "validation error near 2", "1.1 is possible", "The gap is narrowing")
    figure = "learning-curve trouble=variance"
    assert paths(build(figure).plots[0])[0][1] == approx(1.1)
    (_, training), (_, validation) = dots(figure)
    assert training[-1] < 1.1 and validation[-1] == approx(2, abs=0.1)
    assert (np.diff(validation - training) < 0).all()
    says("reading-curves", "training error rises while validation error falls", "met, near 3")
    (_, training), (_, validation) = dots("learning-curve trouble=bias")
    assert (np.diff(training) > 0).all() and (np.diff(validation) < 0).all()
    assert [training[-1], validation[-1]] == approx([3, 3], abs=0.15)


def test_the_validation_and_training_curves_show_what_is_said():
    says(
        "reading-curves",
        "here at 9 features, with 6 almost as good",
        "the flexible side is the right",
    )
    (_, training), (_, validation) = dots("validation-curve")
    ticks = build("validation-curve").plots[0].x.ticks
    assert [ticks[at][1] for at in validation.argsort()[:2]] == ["9", "6"]
    assert np.sort(validation)[1] < 1.05 * validation.min()
    assert (np.diff(training) < 0).all()
    says("reading-curves", "the error only creeps down", "jumps about or grows")
    small, right, large = (paths(plot)[0][1] for plot in build("learning-rates").plots)
    assert right[-1] < small[-1] < small[0] < large[-1]
