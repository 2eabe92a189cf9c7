"""Deletions as Anki reads them in a field's HTML, and as card text writes them.

They are found before entities are read, so `std:&#58;sort` has no hint. While the HTML is
converted, noncharacters stand for their signs.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from studyknn.markup import cloze

OPEN, NUMBERED, HINT, CLOSE = SIGNS = "\ufdd4\ufdd5\ufdd6\ufdd7"

_OPENING = r"\{\{c(\d{1,4}(?:,\d{1,4})*)::"
_SIMPLE = re.compile(_OPENING + r"([^{}:]*+)\}\}")
_BALANCED_TOKEN = re.compile(_OPENING + r"|\\(?!\{\{c\d)[{}]|[{}]")
_TOKEN = re.compile(_OPENING + r"|\}(?=\})")
_HINT_OR_SLICE = re.compile(r"(?<=[\w\])])\[[^\[\]]*+\]|::")
_MARKED_OPENING = re.compile(f"{OPEN}([0-9,]+){NUMBERED}")
_MARK = re.compile(f"{_MARKED_OPENING.pattern}|[{HINT}{CLOSE}]")
_ONE_NUMBER = re.compile(f"{OPEN}([0-9]+){NUMBERED}([^{SIGNS}]*){CLOSE}")
_SYNTAX = re.compile(r"[{}\[\]:\\]")
_JOINER = "\u2060"  # shows as nothing, and keeps two signs from being read as one


class _Deletion(NamedTuple):
    numbers: tuple[int, ...]
    inner: list["str | _Deletion"]
    hint: list["str | _Deletion"]


class _Open:
    def __init__(self, numbers: str) -> None:
        self.numbers, self.braces = numbers, 0
        self.texts: list[list[str]] = [[]]  # before, between and after the deletions inside it
        self.nested: list[str] = []

    def closed(self) -> str:
        texts, hint = list(map("".join, self.texts)), ""
        for at, text in enumerate(texts):
            signs = (found for found in _HINT_OR_SLICE.finditer(text) if found[0] == "::")
            if sign := next(signs, None):
                texts[at], hint = text[: sign.start()], HINT + text[sign.end() :]
                break
        return f"{OPEN}{self.numbers}{NUMBERED}{self.joined(texts)}{hint}{CLOSE}"

    def joined(self, texts: list[str]) -> str:
        return "".join(a + b for a, b in zip(texts, [*self.nested, ""], strict=True))


def marked(field: str) -> str:
    """Anki cuts `e^{x^{2}}` and `a[::2]` in two, which no author means, so those stay whole."""
    if "{{c" not in field:
        return field
    simple = _SIMPLE.sub(lambda found: f"{OPEN}{found[1]}{NUMBERED}{found[2]}{CLOSE}", field)
    if "{{c" not in simple:
        return simple
    stack = _read(field, _BALANCED_TOKEN)
    # As in Anki, nothing shows of a deletion that is never closed.
    outermost = stack[0] if len(stack) == 1 else _read(field, _TOKEN)[0]
    return outermost.joined(list(map("".join, outermost.texts)))


def _read(field: str, tokens: re.Pattern[str]) -> list[_Open]:
    stack, position = [_Open("")], 0
    while found := tokens.search(field, position):
        top, token = stack[-1], found[0]
        top.texts[-1].append(field[position : found.start()])
        position = found.end()
        if found[1] and len(stack) <= cloze.MAX_NESTING:
            stack.append(_Open(found[1]))
        elif token == "}" and top.numbers and not top.braces and field.startswith("}", position):
            position += 1
            stack.pop()
            stack[-1].nested.append(top.closed())
            stack[-1].texts.append([])
        else:
            top.braces = max(0, top.braces + (token == "{") - (token == "}"))
            top.texts[-1].append(token)
    stack[-1].texts[-1].append(field[position:])
    return stack


def numbers(text: str) -> set[int]:
    """Of marked text, as are the functions below."""
    return {number for found in _MARKED_OPENING.findall(text) for number in _numbers(found)}


def _numbers(listed: str) -> tuple[int, ...]:
    return tuple(number for each in listed.split(",") if (number := int(each or 0)))


def only(text: str, number: int) -> list[str]:
    """Each deletion that has the number, by itself."""
    found, waiting = [], _parse(text)[::-1]
    while waiting:
        if isinstance(piece := waiting.pop(), str):
            continue
        if number in piece.numbers:
            hint = HINT + _filled(piece.hint) if piece.hint else ""
            found.append(f"{OPEN}{number}{NUMBERED}{_filled(piece.inner)}{hint}{CLOSE}")
        waiting += piece.inner[::-1]
    return found


def with_classes(text: str, number: int) -> str:
    """In the elements by which a style sheet knows the asked deletions from the others."""

    def wrapped(found: re.Match[str]) -> str:
        name = "cloze" if number in _numbers(found[1]) else "cloze-inactive"
        return f'<span class="{name}">{found[0]}'

    return _MARKED_OPENING.sub(wrapped, text).replace(CLOSE, f"{CLOSE}</span>")


def filled(text: str) -> str:
    return _filled(_parse(text)) if OPEN in text or CLOSE in text else text


def written(text: str, kept: Mapping[int, int]) -> str:
    """As card text. `kept` gives the deletions' new numbers, and any other is filled in."""
    if not _SYNTAX.search(text):  # most have one number each, and none inside them
        simple = _ONE_NUMBER.sub(
            lambda it: f"{{{{c{kept[n]}::{it[2]}}}}}" if (n := int(it[1])) in kept else it[2], text
        )
        if not _MARK.search(simple):
            return simple
    pieces = _parse(text)
    plainly = _written(pieces, kept, apart=False)
    if _read_back(cloze.parse(plainly)) == _as_meant(pieces, kept):
        return plainly
    return _written(pieces, kept, apart=True)


