"""The experiments behind the choice cards of Gradient descent."""

from functools import cache, partial

import numpy as np
from scipy import stats
from scipy.spatial import distance
from scipy.special import expit
from sklearn.preprocessing import scale
from sklearn.utils import gen_batches

from tests.course.claims import (
    FALSE_BY_DEFINITION,
    TRUE_BY_DEFINITION,
    Proof,
    always,
    close,
    draws,
    falls,
    never_rises,
    rises,
    shown,
    sometimes,
    steady,
    usually,
)
from tests.course.models import (
    gradient_of,
    is_convex,
    labelled,
    linear_data,
    minimiser,
    ols,
    one_rescaled,
    slope_of,
    squared_error,
)

PROOFS = {}


def descend(gradient, start, rate, steps):
    """Every position, from the start on."""
    path = [np.array(start, dtype=float)]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1]))
    return np.array(path)


def on_square(rate, steps=20):
    return descend(partial(slope_of, np.square), 1, rate, steps)


PROOFS["choice-rate-on-a-bowl"] = Proof(
    "Gradient descent minimises f(w) = w², starting at w = 1. Which are true?",
    {
        "With a learning rate of 0.5, one step lands on the minimum": lambda: close(
            on_square(0.5)[1], 0
        ),
        "With a learning rate of 0.75, w changes sign each step, yet converges": (
            lambda: shown(
                close(on_square(0.75, 40)[-1], 0) and on_square(0.75)[1] < 0, on_square(0.75)[1]
            )
        ),
        "With a learning rate of 1, w stays equally far from the minimum": (
            lambda: close(abs(on_square(1)), 1)
        ),
        "With a learning rate of 1.5, w converges, as f is a bowl": lambda: shown(
            close(on_square(1.5)[-1], 0), on_square(1.5)[1]
        ),
        "With a learning rate of 0.1, all the steps have the same length": (
            lambda: shown(steady(found := -np.diff(on_square(0.1))), found[:2])
        ),
        "With a learning rate of 0.1, the first step goes to 1.2": lambda: shown(
            close(on_square(0.1)[1], 1.2), on_square(0.1)[1]
        ),
    },
)


def centred_data(random):
    x, y = linear_data(random, n=40, d=2)
    return scale(x), y - y.mean()


def mse(x, y, w):
    return np.mean((x @ w - y) ** 2)


def mse_gradient(x, y, w):
    return 2 * x.T @ (x @ w - y) / len(y)


def losses(x, y, rate, steps=30):
    return [mse(x, y, w) for w in descend(partial(mse_gradient, x, y), [0, 0], rate, steps)]


def best_weights(x, y):
    return ols(x, y, intercept=False).coef_


def stochastic(x, y, rates):
    """The distance from the best weights after each step on one random point."""
    w, path = np.zeros(2), []
    for rate, row in zip(
        rates, np.random.default_rng(0).integers(len(y), size=len(rates)), strict=True
    ):
        w = w - rate * 2 * x[row] * (x[row] @ w - y[row])
        path.append(w)
    return np.linalg.norm(path - best_weights(x, y), axis=1)


def faster_but_rougher(x, y):
    large, small = (stochastic(x, y, [rate] * 1500) for rate in (0.05, 0.005))
    return large[:40].mean() < small[:40].mean() and large[-500:].mean() > small[-500:].mean()


