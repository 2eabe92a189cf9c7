"""Card text in one of our HTML pages, which needs no script and no other file."""

from studyknn.figures import catalogue
from studyknn.markup import html, latex, spans, tree
from studyknn.markup.spans import Span, SpanType
from studyknn.pages import svg
from studyknn.wording import printable


def card_html(text: str) -> str:
    return html.of_blocks(tree.parse(printable(text)), _embedded)


def _embedded(span: Span) -> str:
    if span.type is SpanType.FIGURE:
        return svg.draw(catalogue.build(span.text), 280, 200)
    if span.type is SpanType.MEDIA:
        return html.of_text(spans.media_label(span.text))
    formula = latex.mathml(span.text, span.type is SpanType.DISPLAY_MATH)
    return formula or html.of_text(span.source)
