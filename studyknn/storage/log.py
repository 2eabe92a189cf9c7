"""The review log. Writing a row also keeps the card and the day totals in step with it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, delete, func, insert, select

from studyknn.model.cards import Rating, Schedule, State
from studyknn.model.days import Day
from studyknn.model.log import Attempt, Event, LogRow
from studyknn.storage import cards as card_store
from studyknn.storage.cards import DeckIds, in_decks
from studyknn.storage.rows import to_schedule
from studyknn.storage.tables import attempts, cards, log, notes
from studyknn.storage.totals import IS_ANSWER, rollup, within

_ROW_FIELDS = LogRow._fields[:-1]
_INSERT = insert(log)


@cache
def _count_one() -> Executable:
    return rollup(log.c.id == bindparam("log_id"))


def record(connection: Connection, row: LogRow, attempt: Attempt | None = None) -> int:
    """Save the row, and the schedule that it led to. Returns its id."""
    schedule = row.after._asdict() if row.after else {}
    values = dict(zip(_ROW_FIELDS, row[:-1], strict=True))
    log_id = connection.execute(_INSERT, values | schedule).lastrowid
    if attempt:
        connection.execute(insert(attempts), {"log_id": log_id, **attempt._asdict()})
    if schedule:
        card_store.change(connection, row.card_id, **schedule)
    connection.execute(_count_one(), {"log_id": log_id, "sign": 1})
    return log_id


def retract(connection: Connection, log_id: int) -> None:
    """Take a row back, returning its card to the schedule that the remaining rows give."""
    connection.execute(_count_one(), {"log_id": log_id, "sign": -1})
    card_id = connection.execute(select(log.c.card_id).where(log.c.id == log_id)).scalar_one()
    connection.execute(delete(log).where(log.c.id == log_id))
    card = card_store.load(connection, card_id)
    schedules = [row.after for row in history(connection, card_id) if row.after]
    schedule = schedules[-1] if schedules else card.schedule.unseen()
    card_store.change(connection, card_id, **schedule._asdict())


def is_last(connection: Connection, card_id: int, log_id: int) -> bool:
    return connection.scalar(select(func.max(log.c.id)).where(log.c.card_id == card_id)) == log_id


def history(connection: Connection, card_id: int) -> list[LogRow]:
    """In the order written, which a clock set back does not disturb."""
    query = select(*log.c[_ROW_FIELDS + Schedule._fields]).where(log.c.card_id == card_id)
    return [_to_log_row(row) for row in connection.execute(query.order_by(log.c.id))]


def answer_counts(connection: Connection) -> dict[int, int]:
    query = select(log.c.card_id, func.count()).where(IS_ANSWER).group_by(log.c.card_id)
    return {card_id: count for card_id, count in connection.execute(query)}  # noqa: C416


def answers(
    connection: Connection, deck_ids: DeckIds, since: Day | None, until: Day | None
) -> Iterator[Sequence[Any]]:
    """Rows of card id, time, rating, state before, duration, day, event, kind and level."""
    columns = log.c["card_id", "at", "rating", "state_before", "duration", "day", "event"]
    query = (
        select(*columns, notes.c.kind, attempts.c.level)
        .select_from(log.join(cards).join(notes).outerjoin(attempts))
        .where(IS_ANSWER, in_decks(deck_ids), *within(log.c.day, since, until))
        .order_by(log.c.id)
    )
    return iter(connection.execute(query))


def _to_log_row(row: Sequence[Any]) -> LogRow:
    card_id, event, at, day, rating, duration, state, interval, predicted, *schedule = row
    return LogRow(
        card_id,
        Event(event),
        at,
        day,
        rating and Rating(rating),
        duration,
        State(state),
        interval,
        predicted,
        None if schedule[0] is None else to_schedule(schedule),
    )
