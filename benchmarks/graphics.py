"""A pseudo-terminal that has sixel or kitty graphics, and keeps the pixels that it would show."""

import base64
import io
import re

import numpy as np
from PIL import Image

from benchmarks.terminal import Terminal

ACROSS, DOWN = 9, 18  # a cell, as `Terminal` reports it
NOTHING = -1
REPLIES = {
    "sixel": f"\x1b[6;{DOWN};{ACROSS}t\x1b[?1;0;256S\x1b[?63;1;2;4;6;9;15;16;17;18;21;22;28;29c",
    "kitty": "\x1b_Gi=1;OK\x1b\\\x1b[?62;c",
    "plain": "\x1b[?62;22c",
    "silent": "",
}
_OURS = re.compile(rb"(\x1b[P_][^\x1b]*\x1b\\|\x1b\[c)")
_UNFINISHED = re.compile(rb"\x1b(?:\[|[P_][^\x1b]*\x1b?)?\Z")


def read_sixel(escape):
    """Rows of RGB, with `NOTHING` where it paints nothing."""
    width, height, body = re.fullmatch(r'\x1bP0;1q"1;1;(\d+);(\d+)(.*)\x1b\\', escape).groups()
    pixels = np.full((int(height), int(width), 3), NOTHING)
    palette, x, y = {}, 0, 0
    for number, percents, count, sign in re.findall(r"#(\d+)(?:;2;([\d;]+))?|(?:!(\d+))?(.)", body):
        if percents:
            palette[number] = [round(int(each) * 2.55) for each in percents.split(";")]
        elif number:
            colour = palette[number]
        elif sign in "$-":
            x, y = 0, y + 6 * (sign == "-")
        else:
            assert "?" <= sign <= "~"
            start, x = x, x + int(count or 1)
            assert x <= int(width)
            for bit in range(6):
                if (ord(sign) - 63) >> bit & 1:
                    pixels[y + bit, start:x] = colour
    return pixels


class GraphicsTerminal(Terminal):
    def __init__(self, command, kind, size=(80, 24)):
        super().__init__(["env", "-u", "TMUX", "-u", "TERM_PROGRAM", *command], size)
        self.kind, self.times_asked = kind, 0
        self._sixels = np.full((size[1] * DOWN, size[0] * ACROSS, 3), NOTHING)
        self._placed, self._chunks, self._unfinished = {}, [], b""
        self._text, self._stream = self._stream, self
        self._draw_text, self.screen.draw = self.screen.draw, self._draw
        self._text.detach(self.screen)
        self._text.attach(self.screen)  # which looks `draw` up again

    @property
    def pixels(self):
        canvas = self._sixels.copy()
        for place, pixels in self._placed.values():
            canvas[place] = pixels
        return canvas

    @property
    def picture(self):
        """The smallest rectangle that holds all graphics, or None."""
        pixels = self.pixels
        ys, xs = np.nonzero(pixels[..., 0] != NOTHING)
        return pixels[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] if len(ys) else None

    def wait_until(self, condition, patience=30):
        while not condition():
            if not self.read(patience):
                raise TimeoutError(f"It did not come about, on:\n{self.text}")

    def feed(self, output):
        output, self._unfinished = self._unfinished + output, b""
        if found := _UNFINISHED.search(output):
            output, self._unfinished = output[: found.start()], found[0]
        for piece in _OURS.split(output):
            if piece == b"\x1b[c":
                self.times_asked += 1
                self.screen.write_process_input(REPLIES[self.kind])
            elif piece.startswith(b"\x1bP"):
                pixels = read_sixel(piece.decode())
                self._sixels[self._at_cursor(pixels)] = pixels
            elif piece.startswith(b"\x1b_G"):
                self._kitty(piece[3:-2].decode())
            else:
                self._text.feed(piece)

    def _draw(self, text):
        """Text erases sixel, and leaves kitty's graphics."""
        x, y = self.screen.cursor.x * ACROSS, self.screen.cursor.y * DOWN
        self._sixels[y : y + DOWN, x : x + len(text) * ACROSS] = NOTHING
        self._draw_text(text)

    def _at_cursor(self, pixels):
        x, y = self.screen.cursor.x * ACROSS, self.screen.cursor.y * DOWN
        return slice(y, y + pixels.shape[0]), slice(x, x + pixels.shape[1])

    def _kitty(self, command):
        written, _, data = command.partition(";")
        keys = dict(pair.split("=") for pair in written.split(","))
        assert len(data) <= 4096
        if keys.get("a") == "d":
            del self._placed[keys["i"]]
        elif keys.get("a") != "q":
            self._chunks.append((keys, data))
            if keys["m"] == "0":
                file = base64.b64decode("".join(data for _, data in self._chunks))
                pixels = np.asarray(Image.open(io.BytesIO(file)))
                self._placed[self._chunks[0][0]["i"]] = self._at_cursor(pixels), pixels
                self._chunks = []
