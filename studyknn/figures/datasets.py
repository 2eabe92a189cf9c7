"""Generated data sets in two dimensions, centred on the origin."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from studyknn.engine.checks import Floats, Indices


class Dataset(NamedTuple):
    name: str
    points: Floats
    codes: Indices
    classes: Sequence[Any]
    columns: Sequence[str] = "xy"


def _blobs(random: Generator, codes: Indices) -> Floats:
    centres = np.array([[-2.4, -1], [2.4, -0.8], [0, 1.5]])
    return centres[codes] + random.normal(0, 0.85, (len(codes), 2))


def _moons(random: Generator, codes: Indices) -> Floats:
    angles, side = random.uniform(0, np.pi, len(codes)), 1 - 2 * codes
    arcs = np.column_stack([np.cos(angles) - 0.5, np.sin(angles) - 0.25]) * side[:, None]
    return 3 * arcs + random.normal(0, 0.45, arcs.shape)


def _rings(random: Generator, codes: Indices) -> Floats:
    angles = random.uniform(0, 2 * np.pi, len(codes))
    radii = 1.2 + 1.8 * codes + random.normal(0, 0.3, len(codes))
    return np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]


def _noise(random: Generator, codes: Indices) -> Floats:
    return random.uniform([-4.5, -3], [4.5, 3], (len(codes), 2))


def _unequal_scales(random: Generator, codes: Indices) -> Floats:
    """The class depends on x alone, which unscaled distances hardly see."""
    return np.column_stack(
        [codes - 0.5 + random.normal(0, 0.22, len(codes)), random.uniform(-1000, 1000, len(codes))]
    )


GENERATORS: dict[str, Callable[[Generator, Indices], Floats]] = {
    "moons": _moons,
    "blobs": _blobs,
    "rings": _rings,
    "noise": _noise,
    "unequal": _unequal_scales,
}


def generate(name: str, count: int, seed: int = 0) -> Dataset:
    classes = "ABC" if name == "blobs" else "AB"
    codes = np.arange(count) % len(classes)
    return Dataset(name, GENERATORS[name](np.random.default_rng(seed), codes), codes, classes)


def overlapping(count: int, seed: int) -> Dataset:
    """Two classes, one a little larger, with a wavy border and some points on its wrong side."""
    random, side = np.random.default_rng(seed), math.ceil(math.sqrt(count))
    # One point somewhere in each square of a grid, so that few fall in the same terminal cell.
    squares = np.column_stack(np.divmod(np.arange(count), side))
    points = (squares + random.uniform(0.1, 0.9, (count, 2))) * 6 / side - 3
    border = 0.4 + 1.2 * np.sin(points[:, 1])
    codes = (points[:, 0] > border) != (random.random(count) < 0.14)
    return Dataset("overlapping", points, codes.astype(np.intp), "AB")
