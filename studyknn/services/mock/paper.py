"""A paper and its questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from studyknn.model.mock import PaperOptions, StoredQuestion
from studyknn.questions import registry
from studyknn.questions.choice import ChoiceQuestion
from studyknn.questions.choice_exercise import ChoiceExercise
from studyknn.questions.choice_kind import ChoiceKind
from studyknn.questions.exercise import Exercise
from studyknn.questions.kind import Kind
from studyknn.questions.marking import unreadable
from studyknn.questions.problem import Problem
from studyknn.services.mock.marks import LEVEL, shared_out
from studyknn.wording import counted


@dataclass(frozen=True)
class Question:
    stored: StoredQuestion
    givens: Kind

    @classmethod
    def of(cls, stored: StoredQuestion) -> Self:
        if stored.kind == ChoiceKind.name:
            return cls(stored, ChoiceKind(question=ChoiceQuestion.from_json(stored.givens)))
        return cls(stored, registry.find(stored.kind).read(stored.givens))

    @property
    def problem(self) -> Problem:
        return self.givens.problem()

    @property
    def choice(self) -> ChoiceQuestion | None:
        return self.givens.question if isinstance(self.givens, ChoiceKind) else None

    @property
    def exercise(self) -> Exercise | ChoiceExercise:
        """As it is asked, with no answer."""
        return ChoiceExercise(self.choice) if self.choice else Exercise(self.givens, LEVEL)

    @property
    def part_marks(self) -> dict[str, int]:
        names = list(self.problem.answers)
        return dict(zip(names, shared_out(self.stored.marks, len(names)), strict=True))

    @cached_property
    def unreadable(self) -> dict[str, str]:
        """Why, for each such part. It says nothing of what is right."""
        return unreadable(self.problem, self.stored.typed)

    @property
    def is_complete(self) -> bool:
        return len(self.stored.typed) == len(self.problem.parts) and not self.unreadable

    def changed(self, **values: Any) -> Self:
        return type(self)(self.stored._replace(**values), self.givens)

    def with_typed(self, typed: Mapping[str, str]) -> Self:
        names = [name for name in self.problem.answers if typed.get(name, "").strip()]
        return self.changed(typed={name: typed[name] for name in names})


class Paper(NamedTuple):
    options: PaperOptions
    questions: Sequence[Question]

    @classmethod
    def of(cls, options: PaperOptions, stored: Sequence[StoredQuestion]) -> "Paper":
        return cls(options, [Question.of(each) for each in stored])

    @property
    def stored(self) -> list[StoredQuestion]:
        return [question.stored for question in self.questions]

    @property
    def out_of(self) -> int:
        return sum(question.marks for question in self.stored)

    @property
    def summary(self) -> str:
        counts = counted(len(self.questions), "question"), counted(self.out_of, "mark")
        return " · ".join([counted(self.options.minutes, "minute"), *counts])
