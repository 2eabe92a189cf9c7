"""What every screen that shows a session has: a card on a sheet, and ways to answer it."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from studyknn.model.errors import StaleCardError
from studyknn.questions.choice import ChoiceQuestion, Picked
from studyknn.services.study.session import Phase, Session
from studyknn.tui.base import places
from studyknn.tui.base.choice_sheet import CHOICE_KEYS, ChoiceSheet, choice_bar
from studyknn.tui.base.input_line import this_moment
from studyknn.tui.base.page import Page
from studyknn.tui.guard import caught_by
from studyknn.tui.render import choice_text
from studyknn.tui.widgets.bars import Buttons
from studyknn.tui.widgets.keys import Button, Key, Keys
from studyknn.wording import printable

# Loaded with the first question: NumPy and pydantic would double the time to the first card.
if TYPE_CHECKING:
    from studyknn.figures.shapes import Setup
    from studyknn.questions.exercise import Exercise
    from studyknn.tui.widgets.answer_panel import AnswerPanel, Field

CHECK = Key("enter", label="check", help="check")
NEXT_PART = Key("tab", label="next part", help="In a computed question: next part")
HINT = Key("ctrl+t,f2", "hint", "hint", "Hint", priority=True)
GIVE_UP = Key("ctrl+g,f4", "give_up", "give up", "give up. So do f2 and f4", priority=True)
LAB = Key(
    "l",
    "lab",
    "lab",
    "open this in the lab",
    command=("Open in the lab", "Play with this card's picture"),
)
SCROLL = Key("", label="scroll", shown="j k")
_CHECK_PICKS = Key("enter", "check_picks", "Check")
ANSWER_BAR = [CHECK, NEXT_PART, HINT, GIVE_UP]
STUDY_KEYS: Keys = [
    [NEXT_PART, CHECK],
    CHOICE_KEYS,
    [HINT, GIVE_UP],
    [
        Key("j,down", "scroll(2)", help="Scroll down"),
        Key("k,up", "scroll(-2)", help="scroll up"),
        LAB,
    ],
    Key("pagedown", "scroll(12)", priority=True),
    Key("pageup", "scroll(-12)", priority=True),
]


class StudyScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.sheet = ChoiceSheet(classes="box roomy")
        self.buttons = Buttons()
        self._panel: AnswerPanel | None = None

    def body(self) -> Iterable[Widget]:
        return self.sheet, self.buttons

    @property
    def typing(self) -> bool:
        return self._panel is not None and self._panel.display

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "give_up" and self.sheet.choosing:
            return True
        if action in ("hint", "give_up"):
            return self.typing and self.session.exercise is not None
        # These keys are part of the answer, and the lab would give it away.
        answering = self.typing or self.sheet.choosing
        return not (answering and action in ("advance", "grade", "another", "lab"))

    async def next_card(self, notice: str = "") -> None:
        self.say(notice)
        with caught_by(self.show_failure):
            if self.session.next():
                await self.show_question()
            else:
                self.show_finish()
        self.shown_at = this_moment()

    async def show_question(self) -> None:
        raise NotImplementedError

    def show_next_steps(self) -> None:
        """The buttons and keys for a question that has been marked."""
        raise NotImplementedError

    def show_finish(self) -> None:
        raise NotImplementedError

    def show_failure(self, error: BaseException) -> None:
        """In the card's place, since the same card would come first next time."""
        self.close_fields()
        self.sheet.show([Text(self.app.explain(error), "bad"), Text(), Text(self.failure_advice())])
        self.buttons.set([])

    def failure_advice(self) -> str:
        return "Press space to try again."

    @asynccontextmanager
    async def moving_on_if_stale(self) -> AsyncIterator[None]:
        try:
            yield
        except StaleCardError:
            await self.next_card()
            raise

    def say(self, notice: str) -> None:
        self.sheet.border_subtitle = Content(notice)

    async def open_fields(self, fields: Sequence["Field"]) -> None:
        from studyknn.tui.widgets.answer_panel import AnswerPanel

        if self._panel is None:
            self._panel = AnswerPanel()
            await self.query_one("#page").mount(self._panel, after=self.sheet)
        self.buttons.display = False
        self._panel.ask(fields)

    def close_fields(self) -> None:
        if self._panel:
            self._panel.put_away()
            self.buttons.display = True

    async def show_exercise(self, exercise: "Exercise") -> None:
        from studyknn.tui.render import problem_text
        from studyknn.tui.widgets.answer_panel import Field

        self.sheet.show(problem_text.question(exercise.problem))
        await self.open_fields(
            [
                Field(part.name, part.label, part.form.expects, partial(problem_text.echo, part))
                for part in exercise.problem.parts
            ]
        )

    def show_choice(self, question: ChoiceQuestion, other_keys: Sequence[Key]) -> None:
        """`other_keys` are for the bar. The sheet takes the options' letters from the screen."""
        self.close_fields()
        self.sheet.ask(question)
        buttons = [Button(GIVE_UP._replace(shown="^g"), "Give up")]
        if not question.single:
            buttons.insert(0, Button(_CHECK_PICKS, default=True))
        self.buttons.set(buttons)
        self.key_bar.set([*choice_bar(question), *other_keys])

    def action_check_picks(self) -> None:
        self.sheet.action_confirm()

    def on_choice_sheet_changed(self) -> None:
        self.say("")

    async def on_choice_sheet_confirmed(self, event: ChoiceSheet.Confirmed) -> None:
        if event.picked is None:
            self.say("Nothing is picked yet")
        else:
            await self.app.attempt(partial(self._choose, event.question, event.picked))

    async def _choose(self, question: ChoiceQuestion, picked: Picked) -> None:
        # A pick that had to wait means nothing once the options have been drawn again.
        if self.sheet.choosing and self.session.choice and self.session.choice.question is question:
            async with self.moving_on_if_stale():
                self.session.choose(picked)
            self._show_reasons()

    async def on_answer_panel_submitted(self, event: "AnswerPanel.Submitted") -> None:
        if self.typing:
            await self.app.attempt(partial(self.submit, event.typed))

    async def submit(self, typed: dict[str, str]) -> None:
        async with self.moving_on_if_stale():
            self.session.submit(typed)
        self._show_marks()

    async def action_give_up(self) -> None:
        async with self.moving_on_if_stale():
            self.session.give_up()
        if self.session.choice:
            self._show_reasons()
        else:
            self._show_marks()

    def action_hint(self) -> None:
        self.session.hint()
        if self._panel and self.session.exercise and (hint := self.session.exercise.hint):
            self._panel.advise(Text.assemble(("Hint  ", "heading"), hint.text))

    def action_lab(self) -> None:
        self.app.open(places.Lab(self.lab_setup()))

    def lab_setup(self) -> "Setup | None":
        from studyknn.figures.shapes import setup_for

        if (exercise := self.session.exercise) is None:
            return None
        figure = exercise.problem.picture(True)
        return (figure and figure.setup) or setup_for(exercise.givens.topic)

    def _show_reasons(self) -> None:
        assert self.session.choice is not None
        question, picked = self.session.choice.question, self.session.choice.picked
        self.sheet.show(choice_text.marked(question, picked), choice_text.verdict(question, picked))
        self.say("")
        self.show_next_steps()
        self.shown_at = this_moment()  # a letter pressed twice is not the card's key of that name

    def _show_marks(self) -> None:
        from studyknn.questions.marking import Verdict
        from studyknn.tui.render import problem_text

        exercise, panel = self.session.exercise, self._panel
        assert exercise is not None and panel is not None
        if self.session.phase is Phase.MARKED:
            self.close_fields()
            self.show_next_steps()
            self.sheet.show(problem_text.working(exercise.problem), problem_text.verdicts(exercise))
            self.say(problem_text.outcome(exercise))
        elif exercise.unreadable:
            name, reason = next(iter(exercise.unreadable.items()))
            panel.advise(
                Text.assemble((printable(reason), "hard"), (" This costs nothing.", "muted"))
            )
            panel.flag({}, focus=name)
        else:
            marks = exercise.marks
            missed = next(name for name in marks if marks[name].verdict is not Verdict.CORRECT)
            panel.advise(Text.assemble((marks[missed].feedback, "hard"), " Try once more."))
            panel.flag({name: problem_text.SIGNS[marks[name].verdict] for name in marks}, missed)
