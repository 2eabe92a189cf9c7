"""HTML as card text: the words that a browser shows, in the forms that a terminal has."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from studyknn.formats.anki import html_layout, html_text, latex_tags, mathml, styles
from studyknn.formats.anki.html_text import BOLD, CODE, EDGE, ITALIC, LONE
from studyknn.formats.anki.styles import Style
from studyknn.markup import spans

MAX_DEPTH = 200

_DROPPED = {
    "script", "style", "head", "title", "template", "noscript", "canvas", "-comment", "rp",
    "desc", "metadata",
}  # fmt: skip
_BLOCKS = {
    "div", "p", "ul", "ol", "blockquote", "dt", "dd", "hr", "center", "h1", "h2", "h3", "h4", "h5",
    "h6", "section", "article", "header", "footer", "aside", "figure", "figcaption", "caption",
    "fieldset", "legend", "details", "summary", "option", "tr", "td", "th",
}  # fmt: skip
_STYLES = {
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em", "u", "mark"), ITALIC),
    **dict.fromkeys(("code", "kbd", "tt"), CODE),
}
# A highlighter's line numbers, and KaTeX's second copy of a formula.
_DECORATIONS = {"linenodiv", "linenos", "katex-html"}
_RAISED = dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()aeijknx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢⱼₖₙₓ", strict=True))

_SIGNS = r"<&\[\n\t\r\u00a0\ufdd0-\ufdd3\ufdd8-\ufddc"
_NOT_PLAIN = re.compile(f"[{_SIGNS}]")
# Anki's editor writes little else than these, and they need no parser.
_WORDS = rf"[^{_SIGNS}\0]++"
_SIMPLE_STYLE = re.compile(rf"<([biu])>(?!\s)({_WORDS})</\1>")
_SIMPLE = re.compile(f"(?:{_WORDS}|<br>|&nbsp;|{_SIMPLE_STYLE.pattern})*")
_WHITE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")


class Page(NamedTuple):
    text: str
    withheld: bool = False  # whether it has more, which is hidden or folded away
    addresses: tuple[str, ...] = ()  # of its links, if they are not in the text


def to_text(markup: str) -> str:
    return read(markup).text


def all_to_text(fields: Iterable[str]) -> str:
    return "\n".join(filter(None, map(to_text, fields)))


def from_plain(text: str) -> str:
    """The HTML for a field that was written without any."""
    if _is_plain(text):
        return text
    return f'<span style="white-space: pre-wrap">{html.escape(text, quote=False)}</span>'


def read(markup: str, sheet: styles.Sheet = (), number: int = 1, *, opened: bool = True) -> Page:
    """As card `number` shows it. `opened` unfolds each `<details>`, and gives links' addresses."""
    if _is_plain(markup):
        return Page(spans.escaped(markup.strip()))
    if not sheet and (simple := _without_a_parser(markup)) is not None:
        return Page(html_text.finished(simple))
    if not markup.isascii():
        markup = html_text.ANY_SIGN.sub("", markup)
    if "[/" in markup:
        markup = re.sub(r"\[anki:tts[^\[\]]*\]|\[/anki:tts\]", "", latex_tags.as_html(markup))
    # Opening the body keeps a leading tag from being read as part of the head.
    is_styled = bool(sheet) or "<style" in markup
    start = f'<body class="card card{number}"><div id="qa">' if is_styled else "<body>"
    document = LexborHTMLParser(start + markup)
    if "<style" in markup:
        sheet += styles.sheet("".join(each.text() for each in document.css("style")))
    reader = _Reader(styles.of_elements(document, sheet) if sheet else {}, opened)
    text = html_text.finished(reader.inside(document.body, 0, {}) if document.body else "")
    return Page(text, reader.withheld, tuple(reader.addresses))


def _is_plain(text: str) -> bool:
    return "  " not in text and not _NOT_PLAIN.search(text)


def _without_a_parser(markup: str) -> str | None:
    """What `_Reader` would give. None unless it has only breaks, hard spaces and simple styles."""
    if not _SIMPLE.fullmatch(markup):
        return None
    text = _SIMPLE_STYLE.sub(lambda found: html_text.styled(found[2], _STYLES[found[1]]), markup)
    return text.replace("<br>", "\n").replace("&nbsp;", "\u00a0")


