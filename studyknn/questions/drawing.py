"""Random numbers that can be worked by hand."""

from random import Random
from typing import TypeVar

from studyknn.model.cards import Level

T = TypeVar("T")


def by_level(level: Level, easy: T, normal: T, hard: T) -> T:
    return (easy, normal, hard)[level.rank]


def whole_numbers(random: Random, count: int, low: int, high: int) -> list[int]:
    return random.choices(range(low, high + 1), k=count)


def nonzero_vector(random: Random, dimensions: int, low: int, high: int) -> list[int]:
    while not any(values := whole_numbers(random, dimensions, low, high)):
        pass
    return values


def distinct_points(
    random: Random, count: int, dimensions: int, low: int, high: int
) -> list[list[int]]:
    found: dict[tuple[int, ...], None] = {}
    while len(found) < count:
        found[tuple(whole_numbers(random, dimensions, low, high))] = None
    return [list(point) for point in found]


def spread_points(
    random: Random, count: int, dimensions: int, low: int, high: int
) -> list[list[int]]:
    """Points of which no two share a coordinate, so that every median is plain."""
    columns = [random.sample(range(low, high + 1), count) for _ in range(dimensions)]
    return [list(point) for point in zip(*columns, strict=True)]