PROOFS["choice-learning-rate"] = Proof(
    "Gradient descent minimises a linear model's MSE with a fixed learning rate. Which are true?",
    {
        "With a small enough rate, a full-batch step never raises the loss": (
            always(centred_data, lambda x, y: never_rises(losses(x, y, 0.05)))
        ),
        "With too large a rate, the loss can grow without bound": sometimes(
            centred_data, lambda x, y: losses(x, y, 1.5)[-1] > 1e6
        ),
        "With stochastic steps, a larger rate can get near sooner but settle less closely": (
            sometimes(centred_data, faster_but_rougher)
        ),
        "A larger rate always reaches the minimum in fewer steps": always(
            centred_data, lambda x, y: falls([losses(x, y, rate)[-1] for rate in (0.01, 0.1, 1.5)])
        ),
        "Too small a rate tends to end in a worse local minimum": usually(
            centred_data,
            lambda x, y: losses(x, y, 0.02, 1000)[-1] > mse(x, y, best_weights(x, y)) + 1e-4,
            5,
        ),
        "A full-batch loss that rises at every step usually calls for a larger rate": (
            usually(
                centred_data, lambda x, y: losses(x, y, 3, 5)[-1] < losses(x, y, 1.5, 5)[-1], 10
            )
        ),
    },
)


def bowl(point):
    x, y = point
    return (x - 2) ** 2 + x * y + y**2


def gradient_at(*point):
    return gradient_of(bowl, np.array(point, dtype=float))


def partial_is(axis, formula):
    return always(
        lambda random: random.normal(size=2),
        lambda x, y: close(gradient_at(x, y)[axis], formula(x, y)),
    )


STEPPED = np.array([1, 3]) - 0.1 * gradient_at(1, 3)

PROOFS["choice-two-variables"] = Proof(
    "Let f(x, y) = (x − 2)² + xy + y². Which are true?",
    {
        "The partial derivative by x is 2(x − 2) + y": partial_is(0, lambda x, y: 2 * (x - 2) + y),
        "The gradient at (1, 3) is (1, 7)": lambda: shown(
            close(gradient_at(1, 3), (1, 7)), 2 * (1 - 2), 2 * 3
        ),
        "A descent step from (1, 3) at rate 0.1 goes to (0.9, 2.3)": lambda: shown(
            close(STEPPED, (0.9, 2.3)), gradient_at(1, 3)
        ),
        "The partial derivative by y is just 2y": partial_is(1, lambda x, y: 2 * y),
        "A descent step from (1, 3) at rate 0.1 goes to (1.1, 3.7)": lambda: shown(
            close(STEPPED, (1.1, 3.7)), STEPPED
        ),
        "The gradient at (2, 0) is (0, 0), so descent stops there": lambda: shown(
            close(gradient_at(2, 0), 0), gradient_at(2, 0)
        ),
    },
)


def lands_on_two(rate):
    return close(5 - rate * slope_of(lambda w: (w + 1) ** 2, 5), 2)


PROOFS["choice-find-the-rate"] = Proof(
    "One step of gradient descent on f(w) = (w + 1)² goes from w = 5 to w = 2. What was the "
    "learning rate?",
    {
        "0.25": lambda: shown(lands_on_two(0.25), slope_of(lambda w: (w + 1) ** 2, 5), 5 - 2),
        "0.5": lambda: shown(lands_on_two(0.5), slope_of(lambda w: (w + 1) ** 2, 2)),
        "3.0": lambda: lands_on_two(3),
        "0.3": lambda: lands_on_two(0.3),
        "4.0": lambda: lands_on_two(4),
    },
)


def one_step(x=2, y=10, w=3, rate=0.05, half=False):
    return w - rate * slope_of(lambda w: (w * x - y) ** 2 / (2 if half else 1), w)


PROOFS["choice-stochastic-step"] = Proof(
    "The model is wx, with w = 3. One stochastic step at rate 0.05 uses the loss (wx − y)² on "
    "one example. Which are true?",
    {
        "For x = 2 and y = 10, w becomes 3.8": lambda: shown(
            close(one_step(), 3.8), (3 - one_step()) / 0.05
        ),
        "For x = 2 and y = 6, w stays at 3": lambda: close(one_step(y=6), 3),
        "For x = 0, w stays at 3 whatever y is": lambda: all(
            close(one_step(x=0, y=y), 3) for y in (-4, 1, 50)
        ),
        "For x = 2 and y = 10, w becomes 3.4": lambda: (
            close(one_step(), 3.4) or not close(one_step(half=True), 3.4)
        ),
        "For x = 1 and y = 1, w becomes 3.2": lambda: shown(
            close(one_step(1, 1), 3.2), one_step(1, 1)
        ),
        "Whenever the prediction is too low, w rises": lambda: one_step(x=-2, y=10) > 3,
    },
)


