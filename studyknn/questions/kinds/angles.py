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
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Problem, number
from studyknn.questions.rounding import Rounder


def products(a: list[float], b: list[float]) -> str:
    """A dot product written out."""
    return text.joined(f"{text.factor(x)}·{text.factor(y)}" for x, y in zip(a, b, strict=True))


def _unit(vector: list[float], step: Rounder) -> list[float]:
    length = step(by_hand.norm(vector, 2, step))
    return [step(each / length) for each in vector]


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
        extra = distance.spare + 2
        a, b = text.fine(length_a, extra), text.fine(length_b, extra)
        steps = [
            f"a·b = {products(self.a, self.b)} {dot.stated}.",
            f"‖a‖ = √{text.fine(length_a**2, extra)} = {a} and ‖b‖ = "
            f"√{text.fine(length_b**2, extra)} = {b}.",
            f"Similarity: {text.fine(product, extra)} / ({a} × {b}) {similarity.stated}.",
            f"Distance: 1 − {text.bracketed(cosine, extra)} {distance.stated}.",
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
        extra = distance.spare + 2
        steps = [
            "For unit vectors, ‖a − b‖² = 1 + 1 − 2 cos θ = 2(1 − cos θ).",
            f"Squared distance: 2(1 − {text.factor(self.similarity)}) {squared.stated}.",
            f"Distance: √{text.fine(apart**2, extra)} {distance.stated}.",
        ]
        question = (
            f"Two unit vectors have cosine similarity {text.exact(self.similarity)}. "
            "Find their squared Euclidean distance, and the distance itself."
        )
        return Problem(question, [], [squared, distance], steps)
