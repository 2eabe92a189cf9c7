"""The list of missions, with a tick for each that was won."""

from collections.abc import Iterable

from rich.text import Text
from textual.widget import Widget

from studyknn.figures.lab.mission_list import missions
from studyknn.model.lessons import Milestone
from studyknn.services.course.lessons import all_lessons
from studyknn.services.course.milestones import reached
from studyknn.tui.base import places
from studyknn.tui.base.app import BaseApp
from studyknn.tui.base.dialog import CLOSE, Dialog
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.rows import Rows

MISSIONS = Key("M", "missions", "missions", "List the missions: short goals that the lab checks")


def pick_mission(app: BaseApp, current: str | None = None) -> None:
    """The one that is chosen takes the place of the current mission, if there is one."""

    def chosen(name: str | None) -> None:
        if name:
            app.open(places.Lab(mission=name), replace=current is not None)

    app.push_screen(MissionPicker(reached(app.collection, Milestone.MISSION_WON), current), chosen)


class MissionPicker(Dialog[str | None]):
    AUTO_FOCUS = "Rows"
    KEYS = [Key("enter", "start", "start", priority=True), CLOSE, Key("M,q", "dismiss")]

    def __init__(self, won: set[str], current: str | None) -> None:
        names = [mission.name for mission in missions()]
        super().__init__(f"Missions: {len(won.intersection(names))} of {len(names)} won", [])
        self._won = won
        self._lessons = {lesson.name: lesson.title for lesson in all_lessons()}
        self._rows = Rows(self._cells, [None])
        # The first that is still to win, looking on from the current one.
        at = names.index(current) if current else 0
        self._first = names.index(next((n for n in names[at:] + names if n not in won), names[at]))

    def fields(self) -> Iterable[Widget]:
        return [self._rows]

    def on_mount(self) -> None:
        self._rows.set_count(len(missions()))
        self._rows.move_to(self._first)
        self.call_after_refresh(self._rows.action_move, 0)  # it can scroll only once it has a size

    def on_rows_clicked(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        self.dismiss(missions()[self._rows.cursor].name)

    def _cells(self, index: int) -> list[Text]:
        mission = missions()[index]
        tick = ("✓ ", "good") if mission.name in self._won else ("· ", "faint")
        return [Text.assemble(tick, mission.title), Text(self._lessons[mission.lesson], "muted")]
