"""A lesson's examples, solved by the kinds. Importing this loads NumPy and pydantic."""

from dataclasses import replace
from functools import cache
from random import Random

from studyknn.model.cards import Level
from studyknn.model.lessons import Example
from studyknn.questions import registry
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Problem


@cache
def givens_of(example: Example) -> Kind:
    kind = registry.find(example.kind)
    if example.givens:
        return kind.from_typed(example.givens)
    return kind.draw(Random(example.kind), Level.EASY)


@cache
def solved(example: Example) -> Problem:
    problem = givens_of(example).problem()
    return replace(problem, picture=cache(problem.picture))  # each step shows it again
