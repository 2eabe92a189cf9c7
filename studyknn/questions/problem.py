"""A question with its numbers filled in: what is asked, the answers and the working."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from studyknn.figures.givens import Picture, no_picture
from studyknn.markup.flat import flat
from studyknn.questions import text
from studyknn.questions.forms import Form
from studyknn.questions.numeric import Count, Number, Numbers, within_a_unit
from studyknn.questions.rounding import Range, Route, as_list, round_to

USUAL_PLACES = 2
_MOST_DRAWN_PLACES = 4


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
    # Puts a typed list into the part's own order, given the earlier parts as they were typed.
    reorder: Callable[[Mapping[str, Any], Any], Any] | None = None
    # `precision.settled` fills in the rest.
    working_places: int = USUAL_PLACES
    honest: Sequence[Range] = ()  # for each decimal, where rounded work can end
    right: Sequence[Range] = ()  # and what is right, beside a value within one unit of the truth

    @property
    def places(self) -> int:
        return self.form.places or 0

    @property
    def spare(self) -> int:
        """The `extra` for `text.fine` that shows a step with two more places than it needs."""
        return self.working_places

    @property
    def honest_ranges(self) -> Sequence[Range]:
        return self.honest or [Range(value, value) for value in as_list(self.value)]

    @property
    def right_ranges(self) -> Sequence[Range]:
        return self.right or [Range(value, value) for value in as_list(self.value)]

    @property
    def shown(self) -> str:
        return self.form.show(self.value)

    @property
    def is_exact(self) -> bool:
        """Whether it is shown with no rounding."""
        places, values = self.form.places, as_list(self.value)
        return places is None or all(text.rounded(v, places) == text.as_decimal(v) for v in values)

    @property
    def stated(self) -> str:
        """The answer as a worked step ends on it: "= 5.00" or "≈ 3.61"."""
        return f"{'=' if self.is_exact else '≈'} {self.shown}"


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
    names: Sequence[str] = (),
) -> Part:
    values = [_without_dust(value) for value in values]
    return Part(name, label, values, Numbers(values, share=share, names=names), mistakes, routes)


def count(
    name: str, label: str, value: int, mistakes: Sequence[Mistake] = (), *routes: Route
) -> Part:
    return Part(name, label, int(value), Count(value), mistakes, routes)


def _without_dust(value: float) -> float:
    """A difference that should be 0 may come out as 2e-16, which would ask for 17 places."""
    return 0.0 if abs(value) < 1e-14 else float(value)


class Grid(NamedTuple):
    """A table of the givens, or in a step. With no header, the first column names the rows."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    drawn: bool = False  # each row is one cell: a line of a drawing, for a fixed-width font

    def lines(self) -> list[str]:
        # With a Rich table, a worksheet of 1,000 questions takes 2.3 s in JSON instead of 1.1.
        rows = [self.header, *self.rows] if self.header else self.rows
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        return [
            set_cell_size(name, widths[0])
            + "".join(
                " " * (2 + width - cell_len(cell)) + cell
                for cell, width in zip(cells, widths[1:], strict=True)
            )
            for name, *cells in rows
        ]


@dataclass(frozen=True)
class Step:
    """One thing to find on the way to the answers.

    `how` is either the arithmetic, which reads "Union: 4 + 3 − 2 = 5.", or whole sentences with
    their full stop, which read "Both have a 1 at positions 2 and 5. Shared: 2."
    """

    find: str  # names the value without giving it away, so that it can be asked for
    value: Part | float | Sequence[float] | None  # None for a remark, with nothing to mark
    how: str
    table: Grid | None = None  # shown under the sentence
    spare: int = 2  # places that a plain value shows beyond the usual: see `Part.spare`
    reused: bool = False  # a later step takes this part with those places, so it is shown with them
    method: str = ""  # what to do, with this question's numbers and no result: for hints and asking
    ahead: Sequence[str] = ()  # the table's columns that would give a later step away
    written: str = ""  # the value with its names, where the bare numbers would mean nothing
    kept: str = ""  # what a later step needs besides the value, shown once this one is folded
    is_answer: bool = True  # of the question, and not only of a walk: `Problem.working` sets it

    @property
    def part(self) -> Part | None:
        """The value as something that can be marked. An `int` is a count."""
        if self.value is None or isinstance(self.value, Part):
            return self.value
        if isinstance(self.value, int):
            return count("step", self.find, self.value)
        if isinstance(self.value, Sequence):
            return numbers("step", self.find, self.value)
        return number("step", self.find, self.value)

    @property
    def result(self) -> str:
        """The step in brief, as "Union: 5". A remark has none."""
        if self.value is None:
            return ""
        if not isinstance(self.value, Part):
            return f"{self.find}: {self._finely(self.value)[0]}"
        if self.reused and not self.value.is_exact:
            return f"{self.find}: {self._finely(self.value.value)[0]}"
        return f"{self.find}: {self.value.shown}"

    @property
    def folded(self) -> str:
        """What stays in view of it when room is short."""
        result = f"{self.find}: {self.written}" if self.written else self.result
        return f"{result} ({self.kept})" if self.kept else result

    @property
    def table_so_far(self) -> Grid | None:
        """Without the columns that belong to a later step."""
        if self.table is None or not self.ahead:
            return self.table
        kept = [at for at, name in enumerate(self.table.header) if name not in self.ahead]
        return Grid(
            [self.table.header[at] for at in kept],
            [[row[at] for at in kept] for row in self.table.rows],
        )

    @property
    def sentence(self) -> str:
        if self.value is None:
            return f"{self.find}: {self.how}" if self.find else self.how
        if self.written:
            return f"{self.how} {self.find}: {self.written}."
        if not isinstance(self.value, Part):
            shown, stated = self._finely(self.value)
        elif self.reused and not self.value.is_exact:
            rounded = f", or {self.value.shown} to {self.value.places} places"
            ending = rounded if self.is_answer else ""
            shown, stated = (each + ending for each in self._finely(self.value.value))
        else:
            shown, stated = self.value.shown, self.value.stated
        if self.how.endswith("."):
            return f"{self.how} {self.find}: {shown}."
        return f"{self.find}: {self.how} {stated}."

    def _finely(self, value: float | Sequence[float]) -> tuple[str, str]:
        """With its spare places: alone, and after its "=" or "≈"."""
        if isinstance(value, int):
            return text.grouped(value), f"= {text.grouped(value)}"
        values = as_list(value)
        shown = text.fine_list(values, self.spare)
        exact = all(text.fine(each, self.spare) == text.exact(each) for each in values)
        return shown, f"{'=' if exact else '≈'} {shown}"

    def __str__(self) -> str:
        return "\n".join([self.sentence, *(self.table.lines() if self.table else [])])


