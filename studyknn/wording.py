"""Numbers and text as people read them, on screen and in the shell."""

import re
from collections.abc import Iterable, Sequence

# Escape sequences would drive the terminal, and bidirectional overrides reorder what it shows.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with each control character replaced by a visible sign."""
    return _CONTROLS.sub(
        lambda found: chr(0x2400 + ord(found[0])) if found[0] < " " else "\ufffd", text
    )


def printable_json(text: str) -> str:
    """The same JSON value, with the control characters that JSON allows written as escapes."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def marks_out_of(earned: float, marks: int) -> str:
    return f"{earned:g} of {marks}"


def short_days(days: float) -> str:
    if days < 30:
        return f"{days:.0f}d"
    if days < 365:
        return f"{round(days / 30.4, 1):g}mo"
    return f"{round(days / 365, 1):g}y"


def short_minutes(minutes: float) -> str:
    return f"{minutes:.0f}m" if minutes < 60 else f"{round(minutes / 60, 1):g}h"


def time_spent(milliseconds: float) -> str:
    seconds = milliseconds / 1000
    if seconds < 59.5:
        return f"{milliseconds / 1000:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours:,} h {minutes} min" if hours else f"{minutes} min"


def a_few(items: Sequence[object], most: int = 5) -> str:
    """The first items, and how many more there are."""
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listed([*items[:most], *more])


def listed(items: Iterable[object], joint: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def spelled(name: str) -> str:
    """A typed name as the program writes its own: "KNN_vote" and "knn vote" are "knn-vote"."""
    return "-".join(name.casefold().replace("_", " ").split())
