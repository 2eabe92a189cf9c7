from random import Random

import pytest

from studyknn.model.cards import Level, Rating
from studyknn.questions.registry import KINDS
from studyknn.services.progress import summary as progress
from studyknn.services.skills import skill_progress
from studyknn.services.skills.weakest import weakest_kinds
from studyknn.services.study.quiz import quiz_on
from studyknn.tui.base import places
from tests.support import sql
from tests.tui.support import using


async def test_a_quiz_is_marked_summed_up_and_its_misses_redone(collection, path):
    before = sql(path, "select * from cards")
    quiz = quiz_on(collection, [KINDS["lsh-code"], KINDS["euclidean"]], Level.EASY, Random(2))
    async with using(collection, places.Quiz(quiz)) as user:
        await user.type("\t+-+")
        assert "reads as (+, −, +)" in user.text
        await user.press("ctrl+u", "tab")
        await user.answer_rightly()

        await user.press("a")
        assert "2 of 3" in user.text
        await user.answer_rightly()
        await user.press("enter")
        await user.type(
            f"{user.app.screen.session.exercise.problem.answers['distance'] ** 2:.0f}\n0\n"
        )
        await user.press("enter")
        assert all(each in user.text for each in ("2 of 3 right", "no root", "Redo 1 miss"))
        await user.press("r")
        assert all(each in user.text for each in ("Euclidean distance", "1 of 1"))
    assert sql(path, "select * from cards") == before
    summary = progress.summary(collection)
    assert (summary.all_time.practice, summary.streak) == (3, 1)
    assert skill_progress.by_kind(collection)[0].mistakes == [("no root", 1)]
    assert weakest_kinds(collection)[0].name == "euclidean"


async def test_topics_and_kinds_can_be_picked(collection):
    async with using(collection) as user:
        await user.press("z")
        await user.click("Hamming")
        await user.click("Norm of")
        await user.press("l", "n")
        assert "20 questions at easy level on Norm of a vector · Hamming distance" in user.words
        await user.press("enter")
        assert "1 of 20" in user.text
        await user.press("ctrl+g", "escape")
        assert "given up" in user.text


@pytest.mark.parametrize("level", Level)
async def test_every_kind_fits_80_by_24_with_its_data_in_view(collection, level):
    quiz = quiz_on(collection, list(KINDS.values()) * 2, level, Random(0))
    async with using(collection, places.Quiz(quiz)) as user:
        for _ in range(len(KINDS) * 2):
            screen = user.app.screen
            problem = screen.session.exercise.problem
            assert screen.sheet.max_scroll_y == 0, user.text
            assert problem.wording in user.words, user.text
            assert all(
                line.rstrip() in user.text for grid in problem.grids for line in grid.lines()
            ), user.text
            assert all(
                part.label in user.text and part.form.expects in user.text for part in problem.parts
            ), user.text
            await screen.action_hint()
            await user.pilot.pause()
            assert screen.session.exercise.givens.fitting_hint() in user.words, user.text
            await screen.action_give_up()
            await user.press("enter")
    assert {result.row.rating for result in quiz.answers} == {Rating.AGAIN}
