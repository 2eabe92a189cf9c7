"""The questions that end a lesson, with no screen."""

from random import Random

import pytest

from studyknn.model.cards import Level, Rating
from studyknn.services import knowledge
from studyknn.services.course import lessons
from studyknn.services.course.examples import givens_of
from studyknn.services.course.practice import LessonPractice
from studyknn.services.course.standing import standings
from studyknn.services.study.review import start_review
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


def test_a_skill_s_first_review_after_its_lesson_is_easy(collection):
    practise(collection, [RIGHT, RIGHT], has_read=False)
    review = start_review(collection, None, Random(1))
    while (card := review.next()).content.kind != "knn-vote":
        answer(review, RIGHT)
    assert knowledge.level_for(collection, card) is Level.NORMAL
    assert review.exercise.level is Level.EASY


@pytest.mark.parametrize("name", ["lsh-chances", "cost-and-curse"])
def test_the_example_to_finish_is_not_the_worked_one(collection, name):
    lesson = lessons.find(name)
    practice = LessonPractice(collection, lesson, has_read=True, random=Random(1))
    worked = [givens_of(page.worked_example) for page in lesson.pages if page.worked_example]
    for _ in range(150):
        drawn = practice.prepared(practice.next()[0]).givens
        (same_kind,) = (each.as_json() for each in worked if each.name == drawn.name)
        assert len(drawn.as_json().items() & same_kind.items()) < len(same_kind) / 2


@pytest.mark.parametrize("lesson", lessons.all_lessons()[1:], ids=lambda lesson: lesson.name)
def test_two_in_a_row_are_of_two_skills_where_it_has_two(lesson):
    """The first lesson's vote holds its other skill, the distance."""
    skills = {f"skill-{kind}" for kind in lesson.kinds}
    assert len(skills & set(lesson.practice[:2])) == min(2, len(skills))
