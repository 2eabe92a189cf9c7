"""Rows of cells from CSV, TSV and spreadsheet files."""

import csv
import io
import re
from datetime import datetime, time
from pathlib import Path
from typing import Any, NamedTuple

from studyknn.formats.text import MAX_TEXT_BYTES, read_bytes, read_text
from studyknn.model.errors import FileError

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = (",", ";", "|", "\t")

_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 20_000


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_tables(
    path: Path, encoding: str | None = None, separator: str | None = None
) -> dict[str, list[Row]]:
    """The rows that hold anything, by sheet. A text file is one sheet with no name."""
    if path.suffix.lower() in SPREADSHEETS:
        return _sheets(path)
    return {"": split(read_text(path, encoding), str(path), separator)}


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
    csv.field_size_limit(MAX_TEXT_BYTES)
    try:
        return _rows(text, file, separator, first_line, csv.QUOTE_MINIMAL)
    except FileError as error:
        # Between tabs, typed text may start with a quotation mark that quotes nothing.
        if separator != "\t" or "never closed" in str(error):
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
    # Detectors prefer the commas inside a row's sentences or decimals to a rarer sign between them.
    for rarer in "\t|;":
        if sum(rarer in line.rstrip(f"{rarer} ") for line in unquoted) >= max(
            1, len(unquoted) * 0.75
        ):
            return rarer
    from clevercsv import Detector

    dialect = Detector().detect(_sample(text), delimiters=present)
    return dialect.delimiter if dialect and dialect.delimiter else present[0]


def _rows(text: str, file: str, separator: str, first_line: int, quoting: Any) -> list[Row]:
    # Padding after a closing quote is harmless, but a strict reader would refuse it.
    text = (
        re.sub(rf'" +(?={re.escape(separator)}|$)(?<!\n)', '"', text, flags=re.MULTILINE)
        if '" ' in text
        else text
    )
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    rows, line = [], first_line
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                rows.append(Row(line, stripped))
            line = reader.line_num + first_line
    except csv.Error as error:
        cause = (
            "is never closed"
            if "end of data" in str(error)
            else 'ends too early; write " inside it as ""'
        )
        raise FileError(file, f"a quotation {cause}.", line) from None
    return rows


def _sheets(path: Path) -> dict[str, list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    from studyknn.formats.archive import check_unpacked_size

    data = io.BytesIO(read_bytes(path))
    check_unpacked_size(data, str(path), 5 * MAX_TEXT_BYTES)
    try:
        book = CalamineWorkbook.from_filelike(data)
        sheets = {
            each.name: book.get_sheet_by_name(each.name, load_merged_cells=False)
            for each in book.sheets_metadata
            if each.visible == SheetVisibleEnum.Visible
        }
        tables = {
            name: [
                Row(at, list(map(_cell, row)))
                for at, row in enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
            ]
            for name, sheet in sheets.items()
        }
    except CalamineError:
        raise FileError(
            str(path), "it is damaged or is not a spreadsheet; save it again."
        ) from None
    filled = {name: [row for row in rows if any(row.cells)] for name, rows in tables.items()}
    return {name: rows for name, rows in filled.items() if rows} or {"": []}


def _cell(value: Any) -> str:
    """A spreadsheet value as its cell shows it in the general format."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).replace("\r\n", "\n").strip()
