"""The numbers and claims in the lessons on hold-out, choosing k and cross-validation."""

from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
from pytest import approx
from scipy import stats
from sklearn.datasets import make_moons
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    LeaveOneOut,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier as Knn

from studyknn.figures.catalogue import build
from studyknn.figures.shapes import Box, Dots, Label
from tests.course.lessons.support import says, shapes, table

LABELS = ["lemon", "lemon", "lemon", "orange", "orange"]


def verdicts(figure):
    return [each.text == "✓" for each in shapes(figure, Label) if each.text in "✓✗"]


def noisy_moons(size, seed):
    points, labels = make_moons(size, noise=0.2, random_state=seed)
    return points, labels ^ (np.random.default_rng(seed).random(size) < 0.15)


def test_the_sorter_knows_its_own_fruit_and_misses_one_of_five():
    says("hold-out", "with k = 1, about its own six fruit, and it gets them all right", "here 0")
    fruit = build("fruit").setup
    model = Knn(1).fit(fruit.points, fruit.labels)
    assert (len(fruit.points), model.score(fruit.points, fruit.labels)) == (6, 1)
    held = np.vstack([each.points for each in shapes("held-out", Dots) if each.ringed])
    predicted = model.predict(held)
    says("hold-out", f"actual={','.join(LABELS)} predicted={','.join(predicted)}")
    assert verdicts("held-out") == list(predicted == LABELS)


def test_the_winner_is_flattered_and_the_test_set_is_fair():
    says("hold-out", "its score tends to flatter it", "For a fair score")
    found = []
    for seed in range(60):
        models = [Knn(k).fit(*noisy_moons(30, seed)) for k in range(1, 20, 2)]
        validation = noisy_moons(20, seed + 100)
        best = max(models, key=lambda model: model.score(*validation))
        test, truth = noisy_moons(20, seed + 200), noisy_moons(500, seed + 300)
        found.append([best.score(*each) for each in (validation, test, truth)])
    validation, test, truth = np.mean(found, axis=0)
    assert validation > truth + 0.03
    assert test == approx(truth, abs=0.025)


def test_making_the_cut():
    says(
        "hold-out",
        "With 20 test points, one slip moves the accuracy by 0.05. With 200, it is 0.005",
    )
    says(
        "hold-out",
        "5 limes among 100 fruit, and a test set of 20 gets no lime about one time in three",
    )
    assert stats.hypergeom.pmf(0, 100, 5, 20) == approx(1 / 3, abs=0.02)
    rows = table("hold-out", "lemons", "oranges", "limes")
    fruit = np.repeat([0, 1, 2], rows[:, 0].astype(int))
    rest, test = train_test_split(fruit, test_size=20, stratify=fruit, random_state=0)
    train, validation = train_test_split(rest, test_size=20, stratify=rest, random_state=0)
    assert [
        np.bincount(each).tolist() for each in (fruit, train, validation, test)
    ] == rows.T.tolist()
    assert [box.x[1] - box.x[0] for box in shapes("three-sets", Box)] == [60, 20, 20]


def test_shuffling_flatters_when_the_data_drifts():
    says("hold-out", "that score is usually too hopeful")
    random, times = np.random.default_rng(0), np.linspace(0, 10, 500)
    products = (times + random.normal(0, 0.2, 500))[:, None]
    angry = np.sin(3 * products[:, 0]) > 0
    scores = []
    for shuffle in (True, False):
        x, held, y, truth = train_test_split(products, angry, shuffle=shuffle, random_state=0)
        scores.append(Knn(3).fit(x, y).score(held, truth))
    assert scores[0] > scores[1] + 0.2


