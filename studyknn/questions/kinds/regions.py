"""Telling classifiers apart by the regions that they draw."""

import math
import re
from itertools import combinations, permutations
from random import Random
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator

from studyknn import engine
from studyknn.figures.regions import Model, Panels
from studyknn.model.cards import Level
from studyknn.questions.discrete import Choice
from studyknn.questions.fields import Labels, Matrix, Natural, items
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Mistake, Part, Problem, Step
from studyknn.wording import listed

_PLACES = ("left", "middle", "right")
_ORDERS = list(permutations(range(3)))
_METRICS = ("euclidean", "manhattan", "chebyshev")
_MOST_POINTS = 200

_SIGNS = {
    "logistic": "Logistic regression has a single straight border.",
    "euclidean": "A Euclidean border runs at right angles to the line between two points.",
    "manhattan": "Far from the points, a Manhattan border runs level or upright.",
    "chebyshev": "Far from the points, a Chebyshev border runs at 45°.",
}
_LOOKS = {
    "logistic": "one straight border",
    "euclidean": "a border square to the line between two points",
    "manhattan": "far ends that run level or upright",
    "chebyshev": "far ends that run at 45°",
}
_METRIC_HINT = "Follow each border far from the points: is it level or upright, at 45°, or neither?"
_WHY = {
    "manhattan": "There, a step straight outwards adds the same to both distances.",
    "chebyshev": "There, one point's gap across equals the other's gap up or down.",
}


def _model(value: Any) -> Any:
    name = str(value).strip().lower()
    if name not in _SIGNS and not (name.isdecimal() and len(name) < 10):
        raise ValueError(f"should be a k, or {listed(_SIGNS, 'or')}")
    return name if name in _SIGNS else int(name)


def _name(model: Model) -> str:
    if isinstance(model, int):
        return f"{model}-NN"
    return model if model == "logistic" else model.title()


class _ModelChoice(Choice):
    def __init__(self, models: list[Model], size: int) -> None:
        super().__init__(map(_name, models))
        self._size = size
        self._options = models

    @property
    def expects(self) -> str:
        return "/".join(map(_name, self._options))  # with commas, three metrics overflow the field

    def read(self, text: str) -> Any:
        return super().read(
            re.sub(r"(?i)[- ]?(regression|reg|distance|norm|metric|model|classifier)\b", "", text)
        )

    def show(self, value: Any) -> str:
        return _name(value)

    def _spellings(self, option: Any) -> tuple[str, ...]:
        if isinstance(option, int):
            names = [str(option), "n", "all"] if option == self._size else [str(option)]
            endings = ("", "-nn", "nn", " nn", " neighbours", " neighbors")
            nearest = ("nearest neighbour", "nearest neighbor") if option == 1 else ()
            return *(name + ending for name in names for ending in endings), *nearest
        others = {
            "euclidean": ("l2", "straight-line"),
            "manhattan": ("l1", "taxicab", "city block", "city-block", "cityblock"),
            "chebyshev": ("l∞", "linf", "l-inf", "l infinity", "l-infinity", "max", "chessboard"),
            "logistic": ("lr", "logit", "linear", "line"),
        }
        return option, *others[option]


def _scattered(random: Random, level: Level) -> tuple[list[list[int]], list[str]]:
    """One point in each cell of a grid. One class is a bulge from a side, but for two strays."""
    points = [
        [4 * across + random.randint(0, 2), 4 * up + random.choice([0, 2])]
        for across in range(5)
        for up in range(4)
    ]
    along = random.uniform(-2, 2)
    # A deeper bulge bends the border more, as it must to be told from a straight one.
    side, end = (2, 1) if level is Level.EASY else (5, 3)
    centre = random.choice(
        [(9 + along, end), (9 + along, 14 - end), (side, 7 + along), (18 - side, 7 + along)]
    )
    ranked = sorted(range(len(points)), key=lambda at: math.dist(points[at], centre))
    inside = set(ranked[: random.randint(7, 8)]) ^ set(random.sample(ranked[-8:], 2))
    one, other = random.sample("AB", 2)
    return points, [one if at in inside else other for at in range(len(points))]


