"""What the screens say under an exam's plan, after a wrong clock, and after a break."""

import asyncio
import re
import threading

from studyknn.model.days import to_date
from studyknn.services.cards import browsing
from studyknn.services.exam import exam_plan
from studyknn.services.study.review import start_review
from studyknn.services.study.today import Today
from studyknn.tui.base import places
from tests.services.test_exam import plan
from tests.support import add, dump, easy, study
from tests.tui.support import using


async def test_the_finish_names_tomorrows_cards_and_offers_more(collection, time):
    plan(collection, 6, 20)
    study(collection, time, rate=easy, seconds=12)
    async with using(collection) as user:
        await user.press("enter")
        await user.wait_for_work()
        said = int(re.search(r"Come back tomorrow for about (\d+) cards", user.words)[1])
        assert "10 more new" in user.text
    time.advance(days=1)
    exam_plan.plan_again(collection)
    assert start_review(collection).source.counts.total == said > 10


async def test_a_review_that_had_nothing_starts_once_the_plan_has_cards(collection, time):
    study(collection, time, add(collection, "one"), easy)
    browsing.suspend(collection, browsing.find(collection, "-deck:Own"), True)
    plan(collection, 3, 20)
    add(collection, "zebra")
    async with using(collection) as user:
        await user.press("enter")
        await user.wait_for_work()
        assert "zebra" in user.text


async def test_on_the_exams_day_home_says_that_the_plan_is_over(collection, time, path):
    plan(collection, 2, 20)
    time.advance(days=2)
    before = dump(path)
    assert not exam_plan.plan_again(collection)
    assert dump(path) == before
    assert not Today(collection).due_days.plan
    line = "Exam today: good luck! Its plan is over, so cards come as they fall due."
    async with using(collection) as user:
        await user.wait_for_work()
        assert line in user.text
    async with using(collection, places.Readiness()) as user:
        await user.wait_for_work()
        await user.click("Plan")
        assert line in user.text
        assert "predicted at" not in user.words
    time.advance(days=1)
    async with using(collection) as user:
        assert "Exam today" not in user.text


async def test_the_browser_and_history_give_the_plans_day(collection, time):
    study(collection, time, add(collection, "zebra"), easy)
    plan(collection, 4, 20, "Own")
    async with using(collection) as user:
        await user.press("b")
        await user.type("zebra\n")
        await user.wait_for_work()
        days = int(re.search(r"in ~(\d)d", user.text)[1])
        await user.press("i")
        assert days < 4
        assert f"back about {to_date(collection.now().day + days)}" in user.words
        assert f"~{days}d" in user.text


async def test_home_follows_a_deck_that_is_deleted_and_takes_a_date_in_words(collection):
    add(collection, "one")
    async with using(collection) as user:
        await user.press("e")
        await user.type("6 Mar\t20\tOwn\n")
        await user.wait_for_work()
        assert "Friday, 2026-03-06" in user.words
        await user.press("enter", "down", "p")
        await user.wait_for_work()
        assert "Exam in 4 days, but its cards are all" in user.text


async def test_home_tells_of_a_wrong_clock_and_of_a_broken_streak(collection, time):
    collection.set("lessons", "off")
    async with using(collection) as user:
        assert "No streak yet" in user.text
    study(collection, time, rate=easy)
    time.advance(days=3)
    async with using(collection) as user:
        assert "Start a new streak" in user.text
    time.advance(days=-400)
    async with using(collection) as user:
        assert "20 cards last answered in the future" in user.text
    assert Today(collection).queue().counts.review == 20


async def test_the_grade_buttons_give_the_plans_waits(collection):
    collection.set("lessons", "off")
    plan(collection, 3, 30)
    async with using(collection, places.Study(start_review(collection))) as user:
        await user.press("space")
        assert re.search(r"Good 10m 4 Easy ~\d+d", user.words)


async def test_a_change_made_while_the_plan_is_checked_is_not_missed(collection, monkeypatch):
    plan(collection, 4, 20)
    plan_again, checked, go_on = exam_plan.plan_again, threading.Event(), threading.Event()

    def slow_to_finish(*arguments):
        changed = plan_again(*arguments)
        checked.set()
        go_on.wait()
        return changed

    monkeypatch.setattr(exam_plan, "plan_again", slow_to_finish)
    async with using(collection) as user:
        await asyncio.to_thread(checked.wait)
        await user.press("down", "p")
        await user.pilot.pause(0.4)  # past the check that follows each launch
        go_on.set()
        await user.wait_for_work()
        assert "its cards are all" in user.text
