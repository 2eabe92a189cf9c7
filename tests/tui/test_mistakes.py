from studyknn.tui.base import places
from tests.mistakes.support import forget_the_root, give_up, squared
from tests.support import sql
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
        assert f"You gave {squared(last)} ✗, then 999 ✗" in user.words
        assert last.exercise.problem.wording in user.words
        await user.press("r")
        assert user.app.screen.session.exercise.givens == last.exercise.givens
        await user.answer_rightly()
        await user.press("enter", "escape")
        assert "✓ put right" in user.text
        await user.press("escape")
        assert "3 questions missed, 1 since put right" in user.text
    assert sql(path, "select * from cards") == before
