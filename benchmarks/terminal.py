"""Runs a program in a pseudo-terminal, and times what appears on its screen. POSIX only."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path

import pyte


def _take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job passes it down ignored


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._ours, theirs = os.openpty()
        self.screen.write_process_input = lambda reply: os.write(self._ours, reply.encode())
        columns, rows = size
        # With a size in pixels too, which programs that show images would otherwise wait for.
        fcntl.ioctl(
            theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, columns * 9, rows * 18)
        )
        self._started = self._last_output = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment},
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        lines = (self.screen.buffer[row] for row in range(self.screen.lines))
        return "\n".join(
            "".join(line[at].data for at in range(self.screen.columns)) for line in lines
        )

    @property
    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    @property
    def cpu_seconds(self):
        """Of its main thread so far. Other programs on the machine hardly change this."""
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9

    def hang_up(self):
        if self._ours is not None:
            os.close(self._ours)
            self._ours = None

    def send(self, keys):
        self._started = time.perf_counter()
        os.write(self._ours, keys.encode())

    def wait_for(self, pattern, patience=60):
        """Seconds from the launch, or the last keys, until the screen matches."""
        deadline = time.perf_counter() + patience
        while not re.search(pattern, self.text):
            if not self.read(deadline - time.perf_counter()):
                raise TimeoutError(f"{pattern} did not appear on:\n{self.text}")
        return self._last_output - self._started

    def settle(self, quiet=0.15):
        """Seconds from the last keys to the last output before a silence."""
        output = b""
        while chunk := self._receive(quiet):
            output += chunk  # parsed afterwards, so that parsing holds nothing up
        self._stream.feed(output)
        return self._last_output - self._started

    def read(self, patience):
        """Take in what arrives within the time. Returns whether anything did."""
        output = self._receive(patience)
        self._stream.feed(output)
        return bool(output)

    def _receive(self, patience):
        if not select.select([self._ours], [], [], max(0, patience))[0]:
            return b""
        try:
            output = os.read(self._ours, 1 << 20)
        except OSError:  # how Linux says that the program has ended
            return b""
        self._last_output = time.perf_counter()
        return output
