"""LSH codes from given planes, and the angle that two codes estimate."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np

from studyknn import engine
from studyknn.engine import checks
from studyknn.figures import givens as pictures
from studyknn.figures.geometry import code_text
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Code
from studyknn.questions.drawing import by_level, nonzero_vector
from studyknn.questions.fields import Planes, Vector
from studyknn.questions.grids import fits_a_step, named_rows, vector_table
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.angles import products
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, count, number, numbers
from studyknn.questions.rounding import Rounder, Route
from studyknn.wording import counted

SIGN_RULE = "A positive dot product gives +, a negative one −."
ZERO_RULE = "A dot product of zero gives +."
_MOST_PLANES = 30
_LONGEST_ARITHMETIC = 46  # characters in one cell of a table


def draw_planes(random: Random, count: int, dimensions: int, reach: int) -> list[list[int]]:
    """Normals of which no two give the same plane."""
    planes: dict[tuple[float, ...], list[int]] = {}
    while len(planes) < count:
        normal = nonzero_vector(random, dimensions, -reach, reach)
        first = next(filter(None, normal))
        planes[tuple(each / first for each in normal)] = normal
    return list(planes.values())


def off_the_planes(random: Random, planes: list[list[int]], reach: int) -> list[int]:
    while True:
        point = nonzero_vector(random, len(planes[0]), -reach, reach)
        if all(sum(map(int.__mul__, point, normal)) for normal in planes):
            return point


def short_code(code: Sequence[float]) -> str:
    return code_text(code[:_MOST_PLANES]) + ("…" if len(code) > _MOST_PLANES else "")


def worked_cell(arithmetic: str, sign: str, result: str) -> str:
    return result if len(arithmetic) > _LONGEST_ARITHMETIC else f"{arithmetic} {sign} {result}"


class Hashing(Kind):
    topic = "lsh"

    planes: Planes

    def _grid(self, **vectors: list[float]) -> Grid:
        normals = {f"w{index + 1}": normal for index, normal in enumerate(self.planes)}
        return vector_table(normals | vectors)

    def _dots(self, name: str, vector: list[float]) -> list[float]:
        checks.same_length(len(self.planes[0]), len(vector), ("planes", name))
        return engine.plane_dots(self.planes, vector).tolist()

    def _sign_leads(self, *vectors: list[float]) -> list[Route]:
        """How far the dot products that are closest to zero are from changing their signs."""
        dots = np.asarray(vectors) @ np.asarray(self.planes).T

        def lead(row: int, column: int, _: Any, step: Rounder) -> float:
            return float(np.sign(dots[row, column])) * by_hand.dot(
                self.planes[column], vectors[row], step
            )

        small = np.argwhere((np.abs(dots) > 1e-12) & (np.abs(dots) < 0.5)).tolist()
        small.sort(key=lambda at: abs(dots[at[0], at[1]]))
        return [partial(lead, row, column) for row, column in small[:20]]

    def _code_part(self, name: str, label: str, vector: list[float], *routes: Any) -> Part:
        code = engine.codes(self.planes, vector).tolist()
        flipped = Mistake(
            "signs flipped", [-sign for sign in code], "Every sign is flipped: positive gives +."
        )
        return Part(name, label, code, Code(len(code)), [flipped], routes)

    def _dot_table(self, name: str, vector: list[float], extra: int, *, signs: bool) -> Grid:
        """A row for each normal, with the dot products written out if there is room for all."""
        dots = self._dots(name, vector)[:_MOST_PLANES]
        header = ["normal", f"dot product with {name}", *(["sign"] if signs else [])]

        def table(*, worked: bool) -> Grid:
            rows = []
            for at, (normal, dot) in enumerate(zip(self.planes, dots, strict=False), 1):
                arithmetic = f"{products(normal, vector)} = " if worked else ""
                row = [f"w{at}", arithmetic + text.fine(dot, extra)]
                rows.append([*row, code_text([dot >= 0])] if signs else row)
            if len(self.planes) > _MOST_PLANES:
                rows.append(["…"] * len(header))
            return Grid(header, rows)

        in_full = table(worked=True)
        return in_full if fits_a_step(in_full) else table(worked=False)

    def _sign_step(self, code: Part, dots: list[float], extra: int) -> Step:
        zero = f" {ZERO_RULE}" if 0 in dots else ""
        return Step(
            code.label,
            code,
            f"Keep only the signs of {text.fine_list(dots, extra)}.{zero}",
            method="Write + for each positive dot product and − for each negative one, in order.",
        )


class HashCode(Hashing):
    name = "lsh-code"
    title = "An LSH code"
    hint = "Multiply the point with each normal, coordinate by coordinate, and add. Keep the signs."
    example = 'planes="1,2;-3,1;2,-1" point=2,1'
    taught_by = ("lsh-plane-side", "lsh-code")

    point: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        planes = draw_planes(random, *by_level(level, (3, 2, 3), (4, 3, 3), (5, 4, 4)))
        return {"planes": planes, "point": off_the_planes(random, planes, 5)}

    def solve(self) -> Problem:
        values = self._dots("point", self.point)
        dots = numbers(
            "dots",
            "Dot products",
            values,
            (),
            lambda _, step: [by_hand.dot(normal, self.point, step) for normal in self.planes],
            names=[str(index + 1) for index in range(len(values))],
        )
        code = self._code_part(
            "code",
            "Code",
            self.point,
            lambda got, _: [1 if each >= 0 else -1 for each in got["dots"]],
        )
        dots, code = settled(dots, code, leads=self._sign_leads(self.point))
        extra = dots.spare + 2
        steps = [
            Step(
                "Dot products",
                dots,
                "Multiply each normal with p, coordinate by coordinate, and add.",
                self._dot_table("p", self.point, extra, signs=False),
                method=f"For each normal in turn, multiply its coordinates by those of "
                f"p = {text.vector(self.point)}, first by first and so on, and add.",
            ),
            self._sign_step(code, values, extra),
        ]
        return Problem(
            "Each w is the normal of a plane through the origin. "
            "Find the point p's dot product with each, and its code.",
            [self._grid(p=self.point)],
            [dots, code],
            steps,
            [SIGN_RULE],
            [ZERO_RULE],
            0 in values,
            pictures.hashed(self.planes, [self.point], ["p"]),
        )


class AngleEstimate(Hashing):
    name = "lsh-angle"
    title = "Estimating an angle from codes"
    hint = "Work out both codes. The share of planes on which they differ estimates θ/180°."
    example = 'planes="1,0;0,1;1,1;1,-1" a=3,1 b=1,2'
    taught_by = ("lsh-code", "lsh-one-plane", "lsh-angle-estimate")

    a: Vector
    b: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        planes = draw_planes(random, *by_level(level, (4, 2, 2), (6, 2, 3), (7, 3, 3)))
        return {
            "planes": planes,
            "a": off_the_planes(random, planes, 4),
            "b": off_the_planes(random, planes, 4),
        }

    def solve(self) -> Problem:
        vectors = {"a": self.a, "b": self.b}
        for name, each in vectors.items():
            checks.same_length(len(self.planes[0]), len(each), ("planes", name))
        codes = {name: engine.codes(self.planes, each).tolist() for name, each in vectors.items()}
        m, apart = len(self.planes), engine.hamming(codes["a"], codes["b"])
        advice = "That counts the planes on which they agree: count those on which they differ."
        differing = count(
            "differing",
            "Differing signs",
            apart,
            [Mistake("agreeing bits counted", m - apart, advice)],
        )

        def in_radians(got: Any, step: Rounder) -> float:
            radians = step(step(math.pi) * step(got["differing"] / m))
            return radians * step(180 / step(math.pi))

        angle = number(
            "angle",
            "Angle in degrees",
            engine.estimate_angle(apart, m),
            [Mistake("agreeing bits counted", engine.estimate_angle(m - apart, m), advice)],
            lambda got, step: 180 * step(got["differing"] / m),
            lambda got, step: step(180 / m) * got["differing"],
            in_radians,
        )
        differing, angle = settled(differing, angle, leads=self._sign_leads(self.a, self.b))
        steps = [
            Step(
                f"Code of {name}",
                self._code_part(f"code_{name}", f"Code of {name}", vector),
                f"Keep the sign of {name}'s dot product with each normal.",
                self._dot_table(name, vector, angle.spare + 2, signs=True),
                method=f"Take the dot product of {name} = {text.vector(vector)} with each normal "
                "in turn, and keep the signs.",
            )
            for name, vector in vectors.items()
        ]
        signs = {name: list(code_text(code)) for name, code in codes.items()}
        signs["differ"] = ["yes" if x != y else "no" for x, y in zip(*signs.values(), strict=True)]
        steps += [
            Step(
                "Differing signs",
                differing,
                "Where the signs differ, that plane passes between a and b.",
                named_rows(signs),
                method="Line the two codes up, and count the places where they differ.",
            ),
            Step(
                "Angle in degrees",
                angle,
                f"180 × {apart} / {m}",
                method=f"The share of the {counted(m, 'plane')} on which they differ estimates the "
                "angle's share of 180°.",
            ),
        ]
        return Problem(
            "Hash a and b with the normals w. In how many signs do their codes differ, "
            "and what angle "
            "between them does that estimate?",
            [self._grid(a=self.a, b=self.b)],
            [differing, angle],
            steps,
            [SIGN_RULE],
            [ZERO_RULE],
            apart in (0, m),
            pictures.hashed(self.planes, [self.a, self.b], "ab"),
        )
