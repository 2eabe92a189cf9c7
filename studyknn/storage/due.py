"""When a card is due. This is `Schedule.due`, and `Schedule.answered_after`, in SQL."""

from typing import Any

from sqlalchemy import ColumnElement, FromClause, case, func

from studyknn.model.days import ZONE_DAYS, Day

Days = Day | ColumnElement[Any]


def answered_after(card: FromClause, today: Days) -> ColumnElement[bool]:
    return func.coalesce(card.c.last_day, 0) > today + ZONE_DAYS


def due_day(card: FromClause, today: Days, longest: Days) -> ColumnElement[Any]:
    capped = func.min(card.c.due_day, func.coalesce(card.c.last_day + longest, card.c.due_day))
    return case((answered_after(card, today), today), else_=capped)
