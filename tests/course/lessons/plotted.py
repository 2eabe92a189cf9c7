"""What a lesson's figure holds, as arrays."""

import numpy as np

from studyknn.figures.catalogue import build
from studyknn.figures.shapes import Dots, Lines


def shapes(plot, wanted):
    return [each for each in plot.shapes if isinstance(each, wanted)]


def dots(figure, plot=0):
    """Each group of dots in a plot, as its x values and its y values."""
    return [np.transpose(each.points) for each in shapes(build(figure).plots[plot], Dots)]


def paths(plot):
    return [np.transpose(path) for each in shapes(plot, Lines) for path in each.paths]
