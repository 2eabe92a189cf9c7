"""Long work on another thread, with its progress, a way to cancel, and then its report."""

import asyncio
from collections.abc import Callable, Iterable

from rich.console import Group
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.text import Text

from studyknn.model.errors import UserError
from studyknn.model.progress import Progress
from studyknn.tui.base.dialog import Dialog
from studyknn.tui.guard import caught_by
from studyknn.tui.widgets.keys import Key
from studyknn.wording import printable

_MOST_LINES = 500
_CANCEL, _CLOSE = Key("escape", "cancel", "cancel"), Key("enter", "close", "close")


class Working(Dialog[None]):
    KEYS = [_CANCEL, _CLOSE]

    def __init__(self, title: str, work: Callable[[Progress], Iterable[str]]) -> None:
        super().__init__(title, [Text("Starting"), Text()])
        self.key_bar.set([_CANCEL])
        self._work = work
        self._doing, self._share = "Starting", 0.0
        self._spinner = Spinner("dots", style="accent")
        self._cancelled = self._finished = False

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.1, self._show_progress)
        self.run_worker(self._run())

    def on_unmount(self) -> None:
        self._cancelled = True

    def action_cancel(self) -> None:
        self._cancelled = True
        self.action_close()

    def action_close(self) -> None:
        if self._finished:
            self.dismiss()

    def _progress(self, doing: str, share: float) -> None:
        if self._cancelled:
            raise UserError("Cancelled. What was unfinished has left no trace.")
        self._doing, self._share = doing, share

    def _show_progress(self) -> None:
        self._spinner.update(text=Text(self._doing))
        self.sheet.show([Group(self._spinner, ProgressBar(1, self._share))])

    async def _run(self) -> None:
        lines: list[Text] = []
        with caught_by(lambda error: lines.append(Text(self.app.explain(error), "bad"))):
            await asyncio.to_thread(
                lambda: lines.extend(Text(printable(line)) for line in self._work(self._progress))
            )
        self._ticker.stop()
        self._finished = True
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = [Text(f"… and {len(lines) - _MOST_LINES:,} more lines.")]
        self.sheet.show(lines)
        self.sheet.refresh(layout=True)
        self.key_bar.set([_CLOSE])
