"""One card's schedule, and every answer that led to it."""

from rich.table import Table
from rich.text import Text

from studyknn.model.cards import Rating
from studyknn.model.days import to_date
from studyknn.model.log import Event
from studyknn.model.notes import deck_title
from studyknn.services.cards import card_facts
from studyknn.services.cards.card_facts import History
from studyknn.services.collection import Collection
from studyknn.tui.base.dialog import Dialog
from studyknn.tui.render.ratings import TINTS, days_text, wait_text
from studyknn.tui.widgets.keys import Key
from studyknn.wording import counted, percent, printable, time_spent

_MISTAKES_SHOWN = 4


class HistoryDialog(Dialog[None]):
    KEYS = [Key("i,q,enter", "dismiss")]

    def __init__(self, collection: Collection, card_id: int) -> None:
        found = card_facts.history(collection, card_id)
        facts = _facts(found, collection.settings.leech_lapses)
        unanswered = Text("This card has not been answered yet.", "muted")
        log = _log(found, collection) if found.rows else unanswered
        super().__init__("Card history", [facts, Text(), log])


def _facts(found: History, leech_lapses: int) -> Table:
    card, schedule = found.card, found.card.schedule
    facts = {
        "Deck": deck_title(card.deck),
        "Tags": " ".join(card.content.tags),
        "State": _state(found),
    }
    if schedule.stability and schedule.difficulty:
        leech = ", a leech" if schedule.lapses >= leech_lapses else ""
        facts["Answers"] = f"{schedule.answers}, with {counted(schedule.lapses, 'lapse')}{leech}"
        facts["Recall now"] = percent(found.recall)
        facts["Stability"] = f"{schedule.stability:.1f} days, until recall falls to 90%"
        facts["Difficulty"] = f"{schedule.difficulty:.1f} of 10"
    facts["Level"] = found.level or ""
    commonest = found.mistakes.most_common(_MISTAKES_SHOWN)
    facts["Mistakes"] = "\n".join(f"{count}× {name}" for name, count in commonest)
    table = Table.grid(padding=(0, 2))
    for name, value in facts.items():
        if value:
            table.add_row(Text(name, "muted"), Text(printable(value)))
    return table


def _state(found: History) -> str:
    state = found.card.schedule.state.name.lower()
    if found.next_day is None:
        return state
    if found.by_plan:
        return f"{state}, back about {to_date(found.next_day)} by the exam plan"
    return f"{state}, due {to_date(found.next_day)}"


def _log(found: History, collection: Collection) -> Table:
    table = Table(
        "When", "Answer", "Took", "Next in", box=None, header_style="muted", pad_edge=False
    )
    last = next((row for row in reversed(found.rows) if row.after), None)
    for row, days in zip(reversed(found.rows), reversed(found.waits), strict=True):
        when = f"{collection.clock.local(row.at):%Y-%m-%d %H:%M}"
        if row.event is Event.RESCHEDULED:
            what = Text("Date set", "muted")
        elif row.rating is None:
            what = Text(row.event.name.partition("_")[0].title(), "muted")
        else:
            what = Text(Rating(row.rating).name.title(), TINTS[row.rating])
        if row.event is Event.PRACTICE:
            wait = "practice"
        elif days:
            wait = days_text(days, found.by_plan and row is last)
        else:
            wait = wait_text(row.after, row.at) if row.after and row.rating else ""
        table.add_row(when, what, time_spent(row.duration) if row.rating else "", wait)
    return table
