"""The review log, from which every schedule and statistic can be rebuilt."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from studyknn.model.cards import Level, Rating, Schedule, State
from studyknn.model.days import Day

MATURE_DAYS = 21


class Event(IntEnum):
    ANSWER = 0
    PRACTICE = 1  # a quiz or cram answer, which schedules nothing
    RESET = 2
    IMPORTED_SCHEDULE = 3
    REFITTED = 4  # the card's memory, worked out again under new parameters
    RESCHEDULED = 5  # a due date set by hand


class LogRow(NamedTuple):
    card_id: int
    event: Event
    at: int
    day: Day  # as it was then: a later change of time zone moves nothing
    rating: Rating | None = None
    duration: int = 0
    state_before: State = State.NEW
    interval_before: int = 0
    predicted_recall: float | None = None
    after: Schedule | None = None


class Attempt(NamedTuple):
    """What was asked and typed, for an answer to a computed question."""

    level: Level
    givens: Mapping[str, Any]
    typed: list[Mapping[str, str]]  # one mapping of part to text per try
    mistakes: list[str]
    hinted: bool
    credit: float | None = None  # the share of its marks that the first try earned, if unaided


class Totals(NamedTuple):
    """Sums over log rows. The screens and the exports take every figure from these."""

    reviews: int = 0
    correct: int = 0
    practice: int = 0
    duration: int = 0
    new: int = 0
    due: int = 0
    computed: int = 0
    computed_duration: int = 0
    young: int = 0
    young_recalled: int = 0
    mature: int = 0
    mature_recalled: int = 0
    predicted: int = 0
    predicted_recalled: int = 0
    predicted_millionths: int = 0

    @classmethod
    def of(cls, many: Iterable["Totals"]) -> "Totals":
        return cls(*map(sum, zip(*many, strict=True)))

    @property
    def minutes(self) -> float:
        return self.duration / 60_000

    @property
    def accuracy(self) -> float | None:
        return _share(self.correct, self.reviews)

    @property
    def retention(self) -> float | None:
        """The share recalled of cards that came back after a day or more."""
        return _share(self.young_recalled + self.mature_recalled, self.young + self.mature)

    @property
    def young_retention(self) -> float | None:
        return _share(self.young_recalled, self.young)

    @property
    def mature_retention(self) -> float | None:
        return _share(self.mature_recalled, self.mature)

    @property
    def retention_rows(self) -> list[tuple[str, int, float]]:
        """Name, reviews and share recalled, for each group that has any."""
        rows = [
            (f"Young, under {MATURE_DAYS} days", self.young, self.young_retention),
            ("Mature", self.mature, self.mature_retention),
            ("All", self.young + self.mature, self.retention),
        ]
        return [(name, count, share) for name, count, share in rows if share is not None]

    @property
    def predicted_recall(self) -> float | None:
        return _share(self.predicted_millionths / 1e6, self.predicted)

    @property
    def actual_recall(self) -> float | None:
        """Over the reviews that had a prediction, which imported ones do not."""
        return _share(self.predicted_recalled, self.predicted)


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None
