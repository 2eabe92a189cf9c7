"""Pixels as sixel: bands six pixels high, each gone over once for every colour in it."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

BAND = 6
_BLANK = ord("?")


def encode(picture: Image.Image, most_colours: int) -> str:
    indexed = picture.quantize(most_colours, Image.Quantize.FASTOCTREE)
    pixels = np.asarray(indexed)
    height, width = pixels.shape
    # A pass is one colour of one band, and a row of `signs`.
    pass_names = np.arange(height, dtype=np.int32)[:, None] // BAND * 256 + pixels
    is_used = np.bincount(pass_names.ravel()) > 0
    passes, pass_of = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[pass_names]
    signs = np.full((len(passes), width + 1), _BLANK, np.uint8)
    for bit in range(BAND):
        signs[pass_of[bit::BAND], np.arange(width)] += 1 << bit
    signs[:, width] = ord("$")  # back to the left

    bands, colours = np.divmod(passes, 256)
    percents = np.rint(np.reshape(indexed.getpalette() or [], (-1, 3)) / 2.55).astype(int)
    # The 1 leaves alone what the last band does not cover.
    parts = [f'\x1bP0;1q"1;1;{width};{height}']
    parts += ["#{};2;{};{};{}".format(each, *percents[each]) for each in set(colours.tolist())]
    starts_band = np.diff(bands, prepend=0).tolist()
    texts = _with_repeats_counted(signs.ravel()).split("$")[:-1]
    for is_first, colour, text in zip(starts_band, colours.tolist(), texts, strict=True):
        parts.append(f"{'-' * is_first}#{colour}{text}$")
    return "".join(parts) + "\x1b\\"


def _with_repeats_counted(signs: NDArray[np.uint8]) -> str:
    """A run such as "~~~~~" becomes "!5~"."""
    starts = np.flatnonzero(np.concatenate([[True], signs[1:] != signs[:-1]]))
    lengths = np.diff(starts, append=len(signs))
    # Six bytes for each run, of which those left at 0 are dropped.
    counts = np.array([f"!{length}" * (length > 1) for length in range(lengths.max() + 1)], "S6")
    runs = counts[lengths].view(np.uint8).reshape(-1, 6)
    runs[:, -1] = signs[starts]
    return runs[runs > 0].tobytes().decode()
