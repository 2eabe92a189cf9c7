"""What the planner is given: the cards, what a visit costs, and the days."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from studyknn.scheduling.exam.visits import Floats, Visits

# The days left at the start of a period, over those at the start of the next.
_GROWTH, _DISTANT_GROWTH, _DISTANT = 1.25, 1.7, 60
_FIRST_DAYS = (1, 2, 3, 5, 8)
_LEAST_ROOM = 1e-3  # no price is high enough to empty a period altogether
_SAMPLE, _BANDS = 300, 15


class Cards(NamedTuple):
    """One value for each card. An unseen card has NaN for its memory."""

    stability: Floats
    difficulty: Floats
    elapsed: Floats  # days since its last answer
    size: Floats  # its time for an answer, in ordinary answers; it matters that much more too
    wait: Floats  # days until it may be shown

    @property
    def unseen(self) -> np.ndarray:
        return np.isnan(self.stability)

    def chosen(self, which: slice | np.ndarray) -> "Cards":
        return Cards(*(each[which] for each in self))

    def joined(self, other: "Cards") -> "Cards":
        return Cards(*map(np.concatenate, zip(self, other, strict=True)))

    def condensed(self) -> "Cards":
        """A few cards, each as large as all that it stands for."""
        waits, which = np.unique(self.wait[self.unseen], return_inverse=True)
        blank = np.full(len(waits), np.nan)
        sizes = np.bincount(which, self.size[self.unseen]).astype(float)
        unseen = Cards(blank, blank, blank, sizes, waits)
        seen = self.chosen(~self.unseen)
        if len(seen.size) <= _SAMPLE:
            return unseen.joined(seen)
        # Evenly through bands of recall, and by stability within each.
        rank = np.argsort(np.argsort(seen.elapsed / seen.stability, kind="stable"))
        order = np.lexsort((seen.stability, rank * _BANDS // len(rank)))
        size = np.full(_SAMPLE, seen.size.sum() / _SAMPLE)
        picked = np.searchsorted(seen.size[order].cumsum(), size.cumsum() - size / 2)
        return unseen.joined(seen.chosen(order[picked])._replace(size=size))


class Costs(NamedTuple):
    """Of a visit, in ordinary answers."""

    new: float
    recalled: float
    forgotten: float

    def at_recall(self, recall: Floats) -> Floats:
        return self.forgotten + recall * (self.recalled - self.forgotten)


class Problem(NamedTuple):
    visits: Visits
    cards: Cards
    costs: Costs
    check: Callable[[], None] = lambda: None  # may raise, to stop the work


class Periods(NamedTuple):
    """The days before the exam, counted from today: single ones near it, and runs further off."""

    horizon: int
    first: Floats  # negative if the period began before today
    last: Floats

    @classmethod
    def before_exam(cls, horizon: int) -> "Periods":
        """Counted back from the exam, so that more days only add to the periods of fewer."""
        return cls._between(horizon, _starts(horizon))

    @classmethod
    def from_today(cls, horizon: int) -> "Periods":
        """With the first days on their own too, as a choice between today and tomorrow needs."""
        later = [start for start in _starts(horizon) if start > 0]
        if horizon > _DISTANT:  # the last weeks hardly bear on today, and each period takes time
            near = [start for start in later if horizon - start <= _DISTANT]
            later = near[::2] + later[len(near) :]
        return cls._between(horizon, [0, *_FIRST_DAYS, *later])

    @classmethod
    def _between(cls, horizon: int, starts: Iterable[int]) -> "Periods":
        first = np.array(sorted({start for start in starts if start < horizon}), float)
        return cls(horizon, first, np.append(first[1:], horizon) - 1)

    @property
    def middle(self) -> Floats:
        return (self.first + self.last) / 2

    def room(self, budgets: Sequence[float]) -> Floats:
        """The time in each period, from each day's."""
        sums = np.add.reduceat(np.array(budgets, float), self.first.clip(0).astype(int))
        return sums.clip(_LEAST_ROOM)


def _starts(horizon: int) -> list[int]:
    days_left = [1]
    while days_left[-1] < horizon:
        growth = _GROWTH if days_left[-1] < _DISTANT else _DISTANT_GROWTH
        days_left.append(max(days_left[-1] + 1, int(days_left[-1] * growth)))
    return [horizon - each for each in days_left]
