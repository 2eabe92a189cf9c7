"""The HTML of an Anki field as card text. Scripts, styles and hidden parts are dropped."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from studyknn.formats.anki import styles

MAX_DEPTH = 200

_DROPPED = {
    "script",
    "style",
    "head",
    "template",
    "canvas",
    "noscript",
    "title",
    "iframe",
    "object",
    "svg",
    "-comment",
    "rp",
}
_BLOCKS = {
    "div",
    "p",
    "li",
    "tr",
    "ul",
    "ol",
    "table",
    "blockquote",
    "dt",
    "dd",
    "hr",
    "center",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "section",
    "details",
    "summary",
}
_RAISED = dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()aeijknx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢⱼₖₙₓ", strict=True))
_OLD_MATH_TAGS = {"[$]": r"\(", "[/$]": r"\)", "[$$]": r"\[", "[/$$]": r"\]"}

# While converting, these stand for a block's edge, bold, and space that must not collapse.
_EDGE, _BOLD, _SPACE, _BREAK = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_NOT_PLAIN = re.compile(r"[<&\[\n\t\r\u00a0]|  ")
_BOLD_RUN = re.compile(
    rf"(?<![^\s(]){_BOLD}( ?)([^{_BOLD}*\n]*[^{_BOLD}*\s(,])( ?){_BOLD}(?![^\s.,;:!?)])"
)
_WHITE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")


class Page(NamedTuple):
    text: str
    withheld: bool = False  # whether it has more, which is hidden or folded away


def to_text(markup: str) -> str:
    return read(markup).text


def read(markup: str, sheet: styles.Sheet = (), number: int = 1, *, opened: bool = True) -> Page:
    """As card `number` shows it under the sheet. `opened` unfolds each `<details>`."""
    if not _NOT_PLAIN.search(markup):
        return Page(markup.strip())
    # Opening the body keeps a leading tag from being read as part of the head.
    document = LexborHTMLParser(f'<body class="card card{number}"><div id="qa">{markup}')
    if "<style" in markup:
        sheet += styles.sheet("".join(each.text() for each in document.css("style")))
    reader = _Reader(styles.of_elements(document, sheet) if sheet else {}, opened)
    return Page(
        _tidied(reader.inside(document.body, 0, {}) if document.body else ""), reader.withheld
    )


def _tidied(text: str) -> str:
    if _EDGE in text:
        text = re.sub(rf"(?:\n|[ {_EDGE}]*) ?{_EDGE}[ {_EDGE}]*", "\n", text.strip(_EDGE + " "))
    if "\n" in text or "  " in text:
        text = re.sub(r"\n{3,}", "\n\n", re.sub(r" *\n *", "\n", re.sub(" +", " ", text)))
    if "[" in text:
        text = re.sub(
            r"\[/?(?:latex|\$\$?)\]", lambda found: _OLD_MATH_TAGS.get(found[0], ""), text
        )
        text = re.sub(r"\[sound:([^\[\]\n]+)\]", r"![](\1)", text)
        text = re.sub(r"\[anki:tts[^\[\]]*\]|\[/anki:tts\]", "", text)
    if _BOLD in text:
        # Bold is dropped where its asterisks could end up inside a formula or a deletion.
        risky = "\\" in text or "$" in text or "{{" in text or "\ufdd4" in text or "`" in text
        if not risky:
            text = _BOLD_RUN.sub(r"\1**\2**\3", text)
        text = text.replace(_BOLD, "")
    return text.replace(_SPACE, " ").replace("\u00a0", " ").replace(_BREAK, "\n").strip()


def all_to_text(fields: Iterable[str]) -> str:
    return "\n".join(filter(None, map(to_text, fields)))


class _Reader:
    def __init__(self, rules: dict[int, dict[str, styles.Rule]], opened: bool) -> None:
        self._rules, self._opened = rules, opened
        self.withheld = False

    def inside(
        self, parent: LexborNode, depth: int, style: styles.Style, *, verbatim: bool = False
    ) -> str:
        if depth >= MAX_DEPTH:
            return parent.text()
        folded = parent.tag == "details" and not self._opened and "open" not in parent.attributes
        unseen = folded or (style and styles.hides_text(style))
        self.withheld |= bool(unseen)
        parts = []
        place = 0  # in a numbered list
        for node in parent.iter(include_text=True):
            if node.tag == "-text":
                text = "" if unseen else node.text_content or ""
                parts.append(text if verbatim else _WHITE.sub(" ", text))
            elif node.tag not in _DROPPED and (node.tag == "summary" or not folded):
                if node.tag == "li" and parent.tag == "ol":
                    place += 1
                parts.append(self._element(node, depth + 1, style, verbatim, place))
        return "".join(parts)

    def _element(
        self, node: LexborNode, depth: int, style: styles.Style, verbatim: bool, place: int
    ) -> str:
        attributes = node.attributes
        if attributes or self._rules:
            own = styles.style(attributes.get("style") or "", self._rules.get(node.mem_id, {}))
            if styles.hides_all(own) or ("hidden" in attributes and "display" not in own):
                self.withheld = True
                return ""
            style = style | own
        inner = self.inside(node, depth, style, verbatim=verbatim or node.tag == "pre")
        return _element(node, inner, verbatim, place)


def _element(node: LexborNode, inner: str, verbatim: bool, place: int) -> str:
    tag, attributes = node.tag, node.attributes
    if tag == "br":
        return "\n"
    if verbatim:
        return inner + "\n" if tag == "div" and not inner.endswith("\n") else inner
    match tag:
        case "b" | "strong":
            return f"{_BOLD}{inner.replace(_BOLD, '')}{_BOLD}"
        case "img" | "audio" | "video" | "source" if attributes.get("src"):
            source = attributes["src"] or ""
            return "[embedded image]" if source.startswith("data:") else f"![]({unquote(source)})"
        case "pre":
            language = re.search(r"language-([\w+#]+)", node.html or "")
            code = inner.strip("\n").replace(" ", _SPACE).replace("\n", _BREAK)
            return f"{_EDGE}```{language[1] if language else ''}\n{code}\n```{_EDGE}"
        case "code" if inner.strip() and not {"\n", "`", _EDGE} & set(inner):
            return f"`{inner}`"
        case "sup" | "sub" if inner.strip():
            small, sign = (_RAISED, "^") if tag == "sup" else (_LOWERED, "_")
            if all(each in small for each in inner):
                return "".join(small[each] for each in inner)
            return sign + (inner if len(inner) == 1 else f"({inner})")
        case "anki-mathjax":
            return rf"\[{inner}\]" if attributes.get("block") == "true" else rf"\({inner}\)"
        case "li":
            bullet = f"{place}." if place else "-"
            return f"{_EDGE}{bullet} {inner.strip(_EDGE + ' ')}{_EDGE}"
        case "td" | "th":
            return inner.strip(_EDGE + " ") + (" | " if _next_tag(node) in ("td", "th") else "")
        case "rt":
            return f"({inner})"
        case "s" | "del" | "strike" if inner.strip():
            return f"~~{inner}~~"
    return f"{_EDGE}{inner}{_EDGE}" if tag in _BLOCKS else inner


def _next_tag(node: LexborNode) -> str | None:
    following = node.next
    while following is not None and following.tag == "-text":
        following = following.next
    return None if following is None else following.tag
