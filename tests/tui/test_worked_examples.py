"""A question with its first steps, as a lesson shows it."""

from dataclasses import replace

import pytest
from rich.console import Console
from rich.style import Style
from rich.text import Text

from studyknn.questions.registry import KINDS
from studyknn.tui.render import problem_text

WIDTH, HEIGHT = 73, 17  # the sheet at 80 by 24


class Plain(Console):
    def get_style(self, name, *, default=None):
        return Style()


def page(problem, shown):
    console = Plain(width=WIDTH)
    options = replace(console.options, max_height=HEIGHT)
    (block,) = problem_text.worked_so_far(problem, shown, [Text("To begin with.")])
    return ["".join(each.text for each in row) for row in console.render_lines(block, options)]


@pytest.mark.parametrize("name", KINDS)
def test_each_step_of_an_example_fits_with_its_table(name):
    problem = KINDS[name].from_example().problem()
    assert "To begin with." in page(problem, 0)[0]
    for shown, step in enumerate(problem.working, 1):
        rows = page(problem, shown)
        assert len(rows) <= HEIGHT, "\n".join(rows)
        assert any(f"{shown}. {step.sentence.split()[0]}" in row for row in rows)
        words = " ".join(" ".join(rows).split())
        assert not any(later.sentence in words for later in problem.working[shown:])
        for line in step.table_so_far.lines() if step.table else []:
            assert any(line.rstrip() in row for row in rows), "\n".join(rows)


@pytest.mark.parametrize("name", ["read-curves", "read-fits", "read-regions"])
def test_a_figure_that_is_the_data_stays_beside_each_step(name):
    problem = KINDS[name].from_example().problem()
    for shown in range(len(problem.working) + 1):
        rows = page(problem, shown)
        assert any("●" in row for row in rows), "\n".join(rows)
