import math
from pathlib import Path

import numpy as np
import pytest

from studyknn import engine

POINTS = [[0], [1], [2], [3], [9]]


@pytest.mark.parametrize(
    "labels",
    [
        ["a", "a", 1, 1.0, "1e0"],
        ["0.5", "0.5", "2", "2.0", "+2"],
        np.array(["a", "a", 1, 1.0, "1"], object),
    ],
)
def test_equal_numbers_vote_together(labels):
    winner = np.asarray(labels)[2]
    assert engine.vote(labels) == (winner, 0.6, False)
    assert engine.classify(POINTS, labels, [0], 5) == winner
    assert engine.classify(POINTS, labels, [[0]], 5) == [winner]
    assert engine.classify_every_k(POINTS, labels, [0], 5)[-1] == winner
    assert engine.cross_validate(POINTS, labels, [1], 5).tolist() == [[1, 1, 0, 1, 1]]


def test_numbers_are_compared_by_value_however_they_are_written():
    assert engine.accuracy(["1.0", "0.50", "-0", "a"], [1, 0.5, "0", "b"]) == 0.75
    assert engine.hamming(["12345678901234567890"], ["12345678901234567891"]) == 1
    assert engine.vote(["10", "9.5", "a"]).label == "9.5"
    assert engine.classify(POINTS[:2], ["10", "9.5"], [[0]], 2) == ["9.5"]
    assert engine.hamming("a nan", "a man") == 1


@pytest.mark.parametrize("missing", [math.nan, None, "NaN", ""])
@pytest.mark.parametrize("others", [[0, 1, 0, 1], list("abab")])
def test_the_engine_refuses_a_missing_label(missing, others):
    labels = [*others, missing]
    for call in (
        lambda: engine.vote(labels),
        lambda: engine.classify(POINTS, labels, [0], 1),
        lambda: engine.classify(POINTS, labels, [[0]], 1),
        lambda: engine.classify_every_k(POINTS, labels, [0], 1),
        lambda: engine.cross_validate(POINTS, labels, [1]),
        lambda: engine.accuracy(labels, labels),
        lambda: engine.hamming([*others, others[0]], labels),
    ):
        with pytest.raises(engine.EngineError, match="missing value, at index 4"):
            call()


@pytest.mark.parametrize(
    ("givens", "part", "value"),
    [
        ("accuracy actual=1.0,0.0,1.0 predicted=1,0,1", "accuracy", 1),
        ("accuracy actual=.5,2.0,a,-0 predicted=0.50,2,b,0", "accuracy", 0.75),
        ("hamming a=1.0,0.0,1.5 b=1,1,1.50", "distance", 1),
        ("knn-vote points=1,2,3,4,5 labels=0,0,1,1.0,1e0 query=0 k=5", "label", 1),
        ("knn-vote points=1,2,3 labels=a,0.5,.50 query=0 k=3", "label", "0.5"),
        ("knn-vote points=1,2 labels=10,9.5 query=0 k=2", "label", "9.5"),
        ("knn-cv points=1,2,8,9 labels=1,1.0,2.5,2.50 k=1", "accuracy", 1),
    ],
)
def test_solve_takes_equal_numbers_as_one_label(cli, givens, part, value):
    assert cli("solve", *givens.split(), "--json").json["answers"][part] == value


def test_labels_from_files_are_compared_by_value(cli):
    Path("g.json").write_text('{"actual": [1.0, 0.5, 2], "predicted": ["1", 0.5, 2.0]}')
    assert cli("solve", "accuracy", "--from", "g.json", "--json").json["answers"]["accuracy"] == 1
    Path("t.csv").write_text("actual;predicted\n1,0;1\n0,50;0,5\nCat;cat\ncat;Cat\n")
    assert cli("solve", "accuracy", "--data", "t.csv", "--json").json["answers"]["accuracy"] == 1


@pytest.mark.parametrize("missing", ["NaN", "nan", "NA", "N/A", "#N/A", "null", "?", "<NA>", ""])
def test_solve_refuses_a_missing_label_with_its_place(cli, missing):
    Path("t.csv").write_text(f"x,y,label\n1,0,cat\n0,0,{missing}\n5,5,dog\n")
    vote = "solve", "knn-vote", "query=0,0", "k=1"
    assert cli(*vote, "--data", "t.csv").refused('t.csv, line 3: column "label"', missing)
    assert cli(*vote, "points=1,0;0,0;5,5", f"labels=cat,{missing},dog").refused("item 2")


def test_a_row_with_a_missing_label_is_not_taken_for_a_header_or_a_note(cli):
    Path("t.csv").write_text("0,0,NaN\n1,0,1\n5,5,0\n")
    assert cli("solve", "knn-vote", "query=0,0", "k=1", "--data", "t.csv").refused("line 1")
    Path("t.csv").write_text("actual,predicted\ncat,cat\ndog,cat\ncat,\n")
    assert cli("solve", "accuracy", "--data", "t.csv").refused("line 4")


def test_words_that_can_name_a_class_do(cli):
    givens = "actual=None,Na,-,+", "predicted=None,Na,-,-"
    assert cli("solve", "accuracy", *givens, "--json").json["answers"]["accuracy"] == 0.75
