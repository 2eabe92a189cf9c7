"""Each step of the validation and evaluation kinds, worked out again from the givens."""

import math
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.spatial import distance
from sklearn import metrics
from sklearn.model_selection import KFold

from studyknn.model.cards import Level
from studyknn.questions.registry import KINDS


def drawn(name):
    return [KINDS[name].draw(Random(seed), level) for seed, level in product(range(8), Level)]


def values(givens):
    return {step.find: step.part.value for step in givens.problem().working if step.part}


def test_right_predictions():
    for givens in drawn("accuracy"):
        right = metrics.accuracy_score(givens.actual, givens.predicted, normalize=False)
        assert values(givens)["Right predictions"] == right


def test_a_round_shares_out_what_the_test_set_leaves():
    for givens in drawn("split-sizes"):
        _, rest, *sizes, _ = values(givens).values()
        assert rest == pytest.approx(givens.n * (1 - givens.test_share))
        assert sizes == list(map(len, next(KFold(givens.folds).split(range(rest)))))


def test_the_sizes_of_a_split_by_time():
    for givens in drawn("time-split"):
        sizes = np.multiply(givens.shares, len(givens.times))
        assert values(givens)["The sets' sizes"] == pytest.approx(sizes)


def test_totals_and_gaps():
    for givens in drawn("choose-k"):
        assert values(givens)["Totals"] == pytest.approx(np.sum(givens.scores, axis=1))
    for givens in drawn("fit-diagnosis"):
        gaps = np.subtract(givens.validation_errors, givens.train_errors)
        assert values(givens)["Gaps"] == pytest.approx(gaps)


def test_each_point_is_predicted_from_outside_its_fold():
    for givens in drawn("knn-cv"):
        grid = givens.problem().grids[0]
        folds = np.array([row[-1 if givens.folds else 0] for row in grid.rows])
        apart = distance.cdist(
            givens.points, givens.points, givens.metric.replace("manhattan", "cityblock")
        )
        nearest = np.where(folds == folds[:, None], np.inf, apart).argsort()[:, : givens.k]
        votes = np.array(givens.labels)[nearest].tolist()
        assert set(values(givens)["Nearest to x2"]) == set(nearest[1] + 1)
        assert values(givens)["Predictions"] == [max(each, key=each.count) for each in votes]


def test_the_four_counts():
    for givens in drawn("confusion-matrix"):
        counts = [givens.tp, givens.fp, givens.fn, givens.tn]
        if givens.actual:
            predicted = givens.predicted or np.array(givens.scores) >= givens.threshold
            counts = metrics.confusion_matrix(givens.actual, predicted).ravel()[[3, 1, 2, 0]]
        assert values(givens)["TP, FP, FN, TN"] == list(counts)


def test_the_pairs_that_each_positive_wins():
    for givens in drawn("roc-auc"):
        scores, positive = np.array(givens.scores), np.array(givens.labels) == 1
        won = (np.sign(np.sort(scores[positive])[::-1, None] - scores[~positive]) + 1) / 2
        assert list(values(givens).values())[:2] == [won.sum(axis=1).tolist(), won.size]


def test_the_fits_of_one_outer_fold():
    for givens in drawn("nested-cv"):
        candidates = math.prod(givens.grid) if givens.grid else givens.candidates
        found = values(givens)
        assert found.get("Candidates", candidates) == candidates
        assert found["Fits to choose a winner"] == candidates * givens.inner
        assert found["Fits in one outer fold"] * givens.outer == found["Fits in all"]
        if givens.n:
            kept, _ = next(KFold(givens.outer).split(range(givens.n)))
            assert found["Outside one outer fold"] == len(kept)


def test_each_round_of_forward_selection():
    for givens in drawn("forward-selection"):
        errors = {frozenset(key.split(",")) - {"none"}: e for key, e in givens.errors.items()}
        held, (*rounds, selected) = frozenset(), values(givens).values()
        for added in rounds:
            best = min(
                (each for each in errors if held <= each and len(each - held) < 2), key=errors.get
            )
            assert set(added) == best - held
            held = best
        assert set(selected) == held
