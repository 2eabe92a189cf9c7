"""Marks typed answers: forgiving of form, exact on value."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from studyknn.questions.expression import UnreadableError
from studyknn.questions.problem import Part, Problem


class Verdict(StrEnum):
    CORRECT = "correct"
    CARRIED = "carried"
    WRONG = "wrong"
    UNREADABLE = "unreadable"


class Mark(NamedTuple):
    verdict: Verdict
    feedback: str
    mistake: str = ""  # the name of a known one


def mark(problem: Problem, typed: Mapping[str, str]) -> dict[str, Mark]:
    """A mark for each part that was typed. No feedback gives the answer away."""
    marks = {}
    accepted, as_typed = problem.answers, problem.answers
    for part in problem.parts:
        if part.name not in typed:
            continue
        try:
            value = part.form.read(typed[part.name])
        except UnreadableError as error:
            marks[part.name] = Mark(Verdict.UNREADABLE, f"{error} Type {part.form.expects}.")
            continue
        marks[part.name] = _mark_part(part, value, problem.answers, accepted, as_typed)
        as_typed[part.name] = value
        if marks[part.name].verdict is Verdict.CORRECT:
            accepted[part.name] = value
    return marks


def _mark_part(
    part: Part,
    value: Any,
    true: Mapping[str, Any],
    accepted: Mapping[str, Any],
    as_typed: Mapping[str, Any],
) -> Mark:
    def follows_from(earlier: Mapping[str, Any]) -> bool:
        return any(part.form.follows(value, worked) for worked in part.by_hand(earlier))

    if part.form.matches(value, part.value):
        return Mark(Verdict.CORRECT, "Right.")
    if follows_from(true) or follows_from(accepted):
        return Mark(Verdict.CORRECT, "Right, allowing for rounding along the way.")
    if follows_from(as_typed):
        return Mark(
            Verdict.CARRIED, "This follows from your earlier answer, so the error is there."
        )
    for mistake in part.mistakes:
        if part.form.matches(value, mistake.value):
            return Mark(Verdict.WRONG, mistake.advice, mistake.name)
    return Mark(Verdict.WRONG, "That is not it.")
