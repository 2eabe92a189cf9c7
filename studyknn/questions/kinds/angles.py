"""Cosine similarity, and what it says of the distance between unit vectors."""

import math
from random import Random
from typing import Any

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level, nonzero_vector
from studyknn.questions.fields import Real, Vector
from studyknn.questions.grids import vector_table
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder


def products(a: list[float], b: list[float]) -> str:
    """A dot product written out."""
    return text.joined(f"{text.factor(x)} × {text.factor(y)}" for x, y in zip(a, b, strict=True))


def _unit(vector: list[float], step: Rounder) -> list[float]:
    length = step(by_hand.norm(vector, 2, step))
    return [step(each / length) for each in vector]


def _length_step(name: str, vector: list[float], answer: Part) -> Step:
    squared = engine.dot(vector, vector)
    part = number(
        f"length_{name}",
        f"Length of {name}",
        engine.norm(vector),
        [
            Mistake("no root", squared, "That is the squared length: take the square root."),
            Mistake("not squared", engine.norm(vector, 1), "Square, add, then take the root."),
        ],
        lambda _, step: by_hand.norm(vector, 2, step),
    )
    squares = text.joined(f"{text.factor(each)}²" for each in vector)
    return Step(
        part.label,
        interim(part, answer),
        f"√({squares}) = √{text.fine(squared, answer.spare + 2)}",
        method=f"Square each coordinate of {name}, add, and take the square root.",
    )


class Cosine(Kind):
    name = "cosine"
    topic = "distances"
    title = "Cosine similarity and distance"
    hint = "Similarity is a·b / (‖a‖ ‖b‖), and distance is 1 minus that."
    example = "a=1,2 b=3,1"
    taught_by = ("cosine-similarity", "cosine-distance")

    a: Vector
    b: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size = by_level(level, (2, 0, 6), (3, -3, 5), (4, -5, 5))
        while True:
            a, b = nonzero_vector(random, *size), nonzero_vector(random, *size)
            if 1e-9 < abs(engine.cosine_similarity(a, b)) <= 0.98:
                return {"a": a, "b": b}

    def solve(self) -> Problem:
        cosine, product = engine.cosine_similarity(self.a, self.b), engine.dot(self.a, self.b)
        length_a, length_b = engine.norm(self.a), engine.norm(self.b)

        def under_one_root(got: Any, step: Rounder) -> float:
            squares = by_hand.dot(self.a, self.a, step) * by_hand.dot(self.b, self.b, step)
            return float(got["dot"] / step(math.sqrt(step(squares))))

        def in_turn(got: Any, step: Rounder) -> float:
            first, second = (step(by_hand.norm(each, 2, step)) for each in (self.a, self.b))
            return step(got["dot"] / first) / second

        def as_unit_vectors(_: Any, step: Rounder) -> float:
            return by_hand.dot(_unit(self.a, step), _unit(self.b, step), step)

        dot = number(
            "dot", "Dot product", product, (), lambda _, step: by_hand.dot(self.a, self.b, step)
        )
        similarity = number(
            "similarity",
            "Similarity",
            cosine,
            [
                Mistake(
                    "distance for similarity",
                    1 - cosine,
                    "That is the distance: the similarity is cos θ itself.",
                ),
                Mistake(
                    "squared norms",
                    cosine / length_a / length_b,
                    "You divided by the squared lengths: take their square roots first.",
                ),
            ],
            lambda got, step: by_hand.cosine(got["dot"], self.a, self.b, step),
            under_one_root,
            in_turn,
            as_unit_vectors,
        )
        distance = number(
            "distance",
            "Distance",
            engine.cosine_distance(self.a, self.b),
            [
                Mistake(
                    "similarity for distance", cosine, "That is the similarity: subtract it from 1."
                )
            ],
            lambda got, _: 1 - got["similarity"],
        )
        dot, similarity, distance = settled(dot, similarity, distance)
        spare = distance.spare
        a, b = text.fine(length_a, spare), text.fine(length_b, spare)
        steps = [
            Step(
                dot.label,
                dot,
                products(self.a, self.b),
                reused=True,
                method="Multiply each coordinate of a by the same coordinate of b, then add.",
            ),
            _length_step("a", self.a, distance),
            _length_step("b", self.b, distance),
            Step(
                similarity.label,
                similarity,
                f"{text.fine(product, spare + 2)} / ({a} × {b})",
                spare=spare,
                reused=True,
                method="Divide the dot product by the product of the two lengths.",
            ),
            Step(
                distance.label,
                distance,
                f"1 − {text.bracketed(cosine, spare)}",
                method="Subtract the similarity from 1.",
            ),
        ]
        return Problem(
            "Find the dot product of a and b, their cosine similarity and their cosine distance.",
            [vector_table({"a": self.a, "b": self.b})],
            [dot, similarity, distance],
            steps,
            picture=pictures.vectors(self.a, self.b),
        )


class UnitDistance(Kind):
    name = "unit-distance"
    topic = "distances"
    title = "Distance between unit vectors"
    hint = "Expand ‖a − b‖² = ‖a‖² + ‖b‖² − 2 a·b, where both lengths are 1."
    example = "similarity=0.28"
    taught_by = ("unit-vectors-distance",)

    similarity: Real

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        low, scale = by_level(level, (1, 100), (-95, 100), (-950, 1000))
        return {"similarity": random.randint(low, scale * 95 // 100) / scale}

    def solve(self) -> Problem:
        apart = engine.unit_distance(self.similarity)
        squared = number(
            "squared",
            "Squared distance",
            apart**2,
            [
                Mistake(
                    "factor 2 dropped",
                    apart**2 / 2,
                    "That is 1 − cos θ: the squared distance is twice that.",
                )
            ],
            lambda _, step: 2 * step(1 - self.similarity),
        )
        distance = number(
            "distance",
            "Distance",
            apart,
            [
                Mistake(
                    "no root",
                    apart**2,
                    "2(1 − cos θ) is the squared distance: take the square root.",
                )
            ],
            lambda got, _: math.sqrt(got["squared"]),
            lambda _, step: step(math.sqrt(2)) * step(math.sqrt(step(1 - self.similarity))),
        )
        squared, distance = settled(squared, distance)
        spare = distance.spare + 2
        gap = number("gap", "Cosine distance", 1 - self.similarity)
        steps = [
            Step(
                gap.label,
                interim(gap, distance),
                f"1 − {text.factor(self.similarity)}",
                method=f"Subtract the similarity, {text.exact(self.similarity)}, from 1.",
            ),
            Step(
                squared.label,
                squared,
                f"2(1 − cos θ) = 2 × {text.fine(gap.value, spare)}",
                reused=True,
                method="For unit vectors, ‖a − b‖² = 1 + 1 − 2 cos θ: twice the cosine distance.",
            ),
            Step(
                distance.label,
                distance,
                f"√{text.fine(apart**2, spare)}",
                method="Take the square root of the squared distance.",
            ),
        ]
        question = (
            f"Two unit vectors have cosine similarity {text.exact(self.similarity)}. "
            "Find their squared Euclidean distance, and the distance itself."
        )
        return Problem(question, [], [squared, distance], steps)
