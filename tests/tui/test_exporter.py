"""A bad place to export to costs one action."""

from pathlib import Path

from tests.tui.support import using


async def test_a_deleted_working_folder_is_told_and_another_can_be_named(
    collection, tmp_path, monkeypatch
):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    async with using(collection) as user:
        await user.press("x", "end", "enter")
        assert "no longer exists" in user.words
        user.app.focused.value = str(tmp_path / "cards.csv")
        await user.press("enter")
        await user.wait_for_work()
    assert Path(tmp_path / "cards.csv").exists()


async def test_a_name_that_no_file_can_have_gets_a_sentence(collection):
    async with using(collection) as user:
        await user.press("x", "end", "enter")
        user.app.focused.value = "a\0b.csv"
        await user.press("enter")
        assert "NUL" in user.notices
        user.app.focused.value = "x" * 300 + ".csv"
        await user.press("enter")
        await user.wait_for_work()
        assert "too long" in user.words
