"""A scrolling sheet of Rich content, whose head stays in view if it leaves room for the rest."""

from collections.abc import Sequence
from typing import Any, cast

from rich.console import RenderableType
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from studyknn.tui.picture_space import PictureSpace
from studyknn.tui.widgets.lines import to_strips

_LARGEST_PINNED_SHARE = 0.6
_FIRST_ROWS = 120  # drawn at once, so that the scrollbar of all but very long content is exact
_LEGIBLE_ROWS = 12  # for a slide, which is not made smaller to fit beside text that can scroll
_FEWEST_ROWS = 5  # for a picture that makes way for its answer


class Sheet(ScrollView, can_focus=False):
    """A block far from the view is not drawn until it comes near, and counts as one row."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._head: Sequence[RenderableType] = ()
        self._body: Sequence[RenderableType] = ()
        self._rows: list[Strip | RenderableType] = []
        self._head_rows = 0
        self._pinned_rows = 0
        self._laid_out_for: Size | None = None
        self._go_to_body = False
        self._shrinks = False
        self._spaces = PictureSpace(self._draw_picture), PictureSpace(self._draw_picture)

    @property
    def has_pictures(self) -> bool:
        return any(space.count for space in self._spaces)

    @property
    def text_comes_first(self) -> bool:
        """Whether the body's pictures shrink further, so that all of its text is in view."""
        return False

    def show(self, body: Sequence[RenderableType], head: Sequence[RenderableType] = ()) -> None:
        """A head too long to pin is scrolled until the body starts in view."""
        self._head, self._body, self._go_to_body = head, body, True
        if self._shrinks:
            self._shrinks, self.styles.max_height = False, None
        self.redraw()

    def shrink_to_content(self) -> None:
        """Until the next `show`, so that in a tall window the answer fields stay by the data."""
        self._shrinks = True
        if self.size and self.screen.has_class("-tall"):
            width, room = self.size.width - 1, self.screen.size.height
            rows = sum(len(to_strips(self, block, width, room)) for block in self._body)
            self.styles.max_height = rows + self.styles.gutter.height
        else:
            self.styles.max_height = None

    def redraw(self) -> None:
        self._laid_out_for = None
        self._lay_out()
        self.refresh()

    def scroll_lines(self, count: int) -> None:
        self.scroll_to(y=self.scroll_y + count, animate=False)

    def on_resize(self) -> None:
        if self._shrinks:
            self.shrink_to_content()
        self._lay_out()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self._laid_out_for == self.size:
            self._scroll_to_row(round(new_value), stay_at_end=new_value >= self.max_scroll_y > 0)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._laid_out_for = None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        most, needed = viewport.height - 4, 0  # a dialog's border and keys take four rows
        for block in [*self._head, *self._body]:
            needed += len(to_strips(self, block, width - 1, 0))
            if needed >= most:
                return most
        return needed

    def render_line(self, y: int) -> Strip:
        self._lay_out()
        index = y if y < self._pinned_rows else y + self.scroll_offset.y
        row = self._rows[index] if index < len(self._rows) else None
        strip = row if isinstance(row, Strip) else Strip([])
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    def _lay_out(self) -> None:
        if self._laid_out_for == self.size or not self.size:
            return
        self._laid_out_for = self.size
        height = self.size.height
        self._draw_first_rows(0, 0)
        if self.has_pictures:
            self._draw_first_rows(*self._rows_for_pictures())
        for space in self._spaces:  # for any that lie further down
            space.rows = space.rows or min(_LEGIBLE_ROWS, height)
        pinned = self._head_rows <= height * _LARGEST_PINNED_SHARE
        self._pinned_rows = self._head_rows if pinned else 0
        top = self.scroll_offset.y
        if self._go_to_body:
            self._go_to_body = False
            top = 0 if pinned else max(0, self._draw_up(self._head_rows) - height // 2)
        self._scroll_to_row(top)

    def _draw_first_rows(self, head_picture_rows: int, body_picture_rows: int) -> None:
        self._spaces = (
            PictureSpace(self._draw_picture, head_picture_rows),
            PictureSpace(self._draw_picture, body_picture_rows),
        )
        self._rows, self._head_rows = [*self._head, *self._body], len(self._head)
        self._draw_down(0, max(_FIRST_ROWS, self.size.height))

    def _rows_for_pictures(self) -> tuple[int, int]:
        """For each in the head and each in the body. They share what the text leaves free."""
        width, height = self.size.width - 1, self.size.height
        in_head, in_body = (space.count for space in self._spaces)
        head_text = self._head_rows - in_head
        spare = height - len(self._rows) + in_head + in_body
        if self.text_comes_first:  # its rows have spread out into whatever was free
            with PictureSpace(self._draw_picture).offered():
                rows = sum(len(to_strips(self, each, width, 0)) for each in self._body[:height])
            return _FEWEST_ROWS, max(_FEWEST_ROWS, (height - rows + in_body) // max(1, in_body))
        for_head = max(_FEWEST_ROWS, (spare - _LEGIBLE_ROWS * in_body) // max(1, in_head))
        head_rows = head_text + for_head * in_head
        below_head = height - (head_rows if head_rows <= height * _LARGEST_PINNED_SHARE else 0)
        share = (spare - for_head * in_head) // max(1, in_body)
        # In a low preview, a line of the question and the rule come before it.
        return for_head, max(1, share, min(_LEGIBLE_ROWS, below_head, height - 2))

    def _draw_picture(self, name: str, label: RenderableType, *size: int) -> RenderableType:
        return cast("Any", self.app).gallery().draw(name, label, *size)

    def _scroll_to_row(self, top: int, *, stay_at_end: bool = False) -> None:
        """Draws the view, and a screen's worth on each side of it."""
        height = self.size.height
        top = self._draw_up(min(top, len(self._rows)))
        self._draw_down(top, top + 3 * height)
        # Content that fits always reports the same size, which spares a layout between cards.
        self.virtual_size = Size(self.size.width - 1, max(len(self._rows), height))
        last_top = self.virtual_size.height - height
        top = last_top if stay_at_end else min(top, last_top)
        if top != self.scroll_offset.y:
            self.scroll_target_y = self.scroll_y = top

    def _draw_down(self, start: int, end: int) -> None:
        index = start
        while index < min(end, len(self._rows)):
            index += self._draw(index)

    def _draw_up(self, start: int) -> int:
        """Draws what lies just above a row, and returns where that row is now."""
        index = start - 1
        while index >= max(0, start - 2 * self.size.height):
            start += self._draw(index) - 1
            index -= 1
        return start

    def _draw(self, index: int) -> int:
        """Puts a block's rows in its place, and returns how many they are."""
        block = self._rows[index]
        if isinstance(block, Strip):
            return 1
        width = self.size.width - 1  # a column is kept for a scrollbar
        in_head, in_body = self._spaces
        with (in_head if index < self._head_rows else in_body).offered():
            strips = to_strips(self, block, width, self.size.height - index)
        self._rows[index : index + 1] = strips
        if index < self._head_rows:
            self._head_rows += len(strips) - 1
        return len(strips)
