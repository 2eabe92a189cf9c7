"""The rules of studying hold with no screen."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from studyknn.model.cards import Level, Rating
from studyknn.model.errors import BusyError, UserError
from studyknn.model.notes import Content, NoteType
from studyknn.questions.registry import KINDS
from studyknn.services.study.cram import start_cram
from studyknn.services.study.quiz import add_another_like_the_last, quiz_on, redo_misses, start_quiz
from studyknn.services.study.review import start_review
from studyknn.services.study.session import Phase
from tests.support import add, answer, answer_next, right_answers, sql

FORMULA = Content("Twice {{a}}?", "a = 1..9\nanswer = 2a", NoteType.SKILL, kind="formula")
WRONG = {"answer": "987"}


def logged(path):
    return sql(path, "select event, rating from log")


@pytest.fixture
def computed(collection):
    session = start_review(collection, add(collection, FORMULA), Random(0))
    session.next()
    return session


@pytest.mark.parametrize(
    ("start", "event", "answers"),
    [
        ("review.start_review(collection)", 0, 20),
        ("cram.start_cram(collection, collection.find_deck('Distances'))", 1, None),
        ("quiz.start_quiz(collection, list(KINDS.values()), 12)", 1, 12),
    ],
)
def test_each_way_of_studying_runs_to_its_end_without_textual(path, start, event, answers):
    code = f"""
import sys
sys.modules["textual"] = None  # which makes importing it fail
from pathlib import Path
from studyknn.model.cards import Rating
from studyknn.questions.registry import KINDS
from studyknn.services.opening import open_collection
from studyknn.services.study import cram, quiz, review
from tests.support import answer
with open_collection(Path(sys.argv[1])) as collection:
    session = {start}
    while session.next():
        answer(session, Rating.EASY)
    print(session.phase.name, len(session.answers))
"""
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", code, path], cwd=root, text=True)
    in_deck = "select count(*) from cards join decks on decks.id = deck_id where name like ?"
    answers = answers or sql(path, in_deck, "%::Distances")[0][0]
    assert printed.split() == ["FINISHED", str(answers)]
    assert logged(path) == [(event, Rating.EASY)] * answers


def test_a_card_cannot_be_graded_before_its_answer_is_seen_or_twice(collection, path):
    session = start_review(collection, add(collection, "one", "two"))
    session.next()
    with pytest.raises(UserError, match="cannot be graded Good"):
        session.grade(Rating.GOOD)
    answer(session, Rating.HARD)
    with pytest.raises(UserError, match="cannot be graded Good"):
        session.grade(Rating.GOOD)
    assert logged(path) == [(0, Rating.HARD)]


@pytest.mark.parametrize(
    ("actions", "allowed"),
    [
        ("", []),
        ("wrong", []),
        ("right", [Rating.GOOD, Rating.EASY]),
        ("hint right", [Rating.HARD]),
        ("wrong right", [Rating.HARD]),
        ("wrong other", [Rating.AGAIN]),
        ("give_up", [Rating.AGAIN]),
    ],
)
def test_a_computed_question_takes_only_the_grade_it_earned(computed, path, actions, allowed):
    typed = {"right": right_answers(computed), "wrong": WRONG, "other": {"answer": "986"}}
    for action in actions.split():
        if action in typed:
            computed.submit(typed[action])
        else:
            getattr(computed, action)()
    saved = [(0, rating) for rating in allowed[:1]]
    assert (computed.allowed_grades, logged(path)) == (allowed, saved)
    for rating in set(Rating) - set(allowed):
        with pytest.raises(UserError, match="cannot be graded"):
            computed.grade(rating)
    with pytest.raises(UserError, match="no answer to reveal"):
        computed.reveal()
    assert logged(path) == saved


def test_a_question_that_was_given_up_cannot_be_answered_afterwards(computed, path):
    computed.give_up()
    with pytest.raises(UserError, match="No computed question is waiting"):
        computed.submit(right_answers(computed))
    assert logged(path) == [(0, Rating.AGAIN)]


def test_easy_replaces_the_good_that_was_saved_and_one_undo_takes_it_back(computed, path):
    answer(computed, Rating.EASY)
    assert logged(path) == [(0, Rating.EASY)]
    assert len(sql(path, "select * from attempts")) == 1
    assert computed.undo() == "Easy"
    assert logged(path) == []


def test_an_answer_that_could_not_be_saved_uses_up_no_try(computed, path, monkeypatch):
    def locked():
        raise BusyError(path)

    with monkeypatch.context() as patch, pytest.raises(BusyError):
        patch.setattr(computed.collection.database, "write", locked)
        computed.submit(right_answers(computed))
    computed.submit(right_answers(computed))
    assert logged(path) == [(0, Rating.GOOD)]


def test_a_policy_can_allow_one_try_and_no_hint(computed):
    computed.policy = computed.policy._replace(tries=1, hints=False)
    with pytest.raises(UserError, match="no hints"):
        computed.hint()
    computed.submit(WRONG)
    assert computed.allowed_grades == [Rating.AGAIN]


def test_only_an_exam_has_an_answer_book(computed, path):
    for action in (computed.hand_in, lambda: computed.write({})):
        with pytest.raises(UserError, match="marked as it is given"):
            action()
    assert (computed.phase, logged(path)) == (Phase.ASKING, [])


@pytest.mark.parametrize(("typed", "grade"), [("paris", Rating.GOOD), ("Lyon", Rating.AGAIN)])
def test_a_typed_answer_suggests_a_grade_and_leaves_the_choice(collection, typed, grade):
    session = start_review(collection, add(collection, Content("?", "Paris", NoteType.TYPED)))
    session.next()
    session.reveal(typed)
    assert (session.default_grade, session.allowed_grades) == (grade, list(Rating))


def test_only_the_lapse_that_reaches_the_limit_makes_a_leech(collection, time):
    collection.set("leech_lapses", "2")
    deck, made = add(collection, "hard to learn"), []
    for rating in [Rating.EASY, Rating.AGAIN] * 3:
        session = start_review(collection, deck)
        answer_next(session, rating)
        made.append(session.made_a_leech())
        time.advance(days=400)
    assert made == [False, False, False, True, False, False]


def test_undo_works_alike_in_cram_and_quiz(collection, path):
    cram = start_cram(collection, add(collection, "one", "two"))
    for session in (cram, start_quiz(collection, [KINDS["euclidean"], KINDS["mse"]], 2)):
        first = session.next()
        answer(session, Rating.AGAIN)
        assert session.undo() == "Again"
        assert (session.next(), session.source.counts.total, logged(path)) == (first, 2, [])


def test_a_quiz_asks_another_like_the_last_and_then_its_misses(collection):
    quiz = quiz_on(collection, [KINDS["euclidean"], KINDS["mse"]], Level.EASY, Random(0))
    answer_next(quiz, Rating.GOOD)
    add_another_like_the_last(quiz)
    while quiz.next():
        answer(quiz, Rating.AGAIN)
    again = redo_misses(quiz)
    while again.next():
        assert again.exercise.level is Level.EASY
        answer(again, Rating.GOOD)
    assert [each.card.content.kind for each in again.answers] == ["euclidean", "mse"]
