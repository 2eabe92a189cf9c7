"""The course as a map: each lesson, what it needs, and how far the student is."""

from collections.abc import Iterable

from rich.table import Column, Table
from rich.text import Text
from textual.widget import Widget

from studyknn.model.lessons import Lesson
from studyknn.services.course import lessons
from studyknn.services.course.lab_missions import missions_of
from studyknn.services.course.standing import Standing, standings
from studyknn.tui.base import places
from studyknn.tui.base.page import BACK, HELP, QUIT, Page
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.lines import Lines
from studyknn.tui.widgets.rows import Rows

_OPEN = Key("enter,space", "open", "open", "Open the lesson", priority=True)
_TEST = Key("t", "test", "I know this: test me", "Go straight to its own questions")
_MISSION = Key("l", "mission", "mission", "Play the lesson's mission in the lab")


class CourseMap(Page):
    ABOUT = (
        "The lessons in teaching order, with those that each builds on and how many of its cards "
        "you have studied. Any lesson can be opened at any time."
    )
    AUTO_FOCUS = "Rows"
    KEYS = [_OPEN, _TEST, _MISSION]

    def __init__(self) -> None:
        super().__init__()
        self._standings: list[Standing] = []
        self._rows = Rows(self._cells, [18, 12])
        self._about = Lines(id="about-lesson")

    def body(self) -> Iterable[Widget]:
        return self._rows, self._about

    def on_screen_resume(self) -> None:
        is_first = not self._standings
        self._standings = standings(self.app.collection, lessons.all_lessons())
        self._rows.set_count(len(self._standings))
        done = sum(each.done for each in self._standings)
        status = Text(f"{done} of {len(self._standings)} lessons done", "muted")
        self.title_bar.set("Course", status, done / len(self._standings))
        if is_first:
            to_come = (at for at, each in enumerate(self._standings) if each.is_to_come)
            self._rows.move_to(next(to_come, 0))
            self._rows.call_after_refresh(self._rows.action_move, 0)  # it has a size only then
        self.on_rows_moved()

    @property
    def _lesson(self) -> Lesson:
        return self._standings[self._rows.cursor].lesson

    def on_rows_moved(self) -> None:
        lesson = self._lesson
        missions = missions_of(self.app.collection, lesson)
        facts = Table.grid(Column(style="muted", width=7), Column(ratio=1), expand=True)
        needs = (each for each in self._standings if each.lesson.name in lesson.needs)
        named = [_ticked(each.lesson.title, not each.is_to_come) for each in needs]
        facts.add_row("Needs", Text("  ").join(named) or "nothing")
        if missions:
            titles = (_ticked(each.title, won) for each, won in missions.items())
            facts.add_row("Lab", Text("  ").join(titles))
        self._about.show(facts)
        self.key_bar.set([_OPEN, _TEST, *([_MISSION] if missions else []), BACK, QUIT, HELP])

    def on_rows_clicked(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        self.app.open(places.Lesson(self._lesson.name))

    def action_mission(self) -> None:
        if missions := list(missions_of(self.app.collection, self._lesson)):
            self.app.open(places.Lab(mission=missions[0].name))

    def action_test(self) -> None:
        from studyknn.services.course.practice import LessonPractice
        from studyknn.tui.course.lesson_questions import LessonQuestions

        lesson = self._lesson
        practice = LessonPractice(self.app.collection, lesson, has_read=False)
        self.app.push_screen(LessonQuestions(practice, places.Lesson(lesson.name)))

    def _cells(self, index: int) -> list[Text]:
        standing = self._standings[index]
        lesson = standing.lesson
        sign = ("✓ ", "good.bold") if standing.done else ("○ ", "faint")
        needs = ", ".join(map(str, sorted(lessons.find(name).number for name in lesson.needs)))
        cards = f"{standing.studied}/{standing.cards} cards"
        return [
            Text.assemble(sign, (f"{lesson.number:>2} ", "muted"), lesson.title),
            Text(needs and f"after {needs}", "muted"),
            Text(cards, "good" if standing.studied == standing.cards else "muted"),
        ]


def _ticked(title: str, is_done: bool) -> Text:
    return Text(f"✓ {title}", "good") if is_done else Text(f"○ {title}")
