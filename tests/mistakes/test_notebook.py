"""The notebook, through its command and its retries."""

import pytest

from studyknn.cli import mistakes as command
from studyknn.model.cards import Level, Rating
from studyknn.model.errors import UserError
from studyknn.questions.registry import KINDS
from studyknn.services.cards import browsing
from studyknn.services.mistakes import notebook, reading, retry
from studyknn.services.study.cram import start_cram
from tests.mistakes.support import (
    ask,
    forget_the_root,
    get_right,
    give_up,
    miss_a_choice,
    slip,
    squared,
)
from tests.mock.support import CHOICE, FORMULA, begun, go_to, right
from tests.storage.support import old_collection
from tests.support import add, answer, dump, right_answers, sql


def latest(collection):
    return reading.read(collection, notebook.gather(collection).groups[0].misses[0])


def test_right_answers_leave_it_empty(collection, cli):
    get_right(collection)
    hinted = ask(collection)
    answer(hinted, Rating.HARD)
    assert cli("mistakes", "--json").json == []
    assert cli("mistakes") == (0, "No mistakes yet.\n", "")


def test_misses_are_grouped_by_mistake_with_the_question_as_it_was_asked(collection, cli):
    forget_the_root(collection, seed=1)
    last = forget_the_root(collection, seed=2)
    give_up(collection, "hamming")
    first, second = cli("mistakes", "--json").json
    assert (first["mistake"], first["kind"], first["count"]) == ("no root", "euclidean", 2)
    assert (second["mistake"], second["named"], second["advice"]) == ("not answered", False, None)
    question, problem = first["questions"][0], last.exercise.problem
    assert question["typed"] == [{"distance": squared(last)}, {"distance": "999"}]
    assert (question["prompt"], question["answers"]) == (problem.prompt, problem.answers)
    assert question["steps"] == list(map(str, problem.steps))
    text = cli("mistakes").out
    assert text.index("no root · Euclidean distance (2 times") < text.index("not answered ·")
    assert f"You gave {squared(last)}. {first['advice']}\n" in text
    assert "Then 999. Wrong." in text
    assert all(step.sentence in text for step in problem.working)


def test_every_kinds_slip_is_read_back_and_can_be_put_right(collection):
    made = {kind: found for kind in KINDS if (found := slip(collection, kind))}
    groups = notebook.gather(collection).groups
    assert {group.kind: group.mistake for group in groups} == {k: m.name for k, m in made.items()}
    assert len(groups) > 0.8 * len(KINDS)
    for group in groups:
        missed = reading.read(collection, group.misses[0])
        assert (missed.advice(group.mistake), missed.remark) == (made[group.kind].advice, "")
        again = retry.with_same_numbers(collection, missed)
        again.next()
        again.submit(right_answers(again))
    assert notebook.gather(collection).put_right == len(groups)


def test_a_slip_put_right_at_the_second_try_is_kept_and_an_undone_one_is_not(collection):
    quiz = ask(collection)
    quiz.submit({"distance": squared(quiz)})
    quiz.submit(right_answers(quiz))
    (group,) = notebook.gather(collection).groups
    assert group.mistake == "no root"
    quiz.undo()
    assert notebook.gather(collection).groups == []
    give_up(collection, "hamming")  # which may be given the same id
    assert reading.read(collection, group.misses[0]).remark == reading.UNREADABLE


def test_retries_are_practice_and_only_the_new_one_counts_as_unaided(collection, path):
    first = forget_the_root(collection, level=Level.HARD)
    before = sql(path, "select * from cards")
    same = retry.with_same_numbers(collection, latest(collection))
    new = retry.with_new_numbers(collection, latest(collection))
    for session in (same, new):
        session.next()
        session.submit(right_answers(session))
    assert same.exercise.givens == first.exercise.givens != new.exercise.givens
    assert [(it.exercise.level, it.exercise.rating) for it in (same, new)] == [
        (Level.HARD, Rating.HARD),
        (Level.HARD, Rating.GOOD),
    ]
    assert sql(path, "select * from cards") == before
    assert len(sql(path, "select distinct event from log")) == 1


def test_only_a_later_unaided_answer_that_is_as_hard_puts_a_miss_right(collection):
    get_right(collection, level=Level.HARD)
    forget_the_root(collection, level=Level.NORMAL)
    get_right(collection, level=Level.EASY)
    answer(ask(collection, level=Level.NORMAL, seed=9), Rating.HARD)
    assert notebook.gather(collection).put_right == 0
    get_right(collection, level=Level.HARD)
    assert notebook.gather(collection).put_right == 1


