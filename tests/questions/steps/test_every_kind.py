"""What must hold for every kind's steps, over seeded draws at each level and its example."""

import re
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest
from rich.cells import cell_len

from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import Point
from studyknn.questions.expression import UnreadableError
from studyknn.questions.kind import Kind
from studyknn.questions.marking import Verdict
from studyknn.questions.numeric import Count
from studyknn.questions.problem import Grid, Part, Problem, Step, count
from studyknn.questions.registry import KINDS
from studyknn.questions.rounding import as_list
from studyknn.questions.step_arithmetic import sides, worked_out
from studyknn.questions.walk import mark_step, step_part
from tests.questions.steps.leaks import leaks

DRAWS, MARKED_DRAWS = 24, 5

every_kind = pytest.mark.parametrize("name", KINDS)


@cache
def drawn(name, level):
    return [KINDS[name].draw(Random(seed), level) for seed in range(DRAWS)]


def questions(name, each_level=DRAWS):
    found = [givens for level in Level for givens in drawn(name, level)[:each_level]]
    return [KINDS[name].from_example(), *found]


@every_kind
def test_each_part_is_a_step_and_the_last_step_is_the_answer(name):
    for givens in questions(name):
        problem = givens.problem()
        assert all(isinstance(step, Step) for step in problem.steps), givens
        valued = [at for at, step in enumerate(problem.working) if step.value is not None]
        assert problem.steps_to_ask == valued, givens
        assert 2 <= len(valued) <= 9, givens
        found = [problem.working[at].part for at in valued]
        parts = [(each.name, each.shown) for each in found if each.name in problem.answers]
        assert parts == [(part.name, part.shown) for part in problem.parts], givens


@every_kind
def test_each_step_can_be_asked(name):
    for givens in questions(name):
        steps = [step for step in givens.problem().working if step.value is not None]
        assert len({step.find for step in steps}) == len(steps), givens
        for step in steps:
            assert 0 < cell_len(step.find) <= 26, step.find
            assert step.method.endswith((".", "?")), step.find
            assert len(step.method) <= 210, step.method  # three lines
            assert step.how, step.find


@every_kind
def test_tables_fit(name):
    for givens in questions(name):
        for step in givens.problem().working:
            lines = step.table.lines() if step.table else []
            assert max(map(cell_len, lines), default=0) <= 70, (givens, step.find)
            assert len(lines) <= 11, (givens, step.find)
            assert set(step.ahead) <= set(step.table.header if step.table else ()), step.find


def evaluated(side):
    """None if it holds words."""
    try:
        return worked_out(side)
    except UnreadableError:
        return None


def is_numeric(part):
    return part.form.places is not None or isinstance(part.form, Count)


@every_kind
def test_arithmetic_comes_to_its_value(name):
    for givens in questions(name, 10):
        for step in givens.problem().working:
            if step.part is None or not is_numeric(step.part):
                continue
            values, unit = as_list(step.part.value), 10.0 ** -max(2, step.part.places)
            for result in filter(None, map(evaluated, sides(step.how))):
                assert result == pytest.approx(values, rel=1e-4, abs=unit), (givens, step.sentence)


@pytest.mark.parametrize(
    ("how", "results"),
    [
        ("both / either = 3 / 4", [[0.75]]),
        ("√(3² + (−4)²) = √25", [[5], [5]]),
        ("each gap: (|1 − 3|, 1,000 × 2)", [[2, 2000]]),
        ("max(1, 4) − min(2, 3)", [[2]]),
        ("2⁵ = 32, so √0.25 + e^0.0", [[1.5]]),
        ("4 in a + 3 in b", [None]),
        ("Both hold 2.", []),
    ],
)
def test_arithmetic_is_found_and_worked_out(how, results):
    assert list(map(evaluated, sides(how))) == results


@every_kind
def test_a_right_step_is_marked_right(name):
    for givens in questions(name, MARKED_DRAWS):
        problem, own = givens.problem(), {}
        for at in problem.steps_to_ask:
            as_asked = step_part(problem, at).shown
            as_shown = problem.working[at].result.removeprefix(f"{problem.working[at].find}: ")
            for typed, earlier in product({as_asked, as_shown}, ({}, own)):
                found = mark_step(problem, at, typed, earlier)
                assert found.verdict is Verdict.CORRECT, (givens, problem.working[at].find, typed)
            own[at] = as_asked


