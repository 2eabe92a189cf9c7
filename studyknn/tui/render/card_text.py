"""Card text as Rich content. LaTeX, highlighting and figures are loaded on first need."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Console, ConsoleOptions, RenderableType
from rich.style import Style
from rich.text import Text

from studyknn.markup import spans
from studyknn.markup.spans import MARK_END, MARK_START, Span, SpanType
from studyknn.model.errors import UserError

if TYPE_CHECKING:
    from studyknn.tui.render.formula_text import Formula

_MARKS = re.compile(f"([{MARK_START}{MARK_END}])")
# A longer line or listing is drawn in parts, so that only the part in view costs anything.
_LONGEST_BLOCK = 5000
_OWN_LINES = (SpanType.CODE_BLOCK, SpanType.DISPLAY_MATH, SpanType.FIGURE)


def blocks(marked_text: str, style: str = "") -> list[RenderableType]:
    """The text of a face from `faces(..., marked=True)`, as lines and blocks.

    Each is drawn only when it is shown, so a card may have thousands.
    """
    lines = _Lines(style)
    for span in spans.parse(marked_text.expandtabs(4)):
        lines.add(span)
    lines.end_line()
    return lines.blocks


class _Lines:
    """Gathers spans into lines. A listing, a displayed formula or a figure has its own."""

    def __init__(self, style: str) -> None:
        self.blocks: list[RenderableType] = []
        self._style = style
        self._line: list[Span] = []
        self._length = 0  # of the line, without its marks
        self._depth = self._depth_at_start = 0
        self._after_block = False

    def add(self, span: Span) -> None:
        if span.type is SpanType.TEXT:
            text = re.sub(r"^ *\n?", "", span.text) if self._after_block else span.text
            parts = (part for line in text.split("\n") for part in _parts(line, " "))
            for index, part in enumerate(parts):
                if index:
                    self.end_line(even_if_empty=True)
                self._append(Span(span.type, part, bold=span.bold))
        elif span.type in _OWN_LINES:
            self.end_line()
            is_code = span.type is SpanType.CODE_BLOCK
            for part in _parts(span.text, "\n") if is_code else [span.text]:
                self._append(span._replace(text=part))
                self.end_line(even_if_empty=True)
        else:
            self._append(span)
        self._after_block = span.type in _OWN_LINES

    def end_line(self, *, even_if_empty: bool = False) -> None:
        if self._length or even_if_empty:
            self.blocks.append(_Block(self._line, self._style, self._depth_at_start))
        self._line, self._length, self._depth_at_start = [], 0, self._depth

    def _append(self, span: Span) -> None:
        if self._length + len(span.text) > _LONGEST_BLOCK:
            self.end_line()
        starts, ends = span.text.count(MARK_START), span.text.count(MARK_END)
        self._line.append(span)
        self._length += len(span.text) - starts - ends
        self._depth += starts - ends


def _parts(text: str, gap: str) -> Iterator[str]:
    """Divided at a gap, which is dropped, where there is one."""
    while len(text) > _LONGEST_BLOCK:
        before, found, _ = text[:_LONGEST_BLOCK].rpartition(gap)
        part = before if found else text[:_LONGEST_BLOCK]
        yield part
        text = text[len(part) + len(found) :]
    yield text


class _Block:
    def __init__(self, line: list[Span], style: str, depth: int) -> None:
        """`depth` is that of the deletions being asked, at the line's start."""
        self._line, self._style, self._depth_at_start = line, style, depth

    def __rich__(self) -> RenderableType:
        line, self._depth = self._line, self._depth_at_start
        if line[0].type in _OWN_LINES:
            return self._block(line[0])
        pieces = [self._inline(span) for span in line]
        texts = [piece for piece in pieces if isinstance(piece, Text)]
        if len(texts) < len(pieces):
            from studyknn.tui.render.formula_text import FormulaLine

            return FormulaLine(pieces)
        return Text().join(texts)

    def _text(self, written: str, look: str) -> Text:
        text = Text(style=self._style)
        for piece in _MARKS.split(written):
            if piece in (MARK_START, MARK_END):
                self._depth += 1 if piece == MARK_START else -1
            else:
                text.append(piece, "deletion" if self._depth > 0 else look)
        return text

    def _inline(self, span: Span) -> "Text | Formula":
        if span.type is SpanType.TEXT:
            return self._text(span.text, "bold" if span.bold else "")
        if span.type is SpanType.CODE:
            return self._text(span.text, "code")
        if span.type is SpanType.MEDIA:
            return self._text(f"[{spans.media_kind(span.text)}: {span.text}]", "accent")
        from studyknn.markup import latex
        from studyknn.tui.render.formula_text import Formula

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
        from studyknn.tui.render.formula_text import FormulaLine

        return FormulaLine([self._inline(span)])


def _figure(span: Span) -> RenderableType:
    from studyknn.figures import catalogue
    from studyknn.tui.render.figure_text import FigureView

    try:
        return FigureView(catalogue.build(_MARKS.sub("", span.text) or "?"))
    except UserError as error:
        return Text.assemble(_MARKS.sub("", span.source), "\n", (str(error), "hard"))


class _Code(NamedTuple):
    code: Text
    language: str

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        from rich.padding import Padding
        from rich.syntax import Syntax

        theme = "github-dark" if console.get_style("dark").bold else "friendly"
        lexer = Syntax("", self.language or "text", theme=theme, background_color="default")
        text = Text(self.code.plain, overflow="fold")
        for start, end, style in lexer.highlight(self.code.plain).spans:
            text.stylize(Style(color=console.get_style(style).color), start, end)
        text.spans.extend(self.code.spans)
        yield Padding(text, (0, 1), style="listing")
