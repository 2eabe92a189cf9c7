"""The screens when keys come in a burst, the file is locked or replaced, or an action fails."""

import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest
from textual import events

from benchmarks.events import key_event
from studyknn.model.cards import Level
from studyknn.model.errors import UserError
from studyknn.model.notes import Content, NoteType
from studyknn.questions.registry import KINDS
from studyknn.services.cards import editing
from studyknn.services.study.quiz import quiz_on
from studyknn.services.study.review import start_review
from studyknn.tui.base import notices, places
from tests.formats.support import own_cards, sides
from tests.support import add, sql
from tests.tui.support import using
from tests.tui.test_review import SKILL, ratings, reviewing


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("begin immediate")
        yield


async def test_a_locked_review_says_that_it_waits_and_then_saves_one_answer(collection, path):
    async with reviewing(collection, "one", "two", "three", "four") as user:
        with locked(path):
            await user.burst("space", "3", "space", "3", "space", "3")
            assert "Waiting" in user.text
            await user.press("space", "1")
        await user.wait_until_free()
        assert "two" in user.text
        assert "Show answer" in user.text
    assert ratings(path) == [3]


async def test_waiting_can_be_given_up_and_the_card_stays(collection, path):
    async with reviewing(collection, "one", "two") as user:
        with locked(path):
            await user.press("space", "3", "escape")
        assert "one" in user.text
        assert ratings(path) == []
        await user.press("2")
    assert ratings(path) == [2]


async def test_what_was_waited_for_is_dropped_if_its_card_has_gone(collection, time, path):
    async with reviewing(collection, "one", "two") as user:
        with locked(path):
            await user.press("minus")
            assert "Waiting" in user.text
        sql(path, "update cards set suspended = 1 where id = ?", own_cards(collection)[0].id)
        await user.wait_until_free()
        assert "two" in user.text
    assert sql(path, "select count(buried_on) from cards") == [(0,)]


async def test_a_marked_question_waits_and_keeps_its_working_on_screen(collection, path):
    async with reviewing(collection, SKILL, "after") as user:
        with locked(path):
            await user.answer_rightly()
            assert "Waiting" in user.text
        await user.wait_until_free()
        assert "Sum of the squares" in user.text
        assert ratings(path) == [3]


@pytest.mark.parametrize(
    ("before", "keys", "query"),
    [
        ("aq\ta", ["ctrl+s"], "select 1 from notes where front = 'q'"),
        ("jrML", ["enter"], "select 1 from decks where name = 'ML'"),
        ("jd", ["y"], "select 1 from decks where name = 'KNN course' and deleted"),
        ("j", ["p"], "select 1 from decks where paused"),
        ("", ["t"], "select 1 from settings where value = 'light'"),
        ("z\n", ["ctrl+g"], "select 1 from log"),
    ],
)
async def test_every_screen_waits_for_the_lock(collection, path, before, keys, query):
    async with using(collection) as user:
        await user.type(before)
        with locked(path):
            await user.press(*keys)
            assert "Waiting" in user.text
        await user.wait_until_free()
        assert sql(path, query) == [(1,)]


async def test_keys_sent_before_a_card_was_shown_do_not_act_on_it(collection, path):
    async with reviewing(collection, "one", "two", "three") as user:
        await user.burst("space", "3", "space", "3", "minus", "at")
        assert "two" in user.text
        assert ratings(path) == [3]
        await user.burst("space", "4", "u", "u")
    assert ratings(path) == []
    assert sql(path, "select count(*) from cards where suspended or buried_on") == [(0,)]


async def test_a_burst_is_applied_in_order_in_answer_fields(collection):
    quiz = quiz_on(collection, [KINDS["knn-vote"]], Level.EASY, Random(1))
    async with using(collection, places.Quiz(quiz)) as user:
        await user.burst(*"no", "ctrl+u", "A", "enter", *"0.55", "backspace")
        assert [each.value for each in user.app.screen.query("Input")][:2] == ["A", "0.5"]


