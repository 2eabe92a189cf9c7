"""Writing a file so that an interruption leaves the old one whole."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from studyknn.model.errors import UserError
from studyknn.model.wording import listed

_BY_SUFFIX = {"md": "markdown", "htm": "html"}


def typed_path(typed: str) -> Path:
    """A path typed or dropped into the app, where a terminal may have quoted it."""
    text = typed.strip()
    if text[:1] == text[-1:] and text[:1] in ("'", '"'):
        text = text[1:-1]
    if not text:
        raise UserError("Type the name of a file.")
    return Path(os.path.expanduser(text if os.name == "nt" else text.replace("\\ ", " ")))  # noqa: PTH111


def choose_format(asked: str | None, target: Path | None, allowed: Sequence[str]) -> str:
    """The format that was asked for, else the one that the file's name shows, else the first."""
    name = (asked or (target.suffix[1:] if target else "") or allowed[0]).lower()
    name = _BY_SUFFIX.get(name, name)
    if name not in allowed:
        raise UserError(f'"{name}" is not a format for this; use --format {listed(allowed, "or")}.')
    return name


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft to write, which takes the target's place when the block ends well."""
    try:
        if target.exists() and not target.is_file() and not target.is_dir():
            yield target  # a pipe or a device cannot be replaced
            return
        real = target.resolve()
        if real.is_file():
            with real.open("rb") as existing:
                if existing.read(16) == b"SQLite format 3\0":
                    raise UserError(f"{target} is a collection; name another file to write.")
        draft = real.with_name(f".{real.name}.{os.getpid()}.part")
        try:
            draft.touch()
            if real.is_file():
                shutil.copymode(real, draft)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UserError(f"{target} cannot be written ({error.strerror}); name another.") from None


@contextmanager
def text_output(target: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """The file, or standard output when there is none."""
    if target is None:
        yield sys.stdout
        return
    with replacing(target) as draft, draft.open("w", encoding=encoding, newline="") as out:
        yield out
