"""Least squares with several columns."""

from functools import cache
from itertools import combinations_with_replacement, product
from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.engine.linear import NormalEquations
from studyknn.model.cards import Level
from studyknn.questions import by_hand, elimination, text
from studyknn.questions.drawing import by_level, distinct_points, whole_numbers
from studyknn.questions.features import FeatureRows, Rows, by_feature, feature_table
from studyknn.questions.fields import Vector
from studyknn.questions.grids import column_table, worked_rows
from studyknn.questions.intermediate import intermediate
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder, Route

_MOST_BY_HAND = 4  # columns; nobody solves a larger system on paper
_MOST_SPELT_OUT = 4  # points whose products are written one by one


def _eliminated(system: Rows, step: Rounder) -> Rows:
    """The equations, each ending in its right side, with every weight cleared from those below."""
    rows = [list(row) for row in system]
    for at, pivot in enumerate(rows):
        for row in rows[at + 1 :]:
            factor = step(row[at] / pivot[at])
            row[at] = 0
            for column in range(at + 1, len(row)):
                row[column] = step(row[column] - step(factor * pivot[column]))
    return rows


def _by_elimination(system: Rows, step: Rounder) -> list[float]:
    weights: list[float] = []
    for at, row in reversed(list(enumerate(_eliminated(system, step)))):
        known = by_hand.dot(row[at + 1 : -1], weights, step)
        weights.insert(0, step(step(row[-1] - known) / row[at]))
    return weights


def _by_inverse(system: Rows, step: Rounder) -> list[float]:
    moments = [row[-1] for row in system]
    inverse = np.linalg.inv([row[:-1] for row in system]).tolist()
    return [by_hand.dot([step(each) for each in row], moments, step) for row in inverse]


@cache
def _small_vectors(size: int) -> Any:
    return np.array(list(product(range(-2, 3), repeat=size)))


