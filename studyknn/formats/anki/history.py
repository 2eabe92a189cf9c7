"""Anki's schedules and review log, in our terms."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from studyknn.model.cards import Schedule, State
from studyknn.model.days import Clock, Day, to_day
from studyknn.model.transfer import Past

_QUARTER_HOUR = 900_000  # every time zone's offset is a multiple of this
_LATEST = 4_102_444_800_000  # the year 2100
_LONGEST = 36_500

# Our event, state and rating for each row. Rescheduling by hand is no answer, and is left out.
_LOG = f"""
    SELECT cid,
        CASE WHEN ease = 0 THEN 2 WHEN type = 3 AND factor = 0 THEN 1 ELSE 0 END,
        id,
        nullif(min(ease + (:old_scheduler AND type IN (0, 2) AND ease > 1), 4), 0),
        max(0, min(time, 3600000)),
        CASE type WHEN 0 THEN 1 WHEN 2 THEN 3 ELSE 2 END,
        max(0, min(lastIvl, {_LONGEST})),
        max(-86400 * {_LONGEST}, min(ivl, {_LONGEST}))
    FROM revlog
    WHERE id BETWEEN 86400000 AND {_LATEST}
        AND (ease BETWEEN 1 AND 4 OR (ease = 0 AND type = 4 AND factor = 0))
    ORDER BY cid, id
"""


class Calendar:
    def __init__(
        self, clock: Clock, start_hour: int, created: int, minutes_west: int | None
    ) -> None:
        self._clock, self._start_hour = clock, start_hour
        self.quarter_day: Callable[[int], Day] = cache(
            lambda quarter: clock.study_day(quarter * _QUARTER_HOUR, start_hour)
        )
        if minutes_west is None:
            self.first_day = to_day(clock.local(created * 1000).date())
        else:
            self.first_day = to_day(
                (datetime.fromtimestamp(created, UTC) - timedelta(minutes=minutes_west)).date()
            )

    def schedule(self, row: tuple[Any, ...], history: list[Past]) -> Schedule | None:
        """From a card's type, due, interval, answers, lapses, steps left and data. None if new."""
        card_type, due, interval, answers, lapses, left, data = row
        if card_type not in (1, 2, 3):
            return None
        memory = json.loads(data) if data.startswith("{") else {}
        stability, difficulty = memory.get("s"), memory.get("d")
        if (
            isinstance(stability, int | float)
            and isinstance(difficulty, int | float)
            and stability > 0
            and difficulty > 0
        ):
            stability, difficulty = (
                min(max(stability, 0.001), _LONGEST),
                min(max(difficulty, 1), 10),
            )
        else:
            stability = difficulty = None
        in_seconds = due > 10**9
        due_day = (
            self.quarter_day(min(due * 1000, _LATEST) // _QUARTER_HOUR)
            if in_seconds
            else self.first_day + due
        )
        due_day = min(max(due_day, 2), self.first_day + 2 * _LONGEST)
        answered = next((past[2] for past in reversed(history) if past[0] == 0), None)
        if card_type == 2:
            last_day = (
                max(1, due_day - max(1, interval))
                if answered is None
                else min(answered, due_day - 1)
            )
            return Schedule(
                State.REVIEW, 0, None, due_day, last_day, stability, difficulty, answers, lapses
            )
        due_at = (
            min(due * 1000, _LATEST)
            if in_seconds
            else self._clock.day_start(due_day, self._start_hour)
        )
        step = int(left % 1000 == 1 and card_type == 1)  # on its last step
        return Schedule(
            State(card_type),
            step,
            due_at,
            None,
            answered or due_day,
            stability,
            difficulty,
            answers,
            lapses,
        )


def by_card(
    database: sqlite3.Connection, calendar: Calendar, *, old_scheduler: bool
) -> Iterator[tuple[int, list[Past]]]:
    """Each card's id and rows, in order of id."""
    quarter_day = calendar.quarter_day
    for card_id, rows in groupby(
        database.execute(_LOG, {"old_scheduler": old_scheduler}), itemgetter(0)
    ):
        history, unseen = [], True
        for _, event, at, rating, duration, state, before, interval in rows:
            day = quarter_day(at // _QUARTER_HOUR)
            if event == 2:
                unseen, state = True, 0
            elif unseen:
                unseen, state = event == 1, 0 if state == 1 else state
            if interval > 0:
                history.append((event, at, day, rating, duration, state, before, day + interval, 0))
            else:
                history.append(
                    (event, at, day, rating, duration, state, before, 0, at - interval * 1000)
                )
        yield card_id, history
