"""Cloze deletions: `{{c1::hidden text::hint}}`, which may nest."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from studyknn.markup import directives

MAX_NESTING = 10

_OPENING = r"\{\{c([1-9]\d{0,3}(?:,[1-9]\d{0,3})*)::"
_TOKEN = re.compile(_OPENING + r"|\\(?!\{\{c\d)[{}]|\}(?=\})|[{}\[\]]|::(?!:)")
_PLAIN_TOKEN = re.compile(_OPENING + r"|\}(?=\})|::(?!:)")


class Deletion(NamedTuple):
    numbers: tuple[int, ...]
    pieces: list["str | Deletion"]
    hint: str


Pieces = list[str | Deletion]


class _Open:
    """A deletion whose end has not been reached."""

    def __init__(self, opening: str = "") -> None:
        self.opening = opening
        self.pieces: Pieces = []
        self.braces = 0
        self.brackets = 0
        self.hint_at: int | None = None
        self.colons_at: int | None = None  # the last `::`, even inside brackets

    def closed(self) -> Deletion:
        numbers = tuple(map(int, self.opening[3:-2].split(",")))
        if self.brackets:  # one that nothing closes, as in "[0,1)", encloses nothing
            self.hint_at = self.colons_at
        if self.hint_at is None:
            return Deletion(numbers, self.pieces, "")
        hint = rewrite(self.pieces[self.hint_at + 1 :], lambda _, inner: inner)
        return Deletion(numbers, self.pieces[: self.hint_at], hint)


@lru_cache(maxsize=4)  # a note's cards come together, and may be thousands
def parse(text: str, *, balanced: bool = True) -> Pieces:
    """Split text into plain strings and deletions.

    Braces and brackets inside a deletion pair up, so `e^{x^{2}}` and `a[::2]` stay whole.
    Where they do not, or with `balanced` off as in Anki, the first `}}` closes.
    """
    stack = [_Open()]
    position = 0
    pattern = _TOKEN if balanced else _PLAIN_TOKEN
    while found := pattern.search(text, position):
        top, token = stack[-1], found[0]
        top.pieces.append(text[position : found.start()])
        position = found.end()
        if found[1] and len(stack) <= MAX_NESTING:
            stack.append(_Open(token))
        elif token == "}" and top.opening and not top.braces and text.startswith("}", position):
            position += 1
            stack.pop()
            stack[-1].pieces.append(top.closed())
        else:
            top.braces = max(0, top.braces + (token == "{") - (token == "}"))
            top.brackets = max(0, top.brackets + (token == "[") - (token == "]"))
            if token == "::" and not top.braces:
                top.colons_at = len(top.pieces)
                top.hint_at = top.hint_at if top.brackets else top.colons_at
            top.pieces.append(token)
    if len(stack) > 1 and balanced:
        return parse(text, balanced=False)
    return [piece for each in stack for piece in (each.opening, *each.pieces)] + [text[position:]]


def numbers(text: str) -> list[int]:
    """Of its cards: those of the deletions, and of any sections."""
    asked = {number for each in _deletions(parse(text)) for number in each.numbers}
    return sorted(asked | directives.section_numbers(text))


def rewrite(pieces: Pieces, replace: Callable[[Deletion, str], str]) -> str:
    """Join the pieces, passing each deletion and its already rewritten inside to `replace`."""
    return "".join(
        piece if isinstance(piece, str) else replace(piece, rewrite(piece.pieces, replace))
        for piece in pieces
    )


def filled(text: str) -> str:
    return rewrite(parse(text), lambda _, inner: inner)


def hidden(text: str) -> dict[int, tuple[str, ...]]:
    """The words that each number hides, in the order of the numbers."""
    found: dict[int, list[str]] = defaultdict(list)
    for each in _deletions(parse(text)):
        words = rewrite(each.pieces, lambda _, inner: inner)
        for number in dict.fromkeys(each.numbers):
            found[number].append(words)
    return {number: tuple(found[number]) for number in sorted(found)}


def renumbered(text: str, like: str) -> str:
    """The text with each deletion under the number that the other text gave the same words."""
    old, new = hidden(like), hidden(text)
    by_words: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
    for number, words in old.items():
        by_words[words].append(number)
    given = {}
    for number, words in new.items():
        if by_words[words]:
            given[number] = by_words[words].popleft()
            del old[given[number]]
    # As many changed as are missing means that they were reworded. Otherwise they are new.
    changed = [number for number in new if number not in given]
    spare = iter(old) if len(old) == len(changed) else count(max(numbers(like), default=0) + 1)
    given |= dict(zip(changed, spare, strict=False))
    return with_numbers(text, given)


def with_numbers(text: str, given: Mapping[int, int]) -> str:
    return rewrite(
        parse(text),
        lambda each, inner: written(tuple(given[n] for n in each.numbers), inner, each.hint),
    )


def written(numbers: tuple[int, ...], inner: str, hint: str = "") -> str:
    """A deletion as text. An empty hint is spelled out if the text holds `::` itself."""
    opening = "{{c" + ",".join(map(str, numbers)) + "::"
    plain = opening + inner + "}}"
    if hint or ("::" in inner and any(each.hint for each in _deletions(parse(plain)))):
        return opening + inner + "::" + hint + "}}"
    return plain


def _deletions(pieces: Pieces) -> Iterator[Deletion]:
    for piece in pieces:
        if isinstance(piece, Deletion):
            yield piece
            yield from _deletions(piece.pieces)
