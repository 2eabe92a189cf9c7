"""A computed question as Rich content, before and after it is marked."""

from collections.abc import Sequence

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
from studyknn.tui.render.so_far import SoFar
from studyknn.wording import one_line, printable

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


def marked(
    problem: Problem, verdicts: Sequence[RenderableType], step: int | None
) -> tuple[list[RenderableType], list[RenderableType]]:
    """A sheet's body and head. `step` is the one that explains the error, to be kept in view."""
    shown = 0 if step is None else step + 1
    steps = SoFar(problem, [], shown, marked=True, tones={shown - 1: "bad.bold"})
    return [*verdicts, Rule(style="faint"), steps], wording(problem)


def verdicts(exercise: Exercise) -> RenderableType:
    """A line for each part: what the student gave, what is right, and what went wrong."""
    lines = Table.grid(padding=(0, 1))
    for _ in range(2):
        lines.add_column(no_wrap=True)
    lines.add_column(overflow="fold")
    advised = set()
    for part in exercise.problem.parts:
        mark = exercise.marks.get(part.name)
        line = Text(printable(part.shown), "bold")
        if mark and mark.verdict is not Verdict.CORRECT:
            line = correction(part, part.form.echo(part.form.read(exercise.tries[-1][part.name])))
        if mark and (mark.mistake or mark.verdict is Verdict.CARRIED):
            if mark.feedback not in advised:
                line.append(f" {printable(mark.feedback)}", "hard")
            advised.add(mark.feedback)
        lines.add_row(
            SIGNS[mark.verdict] if mark else Text("·", "muted"), Text(f"{part.label} "), line
        )
    return lines


def correction(part: Part, given: str) -> Text:
    """What was given comes first, since that is what the cross before it is about."""
    return Text.assemble(
        ("You gave " if given else "Left blank", "muted"),
        one_line(given),
        (". The answer is ", "muted"),
        (printable(part.shown), "bold"),
        (".", "muted"),
    )


def outcome(exercise: Exercise) -> str:
    if exercise.rating is Rating.AGAIN:
        return "Not this time" if exercise.marks else "Given up"
    return "Right" if exercise.rating is Rating.GOOD else "Right, with help"
