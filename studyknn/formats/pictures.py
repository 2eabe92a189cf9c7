"""A picture's file as pixels: upright, on white, and no larger than a screen needs."""

import math
import re
import warnings
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from studyknn.formats.decoding import decode
from studyknn.model.errors import PictureError, UserError

MAX_BYTES = 30_000_000
MAX_SVG_BYTES = 5_000_000
# What each decoder can do in about 250 MB. Others are left out: they write on the terminal (TIFF),
# decode before they tell their size (ICO) or start a program (EPS).
MAX_PIXELS = {
    "JPEG": 50_000_000,
    "PNG": 25_000_000,
    "BMP": 12_500_000,
    "GIF": 12_500_000,
    "WEBP": 12_500_000,
    "AVIF": 12_500_000,
}
_KEPT_SIDE = 2000
_STRIP_ROWS = 128
_ORIENTATION = 0x0112  # in EXIF
_SVG_ZOOM = 2  # so that it stays sharp on a dense screen
TOO_LARGE = "is too large to draw"
_UNREADABLE = "is damaged, or of a kind that cannot be drawn"

Image.MAX_IMAGE_PIXELS = max(MAX_PIXELS.values()) // 2  # it refuses twice this on opening
Image.preinit()
warnings.filterwarnings("ignore", module=r"PIL\.")


class Picture(NamedTuple):
    pixels: Image.Image  # RGB
    own_width: float  # as a web page would show it


def read(data: bytes) -> Picture:
    """By its content, since pictures saved from the web often have the wrong ending."""
    if re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<", data[:1000]):
        pixels = _read_raster(_svg_as_png(data)).pixels
        return Picture(pixels, pixels.width / _SVG_ZOOM)
    return _read_raster(data)


def _read_raster(data: bytes) -> Picture:
    try:
        # In this order, the slower plugins are loaded only for their own files.
        opened = Image.open(BytesIO(data), formats=list(MAX_PIXELS))
        kind = "JPEG" if opened.format == "MPO" else str(opened.format)  # as phones write it
        # A progressive JPEG is held whole while it is read, as a PNG is.
        most_pixels = MAX_PIXELS["PNG" if opened.info.get("progressive") else kind]
        if opened.width * opened.height > most_pixels:
            raise Image.DecompressionBombError
        longest = max(opened.size)
        pixels = _reduced(opened)
    except (Image.DecompressionBombError, MemoryError):
        raise PictureError(TOO_LARGE) from None
    except Exception:  # Pillow's decoders raise all kinds
        raise PictureError(_UNREADABLE) from None
    return Picture(pixels, pixels.width * longest / max(pixels.size))


def _reduced(picture: Image.Image) -> Image.Image:
    factor = math.ceil(max(picture.size) / _KEPT_SIDE)
    picture.draft("RGB", (max(1, picture.width // factor), max(1, picture.height // factor)))
    factor = math.ceil(max(picture.size) / _KEPT_SIDE)
    small = Image.new(
        "RGB", (math.ceil(picture.width / factor), math.ceil(picture.height / factor))
    )
    # A strip at a time, since each step makes a copy.
    for y in range(0, small.height, _STRIP_ROWS):
        bottom = min((y + _STRIP_ROWS) * factor, picture.height)
        strip = picture.crop((0, y * factor, picture.width, bottom))
        small.paste(_on_white(strip).reduce(factor), (0, y))
    small.getexif()[_ORIENTATION] = picture.getexif().get(_ORIENTATION, 1)
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _on_white(picture: Image.Image) -> Image.Image:
    """Most transparent pictures are dark lines, drawn for a white page."""
    if picture.mode.startswith("I;16"):  # which converting would clip to white
        picture = picture.point(lambda value: value / 257)
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    page, picture = Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
    page.paste(picture, mask=picture)
    return page


def _svg_as_png(data: bytes) -> bytes:
    from studyknn.formats import svg

    if len(data) > MAX_SVG_BYTES:
        raise PictureError(TOO_LARGE)
    try:
        markup = decode(data, "", None).lstrip("\ufeff \t\r\n")
        found = svg.survey(markup)
    except (UserError, ValueError):
        raise PictureError(_UNREADABLE) from None
    if found.names_files:
        raise PictureError("names other files, so it is not drawn")
    if found.needs_browser:
        raise PictureError("holds HTML, which cannot be drawn")
    if (png := svg.to_png(markup, found, _SVG_ZOOM)) is None:
        raise PictureError("is damaged, or too much work to draw")
    return png
