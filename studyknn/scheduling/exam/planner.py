"""Chooses today's cards.

Each remaining day has a price per second. With the prices fixed, cards do not affect each
other, and a backward pass gives every memory state its best day for a next visit. A forward
pass adds up the time that those choices take, and the prices move until each day fits.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from studyknn.scheduling.exam.visits import GAPS, STATES, Floats, Visits, at_gap, at_memory

# Until the student's own record says otherwise, this share of days is expected to be studied.
_USUAL_ATTENDANCE, _ATTENDANCE_WEIGHT = 0.97, 12

_MOST_DECISION_DAYS = 60
_MOST_SAMPLED_CARDS = 1500
_CHUNK = 5000
_LOWEST_PRICE = 2e-5  # forgotten cards per pass; below this a visit is not worth making
# Choices are shared among days of nearly equal cost, or like cards would all pick the same one.
_SOFTNESS = 0.05


class Cards(NamedTuple):
    """One value for each card. An unseen card has NaN for its memory."""

    stability: Floats
    difficulty: Floats
    elapsed: Floats  # days since its last answer; 0 if that was today
    size: Floats  # its time for an answer, in ordinary answers; it matters that much more too

    def chosen(self, which: slice | np.ndarray) -> "Cards":
        return Cards(*(each[which] for each in self))


class Costs(NamedTuple):
    """Of a visit, in ordinary answers."""

    new: float
    recalled: float
    forgotten: float


class Plan(NamedTuple):
    today: list[int]  # indices of the cards worth a visit today, the most valuable first
    later: list[int]  # the others, those wanted soonest first
    costs: list[float]  # of visiting each card today
    recall: float  # expected on the day
    prices: list[float]  # by day; the next plan settles faster from these


def daily_budgets(today: float, daily: float, days: int, attended: Sequence[bool]) -> list[float]:
    """Later days are planned short by the share of recent days that were missed."""
    attendance = (sum(attended) + _USUAL_ATTENDANCE * _ATTENDANCE_WEIGHT) / (
        len(attended) + _ATTENDANCE_WEIGHT
    )
    return [today, *[daily * attendance] * (days - 1)]


def make_plan(
    visits: Visits,
    cards: Cards,
    costs: Costs,
    budgets: Sequence[float],
    prices: Sequence[float] = (),
    check: Callable[[], None] = lambda: None,
) -> Plan:
    """`budgets` has the answers there is time for on each day, today first. `check` may raise."""
    solver = _Solver(visits, costs, len(budgets))
    recall = solver.settle(cards, budgets, prices, check)
    gains, times, days = [], [], []
    for start in range(0, len(cards.size), _CHUNK):
        check()
        chunk = _Group(solver, cards.chosen(slice(start, start + _CHUNK)))
        options, time = chunk.options(), chunk.time_today()
        # What waiting would cost, against visiting today for nothing.
        gains.append((options[1:].min(axis=0) - options[0]) / time + solver.prices[0])
        times.append(time * chunk.cards.size)
        days.append(options[1:].argmin(axis=0))
    gain, day = np.concatenate(gains), np.concatenate(days)
    order = np.argsort(-gain.round(12), kind="stable")
    soonest = np.lexsort((-gain.round(12), day))
    return Plan(
        order[gain[order] > _LOWEST_PRICE].tolist(),
        soonest[day[soonest] < len(solver.days) - 1].tolist(),
        np.concatenate(times).tolist(),
        recall,
        np.interp(np.arange(len(budgets)), solver.days, solver.prices).tolist(),
    )


def expected_recall(
    visits: Visits, cards: Cards, costs: Costs, budgets: Sequence[float], check: Callable[[], None]
) -> float:
    return _Solver(visits, costs, len(budgets)).settle(cards, budgets, (), check)


def _decision_days(horizon: int) -> Floats:
    """Every day, or for a distant exam the first and last days and a sample of those between."""
    if horizon <= _MOST_DECISION_DAYS:
        return np.arange(horizon, dtype=float)
    middle = np.linspace(10, horizon - 15, _MOST_DECISION_DAYS - 24).round()
    return np.unique(np.concatenate([np.arange(10), middle, np.arange(horizon - 14, horizon)]))


def _shares(options: Floats, softness: float) -> Floats:
    shares = np.exp((options.min(axis=0) - options) / softness)
    return shares / shares.sum(axis=0)


class _Solver:
    def __init__(self, visits: Visits, costs: Costs, horizon: int) -> None:
        self.visits, self.costs, self.horizon = visits, costs, horizon
        self.days = _decision_days(horizon)
        self.prices = np.full(len(self.days), 0.01)
        self.time = costs.forgotten + visits.recall * (costs.recalled - costs.forgotten)
        # All that a visit on each day will cost: to a seen card, by gap and state, or a new one.
        self.seen_cost = np.empty((len(self.days), len(GAPS), STATES))
        self.new_cost = np.empty(len(self.days))
        self._gaps = [at_gap(self.days[at + 1 :] - day) for at, day in enumerate(self.days)]
        self._forgotten = 1 - visits.recall_after(horizon - self.days[:, None], visits.stabilities)

    def settle(
        self,
        cards: Cards,
        budgets: Sequence[float],
        prices: Sequence[float],
        check: Callable[[], None],
    ) -> float:
        """Move the prices until the days fit. Returns the recall expected on the exam day."""
        room = np.maximum(np.add.reduceat(np.array(budgets, float), self.days.astype(int)), 1e-3)
        # Seen and unseen cards are both sampled evenly, each standing for several.
        every = max(1, len(cards.size) // _MOST_SAMPLED_CARDS)
        sample = _Group(
            self, cards.chosen(np.argsort(cards.stability, kind="stable")[every // 2 :: every])
        )
        mass = sample.cards.size * cards.size.sum() / sample.cards.size.sum()
        if prices:
            self.prices = np.interp(self.days, np.arange(len(prices)), prices)
        rounds = 25 if prices else 70
        for done in range(rounds):
            check()
            softness = (
                _SOFTNESS * float(np.mean(self.prices)) * (1 if prices else 1 + 4 * 0.9**done)
            )
            load, forgotten = self._forward(sample, mass, self._backward(), softness)
            over = np.log(np.maximum(load, 1e-9) / room).clip(-1.5, 1.5)
            weights = room * self.prices
            common = float(np.log(max(load @ self.prices, 1e-12) / weights.sum()).clip(-1, 1))
            # All prices together can move fast. One day's against its neighbours' must go gently.
            self.prices = self.prices * np.exp(0.6 * common) + 0.5 * softness * (over - common)
            self.prices = self.prices.clip(_LOWEST_PRICE, 2)
        self._backward()
        return 1 - forgotten / float(mass.sum())

    def _backward(self) -> list[Floats]:
        """For a card visited on each day, the cost of each later day for the next, or of none."""
        options: list[Floats] = []
        for at in reversed(range(len(self.days))):
            nodes, weights = self._gaps[at]
            later = self.seen_cost[np.arange(at + 1, len(self.days))[:, None], nodes]
            options.append(
                np.vstack([np.einsum("ugs,ug->us", later, weights), self._forgotten[at]])
            )
            value = options[-1].min(axis=0)
            self.seen_cost[at] = (
                self.prices[at] * self.time + self.visits.seen.read(value)
            ).reshape(-1, STATES)
            self.new_cost[at] = self.prices[at] * self.costs.new + self.visits.new.read(value)
        return options[::-1]

    def _forward(
        self, group: "_Group", mass: Floats, options: list[Floats], softness: float
    ) -> tuple[Floats, float]:
        """The time taken on each day, and the cards forgotten on the exam day."""
        first = group.options()
        leaving = _shares(first, softness) * mass
        forgotten = float(leaving[-1] @ first[-1])
        arriving = group.arrivals(leaving[:-1])
        new = leaving[:-1, group.unseen].sum(axis=1)
        load = np.empty(len(self.days))
        for at in range(len(self.days)):
            here = arriving[at].ravel()
            load[at] = here @ self.time + new[at] * self.costs.new
            visited = self.visits.seen.spread(here, STATES) + self.visits.new.spread(
                new[at], STATES
            )
            leaving = _shares(options[at], softness) * visited
            forgotten += float(leaving[-1] @ self._forgotten[at])
            nodes, weights = self._gaps[at]
            arriving[np.arange(at + 1, len(self.days))[:, None], nodes] += (
                leaving[:-1, None] * weights[..., None]
            )
        return load, forgotten


class _Group:
    """Real cards, placed on the solver's grid for each day on which they might first be visited."""

    def __init__(self, solver: _Solver, cards: Cards) -> None:
        self._solver, self.cards = solver, cards
        self.unseen = np.isnan(cards.stability)
        self._seen = cards.chosen(~self.unseen)
        memory = at_memory(self._seen.stability, self._seen.difficulty)
        self._places = at_gap(solver.days[:, None] + self._seen.elapsed).times(memory, STATES)
        self._places.nodes[:] += np.arange(len(solver.days))[:, None, None] * len(GAPS) * STATES

    def options(self) -> Floats:
        """A row for each day of the first visit and a last row for none; a column for each card."""
        solver, seen = self._solver, self._seen
        options = np.empty((len(solver.days) + 1, len(self.unseen)))
        options[:, self.unseen] = np.append(solver.new_cost, 1)[:, None]
        options[:-1, ~self.unseen] = self._places.read(solver.seen_cost)
        options[-1, ~self.unseen] = 1 - solver.visits.recall_after(
            seen.elapsed + solver.horizon, seen.stability
        )
        options[0, self.cards.elapsed == 0] = np.inf
        return options

    def arrivals(self, leaving: Floats) -> Floats:
        table = self._solver.seen_cost
        return self._places.spread(leaving[:, ~self.unseen], table.size).reshape(table.shape)

    def time_today(self) -> Floats:
        costs = self._solver.costs
        recall = self._solver.visits.recall_after(self.cards.elapsed, self.cards.stability)
        return np.where(
            self.unseen, costs.new, costs.forgotten + recall * (costs.recalled - costs.forgotten)
        )
