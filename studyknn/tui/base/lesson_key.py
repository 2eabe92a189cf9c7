"""The key that opens the lesson of any card or question."""

from studyknn.model.cards import Card
from studyknn.model.errors import UserError
from studyknn.model.notes import BUNDLED_DECK
from studyknn.services.course import lessons
from studyknn.tui.base import places
from studyknn.tui.widgets.keys import Key

LESSON = Key(
    "ctrl+l,f5",
    "lesson",
    "lesson",
    "Read its lesson",
    ("Read the lesson", "The one that teaches this card"),
    priority=True,
)


def lesson_key_for(card: Card | None) -> list[Key]:
    """For the bar. It goes by the deck, so that the first card need not wait for the lessons."""
    if card and card.deck.startswith(BUNDLED_DECK):
        return [LESSON]
    return []


def lesson_of(card: Card) -> places.Lesson:
    if (lesson := lessons.of_card(card)) is None:
        raise UserError("No lesson teaches this card.")
    return places.Lesson(lesson.name, to_look_up=True)