def test_the_table_of_errors_is_the_figure():
    training, validation = (np.array(each.points) for each in shapes("error-curve", Dots)[:2])
    ks = np.exp(training[:, 0]).round()
    errors = np.array([training[:, 1], validation[:, 1]])
    shown = errors[:, np.isin(ks, [1, 5, 23])].round(2)
    assert table("choosing-k", "training error", "validation error") == approx(shown)
    train, held = (",".join(f"{each:g}" for each in row) for row in shown)
    says("choosing-k", f"ks=1,5,23 train_errors={train} validation_errors={held}")
    says("choosing-k", "The training error starts at 0 and climbs", "The validation error falls")
    assert errors[0, 0] == 0
    assert all(np.diff(errors[0]) > 0)
    assert list(np.diff(errors[1]) > 0) == [False, False, True, True, True]


def test_the_first_guess_and_ties():
    says("choosing-k", "for 30 points, about 5", "keep k odd and a plain vote cannot tie", "2–2–1")
    assert round(30**0.5) == 5

    def ties(classes, k):
        votes = combinations_with_replacement(range(classes), k)
        counts = (sorted(Counter(each).values(), reverse=True) for each in votes)
        return [each for each in counts if each.count(each[0]) > 1]

    assert not any(ties(2, k) for k in (1, 3, 5, 7))
    assert [2, 2, 1] in ties(3, 5)


def test_with_plenty_of_data_the_curve_has_an_elbow():
    says("choosing-k", "The bend, here at k = 9", "often drops steeply and then stays level")
    data, held = noisy_moons(1000, 0), noisy_moons(1000, 1)
    says("choosing-k", "simulation with 1,000 points", "1       3       5       9      15      25")
    errors = [1 - Knn(k).fit(*data).score(*held) for k in (1, 3, 5, 9, 15, 25)]
    says("choosing-k", "validation error   " + "   ".join(f"{each:.3f}" for each in errors))
    assert list(np.diff(errors) < -0.01) == [True, True, True, False, False]


def test_one_fold_and_all_four_disagree():
    scores = np.array([[18, 15, 15, 16], [17, 18, 16, 17], [16, 15, 17, 12]]) / 20
    rows = ";".join(",".join(f"{each:g}" for each in row) for row in scores)
    says("cross-validation", f'ks=1,3,9 scores="{rows}"', "Fold 1 alone would pick k = 1")
    assert (scores[:, 0].argmax(), scores.mean(axis=1).argmax()) == (0, 1)


def test_the_fits_and_who_trains_in_them():
    says("cross-validation", "folds × candidates, before the refit", "Train it afresh on all")
    search = GridSearchCV(Knn(), {"n_neighbors": [1, 3, 9]}, cv=KFold(4)).fit(*noisy_moons(80, 0))
    assert search.n_splits_ * len(search.cv_results_["params"]) == 4 * 3
    assert search.best_estimator_.n_samples_fit_ == 80
    says("cross-validation", "validates in one round, and trains in all the others")
    train, held = map(np.concatenate, zip(*KFold(4).split(range(80)), strict=True))
    assert (set(np.bincount(train)), set(np.bincount(held))) == ({3}, {1})


def test_four_folds_are_steadier_than_one():
    says("cross-validation", "All four together are a steadier judge")
    scores = np.array([cross_val_score(Knn(3), *noisy_moons(80, seed), cv=4) for seed in range(30)])
    assert scores.mean(axis=1).std() < 0.8 * scores.std(axis=0).mean()


def test_leave_one_out():
    says("cross-validation", f"points=3,4,6,7,10 labels={','.join(LABELS)} k=1", "takes n fits")
    widths = np.array([[3], [4], [6], [7], [10]])
    assert verdicts("leave-one-out") == list(
        cross_val_score(Knn(1), widths, LABELS, cv=LeaveOneOut())
    )
    nearest = Knn(1).fit(widths, LABELS).kneighbors()[1][:, 0]
    arrows = [each.text for each in shapes("leave-one-out", Label) if each.text in "←→"]
    assert arrows == ["→" if other > at else "←" for at, other in enumerate(nearest)]
