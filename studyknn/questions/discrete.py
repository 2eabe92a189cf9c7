"""Answers that are chosen, not calculated: labels, points and codes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from studyknn.questions import text as shown
from studyknn.questions.expression import UnreadableError, tidy
from studyknn.questions.forms import Form, OpenForm
from studyknn.questions.numeric import Numbers
from studyknn.questions.typed_text import after_label, hedges, labelled_items, plain, unwrapped
from studyknn.wording import listed

_NONE = re.compile(r"(none|null|nil|nothing|empty( set)?|no (points?|nodes?|child)|n/a|[∅ø-])?")
_POINT = r"(?:(?:points?|nodes?) ?)?(?:[xp#]_? ?)?\{?(\d{1,9})\}?"
_BRACKETED = r"[(\[][^()\[\]]*[)\]]"
_ROW = r"[-\d.]+(?:,[-\d.]+)+"
_ROWS = re.compile(rf"{_ROW}(?:[; ]+{_ROW})+")
_SAME_WORDS = (
    ("+", "+ve", "pos", "positive", "positively", "plus", "+1"),
    ("-", "-ve", "neg", "negative", "negatively", "minus", "-1"),
    ("none", "no", "zero", "uncorrelated"),
)
# Words that a sentence puts round a choice without changing it. "Not" is never one.
_FILLER = re.compile(
    r"\b(?:class|label|the|it|its|it's|wins|(?:very|strong|weak|moderate|perfect|fair)(?:ly)?"
    r"|linear(?:ly)?|correlat(?:ion|ed)|relat(?:ionship|ion|ed)|association|direction|trend)\b"
)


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
        for typed in self._barer(text):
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

    def _barer(self, text: str) -> Iterator[str]:
        """The text with more and more taken from round it, as a label may hold any of that."""
        yield _simple(text)
        noted = re.fullmatch(r"(.*\w) \(([^()]*)\)\W*", text)
        if noted and not self._is_second_answer(noted[2]):
            text = noted[1]
        typed = _simple(unwrapped(after_label(text)))
        yield typed
        yield re.sub("^(class|label) ", "", typed)
        typed = " ".join(_FILLER.sub("", typed).split()).strip(", ")
        yield typed
        yield typed.removeprefix("a ")

    def _is_second_answer(self, note: str) -> bool:
        """A bare number in a note is as likely to count the votes as to be a label."""
        names = [_simple(self.show(option)) for option in self._options]
        return hedges(note) or (not note.isdecimal() and _simple(note) in names)

    def _spellings(self, option: Any) -> tuple[str, ...]:
        name = _simple(self.show(option))
        if isinstance(option, int):
            return name, f"{option:+}", f"{option}.0", f"{option}.00"
        return next((words for words in _SAME_WORDS if name in words), (name,))


class YesNo(Choice):
    expects = "yes or no"

    def __init__(self) -> None:
        super().__init__([False, True])

    def show(self, value: Any) -> str:
        return "yes" if value else "no"

    def _barer(self, text: str) -> Iterator[str]:
        opening = re.match(r"(yes|no) ?[,.:;-] ?(.*)", _simple(text))  # "no, it is found"
        if opening and not self._is_second_answer(opening[2]):
            yield opening[1]
        yield from super()._barer(text)

    def _spellings(self, option: Any) -> tuple[str, ...]:
        if option:
            return "yes", "y", "yeah", "yep", "true", "t", "1"
        return "no", "n", "nope", "false", "f", "0"


class Points(OpenForm):
    """Point numbers, from 1, in any order. With `at`, a point may be typed as where it is."""

    expects = "points, such as x2 x5"

    def __init__(self, among: int, at: Sequence[Sequence[float]] = ()) -> None:
        self._among = among
        self._at = at

    def readings(self, text: str) -> list[Any]:
        inner = plain(text).lower().replace('"', "").replace("'", "")
        # What follows a point's name is a note on it, as in "x2 (A), x5 = 1.41".
        inner = re.sub(rf"x_?(\d+)(?: ?[=:≈]? ?({_BRACKETED})| ?[=:≈] ?[\d.]+)", self._bare, inner)
        inner = unwrapped(after_label(inner))
        if _NONE.fullmatch(inner):
            return [[]]
        try:
            found = [self._by_number(inner)]
        except UnreadableError:
            if located := self._by_place(inner):
                return [located]
            raise
        # "(2, 5)" may be two points or one, and "1,2; 3,4" four or two.
        if ("(" in text and "," in inner) or _ROWS.fullmatch(inner):
            with suppress(UnreadableError):
                found += filter(None, [self._by_place(inner)])
        return found

    def _bare(self, noted: re.Match[str]) -> str:
        """The point's name without its note, unless the note offers another point."""
        note, others = noted[2] or "", []
        if re.fullmatch(r"x_?\d+", unwrapped(note)):
            others = self._by_number(unwrapped(note))
        elif "," in note:
            with suppress(UnreadableError):
                others = self._by_place(note)
        if hedges(note) or (others and others != [int(noted[1])]):
            raise UnreadableError("That names one point and then another.")
        return f"x{noted[1]} "

    def _by_number(self, text: str) -> list[int]:
        numbers = [int(digits) for digits in re.findall(_POINT, text)]
        if not numbers or re.sub(rf"{_POINT}|and|[,;&→ ]", "", text) or re.search(r"\d{10}", text):
            raise UnreadableError("That does not name points.")
        for number in numbers:
            if not 1 <= number <= self._among:
                raise UnreadableError(
                    f"There is no point {number}: they run from 1 to {self._among}."
                )
        return list(dict.fromkeys(numbers))

    def _by_place(self, text: str) -> list[int]:
        """The points at the typed coordinates, or none if the text is not coordinates."""
        if not self._at:
            return []
        if len(self._at[0]) == 1:
            items = re.split("[,; ]+", text)
        elif _ROWS.fullmatch(text):
            items = re.split("[; ]+", text)
        elif re.sub(rf"{_BRACKETED}|and|[,;& ]", "", text):
            items = [text]
        else:
            items = re.findall(_BRACKETED, text)
        try:
            places = [Numbers(self._at[0]).read(item) for item in items]
        except UnreadableError:
            return []
        numbers = []
        for place in places:
            there = [number for number, at in enumerate(self._at, 1) if list(at) == place]
            if len(there) != 1:
                how_many = "More than one point" if there else "No point"
                raise UnreadableError(f"{how_many} is at {shown.vector(place)}.")
            numbers += there
        return list(dict.fromkeys(numbers))

    def show(self, value: Any) -> str:
        return ", ".join(shown.point(number - 1) for number in value) or "none"

    def matches(self, typed: Any, right: Any) -> bool:
        return set(typed) == set(right)


