"""The steps of a kd-tree search: the way down, then a decision at each split on the way back.

They compare squares, which are exact by hand, and take one root at the end.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from studyknn.engine import trees
from studyknn.engine.trees import Node, Search
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import YesNo
from studyknn.questions.interim import interim
from studyknn.questions.problem import Grid, Mistake, Part, Step, number
from studyknn.questions.rounding import Rounder
from studyknn.questions.short_lists import abridged
from studyknn.questions.tree_drawing import drawn_tree
from studyknn.wording import counted

_MOST_SPLITS = 12
_LONGEST_SQUARES = 28  # characters, beyond which a table gives only their sum


class _Split(NamedTuple):
    decision: trees.Step
    visits: list[trees.Step]  # the way down its other side, if that is searched


@dataclass(frozen=True)
class SearchWorking:
    points: Sequence[Sequence[float]]
    query: Sequence[float]
    root: Node
    found: Search
    scale: float  # the search ran on the coordinates times this
    distance: Part  # the answer, whose places the steps keep

    def way_down(self, leaf: Part) -> Iterator[Step]:
        visits = self.found.steps[: len(self.found.descent)]
        yield Step(
            "Last node down",
            leaf,
            "At each node, only the coordinate that it splits on decides the way.",
            Grid(
                ["node", "split", "query", "so"],
                [[text.point(each.node.point), *self._turn(each.node)] for each in visits],
            ),
            method=f"Start at the root, {text.point(self.root.point)}. Go left where the query is "
            "smaller on the node's axis, and otherwise right, until there is no child that way.",
            kept=f"by way of {text.points(self.found.descent[:-1])}" if len(visits) > 1 else "",
        )
        yield Step(
            "Best D² so far",
            self._first_best(visits[-1]),
            f"Of the points on the way down, {text.point(visits[-1].best)} is the nearest.",
            Grid(
                ["point", "squared distance D²"],
                [[text.point(each.node.point), self._measured(each)] for each in visits],
            ),
            method=f"Find the squared distance D² from the query {text.vector(self.query)} to each "
            f"point on the way down ({text.points(self.found.descent)}). Keep the smallest.",
            kept=text.point(visits[-1].best),
        )

    def way_back(self) -> Iterator[Step]:
        splits: list[_Split] = []
        for move in self.found.steps[len(self.found.descent) :]:
            if move.action == "visit":
                splits[-1].visits.append(move)
            else:
                splits.append(_Split(move, []))
        yield from map(self._decision, splits[:_MOST_SPLITS])
        if rest := splits[_MOST_SPLITS:]:
            crossed = sum(bool(each.visits) for each in rest)
            yield Step(
                "",
                None,
                f"The same test at {counted(len(rest), 'more split')} crosses {crossed:,}.",
            )

    def results(self, nearest: Part, skipped: Part) -> Iterator[Step]:
        yield Step(
            "Nearest point",
            nearest,
            "No split is left to check, so the best so far is the nearest of all.",
            method="No split is left to check. Take the measured point with the smallest D².",
        )
        yield Step(
            "Its distance",
            self.distance,
            f"√{self._square(self.found.distances[0])}",
            method=f"Take the square root of {nearest.shown}'s squared distance.",
        )
        measured = {each.node.point: each for each in self.found.steps if each.action == "visit"}

        def caption(node: Node) -> list[str]:
            visit = measured.get(node.point)
            note = f"D²={self._square(visit.distance)}" if visit else "skipped"
            return [text.point(node.point), note]

        yield Step(
            "Skipped points",
            abridged(skipped),
            "A point is skipped if it lies beyond a split that was not crossed.",
            drawn_tree(self.root, caption).grid(),
            method="List the points never measured: all those beyond a split that was not crossed.",
        )

    def _first_best(self, last: trees.Step) -> Part:
        best = last.best_distance / self.scale
        mistakes = [
            Mistake(
                "last node only",
                (last.distance / self.scale) ** 2,
                "That is the last node's: one higher up is nearer.",
            ),
            Mistake("root taken", best, "That is the distance: give its square."),
        ]

        def by_squares(_: Any, step: Rounder) -> float:
            pairs = zip(self.points[last.best], self.query, strict=True)
            return by_hand.total((step(step(a - b) ** 2) for a, b in pairs), step)

        part = number("first_best", "Best D² so far", best**2, mistakes, by_squares)
        return interim(part, self.distance)

    def _decision(self, split: _Split) -> Step:
        move, node = split.decision, split.decision.node
        name, crosses = text.point(node.point), move.action == "cross"
        own, at = self.query[node.axis], self.points[node.point][node.axis]
        best = self._square(move.best_distance)
        how = (
            f"Back at {name}, which splits at {self._split(node)}: "
            f"gap² = ({text.exact(own)} − {text.factor(at)})² = {self._square(move.distance)}, "
        )
        table = None
        if crosses:
            relation = "equal to" if move.distance == move.best_distance else "less than"
            how += f"{relation} the best D², {best}. Go down its other side too."
            rows = list(map(self._visit_row, split.visits))
            table = Grid(["point", "D²", "best", "then"], rows)
            last = split.visits[-1]
            kept = (
                f"measured {text.points(each.node.point for each in split.visits)}; "
                f"best {text.point(last.best)}, D² = {self._square(last.best_distance)}"
            )
            advice = "The split is nearer than the best point, so a better one could lie beyond."
            slip = Mistake("no backtracking", False, advice)
        else:
            beyond = text.points(each.point for each in move.far.walk()) if move.far else ""
            how += f"more than the best D², {best}. Nothing beyond can be nearer: skip {beyond}."
            kept = f"skip {beyond}"
            advice = "The split is further than the best point, and so is all that lies beyond."
            slip = Mistake("needless crossing", True, advice)
        find = f"Cross {name}'s split"
        return Step(
            find,
            Part(f"cross_{name}", find, crosses, YesNo(), [slip]),
            how,
            table,
            method=f"Back up to {name}. Square the query's gap to its split, {self._split(node)}, "
            f"and cross unless that is more than the best D² so far, {best}.",
            kept=kept,
        )

    def _visit_row(self, visit: trees.Step) -> list[str]:
        node = visit.node
        then = "back up"
        if node.left or node.right:
            _, comparison, way = self._turn(node)
            then = f"{self._axis(node)}: {comparison}, {way}"
        best = self._square(visit.best_distance)
        return [text.point(node.point), self._measured(visit), best, then]

    def _turn(self, node: Node) -> list[str]:
        """The node's split, the comparison with it, and where that leads."""
        if not node.left and not node.right:
            return ["–", "–", "a leaf: stop"]
        own, at = self.query[node.axis], self.points[node.point][node.axis]
        if own < at:
            sign, side, child = "<", "left", node.left
        else:
            sign, side, child = ">" if own > at else "=", "right", node.right
        way = f"{side} to {text.point(child.point)}" if child else f"no {side} child"
        return [self._split(node), f"{text.exact(own)} {sign} {text.exact(at)}", way]

    def _measured(self, visit: trees.Step) -> str:
        pairs = zip(self.points[visit.node.point], self.query, strict=True)
        squares = text.joined(f"({text.exact(a)} − {text.factor(b)})²" for a, b in pairs)
        total = self._square(visit.distance)
        return total if len(squares) > _LONGEST_SQUARES else f"{squares} = {total}"

    def _square(self, scaled: float) -> str:
        return text.fine((scaled / self.scale) ** 2, self.distance.spare + 2)

    def _axis(self, node: Node) -> str:
        return text.axis_name(node.axis, len(self.query))

    def _split(self, node: Node) -> str:
        return f"{self._axis(node)} = {text.exact(self.points[node.point][node.axis])}"
