"""A guard for ZIP files, which can unpack to far more than their own size."""

import zipfile
from pathlib import Path
from typing import IO

from studyknn.model.errors import FileError


def too_large(file: str, limit: int) -> FileError:
    return FileError(file, f"it unpacks to over the limit of {limit // 10**6:,} MB; split it.")


def check_unpacked_size(source: Path | IO[bytes], file: str, limit: int) -> None:
    """Does nothing to a file that is no ZIP: its own reader will say so."""
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise too_large(file, limit)
    except zipfile.BadZipFile:
        pass
