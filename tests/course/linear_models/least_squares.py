"""The experiments behind the choice cards on least squares."""

from functools import partial

import numpy as np
from scipy.special import expit
from sklearn.linear_model import (
    QuantileRegressor,
)
from sklearn.preprocessing import scale

from tests.course.claims import Proof, always, close, shown, sometimes, steady, usually
from tests.course.models import (
    column,
    copied,
    generator,
    knn_mean,
    lasso,
    line,
    linear_data,
    ols,
    one_rescaled,
    paired,
    residuals,
    ridge,
    solved,
    squared_error,
    with_ones,
)

PROOFS = {}


def r2(x, y):
    return ols(x, y).score(column(x), y)


PROOFS["choice-r-squared"] = Proof(
    "Least squares is fitted with an intercept. Which are true of R²?",
    {
        "On the training data, adding a feature never lowers it": always(
            linear_data, lambda x, y: r2(x, y) >= r2(x[:, 1:], y), 15
        ),
        "On new data it can be negative, despite its name": sometimes(
            partial(linear_data, n=12), lambda x, y: ols(x[:6], y[:6]).score(x[6:], y[6:]) < 0
        ),
        "With one feature, its training value is the square of the correlation": (
            lambda: shown(
                always(paired, lambda x, y: close(r2(x, y), np.corrcoef(x, y)[0, 1] ** 2))(),
                -0.5,
                (-0.5) ** 2,
            )
        ),
        "Giving the target in cents instead of euros can change it": sometimes(
            linear_data, lambda x, y: not close(r2(x, 100 * y), r2(x, y)), 15
        ),
        "A training value above 0.9 shows that the true relation is a line": (
            lambda: shown((found := r2(np.arange(1, 11), np.arange(1, 11) ** 2)) < 0.9, 10, found)
        ),
        "On the training data it is negative when the slope is negative": (
            always(paired, lambda x, y: (r2(x, y) < 0) == (line(x, y)[0] < 0))
        ),
    },
)


def weight_of_first(x, y):
    return ols(x, y).coef_[0]


def uncorrelated(x):
    return np.linalg.qr(x - x.mean(axis=0))[0]


def rise_in_prediction(x, y):
    return ols(x, y).predict(x + np.eye(4)[0]) - ols(x, y).predict(x)


def most_missed(x, y):
    return np.argmin([r2(np.delete(x, each, axis=1), y) for each in range(4)])


PROOFS["choice-reading-weights"] = Proof(
    "Least squares is fitted to several features, with an intercept. Which are true of one "
    "feature's weight?",
    {
        "It is the change in the prediction per unit, with the other features fixed": (
            always(
                linear_data, lambda x, y: close(rise_in_prediction(x, y), weight_of_first(x, y)), 10
            )
        ),
        "Its sign can be opposite to the feature's correlation with the target": (
            sometimes(
                linear_data, lambda x, y: weight_of_first(x, y) * np.corrcoef(x[:, 0], y)[0, 1] < 0
            )
        ),
        "If no two features are correlated, it equals the slope on that feature alone": (
            always(
                linear_data,
                lambda x, y: close(
                    weight_of_first(uncorrelated(x), y), line(uncorrelated(x)[:, 0], y)[0]
                ),
                10,
            )
        ),
        "It never changes when another feature is added to the model": always(
            linear_data, lambda x, y: close(weight_of_first(x, y), weight_of_first(x[:, :3], y))
        ),
        "If it is the largest weight, then dropping its feature would harm the fit most": (
            always(
                linear_data,
                lambda x, y: abs(ols(one_rescaled(x), y).coef_).argmax() == most_missed(x, y),
            )
        ),
        "If it is 0, then the feature must be uncorrelated with the target": (
            always(
                linear_data,
                lambda x, _: (
                    not close(weight_of_first(x, x[:, 1]), 0)
                    or abs(np.corrcoef(x[:, 0], x[:, 1])[0, 1]) < 0.1
                ),
            )
        ),
    },
)


def with_shape(shape, n, d):
    """Noisy training points, and new points with their true values. One feature matters."""

    def draw(random):
        x = random.uniform(-2, 2, (n + 200, d))
        return x[:n], shape(x[:n, 0]) + random.normal(0, 0.3, n), x[n:], shape(x[n:, 0])

    return draw


def knn_wins(x, y, new, truth, k=5):
    return squared_error(knn_mean(x, y, k), new, truth) < squared_error(ols(x, y), new, truth)


def nearly_straight(x):
    return x + 0.3 * x**2


