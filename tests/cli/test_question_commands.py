import json
import shlex
from collections import Counter

import pytest

from studyknn.questions.registry import KINDS


def solved(cli, line):
    return cli("solve", *shlex.split(line), "--json").json


def test_every_listed_example_runs_and_its_givens_are_accepted_back(cli, tmp_path):
    listed = cli("kinds", "--json").json
    assert [each["kind"] for each in listed] == list(KINDS)
    for each in listed:
        call = each["example"].removeprefix("studyknn solve ")
        first = solved(cli, call)
        assert list(first["answers"]) == each["parts"]
        printed = cli("solve", *shlex.split(call)).out
        assert all(line in printed for line in first["steps"][-1].splitlines())
        (tmp_path / "given.json").write_text(json.dumps(first["given"]))
        assert solved(cli, f"{each['kind']} --from given.json") == first


@pytest.mark.parametrize(
    "givens",
    ["a=1,2 b=4,6", "a=[1,2] b=[4,6]", "a=[1, 2] b=(4, 6)", "A='1 2' b=8/2,6.0", "a=−1,2 b=2,6"],
)
def test_givens_are_read_as_people_type_them(cli, givens):
    assert solved(cli, f"euclidean {givens}")["answers"] == {"distance": 5.0}


@pytest.mark.parametrize(
    "points", ["1,2;3,4", "[[1,2],[3,4]]", "(1,2),(3,4)", "(1, 2) (3, 4)", "1,2 3,4", "1 2; 3 4"]
)
def test_rows_are_read_as_people_type_them(cli, points):
    assert solved(cli, f"kd-build 'points={points}'")["given"] == {"points": [[1, 2], [3, 4]]}


@pytest.mark.parametrize(
    ("line", "answers", "tie"),
    [
        (
            "knn-vote points=0.1,0.3 labels=B,A query=0.2 k=1",
            {"neighbours": [1], "label": "B"},
            True,
        ),
        ("knn-vote points=1000.3,1000.1 labels=B,A query=1000.2 k=1", {"neighbours": [1]}, True),
        (
            "knn-vote 'points=3,6;1,2' labels=B,A query=2,1 k=1 metric=cosine",
            {"neighbours": [1]},
            True,
        ),
        ("knn-vote points=1,2 labels=10,9 query=0 k=2", {"label": 9, "share": 0.5}, True),
        ("kd-search points=0.1,0.3 query=0.2", {"nearest": 1}, True),
        (
            "knn-weighted points=1,2,2.1 labels=A,B,B query=1 k=3",
            {"weights": [1, 0, 0], "label": "A"},
            False,
        ),
        ("lsh-code planes=-0.1,0.3 point=3,1", {"dots": [0], "code": [1]}, False),
        ("hamming a=0110 b=1,1,1,1", {"distance": 2}, False),
        ("minkowski a=1,7 b=4,3 p=inf", {"distance": 4}, False),
        ("bst-search values=1,2,3,4 target=4 median=lower", {"path": [2, 3, 4]}, False),
        (
            "kd-build 'points=1,1;2,2' deviation=sample",
            {"root": 2, "left": 1, "right": None},
            False,
        ),
        ("scaling points=1,2,3 query=5 deviation=sample", {"scaled_query": [3]}, False),
        (
            "lsh-bucket planes=1,0 points=[[-1,1]] query=1,1",
            {"candidates": [], "found": None, "missed": True},
            False,
        ),
        (
            "time-split times=2024-03-01,2023-12-31,2024-01-05,2025-01-01 shares=50/25/25",
            {"train": [2, 3], "test": [4]},
            False,
        ),
        ("logistic weights=1000 bias=0 x=-1000", {"probability": 0, "label": 0}, False),
    ],
)
def test_own_numbers_follow_the_stated_conventions(cli, line, answers, tie):
    problem = solved(cli, line)
    assert {part: problem["answers"][part] for part in answers} == answers
    assert ("tie is broken" in " ".join(problem["steps"])) == tie


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("euclidean a=1,2", "b is missing"),
        ("euclidean a=1,2 b=1", "a and b differ in length"),
        ("euclidean a=1,x b=1,2", 'a holds "x"'),
        ("euclidean a=nan b=1", 'a holds "nan"'),
        ("euclidean a=1 c=1", '"c" is not a given'),
        ("euclidean a= b=", "a is empty"),
        ("minhash sets=[[],[2]] hashes=[[1,2]] modulus=7", "sets holds an empty list"),
        ("euclidean 1,2", "name=value"),
        ("cosine a=0,0 b=1,1", "zero vector"),
        ("minkowski a=1 b=2 p=0", "p should"),
        ("minkowski a=1e15 b=2 p=100", "too large"),
        ("knn-vote points=1,2 labels=A,B query=1 k=3", "k must"),
        ("knn-vote 'points=1,2;3' labels=A,B query=1 k=1", "points has rows"),
        ("knn-vote points=1,2 labels=A query=1 k=1", "labels"),
        ("knn-cv points=1,2,3 labels=A,B,A k=1 'folds=1;2'", "folds"),
        ("log-likelihood probabilities=1.5 labels=1", "probabilities should"),
        ("time-split times=2024-13-45 shares=1,0,0", "times"),
    ],
)
def test_wrong_givens_get_the_field_and_an_example(cli, line, words):
    assert cli("solve", *shlex.split(line)).refused(words, "for example: studyknn solve")


