"""Hints, walks and looking a lesson up, with no screen."""

from random import Random

import pytest

from studyknn.model.cards import Level, Rating
from studyknn.model.errors import BusyError, UserError
from studyknn.model.notes import Content, NoteType
from studyknn.questions.exercise import STEP, Exercise
from studyknn.questions.kinds.distances import Euclidean
from studyknn.questions.problem import Problem, number
from studyknn.questions.registry import KINDS
from studyknn.services.study.quiz import quiz_on
from studyknn.services.study.review import start_review
from studyknn.services.study.session import Phase
from studyknn.storage import attempts
from tests.support import add, right_answers, sql

STEPS = ["2.5, 5", "-1.5 -0.5 0.5 1.5", "5", "11", "2.2", "-0.5"]


def asking(collection, givens):
    session = quiz_on(collection, [KINDS[givens.name]], Level.EASY, Random(0))
    session.next()
    session.exercise = Exercise(givens, Level.EASY)
    return session


@pytest.fixture
def line(collection):
    return asking(collection, KINDS["least-squares"].from_typed("x=1,2,3,4 y=2,3,7,8"))


def take_steps(session, *texts):
    for text in texts:
        session.submit({STEP: text})


def stored(session):
    (answer,) = session.answers
    with session.collection.database.read() as connection:
        return answer.row.rating, attempts.load(connection, answer.log_id, answer.card.id)


def hints(session, times, typed=None):
    found = []
    for _ in range(times):
        session.hint(typed)
        found.append(session.exercise.hint)
    return found


def test_hints_come_in_order_and_stop_before_an_answer(line):
    given = hints(line, 8)
    assert given[0].text == line.exercise.givens.hint
    assert [each.done for each in given] == [0, 0, 1, 2, 3, 4, 4, 4]
    assert [each.is_last for each in given] == [False] * 5 + [True] * 3
    assert "2.5" in given[2].text
    assert not any("2.2" in each.text for each in given)


@pytest.mark.parametrize(("slope", "done"), [("11/5", 5), ("3", 4), ("what", 4), ("", 4)])
def test_hints_go_on_once_a_part_is_right(line, slope, done):
    assert hints(line, 8, {"slope": slope, "intercept": "-0.5"})[-1].done == done


@pytest.mark.parametrize("name", KINDS)
def test_no_hint_works_out_a_part(collection, name):
    session = asking(collection, KINDS[name].from_example())
    problem, given = session.exercise.problem, hints(session, 12)
    assert given[-1].is_last
    assert all(each.done <= at for each in given for at in problem.part_steps.values())


def test_a_kind_with_plain_steps_has_its_one_hint_and_no_walk(collection):
    class Plain(Euclidean):
        def solve(self):
            return Problem("How far?", [], [number("distance", "Distance", 5)], ["It is 5."])

    session = asking(collection, Plain.from_example())
    with pytest.raises(UserError, match="no steps"):
        session.walk_through()
    assert not session.exercise.hinted
    assert {(each.text, each.done) for each in hints(session, 3)} == {(Euclidean.hint, 0)}
    session.submit({"distance": "5"})
    assert stored(session)[0] is Rating.HARD


def test_a_walk_is_graded_as_helped_and_stored_as_an_ordinary_try(line):
    line.walk_through()
    take_steps(line, *STEPS[:-1])
    assert (line.phase, line.answers) == (Phase.ASKING, [])
    take_steps(line, STEPS[-1])
    rating, attempt = stored(line)
    assert (rating, attempt.hinted, attempt.credit) == (Rating.HARD, True, None)
    assert attempt.typed == [{"slope": "2.2", "intercept": "-0.5"}]


def test_a_step_has_two_tries_and_what_is_unreadable_or_repeated_is_free(line):
    line.walk_through()
    take_steps(line, "1, 1", "1, 1", "what", "")
    assert line.exercise.walk.at == 0
    take_steps(line, "2, 2")
    assert line.exercise.walk.at == 1
    take_steps(line, *STEPS[1:])
    assert stored(line)[0] is Rating.HARD


def test_a_missed_part_fails_the_walk_and_its_mistake_is_kept(line):
    mistake = line.exercise.problem.parts[0].mistakes[0]
    line.walk_through()
    take_steps(line, *STEPS[:4], f"{mistake.value:.3f}", "99", "-0.5")
    rating, attempt = stored(line)
    assert (rating, attempt.mistakes) == (Rating.AGAIN, [mistake.name])
    assert [each["slope"] for each in attempt.typed] == [f"{mistake.value:.3f}", "99"]
    assert line.exercise.missed_step == 4


@pytest.mark.parametrize(("shown", "rating"), [(4, Rating.HARD), (5, Rating.AGAIN)])
def test_being_shown_a_step_is_help_but_being_shown_a_part_is_a_miss(line, shown, rating):
    line.walk_through()
    hints(line, shown)
    take_steps(line, *STEPS[shown:])
    assert stored(line)[0] is rating


def test_a_walk_starts_after_what_is_right_and_keeps_the_first_try(line):
    line.submit({"slope": "2.2", "intercept": "40"})
    line.walk_through()
    take_steps(line, "-0.5")
    rating, attempt = stored(line)
    assert (rating, attempt.credit) == (Rating.HARD, 0.5)
    assert [each["intercept"] for each in attempt.typed] == ["40", "-0.5"]


def test_a_walk_starts_after_what_hints_have_shown(line):
    hints(line, 4)
    line.walk_through()
    assert line.exercise.walk.at == 2


def test_a_walk_can_be_given_up(line):
    line.walk_through()
    take_steps(line, *STEPS[:5])
    line.give_up()
    rating, attempt = stored(line)
    assert (rating, attempt.typed) == (Rating.AGAIN, [{"slope": "2.2"}])
    assert line.exercise.missed_step == 5


def test_a_last_step_that_could_not_be_saved_can_be_typed_again(line, path, monkeypatch):
    def locked():
        raise BusyError(path)

    line.walk_through()
    take_steps(line, *STEPS[:-1])
    with monkeypatch.context() as patch, pytest.raises(BusyError):
        patch.setattr(line.collection.database, "write", locked)
        take_steps(line, STEPS[-1])
    take_steps(line, STEPS[-1])
    assert stored(line)[0] is Rating.HARD


def test_there_is_no_walk_where_there_are_no_hints(line):
    line.policy = line.policy._replace(hints=False)
    with pytest.raises(UserError, match="no hints"):
        line.walk_through()


@pytest.mark.parametrize(("before", "rating"), [(True, Rating.HARD), (False, Rating.GOOD)])
def test_looking_up_helps_only_before_the_answer(line, before, rating):
    if before:
        line.looked_up()
    line.submit(right_answers(line))
    line.looked_up()
    assert (stored(line)[0], line.default_grade, line.exercise.hinted) == (rating, rating, before)


def test_looking_up_helps_with_a_choice_and_leaves_a_plain_card_alone(collection, path):
    choice = Content("Which?", "- [x] this\n- [ ] that", NoteType.CHOICE)
    session = start_review(collection, add(collection, choice, "plain"))
    session.looked_up()
    session.next()
    session.looked_up()
    session.choose(session.choice.question.right)
    assert sql(path, "select hinted, credit from attempts") == [(1, None)]
    assert session.allowed_grades == [Rating.HARD]
    session.next()
    session.looked_up()
    session.reveal()
    assert session.default_grade is Rating.GOOD
