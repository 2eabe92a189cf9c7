"""The course's formulas and a student's commonest slips, as Markdown or as two printed pages."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from studyknn.model.lessons import Formula
from studyknn.pages.html import render
from studyknn.pages.lettering import FONT_SIZE, text_width
from studyknn.pages.markdown import escaped

NO_SLIPS = "None yet. A mistake that the marking recognises will be listed here."

# In points, as the template has them: a column is as narrow as on A4 and as short as on Letter.
_COLUMN_WIDTH, _COLUMN_HEIGHT, _COLUMNS = 250, 720, 4
_SIZES = (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7)
_LINE, _GAP, _HEADING, _TITLE = 1.25, 0.3, 2.7, 4  # heights, in font sizes
_FILL = 0.94  # an entry is not split, so a column ends short, and words wrap before the edge


class Slip(NamedTuple):
    subject: str
    mistake: str
    times: int
    example: str
    advice: str

    @property
    def heading(self) -> str:
        return f"{self.subject}: {self.mistake} (×{self.times:,})"


class FormulaSheet(NamedTuple):
    topics: dict[str, list[Formula]]  # by title
    slips: list[Slip]  # the commonest first

    def fits(self, size: float = _SIZES[-1]) -> bool:
        """On two pages, in type of this size. The widths are those of a wide font."""

        def lines(*texts: str) -> int:
            shares = (text_width(text) * size / FONT_SIZE / _COLUMN_WIDTH for text in texts)
            return sum(1 if share <= 1 else ceil(share / _FILL) for share in shares)

        counts = [
            1 if lines(f"{name}: {text}") == 1 else lines(name, text)
            for formulas in self.topics.values()
            for name, text in formulas
        ]
        counts += [lines(it.heading, f"{it.example} {it.advice}") for it in self.slips] or [3]
        headings = 2 * _TITLE + _HEADING * (len(self.topics) + 1)  # the title spans two columns
        height = headings + _LINE * sum(counts) + _GAP * len(counts)
        return height * size <= _COLUMNS * _COLUMN_HEIGHT * _FILL


def as_html(sheet: FormulaSheet) -> Iterator[str]:
    size = next(filter(sheet.fits, _SIZES), _SIZES[-1])
    return render("formula_sheet.html", sheet=sheet, size=size, no_slips=NO_SLIPS)


def as_markdown(sheet: FormulaSheet) -> Iterator[str]:
    yield "# Formula sheet\n"
    for title, formulas in sheet.topics.items():
        yield f"\n## {escaped(title)}\n\n"
        yield from (f"- **{escaped(name)}:** {escaped(text)}\n" for name, text in formulas)
    yield "\n## Your commonest slips\n\n"
    for slip in sheet.slips:
        yield f"- **{escaped(slip.heading)}.** {escaped(slip.example)} {escaped(slip.advice)}\n"
    if not sheet.slips:
        yield f"{NO_SLIPS}\n"
