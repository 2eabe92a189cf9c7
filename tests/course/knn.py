"""The experiments behind the choice cards of KNN."""

import math
from functools import partial
from itertools import product

import numpy as np
from scipy import optimize
from scipy.spatial import distance
from sklearn.neighbors import KNeighborsClassifier

from studyknn import engine
from tests.course.claims import (
    FALSE_BY_DEFINITION,
    TRUE_BY_DEFINITION,
    Proof,
    always,
    close,
    falls,
    rises,
    shown,
    sometimes,
    steady,
    usually,
)
from tests.course.models import (
    column,
    knn,
    knn_mean,
    labelled,
    linear_data,
    paired,
    unmoved,
)

PROOFS = {}


def error(x, y, k):
    return np.mean(engine.classify(x, y, x, k) != y)


def borders(x, y, k):
    """How often the label changes between the cells of a grid."""
    grid = np.array(list(product(np.linspace(-2, 2, 20), repeat=2)))
    labels = engine.classify(x, y, grid, k).reshape(20, 20)
    return np.count_nonzero(np.diff(labels, axis=0)) + np.count_nonzero(np.diff(labels, axis=1))


def flips(x, y, k):
    """The share of predictions that change with a few wrong labels."""
    noisy = np.concatenate([1 - y[:8], y[8:]])
    return np.mean(engine.classify(x, y, x + 0.05, k) != engine.classify(x, noisy, x + 0.05, k))


def two_blobs(random, n=80):
    y = np.arange(n) % 2
    return random.normal(size=(n, 2)) + 3 * column(y), y


def new_accuracy(x, y, k=5):
    """On the second half of the points, after training on the first."""
    half = len(y) // 2
    return np.mean(engine.classify(x[:half], y[:half], x[half:], k) == y[half:])


PROOFS["choice-k-effect"] = Proof(
    "In unweighted KNN on noisy data, k is raised from 1 to 15. What tends to happen?",
    {
        "The decision boundary between the classes gets smoother": usually(
            labelled, lambda x, y: borders(x, y, 15) < borders(x, y, 1)
        ),
        "More of the training points are misclassified": usually(
            labelled, lambda x, y: error(x, y, 15) > error(x, y, 1)
        ),
        "A few wrong labels change fewer predictions": usually(
            two_blobs, lambda x, y: flips(x, y, 15) < flips(x, y, 1)
        ),
        "The model follows the training noise more closely": usually(
            two_blobs, lambda x, y: flips(x, y, 15) > flips(x, y, 1)
        ),
        "More small islands of one class appear": usually(
            labelled, lambda x, y: borders(x, y, 15) > borders(x, y, 1)
        ),
        "The model has more parameters to fit": FALSE_BY_DEFINITION,
    },
)


def lopsided(random):
    return random.normal(size=(21, 2)), np.repeat([0, 1], [8, 13])


PROOFS["choice-k-extremes"] = Proof(
    "KNN classifies with n distinct training points, and one class is the largest. Which are true?",
    {
        "With k = 1, every training point gets its own label": always(
            lopsided, lambda x, y: knn(x, y, 1).score(x, y) == 1
        ),
        "With k = n and a plain vote, all queries get the same label": always(
            lopsided, lambda x, y: knn(x, y, len(y)).predict(3 * x).all()
        ),
        "With k = 1, weighting the vote by 1/d changes nothing": always(
            lopsided,
            lambda x, y: close(
                knn(x, y, 1).predict(x + 1), knn(x, y, 1, weights="distance").predict(x + 1)
            ),
        ),
        "With k = n and weights 1/d, all queries get the same label": always(
            lopsided, lambda x, y: steady(knn(x, y, len(y), weights="distance").predict(x + 0.001))
        ),
        "With k = 1, new points are classified as well as training points": (
            usually(labelled, lambda x, y: new_accuracy(x, y, 1) == 1 - error(x, y, 1))
        ),
        "With k = n and a plain vote, the model tends to overfit": usually(
            two_blobs, lambda x, y: error(x, y, len(y)) < 0.2
        ),
    },
)


