"""Finds room for the words on a plot. All lengths are in the picture's pixels."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from studyknn.engine.checks import Floats

FONT_SIZE = 11
_HALF_HEIGHT = 5.5
# In order of preference: above and to the right first.
_WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_UNITS = _WAYS / np.linalg.norm(_WAYS, axis=1, keepdims=True)
_GAPS = (1, 9, 17, 25)  # between a marker and its name
_SHIFTS = (4, 8, 12, 16, 20, 26)  # of a label from its own place
# What each fault costs, in pixels of distance.
_ON_A_LINE, _MISLEADING, _COVERING = 12, 100, 1000


def text_width(text: str) -> float:
    """On the wide side, since the reader's font is not known."""
    return FONT_SIZE * sum(map(_ems, text))


def _ems(character: str) -> float:
    if cell_len(character) != 1:
        return min(1, cell_len(character))
    if character in " ijlI.,:;'|·":
        return 0.33
    is_small = unicodedata.decomposition(character).startswith(("<sub>", "<super>"))
    if is_small or character in "()-/ftr":
        return 0.42
    if character in "mwMW%":
        return 1
    if character.isalnum():
        return 0.79 if character.isupper() else 0.64
    return 0.85


class Spot(NamedTuple):
    """The middle of a text."""

    x: float
    y: float
    on_a_line: bool
    side: int = 0  # of its point: −1 for the left, 1 for the right
    leader: Floats | None = None  # the ends of a stroke to its point, if it stands away from it


class Room:
    """What is on a plot so far. Each text that is placed takes its room from the later ones."""

    def __init__(
        self, size: Floats, points: Floats, radii: Floats, paths: Sequence[Floats]
    ) -> None:
        self._size, self._points, self._radii = size, points, radii
        none = np.empty((0, 2))
        self._middles = self._halves = none  # of the texts
        self._starts = np.concatenate([none, *(path[:-1] for path in paths)])
        self._ends = np.concatenate([none, *(path[1:] for path in paths)])

    def name(self, point: Floats, radius: float, text: str) -> Spot:
        """Beside its point, and nearer to it than to any other; else joined to it by a stroke."""
        half = _half_size(text)
        gaps = np.repeat(_GAPS, len(_WAYS))
        tips = np.concatenate([point + (radius + gap) * _UNITS for gap in _GAPS])
        middles = tips + np.tile(_WAYS, (len(_GAPS), 1)) * half
        is_near = gaps == _GAPS[0]
        # Its own point is always among those that are counted.
        close = _distances(middles, half, self._points) < np.maximum(self._radii, radius) + 5
        crossed = _meets(self._points, np.column_stack([self._radii] * 2), point, tips).T
        costs = 2 * gaps + _MISLEADING * (np.where(is_near[:, None], close, crossed).sum(1) > 1)
        best, spot = self._take(middles, half, costs)
        spot = spot._replace(side=int(_WAYS[best % len(_WAYS), 0]))
        return spot if is_near[best] else spot._replace(leader=np.array([point, tips[best]]))

    def label(self, place: Floats, text: str) -> Spot:
        """At its place or close by, but never across a line, where it would name another region."""
        moves = np.concatenate([[(0, 0)], *(shift * _UNITS for shift in _SHIFTS)])
        middles = place + moves
        costs = np.linalg.norm(moves, axis=1) / 2 + 10 * _COVERING * self._across(place, middles)
        return self._take(middles, _half_size(text), costs)[1]

    def _take(self, middles: Floats, half: Floats, costs: Floats) -> tuple[int, Spot]:
        apart = np.abs(middles[:, None] - self._middles)
        covered = (apart < half + self._halves).all(axis=2).sum(axis=1)
        covered += (_distances(middles, half, self._points) < self._radii).sum(axis=1)
        # The axes' numbers are to the left and below, and there is a little to spare elsewhere.
        outside = (middles - half < (0, -4)) | (middles + half > self._size + np.array([8, 0]))
        on_a_line = _meets(middles, half, self._starts, self._ends).sum(axis=1) > 0
        costs = costs + _COVERING * (covered + outside.any(axis=1)) + _ON_A_LINE * on_a_line
        best = int(costs.argmin())
        self._middles = np.vstack([self._middles, middles[best]])
        self._halves = np.vstack([self._halves, half])
        return best, Spot(middles[best, 0], middles[best, 1], bool(on_a_line[best]))

    def _across(self, place: Floats, others: Floats) -> Floats:
        """For each of the others, the number of lines between it and the place."""
        starts, ends, others = self._starts, self._ends, others[:, None]
        parted = _side(starts, ends, place) * _side(starts, ends, others) < 0
        reaches = _side(place, others, starts) * _side(place, others, ends) <= 0
        return np.asarray((parted & reaches).sum(axis=1))


def _half_size(text: str) -> Floats:
    return np.array([text_width(text) / 2 + 1, _HALF_HEIGHT])


def _distances(middles: Floats, half: Floats, points: Floats) -> Floats:
    """From each box to each point."""
    beyond = np.maximum(0, np.abs(middles[:, None] - points) - half)
    return np.asarray(np.linalg.norm(beyond, axis=2))


def _side(start: Floats, end: Floats, point: Floats) -> Floats:
    """Positive on one side of the line, and negative on the other."""
    along, out = end - start, point - start
    return np.asarray(along[..., 0] * out[..., 1] - along[..., 1] * out[..., 0])


def _meets(middles: Floats, halves: Floats, starts: Floats, ends: Floats) -> Floats:
    """For each box and each stroke, whether they touch."""
    middles, halves = middles[:, None], halves.reshape(-1, 1, 2)
    along = np.abs(ends - starts)
    is_close = (np.abs(middles - (starts + ends) / 2) <= halves + along / 2).all(axis=2)
    reach = (along[..., ::-1] * halves).sum(axis=2)
    return np.asarray(is_close & (np.abs(_side(starts, ends, middles)) <= reach))
