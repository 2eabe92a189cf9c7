"""MinHash signatures, and the similarity that they estimate."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import IntegerRows, Sets, Whole
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, count, number
from studyknn.questions.sequences import Signatures
from studyknn.questions.step_values import counts

_MOST_SHOWN = 20
_MOST_WORKED = 4  # hashes, or members of a set, that are written out


def _estimating(signatures: list[list[int]], estimate: Part, truth: str) -> list[Step]:
    agreeing = [f"h{at}" for at, row in enumerate(signatures, 1) if row[0] == row[1]]
    agree, size = len(agreeing), len(signatures)
    differ = Mistake("differences counted", size - agree, "That many differ.")
    return [
        Step(
            "Hashes that agree",
            count("agree", "Hashes that agree", agree, [differ]),
            f"S1 and S2 keep the same value under {text.joined(agreeing, ', ') or 'no hash'}.",
            method="Count the hashes under which S1 and S2 keep the same value.",
        ),
        Step(
            "Estimate",
            estimate,
            f"the true similarity is {truth}, and agreeing / all = {agree} / {size}",
            method="Divide the hashes that agree by the number of hashes.",
        ),
    ]


class MinHash(Kind):
    name = "minhash"
    topic = "other-distances"
    title = "MinHash signatures"
    hint = "Hash each member of a set and keep the smallest result. Then compare S1 with S2."
    example = 'sets="1,2,4;0,2,4" hashes="1,2;2,1;3,4" modulus=5'
    taught_by = ("minhash-value", "minhash-chance", "minhash-signature", "minhash-linear")

    sets: Sets
    hashes: IntegerRows
    modulus: Whole

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        modulus, used, sets, hashes = by_level(level, (5, 4, 2, 3), (7, 5, 3, 3), (11, 6, 3, 4))
        pool = random.sample(range(modulus), used)
        while True:
            sizes = random.choices(by_level(level, [2, 3], [2, 3], [3, 4]), k=sets)
            drawn = [sorted(random.sample(pool, size)) for size in sizes]
            if len(set(map(tuple, drawn))) == sets and set(drawn[0]) & set(drawn[1]):
                break
        factors = sorted(random.sample(range(1, min(modulus, 8)), hashes))
        return {
            "sets": drawn,
            "hashes": [[factor, random.randrange(1, modulus)] for factor in factors],
            "modulus": modulus,
        }

    def solve(self) -> Problem:
        if len(self.sets) < 2:
            raise engine.EngineError("sets must hold two or more, with a semicolon between them")
        found = engine.minhash_signatures(self.sets, self.hashes, self.modulus)
        form = Signatures(len(self.hashes), len(self.sets))
        signatures = Part("signatures", "Signatures", found, form, self._mistakes())
        share, first, second = engine.minhash_estimate(found), *map(set, self.sets[:2])
        shared, either = len(first & second), len(first | second)
        mistakes = [
            Mistake("differences counted", 1 - share, "That is the share of hashes that differ."),
            Mistake(
                "true similarity",
                shared / either,
                "That is the true Jaccard similarity: estimate it from the signatures.",
            ),
        ]
        estimate = number(
            "estimate",
            "Estimate",
            share,
            # An estimate of a half is as fair a question as any.
            mistakes[1:] if share == 0.5 else mistakes,
            lambda got, _: engine.minhash_estimate(got["signatures"]),
            share=True,
        )
        signatures, estimate = settled(signatures, estimate)
        sets = [[f"S{at}", text.braced(each)] for at, each in enumerate(self.sets[:_MOST_SHOWN], 1)]
        hashes = [
            [f"h{at}", self._formula(each, "x")]
            for at, each in enumerate(self.hashes[:_MOST_SHOWN], 1)
        ]
        return Problem(
            "Work out the sets' MinHash signatures: the value of h1 for each set in order, then "
            "of h2, and so on. From them, estimate the Jaccard similarity of S1 and S2.",
            [Grid(["set", "members"], sets), Grid(["hash", "of member x"], hashes)],
            [signatures, estimate],
            [
                *map(self._hashing, range(min(len(found), _MOST_WORKED))),
                self._keeping(signatures),
                *_estimating(found, estimate, f"{shared}/{either}"),
            ],
        )

    def _formula(self, coefficients: list[int], x: str) -> str:
        a, b = coefficients
        term = x if a == 1 and x == "x" else f"{text.exact(a)}{x}"
        return f"({term} {'−' if b < 0 else '+'} {abs(b)}) mod {self.modulus}"

    def _hashed(self, at: int, members: list[int]) -> list[int]:
        return [engine.linear_hash(self.hashes[at], each, self.modulus) for each in members]

    def _hashing(self, at: int) -> Step:
        members = sorted({member for each in self.sets for member in each})[:_MOST_SHOWN]
        (a, b), name, values = self.hashes[at], f"h{at + 1}", self._hashed(at, members)
        sums, find = [a * x + b for x in members], f"{name} of each member"
        kept = Mistake("no remainder", sums, "Keep only the remainder after dividing.")
        example = self._formula([a, b], f" × {text.factor(members[-1])}")
        method = (
            f"Work out {self._formula([a, b], 'x')} for x = {text.joined(map(str, members), ', ')}."
        )
        if at == 0:
            method += f" Mod {self.modulus} is the remainder after dividing by {self.modulus}."
        return Step(
            find,
            counts(name, find, values, [kept]),
            f"{name}({members[-1]}) = {example} = {values[-1]}, and so for the rest.",
            named_rows({"x": members, "before mod": sums, name: values}),
            kept=f"x = {text.joined(map(str, members), ', ')}" if at == 0 else "",
            method=method,
        )

    def _keeping(self, signatures: Part) -> Step:
        sets = self.sets[:_MOST_SHOWN]
        in_full = len(sets) <= 3 and max(map(len, sets)) <= _MOST_WORKED

        def cell(at: int, members: list[int], least: int) -> str:
            if in_full:
                return f"min({', '.join(map(str, self._hashed(at, members)))}) = {least}"
            return str(least)

        rows = [
            [f"h{at + 1}", *(cell(at, *pair) for pair in zip(sets, row, strict=False))]
            for at, row in enumerate(signatures.value[:_MOST_SHOWN])
        ]
        return Step(
            "Signatures",
            signatures,
            "Each set keeps the smallest value among its own members.",
            Grid(["", *(f"S{at + 1}" for at in range(len(sets)))], rows),
            method="For each set, keep the smallest h1 among its own members. "
            "Give those in the sets' order, then the same for h2, and so on.",
        )

    def _mistakes(self) -> list[Mistake]:
        def kept(keep: Callable[[list[int], Callable[[int], int]], int]) -> list[list[int]]:
            hashes = (
                partial(engine.linear_hash, each, modulus=self.modulus) for each in self.hashes
            )
            return [[keep(members, hashed) for members in self.sets] for hashed in hashes]

        return [
            Mistake(
                "largest kept",
                kept(lambda members, hashed: max(map(hashed, members))),
                "Those are the largest hash values: keep the smallest.",
            ),
            Mistake(
                "smallest member hashed",
                kept(lambda members, hashed: hashed(min(members))),
                "Those hash only the smallest member: hash them all, then take the smallest.",
            ),
            Mistake(
                "member kept",
                kept(lambda members, hashed: min(members, key=hashed)),
                "Those are the members with the smallest hash: give the hash values themselves.",
            ),
        ]
