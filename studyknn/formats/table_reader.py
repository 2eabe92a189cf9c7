"""Rows of cells from CSV, TSV and spreadsheet files."""

import csv
import re
from collections.abc import Generator
from contextlib import suppress
from inspect import GEN_CLOSED, getgeneratorstate
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from studyknn.formats import sizes
from studyknn.formats.text import read_text
from studyknn.model.errors import FileError

if TYPE_CHECKING:
    from studyknn.formats.spreadsheet import Sheet

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = (",", ";", "|", "\t")

_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 20_000


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("# ")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class _EarlyQuoteError(FileError):
    """Text goes on after the quotation mark that closed a cell."""


def read_table(path: Path) -> list[Row]:
    """The rows that hold anything, of a text file or of a spreadsheet's first sheet."""
    if path.suffix.lower() in SPREADSHEETS:
        return next(map(rows_of, read_sheets(path).values()), [])
    return split(read_text(path), str(path))


def split(text: str, file: str, separator: str | None = None, first_line: int = 1) -> list[Row]:
    if hint := re.match(r'"?sep=(.)"?.*\n', text):  # Excel's own line
        text, separator, first_line = text[hint.end() :], separator or hint[1], first_line + 1
    separator = separator or find_separator(text)
    if len(separator) > 1:  # as Quizlet allows; such files have no quoting
        lines = enumerate(text.split("\n"), first_line)
        return [
            Row(at, [each.strip() for each in line.split(separator, 1)])
            for at, line in lines
            if line.strip()
        ]
    # Counted before they are made, so a separator inside a quotation counts too.
    cell_count = text.count(separator) + text.count("\n", 0, -1) + 1
    sizes.check(file, cell_count, sizes.MAX_CELLS, "cells")
    csv.field_size_limit(sizes.MAX_CELL_LENGTH)
    with suppress(_EarlyQuoteError):
        return _rows(text, file, separator, first_line, csv.QUOTE_MINIMAL)
    # Padding after a closing quote is harmless, but a strict reader refuses it. It is taken out
    # only now, since the same characters may stand inside a cell.
    unpadded = re.sub(rf'(?m)" +(?={re.escape(separator)}|$)', '"', text)
    try:
        return _rows(unpadded, file, separator, first_line, csv.QUOTE_MINIMAL)
    except _EarlyQuoteError:
        # Between tabs, typed text may start with a quotation mark that quotes nothing.
        if separator != "\t":
            raise
    return _rows(text, file, separator, first_line, csv.QUOTE_NONE)


def unquoted_lines(text: str) -> list[str]:
    """The first lines, with each quoted cell as one letter."""
    return re.sub(r'(?<![^\n,;|\t ])"(?:[^"]|"")*(?:"|\Z)', "x", _sample(text)).splitlines()


def _sample(text: str) -> str:
    lines = text[:_SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_LINES]
    return "\n".join(line for line in lines if line.strip() and not line.startswith("# "))


def find_separator(text: str) -> str:
    unquoted = unquoted_lines(text)
    present = [each for each in SEPARATORS if any(each in line for line in unquoted)]
    if len(present) < 2:
        return present[0] if present else "\t"
    most_lines, first = max(1, len(unquoted) * 0.75), unquoted[0]
    # A sign that a header of commas lacks belongs to the cells, as in a deck of code.
    like_the_first = sum(line.count(",") == first.count(",") for line in unquoted)
    if [each for each in present if each in first] == [","] and like_the_first >= most_lines:
        return ","
    # Detectors prefer the commas inside a row's sentences or decimals to a rarer sign between them.
    for rarer in "\t|;":
        if sum(rarer in line.rstrip(f"{rarer} ") for line in unquoted) >= most_lines:
            return rarer
    from clevercsv import Detector

    dialect = Detector().detect(_sample(text), delimiters=present)
    return dialect.delimiter if dialect and dialect.delimiter else present[0]


def _rows(text: str, file: str, separator: str, first_line: int, quoting: Any) -> list[Row]:
    lines = _lines(text)
    reader = csv.reader(
        lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    rows, line = [], first_line
    try:
        for cells in reader:
            if len(cells) > sizes.MAX_COLUMNS:
                raise sizes.over(file, sizes.MAX_COLUMNS, "columns", line)
            if any(stripped := [cell.strip() for cell in cells]):
                rows.append(Row(line, stripped))
            line = reader.line_num + first_line
    except csv.Error:  # the library has one class for all, so where it stopped tells the cause
        so_far = islice(_lines(text), line - first_line, reader.line_num)
        if sum(map(len, so_far)) > sizes.MAX_CELL_LENGTH:
            cause = f"a cell is over the limit of {sizes.MAX_CELL_LENGTH:,} characters"
            raise FileError(file, f"{cause}, or a quotation is never closed.", line) from None
        if getgeneratorstate(lines) == GEN_CLOSED:
            raise FileError(file, "a quotation is never closed.", line) from None
        raise _EarlyQuoteError(
            file, 'a quotation ends too early; write " inside it as "".', line
        ) from None
    return rows


def _lines(text: str) -> Generator[str, None, None]:
    return (found[0] for found in re.finditer(r".+\n?|\n", text))


def read_sheets(path: Path, *, as_shown: bool = False) -> dict[str, "Sheet"]:
    from studyknn.formats import spreadsheet

    sheets = spreadsheet.read(path, as_shown=as_shown)
    count = sum(len(sheet.rows) for sheet in sheets.values())
    sizes.check(str(path), count, sizes.MAX_LINES, "rows")
    return sheets


def rows_of(sheet: "Sheet") -> list[Row]:
    return [Row(*row) for row in sheet.rows]
