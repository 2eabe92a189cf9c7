"""The parser's tree in the shape that a layout needs: flat rows, and brackets with their inside."""

import re
import unicodedata
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from studyknn.markup.typeset.parsing import MARKED, TOKENS, Refused, check_depth

OPENING, CLOSING, BARS = tuple("([{⟨⌊⌈⟦"), tuple(")]}⟩⌋⌉⟧"), ("|", "‖")
SCRIPTS = ("msub", "msup", "msubsup")
LIMITS = ("munder", "mover", "munderover")
_ROWS = ("math", "mrow", "mstyle", "mpadded")
_APPLIED, _NO_FENCE = "\u2061", "\u2063"
_PLAINER = str.maketrans("∣∗\u00a0", "|* ", "\u2061\u2062\u2063\u2064\ufe00\ufe01")


def grouped(root: Element) -> Element:
    """Adds two kinds of node: `fenced` (opening, inside, closing), and `space` with its cells."""
    top = _one(root)
    check_depth(top)
    _mark_wholes(top)
    return top


def sign(node: Element) -> str:
    """The operator that the node is, if it is one."""
    return node.text or "" if node.tag == "mo" else ""


def items(node: Element) -> list[Element]:
    return list(node) if node.tag == "mrow" else [node]


def made(tag: str, *children: Element) -> Element:
    node = Element(tag)
    node.extend(children)
    return node


def _one(node: Element) -> Element:
    return _row(list(_flattened(node)))


def _row(nodes: list[Element]) -> Element:
    paired = _paired(nodes)
    return paired[0] if len(paired) == 1 else made("mrow", *paired)


def _flattened(node: Element) -> Iterator[Element]:
    if node.tag in TOKENS:
        yield from _token(node)
    elif node.tag == "mspace":
        size = re.match(r"[0-9]+(?:\.[0-9]+)?", node.get("width", ""))
        if size and (ems := float(size[0])):
            yield _space(4 if ems >= 2 else 2 if ems >= 1 else 1)
    elif node.tag == "mphantom":
        yield _space(1)
    elif node.tag == "mrow" and _is_fenced(node):
        opening, *inside, closing = node
        yield made("fenced", _one(opening), _one(made("mstyle", *inside)), _one(closing))
    elif node.tag in _ROWS:
        for child in node:
            yield from _flattened(child)
    else:
        if node.tag in ("msqrt", "menclose", "mtd"):
            node[:] = [made("mstyle", *node)]
        node[:] = map(_one, node)
        if node.tag == "mtd" and "padding-left: 0" in node.get("style", ""):
            for first in items(node[0])[:1]:
                first.set("form", "infix")  # the sign in `a &- b` stands between the two halves
        yield _accent_on_letter(node)


def _token(node: Element) -> Iterator[Element]:
    written = "".join(node.itertext())
    if written == _APPLIED:
        if node.get("lspace"):
            yield _space(1)
        return
    token = Element(node.tag, node.attrib)
    text = "".join(map(_upright, written.translate(_PLAINER)))
    if any(unicodedata.category(each) in ("Cc", "Cf", "Zl", "Zp") for each in text):
        raise Refused("a control character")
    token.text = " ".join(text.split())
    is_middle = (node.get("stretchy"), node.get("minsize")) == ("true", None)
    if written == "∣" or is_middle:
        token.set("form", "infix")
    if text[:1].isspace():
        yield _space(1)
    if token.text:
        yield token
    if text[-1:].isspace():
        yield _space(1)


def _upright(letter: str) -> str:
    """Every letter of a formula is italic, and few fonts have Unicode's own italics."""
    is_italic = "𝐴" <= letter <= "𝑧" or letter == "ℎ"
    return unicodedata.normalize("NFKC", letter) if is_italic else letter


def _space(cells: int) -> Element:
    return Element("space", cells=str(cells))


def _is_fenced(row: Element) -> bool:
    r"""Whether it came from `\left` and `\right`. Other brackets have a size, or do not stretch."""
    fences = (*OPENING, *CLOSING, *BARS, _NO_FENCE)
    return len(row) > 1 and all(
        sign(end) in fences and end.get("stretchy") != "false" and not end.get("minsize")
        for end in (row[0], row[-1])
    )


def _paired(nodes: list[Element]) -> list[Element]:
    """Each bracket that closes takes in all since the last that opened. Its scripts go outside."""
    done: list[Element] = []
    opened: list[int] = []
    for node in nodes:
        closing = node[0] if node.tag in SCRIPTS else node
        if sign(closing) in CLOSING and opened:
            at = opened.pop()
            opening, *inside = done[at:]
            del done[at:]
            inner = inside[0] if len(inside) == 1 else made("mrow", *inside)
            fenced = made("fenced", opening, inner, closing)
            done.append(fenced if closing is node else made(node.tag, fenced, *node[1:]))
        else:
            if sign(node) in OPENING:
                opened.append(len(done))
            done.append(node)
    return done


def _accent_on_letter(node: Element) -> Element:
    r"""`\hat{y_i}` means what `\hat{y}_i` does."""
    if node.tag == "mover" and node.get("accent") and sign(node[1]) != "⏞":
        base = node[0]
        if base.tag == "msub" and base[0].tag == "mi":
            node[0] = base[0]
            base[0] = node
            return base
    return node


def _mark_wholes(node: Element) -> None:
    """A fraction that is all in the deletion is marked as one, and so with its rule."""
    for child in node:
        _mark_wholes(child)
    seen = [child for child in node if any(child.itertext())]
    if seen and all(child.get(MARKED) for child in seen):
        node.set(MARKED, "true")
