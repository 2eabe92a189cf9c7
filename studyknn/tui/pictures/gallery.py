"""An app's pictures: which way to draw them, and what stands in a card in place of each."""

import math
import threading
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import Any
from zlib import crc32

from rich.console import Group, RenderableType
from rich.segment import Segments
from rich.text import Text
from textual._compositor import CompositorUpdate
from textual.app import App

from studyknn.services.cards import pictures
from studyknn.services.collection import Collection
from studyknn.tui.guard import reported
from studyknn.tui.pictures import abilities, cells
from studyknn.tui.pictures.abilities import Abilities, Replies
from studyknn.tui.pictures.loader import Loader, Wanted
from studyknn.tui.pictures.overlay import Overlay, WithPictures
from studyknn.tui.widgets.sheet import Sheet

_USUAL_CELL = 10, 20  # which Windows Terminal keeps to for sixel, whatever its font
_TEXT_PIXELS = 16  # of a web page, so that a picture keeps its size beside the text
_LARGEST_SIDE = {"sixel": 1000, "kitty": 2000, "blocks": 2000}  # xterm drops a larger sixel
_SPARE_PIXELS = 5  # below a picture, since sixel comes in bands of six


class Gallery:
    """It never waits for the terminal's reply: until that comes, pictures are thumbnails."""

    def __init__(self, app: App[Any], collection: Callable[[], Collection]) -> None:
        self.unsaved: Mapping[str, bytes] = {}  # the files of a card that is being written
        self._app, self._collection = app, collection
        self._setting = collection().settings.pictures
        self._loader = Loader(self._read, partial(app.call_later, self._redraw))
        self._overlay = Overlay(self._loader)
        self._terminal = self._as_set(Abilities())
        self._driver: Any = None  # once the terminal has been asked
        self._has_replied = False
        is_forced = self._setting in ("sixel", "kitty")
        is_open = self._setting == "auto" and abilities.worth_asking()
        if hasattr(app._driver, "replies") and (is_forced or is_open):
            self._driver = app._driver
            self._driver.replies = Replies(partial(app.call_later, self._hear))
            self._driver.before_leaving = self._overlay.removal
            self._driver.write(abilities.ASK_KITTY * is_open + abilities.ASK_COLOURS)
            self.measure_cells()

    def measure_cells(self) -> None:
        """Again after a change of size, which may come from a change of font."""
        if self._driver:
            self._driver.write(abilities.ASK_CELL_SIZE)

    def draw(self, name: str, label: RenderableType, columns: int, rows: int) -> RenderableType:
        way, cell, _ = self._terminal
        if way == "off" or (way == "blocks" and self._app.no_color):
            return label
        if (version := self._version(name)) is None:
            return _placeholder(label, "is not in the collection")
        (across, down), side = cell or _USUAL_CELL, _LARGEST_SIDE[way]
        box = min(columns * across, side), max(1, min(rows * down - _SPARE_PIXELS, side))
        wanted = Wanted(name, version, box, max(1, down / _TEXT_PIXELS))
        picture = self._loader.fitted(wanted)
        if picture is None:
            return Group(label, *[Text()] * (rows - 1))
        if isinstance(picture, str):
            return _placeholder(label, picture)
        size = math.ceil(picture.width / across), math.ceil((picture.height + _SPARE_PIXELS) / down)
        if way == "blocks":
            return Segments(cells.half_blocks(picture, *size))
        return Segments(cells.blanks(wanted, *size))

    def added_to(self, update: RenderableType | None) -> Any:
        """What to write in place of an update of the screen."""
        if isinstance(update, CompositorUpdate) and self._terminal.way in ("sixel", "kitty"):
            return WithPictures(update, partial(self._escapes, update))
        return update

    def close(self) -> None:
        self._loader.close()

    def _escapes(self, update: CompositorUpdate) -> str:
        with reported(self._app):
            return self._overlay.escapes(self._app.screen, update, self._terminal)
        return ""

    def _version(self, name: str) -> int | None:
        if name in self.unsaved:
            return crc32(self.unsaved[name])
        return pictures.size(self._collection(), name)

    def _read(self, name: str, version: int) -> "pictures.Picture":
        data = self.unsaved.get(name)
        return pictures.load(self._collection(), name) if data is None else pictures.read(data)

    def _as_set(self, found: Abilities) -> Abilities:
        if self._setting != "auto":
            return found._replace(way=self._setting, cell=found.cell or _USUAL_CELL)
        # Without the size of a cell, a picture could spill over the text.
        return found if found.cell else Abilities()

    def _hear(self, found: Abilities) -> None:
        terminal = self._as_set(found._replace(cell=found.cell or self._driver.cell_size()))
        if terminal != self._terminal:
            self._terminal = terminal
            self._redraw()
            if terminal.way == "sixel":  # which needs NumPy
                threading.Thread(target=import_module, args=[f"{__package__}.sixel"]).start()
        if not self._has_replied:
            self._has_replied = True
            self._app.refresh()  # a terminal may have printed a question that it did not know

    def _redraw(self) -> None:
        for screen in self._app.screen_stack:
            for sheet in screen.query(Sheet):
                if sheet.has_pictures:
                    sheet.redraw()


def _placeholder(label: RenderableType, reason: str) -> RenderableType:
    return Group(label, Text(f"This picture {reason}.", "muted"))
