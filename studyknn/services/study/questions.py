"""The question that a card asks, if it is one that marks itself."""

from random import Random
from typing import TYPE_CHECKING

from studyknn.markup import options
from studyknn.model.cards import Card
from studyknn.model.notes import NoteType
from studyknn.questions.choice import ChoiceQuestion
from studyknn.questions.choice_exercise import ChoiceExercise
from studyknn.services.collection import Collection
from studyknn.services.study.policy import Policy

if TYPE_CHECKING:
    from studyknn.questions.exercise import Exercise


def drawn_for(
    collection: Collection, card: Card, random: Random, policy: Policy
) -> "Exercise | ChoiceExercise | None":
    """If the policy sets no level, a computed question is at the student's own."""
    if card.content.kind:
        # Loaded with the first question: NumPy and pydantic would double the launch.
        from studyknn.services import knowledge
        from studyknn.services.skills.drawing import exercise_for

        own_level = knowledge.review_level_for if policy.schedules else knowledge.level_for
        return exercise_for(card, random, policy.level or own_level(collection, card))
    if card.content.type is NoteType.CHOICE:
        listed = options.parse(card.content.back)
        return ChoiceExercise(ChoiceQuestion.draw(card.content.front, listed, random))
    return None
