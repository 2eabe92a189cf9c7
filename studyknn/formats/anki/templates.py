"""Anki's card templates, filled in to give HTML."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from studyknn.formats.anki import deletions

_OTHER_DELIMITERS = "{{=<% %>=}}"
_TAG = r"(?<!\{)\{\{++\s*+([#^/]?)((?:[^{}]|\}(?!\}))*+)\}\}"
# Anki reads no tag inside a comment.
_TOKEN = re.compile(rf"<!--(?:(?!<!--).)*?-->|{_TAG}", re.DOTALL)
_SCRIPT = re.compile(r"<script\b.*?(?:</script>|\Z)", re.DOTALL | re.IGNORECASE)
_CONTROL = re.compile(r"<button\b(?:(?!\{\{|<button).)*?</button>", re.DOTALL | re.IGNORECASE)
_LINE_END = re.compile(
    r"(<style\b[^<]*</style>|</?(?:br|hr|div|p|tr|li|h\d|table|ul|ol|center)\b[^<>]*>)",
    re.IGNORECASE,
)
_ANSWER_RULE = re.compile(r"<hr[^<>]*\bid=[\"']?answer", re.IGNORECASE)
_STYLING = re.compile(r"</?(?!img|audio|video)[a-z][^<>]*>", re.IGNORECASE)
_BLANK = re.compile(r"(?:[ \t-\r]|</?(?:br|div) ?/?>)*+", re.IGNORECASE)
_NOT_TEXT = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE
)
_WORD = rf"[^ >\[\]{deletions.SIGNS}]"
_FURIGANA = re.compile(rf" ?(?<!{_WORD})({_WORD}++)\[(?!sound:)([^\[\]]+)\]")
_RUBY_FILTERS = {"furigana": r"<ruby>\1<rt>\2</rt></ruby>", "kanji": r"\1", "kana": r"\2"}
_FILTERS = {"text", "hint", "type", "nc", "cloze", "cloze-only", "tts", *_RUBY_FILTERS}


class Piece(NamedTuple):
    sign: str  # "#", "^" or "/" for a section, "" for a field, and for HTML "text" or "line end"
    name: str
    filters: tuple[str, ...] = ()  # in the order in which they apply


Pieces = tuple[Piece, ...]


class Plan(NamedTuple):
    """A card's two templates, with their sections decided."""

    question: Pieces
    answer: Pieces  # with the question in place of FrontSide
    added: Pieces  # the answer without FrontSide and the question's deletions
    new: Pieces  # nor with the lines that repeat the question by hand
    hints: Pieces  # on the question, behind a link
    typed: Piece | None


def plan(question: str, answer: str, fields: Mapping[str, str], number: int) -> Plan:
    """`number` is the card's, counted from 1."""
    names = _section_names(question, answer)
    on = [
        name for name in names if name == f"c{number}" or not _BLANK.fullmatch(fields.get(name, ""))
    ]
    return _plan(question, answer, tuple(on))


@lru_cache(maxsize=256)
def _section_names(question: str, answer: str) -> tuple[str, ...]:
    return tuple(
        {each.name for each in _parse(question) + _parse(answer) if each.sign in ("#", "^")}
    )


@lru_cache(maxsize=256)
def cloze_fields(question: str, answer: str) -> tuple[str, ...]:
    pieces = _parse(question) + _parse(answer)
    return tuple(dict.fromkeys(each.name for each in pieces if _has_deletions(each)))


def _has_deletions(piece: Piece) -> bool:
    return "cloze" in piece.filters or "cloze-only" in piece.filters


@lru_cache(maxsize=256)
def _parse(template: str) -> Pieces:
    if template.lstrip().startswith(_OTHER_DELIMITERS):
        template = template.lstrip().removeprefix(_OTHER_DELIMITERS).replace("{{", "{&#123;")
        template = template.replace("<%", "{{").replace("%>", "}}")
    # A section may open inside a script and close outside it.
    template = _SCRIPT.sub(
        lambda found: "".join(re.findall(r"\{\{\s*[#^/][^{}]*\}\}", found[0])), template
    )
    template = _CONTROL.sub("", template)
    pieces, position = [], 0
    for found in _TOKEN.finditer(template):
        pieces += _between_tags(template[position : found.start()])
        position = found.end()
        if found[1]:
            pieces.append(Piece(found[1], found[2].strip()))
        elif found[2]:
            *names, field = (part.strip() for part in found[2].split(":"))
            filters = (name.partition(" ")[0] for name in reversed(names))  # "tts en_US"
            pieces.append(Piece("", field, tuple(each for each in filters if each in _FILTERS)))
    return (*pieces, *_between_tags(template[position:]))


