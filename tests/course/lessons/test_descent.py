"""The numbers and claims in the lessons on derivatives, gradient descent and convexity."""

import numpy as np
from pytest import approx
from scipy import optimize, special, stats
from sklearn.linear_model import SGDRegressor
from sklearn.metrics import log_loss

from studyknn.figures.catalogue import build
from tests.course.lessons.support import says
from tests.course.lessons.test_fit import KM, MINUTES, dots, paths
from tests.course.lessons.test_linear import least_squares, rss, sample, table

DESIGN, PLACES = np.c_[KM, np.ones(4)], np.array([0.3, 1.2, 4])


def slope(f, at, nudge=1e-4):
    return (f(at + nudge) - f(at - nudge)) / (2 * nudge)


def bend(f, at):
    return slope(lambda w: slope(f, w), at)


def gradient(f, at):
    return np.array([slope(lambda t, way=way: f(at + t * way), 0) for way in np.eye(len(at))])


def walk(f, start, rate, steps):
    """Gradient descent by nudging, which knows none of the lessons' formulas."""
    path = [np.array(start, dtype=float)]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(f, path[-1]))
    return np.array(path)


def trip(w):
    return (2 * w - 6) ** 2


def mse(weights, design=DESIGN):
    return rss(design, MINUTES, weights) / 4


def under_its_chords(heights):
    """For evenly spaced places."""
    return bool((np.diff(heights, 2) > -1e-9).all())


def test_the_nudge():
    says("slopes", "f(w) = (2w − 6)²", "f(4) = 4", "4.01, and the loss is 4.0804")
    assert (trip(4), trip(4.01)) == approx((4, 4.0804))
    says("slopes", "f′(4) = 8", "4w² − 24w + 36", "8w  − 24", "2 × (2w − 6) times as fast")
    assert slope(trip, 4) == approx(8)
    assert trip(PLACES) == approx(4 * PLACES**2 - 24 * PLACES + 36)
    assert slope(trip, PLACES) == approx(8 * PLACES - 24)
    (w, loss), line = paths(build("tangent").plots[0])
    assert loss == approx(trip(w))
    assert np.polyfit(*line, 1) == approx([8, trip(4) - 8 * 4])


def test_the_rules():
    says("slopes", "a constant   a·w   a·wⁿ       ln w   e^w   f·g")
    says("slopes", "0            a     n·a·wⁿ⁻¹   1/w    e^w   f′·g + f·g′", "f′(g(w)) × g′(w)")
    w = PLACES
    for function, derivative in (
        (lambda w: 7 + 3 * w, 3),
        (lambda w: 3 * w**5, 5 * 3 * w**4),
        (np.log, 1 / w),
        (np.exp, np.exp(w)),
        (lambda w: w**2 * np.log(w), 2 * w * np.log(w) + w**2 / w),
        (lambda w: np.exp(w**2), np.exp(w**2) * 2 * w),
    ):
        assert slope(function, w) == approx(derivative, rel=1e-5)


def test_the_level_places():
    says("slopes", "gives w = 3", "penalty of 2w²", "12w − 24 = 0, so the weight shrinks to 2")
    assert optimize.minimize_scalar(trip).x == approx(3)
    assert slope(lambda w: trip(w) + 2 * w**2, PLACES) == approx(12 * PLACES - 24)
    assert optimize.minimize_scalar(lambda w: trip(w) + 2 * w**2).x == approx(2)
    says("slopes", "7 times in 10", "7/p − 3/(1 − p),  which is 0 at p = 0.7")
    p = np.linspace(0.1, 0.9, 81)
    found = slope(lambda p: stats.binom.logpmf(7, 10, p), p)
    assert found == approx(7 / p - 3 / (1 - p), abs=1e-4)
    assert p[stats.binom.pmf(7, 10, p).argmax()] == approx(0.7)


def test_the_gradient_points_uphill():
    def f(at):
        return at[0] ** 2 + at[0] * at[1] + at[1] ** 2

    says("slopes", "f = w² + wb + b²", "in w is 2w + b", "∂f/∂b = w + 2b", "(2, 0) it is (4, 2)")
    assert gradient(f, np.array([3, 5])) == approx([2 * 3 + 5, 3 + 2 * 5])
    _, start, end = (each.ravel() for each in dots("uphill"))
    assert (*start, *gradient(f, start)) == approx((2, 0, 4, 2))
    says("slopes", "the way in which f rises fastest")
    angles = np.arange(0, 6.28, 0.01)
    steepest = angles[
        f(start[:, None] + 1e-4 * np.array([np.cos(angles), np.sin(angles)])).argmax()
    ]
    assert steepest == approx(np.arctan2(*(end - start)[::-1]), abs=0.01)
    inner, outer, _ = paths(build("uphill").plots[0])
    assert (f(inner), f(outer)) == (approx(1), approx(f(start)))


