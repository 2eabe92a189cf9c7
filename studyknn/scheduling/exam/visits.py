"""What a day's visit to a card does to its memory, tabulated once from the FSRS library."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studyknn.model.cards import Rating
from studyknn.scheduling.memory import MemoryModel, memory_model, rating_shares

Floats = NDArray[np.float64]

STABILITIES = np.geomspace(0.1, 3000, 32)
DIFFICULTIES = np.linspace(1, 10, 4)
GAPS = np.unique(np.geomspace(1, 4000, 28).round())
STATES = len(STABILITIES) * len(DIFFICULTIES)

# The Good answers that take a card through its learning steps after the day's first rating.
_STEPS_WHEN_NEW = {Rating.AGAIN: 2, Rating.HARD: 2, Rating.GOOD: 1, Rating.EASY: 0}


class Stencil(NamedTuple):
    """Grid nodes and their weights, along the last axis, that stand for values between nodes."""

    nodes: NDArray[np.intp]
    weights: Floats

    def read(self, table: Floats) -> Floats:
        return np.einsum("...i,...i->...", table.take(self.nodes), self.weights)

    def read_rows(self, table: Floats) -> Floats:
        return (self.weights[..., None, :] @ table[self.nodes])[..., 0, :]

    def spread(self, mass: Floats, size: int) -> Floats:
        shares = (self.weights * mass[..., None]).ravel()
        return np.bincount(self.nodes.ravel(), shares, size).astype(float, copy=False)

    def times(self, other: "Stencil", other_size: int) -> "Stencil":
        # Stacking whole arrays is quicker than broadcasting along such short axes.
        pairs = list(product(range(self.nodes.shape[-1]), range(other.nodes.shape[-1])))
        nodes = [self.nodes[..., own] * other_size + other.nodes[..., at] for own, at in pairs]
        weights = [self.weights[..., own] * other.weights[..., at] for own, at in pairs]
        return Stencil(np.stack(nodes, -1), np.stack(weights, -1))


def _between(values: Floats, grid: Floats) -> Stencil:
    place = np.interp(values, grid, np.arange(len(grid)))
    low = np.minimum(place.astype(np.intp), len(grid) - 2)
    return Stencil(np.stack([low, low + 1], -1), np.stack([low + 1 - place, place - low], -1))


def at_gap(days: Floats) -> Stencil:
    return _between(np.log(np.maximum(days, 1)), np.log(GAPS))


def at_memory(stability: Floats, difficulty: Floats) -> Stencil:
    return _between(np.log(stability), np.log(STABILITIES)).times(
        _between(difficulty, DIFFICULTIES), len(DIFFICULTIES)
    )


def visit(
    model: MemoryModel, memory: tuple[float, float] | None, elapsed: int
) -> list[tuple[float, float]]:
    """Stability and difficulty at the end of the day, for each first rating."""
    ends = []
    for rating, after in zip(Rating, model.step(memory, elapsed), strict=True):
        for _ in range(_STEPS_WHEN_NEW[rating] if memory is None else rating is Rating.AGAIN):
            after = model.step(after, 0)[Rating.GOOD - 1]
        ends.append(after)
    return ends


class Visits:
    """`seen` and `new` hold the chance of each memory state after a visit, along the last axis.

    `seen` and `recall` have a row for each gap since the last visit and each state before it.
    """

    def __init__(self, model: MemoryModel) -> None:
        self.model = model
        self.stabilities = np.repeat(STABILITIES, len(DIFFICULTIES))
        states = [(s, d) for s in STABILITIES.tolist() for d in DIFFICULTIES.tolist()]
        first_shares, pass_shares = rating_shares()
        self.recall = self.recall_after(GAPS[:, None], self.stabilities).ravel()
        shares = np.column_stack([1 - self.recall, self.recall[:, None] * pass_shares])
        self.seen = _mixed(
            np.array([visit(model, state, int(gap)) for gap in GAPS for state in states]), shares
        )
        self.new = _mixed(np.array([visit(model, None, 0)]), np.array([first_shares]))[0]

    def recall_after(self, days: Floats, stability: Floats) -> Floats:
        return self.model.curve(days / stability)


def _mixed(ends: Floats, shares: Floats) -> Floats:
    """From each row's memory after each rating, and each rating's share."""
    places = at_memory(ends[..., 0], ends[..., 1])
    places.nodes[:] += np.arange(len(ends))[:, None, None] * STATES
    return places.spread(shares, len(ends) * STATES).reshape(-1, STATES)


@lru_cache(maxsize=2)
def visits_for(parameters: tuple[float, ...]) -> Visits:
    return Visits(memory_model(parameters))
