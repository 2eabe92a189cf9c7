"""The experiments behind the choice cards of Validation."""

from functools import cache, partial
from itertools import product

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneOut
from sklearn.preprocessing import (
    StandardScaler,
)

from studyknn import engine
from tests.course.claims import (
    FALSE_BY_DEFINITION,
    TRUE_BY_DEFINITION,
    Proof,
    always,
    close,
    draws,
    falls,
    shown,
    sometimes,
    usually,
)
from tests.course.models import column, knn, labelled

PROOFS = {}


KS = list(range(1, 40, 2))


def accuracies(x, y, train, held):
    """Of each k in KS."""
    labels = engine.classify_every_k(x[train], y[train], x[held], KS[-1])
    return np.mean(labels[:, ::2] == y[held, None], axis=0)


@cache
def mean_scores():
    """Accuracy on each set, of the k that is best on the validation set, over many data sets."""
    rows = []
    for x, y in draws(partial(labelled, n=500), 150):
        train, validation, test, new = np.split(np.arange(500), [60, 80, 280])
        scores = [accuracies(x, y, train, held) for held in (train, validation, test, new)]
        luck = scores[2].max() - scores[3][scores[2].argmax()]  # of a k chosen on the test set
        rows.append([scores[0][0], *(each[scores[1].argmax()] for each in scores[1:]), luck])
    names = ["1-NN training", "validation", "test", "new", "luck on test"]
    return dict(zip(names, np.mean(rows, axis=0), strict=True))


def flatters(name):
    return mean_scores()[name] > mean_scores()["new"] + 0.02


PROOFS["choice-three-sets"] = Proof(
    "k is chosen from many values by accuracy on a validation set. A test set is then used "
    "once. Which are true?",
    {
        "The winner's validation accuracy tends to overstate its real accuracy": (
            lambda: flatters("validation")
        ),
        "The test accuracy is a fair estimate for new data of the same kind": (
            lambda: close(mean_scores()["test"], mean_scores()["new"], 0.01)
        ),
        "Choosing k again after seeing the test accuracy would spoil that estimate": (
            lambda: mean_scores()["luck on test"] > 0.01
        ),
        "The training accuracy would have served as well for choosing k": (
            lambda: not flatters("1-NN training")
        ),
        "The test accuracy can never be above the validation accuracy": always(
            partial(labelled, n=100),
            lambda x, y: (
                accuracies(x, y, np.s_[:60], np.s_[80:])[
                    (held := accuracies(x, y, np.s_[:60], np.s_[60:80])).argmax()
                ]
                <= held.max()
            ),
        ),
        "The test set could have been left out, as KNN fits no parameters": (
            lambda: not flatters("validation")
        ),
    },
)

PROOFS["choice-choose-k"] = Proof(
    "Which is the sound way to choose k for KNN?",
    {
        "Take the k with the lowest cross-validation error": TRUE_BY_DEFINITION,
        "Take the k with the lowest error on the training set": lambda: (
            not flatters("1-NN training")
        ),
        "Take the k with the lowest error on the test set": lambda: close(
            mean_scores()["luck on test"], 0, 0.01
        ),
        "Take the k whose training and validation errors are closest": usually(
            partial(labelled, n=240),
            lambda x, y: (
                abs(
                    (held := accuracies(x, y, np.s_[:40], np.s_[40:]))
                    - accuracies(x, y, np.s_[:40], np.s_[:40])
                ).argmin()
                == held.argmax()
            ),
        ),
        "Take k equal to the number of cross-validation folds": FALSE_BY_DEFINITION,
    },
)

PROOFS["choice-diagnose"] = Proof(
    "A good model would get about 5% error on some task. Which of these readings of KNN's "
    "errors are right?",
    {
        "Training 0%, validation 20%: overfitting, so try a larger k": TRUE_BY_DEFINITION,
        "Training 30%, validation 31%: underfitting, so try a smaller k": TRUE_BY_DEFINITION,
        "Training 4%, validation 6%: little sign of either fault": TRUE_BY_DEFINITION,
        "Training 1%, validation 25%: underfitting, so try a smaller k": FALSE_BY_DEFINITION,
        "Training 28%, validation 29%: a good fit, as the gap is small": FALSE_BY_DEFINITION,
        "Training 33%, validation 35%: overfitting, so try a larger k": FALSE_BY_DEFINITION,
    },
)


