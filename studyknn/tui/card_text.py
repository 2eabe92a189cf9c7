"""Card text as Rich content."""

import re
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from studyknn.markup import spans
from studyknn.markup.spans import MARK_END, MARK_START, Span, SpanType

_MARKS = re.compile(f"([{MARK_START}{MARK_END}])")


def blocks(marked_text: str, style: str = "") -> list[RenderableType]:
    """The text of a face from `faces(..., marked=True)`, as paragraphs and blocks."""
    return list(_blocks(spans.parse(marked_text.expandtabs(4)), style))


def _blocks(parsed: list[Span], style: str) -> Iterator[RenderableType]:
    paragraph = Text(style=style)
    depth = 0
    for span in parsed:
        look = "code" if span.type in (SpanType.CODE, SpanType.CODE_BLOCK) else "bold" * span.bold
        written = (
            span.text
            if span.type in (SpanType.TEXT, SpanType.CODE, SpanType.CODE_BLOCK)
            else span.source
        )
        for piece in _MARKS.split(written):
            if piece in (MARK_START, MARK_END):
                depth += 1 if piece == MARK_START else -1
            else:
                paragraph.append(piece, "deletion" if depth else look)
    yield paragraph
