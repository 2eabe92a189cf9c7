from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pytest

from studyknn.model.cards import Level
from studyknn.model.notes import Content
from studyknn.questions.registry import KINDS
from studyknn.services.lab_data import LabData
from studyknn.services.study.quiz import quiz_on
from studyknn.services.study.review import start_review
from studyknn.tui.base import places
from tests.support import add
from tests.tui.lab_support import press, star
from tests.tui.support import using


async def test_keys_and_the_mouse_move_the_query_and_change_the_points(collection):
    async with using(collection) as user:
        await press(user, "l")
        column, row = star(user)
        await press(user, "right", "right", "up")
        assert star(user) == (column + 2, row - 1)
        await user.pilot.click(offset=(20, 5))
        await press(user, "c", "a", "a", "minus", "minus")
        assert star(user) == (20, 5)
        assert all(each in user.words for each in ("points 62", "k 3", "predicts ▲ B"))
        await user.click("metric")
        await press(user, "x", "x", "w", "s")
        assert all(
            each in user.words
            for each in ("points 60", "manhattan", "1/distance", "standard", "predicts ● A")
        )
        await press(user, "2", "plus", "plus")
        assert "step 1 of" in user.words
        await press(user, "tab", "right_square_bracket", "m")
        assert all(each in user.words for each in ("tables 2", "✗", "recall", "predicted"))


async def test_no_run_of_keys_breaks_the_lab(collection):
    random = Random(0)
    async with using(collection, places.Lab()) as user:
        lab = user.app.screen
        actions = {key: partial(lab.action_view, int(key) - 1) for key in "1234"}
        actions |= {"a": lab.action_add, "x": lab.action_remove}
        for step in range(250):
            keys = random.choices("1234dacxxx+-mwsrbt[] XLgpf0<>", k=3)
            for key in keys + ["x"] * 70 * (step % 60 == 0):
                actions.get(key, partial(lab.action_press, key))()
            if step % 9 == 0 and lab.mode != 3:
                lab.bench.query = np.zeros(2)
            lab.action_move(random.randint(-40, 40) * (step % 9 > 0), 0)
            lab._redraw()
            assert "★" in user.text, user.text
        await user.pilot.resize_terminal(20, 6)
        await press(user, "right")


async def test_one_key_opens_a_card_or_a_marked_question_and_escape_returns(collection):
    deck = add(collection, Content("Front", "!figure knn k=3"))
    async with using(collection, places.Study(start_review(collection, deck))) as user:
        await user.press("space")
        before = user.text
        await press(user, "l")
        assert all(each in user.words for each in ("points 15", "k 3"))
        await user.press("escape")
        assert user.text == before
    async with using(
        collection, places.Quiz(quiz_on(collection, [KINDS["kd-search"]], Level.EASY, Random(0)))
    ) as user:
        await user.press("l")
        assert "Lab" not in user.text
        await user.press("ctrl+g")
        await press(user, "l")
        assert "brute force 6" in user.words


async def test_a_users_own_columns(collection):
    Path("own.csv").write_text(
        "id,height,[/b]weight,age,kind\n1,150,50,7,cat\n2,160,65,8,Cat\n3,190,80,30,dog\n"
    )
    async with using(collection, places.Lab(own=LabData(Path("own.csv")))) as user:
        assert all(each in user.words for each in ("height", "[/b]weight", "● cat ▲ dog"))
        await press(user, "Y", "3", "2", "1")
        assert user.app.screen.bench.data.points.tolist() == [[150, 7], [160, 8], [190, 30]]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("a,b,c\n1,2,x\n3,?,y\n4,5,x\n", [], 'line 3: column "b" holds "?"'),
        ("a,b\n1,2\n3,4\n", ["--x", "z"], 'no column "z"; name a or b'),
        ("a,label\n1,x\n3,y\n", [], "two columns of numbers"),
        ("a,b,label\n" + "".join(f"{n},{n},{n}\n" for n in range(9)), [], "9 different labels"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_row_and_column(cli, text, options, words):
    Path("own.csv").write_text(text)
    assert cli("lab", "--data", "own.csv", *options).refused(words)