PROOFS["choice-knn-or-linear"] = Proof(
    "KNN regression is compared with least squares on the raw features, with noisy targets. "
    "Which are true?",
    {
        "With a truly linear trend, least squares usually does better on new data": (
            usually(with_shape(lambda x: 2 * x, 40, 2), lambda *data: not knn_wins(*data), 10)
        ),
        "With one feature, a wavy trend and many points, KNN usually does better": (
            usually(with_shape(lambda x: np.sin(3 * x), 200, 1), knn_wins, 10)
        ),
        "With many points, useless features usually harm KNN more": usually(
            with_shape(nearly_straight, 200, 20),
            lambda x, y, new, truth: (
                knn_wins(x[:, :1], y, new[:, :1], truth) and not knn_wins(x, y, new, truth)
            ),
            10,
        ),
        "With a trend that is at all curved, KNN always does better on new data": (
            always(with_shape(nearly_straight, 30, 8), knn_wins)
        ),
        "If 1-NN has the lower training error, it is the better model for new data": (
            always(with_shape(lambda x: 2 * x, 40, 2), partial(knn_wins, k=1))
        ),
        "Far outside the training range, KNN tends to follow a linear trend more closely": (
            usually(
                with_shape(lambda x: 2 * x, 40, 1),
                lambda x, y, new, truth: knn_wins(x, y, new + 10, truth + 20),
                10,
            )
        ),
    },
)


def is_linear_in_weights(model):
    x = np.linspace(0.5, 2, 5)
    return always(
        lambda random: random.normal(size=(2, 2)),
        lambda a, b: close(model(x, *(a + b)), model(x, *a) + model(x, *b)),
    )


PROOFS["choice-linear-in-weights"] = Proof(
    "Which of these can linear least squares fit as they stand, with a and b as the weights?",
    {
        "y = a + b·x²": is_linear_in_weights(lambda x, a, b: a + b * x**2),
        "y = a·sin x + b·ln x": is_linear_in_weights(lambda x, a, b: a * np.sin(x) + b * np.log(x)),
        "y = a·x + b/x": is_linear_in_weights(lambda x, a, b: a * x + b / x),
        "y = a·sin(b·x)": is_linear_in_weights(lambda x, a, b: a * np.sin(b * x)),
        "y = σ(a·x + b)": is_linear_in_weights(lambda x, a, b: expit(a * x + b)),
        "y = a + xᵇ": is_linear_in_weights(lambda x, a, b: a + x**b),
    },
)


def invertible(design):
    return np.linalg.matrix_rank(design.T @ design) == design.shape[1]


def singular(design):
    return always(linear_data, lambda x, _: not invertible(design(x)))


ONE_HOT = np.eye(3)[np.arange(30) % 3]

PROOFS["choice-singular"] = Proof(
    "X has a column of ones and a column for each feature. Which of these always leave XᵀX with"
    " no inverse?",
    {
        "X has more columns than it has rows": singular(lambda x: with_ones(x[:4])),
        "One temperature is given in both °C and °F": singular(
            lambda x: with_ones(x, 1.8 * x[:, 0] + 32)
        ),
        "A feature has a one-hot column for every one of its categories": singular(
            lambda x: with_ones(x, ONE_HOT)
        ),
        "One feature is the sum of two others": singular(lambda x: with_ones(x, x[:, 0] + x[:, 1])),
        "One feature is the square of another": singular(lambda x: with_ones(x, x[:, 0] ** 2)),
        "Two of the rows of X are the same": singular(lambda x: with_ones(np.r_[x, x[:1]])),
        "Two features have a correlation of 0.95": singular(
            lambda x: with_ones(x, x[:, 0] + 0.33 * x[:, 0].std() * scale(np.cos(np.arange(30))))
        ),
        "One feature has no correlation with the target": always(
            linear_data,
            lambda x, y: (
                not invertible(with_ones(x[:, 1:], residuals(ols(y, x[:, 0]), y, x[:, 0])))
            ),
        ),
    },
)


def two_best_fits(x, y):
    """Two weight vectors that share out a copied column's weight differently."""
    best = np.r_[solved(x, y), 0]
    return best, best + np.array([-5, 0, 0, 0, 5])


PROOFS["choice-closed-form"] = Proof(
    "Which are true of solving for least-squares weights, with the design matrix X?",
    {
        "With independent columns, the weights are (XᵀX)⁻¹Xᵀy": always(
            linear_data, lambda x, y: close(solved(x, y), ols(x, y, intercept=False).coef_)
        ),
        "With dependent columns, many weight vectors tie for best": always(
            linear_data, lambda x, y: steady([copied(x) @ each for each in two_best_fits(x, y)])
        ),
        "The residuals are always orthogonal to every column of X": always(
            linear_data, lambda x, y: close(x.T @ residuals(ols(x, y, intercept=False), x, y), 0)
        ),
        "Ridge's matrix XᵀX + λI always has an inverse, for λ > 0": always(
            linear_data, lambda x, _: np.linalg.matrix_rank(x[:2].T @ x[:2] + 0.1 * np.eye(4)) == 4
        ),
        "With dependent columns, no weight vector reaches the least error": (
            always(
                linear_data,
                lambda x, y: not close(copied(x).T @ (y - copied(x) @ two_best_fits(x, y)[0]), 0),
            )
        ),
        "The formula for the weights works only if X is square": always(
            linear_data, lambda x, _: not invertible(x)
        ),
        "The formula fails if a column is a curved function of a feature": (
            always(
                paired,
                lambda x, y: not close(solved(with_ones(x, x**2), y)[::-1], np.polyfit(x, y, 2)),
            )
        ),
        "Lasso's weights are (XᵀX + λI)⁻¹Xᵀy, for data with mean 0": always(
            linear_data,
            lambda x, y: close(solved(x - x.mean(axis=0), y - y.mean(), 10), lasso(x, y, 10).coef_),
        ),
    },
)