def logistic_loss(x, y, w):
    return np.mean(np.logaddexp(0, -(2 * y - 1) * (x @ w)))


def convex_in_weights(loss):
    return always(partial(labelled, n=12), lambda x, y: is_convex(partial(loss, x, y), 2), 3)


PROOFS["choice-convex-losses"] = Proof(
    "Which of these are always convex as functions of a linear model's weights?",
    {
        "The mean squared error": convex_in_weights(mse),
        "The mean absolute error": convex_in_weights(lambda x, y, w: np.mean(abs(x @ w - y))),
        "Logistic regression's cross-entropy": convex_in_weights(logistic_loss),
        "Squared error plus lasso's penalty": convex_in_weights(
            lambda x, y, w: mse(x, y, w) + np.sum(abs(w))
        ),
        "The number of misclassified points": convex_in_weights(
            lambda x, y, w: np.sum((x @ w > 0) != y)
        ),
        "The squared error of σ(w·x)": convex_in_weights(
            lambda x, y, w: np.mean((expit(x @ w) - y) ** 2)
        ),
        "Squared error plus a count of non-zero weights": lambda: (
            (cost := lambda w: (w - 1) ** 2 + 2 * (w != 0))(0.5) <= (cost(0) + cost(1)) / 2
        ),
    },
)


def two_dips(x):
    return x**4 - 2 * x**2


def valley(x):
    return np.maximum(abs(x) - 1, 0) ** 2


def convex_pair(random):
    """Two convex functions with their lowest points apart."""
    a, b = random.normal(0, 2, 2)
    return (lambda x: (x - a) ** 2), (lambda x: abs(x - b))


POSITIONS = np.linspace(-5, 5, 1001)


def dips(function):
    values = function(POSITIONS)
    return np.sum((values[1:-1] < values[:-2]) & (values[1:-1] < values[2:]))


PROOFS["choice-convexity"] = Proof(
    "Which are true of convex functions?",
    {
        "A local minimum of a convex function is always a global one": always(
            convex_pair, lambda f, g: dips(lambda x: f(x) + 3 * g(x)) <= 1
        ),
        "The sum of two convex functions is always convex": always(
            convex_pair, lambda f, g: is_convex(lambda x: f(x) + g(x)), 5
        ),
        "x⁴ − 2x² is not convex, but it has a global minimum": lambda: (
            not is_convex(two_dips) and close(two_dips(POSITIONS).min(), two_dips(1))
        ),
        "A convex function always has a lowest point": lambda: (
            not (is_convex(np.exp) and rises(np.exp(10 * POSITIONS)))
        ),
        "A convex function never has more than one lowest point": lambda: (
            not (is_convex(valley) and valley(-1) == valley(1) == valley(POSITIONS).min())
        ),
        "A function with a corner is never convex": lambda: not is_convex(abs),
        "The product of two convex functions is always convex": lambda: is_convex(
            lambda x: (x - 1) ** 2 * (x + 1) ** 2
        ),
    },
)


def sample(random):
    return (np.sort(random.exponential(5, 6) + 1),)


def weighted_best(y, weights, penalty=0):
    return minimiser(lambda h: np.sum(weights * (y - h) ** 2) + penalty * h**2)


