"""What goes to the terminal is read back, and what comes from it is told from keys."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest
from PIL import Image

from benchmarks.graphics import REPLIES, read_sixel
from studyknn.tui.pictures import sixel
from studyknn.tui.pictures.abilities import Abilities, Replies


@pytest.mark.parametrize("size", [(1, 1), (7, 5), (1000, 13), (40, 60)])
def test_sixel_gives_back_the_pixels(size):
    random = np.random.default_rng(1)
    pixels = random.integers(0, 2, (size[1], size[0], 3), np.uint8) * 255
    pixels[: size[1] // 2] = 255  # long runs
    assert (read_sixel(sixel.encode(Image.fromarray(pixels), 256)) == pixels).all()


def test_sixel_keeps_to_the_colours_that_the_terminal_has():
    shades = Image.linear_gradient("L").resize((30, 120)).convert("RGB")
    drawn = read_sixel(sixel.encode(shades, 16))
    assert len(np.unique(drawn.reshape(-1, 3), axis=0)) <= 16
    assert np.abs(drawn - np.asarray(shades)).mean() < 16


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        (REPLIES["sixel"], Abilities("sixel", (9, 18))),
        (REPLIES["kitty"], Abilities("kitty")),
        (REPLIES["plain"], Abilities()),
        ("\x1b_Gi=1;ENOTSUPPORTED\x1b\\\x1b[6;0;0t\x1b[?1;3;0S\x1b[?4;6c", Abilities()),
        ("\x1b_Gi=1;OK\x1b\\\x1b[?1;0;16S\x1b[?62;4c", Abilities("sixel", None, 16)),
    ],
)
def test_a_reply_is_taken_from_among_keys_however_it_is_cut_up(reply, found):
    before, after = "3\x1b\x1b[6~é", "\x1b[A\x1b[?2026;2$y4\x1b"
    text, random = before + reply + after, Random(1)
    for _ in range(100):
        heard, cuts = [], sorted(random.sample(range(len(text)), 8))
        replies = Replies(heard.append)
        keys = "".join(replies.keys_in(text[a:b]) for a, b in pairwise([0, *cuts, None]))
        assert (keys + replies.keys_after_a_pause(), heard) == (before + after, [found])
