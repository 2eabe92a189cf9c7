"""The quiz: computed questions, marked as you go."""

from rich.text import Text
from textual.content import Content

from studyknn.questions import choice
from studyknn.services.study.quiz import add_another_like_the_last, redo_misses
from studyknn.tui.base.lesson_key import lesson_key_for
from studyknn.tui.base.page import BACK, HELP
from studyknn.tui.base.study_screen import LAB, SCROLL, STUDY_KEYS, StudyScreen
from studyknn.tui.study.quiz_summary import QuizSummary
from studyknn.tui.widgets.keys import Button, Key

_NEXT = Key("enter,space", "advance", help="After marking: next question", priority=True)
_ANOTHER = Key("a", "another", "Another like this", "another like this", priority=True)
_END = BACK._replace(label="end")


class QuizScreen(StudyScreen):
    ABOUT = (
        "Type a number or arithmetic, such as sqrt(13) or 2/3. Input that cannot be read costs "
        "nothing. Answers count as practice, and leave your schedule as it is."
    )
    KEYS = [*STUDY_KEYS, [_NEXT, _ANOTHER]]

    async def on_mount(self) -> None:
        await self.next_card()

    async def action_advance(self) -> None:
        await self.next_card()

    async def action_another(self) -> None:
        if self.session.allowed_grades:
            add_another_like_the_last(self.session)
            await self.next_card()

    def action_back(self) -> None:
        if self.session.answers:
            self.show_finish()
        else:
            self.app.go_back()

    async def show_question(self) -> None:
        self._show_score(len(self.session.answers) + 1)
        lesson_key = lesson_key_for(self.session.card)
        if self.session.choice:
            self.sheet.border_title = Content(choice.TITLE)
            self.show_choice(self.session.choice.question, [_END, *lesson_key, HELP])
            return
        exercise = self.session.exercise
        assert exercise is not None
        self.sheet.border_title = Content(f"{exercise.givens.title} · {exercise.level}")
        await self.show_exercise(exercise, [*lesson_key, _END, HELP.while_typing])

    def show_next_steps(self) -> None:
        label = "Next" if self.session.source.counts.total else "Summary"
        self.buttons.set([Button(_NEXT, label, default=True), Button(_ANOTHER)])
        self.key_bar.set([SCROLL, *lesson_key_for(self.session.card), LAB, _END, HELP])
        self._show_score(len(self.session.answers))

    def show_finish(self) -> None:
        self.close_fields()
        self.app.push_screen(QuizSummary(self.session.answers), self._after_summary)

    async def _after_summary(self, redo: bool | None) -> None:
        if redo:
            self.session = redo_misses(self.session)
            await self.next_card()
        else:
            self.app.go_back()

    def _show_score(self, number: int) -> None:
        answers = self.session.answers
        total = len(answers) + self.session.source.counts.total
        right = sum(not answer.missed for answer in answers)
        status = Text(f"{number} of {total} · {right} right", "muted")
        self.title_bar.set("Quiz", status, len(answers) / total)
