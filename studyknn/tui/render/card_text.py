"""Card text as Rich content. LaTeX, highlighting and figures are loaded on first need."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.style import Style
from rich.text import Text

from studyknn.markup import spans, tree
from studyknn.markup.spans import MARK_END, MARK_START, Span, SpanType
from studyknn.model.errors import UserError
from studyknn.tui.render.card_layout import Cell, Columns, Hanging

if TYPE_CHECKING:
    from studyknn.tui.render.formula_text import Formula

_MARKS = re.compile(f"([{MARK_START}{MARK_END}])")
# A longer line or listing is drawn in parts, so that only the part in view costs anything.
_LONGEST_BLOCK = 5000
_OWN_LINES = (SpanType.CODE_BLOCK, SpanType.DISPLAY_MATH, SpanType.FIGURE)
_LOOKS = {
    (False, False): "",
    (True, False): "bold",
    (False, True): "italic",
    (True, True): "bold italic",
}


def blocks(marked_text: str, style: str = "") -> list[RenderableType]:
    """The text of a face from `faces(..., marked=True)`, as lines and blocks.

    Each is drawn only when it is shown, so a card may have thousands.
    """
    parsed = tree.parse(marked_text.expandtabs(4))
    if parsed[-1] == tree.Line([]):  # after the last line break
        parsed.pop()
    return _Lines(style).of(parsed)


class _Lines:
    """Divides the tree into rows. A listing, a displayed formula or a figure has its own."""

    def __init__(self, style: str) -> None:
        self._blocks: list[RenderableType] = []
        self._style = style
        self._line: list[Span] = []
        self._length = 0  # of the line, without its marks
        self._depth = self._depth_at_start = 0

    def of(self, blocks: list[tree.Block]) -> list[RenderableType]:
        done: list[RenderableType] = []
        for block in blocks:
            if isinstance(block, tree.Line):
                done += self._of_line(block.spans)
            elif isinstance(block, tree.List):
                done += (each for item in block.items for each in self._of_item(item))
            else:
                rows = [
                    [self._of_cell(cell, is_header=not at) for cell in row]
                    for at, row in enumerate(block.rows)
                ]
                done += Columns(rows, block.alignments).blocks()
        return done

    def _of_item(self, item: tree.Item) -> list[RenderableType]:
        marker = Text(item.marker, self._style)
        marker.stylize("accent")
        first, *others = self.of(item.blocks)
        space = Text(" " * len(item.marker))
        return [Hanging(marker, first), *(Hanging(space, each) for each in others)]

    def _of_cell(self, cell: tree.Line, *, is_header: bool) -> Cell:
        line = [span._replace(bold=True) for span in cell.spans] if is_header else cell.spans
        width = None
        if all(span.type in (SpanType.TEXT, SpanType.CODE) for span in line):
            width = sum(cell_len(_MARKS.sub("", span.text)) for span in line)
        return Cell(Group(*self._of_line(line)), width)

    def _of_line(self, line: list[Span]) -> list[RenderableType]:
        self._blocks = []
        after_block = False
        for span in line:
            if span.type is SpanType.TEXT:
                text = span.text.lstrip(" ") if after_block else span.text
                for index, part in enumerate(_parts(text, " ")):
                    if index:
                        self._end_line()
                    self._append(span if part is span.text else span._replace(text=part))
            elif span.type in _OWN_LINES:
                # Space before it, as before an indented fence, is no line.
                if not any(each.text.strip(" " + MARK_START + MARK_END) for each in self._line):
                    self._length = 0
                self._end_line()
                is_code = span.type is SpanType.CODE_BLOCK
                for part in _parts(span.text, "\n") if is_code else [span.text]:
                    self._append(span._replace(text=part))
                    self._end_line(even_if_empty=True)
            else:
                self._append(span)
            after_block = span.type in _OWN_LINES
        self._end_line(even_if_empty=not self._blocks)
        return self._blocks

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        if self._length or even_if_empty:
            line = self._line or [Span(SpanType.TEXT, "")]
            self._blocks.append(_Block(line, self._style, self._depth_at_start))
        self._line, self._length, self._depth_at_start = [], 0, self._depth

    def _append(self, span: Span) -> None:
        if self._length + len(span.text) > _LONGEST_BLOCK:
            self._end_line()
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
            return self._text(span.text, _LOOKS[span.bold, span.italic])
        if span.type is SpanType.CODE:
            return self._text(span.text, "code")
        if span.type is SpanType.MEDIA:
            return self._text(spans.media_label(span.text), "accent")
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
