"""Bold and italics in one line, whose code and formulas have been set aside.

Cards are full of products, powers and pointers, so far fewer stars count than in Markdown.
"""

import re
from functools import lru_cache
from typing import NamedTuple

_MOST_RUNS = 400  # of stars in a line; with more, it has no italics

_UNSPACED = "\u3000-\u9fff\uff00-\uffef"
# Only after a space, an opening bracket or a deletion's start: "w1*x1 + w2*x2", "2**3 + 4**5".
_JOINED = rf"""[^\s(\["'“‘\x02{_UNSPACED}]"""
# It looks back only from its stars, since a pattern that starts with them is found far sooner.
_BOLD = re.compile(
    rf"\*\*(?<!{_JOINED}\*\*)(?![\s*])(?:[^*]++|\*(?!\*))++(?<![\s(,])\*\*(?![A-Za-z0-9(*])"
)
_RUN = re.compile(r"\*+")
_OPENING = re.compile(rf"""(?<!{_JOINED})\*{{1,3}}(?=[\w(\["'“‘«¿¡\x01\x02])""")
_CLOSING = re.compile(
    rf"""(?<![\s(\[,\\])\*{{1,3}}(?=$|[\s.,;:!?)\]"'”’»…–—\x03{_UNSPACED}]|-[^\W\d])"""
)
# Wider than all of the above, and the same with or without the backslashes of an escape.
_ESCAPABLE = re.compile(r"(?<![A-Za-z0-9)\]\\*])\\*+\*++(?=\S)")
_ANY_CLOSING = re.compile(r"(?<![\s*])(?:\*{2,}+|(?<!\\)\*)(?![A-Za-z0-9(*])")


class Piece(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class _Sign(NamedTuple):
    """Characters that are not shown, and by how much each style's depth changes there."""

    at: int
    length: int
    bold: int = 0
    italic: int = 0


def pieces(line: str) -> list[Piece]:
    signs = []
    for found in _BOLD.finditer(line):
        signs += [_Sign(found.start(), 2, bold=1), _Sign(found.end() - 2, 2, bold=-1)]
    if line.count("*") > 2 * len(signs):
        signs += _italics(line, {sign.at for sign in signs})
    if "\\*" in line:
        signs += [_Sign(at, 1) for at in _escapable(line) if line[at] == "\\"]
    done = []
    position = bold = italic = 0
    for sign in [*sorted(signs), _Sign(len(line), 0)]:
        if sign.at > position:
            done.append(Piece(line[position : sign.at], bold > 0, italic > 0))
        position, bold, italic = sign.at + sign.length, bold + sign.bold, italic + sign.italic
    return done


def removed(line: str) -> str:
    """The text of its pieces."""
    bare = _BOLD.sub(lambda found: found[0][2:-2], line)
    if "*" not in bare and "\\*" not in line:  # it has nothing but plain bold
        return bare
    return "".join(piece.text for piece in pieces(line))


def escaped(line: str) -> str:
    """With a backslash before each run of stars that could open bold or italics."""
    cuts = _escapable(line)
    return "\\".join(line[a:b] for a, b in zip([0, *cuts], [*cuts, len(line)], strict=True))


def _escapable(line: str) -> list[int]:
    """A star that nothing closes needs no escape, so `-name \\*.txt` keeps its backslash."""
    last = max((found.start() for found in _ANY_CLOSING.finditer(line)), default=0)
    return [found.start() for found in _ESCAPABLE.finditer(line) if found.end() < last]


def _italics(line: str, taken: set[int]) -> list[_Sign]:
    """Markdown pairs the stars that may count. It sees only them, so most lines look alike."""
    places: list[int] = []
    outline, has_three = [], "***" in line
    for run in _RUN.finditer(line):
        # Two stars that are not plain bold count only beside three: "**very *much***".
        if run.start() in taken or (len(run[0]) == 2 and not has_three):
            continue
        before = "x" if _CLOSING.match(line, run.start()) else " "
        after = "x" if _OPENING.match(line, run.start()) else " "
        if "x" in (before, after):
            outline.append(before + run[0] + after)
            places += range(run.start(), run.end())
        if len(outline) > _MOST_RUNS:
            return []
    if len(outline) < 2:
        return []
    signs = [sign._replace(at=places[sign.at]) for sign in _paired("".join(outline))]
    used = {sign.at + offset for sign in signs for offset in range(sign.length)}
    partly_used = any(at - 1 in used or at + 1 in used for at in places if at not in used)
    return [] if partly_used else signs


@lru_cache(maxsize=256)
def _paired(outline: str) -> list[_Sign]:
    """Each sign's place is counted in stars."""
    from studyknn.markup.markdown import MARKDOWN

    signs, stars = [], 0
    for token in MARKDOWN.parseInline(outline)[0].children or ():
        if token.tag == "em":
            signs.append(_Sign(stars, 1, italic=token.nesting))
        elif token.tag == "strong":
            signs.append(_Sign(stars, 2, bold=token.nesting))
        stars += len(token.markup) if token.tag else token.content.count("*")
    return signs
