"""One line of progress on standard error, for work that turns out to be long."""

import sys
import time

_WAIT_SECONDS = 0.3
_WIDTH = 24


class ProgressLine:
    def __init__(self) -> None:
        self._next_at = time.monotonic() + _WAIT_SECONDS
        self._shown = False

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()

    def __call__(self, doing: str, share: float) -> None:
        if time.monotonic() >= self._next_at and sys.stderr.isatty():
            self._next_at, self._shown = time.monotonic() + 0.1, True
            bar = ("━" * round(share * _WIDTH)).ljust(_WIDTH, "─")
            print(
                f"\r{doing:20} {bar} {share:4.0%}  Ctrl-C cancels",
                end="",
                file=sys.stderr,
                flush=True,
            )

    def clear(self) -> None:
        if self._shown:
            self._shown = False
            print("\r" + " " * (_WIDTH + 44) + "\r", end="", file=sys.stderr, flush=True)
