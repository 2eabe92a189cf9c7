"""The bars round every screen: title and progress above, buttons and keys below."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.progress_bar import ProgressBar
from rich.rule import Rule
from rich.text import Text

from studyknn.tui.widgets.keys import Button, Key
from studyknn.tui.widgets.lines import Lines, Spread, clickable


class TitleBar(Lines):
    _state: tuple[str, Text, float | None] = ("", Text(), None)

    def set(self, title: str, status: Text | None = None, progress: float | None = None) -> None:
        self._state = title, status or Text(), progress
        self.redraw()

    def content(self) -> RenderableType:
        title, status, progress = self._state
        line = Spread(Text.assemble(("studyknn", "heading"), ("  " + title, "bold")), status)
        return Group(line, Rule(style="faint") if progress is None else ProgressBar(1, progress))


class KeyBar(Lines):
    _keys: Sequence[Key] = ()

    def set(self, keys: Sequence[Key]) -> None:
        if keys != self._keys:
            self._keys = keys
            self.redraw()

    def content(self) -> RenderableType:
        items = [
            Text.assemble((key.name.replace("ctrl+", "^"), "key"), (f" {key.label}", "muted"))
            for key in self._keys
        ]
        for key, item in zip(self._keys, items, strict=True):
            if key.action:
                clickable(item, key.click)
        # In a narrow window the last key stays, since it is the one for help.
        while len(items) > 1 and sum(item.cell_len + 2 for item in items) - 2 > self.size.width:
            del items[-2]
        roomy = sum(item.cell_len + 3 for item in items) <= self.size.width
        return Text("   " if roomy else "  ", justify="center", no_wrap=True).join(items)


class Buttons(Lines):
    _buttons: Sequence[Button] = ()

    def set(self, buttons: Sequence[Button]) -> None:
        self._buttons = buttons
        self.redraw()

    def add(self, button: Button) -> None:
        self.set([*self._buttons, button])

    def content(self) -> RenderableType:
        width, height = self.size
        each = min(30, (width + 2) // max(1, len(self._buttons)) - 2)
        # Blank cells must not be trimmed, or the last button would lose its right side.
        indent = " " * ((width + 2 - (each + 2) * len(self._buttons)) // 2)
        rows = []
        for row in range(height):
            cells = [self._cell(button, each, row == height // 2) for button in self._buttons]
            rows.append(Text.assemble(indent, Text("  ").join(cells)))
        return Text("\n", no_wrap=True, overflow="crop").join(rows)

    def _cell(self, button: Button, width: int, labelled: bool) -> Text:
        words = f"{button.key.name}  {button.label or button.key.label}  {button.detail}"
        label = words.strip() if labelled else ""
        if len(label) > width:
            label = " ".join(label.split())
        style = f"{button.tint}.{'default' if button.default else 'button'}"
        return clickable(Text.assemble((label[:width].center(width), style)), button.key.click)
