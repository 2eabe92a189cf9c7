"""Review and cram: one card after another, each answer saved before the next card shows."""

import threading
from importlib import import_module
from typing import TYPE_CHECKING

from rich.rule import Rule
from rich.text import Text
from textual.content import Content

from studyknn.markup import spans
from studyknn.markup.faces import faces, is_typed
from studyknn.markup.spans import SpanType
from studyknn.model.cards import Card, Rating, State
from studyknn.model.notes import deck_title
from studyknn.services.course.due_lessons import DueLessons
from studyknn.services.study.review import DueCards
from studyknn.services.study.session import Phase, Session
from studyknn.tui.base import places
from studyknn.tui.base.lesson_key import lesson_key_for
from studyknn.tui.base.study_screen import CHECK, STUDY_KEYS, StudyScreen
from studyknn.tui.guard import caught_by
from studyknn.tui.render import card_text
from studyknn.tui.render.ratings import TINTS, counts_text, wait_text
from studyknn.tui.study import review_keys
from studyknn.tui.widgets.keys import Button, Key
from studyknn.wording import printable

if TYPE_CHECKING:
    from studyknn.figures.shapes import Setup


class ReviewScreen(StudyScreen):
    ABOUT = "Recall the answer, reveal it, then say how it went. Each answer is saved at once."
    KEYS = [
        review_keys.ADVANCE,
        [review_keys.GRADES[Rating.AGAIN], review_keys.GRADES[Rating.HARD]],
        [review_keys.GRADES[Rating.GOOD], review_keys.GRADES[Rating.EASY]],
        review_keys.UNDO,
        [review_keys.EDIT, review_keys.HISTORY, review_keys.OPEN],
        [review_keys.BURY, review_keys.SUSPEND, review_keys.SET_DUE],
        *STUDY_KEYS,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lessons: DueLessons | None = None
        if isinstance(session.source, DueCards):
            self._lessons = DueLessons(session.collection, session.source.deck)
        self._behind_a_lesson = False
        self._is_newcomer = False  # to cards, having come from the first lesson

    async def on_mount(self) -> None:
        await self.next_card()
        if self.session.source.has_computed:
            # Once the first card is up, so that the first computed question need not wait.
            drawing = "studyknn.services.skills.drawing"
            self.set_timer(0.5, threading.Thread(target=import_module, args=[drawing]).start)

    async def on_screen_resume(self) -> None:
        """Another screen may have changed the card."""
        if self._behind_a_lesson:
            if self.is_active:  # the first such message may come after the lesson has opened
                self._behind_a_lesson = False
                await self.next_card()
            return
        with caught_by(self.show_failure):
            if not self.session.reload():
                return
            if self.session.card is None:
                await self.next_card()
            elif self.session.phase is Phase.REVEALED:
                self._show_heading(self.session.card)
                self._show_answer(self.session.card)
            else:
                await self.show_question()

    def plan_changed(self) -> None:
        with self.app.reporting():
            self.session.source.refill()
            self._show_progress()

    async def action_advance(self) -> None:
        card = self.session.card
        if self.session.allowed_grades:
            await self.action_grade(self.session.default_grade)
        elif card and self.session.phase is Phase.ASKING:
            self.session.reveal()
            self._show_answer(card)
        else:
            await self.next_card()

    async def submit(self, typed: dict[str, str]) -> None:
        if self.session.exercise:
            await super().submit(typed)
        elif self.session.card:
            self.session.reveal(typed["answer"])
            self._show_answer(self.session.card)

    async def action_grade(self, number: int) -> None:
        if Rating(number) not in self.session.allowed_grades:
            return
        async with self.moving_on_if_stale():
            self.session.grade(Rating(number))
        is_leech = self.session.made_a_leech()
        await self.next_card("That card is now a leech: try rewording it" if is_leech else "")

    async def action_undo(self) -> None:
        await self.next_card(f"Undid {self.session.undo()}")

    async def action_bury(self) -> None:
        async with self.moving_on_if_stale():
            self.session.bury()
        await self.next_card("Buried until tomorrow; u undoes it")

    async def action_suspend(self) -> None:
        async with self.moving_on_if_stale():
            self.session.suspend()
        await self.next_card("Suspended; u undoes it")

    def action_set_due(self) -> None:
        from studyknn.tui.dialogs.due_date import ask_due_date

        notice = ""

        def set_due(typed: str) -> None:
            nonlocal notice
            notice = f"Due {self.session.set_due(typed)}; u undoes it"

        async def go_on(_: None) -> None:
            if self.session.card is None:
                await self.next_card(notice)

        if self.session.card:
            self.app.push_screen(ask_due_date(set_due), go_on)

    def action_history(self) -> None:
        if self.session.card:
            self.app.open(places.History(self.session.card.id))

    def action_edit(self) -> None:
        if self.session.card:
            self.app.open(places.Edit(self.session.card))

    def action_open_media(self) -> None:
        from studyknn.services.cards import media
        from studyknn.tui import launchers

        if card := self.session.card:
            sides = faces(card.content, card.ordinal)
            revealed = self.session.phase in (Phase.REVEALED, Phase.MARKED)
            shown = f"{sides.revealed}\n{sides.answer}" if revealed else sides.question
            if choice := self.session.choice:
                shown = choice.question.card_text(marked=revealed)
            for file in media.unpack(self.app.collection, shown):
                launchers.view(file)
            self.say("Opened in the system's viewer")

    def lab_setup(self) -> "Setup | None":
        from studyknn.figures import catalogue
        from studyknn.figures.shapes import setup_for

        card = self.session.card
        if self.session.exercise or card is None:
            return super().lab_setup()
        lines = spans.of_type(f"{card.content.front}\n{card.content.back}", SpanType.FIGURE)
        return (catalogue.build(lines[0]).setup if lines else None) or setup_for(card.deck)

    def show_failure(self, error: BaseException) -> None:
        super().show_failure(error)
        if self.session.card:
            self._show_heading(self.session.card)
        self.key_bar.set(review_keys.CARD_BAR)

    def failure_advice(self) -> str:
        return "Edit, bury or suspend this card." if self.session.card else super().failure_advice()

    async def show_question(self) -> None:
        card = self.session.card
        assert card is not None
        if self._lessons and (lesson := self._lessons.before(card)):
            self._behind_a_lesson, self._is_newcomer = True, lesson.number == 1
            self.sheet.show([])
            self.app.open(places.Lesson(lesson.name, before_its_cards=True))
            return
        self._show_heading(card)
        if self.session.exercise:
            await self.show_exercise(
                self.session.exercise, [*lesson_key_for(card), *review_keys.WHILE_TYPING]
            )
            return
        if self.session.choice:
            self.show_choice(
                self.session.choice.question, _with_own_keys(card, review_keys.CHOOSING_BAR)
            )
            return
        self.sheet.show(
            card_text.blocks(faces(card.content, card.ordinal, marked=True).question, "bold")
        )
        if is_typed(card.content, card.ordinal):
            from studyknn.tui.widgets.answer_panel import Field

            self.key_bar.set([CHECK, *review_keys.WHILE_TYPING])
            await self.open_fields(
                [Field("answer", "Answer", "type it, or leave it empty", lambda _: Text())]
            )
            return
        self.close_fields()
        self.buttons.set([Button(review_keys.ADVANCE, "Show answer", default=True)])
        if self._is_newcomer:
            self.say("Answer in your head, and then check")
        self._show_card_keys(card)

    def show_next_steps(self) -> None:
        session, card, now = self.session, self.session.card, self.app.collection.clock.now()
        assert card is not None
        waits = {
            rating: wait_text(after, now, session.source.planned_wait(card, after))
            for rating, after in session.outcomes().items()
        }
        buttons = []
        for rating in session.allowed_grades:
            is_default, key = rating is session.default_grade, review_keys.GRADES[rating]
            if is_default and session.grades_itself:
                key = review_keys.ADVANCE._replace(shown="enter")
            wait = waits.get(rating, "")
            buttons.append(Button(key, rating.name.title(), wait, TINTS[rating], is_default))
        self.buttons.set(buttons)
        self._show_card_keys(card)
        self._show_progress()

    def show_finish(self) -> None:
        from studyknn.tui.study.finish import FinishScreen

        self.close_fields()
        self.sheet.show([])
        self.app.push_screen(FinishScreen(self.session), self._after_finish)

    def _show_heading(self, card: Card) -> None:
        self._show_progress()
        facts = [deck_title(card.deck)]
        if card.schedule.state is State.NEW:
            facts.append("new")
        if card.schedule.level and self.session.exercise:
            facts.append(self.session.exercise.level)
        self.sheet.border_title = Content(" · ".join(facts))

    def _show_card_keys(self, card: Card) -> None:
        keys = review_keys.MARKED_BAR if self.session.grades_itself else review_keys.CARD_BAR
        self.key_bar.set(_with_own_keys(card, keys))

    def _show_answer(self, card: Card) -> None:
        sides = faces(card.content, card.ordinal, marked=True)
        head = [*card_text.blocks(sides.revealed, "bold"), Rule(style="faint")]
        if typed := self.session.typed:
            right = self.session.default_grade is Rating.GOOD
            sign = ("✓ ", "good.bold") if right else ("✗ ", "bad.bold")
            head.append(Text.assemble(sign, ("You typed: ", "muted"), printable(typed)))
        self.close_fields()
        self.sheet.show(card_text.blocks(sides.answer), head)
        self.say("How did it go? Each time is when the card returns" if self._is_newcomer else "")
        self._is_newcomer = False
        self.show_next_steps()

    def _show_progress(self) -> None:
        counts, done = self.session.source.counts, len(self.session.answers)
        progress = done / max(1, done + counts.total)
        if self.session.policy.schedules:
            self.title_bar.set("Review", counts_text(counts), progress)
        else:
            self.title_bar.set("Cram", Text(f"{counts.total:,} left", "muted"), progress)

    async def _after_finish(self, notice: str | None) -> None:
        if notice is None:
            self.app.go_back()
        else:
            await self.next_card(notice)


def _with_own_keys(card: Card, keys: list[Key]) -> list[Key]:
    media_key = [review_keys.OPEN] if "![" in card.content.front + card.content.back else []
    return [*media_key, *lesson_key_for(card), *keys]
