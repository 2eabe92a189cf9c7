"""The app as a screen knows it: the collection, input in order, and failures as messages."""

import os
import signal
from abc import abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, TypeVar

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.worker import WorkerFailed

from studyknn.model.errors import BusyError, ReplacedError, UserError
from studyknn.model.system_errors import explanation
from studyknn.services.collection import Collection
from studyknn.tui import advice
from studyknn.tui.base import places
from studyknn.tui.base.input_line import InputLine, Retry, this_moment
from studyknn.tui.base.notices import Notices
from studyknn.tui.guard import Guarded, caught_by
from studyknn.wording import one_line, printable

if TYPE_CHECKING:
    from studyknn.tui.pictures.gallery import Gallery

T = TypeVar("T")


class BaseApp(Guarded, App[None]):
    """What needs to know the screens is left to `StudyApp`."""

    collection: Collection

    def __init__(self) -> None:
        # Without ANSI colours Textual answers NO_COLOR with shades of grey, which are colours too.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.inputs = InputLine(self, self._apply_input)
        self.faults: deque[BaseException] = deque(maxlen=100)  # errors that nothing foresaw
        self.notices = Notices(self)
        self._gallery: Gallery | None = None

    def gallery(self) -> "Gallery":
        """Made on first need, so that a collection without pictures pays nothing for them."""
        if self._gallery is None:
            from studyknn.tui.pictures.gallery import Gallery

            self._gallery = Gallery(self, lambda: self.collection)
        return self._gallery

    def get_driver_class(self) -> type[Driver]:
        usual = super().get_driver_class()
        if usual.__name__ != "LinuxDriver":
            return usual
        from studyknn.tui.pictures.driver import AskingDriver

        return AskingDriver

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual has no public hook that tells which cells it is writing."""
        if self._gallery:
            renderable = self._gallery.added_to(renderable)
        super()._display(screen, renderable)

    def on_resize(self) -> None:
        if self._gallery:
            self._gallery.measure_cells()

    def on_unmount(self) -> None:
        if self._gallery:
            self._gallery.close()

    @abstractmethod
    def open(self, place: places.Place, *, replace: bool = False) -> None: ...

    @abstractmethod
    def wait_for_lock(self, retry: Retry) -> None: ...

    @abstractmethod
    def notice_a_restore(self) -> None: ...

    @abstractmethod
    def plan_again(self) -> None:
        """Bring an exam's plan up to date on another thread. Pages hear of it as `plan_changed`."""

    def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.open(places.Home(), replace=True)

    async def on_event(self, event: events.Event) -> None:
        if InputLine.takes(event):
            self.inputs.add(event)
        else:
            await super().on_event(event)

    async def _apply_input(self, event: events.Event) -> None:
        with self.reporting():
            if isinstance(event, Retry):
                await self.attempt(event.work)
            else:
                await super().on_event(event)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        """Every key's and click's action passes through here."""
        run = partial(super().run_action, *arguments, **options)
        return await self.attempt(run) is not False

    async def attempt(self, work: Callable[[], Any]) -> Any:
        """Do the work, or say why not. If the collection is locked, wait and do it again."""
        began = this_moment()
        with self.reporting():
            try:
                result = work()
                return await result if isawaitable(result) else result
            except BusyError:
                self.wait_for_lock(Retry(work, self.screen, began))
        return None

    def reporting(self) -> AbstractContextManager[None]:
        """Show any error as a message, and skip the rest of the block."""
        return caught_by(self.report)

    def report(self, error: BaseException) -> None:
        if isinstance(error, ReplacedError):
            self.call_later(self.notice_a_restore)
            return
        self.call_later(self.notices.show, self.explain(error))  # this may be another thread

    def explain(self, error: BaseException) -> str:
        sentence = advice.explain(error) if isinstance(error, UserError) else explanation(error)
        if sentence is None:
            self.faults.append(error)
            cause = one_line(f"{type(error).__name__}: {error}")[:200]
            sentence = f"That failed through a fault in studyknn ({cause}). Earlier work is saved."
        return printable(sentence)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own ends the program on a failure in a timer, a worker or a callback."""
        if self.is_running and len(self.screen_stack) > 1:
            self.report(error.error if isinstance(error, WorkerFailed) else error)
        else:
            super()._handle_exception(error)

    def outside(self, work: Callable[[], T]) -> T:
        """Give the terminal to another program, such as an editor, while the work runs."""
        failures: list[BaseException] = []
        # Ctrl+C is meant for that program. A handler, unlike SIG_IGN, is not passed on to it.
        before = signal.signal(signal.SIGINT, lambda *_: None)
        # An error raised from inside would leave the screen suspended.
        with self.suspend(), caught_by(failures.append):
            result = work()
        signal.signal(signal.SIGINT, before)
        if failures:
            raise failures[0]
        return result
