"""Puts each stage of a computed question on a sheet and its answer panel."""

from functools import partial

from rich.text import Text
from textual.content import Content

from studyknn.questions.exercise import STEP, Exercise
from studyknn.questions.marking import Verdict
from studyknn.questions.walk import step_part
from studyknn.tui.render import help_text, problem_text
from studyknn.tui.widgets.answer_panel import AnswerPanel, Field
from studyknn.tui.widgets.sheet import Sheet
from studyknn.wording import printable


def fields(exercise: Exercise) -> list[Field]:
    parts = {part.name: part for part in exercise.problem.parts}
    if exercise.walk:
        parts = {STEP: step_part(exercise.problem, exercise.walk.at)}
    return [
        Field(name, part.label, part.form.expects, partial(problem_text.echo, part))
        for name, part in parts.items()
    ]


def show_question(exercise: Exercise, sheet: Sheet) -> None:
    sheet.show(help_text.question(exercise))
    sheet.shrink_to_content()
    if progress := help_text.progress(exercise):
        sheet.border_subtitle = Content(progress)


def show_hint(exercise: Exercise, sheet: Sheet, panel: AnswerPanel) -> None:
    assert exercise.hint is not None
    show_question(exercise, sheet)
    panel.advise(help_text.hint(exercise.hint))


def show_advice(exercise: Exercise, panel: AnswerPanel) -> None:
    """On the last try or, before there is one, on how to answer."""
    marks, walk = exercise.marks, exercise.walk
    if exercise.unreadable:
        name, reason = next(iter(exercise.unreadable.items()))
        free = Text.assemble((printable(reason), "hard"), (" This costs nothing.", "muted"))
        panel.advise(Text.assemble(free, "\n", _keys(len(fields(exercise)))))
        panel.flag({}, focus=name)
    elif walk:
        panel.advise(help_text.last_step(exercise.problem, walk) or _keys(1))
        if tries := walk.tries_at(walk.at):
            panel.flag({STEP: problem_text.SIGNS[tries[-1].mark.verdict]}, STEP)
    elif marks:
        missed = [name for name in marks if marks[name].verdict is not Verdict.CORRECT]
        panel.flag({name: problem_text.SIGNS[marks[name].verdict] for name in marks}, missed[0])
        panel.revisit(missed, partial(_second_try, exercise, missed))
    else:
        panel.advise(_keys(len(exercise.problem.parts)))


def show_working(exercise: Exercise, sheet: Sheet) -> None:
    verdicts = [problem_text.verdicts(exercise)]
    sheet.show(*problem_text.marked(exercise.problem, verdicts, exercise.missed_step))
    sheet.border_subtitle = Content(problem_text.outcome(exercise))


def _second_try(exercise: Exercise, missed: list[str], focus: str, goes_on: bool) -> Text:
    """About the part in focus or, if that was right, the first that was not."""
    name, parts = focus if focus in missed else missed[0], exercise.problem.parts
    label = next(part.label for part in parts if part.name == name)
    keys = _keys(len(parts), "next wrong part" if goes_on else "check")
    if any(each.verdict is Verdict.CARRIED for each in exercise.marks.values()):
        keys.append("   ").append(problem_text.SIGNS[Verdict.CARRIED])
        keys.append(" follows from an earlier answer", "muted")
    return Text.assemble(
        (f"{printable(label).rstrip('?.')}: " if len(parts) > 1 else "", "bold"),
        (printable(exercise.marks[name].feedback), "hard"),
        " Try once more.\n",
        keys,
    )


def _keys(parts: int, enter: str = "check") -> Text:
    """Beside the fields, which leaves the bar for the ways to get help."""
    line = Text.assemble("  ", ("enter", "key"), (f" {enter}", "muted"))
    if parts > 1:
        line.append("   tab", "key").append(" next part", "muted")
    return line
