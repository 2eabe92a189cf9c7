"""Choosing what a quiz asks."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text
from textual.widget import Widget

from studyknn.model.cards import Level
from studyknn.questions import registry
from studyknn.questions.kind import Kind
from studyknn.services.skills import skill_progress
from studyknn.services.skills.weakest import WEAKEST, known_kinds_weakest_first
from studyknn.services.study.quiz import DEFAULT_COUNT, start_quiz
from studyknn.tui.base.page import BACK, HELP, Page
from studyknn.tui.study.quiz import QuizScreen
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.lines import Lines
from studyknn.tui.widgets.rows import Rows
from studyknn.wording import counted

_COUNTS = (5, DEFAULT_COUNT, 20, 40)
_LONGEST_NAMES = 110  # what is left of two lines
_LEVELS = (None, *Level)
_START = Key("enter", "start", "start", "Start", priority=True)
_TICK = Key("space", "tick", "tick", "tick a topic or a kind")
_LEVEL = Key("l", "next_level", "level", "Level: your own for each kind, or easy, normal or hard")
_NUMBER = Key("n", "next_count", "number", "Number of questions")


class _Option(NamedTuple):
    label: Text
    kinds: list[type[Kind]]
    note: str = ""


class QuizPicker(Page):
    ABOUT = "Start on the line under the cursor, or tick several lines first."
    TITLE = "Quiz"
    AUTO_FOCUS = "Rows"
    KEYS = [[Key("↑ ↓", help="Move"), _TICK], _START, _LEVEL, _NUMBER]

    def __init__(self) -> None:
        super().__init__()
        self._options: list[_Option] = []
        self._ticked: set[type[Kind]] = set()
        self._level: Level | None = None
        self._count = DEFAULT_COUNT
        self._rows = Rows(self._cells, [None])
        self._choice = Lines(classes="note")
        self.key_bar.set([_START, _TICK, _LEVEL, _NUMBER, BACK, HELP])

    def body(self) -> Iterable[Widget]:
        return self._rows, self._choice

    def on_screen_resume(self) -> None:
        with self.app.reporting():
            notes = skill_progress.standings(self.app.collection)
            lines_before = len(self._options)
            weakest = known_kinds_weakest_first(self.app.collection)[:WEAKEST]
            self._options = [_Option(Text("My weakest", "bold"), weakest)] if weakest else []
            self._options.append(_Option(Text("Everything", "bold"), list(registry.KINDS.values())))
            for topic, kinds in registry.TOPICS.items():
                self._options.append(_Option(Text(registry.topic_title(topic), "heading"), kinds))
                self._options += [
                    _Option(Text(f"  {k.title}"), [k], notes.get(k.name, "not tried"))
                    for k in kinds
                ]
            self._rows.set_count(len(self._options))
            if lines_before:  # stay on the same line when "My weakest" appears above it
                self._rows.action_move(len(self._options) - lines_before)

    def on_rows_moved(self) -> None:
        kinds = self._chosen()
        names = " · ".join(kind.title for kind in kinds)
        if len(names) > _LONGEST_NAMES:
            names = counted(len(kinds), "kind")
        choice = f"{self._count} questions at {self._level or 'your own'} level"
        self._choice.show(Text.assemble((choice, "bold"), (f" on {names}", "muted")))

    def on_rows_clicked(self) -> None:
        self.action_tick()

    def action_tick(self) -> None:
        kinds = set(self._options[self._rows.cursor].kinds)
        self._ticked = self._ticked - kinds if kinds <= self._ticked else self._ticked | kinds
        self._rows.action_move(0)

    def action_next_level(self) -> None:
        self._level = _LEVELS[(_LEVELS.index(self._level) + 1) % len(_LEVELS)]
        self.on_rows_moved()

    def action_next_count(self) -> None:
        self._count = _COUNTS[(_COUNTS.index(self._count) + 1) % len(_COUNTS)]
        self.on_rows_moved()

    def action_start(self) -> None:
        quiz = start_quiz(self.app.collection, self._chosen(), self._count, self._level)
        self.app.push_screen(QuizScreen(quiz))

    def _chosen(self) -> list[type[Kind]]:
        ticked = [kind for kind in registry.KINDS.values() if kind in self._ticked]
        return ticked or self._options[self._rows.cursor].kinds

    def _cells(self, index: int) -> list[Text]:
        option = self._options[index]
        box = ("[x] ", "good") if self._ticked.issuperset(option.kinds) else ("[ ] ", "faint")
        return [Text.assemble(box, option.label), Text(option.note, "muted")]
