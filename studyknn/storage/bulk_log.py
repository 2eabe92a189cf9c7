"""The review log in bulk, for imports and exports."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, case, delete, func, select

from studyknn.model.cards import Schedule, State
from studyknn.model.days import Day, Moment
from studyknn.model.log import Event
from studyknn.model.transfer import RevlogKind
from studyknn.storage.bulk import among, insert_rows, stream
from studyknn.storage.cards import Chosen
from studyknn.storage.log import copy_schedules, rebuild_schedules
from studyknn.storage.tables import cards, log
from studyknn.storage.totals import rollup

_ONLY_A_SCHEDULE = log.c.event >= Event.IMPORTED_SCHEDULE


def histories(connection: Connection) -> dict[int, Sequence[tuple[Day, int]]]:
    """Each card's days and ratings since it was last new. One with no such start is left out."""
    answers = select(*log.c["card_id", "at", "state_before", "day", "rating"]).where(
        log.c.event == Event.ANSWER
    )
    found, disordered = _since_new(stream(connection, answers.order_by(log.c.id)))
    # An import can bring in a card's earlier answers late. Sorting every row takes twice as long.
    if disordered:
        by_time = answers.where(among(log.c.card_id, disordered)).order_by(log.c.at, log.c.id)
        found |= _since_new(stream(connection, by_time))[0]
    for history in found.values():
        # After a flight west, a later answer can have an earlier day.
        history.sort(key=itemgetter(0))
    return found


def _since_new(rows: Iterable[Any]) -> tuple[dict[int, Any], set[int]]:
    """The histories, and the cards whose rows did not come in order of time."""
    found: dict[int, Any] = {}
    latest: dict[int, int] = {}
    disordered = set()
    for row in rows:
        card_id, at = row.card_id, row.at
        if at < latest.get(card_id, at):
            disordered.add(card_id)
        latest[card_id] = at
        if not row.state_before:
            found[card_id] = [(row.day, row.rating)]
        elif history := found.get(card_id):
            history.append((row.day, row.rating))
    return found, disordered


def last_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(log.c.id))) or 0


def latest_times(connection: Connection, card_ids: Sequence[int]) -> dict[int, int]:
    """When each card that has a row was last answered or reset; 0 if it only has a schedule."""
    latest = func.max(case((_ONLY_A_SCHEDULE, 0), else_=log.c.at))
    query = select(log.c.card_id, latest).where(among(log.c.card_id, card_ids))
    return dict(stream(connection, query.group_by(log.c.card_id)))


def add_schedules(
    connection: Connection,
    event: Event,
    by_card: Iterable[tuple[int, Schedule]],
    now: Moment,
    intervals_before: Mapping[int, int] | None = None,
) -> None:
    same = {"event": int(event), "at": now.at, "day": now.day}
    same |= dict.fromkeys(("duration", "state_before"), 0)
    intervals = intervals_before or {}
    rows = (
        {"card_id": card_id, **same, **schedule._asdict(), "state": int(schedule.state)}
        | {"interval_before": intervals.get(card_id, 0)}
        for card_id, schedule in by_card
    )
    insert_rows(connection, log, rows)


def apply_rows_after(connection: Connection, log_id: int) -> int:
    """Bring cards and day totals into step with the later rows. Returns how many are answers."""
    later = log.c.id > log_id
    connection.execute(rollup(later), {"sign": 1})
    copy_schedules(connection, later)
    return connection.execute(select(func.count(log.c.rating)).where(later)).scalar_one()


def remove_schedules(connection: Connection, ids: range) -> None:
    """Take back resets or due dates. A card that was answered since keeps that schedule."""
    by_hand = log.c.event.in_([Event.RESET, Event.RESCHEDULED])
    rows = log.c.id.between(ids.start, ids.stop - 1), by_hand
    card_ids = connection.scalars(select(log.c.card_id).where(*rows)).all()
    connection.execute(delete(log).where(*rows))
    rebuild_schedules(connection, card_ids)


def as_revlog(connection: Connection, chosen: Chosen) -> Iterator[Any]:
    """Rows with the columns of Anki's `revlog`, by time."""
    practice, reset = log.c.event == Event.PRACTICE, log.c.event == Event.RESET
    date_set = log.c.event == Event.RESCHEDULED
    # Anki counts the interval of a date set by hand from the last answer; 0 if there was none.
    since = case((date_set, log.c.last_day), else_=log.c.day)
    interval = func.coalesce(log.c.due_day - since, (log.c.at - log.c.due_at) // 1000, 0)
    kinds = (
        (practice, RevlogKind.FILTERED),
        (reset | date_set, RevlogKind.MANUAL),
        (log.c.state_before == State.REVIEW, RevlogKind.REVIEW),
        (log.c.state_before == State.RELEARNING, RevlogKind.RELEARNING),
    )
    query = select(
        log.c.at.label("id"),
        log.c.card_id.label("cid"),
        func.coalesce(log.c.rating, 0).label("ease"),
        interval.label("ivl"),
        log.c.interval_before.label("lastIvl"),
        case((practice | reset, 0), else_=2500).label("factor"),
        log.c.duration.label("time"),
        case(*kinds, else_=RevlogKind.LEARNING).label("type"),
    )
    exported = select(cards.c.id).where(chosen.condition)
    # "+ 0" keeps SQLite reading the log straight through instead of card by card.
    wanted = ~_ONLY_A_SCHEDULE | date_set, (log.c.card_id + 0).in_(exported)
    return stream(connection, query.where(*wanted).order_by(log.c.at, log.c.id))
