"""Draws a figure as SVG, from the same shapes as the terminal."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from studyknn.engine.checks import Floats
from studyknn.figures.colours import CLASS_COLOURS
from studyknn.figures.shapes import (
    CLASS_TONES,
    Axis,
    Box,
    Dots,
    Figure,
    Label,
    Lines,
    Plot,
    Regions,
    Shape,
)
from studyknn.pages.lettering import FONT_SIZE, Room, Spot, text_width

_COLOURS = dict(zip(CLASS_TONES, CLASS_COLOURS["light"], strict=True)) | {
    "text": "#1d2230",
    "muted": "#586176",
    "faint": "#b3bbca",
    **{
        f"heat{level}": tint
        for level, tint in enumerate(("#e6e9ef", "#b5d6ea", "#74b1d6", "#2f88bd", "#00598c"))
    },
}
_MARKERS = {
    "●": "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "▲": "M0-5.5 5.5 4.5h-11z",
    "■": "M-4-4h8v8h-8z",
    "◆": "M0-6 6 0 0 6-6 0z",
    "▼": "M0 5.5 5.5-4.5h-11z",
    "★": "M0-8 2-2.6 7.6-2.5 3.2 1 4.7 6.5 0 3.4-4.7 6.5-3.2 1-7.6-2.5-2-2.6z",
    "─": "M-7-1h14v2h-14z",
    "│": "M-1-7h2v14h-2z",
    "┈": "M-7-1h3v2h-3zM-1.5-1h3v2h-3zM4-1h3v2h-3z",
    "┊": "M-1-7h2v3h-2zM-1-1.5h2v3h-2zM-1 4h2v3h-2z",
    "╱": "M-6 5 5-6 6-5-5 6z",
    " ": "",
}
_PLUS = "M-1-5h2v4h4v2h-4v4h-2v-4h-4v-2h4z"
_LEFT, _TOP, _BOTTOM, _RIGHT = 52, 22, 34, 10  # the least round a plot; long words take more
_LINE = 14  # from one line of text to the next
_DOT, _RING = 6, 9  # the room that a marker takes round its point
_SHADING_CELLS = 90


def draw(figure: Figure, width: int = 300, height: int = 230) -> Markup:
    """Each plot is at most this large, but for the room that long words take round it."""
    drawings = [_Drawing(plot, width, height) for plot in figure.plots]
    top = _TOP + max(drawing.title_rise for drawing in drawings)
    parts: list[str] = []
    across = 0.0
    for drawing in drawings:
        left, right = drawing.margins()
        elements = "".join(drawing.elements())
        parts.append(f'<g transform="translate({across + left:.0f} {top})">{elements}</g>')
        across += left + drawing.width + right
    rooms = [30 + text_width(entry.text) for entry in figure.legend]
    across = max(across, 240, *rooms)
    x, y = 12.0, top + max(drawing.height for drawing in drawings) + _BOTTOM + 10
    for entry, room in zip(figure.legend, rooms, strict=True):
        x, y = (12, y + 18) if x + room > across + 12 else (x, y)
        parts += [
            _marker(x, y - 4, entry.symbol, entry.tone, entry.ringed),
            _text(x + 12, y, entry.text, "muted", "start"),
        ]
        x += room
    for line in _wrapped(figure.caption, across - 8):
        y += 18
        parts.append(_text(4, y, line, "text", "start"))
    size = f'width="{across:.0f}" viewBox="0 0 {across:.0f} {y + 10:.0f}"'
    name = escape(figure.caption or f"{figure.plots[0].y.name} against {figure.plots[0].x.name}")
    return Markup(
        f'<svg {size} role="img" aria-label="{name}" font-size="{FONT_SIZE}">{"".join(parts)}</svg>'
    )


def as_file(figure: Figure, width: int, height: int) -> bytes:
    """A picture that stands alone. The namespace is a name; nothing is fetched from it."""
    opening = '<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" '
    return str(draw(figure, width, height)).replace("<svg ", opening, 1).encode()


class _Drawing:
    def __init__(self, plot: Plot, width: int, height: int) -> None:
        self.plot = plot
        self.scale = np.array(
            [(width - _LEFT - _RIGHT) / plot.x.span, (height - _TOP - _BOTTOM) / plot.y.span]
        )
        if plot.square:
            self.scale[:] = self.scale.min()
        self.width, self.height = self.scale * [plot.x.span, plot.y.span]
        self._across = _ticks(plot.x, int(self.width // 28), self.scale[0], text_width)
        self._up = _ticks(plot.y, int(self.height // 24), self.scale[1], lambda _: FONT_SIZE - 3)
        self._title_overhang = (text_width(plot.title) - self.width) / 2
        # The y axis has its name in the title's line, unless they would meet.
        meets = plot.axes and plot.y.name and text_width(plot.y.name) - 6 > -self._title_overhang
        self.title_rise = _LINE if plot.title and meets else 0

    def margins(self) -> tuple[float, float]:
        """To the left and to the right, with room for each word that sticks out."""
        x, y = self.plot.x, self.plot.y
        left, right = [self._title_overhang], [self._title_overhang]
        if self.plot.axes:
            left += [text_width(x.name) - self.width, *(text_width(it) + 5 for _, it in self._up)]
            right.append(text_width(y.name) - 12 - self.width)
            for value, text in self._across:
                at = (value - x.range[0]) * self.scale[0]
                left.append(text_width(text) / 2 - at)
                right.append(text_width(text) / 2 + at - self.width)
        return max(_LEFT, max(left) + 3), max(_RIGHT, max(right) + 3)

    def elements(self) -> Iterator[str]:
        plot = self.plot
        if plot.axes:
            yield from self._axes()
        # A nested svg clips what is in it.
        yield f'<svg width="{self.width:.1f}" height="{self.height:.1f}">'
        for shape in plot.shapes:
            if isinstance(shape, Regions | Box | Lines):
                yield from self._shape(shape)
        yield "</svg>"
        for shape in plot.shapes:
            if isinstance(shape, Dots):
                yield from self._shape(shape)
        yield from self._words()
        yield _text(self.width / 2, -8 - self.title_rise, plot.title, "text")

    def _words(self) -> Iterator[str]:
        """The labels first, as the points' names have more freedom."""
        labels = [shape for shape in self.plot.shapes if isinstance(shape, Label)]
        groups = [shape for shape in self.plot.shapes if isinstance(shape, Dots)]
        if not labels and not any(dots.names for dots in groups):
            return
        places = [self._places(dots.points) for dots in groups]
        radii = [_RING if dots.ringed or dots.symbol == "★" else _DOT for dots in groups]
        lines = (shape for shape in self.plot.shapes if isinstance(shape, Lines))
        room = Room(
            np.array([self.width, self.height]),
            np.concatenate([np.empty((0, 2)), *places]),
            np.repeat(radii, list(map(len, places))),
            [self._places(path) for shape in lines for path in shape.paths],
        )
        for label in labels:
            text = label.text.strip()
            yield _placed(room.label(self._places(label.at)[0], text), text, label.tone)
        for dots, points, radius in zip(groups, places, radii, strict=True):
            for point, name in zip(points, dots.names, strict=False):
                yield _placed(room.name(point, radius, name), name, "text")

    def _places(self, points: ArrayLike) -> Floats:
        corner = [self.plot.x.range[0], self.plot.y.range[1]]
        return (np.asarray(points, dtype=float).reshape(-1, 2) - corner) * self.scale * [1, -1]

    def _axes(self) -> Iterator[str]:
        x, y = self.plot.x, self.plot.y
        for value, text in self._across:
            at = self._places((value, 0))[0, 0]
            yield f'<path d="M{at:.1f} 0V{self.height:.1f}" stroke="#eceef3"/>'
            yield _text(at, self.height + 13, text, "muted")
        for value, text in self._up:
            at = self._places((0, value))[0, 1]
            yield f'<path d="M0 {at:.1f}H{self.width:.1f}" stroke="#eceef3"/>'
            yield _text(-5, at + 4, text, "muted", "end")
        yield (
            f'<path d="M0 0V{self.height:.1f}H{self.width:.1f}" fill="none" '
            f'stroke="{_COLOURS["faint"]}"/>'
        )
        yield _text(self.width, self.height + 26, x.name, "muted", "end")
        yield _text(-12, -8, y.name, "muted", "start")

    def _shape(self, shape: Shape) -> Iterator[str]:
        match shape:
            case Regions():
                yield from self._regions(shape)
            case Box():
                (left, top), (right, bottom) = self._places(
                    [(shape.x[0], shape.y[1]), (shape.x[1], shape.y[0])]
                )
                opacity = 0.25 if shape.text else 0.85
                yield (
                    f'<path d="M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}z" '
                    f'fill="{_COLOURS[shape.tone]}" opacity="{opacity}"/>'
                )
                yield _text((left + right) / 2, (top + bottom) / 2 + 4, shape.text, "text")
            case Lines():
                paths = (
                    "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in self._places(path))
                    for path in shape.paths
                )
                dashes = ' stroke-dasharray="3 3"' if shape.dotted else ""
                yield (
                    f'<path d="{"".join(paths)}" fill="none" stroke-width="1.5" '
                    f'stroke="{_COLOURS[shape.tone]}"{dashes}/>'
                )
            case Dots():
                for x, y in self._places(shape.points).tolist():
                    yield _marker(x, y, shape.symbol, shape.tone, shape.ringed)

    def _regions(self, regions: Regions) -> Iterator[str]:
        middles = (np.arange(_SHADING_CELLS) + 0.5) / _SHADING_CELLS
        x, y = self.plot.x, self.plot.y
        grid = np.stack(
            np.meshgrid(x.range[0] + middles * x.span, y.range[1] - middles * y.span), axis=-1
        )
        wide, tall = self.width / _SHADING_CELLS, self.height / _SHADING_CELLS
        outlines: dict[int, str] = defaultdict(str)
        classes = regions.classify(grid.reshape(-1, 2)).reshape(_SHADING_CELLS, -1)
        for row, codes in enumerate(classes.tolist()):
            column = 0
            for code, run in groupby(codes):
                length = len(list(run))
                outlines[code] += f"M{column * wide:.2f} {row * tall:.2f}"
                outlines[code] += f"h{length * wide:.2f}v{tall:.2f}h{-length * wide:.2f}z"
                column += length
        for code, outline in outlines.items():
            if code >= 0:
                yield f'<path d="{outline}" fill="{_COLOURS[CLASS_TONES[code]]}" opacity=".18"/>'