class _Reader:
    """A style is an element's own and all that it inherits, and has "code" inside a `<pre>`."""

    def __init__(self, rules: dict[int, dict[str, styles.Rule]], opened: bool) -> None:
        self._rules, self._opened = rules, opened
        self.withheld = False
        self.addresses: list[str] = []

    def inside(self, parent: LexborNode, depth: int, style: Style) -> str:
        if depth >= MAX_DEPTH:
            return parent.text()
        tag, parts = parent.tag, []
        folded = tag == "details" and not self._opened and "open" not in parent.attributes
        unseen = folded or bool(style and styles.hides_text(style))
        self.withheld |= unseen
        markers = (
            html_layout.markers(parent, style.get("list-style-type", "")) if tag == "ol" else None
        )
        node = parent.first_child
        while node is not None:
            name = node.tag
            if name == "-text":
                parts.append("" if unseen else _text(node.text_content or "", style))
            elif name == "br":
                parts.append("\n")
            elif name not in _DROPPED and (name == "summary" or not folded):
                text = self._element(node, depth + 1, style)
                if name == "li" and "code" not in style:
                    text = html_layout.item(next(markers) if markers else "-", text)
                elif name in ("ul", "ol") and tag in ("ul", "ol"):  # as Anki's editor nests them
                    text = html_layout.indented(text, 3 if markers else 2)
                parts.append(text)
            node = node.next
        return "".join(parts)

    def _style(self, node: LexborNode, inherited: Style) -> Style | None:
        """None if nothing of the element shows."""
        attributes = node.attributes
        if not attributes and not self._rules:
            return inherited
        if not _DECORATIONS.isdisjoint((attributes.get("class") or "").split()):
            return None
        own = styles.style(attributes.get("style") or "", self._rules.get(node.mem_id, {}))
        if styles.hides_all(own) or ("hidden" in attributes and "display" not in own):
            self.withheld = True
            return None
        return inherited | own

    def _element(self, node: LexborNode, depth: int, inherited: Style) -> str:
        tag = node.tag
        if tag == "ol" and inherited:
            inherited = inherited | {"list-style-type": ""}  # a browser starts each list afresh
        if (style := self._style(node, inherited)) is None:
            return ""
        if "code" in style:
            inner = self.inside(node, depth, style)
            return inner + "\n" if tag in _BLOCKS and not inner.endswith("\n") else inner
        if tag in _BLOCKS:
            return f"{EDGE}{self.inside(node, depth, style)}{EDGE}"
        match tag:
            case "pre":
                return _listing(node, self.inside(node, depth, style | {"code": ""}))
            case "table":
                return self._table(node, depth, style)
            case "math" if not styles.hides_text(style):
                return _formula(mathml.to_latex(node), node.attributes.get("display") == "block")
            case "img" | "audio" | "video" | "source" | "object" | "embed" if found := _media(node):
                return "" if style.get("visibility") == "hidden" else found
            case "a" | "iframe":
                return self._link(node, self.inside(node, depth, style))
        inner = self.inside(node, depth, style)
        if (lines := style.get("text-decoration", "")) != inherited.get("text-decoration", ""):
            inner = _lined(inner, lines)
        return _inline(node, inner)

    def _link(self, node: LexborNode, inner: str) -> str:
        address = (node.attributes.get("href") or node.attributes.get("src") or "").strip()
        is_seen = inner.strip() or node.tag == "iframe"
        if not is_seen or not address.startswith(("http:", "https:")) or address in inner:
            return inner
        if not self._opened:  # it may give the answer away
            self.addresses.append(address)
            return inner
        return f"{inner} ({address})"

    def _table(self, table: LexborNode, depth: int, style: Style) -> str:
        captions, rows = "", []
        for part, part_style in self._shown_children(table, style):
            if part.tag == "caption":
                captions += f"{EDGE}{self.inside(part, depth + 1, part_style)}{EDGE}"
                continue
            for row, row_style in self._shown_children(part, part_style):
                cells = self._shown_children(row, row_style)
                rows.append([self._cell(cell, depth + 3, own) for cell, own in cells])
        return captions + html_layout.table(rows)

    def _cell(self, cell: LexborNode, depth: int, style: Style) -> html_layout.Cell:
        columns, rows = (html_layout.number(cell, name, 1) for name in ("colspan", "rowspan"))
        return html_layout.Cell(self.inside(cell, depth, style), columns, rows)

    def _shown_children(self, parent: LexborNode, style: Style) -> list[tuple[LexborNode, Style]]:
        styled = ((it, self._style(it, style)) for it in parent.iter() if it.tag not in _DROPPED)
        return [(child, own) for child, own in styled if own is not None]


def _text(text: str, style: Style) -> str:
    if "code" in style:
        return text
    if not style or not style.get("white-space", "").startswith(("pre", "break")):
        return text if text.isprintable() and "  " not in text else _WHITE.sub(" ", text)
    return (
        text
        if style["white-space"] == "pre-line"
        else "\n".join(map(html_text.verbatim, text.split("\n")))
    )


def _listing(node: LexborNode, code: str) -> str:
    if not code.strip():
        return ""
    language = re.search(r"language-([\w+#]+)", node.html or "")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", code))])
    lines = f"{fence}{language[1] if language else ''}", code.strip("\n"), fence
    return EDGE + html_text.ready(html_text.verbatim("\n".join(lines))) + EDGE


def _formula(latex: str, is_displayed: bool) -> str:
    if not latex.strip():
        return ""
    return rf"\[{latex}\]" if is_displayed else rf"\({latex}\)"


def _media(node: LexborNode) -> str:
    attributes = node.attributes
    source = attributes.get("src") or attributes.get("data") or ""
    if source.startswith("data:"):
        return "[embedded image]"
    words = re.sub(r"[\[\]\s]+", " ", attributes.get("data-words") or "").strip()
    return html_text.media(unquote(source), words) if source else ""


def _lined(inner: str, decoration: str) -> str:
    """A line over or through text changes what it says."""
    if "line-through" in decoration and inner.strip():
        return f"~~{inner}~~"
    if "overline" in decoration and inner.strip():
        return inner + "\N{COMBINING MACRON}" if len(inner) == 1 else f"bar({inner})"
    return inner


def _inline(node: LexborNode, inner: str) -> str:
    tag = node.tag or ""
    if not inner.strip():
        return inner
    if tag in _STYLES:
        return html_text.styled(inner, _STYLES[tag])
    match tag:
        case "sup" | "sub":
            small, sign = (_RAISED, "^") if tag == "sup" else (_LOWERED, "_")
            inner = html_text.unstyled(inner)
            if all(each in small for each in inner):
                return "".join(small[each] for each in inner)
            return sign + (LONE + inner if len(inner) == 1 else f"({inner})")
        case "anki-mathjax":
            return _formula(inner, node.attributes.get("block") == "true")
        case "rt":
            return f"({inner})"
        case "s" | "del" | "strike":
            return f"~~{inner}~~"
        case "button" | "text":  # the second is SVG's
            return f" {inner} "
    return inner
