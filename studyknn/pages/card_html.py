"""Card text in one of our HTML pages, which needs no script and no other file."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import PurePath

from studyknn.figures import catalogue
from studyknn.markup import html, latex, spans, tree
from studyknn.markup.flat import FORMULAS, flat_span
from studyknn.markup.spans import Span, SpanType
from studyknn.pages import svg
from studyknn.wording import printable

LoadPicture = Callable[[str], bytes | None]

_LONGEST_LINE = 160
# Those that every browser draws. It runs no script of an SVG that stands in an <img>.
_IMAGE_TYPES = {
    ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".jfif": "jpeg", ".gif": "gif",
    ".webp": "webp", ".avif": "avif", ".bmp": "bmp", ".svg": "svg+xml",
}  # fmt: skip


def no_picture(_name: str) -> None:
    return None


def card_html(text: str, load_picture: LoadPicture = no_picture) -> str:
    return html.of_blocks(tree.parse(printable(text)), partial(_embedded, load_picture))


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


def _embedded(load_picture: LoadPicture, span: Span) -> str:
    if span.type is SpanType.FIGURE:
        return svg.draw(catalogue.build(span.text), 280, 200)
    if span.type is SpanType.MEDIA:
        return _picture(span.text, load_picture)
    formula = latex.mathml(span.text, span.type is SpanType.DISPLAY_MATH)
    return formula or html.of_text(span.source)


def _picture(name: str, load_picture: LoadPicture) -> str:
    label, image_type = spans.media_label(name), _IMAGE_TYPES.get(PurePath(name).suffix.lower())
    data = load_picture(name) if image_type else None
    if not data:
        return html.of_text(label)
    source = f"data:image/{image_type};base64,{b64encode(data).decode()}"
    return f'<img src="{source}" alt="{escape(label)}">'
