"""A table of results, on its way to a file or the screen."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]  # may be read only once
    has_users_text: bool = False
    size: int = 0  # the number of rows, where there may be enough to show progress
