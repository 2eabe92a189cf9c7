"""The cells that a picture takes up: a thumbnail, or blanks for the overlay to draw on."""

from collections.abc import Iterator

from PIL import Image
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from studyknn.tui.pictures.loader import Wanted


def half_blocks(picture: Image.Image, columns: int, rows: int) -> Iterator[Segment]:
    """Two pixels to a cell."""
    data = picture.resize((columns, 2 * rows), Image.Resampling.BOX).tobytes()
    colours = [Color.from_rgb(*data[at : at + 3]) for at in range(0, len(data), 3)]
    for start in range(0, len(colours), 2 * columns):
        upper, lower = (colours[at : at + columns] for at in (start, start + columns))
        yield from Segment.simplify(
            Segment("▀", Style.from_color(*pair)) for pair in zip(upper, lower, strict=True)
        )
        yield Segment.line()


def blanks(wanted: Wanted, columns: int, rows: int) -> Iterator[Segment]:
    for row in range(rows):
        yield Segment(" " * columns, Style(meta={"picture": (tuple(wanted), row)}))
        yield Segment.line()


def blanks_in(strip: Strip) -> Iterator[tuple[int, int, Wanted, int]]:
    """Where each run of `blanks` starts, its length, its picture and which row of that it is."""
    x = 0
    for segment in strip:
        if segment.style and segment.text.isspace() and (mark := segment.style.meta.get("picture")):
            yield x, segment.cell_length, Wanted(*mark[0]), mark[1]
        x += segment.cell_length
