"""Each mission's rules, under its name."""

from typing import Any

from studyknn.figures.lab.missions import fitting, searching, voting
from studyknn.figures.lab.missions.mission import Mission

RULES: dict[str, Mission[Any]] = {**voting.MISSIONS, **searching.MISSIONS, **fitting.MISSIONS}
