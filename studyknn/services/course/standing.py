"""How far a student is in each lesson, and when a review should open one."""

from typing import NamedTuple

from studyknn.model.cards import Card, State
from studyknn.model.lessons import Lesson, Milestone
from studyknn.model.notes import Deck
from studyknn.services.collection import Collection
from studyknn.services.course import lessons
from studyknn.storage import attempts as attempt_store
from studyknn.storage import cards as card_store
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


def lesson_before(collection: Collection, card: Card, deck: Deck | None) -> Lesson | None:
    """The lesson that a review of the deck should open before it asks the card."""
    if card.schedule.state is not State.NEW or collection.settings.lessons == "off":
        return None
    lesson = lessons.of_card(card)
    if lesson is None or card.guid not in lesson.cards:
        return None
    (standing,) = standings(collection, [lesson])
    if standing.is_to_come and (deck or follows_the_course(collection)):
        return lesson
    return None


def follows_the_course(collection: Collection) -> bool:
    """Someone with cards of their own does so once they have opened a lesson."""
    with collection.database.read() as connection:
        has_begun = bool(milestone_store.names(connection, Milestone.LESSON_OPENED))
        return has_begun or not card_store.has_own(connection)
