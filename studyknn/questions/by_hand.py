"""The usual workings as a person does them, with `step` rounding each value that is written."""

import math
from collections.abc import Callable, Iterable, Sequence

from studyknn.figures.geometry import ORDERS
from studyknn.questions.rounding import Rounder
from studyknn.questions.text import as_decimal

Vector = Sequence[float]
Root = Callable[[float, float, Rounder], float]


def all_whole(vectors: Iterable[Vector]) -> bool:
    return all(value == int(value) for vector in vectors for value in vector)


def differences(a: Vector, b: Vector) -> list[float]:
    """Of the decimals as they were written, so that 0.3 − 0.2 is 0.1."""
    return [float(as_decimal(x) - as_decimal(y)) for x, y in zip(a, b, strict=True)]


def total(terms: Iterable[float], step: Rounder) -> float:
    return step(math.fsum(map(step, terms)))


def mean(values: Vector, step: Rounder) -> float:
    return step(step(math.fsum(values)) / len(values))


def share_of_sum(values: Vector, step: Rounder) -> float:
    """The mean as its formula is printed: 1/n times the sum."""
    return step(1 / len(values)) * total(values, step)


def dot(a: Vector, b: Vector, step: Rounder) -> float:
    return total((x * y for x, y in zip(a, b, strict=True)), step)


def root_by_power(value: float, order: float, step: Rounder) -> float:
    return math.pow(value, step(1 / order))


def root_by_ln(value: float, order: float, step: Rounder) -> float:
    return math.exp(step(step(math.log(value)) / order))


def root_by_log10(value: float, order: float, step: Rounder) -> float:
    return math.pow(10, step(step(math.log10(value)) / order))


ROOTS: list[Root] = [root_by_power, root_by_ln, root_by_log10]


def norm(a: Vector, p: float, step: Rounder, root: Root = root_by_power) -> float:
    if p == math.inf:
        return max(map(abs, a))
    powers = total((abs(each) ** p for each in a), step)
    return math.pow(powers, 1 / p) if p in (1, 2) else root(powers, p, step)


def minkowski(a: Vector, b: Vector, p: float, step: Rounder) -> float:
    return norm([step(x - y) for x, y in zip(a, b, strict=True)], p, step)


def cosine(product: float, a: Vector, b: Vector, step: Rounder) -> float:
    return product / step(step(norm(a, 2, step)) * step(norm(b, 2, step)))


def distance(a: Vector, b: Vector, metric: str, step: Rounder) -> float:
    """Under one of the metrics that a question can name, as it is written down."""
    if metric == "hamming":
        return sum(x != y for x, y in zip(a, b, strict=True))
    if metric == "cosine":
        # Some take two roots and multiply, and some multiply first. This rounds where either does.
        lengths = step(norm(a, 2, step)) * step(norm(b, 2, step))
        return 1 - step(dot(a, b, step) / step(math.sqrt(step(lengths**2))))
    return step(minkowski(a, b, ORDERS[metric], step))


def squared_errors(actual: Vector, predicted: Vector, step: Rounder) -> list[float]:
    return [step(x - y) ** 2 for x, y in zip(actual, predicted, strict=True)]


def mse(actual: Vector, predicted: Vector, step: Rounder) -> float:
    return total(squared_errors(actual, predicted, step), step) / len(actual)


def logistic(z: float, step: Rounder) -> float:
    return 1 / (1 + step(math.pow(step(math.e), -z)))


def power(base: float, exponent: int, step: Rounder) -> float:
    """By multiplying again and again, as far as anyone would."""
    if exponent > 16:
        return base**exponent
    result = base
    for _ in range(exponent - 1):
        result = step(result * base)
    return result
