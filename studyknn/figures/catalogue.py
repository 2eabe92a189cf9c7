"""The figures that a card can name, in a line such as `!figure knn k=3`."""

import math
import re
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from typing import Any, NamedTuple

from studyknn.figures import concepts, datasets, fitting, indexes, measures, neighbours, regions
from studyknn.figures.geometry import ORDERS
from studyknn.figures.lessons import (
    descent,
    evaluation,
    fit,
    linear,
    near,
    scores,
    search,
    validation,
)
from studyknn.figures.shapes import Figure
from studyknn.model.errors import UserError, unknown
from studyknn.wording import listed


class Parameter(NamedTuple):
    expects: str
    read: Callable[[str], Any]  # raises ValueError


def _number(low: float, high: float, kind: type = int, endless: str = "") -> Parameter:
    def read(text: str) -> Any:
        if endless and text in (endless, "∞"):
            return math.inf
        if not low <= (value := kind(text)) <= high:
            raise ValueError(text)
        return value

    expects = f"a number from {low} to {high}"
    return Parameter(f"{expects} or {endless}" if endless else expects, read)


def _up_to_three(each: Parameter) -> Parameter:
    return Parameter(
        f"up to three of {each.expects}", lambda text: tuple(map(each.read, text.split(",", 2)))
    )


def _one_of(options: Collection[str]) -> Parameter:
    names = list(options)
    return Parameter(listed(names, "or"), lambda text: names[names.index(text)])


FIGURES: dict[str, tuple[Callable[..., Figure], dict[str, Parameter]]] = {
    "knn": (neighbours.knn, {"k": _number(1, 15), "metric": _one_of(ORDERS)}),
    "fruit": (near.fruit, {"show": _one_of(("query", "vote", "distance"))}),
    "fruit-cells": (near.fruit_cells, {}),
    "ice-creams": (near.ice_creams, {"show": _one_of(("query", "mean", "curve"))}),
    "taxi": (near.taxi, {}),
    "flats": (near.flats, {"show": _one_of(("given", "scaled"))}),
    "tastes": (near.tastes, {}),
    "unit-vectors": (near.unit_vectors, {}),
    "wells": (near.wells, {"k": _up_to_three(_number(1, 20))}),
    "boxes": (near.boxes, {}),
    "knn-failures": (neighbours.knn_failures, {}),
    "unit-balls": (neighbours.unit_balls, {"p": _up_to_three(_number(0.3, 100, float, "inf"))}),
    "angle": (neighbours.angle, {}),
    "regions": (
        neighbours.regions,
        {"k": _up_to_three(_number(1, 36, int, "n")), "data": _one_of(datasets.GENERATORS)},
    ),
    "voronoi": (neighbours.voronoi, {"seed": _number(0, 9999)}),
    "error-curve": (fitting.error_curve, {}),
    "k-fold": (fitting.k_fold, {"folds": _number(2, 8)}),
    "time-split": (fitting.time_split, {}),
    "held-out": (validation.held_out, {}),
    "three-sets": (validation.three_sets, {}),
    "leave-one-out": (validation.leave_one_out, {}),
    "lucky-winner": (validation.lucky_winner, {}),
    "nested": (validation.nested, {}),
    "patients": (evaluation.patients, {}),
    "scores": (evaluation.scores, {}),
    "kd-tree": (indexes.kd_tree, {}),
    "cafes": (search.cafes, {"show": _one_of(("root", "tree", "down", "circle"))}),
    "songs": (search.songs, {"show": _one_of(("side", "codes", "query"))}),
    "parting": (search.parting, {}),
    "baskets": (search.baskets, {}),
    "marks": (search.marks, {"show": _one_of(("cloud", "ellipse"))}),
    "rarity": (search.rarity, {}),
    "hyperplanes": (indexes.hyperplanes, {"m": _number(1, 4)}),
    "collision": (indexes.collision, {"m": _number(1, 32), "tables": _number(1, 256)}),
    "least-squares": (fitting.least_squares, {}),
    "logistic": (fitting.logistic, {"z": _number(-20, 20, float)}),
    "deliveries": (fit.deliveries, {"show": _one_of(("points", "rule", "best"))}),
    "quadrants": (fit.quadrants, {}),
    "correlations": (fit.correlations, {"show": _one_of(("scatter", "curves"))}),
    "revision": (fit.revision, {"fit": _one_of(("logistic", "line"))}),
    "misses": (fit.misses, {}),
    "refits": (fit.refits, {}),
    "model-regions": (fit.model_regions, {}),
    "menu-losses": (scores.menu_losses, {}),
    "odds-views": (scores.odds_views, {}),
    "pass-line": (scores.pass_line, {"show": _one_of(("sides", "moves"))}),
    "mahalanobis": (measures.mahalanobis, {}),
    "banding": (measures.banding, {"rows": _number(1, 32), "bands": _number(1, 256)}),
    "roc": (measures.roc, {}),
    "metric-regions": (regions.by_metric, {}),
    "polynomial-fits": (concepts.polynomial_fits, {}),
    "validation-curve": (concepts.validation_curve, {}),
    "learning-curve": (concepts.learning_curve, {"trouble": _one_of(("bias", "variance"))}),
    "learning-rates": (concepts.learning_rates, {}),
    "penalty-paths": (concepts.penalty_paths, {}),
    "separability": (concepts.separability, {}),
    "convexity": (concepts.convexity, {}),
    "one-weight": (linear.one_weight, {}),
    "two-groups": (linear.two_groups, {}),
    "residual-plots": (linear.residual_plots, {}),
    "ridge-lines": (linear.ridge_lines, {}),
    "bells": (linear.bells, {"show": _one_of(("noise", "priors"))}),
    "shrinking": (linear.shrinking, {}),
    "budgets": (linear.budgets, {}),
    "tangent": (descent.tangent, {}),
    "uphill": (descent.uphill, {}),
    "strides": (descent.strides, {}),
    "valley": (descent.valley, {}),
    "chords": (descent.chords, {}),
    "loss-shapes": (descent.loss_shapes, {}),
}


@lru_cache(maxsize=16)
def build(line: str) -> Figure:
    """The figure for the words after `!figure`."""
    return read(line)()


def read(line: str) -> Callable[[], Figure]:
    """Checks the words, and leaves the drawing, which takes far longer, for later."""
    name, *settings = re.sub(r"\s*([=,])\s*", r"\1", line.lower()).split()
    if name not in FIGURES:
        raise unknown("figure", name, FIGURES, f"name {listed(FIGURES, 'or')}.")
    draw, parameters = FIGURES[name]
    values = {}
    for setting in settings:
        key, _, text = setting.partition("=")
        if key not in parameters:
            takes = listed(parameters) if parameters else "no parameters"
            raise UserError(f'The figure {name} has no "{key}"; it takes {takes}.')
        try:
            values[key] = parameters[key].read(text)
        except ValueError:
            raise UserError(
                f'In the figure {name}, {key} cannot be "{text}"; give {parameters[key].expects}.'
            ) from None
    return partial(draw, **values)
