"""Binary search trees and kd-trees."""

from collections.abc import Iterator
from random import Random
from typing import Any

from studyknn import engine
from studyknn.engine.trees import Median, Node, Search
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import Point
from studyknn.questions.drawing import by_level, spread_points, whole_numbers
from studyknn.questions.fields import Matrix, MedianRule, Real, Vector
from studyknn.questions.grids import named_rows, point_table
from studyknn.questions.kind import Kind
from studyknn.questions.neighbourhood import DISTANCE_TIES, Neighbourhood, on_a_grid
from studyknn.questions.numeric import Path
from studyknn.questions.problem import Mistake, Part, Problem, count, number

_EQUAL_COORDINATES = "Points with an equal coordinate keep their order."
_MOST_STEPS = 40


def _median_rule(median: Median) -> str:
    return f"Of an even number, the median is the {median} of the middle two."


def _axes(dimensions: int) -> str:
    return ", then ".join(
        text.axis_name(axis % dimensions, dimensions) for axis in range(min(dimensions, 3) + 1)
    )


class BinarySearch(Kind):
    name = "bst-search"
    topic = "trees"
    title = "Searching a binary search tree"
    hint = "Start at the median. If the target is smaller keep the left half, else the right."
    example = "values=2,5,8,12,16,23,38 target=16"
    taught_by = ("bst-build", "bst-search")

    values: Vector
    target: Real
    median: MedianRule = "upper"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size = random.randint(*by_level(level, (7, 7), (9, 12), (13, 16)))
        absent, *values = random.sample(range(1, by_level(level, 40, 100, 100)), size + 1)
        missing = level is not Level.EASY and random.random() < 0.35
        return {"values": sorted(values), "target": absent if missing else random.choice(values)}

    def solve(self) -> Problem:
        visited = engine.BinarySearchTree(self.values, self.median).path(self.target)
        other = engine.BinarySearchTree(self.values, "lower" if self.median == "upper" else "upper")
        scanned = self.values[: sum(value < self.target for value in self.values) + 1]
        linear = "That scans the list from the left: start at the median and halve it."
        path = Part(
            "path",
            "Path",
            [int(value) if value == int(value) else value for value in visited],
            Path(),
            [
                Mistake("linear scan", scanned, linear),
                Mistake("other median", other.path(self.target), _median_rule(self.median)),
            ],
        )
        comparisons = count(
            "comparisons",
            "Comparisons",
            len(visited),
            [Mistake("linear scan", len(scanned), linear)],
            lambda got, _: len(got["path"]),
        )
        target = text.exact(self.target)
        steps = [
            f"At {text.exact(value)}: "
            + (
                "found."
                if value == self.target
                else f"{target} is "
                f"{'smaller, so go left' if self.target < value else 'larger, so go right'}."
            )
            for value in visited
        ]
        steps += [f"Nothing lies that way, so {target} is absent."] * (visited[-1] != self.target)
        return Problem(
            "A search tree has the median of these values at its root, and so on in each half. "
            f"Search it for {target}: "
            "which values are visited, and how many comparisons are made, "
            "at one for each value visited?",
            [named_rows({"values": self.values})],
            [path, comparisons],
            [*steps, f"The path is {path.shown}. Comparisons: {comparisons.shown}."],
            [_median_rule(self.median)],
            close_call=len(visited) == 1,
        )


