"""Numbers as they appear in prompts, steps and answers."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)
_MOST_TERMS = 16


def as_decimal(value: float) -> Decimal:
    """The decimal that the float stands for, without the dust in its last digits."""
    return Decimal(f"{value:.14g}") if abs(value) < 1e11 else Decimal(repr(float(value)))


def rounded(value: float, places: int) -> Decimal:
    """Rounded as by hand: a half goes away from zero."""
    unit = Decimal(1).scaleb(-places)
    return as_decimal(value).quantize(unit, context=_WIDE) or 0 * unit  # never −0


def places_for(value: float) -> int:
    """Two places, or as many as two significant figures need."""
    size = abs(float(as_decimal(value)))
    return max(2, 1 - math.floor(math.log10(size))) if size else 2


def fixed(value: float, places: int) -> str:
    return f"{rounded(value, places):f}".replace("-", "−")


def exact(value: float) -> str:
    """A given number, with every digit that it has and no more."""
    if value == math.inf:
        return "∞"
    return f"{as_decimal(value + 0.0).normalize(_WIDE):f}".replace("-", "−")


def fine(value: float, extra: int = 2) -> str:
    """A value on the way to an answer, with digits to spare."""
    value = round(value, 13) if abs(value) < 1e-13 else value
    return exact(float(rounded(value, places_for(value) + extra)))


def grouped(value: float) -> str:
    return f"{round(value):,}".replace("-", "−")


def bracketed(value: float, extra: int = 4) -> str:
    """A number that can follow an operator or take a power."""
    return f"({fine(value, extra)})" if value < 0 else fine(value, extra)


def factor(value: float) -> str:
    """A given number that can follow an operator."""
    return f"({exact(value)})" if value < 0 else exact(value)


def joined(terms: Iterable[str], separator: str = " + ") -> str:
    """The terms in a row, with the middle left out of a very long one."""
    items = list(terms)
    if len(items) > _MOST_TERMS:
        items = [*items[: _MOST_TERMS - 4], "…", items[-1]]
    return separator.join(items)


def _ends(values: Iterable[float]) -> list[float]:
    """Enough of a long list for `joined` to shorten, so that the rest need not be written."""
    items = list(values)
    return items[:_MOST_TERMS] + items[_MOST_TERMS:][-1:]


def summed(values: Iterable[float], extra: int = 4) -> str:
    return joined(fine(value, extra) for value in _ends(values)).replace("+ −", "− ")


def vector(values: Iterable[float]) -> str:
    return f"({joined(map(exact, values), ', ')})"


def braced(members: Iterable[object]) -> str:
    return f"{{{joined(map(str, members), ', ')}}}"


def fine_list(values: Iterable[float], extra: int = 2) -> str:
    return joined((fine(value, extra) for value in _ends(values)), ", ")


def aligned(values: Iterable[float], extra: int = 2) -> list[str]:
    """For a table's column: all to the places that the longest needs, so that they line up."""
    rough = [(value, fine(value, extra)) for value in values]
    places = max(len(shown.partition(".")[2]) for _, shown in rough)
    return [fixed(value, places) for value, _ in rough]


def point(index: int) -> str:
    """The name of the point at a 0-based index."""
    return f"x{index + 1}"


def points(indices: Iterable[int]) -> str:
    return joined(map(point, indices), ", ") or "none"


def axis_order(width: int) -> str:
    """The order in which to give a value for each axis."""
    return "x first" if width <= 3 else "from left to right"


def axis_name(axis: int, dimensions: int) -> str:
    return "xyz"[axis] if dimensions <= 3 else f"f{axis + 1}"


def power(exponent: float) -> str:
    if exponent == int(exponent):
        return str(int(exponent)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"^{exact(exponent)}"
