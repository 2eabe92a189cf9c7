"""A question with its first steps, fitted to the sheet: in a lesson, with help, or marked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.rule import Rule
from rich.segment import Segment, SegmentLines
from rich.text import Text

from studyknn.questions.problem import Grid, Problem
from studyknn.tui.render import step_text
from studyknn.tui.render.givens_text import GAP, READ_FIGURE, ROOMY_FIGURE, Givens, width_of

Rows = list[list[Segment]]
_BLANK: Rows = [[]]
_NARROWEST_STEPS = 34
_SCROLL_KEY = "PgDn"
_EXPLAINED_FIGURE = 10


@dataclass(frozen=True)
class SoFar:
    """When room is short, earlier steps fold to their results, and then move beside the data."""

    problem: Problem
    wording: Sequence[RenderableType]
    shown: int
    intro: Sequence[RenderableType] = ()
    answering: bool = False  # so later steps stay hidden, and the data matters more than a table
    asked: Sequence[RenderableType] = ()  # the step that is waiting for an answer
    marked: bool = False  # the whole working follows, and the last of `shown` must be in view
    tones: Mapping[int, str] = field(default_factory=dict)  # of the steps' numbers

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[SegmentLines]:
        yield SegmentLines(_Fitting(self, console, options).rows(), new_lines=True)

    def table(self, at: int) -> Grid | None:
        step = self.problem.working[at]
        return step.table_so_far if self.answering else step.table


class _Fitting:
    def __init__(self, view: SoFar, console: Console, options: ConsoleOptions) -> None:
        self._view, self._console, self._options = view, console, options
        self._width, self._height = options.max_width, options.max_height
        self._drawn_steps: dict[tuple[int, int, bool], Rows] = {}
        problem = view.problem
        solved = view.marked or (view.shown == len(problem.steps) > 0 and not view.answering)
        self._grids, self._figure = problem.grids, problem.picture(solved)
        self._wording, self._asked = self._drawn(*view.wording), self._drawn(*view.asked)
        self._data_rows = max((len(grid.lines()) for grid in self._grids), default=0)
        self._figure_is_data = not self._grids and problem.picture(False) is not None
        if self._figure_is_data:
            # The steps point at the figure, so it shrinks to stay in view beside them.
            self._data_rows = _EXPLAINED_FIGURE if view.shown and not view.marked else READ_FIGURE

    def rows(self) -> Rows:
        view = self._view
        if view.marked:
            return self._marked()
        intro = [*self._drawn(*view.intro), *_BLANK] if view.intro else []
        room = self._height - len(self._wording) - len(self._asked)
        steps = self._steps(view.shown, self._width)
        if not view.shown and self._data_rows + len(intro) > room:
            intro = intro[:-1]
        bare = not view.shown and not view.answering
        if bare or len(intro) + self._data_rows + len(steps) + 2 <= room:
            return [*intro, *self._wording, *self._stacked(steps, room - len(intro)), *self._asked]
        if middle := self._with_data(room):
            return [*self._wording, *middle, *self._asked]
        return self._data_first(room) if view.answering else self._step_first(room)

    def _marked(self) -> Rows:
        """If the step that matters is too far down, a short way to it comes before the whole."""
        view, room = self._view, self._height
        steps = [row for at in range(len(view.problem.steps)) for row in self._step(at)]
        needed = len(self._steps(view.shown, self._width))
        left = room - needed
        if not view.shown:  # no step stands out, so the data gives way to them all
            left = room - len(steps) - 1
            if self._data_rows <= max(left, room // 3):
                return self._whole(steps, left, spaced=True)
            return [*steps, *_BLANK, *self._whole([], _EXPLAINED_FIGURE, spaced=False)]
        if self._data_rows <= left:
            rows = max(room - len(steps) - 1, min(left - 1, _EXPLAINED_FIGURE))
            return self._whole(steps, rows, spaced=self._data_rows < left)
        if self._figure_is_data and left >= 0:
            return [*steps[:needed], *self._whole(steps[needed:], READ_FIGURE, spaced=True)]
        short = self._with_data(room) or self._most_steps(room, self._width)
        rule = self._drawn(Rule(Text("The whole working", "muted"), align="left", style="faint"))
        whole = self._whole(steps, _EXPLAINED_FIGURE, spaced=True)
        return [*(short or self._step(view.shown - 1)), *_BLANK, *rule, *whole]

    def _whole(self, steps: Rows, figure_rows: int, *, spaced: bool) -> Rows:
        rows = max(self._data_rows, min(figure_rows, ROOMY_FIGURE) if self._grids else figure_rows)
        if self._figure and not self._grids and not self._figure_is_data:
            # A figure that was not part of the question comes after the working.
            return [*steps, *_BLANK, *self._drawn(Givens([], self._figure, ROOMY_FIGURE))]
        data = self._drawn(Givens(self._grids, self._figure, rows))
        return [*data, *_BLANK * (spaced and bool(data)), *steps]

    def _with_data(self, room: int, *, tables: bool = True) -> Rows | None:
        if steps := self._most_steps(room - self._data_rows, self._width, tables=tables):
            return self._stacked(steps, room)
        left = sum(width_of(grid) + GAP for grid in self._grids)
        if not self._grids or self._data_rows > room or self._width - left < _NARROWEST_STEPS:
            return None
        if steps := self._most_steps(room, self._width - left, tables=tables):
            data = self._drawn(Givens(self._grids, None, 0), width=left)
            data = [Segment.adjust_line_length(row, left - GAP) for row in data]
            data += [[Segment(" " * (left - GAP))]] * (len(steps) - len(data))
            steps += _BLANK * (len(data) - len(steps))
            divider = Segment(step_text.DIVIDER, self._console.get_style("faint"))
            rows = [[*one, divider, *other] for one, other in zip(data, steps, strict=True)]
            return _BLANK * (len(rows) < room and not self._view.marked) + rows
        return None

    def _step_first(self, room: int) -> Rows:
        """An example's data has been seen, so it gives way to the step. Then so does the rest."""
        if steps := self._most_steps(room, self._width):
            return [*self._wording, *_BLANK * (len(steps) < room), *steps]
        return self._most_steps(self._height, self._width) or self._step(self._view.shown - 1)

    def _data_first(self, room: int) -> Rows:
        """The next step needs the data, so what does not fit with it goes on below the view."""
        last = [*_BLANK, *self._step(self._view.shown - 1)] if self._view.shown else []
        if middle := self._in_brief(room):
            return [*self._wording, *middle, *self._asked, *last]
        if middle := self._in_brief(room + len(self._wording)):
            return [*middle, *self._asked, *last, *_BLANK, *self._wording]
        steps = self._most_steps(room - 1, self._width) or self._steps(0, self._width)
        more = self._drawn(Text(f"{_SCROLL_KEY} shows the data", "muted"))
        return [*self._wording, *more, *steps, *self._asked, *_BLANK, *self._stacked([], 0)]

    def _in_brief(self, room: int) -> Rows | None:
        """The data, with steps that have no tables, or else with their results alone."""
        if rows := self._with_data(room, tables=False):
            return rows
        results = self._steps(0, self._width)
        return self._stacked(results, room) if self._data_rows + len(results) <= room else None

    def _stacked(self, steps: Rows, room: int) -> Rows:
        """The figure takes the rows that are left, once there are blank ones around the data."""
        spare = room - len(steps) - self._data_rows
        below = _BLANK * (bool(steps or self._asked) and spare > 0)
        rows = room - len(steps) - len(below)
        roomy = ROOMY_FIGURE if self._figure and self._grids and not steps else 0
        above = _BLANK * (rows > max(self._data_rows, roomy) and not self._view.marked)
        rows -= len(above)
        if self._grids:  # a taller figure would only part the table from what follows it
            rows = min(rows, max(self._data_rows, ROOMY_FIGURE))
        figure = self._figure if self._grids or self._figure_is_data else None
        data = self._drawn(Givens(self._grids, figure, rows))
        return [*above, *data, *below, *steps] if data else [*below, *steps]

    def _most_steps(self, room: int, width: int, *, tables: bool = True) -> Rows | None:
        """With as many of the latest in full as fit. None if not even one does."""
        shown, best = self._view.shown, None
        for unfolded in range(1, shown + 1):
            table = self._view.table(shown - unfolded) if tables else None
            if not tables and unfolded > 1:
                break
            too_wide = table and width_of(table) + step_text.INDENT > width
            rows = self._steps(unfolded, width, tables=tables)
            if len(rows) > room or (too_wide and width < self._width):
                break
            best = rows
        return best

    def _steps(self, unfolded: int, width: int, *, tables: bool = True) -> Rows:
        view = self._view
        folded = view.shown - unfolded
        rows = self._drawn(step_text.Folded(view.problem.working[:folded], view.tones), width=width)
        for at in range(folded, view.shown):
            rows += self._step(at, width, tables=tables)
        return rows

    def _step(self, at: int, width: int = 0, *, tables: bool = True) -> Rows:
        view = self._view
        table, tone = view.table(at) if tables else None, view.tones.get(at, "accent")
        key = at, width or self._width, table is None
        note = f"{_SCROLL_KEY} shows its table" if view.table(at) and not tables else ""
        if key not in self._drawn_steps:
            step = step_text.in_full(at, view.problem.working[at], table, tone, note)
            self._drawn_steps[key] = self._drawn(step, width=width)
        return self._drawn_steps[key]

    def _drawn(self, *blocks: RenderableType, width: int = 0) -> Rows:
        options = self._options.update_width(width or self._width)
        return self._console.render_lines(Group(*blocks), options)
