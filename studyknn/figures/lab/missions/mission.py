"""What a mission is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from studyknn.figures.lab.bench import Experiment, Readout

View = TypeVar("View", bound=Experiment)


class Verdict(NamedTuple):
    won: bool
    text: str  # what the win shows, or what is still missing


@dataclass(frozen=True)
class Mission(Generic[View]):
    goal: str
    nudge: str
    start: Callable[[], View]
    judge: Callable[[View], Verdict]
    keys: str = ""  # the experiment's keys that work, so that there is no way round the goal
    fixed: Sequence[str] = ()  # settings that are shown though they cannot be changed
    scored: bool = False  # it shows the accuracy or the recall, which earlier lessons do not teach

    def settings(self, experiment: View) -> list[Readout]:
        shown = []
        for setting in experiment.settings():
            keys = {key: act for key, act in setting.keys.items() if key in self.keys}
            if keys or setting.name in self.fixed:
                shown.append(setting._replace(keys=keys))
        return shown
