"""A lesson's page as Rich content."""

from functools import cache

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from studyknn.figures import catalogue
from studyknn.markup import spans
from studyknn.model.lessons import Block, Drawing, Formula, NamedFigure, Page, Paragraph
from studyknn.services.course.examples import solved
from studyknn.tui.render import problem_text
from studyknn.tui.render.figure_text import FigureView

_figure = cache(catalogue.build)


def page_text(page: Page, steps_shown: int) -> list[RenderableType]:
    if example := page.worked_example:
        intro = list(map(_block, page.blocks[:-1]))
        return problem_text.worked_so_far(solved(example), steps_shown, intro)
    return list(map(_block, page.blocks))


def formula_line(formula: Formula) -> Text:
    return Text.assemble(("▎ ", "accent"), (f"{formula.name}: ", "muted"), (formula.text, "bold"))


def _block(block: Block) -> RenderableType:
    match block:
        case Paragraph(text, ""):
            return _with_terms(text)
        case Paragraph(text, marker):
            item = Table.grid(padding=(0, 1))
            item.add_row(Text(marker.replace("-", "•"), "accent"), _with_terms(text))
            return item
        case Drawing(text):
            return Padding(Text(text, no_wrap=True), (0, 2))
        case Formula():
            return formula_line(block)
        case NamedFigure(words):
            return FigureView(_figure(words))
        case _:
            figure = solved(block).picture(False)
            assert figure is not None
            return FigureView(figure)


def _with_terms(text: str) -> Text:
    return Text.assemble(
        *((span.text, "heading" if span.bold else "") for span in spans.parse(text))
    )
