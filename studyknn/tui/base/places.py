"""The screens that one feature may open in another, as `app.open(places.Lab(setup))`.

`tui/routes.py` makes the screen for each, so naming a place loads nothing.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from studyknn.model.cards import Card
from studyknn.model.notes import Deck

if TYPE_CHECKING:
    from studyknn.figures.shapes import Setup
    from studyknn.services.lab_data import LabData
    from studyknn.services.mock.paper import Paper
    from studyknn.services.progress.summary import Scope
    from studyknn.services.study.session import Session


@dataclass
class Home: ...


@dataclass
class Study:
    session: "Session"


@dataclass
class Course: ...


@dataclass
class Lesson:
    name: str
    to_look_up: bool = False  # from a card: its pages, with no questions after them
    before_its_cards: bool = False  # the review has opened it, and goes on when it closes


@dataclass
class PickQuiz: ...


@dataclass
class Quiz:
    session: "Session"


@dataclass
class Mock:
    paper: "Paper | None" = None  # with none, the default paper is drawn


@dataclass
class Lab:
    setup: "Setup | None" = None
    own: "LabData | None" = None
    mission: str | None = None  # a name in `figures/lab/mission_list.py`


@dataclass
class Edit:
    card: Card | None = None  # with none, cards are added to the deck
    deck: str | None = None


@dataclass
class Browse:
    query: str = ""


@dataclass
class History:
    card_id: int


@dataclass
class Statistics:
    deck: Deck | None = None


@dataclass
class Readiness: ...


@dataclass
class Mistakes: ...


@dataclass
class Exam: ...


@dataclass
class Import: ...


@dataclass
class Export:
    scope: "Scope | None" = None


Place = (
    Home
    | Study
    | Course
    | Lesson
    | PickQuiz
    | Quiz
    | Mock
    | Lab
    | Edit
    | Browse
    | History
    | Statistics
    | Readiness
    | Mistakes
    | Exam
    | Import
    | Export
)
