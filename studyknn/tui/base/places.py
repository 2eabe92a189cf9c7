"""The screens that one feature may open in another, as `app.open(places.Lab(setup))`.

`tui/routes.py` makes the screen for each, so naming a place loads nothing.
"""

from typing import TYPE_CHECKING, NamedTuple

from studyknn.model.cards import Card
from studyknn.model.notes import Deck

if TYPE_CHECKING:
    from studyknn.figures.shapes import Setup
    from studyknn.services.lab_data import LabData
    from studyknn.services.mock.paper import Paper
    from studyknn.services.progress.summary import Scope
    from studyknn.services.study.session import Session


class Home: ...


class Study(NamedTuple):
    session: "Session"


class Course: ...


class Lesson(NamedTuple):
    name: str
    to_look_up: bool = False  # from a card: its pages, with no questions after them
    before_its_cards: bool = False  # the review has opened it, and goes on when it closes


class PickQuiz: ...


class Quiz(NamedTuple):
    session: "Session"


class Mock(NamedTuple):
    paper: "Paper | None" = None  # with none, the default paper is drawn


class Lab(NamedTuple):
    setup: "Setup | None" = None
    own: "LabData | None" = None
    mission: str | None = None  # a name in `figures/lab/mission_list.py`


class Edit(NamedTuple):
    card: Card | None = None  # with none, cards are added to the deck
    deck: str | None = None


class Browse(NamedTuple):
    query: str = ""


class History(NamedTuple):
    card_id: int


class Statistics(NamedTuple):
    deck: Deck | None = None


class Readiness: ...


class Mistakes: ...


class Exam: ...


class Import: ...


class Export(NamedTuple):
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