def test_the_gradients_of_the_losses():
    says("slopes", "(2/n) Σ (ŷ − y)·x for w; (2/n) Σ (ŷ − y) for b", "same gradient without the 2")
    says("descent", "MSE                   (2/n) Σ error·x", "cross-entropy    (1/n) Σ error·x")
    at, labels = np.array([0.5, -1]), [0, 1, 0, 1]
    assert gradient(mse, at) == approx(2 / 4 * DESIGN.T @ (DESIGN @ at - MINUTES))
    says("slopes", "loss is −log-likelihood / n, called the mean cross-entropy")
    p = special.expit(DESIGN @ at)
    assert log_loss(labels, p) == approx(-sum(stats.bernoulli.logpmf(labels, p)) / 4)
    found = gradient(lambda w: log_loss(labels, special.expit(DESIGN @ w)), at)
    assert found == approx(DESIGN.T @ (p - labels) / 4)
    says("descent", "adds 2λw", "adds λ if w is above 0, and −λ if below", "share 2 × rate × λ off")
    assert gradient(lambda w: 3 * sum(abs(w)), at) == approx([3, -3])
    plain, decayed = (walk(f, at, 0.01, 1)[1] for f in (mse, lambda w: mse(w) + 3 * w @ w))
    assert plain - decayed == approx(2 * 0.01 * 3 * at)


def test_the_walk_to_the_best_line():
    says("slopes", "targets=9,15,17,23 weights=5 bias=0 rate=0.05")
    says("descent", "five minutes a km, with a learning rate of 0.05", "the steps got shorter")
    path = walk(mse, [5, 0], 0.05, 500)
    for steps, *shown in table(
        "descent",
        "    0    5.00    0.00   13.50                 4.47",
        "    1    4.80    0.10   12.85                 3.00",
        "   10    4.52    1.27    9.64                 2.41",
        "  100    3.24    6.10    2.68                 0.38",
        "  500    3.00    7.00    2.50                 0.00",
    ):
        at = path[int(steps)]
        assert [*at, mse(at), np.hypot(*gradient(mse, at))] == approx(shown, abs=0.005)
    assert all(np.diff(np.hypot(*np.diff(path, axis=0).T)) < 0)


def test_the_three_strides():
    says("descent", "0.1 the factor is 0.8", "At 0.8 it is −0.6", "At 1.1 it is −1.2")
    for plot, (rate, factor) in zip(
        build("strides").plots, ((0.1, 0.8), (0.8, -0.6), (1.1, -1.2)), strict=True
    ):
        drawn = paths(plot)[1][0]
        assert plot.title == f"rate {rate}"
        assert drawn == approx(factor ** np.arange(4))
        assert drawn == approx(walk(lambda w: w[0] ** 2, [1], rate, 3).ravel())


def test_the_valley_and_the_bowl():
    says("descent", "At a rate of 0.09 the steps diverge", "a rate of 0.5 needs one step")
    assert mse(walk(mse, [5, 0], 0.09, 50)[-1]) > 1e6
    standard = np.c_[stats.zscore(KM), np.ones(4)]
    walks = [walk(mse, [0, 0], 0.06, 30), walk(lambda w: mse(w, standard), [0, 0], 0.5, 1)]
    assert walks[1][-1] == approx(least_squares(standard, MINUTES))
    for plot, design, path in zip(build("valley").plots, (DESIGN, standard), walks, strict=True):
        *rings, drawn = paths(plot)
        assert np.allclose(drawn.T, path)
        assert all(np.ptp([mse(each, design) for each in ring.T]) < 1e-6 for ring in rings)


def test_stochastic_steps():
    (steps,) = table("descent", "steps in an epoch         1              10,000    1,000,000")
    says("descent", "batch   mini-batch of 100   stochastic", "With a million points")
    assert steps * [10**6, 100, 1] == approx(10**6)
    says("descent", "right on average", "a step can go uphill", "not fitted exactly still pull")
    best = np.array([3.0, 7])
    for at in (np.array([5.0, 0]), best):
        pulls = [gradient(lambda w, i=i: (DESIGN[i] @ w - MINUTES[i]) ** 2, at) for i in range(4)]
        assert np.mean(pulls, axis=0) == approx(gradient(mse, at), abs=1e-6)
        assert any(mse(at - 0.001 * pull) > mse(at) for pull in pulls)
    says("descent", "wanders round the bottom: lower the rate")

    def excess(schedule, seed):
        fit = SGDRegressor(penalty=None, learning_rate=schedule, eta0=0.03, random_state=seed)
        fit.set_params(max_iter=5000, tol=None).fit(KM[:, None], MINUTES)
        return mse([*fit.coef_, *fit.intercept_]) - mse(best)

    fixed, lowered = (
        np.mean([excess(schedule, seed) for seed in range(10)])
        for schedule in ("constant", "invscaling")
    )
    assert fixed > 10 * lowered


