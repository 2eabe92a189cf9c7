"""The experiments behind the choice cards of Regression."""

import math
from functools import cache, partial
from itertools import product

import numpy as np
from scipy import stats
from scipy.special import expit
from sklearn import metrics
from sklearn.preprocessing import (
    scale,
)

from tests.course.claims import (
    FALSE_BY_DEFINITION,
    TRUE_BY_DEFINITION,
    Proof,
    always,
    close,
    draws,
    shown,
    sometimes,
)
from tests.course.models import (
    labelled,
    line,
    logit,
    minimiser,
    ols,
    one_rescaled,
    paired,
    residuals,
    ridge,
    slope_of,
    unmoved,
)

PROOFS = {}


def predictions(random):
    return random.normal(size=(2, 10))


mse, rmse = metrics.mean_squared_error, metrics.root_mean_squared_error

PROOFS["choice-mse-rmse"] = Proof(
    "Which are true of the MSE and the RMSE?",
    {
        "They always rank models on the same data in the same order": always(
            lambda random: random.normal(size=(3, 10)),
            lambda y, a, b: (mse(y, a) < mse(y, b)) == (rmse(y, a) < rmse(y, b)),
        ),
        "Doubling every error multiplies the MSE by four": always(
            predictions, lambda y, p: close(mse(2 * y, 2 * p), 4 * mse(y, p))
        ),
        "One error of 10 adds more to the MSE than five errors of 2": lambda: shown(
            mse([0] * 5, [10, 0, 0, 0, 0]) > mse([0] * 5, [2] * 5), 10**2, 5 * 2**2
        ),
        "The RMSE is never larger than the MSE": lambda: shown(
            rmse([0], [0.5]) <= mse([0], [0.5]), mse([0], [0.5]), rmse([0], [0.5])
        ),
        "Errors of opposite sign can cancel out in the MSE": lambda: shown(
            (found := mse([0, 0], [3, -3])) == 0, 3, -3, found
        ),
        "The RMSE is the mean of the absolute errors": lambda: shown(
            (found := rmse([0, 0], [1, 7])) == np.mean([1, 7]), 1, 7, np.mean([1, 7]), found
        ),
        "The MSE is in the same units as the target": always(
            predictions, lambda y, p: close(mse(100 * y, 100 * p), 100 * mse(y, p))
        ),
    },
)


def gaps(x, y):
    return residuals(ols(x, y), x, y)


def beats_on(measure):
    """Whether no line near the fitted one does better by this measure of gaps and slope."""

    def holds(x, y):
        def cost(slope, intercept):
            return measure(y - slope * x - intercept, slope)

        nearby = product([-0.01, 0, 0.01], repeat=2)
        return all(cost(*line(x, y)) <= cost(*(line(x, y) + each)) + 1e-12 for each in nearby)

    return always(paired, holds)


PROOFS["choice-least-squares-aim"] = Proof(
    "What does the least-squares line make as small as possible?",
    {
        "The sum of the squared vertical gaps to the points": beats_on(
            lambda gap, slope: np.sum(gap**2)
        ),
        "The sum of the squared perpendicular gaps to the points": beats_on(
            lambda gap, slope: np.sum(gap**2) / (1 + slope**2)
        ),
        "The sum of the absolute vertical gaps to the points": beats_on(
            lambda gap, slope: np.sum(abs(gap))
        ),
        "The sum of the squared horizontal gaps to the points": beats_on(
            lambda gap, slope: np.sum(gap**2) / slope**2
        ),
        "The largest squared vertical gap to any point": beats_on(
            lambda gap, slope: np.max(gap**2)
        ),
    },
)

PROOFS["choice-line-properties"] = Proof(
    "A line with an intercept is fitted to some points by least squares. Which are true?",
    {
        "It always passes through the point (mean x, mean y)": always(
            paired, lambda x, y: close(np.polyval(line(x, y), x.mean()), y.mean())
        ),
        "Its residuals, taken with their signs, add up to zero": always(
            paired, lambda x, y: close(gaps(x, y).sum(), 0)
        ),
        "A new point that lies on the line leaves the fit unchanged": always(
            paired, lambda x, y: close(line([*x, 20], [*y, np.polyval(line(x, y), 20)]), line(x, y))
        ),
        "It has as many points above it as below it": always(
            paired, lambda x, y: np.sum(gaps(x, y) > 0) == np.sum(gaps(x, y) < 0)
        ),
        "It always passes through at least one of the points": always(
            paired, lambda x, y: close(abs(gaps(x, y)).min(), 0)
        ),
        "Fitting x from y instead gives the same line": always(
            paired, lambda x, y: close(line(x, y)[0] * line(y, x)[0], 1)
        ),
        "A single far-off point never moves it much": lambda: shown(
            close(found := line([0, 1, 2, 3], [0, 1, 2, -7])[0], 1, 0.5), 3, -7, found
        ),
    },
)

