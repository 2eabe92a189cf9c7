"""Dialogs that ask one thing: a line of text, or a yes."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input

from studyknn.tui.base.dialog import CANCEL, Dialog
from studyknn.tui.widgets.keys import Key
from studyknn.wording import printable

GO = Key("enter", "submit", "go", priority=True)
COMPLETE = Key("→", label="complete")
_YES, _NO = Key("y", "agree"), Key("n", "dismiss")


class AskText(Dialog[None]):
    """Stays open, with the text intact, if acting on it raises a user's error."""

    AUTO_FOCUS = "Input"
    KEYS = [GO, CANCEL]

    def __init__(
        self,
        title: str,
        advice: str,
        act: Callable[[str], None],
        text: str = "",
        suggester: Suggester | None = None,
    ) -> None:
        super().__init__(title, [Text(advice), Text()])
        if suggester:
            self.key_bar.set([GO, COMPLETE, CANCEL])
        self._act = act
        self._input = Input(text, compact=True, suggester=suggester, max_length=2000)

    @property
    def typed(self) -> str:
        return self._input.value

    def fields(self) -> Iterable[Widget]:
        return [self._input]

    def action_submit(self) -> None:
        self._act(self._input.value)
        if self.is_active:  # acting may have put another screen in this one's place
            self.dismiss()


class Confirm(Dialog[None]):
    KEYS = [_YES, _NO]

    def __init__(self, title: str, text: str, act: Callable[[], object], yes: str, no: str) -> None:
        super().__init__(title, [Text(printable(text))])
        self.key_bar.set([_YES._replace(label=yes), _NO._replace(label=no)])
        self._act = act

    def action_agree(self) -> None:
        self.dismiss()
        self.app.call_later(self.app.attempt, self._act)
