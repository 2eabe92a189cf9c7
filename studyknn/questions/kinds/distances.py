"""Distances and norms of the Minkowski family, and Hamming distance."""

import math
import string
from random import Random
from typing import Annotated, Any

from pydantic import PlainSerializer, ValidatorFunctionWrapHandler, WrapValidator

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Points
from studyknn.questions.drawing import by_level, spread_points, whole_numbers
from studyknn.questions.fields import Real, Symbols, Vector
from studyknn.questions.grids import fits_a_step, named_rows, vector_table
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.norm_steps import norm_steps
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, count, number
from studyknn.questions.rounding import Route


def _order(value: Any, as_number: ValidatorFunctionWrapHandler) -> Any:
    if str(value).lower() in ("inf", "infinity", "∞"):
        return math.inf
    if not 0.1 <= (p := as_number(value)) <= 100:
        raise ValueError('should be from 0.1 to 100, or "inf"')
    return p


Order = Annotated[
    Real,
    WrapValidator(_order),
    PlainSerializer(lambda p: "inf" if p == math.inf else int(p) if p == int(p) else p),
]


class _TwoPoints(Kind):
    topic = "distances"

    a: Vector
    b: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        a, b = spread_points(random, 2, *by_level(level, (2, 0, 9), (3, -4, 7), (5, -7, 7)))
        return {"a": a, "b": b}

    @property
    def differences(self) -> list[float]:
        return by_hand.differences(self.a, self.b)

    def _problem(self, question: str, part: Part, p: float) -> Problem:
        steps = norm_steps({"a": self.a, "b": self.b, "a − b": self.differences}, p, part)
        grid = vector_table({"a": self.a, "b": self.b})
        return Problem(question, [grid], [part], steps, picture=pictures.vectors(self.a, self.b, p))


class Euclidean(_TwoPoints):
    name = "euclidean"
    title = "Euclidean distance"
    hint = "Subtract coordinate by coordinate, square, add, and take the square root."
    example = "a=1,2 b=4,6"
    taught_by = ("euclidean-formula",)

    def solve(self) -> Problem:
        distance = engine.euclidean(self.a, self.b)
        mistakes = [
            Mistake("no root", distance**2, "That is the squared distance: take the square root."),
            Mistake(
                "Manhattan instead",
                engine.manhattan(self.a, self.b),
                "That is the Manhattan distance: square the differences, add, then take the root.",
            ),
        ]
        part = _settled_norm("distance", distance, self.differences, 2, mistakes)
        return self._problem("What is the Euclidean distance between a and b?", part, 2)


class Manhattan(_TwoPoints):
    name = "manhattan"
    title = "Manhattan distance"
    hint = "Add up the sizes of the differences, with no squares and no signs."
    example = "a=1,7 b=4,3"
    taught_by = ("manhattan-formula",)

    def solve(self) -> Problem:
        distance, signed = engine.manhattan(self.a, self.b), sum(self.differences)
        cancelled = "Some differences cancelled: drop each one's sign before you add."
        mistakes = [
            Mistake("signed sum", signed, cancelled),
            Mistake("signed sum", -signed, cancelled),
            Mistake(
                "largest difference",
                engine.minkowski(self.a, self.b, math.inf),
                "That is the largest difference alone: add all of them.",
            ),
            Mistake(
                "Euclidean instead",
                engine.euclidean(self.a, self.b),
                "That is the Euclidean distance: Manhattan has no squares and no root.",
            ),
        ]
        part = _settled_norm("distance", distance, self.differences, 1, mistakes)
        return self._problem("What is the Manhattan distance between a and b?", part, 1)


class Minkowski(_TwoPoints):
    name = "minkowski"
    title = "Minkowski distance"
    hint = "Raise each |difference| to the power p, add, take the p-th root. For ∞, the largest."
    example = "a=1,7 b=4,3 p=3"
    taught_by = ("minkowski-formula", "minkowski-infinity")

    p: Order

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        a, b = spread_points(random, 2, *by_level(level, (2, 0, 6), (3, -3, 4), (4, -4, 4)))
        orders: list[Any] = by_level(level, [3, 3, 3, "inf"], [3, 3, 4, "inf"], [1.5, 3, 4, 5])
        return {"a": a, "b": b, "p": random.choice(orders)}

    def solve(self) -> Problem:
        distance = engine.minkowski(self.a, self.b, self.p)
        part = _norm_part("distance", distance, self.differences, self.p)
        question = f"What is the Minkowski distance between a and b, with p = {text.exact(self.p)}?"
        return self._problem(question, part, self.p)


