"""A balanced binary search tree, and a kd-tree that can tell how it searched."""

import bisect
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple, Optional

import numpy as np
from numpy.typing import ArrayLike

from studyknn.engine import checks
from studyknn.engine.checks import EngineError
from studyknn.engine.ties import Entries, PointTies

Median = Literal["upper", "lower"]
Action = Literal["visit", "cross", "prune"]


class Node(NamedTuple):
    point: int  # an index into the tree's points
    axis: int
    left: Optional["Node"]
    right: Optional["Node"]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, level by level."""
        level = [self]
        while level:
            yield from level
            level = [child for node in level for child in (node.left, node.right) if child]


class Step(NamedTuple):
    """One move of a search.

    `visit` measures the distance to the node's point. `cross` and `prune` compare the best
    distance with the gap to the node's cut, and enter or skip `far`, the child beyond it.
    """

    action: Action
    node: Node
    distance: float  # to the point, or to the cut
    best: int
    best_distance: float
    far: Node | None = None


class Search(NamedTuple):
    indices: list[int]  # nearest first
    distances: list[float]
    descent: list[int]  # the points met on the first way down
    steps: list[Step]

    @property
    def visited(self) -> list[int]:
        return [step.node.point for step in self.steps if step.action == "visit"]


class KDTree:
    """Cuts at the median point, on each axis in turn. Equal coordinates keep the points' order."""

    def __init__(self, points: ArrayLike, median: Median = "upper") -> None:
        """The median of n sorted points is at index n // 2, or (n − 1) // 2 if `lower`."""
        self.points = checks.numbers(points, "points", 2)
        self._rows: list[list[float]] = self.points.tolist()
        self._columns: list[list[float]] = self.points.T.tolist()
        self._lower = median == "lower"
        self.root = self._build(list(range(len(self._rows))), 0)

    def search(self, query: ArrayLike, k: int = 1) -> Search:
        """The k nearest points by Euclidean distance. A tie goes to the earlier point."""
        asked = checks.numbers(query, "query", 1)
        checks.same_width(self.points, asked, ("points", "query"))
        checks.whole(k, "k", 1, len(self._rows))
        target = asked.tolist()
        best: list[tuple[float, int]] = []
        steps: list[Step] = []
        ties = PointTies(self.points, asked[None], "euclidean")
        reach = math.inf  # nothing farther can be among the k nearest, even by a tie

        def explore(node: Node) -> None:
            nonlocal reach
            distance = math.dist(self._rows[node.point], target)
            if distance <= reach:
                _insert(best, distance, node.point, ties)
                if len(best) >= k:
                    del best[k:]
                    reach = best[-1][0] + ties.margin(best[-1][0])
            steps.append(Step("visit", node, distance, best[0][1], best[0][0]))
            near, far = self._sides(node, target)
            if near:
                explore(near)
            if far:
                gap = abs(target[node.axis] - self._rows[node.point][node.axis])
                # At an equal gap an earlier point may still tie, so only a wider one prunes.
                prune = gap > reach
                action: Action = "prune" if prune else "cross"
                steps.append(Step(action, node, gap, best[0][1], best[0][0], far))
                if not prune:
                    explore(far)

        explore(self.root)
        descent = [node.point for node in self.descend(target)]
        return Search([index for _, index in best], [each for each, _ in best], descent, steps)

    def descend(self, target: list[float]) -> Iterator[Node]:
        """The nodes from the root down on the target's side of each cut. Equal goes right."""
        node: Node | None = self.root
        while node:
            yield node
            node = self._sides(node, target)[0]

    def _sides(self, node: Node, target: list[float]) -> tuple[Node | None, Node | None]:
        goes_left = target[node.axis] < self._rows[node.point][node.axis]
        return (node.left, node.right) if goes_left else (node.right, node.left)

    def _build(self, members: list[int], axis: int) -> Node:
        members = sorted(sorted(members), key=self._columns[axis].__getitem__)
        middle = (len(members) - self._lower) // 2
        following = (axis + 1) % len(self._columns)
        left, right = members[:middle], members[middle + 1 :]
        return Node(
            members[middle],
            axis,
            self._build(left, following) if left else None,
            self._build(right, following) if right else None,
        )


def _insert(best: list[tuple[float, int]], distance: float, point: int, ties: PointTies) -> None:
    """Put the point in its place among the nearest so far."""
    margin = ties.margin(distance)
    low = bisect.bisect(best, (distance - margin, -1))
    if low == len(best) or best[low][0] > distance + margin:
        best.insert(low, (distance, point))
        return
    high = bisect.bisect(best, (distance + margin, math.inf))
    close = sorted([*best[low:high], (distance, point)])
    if close[0][0] != close[-1][0]:
        values, points = map(np.array, zip(*close, strict=True))
        settled = ties.settled(Entries(np.zeros_like(points), points, values))
        close = list(zip(settled.values.tolist(), settled.columns.tolist(), strict=True))
    best[low:high] = close


class BinarySearchTree:
    """A kd-tree in one dimension, over sorted values."""

    def __init__(self, values: ArrayLike, median: Median = "upper") -> None:
        self.values = checks.numbers(values, "values", 1)
        if (np.diff(self.values) < 0).any():
            raise EngineError("values must be sorted, smallest first")
        self._tree = KDTree(self.values[:, None], median)

    def path(self, target: float) -> list[float]:
        """The values compared with the target, ending at it if it is there."""
        visited = []
        for node in self._tree.descend(checks.numbers([target], "target").tolist()):
            visited.append(float(self.values[node.point]))
            if visited[-1] == target:
                break
        return visited

    def __contains__(self, target: float) -> bool:
        return self.path(target)[-1] == target
