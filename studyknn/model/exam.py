"""An exam, and the stored plan for it."""

import json
from collections.abc import Mapping, Sequence
from math import log
from typing import Any, NamedTuple

from studyknn.model.days import Day
from studyknn.model.notes import Deck

MOST_MINUTES = 960


class Exam(NamedTuple):
    day: Day
    minutes: int
    deck_ids: list[int]  # empty for every deck
    set_on: Day

    def covered(self, decks: Sequence[Deck]) -> list[Deck]:
        """Its decks and those inside them, but none that is put away."""
        named = [deck for deck in decks if deck.id in self.deck_ids]
        return [
            deck
            for deck in decks
            if not deck.paused and (not self.deck_ids or any(each.contains(deck) for each in named))
        ]


class ExamPlan(NamedTuple):
    """What the daily review needs of the plan. The defaults stand in an older release's."""

    made_on: Day
    today: list[int]  # card ids, the most valuable first
    later: list[int]  # to start from on another day, until that day's own plan is ready
    recall: float | None  # None if the exam's decks have no card in use
    minutes_needed: int | None  # for the desired retention, if more; 0 if no amount would do
    basis: str = ""  # stands for the cards in use; when they change, so do today's cards
    progress: str = ""  # stands for the day's answers, which change only the figures and later days


class Waits(NamedTuple):
    """The days until the plan is likely to bring back a card that is answered today."""

    stabilities: list[float]
    difficulties: list[float]
    days: list[list[int]]  # by stability, then by difficulty

    def after(self, stability: float, difficulty: float) -> int:
        row = _nearest([log(each) for each in self.stabilities], log(stability))
        return self.days[row][_nearest(self.difficulties, difficulty)]


class DaysAhead(NamedTuple):
    """What the plan expects of each day after its own, tomorrow first.

    It is stored apart, because it can be long and the first card does not need it.
    """

    next_visits: list[list[int]]  # the cards whose next visit falls on that day
    counts: list[int]  # of all that day's cards, with those that come for a second time


def stored_exam(values: Mapping[str, str], today: Day) -> tuple[Exam | None, ExamPlan | None]:
    """The exam that is still ahead, if there is one, and its plan."""
    exam, plan = _stored(values, "exam"), _stored(values, "exam_plan")
    if not exam or exam["day"] <= today:
        return None, None
    if not plan:
        return Exam(**exam), None
    return Exam(**exam), ExamPlan(**{name: plan[name] for name in ExamPlan._fields if name in plan})


def stored_waits(values: Mapping[str, str]) -> Waits | None:
    found = _stored(values, "exam_waits")
    return Waits(**found) if found else None


def stored_days_ahead(values: Mapping[str, str]) -> DaysAhead:
    found = _stored(values, "exam_days_ahead")
    return DaysAhead(**found) if found else DaysAhead([], [])


def as_stored(
    plan: ExamPlan | None, waits: Waits | None = None, ahead: DaysAhead | None = None
) -> dict[str, str]:
    parts = {"exam_plan": plan, "exam_waits": waits, "exam_days_ahead": ahead}
    return {name: as_text(part) for name, part in parts.items()}


def as_text(value: Exam | ExamPlan | Waits | DaysAhead | None) -> str:
    return json.dumps(value and value._asdict())


def _stored(values: Mapping[str, str], name: str) -> Any:
    return json.loads(values.get(name, "null"))


def _nearest(grid: Sequence[float], value: float) -> int:
    return min(range(len(grid)), key=lambda at: abs(grid[at] - value))