class Norm(Kind):
    name = "norm"
    topic = "distances"
    title = "Norm of a vector"
    hint = "Raise each |coordinate| to the power p, add, take the p-th root. For ∞, the largest."
    example = "a=3,-4 p=2"
    taught_by = ("norm-or-distance", "l2-norm", "l1-norm", "minkowski-infinity")

    a: Vector
    p: Order

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, reach = by_level(level, (2, 9), (3, 7), (5, 5))
        a = [random.choice([-1, 1]) * each for each in whole_numbers(random, size, 1, reach)]
        orders: list[Any] = by_level(level, [1, 2], [1, 2, 3, "inf"], [2, 3, 3, 4])
        return {"a": a, "p": random.choice(orders)}

    def solve(self) -> Problem:
        part = _norm_part("norm", engine.norm(self.a, self.p), self.a, self.p)
        question = f"What is the p-norm of a, with p = {text.exact(self.p)}?"
        rows = {"a": self.a}
        return Problem(question, [vector_table(rows)], [part], norm_steps(rows, self.p, part))


class _Positions(Points):
    expects = "positions, such as 2 5"

    def show(self, value: Any) -> str:
        return text.joined(map(str, value), ", ") or "none"


class Hamming(Kind):
    name = "hamming"
    topic = "distances"
    title = "Hamming distance"
    hint = "Go column by column, and count the columns whose two symbols differ."
    example = "a=GATTACA b=GACTATA"
    taught_by = ("hamming-definition",)

    a: Symbols
    b: Symbols

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        alphabet, length = by_level(
            level, ("01", 7), ("ACGT", 11), (string.ascii_lowercase[:8], 15)
        )
        a = random.choices(alphabet, k=length)
        b = list(a)
        for index in random.sample(range(length), random.randint(2, length - 2)):
            b[index] = random.choice(alphabet.replace(a[index], ""))
        return {"a": "".join(a), "b": "".join(b)}

    def solve(self) -> Problem:
        a, b = list(map(str, self.a)), list(map(str, self.b))
        distance = engine.hamming(a, b)
        mistakes = [
            Mistake(
                "matches counted",
                len(a) - distance,
                "That counts the matches: count the differences.",
            ),
            Mistake(
                "the fraction",
                distance / len(a),
                "That is the fraction that differs: give the count.",
            ),
        ]
        part = count("distance", "Distance", distance, mistakes)
        steps = [
            _comparing(a, b),
            Step(part.label, part, "Count those positions.", method="Count those positions."),
        ]
        question = "What is the Hamming distance between a and b?"
        return Problem(
            question, [named_rows({"a": a, "b": b})], [part], steps, ["Give it as a count."]
        )


def _comparing(a: list[str], b: list[str]) -> Step:
    places = range(1, len(a) + 1)
    differing = [place for place in places if a[place - 1] != b[place - 1]]
    matching = [place for place in places if a[place - 1] == b[place - 1]]
    mistakes = [
        Mistake("matches counted", matching, "Those match: give the ones that differ."),
        Mistake("counted from 0", [place - 1 for place in differing], "Count from 1, not from 0."),
    ]
    part = Part("positions", "Positions that differ", differing, _Positions(len(a)), mistakes)
    marks = ["·" if x == y else "≠" for x, y in zip(a, b, strict=True)]
    table = named_rows({"position": places, "a": a, "b": b, "differs": marks})
    return Step(
        part.label,
        part,
        "Compare the two symbols in each column.",
        table if fits_a_step(table) else None,
        method=f"Number the columns from 1 to {len(a)}. In which do a and b differ?",
    )


def _settled_norm(
    name: str, value: float, coordinates: list[float], p: float, mistakes: list[Mistake]
) -> Part:
    def route(root: by_hand.Root) -> Route:
        return lambda _, step: by_hand.norm(list(map(step, coordinates)), p, step, root)

    roots = [by_hand.root_by_power] if p in (1, 2, math.inf) else by_hand.ROOTS
    return settled(number(name, name.title(), value, mistakes, *map(route, roots)))[0]


def _norm_part(name: str, value: float, coordinates: list[float], p: float) -> Part:
    signs = "A sign was kept: take each absolute value first."
    mistakes = []
    if p == math.inf:
        # Subtracting the other way round flips every sign, so either extreme can be kept.
        signed = {max(coordinates), -min(coordinates), -value} - {value}
        mistakes += [Mistake("signs kept", each, signs) for each in signed]
    elif p != 1:
        total = value**p
        mistakes.append(
            Mistake("no root", total, "That is the sum of the powers: take its p-th root.")
        )
        if p != 2:
            advice = "That is the square root: take the p-th root."
            mistakes.append(Mistake("square root", math.sqrt(total), advice))
    if p % 2 == 1 and min(coordinates) < 0 < max(coordinates):
        root = abs(sum(each ** int(p) for each in coordinates)) ** (1 / p)
        mistakes += [Mistake("signs kept", root, signs), Mistake("signs kept", -root, signs)]
    if p != 2:
        advice = f"That is the Euclidean {name}, with p = 2: here p is {text.exact(p)}."
        mistakes.append(Mistake("Euclidean instead", engine.norm(coordinates), advice))
    return _settled_norm(name, value, coordinates, p, mistakes)
