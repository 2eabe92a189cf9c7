"""Distance that allows for the features' spreads and correlations."""

import math
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.figures import measures
from studyknn.figures.givens import Picture, no_picture, once_marked
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level, spread_points
from studyknn.questions.fields import Matrix, Vector
from studyknn.questions.grids import vector_table
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder, Route
from studyknn.questions.step_values import worked_for

_MOST_FEATURES = 20  # as many as a table shows
_LEAST_VARIANCE = 1e-30
_LEAST_DETERMINANT = 1e-12  # a smaller one would be written as 0


def _asked(squared: Part, find: str, value: Any, how: str, method: str, *mistakes: Mistake) -> Step:
    """A step on the way to the squared distance, of one number or of a list."""
    if isinstance(value, list):
        part = numbers(find, find, value, mistakes)
    else:
        part = number(find, find, value, mistakes)
    part = worked_for(squared, part)
    return Step(find, part, how, spare=squared.spare + 1, reused=True, method=method)


def _products(first: list[float], second: list[float], extra: int) -> str:
    pairs = zip(first, second, strict=True)
    return text.joined(f"{text.bracketed(x, extra)} × {text.bracketed(y, extra)}" for x, y in pairs)


class Mahalanobis(Kind):
    name = "mahalanobis"
    topic = "other-distances"
    title = "Mahalanobis distance"
    hint = "With d = a − b, invert Σ, work out Σ⁻¹d, and take its dot product with d."
    example = 'a=3,1 b=1,2 covariance="2,1;1,3"'
    taught_by = ("covariance-matrix", "mahalanobis-formula", "inverse-two-by-two")

    a: Vector
    b: Vector
    covariance: Matrix

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        a, b = spread_points(random, 2, 2, *by_level(level, (0, 8), (0, 5), (-3, 3)))
        if level is Level.EASY:
            x, y = random.sample([2, 4, 5, 10, 16, 25], 2)
            return {"a": a, "b": b, "covariance": [[x, 0], [0, y]]}
        while True:
            x, y = random.sample(range(1, 9), 2)
            shared = random.choice(by_level(level, [], [1, 2, 3], [-4, -3, -2, -1, 2, 3]))
            determinant = x * y - shared**2
            if determinant in by_level(level, (), (1, 2, 4, 5, 10), (3, 6, 7, 8, 9, 11, 12, 14)):
                unit = by_level(level, 1, 1, random.choice([1, 0.5]))
                matrix = [[x * unit, shared * unit], [shared * unit, y * unit]]
                return {"a": a, "b": b, "covariance": matrix}

    @property
    def _differences(self) -> list[float]:
        pairs = zip(self.a, self.b, strict=True)
        return [float(text.as_decimal(x) - text.as_decimal(y)) for x, y in pairs]

    @property
    def _variances(self) -> list[float]:
        return [row[at] for at, row in enumerate(self.covariance)]

    @property
    def _uncorrelated(self) -> bool:
        return bool(np.count_nonzero(self.covariance) == len(self.covariance))

    def solve(self) -> Problem:
        inverse = engine.inverse_covariance(self.covariance)
        if min(self._variances) < _LEAST_VARIANCE:
            raise engine.EngineError(f"covariance must have variances of {_LEAST_VARIANCE} or more")
        length, d = engine.mahalanobis(self.a, self.b, self.covariance), self._differences
        routes = self._routes(inverse.tolist())
        squared = number("squared", "Squared distance", length**2, self._mistakes(), *routes)
        distance = number(
            "distance",
            "Distance",
            length,
            [Mistake("no root", length**2, "That is the squared distance: take the square root.")],
            lambda got, _: math.sqrt(got["squared"]),
        )
        squared, distance = settled(squared, distance)
        extra, solved = squared.spare + 1, (inverse @ d).tolist()
        pairs = zip(self.a, self.b, strict=True)
        subtracted = text.joined((f"{text.exact(x)} − {text.factor(y)}" for x, y in pairs), ", ")
        steps = [
            _asked(
                squared,
                "d = a − b",
                d,
                f"({subtracted})",
                "Subtract b from a, feature by feature.",
                Mistake("b − a", [-x for x in d], "That is b − a. Either would do: use a − b."),
            ),
            *self._inverting(squared, solved),
            Step(
                "Squared distance",
                squared,
                f"d · Σ⁻¹d = {_products(d, solved, extra)}",
                spare=extra,
                reused=True,
                method="Take the dot product of d with Σ⁻¹d: multiply them in pairs, and add.",
            ),
            Step(
                "Distance",
                distance,
                f"√{text.fine(length**2, extra)}",
                method="Take the square root of the squared distance.",
            ),
        ]
        names = [text.axis_name(axis, len(d)) for axis in range(min(len(d), _MOST_FEATURES))]
        picture: Picture = no_picture
        if len(d) == 2 and length > 0:
            picture = once_marked(lambda _: measures.mahalanobis(self.a, self.b, self.covariance))
        return Problem(
            "The features have the covariance matrix Σ. What is the squared Mahalanobis distance "
            "between a and b, and what is the distance?",
            [
                vector_table({"a": self.a, "b": self.b}),
                vector_table(dict(zip(names, self.covariance, strict=False)), "Σ"),
            ],
            [squared, distance],
            steps,
            picture=picture,
        )

    def _inverting(self, squared: Part, solved: list[float]) -> list[Step]:
        d, extra = self._differences, squared.spare + 1
        times_matrix = (np.array(self.covariance) @ d).tolist()
        uninverted = Mistake("not inverted", times_matrix, "That is Σd: it needs the inverse.")
        if self._uncorrelated:
            pairs = zip(d, self._variances, strict=True)
            quotients = text.joined((f"{text.exact(x)}/{text.exact(v)}" for x, v in pairs), ", ")
            how = f"Σ is diagonal, so divide by each variance: ({quotients})"
            method = "Σ is 0 off its diagonal, so divide each number in d by its own variance."
            return [_asked(squared, "Σ⁻¹d", solved, how, method, uninverted)]
        if len(d) > 2 or np.linalg.det(self.covariance) < _LEAST_DETERMINANT:
            how, method = "It is the z for which Σz = d.", "Solve the equations Σz = d for z."
            return [_asked(squared, "Σ⁻¹d", solved, how, method, uninverted)]
        (x, shared), (_, y) = self.covariance
        determinant = x * y - shared**2
        crossed = f"{text.exact(x)} × {text.exact(y)} − {text.factor(shared)}²"
        rows = [[y, -shared], [-shared, x]]
        over = f" / {text.fine(determinant, extra)}"
        swapping = _asked(
            squared,
            "Σ⁻¹ × determinant",
            [y, -shared, -shared, x],
            "Swap the two on the diagonal of Σ, and change the sign of the other two.",
            "In Σ, swap top left with bottom right, and change the sign of the other two. "
            "Give the four numbers row by row.",
            Mistake("signs kept", [y, shared, shared, x], "The two off the diagonal change sign."),
            Mistake("not swapped", [x, -shared, -shared, y], "The two on the diagonal swap."),
        )
        names = ["Σ⁻¹ =", ""]
        cells = [[text.exact(each) + over for each in row] for row in rows]
        inverse = Grid((), [[name, *row] for name, row in zip(names, cells, strict=True)])
        undivided = [each * determinant for each in solved]
        return [
            _asked(
                squared,
                "Determinant",
                determinant,
                crossed,
                "In Σ, take top left × bottom right, minus top right × bottom left.",
                Mistake("products added", x * y + shared**2, "Subtract the second product."),
            ),
            replace(swapping, table=inverse),
            _asked(
                squared,
                "Σ⁻¹d",
                solved,
                f"({', '.join(_products(row, d, extra) for row in rows)}){over}",
                f"Take the dot product of each row, {' and '.join(map(text.vector, rows))}, "
                "with d. Divide by the determinant last.",
                uninverted,
                Mistake("determinant dropped", undivided, "Divide both by the determinant."),
            ),
        ]

    def _mistakes(self) -> list[Mistake]:
        d, matrix = np.array(self._differences), np.array(self.covariance)
        mistakes = [
            Mistake("not inverted", float(d @ matrix @ d), "That uses Σ itself: invert it first."),
            Mistake("Euclidean instead", float(d @ d), "That is Euclidean, squared: bring in Σ⁻¹."),
        ]
        if self._uncorrelated:
            advice = "The diagonal holds variances already: divide each d² by it once."
            twice = float(np.sum((d / self._variances) ** 2))
            return [*mistakes, Mistake("variances squared", twice, advice)]
        advice = "That uses the variances alone: invert the whole matrix."
        mistakes.append(Mistake("diagonal only", float(np.sum(d**2 / self._variances)), advice))
        if len(d) == 2:
            squared = engine.mahalanobis(self.a, self.b, matrix) ** 2
            mirrored = engine.mahalanobis(self.a, self.b, matrix * [[1, -1], [-1, 1]]) ** 2
            advice = "In the inverse, the two values off the diagonal change sign."
            mistakes.append(Mistake("signs kept", mirrored, advice))
            if not math.isclose(determinant := float(np.linalg.det(matrix)), 1):
                advice = "The inverse is divided by the determinant."
                mistakes.append(Mistake("determinant dropped", squared * determinant, advice))
        return mistakes

    def _routes(self, inverse: list[list[float]]) -> list[Route]:
        def differences(step: Rounder) -> list[float]:
            return list(map(step, self._differences))

        def through(matrix: list[list[float]], step: Rounder) -> float:
            d = differences(step)
            return by_hand.dot(d, [by_hand.dot(row, d, step) for row in matrix], step)

        def inverted(_: Any, step: Rounder) -> float:
            return through([list(map(step, row)) for row in inverse], step)

        def variances(_: Any, step: Rounder) -> float:
            pairs = zip(differences(step), self._variances, strict=True)
            return by_hand.total((step(x**2) / variance for x, variance in pairs), step)

        def standardised(_: Any, step: Rounder) -> float:
            pairs = zip(differences(step), self._variances, strict=True)
            return by_hand.total((step(x / step(math.sqrt(v))) ** 2 for x, v in pairs), step)

        if self._uncorrelated:
            return [inverted, variances, standardised]
        if len(inverse) > 2:
            return [inverted]
        (x, shared), (_, y) = self.covariance
        swapped = [[y, -shared], [-shared, x]]

        def determinant(step: Rounder) -> float:
            return step(x * y) - step(shared**2)

        def divided_first(_: Any, step: Rounder) -> float:
            divisor = determinant(step)
            return through([[step(each / divisor) for each in row] for row in swapped], step)

        def divided_last(_: Any, step: Rounder) -> float:
            return through(swapped, step) * step(1 / determinant(step))

        def multiplied_out(_: Any, step: Rounder) -> float:
            divisor, (u, v) = determinant(step), differences(step)
            entries = [step(y / divisor), 2 * step(-shared / divisor), step(x / divisor)]
            return by_hand.dot(entries, [step(u * u), step(u * v), step(v * v)], step)

        return [divided_first, divided_last, multiplied_out]
