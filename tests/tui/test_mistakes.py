import pytest

from studyknn.services.course import lessons
from studyknn.services.opening import open_collection
from studyknn.tui.base import places
from tests.mistakes.support import forget_the_root, give_up, miss_a_choice, slip, squared
from tests.mock.support import CHOICE
from tests.support import add, sql
from tests.tui.support import using


async def test_a_miss_is_listed_worked_and_put_right_with_its_own_numbers(collection, path):
    give_up(collection, "hamming")
    forget_the_root(collection, seed=1)
    last = forget_the_root(collection, seed=2)
    before = sql(path, "select * from cards")
    async with using(collection, places.Mistakes()) as user:
        assert "3 questions missed, 0 since put right" in user.text
        assert user.text.index("no root") < user.text.index("not answered")
        await user.press("enter")
        assert f"You gave {squared(last)} ✗ That is the squared distance" in user.words
        assert "Then 999 ✗ The answer is" in user.words
        assert last.exercise.problem.wording in user.words
        await user.press("r")
        assert user.app.screen.session.exercise.givens == last.exercise.givens
        await user.answer_rightly()
        await user.press("enter", "escape")
        assert "✓ put right" in user.text
        await user.press("escape")
        assert "3 questions missed, 1 since put right" in user.text
    assert sql(path, "select * from cards") == before


async def test_an_empty_notebook_says_what_it_is_for(collection):
    async with using(collection, places.Mistakes()) as user:
        assert "No mistakes yet" in user.text
        assert "Each question that you miss is kept here" in user.text
        await user.press("down", "enter", "r", "n")
        assert "There are no mistakes yet" in user.notices


async def test_arrows_go_through_a_mistakes_questions_and_n_draws_new_numbers(collection):
    first, second = (forget_the_root(collection, seed=seed) for seed in (1, 2))
    async with using(collection, places.Mistakes()) as user:
        await user.press("enter", "right")
        assert "2 of 2" in user.text
        assert f"You gave {squared(first)} ✗" in user.words
        await user.press("n")
        assert not user.app.screen.session.exercise.hinted
        await user.answer_rightly()
        await user.press("enter", "escape", "left")
        assert f"You gave {squared(second)} ✗" in user.words
        assert "✓ put right" in user.text


async def test_a_choice_card_is_shown_as_text_and_asked_again(collection):
    card = CHOICE._replace(front="Which [/b] is even?")
    miss_a_choice(collection, add(collection, card))
    async with using(collection, places.Mistakes()) as user:
        assert "wrong choice · Which [/b] is even?" in user.text
        await user.press("enter")
        assert card.front in user.text
        await user.press("r")
        await user.press("abc"[min(user.app.screen.session.choice.question.right)])
        await user.press("enter", "escape")
        assert "✓ put right" in user.text


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_long_question_opens_with_itself_and_its_advice_in_view(collection, size):
    kinds = ["kd-search", "knn-cv", "confusion-matrix", "lsh-collision"]
    made = [slip(collection, kind) for kind in kinds]
    async with using(collection, places.Mistakes(), size) as user:
        for mistake in reversed(made):
            await user.press("enter")
            assert mistake.advice in user.words, user.text
            assert user.app.screen.chosen().givens.problem().question in user.words, user.text
            await user.press("escape", "down")


async def test_one_key_opens_the_lesson_and_escape_returns(collection):
    forget_the_root(collection)
    async with using(collection, places.Mistakes()) as user:
        await user.press("enter", "ctrl+l")
        assert lessons.of_kind("euclidean").title in user.text
        await user.press("escape")
        assert "Then 999" in user.words


async def test_a_kind_that_is_gone_is_shown_and_cannot_be_retried(collection, path):
    forget_the_root(collection)
    sql(path, "update notes set kind = 'warp' where kind = 'euclidean'")
    async with using(collection, places.Mistakes()) as user:
        await user.press("enter")
        assert "distance = 999" in user.text
        await user.press("r", "n")
        assert "can no longer be read" in user.notices
        assert "warp" in user.notices
        assert "distance = 999" in user.text


async def test_a_read_only_collection_can_be_read_but_not_retried(collection, path, time):
    forget_the_root(collection)
    collection.close()
    path.chmod(0o400)
    with open_collection(path, time.clock) as locked:
        async with using(locked, places.Mistakes()) as user:
            await user.press("enter", "r")
            assert "read-only" in user.notices
            assert "Then 999" in user.words