@dataclass(frozen=True)
class Problem:
    question: str
    grids: Sequence[Grid]
    parts: Sequence[Part]
    steps: Sequence[Step | str]
    conventions: Sequence[str] = ()  # what the answer depends on; part of the prompt
    tie_rules: Sequence[str] = ()  # for the user's own numbers, as no drawn question has a tie
    close_call: bool = False  # a tie, a zero, or a margin too thin for hand work
    picture: Picture = no_picture
    is_card_text: bool = False  # the question is a user's own, and may hold LaTeX or code
    sketch: str = ""  # a picture that the answer depends on, for where only text can go
    hint: str = ""  # in place of the kind's, where that would not fit this question

    @property
    def answers(self) -> dict[str, Any]:
        return {part.name: part.value for part in self.parts}

    @cached_property
    def working(self) -> list[Step]:
        """The steps, with each plain string as a remark."""
        steps = [Step("", None, each) if isinstance(each, str) else each for each in self.steps]
        asked = self.answers
        return [
            replace(step, is_answer=False)
            if isinstance(step.value, Part) and step.value.name not in asked
            else step
            for step in steps
        ]

    def step_of(self, name: str) -> int | None:
        """The place in the working, from 0, of the step that finds this part."""
        for at, step in enumerate(self.working):
            if isinstance(step.value, Part) and step.value.name == name:
                return at
        return None

    @cached_property
    def part_steps(self) -> dict[str, int]:
        """The same, for each part that some step finds."""
        return {each.name: at for each in self.parts if (at := self.step_of(each.name)) is not None}

    def step_for(self, missed: Sequence[str]) -> int | None:
        """The step that explains the first of these parts."""
        return self.step_of(missed[0]) if missed else None

    @cached_property
    def steps_to_ask(self) -> list[int]:
        """The places of the steps that can be hinted at and asked for, ending on the last part.

        There are none if a step is a plain string, which may give anything away, or if some part
        is no step's value.
        """
        ends = list(self.part_steps.values())
        in_order = len(ends) == len(self.parts) > 0 and ends == sorted(ends)
        if not in_order or any(isinstance(step, str) for step in self.steps):
            return []
        return [at for at in range(ends[-1] + 1) if self.working[at].value is not None]

    @property
    def working_places(self) -> int:
        return max((part.working_places for part in self.parts), default=USUAL_PLACES)

    @property
    def instructions(self) -> list[str]:
        """What the prompt says after the question."""
        if self.working_places > USUAL_PLACES:
            return [*self.conventions, f"Work to {self.working_places} places or more."]
        return list(self.conventions)

    @property
    def wording(self) -> str:
        """As plain text."""
        question = flat(self.question) if self.is_card_text else self.question
        return " ".join([question, *self.instructions])

    @property
    def all_conventions(self) -> list[str]:
        return [*self.instructions, *self.tie_rules]

    @property
    def plain_givens(self) -> list[str]:
        """Each table, and the sketch, as text for a fixed-width font."""
        tables = ["\n".join(grid.lines()) for grid in self.grids]
        return [*tables, self.sketch] if self.sketch else tables

    @property
    def prompt(self) -> str:
        """The whole question as plain text."""
        asked = "\n".join(f"{part.label} ({part.form.expects})" for part in self.parts)
        return "\n\n".join([self.wording, *self.plain_givens, asked])

    @property
    def ambiguous(self) -> bool:
        """Whether a right answer could be doubted, or a known mistake pass or be misnamed."""
        usual = [part.form.usual_places for part in self.parts]
        too_fine = self.working_places > max([_MOST_DRAWN_PLACES, *usual])
        return self.close_call or too_fine or any(map(_muddled, self.parts))


def _muddled(part: Part) -> bool:
    if part.form.places is None:
        return False
    return any(_passes_for_right(part, mistake.value) for mistake in part.mistakes) or any(
        first.name != second.name and part.form.confusable(first.value, second.value)
        for first, second in combinations(part.mistakes, 2)
    )


def _passes_for_right(part: Part, mistaken: Any) -> bool:
    """Whether it is close to a right value, or is the truth with a place too few."""
    values, usual = as_list(mistaken), part.form.usual_places
    nearest = [right.nearest(v) for right, v in zip(part.right_ranges, values, strict=False)]
    short = [round_to(value, usual - 1) for value in as_list(part.value)]
    if not isinstance(part.value, list):
        return part.form.confusable(mistaken, nearest[0]) or within_a_unit(
            mistaken, short[0], usual
        )
    return part.form.confusable(mistaken, nearest) or all(
        within_a_unit(value, each, usual) for value, each in zip(values, short, strict=False)
    )
