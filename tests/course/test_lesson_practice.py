"""The questions that end a lesson, with no screen."""

from random import Random

import pytest

from studyknn.model.cards import Rating
from studyknn.services.course import lessons
from studyknn.services.course.practice import LessonPractice
from studyknn.services.course.standing import standings
from studyknn.services.study.today import Today
from tests.support import answer, sql

RIGHT, HELPED, WRONG = Rating.GOOD, Rating.HARD, Rating.AGAIN
FIRST = lessons.all_lessons()[0]


def is_done(collection, lesson=FIRST):
    return standings(collection, [lesson])[0].done


def practise(collection, results, lesson=FIRST, *, has_read):
    practice = LessonPractice(collection, lesson, has_read=has_read, random=Random(1))
    if has_read:
        practice.session.next()
        assert practice.is_fading
        answer(practice.session, WRONG)
    for rating in results:
        assert not is_done(collection, lesson)
        assert practice.session.next()
        answer(practice.session, rating)
    return practice


@pytest.mark.parametrize("has_read", [True, False])
@pytest.mark.parametrize(
    "results", [[RIGHT, RIGHT], [RIGHT, WRONG, RIGHT, RIGHT], [RIGHT, HELPED, WRONG, RIGHT, RIGHT]]
)
def test_two_in_a_row_without_help_pass(collection, results, has_read):
    practice = practise(collection, results, has_read=has_read)
    assert practice.session.next() is None
    assert practice.passed
    assert is_done(collection)


@pytest.mark.parametrize("has_read", [True, False])
def test_five_questions_end_it_but_finish_only_a_lesson_that_was_read(collection, has_read):
    practice = practise(collection, [RIGHT, WRONG, RIGHT, WRONG, RIGHT], has_read=has_read)
    assert practice.session.next() is None
    assert not practice.passed
    assert is_done(collection) is has_read


@pytest.mark.parametrize("lesson", lessons.all_lessons(), ids=lambda lesson: lesson.name)
def test_every_lesson_can_be_passed(collection, lesson):
    practise(collection, [WRONG, WRONG, WRONG, RIGHT, RIGHT], lesson, has_read=True)
    assert is_done(collection, lesson)


def test_its_answers_are_practice_so_only_a_miss_brings_a_card(collection, path):
    cards, counts = sql(path, "select * from cards"), Today(collection).queue().counts
    practise(collection, [RIGHT, RIGHT], has_read=False)
    assert Today(collection).queue().counts == counts
    practise(collection, [WRONG], lessons.find("kd-search"), has_read=False)
    assert Today(collection).queue().counts.new == counts.new + 1
    assert sql(path, "select rating from log") == [(3,), (3,), (1,)]
    assert sql(path, "select * from cards") == cards
