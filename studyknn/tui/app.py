"""The application: themes, the command palette, and moving between screens."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen
from textual.worker import get_current_worker

from studyknn.model.errors import UserError
from studyknn.model.wording import printable
from studyknn.services.collection import Collection
from studyknn.tui.theme import PALETTES, rich_theme, textual_theme

T = TypeVar("T")

_HOME = "home.HomeScreen"


# Screens that can be opened from anywhere.
PLACES = {
    "quiz": ("quiz_picker.QuizPicker", "Quiz", "Practise computed questions"),
    "lab": ("lab.LabScreen", "Lab", "Play with KNN, kd-trees and LSH"),
    "add": ("editor.Editor", "Add cards", "Write your own"),
    "browse": ("browser.Browser", "Browse", "Find, edit, move, suspend or delete cards"),
    "statistics": ("statistics.Statistics", "Statistics", "What you know, and what to work on"),
    "exam": ("exam.ExamDialog", "Exam", "Plan toward a date"),
    "import": ("importer.Importer", "Import", "Markdown, tables, Anki packages or notes"),
    "export": ("exporter.Exporter", "Export", "Your progress, answers or cards"),
}


class StudyApp(App[None]):
    TITLE = "studyknn"
    CSS_PATH = "studyknn.tcss"
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-broad")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [Binding("ctrl+c", "quit", "Quit", priority=True)]

    def __init__(self, collection: Collection, first: str = _HOME, *arguments: Any) -> None:
        """`first` names the opening screen as module.Class, to be made with the arguments."""
        # Without ANSI colours Textual answers NO_COLOR with shades of grey, which are colours too.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.collection = collection
        self._first = partial(_screen_class(first), *arguments)
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        self._use_theme(collection.settings.theme)

    def on_mount(self) -> None:
        self.push_screen(self._first())
        if os.name == "posix" and not self.is_headless:
            # An orderly end folds SQLite's side files back in, so that the collection is one file.
            for ending in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(ending, self._end_now, ending)
        # Neither may delay the first card, so both wait for it and then run on other threads.
        for chore, seconds in ((self.plan_in_background, 0.3), (self._back_up_daily, 2)):
            self.set_timer(seconds, chore)
            self.set_interval(600, chore)

    def _end_now(self, ending: int) -> None:
        if ending == signal.SIGHUP:  # the terminal is gone, and writing to it would fail
            for stream in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self.exit(return_code=128 + ending)

    def plan_in_background(self) -> None:
        def plan() -> None:
            from studyknn.services import exam

            with self.reporting():
                if exam.plan_again(self.collection, lambda *_: _stop_if_quitting()):
                    self.call_later(self._plan_changed)

        if not any(worker.group == "plan" for worker in self.workers):
            self.run_worker(plan, group="plan", thread=True)

    def _plan_changed(self) -> None:
        for screen in self.screen_stack:
            if hasattr(screen, "plan_changed"):
                screen.plan_changed()

    def _back_up_daily(self) -> None:
        def back_up() -> None:
            with self.reporting():
                self.collection.back_up_daily(_stop_if_quitting)

        self.run_worker(back_up, thread=True)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a user's error as a message, and skip the rest of the block."""
        try:
            yield
        except UserError as error:
            self.notify(printable(str(error)), severity="error", markup=False, timeout=8)

    def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.switch_screen(_screen_class(_HOME)())

    def outside(self, work: Callable[[], T]) -> T:
        """Give the terminal to another program, such as an editor, while the work runs."""
        failure = None
        with self.suspend():
            try:
                result = work()
            except UserError as error:  # raised from inside, it would leave the screen suspended
                failure = error
        if failure:
            raise failure
        return result

    async def action_quit(self) -> None:
        """Any screen with unsaved text asks first."""
        guards = [screen.leave for screen in self.screen_stack if hasattr(screen, "leave")]
        if guards:
            guards[-1](self.exit)
        else:
            self.exit()

    def action_open(self, place: str, *arguments: Any) -> None:
        screen = _screen_class(PLACES[place][0])
        if not isinstance(self.screen, screen):
            with self.reporting():
                self.push_screen(screen(*arguments))

    def action_switch_theme(self) -> None:
        name = "light" if self.theme == "dark" else "dark"
        self._use_theme(name)
        with self.reporting():
            self.collection.set("theme", name)

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        for binding in Binding.make_bindings(screen.BINDINGS):
            action = binding.action.partition("(")[0]
            if binding.tooltip and screen.check_action(action, ()):
                run = partial(self.run_action, binding.action, screen)
                yield SystemCommand(binding.description, binding.tooltip, run)
        for place, (_, title, purpose) in PLACES.items():
            yield SystemCommand(title, purpose, partial(self.action_open, place))
        yield SystemCommand("Switch theme", "Between light and dark", self.action_switch_theme)
        yield SystemCommand(
            "Help", "The keys of this screen", partial(self.run_action, "help", screen)
        )
        yield SystemCommand("Quit", "Every answer is already saved", self.action_quit)

    def _use_theme(self, name: str) -> None:
        self.console.push_theme(rich_theme(name, colour=not self.no_color))
        self.theme = name


def _stop_if_quitting() -> None:
    if get_current_worker().is_cancelled:
        raise UserError("That was put off until next time.")


def _screen_class(name: str) -> type[Screen[Any]]:
    """Imported when it is first wanted, so that no screen slows the launch of another."""
    module, _, class_name = name.partition(".")
    return getattr(import_module(f"studyknn.tui.screens.{module}"), class_name)
