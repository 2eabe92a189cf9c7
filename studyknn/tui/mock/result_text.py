"""A marked paper as Rich content."""

from collections.abc import Iterator, Sequence

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, RenderableType
from rich.table import Table
from rich.text import Text

from studyknn.model.days import to_date
from studyknn.model.mock import PastPaper
from studyknn.questions.choice_exercise import ChoiceExercise
from studyknn.questions.marking import Verdict
from studyknn.services.mock.results import Marked, PartResult, Result, TopicScore
from studyknn.tui.render import choice_text, problem_text
from studyknn.tui.render.charts import meter
from studyknn.wording import counted, marks_out_of, one_line, percent, printable, time_spent

_PAST_SHOWN = 10
_TWO_COLUMNS_FROM = 70  # cells
_METER = 6


def score(result: Result) -> list[RenderableType]:
    stored, out_of = result.paper.stored, result.paper.out_of
    line = Text.assemble(
        (
            f"{marks_out_of(result.score, out_of)} marks, {percent(result.score / out_of)}",
            "heading",
        ),
        f" in {time_spent(sum(question.duration for question in stored))}",
    )
    if unseen := sum(not question.reached for question in stored):
        line.append(f", with {counted(unseen, 'question')} not reached", "muted")
    return [line, Text(), _Topics(result.topics)]


def past_scores(past: Sequence[PastPaper]) -> list[RenderableType]:
    """Nothing if there are none."""
    if not past:
        return []
    scores = []
    for each in reversed(past[-_PAST_SHOWN:]):
        day = to_date(each.day)
        scores.append(
            Text.assemble((percent(each.share), "bold"), (f" {day.day} {day:%b}", "muted"))
        )
    return [Text(), Text("Your papers, the latest first", "heading"), Columns(scores, (0, 3))]


def title(number: int, marked: Marked) -> str:
    stored = marked.question.stored
    about = one_line(stored.topic) if marked.question.choice else marked.question.givens.title
    return f"Question {number} · marks: {marks_out_of(marked.earned, stored.marks)} · {about}"


def body_and_head(marked: Marked) -> tuple[list[RenderableType], list[RenderableType]]:
    exercise = marked.exercise
    if isinstance(exercise, ChoiceExercise):
        question, picked = exercise.question, exercise.picked
        return choice_text.marked(question, picked), choice_text.verdict(question, picked)
    table = Table.grid(padding=(0, 1))
    for _ in range(3):
        table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for each in marked.parts:
        line = problem_text.correction(each.part, each.typed)
        if each.feedback:
            line.append(f" {printable(each.feedback)}", "hard")
        earned = Text(f"{each.earned:g}/{each.marks}")
        table.add_row(_sign(each), earned, Text(f"{each.part.label} "), line)
    missed = [each.part.name for each in marked.parts if each.earned < each.marks]
    return problem_text.marked(exercise.problem, [table], exercise.problem.step_for(missed))


def _sign(part: PartResult) -> Text:
    if part.mark and part.earned:
        return problem_text.SIGNS.get(part.mark.verdict, Text("≈", "hard.bold"))
    return problem_text.SIGNS[Verdict.WRONG]


class _Topics:
    """In two columns, unless there is height for one."""

    def __init__(self, topics: Sequence[TopicScore]) -> None:
        self._topics = topics

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Table]:
        topics = self._topics
        if len(topics) + 3 <= options.max_height or options.max_width < _TWO_COLUMNS_FROM:
            yield _table(topics, 4 * _METER if options.max_width >= _TWO_COLUMNS_FROM else _METER)
            return
        half = (len(topics) + 1) // 2
        both = Table.grid(padding=(0, 3))
        both.add_row(_table(topics[:half], _METER), _table(topics[half:], _METER))
        yield both


def _table(topics: Sequence[TopicScore], width: int) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(overflow="fold")
    table.add_column(width=width)
    table.add_column(justify="right", no_wrap=True)
    for each in topics:
        marks = Text(marks_out_of(each.score, each.out_of))
        table.add_row(Text(one_line(each.topic)), meter(each.score / each.out_of, width), marks)
    return table
