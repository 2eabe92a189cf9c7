"""How much one file may hold. Within all of these, an import fits in 2 GB of memory.

Bytes alone bound too little: a card costs about 1 KB and a cell 60 bytes, however short they are.
"""

import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from studyknn.model.errors import FileError

MAX_TEXT_BYTES = 100_000_000
MAX_PAGE_LENGTH = 10_000_000  # of notes in another tool's format, which several readers try
MAX_LINES = 2_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 16_384  # as in Excel
MAX_CELL_LENGTH = 5_000_000  # HTML may hold a whole picture, and is shorter as text
MAX_TAGS = 50_000  # the parser's time grows with the square of their nesting
MAX_CARDS = 500_000

MAX_SPREADSHEET_UNPACKED_BYTES = 1_000_000_000
MAX_PACKAGE_CHARACTERS = 200_000_000
MAX_MEDIA_FILE_BYTES = 200_000_000


def over(file: str, limit: int, what: str, line: int | None = None) -> FileError:
    return FileError(file, f"it is over the limit of {limit:,} {what}; split it.", line)


def check(file: str, count: int, limit: int, what: str, line: int | None = None) -> None:
    if count > limit:
        raise over(file, limit, what, line)


def over_unpacked(file: str, limit: int) -> FileError:
    return FileError(file, f"it unpacks to over the limit of {limit // 10**6:,} MB; split it.")


def check_unpacked(source: Path | IO[bytes], file: str, limit: int) -> None:
    """A ZIP can unpack to far more than its size. Any other file is left to its own reader."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(source) as archive:
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise over_unpacked(file, limit)


def check_html(file: str, markup: str, line: int | None = None) -> None:
    """For the fields of one note."""
    if len(markup) > MAX_TAGS:
        check(file, len(markup), MAX_CELL_LENGTH, "characters in a note", line)
        tags = markup.count("<") - markup.count("<br")
        check(file, tags, MAX_TAGS, "HTML tags in a note", line)