async def test_a_burst_is_applied_in_order_across_screens(collection):
    async with using(collection) as user:
        for key in ("a", *"wrong", "ctrl+u", *"one", "enter", *"two", "tab"):
            user.send(key_event(key))
        user.send(events.Paste("pasted"))
        await user.burst("left", "backspace", "ctrl+s", "escape", "down", "r", *"Mine", "enter")
    assert [(card.deck, *card.content[:2]) for card in own_cards(collection)] == [
        ("Mine", "one\ntwo", "pastd")
    ]


@pytest.mark.parametrize("key", ["pagedown", "pageup"])
async def test_the_palette_takes_a_page_key_at_once(collection, key):
    async with using(collection) as user:
        await user.burst("ctrl+p", *[key] * 30)
        await user.wait_for_work()
        await user.burst("d", key, "backspace", key, "escape")
        assert "All decks" in user.text


async def test_a_quick_enter_in_the_palette_runs_the_command_that_was_typed(collection):
    async with using(collection) as user:
        await user.burst("ctrl+p", *"no such thing", "enter", "escape", "ctrl+p", *"brow", "enter")
        await user.wait_for_work()
        assert "studyknn  Browse" in user.text


@pytest.mark.parametrize("keys", ["", "\n", "b", "s", "l", "a", "z", "z\n", "x"])
async def test_the_palette_lists_each_command_once(collection, keys):
    async with using(collection) as user:
        await user.type(keys)
        titles = [each.title for each in user.app.get_system_commands(user.app.screen)]
        assert len(titles) == len(set(titles)) > 5


async def test_keys_that_other_programs_take_have_a_second(collection, path):
    async with reviewing(collection, SKILL) as user:
        await user.press("f2")
        assert "Hint" in user.text
        await user.press("f4")
        assert ratings(path) == [1]
        await user.press("f9", *"add cards")
        await user.wait_for_work()
        await user.press("enter", *"q", "tab", "a", "f7", "f2")
    assert Content("q", "a", NoteType.REVERSED) in [card.content for card in own_cards(collection)]


class Panic(BaseException):
    """As a library written in Rust raises."""


@pytest.mark.parametrize("error", [KeyError("odd"), Panic("odd")])
@pytest.mark.parametrize(
    ("broken", "keys"),
    [
        ("studyknn.services.study.session.Session.grade", "\n 3"),  # an action
        ("studyknn.services.study.session.Session.next", "\n"),  # opening a screen
        ("studyknn.tui.render.problem_text.echo", "z\n1"),  # a widget's handler
        ("studyknn.services.cards.browsing.find", "b"),  # a worker
        ("studyknn.tui.cards.browser.question_line", "b"),  # painting a row
        ("studyknn.tui.widgets.bars.Buttons.content", "\n"),  # painting a bar
        ("studyknn.services.transfer.importing.import_all", "ideck.csv\n"),  # work behind a dialog
    ],
)
async def test_an_unforeseen_error_costs_one_action(collection, path, broken, keys, error):
    def fail(*_, **__):
        raise error

    Path("deck.csv").write_text("q,a\n")
    collection.set("lessons", "off")
    async with using(collection) as user:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(broken, fail)
            await user.type(keys)
            await user.wait_for_work()
            assert "odd" in user.notices + user.text
        await user.press("escape", "escape", "enter", "space", "4")
        assert ratings(path) == [4]
        assert set(user.app.faults) == {error}
        user.app.faults.clear()


@pytest.mark.parametrize("keys", ["i", "x\n"])
@pytest.mark.parametrize(("name", "cause"), [("a\0b.csv", "NUL"), ("n" * 300 + ".csv", "too long")])
async def test_a_bad_file_name_gets_a_sentence(collection, keys, name, cause):
    async with using(collection) as user:
        await user.type(keys)
        user.send(events.Paste(name))
        await user.press("enter")
        await user.wait_for_work()
        assert cause in user.notices + user.words or "no such file" in user.notices


async def test_a_deleted_working_folder_does_not_end_the_sitting(collection, tmp_path):
    (folder := tmp_path / "gone").mkdir()
    async with using(collection) as user:
        os.chdir(folder)
        folder.rmdir()
        await user.press("x", "enter", "enter")
        await user.wait_for_work()
        assert "working folder" in user.notices + user.words


