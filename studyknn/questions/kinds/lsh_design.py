"""The size of an LSH bucket, and the tables that a recall takes."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Real, Share, Whole
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.collisions import (
    agreement,
    one_plane_part,
    one_plane_step,
    one_table_step,
)
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, count, number
from studyknn.questions.rounding import Rounder, Route


class Design(Kind):
    name = "lsh-design"
    topic = "lsh"
    title = "Sizing an LSH index"
    hint = "There are 2^m buckets. Find the least L with 1 − (1 − p^m)^L at or above the recall."
    example = "n=100000 angle=18 m=10 recall=0.9"
    taught_by = ("lsh-bucket-size", "lsh-found-formula", "lsh-tables-needed")

    n: Whole
    angle: Real
    m: Whole
    recall: Share

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        while True:
            m = random.randint(*by_level(level, (2, 4), (5, 9), (10, 16)))
            angle = random.choice(
                by_level(level, [36, 45, 54, 72, 90], [18, 27, 36, 45], [9, 18, 27])
            )
            recall = random.choice([0.8, 0.9, 0.95, 0.99])
            hit = engine.collision_probability(angle, m)
            if 0.08 <= hit < recall:
                n = random.randint(1, 20) * by_level(level, 400, 10_000, 100_000)
                return {"n": n, "angle": angle, "m": m, "recall": recall}

    def solve(self) -> Problem:
        if self.m > 64:
            raise engine.EngineError(f"m must be a whole number from 1 to 64, not {self.m}")
        needed = engine.tables_needed(self.angle, self.m, self.recall)
        size = number(
            "bucket_size",
            "Bucket size",
            engine.bucket_size(self.n, self.m),
            [Mistake("m buckets", self.n / self.m, "That divides by m: there are 2^m buckets.")],
        )
        tables = count(
            "tables",
            "Tables",
            needed,
            [
                Mistake(
                    "rounded down", needed - 1, "That many fall just short of the recall: round up."
                )
            ],
        )
        size, tables = settled(size, tables, leads=self._leads(needed))
        recall = text.exact(self.recall)
        return Problem(
            f"LSH files n = {self.n:,} points with m = {self.m} planes a table. "
            "What is the mean size of a bucket, over all "
            "possible codes? What is the least number of tables that finds a neighbour "
            f"{text.exact(self.angle)}° away "
            f"with probability {recall} or more?",
            [],
            [size, tables],
            [*self._size_steps(size), *self._table_steps(tables)],
        )

    def _size_steps(self, size: Part) -> list[Step]:
        doubled = Mistake("m doubled", 2 * self.m, "That is 2 × m: each plane doubles the count.")
        codes = count("codes", "Possible codes", 2**self.m, [doubled] if self.m > 2 else [])
        return [
            Step(
                codes.label,
                codes,
                f"2{text.power(self.m)}",
                method=f"A code has m = {self.m} signs, and each can be + or −. Count the codes.",
            ),
            Step(
                "Bucket size",
                size,
                f"{self.n:,} / {codes.shown}",
                method=f"Share the {self.n:,} points among the possible codes.",
            ),
        ]

    def _table_steps(self, tables: Part) -> list[Step]:
        one_plane = interim(one_plane_part(self.angle), tables)
        hit, extra = engine.collision_probability(self.angle, self.m), tables.spare
        one_table = number(
            "one_table",
            "One table",
            hit,
            (),
            lambda _, step: agreement(self.angle, step) ** self.m,
            lambda _, step: by_hand.power(agreement(self.angle, step), self.m, step),
            share=True,
        )
        one_table, recall = interim(one_table, tables), text.exact(self.recall)
        how, check = f"One table already reaches {recall}.", None
        if tables.value > 1:
            ratio = math.log1p(-self.recall) / math.log1p(-hit)
            how = (
                f"L must be at least ln(1 − {recall}) / ln(1 − {one_table.shown}) "
                f"≈ {text.fine(ratio, extra)}, so round up."
            )
            rows = [
                [f"{each:,}", text.fine(engine.amplified(hit, 1, each), extra), enough]
                for each, enough in ((tables.value - 1, "no"), (tables.value, "yes"))
            ]
            check = Grid(["L", f"1 − (1 − {one_table.shown})ᴸ", f"reaches {recall}"], rows)
        return [
            replace(one_plane_step(one_plane, self.angle), reused=False),
            replace(one_table_step(one_table, one_plane.value, self.m), reused=False),
            Step(
                "Tables",
                tables,
                how,
                check,
                method=f"With q for one table's chance, find the least whole L for which "
                f"1 − (1 − q)ᴸ reaches {recall}: ln(1 − {recall}) / ln(1 − q), rounded up.",
            ),
        ]

    def _leads(self, needed: int) -> list[Route]:
        def by_power(step: Rounder) -> float:
            return 1 - step(agreement(self.angle, step) ** self.m)

        def multiplied_out(step: Rounder) -> float:
            return 1 - by_hand.power(agreement(self.angle, step), self.m, step)

        return self._leads_from(by_power, needed) + self._leads_from(multiplied_out, needed)

    def _leads_from(self, miss: Callable[[Rounder], float], needed: int) -> list[Route]:
        """How safely the count is told from the next one up and down, by logarithms or by trial."""

        def ratio(step: Rounder, log: Callable[[float], float]) -> float:
            return step(step(log(step(1 - self.recall))) / step(log(miss(step))))

        return [
            lambda _, step: needed - ratio(step, math.log),
            lambda _, step: ratio(step, math.log) - (needed - 1),
            lambda _, step: needed - ratio(step, math.log10),
            lambda _, step: ratio(step, math.log10) - (needed - 1),
            lambda _, step: 1 - step(miss(step) ** needed) - self.recall,
            lambda _, step: self.recall - (1 - step(miss(step) ** (needed - 1))),
        ]
