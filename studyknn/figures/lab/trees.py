"""The kd-tree experiment: the build level by level, and a search step by step."""

from studyknn import engine
from studyknn.engine.trees import Step
from studyknn.figures.geometry import Cell, ball, cells, splitting
from studyknn.figures.indexes import cut_lines
from studyknn.figures.lab.bench import Bench, Experiment, Readout
from studyknn.figures.shapes import QUERY_ENTRY, Box, Dots, Entry, Figure, Lines, Shape, query_dot

_LEVELS_DRAWN = 5  # deeper splits are finer than a terminal's cells


class TreeExperiment(Experiment):
    title = "kd-tree"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.building = False
        self.step: int | None = None  # None is the end, which follows the query as it moves

    def settings(self) -> list[Readout]:
        done, total = self._progress()
        steps = {"+": lambda: self._go(1), "-": lambda: self._go(-1), " ": lambda: self._go(1)}
        return [
            Readout("showing", "the build" if self.building else "a search", {"b": self._switch}),
            Readout("level" if self.building else "step", f"{done} of {total}", steps),
        ]

    def view(self) -> tuple[Figure, list[Readout]]:
        done, _ = self._progress()
        return self._build(done) if self.building else self._search(done)

    @property
    def tree(self) -> engine.KDTree:
        return self.remember("tree", None, lambda: engine.KDTree(self.bench.data.points))

    @property
    def _cells(self) -> dict[int, Cell]:
        every = cells(self.tree, *self.bench.wide_axes())  # not worked out until it is read
        return self.remember("cells", None, lambda: {each.node.point: each for each in every})

    def _progress(self) -> tuple[int, int]:
        """The levels or steps that are done, and how many there are."""
        total = len(self.bench.data.points).bit_length() - 1
        if not self.building:
            total = len(self.tree.search(self.bench.query).steps)
        return total if self.step is None else min(self.step, total), total

    def _go(self, by: int) -> None:
        """Forward from the end starts again."""
        done, total = self._progress()
        at = (done + by) % (total + 1)
        self.step = None if at == total else at

    def _switch(self) -> None:
        self.building = not self.building
        self.step = 1 if self.building else None

    def _build(self, levels: int) -> tuple[Figure, list[Readout]]:
        points = self.bench.data.points
        self.finished = False
        made = splitting([cell for cell in self._cells.values() if cell.depth < levels])
        latest = [cell.node.point for cell in made if cell.depth == levels - 1]
        shapes = cut_lines([cell for cell in made if cell.depth < _LEVELS_DRAWN + 3])
        shapes += [Dots(points, "•", "muted"), Dots(points[latest], "●", "class0", ringed=True)]
        axis = self.bench.data.columns[(levels - 1) % 2]
        caption = (
            f"Each cell is split at its median point by {axis}." if levels else "No split yet."
        )
        legend = [Entry("●", "class0", "median", ringed=True)]
        return self._figure(shapes, legend, caption), [Readout("splits", f"{len(made):,}")]

    def _search(self, count: int) -> tuple[Figure, list[Readout]]:
        points, query = self.bench.data.points, self.bench.query
        every = self.tree.search(query).steps
        steps = every[:count]
        visited = [step.node.point for step in steps if step.action == "visit"]
        pruned = [step.far for step in steps if step.action == "prune" and step.far]
        shapes: list[Shape] = [Box(*self._cells[node.point].bounds, "faint") for node in pruned]
        shapes += cut_lines([self._cells[index] for index in visited])
        shapes += [Dots(points, "•", "muted"), Dots(points[visited], "●", "class0")]
        if steps:
            shapes.append(Lines([ball(query, steps[-1].best_distance, 2)], "text"))
            shapes.append(Dots(points[[steps[-1].best]], "●", "class0", ringed=True))
        readouts = [
            Readout("distances", f"{len(visited):,}", tone="class0"),
            Readout("brute force", f"{len(points):,}"),
            Readout("pruned", f"{len(pruned)} cells"),
            Readout("best so far", f"{steps[-1].best_distance:.3g}" if steps else "none"),
        ]
        legend = [
            Entry("●", "class0", "measured"),
            Entry("●", "class0", "best", True),
            Entry("░", "faint", "pruned"),
        ]
        self.finished = count == len(every)
        found = f"Found with {len(visited)} of {len(points):,} distances."
        return self._figure(shapes, legend, found if self.finished else _narration(steps)), readouts

    def _figure(self, shapes: list[Shape], legend: list[Entry], caption: str) -> Figure:
        plot = self.bench.plot([*shapes, query_dot(self.bench.query)])
        return Figure([plot], [QUERY_ENTRY, *legend], caption)


def _narration(steps: list[Step]) -> str:
    if not steps:
        return "The search starts at the root."
    step = steps[-1]
    if step.action == "visit":
        ending = ": the best so far." if step.best == step.node.point else "."
        return f"This point is {step.distance:.3g} away{ending}"
    side = "search" if step.action == "cross" else "prune"
    distances = f"The split is {step.distance:.3g} away, the best {step.best_distance:.3g}"
    return f"{distances}: {side} its far side."
