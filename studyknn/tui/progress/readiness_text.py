"""The pages of the readiness screen."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.console import Console, ConsoleOptions, RenderableType
from rich.table import Column, Table
from rich.text import Text

from studyknn.model.days import to_date
from studyknn.services.exam.timetable import PlanDay
from studyknn.services.progress.readiness import CAVEAT, Readiness, Topic
from studyknn.tui.render import charts
from studyknn.wording import counted, one_line, percent

_TOPIC_WIDTH = 34  # the least for a topic's name, bar and score


def score(found: Readiness) -> list[RenderableType]:
    shown: list[RenderableType] = [Text(found.headline, "heading")]
    if found.score:
        shown.append(_Range(*found.score))
    shown += [Text(found.explanation), Text(CAVEAT, "muted")]
    if not found.topics:
        return shown
    skills = found.skills
    tried, mastered = sum(it.tried for it in skills), sum(it.mastered for it in skills)
    counts = f"  {tried:,} of {counted(len(skills), 'skill')} tried, {mastered:,} mastered"
    shown += [Text(), Text.assemble(("By topic", "heading"), (counts, "muted"))]
    shown.append(_Topics(found.topics))
    if found.score and found.taught_share < 0.95:
        untaught = percent(1 - found.taught_share)
        note = f"{untaught} of the marks are on what you have neither studied nor tried."
        shown += [Text(), Text(note, "muted")]
    return shown


def not_tried(found: Readiness) -> list[RenderableType]:
    topics = [topic for topic in found.topics if topic.untried_in_words]
    if not topics:
        return [Text("You have tried everything that a mock exam can ask.")]
    table = Table.grid(Column(max_width=24), Column(ratio=1), padding=(0, 2), expand=True)
    for topic in topics:
        table.add_row(Text(one_line(topic.name), "bold"), Text(topic.untried_in_words))
    return [Text("Calculations, and the number of choice or formula cards", "muted"), table]


def papers(found: Readiness) -> list[RenderableType]:
    if not found.papers:
        advice = "A mock exam is timed and marked at the end. Its scores will show here."
        return [Text("No past papers yet", "heading"), Text(), Text(advice)]
    table = Table.grid(padding=(0, 2))
    for paper in reversed(found.papers):
        table.add_row(
            str(to_date(paper.day)),
            Text(percent(paper.share), "bold", justify="right"),
            charts.meter(paper.share, 20),
            Text(f"{round(paper.score, 1):g} of {paper.out_of}", justify="right"),
            Text("on paper" if paper.by_hand else f"{paper.minutes} min", "muted"),
        )
    return [Text("Past papers, the latest first", "heading"), table]


def plan(found: Readiness, days: Sequence[PlanDay], retention: float) -> list[RenderableType]:
    exam = found.exam
    if exam is None:
        advice = "Set its date, and the daily review follows a plan that shows here day by day."
        return [Text("No exam is set", "heading"), Text(), Text(advice)]
    shown: list[RenderableType] = [Text(exam.headline, "accent")]
    if warning := exam.warning(retention):
        shown.append(Text(warning, "hard"))
    shown += [Text(" ".join(exam.details), "muted"), Text()]
    most = max((day.cards for day in days), default=0)
    return [*shown, *(_plan_day(day, day.day == found.today, most) for day in days)]


def _plan_day(day: PlanDay, is_today: bool, most: int) -> Text:
    date = Text(f"{'Today' if is_today else day.date:<11}", "bold" if is_today else "")
    if day.is_off:
        return Text.assemble(date, (f"{day.work:>11}", "muted"))
    bar = "━" * round(10 * day.cards / max(1, most))
    parts = f"{day.work:>11}  ", (f"{bar:<12}", "accent"), (day.new_work, "muted")
    return Text.assemble(date, *parts, no_wrap=True, overflow="ellipsis")


class _Range:
    """A line from no marks to all of them, with the likely range and the prediction on it."""

    def __init__(self, expected: float, low: float, high: float) -> None:
        self._shares = low, expected, high

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        last = max(1, options.max_width - 1)
        low, middle, high = (round(share * last) for share in self._shares)
        yield Text.assemble(
            ("─" * low, "faint"),
            ("━" * (middle - low) + "●" + "━" * (high - middle), "accent"),
            ("─" * (last - high), "faint"),
        )


class _Topics:
    """In two columns if there is room, read downwards."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        self._topics = topics

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Table]:
        count = 2 if options.max_width >= 2 * _TOPIC_WIDTH + 3 else 1
        width = (options.max_width - 3 * (count - 1)) // count
        rows = -(-len(self._topics) // count)
        columns = [self._topics[at : at + rows] for at in range(0, len(self._topics), rows)]
        table = Table.grid(padding=(0, 3))
        for pair in zip_longest(*columns):
            table.add_row(*(_topic(each, width) for each in pair if each))
        yield table


def _topic(topic: Topic, width: int) -> Text:
    line = Text(one_line(topic.name), no_wrap=True)
    line.truncate(width // 2 + 1, overflow="ellipsis", pad=True)
    room = width - line.cell_len
    if topic.score is None:
        words = f"{topic.tried} tried" if topic.tried else topic.score_in_words
        return line.append(words.rjust(room), "muted")
    length = max(0, room - 6)
    filled = round(topic.score * length)
    style = "good" if topic.score >= 0.7 else "hard" if topic.score >= 0.4 else "bad"
    line.append(" " + "━" * filled, style).append("─" * (length - filled), "faint")
    return line.append(f"{topic.score_in_words:>5}", "bold")
