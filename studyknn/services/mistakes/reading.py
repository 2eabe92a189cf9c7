"""One miss, read back from its attempt: the question as it was asked, and each try marked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from studyknn.markup import options
from studyknn.model.errors import UserError
from studyknn.model.log import Attempt
from studyknn.model.notes import Content, NoteType
from studyknn.questions import registry
from studyknn.questions.choice import ChoiceQuestion
from studyknn.questions.choice_exercise import ChoiceExercise
from studyknn.questions.choice_kind import ChoiceKind
from studyknn.questions.formula import Formula
from studyknn.questions.kind import Kind
from studyknn.questions.marking import Mark, Verdict, mark
from studyknn.questions.problem import Part
from studyknn.services.collection import Collection
from studyknn.services.mistakes.notebook import Miss
from studyknn.storage import attempts as attempt_store
from studyknn.wording import one_line

UNREADABLE = "This question can no longer be read."


class Try(NamedTuple):
    typed: str
    mark: Mark

    @property
    def is_right(self) -> bool:
        return self.mark.verdict is Verdict.CORRECT

    @property
    def advice(self) -> str:
        """Only what says more than right or wrong."""
        is_plain = self.mark.verdict is Verdict.WRONG and not self.mark.mistake
        return "" if is_plain or self.is_right else self.mark.feedback


class TriedPart(NamedTuple):
    part: Part
    tries: Sequence[Try]  # none if it was left blank, was done for the student or is new


class Slip(NamedTuple):
    """A named mistake, where it was made."""

    part: Part
    typed: str  # empty for one in a step on the way, whose text is not kept
    advice: str

    @property
    def example(self) -> str:
        """What the advice's "that" points at."""
        label = self.part.label.rstrip("?")
        if not self.typed:
            return one_line(f"{label}, on the way:")
        return one_line(f"{label}: you gave {self.typed}, not {self.part.shown}.")


class Missed(NamedTuple):
    miss: Miss
    attempt: Attempt | None  # None if it was taken back in another window
    givens: Kind | None = None  # None if it can no longer be read
    choice: ChoiceExercise | None = None
    parts: Sequence[TriedPart] = ()

    @property
    def typed(self) -> Sequence[Mapping[str, str]]:
        return self.attempt.typed if self.attempt else []

    @property
    def typed_in_words(self) -> str:
        """For a question that cannot be read, whose parts are not known."""
        tries = ["; ".join(f"{name} = {text}" for name, text in it.items()) for it in self.typed]
        return one_line(f"You gave {', then '.join(tries)}.") if tries else "Not answered."

    @property
    def card_changed(self) -> bool:
        """If so, the answer that was right then may have been corrected since."""
        content = self.miss.card.content
        if self.choice:
            return not _still_holds(content, self.choice.question)
        if isinstance(self.givens, Formula):
            return (self.givens.prompt, self.givens.definitions) != (content.front, content.back)
        return False

    @property
    def remark(self) -> str:
        """What the reader needs in order not to be misled by the rest."""
        if self.givens is None:
            return UNREADABLE
        if self.card_changed:
            return "The card has changed since. This is how it was then."
        tries = [each for part in self.parts for each in part.tries]
        is_whole = all(part.tries for part in self.parts)
        # With help, the slip may have been in a step, whose text is not kept.
        is_unaided = self.attempt is not None and not self.attempt.hinted
        if tries and is_whole and is_unaided and all(each.is_right for each in tries):
            return "This was marked wrong then, but would be right now."
        return ""

    def slip(self, name: str) -> Slip | None:
        """None if today's marking knows no such mistake in this question."""
        for part, tries in self.parts:
            for each in tries:
                if each.mark.mistake == name:
                    return Slip(part, each.typed, each.mark.feedback)
        return self._step_slips().get(name)

    def advice(self, name: str) -> str:
        found = self.slip(name)
        return found.advice if found else ""

    @property
    def slips_on_the_way(self) -> list[Slip]:
        """Those that no try shows, as they were made while being walked through the steps."""
        shown = {each.mark.mistake for part in self.parts for each in part.tries}
        return [slip for name, slip in self._step_slips().items() if name not in shown]

    def _step_slips(self) -> dict[str, Slip]:
        if self.givens is None or self.attempt is None:
            return {}
        parts = filter(None, (step.part for step in self.givens.problem().working))
        return {
            mistake.name: Slip(part, "", mistake.advice)
            for part in parts
            for mistake in part.mistakes
            if mistake.name in self.attempt.mistakes
        }


def read(collection: Collection, miss: Miss) -> Missed:
    with collection.database.read() as connection:
        attempt = attempt_store.load(connection, miss.log_id, miss.card.id)
    if attempt is None:
        return Missed(miss, None)
    try:
        return _solved(miss, attempt)
    except (UserError, KeyError, TypeError, ValueError):
        # Its kind is gone or takes other givens now, as when a card is given another kind.
        return Missed(miss, attempt)


def _solved(miss: Miss, attempt: Attempt) -> Missed:
    # The givens say what was asked, since the card may have become another sort.
    if "options" in attempt.givens and "single" in attempt.givens:
        choice = ChoiceExercise.from_attempt(attempt)
        return Missed(miss, attempt, ChoiceKind(question=choice.question), choice)
    kind = Formula if "definitions" in attempt.givens else registry.find(miss.card.content.kind)
    givens = kind.read(attempt.givens)
    problem = givens.problem()
    marked = [(typed, mark(problem, typed)) for typed in attempt.typed]
    parts = []
    for part in problem.parts:
        tries = {
            typed[part.name]: marks[part.name] for typed, marks in marked if part.name in marks
        }
        parts.append(TriedPart(part, [Try(*each) for each in tries.items()]))
    return Missed(miss, attempt, givens, None, parts)


def _still_holds(content: Content, question: ChoiceQuestion) -> bool:
    if content.type is not NoteType.CHOICE or content.front != question.text:
        return False
    try:
        listed = options.parse(content.back).options
    except options.OptionsError:
        return False
    now = {(option.text, option.right) for option in listed}
    return all((option.text, option.right) in now for option in question.options)
