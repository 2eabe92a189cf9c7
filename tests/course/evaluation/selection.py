"""The experiments behind the choice cards on selection."""

from functools import cache
from itertools import combinations

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.preprocessing import (
    scale,
)

from studyknn import engine
from tests.course.claims import (
    FALSE_BY_DEFINITION,
    Proof,
    always,
    close,
    draws,
    never_rises,
    shown,
    sometimes,
    steady,
    usually,
)
from tests.course.models import generator, linear_data

PROOFS = {}


@cache
def nested():
    """On pure noise: each outer fold's best inner score, its own score and its choice of k."""
    ks, rows = list(range(1, 20, 2)), []
    for x, y in draws(lambda random: (random.normal(size=(50, 2)), random.integers(0, 2, 50)), 40):
        for train, test in KFold(5).split(x):
            inner = engine.cross_validate(x[train], y[train], ks, 4).mean(axis=1)
            k = ks[inner.argmax()]
            rows.append(
                [
                    inner.max(),
                    np.mean(engine.classify(x[train], y[train], x[test], k) == y[test]),
                    k,
                ]
            )
    return dict(zip(["inner", "outer", "k"], np.transpose(rows), strict=True))


@cache
def nested_fits():
    """The number of rows in each fit, for 100 rows and 3 candidates."""
    sizes = []

    class Counting(DummyClassifier):
        def fit(self, x, y):
            sizes.append(len(y))
            return super().fit(x, y)

    search = GridSearchCV(Counting(), {"random_state": [0, 1, 2]}, cv=KFold(4))
    cross_val_score(search, np.zeros((100, 1)), np.arange(100) % 2, cv=KFold(5))
    return sizes


PROOFS["choice-nested-cv"] = Proof(
    "Nested cross-validation picks k on 100 rows, with 5 outer folds, 4 inner folds and 3 "
    "candidates, and fits no final model. Which are true?",
    {
        "Each fit of the inner loop trains on 60 rows": lambda: shown(
            min(nested_fits()) == 60, max(nested_fits())
        ),
        "With one refit for each outer fold, there are 65 fits": lambda: shown(
            len(nested_fits()) == 65, nested_fits().count(60) / 5
        ),
        "Two outer folds can end up with different values of k": lambda: (
            not steady(nested()["k"][:5])
        ),
        "The best inner score is as fair an estimate as the outer score": (
            lambda: close(nested()["inner"].mean(), nested()["outer"].mean(), 0.02)
        ),
        "The held-out outer fold helps to choose k for its round": FALSE_BY_DEFINITION,
        "With one refit for each outer fold, there are 27 fits": lambda: shown(
            len(nested_fits()) == 27, len(nested_fits())
        ),
    },
)


def subset_error(x, y, subset):
    design = np.c_[np.ones(len(y)), x[:, list(subset)]]
    return np.mean((y - design @ np.linalg.lstsq(design, y)[0]) ** 2)


def forward(x, y):
    """The features in the order that forward selection adds them."""
    chosen = []
    while left := [each for each in range(x.shape[1]) if each not in chosen]:
        chosen.append(min(left, key=lambda each: subset_error(x, y, [*chosen, each])))
    return chosen


def backward(x, y, size):
    kept = range(x.shape[1])
    while len(kept) > size:
        kept = best_subset(x, y, len(kept) - 1, kept)
    return kept


def best_subset(x, y, size, among=range(4)):
    return min(combinations(among, size), key=lambda each: subset_error(x, y, each))


PROOFS["choice-stepwise"] = Proof(
    "Features for least squares are picked by training error, one size of model at a time. "
    "Which are true?",
    {
        "Forward selection's set of two always holds its set of one": always(
            linear_data, lambda x, y: best_subset(x, y, 1)[0] in forward(x, y)[:2]
        ),
        "Trying all subsets of a size never fits worse than forward selection": (
            always(
                linear_data,
                lambda x, y: (
                    subset_error(x, y, best_subset(x, y, 2))
                    <= subset_error(x, y, forward(x, y)[:2]) + 1e-9
                ),
            )
        ),
        "Forward and backward selection can pick different sets of one size": (
            sometimes(
                linear_data, lambda x, y: set(forward(x, y)[:2]) != set(backward(x, y, 2)), 100
            )
        ),
        "Forward selection always finds the best pair of features": always(
            linear_data, lambda x, y: set(forward(x, y)[:2]) == set(best_subset(x, y, 2)), 100
        ),
        "The best set of two always holds the best single feature": always(
            linear_data, lambda x, y: set(best_subset(x, y, 1)) < set(best_subset(x, y, 2)), 100
        ),
        "The training error can also tell which size is best for new data": (
            sometimes(
                linear_data,
                lambda x, y: (
                    not never_rises([subset_error(x, y, forward(x, y)[:size]) for size in range(5)])
                ),
                10,
            )
        ),
    },
)


