"""Reading a learning, validation, training or ROC curve."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Annotated, Any, Literal

from studyknn import engine
from studyknn.figures import curves as figures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import YesNo
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import AnyCase, Matrix, Real, Vector
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.kinds import curve_draws, curve_words
from studyknn.questions.problem import Mistake, Part, Problem, Step
from studyknn.questions.worded import Worded, letters

_MOST_POINTS = 20
_SETTINGS = {
    None: ("a setting h of a model", "h"),
    "features": ("the number of features that a model uses", "features"),
    "degree": ("a polynomial's degree", "degree"),
    "penalty": ("the strength λ of a penalty", "λ"),
    "k": ("KNN's k", "k"),
}
_ROWS = {"learning": 2, "validation": 2, "loss": 3, "roc": 2}


_HINTS = {
    "learning": "At the right, compare the training error with the goal, and then with validation.",
    "validation": "Find the lowest validation error. Is the training error here above or below "
    "the one there?",
    "loss": "Small steps still go downhill, only slowly. Steps that are too large overshoot.",
    "roc": "AUC is the area under a whole curve. At one FPR, only the heights there count.",
}


def _trouble(value: str, swapped: str, check: str) -> Part:
    """`check` says how to tell whether there is any trouble."""
    if value == "neither":
        mistakes = [Mistake("trouble imagined", each, check) for each in ("bias", "variance")]
    else:
        other = "variance" if value == "bias" else "bias"
        mistakes = [Mistake("swapped", other, swapped), Mistake("trouble missed", "neither", check)]
    return Part("trouble", "Main trouble", value, Worded(curve_words.TROUBLES), mistakes)


def _against_goal(curve: str, error: float, goal: float) -> Step:
    part = Part(f"{curve.lower()}_meets", f"{curve} meets the goal?", error <= goal, YesNo())
    return Step(
        part.label.removesuffix("?"),
        part,
        f"{curve} error ends at {text.exact(error)}, against {text.exact(goal)}.",
        method=f"Follow the {curve.lower()} curve to its right end. "
        "Is it on or below the goal's dotted line?",
    )


def _lower_end(training: Sequence[float]) -> list[Step]:
    """Which way the model grows more flexible, if the training error shows it."""
    first, last = training[0], training[-1]
    if first == last:
        return []
    part = Part(
        "flexible",
        "More flexible end",
        "right" if last < first else "left",
        Worded(curve_words.ENDS),
    )
    how = f"Training error runs from {text.exact(first)} to {text.exact(last)}."
    method = "A more flexible model fits its training set better. Where is training error lower?"
    return [Step(part.label, part, how, method=method)]


class ReadCurves(Kind):
    """`series` has a row a curve: training then validation error, three runs, or two ROCs."""

    name = "read-curves"
    topic = "bias-and-variance"
    title = "Reading curves"
    hint = "Read the axes first. Then ask of each curve where it is high, and where it is heading."
    example = 'curve=learning x=20,40,80 series="1,2,3;14,11,9" goal=5'
    taught_by = (
        "roc-curve",
        "auc-area",
        "validation-curve",
        "learning-curve-variance",
        "learning-curve-bias",
        "training-curve",
    )

    curve: Annotated[Literal["learning", "validation", "loss", "roc"], AnyCase]
    x: Vector
    series: Matrix
    goal: Real | None = None  # of a learning curve
    at: Real | None = None  # the x that a validation or ROC curve is read at
    setting: Annotated[Literal["features", "degree", "penalty", "k"] | None, AnyCase] = None

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        if random.random() < 0.5:
            draws = curve_draws.training_runs, curve_draws.learning, curve_draws.roc
            return by_level(level, *draws)(random)
        setting = by_level(level, "features", "penalty", random.choice(["features", "penalty"]))
        return curve_draws.validation(random, setting, named=level is not Level.HARD)

    def solve(self) -> Problem:
        rows = _ROWS[self.curve]
        if not 2 <= len(self.x) <= _MOST_POINTS or any(a >= b for a, b in pairwise(self.x)):
            raise engine.EngineError(f"x must be 2 to {_MOST_POINTS} numbers, rising")
        if (len(self.series), len(self.series[0])) != (rows, len(self.x)):
            raise engine.EngineError(f"series must be {rows} rows, each as long as x")
        read = {
            "learning": self._learning,
            "validation": self._validation,
            "loss": self._runs,
            "roc": self._roc,
        }[self.curve]
        return replace(read(), hint=_HINTS[self.curve])

    def _sketch(self, name: str, curves: Sequence[str]) -> str:
        rows = {name: self.x} | dict(zip(curves, self.series, strict=True))
        return "\n".join(named_rows(rows).lines())

    def _learning(self) -> Problem:
        if self.goal is None:
            raise engine.EngineError("goal is missing")
        training, validation = self.series
        found = engine.read_learning_curve(training, validation, self.goal)
        check = "Compare the last validation error with the goal."
        swapped = "Bias shows as a high training error, and variance as a wide gap above it."
        trouble = _trouble(found, swapped, check)
        advice = "More data closes a gap, but it cannot bring the training error down."
        widens = "More flexibility lowers the training error, but it widens a gap."
        wrong = {
            "bias": [Mistake("data for bias", "data", advice)],
            "variance": [Mistake("flexibility for variance", "flexibility", widens)],
            "neither": [Mistake("trouble imagined", way, check) for way in ("flexibility", "data")],
        }[found]
        if found != "neither":
            wrong.append(Mistake("trouble missed", "nothing", check))
        remedy = Part(
            "remedy",
            "It needs",
            curve_words.REMEDY_FOR[found],
            Worded(curve_words.REMEDIES),
            wrong,
            [lambda got, _: curve_words.REMEDY_FOR[got["trouble"]]],
        )
        seen, cure = {
            "bias": ("Even training error misses the goal, by more than the gap.", advice),
            "variance": (
                "The gap between the curves explains all or most of the miss.",
                "More data should narrow it.",
            ),
            "neither": ("Validation error already meets the goal.", "It is good enough."),
        }[found]
        figure = figures.error_curves("size", self.x, training, validation, goal=self.goal)
        return Problem(
            f"These are a model's errors as its training set grows. The goal, "
            f"{text.exact(self.goal)}, can be reached. At the largest size, what is its main "
            "trouble, and what does it need more of?",
            [],
            [trouble, remedy],
            [
                _against_goal("Validation", validation[-1], self.goal),
                _against_goal("Training", training[-1], self.goal),
                Step(
                    trouble.label,
                    trouble,
                    seen,
                    method="If validation misses the goal, split the miss: training error above "
                    "the goal is bias, and the gap between the curves is variance.",
                ),
                Step(
                    remedy.label,
                    remedy,
                    cure,
                    method="Data narrows a gap, and flexibility lowers the training error. "
                    "A model that meets its goal needs nothing.",
                ),
            ],
            picture=lambda _: figure,
            sketch=self._sketch("size", ["training", "validation"]),
        )

    def _validation(self) -> Problem:
        if self.at is None or self.at not in self.x:
            raise engine.EngineError("at must be one of the values of x")
        at, (words, name) = self.x.index(self.at), _SETTINGS[self.setting]
        training, validation = self.series
        best, found = engine.read_validation_curve(training, validation, at)
        check = "Find the lowest validation error, and compare this value's with it."
        swapped = "Against the best value, training error is higher with bias, lower with variance."
        trouble = _trouble(found, swapped, check)
        way = "stay" if best == at else "up" if best > at else "down"
        downhill = "up" if training[-1] < training[0] else "down"
        advice = "That way lowers the training error: go by the validation error."
        uphill = "That way does not lead to the lowest validation error."
        wrong = [
            Mistake("chosen on training error", downhill, advice),
            Mistake("wrong way", "down" if downhill == "up" else "up", uphill),
            Mistake("trouble missed", "stay", check),
        ]
        move = Part("move", "It should go", way, Worded(curve_words.MOVES), wrong)
        here, there = (f"{name} = {text.exact(self.x[each])}" for each in (at, best))
        errors = f"{text.exact(training[at])} against {text.exact(training[best])}"
        seen = {
            "bias": f"At {here} the training error is worse too, {errors}: it underfits.",
            "variance": f"At {here} the training error is lower, {errors}: it overfits.",
            "neither": "No other value does better.",
        }[found]
        side = {"down": "left", "stay": "on it", "up": "right"}[way]
        lowest = Part("lowest", "Best, from the dotted line", side, Worded(curve_words.SIDES))
        figure = figures.error_curves(name, self.x, training, validation, at=at)
        return Problem(
            f"These are the errors against {words}. Compared with the best value, what is the "
            f"trouble at {here}, and which way should it go?",
            [],
            [trouble, move],
            [
                Step(
                    lowest.label,
                    lowest,
                    f"The dotted line is at {here}, and the best value is {there}.",
                    method="Find the validation curve's lowest point. "
                    "Is it left of the dotted line, on it, or right of it?",
                ),
                *_lower_end(training),
                Step(
                    trouble.label,
                    trouble,
                    seen,
                    method="More flexible than the best value means variance, and less flexible "
                    "means bias. At the best value it is neither.",
                ),
                Step(
                    move.label,
                    move,
                    f"The best is at {there}.",
                    method=f"Move {name} towards the lowest validation error. "
                    "It grows from left to right.",
                ),
            ],
            picture=lambda _: figure,
            sketch=self._sketch(name, ["training", "validation"]),
        )

    def _runs(self) -> Problem:
        slow, wild = ("ABC"[each] for each in engine.read_training_runs(self.series))
        (quick,) = set("ABC") - {slow, wild}
        rising = "That error rises, and steps that are too small still go downhill."
        falling = "That run falls quickly and settles, so its rate is about right."
        small = Part(
            "too_small",
            "Too small",
            slow,
            letters(3),
            [Mistake("swapped", wild, rising), Mistake("quick run", quick, falling)],
        )
        creeping = "That error only creeps down, and steps that are too large overshoot."
        large = Part(
            "too_large",
            "Too large",
            wild,
            letters(3),
            [Mistake("swapped", slow, creeping), Mistake("quick run", quick, falling)],
        )
        runs = dict(zip("ABC", self.series, strict=True))
        figure = figures.runs(self.x, runs)

        def course(name: str) -> str:
            return f"{name} goes from {text.exact(runs[name][0])} to {text.exact(runs[name][-1])}"

        return Problem(
            "One model was trained with three learning rates. Each plot is its training error, "
            "step by step. Which rate is too small, and which is too large?",
            [],
            [small, large],
            [
                Step(
                    small.label,
                    small,
                    f"{course(slow)}: tiny steps go downhill, but slowly.",
                    method="Small steps still go downhill. "
                    "Of the errors that fall, find the one that falls more slowly.",
                ),
                Step(
                    large.label,
                    large,
                    f"{course(wild)}: steps that overshoot the bottom make the error grow.",
                    method="Steps that are too large overshoot. "
                    "Find the error that ends higher than it began.",
                ),
            ],
            picture=lambda _: figure,
            sketch=self._sketch("step", "ABC"),
        )

    def _roc(self) -> Problem:
        if self.at is None:
            raise engine.EngineError("at is missing")
        rising = all(0 <= a <= b <= 1 for row in self.series for a, b in pairwise(row))
        if (self.x[0], self.x[-1]) != (0, 1) or not rising:
            raise engine.EngineError("x must run from 0 to 1, and each row rise within 0 to 1")
        areas = [round(engine.area_under(self.x, row), 12) for row in self.series]
        heights = [round(engine.height_at(self.x, row, self.at), 12) for row in self.series]
        overall, there = ("AB"[each.index(max(each))] for each in (areas, heights))
        whole = "AUC is the area under the whole curve, not its height in one place."
        other = Mistake("chosen by height", "B" if overall == "A" else "A", whole)
        larger = Part("larger_auc", "Larger AUC", overall, letters(2), [other])
        advice = "That one is better on average: compare their heights at this FPR."
        better = Part(
            "better", "Better there", there, letters(2), [Mistake("chosen by AUC", overall, advice)]
        )
        at = text.exact(self.at)
        figure = figures.roc_curves(self.x, dict(zip("AB", self.series, strict=True)), self.at)
        return Problem(
            "These are two classifiers' ROC curves. Which has the larger AUC? Which finds more "
            f"positives if the false positive rate (FPR) may be at most {at}?",
            [],
            [larger, better],
            [
                Step(
                    larger.label,
                    larger,
                    f"The areas under A and B are {' and '.join(text.fine(a, 0) for a in areas)}.",
                    method="AUC is the area under a whole curve. Look at the gaps between the "
                    "two curves, and see which is on top for more of that area.",
                ),
                Step(
                    better.label,
                    better,
                    f"At an FPR of {at}, they find {' and '.join(map(text.fine, heights))} "
                    "of the positives.",
                    method=f"Go up the dotted line at FPR = {at}. "
                    "The higher curve there finds more of the positives.",
                ),
            ],
            tie_rules=["A tie goes to A."],
            picture=lambda _: figure,
            sketch=self._sketch("FPR", ["TPR of A", "TPR of B"]),
        )
