"""Figures for the lessons on holding data out, and on searching honestly."""

import numpy as np

from studyknn import engine
from studyknn.figures.fitting import ROLES
from studyknn.figures.lessons import near
from studyknn.figures.shapes import (
    Axis,
    Box,
    Dots,
    Entry,
    Figure,
    Label,
    Lines,
    Plot,
    Shape,
    class_dots,
    class_legend,
)

_CLASSES = ("lemon", "orange")
_HELD_OUT = np.array([[3, 8], [6, 10], [6, 7], [8, 6], [11, 9]], dtype=float)
_WIDTHS = np.array([3, 4, 6, 7, 10], dtype=float)
_CODES = np.array([0, 0, 0, 1, 1])  # of both of these


def _verdict(at: tuple[float, float], is_right: bool) -> Label:
    return Label(at, "✓" if is_right else "✗")


def held_out() -> Figure:
    """The first lesson's fruit, and five more that the nearest of those sorts rightly or not."""
    first = near.fruit()
    assert first.setup is not None
    points = np.asarray(first.setup.points)
    codes = np.array([_CLASSES.index(label) for label in first.setup.labels])
    predicted = engine.classify_every_k(points, codes, _HELD_OUT, 1)[:, 0]
    shapes: list[Shape] = [
        *class_dots(points, codes),
        *class_dots(_HELD_OUT, _CODES, range(len(_CODES))),
    ]
    for (x, y), is_right in zip(_HELD_OUT.tolist(), predicted == _CODES, strict=True):
        shapes.append(_verdict((x - 0.6, y), is_right))
    plot = first.plots[0]
    legend = class_legend(_CLASSES)
    legend += [Entry("✓", "text", "held out, right"), Entry("✗", "text", "held out, wrong")]
    return Figure([plot._replace(x=plot.x._replace(range=(1.5, 12)), shapes=shapes)], legend)


def three_sets() -> Figure:
    cuts = [0, 60, 80, 100]
    jobs = ["be the neighbours", "choose k", "score once"]
    shapes: list[Shape] = []
    for at, (role, tone) in enumerate(ROLES.items()):
        shapes.append(Box((cuts[at], cuts[at + 1]), (1, 3), tone, role))
        shapes.append(Label(((cuts[at] + cuts[at + 1]) / 2, 0.5), jobs[at], tone))
    across = Axis((0, 100), "% of data", [(cut, str(cut)) for cut in cuts])
    return Figure([Plot(across, Axis((0, 3), "", []), shapes, square=False)])


def leave_one_out() -> Figure:
    """A row for each fold: its fruit, ringed, with an arrow to the nearest of the others."""
    shapes: list[Shape] = []
    for at, width in enumerate(_WIDTHS.tolist()):
        apart = np.abs(_WIDTHS - width)
        apart[at] = np.inf
        nearest = int(apart.argmin())
        side = 1 if nearest > at else -1
        shapes += [
            *class_dots(np.column_stack([_WIDTHS, np.full(len(_WIDTHS), -at)]), _CODES, [at]),
            Label((width + side / 2, -at), "→" if side > 0 else "←"),
            _verdict((11, -at), _CODES[nearest] == _CODES[at]),
        ]
    across = Axis((2.3, 11.5), "width", [(each, f"{each:g}") for each in _WIDTHS.tolist()])
    rounds = Axis((-4.5, 0.5), "", [(-at, f"x{at + 1} out") for at in range(len(_WIDTHS))])
    legend = [*class_legend(_CLASSES), Entry("●", "text", "left out", ringed=True)]
    return Figure([Plot(across, rounds, shapes, square=False)], legend)


def lucky_winner() -> Figure:
    """Fifteen candidates that are equally good, each scored on 100 points."""
    scores = np.random.default_rng(1).binomial(100, 0.8, 15)
    points = np.column_stack([np.arange(1, len(scores) + 1), scores])
    shapes: list[Shape] = [
        Lines([[(0, 80), (16, 80)]], dotted=True),
        Dots(points),
        Dots(points[scores.argmax()], ringed=True),
    ]
    across = Axis((0, 16), "candidate", [(each, str(each)) for each in (1, 5, 10, 15)])
    up = Axis((70, 90), "% right", [(each, str(each)) for each in (70, 80, 90)])
    legend = [
        Entry("●", "class0", f"the winner, {scores.max()}%", ringed=True),
        Entry("┈", "muted", "the truth"),
    ]
    return Figure([Plot(across, up, shapes, square=False)], legend)


def nested() -> Figure:
    """One of three outer rounds: four inner rounds, and then the winner's refit."""
    inner, end = 4, 6
    shapes: list[Shape] = [Box((inner, end), (-inner - 1, 0), ROLES["test"], "outer fold")]
    for row in range(inner):
        for at in range(inner):
            role = "validate" if at == row else "train"
            shapes.append(Box((at, at + 1), (-row - 1, -row), ROLES[role], role))
    shapes.append(Box((0, inner), (-inner - 1, -inner), ROLES["train"], "refit the winner"))
    names = [*(f"inner {at + 1}" for at in range(inner)), "then"]
    rows = Axis((-inner - 1, 0), "", [(-at - 0.5, name) for at, name in enumerate(names)])
    return Figure([Plot(Axis((0, end), "", []), rows, shapes, square=False)])
