"""Figures for the lessons on many features, ridge and lasso."""

import numpy as np

from studyknn import engine
from studyknn.figures.geometry import ball
from studyknn.figures.lessons.fit import KM, MINUTES
from studyknn.figures.shapes import Axis, Dots, Entry, Figure, Label, Lines, Plot, Shape


def numbered(low: float, high: float, name: str, *ticks: float) -> Axis:
    return Axis((low, high), name, [(each, f"{each:g}".replace("-", "−")) for each in ticks])


def one_weight() -> Figure:
    """The RSS of the guess (5, 3, 1) for the deliveries, as only the weight of km changes."""
    km = np.array(KM)
    rest = np.array(MINUTES) - 5 - np.array([1, 3, 0, 4])

    def at(weight: float) -> tuple[float, float]:
        return weight, float(np.sum((rest - weight * km) ** 2))

    shapes: list[Shape] = [
        Lines([[at(each) for each in np.linspace(2.82, 3.05, 47)]], "class0"),
        Dots([at(3)], "●", "class0"),
        Dots([at(km @ rest / (km @ km))], "▲", "class1"),
    ]
    across, up = numbered(2.8, 3.12, "km's weight", 2.9, 3), numbered(1.7, 2.45, "RSS", 1.8, 2)
    legend = [Entry("●", "class0", "dot product −3"), Entry("▲", "class1", "dot product 0")]
    return Figure([Plot(across, up, shapes, square=False)], legend)


def two_groups() -> Figure:
    """A bike's line and a car's: parallel, and then with an interaction."""
    plots = []
    for title, extra in (("7 + 3x + 6g", 0), ("7 + 3x + 6g − 2xg", -2)):
        shapes: list[Shape] = [
            Lines([[(x, 7 + 3 * x + 6 * g + extra * x * g) for x in (0, 6)]], f"class{g}", g == 1)
            for g in (0, 1)
        ]
        across, up = numbered(0, 7, "x", 0, 3, 6), numbered(6, 31, "", 10, 30)
        plots.append(Plot(across, up, shapes, title, square=False))
    return Figure(plots, [Entry("─", "class0", "bike"), Entry("┈", "class1", "car")])


def residual_plots() -> Figure:
    """What a least-squares line leaves over, from three sets of points."""
    x = np.arange(16.0)
    scatter = np.array([2, -3, 1, 3, -2, -1, 3, -3, -2, 2, -3, 3, -1, 3, -3, 1]) / 3
    departures = {
        "band": 1.5 * scatter,
        "curve": (x - 7.5) ** 2 / 11 + 0.3 * scatter,
        "funnel": x / 4.5 * scatter,
    }
    plots = []
    for name, departure in departures.items():
        y = x + departure
        slope, intercept = engine.least_squares(x, y)
        predicted = slope * x + intercept
        across = Axis((predicted[0] - 1, predicted[-1] + 1), "ŷ", [])
        zero = Lines([[(end, 0) for end in across.range]], dotted=True)
        dots = Dots(np.column_stack([predicted, y - predicted]))
        plots.append(Plot(across, numbered(-3.6, 3.6, "", 0), [zero, dots], name, square=False))
    return Figure(plots)


def ridge_lines() -> Figure:
    """The deliveries, with the ridge line at three penalties."""
    shapes: list[Shape] = []
    for at, penalty in enumerate((0, 10, 90), 1):
        ends = np.column_stack([(0, 6), engine.ridge(KM, MINUTES, penalty).predict([0, 6])])
        tone = f"class{at}"
        shapes += [Lines([ends], tone), Label((6.5, ends[1, 1]), f"λ = {penalty}", tone)]
    shapes.append(Dots(np.column_stack([KM, MINUTES])))
    across, up = numbered(0, 7.2, "km", *range(7)), numbered(6, 26, "minutes", 10, 16, 22)
    return Figure([Plot(across, up, shapes, square=False)])


def bells(show: str = "noise") -> Figure:
    """A Gaussian with its middle 68% marked, or beside a Laplace of the same variance."""
    x = np.linspace(-3.5, 3.5, 141)
    height = np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
    gaussian = Lines([np.column_stack([x, height])], "class0")
    if show == "priors":
        laplace = Lines([np.column_stack([x, np.exp(-np.sqrt(2) * abs(x)) / np.sqrt(2)])], "class1")
        across, up = numbered(-3.5, 3.5, "w", 0), numbered(0, 0.72, "")
        curves = {"Gaussian": gaussian, "Laplace": laplace}
        return Figure([Plot(across, up, [each], name, False) for name, each in curves.items()])
    edges = Lines([[(side, 0), (side, np.interp(side, x, height))] for side in (-1, 1)], "class1")
    across = Axis((-3.5, 3.5), "m", [(-2, "−2σ"), (-1, "−σ"), (0, "0"), (1, "σ"), (2, "2σ")])
    shapes: list[Shape] = [edges, gaussian, Label((0, 0.15), "68%")]
    return Figure([Plot(across, numbered(0, 0.41, ""), shapes, square=False)])


def shrinking() -> Figure:
    """The deliveries' slope as the penalty grows."""
    plots = []
    for name, fitter in (("ridge", engine.ridge), ("lasso", engine.lasso)):
        path = [(each, fitter(KM, MINUTES, each).weights[0]) for each in range(0, 91, 2)]
        across, up = numbered(0, 100, "λ", 0, 30, 60), numbered(-0.2, 3, "slope", 0, 1, 2, 3)
        plots.append(Plot(across, up, [Lines([path], "class0")], name, square=False))
    return Figure(plots)


def budgets() -> Figure:
    """Two uncorrelated features of one scale, whose rings of equal RSS are circles."""
    best, plots = np.array([2.0, 0.6]), []
    touching = {
        "lasso": np.array([engine.soft_threshold(each, best[0] - 1) for each in best]),
        "ridge": best / engine.norm(best, 2),
    }
    for p, (name, fit) in enumerate(touching.items(), 1):
        shapes: list[Shape] = [
            Lines([ball(best, engine.norm(best - fit, 2), 2)], dotted=True),
            Lines([ball((0, 0), 1, p)], "class0"),
            Dots([best], "+", "text"),
            Dots([fit], "▲", "class1"),
        ]
        plots.append(Plot(numbered(-1.2, 3.4, "w1", 0), numbered(-1.1, 1.8, "w2", 0), shapes, name))
    legend = [
        Entry("─", "class0", "budget"),
        Entry("┈", "muted", "equal RSS"),
        Entry("+", "text", "least squares"),
        Entry("▲", "class1", "the fit"),
    ]
    return Figure(plots, legend)
