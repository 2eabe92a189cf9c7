"""A worksheet and its answer key, as Markdown, HTML or JSON."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from textwrap import indent
from typing import NamedTuple

from studyknn.markup.html import of_text
from studyknn.model.cards import Level
from studyknn.pages import svg
from studyknn.pages.card_html import LoadPicture, card_html, no_picture
from studyknn.pages.html import render
from studyknn.pages.markdown import escaped
from studyknn.questions.choice_kind import ChoiceKind
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Grid, Part, Problem
from studyknn.wording import counted


class ExamCover(NamedTuple):
    """What makes a worksheet a mock exam."""

    summary: str
    marks: list[dict[str, int]]  # for each question, by part
    marking: str  # how to have it marked, which states the options that drew it


class Worksheet(NamedTuple):
    versions: list[list[Kind]]
    level: Level
    seed: int
    exam: ExamCover | None = None
    load_picture: LoadPicture = no_picture

    @property
    def title(self) -> str:
        return "Mock exam" if self.exam else "Worksheet"

    def marks(self, number: int) -> int:
        return sum(self.exam.marks[number - 1].values()) if self.exam else 0

    def heading(self, number: int, givens: Kind) -> str:
        """In an exam, a question's title would give its method away."""
        if self.exam:
            return f"Question {number} ({counted(self.marks(number), 'mark')})"
        return f"{number}. {givens.title}"

    def note(self, number: int, part: Part) -> str:
        """What stands by a part's blank. An exam's answers are handed in under the parts' names."""
        if self.exam is None or len(self.exam.marks[number - 1]) == 1:
            return part.form.expects
        marks = counted(self.exam.marks[number - 1][part.name], "mark")
        return f'"{part.name}": {part.form.expects}, {marks}'

    def titled(self, title: str) -> Iterator[tuple[str, list[Kind]]]:
        for number, version in enumerate(self.versions, 1):
            yield f"{title}, version {number}" if len(self.versions) > 1 else title, version


def as_html(sheet: Worksheet, *, questions: bool, key: bool) -> Iterator[str]:
    def figure(problem: Problem, marked: bool) -> str:
        drawn = problem.picture(marked)
        if drawn is None:
            return ""
        # A square plot is only as wide as it is tall, and its points need room for their names.
        is_scatter = len(drawn.plots) == 1 and drawn.plots[0].square
        return svg.draw(drawn, 280, 230 if is_scatter else 200)

    as_card = partial(card_html, load_picture=sheet.load_picture)
    return render(
        "worksheet.html",
        sheet=sheet,
        questions=questions,
        key=key,
        figure=figure,
        card_lines=partial(_card_lines, as_card),
        card_html=as_card,
    )


def _card_lines(as_card: Callable[[str], str], givens: Kind) -> list[str]:
    """The HTML of a question that a card words, with its figures. A built-in kind has none."""
    if isinstance(givens, ChoiceKind):
        return givens.lines(as_card)
    problem = givens.problem()
    if not problem.is_card_text:
        return []
    return [as_card(problem.question), *map(of_text, problem.instructions)]


def as_json(sheet: Worksheet, *, questions: bool, key: bool) -> Iterator[str]:
    separator = "[\n"
    for number, version in enumerate(sheet.versions, 1):
        for at, givens in enumerate(version, 1):
            problem = givens.solved_json()
            problem |= {"level": sheet.level, "version": number, "seed": sheet.seed}
            if sheet.exam:
                problem |= {"marks": sheet.marks(at), "part_marks": sheet.exam.marks[at - 1]}
            if not key:
                del problem["answers"], problem["steps"], problem["seed"]
            yield separator + json.dumps(problem, ensure_ascii=False)
            separator = ",\n"
    yield "\n]\n"


def as_markdown(sheet: Worksheet, *, questions: bool, key: bool) -> Iterator[str]:
    for title, version in sheet.titled(sheet.title) if questions else ():
        yield f"# {title}\n\n"
        if sheet.exam:
            yield f"{sheet.exam.summary}\n\n{escaped(sheet.exam.marking)}\n\n"
        for number, givens in enumerate(version, 1):
            problem = givens.problem()
            wording = escaped(problem.wording).replace("\n", "  \n")  # keeps its line breaks
            yield f"## {sheet.heading(number, givens)}\n\n{wording}\n\n"
            yield from map(_table, problem.grids)
            if problem.sketch:
                yield f"```\n{problem.sketch}\n```\n\n"
            for part in problem.parts:
                yield f"- {part.label} ({sheet.note(number, part)}): \\_\\_\\_\\_\\_\\_\n"
            yield "\n"
    for title, version in sheet.titled("Answer key") if key else ():
        yield f"# {title}\n\nLevel {sheet.level}, seed {sheet.seed}.\n\n"
        for number, givens in enumerate(version, 1):
            problem = givens.problem()
            yield f"## {sheet.heading(number, givens)}\n\n"
            yield from (f"- {part.label}: **{escaped(part.shown)}**\n" for part in problem.parts)
            yield "\n"
            for at, step in enumerate(problem.working, 1):
                margin = " " * len(f"{at}. ")
                sentence = escaped(step.sentence).replace("\n", f"  \n{margin}")
                yield f"{at}. {sentence}\n"
                if step.table:
                    yield "\n" + indent(_table(step.table), margin)
            yield "\n"


def _table(grid: Grid) -> str:
    if grid.drawn:
        return "".join(f"{line.rstrip()}\n" for line in ["```", *grid.lines(), "```", ""])
    header = grid.header or [""] * len(grid.rows[0])
    rows = [header, [":--", *["--:"] * (len(header) - 1)], *grid.rows]
    return "".join(f"| {' | '.join(map(escaped, row))} |\n" for row in rows) + "\n"