class KDBuild(Kind):
    name = "kd-build"
    topic = "trees"
    title = "Building a kd-tree"
    hint = "Sort by x and take the median point. Then sort each side by y and do the same."
    example = 'points="2,3;5,4;9,6;4,7;8,1;7,2"'
    taught_by = ("kd-build",)

    points: Matrix
    median: MedianRule = "upper"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size = random.choice(by_level(level, [7], [6, 8], [8, 9]))
        return {
            "points": spread_points(random, size, 2, *by_level(level, (1, 9), (0, 12), (-7, 9)))
        }

    def solve(self) -> Problem:
        top = engine.KDTree(self.points, self.median).root
        size, dimensions = len(self.points), len(self.points[0])
        second = 1 % dimensions
        by_x = self._sorted(list(range(size)), 0)

        def side(root: int, left: bool) -> list[int]:
            at = by_x.index(root)
            return by_x[:at] if left else by_x[at + 1 :]

        def median_of(members: list[int], axis: int) -> int | None:
            ordered = self._sorted(members, axis)
            return ordered[(len(ordered) - (self.median == "lower")) // 2] + 1 if ordered else None

        def child(name: str, node: Node | None) -> Part:
            left = name == "left"
            members = side(top.point, left)
            mistakes = [
                Mistake(
                    "axis not alternated",
                    median_of(members, 0),
                    "That is the median by x again: change axis at each level.",
                )
            ]
            mistakes += [self._mean_split(members, second)] if members else []
            return Part(
                name,
                f"{name.title()} child",
                node and node.point + 1,
                Point(size),
                mistakes,
                [lambda got, _: median_of(side(got["root"] - 1, left), second)],
            )

        root = Part("root", "Root", top.point + 1, Point(size), [self._mean_split(by_x, 0)])
        children = [child("left", top.left), child("right", top.right)]
        sorts = [(by_x, 0)] + [
            (self._sorted(side(top.point, left), second), second) for left in (True, False)
        ]
        tied = any(
            len({self.points[i][axis] for i in members}) < len(members) for members, axis in sorts
        )
        steps = ["Some coordinates tie; each tie is broken for the earlier point."] * tied
        for (members, axis), part, whose in zip(
            sorts, [root, *children], ("All", "Left side", "Right side"), strict=True
        ):
            order = text.joined(
                (f"{text.point(i)} ({text.exact(self.points[i][axis])})" for i in members), ", "
            )
            steps.append(
                f"{whose} by {text.axis_name(axis, dimensions)}: {order or 'empty'}. "
                f"The {part.label.lower()} is {part.shown}."
            )
        return Problem(
            f"Build a kd-tree that splits at the median point on {_axes(dimensions)}, "
            "with smaller values on the left. "
            "Which points are the root and its two children?",
            [point_table(self.points)],
            [root, *children],
            steps,
            [_median_rule(self.median)],
            [_EQUAL_COORDINATES],
            tied,
            pictures.tree(self.points, self.median, None, top.point),
        )

    def _sorted(self, members: list[int], axis: int) -> list[int]:
        return sorted(members, key=lambda index: (self.points[index][axis], index))

    def _mean_split(self, members: list[int], axis: int) -> Mistake:
        mean = sum(self.points[index][axis] for index in members) / len(members)
        closest = min(members, key=lambda index: abs(self.points[index][axis] - mean))
        return Mistake(
            "mean split", closest + 1, "That point is nearest the mean: take the median."
        )


class KDSearch(Kind):
    name = "kd-search"
    topic = "trees"
    title = "Searching a kd-tree"
    hint = "Go down by the splits. Then back up, and cross any split nearer than your best point."
    example = 'points="2,3;5,4;9,6;4,7;8,1;7,2" query=6,1'
    taught_by = ("kd-build", "kd-search", "kd-backtrack")

    points: Matrix
    query: Vector
    median: MedianRule = "upper"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, low, high = by_level(level, (5, 0, 9), (7, 0, 12), (8, -8, 9))
        wanted = random.choices(["leaf", "above the leaf", "across a cut"], [9, 2, 9])[0]
        while True:
            points = spread_points(random, size, 2, low, high)
            tree = engine.KDTree(points)
            for _ in range(12):
                query = whole_numbers(random, 2, low, high)
                if any(
                    query[node.axis] == points[node.point][node.axis] for node in tree.root.walk()
                ):
                    continue
                found = tree.search(query, 2)
                nearest, descent = found.indices[0], found.descent
                case = (
                    "leaf"
                    if nearest == descent[-1]
                    else "above the leaf"
                    if nearest in descent
                    else "across a cut"
                )
                if case == wanted and found.distances[0] < found.distances[1]:
                    return {"points": points, "query": query}

    def solve(self) -> Problem:
        points, query, scale = on_a_grid(self.points, self.query)
        tree = engine.KDTree(points, self.median)
        found = tree.search(query)
        near = Neighbourhood.of(self.points, self.query, 1, "euclidean")
        size, dimensions = points.shape
        leaf = Part("leaf", "Last node down", found.descent[-1] + 1, Point(size))
        stopped = {found.descent[-1], min(found.descent, key=near.all.__getitem__)} - {
            found.indices[0]
        }
        advice = "That comes from the way down alone: back up and check across the splits."
        nearest = Part(
            "nearest",
            "Nearest point",
            found.indices[0] + 1,
            Point(size),
            [Mistake("no backtracking", index + 1, advice) for index in stopped],
        )
        distance = number(
            "distance",
            "Its distance",
            found.distances[0] / scale,
            [Mistake("no backtracking", near.all[index], advice) for index in stopped],
            lambda got, _: near.all[got["nearest"] - 1],
        )
        nodes = sorted(tree.root.walk())
        columns = {
            "splits": [
                text.axis_name(node.axis, dimensions) if node.left or node.right else "–"
                for node in nodes
            ],
            "left": [text.point(node.left.point) if node.left else "–" for node in nodes],
            "right": [text.point(node.right.point) if node.right else "–" for node in nodes],
        }
        steps = [
            f"The way down is {' → '.join(map(text.point, found.descent))}, "
            f"ending at {leaf.shown}.",
            *list(self._narrate(found, scale))[:_MOST_STEPS],
            *["Two points tie; the tie is broken for the earlier one."] * (near.margin == 0),
            f"The nearest is {nearest.shown}, and its distance {distance.stated}.",
        ]
        return Problem(
            f"Search this kd-tree from its root, {text.point(tree.root.point)}. "
            "Where does the first way down end, "
            "which point is nearest the query after backtracking, and at what Euclidean distance?",
            [point_table(self.points, columns, query=self.query)],
            [leaf, nearest, distance],
            steps,
            ["Smaller goes left, and the way ends where that child is missing."],
            [_median_rule(self.median), "Equal goes right.", _EQUAL_COORDINATES, DISTANCE_TIES],
            near.close_call
            or any(
                step.action != "visit" and step.distance in (0, step.best_distance)
                for step in found.steps
            ),
            pictures.tree(self.points, self.median, self.query, found.indices[0]),
        )

    def _narrate(self, found: Search, scale: float) -> Iterator[str]:
        for step in found.steps:
            name, size = text.point(step.node.point), text.fine(step.distance / scale)
            if step.action == "visit":
                yield (
                    f"{name} is {size} "
                    f"away{', the best so far' if step.best == step.node.point else ''}."
                )
            else:
                verdict = "within" if step.action == "cross" else "beyond"
                action = "search" if step.action == "cross" else "skip"
                best = text.fine(step.best_distance / scale)
                yield (
                    f"{name}'s split is {size} away, {verdict} the best ({best}): "
                    f"{action} its other side."
                )