def label_at_zero(k, **options):
    return knn(
        [1, 2, 3, 4, 5, 6, 7], ["red", "blue", "red", "blue", "blue", "blue", "red"], k, **options
    ).predict([[0]])[0]


PROOFS["choice-vote-by-k"] = Proof(
    "A query's neighbours, at distances 1 to 7 in order, are red, blue, red, blue, blue, blue "
    "and red. Which are true?",
    {
        "A plain vote with k = 3 gives red": lambda: label_at_zero(3) == "red",
        "The smallest odd k whose plain vote gives blue is 5": lambda: (
            next(k for k in (1, 3, 5, 7) if label_at_zero(k) == "blue") == 5
        ),
        "A vote weighted by 1/d with k = 5 gives red": lambda: shown(
            label_at_zero(5, weights="distance") == "red", 1 + 1 / 3, 1 / 2 + 1 / 4 + 1 / 5
        ),
        "A plain vote with k = 7 gives red": lambda: label_at_zero(7) == "red",
        "A vote weighted by 1/d with k = 7 gives blue": lambda: shown(
            label_at_zero(7, weights="distance") == "blue",
            1 + 1 / 3 + 1 / 7,
            1 / 2 + 1 / 4 + 1 / 5 + 1 / 6,
        ),
        "The smallest odd k whose plain vote gives blue is 7": lambda: (
            next(k for k in (1, 3, 5, 7) if label_at_zero(k) == "blue") == 7
        ),
    },
)

PROOFS["choice-knn-changes"] = Proof(
    "KNN uses Euclidean distance, and no distances tie. Which changes, made to training points "
    "and queries alike, never alter a prediction?",
    {
        "Doubling the value of every feature, all at the same time": always(
            linear_data, unmoved(knn_mean, lambda x: 2 * x)
        ),
        "Subtracting each feature's training mean": always(
            linear_data,
            lambda x, y: unmoved(knn_mean, lambda points: points - x.mean(axis=0))(x, y),
        ),
        "Adding a feature that is the same for all points": always(
            linear_data, unmoved(knn_mean, lambda x: np.c_[x, np.full(len(x), 7)])
        ),
        "Giving one feature in grams instead of kilograms": always(
            linear_data, unmoved(knn_mean, lambda x: x * [1000, 1, 1, 1])
        ),
        "Adding a feature of pure noise, unrelated to the target": always(
            linear_data, unmoved(knn_mean, lambda x: np.c_[x, np.sin(1e4 * x[:, 0])])
        ),
        "Taking the square root of each feature, all being positive": lambda: shown(
            (abs(5 - 2) < abs(5 - 9)) == (5**0.5 - 2**0.5 < 9**0.5 - 5**0.5), 5, 2, 9, 9
        ),
    },
)


def gaps_to_neighbour(unit):
    """The mean gap on each of two features, in the old units, after the first is rescaled."""
    x = np.random.default_rng(0).normal(size=(300, 2))
    found = engine.nearest(x[:200] * [unit, 1], x[200:] * [unit, 1]).indices[:, 0]
    return abs(x[found] - x[200:]).mean(axis=0)


PROOFS["choice-smaller-units"] = Proof(
    "Unscaled KNN uses height and weight. Height is changed from metres to millimetres. What "
    "happens to a query's neighbours?",
    {
        "They tend to match it more closely in height": lambda: (
            gaps_to_neighbour(1000)[0] < gaps_to_neighbour(1)[0]
        ),
        "They tend to match it more closely in weight": lambda: (
            gaps_to_neighbour(1000)[1] < gaps_to_neighbour(1)[1]
        ),
        "They stay the same, as the people are the same": lambda: close(
            gaps_to_neighbour(1000), gaps_to_neighbour(1)
        ),
        "They tend to match it less closely in height": lambda: (
            gaps_to_neighbour(1000)[0] > gaps_to_neighbour(1)[0]
        ),
        "They tend to match it more closely in both": lambda: all(
            gaps_to_neighbour(1000) < gaps_to_neighbour(1)
        ),
    },
)


