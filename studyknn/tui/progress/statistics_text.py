"""The pages of the statistics screen. Each takes the figures and the room that there is."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from studyknn.markup.faces import question_line
from studyknn.model.days import to_date
from studyknn.model.notes import deck_title
from studyknn.services.progress.statistics import Statistics
from studyknn.tui.render import charts
from studyknn.wording import counted, one_line, percent, time_spent


def activity(found: Statistics, width: int, height: int) -> list[RenderableType]:
    if not found.totals.reviews:
        return _to_come("a calendar of the days you studied, with your answers and minutes on each")
    today, totals, span = found.summary.today, found.totals, found.span
    # The calendar fills the width, however short the period: a month alone shows no habit.
    recent = range(min(span.start, span.stop - 7 * ((width - charts.GUTTER) // 2 - 1)), span.stop)
    facts = {
        "Today": f"{counted(today.reviews, 'answer')}, {time_spent(today.duration)}"
        if today.reviews
        else "nothing yet",
        "Streak": counted(found.summary.streak, "day"),
        "Period": f"{counted(totals.reviews, 'answer')}, {time_spent(totals.duration)}",
    }
    shown: list[RenderableType] = [
        Text("  ").join(
            Text.assemble((f"{name} ", "muted"), (value, "bold")) for name, value in facts.items()
        ),
        charts.calendar(
            {day: each.reviews for day, each in found.summary.days.items()}, recent, width
        ),
    ]
    roomy = height >= 30
    rows = max(2, min(10, (height - (16 if roomy else 12)) // 2))
    for figure, title, style in (("reviews", "Answers", "accent"), ("minutes", "Minutes", "hard")):
        values, days_each = found.series(figure, max(1, width - charts.GUTTER))
        dated = roomy or figure == "minutes"
        ends = (str(to_date(span[0])), str(to_date(span[-1]))) if dated else None
        if roomy:
            shown.append(Text())
        note = f"means of {days_each} days" if days_each > 1 else ""
        shown += [_heading(f"{title} a day", note), charts.bars(values, width, rows, ends, style)]
    return shown


def memory(found: Statistics, width: int, height: int) -> list[RenderableType]:
    totals, later = found.totals, found.forecast[1:]  # a backlog today would flatten the rest
    aim = f"recalled after a day or more; you aim at {percent(found.desired_retention)}"
    shown: list[RenderableType] = [_heading("Retention", aim)]
    if totals.retention is None:
        shown.append(Text("This appears once cards have come back on a later day.", "muted"))
    else:
        table = Table.grid(padding=(0, 2))
        for name, count, share in totals.retention_rows:
            table.add_row(
                name,
                Text(percent(share), "bold", justify="right"),
                charts.meter(share, 20),
                Text(f"of {count:,}", "muted"),
            )
        shown.append(table)
    if totals.predicted:
        predicted, actual = percent(totals.predicted_recall), percent(totals.actual_recall)
        shown.append(Text(f"Predicted {predicted}, actual {actual}."))
    shown += [Text(), _heading("Cards", found.summary.states_in_words), Text()]
    note = f"{found.forecast[0]:,} due today, then {sum(later):,}" if any(found.forecast) else ""
    if note and found.by_plan:
        note += ", with the exam plan"
    shown.append(_heading("The next 30 days", note))
    if any(later):
        rows = max(3, min(12, height - 11))
        return [*shown, charts.bars(later, width, rows, ("tomorrow", "in 29 days"), "good")]
    return [*shown, Text("Reviews will show here as they are scheduled.", "muted")]


def topics(found: Statistics, width: int, height: int) -> list[RenderableType]:
    if not any(topic.seen for topic in found.topics):
        return _to_come("how much of each deck you would recall and get right")
    table = _table("Deck", "Seen", "Cards", "Questions", "")
    for topic in found.topics:
        chance: list[RenderableType] = [Text("–", "muted")]
        if topic.chance is not None:
            chance = [Text(percent(topic.chance), "bold"), charts.meter(topic.chance, width // 9)]
        seen = f"{topic.seen:,} of {topic.cards:,}"
        table.add_row(Text(deck_title(topic.deck)), seen, percent(topic.recall), *chance)
    note = "Cards: recall in a week. Questions: your chance at those you have tried."
    return [table, Text(), Text(note, "muted")]


def skills(found: Statistics, width: int, height: int) -> list[RenderableType]:
    if not found.kinds:
        return _to_come(
            "your accuracy, speed, level and commonest mistakes for each kind of computed question"
        )
    table = _table("Kind", "Tries", "Unaided", "Chance", "Time", "Level", "Trend")
    table.collapse_padding, table.columns[0].no_wrap = width < 100, False  # no title is cut
    for each in found.kinds:
        trend = Text(
            each.trend_in_words, "muted" if not each.trend else "good" if each.trend > 0 else "bad"
        )
        kind = Text(one_line(each.title))
        if mistakes := each.commonest_mistakes(1 if width < 100 else 3):
            kind.append("\n  " if width < 100 else "  ").append(one_line(mistakes), "hard")
        table.add_row(
            kind,
            str(each.attempts),
            percent(each.accuracy),
            Text(percent(each.chance), "bold"),
            f"{each.seconds:.0f} s",
            each.level_in_words,
            trend,
        )
    return [table]


def weakest(found: Statistics, width: int, height: int) -> list[RenderableType]:
    if not found.weakest:
        return _to_come("the cards and skills that you are likeliest to forget within a week")
    table = _table("Card or skill", "Lapses", "Chance in a week")
    for card, recall in found.weakest:
        question = question_line(card.content, card.ordinal)
        table.add_row(Text(question), str(card.schedule.lapses), percent(recall))
    return [table]


PAGES = {
    "Activity": activity,
    "Memory": memory,
    "Topics": topics,
    "Skills": skills,
    "Weakest": weakest,
}


def _to_come(what: str) -> list[RenderableType]:
    return [
        Text("Nothing to show yet", "heading"),
        Text(),
        Text(f"As you study, this page will show {what}."),
    ]


def _heading(title: str, note: str) -> Text:
    return Text.assemble((title, "heading"), (f"  {note}", "muted"))


def _table(*headers: str) -> Table:
    """The first column takes whatever room the others leave."""
    table = Table(box=None, header_style="muted", pad_edge=False, expand=True)
    for at, header in enumerate(headers):
        table.add_column(
            header,
            justify="left" if at == 0 else "right",
            no_wrap=True,
            ratio=1 if at == 0 else None,
        )
    return table
