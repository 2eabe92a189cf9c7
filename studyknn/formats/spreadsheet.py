"""The cells of a spreadsheet, read in a process of its own.

The library lays out every cell between the first and the last, and ends its process if that does
not fit in memory. One stray value at the foot of a far column, in a 5 KB file, takes 3 GB.
"""

import io
import pickle
import subprocess
import sys
import zipfile
from bisect import bisect_left
from pathlib import Path
from typing import Any, NamedTuple

from studyknn.formats import cell_formats, sheet_looks, sizes
from studyknn.formats.sheet_looks import Looks
from studyknn.model.errors import FileError


class Sheet(NamedTuple):
    rows: list[tuple[int, list[str]]]  # each filled row's number and cells
    covered: set[tuple[int, int]]  # row numbers and columns that a merged cell above has filled
    formats_lost: bool  # it has numbers, and how it shows them could not be read


_MOST_MEMORY_BYTES = 1_900_000_000
# As Python, Rust and the library say it.
_TOO_LARGE = (b"MemoryError", b"memory allocation of", b"Cell limit exceeded")


def read(path: Path, *, as_shown: bool = False) -> dict[str, Sheet]:
    """By name. `as_shown` gives 80% for 0.8, and a merged cell's text in each of its rows."""
    from studyknn.formats.text import read_bytes

    data = read_bytes(path, sizes.MAX_TEXT_BYTES)
    sizes.check_unpacked(io.BytesIO(data), str(path), sizes.MAX_SPREADSHEET_UNPACKED_BYTES)
    # With -P, no module is loaded from the working folder, which may hold anything.
    command = [sys.executable, "-P", "-m", __name__, *(["as-shown"] if as_shown else [])]
    reader = subprocess.run(command, input=data, capture_output=True)
    if reader.returncode == 0:
        return {name: Sheet(*parts) for name, parts in pickle.loads(reader.stdout).items()}
    if reader.returncode < 0 or any(each in reader.stderr for each in _TOO_LARGE):
        raise FileError(
            str(path),
            f"it is over the limit of {sizes.MAX_CELLS:,} cells or "
            f"{sizes.MAX_TEXT_BYTES:,} characters; split it, or clear any stray cell far away.",
        )
    raise FileError(str(path), "it is damaged or is not a spreadsheet; save it again.")


def _sheets(data: bytes, *, as_shown: bool) -> dict[str, Sheet]:
    """Raises MemoryError past a limit too, since the user is told the same."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book, kind = CalamineWorkbook.from_filelike(io.BytesIO(data)), _kind(data)
    found: dict[str, Sheet] = {}
    cell_count = characters = 0
    for each in book.sheets_metadata:
        if each.visible != SheetVisibleEnum.Visible:
            continue
        with_merged = as_shown and kind != "ods"
        sheet = book.get_sheet_by_name(each.name, load_merged_cells=with_merged)
        cell_count += sheet.height * sheet.width
        if cell_count > sizes.MAX_CELLS:
            raise MemoryError
        (top, left), values = sheet.start or (0, 0), sheet.to_python()
        looks = _looks(data, kind, each.name, values, top) if as_shown else Looks()
        rows = []
        for number, row in enumerate(values, top):
            cells = list(map(cell_formats.general, row))
            if looks and (looks.formats or looks.texts):
                cells = [_shown(value, (number, at), looks) for at, value in enumerate(row, left)]
            characters += sum(map(len, cells))
            if characters > sizes.MAX_TEXT_BYTES:
                raise MemoryError
            if any(cells):
                rows.append((number + 1, cells))
        merged = sheet.merged_cell_ranges if with_merged else (looks or Looks()).merged
        covered = _fill_down(rows, merged, left)
        if covered and sum(sum(map(len, cells)) for _, cells in rows) > sizes.MAX_TEXT_BYTES:
            raise MemoryError
        if rows:
            found[each.name] = Sheet(rows, covered, formats_lost=looks is None)
    return found


def _kind(data: bytes) -> str:
    """By its content, as calamine tells it."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return "xls"
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "ods" if "content.xml" in archive.namelist() else "xlsx"


def _looks(data: bytes, kind: str, name: str, values: list[list[Any]], top: int) -> Looks | None:
    """None where they matter and cannot be had."""
    if kind == "ods":
        return sheet_looks.of_ods(data, name)
    with_numbers = [
        at for at, row in enumerate(values, top) if not all(isinstance(each, str) for each in row)
    ]
    if not with_numbers:
        return Looks()
    if kind == "xls":
        return None
    try:
        return sheet_looks.of_excel(data, name, with_numbers[-1])
    except (LookupError, TypeError, ValueError):  # openpyxl is stricter about styles than Excel
        return None


def _shown(value: Any, place: sheet_looks.Place, looks: Looks) -> str:
    if place in looks.formats:
        return cell_formats.shown(value, looks.formats[place])
    return looks.texts.get(place, "").strip() or cell_formats.general(value)


def _fill_down(
    rows: list[tuple[int, list[str]]],
    merged: list[tuple[sheet_looks.Place, sheet_looks.Place]],
    left: int,
) -> set[tuple[int, int]]:
    """Not across, where a title would become a question and its own answer."""
    covered = set()
    numbers = [number - 1 for number, _ in rows]
    for (first, column), (last, _) in merged:
        inside = rows[bisect_left(numbers, first) : bisect_left(numbers, last + 1)]
        at = column - left
        if inside and inside[0][0] == first + 1 and 0 <= at < len(inside[0][1]):
            for number, cells in inside[1:]:
                cells[at] = inside[0][1][at]
                covered.add((number, at))
    return covered


def _serve() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > _MOST_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY_BYTES, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    pickler = pickle.Pickler(sys.stdout.buffer)
    pickler.fast = True  # keeps no table of the millions of strings that it has seen
    sheets = _sheets(sys.stdin.buffer.read(), as_shown=bool(sys.argv[1:]))
    pickler.dump({name: tuple(sheet) for name, sheet in sheets.items()})


if __name__ == "__main__":
    _serve()