class Point(Points):
    """One point number, or None for no point."""

    expects = "a point, such as x2"

    def __init__(self, among: int, at: Sequence[Sequence[float]] = ()) -> None:
        super().__init__(among, at)
        self.two_way = among == 2

    def readings(self, text: str) -> list[Any]:
        numbers = super().readings(text)[0]
        return [numbers[0] if numbers else None]

    def _by_number(self, text: str) -> list[int]:
        numbers = super()._by_number(text)
        if len(re.findall(_POINT, text)) > 1:
            raise UnreadableError("That is more than one number.")
        return numbers

    def _by_place(self, text: str) -> list[int]:
        numbers = super()._by_place(text)
        return numbers if len(numbers) == 1 else []

    def show(self, value: Any) -> str:
        return super().show([value] if value else [])

    def matches(self, typed: Any, right: Any) -> bool:
        return bool(typed == right)


class Code(Form):
    """A list of 1 and −1."""

    def __init__(self, length: int) -> None:
        self._length = length
        self.two_way = length == 1

    @property
    def expects(self) -> str:
        return f"{self._length} signs, each + or −"

    def read(self, text: str) -> Any:
        labelled = sorted(labelled_items(text), key=lambda item: (len(item.label), item.label))
        inner = ",".join(item.text for item in labelled) or unwrapped(after_label(text))
        inner = re.sub(r"\b(?:pos(?:itive)?|plus|true)\b|\+ve", "+", inner.lower())
        inner = re.sub(r"\b(?:neg(?:ative)?|minus|false)\b|-ve", "-", inner)
        inner = re.sub(r"(?<=\d)\.0*|['\"]|\band\b", "", inner)
        if re.fullmatch(r"[-+01,;/| ]+", inner):
            # "+1" is one sign, but so is each character of "+-1" or "101".
            for pattern in (r"[-+]?1|[-+0]", r"[-+] ?1|[-+01]"):
                if len(signs := re.findall(pattern, inner)) == self._length:
                    return [-1 if sign[0] in "-0" else 1 for sign in signs]
        raise UnreadableError(f"That is not {self._length} signs.")

    def show(self, value: Any) -> str:
        return f"({', '.join('+' if sign > 0 else '−' for sign in value)})"
