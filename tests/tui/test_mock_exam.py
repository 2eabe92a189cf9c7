"""A mock exam on the real screens."""

import sqlite3
from contextlib import closing

from studyknn.services.mock import history, sitting
from studyknn.tui.base import places
from tests.mock.support import CHOICE, SELECT_ALL, begun, drawn, logged, resumed, right
from tests.support import add
from tests.tui.support import using


def paper_on(collection, *topics, **options):
    return places.Mock(drawn(collection, *topics, seed=1, **options))


def saved(collection):
    return [dict(each.typed) for each in sitting.unfinished(collection).paper.stored]


async def answer_rightly(user):
    question = user.app.screen.sitting.question
    if question.choice:
        await user.press(*right(question)["answer"].lower().split(", "), "enter")
    else:
        await user.burst(*(key for text in right(question).values() for key in keys_for(text)))


def keys_for(text):
    return [*({" ": "space", "−": "-"}.get(key, key) for key in text), "enter"]


async def tick(user, time, **step):
    time.advance(**step)
    await user.app.attempt(user.app.screen.tick)
    await user.settle()


async def test_home_offers_a_paper_whose_length_can_be_changed(collection):
    async with using(collection) as user:
        await user.press("m")
        assert "45 minutes" in user.text
        await user.press("left", "enter")
        assert "30:00 left" in user.text


async def test_from_the_cover_to_practising_the_miss(collection, path):
    async with using(collection, paper_on(collection, minutes=6)) as user:
        await user.press("enter", "ctrl+n")
        questions = user.app.screen.sitting.questions
        for question in questions[1:]:
            assert question.givens.title not in user.text.split("\n")[2]
            await answer_rightly(user)
        await user.press("h")
        assert "Not finished: question 1" in user.text
        assert logged(path) == []
        await user.press("y")
        out_of = sum(each.stored.marks for each in questions)
        assert f"{out_of - questions[0].stored.marks} of {out_of} marks" in user.text
        await user.press("m")
        assert "Left blank" in user.text or "Not answered" in user.text
        await user.press("p")
        assert user.app.screen.session.card.id == questions[0].stored.card_id
        await user.press("escape", "escape", "escape", "m", "r")
        assert f"of {out_of} marks" in user.text
    assert len(logged(path)) == len(questions)


async def test_text_that_was_not_confirmed_is_kept(collection):
    async with using(collection, paper_on(collection, "cosine", minutes=6)) as user:
        await user.burst("enter")
        await user.burst("4", "tab", "5", "ctrl+n", "6", "ctrl+f", "ctrl+r")
        assert user.app.screen.query_one("AnswerPanel").typed["similarity"] == "5"
        await user.press("escape")
        assert "2 of 3 parts" in user.text
        assert "2 ⚑" in user.text
        await user.press("down", "enter", "tab", "7", "ctrl+c")
    assert saved(collection) == [{"dot": "4", "similarity": "5"}, {"dot": "6", "similarity": "7"}]


async def test_a_pick_stays_in_view_and_can_be_changed(collection):
    add(collection, CHOICE)
    add(collection, SELECT_ALL, deck="Other")
    async with using(collection, paper_on(collection, decks=("Own",))) as user:
        await user.press("enter", "a", "b")
        assert "B (•)" in user.text
        await user.press("enter", "enter")
        assert "B (•)" in user.text
    assert saved(collection) == [{"answer": "B"}]
    async with using(collection, paper_on(collection, decks=("Other",))) as user:
        assert "To start a new one" in user.text
        await user.press("d", "y", "enter", "a", "c")
        assert saved(collection) == [{"answer": "A, C"}]
        await user.press("a", "c")
        assert saved(collection) == [{}]


async def test_an_unreadable_entry_is_pointed_out_until_it_is_mended(collection):
    async with using(collection, paper_on(collection, "hamming", minutes=3)) as user:
        await user.press("enter", "x", "y", "enter")
        assert "Question 1 of" in user.text
        assert "Type a whole number" in user.words
        await user.press("ctrl+n")
        assert "Cannot be read: question 1" in user.text
        await user.press("ctrl+r", "9", "9")
        assert "Cannot be read" not in user.text
        assert "Type a whole number" not in user.words


async def test_the_paper_is_handed_in_when_the_time_runs_out(collection, time):
    async with using(collection, paper_on(collection, "hamming", minutes=3)) as user:
        await user.press("enter")
        await user.type(right(user.app.screen.sitting.question)["distance"])
        await tick(user, time, seconds=170)
        assert "0:10 left" in user.text
        await tick(user, time, seconds=10)
        assert "The time is up" in user.text
        assert "2 of 4 marks, 50% in 3 min, with 1 question not reached" in user.text


async def test_an_unfinished_paper_can_be_handed_in_from_the_cover(collection):
    begun(collection, "hamming")
    async with using(collection, places.Mock()) as user:
        await user.press("h", "y", "escape")
        assert "calculations and" in user.text
    assert len(history.past_papers(collection)) == 1


async def test_a_window_gives_way_to_a_second(collection, time):
    async with using(collection, paper_on(collection, "hamming")) as user:
        await user.press("enter", "3")
        resumed(collection)
        await tick(user, time, seconds=5)
        assert "another window" in user.notices
        assert type(user.app.screen).__name__ == "HomeScreen"
    assert saved(collection)[0] == {"distance": "3"}


async def test_leaving_asks_if_an_answer_could_not_be_saved(collection, path, time):
    async with using(collection, paper_on(collection, "hamming")) as user:
        await user.press("enter")
        with closing(sqlite3.connect(path)) as other:
            other.execute("begin immediate")
            await user.press("3", "ctrl+c")
            assert "Your last answer is not saved" in user.words
            await user.press("n")
        await tick(user, time, seconds=5)
        assert saved(collection)[0] == {"distance": "3"}
