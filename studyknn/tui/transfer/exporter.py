"""Exporting from inside the app."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.widget import Widget

from studyknn.services.files import choose_format, typed_path
from studyknn.services.progress.summary import Scope
from studyknn.services.transfer import exporting
from studyknn.tui.base.page import Page
from studyknn.tui.dialogs.prompts import AskText, Confirm
from studyknn.tui.dialogs.working import Working
from studyknn.tui.widgets.choices import Choices
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.lines import Spread
from studyknn.wording import listed, printable

_CHOICES = [
    ("A report to read or print", "by-day", "progress.html"),
    ("Progress by day", "by-day", "progress-by-day.csv"),
    ("Progress by deck", "by-deck", "progress-by-deck.csv"),
    ("Progress by card", "by-card", "progress-by-card.csv"),
    ("Progress by kind of question", "by-kind", "progress-by-kind.csv"),
    ("Every answer", "reviews", "reviews.csv"),
    ("Cards, for Anki, with their history", "cards", "cards.apkg"),
    ("Cards, as a Markdown deck", "cards", "cards.md"),
    ("Cards, as a table", "cards", "cards.csv"),
]


class Exporter(Page):
    ABOUT = "Choose what to write, then name the file. Its ending sets the format."
    AUTO_FOCUS = "Choices"
    KEYS = [[Key("↑ ↓"), Key("enter", "choose", "choose", help="Choose")]]

    def __init__(self, scope: Scope | None = None) -> None:
        super().__init__()
        self._scope = scope or Scope()
        self.title_bar.set("Export", Text(self._scope.in_words, "muted"))
        only_cards = self._scope.card_ids is not None
        self._choices = [each for each in _CHOICES if each[1] == "cards" or not only_cards]
        lines = [Spread(Text(title), Text(name, "muted")) for title, _, name in self._choices]
        self._list = Choices(*lines, classes="box")

    def body(self) -> Iterable[Widget]:
        return [self._list]

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        title, what, name = self._choices[self._list.highlighted or 0]
        try:
            place = f"It goes in {Path.cwd()} unless you name a folder."
        except OSError:
            place = "Name its folder too, as the working folder no longer exists."
        advice = f"The file to write, as {listed(exporting.FORMATS[what], 'or')}. {place}"
        self.app.push_screen(AskText(title, printable(advice), partial(self._write, what), name))

    def _write(self, what: str, typed: str) -> None:
        target = typed_path(typed)
        choose_format(None, target, exporting.FORMATS[what])
        export = partial(exporting.export, self.app.collection, what, self._scope, None, target)
        start = partial(self.app.switch_screen, Working("Export", export))
        # Unlike Path.exists, this never raises: the export itself says what is wrong with a name.
        if os.path.exists(target):  # noqa: PTH110
            question = Confirm("Export", f"{target} exists.", start, "replace it", "keep it")
            self.app.push_screen(question)
        else:
            start()
