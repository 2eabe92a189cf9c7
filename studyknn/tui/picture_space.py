"""How a sheet tells the pictures in its content, however deep they lie, what they may take up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from rich.console import RenderableType

# From a picture's name, the label that stands in for it, and the most columns and rows.
Draw = Callable[[str, RenderableType, int, int], RenderableType]


@dataclass
class PictureSpace:
    draw: Draw
    rows: int = 0  # for each picture. With none, each is one blank row
    count: int = 0  # of those drawn so far

    @contextmanager
    def offered(self) -> Iterator[None]:
        before = OFFERED.set(self)
        try:
            yield
        finally:
            OFFERED.reset(before)


OFFERED: ContextVar[PictureSpace | None] = ContextVar("picture_space", default=None)
