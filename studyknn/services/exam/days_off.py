"""An exam's days off, read from the ways that people type them, and written back."""

import re
from calendar import day_name
from collections.abc import Iterable, Iterator

from studyknn.model.dates import read_coming_day, read_weekday
from studyknn.model.days import Day, to_date
from studyknn.model.errors import UserError
from studyknn.model.exam import DaysOff

_WEEKEND = (5, 6)
_BETWEEN_DAYS = re.compile(r";|\band\b|,(?!\s*\d{4}\s*(?:$|[,;a-z]))")  # not in "Jan 23, 2027"
_RANGE = re.compile(r"\bto\b|\.\.|\s-\s|–|(?<=[a-z])-(?=[a-z])")


def read_days_off(texts: Iterable[str], today: Day, exam_day: Day) -> DaysOff:
    """A weekday alone is off every week. "A to B" takes in both ends."""
    weekdays: set[int] = set()
    dates: set[Day] = set()
    for text in texts:
        for part in map(str.strip, _BETWEEN_DAYS.split(text.lower())):
            if part in ("", "none"):
                continue
            if named := _weekdays(part):
                weekdays.update(named)
            else:
                dates.update(_dates(part, today, exam_day))
    return DaysOff(tuple(sorted(weekdays)), tuple(sorted(dates)))


def write_days_off(days_off: DaysOff, today: Day) -> list[str]:
    """As they can be typed again. Dates that have passed are left out."""
    names = [f"{day_name[each]}s" for each in days_off.weekdays]
    for first, last in _runs(day for day in days_off.dates if day >= today):
        names.append(f"{to_date(first)} to {to_date(last)}" if last > first else str(to_date(last)))
    return names


def _weekdays(text: str) -> list[int]:
    """Empty unless it names nothing else."""
    text = text.removeprefix("every ")
    if text in ("weekend", "weekends"):
        return list(_WEEKEND)
    words = _RANGE.sub(" ", text).split()
    found = [day for word in words if (day := read_weekday(word.removesuffix("s"))) is not None]
    if len(found) != len(words):
        return []
    if _RANGE.search(text) and len(found) == 2:
        first, last = found
        return [(first + step) % 7 for step in range((last - first) % 7 + 1)]
    return found


def _dates(text: str, today: Day, exam_day: Day) -> range:
    try:
        ends = [read_coming_day(end.strip(), today) for end in _RANGE.split(text, maxsplit=1)]
    except UserError as error:
        raise UserError(f"Among the days off, {error}") from None
    for day in ends:
        if not today <= day < exam_day:
            raise UserError(f"The day off {to_date(day)} is not between today and the exam.")
    if ends[-1] < ends[0]:
        raise UserError(f'The days off "{text}" end before they begin.')
    return range(ends[0], ends[-1] + 1)


def _runs(days: Iterable[Day]) -> Iterator[tuple[Day, Day]]:
    every = set(days)
    firsts = sorted(day for day in every if day - 1 not in every)
    lasts = sorted(day for day in every if day + 1 not in every)
    return zip(firsts, lasts, strict=True)
