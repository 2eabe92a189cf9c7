"""Card text as Rich content. LaTeX, highlighting and figures are loaded on first need."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.style import Style
from rich.text import Text

from studyknn.markup import spans, tree
from studyknn.markup.flat import FORMULAS, kept_apart
from studyknn.markup.spans import MARK_END, MARK_START, Span, SpanType
from studyknn.model.errors import UserError
from studyknn.tui.render.card_layout import Cell, Columns, Hanging
from studyknn.tui.render.picture_text import PictureView

if TYPE_CHECKING:
    from studyknn.tui.render.formula_text import Formula

_MARKS = re.compile(f"([{MARK_START}{MARK_END}])")
# A longer line or listing is drawn in parts, so that only the part in view costs anything.
_LONGEST_BLOCK = 5000
_PICTURE_CELL = 36  # the columns that a picture asks of a table
_OWN_LINES = (SpanType.CODE_BLOCK, SpanType.DISPLAY_MATH, SpanType.FIGURE)
_ENDING = " .,;?" + MARK_START + MARK_END
_LOOKS = {
    (False, False): "",
    (True, False): "bold",
    (False, True): "italic",
    (True, True): "bold italic",
}


def blocks(marked_text: str, style: str = "", *, labelled: bool = False) -> list[RenderableType]:
    """The text of a face from `faces(..., marked=True)`, as lines and blocks.

    Each is drawn only when it is shown, so a card may have thousands. With `labelled`, a mark
    will stand before the first row, so a formula there keeps to that row.
    """
    parsed = tree.parse(marked_text.expandtabs(4))
    if parsed[-1] == tree.Line([]):  # after the last line break
        parsed.pop()
    return _Lines(style, labelled).of(parsed)


class _Lines:
    """Divides the tree into rows. A listing, a displayed formula or a picture has its own."""

    def __init__(self, style: str, labelled: bool) -> None:
        self._blocks: list[RenderableType] = []
        self._style = style
        self._line: list[Span] = []
        self._length = 0  # of the line, without its marks
        self._depth = self._depth_at_start = 0
        self._labelled = labelled
        self._formula_above = ""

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
        self._labelled = True
        first, *others = self.of(item.blocks)
        space = Text(" " * len(item.marker))
        return [Hanging(marker, first), *(Hanging(space, each) for each in others)]

    def _of_cell(self, cell: tree.Line, *, is_header: bool) -> Cell:
        line = [span._replace(bold=True) for span in cell.spans] if is_header else cell.spans
        self._labelled = True
        width = None
        if all(span.type in (SpanType.TEXT, SpanType.CODE) for span in line):
            width = sum(cell_len(_MARKS.sub("", span.text)) for span in line)
        elif any(map(_is_picture, line)):
            width = _PICTURE_CELL
        return Cell(Group(*self._of_line(line)), width)

    def _of_line(self, line: list[Span]) -> list[RenderableType]:
        self._blocks = []
        after_block = False
        for span in kept_apart(line):
            if span.type is SpanType.TEXT:
                text = span.text.lstrip(" ") if after_block else span.text
                for index, part in enumerate(_parts(text, " ")):
                    if index:
                        self._end_line()
                    self._append(span if part is span.text else span._replace(text=part))
            elif _has_own_lines(span):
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
            after_block = _has_own_lines(span)
        self._end_line(even_if_empty=not self._blocks)
        return self._blocks

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        if self._length or even_if_empty:
            line = self._line or [Span(SpanType.TEXT, "")]
            lone = None if self._labelled else _lone_formula(line)
            above = self._formula_above if lone else None
            self._blocks.append(_Block(line, self._style, self._depth_at_start, above))
            self._labelled, self._formula_above = False, lone.text if lone else ""
        self._line, self._length, self._depth_at_start = [], 0, self._depth

    def _append(self, span: Span) -> None:
        if self._length + len(span.text) > _LONGEST_BLOCK:
            self._end_line()
        starts, ends = span.text.count(MARK_START), span.text.count(MARK_END)
        self._line.append(span)
        self._length += len(span.text) - starts - ends
        self._depth += starts - ends


def _lone_formula(line: list[Span]) -> Span | None:
    """A formula with nothing beside it but the punctuation after it."""
    for at, span in enumerate(line):
        if span.type in FORMULAS:
            rest = line[at + 1 :]
            is_lone = all(it.type is SpanType.TEXT and not it.text.strip(_ENDING) for it in rest)
            return span if is_lone else None
        if span.type is not SpanType.TEXT or span.text.strip(" " + MARK_START + MARK_END):
            return None
    return None


def _has_own_lines(span: Span) -> bool:
    return span.type in _OWN_LINES or _is_picture(span)


def _is_picture(span: Span) -> bool:
    return span.type is SpanType.MEDIA and spans.media_kind(span.text) == "image"


def _parts(text: str, gap: str) -> Iterator[str]:
    """Divided at a gap, which is dropped, where there is one."""
    while len(text) > _LONGEST_BLOCK:
        before, found, _ = text[:_LONGEST_BLOCK].rpartition(gap)
        part = before if found else text[:_LONGEST_BLOCK]
        yield part
        text = text[len(part) + len(found) :]
    yield text


class _Block:
    def __init__(self, line: list[Span], style: str, depth: int, above: str | None) -> None:
        """`depth` is that of the deletions being asked, at the line's start.

        `above` is None unless the line is a formula to display: see `Displayed`.
        """
        self._above = above
        self._line, self._style, self._depth_at_start = line, style, depth

    def __rich__(self) -> RenderableType:
        line, self._depth = self._line, self._depth_at_start
        if self._above is not None:
            return self._displayed(self._above)
        if _has_own_lines(line[0]) and line[0].type not in FORMULAS:
            return self._block(line[0])
        return Text().join(map(self._inline, line))

    def _text(self, written: str, look: str) -> Text:
        text = Text(style=self._style)
        for piece in _MARKS.split(written):
            if piece in (MARK_START, MARK_END):
                self._depth += 1 if piece == MARK_START else -1
            else:
                text.append(piece, "deletion" if self._depth > 0 else look)
        return text

    def _label(self, span: Span) -> Text:
        return self._text(spans.media_label(span.text), "accent")

    def _inline(self, span: Span) -> Text:
        if span.type is SpanType.TEXT:
            return self._text(span.text, _LOOKS[span.bold, span.italic])
        if span.type is SpanType.CODE:
            return self._text(span.text, "code")
        if span.type is SpanType.MEDIA:
            return self._label(span)
        return self._formula(span).on_one_line()

    def _formula(self, span: Span) -> "Formula":
        from studyknn.tui.render.formula_text import Formula

        opened = MARK_START * self._depth
        source = self._text(span.source.replace("\n", " "), "")
        return Formula(opened + span.text + MARK_END * self._depth, source)

    def _displayed(self, above: str) -> RenderableType:
        from studyknn.tui.render.formula_text import Displayed

        at = next(at for at, span in enumerate(self._line) if span.type in FORMULAS)
        self._text("".join(span.text for span in self._line[:at]), "")  # for its marks
        formula = self._formula(self._line[at])
        return Displayed(formula, Text().join(map(self._inline, self._line[at + 1 :])), above)

    def _block(self, span: Span) -> RenderableType:
        if span.type is SpanType.MEDIA:
            return PictureView(_MARKS.sub("", span.text), self._label(span))
        if span.type is SpanType.FIGURE:
            return _figure(span)
        return _Code(self._text(span.text, ""), span.detail)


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
