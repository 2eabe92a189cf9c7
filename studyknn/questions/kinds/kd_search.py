"""Searching a kd-tree, with backtracking."""

from functools import partial
from random import Random
from typing import Any

from studyknn import engine
from studyknn.engine import trees
from studyknn.engine.trees import Node, Search
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Point, Points
from studyknn.questions.drawing import by_level, spread_points, whole_numbers
from studyknn.questions.fields import Matrix, MedianRule, Vector
from studyknn.questions.grids import point_table
from studyknn.questions.kind import Kind
from studyknn.questions.kinds.kd_build import EQUAL_COORDINATES
from studyknn.questions.kinds.kd_working import SearchWorking
from studyknn.questions.kinds.trees import median_rule
from studyknn.questions.neighbourhood import DISTANCE_TIES, Neighbourhood, on_a_grid
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder, Route
from studyknn.questions.tree_drawing import drawn_tree, place

_TIE_BROKEN = Step("", None, "Two points tie; the tie is broken for the earlier one.")
_MOST_LEADS = 40


def _where_found(found: Search) -> str:
    if found.indices[0] == found.descent[-1]:
        return "leaf"
    return "above the leaf" if found.indices[0] in found.descent else "across a split"


def _split_ties(found: Search) -> bool:
    """Whether the query lies on a split, or just as far from one as from the best point."""
    return any(
        step.action != "visit" and step.distance in (0, step.best_distance) for step in found.steps
    )


def _skipped_part(found: Search, points: list[list[float]]) -> Part:
    def all_but(indices: list[int]) -> list[int]:
        return sorted(index + 1 for index in set(range(len(points))) - set(indices))

    tops = [step.far.point + 1 for step in found.steps if step.action == "prune" and step.far]
    mistakes = [
        Mistake(
            "no backtracking",
            all_but(found.descent),
            "That skips every other side: cross each split that is nearer than the best.",
        ),
        Mistake("branch left out", tops, "All the points below a skipped one are skipped too."),
        Mistake(
            "visited for skipped",
            [index + 1 for index in found.visited],
            "Those are the points that are measured: give the others.",
        ),
    ]
    return Part(
        "skipped", "Skipped points", all_but(found.visited), Points(len(points), points), mistakes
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
        size, low, high = by_level(level, (6, 0, 9), (7, 0, 12), (8, -8, 9))
        wanted = random.choices(["leaf", "above the leaf", "across a split"], [9, 2, 9])[0]
        while True:
            points = spread_points(random, size, 2, low, high)
            tree = engine.KDTree(points)
            for _ in range(12):
                query = whole_numbers(random, 2, low, high)
                if any(
                    query[node.axis] == points[node.point][node.axis] for node in tree.root.walk()
                ):
                    continue
                found = tree.search(query)
                skips = len(found.visited) < size
                if _where_found(found) == wanted and skips and not _split_ties(found):
                    return {"points": points, "query": query}

    def solve(self) -> Problem:
        points, query, scale = on_a_grid(self.points, self.query)
        tree = engine.KDTree(points, self.median)
        found = tree.search(query)
        near = Neighbourhood.of(self.points, self.query, 1, "euclidean")
        size = len(points)
        leaf = Part("leaf", "Last node down", found.descent[-1] + 1, Point(size, self.points))
        stopped = {found.descent[-1], min(found.descent, key=near.all.__getitem__)} - {
            found.indices[0]
        }
        advice = "That comes from the way down alone: back up and check across the splits."
        nearest = Part(
            "nearest",
            "Nearest point",
            found.indices[0] + 1,
            Point(size, self.points),
            [Mistake("no backtracking", index + 1, advice) for index in stopped],
        )
        distance = number(
            "distance",
            "Its distance",
            found.distances[0] / scale,
            [Mistake("no backtracking", near.all[index], advice) for index in stopped],
            lambda got, step: self._distance_by_hand(got["nearest"] - 1, step),
        )
        leads: list[Route] = near.leads(self.points, self.query, "euclidean")
        splits = [each for each in found.steps if each.action != "visit"]
        leads += [partial(self._split_lead, each) for each in splits[:_MOST_LEADS]]
        leaf, nearest, distance, skipped = settled(
            leaf, nearest, distance, _skipped_part(found, self.points), leads=leads
        )
        working = SearchWorking(self.points, self.query, tree.root, found, scale, distance)
        steps = [
            *working.way_down(leaf),
            *working.way_back(),
            *([_TIE_BROKEN] if near.margin == 0 else []),
            *working.results(nearest, skipped),
        ]
        return Problem(
            f"Search from {text.point(tree.root.point)}, measuring each point met. "
            "Find the first way down's last node, the nearest point, its Euclidean distance "
            "and the skipped points.",
            self._givens(tree.root),
            [leaf, nearest, distance, skipped],
            steps,
            ["Go left if the query is less than the split, until a child is missing."],
            [
                median_rule(self.median),
                "Equal goes right.",
                "A split as near as the best is crossed.",
                EQUAL_COORDINATES,
                DISTANCE_TIES,
            ],
            near.close_call or _split_ties(found),
            pictures.tree(self.points, self.median, self.query, found.indices[0]),
        )

    def _givens(self, root: Node) -> list[Grid]:
        """The tree with its coordinates or, if that is too large, its top and a table of them."""
        dimensions = len(self.query)
        tree = drawn_tree(
            root, lambda node: [text.point(node.point), place(self.points[node.point])], dimensions
        )
        if tree.whole and tree.fits:
            return [tree.grid(f"query {text.vector(self.query)}")]
        names = drawn_tree(root, lambda node: [text.point(node.point)], dimensions)
        return [point_table(self.points, query=self.query), names.grid()]

    def _distance_by_hand(self, index: int, step: Rounder) -> float:
        return by_hand.distance(self.points[index], self.query, "euclidean", step)

    def _split_lead(self, split: trees.Step, _: Any, step: Rounder) -> float:
        """How clearly a split is nearer than the best point so far, or further."""
        axis = split.node.axis
        gap = step(abs(self.query[axis] - self.points[split.node.point][axis]))
        further = gap - self._distance_by_hand(split.best, step)
        return further if split.action == "prune" else -further
