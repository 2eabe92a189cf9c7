"""The working, hints and feedback fit the question that was drawn."""

import re
from collections import Counter
from decimal import Decimal

import numpy as np
import pytest

from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.marking import mark
from studyknn.questions.problem import Step, number
from studyknn.questions.registry import KINDS
from tests.questions.test_every_kind import drawn, every_level

REUSING = ["odds", "ridge", "lasso", "bias-variance", "r-squared", "tf-idf", "mahalanobis"]
REUSING += ["confusion-matrix", "gradient-step", "banding", "softmax", "best-constant"]
REGIONS = {"points": "0,0;1,3;4,1;5,5;2,2", "labels": "A,A,B,B,B", "models": "logistic,1,5"}
LEARNING = {"curve": "learning", "x": "20,40", "series": "6,8;12,9", "goal": 2}


def working(name, **givens):
    return [step.sentence for step in KINDS[name].read(givens).problem().working]


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *((each, "correct") for each in ("1:4", "1 : 4", "1: 4", "20:80", "0.25:1", "1 to 4")),
        *((each, "correct") for each in ("odds = 1:4", "odds: 1-to-4", "4 to 1 against")),
        *((each, "correct") for each in ("1:4 (0.25)", "1:4 = 0.25", "0.25 to 2 places", "1/4")),
        *((each, "wrong") for each in ("4:1", "1 to 5", "1 to 4 against", "evens")),
        *((each, "unreadable") for each in ("1:0", "1:4 or 4:1", "1:2:8")),
    ],
)
def test_odds_are_read_as_a_ratio(typed, verdict):
    assert mark(KINDS["odds"].from_example().problem(), {"odds": typed})["odds"].verdict == verdict


@pytest.mark.parametrize(
    ("name", "givens", "part", "verdict", "texts"),
    [
        ("read-regions", REGIONS, "left", "correct", "logreg|log reg|Log-Reg|logit|linear model"),
        ("read-regions", REGIONS, "middle", "correct", "nearest neighbour|k = 1"),
        ("read-regions", REGIONS, "right", "correct", "k = n|all|5 neighbours"),
        ("read-curves", LEARNING, "trouble", "correct", "too simple|under-fit|under fit"),
        ("read-curves", LEARNING, "trouble", "correct", "the model is too simple|it has high bias"),
        ("read-curves", LEARNING, "trouble", "wrong", "too complex|over-fitted|a good fit"),
        ("read-curves", LEARNING, "trouble", "unreadable", "not too simple|underfit or overfit"),
        ("read-curves", LEARNING, "remedy", "correct", "a more complex model|add features"),
        ("read-curves", LEARNING, "remedy", "wrong", "get more data|more examples"),
    ],
)
def test_a_choice_is_read_in_other_words(name, givens, part, verdict, texts):
    problem = KINDS[name].read(givens).problem()
    for typed in texts.split("|"):
        assert mark(problem, {part: typed})[part].verdict == verdict, typed


@every_level
@pytest.mark.parametrize("name", ["read-curves", "read-fits", "read-regions"])
def test_every_wrong_choice_from_a_figure_gets_advice(name, level):
    for givens in drawn(name, level)[:60]:
        problem = givens.problem()
        for part in problem.parts:
            for option in re.split(", | or |/", part.form.expects):
                found = mark(problem, {part.name: option})[part.name]
                assert found.verdict == "correct" or found.mistake, (givens, option)


@every_level
def test_a_hint_speaks_of_the_question_that_was_drawn(level):
    for givens in drawn("read-fits", level)[:20]:
        assert ("penalties" in givens.fitting_hint()) == ("ols" in givens.models)
    for givens in drawn("read-regions", level)[:20]:
        assert ("45°" in givens.fitting_hint()) == ("chebyshev" in givens.models)
    words = {"learning": "goal", "validation": "lowest validation", "loss": "steps", "roc": "AUC"}
    for givens in drawn("read-curves", level)[:20]:
        assert words[givens.curve] in givens.fitting_hint()


def test_a_part_that_is_used_again_is_shown_as_it_is_used():
    step = Step("Slope", number("w", "w", 54 / 31), "54 / 31", reused=True)
    assert step.sentence == "Slope: 54 / 31 ≈ 1.7419, or 1.74 to 2 places."


@every_level
@pytest.mark.parametrize("name", REUSING)
def test_no_value_gains_digits_between_steps(name, level):
    def gained(problem):
        found = set()
        for step in problem.working:
            used = set(map(Decimal, re.findall(r"\d+\.\d{3,}", step.how)))
            rounded = {
                text.rounded(float(value), places)
                for value in used - found
                for places in range(2, -value.as_tuple().exponent)
            }
            if rounded & last_results(problem, step):
                return True
            found |= set(map(Decimal, re.findall(r"\d+\.\d+", str(step))))
        return False

    def last_results(problem, step):
        earlier = problem.working[: problem.working.index(step)]
        ends = (re.search(r"[≈:] −?(\d+\.\d+)\.$", each.sentence) for each in earlier)
        return {Decimal(end[1]) for end in ends if end}

    assert not [each for each in drawn(name, level)[:40] if gained(each.problem())]


@pytest.mark.parametrize(
    ("values", "words"),
    [("1,4,4,9", "the middle two are both 4"), ("1,4,6,9", "between the middle two, 4 and 6")],
)
def test_the_median_of_an_even_count_is_described_truly(values, words):
    assert words in working("best-constant", values=values, loss="absolute")[1]


def test_a_prompt_says_what_n_is_and_calls_no_score_a_share():
    assert (
        "n = 3, the number of predictions" in KINDS["bias-variance"].from_example().problem().prompt
    )
    for name in ("roc-auc", "confusion-matrix", "banding"):
        assert "share" not in KINDS[name].from_example().problem().prompt


@every_level
@pytest.mark.parametrize("name", ["ridge", "lasso"])
def test_penalised_points_are_never_on_one_line(name, level):
    assert all(abs(np.corrcoef(each.x, each.y)[0, 1]) < 1 - 1e-9 for each in drawn(name, level))


def test_hard_normal_equations_repeat_no_point():
    for givens in drawn("normal-equations", Level.HARD):
        assert len(np.unique(givens.points, axis=0)) == len(givens.points)


def test_the_larger_auc_loses_at_the_rate_that_is_asked():
    rocs = [each for each in drawn("read-curves", Level.HARD) if each.curve == "roc"]
    assert {tuple(each.problem().answers.values()) for each in rocs} == {("A", "B"), ("B", "A")}
    assert 0.3 < np.mean([each.at < 0.5 for each in rocs]) < 0.7


@every_level
def test_each_model_is_as_likely_in_each_panel(level):
    def order(givens):
        return tuple(map(givens.models.index, givens.problem().answers.values()))

    orders = Counter(map(order, drawn("read-regions", level)))
    assert len(orders) == 6
    assert max(orders.values()) < orders.total() / 4
