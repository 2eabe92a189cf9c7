"""The questions of one mistake, one at a time, each with what was typed and its working."""

from collections.abc import Iterable

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from studyknn.model.days import to_date
from studyknn.services.mistakes import notebook, reading
from studyknn.services.mistakes.notebook import Group
from studyknn.services.mistakes.reading import Missed
from studyknn.tui.base.page import BACK, HELP
from studyknn.tui.mistakes import missed_text
from studyknn.tui.mistakes.retrying import ABOUT, RETRY_KEYS, RetryPage
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.sheet import Sheet
from studyknn.wording import one_line

_NEXT = Key("right,enter,space", "move(1)", "others", "The miss before", shown="← →")
_SCROLL = Key("j,down", "scroll(2)", "scroll", "Scroll", shown="j k")


class MissedScreen(RetryPage):
    ABOUT = ABOUT
    KEYS = [
        *RETRY_KEYS,
        [_NEXT, Key("left", "move(-1)", help="the one after", shown="← →")],
        _SCROLL,
        Key("k,up", "scroll(-2)"),
        Key("pagedown", "scroll(12)"),
        Key("pageup", "scroll(-12)"),
    ]

    def __init__(self, group: Group) -> None:
        super().__init__()
        self._group, self._at = group, group.first_open
        self._is_fresh = True
        self._sheet = Sheet(classes="box roomy")

    def body(self) -> Iterable[Widget]:
        return [self._sheet]

    def on_screen_resume(self) -> None:
        with self.app.reporting():
            if not self._is_fresh:
                self._follow_retries()
            self._is_fresh = False
            self._show()

    def action_move(self, by: int) -> None:
        self._at = (self._at + by) % len(self._group.misses)
        self._show()

    def chosen(self) -> Missed:
        return reading.read(self.app.collection, self._group.misses[self._at])

    def _follow_retries(self) -> None:
        shown = self._group.misses[self._at].log_id
        for group in notebook.gather(self.app.collection).groups:
            if group.key == self._group.key:
                ids = [miss.log_id for miss in group.misses]
                self._group, self._at = group, ids.index(shown) if shown in ids else 0

    def _show(self) -> None:
        group, missed = self._group, self.chosen()
        place = f"{self._at + 1:,} of {len(group.misses):,} · {to_date(missed.miss.day)} · "
        state = ("✓ put right", "good") if missed.miss.put_right else ("not yet put right", "hard")
        self.title_bar.set("Mistakes", Text.assemble((place, "muted"), state))
        title = [one_line(group.mistake)]
        if missed.givens:
            title.append(missed.givens.title)
        self._sheet.border_title = Content(" · ".join(title))
        self._sheet.show(*missed_text.body_and_head(missed, group.mistake))
        others = [_NEXT] if len(group.misses) > 1 else []
        self.key_bar.set([*RETRY_KEYS, *others, _SCROLL, BACK, HELP])
