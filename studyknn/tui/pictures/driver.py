"""Textual's driver for Linux and macOS, able to ask the terminal about graphics."""

import fcntl
import os
import struct
import termios
from codecs import getincrementaldecoder
from collections.abc import Callable
from contextlib import suppress
from select import select
from threading import current_thread
from typing import TYPE_CHECKING, Any, TextIO

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

if TYPE_CHECKING:
    from studyknn.tui.pictures.abilities import Replies


class _Output:
    """A failed write would end Textual's writing thread, and the program would wait for it."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self.fileno = terminal.fileno

    def write(self, text: str) -> None:
        with suppress(OSError):  # the terminal was closed
            self._terminal.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._terminal.flush()


class AskingDriver(LinuxDriver):
    replies: "Replies | None" = None  # set before the first question
    before_leaving: Callable[[], str] | None = None  # gives the last thing to write

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._file: Any = _Output(self._file)

    def resume_application_mode(self) -> None:
        if os.isatty(self.fileno):  # a terminal that closes sends SIGCONT too
            super().resume_application_mode()

    def stop_application_mode(self) -> None:
        if self.before_leaving:
            self.write(self.before_leaving())
        super().stop_application_mode()

    def cell_size(self) -> tuple[int, int] | None:
        """In pixels, if the terminal has told the system."""
        size = fcntl.ioctl(self.fileno, termios.TIOCGWINSZ, bytes(8))
        rows, columns, across, down = struct.unpack("4H", size)
        if 0 < columns <= across and 0 < rows <= down:
            return across // columns, down // rows
        return None

    def run_input_thread(self) -> None:
        """As Textual's, which has no place to take anything out before it is read as keys."""
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
        is_last = False
        # At SIGCONT, Textual starts a second such thread.
        while not is_last and self._key_thread is current_thread():
            is_last = self.exit_event.is_set()  # one more turn keeps a late reply from the shell
            if select([self.fileno], [], [], 0.05)[0]:
                if not (data := os.read(self.fileno, 4096)):
                    return  # the terminal was closed
                text = decoder.decode(data)
                keys = self.replies.keys_in(text) if self.replies else text
            else:
                keys = self.replies.keys_after_a_pause() if self.replies else ""
            for message in [*(parser.feed(keys) if keys else ()), *parser.tick()]:
                self.process_message(message)