def outside_targets(x, y, **options):
    found = knn_mean(x, y, **options).predict(np.vstack([50 * x, x + 0.1]))
    return found.min() < y.min() or found.max() > y.max()


PROOFS["choice-knn-regression"] = Proof(
    "Which are true of KNN regression by the mean of the neighbours' targets?",
    {
        "Its predictions stay within the range of the training targets": (
            always(linear_data, lambda x, y: not outside_targets(x, y))
        ),
        "Unweighted and with one feature, its graph is a row of flat steps": (
            always(
                paired,
                lambda x, y: (
                    len(set(knn_mean(x, y).predict(column(np.linspace(-5, 10, 300))).round(9)))
                    <= len(x)
                ),
            )
        ),
        "Unweighted and with k = n, it always predicts the mean target": (
            always(linear_data, lambda x, y: close(knn_mean(x, y, len(y)).predict(2 * x), y.mean()))
        ),
        "It carries a rising trend on beyond the training data": lambda: shown(
            (found := knn_mean([1, 2, 3], [1, 2, 3], 1).predict([[100]])[0]) > 3,
            1,
            2,
            3,
            found,
            100,
        ),
        "With weights 1/d it can predict below the smallest target": sometimes(
            linear_data, partial(outside_targets, weights="distance")
        ),
        "An outlying target usually moves it less than it moves the median": (
            lambda: shown(
                np.mean(values := [2, 3, 40]) - np.mean([2, 3, 4])
                < np.median(values) - np.median([2, 3, 4]),
                values,
                np.mean(values),
                np.median(values),
            )
        ),
    },
)


def work(n=40, d=3, k=4):
    """The differences that scikit-learn's brute force takes in training, and for one query."""
    taken = []

    def counting(a, b):
        taken.append(len(a))
        return math.dist(a, b)

    x = np.random.default_rng(0).normal(size=(n, d))
    model = KNeighborsClassifier(k, algorithm="brute", metric=counting).fit(x, np.arange(n) % 2)
    training = sum(taken)
    model.predict(np.zeros((1, d)))
    return {"training": training, "query": sum(taken) - training}


PROOFS["choice-knn-cost"] = Proof(
    "Which are true of the costs of brute-force KNN?",
    {
        "Twice the training points mean twice the distances for each query": (
            lambda: work(n=80)["query"] == 2 * work()["query"]
        ),
        "Twice the features mean about twice the work for each distance": (
            lambda: work(d=6)["query"] == 2 * work()["query"]
        ),
        "Predicting needs the training points to be stored": TRUE_BY_DEFINITION,
        "Halving k about halves the distances that are measured": lambda: (
            work(k=2)["query"] < work(k=4)["query"]
        ),
        "Most of the work is done in training, before any query": lambda: (
            work()["training"] > work()["query"]
        ),
        "Twice the training points mean four times the work for each query": (
            lambda: work(n=80)["query"] == 4 * work()["query"]
        ),
    },
)


def distances_in(d):
    points = np.random.default_rng(d).random((500, d))
    return distance.cdist(points[:50], points[50:])


def with_noise(random):
    x, y = two_blobs(random)
    return x, np.c_[x, random.normal(0, 2, (len(y), 60))], y


