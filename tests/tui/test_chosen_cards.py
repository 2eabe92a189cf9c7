from pathlib import Path

from studyknn.services.cards import browsing
from studyknn.services.study.review import start_review
from studyknn.tui.base import places
from tests.support import add, sql
from tests.tui.support import using


async def test_the_browser_reviews_crams_and_exports_its_cards(collection, path):
    add(collection, "zzz one", "zzz two", "zzz three")
    async with using(collection, places.Browse("zzz")) as user:
        await user.wait_for_work()
        await user.press("enter", "down", "space", "v")
        assert "zzz two" in user.text
        await user.press("space", "4")
        assert "Done with these cards" in user.text
        await user.press("c")
        assert "Cram" in user.text
        await user.press("space", "3", "enter")
        await user.wait_for_work()
        assert "1 marked" in user.text
        assert sql(path, "select event from log") == [(0,), (1,)]
        await user.press("x", "down", "enter", "enter")
        await user.wait_for_work()
    assert Path("cards.md").read_text().count("zzz") == 1


async def test_the_browser_sets_dates_and_names_what_it_cannot_search(collection):
    add(collection, "zzz one", "zzz two")
    async with using(collection, places.Browse("zzz")) as user:
        await user.wait_for_work()
        await user.press("enter", "a", "w", "3", "enter")
        await user.wait_for_work()
        assert user.text.count("in 3d") == 2
        await user.press("i")
        assert "Date set" in user.text
        await user.press("escape", "u")
        await user.wait_for_work()
        assert "in 3d" not in user.text
        await user.press("/", "end")
        await user.type(" flag:1")
        await user.wait_for_work()
        assert "tag:flag-red" in user.words


async def test_a_due_date_in_the_review_moves_on_and_can_be_undone(collection):
    deck = add(collection, "zzz one", "zzz two")
    async with using(collection, places.Study(start_review(collection, deck))) as user:
        await user.press("w", "escape")
        assert "zzz one" in user.text
        await user.press("w", "x", "enter")
        assert "not a date" in user.notices
        await user.press("backspace", "1", "enter")
        assert "zzz two" in user.text
        assert "Due tomorrow" in user.text
        await user.press("w", "2", "enter")
        assert "Come back tomorrow for 1 card" in user.text
        await user.press("u", "u")
        assert "zzz one" in user.text
    cards = browsing.load(collection, browsing.find(collection, "zzz"))
    assert [card.schedule.due_day for card in cards] == [None, None]


async def test_home_sets_shows_and_undoes_limits(collection):
    add(collection, *map(str, range(9)))
    async with using(collection) as user:
        await user.press("down", "o", "4", "enter")
        assert "Own 4 new a day 4" in user.words
        await user.press("u")
        assert "Own 9" in user.words
        await user.press("up", "o", "7", "enter")
        assert "All decks 7" in user.words
        await user.press("u")
        assert "All decks 20" in user.words
        await user.press("o", "0", "enter")
        assert "Nothing more is due" in user.text
        await user.press("down", "o", "4", "enter")
        assert "Decks with their own have more" in user.text
