"""Cards from the sheets of a spreadsheet, leaving out those that only tell about it."""

import re

from studyknn.formats import card_table, table_reader
from studyknn.formats.source import Source
from studyknn.formats.table_reader import Row
from studyknn.model.notes import DECK_SEPARATOR, clean_deck_name
from studyknn.model.transfer import ParsedFile, Skipped

_ABOUT = re.compile(
    r"\W*(?:read ?_?-?me(?: first)?|about|instructions|how to use|help|info(?:rmation)?|legend"
    r"|cover|(?:table of )?contents|licen[cs]e|credits|change ?log|metadata|export summary)\W*",
    re.IGNORECASE,
)
_FORMATS_LOST = (
    "Its formats could not be read, so numbers are plain, as 0.8 for 80%; save it as a new xlsx "
    "file to keep them."
)


def read(source: Source) -> ParsedFile:
    sheets, whole = table_reader.read_sheets(source.path, as_shown=True), ParsedFile()
    with_cards = {}
    for name, sheet in sheets.items():
        rows = table_reader.rows_of(sheet)
        if reason := _why_no_cards(name, rows, alone=len(sheets) == 1):
            whole.skipped.append(Skipped(0, f"the sheet {name} {reason}"))
        else:
            with_cards[name] = rows
    if not source.named and with_cards and all(map(card_table.is_a_data_set, with_cards.values())):
        return ParsedFile(guessed=True)
    for name, rows in with_cards.items():
        deck, where = source.deck, f" (sheet {name})" if len(sheets) > 1 else ""
        if len(with_cards) > 1:
            deck = clean_deck_name(f"{deck}{DECK_SEPARATOR}{name}")
        part = card_table.read(rows, deck, covered=sheets[name].covered)
        whole.notes += part.notes
        whole.remarks += part.remarks
        whole.skipped += [Skipped(each.line, each.reason + where) for each in part.skipped]
    if any(sheets[name].formats_lost for name in with_cards):
        whole.remarks.append(_FORMATS_LOST)
    return whole


def _why_no_cards(name: str, rows: list[Row], *, alone: bool) -> str:
    if not alone and _ABOUT.fullmatch(name) and not card_table.has_header(rows):
        return "tells about the file"
    return "has only one column" if card_table.has_one_column(rows) else ""
