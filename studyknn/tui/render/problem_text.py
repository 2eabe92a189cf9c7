"""A computed question as Rich content, before and after it is marked."""

from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from studyknn.model.cards import Rating
from studyknn.questions.exercise import Exercise
from studyknn.questions.expression import UnreadableError
from studyknn.questions.marking import Verdict
from studyknn.questions.problem import Grid, Part, Problem
from studyknn.tui.render import card_text
from studyknn.tui.render.figure_text import FigureView
from studyknn.wording import printable

SIGNS = {
    Verdict.CORRECT: Text("✓", "good.bold"),
    Verdict.CARRIED: Text("↳", "hard.bold"),
    Verdict.WRONG: Text("✗", "bad.bold"),
}
_GAP = 3
_NARROWEST_FIGURE, _LOWEST_FIGURE, _ROOMY_FIGURE = 24, 8, 13
_READ_FIGURE = 12  # the rows of a figure that is the whole question, at 80 by 24


def echo(part: Part, typed: str) -> Text:
    """How the input will be read."""
    try:
        line = Text(f"reads as {part.form.echo(part.form.read(typed))}", "accent")
    except UnreadableError:
        line = Text(f"needs {part.form.expects}", "muted")
    return Text(printable(line.plain), line.style, no_wrap=True, overflow="ellipsis")


def question(problem: Problem) -> list[RenderableType]:
    if problem.is_card_text:
        instructions = [Text(each, "muted") for each in problem.instructions]
        return [*card_text.blocks(printable(problem.question), "bold"), *instructions]
    wording = Text.assemble(
        (printable(problem.question), "bold"), " ", (" ".join(problem.instructions), "muted")
    )
    return [wording, _Givens(problem, marked=False)]


def verdicts(exercise: Exercise) -> list[RenderableType]:
    """A line for each part: what was right, and what went wrong."""
    table = Table.grid(padding=(0, 1))
    for _ in range(2):
        table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for part in exercise.problem.parts:
        mark = exercise.marks.get(part.name)
        line = Text(printable(part.shown), "bold")
        if mark and mark.verdict is not Verdict.CORRECT:
            typed = part.form.echo(part.form.read(exercise.attempt.typed[-1][part.name]))
            line = Text.assemble(line, (f" is correct; you gave {printable(typed)}. ", "muted"))
        if mark and (mark.mistake or mark.verdict is Verdict.CARRIED):
            line.append(mark.feedback, "hard")
        table.add_row(
            SIGNS[mark.verdict] if mark else Text("·", "muted"), Text(part.label, "muted"), line
        )
    return [table, Rule(style="faint")]


def working(problem: Problem) -> list[RenderableType]:
    steps = Table.grid(padding=(0, 1))
    steps.add_column(justify="right", style="accent")
    steps.add_column(overflow="fold")
    for number, step in enumerate(problem.working, 1):
        steps.add_row(Text(f"{number}."), Text(printable(step.sentence)))
        if step.table:
            steps.add_row(Text(), _table(step.table))
    asked = Text(printable(problem.wording), "muted")
    if problem.is_card_text and not problem.grids:
        return [*question(problem), Text(), steps]
    if not problem.grids and problem.picture(False) is None:
        # A figure that was not part of the question comes after the working.
        if figure := problem.picture(True):
            return [asked, Text(), steps, Text(), FigureView(figure, _ROOMY_FIGURE)]
        return [asked, Text(), steps]
    return [_Givens(problem, marked=True), Text(), steps, Text(), asked]


def outcome(exercise: Exercise) -> str:
    if exercise.rating is Rating.AGAIN:
        return "Not this time" if exercise.marks else "Given up"
    return "Right" if exercise.rating is Rating.GOOD else "Right, with help"


def _table(grid: Grid) -> Text:
    lines = [Text(printable(line), no_wrap=True) for line in grid.lines()]
    names = max(len(row[0]) for row in grid.rows)
    for line in lines:
        if grid.drawn:
            line.highlight_regex("[─-╿]+", "muted")
        else:
            line.stylize("accent", 0, names)
        if line.plain.startswith("query"):
            line.stylize("bold")
    if grid.header:
        lines[0].stylize("muted")
    return Text("\n", no_wrap=True).join(lines)


class _Givens:
    """The tables side by side, and the figure next to them if it fits without pushing them off."""

    def __init__(self, problem: Problem, *, marked: bool) -> None:
        self._grids = problem.grids
        self._figure = problem.picture(marked)
        self._marked = marked

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        if not self._grids and self._figure is None:
            return
        row = Table.grid()
        cells: list[RenderableType] = list(map(_table, self._grids))
        for grid in self._grids:
            row.add_column(width=len(grid.lines()[0]) + _GAP, no_wrap=True)
        free = options.max_width - sum(column.width or 0 for column in row.columns)
        tallest = max((len(grid.lines()) for grid in self._grids), default=0)
        rows = options.max_height
        # A figure with no table may be all that is given, so it is never left out.
        if not self._grids:
            rows = max(rows, _LOWEST_FIGURE)
        drawn = self._figure is not None and free >= _NARROWEST_FIGURE and rows >= _LOWEST_FIGURE
        roomy = _ROOMY_FIGURE if self._grids else _READ_FIGURE
        if not self._marked and rows > max(tallest, roomy if drawn else 0):
            yield Text()
            rows -= 1
        if self._figure and drawn:
            if not self._marked:
                height = rows
            elif self._grids:  # the first steps of the working should be in view too
                height = max(min(rows, tallest), rows * 2 // 3, _LOWEST_FIGURE)
            else:  # the working points at details that a smaller figure would lose
                height = max(rows, _READ_FIGURE)
            row.add_column(width=free)
            cells.append(FigureView(self._figure, height))
        row.add_row(*cells)
        yield row
