"""Building a kd-tree."""

from random import Random
from typing import Any

from studyknn import engine
from studyknn.engine.trees import Node
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import Point, Points
from studyknn.questions.drawing import by_level, spread_points
from studyknn.questions.fields import Matrix, MedianRule
from studyknn.questions.grids import point_table
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.trees import median_rule, which_middle
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step
from studyknn.questions.short_lists import abridged
from studyknn.questions.tree_drawing import drawn_tree, place

EQUAL_COORDINATES = "Points with an equal coordinate keep their order."
_TIES_BROKEN = Step("", None, "Some coordinates tie; each tie is broken for the earlier point.")
_MOST_SORTED, _EACH_SIDE = 9, 2  # of a longer list, only the points round the median are shown


def _axes(dimensions: int) -> str:
    return ", then ".join(
        text.axis_name(axis % dimensions, dimensions) for axis in range(min(dimensions, 3) + 1)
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
                Point(size, self.points),
                mistakes,
                [lambda got, _: median_of(side(got["root"] - 1, left), second)],
            )

        root = Part(
            "root", "Root", top.point + 1, Point(size, self.points), [self._mean_split(by_x, 0)]
        )
        children = [child("left", top.left), child("right", top.right)]
        sorts = [(by_x, 0)] + [
            (self._sorted(side(top.point, left), second), second) for left in (True, False)
        ]
        tied = any(
            len({self.points[i][axis] for i in members}) < len(members) for members, axis in sorts
        )
        steps = [_TIES_BROKEN] if tied else []
        steps.append(self._median_step(root, by_x, 0, "all the points"))
        for part, left in zip(children, (True, False), strict=True):
            members = self._sorted(side(top.point, left), second)
            steps.append(self._side_step(part.name, members, top))
            steps.append(self._median_step(part, members, second, f"the {part.name} side"))
        steps.append(self._tree_step(top))
        return Problem(
            f"Build a kd-tree that splits at the median point on {_axes(dimensions)}, "
            "with smaller values on the left. "
            "Which points are the root and its two children?",
            [point_table(self.points)],
            [root, *children],
            steps,
            [median_rule(self.median)],
            [EQUAL_COORDINATES],
            tied,
            pictures.tree(self.points, self.median, None, top.point),
        )

    def _median_step(self, part: Part, members: list[int], axis: int, whose: str) -> Step:
        name = text.axis_name(axis, len(self.points[0]))
        which = which_middle(len(members), self.median)
        method = f"Sort {whose} by {name}, and take the median{which}."
        if not members:
            return Step(part.label, part, f"No point is on {whose}.", method=method)
        middle = members.index(part.value - 1)
        reach = _EACH_SIDE if len(members) > _MOST_SORTED else len(members)
        start, end = max(0, middle - reach), middle + reach + 1
        before, after = ["…"] if start else [], ["…"] if end < len(members) else []
        shown = members[start:end]
        names = [f"[{text.point(i)}]" if i == members[middle] else text.point(i) for i in shown]
        values = [text.exact(self.points[i][axis]) for i in shown]
        return Step(
            part.label,
            part,
            f"Sort {whose} by {name}. The median is number {middle + 1:,} of {len(members):,}.",
            Grid((), [["point", *before, *names, *after], [name, *before, *values, *after]]),
            method=method,
        )

    def _side_step(self, side: str, members: list[int], root: Node) -> Step:
        axis, name = text.axis_name(0, len(self.points[0])), text.point(root.point)
        split = f"{axis} = {text.exact(self.points[root.point][0])}"
        where = "before" if side == "left" else "after"
        find, numbers = f"{side.title()} side", sorted(index + 1 for index in members)
        advice = "The root stays where it is: it belongs to neither side."
        mistakes = [Mistake("root included", [*numbers, root.point + 1], advice)]
        part = Part(f"{side}_side", find, numbers, Points(len(self.points), self.points), mistakes)
        return Step(
            find,
            abridged(part),
            f"{name} splits at {split}, so the points {where} it go {side}.",
            method=f"List the points that come {where} {name} when sorted by {axis}.",
        )

    def _tree_step(self, root: Node) -> Step:
        dimensions = len(self.points[0])

        def caption(node: Node) -> list[str]:
            where = [place(self.points[node.point])] if dimensions <= 3 else []
            return [text.point(node.point), *where]

        tree = drawn_tree(root, caption, dimensions)
        return Step("", None, "Going on in the same way gives the whole tree.", tree.grid())

    def _sorted(self, members: list[int], axis: int) -> list[int]:
        return sorted(members, key=lambda index: (self.points[index][axis], index))

    def _mean_split(self, members: list[int], axis: int) -> Mistake:
        mean = sum(self.points[index][axis] for index in members) / len(members)
        closest = min(members, key=lambda index: abs(self.points[index][axis] - mean))
        return Mistake(
            "mean split", closest + 1, "That point is nearest the mean: take the median."
        )
