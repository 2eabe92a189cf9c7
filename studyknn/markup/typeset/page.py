"""MathML for an HTML page, written again from the tree with only what is known to be harmless."""

import re
from html import escape
from xml.etree.ElementTree import Element

from studyknn.markup.typeset.parsing import Refused

_TAGS = {
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom",
    "menclose", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover",
    "munderover", "mmultiscripts", "mprescripts", "mtable", "mtr", "mtd",
}  # fmt: skip
_ATTRIBUTES = {
    "display", "displaystyle", "scriptlevel", "mathvariant", "form", "stretchy", "symmetric",
    "largeop", "movablelimits", "accent", "accentunder", "linethickness", "notation",
    "lspace", "rspace", "minsize", "maxsize", "width",
}  # fmt: skip
# A word, or a length too small to push anything off the page.
_VALUE = re.compile(r"[a-z ]+|\d(\.\d+)?(em|ex|pt|px)?")
# How the parser aligns and rules a table. No colour or position that a card asks for is kept.
_STYLE = re.compile(
    r"(?:text-align|justify-items): [a-z-]+|padding-(?:left|right): 0(?:\.\d+em)?"
    r"|border-(?:top|right|bottom|left): 0\.\d+em (?:solid|dashed|double) currentcolor"
)


def written(node: Element) -> str:
    if node.tag not in _TAGS:
        raise Refused(node.tag)
    kept = {
        name: value
        for name, value in node.attrib.items()
        if name in _ATTRIBUTES and _VALUE.fullmatch(value)
    }
    if styles := _STYLE.findall(node.get("style", "")):
        kept["style"] = ";".join(styles)
    attributes = "".join(f' {name}="{value}"' for name, value in kept.items())
    inside = escape(node.text or "") + "".join(map(written, node))
    return f"<{node.tag}{attributes}>{inside}</{node.tag}>"
