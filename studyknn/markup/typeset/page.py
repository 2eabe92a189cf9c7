"""MathML for an HTML page, written again from the tree with only what is known to be harmless."""

import re
from html import escape
from xml.etree.ElementTree import Element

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
    "background: linear-gradient(to top left, #0000 44%, currentcolor 47% 53%, #0000 56%);"
    "print-color-adjust: exact;padding: 0.2em 0.1em"
)
# With some fonts these do not stretch, and a bar over xy would seem to be over x alone.
_RULES = {
    ("mover", "\u0332"): "border-top: 0.06em solid;padding-top: 0.12em",
    ("munder", "\u0332"): "border-bottom: 0.06em solid;padding-bottom: 0.12em",
    ("mover", "⏞"): "border-top: 0.08em solid;border-radius: 0.4em;padding: 0.25em 0.1em 0",
    ("munder", "⏟"): "border-bottom: 0.08em solid;border-radius: 0.4em;padding: 0 0.1em 0.25em",
}


def written(node: Element) -> str:
    if len(node) == 2 and (rule := _RULES.get((node.tag, node[1].text or ""))):
        return f'<mrow style="{rule}">{written(node[0])}</mrow>'
    kept = {
        name: value
        for name, value in node.attrib.items()
        if name in _ATTRIBUTES and _VALUE.fullmatch(value)
    }
    if styles := _STYLE.findall(node.get("style", "")):
        kept["style"] = ";".join(styles)
    if node.tag == "menclose":
        kept = {"style": _BOX if node.get("notation") == "box" else _STRIKE}
    attributes = "".join(f' {name}="{value}"' for name, value in kept.items())
    inside = escape(node.text or "") + "".join(map(written, node))
    return f"<{node.tag}{attributes}>{inside}</{node.tag}>{escape(node.tail or '')}"
