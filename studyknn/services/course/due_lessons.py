"""When a review opens a lesson."""

from collections.abc import Sequence
from functools import cached_property

from studyknn.model.cards import Card, State
from studyknn.model.lessons import Lesson, Milestone
from studyknn.model.notes import BUNDLED_DECK, Deck
from studyknn.services.collection import Collection
from studyknn.services.course import lessons, milestones
from studyknn.storage import cards as card_store


class DueLessons:
    """For one review of a deck, or of all. Each is given once, so that it can be skipped."""

    def __init__(self, collection: Collection, deck: Deck | None) -> None:
        self._collection, self._deck = collection, deck
        self._settled: set[str] = set()

    def before(self, card: Card) -> Lesson | None:
        """The lesson to open before the card is asked."""
        if card.schedule.state is not State.NEW:
            return None
        name = lessons.name_of_one_teaching(card.guid)
        if name is None or name in self._settled:
            return None
        self._settled.add(name)
        is_done = name in milestones.reached(self._collection, Milestone.LESSON_DONE)
        if is_done or not self._are_wanted:
            return None
        from studyknn.services.course.standing import standings

        lesson = lessons.teaching(card.guid)
        return lesson if lesson and standings(self._collection, [lesson])[0].is_to_come else None

    def among(self, card_ids: Sequence[int]) -> list[Lesson]:
        if not card_ids or not self._are_wanted:
            return []
        with self._collection.database.read() as connection:
            cards = card_store.load_many(connection, card_ids)
        return list(filter(None, map(self.before, cards)))

    @cached_property
    def _are_wanted(self) -> bool:
        """Someone with cards of their own must have chosen a course deck, or opened a lesson."""
        collection = self._collection
        if collection.settings.lessons == "off":
            return False
        if self._deck and self._deck.path[0] == BUNDLED_DECK:
            return True
        return _has_opened_one(collection) or not _has_own_cards(collection)


def starts_the_course(collection: Collection) -> bool:
    """Whether someone who has not studied yet would begin with the first lesson."""
    is_on = collection.settings.lessons == "on"
    return is_on and not _has_opened_one(collection) and not _has_own_cards(collection)


def _has_opened_one(collection: Collection) -> bool:
    return bool(milestones.reached(collection, Milestone.LESSON_OPENED))


def _has_own_cards(collection: Collection) -> bool:
    with collection.database.read() as connection:
        return card_store.has_own(connection)
