"""Telling three fits apart by eye."""

import math
import re
from random import Random
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator

from studyknn import engine
from studyknn.engine import checks
from studyknn.figures import curves, fits
from studyknn.figures.fits import Model
from studyknn.figures.shapes import Figure
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import whole_numbers
from studyknn.questions.fields import Matrix, Vector, items
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Mistake, Part, Problem, Step
from studyknn.questions.worded import letters

_MOST_POINTS, _MOST_FEATURES = 20, 8
_MODEL = re.compile(r"(degree|k)[ =:-]?(\d{1,2})|(ridge|lasso)[ =:-]?(\d{1,9}\.?\d*)|ols")


def _model(words: str) -> Model:
    found = _MODEL.fullmatch(words.strip().lower())
    if not found:
        raise ValueError(f'holds "{words}": write degree-3, k-5, ridge-10, lasso-10 or ols')
    return Model(found[1] or found[3] or "ols", float(found[2] or found[4] or 0))


def _three_models(names: list[str]) -> list[str]:
    models = list(map(_model, names))
    curved = len(set(models)) == 3 and all(each.is_curve for each in models)
    linear = {each.family for each in models} == {"ols", "ridge", "lasso"}
    if len(names) != 3 or not (curved or linear):
        raise ValueError("should be three different curves, or one each of ols, ridge and lasso")
    return names


class ReadFits(Kind):
    name = "read-fits"
    topic = "bias-and-variance"
    title = "Telling fits apart"
    hint = "A stiff model misses the pattern, and a loose one chases the noise."
    example = "points=1,2,3,4,5,6 targets=1,6,6,9,5,2 models=degree-2,degree-5,degree-1"
    taught_by = ("ridge-lasso", "polynomial-degree", "fit-by-eye", "flexibility-trade")

    points: Matrix
    targets: Vector
    models: Annotated[list[str], BeforeValidator(items), AfterValidator(_three_models)]

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        """Polynomials; then KNN as well, asked in terms of bias and variance; then penalties."""
        if level is Level.HARD:
            return _draw_weights(random)
        if level is Level.EASY:
            return _draw_curves(random, ["degree-1", "degree-3", "degree-9"])
        stiff, loose = random.choice(["k-9", "degree-1"]), random.choice(["k-1", "k-1", "degree-9"])
        return _draw_curves(random, [stiff, "k-3", loose])

    def solve(self) -> Problem:
        models = dict(zip("ABC", map(_model, self.models), strict=True))
        return self._curves(models) if models["A"].is_curve else self._weights(models)

    def _curves(self, models: dict[str, Model]) -> Problem:
        if len(self.points[0]) != 1 or len(self.points) > _MOST_POINTS:
            raise engine.EngineError(f"points must be at most {_MOST_POINTS} values of one feature")
        x, y = np.array(self.points)[:, 0], np.array(self.targets)
        checks.same_length(len(x), len(y), ("points", "targets"))
        fitted = {name: model.predict(x, y, x) for name, model in models.items()}
        errors = {name: round(engine.mse(y, each), 12) for name, each in fitted.items()}
        loose, middle, stiff = sorted(errors, key=errors.__getitem__)
        in_other_words = any(model.family == "k" for model in models.values())
        labels = ("Most bias", "Most variance") if in_other_words else ("Underfits", "Overfits")
        swapped = (
            "Bias, or underfitting, misses the pattern. Variance, or overfitting, chases noise."
        )
        between = Mistake("middle fit", middle, "That one follows the pattern but not the noise.")
        underfit, overfit = (
            Part(name, label, right, letters(3), [Mistake("swapped", wrong, swapped), between])
            for name, label, right, wrong in (
                ("underfit", labels[0], stiff, loose),
                ("overfit", labels[1], loose, stiff),
            )
        )

        def picture(marked: bool) -> Figure:
            titled = {f"{name}: {each}" if marked else name: each for name, each in models.items()}
            return fits.side_by_side(x, y, titled)

        def facts(name: str) -> str:
            return f"({models[name]}, training MSE {text.fine(errors[name], 0)})"

        decimals = text.places_for(np.abs(y).max())
        rows = {"x": x.tolist(), "y": self.targets}
        rows |= {f"fit {name}": each.round(decimals).tolist() for name, each in fitted.items()}
        return Problem(
            "Three models were fitted to the same noisy points. "
            + (
                "Which has the most bias, and which the most variance?"
                if in_other_words
                else "Which underfits most, and which overfits most?"
            ),
            [],
            [underfit, overfit],
            [
                Step(
                    underfit.label,
                    underfit,
                    f"{stiff} {facts(stiff)} stays furthest from the points: it is the stiffest.",
                    method="Find the curve that is too stiff for the pattern. "
                    "It misses by most, with whole runs of points on one side.",
                ),
                Step(
                    overfit.label,
                    overfit,
                    f"{loose} {facts(loose)} keeps closest to the points, noise and all.",
                    method="Find the curve that chases the noise. "
                    "It swerves to meet single points, and misses by least.",
                ),
            ],
            tie_rules=[
                "The highest training error counts as underfitting, and the lowest as over."
            ],
            close_call=len(set(errors.values())) < 3,
            picture=picture,
            sketch="\n".join(named_rows(rows).lines()),
        )

    def _weights(self, models: dict[str, Model]) -> Problem:
        if len(self.points[0]) > _MOST_FEATURES:
            raise engine.EngineError(f"points has over {_MOST_FEATURES} features")
        weights = {
            name: model.weights(self.points, self.targets).tolist()
            for name, model in models.items()
        }
        written = {name: [text.fine(w, -1) for w in row] for name, row in weights.items()}
        plot = {model.family: name for name, model in models.items()}
        swapped = "Ridge shrinks the weights but keeps them; lasso can set some to exactly 0."
        plain = Mistake(
            "no penalty", plot["ols"], "Those weights are the largest: nothing shrank them."
        )
        lasso, ridge = (
            Part(
                own,
                own.title(),
                plot[own],
                letters(3),
                [Mistake("swapped", plot[other], swapped), plain],
            )
            for own, other in (("lasso", "ridge"), ("ridge", "lasso"))
        )

        def picture(marked: bool) -> Figure:
            titles = {name: f"{name}: {each}" if marked else name for name, each in models.items()}
            return curves.weight_bars(
                {titles[name]: row for name, row in weights.items()},
                {titles[name]: row for name, row in written.items()},
            )

        zeros = weights[plot["lasso"]].count(0)
        small, large = (
            text.fine(engine.norm(weights[plot[each]]) ** 2, -1) for each in ("ridge", "ols")
        )
        names = [f"w{at + 1}" for at in range(len(self.points[0]))]
        return Problem(
            "These are the weights from least squares, ridge and lasso on the same data, "
            "in some order. Which is lasso, and which is ridge?",
            [],
            [lasso, ridge],
            [
                Step(
                    "Lasso",
                    lasso,
                    f"Only the lasso drives weights to exactly 0, and here it has {zeros} at 0.",
                    method="Read the values beside the bars, and look for weights of exactly 0.",
                ),
                Step(
                    "Ridge",
                    ridge,
                    f"Of the others, it has the smaller Σ w²: {small} against {large}.",
                    method="Compare the other two plots. Ridge shrinks the weights, "
                    "so its bars are shorter overall.",
                ),
            ],
            picture=picture,
            sketch="\n".join(named_rows({"": names} | written).lines()),
            hint="Both penalties shrink the weights, but only one can make them exactly 0.",
        )


