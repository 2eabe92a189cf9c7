"""What the lab and its missions share: an experiment's picture and panel, moved by key or mouse."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar

import numpy as np
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.containers import Horizontal
from textual.timer import Timer
from textual.widget import Widget
from threadpoolctl import threadpool_limits

from studyknn.engine.checks import Floats
from studyknn.figures.lab.bench import Bench, Experiment, Readout, RefusedError
from studyknn.figures.shapes import Plot
from studyknn.tui.base.page import Page
from studyknn.tui.lab.panel import panel_text
from studyknn.tui.render.figure_text import legend_item, segments, uses_colour
from studyknn.tui.render.painter import Painting
from studyknn.tui.widgets.keys import Key, Keys
from studyknn.tui.widgets.lines import Lines
from studyknn.wording import one_line

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_MARGINS = 6  # columns beside the caption
_SETTLE_SECONDS = 0.08
_AT_ONCE_POINTS = 500  # with no more, slow readouts are quick enough to come with the picture

MOVE = Key("arrows", label="move", help="Move ★; faster with shift. Or click and drag")


class _Picture(Lines):
    plot: Plot | None = None
    painting: Painting | None = None

    def content(self) -> RenderableType:
        return self

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        if self.plot and self.size.width >= 16 and self.size.height >= 5:
            self.painting = Painting(self.plot, *self.size, colour=uses_colour(console), fill=True)
            yield from segments(self.painting.cells, console)


class BenchScreen(Page):
    KEYS: ClassVar[Keys] = [
        *(Key(key, f"move({x}, {y})") for key, (x, y) in _ARROWS.items()),
        *(Key(f"shift+{key}", f"move({x * 6}, {y * 3})") for key, (x, y) in _ARROWS.items()),
    ]

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(classes="wide")
        self.experiment = experiment
        self._picture = _Picture(id="picture")
        self._panel, self._notes = Lines(id="panel"), Lines(classes="note")
        self._readouts: list[Readout] = []
        self._slow: list[Readout] = []
        self._refusal = ""
        self._dragging = False
        self._stale = False
        self._settling: Timer | None = None

    @property
    def bench(self) -> Bench:
        return self.experiment.bench

    def settings(self) -> list[list[Readout]]:
        """The panel's groups. Only the keys that they show can be pressed."""
        raise NotImplementedError

    def slow_readouts(self) -> list[Readout]:
        return self.experiment.slow_readouts()

    def footnote(self) -> str:
        """Shown where the experiment has no caption."""
        return ""

    def body(self) -> Iterable[Widget]:
        return Horizontal(self._picture, self._panel), self._notes

    def on_mount(self) -> None:
        # On a busy machine threads made a redraw up to eight times as slow. No screen needs them.
        threadpool_limits(1, "blas")
        self._redraw()

    def on_key(self, event: events.Key) -> None:
        """Each experiment has keys of its own."""
        key = {"=": "+", "_": "-", ",": "<", ".": ">"}.get(event.character or "", event.character)
        if key and key in self.experiment.controls():
            self.action_press(key)

    def action_press(self, key: str) -> None:
        for group in self.settings():
            for setting in group:
                if key in setting.keys:
                    self.change(setting.keys[key])
                    return

    def action_move(self, across: int, up: int) -> None:
        if (painting := self._picture.painting) and self.bench.has_cursor:
            low, high = np.array([painting.x.range, painting.y.range]).T
            moved = self.bench.query + painting.step * [across, up]
            inside = moved.clip(low + painting.step / 2, high - painting.step / 2)
            self.change(partial(self.bench.move_query, inside))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        painting, position = self._picture.painting, self._position(event)
        if painting is None or position is None:
            return
        if event.button == 3:
            self.right_click(position)
        else:
            self._dragging = True
            self.change(partial(self.bench.start_drag, position, painting.step))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and (position := self._position(event)) is not None:
            self.change(partial(self.bench.move_query, position))

    def on_mouse_up(self) -> None:
        if self._dragging:
            self._dragging = False
            self.change(self.bench.end_drag)

    def right_click(self, position: Floats) -> None:
        """Nothing, unless the screen lets points be added."""

    def change(self, control: Callable[[], None]) -> None:
        """Keys only change settings. One redraw, a moment later, serves all that were waiting."""
        axes, self._refusal = (self.bench.x, self.bench.y), ""
        with self.app.reporting():
            try:
                control()
            except RefusedError as error:
                self._refusal = str(error)
        if axes != (self.bench.x, self.bench.y):
            # It shows other data, so it can place no key or click.
            self._picture.painting = None
        if not self._stale:
            self._stale = True
            # Not a Textual timer, which never fires if its moment passes while it is being set.
            asyncio.get_running_loop().call_later(0.002, self.call_next, self._redraw)

    def _position(self, event: events.MouseEvent) -> Floats | None:
        painting, cell = self._picture.painting, event.screen_offset - self._picture.region.offset
        return painting.position(*cell) if painting and self.bench.has_cursor else None

    def _redraw(self) -> None:
        self._stale = False
        self.experiment.caption_width = self.app.size.width - _MARGINS
        figure, self._readouts = self.experiment.view()
        self._picture.plot = figure.plots[0]
        self._picture.redraw()
        self._show_notes(Text("  ").join(map(legend_item, figure.legend)), figure.caption)
        if self._settling:
            self._settling.stop()
        if len(self.bench.data.points) <= _AT_ONCE_POINTS:
            self._settle()
        else:
            self._show_panel([readout._replace(value="…") for readout in self._slow])
            self._settling = self.set_timer(_SETTLE_SECONDS, self._settle)

    def _show_notes(self, legend: Text, caption: str) -> None:
        if self.experiment.finished:
            caption += " Press + to replay."
        rows = [Text(one_line(row)) for row in (caption or self.footnote()).split("\n")]
        if self._refusal:
            rows[-1] = Text(self._refusal, "hard")
        self._notes.styles.height = 1 + len(rows)
        self._notes.show(Text("\n", no_wrap=True, overflow="ellipsis").join([legend, *rows]))

    def _settle(self) -> None:
        self._slow = self.slow_readouts()
        self._show_panel(self._slow)

    def _show_panel(self, slow: list[Readout]) -> None:
        self._panel.show(panel_text(self.settings(), self._readouts + slow))
