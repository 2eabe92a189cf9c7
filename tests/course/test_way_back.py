"""Where two misses of a kind lead."""

import pytest

from studyknn.model.cards import Rating
from studyknn.model.lessons import Milestone
from studyknn.questions import registry
from studyknn.services.course import lessons, milestones
from studyknn.services.course.way_back import lesson_to_revisit
from studyknn.services.study.quiz import start_quiz
from tests.support import answer

RIGHT, WRONG = Rating.GOOD, Rating.AGAIN


def offered_after(collection, kind, *results):
    session = start_quiz(collection, [registry.find(kind)], len(results), seed=1)
    for rating in results:
        card = session.next()
        answer(session, rating)
    lesson = lesson_to_revisit(collection, card)
    return lesson and lesson.name


def read_up_to(collection, name):
    lesson = lessons.find(name)
    for each in (lesson, *lessons.all_needs(lesson)):
        milestones.reach(collection, Milestone.LESSON_OPENED, each.name)
        milestones.reach(collection, Milestone.LESSON_DONE, each.name)


@pytest.mark.parametrize("results", [[WRONG], [WRONG, RIGHT, WRONG], [WRONG, WRONG, RIGHT]])
def test_nothing_is_offered_without_two_misses_in_a_row(collection, results):
    assert offered_after(collection, "kd-search", *results) is None


def test_a_lesson_that_was_never_opened_comes_first(collection):
    offered_after(collection, "euclidean", WRONG, WRONG, WRONG)
    assert offered_after(collection, "kd-search", WRONG, WRONG) == "kd-search"


def test_with_sound_foundations_it_is_the_lesson_again(collection):
    read_up_to(collection, "kd-search")
    offered_after(collection, "kd-build", RIGHT, RIGHT)
    assert offered_after(collection, "kd-search", WRONG, WRONG) == "kd-search"


def test_otherwise_it_is_the_weakest_that_it_needs(collection):
    read_up_to(collection, "kd-search")
    offered_after(collection, "euclidean", RIGHT, RIGHT, RIGHT, WRONG)
    offered_after(collection, "kd-build", WRONG, WRONG, WRONG)
    assert offered_after(collection, "kd-search", WRONG, WRONG) == "trees"


def test_or_one_that_was_left_out(collection):
    milestones.reach(collection, Milestone.LESSON_OPENED, "kd-search")
    assert offered_after(collection, "kd-search", WRONG, WRONG) == "trees"
