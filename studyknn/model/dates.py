"""A day that is still to come, read from the ways that people type one."""

import re
from contextlib import suppress
from datetime import date, datetime

from studyknn.model.days import Day, to_date, to_day
from studyknn.model.errors import UserError

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FILLERS = ("on", "the", "of", "this")
_NEAR = {"today": 0, "tomorrow": 1}
_DAY_AND_MONTH = ("%d %b", "%d %B", "%b %d", "%B %d", "%d %m", "%m %d")
_WITH_YEAR = (
    *("%Y %m %d", "%Y %b %d", "%Y %B %d"),
    *(f"{form} {year}" for form in _DAY_AND_MONTH for year in ("%Y", "%y")),
)
_YEARS_AHEAD = 5  # enough to reach a 29 February


def read_coming_day(text: str, today: Day) -> Day:
    """With no year, the next such day. A date that can be read in two ways is refused."""
    typed = text.strip().lower()
    with suppress(ValueError):
        return to_day(date.fromisoformat(typed.upper()))
    if typed in _NEAR:
        return today + _NEAR[typed]
    if found := re.fullmatch(r"(?:in |\+)?(\d{1,4}) ?(d|days?|w|weeks?)", typed):
        return today + int(found[1]) * (7 if found[2].startswith("w") else 1)
    days = _days_meant(_words(typed), today)
    if not days:
        raise UserError(f'"{text}" is not a date; write one as "23 Jan" or as YYYY-MM-DD.')
    if len(days) > 1:
        raise UserError(
            f'"{text}" could be {_spelled(days[0])} or {_spelled(days[1])}; '
            "write the month's name, or YYYY-MM-DD."
        )
    return days[0]


def _days_meant(words: list[str], today: Day) -> list[Day]:
    if len(words) == 2 and words[0] == "next" and read_weekday(words[1]) is not None:
        (coming,) = _days_meant(words[1:], today)
        return [coming, coming + 7]  # people mean either
    weekday = read_weekday(words[0]) if words else None
    if weekday is None:
        return _readings(" ".join(words), today)
    if len(words) == 1:
        return [today + 1 + (weekday - to_date(today + 1).weekday()) % 7]
    readings = _readings(" ".join(words[1:]), today)
    days = [day for day in readings if to_date(day).weekday() == weekday]
    if readings and not days:
        raise UserError(f"{_spelled(readings[0])} is a {to_date(readings[0]):%A}; check the date.")
    return days


def _words(typed: str) -> list[str]:
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", typed)
    words = re.findall(r"\d+|[^\d\s,./-]+", plain)
    return ["sep" if word == "sept" else word for word in words if word not in _FILLERS]


def read_weekday(word: str) -> int | None:
    names = enumerate(_WEEKDAYS)
    return next((at for at, name in names if len(word) >= 3 and name.startswith(word)), None)


def _readings(words: str, today: Day) -> list[Day]:
    days = {_parsed(words, form) for form in _WITH_YEAR}
    years = range(to_date(today).year, to_date(today).year + _YEARS_AHEAD)
    for form in _DAY_AND_MONTH:
        each_year = (_parsed(f"{words} {year}", f"{form} %Y") for year in years)
        days.add(next((day for day in each_year if day is not None and day >= today), None))
    return sorted(day for day in days if day is not None)


def _parsed(words: str, form: str) -> Day | None:
    try:
        return to_day(datetime.strptime(words, form).date())
    except ValueError:
        return None


def _spelled(day: Day) -> str:
    return f"{to_date(day).day} {to_date(day):%B %Y}"
