"""When a card is due. This is `Schedule.due`, and `Schedule.answered_after`, in SQL."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Connection, FromClause, and_, case, func

from studyknn.model.cards import State
from studyknn.model.days import ZONE_DAYS, Day
from studyknn.storage import totals
from studyknn.storage.tables import cards

Days = Day | ColumnElement[Any]


def answered_after(card: FromClause, today: Days) -> ColumnElement[bool]:
    return func.coalesce(card.c.last_day, 0) > today + ZONE_DAYS


def due_day(card: FromClause, today: Days, longest: Days) -> ColumnElement[Any]:
    capped = func.min(card.c.due_day, func.coalesce(card.c.last_day + longest, card.c.due_day))
    return case((answered_after(card, today), today), else_=capped)


def first_future_day(connection: Connection, today: Day) -> Day | None:
    """Of those with an answer."""
    return totals.first_day(connection, since=today + ZONE_DAYS + 1)


def ways_to_be_due(today: Day, longest: int, future: Day | None) -> Iterator[ColumnElement[bool]]:
    """`due_day` in parts, since only the stored day has an index, and most need no other."""
    in_review = cards.c.state == State.REVIEW
    if future is not None:
        yield and_(in_review, cards.c.due_day > future, answered_after(cards, today))
    yield and_(in_review, cards.c.due_day <= today)
    if gaps_are_capped(today, longest):
        # "+ 0" makes SQLite read the table straight through, which is quicker here.
        not_yet = cards.c.state + 0 == State.REVIEW, cards.c.due_day > today
        yield and_(cards.c.last_day <= today - longest, *not_yet)


def gaps_are_capped(today: Day, longest: int) -> bool:
    """The default gap reaches back to before the first day, so it caps nothing."""
    return longest < today