PROOFS["choice-weighted-loss"] = Proof(
    "A constant h minimises Σ wᵢ(yᵢ − h)² + λh². The targets are positive and not all equal, "
    "and the weights are positive. Which are true?",
    {
        "With λ = 0 and wᵢ = yᵢ, h is always above the mean": always(
            sample, lambda y: weighted_best(y, y) > y.mean()
        ),
        "With λ > 0 and every wᵢ = 1, h is always below the mean": always(
            sample,
            lambda y: (
                close(found := weighted_best(y, 1, 2), y.sum() / (len(y) + 2), 1e-4)
                and found < y.mean()
            ),
        ),
        "With λ = 0, doubling all the weights leaves h as it is": always(
            sample, lambda y: close(weighted_best(y, 2 * y), weighted_best(y, y), 1e-4)
        ),
        "With λ = 0, h is Σ wᵢyᵢ / n, whatever the weights": always(
            sample, lambda y: close(weighted_best(y, y), np.mean(y * y), 1e-4)
        ),
        "With λ > 0, doubling all the weights leaves h as it is": always(
            sample, lambda y: close(weighted_best(y, 2, 3), weighted_best(y, 1, 3), 1e-4)
        ),
        "A large enough λ can make h negative": sometimes(
            sample, lambda y: weighted_best(y, 1, 1e4) < 0
        ),
    },
)


def is_the_minimiser(formula):
    def holds(y):
        return close(
            minimiser(lambda h: np.mean(y[::-1] * (y - h) ** 2) + 3 * h**2),
            formula(y, y[::-1], len(y), 3),
            1e-4,
        )

    return always(sample, holds, 10)


PROOFS["choice-derive-minimiser"] = Proof(
    "The weights aᵢ and λ are positive. Set the derivative to 0: which h minimises (1/n) Σ "
    "aᵢ(yᵢ − h)² + λh²?",
    {
        "Σ aᵢyᵢ / (Σ aᵢ + nλ)": is_the_minimiser(
            lambda y, a, n, penalty: a @ y / (a.sum() + n * penalty)
        ),
        "Σ aᵢyᵢ / (Σ aᵢ + λ)": is_the_minimiser(
            lambda y, a, n, penalty: a @ y / (a.sum() + penalty)
        ),
        "Σ aᵢyᵢ / (Σ aᵢ − nλ)": is_the_minimiser(
            lambda y, a, n, penalty: a @ y / (a.sum() - n * penalty)
        ),
        "Σ aᵢyᵢ / (Σ aᵢ + 2nλ)": is_the_minimiser(
            lambda y, a, n, penalty: a @ y / (a.sum() + 2 * n * penalty)
        ),
        "Σ aᵢyᵢ / (n + nλ)": is_the_minimiser(lambda y, a, n, penalty: a @ y / (n + n * penalty)),
        "(Σ aᵢyᵢ − nλ) / Σ aᵢ": is_the_minimiser(
            lambda y, a, n, penalty: (a @ y - n * penalty) / a.sum()
        ),
    },
)


def mae(values, h):
    return np.mean(abs(values - h))


def mae_slope_is_the_balance(y):
    h = (y[1] + y[2]) / 2
    return close(slope_of(partial(mae, y), h), (np.sum(y < h) - np.sum(y > h)) / len(y))


PROOFS["choice-why-squared"] = Proof(
    "A constant h is fitted to some values. Which are true of the mean absolute error and the "
    "MSE as functions of h?",
    {
        "Between values, the absolute error's slope is the share below h minus the share above": (
            always(sample, mae_slope_is_the_balance)
        ),
        "Only the MSE has a derivative at every h": always(
            sample,
            lambda y: (
                close(
                    *slope_of(
                        np.vectorize(lambda h: np.mean((y - h) ** 2)),
                        y[0] + np.array([-1e-4, 1e-4]),
                    ),
                    0.01,
                )
                and not close(
                    *slope_of(np.vectorize(partial(mae, y)), y[0] + np.array([-1e-4, 1e-4])), 0.01
                )
            ),
            5,
        ),
        "The MSE gets steeper with the distance from the best h": always(
            sample,
            lambda y: close(slope_of(lambda h: np.mean((y - h) ** 2), 30), 2 * (30 - y.mean())),
        ),
        "Only the MSE is convex, which is why it is the usual choice": sometimes(
            sample, lambda y: not is_convex(lambda h: mae(y, 3 * h)), 3
        ),
        "The absolute error's slope keeps growing beyond the largest value": (
            always(
                sample,
                lambda y: (
                    not close(
                        slope_of(partial(mae, y), y[-1] + 1), slope_of(partial(mae, y), y[-1] + 50)
                    )
                ),
            )
        ),
        "Both always have their minimum at the same h": always(
            sample, lambda y: close(mae(y, y.mean()), mae(y, np.median(y)))
        ),
    },
)


