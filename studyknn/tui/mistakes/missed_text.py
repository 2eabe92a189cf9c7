"""A missed question as Rich content."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from studyknn.questions.choice import written
from studyknn.services.mistakes.reading import Missed, TriedPart, Try
from studyknn.tui.render import choice_text, problem_text
from studyknn.wording import one_line, printable

Blocks = Sequence[RenderableType]


def in_brief(missed: Missed, mistake: str) -> Text:
    """What went wrong, for under the list."""
    if missed.givens is None:
        return Text(missed.remark, "muted")
    if slip := missed.slip(mistake):
        return Text.assemble((f"{slip.example} ", "muted"), (printable(slip.advice), "hard"))
    if missed.choice and missed.attempt and missed.attempt.mistakes:
        return Text(one_line(f"You {'; '.join(missed.attempt.mistakes)}."), "muted")
    if missed.choice:
        return Text(f"The answer was {written(missed.choice.question.right)}.", "muted")
    return Text(one_line(missed.givens.problem().question), "muted")


def body_and_head(missed: Missed, mistake: str) -> tuple[Blocks, Blocks]:
    remark = [Text(missed.remark, "hard")] if missed.remark else []
    if missed.givens is None:
        return [Text(missed.typed_in_words)], remark
    if missed.choice:
        question, picked = missed.choice.question, missed.choice.picked
        head = [*remark, *choice_text.verdict(question, picked)]
        return choice_text.marked(question, picked), head
    on_the_way = [
        Text.assemble((f"{slip.example} ", "muted"), (printable(slip.advice), "hard"))
        for slip in missed.slips_on_the_way
    ]
    problem = missed.givens.problem()
    wrong = [part.name for part, tries in missed.parts if not all(it.is_right for it in tries)]
    if (slip := missed.slip(mistake)) and slip.part.name in wrong:
        wrong = [slip.part.name]
    verdicts: Blocks = [*remark, _answers(missed.parts), *on_the_way]
    return problem_text.marked(problem, verdicts, problem.step_for(wrong))


def _answers(parts: Sequence[TriedPart]) -> Table:
    """Advice stands by the try that earned it, since it begins with words such as "That is"."""
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    for part, tries in parts:
        line = Text()
        for at, tried in enumerate(tries):
            line.append("Then " if at else "You gave ", "muted").append(_try(tried))
        if not (tries and tries[-1].is_right):
            line.append("The answer is ", "muted").append(printable(part.shown), "bold")
        table.add_row(Text(printable(part.label), "accent"), line)
    return table


def _try(tried: Try) -> Text:
    sign = problem_text.SIGNS.get(tried.mark.verdict, Text("?", "hard.bold"))
    advice = f"{printable(tried.advice)} " if tried.advice else ""
    return Text.assemble(one_line(tried.typed), " ", sign, " ", (advice, "hard"))