def _ticks(
    axis: Axis, most: int, scale: float, length: Callable[[str], float]
) -> list[tuple[float, str]]:
    """Every one, or else every second or third, so that their words stay apart."""
    marks = sorted(axis.marks(most))
    for step in range(1, len(marks)):
        if all(
            (second - first) * scale >= (length(one) + length(other)) / 2 + 3
            for (first, one), (second, other) in pairwise(marks[::step])
        ):
            return marks[::step]
    return marks[:1]


def _wrapped(text: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _placed(spot: Spot, text: str, tone: str) -> str:
    """With the paper showing behind it, if a line would run through it."""
    under, width = "", text_width(text)
    if spot.leader is not None:
        ends = " ".join(f"{each:.1f}" for each in spot.leader.flat)
        under += f'<path d="M{ends}" stroke="{_COLOURS["muted"]}" stroke-width=".7"/>'
    if spot.on_a_line:
        under += (
            f'<rect x="{spot.x - width / 2:.1f}" y="{spot.y - 5:.1f}" width="{width:.1f}" '
            'height="10" fill="#fff" opacity=".8"/>'
        )
    # Held by the end that is at its point, so that it stays there in a narrow font.
    anchor = {-1: "end", 0: "middle", 1: "start"}[spot.side]
    return under + _text(spot.x - spot.side * width / 2, spot.y + 4, text, tone, anchor)


def _text(x: float, y: float, text: str, tone: str, anchor: str = "middle") -> str:
    if not text:
        return ""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" '
        f'fill="{_COLOURS[tone]}">{escape(text)}</text>'
    )


def _marker(x: float, y: float, symbol: str, tone: str, ringed: bool) -> str:
    ring = f'<circle r="8" fill="none" stroke="{_COLOURS["text"]}"/>' if ringed else ""
    shape = f'<path d="{_MARKERS.get(symbol, _PLUS)}" fill="{_COLOURS[tone]}"/>'
    return f'<g transform="translate({x:.1f} {y:.1f})">{shape}{ring}</g>'
