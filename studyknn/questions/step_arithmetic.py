"""The arithmetic that a step shows, read back so that it can be worked with rounded values."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from studyknn.questions.expression import FUNCTIONS, UnreadableError, evaluate
from studyknn.questions.rounding import Rounder, Route, as_list


def sides(how: str) -> list[str]:
    """Those of a chain such as "both / either = 3 / 4" that hold numbers. A sentence has none."""
    if how.endswith("."):
        return []
    chain = re.split(": |, so ", how)[-1]
    return [side for side in re.split(" [=≈] ", chain) if re.search(r"\d", side)]


def worked_out(side: str, step: Rounder = float) -> list[float]:
    """Its value, or each of a list's, with `step` rounding every decimal that it holds or makes.

    Raises `UnreadableError` if it holds words.
    """
    found: list[float] = []

    def keep(*values: Any) -> float:
        found.extend(as_list(values[0]) if len(values) == 1 else values)
        return 0

    side = re.sub(r"(?<=\d),(?=\d{3})", "", side)
    side = re.sub(r"\|([^|]+)\|", r"abs(\1)", side)
    side = re.sub(r"\d+\.\d+", r" written(\g<0>)", side)
    more: dict[str, Callable[..., float]] = {"keep": keep, "written": float, "max": max, "min": min}
    evaluate(f"keep({side})", {}, {**FUNCTIONS, **more}, step)
    return found


def routes(how: str) -> list[Route]:
    found: list[Route] = []
    for side in sides(how):
        with suppress(UnreadableError):
            worked_out(side)
            found.append(_route(side))
    return found


def _route(side: str) -> Route:
    return lambda _, step: worked_out(side, step)
