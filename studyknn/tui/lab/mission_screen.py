"""A mission: one experiment from a fixed start, under a goal that the engine checks."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.widget import Widget

from studyknn.figures.lab.bench import Readout, RefusedError
from studyknn.figures.lab.mission_list import find_mission
from studyknn.figures.lab.missions.mission import Verdict
from studyknn.figures.lab.missions.rules import RULES
from studyknn.model.lessons import Milestone
from studyknn.services.course.milestones import reach, reached
from studyknn.tui.base.page import BACK, HELP
from studyknn.tui.lab.bench_screen import MOVE, BenchScreen
from studyknn.tui.lab.mission_picker import MISSIONS, pick_mission
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.lines import Lines

_CHECK = Key("enter", "check", "check", "Check the goal; once it is won, list the missions")
_NUDGE = Key("h", "nudge", "hint", "A hint")
_RESTART = Key("R", "restart", "restart", "Start this mission again")


class MissionScreen(BenchScreen):
    ABOUT = "Reach the goal at the top. Only ★ and the settings that show a key can change."
    KEYS = [_CHECK, MOVE, _NUDGE, _RESTART, MISSIONS]

    def __init__(self, name: str) -> None:
        self._listed = find_mission(name)
        self._mission = RULES[name]
        super().__init__(self._mission.start())
        self._goal = Lines(id="goal")
        self._verdict: Verdict | None = None  # on what the screen shows now
        self._nudging = False
        self._won = False

    def body(self) -> Iterable[Widget]:
        return self._goal, *super().body()

    def on_mount(self) -> None:
        with self.app.reporting():
            self._won = self._listed.name in reached(self.app.collection, Milestone.MISSION_WON)
        self._show_goal()

    def settings(self) -> list[list[Readout]]:
        return [self._mission.settings(self.experiment)]

    def slow_readouts(self) -> list[Readout]:
        return super().slow_readouts() if self._mission.scored else []

    def action_press(self, key: str) -> None:
        if key in self._mission.keys:
            super().action_press(key)
        else:
            super().change(_refuse)

    def change(self, control: Callable[[], None]) -> None:
        super().change(control)
        if self._verdict:
            self._verdict = None
            self._show_goal()

    def action_check(self) -> None:
        if self._verdict and self._verdict.won:
            self.action_missions()
            return
        verdict = self._mission.judge(self.experiment)
        if verdict.won:
            reach(self.app.collection, Milestone.MISSION_WON, self._listed.name)
            self._won, self._nudging = True, False
        self._verdict = verdict
        self._show_goal()

    def action_nudge(self) -> None:
        self._verdict, self._nudging = None, True
        self._show_goal()

    def action_restart(self) -> None:
        self.change(self._start_again)

    def action_missions(self) -> None:
        pick_mission(self.app, self._listed.name)

    def _start_again(self) -> None:
        self.experiment = self._mission.start()

    def _show_goal(self) -> None:
        verdict, status = self._verdict, Text("✓ won" if self._won else "", "good")
        self.title_bar.set(f"Mission: {self._listed.title}", status)
        just_won = verdict is not None and verdict.won
        check = _CHECK._replace(label="more missions") if just_won else _CHECK
        move = [MOVE] if self.bench.has_cursor else []
        self.key_bar.set([check, *move, _NUDGE, _RESTART, MISSIONS, BACK, HELP])
        if verdict:
            lead = ("✓ ", "good") if verdict.won else ("Not yet. ", "hard")
            below = Text.assemble(lead, verdict.text)
        elif self._nudging:
            below = Text.assemble(("Hint  ", "heading"), self._mission.nudge)
        else:
            below = Text("Press Enter when you think you have it.", "muted")
        self._goal.show(Text.assemble((self._mission.goal, "bold"), "\n", below))


def _refuse() -> None:
    raise RefusedError("This mission keeps that setting as it is.")
