"""The fewest edits that turn one string into another."""

import unicodedata
from itertools import zip_longest
from random import Random
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from studyknn import engine
from studyknn.engine.similarity import Edit
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.fields import Whole
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, count
from studyknn.questions.step_values import counts

_MOST_TABULATED = 14

_SHORT = (
    "art arm ant ate bar bat car cat ear eat era oat rat sea sat tar tea ten net "
    "arts cart cast care coat earn east neat nest rate rest scar seat star tear"
)
_LONGER = (
    "alert later learn least plane plant plate slate stale stare start steam stream master "
    "planet parent repeat reason season senate relate retain train trace react crate center"
)

# Composed, so that é is one letter however it was typed.
Word = Annotated[
    str,
    Field(coerce_numbers_to_str=True),
    AfterValidator(lambda word: unicodedata.normalize("NFC", word)),
]


def _by_position(a: str, b: str, substitution: int) -> int:
    """The cost if no letter may shift."""
    return sum(substitution if x and y else 1 for x, y in zip_longest(a, b) if x != y)


def _genes(random: Random) -> list[str]:
    letters = random.choices("ACGT", k=7)
    changed = letters.copy()
    for _ in range(random.randint(4, 10)):
        at = random.randint(0, len(changed))
        changed[at : at + random.randint(0, 1)] = random.choices("ACGT", k=random.randint(0, 1))
    return ["".join(letters), "".join(changed)]


def _in_words(edit: Edit) -> str:
    if edit.old and edit.new:
        return f"{edit.old} → {edit.new}"
    return f"delete {edit.old}" if edit.old else f"insert {edit.new}"


class EditDistance(Kind):
    name = "edit-distance"
    topic = "other-distances"
    title = "Edit distance"
    hint = "Line up the letters that can stay. One insertion or deletion shifts all the rest."
    example = "a=stone b=tones substitution=1"
    taught_by = ("edit-distance", "edit-substitution", "edit-table")

    a: Word
    b: Word
    substitution: Whole = 1

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        substitution = random.choice([1, 2, 2]) if level is Level.HARD else 1
        while True:
            if level is Level.HARD:
                a, b = _genes(random)
            else:
                a, b = random.sample((_SHORT if level is Level.EASY else _LONGER).split(), 2)
            distance = engine.edit_distance(a, b, substitution)
            # Beyond the easy level, letters must shift for the cheapest way to be found.
            shifts = level is Level.EASY or distance < _by_position(a, b, substitution)
            if shifts and level.rank < distance < max(len(a), len(b)) and len(b) <= 8:
                return {"a": a, "b": b, "substitution": substitution}

    def solve(self) -> Problem:
        a, b, cost = self.a, self.b, self.substitution
        least = engine.edit_distance(a, b, cost)
        mistakes = [
            Mistake(
                "other substitution cost",
                engine.edit_distance(a, b, 3 - cost),
                f"That is the distance if a substitution costs {3 - cost}: here it costs {cost}.",
            ),
            Mistake(
                "position by position",
                _by_position(a, b, cost),
                "That compares position by position: inserting or deleting shifts the rest.",
            ),
            Mistake(
                "lengths only",
                abs(len(a) - len(b)),
                "That only evens the lengths: the letters must match too, in order.",
            ),
        ]
        distance = count("distance", "Edit distance", least, mistakes)
        return Problem(
            f'What is the edit distance from "{a}" to "{b}"?',
            [],
            [distance],
            self._steps(distance),
            [f"An insertion or a deletion costs 1, and a substitution costs {cost}."],
        )

    def _steps(self, distance: Part) -> list[Step]:
        a, b = self.a, self.b
        edits = engine.alignment(a, b, self.substitution)
        made = text.joined((f"{_in_words(e)} ({e.cost})" for e in edits if e.cost), ", ")
        way = f"One cheapest way, with its costs: {made}." if made else "The strings are the same."
        if not a or not b:
            counting = "One string is empty. Count the letters of the other."
            costing = "Each letter is inserted or deleted, at a cost of 1."
            return [
                Step("Letters", len(a + b), "One string is empty.", method=counting),
                Step("Edit distance", distance, way, method=costing),
            ]
        table = engine.edit_table(a, b, self.substitution)[-_MOST_TABULATED - 1 :].tolist()
        if max(len(a), len(b)) > _MOST_TABULATED:
            steps, grid = [self._corner(table)], None
        else:
            steps = self._rows(table)
            grid = self._grid(table, 0, {(0, 0), *(edit.cell for edit in edits)})
            way += " Brackets mark its path."
        how = f"The last cell is {self._least(table[-2], table[-1], a[-1], len(b))}. {way}"
        method = f"Fill in the last cell, for {a[-1]} and {b[-1]}: it covers both strings in full."
        return [*steps, Step("Edit distance", distance, how, grid, method=method)]

    def _rule(self) -> str:
        return (
            f"A cell is the least of above + 1, left + 1, and above left + {self.substitution} "
            "(+ 0 if its two letters match)."
        )

    def _least(self, above: list[int], row: list[int], letter: str, column: int) -> str:
        change = 0 if letter == self.b[column - 1] else self.substitution
        return f"min({above[column]} + 1, {row[column - 1]} + 1, {above[column - 1]} + {change})"

    def _corner(self, table: list[list[int]]) -> Step:
        """For a table that is too large to show."""
        cells, find = [table[-2][-1], table[-1][-2], table[-2][-2]], "Cells by the last"
        method = "Fill in the table. Give the cells above, left and above left of the last."
        return Step(find, counts("corner", find, cells), self._rule(), method=method)

    def _rows(self, table: list[list[int]]) -> list[Step]:
        """A step for each row, which leaves the last cell for the answer."""
        known = [*table[:-1], table[-1][:-1]]
        return [self._row(known, at) for at in range(1, len(known))]

    def _row(self, known: list[list[int]], at: int) -> Step:
        letter, row, above = self.a[at - 1], known[at], known[at - 1]
        find = f"Row {at}, for {letter}"
        if at == 1:
            method = (
                f"Put {self.a} down and {self.b} across. Row 0 and column 0 count up from 0. "
                f"{self._rule()}"
            )
        else:
            method = f"Work from the row above: {text.joined(map(str, above), ', ')}."
        end = ", as far as the last cell but one" if at == len(self.a) else ""
        method += f" Give row {at} from its opening {at}{end}."
        # A match is where the rule is easiest to get wrong.
        shown = range(1, len(row))
        column = next((j for j in shown if self.b[j - 1] == letter), len(row) - 1)
        how = "The edge counts the letters that are deleted."
        if column:
            other = self.b[column - 1]
            match = "match" if other == letter else "differ"
            how = (
                f"In column {column}, {letter} and {other} {match}: "
                f"{self._least(above, row, letter, column)} = {row[column]}."
            )
        if at == 1:
            how = f"{self._rule()} {how}"
        grid = self._grid(known[: at + 1], at - 1, set())
        return Step(find, counts(f"row_{at}", find, row), how, grid, method=method)

    def _grid(self, table: list[list[int]], first: int, path: set[tuple[int, int]]) -> Grid:
        rows = []
        for i, (letter, row) in enumerate(zip(f"·{self.a}", table, strict=False)):
            cells = [f"[{n}]" if (i, j) in path else f"{n} " for j, n in enumerate(row)]
            rows.append([letter, *cells, *["? "] * (len(self.b) + 1 - len(cells))])
        return Grid(["", *(f"{letter} " for letter in f"·{self.b}")], rows[first:])
