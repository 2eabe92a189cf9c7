"""Splitting data, and choosing k by cross-validation."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from studyknn.engine import checks
from studyknn.engine.checks import EngineError, Floats, Indices
from studyknn.engine.distances import Metric
from studyknn.engine.knn import inverse_weights, winners
from studyknn.engine.labels import checked, differing, encoded
from studyknn.engine.neighbours import Neighbours, nearest


class Split(NamedTuple):
    train: Indices
    validation: Indices
    test: Indices


class SplitSizes(NamedTuple):
    test: int
    train_per_fold: int
    validation_per_fold: int
    fits: int


class Choice(NamedTuple):
    best_k: int
    means: Floats


class Diagnosis(NamedTuple):
    """The k with the lowest validation error, the widest gap and the highest training error."""

    best_k: int
    overfit: int
    underfit: int


def accuracy(actual: Sequence[object], predicted: Sequence[object]) -> float:
    """The share of predictions that are right."""
    wrong = differing(actual, predicted, ("actual", "predicted"))
    return (len(actual) - wrong) / len(actual)


def hold_out(n: int, shares: ArrayLike = (0.6, 0.2, 0.2), *, seed: int | None = None) -> Split:
    """A random split of the indices 0 to n − 1."""
    return _cut(np.random.default_rng(seed).permutation(checks.whole(n, "n", 1)), shares)


def time_split(times: ArrayLike, shares: ArrayLike = (0.6, 0.2, 0.2)) -> Split:
    """The oldest points train and the newest test. Equal times keep their order."""
    return _cut(checks.numbers(times, "times", 1).argsort(kind="stable"), shares)


def k_folds(n: int, folds: int, *, seed: int | None = None) -> list[Indices]:
    """Each fold's indices: in order, or shuffled if a seed is given. Early folds take the rest."""
    checks.whole(folds, "folds", 2, checks.whole(n, "n", 2))
    order = np.arange(n) if seed is None else np.random.default_rng(seed).permutation(n)
    return np.array_split(order, folds)


def leave_one_out(n: int) -> list[Indices]:
    """n folds of one point each."""
    return k_folds(n, n)


def split_sizes(n: int, test_share: float, folds: int, candidates: int) -> SplitSizes:
    """Sizes for k-fold search beside a test set. Uneven test sets and folds round up."""
    test = math.ceil(round(n * checks.between(test_share, "test_share", 0, 1), 9))
    validation = -(-(n - test) // checks.whole(folds, "folds", 2, max(n - test, 1)))
    fits = folds * checks.whole(candidates, "candidates", 1)
    return SplitSizes(test, n - test - validation, validation, fits)


def fold_of_each(folds: Sequence[ArrayLike], n: int) -> Indices:
    """Each point's fold number. Every point must be in exactly one fold."""
    members = [np.asarray(fold, dtype=np.intp).ravel() for fold in folds]
    if len(members) < 2 or not all(map(len, members)):
        raise EngineError("folds must hold at least two folds, none of them empty")
    everyone = np.concatenate(members)
    if not np.array_equal(np.sort(everyone), np.arange(n)):
        raise EngineError(f"folds must hold each of the {n} points exactly once")
    numbers = np.repeat(np.arange(len(members)), [len(fold) for fold in members])
    return numbers[everyone.argsort()]


def cross_validate(
    points: ArrayLike,
    labels: ArrayLike,
    ks: Sequence[int],
    folds: int | Sequence[ArrayLike] = 5,
    metric: Metric = "euclidean",
    *,
    weighted: bool = False,
) -> Floats:
    """Accuracy with a row for each k and a column for each fold, from one search a fold."""
    data = checks.numbers(points, "points", 2)
    classes, codes = encoded(checked(labels, len(data)))
    fold = fold_of_each(k_folds(len(data), folds) if isinstance(folds, int) else folds, len(data))
    sizes = np.bincount(fold)
    if len(ks) == 0:
        raise EngineError("ks is empty")
    columns = [checks.whole(k, "k", 1, len(data) - sizes.max()) - 1 for k in ks]
    found = _outside_own_fold(data, fold, max(columns) + 1, metric)
    weights = inverse_weights(found.distances) if weighted else None
    won = winners(codes[found.indices], len(classes), weights, every_k=len(columns) > 1)
    right = (won[:, columns] if len(columns) > 1 else won) == codes[:, None]
    return np.array([np.bincount(fold, column) for column in right.T]) / sizes


def choose_k(ks: Sequence[int], scores: ArrayLike) -> Choice:
    """The k whose row of fold accuracies has the highest mean. A tie goes to the smallest k."""
    means = checks.numbers(scores, "scores", 2).mean(axis=1)
    checks.same_length(len(ks), len(means), ("ks", "scores"))
    return Choice(_best(ks, means), means)


def diagnose(ks: Sequence[int], train_errors: ArrayLike, validation_errors: ArrayLike) -> Diagnosis:
    """Read an error curve. A tie goes to the smallest k."""
    names = "train_errors", "validation_errors"
    train, validation = checks.pair(train_errors, validation_errors, names)
    checks.same_length(len(ks), len(train), ("ks", "train_errors"))
    return Diagnosis(_best(ks, -validation), _best(ks, validation - train), _best(ks, train))


def _best(ks: Sequence[int], values: Floats) -> int:
    return min(k for k, value in zip(ks, values, strict=True) if value >= values.max() - 1e-12)


def _outside_own_fold(points: Floats, fold: Indices, k: int, metric: Metric) -> Neighbours:
    largest = int(np.bincount(fold).max())
    if largest <= k:
        # Small folds, as in leave one out: search once, then strike out each point's own fold.
        found = nearest(points, points, k + largest, metric)
        keep = (fold[found.indices] == fold[:, None]).argsort(axis=1, kind="stable")[:, :k]
        return Neighbours(
            np.take_along_axis(found.indices, keep, 1), np.take_along_axis(found.distances, keep, 1)
        )
    result = Neighbours(np.empty((len(points), k), np.intp), np.empty((len(points), k)))
    for number in range(fold.max() + 1):
        held, train = fold == number, np.flatnonzero(fold != number)
        found = nearest(points[train], points[held], k, metric)
        result.indices[held], result.distances[held] = train[found.indices], found.distances
    return result


def _cut(order: Indices, shares: ArrayLike) -> Split:
    parts = checks.numbers(shares, "shares", 1)
    if len(parts) != 3 or parts.min() < 0 or abs(parts.sum() - 1) > 1e-9:
        raise EngineError("shares must be three fractions that add up to 1")
    ends = np.floor(np.round(parts.cumsum()[:2] * len(order), 9) + 0.5).astype(int)
    return Split(*np.split(order, ends))
