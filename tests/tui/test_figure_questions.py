"""A question that is read from its figure."""

import re
from random import Random

import pytest

from studyknn.model.cards import Level
from studyknn.questions.registry import KINDS
from studyknn.services.study.quiz import quiz_on
from studyknn.tui.base import places
from tests.figures.test_figures import painted
from tests.questions.test_every_kind import drawn
from tests.tui.support import using


def rows_with_points(screen):
    """Without the sheet's scrollbar and borders."""
    return [line[:76] for line in screen.splitlines() if re.search("[●▲⠁-⣿]", line)]


@pytest.mark.parametrize("name", ["read-regions", "read-curves", "read-fits"])
async def test_the_figure_is_the_same_after_a_wrong_answer(collection, name):
    quiz = quiz_on(collection, [KINDS[name]], Level.NORMAL, Random(1))
    async with using(collection, places.Quiz(quiz)) as user:
        asked, screen = rows_with_points(user.text), user.app.screen
        parts = screen.session.exercise.problem.parts
        wrong = {part.name: part.form.show(part.mistakes[0].value) for part in parts}
        await screen.submit(wrong)
        await screen.submit({part: f"{typed} " for part, typed in wrong.items()})
        await user.settle()
        assert len(asked) > 5
        assert f"You gave {wrong[parts[0].name]}. The answer is {parts[0].shown}." in user.words
        views = []
        for _ in range(12):
            views.append(rows_with_points(user.text))
            await user.press("j")
        assert asked in views


@pytest.mark.parametrize("level", Level)
def test_no_point_hides_another(level):
    for givens in drawn("read-curves", level)[:12]:
        if givens.curve != "loss":
            *plot, _ = painted(givens.problem().picture(True), 73, 12).splitlines()
            assert ["".join(plot).count(each) for each in "●▲"] == [len(givens.x)] * 2
    for givens in drawn("read-regions", level)[:2]:
        rows = painted(givens.problem().picture(True), 73, 8).splitlines()
        points = re.findall("[●▲]", "".join(row for row in rows if "border" not in row))
        assert len(points) == 3 * len(givens.points)


def test_shades_are_explained_without_colour():
    givens = drawn("read-regions", Level.EASY)[0]
    figure, most = givens.problem().picture(False), max("AB", key=givens.labels.count)
    plain = painted(figure, 73, 12, colour=False)
    assert "··· predicts ●  ╱╱╱ predicts ▲" in plain
    assert f"With no border, a panel is all {'●' if most == 'A' else '▲'}." in plain
    assert "predicts" not in painted(figure, 73, 12)


def test_a_weight_is_written_clear_of_its_bar():
    for givens in drawn("read-fits", Level.HARD)[:10]:
        title, *rows, _ = painted(givens.problem().picture(True), 73, 12).splitlines()
        assert "least squares" in title
        assert all(len(re.findall(r"w\d: *−?[\d.]+┤ *─*●─*", row)) == 3 for row in rows), rows
