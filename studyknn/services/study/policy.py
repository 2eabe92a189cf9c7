"""All that differs between the ways of studying."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from studyknn.model.cards import Card, Counts, Entry, Level, Schedule
from studyknn.model.log import LogRow
from studyknn.services.study.save_grade import Practice
from studyknn.storage.database import Connection

if TYPE_CHECKING:
    from studyknn.questions.choice_exercise import ChoiceExercise
    from studyknn.questions.exercise import Exercise


class Source(ABC):
    """Which cards a session asks, and in what order."""

    @property
    @abstractmethod
    def counts(self) -> Counts:
        """What is left to ask."""

    @property
    @abstractmethod
    def has_computed(self) -> bool: ...

    @abstractmethod
    def next(self) -> tuple[Entry, Card] | None:
        """None when there is no more for now."""

    def prepared(self, entry: Entry) -> "Exercise | ChoiceExercise | None":
        """The question for the card that `next` gave, if it is not to be drawn afresh."""
        return None

    def saving(self, connection: Connection, row: LogRow) -> None:  # noqa: B027
        """Store what follows from the grade, in its transaction."""

    def answered(self, entry: Entry, row: LogRow) -> None:  # noqa: B027
        """The card's grade has been saved."""

    def drop(self, entry: Entry) -> None:  # noqa: B027
        """The card was set aside, or changed elsewhere."""

    def put_back(self, entry: Entry) -> None:  # noqa: B027
        """Make this card the next."""

    def refill(self) -> None:  # noqa: B027
        """Take in what has changed in the collection, if the cards depend on that."""

    def planned_wait(self, card: Card, after: Schedule) -> int | None:
        """The days until an exam's plan brings back a card answered so, if a plan does."""
        return None


class AnswerBook(ABC):
    """Keeps answers unmarked, and open to change, until they are handed in."""

    @abstractmethod
    def has_time(self) -> bool: ...

    @abstractmethod
    def keep(self, typed: Mapping[str, str]) -> None:
        """In place of the present question's answer."""

    @abstractmethod
    def close(self, connection: Connection) -> list[Practice]:
        """Mark every answer, and give those that are to be logged."""


class Policy(NamedTuple):
    schedules: bool = False  # otherwise answers are logged as practice
    tries: int = 2  # at a computed question
    hints: bool = True
    level: Level | None = None  # of computed questions; None for the student's own
    answer_book: AnswerBook | None = None  # with none, each answer is marked as it is given
