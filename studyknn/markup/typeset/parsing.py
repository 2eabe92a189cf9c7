"""LaTeX as a tree of MathML. What the parser does not know is refused."""

import re
from html.entities import html5
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

from studyknn.markup.spans import MARK_END, MARK_START
from studyknn.markup.typeset import dialect, limits

TOKENS = ("mi", "mn", "mo", "mtext")
MARKED = "marked"  # the attribute of a node that is in the deletion being asked

_TAGS = {
    *TOKENS, "math", "mrow", "mspace", "mstyle", "mpadded", "mphantom", "menclose", "mfrac",
    "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts",
    "mprescripts", "mtable", "mtr", "mtd", "b", "i", "em", "code", "span",
}  # fmt: skip
_PARSER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
# XML cannot hold the marks. These private characters pass through the parser as letters.
_START, _END = "\ue000", "\ue001"
_UNSEEN = re.compile("[\\s\u2061-\u2064\ufe00\ufe01]")


class Refused(Exception):
    """The formula cannot be shown faithfully."""


def tree(source: str, *, display: bool) -> Element:
    if len(source) > limits.MAX_LENGTH:
        raise Refused("too long")
    source = dialect.standard(source)
    if limits.exceeded(source):
        raise Refused("too much for the parser")
    if "%" in re.findall(r"\\.|%", source):
        raise Refused("a comment, or a percentage that would hide the rest of its line")
    root = _parsed(source.replace(MARK_START, " ").replace(MARK_END, " "), display)
    if MARK_START in source or MARK_END in source:
        _mark(root, source)
    return root


def check_depth(root: Element) -> None:
    level = [root]
    for _ in range(limits.MAX_DEPTH):
        level = [child for node in level for child in node]
    if level:
        raise Refused("too deep")


def _parsed(source: str, display: bool) -> Element:
    try:
        written = _PARSER.convert_with_local_state(source, displaystyle=display)
        # XML knows only these four of HTML's names for characters.
        root = fromstring(re.sub(r"&(?!lt;|gt;|amp;|quot;)(\w+;)", lambda m: html5[m[1]], written))
    except (LatexError, ParseError, UnicodeError) as error:
        raise Refused from error
    if any(node.tag not in _TAGS for node in root.iter()):
        raise Refused("a link, or something else that is not drawn")
    check_depth(root)
    return root


def _mark(root: Element, source: str) -> None:
    """A second parse finds the deletion's signs, so marking can never change the formula.

    Where that parse fails or reads otherwise, the whole formula is marked.
    """
    tokens = [node for node in root.iter() if node.tag in TOKENS and _signs(node)]
    try:
        signs = _signs(_parsed(source.replace(MARK_START, _START).replace(MARK_END, _END), True))
    except Refused:
        signs = ""
    inside, depth = [], 0
    for sign in signs:
        depth += (sign == _START) - (sign == _END)
        if sign not in (_START, _END):
            inside.append(depth > 0)
    if signs.replace(_START, "").replace(_END, "") != _signs(root) or not any(inside):
        inside = [True] * len(_signs(root))
    at = 0
    for token in tokens:
        length = len(_signs(token))
        if any(inside[at : at + length]):
            token.set(MARKED, "true")
        at += length


def _signs(node: Element) -> str:
    return _UNSEEN.sub("", "".join(node.itertext()))