@cache
def long_runs():
    """Mean errors and weight sizes over a long descent, with nearly as many features as points."""
    runs = []
    for x, noise in draws(
        lambda random: (random.normal(size=(120, 18)), random.normal(size=120)), 10
    ):
        y = 0.3 * x.sum(axis=1) + noise
        path = descend(partial(mse_gradient, x[:20], y[:20]), np.zeros(18), 0.1, 2000)[
            [0, 5, 100, 2000]
        ]
        runs.append([[mse(x[:20], y[:20], w), mse(x[20:], y[20:], w), w @ w] for w in path])
    return dict(zip(["training", "validation", "size"], np.mean(runs, axis=0).T, strict=True))


PROOFS["choice-early-stopping"] = Proof(
    "Batch descent with a small rate trains a flexible linear model on noisy data, from weights"
    " of 0. Which are true?",
    {
        "The validation error can rise while the training error still falls": (
            lambda: rises(long_runs()["validation"][1:]) and falls(long_runs()["training"])
        ),
        "Stopping early tends to leave smaller weights": lambda: rises(long_runs()["size"]),
        "The stopping point is a hyperparameter, to be chosen on validation data": (
            TRUE_BY_DEFINITION
        ),
        "More steps never make the error on new data worse": lambda: never_rises(
            long_runs()["validation"]
        ),
        "The best time to stop is usually when the training error is lowest": (
            lambda: long_runs()["training"].argmin() == long_runs()["validation"].argmin()
        ),
        "Stopping early tends to give a lower training error too": lambda: (
            long_runs()["training"][1] < long_runs()["training"][-1]
        ),
    },
)


def tilted(x):
    return two_dips(x) + 0.5 * x


def end_from(start, function=tilted):
    return descend(partial(slope_of, function), start, 0.02, 300)[-1]


def logistic_end(x, y, start):
    return descend(lambda w: x.T @ (expit(x @ w) - y) / len(y), start, 2, 400)[-1]


PROOFS["choice-where-it-ends"] = Proof(
    "Full-batch gradient descent runs with a suitably small learning rate until it settles. "
    "Which are true?",
    {
        "On a loss that is not convex, the start can decide where it ends": (
            lambda: not close(end_from(-1.5), end_from(1.5), 0.1)
        ),
        "Started exactly on a smooth hilltop, it never moves off it": lambda: close(
            end_from(0, two_dips), 0
        ),
        "On least squares with independent columns, it nears the formula's weights": (
            always(
                centred_data,
                lambda x, y: close(
                    descend(partial(mse_gradient, x, y), [5, -5], 0.2, 400)[-1], best_weights(x, y)
                ),
                10,
            )
        ),
        "On logistic regression, a bad start can trap it in a worse local minimum": (
            sometimes(
                labelled,
                lambda x, y: (
                    not close(logistic_end(x, y, [9, 9]), logistic_end(x, y, [-9, 0]), 1e-3)
                ),
                5,
            )
        ),
        "Where the gradient is 0, the loss is always at its global minimum": (
            lambda: close(tilted(end_from(1.5)), tilted(POSITIONS).min(), 0.01)
        ),
        "On a smooth loss, a fixed rate never gives shrinking steps": lambda: (
            not falls(abs(np.diff(on_square(0.1))))
        ),
    },
)


def single_gradients(x, y, w):
    return np.array([mse_gradient(x[[row]], y[[row]], w) for row in range(len(y))])


def batch_spread(x, y, size):
    rows = np.random.default_rng(0).integers(len(y), size=(300, size))
    return single_gradients(x, y, START)[rows].mean(axis=1).var(axis=0).sum()


