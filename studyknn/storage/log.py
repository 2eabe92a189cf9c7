"""The review log. Writing a row also keeps the card and the day totals in step with it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, cast

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    update,
)

from studyknn.model.cards import Level, Rating, Schedule, State
from studyknn.model.days import Day
from studyknn.model.log import Attempt, Event, LogRow
from studyknn.storage import cards as card_store
from studyknn.storage.bulk import among, stream
from studyknn.storage.cards import DeckIds, in_decks
from studyknn.storage.rows import to_schedule
from studyknn.storage.tables import attempts, cards, log, notes
from studyknn.storage.totals import IS_ANSWER, rollup, within

_INSERT = insert(log)

# The first five columns are named as the FSRS tools name them.
ANSWERS = select(
    log.c.card_id,
    log.c.at.label("review_time"),
    log.c.rating.label("review_rating"),
    log.c.state_before.label("review_state"),
    log.c.duration.label("review_duration"),
    func.date(log.c.day * 86_400, "unixepoch").label("date"),
    (log.c.event == Event.PRACTICE).label("practice"),
    notes.c.kind,
    func.coalesce(attempts.c.level, "").label("level"),
).select_from(log.join(cards).join(notes).outerjoin(attempts))


@cache
def _count_one() -> Executable:
    return rollup(log.c.id == bindparam("log_id"))


def record(connection: Connection, row: LogRow, attempt: Attempt | None = None) -> int:
    """Save the row, and the schedule that it led to. Returns its id."""
    values = row._asdict()
    schedule = after._asdict() if (after := values.pop("after")) else {}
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
    rebuild_schedules(connection, [card_id])


def rebuild_schedules(connection: Connection, card_ids: Sequence[int]) -> None:
    """Give each card the schedule of its last row that has one, or make it unseen."""
    chosen = among(cards.c.id, card_ids)
    first_level = case((cards.c.level.is_not(None), str(Level.EASY)))
    connection.execute(
        update(cards).where(chosen).values(Schedule()._asdict() | {"level": first_level})
    )
    last = select(func.max(log.c.id)).where(
        among(log.c.card_id, card_ids), log.c.state.is_not(None)
    )
    copy_schedules(connection, log.c.id.in_(last.group_by(log.c.card_id)))


def copy_schedules(connection: Connection, rows: ColumnElement[bool]) -> None:
    """From the chosen log rows, at most one to a card, onto their cards."""
    copied: dict[str, Any] = {name: log.c[name] for name in Schedule._fields}
    # Whether a card has a level is up to its note, which may have changed since the row.
    copied["level"] = case((cards.c.level.is_not(None), func.coalesce(log.c.level, cards.c.level)))
    connection.execute(
        update(cards)
        .where(cards.c.id == log.c.card_id, rows, log.c.state.is_not(None))
        .values(copied)
    )


def is_last(connection: Connection, card_id: int, log_id: int) -> bool:
    return connection.scalar(select(func.max(log.c.id)).where(log.c.card_id == card_id)) == log_id


def last_grades(connection: Connection, card_id: int, count: int) -> list[int]:
    query = select(log.c.rating).where(log.c.card_id == card_id, log.c.rating.is_not(None))
    return list(connection.scalars(query.order_by(log.c.id.desc()).limit(count)))


def history(connection: Connection, card_id: int) -> list[LogRow]:
    """In the order written, which a clock set back does not disturb."""
    query = select(log).where(log.c.card_id == card_id)
    return [_to_log_row(row) for row in connection.execute(query.order_by(log.c.id))]


def answer_counts(connection: Connection, card_ids: Sequence[int]) -> dict[int, int]:
    chosen = IS_ANSWER, among(log.c.card_id, card_ids)
    query = select(log.c.card_id, func.count()).where(*chosen).group_by(log.c.card_id)
    return dict(stream(connection, query))


def answers(
    connection: Connection, deck_ids: DeckIds, since: Day | None, until: Day | None
) -> Iterator[Any]:
    """Cells to write under the header of `ANSWERS`. No one reads them, so they need no names."""
    chosen = IS_ANSWER, in_decks(deck_ids), *within(log.c.day, since, until)
    with connection.execute(ANSWERS.where(*chosen).order_by(log.c.id)) as result:
        yield from cast(Iterable[Any], result.cursor)


def _to_log_row(row: Any) -> LogRow:
    return LogRow(
        card_id=row.card_id,
        event=Event(row.event),
        at=row.at,
        day=row.day,
        rating=row.rating and Rating(row.rating),
        duration=row.duration,
        state_before=State(row.state_before),
        interval_before=row.interval_before,
        predicted_recall=row.predicted_recall,
        after=None if row.state is None else to_schedule(row),
    )
