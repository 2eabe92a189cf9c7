"""How far a student is in each lesson."""

from typing import NamedTuple

from studyknn.model.lessons import Lesson, Milestone
from studyknn.services.collection import Collection
from studyknn.storage import attempts as attempt_store
from studyknn.storage import milestones as milestone_store

# A release adds cards to a lesson, so one who knows it well may have met only some of them.
_KNOWN_FROM = 1 / 3


class Standing(NamedTuple):
    lesson: Lesson
    opened: bool
    done: bool
    cards: int  # that are in use, or have been studied
    studied: int

    @property
    def is_to_come(self) -> bool:
        """To open a lesson and then go on to its cards is to skip it."""
        if self.done or (self.opened and self.studied):
            return False
        return self.studied < self.cards * _KNOWN_FROM

    def as_json(self) -> dict[str, object]:
        lesson = self.lesson
        return {
            "lesson": lesson.name,
            "topic": lesson.topic,
            "cards": lesson.cards,
            "kinds": lesson.kinds,
            "needs": lesson.needs,
            "done": self.done,
        }


def standings(collection: Collection, wanted: list[Lesson]) -> list[Standing]:
    with collection.database.read() as connection:
        opened = milestone_store.names(connection, Milestone.LESSON_OPENED)
        done = milestone_store.names(connection, Milestone.LESSON_DONE)
        met = attempt_store.whether_met(
            connection, [guid for each in wanted for guid in each.cards]
        )
    found = []
    for lesson in wanted:
        cards = [met[guid] for guid in lesson.cards if guid in met]
        name = lesson.name
        found.append(Standing(lesson, name in opened, name in done, len(cards), sum(cards)))
    return found