PROOFS["choice-line-rescaled"] = Proof(
    "A least-squares line y = wx + b is fitted again after a change to the data. Which are true?",
    {
        "Multiplying every x by 10 divides w by 10, and keeps b": always(
            paired, lambda x, y: close(line(10 * x, y), line(x, y) / [10, 1])
        ),
        "Adding 5 to every y keeps w, and adds 5 to b": always(
            paired, lambda x, y: close(line(x, y + 5), line(x, y) + np.array([0, 5]))
        ),
        "Multiplying every y by 3 multiplies both w and b by 3": always(
            paired, lambda x, y: close(line(x, 3 * y), 3 * line(x, y))
        ),
        "Halving every x and then adding 7 to every y doubles w": always(
            paired, lambda x, y: close(line(x / 2, y + 7)[0], 2 * line(x, y)[0])
        ),
        "Multiplying every x by 10 multiplies w by 10, and keeps b": always(
            paired, lambda x, y: close(line(10 * x, y), line(x, y) * [10, 1])
        ),
        "Adding 5 to every x never changes w or b": always(
            paired, lambda x, y: close(line(x + 5, y), line(x, y))
        ),
        "Negating every x changes the sign of both w and b": always(
            paired, lambda x, y: close(line(-x, y), -line(x, y))
        ),
        "Listing every point twice doubles w, and keeps b": always(
            paired, lambda x, y: close(line(np.tile(x, 2), np.tile(y, 2)), line(x, y) * [2, 1])
        ),
    },
)


def on_given_line(random):
    """Noisy points whose fitted line is y = 2x + 3, with a mean y of 11."""
    x, y = paired(random)
    return x - x.mean() + (11 - 3) / 2, gaps(x, y) + 2 * (x - x.mean()) + 11


def mean_x_is(value):
    return always(
        on_given_line, lambda x, y: close([*line(x, y), y.mean(), x.mean()], [2, 3, 11, value])
    )


PROOFS["choice-line-through-means"] = Proof(
    "The least-squares line of some data is y = 2x + 3, and the mean of y is 11. What is the "
    "mean of x?",
    {
        "It is exactly 4": mean_x_is(4),
        "It is exactly 25": mean_x_is(25),
        "It is exactly 5.5": mean_x_is(5.5),
        "It is exactly 7": mean_x_is(7),
        "It depends on the correlation": lambda: not mean_x_is(4)(),
    },
)


def r(x, y):
    return np.corrcoef(x, y)[0, 1]


PROOFS["choice-correlation"] = Proof(
    "Which are true of Pearson's correlation r between x and y?",
    {
        "It always has the sign of the least-squares slope": always(
            paired, lambda x, y: r(x, y) * line(x, y)[0] > 0
        ),
        "Giving x in other units of length never changes it": always(
            paired, lambda x, y: close(r(100 * x, y), r(x, y))
        ),
        "With both x and y standardised, it equals the least-squares slope": (
            always(paired, lambda x, y: close(line(scale(x), scale(y))[0], r(x, y)))
        ),
        "It is never 0 when y is a function of x": lambda: shown(
            not close(found := r([-1, 0, 1], [1, 0, 1]), 0), -1, 0, 1, found
        ),
        "The steeper the least-squares line, the closer it is to ±1": lambda: shown(
            not close(found := r([1, 2, 3], [0.01, 0.02, 0.03]), 1), 0.01, found
        ),
        "Swapping x and y can change its sign": sometimes(
            paired, lambda x, y: r(x, y) * r(y, x) < 0
        ),
        "It is 1 whenever y rises with every rise in x": lambda: shown(
            close(found := r([1, 2, 3], [1, 8, 27]), 1), 1, 2, 3, found
        ),
    },
)


X = np.linspace(1, 3, 12)


def straight(x, y):
    return close(gaps(x, y), 0)


