"""Choosing k from validation results."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import (
    ShareRows,
    Shares,
    Wholes,
)
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, count, numbers
from studyknn.questions.rounding import Rounder
from studyknn.questions.step_values import worked_for
from studyknn.wording import counted

_MOST_SHOWN = 20
_UNUSUAL_CURVE = Step(
    "",
    None,
    "These errors are unusual: as a rule only a k below the best overfits, "
    "and only one above it underfits.",
)
_K_TIES = "A tie goes to the smallest k."
_K_TIE_BROKEN = Step("", None, "Two values of k tie; the tie is broken for the smaller.")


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
        means = numbers(
            "means",
            "Means",
            choice.means.tolist(),
            (),
            lambda _, step: [by_hand.mean(row, step) for row in self.scores],
            lambda _, step: [by_hand.share_of_sum(row, step) for row in self.scores],
            share=True,
            names=list(map(str, self.ks)),
        )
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
        top = self.ks.index(choice.best_k)
        behind = [at for at, mean in enumerate(means.value) if mean < means.value[top] - 1e-12]

        def lead(got: Any, _: Rounder) -> float:
            return float(got["means"][top] - max(got["means"][at] for at in behind))

        means, best = settled(means, best, leads=[lead])
        rows = list(zip(self.ks, self.scores, means.value, strict=True))
        tied = _lead(means.value) == 0
        steps = self._steps(means, best)
        if tied:
            steps.append(_K_TIE_BROKEN)
        header = ["", *(f"fold {index + 1}" for index in range(len(self.scores[0])))]
        cells = [[f"k = {k}", *(_score(each) for each in row)] for k, row, _ in rows]
        return Problem(
            "These are validation accuracies. Find each k's mean, from the top row down, "
            "and the best k.",
            [Grid(header, cells)],
            [means, best],
            steps,
            tie_rules=[_K_TIES],
            close_call=tied,
        )

    def _steps(self, means: Part, best: Part) -> list[Step]:
        folds, extra = len(self.scores[0]), means.spare
        totals = list(map(math.fsum, self.scores))
        rows = [
            [f"k = {k}", text.joined(map(_score, row)), f"= {_score(round(total, 12))}"]
            for k, row, total in zip(self.ks[:_MOST_SHOWN], self.scores, totals, strict=False)
        ]
        highest = text.fine(max(means.value), extra)
        return [
            Step(
                "Totals",
                worked_for(means, numbers("totals", "Totals", totals)),
                "Add up each row.",
                Grid((), rows),
                method="Add up the accuracies in each row, from the top row down.",
            ),
            Step(
                "Means",
                means,
                f"({text.fine_list(totals, extra)}) / {folds}",
                spare=extra,
                reused=True,
                method=f"Divide each total by the {counted(folds, 'fold')}.",
            ),
            Step(
                "Best k",
                best,
                f"The highest mean is {highest}, whatever any one fold says.",
                method="Give the k whose mean accuracy is highest.",
            ),
        ]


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
        if random.random() < 0.4:
            ks[0] = 1
        while True:
            # Training error climbs with k and the gap closes, but noisily, as measured ones do.
            train = [
                round(3 + 20 * index / size + random.uniform(-2.4, 5)) for index in range(size)
            ]
            if ks[0] == 1:
                train[0] = 0  # each training point is its own nearest neighbour
            gaps = [
                max(1, round(22 * 0.62**index + random.uniform(-7, 7) * 0.85**index))
                for index in range(size)
            ]
            validation = [error + gap for error, gap in zip(train, gaps, strict=True)]
            best = validation.index(min(validation))
            # A smaller k fits more closely, so only it can overfit, and only a larger one underfit.
            if gaps.index(max(gaps)) < best < train.index(max(train)):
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
        steps = self._steps(gaps, best, overfit, underfit)
        if tied:
            steps.append(_K_TIE_BROKEN)
        if found.overfit > found.best_k or found.underfit < found.best_k:
            steps.append(_UNUSUAL_CURVE)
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
            steps,
            tie_rules=[_K_TIES],
            close_call=tied,
        )

    def _steps(self, gaps: list[float], best: Part, overfit: Part, underfit: Part) -> list[Step]:
        train, validation = self.train_errors, self.validation_errors
        backwards = Mistake(
            "subtracted backwards", [-gap for gap in gaps], "Take validation minus training."
        )
        rows = {"validation": validation, "− training": train, "= gap": gaps}
        table = {name: list(map(_score, row)) for name, row in rows.items()}
        return [
            Step(
                "Best k",
                best,
                f"The lowest validation error is {_score(min(validation))}.",
                method="Only held-out points can judge: give the k of the lowest validation error.",
            ),
            Step(
                "Gaps",
                numbers("gaps", "Gaps", gaps, [backwards], names=list(map(str, self.ks))),
                "A gap is how much worse the model does on points that it has not seen.",
                named_rows({"k": self.ks, **table}),
                method="For each k, from left to right, take validation error − training error.",
            ),
            Step(
                "Overfits most",
                overfit,
                f"The widest gap is {_score(max(gaps))}.",
                method="Give the k with the widest gap.",
            ),
            Step(
                "Underfits most",
                underfit,
                f"The highest training error is {_score(max(train))}.",
                method="Give the k that does worst even on its own training points.",
            ),
        ]


def _score(share: float) -> str:
    """At least two places, so that a column lines up."""
    return text.fixed(share, 2) if round(share, 2) == share else text.exact(share)
