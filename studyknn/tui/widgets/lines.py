"""A fixed-size piece of Rich text. Changing it repaints it and lays nothing out again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import Console, ConsoleOptions, RenderableType
from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from studyknn.tui.guard import reported


def to_strips(widget: Widget, content: RenderableType, width: int, room: int) -> list[Strip]:
    """`room` tells content that can grow, such as a figure, how many rows are free."""
    console = widget.app.console
    options = replace(
        console.options.update(width=max(width, 1), markup=False, highlight=False), max_height=room
    )
    lines = []
    with reported(widget):
        lines = console.render_lines(content, options, style=widget.rich_style)
    return [Strip(line, width) for line in lines]


class Spread:
    """One line with the others at its end, and `left` cut short if it must be.

    Not a Rich table, which made the title and each row of a list several times slower to draw.
    """

    def __init__(self, left: Text, *others: Text, widths: Sequence[int | None] = (None,)) -> None:
        self._left, self._right = left.copy(), Text()
        for text, width in zip(others, widths, strict=True):
            cell = text.copy()
            if width:
                cell.truncate(width, overflow="ellipsis")
                cell.align("left" if cell.justify == "left" else "right", width)
            self._right += Text.assemble(" ", cell)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        left = self._left.copy()
        room = max(1, options.max_width - self._right.cell_len)
        left.truncate(room, overflow="ellipsis", pad=True)
        yield Text.assemble(left, self._right, no_wrap=True, overflow="crop")


def clickable(text: Text, action: str) -> Text:
    text.apply_meta({"@click": action})
    return text


class Lines(Widget):
    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._content: RenderableType = ""
        self._strips: list[Strip] | None = None
        self._drawn_for = Size()

    def show(self, content: RenderableType) -> None:
        self._content = content
        self.redraw()

    def redraw(self) -> None:
        self._strips = None
        self.refresh()

    def content(self) -> RenderableType:
        return self._content

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = None

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self._strips is None or self._drawn_for != self.size:
            self._strips, self._drawn_for = [], self.size
            with reported(self):
                self._strips = to_strips(self, self.content(), width, height)
        return self._strips[y] if y < len(self._strips) else Strip.blank(width, self.rich_style)
