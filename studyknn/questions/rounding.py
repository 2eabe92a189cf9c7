"""How far a working can stray when any of its steps is rounded to some places, or to more."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, Protocol

Rounder = Callable[[float], float]

# A way to work a part by hand, from the earlier parts' values and a function that rounds a step.
Route = Callable[[Mapping[str, Any], Rounder], Any]

# A wrong or rounded value can lead nowhere, such as to √−1 or to a division by 0.00.
DEAD_ENDS = (ArithmeticError, LookupError, TypeError, ValueError)

MOST_STEPS = 5000  # a longer working is a computer's, which does not round
_MOST_TRACED = 120  # tracing each step's effect takes a run of the whole working
_FINER = 4  # the stated places and three more; finer rounding moves a result by too little


class Range(NamedTuple):
    low: float
    high: float

    def holds(self, value: float) -> bool:
        dust = abs(value) * 1e-12
        return self.low - dust <= value <= self.high + dust

    def nearest(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def written(self, places: int) -> "Range":
        """With every value in it also as it is rounded to these places, or to more."""
        return Range(_lowest(self.low, places), _highest(self.high, places))


def hull(ranges: Iterable[Range]) -> Range:
    lows, highs = zip(*ranges, strict=True)
    return Range(min(lows), max(highs))


def as_list(value: Any) -> list[Any]:
    """A part with one decimal is treated as a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def round_to(value: float, places: int) -> float:
    """A half goes away from zero. It is `text.rounded`, many times quicker."""
    scale = 10.0**places
    return math.copysign(math.floor(abs(value) * scale + 0.5 + 1e-7) / scale, value)


def _highest(value: float, places: int) -> float:
    """The highest that rounding can make of the value. A half may go either way."""
    if not abs(value) < 1e15:
        return value
    scale = 10.0**places
    for _ in range(_FINER):
        # Of the roundings that go up, the coarsest goes furthest.
        if (rounded := math.floor(value * scale + 0.5 + 1e-7) / scale) >= value:
            return rounded
        scale *= 10
    return value


def _lowest(value: float, places: int) -> float:
    return -_highest(-value, places)


class _Writer(Protocol):
    def __call__(self, value: float, given: Range | None = None, /) -> float:
        """What is written for a step, or for an earlier part that is `given` as a range."""


Loose = Mapping[str, Sequence[Range]]


class Working:
    """One route from given earlier parts. The `loose` among them may be anywhere in a range."""

    def __init__(self, route: Route, earlier: Mapping[str, Any]) -> None:
        self._route = route
        self._earlier = earlier
        self._effects: list[list[float]] | None = None

    def unrounded(self) -> list[float] | None:
        return self._run(lambda value, _=None: value, {})

    def rounded_to(self, places: int, loose: Loose) -> list[float] | None:
        """The result when every step is rounded alike, or None if that leads nowhere."""
        return self._run(lambda value, _=None: round_to(value, places), loose)

    def ranges(self, places: int, loose: Loose) -> list[Range] | None:
        """Where each number of the result can land, or None if this is no way to work it."""
        steps: list[Range] = []

        def record(value: float, given: Range | None = None) -> float:
            if len(steps) >= MOST_STEPS:
                raise OverflowError
            steps.append(given or Range(_lowest(value, places), _highest(value, places)))
            return value

        exact = self._run(record, loose)
        if exact is None:
            return None
        if all(step.high - step.low <= abs(step.high) * 1e-15 for step in steps):
            return [Range(value, value) for value in exact]
        results: list[list[float] | None] = [exact]
        results += [self.rounded_to(places + more, loose) for more in range(_FINER)]
        for upward in self._directions(len(steps), exact, loose):
            results += [self._pushed(upward, up, places, loose) for up in (True, False)]
        reached = [each for each in results if each is not None and len(each) == len(exact)]
        if len(reached) < len(results):
            return [Range(-math.inf, math.inf)] * len(exact)
        return [Range(min(column), max(column)) for column in zip(*reached, strict=True)]

    def _directions(self, steps: int, exact: list[float], loose: Loose) -> set[frozenset[int]]:
        """For each number of the result, the steps that raise it by rising."""
        if steps > _MOST_TRACED:
            return {frozenset(range(steps))}
        if self._effects is None:
            self._effects = [self._nudged(at, loose) or exact for at in range(steps)]
        return {
            frozenset(at for at, nudged in enumerate(self._effects) if nudged[column] >= value)
            for column, value in enumerate(exact)
        }

    def _nudged(self, step: int, loose: Loose) -> list[float] | None:
        position = count()

        def write(value: float, _: Range | None = None) -> float:
            return value + (abs(value) or 1) * 1e-6 if next(position) == step else value

        return self._run(write, loose)

    def _pushed(
        self, upward: frozenset[int], up: bool, places: int, loose: Loose
    ) -> list[float] | None:
        """The result when every step is rounded the way that moves it most, up or down."""
        position = count()

        def write(value: float, given: Range | None = None) -> float:
            if (next(position) in upward) == up:
                return given.high if given else _highest(value, places)
            return given.low if given else _lowest(value, places)

        return self._run(write, loose)

    def _run(self, write: _Writer, loose: Loose) -> list[float] | None:
        earlier = dict(self._earlier)
        try:
            for name, ranges in loose.items():
                values = [
                    write(value, given)
                    for value, given in zip(as_list(earlier[name]), ranges, strict=True)
                ]
                earlier[name] = values if isinstance(earlier[name], list) else values[0]
            result = self._route(earlier, write)
            return [float(value) for value in as_list(result)]
        except DEAD_ENDS:
            return None
