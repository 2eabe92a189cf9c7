"""A lesson of the course, and what a student has reached in it."""

from enum import StrEnum
from typing import NamedTuple

SKILL_PREFIX = "skill-"  # and then its kind, in the id of a bundled skill
LESSON_MINUTES = 5


class Milestone(StrEnum):
    LESSON_OPENED = "lesson opened"
    LESSON_DONE = "lesson done"
    MISSION_WON = "mission won"


class Paragraph(NamedTuple):
    text: str  # empty for a blank line
    marker: str = ""  # of a list's item


class Drawing(NamedTuple):
    text: str


class Formula(NamedTuple):
    name: str
    text: str


class NamedFigure(NamedTuple):
    words: str  # as a card has them after `!figure`


class Example(NamedTuple):
    kind: str
    givens: str  # as typed for `solve`; with none, they are drawn
    worked: bool  # otherwise only its picture is shown


Block = Paragraph | Drawing | Formula | NamedFigure | Example


class Page(NamedTuple):
    heading: str
    blocks: list[Block]

    @property
    def worked_example(self) -> Example | None:
        last = self.blocks[-1]
        return last if isinstance(last, Example) and last.worked else None


class Lesson(NamedTuple):
    name: str
    number: int
    title: str
    topic: str
    needs: list[str]  # names of earlier lessons
    cards: list[str]  # ids, in teaching order
    practice: list[str]  # ids of the cards that give its own questions
    pages: list[Page]

    @property
    def kinds(self) -> list[str]:
        skills = (each for each in self.cards if each.startswith(SKILL_PREFIX))
        return [each.removeprefix(SKILL_PREFIX) for each in skills]

    @property
    def formulas(self) -> list[Formula]:
        return [each for page in self.pages for each in page.blocks if isinstance(each, Formula)]


def lesson_name(file: str) -> str:
    """`04-scaling.md` holds the lesson `scaling`."""
    return file.removesuffix(".md").partition("-")[2]
