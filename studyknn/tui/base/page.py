"""What every full screen has: a title, a body, a line of keys, and help."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from studyknn.tui.base.app import BaseApp
from studyknn.tui.base.input_line import Timed
from studyknn.tui.base.screen import BaseScreen
from studyknn.tui.widgets.bars import KeyBar, TitleBar
from studyknn.tui.widgets.keys import Key, Keys

BACK = Key("escape", "back", "back")
HELP = Key("?,f1", "help", "help")
QUIT = Key("q", "app.quit", "quit")


class Page(BaseScreen[Any], Timed):
    """Its bar starts as the keys that have a label. `key_bar.set` shows others."""

    ABOUT: ClassVar[str] = ""
    KEYS: ClassVar[Keys] = [BACK, HELP, QUIT]

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.title_bar = TitleBar()
        self.title_bar.set(self.TITLE or "")
        self.key_bar = KeyBar(id="key-bar")
        self.key_bar.set([*self.labelled_keys(), BACK, HELP])

    def compose(self) -> ComposeResult:
        yield Vertical(self.title_bar, *self.body(), self.key_bar, id="page")

    def body(self) -> Iterable[Widget]:
        return ()

    def plan_changed(self) -> None:
        """An exam's plan was made again, or a followed folder brought cards."""

    def leave(self, go: Callable[[], None]) -> None:
        """A page with unsaved text asks before it calls `go`."""
        go()

    def reopened(self) -> "Page | None":
        """The page that carries this one's unsaved text into a collection that was replaced."""
        return None

    def action_back(self) -> None:
        self.leave(self.app.go_back)

    def action_help(self) -> None:
        from studyknn.tui.base.help import HelpDialog

        self.app.push_screen(HelpDialog(self.ABOUT, self.KEYS))


def open_pages(app: BaseApp) -> list[Page]:
    return [screen for screen in app.screen_stack if isinstance(screen, Page)]
