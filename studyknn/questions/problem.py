"""A question with its numbers filled in: what is asked, the answers and the working."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from studyknn.figures.givens import Picture, no_picture
from studyknn.questions import text
from studyknn.questions.forms import Form
from studyknn.questions.numeric import Count, Number, Numbers

Rounder = Callable[[float], float]

# A way to work a part by hand, from the earlier parts' values and a function that rounds a step.
Route = Callable[[Mapping[str, Any], Rounder], Any]


class Mistake(NamedTuple):
    name: str
    value: Any
    advice: str


@dataclass(frozen=True)
class Part:
    name: str
    label: str
    value: Any
    form: Form
    mistakes: Sequence[Mistake] = ()
    routes: Sequence[Route] = ()

    @property
    def shown(self) -> str:
        return self.form.show(self.value)

    @property
    def stated(self) -> str:
        """The answer as a worked step ends on it: "= 5.00" or "≈ 3.61"."""
        places = self.form.places
        values = self.value if isinstance(self.value, list) else [self.value]
        exact = places is None or all(text.rounded(v, places) == text.as_decimal(v) for v in values)
        return f"{'=' if exact else '≈'} {self.shown}"

    def by_hand(self, earlier: Mapping[str, Any]) -> Iterator[Any]:
        """What each route gives from these earlier values, with and without rounding."""
        places = self.form.places or 2
        for route in self.routes:
            for rounder in (float, lambda value: float(text.rounded(value, places))):
                try:
                    yield route(earlier, rounder)
                except (ArithmeticError, LookupError, TypeError, ValueError):
                    continue  # a wrong earlier part can lead nowhere, such as to √−1


def number(
    name: str,
    label: str,
    value: float,
    mistakes: Sequence[Mistake] = (),
    *routes: Route,
    places: int = 2,
    share: bool = False,
) -> Part:
    value = _without_dust(value)
    return Part(name, label, value, Number(value, places, share=share), mistakes, routes)


def numbers(
    name: str,
    label: str,
    values: Sequence[float],
    mistakes: Sequence[Mistake] = (),
    *routes: Route,
    share: bool = False,
) -> Part:
    values = [_without_dust(value) for value in values]
    return Part(name, label, values, Numbers(values, share=share), mistakes, routes)


def count(
    name: str, label: str, value: int, mistakes: Sequence[Mistake] = (), *routes: Route
) -> Part:
    return Part(name, label, int(value), Count(value), mistakes, routes)


def _without_dust(value: float) -> float:
    """A difference that should be 0 may come out as 2e-16, which would ask for 17 places."""
    return 0.0 if abs(value) < 1e-14 else float(value)


class Grid(NamedTuple):
    """A table of the givens. With no header, the first column names the rows."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def lines(self) -> list[str]:
        rows = [self.header, *self.rows] if self.header else self.rows
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            "  ".join(
                cell.rjust(width) if index else cell.ljust(width)
                for index, (cell, width) in enumerate(zip(row, widths, strict=True))
            )
            for row in rows
        ]


@dataclass(frozen=True)
class Problem:
    question: str
    grids: Sequence[Grid]
    parts: Sequence[Part]
    steps: Sequence[str]
    conventions: Sequence[str] = ()  # what the answer depends on; part of the prompt
    tie_rules: Sequence[str] = ()  # for the user's own numbers, as no drawn question has a tie
    close_call: bool = False  # a tie, a zero, or a margin too thin for hand work
    picture: Picture = no_picture
    is_card_text: bool = False  # the question is a user's own, and may hold LaTeX or code

    @property
    def answers(self) -> dict[str, Any]:
        return {part.name: part.value for part in self.parts}

    @property
    def wording(self) -> str:
        return " ".join([self.question, *self.conventions])

    @property
    def all_conventions(self) -> list[str]:
        return [*self.conventions, *self.tie_rules]

    @property
    def prompt(self) -> str:
        """The whole question as plain text."""
        tables = ["\n".join(grid.lines()) for grid in self.grids]
        asked = "\n".join(f"{part.label} ({part.form.expects})" for part in self.parts)
        return "\n\n".join([self.wording, *tables, asked])

    @property
    def ambiguous(self) -> bool:
        """Whether a right answer could be doubted, or a known mistake pass or be misnamed."""
        return self.close_call or any(map(self._muddled, self.parts))

    def _muddled(self, part: Part) -> bool:
        if part.form.places is None or not part.mistakes:
            return False
        rights = [part.value, *part.by_hand(self.answers)]
        return any(
            part.form.confusable(mistake.value, right)
            for mistake in part.mistakes
            for right in rights
        ) or any(
            first.name != second.name and part.form.confusable(first.value, second.value)
            for first, second in combinations(part.mistakes, 2)
        )
