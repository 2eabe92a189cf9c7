"""A lesson's pages, with each worked example shown a step at a time."""

from collections.abc import Iterable
from contextlib import suppress

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from studyknn.model.errors import BusyError
from studyknn.model.lessons import Milestone
from studyknn.services.course import lessons, milestones
from studyknn.services.course.examples import solved
from studyknn.services.course.practice import LessonPractice
from studyknn.tui.base import places
from studyknn.tui.base.page import BACK, HELP, Page
from studyknn.tui.course.lesson_questions import LessonQuestions
from studyknn.tui.render.lesson_text import page_text
from studyknn.tui.widgets.bars import Buttons
from studyknn.tui.widgets.keys import Button, Key
from studyknn.tui.widgets.sheet import Sheet

_ON = Key("space,enter,right", "forward", help="The next step or page", priority=True)
_RETURN = Key("left,backspace", "backward", "previous", "The page before", shown="←")
_TEST = Key("t", "test", "I know this: test me", "Go straight to the lesson's own questions")
_LEAVE = BACK._replace(help="Leave the lesson, or skip it in a review")


class LessonPages(Page):
    ABOUT = (
        "A few pages, and then questions of your own. The daily review opens each lesson before "
        "its first card; `studyknn config lessons off` stops that."
    )
    KEYS = [
        _ON,
        _RETURN,
        _TEST,
        _LEAVE,
        [Key("j,down", "scroll(2)", help="Scroll, in a small window"), Key("k,up", "scroll(-2)")],
    ]

    def __init__(self, place: places.Lesson) -> None:
        super().__init__()
        self._place = place
        self.lesson = lessons.find(place.name)
        self.page_index = 0
        self.steps_shown = 0
        self.sheet = Sheet(classes="box roomy")
        self._buttons = Buttons()

    def body(self) -> Iterable[Widget]:
        return self.sheet, self._buttons

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action == "test" and self._place.to_look_up)

    def on_mount(self) -> None:
        leave = _LEAVE._replace(label="skip the lesson") if self._place.before_its_cards else _LEAVE
        test = [] if self._place.to_look_up else [_TEST]
        self.key_bar.set([_RETURN, *test, leave, HELP])
        self._show()
        if not self._place.to_look_up:
            with self.app.reporting(), suppress(BusyError):  # at worst, it is offered once more
                milestones.reach(self.app.collection, Milestone.LESSON_OPENED, self.lesson.name)

    @property
    def _steps(self) -> int:
        example = self.lesson.pages[self.page_index].worked_example
        return len(solved(example).steps) if example else 0

    @property
    def _on_last_page(self) -> bool:
        return self.page_index == len(self.lesson.pages) - 1

    def action_forward(self) -> None:
        if self.steps_shown < self._steps:
            self.steps_shown += 1
            self._show()
        elif not self._on_last_page:
            self.page_index, self.steps_shown = self.page_index + 1, 0
            self._show()
        elif self._place.to_look_up:
            self.app.go_back()
        else:
            self._start_questions(has_read=True)

    def action_backward(self) -> None:
        if self.steps_shown:
            self.steps_shown -= 1
        elif self.page_index:
            self.page_index -= 1
            self.steps_shown = self._steps
        self._show()

    def action_test(self) -> None:
        self._start_questions(has_read=False)

    def _start_questions(self, *, has_read: bool) -> None:
        practice = LessonPractice(self.app.collection, self.lesson, has_read=has_read)
        self.app.switch_screen(LessonQuestions(practice, self._place))

    def _show(self) -> None:
        lesson, number = self.lesson, self.page_index + 1
        page, pages = lesson.pages[self.page_index], len(lesson.pages)
        status = Text(f"page {number} of {pages}", "muted")
        self.title_bar.set(f"Lesson {lesson.number}: {lesson.title}", status, number / (pages + 1))
        self.sheet.border_title = Content(page.heading)
        self.sheet.show(page_text(page, self.steps_shown))
        self._buttons.set([Button(_ON, self._next_label(), default=True)])
        self.set_timer(0.1, self._prepare_next_page)

    def _prepare_next_page(self) -> None:
        """Its figure or example is worked out and kept while this page is read."""
        if not self._on_last_page:
            page_text(self.lesson.pages[self.page_index + 1], 0)

    def _next_label(self) -> str:
        if self.steps_shown < self._steps:
            return f"Show step {self.steps_shown + 1} of {self._steps}"
        if not self._on_last_page:
            return "Next page"
        return "Close" if self._place.to_look_up else "Your turn"
