"""MathML in a field, as LaTeX."""

import re

from selectolax.lexbor import LexborNode

_MAX_DEPTH = 60

_FORMS = {
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msup": "{}^{{{}}}",
    "msub": "{}_{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
}
_ACCENTS = {
    **dict.fromkeys("^ˆ\u0302", r"\hat"),
    **dict.fromkeys("¯‾―ˉ_\u0304", r"\bar"),
    **dict.fromkeys("~˜\u0303", r"\tilde"),
    **dict.fromkeys("→\u20d7", r"\vec"),
    **dict.fromkeys(".˙\u0307", r"\dot"),
}
_ALPHABETS = {"bold": r"\mathbf", "double-struck": r"\mathbb", "script": r"\mathcal"}
_UNSEEN = ("annotation", "annotation-xml", "mphantom")


def to_latex(math: LexborNode) -> str:
    """From the LaTeX that it was made from, if it has that."""
    source = math.css_first('annotation[encoding="application/x-tex"]')
    return (source.text() if source else _latex(math, 0)).strip()


def _latex(node: LexborNode, depth: int) -> str:
    tag, attributes = node.tag or "", node.attributes
    children = [each for each in node.iter() if each.is_element_node and each.tag not in _UNSEEN]
    if not children or depth > _MAX_DEPTH:
        return _token(node)
    parts = [_latex(each, depth + 1) for each in children]
    if tag == "mover" and len(parts) == 2 and (accent := _ACCENTS.get(children[1].text().strip())):
        return f"{accent}{{{parts[0]}}}"
    if (
        tag == "mfrac"
        and len(parts) == 2
        and re.fullmatch("0[a-z]*", attributes.get("linethickness") or "")
    ):
        return rf"\begin{{matrix}}{parts[0]}\\{parts[1]}\end{{matrix}}"
    if tag in _FORMS and len(parts) == (3 if tag in ("msubsup", "munderover") else 2):
        if _FORMS[tag].startswith("{}") and len(parts[0]) != 1:
            parts[0] = f"{{{parts[0]}}}"
        return _FORMS[tag].format(*parts)
    match tag:
        case "msqrt":
            return rf"\sqrt{{{' '.join(parts)}}}"
        case "mfenced":
            opening, closing = attributes.get("open", "(") or "", attributes.get("close", ")") or ""
            between = (attributes.get("separators", ",") or " ")[0]
            return _escaped(opening) + between.join(parts) + _escaped(closing)
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
        case "mtr":
            return " & ".join(parts)
    return " ".join(filter(None, parts))


def _token(node: LexborNode) -> str:
    text = re.sub("[\u2061-\u2064]", "", node.text())  # the unseen signs for "of" and "times"
    if node.tag in ("mtext", "ms"):
        return rf"\text{{{_escaped(text)}}}"
    text = _escaped(text.strip())
    if alphabet := _ALPHABETS.get(node.attributes.get("mathvariant") or ""):
        return f"{alphabet}{{{text}}}"
    return rf"\operatorname{{{text}}}" if len(text) > 1 and text.isalpha() else text


def _escaped(text: str) -> str:
    return re.sub(r"[{}%&#$_]", r"\\\g<0>", text.replace("\\", "∖"))
