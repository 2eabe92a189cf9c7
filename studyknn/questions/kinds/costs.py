"""What KNN costs as data grows long and wide."""

from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Share, Whole
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Problem, Step, count, number
from studyknn.wording import counted


class Cost(Kind):
    name = "knn-cost"
    topic = "knn"
    title = "Cost of brute-force KNN"
    hint = "One query touches every value once. Memory is the number of values times their size."
    example = "n=364000 d=100000 bytes=4"
    taught_by = ("knn-time", "knn-space", "knn-memory-example")

    n: Whole
    d: Whole
    bytes: Whole

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        n = random.randint(*by_level(level, (1, 9), (11, 60), (101, 499))) * by_level(
            level, 10**6, 10**5, 10**4
        )
        widths = by_level(
            level, [100, 200, 300, 500, 1000], [50, 150, 250, 400, 800], [128, 384, 512, 768, 784]
        )
        return {
            "n": n,
            "d": random.choice(widths),
            "bytes": random.choice(by_level(level, [4, 8], [4, 8], [2, 4, 8])),
        }

    def solve(self) -> Problem:
        cost = engine.brute_force_cost(self.n, self.d, self.bytes)
        if cost.operations >= 2**53:
            raise engine.EngineError("n times d is too large to be typed exactly")
        operations = count("operations", "Operations", cost.operations)
        gigabytes = number(
            "gigabytes",
            "Gigabytes",
            cost.gigabytes,
            [
                Mistake(
                    "bytes forgotten",
                    cost.operations / 1e9,
                    "That is one byte a value: multiply by the value's size.",
                ),
                Mistake(
                    "binary gigabytes",
                    cost.gigabytes * 1e9 / 2**30,
                    "That divides by 2³⁰: divide by 10⁹.",
                ),
            ],
            lambda got, _: got["operations"] * self.bytes / 1e9,
            lambda got, step: step(got["operations"] / 1e9) * self.bytes,
        )
        operations, gigabytes = settled(operations, gigabytes)
        return Problem(
            f"Brute-force KNN stores n = {self.n:,} points with d = {self.d:,} features, at "
            f"{counted(self.bytes, 'byte')} a value. How many operations does one query take, "
            "and how much "
            "memory does the data need?",
            [],
            [operations, gigabytes],
            [
                Step(
                    operations.label,
                    operations,
                    f"{self.n:,} × {self.d:,}",
                    method=f"A query meets all {self.d:,} values of each of the {self.n:,} points.",
                ),
                Step(
                    "Bytes",
                    count("bytes", "Bytes", cost.operations * self.bytes),
                    f"{operations.shown} × {self.bytes}",
                    method=f"That many values are stored, at {counted(self.bytes, 'byte')} each.",
                ),
                Step(
                    gigabytes.label,
                    gigabytes,
                    f"{cost.operations * self.bytes:,} / 10⁹",
                    method="Divide the bytes by 10⁹, a thousand million.",
                ),
            ],
            ["Count one operation for each stored value. A gigabyte is 10⁹ bytes."],
        )


class DimensionCurse(Kind):
    name = "dimension-curse"
    topic = "knn"
    title = "The curse of dimensionality"
    hint = "A cube with edge e in d dimensions has volume e^d. Set that equal to the fraction."
    example = "d=10 fraction=0.01"
    taught_by = ("curse-volume", "curse-cube-edge")

    d: Whole
    fraction: Share

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        d = random.randint(*by_level(level, (2, 3), (4, 12), (13, 60)))
        return {"d": d, "fraction": random.randint(1, 50) / by_level(level, 100, 100, 1000)}

    def solve(self) -> Problem:
        edge = number(
            "edge",
            "Edge",
            engine.cube_edge(self.d, self.fraction),
            [
                Mistake(
                    "power for root",
                    self.fraction**self.d,
                    "That raises the fraction to the power d: take the d-th root.",
                )
            ],
            lambda _, step: by_hand.root_by_power(self.fraction, self.d, step),
            lambda _, step: by_hand.root_by_ln(self.fraction, self.d, step),
            lambda _, step: by_hand.root_by_log10(self.fraction, self.d, step),
        )
        (edge,) = settled(edge)
        fraction, percent = text.exact(self.fraction), text.exact(self.fraction * 100)
        as_percentage = Mistake("percentage", self.fraction * 100, "Divide the percentage by 100.")
        volume = number("volume", "Smaller cube's volume", self.fraction, [as_percentage])
        power = f"edge{text.power(self.d)}"
        return Problem(
            f"Points are spread evenly through a cube with edge 1 in d = {self.d} dimensions. "
            "How long is the "
            f"edge of a smaller cube that holds {percent}% of them?",
            [],
            [edge],
            [
                Step(
                    volume.label,
                    interim(volume, edge),
                    f"The points are spread evenly, so it takes {percent}% of a volume of 1.",
                    method=f"The whole cube has volume 1. How much of that holds {percent}% "
                    "of the points?",
                ),
                Step(
                    edge.label,
                    edge,
                    f"{power} = {fraction}, so edge = {fraction}^(1/{self.d})",
                    method=f"A cube's volume is {power}. Undo the power: raise the volume "
                    f"to the power 1/{self.d}.",
                ),
            ],
        )
