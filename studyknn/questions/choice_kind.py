"""A drawn choice question as a `Kind`, so that it goes on paper wherever a computed one does."""

from collections.abc import Callable
from random import Random
from typing import Any

from studyknn.figures import catalogue
from studyknn.figures.shapes import Figure
from studyknn.markup import spans
from studyknn.markup.flat import flat
from studyknn.markup.spans import SpanType
from studyknn.model.cards import Level
from studyknn.model.notes import NoteType
from studyknn.questions import choice_reader
from studyknn.questions.choice import NONE, PART, TITLE, ChoiceQuestion, written
from studyknn.questions.forms import Form
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Part, Problem


class Letters(Form):
    """The chosen options. A value is their letters as `written` gives them."""

    two_way = True  # a second try would be a guess among what is left

    def __init__(self, question: ChoiceQuestion) -> None:
        self._question = question

    @property
    def expects(self) -> str:
        return "one letter" if self._question.single else f'the letters, or "{NONE}"'

    def read(self, text: str) -> str:
        return written(choice_reader.read(self._question, text))

    def show(self, value: Any) -> str:
        return str(value)


class ChoiceKind(Kind):
    name = NoteType.CHOICE.value
    topic = "own"
    title = TITLE
    hint = ""
    example = ""
    taught_by = ()

    question: ChoiceQuestion

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        raise NotImplementedError("a choice question is drawn from its card")

    def solve(self) -> Problem:
        part = Part(PART, "Answer", written(self.question.right), Letters(self.question))
        return Problem(
            "\n".join(self.lines(flat)), [], [part], self.reasons(flat), picture=self._picture
        )

    def lines(self, show: Callable[[str], str]) -> list[str]:
        """The question and its options. `show` renders the card's own text."""
        question = self.question
        lettered = zip(question.letters, question.options, strict=True)
        options = (f"{letter}. {show(option.text)}" for letter, option in lettered)
        return [show(question.text), question.instruction, *options]

    def reasons(self, show: Callable[[str], str]) -> list[str]:
        question, steps = self.question, []
        for letter, option in zip(question.letters, question.options, strict=True):
            verdict = f"{letter} is {'right' if option.right else 'wrong'}: {show(option.text)}"
            steps.append(f"{verdict} — {show(option.reason)}" if option.reason else verdict)
        if question.note:
            steps.append(show(question.note))
        return steps

    def as_json(self) -> dict[str, Any]:
        return self.question.as_json()

    def solved_json(self) -> dict[str, Any]:
        """The givens leave out what is right, as a worksheet may be listed without its key."""
        question = self.question
        texts = [option.text for option in question.options]
        given = {
            "question": question.text,
            "options": dict(zip(question.letters, texts, strict=True)),
            "select": "one" if question.single else "all",
        }
        return super().solved_json() | {"given": given}

    def _picture(self, marked: bool) -> Figure | None:
        lines = spans.of_type(self.question.text, SpanType.FIGURE)
        return catalogue.build(lines[0]) if lines else None