def subset_scores(random):
    """An error for each subset of four features."""
    subsets = [frozenset(each) for size in range(5) for each in combinations(range(4), size)]
    return (dict(zip(subsets, random.random(16), strict=True)),)


def one_pass(errors, order=range(4)):
    """The set that is kept, and the sets that were tried."""
    kept, tried = frozenset(), []
    for feature in order:
        tried.append(kept | {feature})
        kept = min(kept, tried[-1], key=errors.get)
    return kept, tried


def stepwise(errors, order=range(4)):
    kept, tried = frozenset(), []
    while True:
        larger = [kept | {each} for each in order if each not in kept]
        tried += larger
        best = min([kept, *larger], key=errors.get)
        if best == kept:
            return kept, tried
        kept = best


PROOFS["choice-one-pass"] = Proof(
    "One-pass selection adds each feature in turn, and keeps it if it helps. "
    "Forward stepwise adds the best feature each "
    "round, until none helps. No errors tie. Which are true?",
    {
        "One-pass selection can depend on the order of the features": sometimes(
            subset_scores, lambda errors: one_pass(errors)[0] != one_pass(errors, [3, 2, 1, 0])[0]
        ),
        "One-pass selection never tries more models than stepwise": always(
            subset_scores, lambda errors: len(one_pass(errors)[1]) <= len(stepwise(errors)[1])
        ),
        "Both can miss the subset that has the lowest error": sometimes(
            subset_scores,
            lambda errors: (
                min(errors, key=errors.get) not in (one_pass(errors)[0], stepwise(errors)[0])
            ),
        ),
        "Stepwise never ends with a higher error than one-pass": always(
            subset_scores, lambda errors: errors[stepwise(errors)[0]] <= errors[one_pass(errors)[0]]
        ),
        "Stepwise always tries the model with all the features": always(
            subset_scores, lambda errors: frozenset(range(4)) in stepwise(errors)[1]
        ),
        "Stepwise can depend on the order in which the features are listed": (
            sometimes(
                subset_scores,
                lambda errors: stepwise(errors)[0] != stepwise(errors, [3, 2, 1, 0])[0],
            )
        ),
    },
)


@cache
def noise_scores():
    """Accuracy on labels of pure noise, by the points on which five features are picked."""

    def score(x, y, train, test, picked_on):
        lean = x[picked_on][y[picked_on] == 1].mean(axis=0) - x[picked_on][y[picked_on] == 0].mean(
            axis=0
        )
        kept = x[:, np.argsort(-abs(lean))[:5]]
        return np.mean(engine.classify(kept[train], y[train], kept[test], 5) == y[test])

    y, everything = np.arange(40) % 2, np.arange(40)
    rows = [
        [score(x, y, train, test, on) for on in (everything, train)]
        for x in draws(lambda random: random.normal(size=(40, 1000)), 20)
        for train, test in KFold(5).split(y)
    ]
    return dict(zip(["all", "training"], np.mean(rows, axis=0), strict=True))


PROOFS["choice-selection-leak"] = Proof(
    "40 points have 1000 features and two equal classes, all pure noise. The 5 features most "
    "tied to the label are kept. Which are true?",
    {
        "Picking them on all the points, then cross-validating, tends to score well above 50%": (
            lambda: noise_scores()["all"] > 0.65
        ),
        "Picking them afresh inside each training fold tends to score about 50%": (
            lambda: close(noise_scores()["training"], 0.5, 0.06)
        ),
        "Some features will usually look strongly tied to the label": usually(
            generator,
            lambda random: (
                abs(scale(random.normal(size=(40, 1000))).T @ scale(np.arange(40) % 2)).max() / 40
                > 0.4
            ),
            10,
        ),
        "Cross-validation gives about 50% whether they are picked before it or inside it": (
            lambda: close(noise_scores()["all"], noise_scores()["training"], 0.06)
        ),
        "The features that are kept will usually beat 50% on fresh data too": (
            lambda: noise_scores()["training"] > 0.56
        ),
        "Picking them inside each training fold tends to give the higher score": (
            lambda: noise_scores()["training"] > noise_scores()["all"]
        ),
    },
)