class ReadRegions(Kind):
    name = "read-regions"
    topic = "evaluation"
    title = "Reading decision regions"
    hint = "Does a lone point keep its own patch? Is there a border, and does it bend?"
    example = 'points="0,0;7,3" labels=A,B models=euclidean,manhattan,chebyshev'
    taught_by = ("k-grows", "k-all", "regions-k", "regions-model", "regions-metric")

    points: Matrix
    labels: Labels
    models: Annotated[list[Annotated[Model, BeforeValidator(_model)]], BeforeValidator(items)]
    shuffle: Natural = 0  # picks the panels' order

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        givens: dict[str, Any] = {"shuffle": random.randrange(1000)}
        if level is Level.HARD:
            offset = list(random.choice([(5, 2), (7, 3), (8, 3), (9, 4), (6, 3), (9, 5)]))
            random.shuffle(offset)
            points = [[0, 0], [offset[0], random.choice([1, -1]) * offset[1]]]
            return givens | {"points": points, "labels": random.sample("AB", 2), "models": _METRICS}
        while True:
            points, labels = _scattered(random, level)
            k = random.choice([3, 5] if level is Level.NORMAL else [3, 5, 7])
            models: list[Model] = [1, k, len(points) if level is Level.EASY else "logistic"]
            if labels.count("A") != labels.count("B") and _plain(Panels(points, labels), models):
                return givens | {"points": points, "labels": labels, "models": models}

    def solve(self) -> Problem:
        models = self.models
        if len(models) != 3 or len({1 if each == "euclidean" else each for each in models}) != 3:
            raise engine.EngineError("models must be three different ones")
        if len(self.points) > _MOST_POINTS:
            raise engine.EngineError(f"points may hold at most {_MOST_POINTS}")
        panels, form = Panels(self.points, self.labels), _ModelChoice(models, len(self.points))
        shown = [models[at] for at in _ORDERS[self.shuffle % len(_ORDERS)]]
        titled = dict(zip(_PLACES, shown, strict=True))
        signs = listed((f"{self._look(each)} ({_name(each)})" for each in models), "or")
        parts, steps = [], []
        for place, model in titled.items():
            mistakes = [
                Mistake(self._mistaken(other), other, self._sign(other))
                for other in models
                if other != model
            ]
            parts.append(Part(place, place.title(), model, form, mistakes))
            method = f"In the {place} panel, look for {signs}."
            steps.append(
                Step(place.title(), parts[-1], self._evidence(panels, model), method=method)
            )
        if set(models) == set(_METRICS):
            which = "1-NN under Euclidean, Manhattan and Chebyshev distance"
        else:
            which = listed(map(_in_full, models))
        return Problem(
            f"The same {len(self.points)} points train {which}. Shading shows the class that each "
            "predicts. Which drew each panel?",
            [],
            parts,
            steps,
            ["1-NN is KNN with k = 1."] if "-NN" in which else [],
            picture=lambda marked: panels.figure(
                {f"{place}: {_name(m)}" if marked else place: m for place, m in titled.items()}
            ),
            sketch=panels.sketch(titled),
            hint=_METRIC_HINT if len(set(models) & set(_METRICS)) > 1 else "",
        )

    def _mistaken(self, model: Model) -> str:
        if isinstance(model, str):
            return f"taken for {_name(model)}"
        return {1: "taken for k = 1", len(self.points): "taken for k = n"}.get(
            model, "taken for a middling k"
        )

    def _look(self, model: Model) -> str:
        """The model's sign, in a few words."""
        if isinstance(model, str):
            return _LOOKS[model]
        if model == 1:
            return "a patch round every lone point"
        if model == len(self.points):
            return "no border at all"
        return "a bent border that outvotes lone points"

    def _sign(self, model: Model) -> str:
        """What tells the model's panel from the others."""
        if isinstance(model, str):
            return _SIGNS[model]
        if model == 1:
            return "With k = 1, every point lies in its own class's region, even a lone one."
        if model == len(self.points):
            return "With k = n, all the points vote everywhere, so there is one region."
        return f"With k = {model}, lone points are outvoted, but the border can still bend."

    def _evidence(self, panels: Panels, model: Model) -> str:
        if model in _METRICS:
            return f"{self._sign(model)} {_WHY.get(str(model), '')}".strip()
        if model in (1, len(self.points)):
            return self._sign(model)
        strays = panels.strays(model)
        return f"{self._sign(model)} Points in the other class's region: {strays}."


def _in_full(model: Model) -> str:
    if model in _METRICS:
        return f"{_name(model)} 1-NN"
    return "logistic regression" if model == "logistic" else _name(model)


def _plain(panels: Panels, models: list[Model]) -> bool:
    """Whether each model's sign can be seen, at the size of a small terminal."""
    _, k, last = models
    if panels.strays(k, clear=True) < 2 or not 0.2 < panels.cells(k).mean() < 0.8:
        return False
    if last == "logistic" and panels.straightness(k) > 0.9:
        return False
    if last == "logistic" and not 0.15 < panels.cells(last).mean() < 0.85:
        return False
    return all(
        np.mean(panels.cells(a) != panels.cells(b)) > 0.1 for a, b in combinations(models, 2)
    )
