"""One card's schedule, and every answer that led to it."""

from rich.table import Table
from rich.text import Text
from textual.binding import Binding

from studyknn.model.cards import Card, Rating, Schedule
from studyknn.model.days import to_date
from studyknn.model.log import Event, LogRow
from studyknn.model.notes import deck_title
from studyknn.model.wording import counted, percent, printable, short_days, time_spent
from studyknn.services import card_facts
from studyknn.services.collection import Collection
from studyknn.tui.ratings import TINTS, wait_text
from studyknn.tui.screens.dialog import Dialog


class HistoryDialog(Dialog[None]):
    BINDINGS = [Binding("i,q,enter", "dismiss")]

    def __init__(self, collection: Collection, card_id: int) -> None:
        card, rows, recall = card_facts.history(collection, card_id)
        facts = _facts(card, recall, collection.settings.leech_lapses)
        log = (
            _log(rows, collection)
            if rows
            else Text("This card has not been answered yet.", "muted")
        )
        super().__init__("Card history", [facts, Text(), log])


def _facts(card: Card, recall: float | None, leech_lapses: int) -> Table:
    schedule = card.schedule
    facts = {
        "Deck": deck_title(card.deck),
        "Tags": " ".join(card.content.tags),
        "State": _state(schedule),
    }
    if schedule.stability and schedule.difficulty:
        leech = ", a leech" if schedule.lapses >= leech_lapses else ""
        facts["Answers"] = f"{schedule.answers}, with {counted(schedule.lapses, 'lapse')}{leech}"
        facts["Recall now"] = percent(recall)
        facts["Stability"] = f"{schedule.stability:.1f} days, until recall falls to 90%"
        facts["Difficulty"] = f"{schedule.difficulty:.1f} of 10"
    facts["Level"] = schedule.level or ""
    table = Table.grid(padding=(0, 2))
    for name, value in facts.items():
        if value:
            table.add_row(Text(name, "muted"), Text(printable(value)))
    return table


def _state(schedule: Schedule) -> str:
    due = "" if schedule.due_day is None else f", due {to_date(schedule.due_day)}"
    return schedule.state.name.lower() + due


def _log(rows: list[LogRow], collection: Collection) -> Table:
    table = Table(
        "When", "Answer", "Took", "Next in", box=None, header_style="muted", pad_edge=False
    )
    for row in reversed(rows):
        when = f"{collection.clock.local(row.at):%Y-%m-%d %H:%M}"
        if row.rating is None:
            what = Text(row.event.name.partition("_")[0].title(), "muted")
        else:
            what = Text(Rating(row.rating).name.title(), TINTS[row.rating])
        if row.event is Event.PRACTICE:
            wait = "practice"
        elif row.rating is None:
            wait = short_days(row.after.interval) if row.after and row.after.interval else ""
        else:
            wait = wait_text(row.after, row.at) if row.after else ""
        table.add_row(when, what, time_spent(row.duration) if row.rating else "", wait)
    return table
