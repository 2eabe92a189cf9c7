"""The list of mistakes, the most frequent first."""

from collections.abc import Iterable

from rich.text import Text
from textual.widget import Widget

from studyknn.model.errors import UserError
from studyknn.services.mistakes import notebook, reading
from studyknn.services.mistakes.notebook import Group
from studyknn.services.mistakes.reading import Missed
from studyknn.tui.base.page import BACK, HELP
from studyknn.tui.mistakes import missed_text
from studyknn.tui.mistakes.missed import MissedScreen
from studyknn.tui.mistakes.retrying import ABOUT, RETRY_KEYS, RetryPage
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.lines import Lines, Spread
from studyknn.tui.widgets.rows import Rows
from studyknn.wording import one_line

_WIDTHS = [6, 9]
_OPEN = Key("enter,space", "open", "see it worked", "Its questions, worked", priority=True)
_EMPTY = "Each question that you miss is kept here with its working, to try again."


class NotebookScreen(RetryPage):
    ABOUT = ABOUT
    AUTO_FOCUS = "Rows"
    KEYS = [Key("↑ ↓", help="Choose a mistake"), _OPEN, *RETRY_KEYS]

    def __init__(self) -> None:
        super().__init__()
        self._groups: list[Group] = []
        self._rows = Rows(self._cells, _WIDTHS)
        self._note = Lines(classes="note")

    def body(self) -> Iterable[Widget]:
        headings = Lines(classes="columns")
        headings.show(Spread(Text("Mistake"), Text("Times"), Text("Put right"), widths=_WIDTHS))
        return headings, self._rows, self._note

    def on_screen_resume(self) -> None:
        with self.app.reporting():
            found = notebook.gather(self.app.collection)
            # A retry may change the order, and the cursor stays with its mistake.
            keys = [group.key for group in found.groups]
            if self._groups and self._group.key in keys:
                self._rows.cursor = keys.index(self._group.key)
            self._groups = found.groups
            self.title_bar.set("Mistakes", Text(found.summary, "muted"))
            self.key_bar.set([*(self.labelled_keys() if found.groups else []), BACK, HELP])
            self._rows.set_count(len(found.groups))

    def on_rows_moved(self) -> None:
        with self.app.reporting():
            if self._groups:
                self._note.show(missed_text.in_brief(self.chosen(), self._group.mistake))
            else:
                self._note.show(Text(_EMPTY, "muted"))

    async def on_rows_clicked(self, event: Rows.Clicked) -> None:
        if event.twice:
            await self.run_action("open")

    def action_open(self) -> None:
        self.app.push_screen(MissedScreen(self._group))

    def chosen(self) -> Missed:
        return reading.read(self.app.collection, self._group.misses[self._group.first_open])

    @property
    def _group(self) -> Group:
        if not self._groups:
            raise UserError("There are no mistakes yet.")
        return self._groups[self._rows.cursor]

    def _cells(self, index: int) -> list[Text]:
        group = self._groups[index]
        times, still_open = len(group.misses), group.still_open
        name = Text.assemble(
            (one_line(group.mistake), "hard" if still_open else "muted"),
            (" · ", "muted"),
            (group.title, "" if still_open else "muted"),
        )
        done = Text(f"{times - still_open:,}") if still_open else Text("✓ all", "good")
        return [name, Text(f"{times:,}"), done]
