"""Where to send a student who keeps missing one kind of question, or one choice card."""

from studyknn.model.cards import Card, Rating
from studyknn.model.lessons import Lesson
from studyknn.services import knowledge
from studyknn.services.collection import Collection
from studyknn.services.course import lessons
from studyknn.services.course.standing import standings
from studyknn.storage import log as log_store

MISSES = 2
_SHAKY_BELOW = 0.5  # the chance of being right


def lesson_to_revisit(collection: Collection, card: Card) -> Lesson | None:
    """After two misses in a row: the card's own lesson, unless that rests on a shaky one."""
    lesson = lessons.of_card(card)
    if lesson is None or collection.settings.lessons == "off":
        return None
    with collection.database.read() as connection:
        if log_store.last_grades(connection, card.id, MISSES) != [Rating.AGAIN] * MISSES:
            return None
    own, *needs = standings(collection, [lesson, *lessons.all_needs(lesson)])
    if not own.opened:
        return lesson
    unlearned = (need.lesson for need in needs if need.is_to_come)
    return _weakest(collection, [need.lesson for need in needs]) or next(unlearned, lesson)


def _weakest(collection: Collection, among: list[Lesson]) -> Lesson | None:
    """By the lowest chance at a kind that was last missed. A miss lowers every chance a little."""
    known, today = knowledge.load(collection), collection.now().day
    chances = {
        kind: known.chance(kind, today)
        for lesson in among
        for kind in lesson.kinds
        if kind in known.skills and not known.skills[kind].last_was_right
    }
    shaky = [kind for kind, chance in chances.items() if chance < _SHAKY_BELOW]
    return lessons.of_kind(min(shaky, key=chances.__getitem__)) if shaky else None