def updates_in_an_epoch(rows, size):
    return len(list(gen_batches(rows, size)))


START = np.zeros(2)

PROOFS["choice-stochastic"] = Proof(
    "Stochastic gradient descent takes each step from one random example, or a small batch. "
    "Which are true?",
    {
        "On average, its gradient equals that of the mean loss over all the data": (
            always(
                centred_data,
                lambda x, y: close(
                    single_gradients(x, y, START).mean(axis=0),
                    gradient_of(partial(mse, x, y), START),
                ),
                10,
            )
        ),
        "A step can raise the loss on the whole data, however small the rate": (
            sometimes(
                centred_data,
                lambda x, y: any(
                    mse(x, y, START - 1e-6 * each) > mse(x, y, START)
                    for each in single_gradients(x, y, START)
                ),
            )
        ),
        "With 1000 examples in batches of 50, one pass makes 20 updates": (
            lambda: updates_in_an_epoch(1000, 50) == 20
        ),
        "A rate that shrinks over time tends to help it settle": usually(
            centred_data,
            lambda x, y: (
                stochastic(x, y, 0.05 / (1 + np.arange(1000) / 50))[-200:].mean()
                < stochastic(x, y, [0.05] * 1000)[-200:].mean()
            ),
            5,
        ),
        "Larger batches tend to make its gradient noisier": usually(
            centred_data, lambda x, y: batch_spread(x, y, 16) > batch_spread(x, y, 2), 5
        ),
        "With a fixed rate it always comes to rest at the exact minimum": (
            always(
                centred_data, lambda x, y: close(stochastic(x, y, [0.05] * 1000)[-50:], 0, 0.001)
            )
        ),
        "Each of its steps usually costs more than a full-batch step": FALSE_BY_DEFINITION,
        "At the best weights, each example's own gradient is always 0": always(
            centred_data, lambda x, y: close(single_gradients(x, y, best_weights(x, y)), 0)
        ),
    },
)


def largest_rate(x):
    """Beyond this, descent on the MSE diverges."""
    return 1 / np.linalg.eigvalsh(x.T @ x / len(x)).max()


def left_after_descent(x, y):
    """How much of the avoidable loss remains after 50 steps at half the largest rate."""
    found = losses(x, y, largest_rate(x) / 2, 50)
    least = mse(x, y, best_weights(x, y))
    return (found[-1] - least) / (found[0] - least)


def left_to_go(x, y):
    """Each weight's gap after 50 steps, times its feature's deviation so that units cancel."""
    end = descend(partial(mse_gradient, x, y), START, largest_rate(x) / 2, 50)[-1]
    return abs(end - best_weights(x, y)) * x.std(axis=0)


def first_step(x, y):
    return -mse_gradient(x, y, START)


PROOFS["choice-scaling-descent"] = Proof(
    "One feature's values are a hundred times the size of another's, in unpenalised least "
    "squares with an intercept. Which are true of gradient descent?",
    {
        "Standardising the features tends to cut the steps needed": usually(
            centred_data,
            lambda x, y: left_after_descent(x, y) < left_after_descent(one_rescaled(x), y),
            10,
        ),
        "The large feature limits how high the learning rate can be": always(
            centred_data,
            lambda x, y: (
                losses(x, y, 0.1, 5)[-1] < mse(x, y, START) < losses(one_rescaled(x), y, 0.1, 5)[-1]
            ),
            10,
        ),
        "The small feature's weight tends to be the slow one to settle": (
            usually(centred_data, lambda x, y: rises(left_to_go(one_rescaled(x), y)), 10)
        ),
        "Standardising the features lowers the least MSE that can be reached": (
            sometimes(
                linear_data,
                lambda x, y: (
                    squared_error(ols(scale(x), y), scale(x), y)
                    < squared_error(ols(one_rescaled(x), y), one_rescaled(x), y) - 1e-9
                ),
                10,
            )
        ),
        "Each step points straight at the minimum": always(
            centred_data,
            lambda x, y: (
                distance.cosine(first_step(one_rescaled(x), y), best_weights(one_rescaled(x), y))
                < 0.01
            ),
        ),
        "The uneven scales can give the loss a second, separate dip": sometimes(
            centred_data, lambda x, y: not is_convex(partial(mse, one_rescaled(x), y), 2), 3
        ),
    },
)


