"""The steps of a user's formula card."""

import math
from random import Random

import pytest

from studyknn.questions.formula import Formula
from studyknn.questions.marking import Verdict
from studyknn.questions.walk import mark_step


def problem(question, definitions, seed=0):
    return Formula.from_card(question, definitions.replace("; ", "\n"), Random(seed)).problem()


def test_each_value_on_the_way_is_a_step_with_its_numbers():
    found = problem("{{a}}, {{b}}?", "a = 3..3; b = 4..4; s = a^2 + b^2; answer = sqrt(s)")
    assert [(step.method, step.sentence) for step in found.working] == [
        ("Work out a^2 + b^2, with a = 3, b = 4.", "s: with a = 3, b = 4, a^2 + b^2 = 25.00."),
        ("Work out sqrt(s), with s = 25.", "Answer: with s = 25, sqrt(s) = 5.00."),
    ]
    assert found.steps_to_ask == [0, 1]


def test_steps_are_marked_and_may_carry_on_from_a_rounded_value():
    for seed in range(20):
        found = problem("{{a}}?", "a = 2..60; r = sqrt(a); t = 9 * r; answer = t + 1", seed)
        places = found.working_places
        root = round(math.sqrt(int(found.question[:-1])), places)
        typed = [f"{each:.{places}f}" for each in (root, 9 * root, 9 * root + 1)]
        for at, value in enumerate(typed):
            own = dict(enumerate(typed[:at]))
            assert mark_step(found, at, value, own).verdict is Verdict.CORRECT, (seed, at)
            assert mark_step(found, at, f"{value} + 2", own).verdict is Verdict.WRONG


def test_a_value_that_only_renames_the_answer_is_not_asked_twice():
    found = problem("{{a}}?", "a = 2..9; d = 2a; answer = d")
    assert [step.find for step in found.working] == ["Answer"]
    assert "2a" in found.working[0].method


@pytest.mark.parametrize("answer", ["answer = root", "half = root / 2; answer = 2 * half"])
def test_a_drawn_answer_is_not_given_away(answer):
    found = problem("What is √{{square}}?", f"root = 17..17; square = root^2; {answer}")
    (asked,) = (found.working[at] for at in found.steps_to_ask)
    assert asked.method == "Work it out from what the question gives."
    assert "square = root^2 = 289" in found.working[-1].sentence


def test_a_drawn_vector_is_shown():
    found = problem("{{v}}?", "v = 4 of 3..3; answer = norm(v)")
    assert found.working[-1].method == "Work out norm(v), with v = (3, 3, 3, 3)."
    assert found.answers == {"answer": 6}
