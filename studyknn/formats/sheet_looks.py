"""What calamine does not tell of a spreadsheet: Excel's formats, and what an ods file shows."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse

Place = tuple[int, int]  # a cell's row and column, from 0

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"


@dataclass
class Looks:
    """Of one sheet's numbers and dates."""

    formats: dict[Place, str] = field(default_factory=dict)
    texts: dict[Place, str] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # first and last cell


def of_excel(data: bytes, sheet_name: str, last_row: int) -> Looks:
    """openpyxl is much slower than calamine, so it is asked only where a cell may have a format."""
    looks = Looks()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    if not re.search(rb'xf [^<>]*numFmtId="[1-9]', styles):
        return looks
    import openpyxl

    sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)[sheet_name]
    sheet.reset_dimensions()  # some programs write wrong ones
    for row in sheet.iter_rows(max_row=last_row + 1):
        for cell in row:
            if cell.value is not None and cell.data_type != "s" and cell.number_format != "General":
                looks.formats[cell.row - 1, cell.column - 1] = cell.number_format
    return looks


def of_ods(data: bytes, sheet_name: str) -> Looks:
    """Such a file holds each cell's text as it was shown."""
    looks = Looks()
    for row, element in _ods_rows(data, sheet_name):
        column = 0
        for cell in element:
            repeats = _count(cell, "number-columns-repeated")
            if cell.get(f"{_OFFICE}value-type", "string") != "string":
                text = "\n".join("".join(each.itertext()) for each in cell.findall(_PARAGRAPH))
                for down in range(_count(element, "number-rows-repeated")):
                    looks.texts |= {(row + down, column + right): text for right in range(repeats)}
            if (height := _count(cell, "number-rows-spanned")) > 1:
                looks.merged.append(((row, column), (row + height - 1, column)))
            column += repeats
    return looks


def _ods_rows(data: bytes, sheet_name: str) -> Iterator[tuple[int, Element]]:
    name, row = None, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            if (event, element.tag) == ("start", f"{_TABLE}table"):
                name, row = element.get(f"{_TABLE}name"), 0
            elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
                if name == sheet_name:
                    yield row, element
                row += _count(element, "number-rows-repeated")
                element.clear()


def _count(element: Element, attribute: str) -> int:
    return int(element.get(_TABLE + attribute, 1))