def _between_tags(text: str) -> list[Piece]:
    parts = enumerate(_LINE_END.split(text))
    return [Piece("line end" if at % 2 else "text", part) for at, part in parts if part]


@lru_cache(maxsize=1024)
def _plan(question: str, answer: str, on: tuple[str, ...]) -> Plan:
    front = [each for each in _in_open_sections(question, on) if not _is_front_side(each)]
    typed = next((each for each in front if "type" in each.filters), None)
    hints = [each for each in front if _is_hint(each)]
    shown = [each for each in front if "type" not in each.filters and not _is_hint(each)]
    back = [
        each for each in _in_open_sections(answer, on) if not (typed and "type" in each.filters)
    ]
    whole = [piece for each in back for piece in (shown if _is_front_side(each) else [each])]
    # The question is shown filled in beside the answer.
    asked = {each.name for each in shown if "cloze" in each.filters}
    added = [
        each
        for each in back
        if not _is_front_side(each)
        and not (_has_deletions(each) and each in shown)
        and not ("cloze-only" in each.filters and each.name in asked)
    ]
    rules = (at for at, each in enumerate(added) if each.sign and _ANSWER_RULE.match(each.name))
    end = next(rules, 0 if any(map(_is_front_side, back)) else len(added))
    new = [*_without_lines(added[:end], shown), *added[end:]]
    return Plan(_joined(shown), _joined(whole), _joined(added), _joined(new), tuple(hints), typed)


def _is_front_side(piece: Piece) -> bool:
    return not piece.sign and piece.name == "FrontSide"


def _is_hint(piece: Piece) -> bool:
    return "hint" in piece.filters


def _in_open_sections(template: str, on: tuple[str, ...]) -> Iterator[Piece]:
    hidden_from, depth = 0, 0  # the depth of the outermost section that is switched off
    for piece in _parse(template):
        if piece.sign == "/":
            hidden_from, depth = (0 if hidden_from == depth else hidden_from), max(0, depth - 1)
        elif piece.sign in ("#", "^"):
            depth += 1
            is_off = (piece.name in on) == (piece.sign == "^")
            hidden_from = hidden_from or (depth if is_off else 0)
        elif not hidden_from:
            yield piece


def _lines(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    return (list(line) for _, line in groupby(pieces, lambda each: each.sign == "line end"))


def _wording(line: list[Piece]) -> tuple[str | Piece, ...]:
    words = (_STYLING.sub("", each.name).split() if each.sign else [each] for each in line)
    return tuple(word for each in words for word in each)


def _without_lines(pieces: Sequence[Piece], question: Sequence[Piece]) -> Iterator[Piece]:
    """A repeated line leaves only its tags, which may close on a later one."""
    asked = set(map(_wording, _lines(question)))
    for line in _lines(pieces):
        if line[0].sign == "line end" or _wording(line) not in asked:
            yield from line
        else:
            yield from (Piece("text", "".join(_STYLING.findall(it.name))) for it in line if it.sign)


def _joined(pieces: Sequence[Piece]) -> Pieces:
    """With each run of HTML in one piece, and none that only makes space at either end."""
    done: list[Piece] = []
    for is_html, run in groupby(pieces, lambda each: bool(each.sign)):
        if is_html:
            done.append(Piece("text", "".join(each.name for each in run)))
        else:
            done.extend(run)
    for end in (0, -1):
        if done and done[end].sign and re.fullmatch(r"(?:\s|<[bh]r\b[^<>]*>)*+", done[end].name):
            del done[end]
    return tuple(done)


def render(pieces: Pieces, fields: Mapping[str, str], number: int) -> str:
    return "".join(
        name if sign else _filtered(fields.get(name, ""), filters, number)
        for sign, name, filters in pieces
    )


def _filtered(value: str, filters: tuple[str, ...], number: int) -> str:
    for name in filters:
        if name == "cloze":
            value, numbers = marked(value)
            value = value if number in numbers else ""
        elif name == "cloze-only":
            value = ", ".join(deletions.only(marked(value)[0], number))
        elif name == "text":
            value = html.unescape(_NOT_TEXT.sub("", value))
        elif name == "tts":
            value = f"[anki:tts]{value}[/anki:tts]"
        elif name == "hint" and value.strip():
            value = f"<div>{value}</div>"
        elif name in _RUBY_FILTERS:
            value = _FURIGANA.sub(_RUBY_FILTERS[name], value.replace("&nbsp;", " "))
    return value


@lru_cache(maxsize=32)  # a note's cards come together, and may be thousands
def marked(field: str) -> tuple[str, set[int]]:
    """A field with its deletions marked, and their numbers."""
    text = deletions.marked(field)
    return text, deletions.numbers(text)
