"""The base of every kind of question."""

import shlex
from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from studyknn.engine import EngineError
from studyknn.model.cards import Level
from studyknn.model.errors import GivensError, UserError
from studyknn.questions.problem import Problem
from studyknn.wording import listed

# Conventions on which courses differ. Any kind takes them; those that use one have the field.
CONVENTIONS = ("median", "deviation", "ties", "weighting")

# Far more than a sound kind needs: the bundled ones keep about every other proposal, or more.
_MOST_PROPOSALS = 1000


class Kind(BaseModel):
    """The fields are the givens. A subclass adds a way to draw them and a way to solve them."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    name: ClassVar[str]
    topic: ClassVar[str]
    title: ClassVar[str]
    hint: ClassVar[str]
    example: ClassVar[str]  # givens, as typed after `studyknn solve KIND`
    taught_by: ClassVar[tuple[str, ...]]  # ids of bundled cards

    @classmethod
    @abstractmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        """Givens that can be worked by hand. `draw` asks again if they turn out ambiguous."""

    @abstractmethod
    def solve(self) -> Problem:
        """The question, its answers from the engine, its known mistakes and its working."""

    @classmethod
    def draw(cls, random: Random, level: Level) -> Self:
        for _ in range(_MOST_PROPOSALS):
            givens = cls(**cls.propose(random, level))
            try:
                if not givens._solved.ambiguous:
                    return givens
            except EngineError:
                continue  # such as a zero vector under cosine
        raise UserError(
            f"No {cls.name} question can be drawn at the {level} level: {_MOST_PROPOSALS:,} "
            "proposals in a row were ambiguous or had no answer."
        )

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> Self:
        """Check a user's givens."""
        used = {k: v for k, v in values.items() if k in cls.model_fields or k not in CONVENTIONS}
        try:
            return cls.model_validate(used)
        except ValidationError as error:
            raise cls.refusal(_explain(error, cls)) from None

    @classmethod
    def refusal(cls, cause: str) -> UserError:
        return GivensError(cls.name, cause, cls.example)

    @classmethod
    def given_names(cls) -> list[str]:
        return [name for name in cls.model_fields if name not in CONVENTIONS]

    @classmethod
    def description(cls) -> dict[str, Any]:
        return {
            "kind": cls.name,
            "topic": cls.topic,
            "title": cls.title,
            "givens": cls.given_names(),
            "parts": list(cls.from_example().problem().answers),
        }

    @classmethod
    def from_example(cls) -> Self:
        return cls.from_typed(cls.example)

    @classmethod
    def from_typed(cls, givens: str) -> Self:
        return cls.read(dict(each.split("=", 1) for each in shlex.split(givens)))

    def problem(self) -> Problem:
        try:
            return self._solved
        except EngineError as error:
            raise self.refusal(str(error)) from None
        except OverflowError:
            raise self.refusal("these numbers make the working too large to write") from None

    def fitting_hint(self) -> str:
        return self.problem().hint or self.hint

    def as_json(self) -> dict[str, Any]:
        usual = {name for name in CONVENTIONS if name not in self.model_fields_set}
        return self.model_dump(mode="json", exclude=usual, exclude_none=True)

    def solved_json(self) -> dict[str, Any]:
        problem = self.problem()
        return {
            "kind": self.name,
            "given": self.as_json(),
            "prompt": problem.prompt,
            "answers": problem.answers,
            "steps": [str(step) for step in problem.working],
            "conventions": problem.all_conventions,
        }

    @cached_property
    def _solved(self) -> Problem:
        return self.solve()


def _explain(error: ValidationError, kind: type[Kind]) -> str:
    # A misspelt name is both unknown and missing; the first tells the user more.
    first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    field = first["loc"][0] if first["loc"] else ""
    match first["type"]:
        case "missing":
            return f"{field} is missing"
        case "extra_forbidden":
            return f'"{field}" is not a given (they are {listed(kind.given_names())})'
        case "too_short":
            return f"{field} holds an empty list" if first["loc"][1:] else f"{field} is empty"
        case "value_error":
            return f"{field} {first['msg'].removeprefix('Value error, ')}".strip()
        case _:
            return f"{field} {first['msg'].removeprefix('Input ').removeprefix('List ')}"
