"""What every screen that shows a session has: a card on a sheet, and ways to answer it."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from studyknn.model.cards import Card
from studyknn.model.errors import StaleCardError
from studyknn.questions.choice import ChoiceQuestion, Picked
from studyknn.services.study.session import Phase, Session
from studyknn.tui.base import places
from studyknn.tui.base.choice_sheet import CHOICE_KEYS, ChoiceSheet, choice_bar
from studyknn.tui.base.input_line import this_moment
from studyknn.tui.base.lesson_key import LESSON, lesson_of
from studyknn.tui.base.page import Page
from studyknn.tui.guard import caught_by
from studyknn.tui.render import choice_text
from studyknn.tui.widgets.bars import Buttons
from studyknn.tui.widgets.keys import Button, Key, Keys

# Loaded with the first question: NumPy and pydantic would double the time to the first card.
if TYPE_CHECKING:
    from studyknn.figures.shapes import Setup
    from studyknn.questions.exercise import Exercise
    from studyknn.tui.widgets.answer_panel import AnswerPanel, Field

CHECK = Key("enter", label="check", help="check")
NEXT_PART = Key("tab", label="next part", help="In a computed question: next part")
HINT = Key("ctrl+t,f2", "hint", "hint", "Next hint", priority=True)
WALK = Key("ctrl+s,f3", "walk", "walk me through", "walk through it", priority=True)
GIVE_UP = Key("ctrl+g,f4", "give_up", "give up", "give up. Or f2 f3 f4", priority=True)
LAB = Key(
    "l",
    "lab",
    "lab",
    "open this in the lab",
    command=("Open in the lab", "Play with this card's picture"),
)
SCROLL = Key("", label="scroll", shown="j k")
_CHECK_PICKS = Key("enter", "check_picks", "Check")
STUDY_KEYS: Keys = [
    [NEXT_PART, CHECK],
    CHOICE_KEYS,
    [HINT, WALK, GIVE_UP],
    LESSON,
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
        self._other_keys: Sequence[Key] = ()
        self._offered_lesson: places.Lesson | None = None

    def body(self) -> Iterable[Widget]:
        return self.sheet, self.buttons

    @property
    def typing(self) -> bool:
        return self._panel is not None and self._panel.display

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "give_up" and self.sheet.choosing:
            return True
        if action in ("hint", "walk", "give_up"):
            exercise = self.session.exercise
            return self.typing and exercise is not None and (action != "walk" or not exercise.walk)
        # These keys are part of the answer, and the lab would give it away.
        answering = self.typing or self.sheet.choosing
        return not (answering and action in ("advance", "grade", "another", "lab"))

    async def next_card(self, notice: str = "") -> None:
        self.say(notice)
        self._offered_lesson = None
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

    async def show_exercise(self, exercise: "Exercise", other_keys: Sequence[Key]) -> None:
        """`other_keys` are for the bar, after those for help."""
        from studyknn.tui.base import exercise_view

        self._other_keys = other_keys
        if exercise.walk:
            help_keys = [HINT._replace(label="show this step")]
        else:
            help_keys = [HINT, WALK] if exercise.can_be_walked else [HINT]
        self.key_bar.set([*help_keys, GIVE_UP, *other_keys])
        exercise_view.show_question(exercise, self.sheet)
        await self.open_fields(exercise_view.fields(exercise))
        assert self._panel is not None
        exercise_view.show_advice(exercise, self._panel)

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
        before = self.session.exercise
        async with self.moving_on_if_stale():
            self.session.submit(typed)
        await self._show_marks(before)

    async def action_give_up(self) -> None:
        async with self.moving_on_if_stale():
            self.session.give_up()
        if self.session.choice:
            self._show_reasons()
        else:
            await self._show_marks()

    async def action_hint(self) -> None:
        from studyknn.tui.base import exercise_view

        before, panel = self.session.exercise, self._panel
        assert panel is not None
        async with self.moving_on_if_stale():
            self.session.hint(panel.typed)
        if (exercise := self.session.exercise) and not exercise.walk:
            exercise_view.show_hint(exercise, self.sheet, panel)
        else:
            await self._show_marks(before)

    async def action_walk(self) -> None:
        before = self.session.exercise
        assert self._panel is not None
        self.session.walk_through(self._panel.typed)
        await self._show_marks(before)

    def action_lesson(self) -> None:
        if card := self.session.card:
            place = self._offered_lesson or self.lesson_to_look_up(card)
            self.session.looked_up()
            self.app.open(place)

    def lesson_to_look_up(self, card: Card) -> places.Lesson:
        return lesson_of(card)

    def offer_a_lesson(self) -> None:
        from studyknn.services.course.way_back import lesson_to_revisit

        last = self.session.answers[-1]
        if last.missed and (lesson := lesson_to_revisit(self.session.collection, last.card)):
            self._offered_lesson = places.Lesson(lesson.name)
            self.say(f"Missed twice running. “{lesson.title}” should help")
            self.buttons.add(Button(LESSON._replace(shown="^l"), f"Take lesson {lesson.number}"))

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
        self.offer_a_lesson()
        self.shown_at = this_moment()  # a letter pressed twice is not the card's key of that name

    async def _show_marks(self, before: "Exercise | None" = None) -> None:
        """What has become of the question since it was as `before`."""
        from studyknn.tui.base import exercise_view

        exercise, panel = self.session.exercise, self._panel
        assert exercise is not None and panel is not None
        if self.session.phase is Phase.MARKED:
            self.close_fields()
            exercise_view.show_working(exercise, self.sheet)
            self.show_next_steps()
            self.offer_a_lesson()
        elif exercise.walk and not (before and before.walk and before.walk.at == exercise.walk.at):
            await self.show_exercise(exercise, self._other_keys)
        else:
            exercise_view.show_advice(exercise, panel)
