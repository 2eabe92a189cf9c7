"""The one rule for decimals: the range that is right, and the places that keep it narrow.

The right values are those less than one unit of the last place from the truth, and the unbroken
range that rounded work can reach. A question asks for as many places as it takes to hold that
range within 2% and clear of its named mistakes, and to leave every choice as the truth has it.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from studyknn.questions.number_reader import Typed
from studyknn.questions.numeric import within_a_unit
from studyknn.questions.problem import USUAL_PLACES, Part
from studyknn.questions.rounding import Loose, Range, Route, Working, as_list, hull, round_to

MOST_STRAY = 0.02
_MOST_EXTRA_PLACES = 10


class _Attempt(NamedTuple):
    parts: list[Part]
    faults: int  # the parts that stray too far, and the choices that rounding could turn


def settled(*parts: Part, leads: Sequence[Route] = ()) -> list[Part]:
    """The parts, asking for the fewest places at which honest work is right.

    A lead works out by how much a right choice is ahead of a rival. Rounding must leave it ahead.
    """
    answers = {part.name: part.value for part in parts}
    workings = {
        part.name: [Working(route, answers) for route in part.routes]
        for part in parts
        if part.form.places is not None
    }
    contests = [Working(lead, answers) for lead in leads]
    # A tie has its own rule, and no number of places would part it.
    contests = [each for each in contests if (each.unrounded() or [0])[0] > 1e-12]
    fewest = min((part.form.places for part in parts if part.form.places), default=USUAL_PLACES)
    attempts = []
    for places in range(fewest, fewest + _MOST_EXTRA_PLACES + 1):
        attempts.append(_at_places(places, parts, workings, contests))
        if not attempts[-1].faults:
            break
    # Some faults no places can mend, such as a formula's floor(1/3 × 3).
    return min(attempts, key=lambda attempt: attempt.faults).parts


def _at_places(
    places: int,
    parts: Sequence[Part],
    workings: Mapping[str, list[Working]],
    contests: list[Working],
) -> _Attempt:
    loose: dict[str, list[Range]] = {}
    asked, faults = [], 0
    for given in parts:
        part = replace(given, working_places=places)
        if part.name in workings:
            # 2% of 0 is nothing, so a 0 keeps its places while the steps to it gain some.
            if part.value != 0:
                part = replace(part, form=part.form.with_places(places))
            reach = reached(part, workings[part.name], loose)
            honest = [each.written(part.places) for each in reach]
            faults += not _within_limit(part, honest) or _holds_a_mistake(part, honest)
            part = widened(replace(part, honest=reach), reach)
            if part.name == list(workings)[-1]:
                part = _with_usual_places(part)
            loose[part.name] = [each.written(places) for each in reach]
        asked.append(part)
    for contest in contests:
        faults += any(lead.low <= 1e-13 for lead in contest.ranges(places, loose) or ())
    return _Attempt(asked, faults)


def reached(part: Part, workings: Sequence[Working], loose: Loose) -> list[Range]:
    """For each of the part's numbers, the range from the truth to wherever a working can end."""
    truth = [Range(value, value) for value in as_list(part.value)]
    found = [working.ranges(part.working_places, loose) for working in workings]
    usable = [each for each in found if each and len(each) == len(truth)]
    return [hull(column) for column in zip(truth, *usable, strict=True)]


def widened(part: Part, reach: Sequence[Range]) -> Part:
    """The part with these results right as well, as far as the limit and its mistakes allow."""
    for written in (cut_or_rounded, Range.written):
        right = [
            hull([before, Range(*map(limit.nearest, written(each, part.places)))])
            for before, each, limit in zip(part.right_ranges, reach, _limits(part), strict=True)
        ]
        if not _holds_a_mistake(part, right):
            return replace(part, right=right)
    return part


def cut_or_rounded(reach: Range, places: int) -> Range:
    """The results as they may be typed: rounded, or with their last digits left off."""
    scale = 10.0**places
    cut = [math.trunc(round(end * scale, 7)) / scale if abs(end) < 1e15 else end for end in reach]
    return hull([reach.written(places), Range(*cut)])


def _with_usual_places(part: Part) -> Part:
    """No decimal is worked from the last one, so it need not keep the places that its steps did."""
    short = [
        hull([right, reach.written(part.form.usual_places)])
        for right, reach in zip(part.right_ranges, part.honest, strict=True)
    ]
    if _within_limit(part, short) and not _holds_a_mistake(part, short):
        return replace(part, right=short)
    return part


def _limits(part: Part) -> list[Range]:
    unit = 10.0**-part.places
    strays = [(value, max(MOST_STRAY * abs(value), unit)) for value in as_list(part.value)]
    return [Range(value - stray, value + stray) for value, stray in strays]


def _within_limit(part: Part, ranges: Sequence[Range]) -> bool:
    return all(
        math.isfinite(end) and limit.holds(end)
        for limit, each in zip(_limits(part), ranges, strict=True)
        for end in each
    )


def _holds_a_mistake(part: Part, ranges: Sequence[Range]) -> bool:
    """Whether a named mistake, as it would be typed, is right only because of these ranges."""
    usual = part.form.usual_places
    for mistake in part.mistakes:
        values = as_list(mistake.value)
        if len(values) != len(ranges) or not all(abs(value) < 1e15 for value in values):
            continue
        for places, unit in ((15, part.places), (part.places, part.places), (usual, usual)):
            typed = [round_to(value, places) for value in values]
            if _all_right(part, typed, ranges, part.places) and not _all_right(
                part, typed, [Range(truth, truth) for truth in as_list(part.value)], unit
            ):
                return True
    return False


def is_right(part: Part, value: Any) -> bool:
    return _all_right(part, as_list(value), part.right_ranges, part.places)


def _all_right(part: Part, values: list[float], ranges: Sequence[Range], places: int) -> bool:
    return all(
        within_a_unit(value, truth, places) or right.holds(value)
        for value, truth, right in zip(values, as_list(part.value), ranges, strict=True)
    )


def is_short(part: Part, value: Any) -> bool:
    """Whether each number is right, or is a right one typed with too few places."""
    return all(
        within_a_unit(typed, truth, part.places)
        or right.holds(typed)
        or (typed.places is not None and typed.places < part.places and _shortens(typed, honest))
        for typed, truth, right, honest in zip(
            as_list(value), as_list(part.value), part.right_ranges, part.honest_ranges, strict=True
        )
    )


def _shortens(typed: Typed, honest: Range) -> bool:
    """A 0 says nothing of a value, and one digit says too little to pass for one cut short."""
    if not typed or not math.isfinite(honest.high - honest.low):
        return False
    unit, full = 10.0 ** -(typed.places or 0), honest.nearest(typed)
    rounded = abs(full - typed) <= unit * (0.5 + 1e-9)
    cut_short = abs(typed) >= 10 * unit and abs(full) > abs(typed) and abs(full - typed) < unit
    return rounded or (cut_short and not math.isclose(abs(full - typed), unit))
