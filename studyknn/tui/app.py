"""The application: themes, the command palette, and moving between screens."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import Screen
from textual.theme import Theme

from studyknn.model.errors import ReplacedError
from studyknn.services.collection import Collection
from studyknn.services.opening import open_collection
from studyknn.tui.base import places
from studyknn.tui.base.app import BaseApp
from studyknn.tui.base.input_line import Retry
from studyknn.tui.base.page import Page, open_pages
from studyknn.tui.chores import Chores
from studyknn.tui.routes import screen_for
from studyknn.tui.theme import PALETTES, rich_theme, textual_theme
from studyknn.tui.widgets.keys import each_key

# In the palette of every screen.
_PLACES: list[tuple[str, str, places.Place]] = [
    ("Course", "Every lesson, and how far you are", places.Course()),
    ("Quiz", "Practise computed questions", places.PickQuiz()),
    ("Mock exam", "A timed paper, marked at the end", places.Mock()),
    ("Lab", "Play with KNN, kd-trees, LSH and regression", places.Lab()),
    ("Add cards", "Write your own", places.Edit()),
    ("Browse", "Find, edit, move, suspend or delete cards", places.Browse()),
    ("Statistics", "What you know, and what to work on", places.Statistics()),
    ("Readiness", "Your predicted mock score, and what to do next", places.Readiness()),
    ("Mistakes", "What you missed, worked, to try again", places.Mistakes()),
    ("Exam", "Plan toward a date", places.Exam()),
    ("Import", "Markdown, tables, Anki packages or notes", places.Import()),
    ("Export", "Your progress, answers or cards", places.Export()),
]


def _start_collecting_garbage() -> None:
    gc.freeze()  # what is loaded by now stays for good, so need not be looked at again
    gc.set_threshold(2000, 5, 100)  # often and briefly, so that no key waits for it
    gc.enable()


class StudyApp(BaseApp):
    TITLE = "studyknn"
    CSS_PATH = "studyknn.tcss"
    AUTO_FOCUS = None
    ALLOW_SELECT = False  # fields select by themselves; Textual fails on a widget that is closing
    HORIZONTAL_BREAKPOINTS = [(130, "-broad")]
    VERTICAL_BREAKPOINTS = [(32, "-tall")]
    BINDINGS = [
        Binding("ctrl+c", "quit", "Quit", priority=True),
        Binding("ctrl+p,f9", "command_palette", priority=True),
    ]

    def __init__(self, collection: Collection, first: places.Place | None = None) -> None:
        # Set any later, the theme would have the stylesheet parsed and applied a second time.
        self.set_reactive(BaseApp.theme, collection.settings.theme)
        super().__init__()
        self._chores = Chores(self)
        self._use(collection)
        self._first = first or places.Home()
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        self._use_theme(collection.settings.theme)

    def get_theme(self, theme_name: str) -> Theme:
        """Textual asks for it before any can be registered."""
        return textual_theme(theme_name)

    def on_mount(self) -> None:
        self.open(self._first)
        if not self.is_headless:
            self.set_timer(0.2, _start_collecting_garbage)
        if os.name == "posix" and not self.is_headless:
            # An orderly end folds SQLite's side files back in, so that the collection is one file.
            for ending in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(ending, self._end_now, ending)
        self._chores.start()
        self.set_interval(1, self.notice_a_restore)

    def on_unmount(self) -> None:
        self.collection.close()  # after a restore, it is not the one that the caller will close

    def notice_a_restore(self) -> None:
        """Start again from home if the collection was replaced, keeping any unsaved text."""
        with suppress(ReplacedError):
            self.collection.database.require_same_file()
            return
        # Whatever still holds the old object can write nothing more.
        self.collection.close()
        self._use(open_collection(self.collection.database.path, self.collection.clock))
        drafts = [page.reopened() for page in open_pages(self)]
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.open(places.Home())
        for draft in filter(None, drafts):
            self.push_screen(draft)
        self.notices.show(
            "The collection was restored or replaced, so this window has started afresh.", "warning"
        )

    def _use(self, collection: Collection) -> None:
        self.collection = collection
        collection.database.wait_briefly_on_this_thread()

    def _end_now(self, ending: int) -> None:
        if ending == signal.SIGHUP:  # the terminal is gone, and writing to it would fail
            for stream in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self.exit(return_code=128 + ending)

    def open(self, place: places.Place, *, replace: bool = False) -> None:
        screen = screen_for(place, self.collection)
        if replace:
            self.switch_screen(screen)
        elif type(screen) is not type(self.screen):
            self.push_screen(screen)

    def wait_for_lock(self, retry: Retry) -> None:
        from studyknn.tui.dialogs.busy import BusyDialog

        self.push_screen(BusyDialog(retry))

    def plan_again(self) -> None:
        self._chores.plan.request()

    async def action_quit(self) -> None:
        """Any screen with unsaved text asks first."""
        go: Callable[[], None] = self.exit
        for page in open_pages(self):
            go = partial(page.leave, go)
        go()

    def action_command_palette(self) -> None:
        from studyknn.tui.dialogs.palette import Palette

        # A dialog is answered first: a command run from it would act on the screen below.
        if isinstance(self.screen, Page):
            self.push_screen(Palette(self.get_system_commands(self.screen)))

    def action_switch_theme(self) -> None:
        name = "light" if self.theme == "dark" else "dark"
        if self.collection.database.writable:
            self.collection.set("theme", name)
        self._use_theme(name)

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        run = self.run_action
        for key in each_key(screen.KEYS if isinstance(screen, Page) else ()):
            if key.command and screen.check_action(key.action.partition("(")[0], ()):
                yield SystemCommand(*key.command, partial(run, key.action, screen))
        for title, purpose, place in _PLACES:
            yield SystemCommand(title, purpose, partial(self.attempt, partial(self.open, place)))
        yield SystemCommand("Switch theme", "Between light and dark", partial(run, "switch_theme"))
        yield SystemCommand("Help", "The keys of this screen", partial(run, "help", screen))
        yield SystemCommand("Quit", "Every answer is already saved", self.action_quit)

    def _use_theme(self, name: str) -> None:
        self.console.push_theme(rich_theme(name, colour=not self.no_color))
        self.theme = name
