"""MathML for an HTML page, written again from the tree with only what is known to be harmless."""

import re
from html import escape
from xml.etree.ElementTree import Element

from studyknn.markup.typeset.parsing import MARKED

_ATTRIBUTES = {
    "display", "displaystyle", "scriptlevel", "mathvariant", "form", "stretchy", "symmetric",
    "largeop", "movablelimits", "accent", "accentunder", "linethickness",
    "lspace", "rspace", "minsize", "maxsize", "width",
}  # fmt: skip
# A word, or a length too small to push anything off the page.
_VALUE = re.compile(r"[a-z ]+|\d(\.\d+)?(r?em|ex|pt|px)?")
# How the parser aligns and rules a table. No colour or position that a card asks for is kept.
_STYLE = re.compile(
    r"(?:text-align|justify-items): [a-z-]+|padding-(?:left|right): ?[01](?:\.\d+)?(?:em)?"
    r"|border-(?:top|right|bottom|left): 0\.\d+em (?:solid|dashed|double) currentcolor"
)
# Chrome draws nothing for `menclose`, and a term would not be seen to cancel.
_BOX = "border: 0.05em solid;padding: 0.2em"
_STRIKE = (
    "background: linear-gradient(to top left, #0000 46%, currentcolor 50%, #0000 54%);"
    "print-color-adjust: exact"
)


def written(node: Element) -> str:
    kept = {
        name: value
        for name, value in node.attrib.items()
        if name in _ATTRIBUTES and _VALUE.fullmatch(value)
    }
    if styles := _STYLE.findall(node.get("style", "")):
        kept["style"] = ";".join(styles)
    if node.tag == "menclose":
        kept = {"style": _BOX if node.get("notation") == "box" else _STRIKE}
    if node.get(MARKED):
        kept["class"] = "deletion"
    attributes = "".join(f' {name}="{value}"' for name, value in kept.items())
    inside = escape(node.text or "") + "".join(map(written, node))
    return f"<{node.tag}{attributes}>{inside}</{node.tag}>{escape(node.tail or '')}"
