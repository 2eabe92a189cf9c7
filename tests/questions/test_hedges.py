"""Texts that hold two answers or deny one, and right ones that look like something else."""

import pytest

from studyknn.questions.marking import mark
from studyknn.questions.registry import KINDS

SCALING = {"points": "2,1;7,4", "query": "0,3", "method": "minmax"}
VOTE = {"points": "1,1;2,3;6,5;7,8;1,2", "labels": "A,B,B,A,B", "query": "2,2", "k": 3}


def verdict(name, part, text, given=None):
    givens = KINDS[name].read(given) if given else KINDS[name].from_example()
    return mark(givens.problem(), {part: text})[part].verdict


@pytest.mark.parametrize(
    ("name", "part", "right", "hedged"),
    [
        ("choose-k", "best_k", "k=3", "k=1 or k=3"),
        ("choose-k", "best_k", "k=3", "1 or k=3"),
        ("euclidean", "distance", "d = 5", "d = 7, or maybe d = 5"),
        ("euclidean", "distance", "d == 5", "d != 5"),
        ("euclidean", "distance", "d = 5", "d >= 5"),
        ("euclidean", "distance", "d = 5", "d <= 5"),
        ("knn-vote", "label", "label = B", "label = A or label = B"),
        ("knn-vote", "label", "B (2 votes)", "B (or A)"),
        ("knn-vote", "label", "B (A has 1)", "B (A)"),
        ("correlation", "direction", "negative (strong)", "negative (maybe positive)"),
        ("lsh-bucket", "missed", "no, it is found", "no, yes"),
        ("lsh-bucket", "missed", "no, it is found", "no, or yes"),
        ("kd-build", "root", "x6 (the median)", "x6 (or x2)"),
        ("kd-build", "root", "x6 (7,2)", "x6 (5,4)"),
        ("kd-build", "root", "x6 (7,2)", "x6 (x2)"),
    ],
)
def test_a_hedge_is_unreadable(name, part, right, hedged):
    assert verdict(name, part, right) == "correct"
    assert verdict(name, part, hedged) == "unreadable"


def test_numbered_coordinates_go_by_their_numbers():
    assert verdict("scaling", "scaled_query", "x2=0.67, x1=-0.4", SCALING) == "correct"
    assert verdict("scaling", "scaled_query", "x2=-0.4, x1=0.67", SCALING) == "wrong"


@pytest.mark.parametrize("text", ["1,1;2,3;1,2", "1,1; 2,3; 1,2", "1,1 2,3 1,2"])
def test_points_may_be_typed_as_rows_of_coordinates(text):
    assert verdict("knn-vote", "neighbours", text, VOTE) == "correct"


def test_a_path_with_loose_marks_is_not_wrong():
    assert verdict("bst-search", "path", "12 = > 23 = > 16") == "correct"
    assert verdict("bst-search", "path", "12 -23 -16") == "unreadable"


def test_small_numbers_may_be_words():
    assert verdict("bst-search", "comparisons", "Three comparisons") == "correct"
    assert verdict("bst-search", "comparisons", "four") == "wrong"
    assert verdict("bst-search", "comparisons", "two or three") == "unreadable"
    assert verdict("bst-search", "comparisons", "twenty three") == "unreadable"


def test_hamming_lists_only_the_positions_that_it_counts():
    problem = KINDS["hamming"].read({"a": "1.0,0.0,1.0", "b": "1,0,0"}).problem()
    assert problem.answers == {"distance": 1}
    assert problem.steps[0].sentence.endswith("differ: 3.")
