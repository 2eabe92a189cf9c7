"""Draws sharp pictures over the cells kept for them, straight after Textual has written those.

Escapes cannot travel in the cells themselves, since Textual crops them as if they were text.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from PIL import Image
from rich.console import Console
from rich.control import Control
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual.screen import Screen

from studyknn.tui.pictures import kitty
from studyknn.tui.pictures.abilities import Abilities
from studyknn.tui.pictures.cells import blanks_in
from studyknn.tui.pictures.loader import Loader, Wanted
from studyknn.tui.widgets.sheet import Sheet

_SMALLEST_COVER = 8  # in columns: nothing narrower ever lies over a sheet


class Patch(NamedTuple):
    """Rows of a picture that are in view, one below another."""

    wanted: Wanted
    x: int
    y: int
    first_row: int
    rows: int


class WithPictures(CompositorUpdate):
    """Its pictures are worked out only if it is really written."""

    def __init__(self, update: CompositorUpdate, escapes: Callable[[], str]) -> None:
        self._update, self._escapes = update, escapes

    def render_segments(self, console: Console) -> str:
        return self._update.render_segments(console) + self._escapes()


class Overlay:
    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._shown: dict[Patch, str] = {}  # with the escape that removes each; text erases sixel
        self._numbers = count(0x5D0000)  # far from those of other programs

    def escapes(self, screen: Screen[Any], update: CompositorUpdate, terminal: Abilities) -> str:
        """Those that bring the pictures up to date, once the update is written."""
        patches = _patches(screen)
        stale = [each for each in self._shown if each not in patches or _touches(update, each)]
        escapes = [self._shown.pop(patch) for patch in stale]
        for patch in patches:
            picture = None if patch in self._shown else self._loader.fitted(patch.wanted)
            if isinstance(picture, Image.Image):
                escapes.append(Control.move_to(patch.x, patch.y).segment.text)
                escapes.append(self._draw(patch, picture, terminal))
        return "".join(escapes)

    def removal(self) -> str:
        """For when the terminal is given back."""
        escapes, self._shown = "".join(self._shown.values()), {}
        return escapes

    def _draw(self, patch: Patch, picture: Image.Image, terminal: Abilities) -> str:
        assert terminal.cell is not None
        top, height = (rows * terminal.cell[1] for rows in (patch.first_row, patch.rows))
        if terminal.way == "sixel":
            height -= height % 6  # part of a band would spill into the row below
        bottom = min(top + height, picture.height)
        self._shown[patch] = ""
        if bottom <= top:
            return ""
        part = picture.crop((0, top, picture.width, bottom))
        if terminal.way == "sixel":
            return _sixel(part.tobytes(), part.size, terminal.colours)
        number = next(self._numbers)
        self._shown[patch] = kitty.delete(number)
        return kitty.encode(part, number)


@lru_cache(2)  # a picture is drawn again whenever anything on its sheet changes
def _sixel(pixels: bytes, size: tuple[int, int], colours: int) -> str:
    from studyknn.tui.pictures import sixel

    return sixel.encode(Image.frombytes("RGB", size, pixels), colours)


def _patches(screen: Screen[Any]) -> list[Patch]:
    growing: dict[tuple[Wanted, int, int, int], Patch] = {}  # by the row that would come next
    for wanted, x, y, row in _rows_in_view(screen):
        patch = growing.pop((wanted, x, y, row), Patch(wanted, x, y, row, 0))
        growing[wanted, x, y + 1, row + 1] = patch._replace(rows=patch.rows + 1)
    return list(growing.values())


def _rows_in_view(screen: Screen[Any]) -> Iterator[tuple[Wanted, int, int, int]]:
    """Of the top screen alone, and without those that a message covers in part."""
    for sheet in screen.query(Sheet):
        if not sheet.has_pictures:
            continue
        region = sheet.content_region
        for y in region.line_range:
            for start, length, wanted, row in blanks_in(sheet.render_line(y - region.y)):
                x = region.x + start
                probes = [*range(x, x + length, _SMALLEST_COVER), x + length - 1]
                if all(_top_widget(screen, each, y) is sheet for each in probes):
                    yield wanted, x, y, row


def _top_widget(screen: Screen[Any], x: int, y: int) -> object:
    return screen.get_widget_at(x, y)[0] if screen.size.contains(x, y) else None


def _touches(update: CompositorUpdate, patch: Patch) -> bool:
    """Textual writes a line of a widget from its left edge, so only a span's end tells."""
    if not isinstance(update, ChopsUpdate):
        return True
    return any(0 <= y - patch.y < patch.rows and end > patch.x for y, _, end in update.spans)
