"""A computed question as Rich content, before and after it is marked."""

from rich.console import RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from studyknn.model.cards import Rating
from studyknn.questions.exercise import Exercise
from studyknn.questions.expression import UnreadableError
from studyknn.questions.marking import Verdict
from studyknn.questions.problem import Part, Problem
from studyknn.tui.render import card_text
from studyknn.tui.render.figure_text import FigureView
from studyknn.tui.render.givens_text import ROOMY_FIGURE, Givens, table
from studyknn.tui.render.so_far import SoFar
from studyknn.wording import printable

SIGNS = {
    Verdict.CORRECT: Text("✓", "good.bold"),
    Verdict.CARRIED: Text("↳", "hard.bold"),
    Verdict.WRONG: Text("✗", "bad.bold"),
}


def echo(part: Part, typed: str) -> Text:
    """How the input will be read."""
    try:
        line = Text(f"reads as {part.form.echo(part.form.read(typed))}", "accent")
    except UnreadableError:
        line = Text(f"needs {part.form.expects}", "muted")
    return Text(printable(line.plain), line.style, no_wrap=True, overflow="ellipsis")


def question(problem: Problem) -> list[RenderableType]:
    if problem.is_card_text:
        return wording(problem)
    return [SoFar(problem, wording(problem), 0)]


def wording(problem: Problem) -> list[RenderableType]:
    if problem.is_card_text:
        instructions = [Text(each, "muted") for each in problem.instructions]
        return [*card_text.blocks(printable(problem.question), "bold"), *instructions]
    asked, how = printable(problem.question), " ".join(problem.instructions)
    return [Text.assemble((asked, "bold"), " ", (how, "muted"))]


def worked_so_far(
    problem: Problem, shown: int, intro: list[RenderableType]
) -> list[RenderableType]:
    """A lesson's example with its first steps. The intro gives way to them when room is short."""
    return [SoFar(problem, wording(problem), shown, intro=intro)]


def verdicts(exercise: Exercise) -> list[RenderableType]:
    """A line for each part: what was right, and what went wrong."""
    lines = Table.grid(padding=(0, 1))
    for _ in range(2):
        lines.add_column(no_wrap=True)
    lines.add_column(overflow="fold")
    for part in exercise.problem.parts:
        mark = exercise.marks.get(part.name)
        line = Text(printable(part.shown), "bold")
        if mark and mark.verdict is not Verdict.CORRECT:
            typed = part.form.echo(part.form.read(exercise.attempt.typed[-1][part.name]))
            line = Text.assemble(line, (f" is correct; you gave {printable(typed)}. ", "muted"))
        if mark and (mark.mistake or mark.verdict is Verdict.CARRIED):
            line.append(mark.feedback, "hard")
        lines.add_row(
            SIGNS[mark.verdict] if mark else Text("·", "muted"), Text(part.label, "muted"), line
        )
    return [lines, Rule(style="faint")]


def working(problem: Problem) -> list[RenderableType]:
    steps = Table.grid(padding=(0, 1))
    steps.add_column(justify="right", style="accent")
    steps.add_column(overflow="fold")
    for number, step in enumerate(problem.working, 1):
        steps.add_row(Text(f"{number}."), Text(printable(step.sentence)))
        if step.table:
            steps.add_row(Text(), table(step.table))
    asked = Text(printable(problem.wording), "muted")
    if problem.is_card_text and not problem.grids:
        return [*question(problem), Text(), steps]
    if not problem.grids and problem.picture(False) is None:
        # A figure that was not part of the question comes after the working.
        if figure := problem.picture(True):
            return [asked, Text(), steps, Text(), FigureView(figure, ROOMY_FIGURE)]
        return [asked, Text(), steps]
    return [asked, Givens(problem.grids, problem.picture(True), 10), Text(), steps]


def outcome(exercise: Exercise) -> str:
    if exercise.rating is Rating.AGAIN:
        return "Not this time" if exercise.marks else "Given up"
    return "Right" if exercise.rating is Rating.GOOD else "Right, with help"
