"""Card text as Rich content. LaTeX, highlighting and figures are loaded on first need."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderableType
from rich.rule import Rule
from rich.style import Style
from rich.text import Text

from studyknn.markup import spans
from studyknn.markup.faces import faces
from studyknn.markup.spans import MARK_END, MARK_START, Span, SpanType
from studyknn.model.errors import UserError
from studyknn.model.notes import Content
from studyknn.model.wording import one_line

if TYPE_CHECKING:
    from studyknn.tui.formula_text import Formula

_MARKS = re.compile(f"([{MARK_START}{MARK_END}])")
_OWN_LINES = (SpanType.CODE_BLOCK, SpanType.DISPLAY_MATH, SpanType.FIGURE)


def blocks(marked_text: str, style: str = "") -> list[RenderableType]:
    """The text of a face from `faces(..., marked=True)`, as lines and blocks."""
    return list(_Writer(style).blocks(spans.parse(marked_text.expandtabs(4))))


def whole_card(content: Content, ordinal: int) -> list[RenderableType]:
    """Question and answer together, for a preview."""
    sides = faces(content, ordinal, marked=True)
    answer = "\n".join(
        filter(None, [sides.revealed * (sides.revealed != sides.question), sides.answer])
    )
    return [*blocks(sides.question, "bold"), Rule(style="faint"), *blocks(answer)]


def question_line(content: Content, ordinal: int) -> str:
    """The start of the question, for a list. A formula taller than a line stays as its source."""
    parsed = spans.parse(faces(content, ordinal).question[:300])
    return one_line("".join(map(_in_a_line, parsed)))


def _in_a_line(span: Span) -> str:
    if span.type in (SpanType.MATH, SpanType.DISPLAY_MATH):
        from studyknn.markup import latex

        drawing = latex.draw(span.text)
        if drawing and len(drawing.rows) == 1:
            return drawing.rows[0]
    return span.text if span.type in (SpanType.TEXT, SpanType.CODE) else span.source


class _Writer:
    def __init__(self, style: str) -> None:
        self._style = style
        self._depth = 0  # of the deletions being asked
        self._line: list[Text | Formula] = []

    def blocks(self, parsed: list[Span]) -> Iterator[RenderableType]:
        after_block = False
        for span in parsed:
            if span.type in _OWN_LINES:
                yield from self._finish_line()
                yield self._block(span)
            elif span.type is SpanType.TEXT:
                first, *others = (
                    re.sub(r"^ *\n?", "", span.text) if after_block else span.text
                ).split("\n")
                self._line.append(self._text(first, "bold" * span.bold))
                for other in others:
                    yield from self._finish_line(even_if_empty=True)
                    self._line.append(self._text(other, "bold" * span.bold))
            else:
                self._line.append(self._inline(span))
            after_block = span.type in _OWN_LINES
        yield from self._finish_line()

    def _finish_line(self, *, even_if_empty: bool = False) -> Iterator[RenderableType]:
        pieces, self._line = self._line, []
        texts = [piece for piece in pieces if isinstance(piece, Text)]
        if len(texts) < len(pieces):
            from studyknn.tui.formula_text import FormulaLine

            yield FormulaLine(pieces)
        elif even_if_empty or any(texts):
            yield Text().join(texts)

    def _text(self, written: str, look: str) -> Text:
        text = Text(style=self._style)
        for piece in _MARKS.split(written):
            if piece in (MARK_START, MARK_END):
                self._depth += 1 if piece == MARK_START else -1
            else:
                text.append(piece, "deletion" if self._depth > 0 else look)
        return text

    def _inline(self, span: Span) -> "Text | Formula":
        if span.type is SpanType.CODE:
            return self._text(span.text, "code")
        if span.type is SpanType.MEDIA:
            return self._text(f"[{spans.media_kind(span.text)}: {span.text}]", "accent")
        from studyknn.markup import latex
        from studyknn.tui.formula_text import Formula

        asked = self._depth > 0 or MARK_START in span.text
        source = self._text(span.source.replace("\n", " "), "")
        source.style = "accent.bold" if asked else self._style
        drawing = latex.draw(_MARKS.sub("", span.text))
        return source if drawing is None else Formula(drawing, source)

    def _block(self, span: Span) -> RenderableType:
        if span.type is SpanType.FIGURE:
            return _figure(span)
        if span.type is SpanType.CODE_BLOCK:
            return _Code(self._text(span.text, ""), span.detail)
        from studyknn.tui.formula_text import FormulaLine

        return FormulaLine([self._inline(span)])


def _figure(span: Span) -> RenderableType:
    from studyknn.figures import catalogue
    from studyknn.tui.figure_text import FigureView

    try:
        return FigureView(catalogue.build(_MARKS.sub("", span.text) or "?"))
    except UserError as error:
        return Text.assemble(_MARKS.sub("", span.source), "\n", (str(error), "hard"))


class _Code:
    def __init__(self, code: Text, language: str) -> None:
        self._code = code
        self._language = language

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        from rich.padding import Padding
        from rich.syntax import Syntax

        theme = "github-dark" if console.get_style("dark").bold else "friendly"
        lexer = Syntax("", self._language or "text", theme=theme, background_color="default")
        text = Text(self._code.plain, overflow="fold")
        for start, end, style in lexer.highlight(self._code.plain).spans:
            text.stylize(Style(color=console.get_style(style).color), start, end)
        text.spans.extend(self._code.spans)
        yield Padding(text, (0, 1), style="listing")
