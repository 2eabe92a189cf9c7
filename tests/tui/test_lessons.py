"""Lessons on the real screen: from home, the review, the map and any card."""

from random import Random

import pytest

from benchmarks.lesson_pages import views
from studyknn.questions import registry
from studyknn.services.cards import browsing
from studyknn.services.course import lessons
from studyknn.services.course.standing import standings
from studyknn.services.study.quiz import start_quiz
from studyknn.services.study.review import start_review
from studyknn.tui.base import places
from studyknn.tui.course.lesson_pages import LessonPages
from tests.support import add, sql
from tests.tui.support import using

FIRST = lessons.all_lessons()[0]
ID_OF = "select cards.id from cards join notes on notes.id = note_id where guid = ?"
TITLE = f"Lesson 1: {FIRST.title}"


def reviewing(collection, deck=None):
    return using(collection, places.Study(start_review(collection, deck, Random(1))))


def quizzing(collection, kind, count=3):
    return using(
        collection, places.Quiz(start_quiz(collection, [registry.find(kind)], count, seed=1))
    )


def is_done(collection):
    return standings(collection, [FIRST])[0].done


async def read_the_pages(user):
    while isinstance(user.app.screen, LessonPages):
        await user.press("space")


async def test_a_new_user_classifies_a_point_and_goes_on_to_the_cards(collection, path):
    async with using(collection) as user:
        assert "Start with a five-minute lesson" in user.text
        assert "quiz" not in user.text
        await user.press("enter")
        assert TITLE in user.text
        assert "★" in user.text
        await read_the_pages(user)
        assert "Finish this one" in user.text
        await user.walk_rightly()
        for _ in range(2):
            await user.press("enter")
            assert "Your own" in user.text
            await user.answer_rightly()
        assert is_done(collection)
        await user.press("enter")
        assert "Lesson done" in user.text
        await user.press("enter")
        assert user.app.screen.session.card.guid == FIRST.cards[0]
        assert "Answer in your head" in user.text
        await user.press("space")
        assert "when the card returns" in user.text
        await user.press("3")
        assert "in your head" not in user.text
        await user.press("escape")
        assert "quiz" in user.text
    assert len(sql(path, "select id from log")) == 4


async def test_one_arrow_leads_from_the_welcome_to_everything_else(collection):
    async with using(collection) as user:
        await user.press("down")
        assert all(each in user.words for each in ("20 cards to study and", "Basics", "z quiz"))


async def test_one_key_skips_the_lesson_for_good(collection):
    async with reviewing(collection) as user:
        assert "esc skip the lesson" in user.text
        await user.press("escape")
        assert "Show answer" in user.text
        await user.press("space", "3")
        assert TITLE not in user.text
    async with reviewing(collection) as user:
        assert TITLE not in user.text
    assert not is_done(collection)


async def test_the_time_in_a_lesson_is_not_the_first_card_s(collection, path, time):
    async with reviewing(collection) as user:
        time.advance(minutes=5)
        await user.press("escape")
        time.advance(seconds=4)
        await user.press("space", "3")
    assert sql(path, "select duration from log") == [(4000,)]


async def test_someone_who_knows_it_goes_straight_to_its_questions(collection):
    async with using(collection, places.Course()) as user:
        assert f"0 of {len(lessons.all_lessons())} lessons done" in user.text
        await user.press("t")
        for _ in range(2):
            await user.answer_rightly()
            await user.press("enter")
        await user.press("enter")
        assert f"✓ 1 {FIRST.title}" in user.words
    async with reviewing(collection) as user:
        assert "Show answer" in user.text


async def test_someone_who_does_not_is_offered_the_pages(collection):
    async with reviewing(collection) as user:
        await user.press("t")
        for _ in range(5):
            await user.press("ctrl+g", "enter")
        assert "Not yet" in user.text
        await user.press("r")
        assert "page 1 of" in user.text
        await user.press("escape")
        assert "Show answer" in user.text
    assert not is_done(collection)


async def test_the_map_opens_a_lesson_and_its_mission(collection):
    async with using(collection) as user:
        await user.press("n", "l")
        assert "Mission: Outvote the nearest point" in user.text
        await user.press("escape", "down", "enter")
        assert "Lesson 2" in user.text
        await user.press("escape")
        assert f"Needs ○ {FIRST.title}" in user.words


@pytest.mark.parametrize("key", ["ctrl+l", "f5"])
async def test_a_question_opens_its_lesson_and_keeps_what_was_typed(collection, path, key):
    async with quizzing(collection, "euclidean") as user:
        answer = user.app.screen.session.exercise.problem.parts[0].shown
        await user.type(answer)
        await user.press(key)
        assert TITLE in user.text
        await user.press("escape", "enter")
    assert sql(path, "select rating from log") == [(2,)]
    assert sql(path, "select * from milestones") == []


async def test_a_card_opens_its_lesson_whose_last_page_leads_back(collection):
    collection.set("lessons", "off")
    async with reviewing(collection) as user:
        await user.press("space")
        revealed = user.text
        await user.press("ctrl+l")
        assert TITLE in user.text
        await read_the_pages(user)
        assert user.text == revealed


async def test_the_browser_opens_a_card_s_lesson(collection):
    async with using(collection, places.Browse("tag:source Minkowski")) as user:
        await user.wait_for_work()
        await user.press("ctrl+l")
        assert lessons.find("distances").title in user.text


async def test_an_own_card_has_no_lesson(collection):
    async with reviewing(collection, add(collection, "Capital of Peru?")) as user:
        assert "lesson" not in user.text
        await user.press("ctrl+l")
        assert "No lesson teaches this card" in user.notices


async def test_two_misses_offer_the_way_back(collection):
    lesson = lessons.find("kd-search")
    async with quizzing(collection, "kd-search") as user:
        await user.press("ctrl+g")
        assert "lesson 12" not in user.text
        await user.press("enter", "ctrl+g")
        assert f"“{lesson.title}” should help" in user.text
        assert "Take lesson 12" in user.text
        await user.press("ctrl+l")
        await read_the_pages(user)
        assert "Finish this one" in user.text
        await user.press("escape", "enter")
        assert "3 of 3" in user.text


async def test_so_do_two_misses_of_a_choice_card(collection, path):
    ((card_id,),) = sql(path, ID_OF, "choice-minkowski-order")
    browsing.move(collection, [card_id], "Hard ones")
    async with reviewing(collection, collection.find_deck("Hard ones")) as user:
        await user.press("escape", "ctrl+g", "enter", "ctrl+g")
        assert "Take lesson" in user.text


async def test_the_map_cuts_no_lesson_s_needs_short(collection):
    async with using(collection, places.Course()) as user:
        for lesson in lessons.all_lessons():
            about = user.words.partition("Needs")[2]
            assert all(lessons.find(name).title in about for name in lesson.needs)
            assert "…" not in user.text
            await user.press("down")


async def test_a_helped_answer_is_neither_a_tick_nor_a_cross(collection):
    async with reviewing(collection) as user:
        await user.press("t", "ctrl+t")
        await user.answer_rightly()
        assert "○ aim: two in a row" in user.text
        assert "✗" not in user.text
        assert "does not count toward two in a row" in user.text
        await user.press("enter")
        await user.answer_rightly()
        assert "○ ✓ aim" in user.text
        assert "does not count" not in user.text


async def test_the_worked_vote_shows_differences_squares_and_ranks(collection):
    seen = [view.text async for view in views(collection, FIRST.name)]
    assert any("differences squares distance² distance rank" in " ".join(t.split()) for t in seen)
