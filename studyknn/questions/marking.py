"""Marks typed answers: forgiving of form, exact on value."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple

from studyknn.questions import precision
from studyknn.questions.expression import UnreadableError
from studyknn.questions.problem import USUAL_PLACES, Part, Problem
from studyknn.questions.rounding import DEAD_ENDS, Loose, Range, Working, as_list


class Verdict(StrEnum):
    CORRECT = "correct"
    CARRIED = "carried"
    WRONG = "wrong"
    UNREADABLE = "unreadable"  # or too rough to judge; either way it costs nothing


class Mark(NamedTuple):
    verdict: Verdict
    feedback: str
    mistake: str = ""  # the name of a known one


ROUNDED_TOO_EARLY = "rounded too early"

_RIGHT = Mark(Verdict.CORRECT, "Right.")
_ROUNDED = Mark(Verdict.CORRECT, "Right, allowing for rounding along the way.")
_CARRIED = Mark(Verdict.CARRIED, "Yours follows from your earlier answer, so the error is there.")
_TURNED = Mark(Verdict.CARRIED, "Yours follows from your rounded values, but not from finer ones.")
_WRONG = Mark(Verdict.WRONG, "That is not it.")
_KINDEST_FIRST = [Verdict.CORRECT, Verdict.UNREADABLE, Verdict.CARRIED, Verdict.WRONG]


class _Earlier:
    """The parts before the one being marked. One that was not typed has its true value."""

    def __init__(self, problem: Problem) -> None:
        self.as_typed = problem.answers
        self.accepted = problem.answers  # with the truth in place of each that was not right
        self.all_right = True
        self.untyped: dict[str, list[Range]] = {}  # decimals, as they may have been written down

    def skip(self, part: Part) -> None:
        if part.form.places is not None:
            places = part.working_places
            self.untyped[part.name] = [each.written(places) for each in part.honest_ranges]

    def add(self, part: Part, value: Any, verdict: Verdict) -> None:
        self.as_typed[part.name] = value
        if verdict is Verdict.CORRECT:
            self.accepted[part.name] = value
        else:
            self.all_right = False


def mark(problem: Problem, typed: Mapping[str, str]) -> dict[str, Mark]:
    """A mark for each part that was typed. No feedback gives the answer away."""
    marks = {}
    earlier = _Earlier(problem)
    for part in problem.parts:
        if part.name not in typed:
            earlier.skip(part)
            continue
        try:
            readings = part.form.readings(typed[part.name])
        except UnreadableError as error:
            marks[part.name] = Mark(Verdict.UNREADABLE, _why_unreadable(part, error))
            earlier.skip(part)
            continue
        if part.reorder:
            readings += [part.reorder(earlier.as_typed, value) for value in readings]
        marks[part.name], value = _kindest(part, readings, earlier)
        earlier.add(part, value, marks[part.name].verdict)
    return marks


def unreadable(problem: Problem, typed: Mapping[str, str]) -> dict[str, str]:
    """Why each typed part cannot be read, if so. Unlike `mark`, this never looks at the answers."""
    found = {}
    for part in problem.parts:
        if part.name in typed:
            try:
                part.form.readings(typed[part.name])
            except UnreadableError as error:
                found[part.name] = _why_unreadable(part, error)
    return found


def _why_unreadable(part: Part, error: UnreadableError) -> str:
    return f"{error} Type {part.form.expects}."


def _kindest(part: Part, readings: list[Any], earlier: _Earlier) -> tuple[Mark, Any]:
    """A text that can be read in several ways has the benefit of the doubt."""
    mark_value = _mark_exact if part.form.places is None else _mark_decimal
    found = []
    for value in readings:
        result = mark_value(part, value, earlier)
        if result.verdict is Verdict.CORRECT:
            return result, value
        found.append((result, value))
    return min(found, key=lambda each: (_KINDEST_FIRST.index(each[0].verdict), each[0] == _WRONG))


def _mark_exact(part: Part, value: Any, earlier: _Earlier) -> Mark:
    """A count or a choice is right only if it is the truth."""
    if part.form.matches(value, part.value):
        return _RIGHT
    for route in part.routes:
        with suppress(*DEAD_ENDS):
            if part.form.matches(value, route(earlier.as_typed, float)):
                return _TURNED if earlier.all_right else _CARRIED
    for mistake in part.mistakes:
        if part.form.matches(value, mistake.value):
            return Mark(Verdict.WRONG, mistake.advice, mistake.name)
    if doubt := part.form.doubt(value, part.value):
        return Mark(Verdict.UNREADABLE, doubt)
    return _WRONG


def _mark_decimal(part: Part, value: Any, earlier: _Earlier) -> Mark:
    if part.form.matches(value, part.value):
        return _RIGHT
    if precision.is_right(part, value):
        return _ROUNDED
    workings = [Working(route, earlier.accepted) for route in part.routes]
    reach = precision.reached(part, workings, earlier.untyped)
    if precision.is_right(precision.widened(part, reach), value):
        return _ROUNDED
    if not earlier.all_right and _follows(part, value, earlier.as_typed, earlier.untyped):
        return _CARRIED
    short = precision.is_short(part, value)
    for mistake in part.mistakes:
        # One that lies close to the truth is told from a short answer only by its places.
        close = part.form.confusable(mistake.value, part.value)
        form = part.form if close else part.form.with_places(part.form.usual_places)
        if form.matches(value, mistake.value) and not (close and short):
            return Mark(Verdict.WRONG, mistake.advice, mistake.name)
    if short:
        return Mark(Verdict.UNREADABLE, f"Right so far, but give {part.places} places.")
    if _follows(part, value, earlier.accepted, earlier.untyped):
        return Mark(Verdict.UNREADABLE, "An earlier answer is too rough for this: use more places.")
    if any(_is_written(part, value, worked) for worked in _with_fewer_places(part, earlier)):
        advice = f"Rounding has moved this too far: work to {part.working_places} places."
        return Mark(Verdict.WRONG, advice, ROUNDED_TOO_EARLY)
    return _WRONG


def _follows(part: Part, value: Any, earlier: Mapping[str, Any], loose: Loose) -> bool:
    """Whether some route leads to the value from these earlier parts."""
    found = (Working(route, earlier).ranges(part.working_places, loose) for route in part.routes)
    return any(_is_written(part, value, ranges) for ranges in found if ranges)


def _with_fewer_places(part: Part, earlier: _Earlier) -> Iterator[list[Range]]:
    for places in range(USUAL_PLACES, part.working_places):
        for route in part.routes:
            if worked := Working(route, earlier.accepted).rounded_to(places, earlier.untyped):
                yield [Range(each, each) for each in worked]


def _is_written(part: Part, value: Any, results: list[Range]) -> bool:
    """Whether the value is one of these results, written down."""
    values = as_list(value)
    return len(values) == len(results) and all(
        result.high - result.low < float("inf")
        and precision.cut_or_rounded(result, part.form.usual_places).holds(each)
        for each, result in zip(values, results, strict=True)
    )