def test_stopping_early_keeps_weights_small():
    says("descent", "another way to keep weights small. Start them at 0")
    design, y = sample(0, size=12, width=8)
    path = walk(lambda w: rss(design, y, w), np.zeros(8), 0.005, 60)
    assert all(np.diff(np.linalg.norm(path, axis=1)) > 0)


def test_the_start_decides_which_dip():
    says("convexity", "On the right below, it depends on where you began")
    w, loss = paths(build("convexity").plots[1])[0]
    curve = np.polynomial.Polynomial.fit(w, loss, 4)
    left, right = (
        walk(lambda at: curve(at[0]), [start], 0.02, 200)[-1, 0] for start in (-1.5, 1.5)
    )
    assert [left, right] == approx(dots("convexity", 1)[0][0], abs=0.03)
    assert curve(left) < curve(right)


def test_the_chords():
    for plot in build("chords").plots:
        (w, loss), (ends, heights) = paths(plot)
        between = (ends[0] < w) & (w < ends[1])
        above = loss[between] > np.interp(w[between], ends, heights)
        assert above.any() == (plot.title == "not convex")


def test_which_losses_are_convex():
    says("convexity", "squared loss, absolute loss (a corner does no harm), cross-entropy")
    says("convexity", "L1 and L2 penalties. So are their sums. But 0-1 loss and L0 jump, and are")
    w = np.arange(-50, 51) / 10
    p = special.expit(w)
    convex = [trip(w), abs(2 * w - 6), -np.log(p), abs(w), w**2]
    assert all(map(under_its_chords, [*convex, sum(convex)]))
    says("convexity", "Nor is the squared error of a logistic p, which levels off")
    others = [(1 - p) ** 2, 1.0 * (w < 0), 1.0 * (w != 0)]
    assert not any(map(under_its_chords, others))
    assert abs(slope(lambda z: (1 - special.expit(z)) ** 2, -8)) < 0.001
    for plot, loss in zip(build("loss-shapes").plots, (convex[2], *others[:2]), strict=True):
        assert np.allclose(paths(plot)[0], [w, loss])
    says("convexity", "targets=9,15,17,23 weights=3 bias=7")
    assert gradient(mse, np.array([3, 7])) == approx([0, 0], abs=1e-8)


def test_the_second_derivatives():
    w = PLACES
    for row, function, first, second in (
        ("w²           2w          2            yes", np.square, 2 * w, 2),
        ("e^w          e^w         e^w          yes", np.exp, np.exp(w), np.exp(w)),
        (
            "w⁴ − 2w²     4w³ − 4w    12w² − 4     no: f″(0) = −4",
            lambda w: w**4 - 2 * w**2,
            4 * w**3 - 4 * w,
            12 * w**2 - 4,
        ),
    ):
        says("convexity", row)
        assert slope(function, w) == approx(first, rel=1e-5)
        assert bend(function, w) == approx(second, rel=1e-5)
        assert under_its_chords(function(np.linspace(-2, 2, 41))) == row.endswith("yes")


def test_newtons_method_can_diverge_on_a_bowl():
    says("convexity", "from a far start these can diverge", "a few, from a good start")

    def cross_entropy(w):  # of one pass and one fail, both at x = 1
        return np.logaddexp(0, -w) + np.logaddexp(0, w)

    def jump(w):
        return w - slope(cross_entropy, w) / bend(cross_entropy, w)

    assert jump(jump(jump(1))) == approx(0, abs=1e-6)
    assert 3 < abs(jump(3)) < abs(jump(jump(3)))


def test_the_hessian_and_newtons_method():
    says("convexity", "gradient 2Xᵀ(Xw − y) and H = 2XᵀX", "twice the squared length of Xv")
    (design, y), at, v = sample(1), np.array([1.0, 2]), np.array([0.6, -0.8])
    hessian, found = 2 * design.T @ design, gradient(lambda w: rss(design, y, w), at)
    assert found == approx(2 * design.T @ (design @ at - y))
    along = bend(lambda t: rss(design, y, at + t * v), 0)
    assert [v @ hessian @ v, 2 * sum((design @ v) ** 2)] == approx([along] * 2, rel=1e-5)
    says("convexity", "f′ and f″ are both 8, so it goes to 4 − 8/8 = 3", "w − H⁻¹∇f")
    assert (slope(trip, 4), bend(trip, 4)) == approx((8, 8), rel=1e-5)
    assert at - np.linalg.inv(hessian) @ found == approx(least_squares(design, y))