def _parse(text: str) -> list[str | _Deletion]:
    """The HTML may have hidden a sign, so one that pairs with none is passed over."""
    top: list[str | _Deletion] = []
    stack: list[tuple[_Deletion, list[str | _Deletion]]] = []  # each with the list that holds it
    position = 0
    for found in _MARK.finditer(text):
        top.append(text[position : found.start()])
        position = found.end()
        if found[1] and len(stack) <= cloze.MAX_NESTING:
            deletion = _Deletion(_numbers(found[1]), [], [])
            top.append(deletion)
            stack.append((deletion, top))
            top = deletion.inner
        elif stack:
            top = stack[-1][0].hint if found[0] == HINT else stack.pop()[1]
    top.append(text[position:])
    return stack[0][1] if stack else top


def _filled(pieces: list[str | _Deletion]) -> str:
    return "".join(each if isinstance(each, str) else _filled(each.inner) for each in pieces)


def _written(pieces: list[str | _Deletion], kept: Mapping[int, int], *, apart: bool) -> str:
    parts = []
    for piece in pieces:
        if isinstance(piece, str):
            parts.append(_apart(piece) if apart else piece)
            continue
        inner, hint = _written(piece.inner, kept, apart=apart), _filled(piece.hint)
        if asked := tuple(kept[number] for number in piece.numbers if number in kept):
            inner = cloze.written(asked, inner, _apart(hint) if apart else hint)
        parts.append(inner)
    return "".join(parts)


def _apart(text: str) -> str:
    """So that none of its braces and colons can be taken for a deletion's."""
    return re.sub(r"^(?=[}:])|(?<=[{}:])(?=[{}:]|\Z)|(?<=\\)\Z", _JOINER, text)


def _as_meant(pieces: list[str | _Deletion], kept: Mapping[int, int]) -> str:
    """With a sign at each deletion's edges and hint, to compare two readings by."""
    parts = []
    for piece in pieces:
        if isinstance(piece, str):
            parts.append(piece)
        elif any(number in kept for number in piece.numbers):
            parts.append(f"{OPEN}{_as_meant(piece.inner, kept)}{HINT}{_filled(piece.hint)}{CLOSE}")
        else:
            parts.append(_as_meant(piece.inner, kept))
    return "".join(parts)


def _read_back(pieces: cloze.Pieces) -> str:
    return cloze.rewrite(pieces, lambda each, inner: f"{OPEN}{inner}{HINT}{each.hint}{CLOSE}")