@every_kind
def test_carrying_on_with_ones_own_rounded_values_is_never_wrong(name):
    for givens in questions(name, 10):
        problem, own, rounded = givens.problem(), {}, {}
        for at in problem.steps_to_ask:
            step, part = problem.working[at], step_part(problem, at)
            if part.form.places is None:
                continue
            for side in sides(step.how)[:1]:
                rough = re.sub(r"\d+\.\d+", lambda found: rounded.get(found[0], found[0]), side)  # noqa: B023
                if rough != side and (result := evaluated(rough)):
                    typed = ", ".join(text.fixed(each, part.places) for each in result)
                    found = mark_step(problem, at, typed, own)
                    assert found.verdict is not Verdict.WRONG, (givens, step.find, rough, typed)
            own[at] = part.shown
            for value, extra in product(as_list(part.value), range(1, 7)):
                rounded[text.fine(abs(value), extra)] = text.fixed(abs(value), part.places)


def clearly_wrong(problem, at, others):
    """A value far from the truth or, for a choice, what the step comes to in other questions."""
    part = step_part(problem, at)
    if is_numeric(part):
        return [", ".join(text.exact(round(-3 * abs(each) - 7)) for each in as_list(part.value))]
    finds = (
        step.part
        for other in others
        for step in other.problem().working
        if step.find == problem.working[at].find and step.part
    )
    return [each.shown for each in finds if sorted(each.shown) != sorted(part.shown)][:3]


@every_kind
def test_a_wrong_step_is_not_marked_right_and_its_mistake_is_named(name):
    for givens in questions(name, MARKED_DRAWS):
        problem = givens.problem()
        for at in problem.steps_to_ask:
            part = step_part(problem, at)
            for typed in clearly_wrong(problem, at, questions(name, MARKED_DRAWS)):
                verdict = mark_step(problem, at, typed, {}).verdict
                assert verdict is not Verdict.CORRECT, (givens, part.label, typed)
                assert verdict is Verdict.WRONG or not is_numeric(part), (givens, part.label, typed)
            for mistake in part.mistakes:
                typed = part.form.show(mistake.value)
                found = mark_step(problem, at, typed, {})
                if found.verdict is Verdict.WRONG:
                    assert found.mistake, (givens, part.label, mistake)


@every_kind
def test_nothing_gives_a_later_step_away(name):
    for level in Level:
        assert not leaks(drawn(name, level)), level


class Nearest(Kind):
    """Gives nothing away, though its small numbers often meet by chance."""

    name = "nearest"
    hint = "Find each gap from 0, then take the smallest."

    values: list[int]

    @classmethod
    def propose(cls, random, level):
        return {"values": [each * random.choice([-1, 1]) for each in random.sample(range(1, 9), 4)]}

    def solve(self):
        gaps = [abs(each) for each in self.values]
        least = min(gaps)
        rows = [
            [text.point(at), str(gap), str(sorted(gaps).index(gap) + 1)]
            for at, gap in enumerate(gaps)
        ]
        nearest = Part("nearest", "Nearest", gaps.index(least) + 1, Point(4))
        cost = count("cost", "Cost", 3 * least + 9)
        table = Grid(["", "gap", "rank"], rows)
        steps = [
            Step("Gaps", gaps, "Drop the signs.", table, method="Drop signs.", ahead=["rank"]),
            Step("Nearest", nearest, "It has the least gap.", method="Take the least."),
            Step("Cost", cost, f"3 × {least} + 9", method=f"Treble {least} and add 9."),
        ]
        return Problem(text.vector(self.values), [], [nearest, cost], self.changed(steps))

    def changed(self, steps):
        return steps


@pytest.mark.parametrize(
    ("at", "change", "leak"),
    [
        (0, lambda _: {}, None),
        (2, lambda steps: {"method": f"That makes {steps[2].part.shown}."}, "Cost"),
        (0, lambda steps: {"how": f"The cost will be {steps[2].part.shown}."}, "Cost"),
        (0, lambda steps: {"how": f"{steps[1].part.shown} stands out."}, "Nearest"),
        (1, lambda steps: {"find": "Which", "method": f"Try {steps[1].part.shown}."}, "Which"),
        (0, lambda _: {"ahead": ()}, "Nearest"),
    ],
)
def test_a_planted_leak_is_caught(at, change, leak):
    class Leaky(Nearest):
        def changed(self, steps):
            steps[at] = replace(steps[at], **change(steps))
            return steps

    found = leaks([Leaky.draw(Random(seed), Level.EASY) for seed in range(DRAWS)])
    assert [each.split('"')[1] for each in found] == ([leak] if leak else [])
