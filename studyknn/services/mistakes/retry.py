"""Trying a missed question again, as practice."""

from studyknn.model.cards import Entry
from studyknn.model.errors import UserError
from studyknn.model.log import LogRow
from studyknn.model.notes import NoteType
from studyknn.questions import registry
from studyknn.questions.choice_exercise import ChoiceExercise
from studyknn.questions.exercise import Exercise
from studyknn.services.collection import Collection
from studyknn.services.mistakes.reading import UNREADABLE, Missed
from studyknn.services.study.cram import CardList
from studyknn.services.study.policy import Policy
from studyknn.services.study.session import Session


def with_same_numbers(collection: Collection, missed: Missed) -> Session:
    """A calculation counts as helped, or copying its working would raise the predicted score."""
    if missed.givens is None or missed.attempt is None:
        raise UserError(UNREADABLE)
    if missed.card_changed:
        raise UserError("The card has changed since, so it can only be asked anew.")
    question: Exercise | ChoiceExercise
    if missed.choice:
        question = ChoiceExercise(missed.choice.question)
    else:
        question = Exercise(missed.givens, missed.attempt.level, hinted=True)
    source = _FirstAsBefore(collection, Entry.for_practice(missed.miss.card), question)
    return Session(collection, source, _policy(missed))


def with_new_numbers(collection: Collection, missed: Missed) -> Session:
    card = missed.miss.card
    if not card.content.kind and card.content.type is not NoteType.CHOICE:
        raise UserError("That card no longer asks a question that can be marked.")
    if card.content.kind:
        registry.find(card.content.kind)  # which refuses one that is gone
    return Session(collection, CardList(collection, [Entry.for_practice(card)]), _policy(missed))


def _policy(missed: Missed) -> Policy:
    """At the miss's own level, since an easier question would not put it right."""
    return Policy(level=missed.attempt.level if missed.attempt else None)


class _FirstAsBefore(CardList):
    """Any further question of the card is drawn afresh."""

    def __init__(
        self, collection: Collection, entry: Entry, question: Exercise | ChoiceExercise
    ) -> None:
        super().__init__(collection, [entry])
        self._question: Exercise | ChoiceExercise | None = question

    def prepared(self, entry: Entry) -> Exercise | ChoiceExercise | None:
        return self._question

    def answered(self, entry: Entry, row: LogRow) -> None:
        super().answered(entry, row)
        self._question = None