PROOFS["choice-straightening"] = Proof(
    "For positive x, which of these plots is exactly a straight line?",
    {
        "ln y against x, when y = 3eˣ": lambda: straight(X, np.log(3 * np.exp(X))),
        "ln y against ln x, when y = 5x²": lambda: straight(np.log(X), np.log(5 * X**2)),
        "y against x², when y = 4x² + 1": lambda: straight(X**2, 4 * X**2 + 1),
        "ln y against x, when y = 5x²": lambda: straight(X, np.log(5 * X**2)),
        "y against ln x, when y = 3eˣ": lambda: straight(np.log(X), 3 * np.exp(X)),
        "ln y against x, when y = eˣ + 10": lambda: straight(X, np.log(np.exp(X) + 10)),
    },
)


@cache
def refits(likeness, penalty=0):
    """Weights and predictions, for many noisy samples of two features this much alike."""
    base = np.random.default_rng(99).normal(size=(60, 2))
    x = np.c_[base[:, 0], likeness * base[:, 0] + math.sqrt(1 - likeness**2) * base[:, 1]]
    targets = np.array(list(draws(lambda random: x.sum(axis=1) + random.normal(size=60), 300))).T
    model = ridge(x, targets, penalty) if penalty else ols(x, targets)
    return model.coef_, model.predict(x).T


def spread(values):
    return values.var(axis=0).mean()


PROOFS["choice-collinearity"] = Proof(
    "Two features of a least-squares regression are very highly and positively correlated. "
    "Which are true?",
    {
        "Their coefficients can swing widely from sample to sample": lambda: (
            spread(refits(0.99)[0]) > 10 * spread(refits(0)[0])
        ),
        "A coefficient can come out with the wrong sign": lambda: (refits(0.995)[0] < 0).any(),
        "A ridge penalty tends to steady their coefficients": lambda: (
            spread(refits(0.99, 5)[0]) < spread(refits(0.99)[0]) / 2
        ),
        "Predictions for similar data swing as widely as the coefficients": (
            lambda: spread(refits(0.99)[1]) > 2 * spread(refits(0)[1])
        ),
        "Their coefficients tend to come out too small on average": lambda: (
            refits(0.99)[0].mean(axis=0) < 0.85
        ).all(),
        "On one scale, their coefficients' sum is less certain than their difference": (
            lambda: np.var(refits(0.99)[0] @ [1, 1]) > np.var(refits(0.99)[0] @ [1, -1])
        ),
    },
)

PROOFS["choice-logistic-function"] = Proof(
    "Which are true of the logistic function σ(z) = 1 / (1 + e⁻ᶻ)?",
    {
        "σ(−z) and σ(z) add up to 1, whatever z is": lambda: close(expit(-X), 1 - expit(X)),
        "It never reaches 0 or 1 for a finite z": lambda: 0 < expit(-30) < expit(30) < 1,
        "It rises most steeply at z = 0": lambda: close(
            minimiser(lambda z: -slope_of(expit, z), -5, 4), 0, 0.01
        ),
        "It is negative wherever z is negative": lambda: shown(
            expit(-2) < 0, expit(0), -2, expit(-2)
        ),
        "Doubling z always doubles σ(z)": lambda: shown(
            close(expit(2), 2 * expit(1)), expit(1), expit(2)
        ),
        "It passes through the origin, so σ(0) = 0": lambda: shown(expit(0) == 0, expit(0)),
    },
)


def label_of(*x):
    return int(expit(np.dot([2, -1], x) - 1) >= 0.5)


def scored(*x):
    return shown(label_of(*x) == 1, np.dot([2, -1], x) - 1)


PROOFS["choice-logistic-labels"] = Proof(
    "A logistic model has z = 2x₁ − x₂ − 1. Which inputs (x₁, x₂) get a probability of label 1 "
    "that is at least 0.5?",
    {
        "(2, 1)": lambda: scored(2, 1),
        "(1, 1)": lambda: scored(1, 1),
        "(−1, −4)": lambda: scored(-1, -4),
        "(0.6, 0)": lambda: scored(0.6, 0),
        "(0, 0)": lambda: scored(0, 0),
        "(2, 4)": lambda: scored(2, 4),
        "(0.25, 0)": lambda: scored(0.25, 0),
        "(−2, −3)": lambda: scored(-2, -3),
    },
)


def fitted_weights(x, y):
    model = logit(x, y)
    return np.r_[model.coef_[0], model.intercept_]


