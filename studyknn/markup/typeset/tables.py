"""What a matrix, a list of cases or an alignment holds."""

from typing import NamedTuple
from xml.etree.ElementTree import Element


class Cell(NamedTuple):
    node: Element
    side: str  # left, right or center
    ruled_after: bool


class Row(NamedTuple):
    cells: list[Cell]
    ruled_above: bool


def rows(table: Element) -> list[Row]:
    """A line break or a rule at the end leaves an empty row, which is dropped."""
    found = [
        Row(list(map(_cell, row)), any("border-top" in cell.get("style", "") for cell in row))
        for row in table
    ]
    return [row for row in found if any(any(cell.node.itertext()) for cell in row.cells)]


def is_alignment(table: Element) -> bool:
    """Whether its columns are the two halves of equations, not entries."""
    first = table.find("mtr/mtd")
    style = "" if first is None else first.get("style", "")
    return "text-align: right" in style and "padding-right: 0" in style


def _cell(cell: Element) -> Cell:
    style = cell.get("style", "")
    side = next((each for each in ("left", "right") if f"text-align: {each}" in style), "center")
    return Cell(cell[0], side, "border-right" in style)