def gram(x):
    return with_ones(x).T @ with_ones(x)


PROOFS["choice-gram-matrix"] = Proof(
    "X has n rows: a column of ones, and then one feature x. Which are true of XᵀX?",
    {
        "Its top left entry is n, whatever the values of x are": always(
            paired, lambda x, _: gram(x)[0, 0] == len(x)
        ),
        "Negating x changes the sign of just the two entries off the diagonal": (
            always(paired, lambda x, _: close(gram(-x), gram(x) * [[1, -1], [-1, 1]]))
        ),
        "It has 0s off the diagonal when x has mean 0": always(
            paired, lambda x, _: close(gram(x - x.mean())[0, 1], 0)
        ),
        "It has n rows and n columns, one for each point": always(
            paired, lambda x, _: gram(x).shape == (len(x), len(x))
        ),
        "Its bottom right entry can be negative, if x is negative": sometimes(
            paired, lambda x, _: gram(-abs(x))[1, 1] < 0
        ),
        "Doubling x doubles all of its entries but the top left one": always(
            paired, lambda x, _: close(gram(2 * x), gram(x) * [[1, 2], [2, 2]])
        ),
    },
)


def sums_to_zero(fit, design=lambda x: x):
    return always(
        linear_data, lambda x, y: close(residuals(fit(design(x), y), design(x), y).sum(), 0), 15
    )


no_intercept = partial(ols, intercept=False)

PROOFS["choice-residual-sum"] = Proof(
    "For which of these fits must the training residuals add up to zero?",
    {
        "Least squares with an intercept and several features": sums_to_zero(ols),
        "Least squares with no intercept, but a full set of one-hot columns": (
            sums_to_zero(no_intercept, lambda x: np.c_[x, ONE_HOT])
        ),
        "Least squares with no intercept, but a feature that is always 5": (
            sums_to_zero(no_intercept, lambda x: np.c_[x, np.full(len(x), 5)])
        ),
        "Ridge regression with an intercept that is not penalised": sums_to_zero(ridge),
        "Least squares for a line that is forced through the origin": lambda: shown(
            close((found := residuals(no_intercept([1, 2], [3, 1]), [1, 2], [3, 1])).sum(), 0),
            3,
            found,
        ),
        "Least absolute error with an intercept and several features": sums_to_zero(
            QuantileRegressor(alpha=0).fit
        ),
        "Least squares with no intercept, and every feature shifted to mean 0": sums_to_zero(
            no_intercept, lambda x: x - x.mean(axis=0)
        ),
        "Ridge regression with a penalty on the intercept too": always(
            linear_data,
            lambda x, y: close(np.sum(y - with_ones(x) @ solved(with_ones(x), y, 10)), 0),
        ),
    },
)


COLOURS, SIZES = np.eye(3)[np.arange(24) % 3], np.eye(4)[np.arange(24) % 4]
rank = np.linalg.matrix_rank


def same_predictions(first, second):
    return always(
        generator,
        lambda random: close(
            ols(first, y := random.normal(size=24)).predict(column(first)),
            ols(second, y).predict(column(second)),
        ),
        10,
    )


PROOFS["choice-one-hot"] = Proof(
    "A design matrix has a column of ones, and one-hot columns for 3 colours and 4 sizes. Every"
    " pairing occurs. Which are true?",
    {
        "With no column dropped, it has 8 columns and rank 6": lambda: (
            (with_ones(COLOURS, SIZES).shape[1], rank(with_ones(COLOURS, SIZES))) == (8, 6)
        ),
        "With one column of each group dropped, its columns are independent": (
            lambda: shown(
                invertible(design := with_ones(COLOURS[:, 1:], SIZES[:, 1:])),
                design.shape[1],
                rank(design),
            )
        ),
        "Least squares predicts the same, whichever colour's column is dropped": (
            same_predictions(np.c_[COLOURS[:, 1:], SIZES], np.c_[COLOURS[:, :-1], SIZES])
        ),
        "Dropping just the column of ones makes its columns independent": (
            lambda: shown(
                invertible(design := np.c_[COLOURS, SIZES]), design.shape[1], rank(design)
            )
        ),
        "Dropping one colour's column can raise the training error": lambda: (
            not same_predictions(np.c_[COLOURS[:, 1:], SIZES], np.c_[COLOURS, SIZES])()
        ),
        "One column with the colours as 1, 2 and 3 would always fit as well": (
            same_predictions(np.c_[COLOURS @ [1, 2, 3], SIZES], np.c_[COLOURS, SIZES])
        ),
    },
)
