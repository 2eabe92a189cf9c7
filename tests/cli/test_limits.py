"""Each stated limit holds at its edge and one step past it. benchmarks/limits.py has full size."""

import pytest

from benchmarks import limits
from benchmarks.limit_cases import CASES
from studyknn.formats import sizes
from studyknn.formats.anki import package_reader

_SMALLER = {
    "MAX_TEXT_BYTES": 1_000_000,
    "MAX_LINES": 4000,
    "MAX_CELLS": 20_000,
    "MAX_TAGS": 500,
    "MAX_CARDS": 1000,
    "MAX_SPREADSHEET_UNPACKED_BYTES": 2_000_000,
    "MAX_PACKAGE_CHARACTERS": 300_000,
    "MAX_MEDIA_FILE_BYTES": 1_000_000,
}
# The process that reads spreadsheets keeps the true limits, and a long plan is slow at any size.
_FULL_SIZE_ONLY = {"spreadsheet_of_most_cells", "furthest_exam"}


@pytest.mark.parametrize("over", [0, 1])
@pytest.mark.parametrize("name", [name for name in CASES if name not in _FULL_SIZE_ONLY])
def test_a_limit_holds(cli, monkeypatch, name, over):
    case = CASES[name]
    if case.large:
        for limit, value in _SMALLER.items():
            monkeypatch.setattr(sizes, limit, value)
        monkeypatch.setattr(package_reader, "MAX_DATABASE_BYTES", 2_000_000)
        monkeypatch.setattr(package_reader, "MAX_UNPACKED_BYTES", 4_000_000)
    ran = [cli(*command) for command in case.commands(over)][-1]
    assert limits.is_as_stated(case, over, ran.code != 0, ran.out, ran.err), ran


def test_a_sheet_with_one_row_of_cells_too_many_is_refused_within_the_cap():
    case = CASES["spreadsheet_of_most_cells"]
    ran = limits.run(case.commands(1)[0])
    assert limits.is_as_stated(case, 1, ran.failed, ran.out, ran.err), ran.err
