"""Writes a worksheet or a mock paper, with its key."""

from pathlib import Path
from typing import TYPE_CHECKING

from studyknn.cli.shared import tell
from studyknn.model.errors import UserError

if TYPE_CHECKING:
    from studyknn.services.transfer import worksheets


def write_with_key(
    sheet: "worksheets.Worksheet", file_format: str | None, output: Path | None, key: Path | None
) -> None:
    from studyknn.services.transfer import worksheets

    if key and output and key.resolve() == output.resolve():
        raise UserError("--key names the questions' own file; give the key another name.")
    worksheets.write(sheet, file_format, output, key)
    for written in filter(None, (output, key)):
        tell(f"Wrote {written}.")
