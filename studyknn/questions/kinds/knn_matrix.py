"""Leave-one-out KNN from a table of distances."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.engine import checks
from studyknn.engine.knn import VoteTies
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import Choice, Points
from studyknn.questions.drawing import by_level, distinct_points
from studyknn.questions.fields import Labels, Matrix, TieRule, Whole
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.cross_validation import MAX_CROSS_VALIDATED
from studyknn.questions.kinds.votes import TIE_WINNERS
from studyknn.questions.neighbourhood import DISTANCE_TIES
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, count
from studyknn.questions.sequences import LabelRow

_MOST_SHOWN = 20


def _votes(labels: Sequence[Any], rows: list[list[int]], ties: VoteTies) -> list[engine.Vote]:
    return [engine.vote([labels[index] for index in row], ties=ties) for row in rows]


def _clear_distances(random: Random, size: int, k: int, scale: int) -> list[list[float]]:
    """Between points in a plane, rounded up, which keeps the triangle inequality."""
    while True:
        points = distinct_points(random, size, 2, 0, 60)
        rows = [[math.ceil(math.dist(a, b)) for b in points] for a in points]
        if all(len(set(sorted(row)[: k + 2])) == k + 2 for row in rows):
            return [[each / scale for each in row] for row in rows]


class KnnMatrix(Kind):
    name = "knn-matrix"
    topic = "other-distances"
    title = "KNN from a distance matrix"
    hint = "In each row, skip the point's own 0, take the k smallest, and count their labels."
    example = 'distances="0,2,5,6;2,0,3,7;5,3,0,4;6,7,4,0" labels=A,A,B,B k=1'
    taught_by = ("leave-one-out", "distance-matrix", "vote-ties", "matrix-leave-one-out")

    distances: Matrix
    labels: Labels
    k: Whole
    ties: TieRule = "smallest"

    @classmethod
    def given_names(cls) -> list[str]:
        return [*super().given_names(), "ties"]

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"ties": self.ties}

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        hard = random.choice([(7, 3, "ABC"), (7, 3, "ABC"), (6, 2, "AB")])
        size, k, classes = by_level(level, (5, 1, "AB"), (6, 3, "AB"), hard)
        ties = by_level(level, "smallest", "smallest", random.choice(["smallest", "nearest"]))
        while True:
            distances = _clear_distances(random, size, k, by_level(level, 1, 10, 10))
            # Labels that mostly follow the distance from one point, as real ones follow theirs.
            blurred = [each * random.uniform(0.5, 1.5) for each in random.choice(distances)]
            names = random.sample(classes, len(classes))
            labels = [names[sorted(blurred).index(each) * len(names) // size] for each in blurred]
            rows = engine.nearest_others(distances, k).indices.tolist()
            smallest, nearest = (_votes(labels, rows, rule) for rule in ("smallest", "nearest"))
            predicted = [vote.label for vote in (nearest if ties == "nearest" else smallest)]
            rule_matters = level is not Level.HARD or smallest != nearest
            if rule_matters and 0 < engine.hamming(labels, predicted) < size - 1:
                return {"distances": distances, "labels": labels, "k": k, "ties": ties}

    def solve(self) -> Problem:
        size = len(self.labels)
        checks.same_length(len(self.distances), size, ("distances", "labels"))
        if size > MAX_CROSS_VALIDATED:
            raise engine.EngineError(f"distances may hold at most {MAX_CROSS_VALIDATED:,} rows")
        rows = engine.nearest_others(self.distances, self.k).indices.tolist()
        votes = _votes(self.labels, rows, self.ties)
        predicted = [vote.label for vote in votes]
        mistakes = self._mistakes(rows)
        predictions = Part("predictions", "Predictions", predicted, LabelRow(self.labels), mistakes)
        wrong = [at for at in range(size) if predicted[at] != self.labels[at]]
        errors = count(
            "errors",
            "Errors",
            len(wrong),
            [
                mistakes[0]._replace(value=engine.hamming(self.labels, mistakes[0].value)),
                Mistake("right ones counted", size - len(wrong), "That many are right, not wrong."),
            ],
            lambda got, _: engine.hamming(self.labels, got["predictions"]),
        )
        how = "Every row goes the same way."
        tied = [at for at, vote in enumerate(votes) if vote.tied]
        if tied:
            how += f" The tie at {text.points(tied)} goes to {self._tie_winner}."
        if self._distances_tie():
            how += " A tie in distance is broken for the earlier point."
        rule = f"A tied vote goes to {self._tie_winner}."
        compared = {
            "point": [text.point(at) for at in range(size)],
            "prediction": list(map(str, predicted)),
            "label": list(map(str, self.labels)),
        }
        steps = [
            *self._first_point(rows[0], predicted[0]),
            Step(
                "Predictions",
                predictions,
                how,
                self._worked(rows, predicted),
                method=f"Do the same in every row. Give the votes from x1 to x{size}.",
            ),
            Step(
                "Errors",
                errors,
                f"The vote differs from the point's own label at {text.points(wrong)}."
                if wrong
                else "Every vote agrees with the point's own label.",
                named_rows(compared),
                method="Count the points whose prediction differs from their own label.",
            ),
        ]
        return Problem(
            f"The table gives the distances between {size} points. Predict each point's label by "
            f"KNN with k = {self.k}, leaving that point out. How many predictions are wrong?",
            [self._table()],
            [predictions, errors],
            steps,
            [rule] if tied else [],
            [DISTANCE_TIES] if tied else [DISTANCE_TIES, rule],
        )

    def _first_point(self, row: list[int], vote: Any) -> list[Step]:
        numbers = [at + 1 for at in row]
        own = Mistake("own neighbour", [1, *numbers[:-1]], "x1 is left out: skip its own 0.")
        nearest = Part("nearest", "Nearest to x1", numbers, Points(len(self.labels)), [own])
        found = (f"{text.exact(self.distances[0][at])} to {text.point(at)}" for at in row)
        held = text.joined((f"{text.point(at)} is {self.labels[at]}" for at in row), ", ")
        smallest = "smallest distance" if self.k == 1 else f"{self.k} smallest distances"
        return [
            Step(
                nearest.label,
                nearest,
                f"Skip the 0 in row x1, and take the {smallest}: {text.joined(found, ', ')}.",
                method=f"In row x1, skip its own 0 and find the {smallest}. Name the points.",
            ),
            Step(
                "Prediction for x1",
                Part("vote", "Prediction for x1", vote, Choice(self.labels)),
                f"In the label column, {held}.",
                method=f"Take a vote of the labels of {text.points(row)}. x1's own has no say.",
            ),
        ]

    @property
    def _tie_winner(self) -> str:
        # Among letters, "the smallest label" could be taken for the rarest.
        if self.ties == "smallest" and all(str(label).isupper() for label in self.labels):
            return "the tied label that is first in the alphabet"
        return TIE_WINNERS[self.ties]

    def _distances_tie(self) -> bool:
        """Whether some point's last neighbour is no nearer than the next."""
        ranked = np.sort(self.distances)[:, self.k : self.k + 2]
        return ranked.shape[1] == 2 and bool((ranked[:, 0] == ranked[:, 1]).any())

    def _mistakes(self, rows: list[list[int]]) -> list[Mistake]:
        def predicted(neighbours: list[list[int]], ties: VoteTies = self.ties) -> list[Any]:
            return [vote.label for vote in _votes(self.labels, neighbours, ties)]

        furthest = engine.rank(-np.array(self.distances), self.k).indices.tolist()
        return [
            Mistake(
                "own neighbour",
                predicted([[at, *row[:-1]] for at, row in enumerate(rows)]),
                "Each point was its own neighbour there: skip the 0 in its row.",
            ),
            Mistake(
                "other tie rule",
                predicted(rows, "nearest" if self.ties == "smallest" else "smallest"),
                f"Only the tied votes are wrong: they go to {self._tie_winner}.",
            ),
            Mistake(
                "nearest only",
                predicted([row[:1] for row in rows]),
                f"Those are the nearest points' labels: k is {self.k}.",
            ),
            Mistake(
                "largest taken", predicted(furthest), "These are distances: take the smallest."
            ),
        ]

    def _table(self) -> Grid:
        shown = range(min(len(self.labels), _MOST_SHOWN))
        places = max(
            len(text.exact(each).partition(".")[2])
            for at in shown
            for each in self.distances[at][:_MOST_SHOWN]
        )
        header, *rows = named_rows(
            {"": [text.point(at) for at in range(len(self.labels))]}
            | {text.point(at): [text.fixed(d, places) for d in self.distances[at]] for at in shown}
        ).rows
        return Grid(
            [*header, "label"],
            [[*row, str(label)] for row, label in zip(rows, self.labels, strict=False)],
        )

    def _worked(self, rows: list[list[int]], predicted: list[Any]) -> Grid:
        return Grid(
            ["point", "nearest", "their labels", "vote"],
            [
                [
                    text.point(at),
                    text.points(row),
                    text.joined((str(self.labels[index]) for index in row), ", "),
                    str(predicted[at]),
                ]
                for at, row in enumerate(rows[:_MOST_SHOWN])
            ],
        )
