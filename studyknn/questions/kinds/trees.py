"""Searching a binary search tree."""

from random import Random
from typing import Any

from studyknn import engine
from studyknn.engine.trees import Median, Node
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import MedianRule, Real, Vector
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.number_reader import number_readings
from studyknn.questions.numeric import Path
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, count
from studyknn.questions.tree_drawing import drawn_tree

_MOST_DRAWN_IN_QUESTION = 7
_LONGEST_LIST = 30  # characters in one cell of a table


def median_rule(median: Median) -> str:
    return f"Of an even number, the median is the {median} of the middle two."


def which_middle(size: int, median: Median) -> str:
    """Follows the word "median" in a step."""
    return f": the {median} of the middle two" if size % 2 == 0 else ": the middle one"


class GivenValue(Path):
    """One of the givens, with every digit."""

    expects = "one of the values"

    def readings(self, text: str) -> list[Any]:
        return list(number_readings(text))

    def show(self, value: Any) -> str:
        return super().show([value])

    def matches(self, typed: Any, right: Any) -> bool:
        return super().matches([typed], [right])

    def doubt(self, typed: Any, right: Any) -> str:
        return ""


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
        values.sort()
        if level is not Level.EASY and random.random() < 0.3:
            return {"values": values, "target": absent}
        # Half of all values are leaves, so the depth is chosen first, from below the root.
        levels = [[engine.KDTree([[value] for value in values]).root]]
        while below := [child for node in levels[-1] for child in (node.left, node.right) if child]:
            levels.append(below)
        return {"values": values, "target": values[random.choice(random.choice(levels[1:])).point]}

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
                Mistake("other median", other.path(self.target), median_rule(self.median)),
            ],
        )
        comparisons = count(
            "comparisons",
            "Comparisons",
            len(visited),
            [Mistake("linear scan", len(scanned), linear)],
            lambda got, _: len(got["path"]),
        )
        target, size = text.exact(self.target), len(self.values)
        root = engine.KDTree([[value] for value in self.values], self.median).root
        way = self._way(root)
        absent = "" if visited[-1] == self.target else " At the end, no value is left."
        steps = [
            Step(
                "Root",
                self._root_part(root),
                f"The median is number {root.point + 1:,} of the {size:,} sorted values.",
                method=f"Take the median of the sorted values{which_middle(size, self.median)}.",
            ),
            Step(
                "Path",
                path,
                f"Each comparison keeps one half, whose median comes next.{absent}",
                Grid(["values left", "median", "compare", "so"], list(map(self._row, way))),
                method=f"Compare {target} with the root and keep the half that could hold it. Go "
                "on to that half's median, and so on. List the values compared, in order.",
            ),
            Step(
                "Comparisons",
                comparisons,
                "There is one for each value visited, in brackets here.",
                self._drawing(root, way),
                method="Count the values on the path.",
            ),
        ]
        # In a longer list, finding the medians is the question.
        given = [self._drawing(root, [])] if size <= _MOST_DRAWN_IN_QUESTION else []
        return Problem(
            "A search tree has the median of these values at its root, and so on in each half. "
            f"Search it for {target}: "
            "what is the path of values visited, and how many comparisons are made, "
            "at one for each value visited?",
            [named_rows({"values": self.values}), *given],
            [path, comparisons],
            steps,
            [median_rule(self.median)],
            close_call=len(visited) == 1,
        )

    def _way(self, root: Node) -> list[Node]:
        way = [root]
        while (value := self.values[way[-1].point]) != self.target:
            child = way[-1].left if self.target < value else way[-1].right
            if child is None:
                break
            way.append(child)
        return way

    def _root_part(self, root: Node) -> Part:
        value, size = self.values[root.point], len(self.values)
        other = self.values[size - 1 - root.point]
        mistakes = [Mistake("other median", other, median_rule(self.median))]
        return Part("root", "Root", value, GivenValue(), mistakes if other != value else [])

    def _row(self, node: Node) -> list[str]:
        members = sorted(each.point for each in node.walk())
        left = text.joined((text.exact(self.values[at]) for at in members), ", ")
        if len(left) > _LONGEST_LIST:
            first, last = (text.exact(self.values[members[at]]) for at in (0, -1))
            left = f"{first} to {last} ({len(members):,})"
        value = self.values[node.point]
        if self.target == value:
            sign, outcome = "=", "found"
        elif self.target < value:
            sign, outcome = "<", "go left" if node.left else "absent"
        else:
            sign, outcome = ">", "go right" if node.right else "absent"
        median = text.exact(value)
        return [left, median, f"{text.exact(self.target)} {sign} {median}", outcome]

    def _drawing(self, root: Node, way: list[Node]) -> Grid:
        visited = {node.point for node in way}

        def caption(node: Node) -> list[str]:
            value = text.exact(self.values[node.point])
            return [f"[{value}]" if node.point in visited else value]

        return drawn_tree(root, caption).grid()
