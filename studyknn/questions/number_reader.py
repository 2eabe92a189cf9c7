"""One number as people type it, with every fair reading of a text that has several."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Self

from studyknn.questions.expression import FUNCTIONS, UnreadableError, evaluate
from studyknn.questions.typed_text import after_label, unwrapped

_FUNCTIONS = {**FUNCTIONS, "pow": math.pow, "power": math.pow, "hypot": math.hypot}
_HEDGES = r"about|approx(?:imately|\.)?|around|roughly|exactly|ca?\."
_UNITS = (
    r"°|deg(?:rees?)?|gb|[ck]m|-? ?nn|(?:gigabyte|bit|point|table|fit|model|unit|op|operation"
    r"|comparison|position|difference|mismatch|sign|plane|vote|sample|nat|neighbou?r)(?:e?s)?"
)
_NOTE = rf"(?:to )?\d+ ?(?:d\.? ?p|s\.? ?f|(?:decimal )?places?|decimals?)\.?|rounded|{_HEDGES}"
_SCALES = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6}
_SCALES |= {"b": 9, "bn": 9, "billion": 9, "trillion": 12}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLED = {word: str(value) for value, word in enumerate(_SMALL.split())}
_WORDS = [
    (rf"^(?:{_HEDGES}) ?", ""),
    (rf" ?\((?:{_NOTE})\)$|,? (?:{_NOTE})$", ""),
    (rf"(?<=[\w)])(?:(?<=[\d)]) ?| )(?:{_UNITS})$", ""),
    (r"(?<=\d)\.{2,}", ""),
    (r" ?(?:per ?cent|pct)$", "%"),
    (r"^(?:minus|negative) ", "-"),
    (r"(?:the )?cube root(?: of)?", "cbrt "),
    (r"(?:the )?(?:square |sq ?)?root(?: of)?", "sqrt "),
    (r" (?:over|divided by) ", "/"),
    (r" times ", "*"),
    (r"(?<=[\d)]) ?x ?(?=[\d(]|sqrt)", "*"),
    (r"^(-?)(\d+) (\d{1,2}/\d+)$", r"\1(\2+\3)"),  # 1 1/2
    (r"^(-?\d+[.,]\d*)\((\d+)\)$", r"\1\2\2\2\2\2\2\2\2\2\2\2\2"),  # 0.(6), recurring
]
OUT_OF = re.compile(r"^(\d+) (?:[a-z]+ )??(?:out of|of|in) (?:the )?(\d+)$")
_GROUPED = r"(?<![\d.,])[1-9]\d{{0,2}}(?:{0}\d{{3}}){1}(?!\d)"
_LITERAL = re.compile(r"[-+]? ?\d*(?:\.(\d*))?(?:(?:e| ?[*·] ?10 ?\^ ?)[({]?([-+]?\d{1,3})[)}]?)?")


class Typed(float):
    """A number with the places to which it was typed: 2 for 0.50, None for √2, −2 for 1.5k."""

    places: int | None

    def __new__(cls, value: float, places: int | None = None) -> Self:
        typed = super().__new__(cls, value)
        typed.places = places
        return typed

    def as_percentage(self) -> "Typed":
        return Typed(self / 100, None if self.places is None else self.places + 2)


def without_words(text: str) -> str:
    """The arithmetic in a typed answer, without its label, its unit or a note on its rounding."""
    arithmetic = after_label(text).lower()
    for pattern, replacement in _WORDS:
        arithmetic = re.sub(pattern, replacement, arithmetic)
    return _SPELLED.get(arithmetic.strip(), arithmetic.strip())


def number_readings(text: str, *, large: bool = False) -> list[Typed]:
    """The likeliest first. `large` makes 1,414 a number in the thousands, not 1.414."""
    found, errors = [], []
    for spelling in _spellings(OUT_OF.sub(r"\1/\2", without_words(text)), large):
        try:
            found.append(_value(spelling, large))
        except UnreadableError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return list(dict.fromkeys(found))


def _spellings(text: str, large: bool) -> Iterator[str]:
    """The text as the parser would take it, once for each thing that it may mean."""
    if restated := re.fullmatch(r"(.*[\d)%]) (?:\((.+)\)|(?:or|→) (.+))", text):
        first, second = restated[1], restated[2] or restated[3]
        if _agree(first, second, large):  # as in "2/3 (0.67)"
            yield from (first, second)
            return
        if re.fullmatch(r"[\d.,]+ ?%?", second):
            raise UnreadableError("That is more than one number.")
    yield re.sub(r"^([-+]?\d+)·(\d+ ?%?)$", r"\1.\2", _with_exponent(text))  # a raised point
    yield text
    if re.search(r"\d ?m$", text):
        yield text.removesuffix("m")  # metres
    # Copying drops a superscript's height, and people drop an exponent's brackets.
    yield re.sub(r"(?<=[*·]) ?10(?=-\d+$)", "10^", text)
    yield re.sub(r"(?<=\^) ?(1/\d+)$", r"(\1)", text)
    if text.endswith("%"):
        yield f"({text[:-1]})/100"


def _agree(first: str, second: str, large: bool) -> bool:
    with suppress(UnreadableError):
        values = _value(first, large), _value(second, large)
        places = min((each.places for each in values if each.places is not None), default=9)
        return bool(abs(values[0] - values[1]) < 10.0 ** -max(places, 0))
    return False


def _with_exponent(text: str) -> str:
    """Closes up "1.5 E+03" and writes "2.16 billion" in the same way."""
    text = re.sub(r"(?<=[\d.]) ?e ?([-+]?) ?(\d+)$", r"e\1\2", text)
    scaled = re.fullmatch(r"(.*\d) ?([a-z]+)", text)
    return f"{scaled[1]}e{_SCALES[scaled[2]]}" if scaled and scaled[2] in _SCALES else text


def _value(text: str, large: bool) -> Typed:
    text = _ungrouped(text, large)
    if not re.search(r"(?:pow|power|hypot) ?\(", text):
        text = re.sub(r"(?<![\d.,])(\d*),(\d+)(?![\d.,])", r"\1.\2", text)
    digits = unwrapped(text).removesuffix("%").strip()
    if literal := _LITERAL.fullmatch(digits):
        value = Typed(evaluate(digits), len(literal[1] or "") - int(literal[2] or 0))
        return value.as_percentage() if "%" in text else value
    return Typed(evaluate(re.sub(r"([\d.]+) ?%", r"(\1/100)", text), functions=_FUNCTIONS))


def _ungrouped(text: str, large: bool) -> str:
    for pattern in (
        r"(?<=[.,])\d{3}(?: \d{3})*(?: \d{1,3})(?![\d.,])",  # 3.605 551 275
        _GROUPED.format("[ '_]", "+"),
        r"(?<![\d.,])[1-9]\d?(?:,\d\d)+,\d{3}(?!\d)",  # 1,00,000
        _GROUPED.format(",", "+" if large else r"(?:(?:,\d{3})+|(?=\.\d))"),
        _GROUPED.format(r"\.", r"(?:(?:\.\d{3})+|(?=,\d))"),
    ):
        text = re.sub(pattern, lambda found: re.sub(r"\D", "", found[0]), text)
    return text
