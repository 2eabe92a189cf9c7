"""Who is sent to a lesson, and when."""

import pytest

from studyknn.model.cards import Rating
from studyknn.model.lessons import Milestone
from studyknn.services.course import lessons, milestones
from studyknn.services.course.due_lessons import DueLessons, starts_the_course
from studyknn.services.study.review import start_review
from studyknn.services.study.today import Today
from tests.support import add, answer, study

FIRST, SECOND = lessons.all_lessons()[:2]


def opened_in_a_review(collection, deck=None):
    """Each lesson's name, with the id of the card that it came before."""
    review, due, opened = start_review(collection, deck), DueLessons(collection, deck), {}
    while card := review.next():
        if lesson := due.before(card):
            assert lesson.name not in opened
            opened[lesson.name] = card.guid
        answer(review, Rating.EASY)
    return opened


def test_each_lesson_comes_once_before_its_first_card(collection):
    collection.set("new_per_day", str(len(FIRST.cards) + 1))
    announced = DueLessons(collection, None).among(Today(collection).overview().new_card_ids)
    assert announced == [FIRST, SECOND]
    assert opened_in_a_review(collection) == {
        FIRST.name: FIRST.cards[0],
        SECOND.name: SECOND.cards[0],
    }


def test_the_whole_course_brings_every_lesson_after_those_it_needs(collection):
    collection.set("new_per_day", "9999")
    collection.set("skills_per_day", "99")
    announced = DueLessons(collection, None).among(Today(collection).overview().new_card_ids)
    assert announced == lessons.all_lessons()


def test_the_setting_stops_them(collection):
    collection.set("lessons", "off")
    assert not starts_the_course(collection)
    assert opened_in_a_review(collection) == {}


def test_a_lesson_that_is_done_does_not_come(collection):
    milestones.reach(collection, Milestone.LESSON_DONE, FIRST.name)
    assert FIRST.name not in opened_in_a_review(collection)


@pytest.mark.parametrize(("studied", "comes_again"), [(0, True), (1, False)])
def test_a_lesson_is_skipped_by_going_on_to_its_cards(collection, time, studied, comes_again):
    milestones.reach(collection, Milestone.LESSON_OPENED, FIRST.name)
    collection.set("new_per_day", str(studied))
    study(collection, time)
    collection.set("new_per_day", "5")
    assert (FIRST.name in opened_in_a_review(collection)) is comes_again


def test_someone_who_has_studied_its_cards_is_not_sent(collection, time):
    collection.set("new_per_day", str(len(FIRST.cards) - 2))
    study(collection, time)
    collection.set("new_per_day", str(len(FIRST.cards) + 1))
    assert list(opened_in_a_review(collection)) == [SECOND.name]


def test_someone_with_their_own_cards_is_not_sent(collection):
    own = add(collection, "Capital of Peru?")
    assert not starts_the_course(collection)
    assert opened_in_a_review(collection, own) == {}
    assert opened_in_a_review(collection) == {}


def test_unless_they_choose_the_course(collection):
    add(collection, "Capital of Peru?")
    assert FIRST.name in opened_in_a_review(collection, collection.find_deck("KNN course"))


def test_or_have_opened_a_lesson(collection):
    add(collection, "Capital of Peru?")
    milestones.reach(collection, Milestone.LESSON_OPENED, SECOND.name)
    assert FIRST.name in opened_in_a_review(collection)
