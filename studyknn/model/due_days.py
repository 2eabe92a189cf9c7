"""When each card comes back: by its own schedule or, in an exam's decks, by the plan."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from studyknn.model.cards import Card, Schedule, State
from studyknn.model.days import Day
from studyknn.model.exam import Exam, ExamPlan, PlannedDay
from studyknn.model.settings import Settings


class MadeUp(NamedTuple):
    """A card that was missed in practice, and has had its review today."""

    deck_id: int
    computed: bool
    state_before: State


@dataclass
class DueDays:
    today: Day
    longest: int = Settings().maximum_interval
    exam: Exam | None = None
    plan: ExamPlan | None = None
    deck_ids: set[int] = field(default_factory=set)  # those that go by the plan
    read_days_ahead: Callable[[], dict[Day, PlannedDay]] = dict  # the first card needs none of it
    missed: set[int] = field(default_factory=set)  # in a quiz or a mock, and so due now
    made_up: list[MadeUp] = field(default_factory=list)
    # Dates set by hand that the queue would not otherwise keep to, by card id:
    dated_new: dict[int, int] = field(default_factory=dict)  # the deck of a new card that is due
    set_days: dict[int, Day] = field(default_factory=dict)  # the day of one in the plan's decks

    @cached_property
    def due_now(self) -> set[int]:
        """The cards that come today whatever the limits and the plan say."""
        return self.missed | self.dated_new.keys() | (self.set_days.keys() - self.put_off)

    @cached_property
    def put_off(self) -> set[int]:
        """The cards that the plan must not bring yet."""
        return {card_id for card_id, day in self.set_days.items() if day > self.today}

    @cached_property
    def days_ahead(self) -> dict[Day, PlannedDay]:
        """The days after the plan's own, soonest first."""
        return self.read_days_ahead()

    def is_planned(self, card: Card) -> bool:
        return card.deck_id in self.deck_ids and card.id not in self.set_days

    def day_of(self, card: Card) -> Day | None:
        """None for a card in its learning steps, or a new one that no plan has a day for."""
        if card.id in self.missed:
            return self.today
        schedule = card.schedule
        due = schedule.due(self.today, self.longest)
        if not self.is_planned(card) or schedule.state.in_steps:
            return due
        return self.planned_day(card.id, schedule.last_day, due)

    def planned_day(self, card_id: int, last_day: Day | None, due: Day | None) -> Day | None:
        """A card that the plan does not need waits for the exam, and then for its due day."""
        assert self.exam is not None
        if card_id in self.set_days:
            return self.set_days[card_id]
        if card_id in self._todays and last_day != self.today:
            return self.today
        if card_id in self._days:
            return max(self._days[card_id], self.today)
        return None if due is None else max(due, self.exam.day)

    def wait_after(self, card: Card, after: Schedule) -> int | None:
        """The likely days until the plan brings back a card answered so; None if no plan does."""
        if card.deck_id not in self.deck_ids or self.exam is None or self.plan is None:
            return None
        if after.due_day is None or after.stability is None or after.difficulty is None:
            return None
        waits, days_left = self.plan.waits, self.exam.day - self.today
        wait = waits.after(after.stability, after.difficulty) if waits else days_left
        return wait if wait < days_left else max(days_left, after.due_day - self.today)

    @cached_property
    def _todays(self) -> set[int]:
        return set(self.plan.today) if self.plan and self.plan.made_on == self.today else set()

    @cached_property
    def _days(self) -> dict[int, Day]:
        return {card_id: day for day, each in self.days_ahead.items() for card_id in each.card_ids}
