"""The end of a lesson: an example to finish, the student's own questions, and how they went."""

from rich.console import RenderableType
from rich.text import Text
from textual.content import Content

from studyknn.model.cards import Card, Rating
from studyknn.questions import choice
from studyknn.services.course.lab_missions import missions_of
from studyknn.services.course.practice import MOST_TRIED, LessonPractice
from studyknn.services.study.session import Phase
from studyknn.tui.base import places
from studyknn.tui.base.lesson_key import LESSON
from studyknn.tui.base.page import BACK, HELP
from studyknn.tui.base.study_screen import LAB, SCROLL, STUDY_KEYS, StudyScreen
from studyknn.tui.render.lesson_text import formula_line
from studyknn.tui.widgets.keys import Button, Key
from studyknn.wording import counted

_NEXT = Key("enter,space", "advance", help="After marking: go on", priority=True)
_READ = Key("r", "read", "Read the lesson", "At the end: read the lesson again")
_SIGNS: dict[Rating | None, Text] = {
    Rating.GOOD: Text("✓ ", "good"),
    Rating.HARD: Text("○ ", "muted"),
    Rating.AGAIN: Text("✗ ", "bad"),
}


class LessonQuestions(StudyScreen):
    ABOUT = (
        "Type a number or arithmetic, such as sqrt(13) or 2/3. Two in a row that are right at the "
        "first try, with no help, pass the lesson. Answers count as practice."
    )
    KEYS = [*STUDY_KEYS, _NEXT, _READ]

    def __init__(self, practice: LessonPractice, place: places.Lesson) -> None:
        super().__init__(practice.session)
        self.practice, self._place = practice, place
        self._leave = BACK._replace(label="skip") if place.before_its_cards else BACK

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "read":
            return self.session.phase is Phase.FINISHED
        return super().check_action(action, parameters)

    async def on_mount(self) -> None:
        await self.next_card()

    async def action_advance(self) -> None:
        if self.session.phase is Phase.FINISHED:
            self.app.go_back()
        else:
            await self.next_card()

    def action_read(self) -> None:
        self.app.open(self._place, replace=True)

    def lesson_to_look_up(self, card: Card) -> places.Lesson:
        return places.Lesson(self.practice.lesson.name, to_look_up=True)

    def offer_a_lesson(self) -> None:
        """One lesson at a time."""

    def action_lab(self) -> None:
        missions = list(missions_of(self.app.collection, self.practice.lesson))
        if missions and self.session.phase is Phase.FINISHED:
            self.app.open(places.Lab(mission=missions[0].name))
        else:
            super().action_lab()

    async def show_question(self) -> None:
        self._show_progress()
        if self.session.choice:
            self.sheet.border_title = Content(f"Your own · {choice.TITLE}")
            self.show_choice(self.session.choice.question, [self._leave, LESSON, HELP])
            return
        exercise = self.session.exercise
        assert exercise is not None
        task = "Finish this one" if self.practice.is_fading else "Your own"
        self.sheet.border_title = Content(f"{task} · {exercise.givens.title}")
        await self.show_exercise(exercise, [LESSON, self._leave, HELP.while_typing])

    def show_next_steps(self) -> None:
        label = "Finish" if self.practice.is_over else "Next question"
        self.buttons.set([Button(_NEXT, label, default=True)])
        self.key_bar.set([SCROLL, LESSON, LAB, self._leave, HELP])
        self._show_progress()
        if self.practice.results[-1:] == [Rating.HARD]:
            self.say("○ Right, with help: that does not count toward two in a row")

    def show_finish(self) -> None:
        self.close_fields()
        self.sheet.border_title = Content("")
        lines = _ending(self.practice, cards_follow=self._place.before_its_cards)
        label = "On to its cards" if self._place.before_its_cards else "Close"
        buttons = [Button(_NEXT, label, default=True), Button(_READ)]
        if missions := list(missions_of(self.app.collection, self.practice.lesson)):
            lines += [Text(), Text("To play with, in the lab", "muted"), Text(missions[0].title)]
            buttons.append(Button(LAB, "Lab mission"))
        self.sheet.show(lines)
        self.buttons.set(buttons)
        self.key_bar.set([BACK, HELP])

    def _show_progress(self) -> None:
        practice, lesson = self.practice, self.practice.lesson
        signs = (_SIGNS[rating] for rating in practice.results)
        status = Text.assemble(*signs, ("" if practice.is_over else "aim: two in a row", "muted"))
        pages = len(lesson.pages)
        progress = (pages + 1 - practice.counts.total / MOST_TRIED) / (pages + 1)
        self.title_bar.set(f"Lesson {lesson.number}: {lesson.title}", status, progress)


def _ending(practice: LessonPractice, *, cards_follow: bool) -> list[RenderableType]:
    lesson = practice.lesson
    if not practice.is_done:
        advice = "That was not two in a row. The lesson takes about five minutes."
        return [Text("Not yet", "hard.bold"), Text(), Text(advice)]
    verdict = "Two in a row: you can do this."
    if not practice.passed:
        verdict = f"That was {MOST_TRIED} questions, which is enough for now. They will come back."
    when = "come next" if cards_follow else "come in the daily review"
    cards = f"Its {counted(len(lesson.cards), 'card')} {when}, to make it stay."
    lines: list[RenderableType] = [
        Text("Lesson done", "good.bold"),
        Text(),
        Text(f"{verdict} {cards}"),
    ]
    if lesson.formulas:
        lines += [Text(), Text("To keep", "muted"), *map(formula_line, lesson.formulas)]
    return lines
