"""The user's settings. Each is stored as text and read by the rule that checks what is typed."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from studyknn.model.errors import SettingError, unknown
from studyknn.model.notes import Deck
from studyknn.wording import counted, listed

THEMES = ("dark", "light")


class Settings(NamedTuple):
    new_per_day: int = 20
    reviews_per_day: int = 200
    skills_per_day: int = 10
    desired_retention: float = 0.9
    learning_steps: tuple[int, ...] = (1, 10)
    relearning_steps: tuple[int, ...] = (10,)
    learn_ahead_minutes: int = 20
    maximum_interval: int = 36_500
    day_starts_at: int = 4
    leech_lapses: int = 8
    answer_seconds_cap: int = 60
    lessons: str = "on"
    theme: str = "dark"
    pictures: str = "auto"
    fsrs_parameters: tuple[float, ...] = ()


class Rule(NamedTuple):
    meaning: str
    expected: str
    read: Callable[[str], Any]  # raises ValueError


def _within(value: float, low: float, high: float) -> Any:
    if not low <= value <= high:
        raise ValueError(value)
    return value


def _whole(meaning: str, low: int, high: int) -> Rule:
    expected = f"a whole number from {low} to {high}"
    return Rule(meaning, expected, lambda text: _within(int(text), low, high))


def _one_of(meaning: str, *words: str) -> Rule:
    return Rule(meaning, listed(words, "or"), lambda text: words[words.index(text)])


def _retention(text: str) -> Any:
    share = float(text.removesuffix("%").replace(",", "."))
    return _within(share / 100 if share > 1 else share, 0.7, 0.99)


def _items(text: str) -> list[str]:
    return [] if text in ("none", "default") else re.findall(r"[^\s,;\[\]]+", text)


def _steps(meaning: str) -> Rule:
    def minutes(item: str) -> int:
        return int(item[:-1]) * 60 if item.endswith("h") else int(item.removesuffix("m"))

    return Rule(
        meaning,
        'minutes from 1 to 1439, such as "1 10", or "none"',
        lambda text: tuple(_within(minutes(item), 1, 1439) for item in _items(text)),
    )


def _parameters(text: str) -> tuple[float, ...]:
    values = tuple(_within(float(item), 0, 100) for item in _items(text))
    if values:
        _within(len(values), 21, 21)
        _within(values[-1], 0.1, 0.8)  # the decay, which the forgetting curve divides by
    return values


RULES = {
    "new_per_day": _whole("New cards a day, over all decks", 0, 9999),
    "reviews_per_day": _whole("Reviews a day, over all decks", 0, 9999),
    "skills_per_day": _whole("Computed questions among them", 0, 9999),
    "desired_retention": Rule(
        "Chance of recall when a card returns", "a share from 0.70 to 0.99", _retention
    ),
    "learning_steps": _steps("Minutes until a new card returns"),
    "relearning_steps": _steps("Minutes until a forgotten card returns"),
    "learn_ahead_minutes": _whole("How early a step may be shown", 0, 1440),
    "maximum_interval": _whole("Longest gap in days", 1, 36_500),
    "day_starts_at": Rule(
        "Hour at which a study day starts",
        "an hour from 0 to 23",
        lambda text: _within(int(text.removesuffix(":00")), 0, 23),
    ),
    "leech_lapses": _whole("Lapses that mark a leech", 1, 99),
    "answer_seconds_cap": _whole("Most seconds counted for a card", 5, 3600),
    "lessons": _one_of("Whether a review opens lessons", "on", "off"),
    "theme": _one_of("Colours", *THEMES),
    "pictures": _one_of("How pictures are drawn", "auto", "sixel", "kitty", "blocks", "off"),
    "fsrs_parameters": Rule("The memory model", '21 FSRS-6 parameters, or "default"', _parameters),
}


def setting_name(typed: str) -> str:
    name = typed.strip().lower().replace("-", "_")
    if name not in RULES:
        raise unknown("setting", typed, RULES)
    return name


def read_setting(name: str, text: str) -> Any:
    rule = RULES[name]
    try:
        return rule.read(text.strip().lower())
    except ValueError:
        raise SettingError(name, text, rule.expected, show_setting(name, Settings())) from None


def show_setting(name: str, settings: Settings) -> str:
    value = getattr(settings, name)
    if not isinstance(value, tuple):
        return str(value)
    return ",".join(map(str, value)) or ("default" if name == "fsrs_parameters" else "none")


def limits_in_words(limits: Deck | Settings) -> str:
    """Empty for a deck that has none."""
    parts = []
    if limits.new_per_day is not None:
        parts.append(f"{limits.new_per_day:,} new")
    if limits.reviews_per_day is not None:
        parts.append(counted(limits.reviews_per_day, "review"))
    return f"{', '.join(parts)} a day" if parts else ""


def read_settings(stored: Mapping[str, str]) -> Settings:
    return Settings(**{name: read_setting(name, stored[name]) for name in RULES if name in stored})
