"""Card text in one of our HTML pages, which needs no script and no other file."""

import re
from html import escape

from studyknn.figures import catalogue
from studyknn.markup import html, latex, spans, tree
from studyknn.markup.flat import FORMULAS, flat_span
from studyknn.markup.spans import Span, SpanType
from studyknn.pages import svg
from studyknn.wording import printable

_LONGEST_LINE = 160


def card_html(text: str) -> str:
    return html.of_blocks(tree.parse(printable(text)), _embedded)


def card_line_html(text: str) -> str:
    """The start of the text, for a row of a table. A formula is whole or left out."""
    done: list[str] = []
    room = _LONGEST_LINE
    for span in spans.parse(printable(text)):
        if room <= 0:
            return "".join(done).removesuffix("…") + "…"
        words = re.sub(r"\s+", " ", flat_span(span))
        formula = latex.mathml(span.text, False) if span.type in FORMULAS else None
        done.append(formula or escape(words if len(words) <= room else words[:room] + "…"))
        room -= len(words)
    return "".join(done)


def _embedded(span: Span) -> str:
    if span.type is SpanType.FIGURE:
        return svg.draw(catalogue.build(span.text), 280, 200)
    if span.type is SpanType.MEDIA:
        return html.of_text(spans.media_label(span.text))
    formula = latex.mathml(span.text, span.type is SpanType.DISPLAY_MATH)
    return formula or html.of_text(span.source)
