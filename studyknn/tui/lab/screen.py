"""The lab: move a query about, change the settings, and watch the engine's answer."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from textual.widget import Widget

from studyknn.engine.checks import Floats
from studyknn.engine.labels import encoded
from studyknn.figures.datasets import Dataset
from studyknn.figures.lab.bench import Bench, Readout
from studyknn.figures.lab.fit_bench import FitBench, all_for_training, quarter_held_out
from studyknn.figures.lab.hashing import HashingExperiment
from studyknn.figures.lab.knn import KnnExperiment
from studyknn.figures.lab.regression import RegressionExperiment
from studyknn.figures.lab.trees import TreeExperiment
from studyknn.figures.shapes import CLASS_TONES, Setup
from studyknn.tui.lab.bench_screen import MOVE, BenchScreen
from studyknn.tui.lab.mission_picker import MISSIONS, pick_mission
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.tabs import TabBar
from studyknn.wording import counted

if TYPE_CHECKING:
    from studyknn.services.lab_data import LabData

_MODES = ("knn", "kd-tree", "lsh", "regression")
_AS_SHOWN = "as shown"


def _control(key: str, help: str = "") -> Key:
    return Key(key, f"press({key!r})", help=help)


_DATA, _POINTS = _control("d", "Data set"), _control("n", "number of points")
_BRUSH = _control("c", "class of an added point")
_COLUMNS = {
    "x": _control("X", "With your own file: the x, y and label columns"),
    "y": _control("Y"),
    "label": _control("L"),
}


class LabScreen(BenchScreen):
    TITLE = "Lab"
    ABOUT = "Each key beside the picture changes the setting next to it, and so does a click."
    KEYS = [
        MOVE,
        [
            Key("a", "add", "add", "Add a point at ★ (or right-click)"),
            Key("x", "remove", "remove", "remove the nearest"),
        ],
        [
            Key("tab", "next_view", "view", "KNN, kd-tree, LSH or regression", priority=True),
            *(Key(str(at + 1), f"view({at})", shown="1-4") for at in range(len(_MODES))),
        ],
        MISSIONS,
        [_DATA, _POINTS, _BRUSH],
        list(_COLUMNS.values()),
        Key("g", help="Regression: grab the nearest point, or drop it. Or drag it"),
        Key("CV accuracy", help="The mean over five folds of the points"),
        Key("recall", help="True neighbours found, over queries in every direction"),
        Key("MSE", help="Mean squared error. The fit never sees the validation points"),
    ]

    def __init__(self, setup: Setup | None = None, own: "LabData | None" = None) -> None:
        setup, self._own = setup or Setup(), own
        if own:
            data = own.dataset()
            self._class_bench = Bench(data, setup.query)
            self._fit_bench = FitBench(quarter_held_out(data))
        else:
            self._class_bench, self._fit_bench = _benches(setup)
        self.experiments = [
            KnnExperiment(self._class_bench, setup),
            TreeExperiment(self._class_bench),
            HashingExperiment(self._class_bench, setup),
            RegressionExperiment(self._fit_bench, setup.fit),
        ]
        super().__init__(self.experiments[_MODES.index(setup.mode)])
        names = [f"{number} {each.title}" for number, each in enumerate(self.experiments, 1)]
        self._tabs = TabBar(names, "view", classes="in-title")

    @property
    def mode(self) -> int:
        return self.experiments.index(self.experiment)

    def body(self) -> Iterable[Widget]:
        return self._tabs, *super().body()

    def settings(self) -> list[list[Readout]]:
        return [self._data_settings(), self.experiment.settings()]

    def footnote(self) -> str:
        if self._own and self.bench.on_own_data and self._own.left_out:
            return f"{counted(self._own.left_out, 'row')} with no label left out."
        return ""

    def right_click(self, position: Floats) -> None:
        self.change(partial(self.bench.add, position))

    def action_add(self) -> None:
        self.change(partial(self.bench.add, self.bench.query))

    def action_remove(self) -> None:
        self.change(partial(self.bench.remove_nearest, self.bench.query))

    def action_view(self, index: int) -> None:
        self.change(partial(self._show_view, index))

    def action_next_view(self) -> None:
        self.action_view((self.mode + 1) % len(_MODES))

    def action_missions(self) -> None:
        pick_mission(self.app)

    def _show_view(self, index: int) -> None:
        self.experiment, self._slow = self.experiments[index], []

    def _redraw(self) -> None:
        super()._redraw()
        self._tabs.select(self.mode)

    def _next_column(self, own: "LabData", role: str) -> None:
        data = own.next_column(role)
        self._class_bench.use(data)
        self._fit_bench.use(quarter_held_out(data))

    def _data_settings(self) -> list[Readout]:
        bench, own = self.bench, self._own
        brush = f"{bench.SYMBOLS[bench.brush]} {bench.data.classes[bench.brush]}"
        sizes = {} if bench.on_own_data else {_POINTS.keys: bench.next_size}
        settings = [
            Readout("data", bench.data.name, {_DATA.keys: bench.next_source}),
            Readout("points", f"{len(bench.data.points):,}", sizes),
            Readout("adds", brush, {_BRUSH.keys: bench.next_brush}, CLASS_TONES[bench.brush]),
        ]
        if own and bench.on_own_data:
            keys = {
                key.keys: partial(self._next_column, own, role) for role, key in _COLUMNS.items()
            }
            settings.append(Readout("columns", "", keys))
        return settings


def _benches(setup: Setup) -> tuple[Bench, FitBench]:
    """A figure's points go to the views that they suit, and the others get generated ones."""
    if setup.points is None or len(setup.points) < 2:
        return Bench(query=setup.query), FitBench(source=setup.fit.data)
    if setup.mode == "regression":
        return Bench(), FitBench(all_for_training(_AS_SHOWN, setup.points))
    classes, codes = encoded(np.array(setup.labels or ["point"] * len(setup.points)))
    shown = Dataset(_AS_SHOWN, setup.points.astype(float), codes, classes.tolist())
    return Bench(shown, setup.query), FitBench()
