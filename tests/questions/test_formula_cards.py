import json
import math
from pathlib import Path
from random import Random

import pytest

from studyknn.questions.formula import Formula
from studyknn.questions.marking import mark

DECK = "Q: plain\nA: card\n\n<!-- type: formula -->\nQ: {question}\n\nA: {definitions}\n"


def test_a_formula_draws_from_its_ranges_and_is_marked_like_any_number():
    definitions = (
        "a = 2 of -3..3\nW = 0.5..1.5 step 0.25\np = one of 1, 2\nd = minkowski(a, (0, 0), "
        "p)\nanswer = w / d"
    )
    drawn = [
        Formula.from_card(r"$\frac{{{w}}}{d}$ at {{a}}, p = {{p}}", definitions, Random(seed))
        for seed in range(200)
    ]
    assert {each.values["w"] for each in drawn} == {0.5, 0.75, 1, 1.25, 1.5}
    for givens in drawn:
        a, w, p = givens.values.values()
        expected = w / (math.hypot(*a) if p == 2 else abs(a[0]) + abs(a[1]))
        assert givens.problem().answers["answer"] == pytest.approx(expected)
        assert givens.problem().question.startswith(rf"$\frac{{{w:g}}}{{d}}$ at (")
        assert mark(givens.problem(), {"answer": f"{expected:.4f}"})["answer"].verdict == "correct"
        assert mark(givens.problem(), {"answer": f"{expected + 0.03}"})["answer"].verdict == "wrong"


def test_a_formula_card_is_on_worksheets_and_its_givens_can_be_solved_again(cli):
    Path("f.md").write_text(
        DECK.format(question="Twice <b>{{a}}?", definitions="a = 1..99\nanswer = 2a")
    )
    assert "2 added" in cli("import", "f.md").out
    problem = cli("worksheet", "--deck", "f", "--count", 3, "--format", "json").json[0]
    assert problem["answers"] == {"answer": 2 * problem["given"]["values"]["a"]}
    Path("given.json").write_text(json.dumps(problem["given"]))
    assert (
        cli("solve", "formula", "--from", "given.json", "--json").json["answers"]
        == problem["answers"]
    )
    assert "Twice &lt;b&gt;" in cli("worksheet", "--deck", "f", "--format", "html").out


@pytest.mark.parametrize(
    ("question", "definitions", "words"),
    [
        ("{{b}}?", "a = 1..9\nanswer = a", "line 5: in this formula card, the question uses {{b}}"),
        (
            "{{a}}?",
            "a = 1..9\nanswer = a + c",
            'line 8: in this formula card, answer cannot be worked out. "c"',
        ),
        ("{{a}}?", "a = 9..1\nanswer = a", "line 7"),
        ("{{a}}?", "a = 1..9", "no line such as answer"),
        ("{{a}}?", "a = 1..9\nanswer = 1 / (a - a)", "divides by zero"),
        ("{{a}}?", "a = 1..9\nanswer = __import__('os')", "cannot be read"),
        ("{{a}}?", "a = 2 of 1..9\nanswer = euclidean(a, (1, 2, 3))", "differ in length"),
        ("{{a}}?", "a = 2..9\nanswer = a^9^9^9", "too large"),
    ],
)
def test_a_mistake_is_reported_at_import_with_its_line(cli, question, definitions, words):
    Path("f.md").write_text(DECK.format(question=question, definitions=definitions))
    assert cli("import", "f.md").refused("f.md, line", words)
