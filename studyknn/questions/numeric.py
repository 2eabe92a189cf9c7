"""Answers that are numbers."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from studyknn.questions import text as shown
from studyknn.questions.expression import UnreadableError, evaluate, tidy
from studyknn.questions.forms import Form
from studyknn.questions.text import as_decimal

_UNITS = re.compile(r"(?<=[\d)]) ?(°|deg(rees?)?|gb|gigabytes?|bits?|points?|tables?|fits?)$")
_GROUPED = r"(?<![\d.,])[1-9]\d{{0,2}}(?:{0}\d{{3}}){1}(?!\d)"


def after_label(text: str) -> str:
    """The answer in "d = 5" or "√13 ≈ 3.61"."""
    answer = re.split("[=≈~]", tidy(text))[-1].strip()
    if not answer:
        raise UnreadableError("Nothing is typed.")
    return answer


def read_number(text: str, *, large: bool = False, share: bool = False) -> float:
    """`large` settles whether 1,414 or 1.414 is grouped in thousands or has three decimals."""
    plain = _UNITS.sub("", after_label(text).lower())
    percent = plain.endswith("%")
    plain = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", "*", plain.removesuffix("%"))
    plain = re.sub(r"(?<=\d) ?[km]$", lambda found: "e3" if "k" in found[0] else "e6", plain)

    def ungroup(pattern: str) -> str:
        return re.sub(pattern, lambda found: re.sub(r"\D", "", found[0]), plain)

    plain = ungroup(_GROUPED.format("[ '_]", "+"))
    plain = ungroup(_GROUPED.format(",", "+" if large else r"(?:(?:,\d{3})+|(?=\.\d))"))
    plain = ungroup(_GROUPED.format(r"\.", r"(?:(?:\.\d{3})+|(?=,\d))"))
    value = evaluate(re.sub(r"(?<![\d.,])(\d*),(\d+)(?![\d.,])", r"\1.\2", plain))
    # No share is above 1, so a bare 60 can only mean 60%. Below 2 it is just a wrong share.
    return value / 100 if percent or (share and 2 <= value <= 100) else value


class Number(Form):
    """A decimal, right when it is less than one unit of its last place from the true value."""

    places: int

    def __init__(self, value: float, places: int = 2, *, share: bool = False) -> None:
        self.places = max(places, shown.places_for(value))
        self._share = share
        self._large = abs(value) >= 1000
        self._unit = Decimal(1).scaleb(-self.places)

    @property
    def expects(self) -> str:
        return f"a {'share' if self._share else 'number'} to {self.places} places"

    def read(self, text: str) -> Any:
        return read_number(text, large=self._large, share=self._share)

    def show(self, value: Any) -> str:
        return shown.fixed(value, self.places)

    def echo(self, value: Any) -> str:
        return shown.fine(value, self.places + 2)

    def matches(self, typed: Any, right: Any) -> bool:
        return abs(as_decimal(typed) - as_decimal(right)) < self._unit

    def follows(self, typed: Any, worked: Any) -> bool:
        gap = as_decimal(worked) - as_decimal(typed)
        cut_short = 0 <= (gap if worked >= 0 else -gap) < self._unit
        return cut_short or abs(gap) <= self._unit / 2

    def confusable(self, first: Any, second: Any) -> bool:
        return bool(abs(first - second) < 2 * 10.0**-self.places)


class Count(Form):
    def __init__(self, value: int) -> None:
        self._large = value >= 1000

    @property
    def expects(self) -> str:
        return "a whole number"

    def read(self, text: str) -> Any:
        if self._large and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", after_label(text)):
            text = after_label(text).replace(".", "")
        # In a count, a comma before three digits can only group thousands.
        return float(as_decimal(read_number(text, large=True)))

    def show(self, value: Any) -> str:
        return shown.grouped(value) if value == round(value) else shown.fine(value)

    def matches(self, typed: Any, right: Any) -> bool:
        # Only a known mistake is ever a fraction.
        return bool(typed == right if right == round(right) else abs(typed - right) < 0.01)


class Numbers(Form):
    """A fixed number of decimals, in order."""

    places: int

    def __init__(self, values: Sequence[float], places: int = 2, *, share: bool = False) -> None:
        self.places = max(places, *map(shown.places_for, values))
        self._each = Number(0, self.places, share=share)
        self._count = len(values)
        self._whole = all(value == round(value) for value in values)

    @property
    def expects(self) -> str:
        return f"{self._count} numbers to {self.places} places"

    def read(self, text: str) -> Any:
        inner = unwrapped(after_label(text))
        problem = UnreadableError(f"That is not {self._count} numbers.")
        # Whichever separator gives the right count wins, so "1,5 2,5" can be two numbers.
        for separator in (";", ", ", ",", " ", "[;, ]+"):
            items = re.split(separator, inner.strip(",; "))
            if len(items) == self._count:
                try:
                    return [self._each.read(item) for item in items]
                except UnreadableError as error:
                    problem = error
        raise problem

    def show(self, value: Any) -> str:
        if self._whole and all(each == round(each) for each in value):
            return ", ".join(map(shown.exact, value))
        return ", ".join(map(self._each.show, value))

    def echo(self, value: Any) -> str:
        return ", ".join(map(self._each.echo, value))

    def matches(self, typed: Any, right: Any) -> bool:
        return len(typed) == len(right) and all(map(self._each.matches, typed, right))

    def follows(self, typed: Any, worked: Any) -> bool:
        return len(typed) == len(worked) and all(map(self._each.follows, typed, worked))

    def confusable(self, first: Any, second: Any) -> bool:
        return all(map(self._each.confusable, first, second))


class Path(Form):
    """Exact numbers in order, as many as it takes."""

    @property
    def expects(self) -> str:
        return "the values, in order"

    def read(self, text: str) -> Any:
        items = re.split(
            r"(?:-+>|[→>,; ]|\bthen\b)+|(?<=\d) ?- ?(?=\d)(?<! -)|(?<=\d)-",
            unwrapped(after_label(text)),
        )
        values = [read_number(item) for item in items if item and item != "-"]
        if not values:
            raise UnreadableError("That holds no value.")
        return values

    def show(self, value: Any) -> str:
        return ", ".join(map(shown.exact, value))


def unwrapped(text: str) -> str:
    """The text without one pair of brackets round the whole of it."""
    if text[:1] + text[-1:] not in ("()", "[]", "{}"):
        return text
    depth = 0
    for character in text[:-1]:
        depth += (character in "([{") - (character in ")]}")
        if depth == 0:
            return text
    return text[1:-1].strip()
