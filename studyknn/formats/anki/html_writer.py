"""Card text as the HTML of an Anki field."""

import html
import re
from collections.abc import Callable

from studyknn.markup import cloze, directives, spans
from studyknn.markup.spans import Span, SpanType, media_kind

_EDGE = "\ufdd0"  # a noncharacter, which stands for a deletion's edge while converting


def flat_name(media_name: str) -> str:
    """Anki keeps media in one folder, and refuses some characters in a name."""
    return re.sub(r'[\[\]<>:"/?*^\\|%\x00-\x1f]', "_", media_name.removeprefix("@/"))


def to_html(text: str, figure_file: Callable[[str], str], *, deletions: bool = False) -> str:
    """`figure_file` gives the name of an image for a figure's line."""
    text = directives.without_any(text)
    if not deletions:
        converted = "".join(_span(span, figure_file) for span in spans.parse(text))
        return converted.replace("{{", "{&#123;")
    edges: list[str] = []

    # Deletions are set aside while the text round and inside them is converted.
    def set_aside(deletion: cloze.Deletion, inner: str) -> str:
        hint = _escaped(deletion.hint).replace("}", "&#125;")
        edges.append("".join("{{" + f"c{number}::" for number in deletion.numbers))
        edges.append((f"::{hint}" if hint else "") + "}}" * len(deletion.numbers))
        return f"{_EDGE}{len(edges) - 2}{_EDGE}{inner}{_EDGE}{len(edges) - 1}{_EDGE}"

    converted = to_html(cloze.rewrite(cloze.parse(text.replace(_EDGE, "")), set_aside), figure_file)
    # Anki ends a deletion at the first }} and starts its hint at the first ::, but reads entities.
    converted = re.sub(rf"\}}(?=[}}{_EDGE}])", "&#125;", converted)
    converted = re.sub(rf":(?=[:{_EDGE}])", "&#58;", converted)
    return re.sub(rf"{_EDGE}(\d+){_EDGE}", lambda found: edges[int(found[1])], converted)


def _span(span: Span, figure_file: Callable[[str], str]) -> str:
    match span.type:
        case SpanType.TEXT:
            written = _escaped(span.text)
        case SpanType.CODE:
            written = f"<code>{_escaped(span.text)}</code>"
        case SpanType.CODE_BLOCK:
            language = f' class="language-{span.detail}"' if span.detail else ""
            written = f"<pre><code{language}>{html.escape(span.text, quote=False)}</code></pre>"
        case SpanType.MATH:
            written = rf"\({html.escape(span.text, quote=False)}\)"
        case SpanType.DISPLAY_MATH:
            written = rf"\[{html.escape(span.text, quote=False)}\]"
        case SpanType.MEDIA if "://" in span.text or _EDGE in span.text:
            written = _escaped(span.source)  # Anki would fetch an address
        case SpanType.MEDIA if media_kind(span.text) != "image":
            written = f"[sound:{html.escape(flat_name(span.text))}]"
        case SpanType.MEDIA:
            written = f'<img src="{html.escape(flat_name(span.text))}">'
        case SpanType.FIGURE:
            name = figure_file(span.text)
            written = f'<img src="{name}">' if name else _escaped(span.source)
    return f"<b>{written}</b>" if span.bold else written


def _escaped(text: str) -> str:
    text = html.escape(text, quote=False)
    if "\n" in text or "  " in text or "\t" in text:
        text = re.sub(r"(?<=[\n ]) ", "&nbsp;", text.replace("\t", "    ")).replace("\n", "<br>")
    return text
