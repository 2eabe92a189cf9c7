"""Textual's driver for Linux and macOS, able to ask the terminal about graphics."""

import fcntl
import os
import struct
import termios
from codecs import getincrementaldecoder
from collections.abc import Callable
from select import select
from threading import current_thread
from typing import TYPE_CHECKING

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

if TYPE_CHECKING:
    from studyknn.tui.pictures.abilities import Replies


class AskingDriver(LinuxDriver):
    replies: "Replies | None" = None  # set before the first question
    before_leaving: Callable[[], str] | None = None  # gives the last thing to write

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
        # A closed terminal sends SIGCONT, at which Textual starts a second such thread.
        while not is_last and self._key_thread is current_thread():
            is_last = self.exit_event.is_set()  # one more turn keeps a late reply from the shell
            if select([self.fileno], [], [], 0.05)[0]:
                text = decoder.decode(os.read(self.fileno, 4096))
                keys = self.replies.keys_in(text) if self.replies else text
            else:
                keys = self.replies.keys_after_a_pause() if self.replies else ""
            for message in [*(parser.feed(keys) if keys else ()), *parser.tick()]:
                self.process_message(message)