def is_best_by(loss):
    """Whether logistic regression's weights minimise this loss of labels and chances."""

    def holds(x, y):
        def cost(weights):
            return loss(y, expit(x @ weights[:-1] + weights[-1]))

        best = fitted_weights(x, y)
        nearby = product([-0.05, 0, 0.05], repeat=3)
        return all(cost(best) <= cost(best + each) + 1e-12 for each in nearby)

    return always(labelled, holds)


PROOFS["choice-logistic-fitting"] = Proof(
    "Which weights does plain logistic regression choose?",
    {
        "Those under which the observed labels are most probable": is_best_by(
            lambda y, p: -np.prod(np.where(y, p, 1 - p))
        ),
        "Those that classify the most training points rightly": is_best_by(
            lambda y, p: np.mean((p >= 0.5) != y)
        ),
        "Those whose probabilities have the least squared error": is_best_by(
            lambda y, p: np.mean((y - p) ** 2)
        ),
        "Those that push the probabilities nearest to 0 and 1": is_best_by(
            lambda y, p: np.mean(p * (1 - p))
        ),
        "Those that maximise the sum of the true labels' probabilities": (
            is_best_by(lambda y, p: -np.sum(np.where(y, p, 1 - p)))
        ),
    },
)


def log_likelihood(y, p):
    return stats.bernoulli.logpmf(y, p).sum()


def labels_and_chances(random):
    return random.integers(0, 2, 8), random.uniform(0.01, 0.99, 8)


PROOFS["choice-log-likelihood"] = Proof(
    "Which are true of the log-likelihood of 0/1 labels, where p is the predicted probability "
    "of label 1?",
    {
        "Its value is at most 0, whatever the predictions are": always(
            labels_and_chances, lambda y, p: log_likelihood(y, p) <= 0
        ),
        "One sure and wrong prediction can outweigh many right ones": lambda: shown(
            log_likelihood(1, 0.01) < 20 * log_likelihood(1, 0.9),
            0.01,
            log_likelihood(1, 0.01),
            0.9,
            log_likelihood(1, 0.9),
        ),
        "It ranks models in the same order as the likelihood does": always(
            labels_and_chances,
            lambda y, p: (
                (log_likelihood(y, p) > log_likelihood(y, 1 - p))
                == (stats.bernoulli.pmf(y, p).prod() > stats.bernoulli.pmf(y, 1 - p).prod())
            ),
        ),
        "A point with label 0 and p = 0.2 adds ln 0.2": lambda: shown(
            close(found := log_likelihood(0, 0.2), math.log(0.2)), math.exp(found)
        ),
        "It is 0 whenever every point is classified rightly": lambda: shown(
            (found := log_likelihood(1, 0.6)) == 0, 0.6, found
        ),
        "A lower value means a better fit": lambda: shown(
            log_likelihood(1, 0.9) < log_likelihood(1, 0.6), -2, -5
        ),
    },
)


def weight_spread(n):
    return np.var(
        [fitted_weights(x, y) for x, y in draws(partial(labelled, n=n), 15)], axis=0
    ).sum()


PROOFS["choice-logistic-traits"] = Proof(
    "Which are true of logistic regression?",
    {
        "It is used to classify, although its name says regression": TRUE_BY_DEFINITION,
        "Its weights tend to be steadier with more observations": lambda: (
            weight_spread(600) < weight_spread(60)
        ),
        "With a penalty on the weights, a feature's unit can change its predictions": (
            sometimes(
                labelled, lambda x, y: not unmoved(partial(logit, penalty=1), one_rescaled)(x, y)
            )
        ),
        "It needs the training points at hand in order to predict": always(
            labelled,
            lambda x, y: (
                not close(
                    expit(np.c_[x, np.ones(len(x))] @ fitted_weights(x, y)),
                    logit(x, y).predict_proba(x)[:, 1],
                )
            ),
        ),
        "Its output can pass 1 for an input far from the training data": (
            sometimes(labelled, lambda x, y: logit(x, y).predict_proba(100 * x).max() > 1)
        ),
        "It applies the logistic function to each feature, and then adds": (
            always(
                labelled,
                lambda x, y: close(
                    np.c_[expit(x), np.ones(len(x))] @ fitted_weights(x, y),
                    logit(x, y).predict_proba(x)[:, 1],
                ),
            )
        ),
        "Its features must all be 0 or 1, like its target": FALSE_BY_DEFINITION,
    },
)
