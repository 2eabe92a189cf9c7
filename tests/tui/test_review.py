import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from studyknn.model.notes import Content, NoteType
from studyknn.services.opening import open_collection
from studyknn.services.study.review import start_review
from studyknn.storage import connecting
from studyknn.tui.base import places
from tests.support import add, sql
from tests.tui.support import using

SKILL = Content("Work it out.", "", NoteType.SKILL, kind="euclidean")


def reviewing(collection, *contents, **options):
    return using(
        collection,
        places.Study(start_review(collection, add(collection, *contents), Random(1))),
        **options,
    )


def ratings(path):
    return [row[0] for row in sql(path, "select rating from log")]


async def test_from_home_to_the_finish_and_back(collection, path):
    collection.set("new_per_day", "2")
    collection.set("lessons", "off")
    async with using(collection) as user:
        assert "2 cards to study" in user.text
        await user.press("enter", "3")
        assert "the idea behind k-nearest" in user.text
        assert "Predict for" not in user.text
        assert ratings(path) == []
        await user.press("space")
        assert "the idea behind k-nearest" in user.text
        assert all(
            each in user.words
            for each in ("Predict for", "1 Again 1m", "2 Hard 6m", "3 Good 10m", "4 Easy")
        )
        await user.press("4")
        assert ratings(path) == [4]
        await user.press("enter", "enter", "space", "space")
        assert all(
            each in user.text for each in ("Done for today", "3 answers", "Come back tomorrow for")
        )
        await user.press("u")
        assert "Undid Good" in user.text
        await user.press("space", "3", "n")
        assert "10 new" in user.text
        await user.press("escape")
        assert "1-day streak" in user.text
    assert ratings(path) == [4, 3, 3]


async def test_the_mouse_works(collection, path):
    collection.set("lessons", "off")
    async with using(collection) as user:
        await user.click("Trees")
        await user.click("Show answer")
        assert "binary search tree" in user.text
        await user.click("Hard")
        assert ratings(path) == [2]
        await user.click("undo")
        assert ratings(path) == []


@pytest.mark.parametrize(
    "text",
    [
        "x[i] and [/b] [bold]y",
        "a*b + c*d",
        "List<int> if a<b and c>d",
        "x[::-1] 2**3 + 4**5",
        "[@click=app.quit]x[/] :smile:",
        "$5 and $10",
    ],
)
async def test_card_text_is_shown_as_written(collection, text):
    deck = add(
        collection, Content(text, f"{text}\n  second line", tags=("[/b]",)), deck="[/b] deck"
    )
    async with using(collection, places.Study(start_review(collection, deck))) as user:
        await user.press("space")
        assert user.text.count(text) == 2
        assert "│   second line" in user.text
        await user.press("i")
        assert "Tags [/b]" in user.words
        await user.press("escape", "escape")
        assert "[/b] deck" in user.text


async def test_escape_sequences_never_reach_the_terminal(collection):
    async with reviewing(collection, "a\x1b[2Jb\x07\x9b") as user:
        assert "a␛[2Jb␇\ufffd" in user.text


async def test_a_long_answer_scrolls_under_its_question_and_survives_resizing(collection):
    async with reviewing(
        collection, Content("The question", "\n".join(f"line {n}." for n in range(60)))
    ) as user:
        await user.press("space", *"j" * 30)
        assert all(each in user.text for each in ("The question", "line 59."))
        assert "line 0." not in user.text
        await user.pilot.resize_terminal(30, 10)
        await user.pilot.resize_terminal(200, 90)
        await user.pilot.pause()
        assert all(each in user.text for each in ("The question", "line 0.", "line 59."))


async def test_bury_suspend_history_and_help(collection, path):
    async with reviewing(collection, "one", "two", "three") as user:
        await user.press("minus", "at", "space", "1", "i")
        assert "2026-03-02 09:00 Again" in user.words
        await user.press("escape", "question_mark")
        assert "Bury until tomorrow" in user.text
    assert sql(path, "select buried_on > 0, suspended from cards order by id desc limit 3") == [
        (None, 0),
        (None, 1),
        (1, 0),
    ]


async def test_the_eighth_lapse_is_called_a_leech(collection, path):
    deck = add(collection, "hard one", "next")
    sql(
        path,
        "update cards set state = 2, due_day = 2, last_day = 1, stability = 1, difficulty = 9, "
        "lapses = 7 where deck_id = ?",
        deck.id,
    )
    async with using(collection, places.Study(start_review(collection, deck))) as user:
        await user.press("space", "1")
        assert "leech" in user.text


async def test_a_skill_is_typed_marked_saved_and_can_be_raised_to_easy(collection, path):
    async with reviewing(collection, SKILL, "after") as user:
        await user.type("-3q@u")
        assert "-3q@u" in user.text
        await user.press("enter")
        assert "costs nothing" in user.words
        await user.answer_rightly()
        assert "1. Subtract, then square." in user.text
        assert ratings(path) == [3]
        await user.press("1", "4")
        assert "after" in user.text
    ((rating, level, givens, typed),) = sql(
        path, "select rating, attempts.level, givens, typed from log join attempts on log_id = id"
    )
    assert (rating, level, list(json.loads(givens)), len(json.loads(typed))) == (
        4,
        "easy",
        ["a", "b"],
        1,
    )


async def test_a_missed_skill_names_the_mistake_and_returns_with_new_numbers(collection, path):
    async with reviewing(collection, SKILL) as user:
        first = user.app.screen.session.exercise
        await user.type(f"{first.problem.answers['distance'] ** 2:.0f}\n")
        assert "That is the squared distance" in user.text
        await user.press("ctrl+g", "4", "enter")
        assert user.app.screen.session.exercise.givens != first.givens
        await user.press("ctrl+t")
        assert "Hint" in user.text
        await user.answer_rightly()
    assert ratings(path) == [1, 2]


async def test_if_saving_fails_the_card_does_not_advance(path, time, monkeypatch):
    monkeypatch.setattr(connecting, "LOCK_WAIT_SECONDS", 0.05)
    with open_collection(path, time.clock) as collection:
        async with reviewing(collection, "one", "two") as user:
            with closing(sqlite3.connect(path)) as other:
                other.execute("begin immediate")
                await user.press("space", "3")
                await user.press("escape")
                assert "one" in user.text
            await user.press("3")
            assert "two" in user.text
    assert ratings(path) == [3]


async def test_the_theme_is_switched_from_the_palette_and_remembered(collection, path):
    async with using(collection) as user:
        await user.press("ctrl+p")
        await user.type("switch theme")
        await user.wait_for_work()
        await user.press("enter")
    with open_collection(path) as reopened:
        async with using(reopened) as user:
            assert user.app.theme == "light"
