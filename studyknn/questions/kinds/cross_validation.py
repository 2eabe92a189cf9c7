"""Cross-validating KNN by hand."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.engine import checks
from studyknn.engine.checks import Floats
from studyknn.engine.validation import fold_of_each
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Points
from studyknn.questions.drawing import by_level, distinct_points
from studyknn.questions.fields import (
    Labels,
    Matrix,
    MetricName,
    TieRule,
    Whole,
    WholeRows,
)
from studyknn.questions.grids import named_rows, point_table
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.votes import TIE_WINNERS, VOTE_TIES
from studyknn.questions.neighbourhood import (
    DISTANCE_TIES,
    METRIC_NAMES,
    THIN_MARGIN,
    Neighbourhood,
    decimal_distances,
)
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.sequences import LabelRow

MAX_CROSS_VALIDATED = 2000
_MOST_SHOWN = 20


def _has_close_call(points: list[list[int]], givens: dict[str, Any]) -> bool:
    """A quick look, since most points on a small grid tie somewhere and solving them is slow."""
    k = givens["k"]
    for fold in givens.get("folds") or [[n + 1] for n in range(len(points))]:
        others = [point for n, point in enumerate(points, 1) if n not in fold]
        for n in fold:
            distances = sorted(math.dist(points[n - 1], other) for other in others)
            if distances[k] - distances[k - 1] < THIN_MARGIN:
                return True
    return False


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
    ties: TieRule = "smallest"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, dimensions, high = by_level(
            level, (random.choice([5, 6]), 1, 20), (6, 1, 30), (6, 2, 9)
        )
        givens: dict[str, Any] = {
            "k": by_level(level, 1, random.choice([1, 3]), random.choice([1, 3]))
        }
        if level is not Level.EASY:
            order = random.sample(range(1, size + 1), size)
            givens["folds"] = sorted(sorted(order[start::3]) for start in range(3))
        while _has_close_call(points := distinct_points(random, size, dimensions, 0, high), givens):
            pass
        points = sorted(points) if dimensions == 1 else points
        # Labels that mostly follow the first coordinate, as real ones follow their features.
        low, upper = random.sample("AB", 2)
        middle = sorted(point[0] for point in points)[size // 2]
        while True:
            follows = random.choice([0.6, 0.85])
            labels = [
                low if (point[0] < middle) == (random.random() < follows) else upper
                for point in points
            ]
            if 2 <= labels.count(low) <= size - 2:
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
        margins = found.distances[:, self.k] - found.distances[:, self.k - 1]
        margin = float(margins.min())
        nearest = found.indices[:, : self.k].tolist()

        def score(neighbours: list[list[int]]) -> tuple[list[engine.Vote], list[float]]:
            votes = [
                engine.vote([self.labels[index] for index in row], ties=self.ties)
                for row in neighbours
            ]
            return votes, [
                engine.accuracy(
                    [self.labels[i] for i in members], [votes[i].label for i in members]
                )
                for members in folds
            ]

        votes, scores = score(nearest)
        with_itself = engine.rank(distances, self.k).indices.tolist()
        own_votes, flattered = score(with_itself)
        advice = "Each point was its own neighbour there: leave its whole fold out."
        per_fold = numbers(
            "fold_accuracies",
            "Fold accuracies",
            scores,
            [Mistake("own neighbour", flattered, advice)],
            share=True,
            names=[str(index + 1) for index in range(len(folds))],
        )
        accuracy = number(
            "accuracy",
            "Their mean",
            sum(scores) / len(folds),
            [Mistake("own neighbour", sum(flattered) / len(folds), advice)],
            lambda got, _: sum(got["fold_accuracies"]) / len(folds),
            lambda got, step: by_hand.share_of_sum(got["fold_accuracies"], step),
            share=True,
        )
        # The points whose last neighbour is most nearly overtaken.
        closest = np.where(margins > 0, margins, np.inf).argsort()
        leads = [
            lead
            for at in closest[: 1 if by_hand.all_whole(self.points) else 8]
            for lead in Neighbourhood(held_out[at], self.k).leads(
                self.points, self.points[at], self.metric
            )
        ]
        per_fold, accuracy = settled(per_fold, accuracy, leads=leads)
        predicted = [vote.label for vote in votes]
        own = Mistake("own neighbour", [vote.label for vote in own_votes], advice)
        predictions = Part("predictions", "Predictions", predicted, LabelRow(self.labels), [own])
        steps = [
            self._searching(held_out[1], nearest[1], with_itself[1], per_fold.spare),
            self._voting(predictions, nearest),
            self._scoring(per_fold, folds, predicted),
            Step(
                "Their mean",
                accuracy,
                f"({text.summed(scores, accuracy.spare)}) / {len(folds)}",
                method=f"Add the folds' accuracies, and divide by the {len(folds):,} folds.",
            ),
        ]
        tied = any(vote.tied for vote in votes)
        if margin == 0:
            steps.append(Step("", None, "A tie in distance was broken for the earlier point."))
        if tied:
            steps.append(Step("", None, f"A tied vote was broken for {TIE_WINNERS[self.ties]}."))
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
            tie_rules=[DISTANCE_TIES, VOTE_TIES[self.ties]],
            close_call=tied or margin < THIN_MARGIN or len(set(self.labels)) < 2,
            picture=pictures.neighbours(self.points, None, [], self.labels, self.metric),
        )

    def _searching(
        self, distances: Floats, nearest: list[int], with_itself: list[int], extra: int
    ) -> Step:
        """For x2, since on a line the first point has neighbours on one side only."""
        inside = np.isinf(distances)
        held, others = np.flatnonzero(inside).tolist(), np.flatnonzero(~inside).tolist()
        advice = "The points of x2's own fold, x2 among them, are left out."
        own = Mistake("own neighbour", [at + 1 for at in with_itself], advice)
        found = [at + 1 for at in nearest]
        table = {
            "point": list(map(text.point, others)),
            "distance to x2": [text.fine(distances[at], extra) for at in others],
        }
        wanted = "the nearest" if self.k == 1 else f"the {self.k} nearest"
        return Step(
            "Nearest to x2",
            Part("nearest", "Nearest to x2", found, Points(len(self.points)), [own]),
            f"To predict x2, leave out {text.points(held)} and measure to the rest.",
            named_rows(table),
            method=f"Take x2 as an example. Leave out its fold, which is {text.points(held)}. "
            f"Of the other points, name {wanted} to x2.",
        )

    def _voting(self, predictions: Part, nearest: list[list[int]]) -> Step:
        rows = [
            [
                text.point(at),
                text.points(row),
                text.joined((str(self.labels[index]) for index in row), ", "),
                str(predictions.value[at]),
            ]
            for at, row in enumerate(nearest[:_MOST_SHOWN])
        ]
        return Step(
            "Predictions",
            predictions,
            "Each point takes the vote of its nearest outside its fold.",
            Grid(["point", "nearest", "their labels", "vote"], rows),
            method="Find each point's nearest outside its fold, and take a vote of their labels. "
            f"Give the predictions from x1 to x{len(nearest)}.",
        )

    def _scoring(self, per_fold: Part, folds: list[list[int]], predicted: list[Any]) -> Step:
        rows = [
            [
                str(number),
                text.points(members),
                text.joined((str(predicted[at]) for at in members), ", "),
                text.joined((str(self.labels[at]) for at in members), ", "),
                f"{sum(predicted[at] == self.labels[at] for at in members)} of {len(members)}",
            ]
            for number, members in enumerate(folds[:_MOST_SHOWN], 1)
        ]
        method = "For each fold in order, take the share of its points that are predicted rightly."
        if not self.folds:
            method = "Each point is a fold. In order, give 1 if it is predicted rightly, else 0."
        return Step(
            "Fold accuracies",
            per_fold,
            "Compare each prediction with the point's own label.",
            Grid(["fold", "points", "predicted", "label", "right"], rows),
            method=method,
        )
