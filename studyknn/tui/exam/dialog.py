"""Setting or clearing an exam."""

from collections.abc import Iterable, Iterator
from functools import partial

from rich.text import Text
from textual.containers import Horizontal
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Label

from studyknn.model.dates import read_coming_day
from studyknn.model.days import to_date
from studyknn.model.errors import UserError
from studyknn.model.exam import Exam
from studyknn.model.notes import Deck
from studyknn.model.progress import Progress
from studyknn.services.collection import Collection
from studyknn.services.exam import exam_plan
from studyknn.tui.base.dialog import CANCEL, Dialog
from studyknn.tui.dialogs.working import Working
from studyknn.tui.widgets.keys import Key

_ADVICE = (
    "Until the exam, the daily review of its decks follows a plan that leaves you the most on the "
    "day. Other decks go on as usual."
)


class ExamDialog(Dialog[None]):
    AUTO_FOCUS = "Input"
    KEYS = [
        Key("enter", "plan", "plan", priority=True),
        Key("tab", "app.focus_next", "next", priority=True),
        Key("ctrl+r", "clear", "remove the exam", priority=True),
        CANCEL,
    ]

    def __init__(self) -> None:
        super().__init__("Exam", [Text(_ADVICE), Text()])
        self._date = Input(placeholder="23 Jan, Friday, in 3 weeks, or YYYY-MM-DD", compact=True)
        self._minutes = Input("20", compact=True)
        self._decks = Input(placeholder="all; or some, with ; between", compact=True)
        self._left_out = Input(placeholder="none; or some decks, with ; between", compact=True)
        self._days_off = Input(placeholder="none; or Sunday, 24 Dec to 26 Dec", compact=True)

    def fields(self) -> Iterable[Widget]:
        fields = {
            "Date": self._date,
            "Minutes a day": self._minutes,
            "Decks": self._decks,
            "Leave out": self._left_out,
            "Days off": self._days_off,
        }
        for name, field in fields.items():
            yield Horizontal(Label(name), field, classes="fields")

    def on_mount(self) -> None:
        with self.app.reporting():
            self._decks.suggester = self._left_out.suggester = SuggestFromList(
                [deck.path[-1] for deck in self.app.collection.decks()], case_sensitive=False
            )
            if found := exam_plan.status(self.app.collection):
                self._date.value = str(to_date(found.exam.day))
                self._date.select_all()  # as the other fields do when they are reached
                self._minutes.value = str(found.exam.minutes)
                self._decks.value = "; ".join(found.decks)
                self._left_out.value = "; ".join(found.left_out)
                self._days_off.value = ", ".join(found.days_off)

    def action_plan(self) -> None:
        collection = self.app.collection
        day = read_coming_day(self._date.value, collection.now().day)
        minutes = self._minutes.value.strip()[:9]
        if not minutes.isdecimal():
            raise UserError(f'"{minutes}" is not a number of minutes; give one such as 20.')
        decks, left_out = self._named(self._decks, "all"), self._named(self._left_out, "none")
        days_off = [self._days_off.value]
        exam = exam_plan.checked(collection, day, int(minutes), decks, days_off, left_out)
        self.app.switch_screen(Working("Exam", partial(_plan, collection, exam)))

    def action_clear(self) -> None:
        exam_plan.clear(self.app.collection)
        self.dismiss()

    def _named(self, field: Input, blank: str) -> list[Deck]:
        names = [name.strip() for name in field.value.split(";")]
        names = [name for name in names if name.lower() not in ("", blank)]
        return list(filter(None, map(self.app.collection.find_deck, names)))


def _plan(collection: Collection, exam: Exam, progress: Progress) -> Iterator[str]:
    exam_plan.set_exam(collection, exam, progress)
    if found := exam_plan.status(collection):
        yield from found.lines(collection.settings.desired_retention)
        yield from found.details
