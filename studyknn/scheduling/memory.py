"""The FSRS-6 memory model. No other module touches the library."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import fsrs_rs_python as fsrs

from studyknn.model.cards import Rating, Schedule
from studyknn.model.days import Day


class Memory(NamedTuple):
    stability: float
    difficulty: float
    interval: float  # days until recall falls to the desired retention


class MemoryModel:
    """The library checks no input, so settings and imports check theirs before it gets here."""

    def __init__(self, parameters: tuple[float, ...]) -> None:
        self.parameters = parameters or tuple(fsrs.DEFAULT_PARAMETERS)
        self._model = fsrs.FSRS(self.parameters)
        self._decay = self.parameters[20]
        self._factor: float = 0.9 ** (-1 / self._decay) - 1

    def after(self, schedule: Schedule, today: Day, retention: float) -> dict[Rating, Memory]:
        """The memory that each rating would lead to."""
        before = None
        if schedule.stability is not None and schedule.difficulty is not None:
            before = fsrs.MemoryState(schedule.stability, schedule.difficulty)
        states = self._model.next_states(before, retention, schedule.elapsed(today))
        return {
            rating: Memory(each.memory.stability, each.memory.difficulty, each.interval)
            for rating, each in zip(
                Rating, (states.again, states.hard, states.good, states.easy), strict=True
            )
        }

    def replay(self, answers: Sequence[tuple[Day, int]]) -> tuple[float, float]:
        """Stability and difficulty after these days and ratings, from a card's first answer."""
        state = self._model.memory_state(fsrs.FSRSItem(_reviews(answers)))
        return state.stability, state.difficulty

    def from_interval(self, days: int) -> tuple[float, float]:
        """Stability and difficulty for a card that has an interval but no answers to replay."""
        state = self._model.memory_state_from_sm2(2.5, max(days, 1), 0.9)
        return state.stability, state.difficulty

    def recall(self, schedule: Schedule, day: Day) -> float | None:
        """The chance of recalling the card on that day; None if it was never seen."""
        if schedule.stability is None:
            return None
        return self.curve(schedule.elapsed(day) / schedule.stability)

    def curve(self, stabilities_elapsed: float) -> float:
        """The forgetting curve, which is 0.9 when as many days have passed as the stability."""
        return float((1 + self._factor * stabilities_elapsed) ** -self._decay)


def _reviews(answers: Sequence[tuple[Day, int]]) -> list[fsrs.FSRSReview]:
    last_days = [answers[0][0], *(day for day, _ in answers)]
    return [
        fsrs.FSRSReview(rating, max(0, day - last))
        for (day, rating), last in zip(answers, last_days, strict=False)
    ]


memory_model = lru_cache(maxsize=4)(MemoryModel)
