"""Anki's schedules and review log, in our terms."""

import json
import sqlite3
from datetime import UTC, datetime, timedelta
from typing import Any

from studyknn.model.cards import Schedule, State
from studyknn.model.days import Clock, Day, to_day
from studyknn.model.log import Event
from studyknn.model.transfer import RevlogKind

_LATEST = 4_102_444_800_000  # the year 2100
_LONGEST = 36_500
_SEEN_STATES = {each.value: each for each in State if each is not State.NEW}  # by Anki's card type

_REAL = f"id BETWEEN 86400000 AND {_LATEST}"
_RESET = f"ease = 0 AND type = {RevlogKind.MANUAL} AND factor = 0"
_PRACTICE = f"type = {RevlogKind.FILTERED} AND factor = 0"
_IN_STEPS = f"type IN ({RevlogKind.LEARNING}, {RevlogKind.RELEARNING})"

# Anki's log as the table of `STAGED_COLUMNS`, in SQL alone, since there may be millions of
# rows. Rescheduling by hand is no answer, and is left out. Anki does not mark a card's first
# answer, and older versions logged no reset: it is whichever learning step starts a run of them.
_STAGE = f"""
    CREATE TABLE staged_log AS
    SELECT card, event, at, day, rating, duration, state_before, interval_before, factor,
        CASE WHEN wait > 0 THEN day + wait END AS due_day,
        CASE WHEN wait <= 0 THEN at - wait * 1000 END AS due_at
    FROM (
        SELECT cid AS card, id AS at, CAST(coalesce(factor, 0) AS INT) AS factor,
            CASE WHEN ease = 0 THEN {Event.RESET} WHEN {_PRACTICE} THEN {Event.PRACTICE}
                ELSE {Event.ANSWER} END AS event,
            (SELECT day FROM days WHERE start <= r.id ORDER BY start DESC LIMIT 1) AS day,
            nullif(min(ease + (:old_scheduler AND {_IN_STEPS} AND ease > 1), 4), 0) AS rating,
            max(0, min(time, 3600000)) AS duration,
            CASE WHEN ease = 0 THEN {State.NEW}
                WHEN type = {RevlogKind.RELEARNING} THEN {State.RELEARNING}
                WHEN type != {RevlogKind.LEARNING} THEN {State.REVIEW}
                WHEN (
                    SELECT ease > 0 AND type = {RevlogKind.LEARNING} FROM anki.revlog
                    WHERE cid = r.cid AND id < r.id AND NOT ({_PRACTICE}) ORDER BY id DESC LIMIT 1
                ) THEN {State.LEARNING} ELSE {State.NEW} END AS state_before,
            max(0, min(lastIvl, {_LONGEST})) AS interval_before,
            max(-86400 * {_LONGEST}, min(ivl, {_LONGEST})) AS wait
        FROM anki.revlog AS r
        WHERE +{_REAL} AND (ease BETWEEN 1 AND 4 OR ({_RESET}))
        ORDER BY cid, id LIMIT -1
    )
"""
_BY_CARD = f"""
    CREATE TABLE by_card AS
    SELECT card, min(rowid) AS first_row, max(rowid) AS last_row, max(at) AS last_at,
        max(day) FILTER (WHERE event = {Event.ANSWER}) AS last_answered_on
    FROM staged_log GROUP BY card;
    CREATE UNIQUE INDEX by_card_id ON by_card (card)
"""


class Calendar:
    def __init__(
        self, clock: Clock, start_hour: int, created: int, minutes_west: int | None
    ) -> None:
        self._clock, self._start_hour = clock, start_hour
        local = clock.local(created * 1000)
        if minutes_west is not None:
            local = datetime.fromtimestamp(created, UTC) - timedelta(minutes=minutes_west)
        self.first_day = to_day(local.date())

    def day_start(self, day: Day) -> int:
        return self._clock.day_start(day, self._start_hour)

    def schedule(self, card: Any) -> Schedule | None:
        """From a row of Anki's `cards`, joined to `by_card`. None if the card is new."""
        state = _SEEN_STATES.get(card.type)
        if state is None:
            return None
        stability, difficulty = _memory(card.data)
        step, due_at, due_day, answered = 0, None, None, card.last_answered_on
        in_seconds, at = card.due > 10**9, min(card.due * 1000, _LATEST)
        day = (
            self._clock.study_day(at, self._start_hour) if in_seconds else self.first_day + card.due
        )
        day = min(max(day, 2), self.first_day + 2 * _LONGEST)
        if state is State.REVIEW and not (card.reps or card.ivl or answered or stability):
            return Schedule(due_day=day)  # a new card that was given a date
        if state is State.REVIEW:
            due_day = day
            last_day = (
                max(1, day - max(1, card.ivl)) if answered is None else min(answered, day - 1)
            )
        else:
            step = int(card.left % 1000 == 1 and state is State.LEARNING)  # on its last step
            due_at, last_day = at if in_seconds else self.day_start(day), answered or day
        return Schedule(
            state, step, due_at, due_day, last_day, stability, difficulty, card.reps, card.lapses
        )


def _memory(data: str) -> tuple[float, float] | tuple[None, None]:
    """Stability and difficulty, if Anki kept sound ones."""
    memory = json.loads(data) if data.startswith("{") else {}
    match memory.get("s"), memory.get("d"):
        case int(s) | float(s), int(d) | float(d) if s > 0 and d > 0:
            return min(max(s, 0.001), _LONGEST), min(max(d, 1), 10)
    return None, None


def stage(staging: sqlite3.Connection, calendar: Calendar, *, old_scheduler: bool) -> None:
    """Fill the tables `staged_log` and `by_card` from the database attached as `anki`."""
    ends = (f"(SELECT {end}(id) FROM anki.revlog WHERE {_REAL})" for end in ("min", "max"))
    first, last = staging.execute(f"SELECT {', '.join(ends)}").fetchone()
    days = range(max(1, first // 86_400_000 - 2), last // 86_400_000 + 3) if first else ()
    staging.execute("CREATE TABLE days (start INTEGER PRIMARY KEY, day INT)")
    staging.executemany(
        "INSERT OR REPLACE INTO days VALUES (?, ?)",
        [(0, 0), *((calendar.day_start(day), day) for day in days)],
    )
    staging.execute(_STAGE, {"old_scheduler": old_scheduler})
    staging.executescript(_BY_CARD)
