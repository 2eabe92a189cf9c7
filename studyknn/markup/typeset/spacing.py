"""What part each node of a row plays, and the spaces between them."""

import re
from enum import Enum, auto
from typing import NamedTuple
from xml.etree.ElementTree import Element

from studyknn.markup.typeset.grouping import BARS, CLOSING, LIMITS, OPENING, SCRIPTS, sign


class Role(Enum):
    FACTOR = auto()
    WORD = auto()  # sin, or text
    LARGE = auto()  # ∑ and lim, which take in the whole term after them
    OPERATOR = auto()  # between two operands
    PREFIX = auto()
    POSTFIX = auto()
    SLASH = auto()
    COMMA = auto()


OPERANDS = (Role.FACTOR, Role.WORD, Role.POSTFIX)
_LARGE = tuple("∑∏∐∫∬∭∮∯⋃⋂⨁⨂⨀⨄⨆⋀⋁")
_SIGNS = tuple("+−±∓")


class Item(NamedTuple):
    node: Element
    role: Role
    gap: int  # cells before it


def spaced(row: list[Element], *, tight: bool = False) -> list[Item]:
    """With `tight`, as in a script, operators have no room."""
    done: list[Item] = []
    asked = 0
    for node in row:
        if node.tag == "space":
            asked = max(asked, int(node.attrib["cells"]))
            continue
        last = done[-1] if done else None
        role = _role(node, last)
        done.append(Item(node, role, _gap(last, Item(node, role, asked), tight) if last else 0))
        asked = 0
    return done


def core(node: Element) -> Element:
    """The node without its scripts and limits."""
    while node.tag in SCRIPTS + LIMITS and not is_accented(node):
        node = node[0]
    return node


def is_accented(node: Element) -> bool:
    return "true" in (node.get("accent"), node.get("accentunder"))


def is_large(node: Element) -> bool:
    return sign(node) in _LARGE


def _role(node: Element, last: Item | None) -> Role:
    base = core(node)
    written = base.text or ""
    after_operand = last is not None and last.role in OPERANDS
    is_word = base.tag == "mtext" or re.match("[a-zA-Z][a-zA-Z0-9 -]", written)
    if is_large(base) or (is_word and node.tag == "munder"):
        return Role.LARGE
    if is_word:
        return Role.WORD
    if written in (",", ";") or (base.tag, written) == ("mi", ":"):
        return Role.COMMA
    if written in (*CLOSING, "!", "%", "′", "″", "°", "."):
        return Role.POSTFIX
    if base.tag != "mo" or written in tuple("⋯⋮⋱…"):
        return Role.FACTOR
    if written in BARS and base.get("form") != "infix":
        return Role.FACTOR if after_operand and base.get("form") != "prefix" else Role.PREFIX
    if written == "⋅" and last and last.role is Role.PREFIX:
        return Role.FACTOR  # ‖⋅‖
    if written in (*OPENING, *"¬∀∃∄∂∇"):
        return Role.PREFIX
    if written == "/":
        return Role.SLASH
    if written in _SIGNS and not after_operand and base.get("form") != "infix":
        return Role.PREFIX
    return Role.OPERATOR


def _gap(last: Item, item: Item, tight: bool) -> int:
    """`item.gap` is the space that the author asked for."""
    left, right = last.role, item.role
    if left is Role.WORD and item.node.tag == "fenced" and core(last.node).tag == "mi":
        return item.gap if item.gap > 1 else 0
    opens = left is Role.PREFIX or (left is Role.FACTOR and last.gap)
    if opens and last.node.text in _SIGNS + BARS and right is Role.WORD:
        return 0  # −sin x, ln |sec x|
    if right in (Role.COMMA, Role.POSTFIX):
        return item.gap
    if item.node.text in ("∀", "∃") and not tight and left is not Role.PREFIX:
        return max(item.gap, 1)
    if left is Role.OPERATOR and right is Role.OPERATOR:
        return item.gap if last.node.get("rspace") == "0" else max(item.gap, 1)  # := is one sign
    if left is Role.COMMA:
        thousands = last.node.get("rspace") == "0" and core(item.node).tag == "mn"
        return max(item.gap, not (tight or thousands))
    if Role.OPERATOR in (left, right):
        return max(item.gap, not tight)
    if left is Role.LARGE or (right is Role.LARGE and left in OPERANDS):
        return max(item.gap, 1)
    if Role.WORD in (left, right) and left in OPERANDS and right in OPERANDS:
        return max(item.gap, _run_together(last, item))
    return item.gap


def _run_together(last: Item, item: Item) -> bool:
    """Whether a word needs a space from its neighbour. k-NN and Var(x) do not."""
    if last.role is Role.WORD:
        ends_in_letter = (core(last.node).text or "")[-1].isalnum()
        if core(item.node).tag == "fenced" or not ends_in_letter:
            return False
    return item.role is not Role.WORD or (core(item.node).text or "")[0].isalnum()
