"""The FSRS-6 memory model. No other module touches the library."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import fsrs_rs_python as fsrs

from studyknn.model.cards import Rating, Schedule
from studyknn.model.days import Day

Answers = Sequence[tuple[Day, int]]

_review = lru_cache(maxsize=20_000)(fsrs.FSRSReview)  # making one costs more than finding it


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
        memory = None
        if schedule.stability is not None and schedule.difficulty is not None:
            memory = schedule.stability, schedule.difficulty
        each = self._next(memory, schedule.elapsed(today), retention)
        return dict(zip(Rating, each, strict=True))

    def _next(
        self, memory: tuple[float, float] | None, elapsed: int, retention: float
    ) -> list[Memory]:
        states = self._model.next_states(memory and fsrs.MemoryState(*memory), retention, elapsed)
        return [
            Memory((state := each.memory).stability, state.difficulty, each.interval)
            for each in (states.again, states.hard, states.good, states.easy)
        ]

    def step(self, memory: tuple[float, float] | None, elapsed: int) -> list[tuple[float, float]]:
        """Stability and difficulty after each rating, from a stability and a difficulty."""
        return [(each.stability, each.difficulty) for each in self._next(memory, elapsed, 0.9)]

    def typical_interval(self, retention: float) -> float:
        """The wait after Good on three days, each when the card was due."""
        memory, wait = self.step(None, 0)[Rating.GOOD - 1], 0.0
        for _ in range(3):
            good = self._next(memory, round(wait), retention)[Rating.GOOD - 1]
            memory, wait = (good.stability, good.difficulty), max(1, good.interval)
        return wait

    def replay_many(self, histories: Sequence[Answers]) -> Iterator[tuple[float, float]]:
        """Stability and difficulty after each card's days and ratings, from its first answer."""
        for start in range(0, len(histories), 5000):
            items = [fsrs.FSRSItem(_reviews(each)) for each in histories[start : start + 5000]]
            for state in map(self._model.memory_state, items):
                yield state.stability, state.difficulty

    def fit(
        self,
        histories: Sequence[Answers],
        training: Sequence[tuple[int, int]],
        testing: Sequence[tuple[int, int]],
        relearning_steps: int,
    ) -> tuple[tuple[float, ...], float, float]:
        """New parameters, with the log loss on `testing` before and after.

        A review is named by its history's index and its place there. Raises ValueError.
        """
        reviews = list(map(_reviews, histories))
        train, test = (
            [fsrs.FSRSItem(reviews[index][: at + 1]) for index, at in part]
            for part in (training, testing)
        )
        try:
            found = self._model.compute_parameters(
                train, [index for index, _ in training], True, relearning_steps
            )
            parameters = tuple(round(each, 4) for each in found)
            before = self._model.evaluate(test).log_loss
            return parameters, before, fsrs.FSRS(parameters).evaluate(test).log_loss
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in the library is no Exception
            raise ValueError(str(error)) from None

    def from_interval(self, days: int, ease: float) -> tuple[float, float]:
        """Stability and difficulty for a card that has an interval but no answers to replay."""
        state = self._model.memory_state_from_sm2(ease, min(max(days, 1), 36_500), 0.9)
        return state.stability, state.difficulty

    def replay_from(self, memory: tuple[float, float], answers: Answers) -> tuple[float, float]:
        """The same after answers, of which the first is known to have left that memory."""
        later = fsrs.FSRSItem(_reviews(answers)[1:])
        state = self._model.memory_state(later, fsrs.MemoryState(*memory))
        return state.stability, state.difficulty

    def recall(self, schedule: Schedule, day: Day) -> float | None:
        """The chance of recalling the card on that day; None if it was never seen."""
        if schedule.stability is None:
            return None
        return self.curve(schedule.elapsed(day) / schedule.stability)

    def wait(self, stability: float, retention: float) -> float:
        """Days until recall falls to the retention."""
        return float(stability * (retention ** (-1 / self._decay) - 1) / self._factor)

    def curve(self, stabilities_elapsed: Any) -> Any:
        """Recall for days over stability, one number or an array. It is 0.9 at 1."""
        return (1 + self._factor * stabilities_elapsed) ** -self._decay


def rating_shares() -> tuple[list[float], list[float]]:
    """How Anki's users rate a new card, from Again up, and a recalled one, from Hard up."""
    config = fsrs.default_simulator_config()
    return config.first_rating_prob, config.review_rating_prob


def _reviews(answers: Answers) -> list[fsrs.FSRSReview]:
    last_days = [answers[0][0], *(day for day, _ in answers)]
    return [
        _review(rating, max(0, day - last))
        for (day, rating), last in zip(answers, last_days, strict=False)
    ]


memory_model = lru_cache(maxsize=4)(MemoryModel)