def training_sets(n, folds):
    return [set(train) for train, _ in KFold(folds, shuffle=True, random_state=0).split(range(n))]


def rounds_training_on(*rows):
    return sum(set(rows) <= train for train in training_sets(100, 5))


def rows_of_fold(fold):
    return sorted(set(range(100)) - training_sets(100, 5)[fold])


PROOFS["choice-kfold-counts"] = Proof(
    "One model is scored by 5-fold cross-validation on 100 rows, with no final refit. Which are"
    " true?",
    {
        "Each of the rows is used for validation exactly once": lambda: all(
            5 - rounds_training_on(row) == 1 for row in range(0, 100, 7)
        ),
        "Each of the fits trains on 80 rows": lambda: shown(
            {len(each) for each in training_sets(100, 5)} == {80}, len(rows_of_fold(0))
        ),
        "Two rows from different folds train together in 3 fits": lambda: (
            rounds_training_on(rows_of_fold(0)[0], rows_of_fold(1)[0]) == 3
        ),
        "Two rows from the same fold train together in 3 fits": lambda: shown(
            (found := rounds_training_on(*rows_of_fold(0)[:2])) == 3, found
        ),
        "Each row is used for training in exactly one fit": lambda: shown(
            (found := rounds_training_on(0)) == 1, found
        ),
        "The training sets of two fits never share any rows": lambda: shown(
            (found := len(set.intersection(*training_sets(100, 5)[:2]))) == 0, found
        ),
    },
)


def fits(candidates, splitter, rows=200):
    search = GridSearchCV(DummyClassifier(), {"random_state": range(candidates)}, cv=splitter)
    search.fit(np.zeros((rows, 1)), np.arange(rows) % 2)
    return search.n_splits_ * len(search.cv_results_["params"])


PROOFS["choice-grid-fits"] = Proof(
    "4 values of k and 3 distances are tried in every combination, by 5-fold cross-validation. "
    "How many fits is that, before the final refit?",
    {
        "60 fits": lambda: shown(fits(4 * 3, KFold(5)) == 60, 4 * 3),
        "35 fits": lambda: fits(4 * 3, KFold(5)) == 35,
        "12 fits": lambda: fits(4 * 3, KFold(5)) == 12,
        "48 fits": lambda: fits(4 * 3, KFold(5)) == 48,
        "20 fits": lambda: fits(4 * 3, KFold(5)) == 20,
    },
)


def cv_score(x, y, folds, seed=0):
    return engine.cross_validate(x, y, [3], engine.k_folds(len(y), folds, seed=seed)).mean()


PROOFS["choice-leave-one-out"] = Proof(
    "Leave-one-out is compared with 5-fold cross-validation on the same 200 rows. Which are true?",
    {
        "Leave-one-out trains each model on more of the rows": lambda: shown(
            falls(found := [len(training_sets(200, folds)[0]) for folds in (200, 5)]), found
        ),
        "Leave-one-out's folds never depend on how rows are shuffled": always(
            partial(labelled, n=200),
            lambda x, y: close(cv_score(x, y, 200, 0), cv_score(x, y, 200, 1)),
            8,
        ),
        "Leave-one-out is the same as 200-fold cross-validation": lambda: (
            {frozenset(train) for train, _ in LeaveOneOut().split(range(200))}
            == set(map(frozenset, training_sets(200, 200)))
        ),
        "Leave-one-out takes 199 fits, one fewer than the rows": lambda: shown(
            (found := LeaveOneOut().get_n_splits(range(200))) == 199, found
        ),
        "Leave-one-out is the cheaper one, so it suits large data sets": (
            lambda: shown(
                (ratio := LeaveOneOut().get_n_splits(range(200)) / KFold(5).get_n_splits()) < 1,
                ratio,
            )
        ),
        "Leave-one-out always gives 1-nearest-neighbour an error of zero": (
            always(
                partial(labelled, n=200),
                lambda x, y: engine.cross_validate(x, y, [1], engine.leave_one_out(200)).all(),
            )
        ),
    },
)


def leave_one_out_splits():
    return engine.leave_one_out(500 - engine.split_sizes(500, 0.2, 5, 1).test)


PROOFS["choice-splits-after-test"] = Proof(
    "Of 500 rows, 20% are set aside for testing. One model is then scored by leave-one-out "
    "cross-validation. How many splits, one for each round, does that make?",
    {
        "400 splits": lambda: len(leave_one_out_splits()) == 400,
        "500 splits": lambda: len(leave_one_out_splits()) == 500,
        "399 splits": lambda: len(leave_one_out_splits()) == 399,
        "100 splits": lambda: len(leave_one_out_splits()) == 100,
        "499 splits": lambda: len(leave_one_out_splits()) == 499,
    },
)


