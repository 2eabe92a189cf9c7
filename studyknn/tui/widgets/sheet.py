"""A scrolling sheet of Rich content, whose head stays in view if it leaves room for the rest."""

from collections.abc import Sequence

from rich.console import RenderableType
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from studyknn.tui.widgets.lines import to_strips

_LARGEST_PINNED_SHARE = 0.6


class Sheet(ScrollView, can_focus=False):
    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._head: Sequence[RenderableType] = ()
        self._body: Sequence[RenderableType] = ()
        self._strips: list[Strip] = []
        self._head_rows = 0
        self._pinned_rows = 0
        self._laid_out_for: Size | None = None
        self._go_to_body = False

    def show(self, body: Sequence[RenderableType], head: Sequence[RenderableType] = ()) -> None:
        """A head too long to pin is scrolled until the body starts in view."""
        self._head, self._body, self._go_to_body = head, body, True
        self.redraw()

    def redraw(self) -> None:
        self._laid_out_for = None
        self._lay_out()
        self.refresh()

    def scroll_lines(self, count: int) -> None:
        self.scroll_to(y=self.scroll_y + count, animate=False)

    def on_resize(self) -> None:
        self._lay_out()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._laid_out_for = None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        blocks = [*self._head, *self._body]
        needed = sum(len(to_strips(self, block, width - 1, 0)) for block in blocks)
        return min(needed, viewport.height - 4)  # a dialog's border and keys take four rows

    def render_line(self, y: int) -> Strip:
        self._lay_out()
        index = y if y < self._pinned_rows else y + self.scroll_offset.y
        strip = self._strips[index] if index < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    def _lay_out(self) -> None:
        if self._laid_out_for == self.size or not self.size:
            return
        self._laid_out_for = self.size
        width, height = self.size.width - 1, self.size.height  # a column is kept for a scrollbar
        self._strips = []
        for index, block in enumerate([*self._head, *self._body]):
            self._strips += to_strips(self, block, width, height - len(self._strips))
            if index < len(self._head):
                self._head_rows = len(self._strips)
        head_rows = self._head_rows if self._head else 0
        self._pinned_rows = head_rows if head_rows <= height * _LARGEST_PINNED_SHARE else 0
        # Content that fits always reports the same size, which spares a layout between cards.
        self.virtual_size = Size(width, max(len(self._strips), height))
        if self._go_to_body:
            self._go_to_body = False
            top = 0 if self._pinned_rows else max(0, head_rows - height // 2)
            self.scroll_target_y = self.scroll_y = min(top, self.virtual_size.height - height)
