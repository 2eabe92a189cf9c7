"""Saves a grade, and takes one back."""

from collections.abc import Iterable
from typing import NamedTuple

from studyknn.model.cards import Card, Rating, Schedule
from studyknn.model.days import Moment
from studyknn.model.errors import StaleCardError
from studyknn.model.log import Attempt, Event, LogRow
from studyknn.model.settings import Settings
from studyknn.scheduling.memory import memory_model
from studyknn.storage import cards as card_store
from studyknn.storage import log as log_store
from studyknn.storage.database import Connection

_COMPUTED_CAP_FACTOR = 10  # a calculation may honestly take ten times as long as a card


class Practice(NamedTuple):
    """An answer that was marked some time after it was given."""

    card_id: int
    rating: Rating
    attempt: Attempt
    duration: int


def log_row(
    card: Card,
    rating: Rating,
    after: Schedule | None,
    shown_at: int,
    now: Moment,
    settings: Settings,
) -> LogRow:
    """With no schedule after it, the answer is practice."""
    cap = settings.answer_seconds_cap * 1000 * (_COMPUTED_CAP_FACTOR if card.content.kind else 1)
    return LogRow(
        card.id,
        Event.ANSWER if after else Event.PRACTICE,
        now.at,
        now.day,
        rating,
        min(max(0, now.at - shown_at), cap),
        card.schedule.state,
        card.schedule.interval,
        memory_model(settings.fsrs_parameters).recall(card.schedule, now.day),
        after,
    )


def save(connection: Connection, shown: Card, row: LogRow, attempt: Attempt | None) -> int:
    """Returns the row's id. Practice schedules nothing, so it cannot go stale."""
    if row.after:
        stored = card_store.load(connection, shown.id)
        same = stored.schedule == shown.schedule and stored.content.kind == shown.content.kind
        if not same or not stored.in_use(row.day):
            raise changed_elsewhere()
    return log_store.record(connection, row, attempt)


def save_practice(
    connection: Connection, answers: Iterable[Practice], now: Moment, settings: Settings
) -> None:
    for each in answers:
        card = card_store.load(connection, each.card_id)
        row = log_row(card, each.rating, None, now.at - each.duration, now, settings)
        save(connection, card, row, each.attempt)


def take_back(connection: Connection, card_id: int, log_id: int) -> None:
    if not log_store.is_last(connection, card_id, log_id):
        raise StaleCardError("That card has changed since, so the answer stays as it is.")
    log_store.retract(connection, log_id)


def changed_elsewhere() -> StaleCardError:
    return StaleCardError("That card was just changed in another window, so it was skipped.")
