"""The review log in bulk, for imports and exports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, case, delete, func, select

from studyknn.model.cards import Schedule, State
from studyknn.model.days import Day, Moment
from studyknn.model.log import Event
from studyknn.model.transfer import PAST_FIELDS, Past
from studyknn.storage.bulk import among, insert_rows, stream
from studyknn.storage.cards import DeckIds, in_decks
from studyknn.storage.log import copy_schedules, rebuild_schedules
from studyknn.storage.tables import cards, log
from studyknn.storage.totals import rollup

_ONLY_A_SCHEDULE = log.c.event >= Event.IMPORTED_SCHEDULE


def histories(connection: Connection) -> dict[int, Sequence[tuple[Day, int]]]:
    """Each card's days and ratings since it was last new. One with no such start is left out."""
    query = select(*log.c["card_id", "state_before", "day", "rating"]).where(
        log.c.event == Event.ANSWER
    )
    found: dict[int, Any] = {}
    # A card's rows are written in order of time, but for those that an import brings in late.
    for card_id, state, day, rating in stream(connection, query.order_by(log.c.id)):
        if not state:
            found[card_id] = [(day, rating)]
        elif card_id in found:
            found[card_id].append((day, rating))
    for history in found.values():
        history.sort(key=itemgetter(0))
    return found


def last_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(log.c.id))) or 0


def times(connection: Connection, card_ids: Sequence[int]) -> dict[int, list[int]]:
    """When each card was answered or reset. One that was only given a schedule has the time 0."""
    found = defaultdict(list)
    at = case((_ONLY_A_SCHEDULE, 0), else_=log.c.at)
    for card_id, time in (
        stream(connection, select(log.c.card_id, at).where(among(log.c.card_id, card_ids)))
        if card_ids
        else ()
    ):
        found[card_id].append(time)
    return found


def add_pasts(connection: Connection, by_card: Iterable[tuple[int, Sequence[Past]]]) -> None:
    rows = ((card_id, *past) for card_id, pasts in by_card for past in pasts)
    insert_rows(connection, log, ("card_id", *PAST_FIELDS), rows, ("due_day", "due_at"))


def add_schedules(
    connection: Connection, event: Event, by_card: Iterable[tuple[int, Schedule]], now: Moment
) -> None:
    columns = "card_id", "event", "at", "day", "duration", "state_before", "interval_before"
    rows = (
        (card_id, int(event), now.at, now.day, 0, 0, 0, int(schedule.state), *schedule[1:])
        for card_id, schedule in by_card
    )
    insert_rows(connection, log, columns + Schedule._fields, rows)


def apply_rows_after(connection: Connection, log_id: int) -> int:
    """Bring cards and day totals into step with the later rows. Returns how many are answers."""
    later = log.c.id > log_id
    connection.execute(rollup(later), {"sign": 1})
    copy_schedules(connection, later)
    return connection.execute(select(func.count(log.c.rating)).where(later)).scalar_one()


def remove_schedules(connection: Connection, ids: range) -> None:
    """Take back resets. A card that was answered since keeps the schedule of that answer."""
    rows = log.c.id.between(ids.start, ids.stop - 1), log.c.event == Event.RESET
    card_ids = connection.scalars(select(log.c.card_id).where(*rows)).all()
    connection.execute(delete(log).where(*rows))
    rebuild_schedules(connection, card_ids)


def for_anki(connection: Connection, deck_ids: DeckIds) -> Iterator[tuple[Any, ...]]:
    """Time, card id, rating, interval, interval before, factor, duration and kind, by time."""
    practice, reset = log.c.event == Event.PRACTICE, log.c.event == Event.RESET
    interval = func.coalesce(log.c.due_day - log.c.day, (log.c.at - log.c.due_at) // 1000, 0)
    kinds = (
        (practice, 3),
        (reset, 4),
        (log.c.state_before == State.REVIEW, 1),
        (log.c.state_before == State.RELEARNING, 2),
    )
    query = select(
        *log.c["at", "card_id"],
        func.coalesce(log.c.rating, 0),
        interval,
        log.c.interval_before,
        case((practice | reset, 0), else_=2500),
        log.c.duration,
        case(*kinds, else_=0),
    )
    exported = select(cards.c.id).where(~cards.c.removed, in_decks(deck_ids))
    # "+ 0" keeps SQLite reading the log straight through instead of card by card.
    wanted = ~_ONLY_A_SCHEDULE, (log.c.card_id + 0).in_(exported)
    return stream(connection, query.where(*wanted).order_by(log.c.at, log.c.id))
