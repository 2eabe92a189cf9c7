"""Drawn questions teach nothing false, and cannot be answered without working them."""

from collections import Counter

import pytest

from studyknn.model.cards import Level
from studyknn.questions.marking import mark
from studyknn.questions.registry import KINDS
from tests.questions.test_every_kind import drawn, every_kind, every_level, share_of


@every_kind
@every_level
def test_no_answer_is_nearly_always_the_same(name, level):
    answers = [givens.problem().answers for givens in drawn(name, level)]
    for part in set().union(*answers):
        counts = Counter(str(each[part]) for each in answers if part in each)
        assert max(counts.values()) / counts.total() < 0.62, part


@every_level
def test_overfitting_lies_below_the_best_k_and_underfitting_above(level):
    for givens in drawn("fit-diagnosis", level):
        answers = givens.problem().answers
        assert answers["overfit"] < answers["best_k"] < answers["underfit"]
        assert dict(zip(givens.ks, givens.train_errors, strict=True)).get(1, 0) == 0
    assert 0.2 < share_of("fit-diagnosis", level, lambda givens, _: 1 in givens.ks) < 0.6


def test_own_errors_that_run_the_other_way_are_called_unusual():
    errors = {"ks": "1,5,9", "train_errors": "0.2,0.1,0", "validation_errors": "0.22,0.12,0.3"}
    assert "unusual" in KINDS["fit-diagnosis"].read(errors).problem().steps[-1].how


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_a_min_max_query_mostly_lies_inside_and_the_prompt_promises_no_range(level):
    problems = [each.problem() for each in drawn("scaling", level) if each.method == "minmax"]
    outside = [
        problem
        for problem in problems
        if not all(0 <= value <= 1 for value in problem.answers["scaled_query"])
    ]
    assert 0.1 < len(outside) / len(problems) < 0.45
    for problem in outside:
        assert "0 to 1" not in problem.prompt
        clipped = " ".join(str(min(max(v, 0), 1)) for v in problem.answers["scaled_query"])
        assert mark(problem, {"scaled_query": clipped})["scaled_query"].mistake == "clipped"


def test_the_plot_does_not_show_the_nearest_scaled_point_before_marking():
    problem = KINDS["scaling"].from_example().problem()
    assert problem.picture(False) is None
    assert problem.picture(True) is not None


@every_level
def test_a_kd_search_skips_something_and_not_just_all_that_is_off_the_way_down(level):
    def never_crosses(_, problem):
        skipped = problem.parts[-1]
        return skipped.value == skipped.mistakes[0].value

    assert all(givens.problem().answers["skipped"] for givens in drawn("kd-search", level))
    assert 0.2 <= share_of("kd-search", level, never_crosses) <= 0.6


@every_level
@pytest.mark.parametrize("name", ["knn-vote", "knn-weighted", "knn-cv"])
def test_every_class_has_two_points_or_more(name, level):
    for givens in drawn(name, level):
        counts = Counter(givens.labels)
        assert len(counts) >= 2
        assert min(counts.values()) >= 2


@every_level
def test_a_norm_has_no_zero_to_make_it_trivial(level):
    assert all(all(givens.a) for givens in drawn("norm", level))


@pytest.mark.parametrize(
    ("name", "givens", "part"),
    [("minkowski", {"a": "1,7", "b": "4,3"}, "distance"), ("norm", {"a": "3,-4"}, "norm")],
)
@pytest.mark.parametrize("p", [1, 3, "inf"])
def test_the_euclidean_answer_to_another_order_is_named(name, givens, part, p):
    problem = KINDS[name].read(givens | {"p": p}).problem()
    assert mark(problem, {part: "5"})[part].mistake == "Euclidean instead"
