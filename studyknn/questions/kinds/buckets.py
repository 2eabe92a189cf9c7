"""Searching one LSH bucket, and whether that misses the nearest point."""

from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.engine.checks import Floats
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Point, Points, YesNo
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Matrix, Vector
from studyknn.questions.grids import point_table
from studyknn.questions.interim import interim
from studyknn.questions.kinds.hashing import (
    SIGN_RULE,
    ZERO_RULE,
    Hashing,
    draw_planes,
    off_the_planes,
    short_code,
    worked_cell,
)
from studyknn.questions.neighbourhood import DISTANCE_TIES, Neighbourhood, decimal_distances
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, numbers
from studyknn.questions.short_lists import abridged

_TIE_BROKEN = Step("", None, "Two points tie; the tie is broken for the earlier one.")
_MOST_DOT_COLUMNS = 4


def _cosine(distance: float, answer: Part) -> str:
    return text.fixed(1 - distance, answer.working_places + 1)


class Bucket(Hashing):
    name = "lsh-bucket"
    title = "Searching an LSH bucket"
    hint = "Only points with exactly the query's code are candidates. Then compare all by cosine."
    example = 'planes="1,0;0,1" points="3,1;-1,4;2,5;-2,-2" query=1,5'
    taught_by = ("lsh-code", "lsh-query", "lsh-miss", "cosine-similarity")

    points: Matrix
    query: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, m = by_level(level, (4, 2), (5, 2), (6, 3))
        misses = random.random() < 0.5
        while True:
            planes = draw_planes(random, m, 2, 2)
            drawn = (tuple(off_the_planes(random, planes, 5)) for _ in range(size + 12))
            pool = list(map(list, dict.fromkeys(drawn)))
            points, queries = pool[:size], pool[size:]
            if not queries:
                continue
            codes = engine.codes(planes, pool)
            shared = (codes[size:, None] == codes[:size]).all(axis=2)
            distances = engine.pairwise(points, queries, "cosine")
            ranked = np.sort(distances, axis=1)
            clear = (np.diff(ranked[:, :4], axis=1).min(axis=1) > 0.02) & (ranked[:, 0] > 1e-9)
            missed = ~shared[np.arange(len(queries)), distances.argmin(axis=1)]
            for index in np.flatnonzero(shared.any(axis=1) & clear & (missed == misses)):
                return {"planes": planes, "points": points, "query": queries[index]}

    def solve(self) -> Problem:
        query_dots = self._dots("query", self.query)
        index = engine.LSHIndex(self.points, self.planes)
        pool = index.candidates(self.query).tolist()
        distances = decimal_distances(self.points, self.query, "cosine")
        true = Neighbourhood(distances, 1)
        size, every_code = len(self.points), engine.codes(self.planes, self.points).tolist()

        def best(chosen: list[int]) -> int | None:
            return min(chosen, key=lambda each: (distances[each - 1], each), default=None)

        code = self._code_part("code", "Query's code", self.query)
        candidates = Part(
            "candidates",
            "Candidates",
            [each + 1 for each in pool],
            Points(size, self.points),
            (),
            [lambda got, _: [i + 1 for i, own in enumerate(every_code) if own == got["code"]]],
        )
        found = Part(
            "found",
            "Best candidate",
            best(candidates.value),
            Point(size, self.points),
            [
                Mistake(
                    "exact neighbour given",
                    true.numbers[0],
                    "That point is outside the bucket, so LSH never sees it.",
                )
            ],
            [lambda got, _: best(got["candidates"])],
        )
        missed = Part(
            "missed",
            "Nearest missed?",
            true.indices[0] not in pool,
            YesNo(),
            (),
            [lambda got, _: true.numbers[0] not in got["candidates"]],
        )
        leads = self._sign_leads(self.query, *self.points)
        leads += true.leads(self.points, self.query, "cosine")
        inside = np.inf
        if pool:
            bucket = Neighbourhood(distances[pool], 1)
            leads += bucket.leads([self.points[each] for each in pool], self.query, "cosine")
            inside = bucket.margin
        code, candidates, found, missed = settled(code, candidates, found, missed, leads=leads)
        listed = list(range(size)) if size <= 12 else sorted({*true.order, *pool[:8]})
        outside = [each for each in listed if each not in pool]
        nearest = Part("nearest", "True nearest", true.numbers[0], Point(size, self.points))
        seen = "not a candidate, so LSH never sees it" if missed.value else "a candidate"
        steps = [
            self._query_step(query_dots, found),
            self._sign_step(code, query_dots, found.spare + 2),
            Step(
                "Candidates",
                abridged(candidates),
                f"A candidate has the query's code, {short_code(code.value)}, in every sign.",
                self._code_table(listed, found.spare + 2),
                method="Work out each point's code in the same way, and list the points whose "
                f"code is exactly {short_code(code.value)}.",
            ),
            Step(
                "Best candidate",
                found,
                "The highest cosine similarity wins." if pool else "The bucket is empty.",
                self._cosine_table([each for each in listed if each in pool], distances, found),
                method="For each candidate, divide its dot product with the query by both their "
                "lengths. Take the one for which this cosine similarity is highest.",
                kept=f"cosine {_cosine(distances[found.value - 1], found)}" if pool else "",
            ),
            *([_TIE_BROKEN] if 0 in (true.margin, inside) else []),
            Step(
                "True nearest",
                nearest,
                "Compare the points outside the bucket too." if outside else "All are candidates.",
                self._cosine_table(outside, distances, found),
                method="Find the cosine similarity of the points outside the bucket too, and take "
                "the highest of all.",
            ),
            Step(
                "Nearest missed",
                missed,
                f"{nearest.shown} is {seen}.",
                method=f"It is missed if {nearest.shown} is not among the candidates.",
            ),
        ]
        return Problem(
            "With the normals w, find the query's code, the candidates (points with that code) "
            "and the best candidate by cosine similarity. Is the nearest of all missed?",
            [point_table(self.points, query=self.query), self._grid()],
            [code, candidates, found, missed],
            steps,
            [SIGN_RULE],
            [ZERO_RULE, DISTANCE_TIES],
            true.close_call or inside < 0.02,
            pictures.hashed(
                self.planes, self.points, [str(n + 1) for n in range(size)], self.query, pool
            ),
        )

    def _query_step(self, dots: list[float], answer: Part) -> Step:
        part = numbers(
            "query_dots",
            "Query's dot products",
            dots,
            (),
            lambda _, step: [by_hand.dot(normal, self.query, step) for normal in self.planes],
            names=[str(index + 1) for index in range(len(dots))],
        )
        return Step(
            part.label,
            interim(part, answer),
            "Multiply each normal with the query, coordinate by coordinate, and add.",
            self._dot_table("the query", self.query, answer.spare + 2, signs=False),
            method="For each normal in turn, multiply its coordinates by those of the query, "
            f"{text.vector(self.query)}, and add.",
        )

    def _code_table(self, listed: list[int], extra: int) -> Grid:
        every_dot = engine.plane_dots(self.planes, [self.points[each] for each in listed]).tolist()
        shown = min(len(self.planes), _MOST_DOT_COLUMNS)
        return Grid(
            ["point", *(f"w{at + 1}·point" for at in range(shown)), "code"],
            [
                [
                    text.point(index),
                    *(text.fine(dot, extra) for dot in dots[:shown]),
                    short_code([dot >= 0 for dot in dots]),
                ]
                for index, dots in zip(listed, every_dot, strict=True)
            ],
        )

    def _cosine_table(self, listed: list[int], distances: Floats, answer: Part) -> Grid | None:
        def product(a: list[float], b: list[float]) -> str:
            return text.fine(sum(x * y for x, y in zip(a, b, strict=True)), answer.spare + 2)

        rows = []
        for index in listed:
            point, query = self.points[index], self.query
            lengths = f"√{product(point, point)} × √{product(query, query)}"
            cosine = _cosine(distances[index], answer)
            worked = worked_cell(f"{product(point, query)} / ({lengths})", "≈", cosine)
            rows.append([text.point(index), worked])
        return Grid(["point", "dot product / lengths ≈ cosine"], rows) if rows else None
