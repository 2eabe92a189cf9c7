"""The chance that LSH finds a neighbour."""

import math
from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Real, Share, Whole
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder
from studyknn.wording import counted


def agreement(angle: float, step: Rounder) -> float:
    return 1 - step(angle / 180)


def _agreement_in_radians(angle: float, step: Rounder) -> float:
    return 1 - step(step(angle * step(math.pi) / 180) / step(math.pi))


def one_plane_step(part: Part, angle: float) -> Step:
    return Step(
        "One plane",
        part,
        f"1 − {text.exact(angle)}/180",
        spare=part.spare,
        reused=True,
        method=f"A random plane passes between them with probability {text.exact(angle)}/180. "
        "Find the chance that it does not.",
    )


def one_table_step(part: Part, p: float, m: int) -> Step:
    return Step(
        "One table",
        part,
        f"{text.fine(p, part.spare)}{text.power(m)}",
        spare=part.spare,
        reused=True,
        method=f"Every plane of a table must agree: raise one plane's chance to the power m = {m}.",
    )


def one_plane_part(angle: float) -> Part:
    used_cosine = "That uses cos θ: one plane agrees with probability 1 − θ/180°."
    return number(
        "one_plane",
        "One plane",
        engine.collision_probability(angle),
        [Mistake("cos θ used", math.cos(math.radians(angle)), used_cosine)],
        lambda _, step: agreement(angle, step),
        lambda _, step: _agreement_in_radians(angle, step),
        share=True,
    )


class Collision(Kind):
    name = "lsh-collision"
    topic = "lsh"
    title = "LSH collision probability"
    hint = "One plane: p = 1 − θ/180°. A table needs all m to agree. Any one table is enough."
    example = "angle=45 m=4 tables=3"
    taught_by = ("lsh-one-plane", "lsh-one-table", "lsh-found-formula")

    angle: Real | None = None
    m: Whole
    tables: Whole
    p: Share | None = None  # in place of the angle

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        angles = by_level(level, range(27, 127, 9), range(20, 95, 5), range(12, 70))
        while True:
            angle = random.choice(angles)
            m, tables = random.sample(by_level(level, range(2, 6), range(2, 8), range(4, 14)), 2)
            # Neither next to impossible in one table, nor next to certain in all.
            if (
                engine.collision_probability(angle, m) >= 0.005
                and engine.collision_probability(angle, m, tables) <= 0.985
            ):
                return {"angle": angle, "m": m, "tables": tables}

    def solve(self) -> Problem:
        m, tables = self.m, self.tables
        one_plane = self._one_plane()
        p, all_agree = one_plane.value, engine.amplified(one_plane.value, m)
        swapped = "The planes and the tables are swapped: m planes within a table, then the tables."
        one_table = number(
            "one_table",
            "One table",
            all_agree,
            [Mistake("m and tables swapped", p**tables, swapped)],
            lambda got, _: got["one_plane"] ** m,
            lambda got, step: by_hand.power(got["one_plane"], m, step),
            share=True,
        )
        any_table = number(
            "any_table",
            "Any table",
            engine.amplified(p, m, tables),
            [
                Mistake(
                    "m and tables swapped",
                    engine.amplified(p, tables, m),
                    swapped,
                )
            ],
            lambda got, step: 1 - step((1 - got["one_table"]) ** tables),
            lambda got, step: 1 - by_hand.power(1 - got["one_table"], tables, step),
            lambda got, step: 1 - step((1 - step(got["one_plane"] ** m)) ** tables),
            share=True,
        )
        one_plane, one_table, any_table = settled(one_plane, one_table, any_table)
        all_miss = interim(self._all_miss(p), any_table)
        if self.angle is None:
            given = f"One plane gives two vectors the same sign with probability {text.exact(p)}."
            method = "Read the chance that one plane agrees from the question."
            first = Step("One plane", one_plane, "The question gives it.", method=method)
        else:
            given = f"Two vectors are {text.exact(self.angle)}° apart."
            first = one_plane_step(one_plane, self.angle)
        return Problem(
            f"{given} "
            f"LSH uses {counted(tables, 'table')} of m = {m} random planes "
            "each. How likely are they to get the same sign from one plane, "
            "to share a bucket in one "
            "table, and to share one in at least one table?",
            [],
            [one_plane, one_table, any_table],
            [
                first,
                one_table_step(one_table, p, m),
                Step(
                    "Every table misses",
                    all_miss,
                    f"(1 − {text.fine(all_agree, one_table.spare)}){text.power(tables)}",
                    method="One table misses with 1 minus its chance. Raise that to the power "
                    f"{tables}, the number of tables.",
                ),
                Step(
                    "Any table",
                    any_table,
                    f"1 − {all_miss.shown}",
                    method="At least one table finds them, unless every table misses.",
                ),
            ],
        )

    def _all_miss(self, p: float) -> Part:
        m, tables, hit = self.m, self.tables, p**self.m
        mistakes = [
            Mistake("one table only", 1 - hit, "That is one table's miss: all of them must miss."),
            Mistake(
                "every table finds",
                hit**tables,
                "That is the chance that every table finds them: use 1 minus a table's chance.",
            ),
        ]
        return number(
            "all_miss",
            "Every table misses",
            (1 - hit) ** tables,
            mistakes,
            lambda _, step: (1 - step(step(p) ** m)) ** tables,
            lambda _, step: by_hand.power(1 - by_hand.power(step(p), m, step), tables, step),
            share=True,
        )

    def _one_plane(self) -> Part:
        angle = self.angle
        if angle is None and self.p is not None:
            return number("one_plane", "One plane", self.p, share=True)
        if angle is None or self.p is not None:
            raise engine.EngineError(
                "angle is missing (or give p)" if angle is None else "give angle or p, not both"
            )
        return one_plane_part(angle)
