"""Lists of points in a step, which stay short however large the user's data is."""

from dataclasses import replace
from typing import Any

from studyknn.questions import text
from studyknn.questions.discrete import Points
from studyknn.questions.problem import Part

_MOST_SHOWN = 16


class _Abridged(Points):
    def show(self, value: Any) -> str:
        return f"{text.points(number - 1 for number in value)} ({len(value):,} in all)"


def abridged(points: Part) -> Part:
    """The part, shown without the middle of a long list."""
    if len(points.value) <= _MOST_SHOWN:
        return points
    return replace(points, form=_Abridged(max(points.value)))
