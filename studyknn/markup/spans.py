"""The spans within card text. Anything that is not listed here stays as written."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

# These bracket the deletion being asked. Card text cannot hold them: see `printable`.
MARK_START, MARK_END = "\x02", "\x03"
STAND_IN = "\x01"  # for a span that has been set aside

PICTURES = (
    ".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".avif", ".heic", ".bmp", ".ico",
    ".tif", ".tiff", ".svg",
)  # fmt: skip
SOUNDS = (".mp3", ".wav", ".ogg", ".oga", ".m4a", ".flac", ".opus", ".aac", ".spx", ".aiff")
VIDEOS = (
    ".mp4", ".m4v", ".webm", ".mov", ".mkv", ".avi", ".mpg", ".mpeg", ".ogv", ".ogx", ".3gp",
    ".flv",
)  # fmt: skip


class SpanType(StrEnum):
    TEXT = "text"
    CODE = "code"
    CODE_BLOCK = "code_block"
    MATH = "math"
    DISPLAY_MATH = "display_math"
    MEDIA = "media"
    FIGURE = "figure"


class Span(NamedTuple):
    type: SpanType
    text: str
    source: str = ""  # as written, with its delimiters
    detail: str = ""  # a code block's language, or a picture's description
    bold: bool = False
    italic: bool = False


_BRACKETED_MATH = r"""
      \\\[(?P<display_math_2>(?:[^\\]|\\[^\[\]])+)\\\]
    | \\\((?P<math_2>(?:[^\\]|\\[^()])+)\\\)