def _draw_curves(random: Random, models: list[str]) -> dict[str, Any]:
    """The models run from stiff to loose, and the middle one really is nearest the true curve."""
    x, between = np.arange(1.0, 11), np.linspace(1, 10, 28)
    while True:
        phase, speed = random.uniform(0, math.tau), random.uniform(0.55, 0.7)
        truth = 10 + 5 * np.sin(speed * between + phase)
        y = (truth[::3] + [random.gauss(0, 1.6) for _ in x]).round()
        guesses = [_model(each).predict(x, y, between) for each in models]
        stiff, middle, loose = (engine.rmse(truth, each) for each in guesses)
        misses = [engine.rmse(y, each[::3]) / np.ptp(y) for each in guesses]
        if min(stiff, loose) > 1.1 * middle and 0.08 < misses[1] < misses[0] / 1.8:
            return {
                "points": x[:, None].tolist(),
                "targets": y.tolist(),
                "models": random.sample(models, 3),
            }


def _draw_weights(random: Random) -> dict[str, Any]:
    """Only the lasso's weights are near 0, and ridge's are plainly smaller than least squares'."""
    models = ["ols", "ridge-30", "lasso-90"]
    while True:
        points = np.reshape(whole_numbers(random, 100, -2, 2), (20, 5))
        sizes = random.sample([0.7, 0.8, 2, 3, 4], 5)
        truth = [each * random.choice([-1, 1, 1]) for each in sizes]
        targets = (points @ truth + [random.gauss(0, 1) for _ in points]).round()
        plain, ridge = (_model(each).weights(points, targets) for each in models[:2])
        if min(*abs(plain), *abs(ridge)) < 0.2 or engine.norm(ridge) > 0.7 * engine.norm(plain):
            continue
        lasso = abs(_model(models[2]).weights(points, targets))
        if (lasso == 0).sum() >= 2 and (lasso[lasso > 0] >= 0.2).all():
            return {
                "points": points.tolist(),
                "targets": targets.tolist(),
                "models": random.sample(models, 3),
            }
