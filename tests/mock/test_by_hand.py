"""A paper that is printed, and marked from a file."""

import json
import re
import shlex
from html import unescape
from pathlib import Path

import pytest

from studyknn.questions.registry import KINDS
from tests.mock.support import CHOICE, logged
from tests.support import add, dump, sql

SHORT = ("--seed", 4, "--minutes", 10)


def listing(cli, *options):
    return cli("mock", *options, "--format", "json").json


def hand_in(cli, answers, *options):
    Path("answers.json").write_text(json.dumps(answers), "utf-8")
    return cli("mock", *options, "--answers", "answers.json", "--json")


def test_the_listing_is_a_worksheets_with_marks(cli):
    (like,) = cli("worksheet", "--count", 1, "--format", "json").json
    for problem in listing(cli, *SHORT):
        assert set(problem) == {*like, "marks", "part_marks"}
        assert problem["marks"] == sum(problem["part_marks"].values())


@pytest.mark.parametrize("seed", range(2))
def test_the_listed_answers_to_every_kind_earn_full_marks(cli, seed):
    options = (*KINDS, "--seed", seed, "--minutes", 300)
    problems = listing(cli, *options)
    assert {each["kind"] for each in problems} == set(KINDS)
    found = hand_in(cli, [each["answers"] for each in problems], *options).json
    assert found["score"] == found["out_of"] == sum(each["marks"] for each in problems)


def test_blanks_are_misses_and_the_same_answers_count_once(cli, path):
    problems = listing(cli, *SHORT)
    answers = [problems[0]["answers"], None, *[{}] * (len(problems) - 2)]
    first, second = hand_in(cli, answers, *SHORT), hand_in(cli, answers, *SHORT)
    assert first.json["score"] == second.json["score"] == problems[0]["marks"]
    assert (first.json["recorded"], second.json["recorded"]) == (True, False)
    assert [rating for _, rating, _ in logged(path)] == [3] + [1] * (len(problems) - 1)
    out = cli("mock", *SHORT, "--answers", "answers.json").out
    assert f"Score: {problems[0]['marks']} of 15" in out
    assert problems[1]["steps"][0].split("\n")[0] in out


def test_answers_are_read_as_people_write_them(cli):
    options = ("cosine", "hamming", "basics", *SHORT)
    problems, answers = listing(cli, *options), []
    for values in (each["answers"] for each in problems):
        bare = str(*values.values()).lower() if len(values) == 1 else None
        answers.append(bare or {f" {k.title()}": f"{v:.4f} " for k, v in values.items()})
    for written in (answers, problems, {"answers": answers}):
        found = hand_in(cli, written, *options).json
        assert found["score"] == found["out_of"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it is empty"),
        ("[{},", "line 1: this is not JSON"),
        ('{"dot": 1}', "give a JSON list"),
        ("[{}]", "1 entry, but this paper has 2 questions"),
        ('[{}, {"slope": 1}]', 'question 2 has "dot", "similarity" and "distance", but no "slope"'),
        ("[{}, 3]", "question 2 needs an object"),
        ('[{"dot": 1, "Dot": 2}, {}]', '"dot" twice'),
        ('[{"dot": "sqrt("}, {"dot": NaN}]', "Look at question 2 too"),
        ('[{"dot": {"a": [1]}}, {}]', "cannot be read"),
        (f'[{{"dot": "{"1" * 501}"}}, {{}}]', "limit of 500"),
    ],
    ids=range(10),
)
def test_a_faulty_file_is_refused_and_records_nothing(cli, path, text, words):
    Path("answers.json").write_text(text)
    before = dump(path)
    ran = cli("mock", "cosine", "--minutes", 6, "--seed", 1, "--answers", "answers.json")
    assert ran.refused("answers.json", words)
    assert dump(path) == before


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--answers", "a.json"], "--seed"),
        (["--answers", "a.json", "--seed", 1], "cannot be read"),
        (["--answers", "a.json", "--seed", 1, "-o", "p.html"], "prints no paper"),
        (["--json"], "--format json"),
        (["--minutes", 0], "--minutes"),
        (["--seed", 10**19], "--seed"),
        (["tres"], 'did you mean "trees"'),
        (["--deck", "nowhere"], "no deck"),
        (["-o", "p.html", "--key", "p.html"], "another name"),
        ([], "needs a terminal"),
    ],
)
def test_options_that_do_not_fit_are_refused(cli, options, words):
    assert cli("mock", *options).refused(words)


def test_a_printed_paper_has_no_title_or_answer_and_states_how_to_mark_it(cli):
    assert cli("exam", "set", "+30d", "--minutes", 20, "--deck", "Trees").code == 0
    assert cli("mock", "-o", "paper.html", "--key", "key.html").code == 0
    paper = unescape(Path("paper.html").read_text("utf-8"))
    *options, _, _ = shlex.split(re.search(r"studyknn mock (.*)</p>", paper)[1])
    assert cli("exam", "clear").code == 0
    problems, key = listing(cli, *options), unescape(Path("key.html").read_text("utf-8"))
    assert re.findall(r"<h2>(.*)</h2>", paper) == [
        f"Question {at} ({each['marks']} mark{'s' if each['marks'] > 1 else ''})"
        for at, each in enumerate(problems, 1)
    ]
    calculations = [each for each in problems if each["kind"] != "choice"]
    assert paper.count('class="room"') == len(calculations)
    assert all(each["prompt"][:40] in paper for each in calculations)
    sentences = [each["steps"][0].splitlines()[0] for each in calculations]  # without their tables
    assert all(each in key and each not in paper for each in sentences)
    assert "Answer key" not in cli("mock", *options, "--format", "html").out


def test_answers_meet_the_paper_as_it_was_printed(cli, collection, path):
    add(collection, CHOICE)
    options = ("--deck", "Own", "--seed", 1)
    (problem,) = listing(cli, *options)
    sql(path, "update notes set back = '- [ ] 2\n- [x] 3\n- [ ] 5' where source != 'studyknn'")
    assert hand_in(cli, [problem["answers"]], *options).json["score"] == 1
    assert "replaces an earlier paper" in cli("mock", *options, "--format", "json").err


def test_a_paper_printed_from_another_collection_is_marked_here(cli):
    card = "<!-- type: choice -->\nQ: Is it {0}?\nA:\n- [x] {0}\n- [ ] Less\n- [ ] More\n\n"
    Path("own.md").write_text("".join(map(card.format, range(300))))
    assert cli("add", "An earlier card", "moves every id").code == 0
    assert cli("import", "own.md").code == cli("--db", "teacher.db", "import", "own.md").code == 0
    problems = cli("--db", "teacher.db", "mock", *SHORT, "--format", "json").json
    assert hand_in(cli, [each["answers"] for each in problems], *SHORT).json["score"] == 15