TRAIN, SCORED = np.s_[:60], np.s_[60:]


def leaks(learn):
    """Whether what is learned ever changes when only the scored points do."""

    def changes(x, y):
        other_x, other_y = np.r_[x[TRAIN], x[SCORED] + 1], np.r_[y[TRAIN], 1 - y[SCORED]]
        return not close(learn(x, y), learn(other_x, other_y))

    return sometimes(labelled, changes, 10)


def best_order(x, y):
    return max([1, 2, 8], key=lambda p: knn(x[TRAIN], y[TRAIN], p=p).score(x[SCORED], y[SCORED]))


def tuned_and_refitted(x, y):
    k = KS[accuracies(x, y, np.s_[:40], np.s_[40:60]).argmax()]
    return knn(x[TRAIN], y[TRAIN], k).predict_proba(x[TRAIN] + 0.1)


def last_round_mean(x, y):
    *_, (train, _) = KFold(4).split(x)
    return StandardScaler().fit(x[train]).mean_


PROOFS["choice-leaks"] = Proof(
    "A score is fair only if the points that are scored have not shaped the model. Which of "
    "these break that rule?",
    {
        "Standardising with the mean of all the data, before splitting it": (
            leaks(lambda x, y: StandardScaler().fit(x).mean_)
        ),
        "Splitting at random when many rows were copied by mistake": usually(
            labelled,
            lambda x, y: cv_score(np.vstack([x] * 4), np.tile(y, 4), 5) > cv_score(x, y, 5) + 0.1,
        ),
        "Trying several distances and keeping the best on the test set": leaks(best_order),
        "Scaling the test points with the training set's mean and deviation": (
            leaks(lambda x, y: StandardScaler().fit(x[TRAIN]).mean_)
        ),
        "Refitting on training and validation data, then scoring on the test set": (
            leaks(tuned_and_refitted)
        ),
        "Fitting the scaling afresh on the training folds of each round": leaks(last_round_mean),
    },
)


def drifting(random):
    """The time is the feature, and the label changes in long spells."""
    times = np.arange(200.0)
    return column(times), ((times + random.integers(5)) // 20 % 2).astype(int)


def split_score(x, y, split):
    return knn(x[split.train], y[split.train]).score(x[split.test], y[split.test])


def newest_first(random):
    return (random.permutation(50),)


PROOFS["choice-time-split"] = Proof(
    "The data changes over time, and the model will predict the future. Which are true?",
    {
        "A random split usually gives a score that is too hopeful": usually(
            drifting,
            lambda x, y: (
                split_score(x, y, engine.hold_out(200, seed=0))
                > split_score(x, y, engine.time_split(x[:, 0]))
            ),
        ),
        "In a time-based split, no training point is newer than a test point": (
            always(
                newest_first,
                lambda times: (
                    times[(split := engine.time_split(times)).train].max() < times[split.test].min()
                ),
            )
        ),
        "The validation set should lie between the training and test periods": TRUE_BY_DEFINITION,
        "Shuffled cross-validation never trains on the future": lambda: all(
            max(train) < min(set(range(100)) - train) for train in training_sets(100, 5)
        ),
        "The newest data should train the model, and the oldest should test it": (
            FALSE_BY_DEFINITION
        ),
        "A lower score on a time-based split shows that the split is at fault": (
            FALSE_BY_DEFINITION
        ),
    },
)


def can_tie(k, classes):
    counts = (
        sorted(map(votes.count, range(classes))) for votes in product(range(classes), repeat=k)
    )
    return any(each[-1] == each[-2] for each in counts)


PROOFS["choice-vote-ties"] = Proof(
    "In which cases can a plain vote of k neighbours end in a tie for first place?",
    {
        "Two classes, with k = 4": lambda: can_tie(4, 2),
        "Three classes, with k = 5": lambda: can_tie(5, 3),
        "Four classes, with k = 3": lambda: can_tie(3, 4),
        "Two classes, with k = 7": lambda: can_tie(7, 2),
        "Three classes, with k = 1": lambda: can_tie(1, 3),
        "Two classes, with k = 3": lambda: can_tie(3, 2),
    },
)
