"""A note's lines, and the cards that a reader finds in them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from textwrap import dedent
from typing import NamedTuple

from studyknn.markup import spans
from studyknn.model.cards import Schedule, State
from studyknn.model.days import to_day
from studyknn.model.notes import Content
from studyknn.model.transfer import Skipped

# What `Page.bare` holds for each character. A user's text has no NUL, and neither is a space.
CODE, COMMENT = "\0", "\1"

HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)")
RULE = re.compile(r" {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$")
NO_ANSWER = "it has no answer"

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?:[\w-]+ *[:=].*\n)(?:.*\n)*?---[ \t]*(?=\n|$)")
# An opening with no end hides the rest, which keeps this linear.
_HIDDEN = re.compile(
    r"""
      ^[ \t>]*+(?:[-*+][ ]|\d+[.)][ ]|[QAC]:[ ]*|Back:[ ]*)?
        (?P<block>(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)
        (?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*+(?=[ \t]*(?:$|<!--|\#))|\Z))
    | (?P<comment><!--(?s:.*?)(?:-->|\Z) | ^%%[ \t]*\n(?s:.*?)(?:%%|\Z) | %%[^%\n]+%%)
    | (?P<inline>``[^\n]{1,500}?`` | `[^`\n]+` | \$\$[^$]+\$\$
        | (?P<dollars>\$[^$\n]+\$))
    """,
    re.VERBOSE | re.MULTILINE,
)
_LONGEST_INTERVAL = 36_500


class Card(NamedTuple):
    lines: range  # of the page, counted from 0
    content: Content
    deck: str = ""
    guid: str = ""
    schedules: tuple[Schedule | None, ...] = ()  # in the order of its ordinals
    numbered_by_position: bool = False


@dataclass
class Findings:
    cards: list[Card] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    sure: bool = True  # otherwise the page may as well be prose

    def skip(self, at: int, reason: str) -> None:
        self.skipped.append(Skipped(at + 1, reason))


class Page:
    """`bare` matches `lines` character for character, with code, formulas and comments masked."""

    def __init__(self, text: str, name: str = "") -> None:
        self.name = name
        found = _FRONT_MATTER.match(text)
        self.front_matter = found[0] if found else ""
        self.text = "\n" * self.front_matter.count("\n") + text[len(self.front_matter) :]
        self.bare_text = masked(self.text)
        self.lines = self.text.split("\n")
        self.bare = self.bare_text.split("\n")
        self._inside_code = _lines_inside_code(self.text)

    def is_blank(self, at: int) -> bool:
        """A blank line of a code block is not."""
        return not self.lines[at].strip() and at not in self._inside_code

    def words(self, at: int) -> str:
        """The bare line without its comments and the space at its ends."""
        return self.bare[at].replace(COMMENT, "").strip()

    def shown(self, at: int, start: int = 0, end: int | None = None) -> str:
        """Part of a line, without its comments."""
        line, bare = self.lines[at][start:end], self.bare[at][start:end]
        if COMMENT not in bare:
            return line
        return "".join(sign for sign, mask in zip(line, bare, strict=True) if mask != COMMENT)

    def passage(self, lines: Iterable[int], first: str = "") -> str:
        """The lines as a side of a card, after the rest of the line that led to them."""
        kept = (at for at in lines if COMMENT not in self.bare[at] or self.words(at))
        return side(first, dedent("\n".join(self.shown(at).rstrip() for at in kept)))


def side(first: str, rest: str) -> str:
    return f"{first.strip()}\n{rest}".strip("\n").rstrip()


def masked(text: str) -> str:
    done, position = [], 0
    for found in _hidden(text):
        group = "block" if found["block"] else found.lastgroup or ""
        sign = COMMENT if group == "comment" else CODE
        done.append(text[position : found.start(group)])
        done.append("\n".join(sign * len(line) for line in found[group].split("\n")))
        position = found.end()
    return "".join(done) + text[position:]


def _hidden(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while found := _HIDDEN.search(text, position):
        if found["dollars"] and not spans.opens_a_formula(text, found.start()):
            position = found.start() + 1
        else:
            position = found.end()
            yield found


def replaced(pattern: re.Pattern[str], text: str, new: Callable[[list[str]], str]) -> str:
    """As `pattern.sub`, but blind to code and formulas, which a match may still enclose."""
    done: list[str] = []
    position = 0
    for found in pattern.finditer(masked(text)):
        parts = [text[slice(*found.span(group))] for group in range(pattern.groups + 1)]
        done += text[position : found.start()], new(parts)
        position = found.end()
    return "".join(done) + text[position:]


def reviewed(due_date: str, interval: str) -> Schedule | None:
    """The schedule that another tool wrote down, unless it is no date and number of days."""
    try:
        due, days = to_day(date.fromisoformat(due_date[:10])), round(float(interval))
    except (ValueError, OverflowError):
        return None
    last_day = due - min(max(days, 1), _LONGEST_INTERVAL)
    return Schedule(State.REVIEW, due_day=due, last_day=last_day, answers=1)


def _lines_inside_code(text: str) -> set[int]:
    inside: set[int] = set()
    line = position = 0
    for found in _hidden(text):
        if found["block"] or found["inline"]:
            line += text.count("\n", position, found.start())
            position = found.start()
            inside.update(range(line + 1, line + found[0].count("\n")))
    return inside