def test_a_slip_in_a_walk_is_named_and_not_called_right(collection, cli):
    quiz = ask(collection)
    quiz.walk_through()
    while not quiz.answers:
        part = quiz.exercise.problem.working[quiz.exercise.walk.at].part
        if part.name == "distance":
            quiz.submit({"step": squared(quiz)})
        quiz.submit({"step": part.shown})
    (group,) = cli("mistakes", "--json").json
    assert (group["mistake"], group["questions"][0]["remark"]) == ("no root", None)


def test_a_choice_card_comes_back_with_its_options_until_it_is_changed(collection, path, cli):
    asked = miss_a_choice(collection, add(collection, CHOICE)).choice.question
    (group,) = cli("mistakes", "--json").json
    assert (group["mistake"], group["title"]) == ("wrong choice", CHOICE.front)
    assert "You picked" in cli("mistakes").out
    again = retry.with_same_numbers(collection, latest(collection))
    again.next()
    assert again.choice.question == asked

    sql(path, "update notes set back = ? where front = ?", "- [ ] 2\n- [x] 3", CHOICE.front)
    assert "has changed" in latest(collection).remark
    with pytest.raises(UserError, match="has changed"):
        retry.with_same_numbers(collection, latest(collection))
    browsing.delete(collection, [again.card.id])
    assert cli("mistakes", "--json").json == []


def test_a_formula_card_is_grouped_under_its_question(collection, cli):
    cram = start_cram(collection, add(collection, FORMULA))
    cram.next()
    for text in ("101", "103"):
        cram.submit({"answer": text})
    (group,) = cli("mistakes", "--json").json
    assert (group["mistake"], group["kind"]) == ("other mistake", "formula")
    assert group["questions"][0]["answers"] == cram.exercise.problem.answers


def test_a_mock_paper_comes_in_only_once_it_is_handed_in(collection, cli):
    exam = begun(collection, "distances")
    questions = exam.questions
    at = next(at for at, each in enumerate(questions) if not each.choice)
    go_to(exam, at)
    typed = dict.fromkeys(right(questions[at]), "no idea")
    exam.session.write(typed)
    assert cli("mistakes", "--json").json == []
    exam.session.hand_in()
    found = [it for group in cli("mistakes", "--json").json for it in group["questions"]]
    assert [it["prompt"] for it in found if it["typed"] == [typed]] == [
        questions[at].problem.prompt
    ]
    assert "You gave no idea." in cli("mistakes").out


@pytest.mark.parametrize(
    "change",
    [
        "update notes set kind = 'warp' where kind = 'euclidean'",
        "update notes set kind = 'kd-search' where kind = 'euclidean'",
        """update attempts set givens = '{"a": 1}'""",
    ],
)
def test_a_question_that_cannot_be_read_still_shows_what_was_typed(collection, path, cli, change):
    typed = squared(forget_the_root(collection))
    sql(path, change)
    assert f"distance = {typed}, then distance = 999" in cli("mistakes").out
    ((question,),) = (group["questions"] for group in cli("mistakes", "--json").json)
    assert (question["remark"], question["steps"]) == (reading.UNREADABLE, None)
    with pytest.raises(UserError, match="no longer be read"):
        retry.with_same_numbers(collection, latest(collection))


def test_the_first_releases_attempt_is_read(cli):
    old_collection("0001", "old.db")
    sql("old.db", """update attempts set typed = '[{"distance": "94"}, {"distance": "1"}]'""")
    ((question,),) = (it["questions"] for it in cli("--db", "old.db", "mistakes", "--json").json)
    assert question["given"] == {"a": [-2, -3, -3], "b": [5, 0, 3]}
    assert question["steps"]


def test_a_read_only_collection_is_read_and_left_alone(collection, path, cli):
    forget_the_root(collection)
    collection.close()
    before = dump(path)
    path.chmod(0o400)
    assert cli("mistakes", "--json").json[0]["count"] == 1
    assert "no root" in cli("sheet").out
    assert dump(path) == before


def test_a_long_notebook_is_cut_openly_and_keeps_its_counts(collection, cli, monkeypatch):
    monkeypatch.setattr(command, "MOST_WORKED", 3)
    for seed in range(4):
        forget_the_root(collection, seed=seed)
    give_up(collection, "hamming")
    ran = cli("mistakes", "--json")
    assert [(it["count"], len(it["questions"])) for it in ran.json] == [(4, 2), (1, 1)]
    assert "latest 2 questions; --all" in ran.err
    assert len(cli("mistakes", "--json", "--all").json[0]["questions"]) == 4
