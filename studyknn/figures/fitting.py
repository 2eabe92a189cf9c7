"""Figures of validation and of regression."""

import math
from collections.abc import Sequence

import numpy as np

from studyknn import engine
from studyknn.figures import datasets
from studyknn.figures.shapes import (
    Axis,
    Box,
    Dots,
    Entry,
    Figure,
    Lines,
    Plot,
    Setup,
    Shape,
    axes_round,
)

ROLES = {"train": "class0", "validate": "class1", "test": "class2"}


def error_curve() -> Figure:
    """Errors on two moons, averaged over twenty small training sets."""
    ks = [1, 3, 5, 9, 15, 23]
    held = datasets.generate("moons", 400, seed=99)
    errors = np.zeros((2, len(ks)))
    for seed in range(20):
        train = _with_wrong_labels(datasets.generate("moons", 30, seed), seed)
        for row, data in enumerate((train, _with_wrong_labels(held, seed))):
            predicted = engine.classify_every_k(train.points, train.codes, data.points, ks[-1])
            errors[row] += (predicted[:, np.array(ks) - 1] != data.codes[:, None]).mean(axis=0) / 20
    training, validation = (np.column_stack([np.log(ks), row]) for row in errors)
    best = int(errors[1].argmin())
    shapes: list[Shape] = [
        Lines([training], "class0"),
        Lines([validation], "class1"),
        Dots(training, "●", "class0"),
        Dots(validation, "▲", "class1"),
        Dots(validation[best], "▲", "class1", ringed=True),
    ]
    x = Axis((-0.1, math.log(ks[-1]) + 0.2), "k", [(math.log(k), str(k)) for k in ks])
    legend = [
        Entry("●", "class0", "training"),
        Entry("▲", "class1", "validation"),
        Entry("▲", "class1", f"best, k = {ks[best]}", ringed=True),
    ]
    return Figure([Plot(x, Axis((0, errors.max() * 1.05), "error"), shapes, square=False)], legend)


def _with_wrong_labels(data: datasets.Dataset, seed: int) -> datasets.Dataset:
    wrong = np.random.default_rng(seed + 1000).random(len(data.codes)) < 0.15
    return data._replace(codes=data.codes ^ wrong)


def k_fold(folds: int = 4) -> Figure:
    count = 100 * folds
    rest = count - engine.split_sizes(count, 0.2, folds, 1).test
    shapes: list[Shape] = []
    for round_number in range(folds):
        rows = (-round_number - 1, -round_number)
        for at, members in enumerate(engine.k_folds(rest, folds)):
            role = "validate" if at == round_number else "train"
            across = (members[0] * 100 / count, (members[-1] + 1) * 100 / count)
            shapes.append(Box(across, rows, ROLES[role], role))
    shapes.append(Box((rest * 100 / count, 100), (-folds, 0), ROLES["test"], "test"))
    rounds = Axis((-folds, 0), "", [(-at - 0.5, f"round {at + 1}") for at in range(folds)])
    return Figure([Plot(Axis((0, 100), "% of data"), rounds, shapes, square=False)])


def time_split() -> Figure:
    times = np.arange(20)
    splits = {"by time": engine.time_split(times), "at random": engine.hold_out(len(times), seed=2)}
    roles = list(zip(ROLES, "●▲■", ROLES.values(), strict=True))
    shapes = [
        Dots([(time, -row) for time in members], symbol, tone)
        for row, split in enumerate(splits.values())
        for members, (_, symbol, tone) in zip(split, roles, strict=True)
    ]
    x = Axis((-0.5, 19.5), "time →", [(0, "oldest")])
    y = Axis((-1.6, 0.6), "", [(-row, name) for row, name in enumerate(splits)])
    return Figure(
        [Plot(x, y, shapes, square=False)],
        [Entry(symbol, tone, role) for role, symbol, tone in roles],
        "At random, training sees the future.",
    )


def least_squares(
    x: Sequence[float] = (1, 2, 3, 4, 5, 6, 7, 8),
    y: Sequence[float] = (3.5, 1, 5.5, 2.5, 7.5, 4, 9, 6.5),
) -> Figure:
    line = engine.least_squares(x, y)
    points = np.column_stack([x, y])
    fitted = np.column_stack([x, line.slope * np.asarray(x) + line.intercept])
    across, up = axes_round(np.vstack([points, fitted]))
    ends = [(each, line.slope * each + line.intercept) for each in across.range]
    shapes: list[Shape] = [
        Lines(list(np.stack([points, fitted], axis=1)), "class1"),
        Lines([ends], "class2"),
        Dots(points),
    ]
    equation = (
        f"y = {line.slope:.2f}x {'+' if line.intercept >= 0 else '-'} {abs(line.intercept):.2f}"
    )
    return Figure(
        [Plot(across, up, shapes, square=False)],
        [
            Entry("●", "class0", "data"),
            Entry("╱", "class2", equation.replace("-", "−")),
            Entry("│", "class1", "residual"),
        ],
        setup=Setup("regression", points),
    )


def logistic(z: float = 0) -> Figure:
    reach = max(6, abs(z) + 1)
    scores, chance = np.linspace(-reach, reach, 81), float(engine.logistic(z))
    shapes: list[Shape] = [
        Lines([[(-reach, chance), (z, chance), (z, 0)]], dotted=True),
        Lines([np.column_stack([scores, engine.logistic(scores)])], "class0"),
        Dots([(z, chance)], "●", "class1"),
    ]
    y = Axis((0, 1), "σ(z)", [(0, "0"), (0.5, "0.5"), (1, "1")])
    marked = f"σ({z:g}) = {chance:.2f}".replace("-", "−")
    return Figure(
        [Plot(Axis((-reach, reach), "z"), y, shapes, square=False)], [Entry("●", "class1", marked)]
    )
