"""Choosing k from validation results."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.engine import checks
from studyknn.engine.validation import fold_of_each
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level, distinct_points
from studyknn.questions.fields import (
    Labels,
    Matrix,
    MetricName,
    ShareRows,
    Shares,
    Whole,
    WholeRows,
    Wholes,
)
from studyknn.questions.grids import named_rows, point_table
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.votes import VOTE_TIES
from studyknn.questions.neighbourhood import (
    DISTANCE_TIES,
    METRIC_NAMES,
    THIN_MARGIN,
    decimal_distances,
)
from studyknn.questions.problem import Grid, Mistake, Problem, count, number, numbers

MAX_CROSS_VALIDATED = 2000

_K_TIES = "A tie goes to the smallest k."
_K_TIE_BROKEN = "Two values of k tie; the tie is broken for the smaller."


def _lead(values: Sequence[float]) -> float:
    """How far the largest value is ahead of the next."""
    first, second, *_ = [*sorted(values, reverse=True), -np.inf]
    return round(first - second, 12)


class ChooseK(Kind):
    name = "choose-k"
    topic = "validation"
    title = "Choosing k from fold scores"
    hint = "Average each row. The highest mean wins, whatever any single fold says."
    example = 'ks=1,3,5 scores="0.7,0.9;0.85,0.85;0.8,0.7"'
    taught_by = ("kfold-steps", "kfold-choose")

    ks: Wholes
    scores: ShareRows

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        rows, folds, grain = by_level(level, (3, 3, 5), (3, 4, 2), (4, 5, 1))
        ks = sorted(random.sample(range(1, 16, 2), rows))
        misleading = random.random() < 0.5
        while True:
            scores = [
                [each / 100 for each in random.choices(range(70, 97, grain), k=folds)] for _ in ks
            ]
            means, peaks = [sum(row) / folds for row in scores], list(map(max, scores))
            differ = means.index(max(means)) != peaks.index(max(peaks))
            if _lead(means) >= 0.015 and _lead(peaks) > 0 and differ == misleading:
                return {"ks": ks, "scores": scores}

    def solve(self) -> Problem:
        choice = engine.choose_k(self.ks, self.scores)
        means = numbers("means", "Means", choice.means.tolist(), share=True)
        peak = engine.choose_k(self.ks, [[max(row)] for row in self.scores]).best_k
        best = count(
            "best_k",
            "Best k",
            choice.best_k,
            [
                Mistake(
                    "best single fold", peak, "That k has the best single fold: compare the means."
                )
            ],
            lambda got, _: engine.choose_k(self.ks, [[mean] for mean in got["means"]]).best_k,
        )
        rows = list(zip(self.ks, self.scores, means.value, strict=True))
        tied = _lead(means.value) == 0
        steps = [
            f"k = {k}: ({text.summed(row)}) / {len(row)} = {text.fine(mean)}."
            for k, row, mean in rows
        ]
        header = ["", *(f"fold {index + 1}" for index in range(len(self.scores[0])))]
        cells = [[f"k = {k}", *(_score(each) for each in row)] for k, row, _ in rows]
        return Problem(
            "These are validation accuracies. Find each k's mean, from the top row down, "
            "and the best k.",
            [Grid(header, cells)],
            [means, best],
            [
                *steps,
                *[_K_TIE_BROKEN] * tied,
                f"Means {means.stated}. The highest is at k = {best.shown}.",
            ],
            tie_rules=[_K_TIES],
            close_call=tied,
        )


class CrossValidation(Kind):
    name = "knn-cv"
    topic = "validation"
    title = "Cross-validating KNN by hand"
    hint = "Predict each point from the points outside its fold. No point is its own neighbour."
    example = "points=1,2,4,8,9 labels=A,A,B,B,B k=1"
    taught_by = ("kfold-steps", "leave-one-out", "own-neighbour")

    points: Matrix
    labels: Labels
    k: Whole
    metric: MetricName = "euclidean"
    folds: WholeRows | None = None

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, dimensions, high = by_level(level, (5, 1, 20), (6, 1, 30), (6, 2, 9))
        givens: dict[str, Any] = {
            "k": by_level(level, 1, random.choice([1, 3]), random.choice([1, 3]))
        }
        if level is not Level.EASY:
            order = random.sample(range(1, size + 1), size)
            givens["folds"] = sorted(sorted(order[start::3]) for start in range(3))
        points = distinct_points(random, size, dimensions, 0, high)
        points = sorted(points) if dimensions == 1 else points
        # Labels that mostly follow the first coordinate, as real ones follow their features.
        low, upper = random.sample("AB", 2)
        middle = sorted(point[0] for point in points)[size // 2]
        labels = [
            low if (point[0] < middle) == (random.random() < 0.75) else upper for point in points
        ]
        return givens | {"points": points, "labels": labels}

    def solve(self) -> Problem:
        size = len(self.points)
        checks.same_length(size, len(self.labels), ("points", "labels"))
        if size > MAX_CROSS_VALIDATED or size * size * len(self.points[0]) > 10**8:
            raise engine.EngineError(
                f"points may hold at most {MAX_CROSS_VALIDATED:,}, and fewer if they are very wide"
            )
        folds = [
            [each - 1 for each in fold] for fold in self.folds or [[n + 1] for n in range(size)]
        ]
        fold = fold_of_each(folds, size)
        checks.whole(self.k, "k", 1, size - max(map(len, folds)))
        distances = decimal_distances(self.points, self.points, self.metric)
        held_out = np.where(fold[:, None] == fold, np.inf, distances)
        found = engine.rank(held_out, self.k + 1)
        margin = float((found.distances[:, self.k] - found.distances[:, self.k - 1]).min())
        nearest = found.indices[:, : self.k].tolist()

        def score(neighbours: list[list[int]]) -> tuple[list[engine.Vote], list[float]]:
            votes = [engine.vote([self.labels[index] for index in row]) for row in neighbours]
            return votes, [
                engine.accuracy(
                    [self.labels[i] for i in members], [votes[i].label for i in members]
                )
                for members in folds
            ]

        votes, scores = score(nearest)
        _, flattered = score(engine.rank(distances, self.k).indices.tolist())
        advice = "Each point was its own neighbour there: leave its whole fold out."
        per_fold = numbers(
            "fold_accuracies",
            "Fold accuracies",
            scores,
            [Mistake("own neighbour", flattered, advice)],
            share=True,
        )
        accuracy = number(
            "accuracy",
            "Their mean",
            sum(scores) / len(folds),
            [Mistake("own neighbour", sum(flattered) / len(folds), advice)],
            lambda got, _: sum(got["fold_accuracies"]) / len(folds),
            share=True,
        )
        steps = [
            f"{text.point(index)} (fold {fold[index] + 1}, {self.labels[index]}): "
            "nearest outside its fold "
            f"{text.points(nearest[index])}, so {votes[index].label}: "
            f"{'right' if votes[index].label == self.labels[index] else 'wrong'}."
            for index in [index for members in folds for index in members][:20]
        ]
        steps += [f"The other {size - 20:,} points go the same way."] * (size > 20)
        tied = any(vote.tied for vote in votes)
        steps += ["A tie in distance was broken for the earlier point."] * (margin == 0)
        steps += ["A tied vote was broken for the smallest label."] * tied
        steps += [
            f"Fold accuracies: {text.joined(per_fold.shown.split(', '), ', ')}.",
            f"Mean: ({text.summed(scores, 2)}) / {len(folds)} {accuracy.stated}.",
        ]
        columns: dict[str, Sequence[Any]] = {"label": self.labels}
        if self.folds:
            columns["fold"] = (fold + 1).tolist()
        how = (
            "with the folds shown" if self.folds else "by leave one out, where each point is a fold"
        )
        return Problem(
            f"Cross-validate KNN with k = {self.k} and {METRIC_NAMES[self.metric]}, {how}. "
            "Give each fold's accuracy in order, and their mean.",
            [point_table(self.points, columns)],
            [per_fold, accuracy],
            steps,
            tie_rules=[DISTANCE_TIES, VOTE_TIES],
            close_call=tied or margin < THIN_MARGIN or len(set(self.labels)) < 2,
            picture=pictures.neighbours(self.points, None, [], self.labels, self.metric),
        )


class FitDiagnosis(Kind):
    name = "fit-diagnosis"
    topic = "validation"
    title = "Overfitting and underfitting"
    hint = "Choose on validation error. The gap is validation error minus training error."
    example = "ks=1,5,25 train_errors=0,0.08,0.2 validation_errors=0.19,0.11,0.22"
    taught_by = ("overfit-signs", "underfit-signs", "choose-on-validation")

    ks: Wholes
    train_errors: Shares
    validation_errors: Shares

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size = by_level(level, 4, 5, 7)
        ks = sorted(random.sample([3, 5, 7, 9, 11, 15, 21, 31, 41, 51, 75, 99], size))
        while True:
            # Training error climbs with k and the gap closes, but noisily, as measured ones do.
            train = [round(3 + 20 * index / size + random.uniform(-3, 4)) for index in range(size)]
            gaps = [
                round(22 * 0.62**index + random.uniform(-6, 6) * 0.8**index)
                for index in range(size)
            ]
            validation = [error + max(gap, 1) for error, gap in zip(train, gaps, strict=True)]
            best = validation.index(min(validation))
            if best not in (gaps.index(max(gaps)), train.index(max(train))):
                order = random.sample(range(size), size) if level is Level.HARD else range(size)
                return {
                    "ks": [ks[index] for index in order],
                    "train_errors": [train[index] / 100 for index in order],
                    "validation_errors": [validation[index] / 100 for index in order],
                }

    def solve(self) -> Problem:
        train, validation = self.train_errors, self.validation_errors
        found = engine.diagnose(self.ks, train, validation)
        gaps = [round(held - fitted, 12) for fitted, held in zip(train, validation, strict=True)]
        on_training = engine.diagnose(self.ks, train, train).best_k
        best = count(
            "best_k",
            "Best k",
            found.best_k,
            [
                Mistake(
                    "chosen on training error",
                    on_training,
                    "That k has the lowest training error: choose on validation error.",
                )
            ],
        )
        swapped = "Overfitting is a wide gap; underfitting is a high training error."
        overfit = count(
            "overfit", "Overfits most", found.overfit, [Mistake("swapped", found.underfit, swapped)]
        )
        underfit = count(
            "underfit",
            "Underfits most",
            found.underfit,
            [Mistake("swapped", found.overfit, swapped)],
        )
        tied = 0 in (_lead([-each for each in validation]), _lead(gaps), _lead(train))
        return Problem(
            "Which k is best, which overfits most (the widest gap between its errors), and which "
            "underfits most (the highest training error)?",
            [
                named_rows(
                    {
                        "k": self.ks,
                        "training error": list(map(_score, train)),
                        "validation error": list(map(_score, validation)),
                    }
                )
            ],
            [best, overfit, underfit],
            [
                *[_K_TIE_BROKEN] * tied,
                f"The lowest validation error is {_score(min(validation))}, at k = {best.shown}.",
                f"The gaps are {text.joined(map(_score, gaps), ', ')}; "
                f"the widest is at k = {overfit.shown}.",
                f"The highest training error is {_score(max(train))}, at k = {underfit.shown}.",
            ],
            tie_rules=[_K_TIES],
            close_call=tied,
        )


def _score(share: float) -> str:
    """At least two places, so that a column lines up."""
    return text.fixed(share, 2) if round(share, 2) == share else text.exact(share)