class Equations(Kind):
    name = "normal-equations"
    topic = "linear-models"
    title = "The normal equations"
    hint = "Solve XᵀX w = Xᵀy. Each entry is the dot product of two columns."
    example = 'points="0,0;1,0;0,1;1,1" targets=2,2,3,7 intercept=true'
    taught_by = ("design-matrix", "normal-equations", "normal-equations-entries")

    points: FeatureRows
    targets: Vector
    intercept: bool = True

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        """Columns at right angles; then two that are not; then three."""
        intercept = by_level(level, False, random.random() < 0.4, True)
        size, width = by_level(level, (3, 2), (4, 2), (4, 3))
        while True:
            if width - intercept == 1:
                points = [whole_numbers(random, 1, -1, 2) for _ in range(size)]
            else:
                points = distinct_points(random, size, 2, -1, 2)
            design = np.array([[1, *row] if intercept else row for row in points])
            gram = design.T @ design
            if (gram[0, 1] == 0) == (level is Level.NORMAL) or np.linalg.det(gram) < 0.5:
                continue
            if level is Level.HARD and not np.tril(gram, -1).any():
                continue  # nothing to eliminate
            # Whole residuals at right angles to every column keep the weights whole.
            tries = _small_vectors(size)
            residuals = tries[~(tries @ design).any(axis=1) & tries.any(axis=1)]
            if len(residuals) and design.any(axis=1).all():
                weights = random.choices([-3, -2, -1, 1, 2, 3, 4], k=width)
                targets = (design @ weights + residuals[random.randrange(len(residuals))]).tolist()
                return {"points": points, "targets": targets, "intercept": intercept}

    def solve(self) -> Problem:
        found = engine.normal_equations(self.points, self.targets, intercept=self.intercept)
        terms = {"w0": "w0"} if self.intercept else {}
        terms |= {f"w{at}": f"w{at} × {name}" for at, name in enumerate(by_feature(self.points), 1)}
        names, design = list(terms), found.design.tolist()
        columns = found.design.T.tolist()

        def system(step: Rounder) -> Rows:
            return [[by_hand.dot(a, b, step) for b in [*columns, self.targets]] for a in columns]

        def rss_by_hand(got: Any, step: Rounder) -> float:
            fitted = [by_hand.dot(row, got["weights"], step) for row in design]
            return by_hand.total(by_hand.squared_errors(self.targets, fitted, step), step)

        exact = np.column_stack([found.gram, found.moments]).tolist()
        routes: list[Route] = [
            lambda _, step: _by_elimination(exact, step),
            lambda _, step: _by_inverse(exact, step),
        ]
        if not by_hand.all_whole([*columns, self.targets]):
            routes += [
                lambda _, step: _by_elimination(system(step), step),
                lambda _, step: _by_inverse(system(step), step),
            ]
        mean = Mistake("mean", found.rss / len(design), "That is the MSE: do not divide by n.")
        weights, rss = settled(
            numbers(
                "weights",
                text.joined(names, ", ") if len(names) <= _MOST_BY_HAND else "Weights",
                [float(f"{each:.13g}") for each in found.weights],  # so that 3 is not 2.999…
                self._mistakes(found),
                *(routes if len(names) <= _MOST_BY_HAND else []),
                names=[name[1:] for name in names],
            ),
            number("rss", "RSS", found.rss, [mean], rss_by_hand),
        )
        return Problem(
            f"Fit y = {text.joined(terms.values())} to these points by least squares"
            f"{'' if self.intercept else ', with no intercept'}. "
            "Find the weights, and the sum of the squared residuals (RSS).",
            [self._table()],
            [weights, rss],
            [*self._solving(found, exact, names, weights), *self._scoring(found, weights, rss)],
        )

    def _table(self) -> Grid:
        """A few points stand as they do in X, where a feature is a column."""
        if max(len(self.points), len(self.points[0])) > _MOST_SPELT_OUT:
            return feature_table(self.points, self.targets)
        columns = by_feature(self.points) | {"y": self.targets}
        cells = {name: list(map(text.exact, values)) for name, values in columns.items()}
        return column_table({"point": [str(at + 1) for at in range(len(self.points))], **cells})

    def _solving(
        self, found: NormalEquations, system: Rows, names: list[str], weights: Part
    ) -> list[Step]:
        if len(names) > _MOST_BY_HAND:
            method = "Solve XᵀX w = Xᵀy by computer. Give the weights in order."
            return [Step("Weights", weights, "Solve XᵀX w = Xᵀy.", method=method)]
        spare, places = weights.spare, weights.working_places
        columns = {"ones": [1.0] * len(self.points)} if self.intercept else {}
        columns |= by_feature(self.points)
        vectors = columns | {"y": self.targets}

        def dots(find: str, pairs: list[tuple[str, str]], values: Any) -> Part | list[float]:
            def rounded(_: Any, step: Rounder) -> list[float]:
                return [by_hand.dot(vectors[a], vectors[b], step) for a, b in pairs]

            return intermediate(find, values.tolist(), (), rounded, places=places)

        def products(a: str, b: str) -> list[str]:
            """The dot product's name and, if there is room, its terms."""
            if len(self.points) > _MOST_SPELT_OUT:
                return [f"{a}·{b}"]
            pairs = list(zip(vectors[a], vectors[b], strict=True))
            if b == "y":  # these share their row with an equation
                return [f"{a}·{b}", text.summed((x * y for x, y in pairs), spare)]
            terms = (f"{text.factor(x)} × {text.factor(y)}" for x, y in pairs)
            return [f"{a}·{b}", text.joined(terms)]

        equations = [elimination.written(row, names, spare) for row in system]
        inner = list(combinations_with_replacement(columns, 2))
        with_y = [(name, "y") for name in columns]
        entries = found.gram[np.triu_indices(len(columns))]
        ones = " The column ones has a 1 for each point." if self.intercept else ""
        return [
            Step(
                "Dot products for XᵀX",
                dots("Dot products for XᵀX", inner, entries),
                "Multiply two columns of X point by point, and add.",
                Grid(
                    (),
                    [
                        [*products(*pair), text.fine(entry, spare)]
                        for pair, entry in zip(inner, entries.tolist(), strict=True)
                    ],
                ),
                spare,
                reused=True,
                method=f"Find the dot products {', '.join(map('·'.join, inner))}.{ones}",
                written=", ".join(
                    f"{a}·{b} = {text.fine(entry, spare)}"
                    for (a, b), entry in zip(inner, entries.tolist(), strict=True)
                ),
            ),
            Step(
                "Right sides, Xᵀy",
                dots("Right sides, Xᵀy", with_y, found.moments),
                "Each column gives an equation. Its dot products with the columns multiply the "
                "weights, and its dot product with y is the right side.",
                Grid(
                    (),
                    [
                        [
                            *products(*pair),
                            f"so {each}",
                            f"({at})",
                        ]
                        for at, (pair, each) in enumerate(zip(with_y, equations, strict=True), 1)
                    ],
                ),
                spare,
                reused=True,
                method=f"Find the dot products {', '.join(map('·'.join, with_y))}.",
                kept="so " + "; ".join(equations),
            ),
            *elimination.steps(system, names, weights),
        ]

    def _scoring(self, found: NormalEquations, weights: Part, rss: Part) -> list[Step]:
        spare, residuals = rss.spare, found.residuals.tolist()
        fitted = (self.targets - found.residuals).tolist()

        def from_weights(got: Any, step: Rounder) -> list[float]:
            guesses = [by_hand.dot(row, got["weights"], step) for row in found.design.tolist()]
            return [y - guess for y, guess in zip(self.targets, guesses, strict=True)]

        mistakes = [
            Mistake("sign flipped", (-found.residuals).tolist(), "Take y − prediction."),
            Mistake("predictions", fitted, "Those are the predictions: take each from its y."),
        ]
        factors = [""] if self.intercept else []
        factors += [f" × {name}" for name in by_feature(self.points)]
        model = text.joined(
            text.fine(weight, spare) + factor
            for weight, factor in zip(weights.value, factors, strict=True)
        ).replace("+ −", "− ")
        return [
            Step(
                "Residuals",
                intermediate(
                    "Residuals", residuals, mistakes, from_weights, places=rss.working_places
                ),
                f"The fit predicts {model}.",
                worked_rows(
                    {"y": self.targets, "prediction": fitted, "y − prediction": residuals}, spare
                ),
                spare,
                reused=True,
                method=f"Predict each point as {model}. Give y − prediction for each, in order.",
            ),
            Step(
                "RSS",
                rss,
                text.summed((each**2 for each in residuals), spare),
                method="Square each residual, and add.",
            ),
        ]

    def _mistakes(self, found: NormalEquations) -> list[Mistake]:
        mistakes = [
            Mistake("not solved", found.moments.tolist(), "That is Xᵀy: now solve XᵀX w = Xᵀy.")
        ]
        if np.tril(found.gram, -1).any() and found.gram.diagonal().all():
            mistakes.append(
                Mistake(
                    "one column at a time",
                    (found.moments / found.gram.diagonal()).tolist(),
                    "That fits each column alone: XᵀX has entries off its diagonal too.",
                )
            )
        if self.intercept:
            last = np.roll(found.weights, -1).tolist()
            mistakes.append(Mistake("intercept last", last, "Give the intercept, w0, first."))
        return mistakes