"""
# A backslash is an escape only before what could be markup. Any other is the card's own.
_ESCAPABLE = r"""
    \$ | ~{3,} | `{3,}+ | `++(?=[^`\n]*`) | !(?=figure[ ]|\[[^\[\]\n]*\]\()
"""
_TABLE_RULE = r"(?=\\*+[-|: \t]*+$)(?=.*\|)(?=.*-)"
# A name may have a lone bracket, as in "f 1).png" or "f (1.png", if its ending shows its end.
_ENDING = f"(?i:{'|'.join(map(re.escape, PICTURES + SOUNDS + VIDEOS))})"
_MEDIA_NAME = rf"""
      [^()\n.]{{0,200}}+\)[^()\n]{{0,200}}{_ENDING}
    | (?:[^()\n]|\([^()\n]*\))+
    | [^)\[\n]{{1,250}}{_ENDING}
"""

# Each pattern stops at the next delimiter of its own kind, which keeps parsing linear.
_PATTERN = rf"""
      ^(?P<fence>`{{3,}}+|~{{3,}}+)[ ]*+(?P<language>[\w+\#.-]*)[ ]*\n
        (?P<code_block>(?s:.*?))(?:\n?^(?P=fence)[`~]*[ ]*$|\Z)
    # An indented fence, as in a list, must be closed.
    | (?P<indent>^[ ]++)```[ ]*+(?P<language_2>[\w+\#.-]*)[ ]*\n
        (?P<code_block_2>(?:(?:(?P=indent)(?![ ]*```).*|[ ]*)\n)*+)(?P=indent)```[ ]*$
    | ^!figure[ ]+(?P<figure>\S.*)$
    | (?<!`)``(?P<code_2>(?:[^`\n]|`(?!`))+)``(?!`)
    | (?<![`\w])`(?P<code>[^`\n]+)(?<!\s)`(?!`)
    | !\[(?P<description>[^\[\]\n]*)\]\((?P<media>{_MEDIA_NAME})\)
    | \\(?P<text>{_ESCAPABLE})
    | ^\\(?P<text_2>){_TABLE_RULE}
    | (?P<text_3>{STAND_IN})
    | \$\$(?P<display_math>(?:[^$\\]|\\(?s:.))+)\$\$
    | {_BRACKETED_MATH}
    # A price or a shell variable is no formula: "$5 and $10", "$5-$10", "$HOME/$USER".
    | \$(?![\s$])(?P<math>(?:[^$\\\n]|\\.|\n(?!\n))+)(?<![\s(])\$(?![\d{{])(?!(?<=[-/:,.=]\$)\w)
    """
_TO_ESCAPE = rf"(?P<formula>{_BRACKETED_MATH}) | ^{_TABLE_RULE} | {_ESCAPABLE}"
# Every match starts at one of these, and finding them is much quicker than trying each place.
_SIGN = re.compile(rf"[`~!\\${STAND_IN}]")
_SIGN_OR_INDENT = re.compile(rf"{_SIGN.pattern}|^ ++(?=```)", re.MULTILINE)
_MAY_NEED_ESCAPES = re.compile(r"[$*`~!|]")
_SURELY_TEX = re.compile(r"\\[A-Za-z]|[_^]\{")
_MARKS = MARK_START + MARK_END


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """On first need, since a plain card has none."""
    return re.compile(pattern, re.VERBOSE | re.MULTILINE)


def parse(text: str) -> list[Span]:
    """The whole text, with its line breaks. `tree.parse` also finds its lists and tables."""
    rest, aside = set_aside(text)
    return put_back(rest, iter(aside))


def escaped(text: str) -> str:
    r"""Card text that shows this plain text as it is written.

    Only `\(…\)` and `\[…\]` stay formulas, as in Anki. A list needs no escape, since its markers
    and indentation are shown as typed. Give whole lines: stars and backticks count only in pairs.
    A table's cell also needs `\|` for each `|`.
    """
    if not _MAY_NEED_ESCAPES.search(text):
        return text
    text = _compiled(_TO_ESCAPE).sub(lambda found: found["formula"] or "\\" + found[0], text)
    if "*" not in text:
        return text
    from studyknn.markup import emphasis

    rest, aside = set_aside(text)
    first, *others = "\n".join(map(emphasis.escaped, rest.split("\n"))).split(STAND_IN)
    return first + "".join(span.source + after for span, after in zip(aside, others, strict=True))


def found_in(text: str) -> Iterator[tuple[int, Span]]:
    """Code, formulas, media, figures and escapes, each with where its source starts."""
    position = 0
    for sign in (_SIGN_OR_INDENT if " ```" in text else _SIGN).finditer(text):
        if sign.start() < position or not (found := _compiled(_PATTERN).match(text, sign.start())):
            continue
        group = found.lastgroup or ""
        if group == "math" and not _is_formula(found):
            continue
        position, inside, indent = found.end(), found[group], found["indent"] or ""
        if indent:
            inside = "\n".join(line[len(indent) :] for line in inside.split("\n")[:-1])
        detail = found["language"] or found["language_2"] or found["description"] or ""
        span = Span(SpanType(group.rstrip("_23")), inside, found[0][len(indent) :], detail)
        yield found.start() + len(indent), span


def set_aside(text: str) -> tuple[str, list[Span]]:
    """The text with a `STAND_IN` for each span in which Markdown's signs mean nothing."""
    if not _SIGN.search(text):
        return text, []
    rest, aside, position = [], [], 0
    for start, span in found_in(text):
        rest.append(text[position:start])
        aside.append(span)
        position = start + len(span.source)
    return STAND_IN.join([*rest, text[position:]]), aside


def put_back(rest: str, aside: Iterator[Span]) -> list[Span]:
    """The spans of some of what `set_aside` left. Each `STAND_IN` takes the next of `aside`."""
    pieces: list[tuple[str, bool, bool]]
    if "*" in rest:
        from studyknn.markup import emphasis  # whose patterns take 3 ms to compile

        pieces = [piece for line in re.split("(\n)", rest) for piece in emphasis.pieces(line)]
    elif STAND_IN in rest:
        pieces = [(rest, False, False)]
    else:
        return [Span(SpanType.TEXT, rest, rest)] if rest else []
    done = []
    for text, bold, italic in pieces:
        for index, part in enumerate(text.split(STAND_IN)):
            if index:
                span = next(aside)
                done.append(span._replace(bold=bold, italic=italic) if bold or italic else span)
            if part:
                done.append(Span(SpanType.TEXT, part, part, "", bold, italic))
    return done


def opens_a_formula(text: str, at: int) -> bool:
    """Whether the single dollar sign there does."""
    found = _compiled(_PATTERN).match(text, at)
    return found is not None and found.lastgroup == "math" and _is_formula(found)


def _is_formula(found: re.Match[str]) -> bool:
    """Whether two dollar signs are not R's, the shell's or money: `df$x+df$y`, "5$ or 10$"."""
    body = found["math"].strip(_MARKS)
    if _SURELY_TEX.search(body):
        return True
    text, start, end = found.string, found.start(), found.end()
    before = text[max(0, start - 3) : start].rstrip(_MARKS)[-1:]
    after = text[end : end + 3].lstrip(_MARKS)[:1]
    follows_a_name = _is_letter(before) or before.isdecimal() or before in (")", "]")
    if follows_a_name and not body.startswith(("_", "^")):
        return False
    ends_in_a_deletion = found["math"].endswith(MARK_END)
    if _is_letter(after) and not ends_in_a_deletion and not re.match(r"[\w)}]", body[-1:]):
        return False
    between_two_bolds = body.endswith("**") and body.count("**") > 1  # **$@** or **$#**
    return '"' not in body and "`" not in body and not between_two_bolds


def _is_letter(character: str) -> bool:
    """Thai, Chinese and Japanese put no space before a formula, so their letters do not count."""
    return character.isalpha() and character < "\u0e00"


def media_kind(name: str) -> str:
    lower = name.lower()
    return "sound" if lower.endswith(SOUNDS) else "video" if lower.endswith(VIDEOS) else "image"


def media_label(name: str) -> str:
    """What stands for it where it cannot be shown."""
    shown = re.sub("%2[0589]", lambda found: chr(int(found[0][1:], 16)), name)  # space, %, ( and )
    return f"[{media_kind(name)}: {shown}]"


def with_media_names(text: str, new_names: Mapping[str, str]) -> str:
    done, position = [], 0
    for start, span in found_in(text):
        if span.type is SpanType.MEDIA and span.text in new_names:
            done += [text[position:start], f"![{span.detail}]({new_names[span.text]})"]
            position = start + len(span.source)
    return "".join(done) + text[position:]


def is_address(name: str) -> bool:
    return bool(re.match(r"\w\w+:", name))  # one letter is a drive


def media_file(name: str) -> str:
    """The path that a card's `![](name)` stands for, as Markdown reads it."""
    from urllib.parse import unquote

    return unquote(re.sub(r'(?<! ) +"[^"]*"$', "", name).strip("<>"))


def of_type(text: str, wanted: SpanType) -> list[str]:
    return [span.text for _, span in found_in(text) if span.type is wanted]


def plain(text: str) -> str:
    """The text without the marks for emphasis and code, as a person would type it."""
    keep = (SpanType.TEXT, SpanType.CODE, SpanType.MATH, SpanType.DISPLAY_MATH, SpanType.CODE_BLOCK)
    return "".join(span.text for span in parse(text) if span.type in keep)
