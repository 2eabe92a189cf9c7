"""A user's file as bytes or as text."""

import re
import sys
from pathlib import Path

from studyknn.model.errors import FileError

MAX_TEXT_BYTES = 200_000_000


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    """The path `-` is standard input."""
    too_large = FileError(str(path), f"it is over the limit of {limit // 10**6:,} MB; split it.")
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        elif path.stat().st_size > limit:
            raise too_large
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise FileError(
            str(path), f"it cannot be read ({error.strerror}); check the name."
        ) from None
    if len(data) > limit:
        raise too_large
    return data


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text, with every line ending as a line feed."""
    data = read_bytes(path)
    try:
        # Valid UTF-8 is never left to the detector, which takes text full of √ and − for cp1252.
        text = data.decode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        from charset_normalizer import from_bytes

        best = None if encoding else from_bytes(data, cp_isolation=["utf_16", "cp1252"]).best()
        if best is None:
            known = encoding or "UTF-8, UTF-16 or Windows-1252"
            raise FileError(
                str(path),
                f"it is not {known} text; save it as UTF-8, or import it with --encoding.",
            ) from None
        text = str(best)
    if "\0" in text:
        raise FileError(str(path), "it is not text in a known encoding; save it as UTF-8.")
    return _unfenced(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _unfenced(text: str) -> str:
    """Text copied from a web page often comes inside one code fence. Line numbers are kept."""
    opening = re.match(r"\s*(`{3,})(csv|tsv|json|txt|text|markdown|md)? *(?=\n)", text)
    if not opening or not text.rstrip().endswith(f"\n{opening[1]}"):
        return text
    inside = text.rstrip()[opening.end() : -len(opening[1])]
    return (
        text if opening[1] in inside and not opening[2] else "\n" * opening[0].count("\n") + inside
    )