async def test_a_card_that_cannot_be_asked_can_be_set_aside(collection, path):
    async with reviewing(collection, SKILL._replace(kind="of-a-later-release"), "two") as user:
        assert "of-a-later-release" in user.words
        await user.press("space", "3")
        assert ratings(path) == []
        await user.press("at")
        assert "two" in user.text


@pytest.mark.parametrize("keys", [["3"], ["u"], []])
async def test_a_window_starts_afresh_after_a_restore(cli, collection, time, path, keys):
    cli("backup")
    async with reviewing(collection, "one", "two") as user:
        await user.press("space", "4", "space")
        cli("restore", "latest")
        cli("add", "takes the id", "back")
        cli("add", "and this too", "back")
        await user.press(*keys)
        user.app.notice_a_restore()
        await user.settle()
        assert "restored" in user.notices
        assert "My cards" in user.text
        assert ratings(path) == []
        await user.press("down", "enter", "space", "4")
        assert ratings(path) == [4]


@pytest.mark.parametrize("in_backup", [True, False])
async def test_a_draft_outlives_a_restore(cli, collection, in_backup):
    cli("backup")
    deck = add(collection, "one")
    if in_backup:
        cli("backup")
    async with using(collection, places.Study(start_review(collection, deck))) as user:
        await user.press("e", *"my ")
        cli("restore", "latest")
        cli("add", "another", "card")
        await user.press("ctrl+s")
        assert "my one" in user.text
        await user.press("ctrl+s")
        assert sorted(sides(user.app.collection)) == [("another", "card"), ("my one", "back")]


@pytest.mark.parametrize(("key", "kept"), [("m", "my back"), ("t", "theirs")])
async def test_a_clash_of_edits_asks(collection, key, kept):
    async with reviewing(collection, "one") as user:
        await user.press("e", *"Q ", "tab", *"my ")
        editing.save(collection, Content("one", "theirs"), "Own", own_cards(collection)[0])
        await user.press("ctrl+s")
        assert all(each in user.text for each in ("another window", "theirs", "my back"))
        await user.press("escape", "ctrl+s", key)
        assert "Review" in user.text
    assert sides(collection) == [("Q one", kept)]


async def test_a_side_that_was_not_touched_is_saved_as_it_was(collection):
    async with reviewing(collection, Content("one", "bell \x07 and\r\nspace ")) as user:
        await user.press("e", "x", "ctrl+s")
    assert sides(collection) == [("xone", "bell \x07 and\r\nspace ")]


async def test_the_browser_edits_the_card_as_it_is_now(collection, time):
    add(collection, "zebra")
    async with using(collection, places.Browse("zebra")) as user:
        await user.wait_for_work()
        editing.save(collection, Content("zebra", "newer"), "Own", own_cards(collection)[0])
        await user.press("enter", "e")
        assert "newer" in user.text


async def test_a_notice_that_ends_as_a_screen_opens_does_not_freeze_the_app(collection):
    """Textual loops for ever on a toast whose time runs out while it is being made."""
    async with using(collection) as user:
        await user.press("u")
        (notice,) = user.app._notifications
        notice.raised_at -= notices.SECONDS
        assert notice.time_left > 3600
        user.app.notices.clear()
        assert user.notices == ""


async def test_notices_neither_repeat_nor_fill_the_screen(collection):
    async with using(collection) as user:
        for sentence in "aabcde":
            user.app.report(UserError(sentence))
            await user.settle()
        assert user.notices == "d e"


@pytest.mark.parametrize("key", ["s", "y"])
async def test_figures_that_arrive_once_their_page_has_closed_do_no_harm(collection, key):
    async with using(collection) as user:
        await user.press(key)
        await user.wait_for_work()
        page = user.app.screen
        await user.press("escape")
        await user.wait_for_work()
        page.action_page(0)  # as its worker does when it ends
        assert "All decks" in user.text


@pytest.mark.parametrize(("key", "row"), [("pagedown", 8), ("pageup", 0)])
async def test_the_list_of_exports_takes_a_page_key_while_it_has_no_room(collection, key, row):
    async with using(collection, size=(6, 4)) as user:
        await user.burst("x", "down", key)
        assert user.app.screen.query_one("Choices").highlighted == row
