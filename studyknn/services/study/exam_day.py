"""An exam's part of the day."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from studyknn.model.cards import Entry, Extra
from studyknn.model.days import MINUTE
from studyknn.services.study.day_cards import DayCards
from studyknn.services.study.pace import measured_pace
from studyknn.storage import totals as total_store
from studyknn.storage.database import Connection
from studyknn.storage.queues import CardQueues


class Planned(NamedTuple):
    left: list[Entry]
    deck_ids: set[int]  # that have a card in it, done or not

    def followed(self, asked_for: set[int]) -> set[int]:
        """Decks that are asked for go by due dates if the plan has nothing for any of them."""
        return set() if asked_for.isdisjoint(self.deck_ids) else asked_for

    def beyond(self, queues: CardQueues, wanted: Extra) -> list[Entry]:
        """Due and new cards of the plan's decks that it does not have."""
        notes = {entry.note_id for entry in self.left}

        def first(count: int, entries: Iterator[Entry]) -> list[Entry]:
            others = (entry for entry in entries if entry.note_id not in notes)
            return list(islice(others, max(0, count)))

        return first(wanted.reviews, queues.due()) + first(wanted.new, queues.new())


def planned_part(connection: Connection, cards: DayCards) -> Planned:
    """An older plan serves until today's is ready."""
    due_days, day = cards.due_days, cards.now.day
    exam, plan = due_days.exam, due_days.plan
    if exam is None or plan is None:
        return Planned([], set())
    queues = cards.queues(connection, due_days.deck_ids)
    if plan.made_on == day:
        return Planned(queues.planned(plan.today, day), queues.decks_of(plan.today))
    if exam.days_off.holds(day):
        return Planned([], set())
    since = min(plan.made_on, day)
    is_forecast = day > cards.collection.now().day
    is_on_course = plan.made_on == day - 1 and not queues.planned(plan.today, since)
    if (is_forecast or is_on_course) and day in due_days.days_ahead:
        card_ids = due_days.days_ahead[day].card_ids
        return Planned(queues.planned(card_ids, day), queues.decks_of(card_ids))
    spent = total_store.between(connection, list(due_days.deck_ids), day, day).duration
    left = queues.planned(plan.today + plan.later, since)
    entries = measured_pace(connection, day).fitting_in(exam.minutes * MINUTE - spent, left)
    return Planned(entries, {entry.deck_id for entry in entries})