PROOFS["choice-curse"] = Proof(
    "A fixed number of points fill a unit cube evenly. What tends to happen as its dimension "
    "grows large?",
    {
        "A query's nearest neighbour gets further away": lambda: rises(
            [distances_in(d).min(axis=1).mean() for d in (2, 10, 100)]
        ),
        "The ratio of the furthest to the nearest distance nears 1": lambda: falls(
            [
                *(
                    np.mean(distances_in(d).max(axis=1) / distances_in(d).min(axis=1))
                    for d in (2, 10, 100, 1000)
                ),
                1,
            ]
        ),
        "Most points come to lie near a face of the cube": lambda: (
            np.mean((abs(np.random.default_rng(0).random((500, 100)) - 0.5) > 0.45).any(axis=1))
            > 0.99
        ),
        "A smaller cube holding 1% of the points gets a shorter edge": lambda: shown(
            falls(found := [engine.cube_edge(d, 0.01) for d in (2, 100)]),
            found[0],
            2,
            found[1],
            100,
        ),
        "The nearest neighbour stands out more clearly from the other points": (
            lambda: falls(
                [
                    np.mean(distances_in(d).min(axis=1) / distances_in(d).mean(axis=1))
                    for d in (2, 100)
                ]
            )
        ),
        "More of the points fall within distance 0.5 of a query": lambda: rises(
            [np.mean(distances_in(d) < 0.5) for d in (2, 10)]
        ),
    },
)


def rings(random):
    x = random.uniform(-1, 1, (400, 2))
    return x, (np.hypot(*x.T) > 0.75).astype(int)


PROOFS["choice-knn-traits"] = Proof(
    "Which are true of plain KNN as a classifier?",
    {
        "It can learn a curved boundary, such as a circle": usually(
            rings, lambda x, y: new_accuracy(x, y) > 0.85
        ),
        "Adding many useless features usually lowers its accuracy": usually(
            with_noise, lambda x, noisy, y: new_accuracy(noisy, y) < new_accuracy(x, y)
        ),
        "It can handle three or more classes with no change": always(
            two_blobs,
            lambda x, y: len(set(knn(x, np.digitize(x[:, 0], [0.5, 2.5])).predict(x))) == 3,
        ),
        "Being non-parametric, it leaves nothing for the user to choose": FALSE_BY_DEFINITION,
        "It learns to give little weight to the features that do not help": (
            usually(with_noise, lambda x, noisy, y: new_accuracy(noisy, y) >= new_accuracy(x, y))
        ),
        "A query far from all the data always gets a close vote": always(
            two_blobs, lambda x, y: knn(x, y, 5).predict_proba([[100, 100]]).max() < 0.8
        ),
    },
)


def site_of(x, queries):
    return distance.cdist(queries, x).argmin(axis=1)


def cells_are_convex(x, y):
    a, b = x + 0.2, x - 0.1
    together = site_of(x, a) == site_of(x, b)
    return together.any() and close(site_of(x, (a + b) / 2)[together], site_of(x, a)[together])


def boundary_points(p):
    """Where two sites are equally near, at three heights."""
    return [
        optimize.brentq(
            lambda x, y=y: (
                distance.minkowski((x, y), (0, 0), p) - distance.minkowski((x, y), (4, 2), p)
            ),
            -9,
            9,
        )
        for y in (-1, 1, 2)
    ]


PROOFS["choice-voronoi"] = Proof(
    "Which are true of 1-nearest-neighbour and the Voronoi diagram of its training points, "
    "under Euclidean distance?",
    {
        "All queries inside one cell get the same label": always(
            labelled, lambda x, y: close(knn(x, y, 1).predict(x + 0.3), y[site_of(x, x + 0.3)])
        ),
        "The segment between two points of a cell stays inside it": always(
            labelled, cells_are_convex
        ),
        "In the plane, the decision boundary is made of straight pieces": (
            lambda: close(np.interp(1, [-1, 2], boundary_points(2)[::2]), boundary_points(2)[1])
        ),
        "Every edge between two cells is part of the decision boundary": (
            lambda: not steady(knn([0, 2, 9], [0, 0, 1], 1).predict([[0.9], [1.1]]))
        ),
        "The diagram has one cell for each of the classes": always(
            labelled, lambda x, y: len(set(site_of(x, x))) == len(set(y))
        ),
        "Manhattan distance would never give other cells": lambda: close(
            boundary_points(1), boundary_points(2)
        ),
    },
)
