"""A card's formula as Rich content: on one line among words, and on several rows by itself."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rich.console import Console, ConsoleOptions
from rich.text import Text

from studyknn.markup import latex
from studyknn.markup.spans import MARK_END, MARK_START


class Formula(NamedTuple):
    latex: str  # with a deletion's marks in pairs
    source: Text  # shown where it cannot be drawn

    def on_one_line(self) -> Text:
        line = latex.line(self.latex)
        return self.source if line is None else self.styled(line)

    def styled(self, drawn: str) -> Text:
        text = Text(style=self.source.style)
        for at, piece in enumerate(re.split(f"[{MARK_START}{MARK_END}]", drawn)):
            text.append(piece, "deletion.formula" if at % 2 else "")
        return text


class Displayed(NamedTuple):
    formula: Formula
    ending: Text  # such as a full stop
    above: str  # the LaTeX of the formula just above it, if there is one

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        drawing = latex.draw(self.formula.latex)
        # Or one's denominator would sit on the other's numerator.
        if self.above and any(
            each and each.height > 1 for each in (drawing, latex.draw(self.above))
        ):
            yield Text()
        if drawing is None:
            yield self.formula.source + self.ending
        elif drawing.width + self.ending.cell_len <= options.max_width:
            for at, row in enumerate(drawing.rows):
                yield self.formula.styled(row) + (self.ending if at == drawing.baseline else "")
        else:
            lines = map(self.formula.styled, latex.lines(self.formula.latex) or [])
            yield Text("\n").join(lines) + self.ending
