"""Answers that are chosen, not calculated: labels, points and codes."""

import re
from collections.abc import Iterable
from typing import Any

from studyknn.model.wording import listed
from studyknn.questions import text as shown
from studyknn.questions.expression import UnreadableError, tidy
from studyknn.questions.forms import Form
from studyknn.questions.numeric import after_label, unwrapped

_NONE = re.compile(r"(none|null|nothing|empty|no points?|∅|-)?")
_POINT = r"(?:points? ?|[xp#]_? ?)?(\d+)"
_SIGN_WORDS = {
    "+": ("+", "+ve", "pos", "positive", "plus", "+1"),
    "-": ("-", "-ve", "neg", "negative", "minus", "-1"),
}


def _simple(text: str) -> str:
    return tidy(text).casefold().strip("\"'“”").removesuffix(".")


class Choice(Form):
    def __init__(self, options: Iterable[Any]) -> None:
        self._options = sorted(set(options))
        self.two_way = len(self._options) == 2

    @property
    def expects(self) -> str:
        names = [self.show(option) for option in self._options]
        return listed(names, "or") if len(names) <= 6 else "one of the labels"

    def read(self, text: str) -> Any:
        for option in self._options:
            if text.strip() == self.show(option):
                return option
        for typed in (_simple(text), re.sub("^(class|label) ", "", _simple(after_label(text)))):
            spelled = [option for option in self._options if typed in self._spellings(option)]
            begun = [
                option
                for option in self._options
                if typed.isalpha() and _simple(self.show(option)).startswith(typed)
            ]
            if len(found := spelled or begun) == 1:
                return found[0]
        raise UnreadableError(f'"{text.strip()}" is not one of the choices.')

    def show(self, value: Any) -> str:
        return str(value)

    def _spellings(self, option: Any) -> tuple[str, ...]:
        name = _simple(self.show(option))
        if isinstance(option, int):
            return name, f"{option:+}", f"{option}.0", f"{option}.00"
        return next((words for words in _SIGN_WORDS.values() if name in words), (name,))


class YesNo(Choice):
    def __init__(self) -> None:
        super().__init__([False, True])

    @property
    def expects(self) -> str:
        return "yes or no"

    def show(self, value: Any) -> str:
        return "yes" if value else "no"

    def _spellings(self, option: Any) -> tuple[str, ...]:
        return ("yes", "y", "true", "1") if option else ("no", "n", "false", "0")


class Points(Form):
    """Point numbers, from 1, in any order."""

    def __init__(self, among: int) -> None:
        self._among = among

    @property
    def expects(self) -> str:
        return "points, such as 2 5"

    def read(self, text: str) -> Any:
        inner = (
            unwrapped(after_label(text).lower()).replace('"', "").replace("'", "").removesuffix(".")
        )
        if _NONE.fullmatch(inner):
            return []
        numbers = [int(digits) for digits in re.findall(_POINT, inner)]
        if not numbers or re.sub(rf"{_POINT}|and|[,;& ]", "", inner):
            raise UnreadableError("That does not name points.")
        for number in numbers:
            if not 1 <= number <= self._among:
                raise UnreadableError(
                    f"There is no point {number}: they run from 1 to {self._among}."
                )
        return list(dict.fromkeys(numbers))

    def show(self, value: Any) -> str:
        return ", ".join(shown.point(number - 1) for number in value) or "none"

    def matches(self, typed: Any, right: Any) -> bool:
        return set(typed) == set(right)


class Point(Form):
    """One point number, or None for no point."""

    def __init__(self, among: int) -> None:
        self._several = Points(among)
        self.two_way = among == 2

    @property
    def expects(self) -> str:
        return "one point's number"

    def read(self, text: str) -> Any:
        numbers = self._several.read(text)
        if len(numbers) > 1 or "," in text.strip(", "):
            raise UnreadableError("That is more than one number.")
        return numbers[0] if numbers else None

    def show(self, value: Any) -> str:
        return self._several.show([value] if value else [])


class Code(Form):
    """A list of 1 and −1."""

    def __init__(self, length: int) -> None:
        self._length = length
        self.two_way = length == 1

    @property
    def expects(self) -> str:
        return f"{self._length} signs, each + or −"

    def read(self, text: str) -> Any:
        inner = unwrapped(after_label(text))
        if re.fullmatch(r"[-+01,; ]+", inner):
            # "+1" is one sign, but so is each character of "+-1" or "101".
            for pattern in (r"[-+]?1|[-+0]", r"[-+] ?1|[-+01]"):
                if len(signs := re.findall(pattern, inner)) == self._length:
                    return [-1 if sign[0] in "-0" else 1 for sign in signs]
        raise UnreadableError(f"That is not {self._length} signs.")

    def show(self, value: Any) -> str:
        return f"({', '.join('+1' if sign > 0 else '−1' for sign in value)})"
