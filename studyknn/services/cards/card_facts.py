"""What is known about one card."""

from collections import Counter
from typing import NamedTuple

from studyknn.model.cards import Card, Level, Schedule
from studyknn.model.days import Day
from studyknn.model.due_days import DueDays
from studyknn.model.log import Event, LogRow
from studyknn.services import knowledge
from studyknn.services.collection import Collection
from studyknn.storage import attempts as attempt_store
from studyknn.storage import cards as card_store
from studyknn.storage import exams as exam_store
from studyknn.storage import log as log_store


class History(NamedTuple):
    card: Card
    rows: list[LogRow]
    recall: float | None
    level: Level | None  # of its next question
    next_day: Day | None
    by_plan: bool  # whether an exam's plan, and not the card's own schedule, gives that day
    waits: list[int | None]  # for each row that put the card off to a later day, the days
    mistakes: Counter[str]


def due_days(collection: Collection) -> DueDays:
    today = collection.now().day
    with collection.database.read() as connection:
        return exam_store.due_days(connection, today)


def history(collection: Collection, card_id: int) -> History:
    with collection.database.read() as connection:
        card, rows = card_store.load(connection, card_id), log_store.history(connection, card_id)
        mistakes = Counter(attempt_store.mistakes_at(connection, card_id))
    coming = due_days(collection)
    day = coming.day_of(card)
    recall = knowledge.recall(collection, knowledge.load(collection), card, coming.today)
    by_plan = day is not None and coming.is_planned(card)
    level = knowledge.review_level_for(collection, card)
    return History(card, rows, recall, level, day, by_plan, _waits(rows, day), mistakes)


def _waits(rows: list[LogRow], next_day: Day | None) -> list[int | None]:
    """A plan can bring a card back before its due day, and then that is the wait it had."""
    waits: list[int | None] = []
    came_back = None
    for row in reversed(rows):
        if row.event is Event.RESCHEDULED and row.after:
            waits.append(row.after.due_day and row.after.due_day - row.day)
            came_back = next_day = None  # the answer before it shows the wait that it gave
            continue
        waits.append(_wait(row.after, came_back, next_day) if row.after else None)
        if row.after and row.event is not Event.REFITTED:
            came_back = row.day
    return waits[::-1]


def _wait(after: Schedule, came_back: Day | None, next_day: Day | None) -> int | None:
    if after.due_day is None or after.last_day is None:
        return None
    day = next_day if came_back is None else min(came_back, after.due_day)
    return day - after.last_day if day and day > after.last_day else after.interval