def test_check_marks_without_giving_the_answer(cli):
    ran = cli(
        "check",
        "cosine",
        "a=1,2",
        "b=3,1",
        "--answer",
        "dot=5",
        "--answer",
        "similarity=0.1",
        "distance=0.9",
        "--json",
    )
    assert {name: each["verdict"] for name, each in ran.json["parts"].items()} == {
        "dot": "correct",
        "similarity": "wrong",
        "distance": "carried",
    }
    assert "0.7" not in ran.out
    assert (
        "take the square root" in cli("check", "euclidean", "a=1,2", "b=4,6", "--answer", "25").out
    )
    assert cli("check", "mse", "actual=1", "predicted=2", "--answer", "mae=1").refused(
        "mse or rmse"
    )


@pytest.mark.parametrize(
    "text",
    [
        "x,y,label\n1.5,2,a\n3,4,b\n",
        "1.5,2,a\n3,4,b",
        "x,y,label,remarks\n１．５,2,ａ,fine\n3,4,b,\n",
        "My data\n\nClass;id;x;y\r\na;7;1,5;2\r\n;;;\r\nb;8;3;4\r\n",
        "\ufeffsep=|\nx|y|kind\n1.50 | 2 | a\n3|4e0|b\n",
    ],
)
def test_a_table_of_points_is_read_however_it_was_saved(cli, tmp_path, text):
    (tmp_path / "points.csv").write_text(text)
    given = solved(cli, "knn-vote --data points.csv query=0,0 k=1")["given"]
    assert (given["points"], given["labels"]) == ([[1.5, 2], [3, 4]], ["a", "b"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,y\n1,2\n3,4\n5,n/a\n", 'line 4: column "y" holds "n/a"'),
        ("x,y\n1,2\n3,\n", 'line 3: column "y" is empty'),
        ('x,y\n"1,234",2\n3,4\n', "decimals or thousands"),
        ("a,b,c\n1,2,3\n", "x and y"),
        ("", "no rows"),
    ],
)
def test_a_table_that_cannot_be_used_names_the_place(cli, tmp_path, text, words):
    (tmp_path / "pairs.csv").write_text(text)
    assert cli("solve", "least-squares", "--data", "pairs.csv").refused(words)


def test_a_worksheet_is_seeded_and_spread_evenly(cli):
    arguments = "worksheet", "trees", "mse", "--count", 10, "--seed", 4, "--format", "json"
    problems = cli(*arguments).json
    assert problems == cli(*arguments).json
    assert sorted(Counter(each["kind"] for each in problems).values()) == [2, 2, 3, 3]
    assert {
        each["kind"] for each in cli("worksheet", "--deck", "trees", "--format", "json").json
    } - {"choice"} == {"bst-search", "kd-build", "kd-search"}
    assert cli("worksheet", "--count", 10_001).refused("--count")


@pytest.mark.parametrize("suffix", ["md", "html", "json"])
def test_a_separate_key_holds_the_answers_and_the_seed(cli, tmp_path, suffix):
    cli(
        "worksheet",
        "euclidean",
        "--count",
        2,
        "--versions",
        3,
        "--seed",
        98765,
        "-o",
        f"sheet.{suffix}",
        "--key",
        f"key.{suffix}",
    )
    sheet, key = ((tmp_path / f"{name}.{suffix}").read_text() for name in ("sheet", "key"))
    assert sheet.count("What is the Euclidean distance") == key.count("Sum of the squares") == 6
    assert "98765" in key
    assert "98765" not in sheet
    assert "Sum of the squares" not in sheet
    assert not any(outside in sheet for outside in ("src=", "href=", "<script"))
