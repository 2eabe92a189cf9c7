"""Pictures on the screens: the room that they take, and the pixels that a terminal is sent."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from benchmarks.graphics import DOWN, GraphicsTerminal
from benchmarks.support import STUDYKNN
from studyknn.services.study.review import start_review
from studyknn.tui.app import StudyApp
from studyknn.tui.base import places
from studyknn.tui.pictures import overlay
from tests.formats.support import bring_in
from tests.support import sql
from tests.tui.support import User, using

# Four fields of colour, so that no flip, shift or wrong crop goes unseen.
CORNERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.uint8)


def flag(width, height):
    return Image.fromarray(CORNERS).resize((width, height), Image.Resampling.NEAREST)


@pytest.fixture(autouse=True)
def slide(plain_environment):
    flag(640, 480).save("slide.png")


def studying(collection, deck):
    bring_in(collection, "Own.md", deck)
    return using(collection, places.Study(start_review(collection, collection.find_deck("Own"))))


async def appears(user, words):
    """Pictures are read on another thread."""
    for _ in range(500):
        if words in user.text:
            return
        await user.pilot.pause(0.02)
    pytest.fail(f"{words} is not on:\n{user.text}")


async def thumbnail(user):
    await appears(user, "▀")
    pixels = []
    for strip in user.app.screen._compositor.render_strips():
        styles = [each.style for each in strip for sign in each.text if sign == "▀"]
        if styles:
            pixels += [[each.color.triplet for each in styles]]
            pixels += [[each.bgcolor.triplet for each in styles]]
    return np.array(pixels)


async def test_a_thumbnail_has_the_pictures_colours_and_leaves_room_for_the_answer(collection):
    async with studying(collection, "Q: Above\n![](slide.png)\nBelow\nA: One\nTwo\nThree") as user:
        for words, rows in (("Above Below", 15), ("Above Below One Two Three", 11)):
            pixels = await thumbnail(user)
            assert (pixels[[0, -1]][:, [0, -1]] == CORNERS).all()
            assert len(pixels) == 2 * rows
            assert pixels.shape[1] / len(pixels) == pytest.approx(640 / 480, abs=0.05)
            assert all(word in user.text for word in words.split())
            await user.press("space")


async def test_a_choice_cards_options_all_stay_in_view(collection):
    options = "".join(f"- [{' x'[at == 0]}] option {at}\n" for at in range(8))
    deck = f"<!-- type: choice -->\nQ: Which? ![](slide.png)\nA:\n{options}"
    async with studying(collection, deck) as user:
        await thumbnail(user)
        assert user.text.count("option") == 8


async def test_a_picture_stays_in_its_list_item_and_its_cell(collection):
    deck = "Q: - ![](slide.png)\nA: | a | b |\n|---|---|\n| left | ![](slide.png) |"
    async with studying(collection, deck) as user:
        await appears(user, "- ▀▀▀▀▀▀▀▀")
        await user.press("space")
        await appears(user, "left  ▀▀▀▀▀▀▀▀")


async def test_a_picture_that_is_asked_for_is_hidden_until_the_answer(collection):
    async with studying(collection, "C: It looks so: {{c1::![](slide.png)}}") as user:
        assert not user.app.screen.sheet.has_pictures
        await user.press("space")
        assert len(await thumbnail(user)) > 20


async def test_what_cannot_be_drawn_costs_a_placeholder(collection):
    Path("cut.png").write_bytes(Path("slide.png").read_bytes()[:100])
    async with studying(collection, "Q: ![](cut.png) ![](gone.png) ![](a.flv)\nA: b") as user:
        await appears(user, "damaged")
        assert "[image: cut.png] This picture is damaged" in user.words
        assert "[image: gone.png] This picture is not in the collection." in user.words
        assert "[video: a.flv]" in user.words


async def test_pictures_can_be_turned_off(collection):
    collection.set("pictures", "off")
    async with studying(collection, "Q: Which?\n![](slide.png)\nA: b") as user:
        assert "Which? [image: slide.png]" in user.words and "▀" not in user.text


async def test_the_editor_previews_and_stores_a_picture_and_the_browser_shows_it(collection, path):
    async with using(collection, places.Edit()) as user:
        user.app.screen._front.text = f"Tetrachrome ![]({Path('slide.png').resolve()})"
        user.app.screen._back.text = "Colours"
        await thumbnail(user)
        assert sql(path, "SELECT name FROM media") == []
        await user.press("ctrl+s")
    Path("slide.png").unlink()
    async with using(collection, places.Browse("Tetrachrome")) as user:
        assert tuple((await thumbnail(user))[0, 0]) == (255, 0, 0)


def in_a_terminal(cli, deck, kind):
    Path("Own.md").write_text(deck)
    cli("import", "Own.md")
    return GraphicsTerminal([STUDYKNN, "review", "Own"], kind)


@pytest.mark.parametrize("kind", ["sixel", "kitty"])
def test_a_sharp_picture_scrolls_and_leaves_nothing_behind(cli, kind):
    # As wide as it is drawn in the 16 rows below a line, or the 12 above a long text.
    large, small = flag(300, 16 * DOWN - 6), flag(200, 12 * DOWN - 6)
    large.resize((267, 251)).save("large.png")
    small.resize((178, 187)).save("small.png")
    deck = "Q: First\n![](large.png)\nA: a\nQ: Plain\nA: ![](small.png)" + "\nmore" * 30
    with in_a_terminal(cli, deck, kind) as terminal:

        def shows(expected):
            drawn = terminal.picture
            return drawn is not None and drawn.shape == expected.shape and alike(drawn, expected)

        def alike(drawn, expected):
            return (np.abs(drawn - expected).max(axis=2) < 8).mean() > 0.95  # all but the seams

        terminal.wait_until(lambda: shows(np.asarray(large)))
        assert "First" in terminal.text and "▀" not in terminal.text
        terminal.send("i")
        terminal.wait_until(lambda: "Card history" in terminal.text and terminal.picture is None)
        terminal.send("\x1b")
        terminal.wait_until(lambda: shows(np.asarray(large)))
        terminal.send(" 4")
        terminal.wait_until(lambda: "Plain" in terminal.text and terminal.picture is None)
        terminal.settle()
        terminal.send(" ")
        terminal.wait_until(lambda: shows(np.asarray(small)))
        terminal.send("jj")
        terminal.wait_until(lambda: shows(np.asarray(small)[4 * DOWN :]))
        terminal.send("q")
        terminal.settle(60)  # until it ends
        assert terminal.process.wait(60) == 0
        assert kind == "sixel" or terminal.picture is None  # sixel goes with the screen


def test_a_silent_terminal_holds_up_neither_the_card_nor_a_key(cli, path):
    with in_a_terminal(cli, "Q: First ![](slide.png)\nA: a\nQ: Next\nA: b", "silent") as terminal:
        terminal.wait_until(lambda: "▀" in terminal.text and terminal.times_asked)
        terminal.send(" \x1b[?62;1")
        terminal.wait_for("Easy")
        terminal.send(";4c2")  # the rest of a late reply, whose digits are no grades
        terminal.wait_for("Next")
    assert sql(path, "SELECT rating FROM log") == [(2,)]


async def test_a_collection_without_pictures_loads_and_asks_nothing(collection):
    async with studying(collection, "Q: Plain\nA: b") as user:
        await user.app._chores._prepare_for_pictures()
        await user.press("space")
        assert user.app._gallery is None


async def test_no_picture_is_drawn_over_a_message(collection):
    collection.set("pictures", "sixel")
    bring_in(collection, "Own.md", "Q: ![](slide.png)\nA: b")
    review = places.Study(start_review(collection, collection.find_deck("Own")))
    async with StudyApp(collection, review).run_test(notifications=True) as pilot:
        user = User(pilot)
        await pilot.pause()
        user.app.gallery()._loader._worker.submit(int).result()  # after the picture is read
        await user.settle()
        user.app.notices.show("Long news. " * 20)
        await appears(user, "Long news")
        (patch,) = overlay._patches(user.app.screen)
        assert 5 < patch.y + patch.rows < user.text.partition("Long news")[0].count("\n")
