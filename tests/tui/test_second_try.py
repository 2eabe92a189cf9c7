"""The question screen after a wrong try, and after giving up."""

from random import Random

import pytest

from studyknn.model.cards import Level, Rating
from studyknn.questions.registry import KINDS
from studyknn.services.study.quiz import quiz_on
from studyknn.tui.base import places
from tests.tui.support import using


def asking(collection, kind, level=Level.EASY):
    return using(collection, places.Quiz(quiz_on(collection, [KINDS[kind]], level, Random(1))))


def exercise(user):
    return user.app.screen.session.exercise


async def test_enter_visits_each_wrong_part_before_it_spends_the_try(collection):
    async with asking(collection, "split-sizes") as user:
        right = [part.shown for part in exercise(user).problem.parts]
        await user.type(f"{right[0]}\t7\t{right[2]}\t777\n")
        assert "Training, each round: That is not it." in user.words
        assert "enter next wrong part tab next part" in user.words
        await user.type(f"{right[1]}\n")
        assert len(exercise(user).tries) == 1
        assert "Fits: That is not it." in user.words
        assert "enter check tab next part" in user.words
        await user.type(f"{right[3]}\n")
        assert exercise(user).rating is Rating.HARD


async def test_a_wrong_part_can_be_passed_by_and_an_edited_one_is_not_visited(collection):
    async with asking(collection, "split-sizes") as user:
        await user.type("1\t7\t77\t777\n")
        await user.type("\t8\t78\n\n")
        assert exercise(user).rating is None
        await user.press("enter")
        assert list(exercise(user).tries[1].values()) == ["1", "8", "78", "777"]


async def test_a_carried_error_s_sign_is_explained(collection):
    async with asking(collection, "accuracy") as user:
        await user.type("0.13\t0.87\n")
        assert "↳ Error" in user.words
        assert "↳ follows from an earlier answer" in user.words


@pytest.mark.parametrize("kind", ["knn-vote", "kd-search", "lsh-bucket", "scaling", "read-fits"])
async def test_giving_up_shows_the_working_before_data_that_would_hide_it(collection, kind):
    async with asking(collection, kind) as user:
        await user.press("ctrl+g")
        first = exercise(user).problem.working[0]
        assert f"1. {first.sentence[:50]}" in user.text
        for line in first.table.lines() if first.table else []:
            assert line.rstrip() in user.text