def one_example(random):
    return random.normal(size=3), random.integers(2), random.normal(size=3)


def example_gradient(x, y, w):
    return gradient_of(lambda w: -stats.bernoulli.logpmf(y, expit(x @ w)), w)


def penalty_step(penalty, w, rate=0.1):
    return -rate * slope_of(penalty, w)


PROOFS["choice-gradient-forms"] = Proof(
    "Which are true of the gradients used to train linear models?",
    {
        "For one example, the cross-entropy's gradient is (p − y)x": always(
            one_example,
            lambda x, y, w: close(example_gradient(x, y, w), (expit(x @ w) - y) * x),
            10,
        ),
        "Ridge's penalty λw² pulls harder on a larger weight": lambda: (
            abs(penalty_step(np.square, 5)) > abs(penalty_step(np.square, 1))
        ),
        "Lasso's penalty λ|w| pulls equally hard on all non-zero weights": (
            lambda: close(penalty_step(abs, 5), penalty_step(abs, 0.01))
        ),
        "An example that is classed rightly adds nothing to the cross-entropy's gradient": (
            always(one_example, lambda x, _, w: close(example_gradient(x, int(x @ w > 0), w), 0))
        ),
        "The gradient points the way in which the loss falls fastest": always(
            centred_data,
            lambda x, y: (
                mse(x, y, START + 1e-4 * gradient_of(partial(mse, x, y), START)) < mse(x, y, START)
            ),
        ),
        "With no penalty, summing the losses instead of averaging moves the minimum": (
            sometimes(
                centred_data,
                lambda x, y: (
                    not close(gradient_of(lambda w: len(y) * mse(x, y, w), best_weights(x, y)), 0)
                ),
                10,
            )
        ),
    },
)


def matrix_and_vectors(random):
    return random.normal(size=(3, 3)), *random.normal(size=(2, 3))


def has_gradient(function, claimed):
    """Both take a matrix, a fixed vector and the weights."""
    return always(
        matrix_and_vectors,
        lambda m, v, w: close(gradient_of(partial(function, m, v), w), claimed(m, v, w)),
    )


def rss(x, y, w):
    return np.sum((x @ w - y) ** 2)


PROOFS["choice-matrix-gradients"] = Proof(
    "X is a design matrix, A is a square matrix, and a and y are vectors. "
    "Which are true of gradients in w?",
    {
        "The gradient of ‖Xw − y‖² is 2Xᵀ(Xw − y)": has_gradient(
            rss, lambda x, y, w: 2 * x.T @ (x @ w - y)
        ),
        "The gradient of wᵀAw is 2Aw if A is symmetric": has_gradient(
            lambda m, a, w: w @ (m + m.T) @ w, lambda m, a, w: 2 * (m + m.T) @ w
        ),
        "The gradient of aᵀAw is Aᵀa, for any A": has_gradient(
            lambda m, a, w: a @ m @ w, lambda m, a, w: m.T @ a
        ),
        "The gradient of wᵀAw is 2Aw, for any A": has_gradient(
            lambda m, a, w: w @ m @ w, lambda m, a, w: 2 * m @ w
        ),
        "The gradient of ‖Xw − y‖² is 2Xᵀ(y − Xw)": has_gradient(
            rss, lambda x, y, w: 2 * x.T @ (y - x @ w)
        ),
        "The gradient of ‖w‖² + a·w is w + a": has_gradient(
            lambda m, a, w: w @ w + a @ w, lambda m, a, w: w + a
        ),
    },
)
