"""A followed folder stays in step with its notes, and nothing is lost on the way."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest

from studyknn.services.cards import browsing
from studyknn.services.transfer import followed_files, following, importing
from studyknn.tui.base import places
from tests.formats.support import own_cards, sides
from tests.support import dump, study
from tests.tui.support import using

A, B = Path("notes/a.md"), Path("notes/deep/b.md")


@pytest.fixture(autouse=True)
def notes(monkeypatch):
    monkeypatch.setattr(followed_files, "SETTLING_SECONDS", 0)
    B.parent.mkdir(parents=True)
    A.write_text("#flashcards\nMean::The average\nMode::The commonest\n")
    B.write_text("Q: What is k?\nA: A count.\n")
    Path("notes/diary.md").write_text("It rained.\n")


def follow(collection, path="notes", **options):
    following.follow(collection, [Path(path)], importing.Options(**options), lambda _, notes: notes)


def told(collection):
    return " ".join(f"{news.summary} {news.warning}" for news in following.catch_up(collection))


def files():
    return {
        path: (path.stat().st_mtime_ns, path.read_bytes()) for path in Path("notes").rglob("*.*")
    }


def test_changes_are_taken_in_and_told_once_and_the_notes_are_only_read(collection):
    follow(collection)
    A.write_text("#flashcards\nMean::The sum over the count\nRange::Top less bottom\n")
    Path("notes/deep/c.md").write_text("- Why scale? #card\n  - Units differ")
    before = files()
    assert told(collection).strip() == (
        "notes: 2 cards added, 1 card updated and 1 card taken out but kept here."
    )
    assert told(collection) == ""
    assert files() == before
    assert [card.deck for card in own_cards(collection)] == ["a", "a", "deep::b", "a", "deep::c"]


def test_unchanged_files_are_not_read_and_nothing_is_written(collection, path, monkeypatch):
    follow(collection)
    before = dump(path)
    monkeypatch.setattr(importing, "import_found", None)
    assert told(collection) == ""
    assert dump(path) == before


def test_the_working_folder_is_followed_by_its_whole_path(collection, monkeypatch):
    with monkeypatch.context() as patch:
        patch.chdir("notes")
        follow(collection, ".")
    assert str(Path("deep/b.md")) in following.all_followed(collection)[0].stamps
    B.write_text("Q: What is k?\nA: A number.\n")
    assert told(collection).strip() == "notes: 1 card updated."


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(collection):
    follow(collection)
    status = B.stat()
    while B.stat().st_ctime_ns == status.st_ctime_ns:  # the system's clock moves in steps
        B.write_text("Q: What is k?\nA: A COUNT.\n")
    os.utime(B, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "1 card updated" in told(collection)


def test_a_missing_folder_or_file_loses_nothing_and_a_moved_file_is_no_news(collection):
    follow(collection)
    cards = own_cards(collection)
    shutil.move("notes", "away")
    assert "is not there" in told(collection)
    shutil.move("away", "notes")
    B.rename("notes/moved.md")
    assert told(collection) == ""
    A.unlink()
    assert "1 file gone" in told(collection)
    assert own_cards(collection) == cards


@pytest.mark.parametrize(
    "text",
    [
        "#flashcards\nMean::The average\n==Ridge== and ==lasso== shrink\n\nUp\n??\nNot down\n"
        "\nMode::The peak\nRange::The spread\n",
        "Q: What is the mean?\nA: The average.\n\nC: [Ridge] and [lasso] shrink\n",
    ],
)
def test_a_file_cut_short_anywhere_loses_no_card_or_history(collection, time, text):
    A.write_text(text)
    follow(collection, deck="Mine")
    study(collection, time, collection.find_deck("Mine"))

    def cards():
        return [card._replace(modified_at=0) for card in own_cards(collection)]

    before = cards()
    for cut in range(0, len(text), 7):
        for version in (text[:cut], text):
            A.write_text(version)
            told(collection)
        assert cards()[: len(before)] == before, text[:cut]  # half a cloze may be one more


def test_a_file_that_is_still_being_written_waits(collection, monkeypatch):
    follow(collection)
    B.write_text("Q: What is k?\nA: A num")
    with monkeypatch.context() as patch:
        patch.setattr("time.sleep", lambda _: B.write_text("Q: What is k?\nA: A number of nei"))
        assert told(collection) == ""
    assert ("What is k?", "A count.") in sides(collection)
    B.write_text("Q: What is k?\nA: A number of neighbours.")
    assert "1 card updated" in told(collection)


def test_a_fault_is_told_once_and_listed_until_it_is_mended(cli, collection):
    follow(collection)
    B.write_text("Q: What is k?\nA: A count.\nQ: And p?\n")
    assert f"{Path('deep/b.md')}, line 3" in told(collection)
    assert told(collection) == ""
    assert "line 3" in cli("import", "--following").out
    B.write_text("Q: What is k?\nA: A count.\nQ: And p?\nA: A power.")
    assert "1 card added" in told(collection)
    assert cli("import", "--following").out == f"{Path('notes').resolve()}\n"


def test_a_deleted_card_stays_deleted_when_its_file_changes(collection):
    follow(collection)
    browsing.delete(collection, [own_cards(collection)[-1].id])
    B.write_text("Q: What is k?\nA: A count.\n\n")
    told(collection)
    assert len(own_cards(collection)) == 2


def test_a_picture_that_comes_after_its_note_is_taken_in(collection):
    B.write_text("Q: Which? ![[a tree.png]]\nA: This.\n")
    follow(collection)
    Path("notes/a tree.png").write_text("tree")
    assert "1 media file added" in told(collection)


def test_the_shell_starts_lists_and_stops(cli, collection):
    assert cli("import", "notes", "--follow", "--dry-run").code == 0
    assert cli("import", "-", "--follow").refused("cannot be followed")
    assert cli("import", "notes/diary.md", "--follow").refused("no cards")
    assert cli("import", "--following").out == ""
    assert "Following" in cli("import", B, "--follow", "--deck", "Mine").out
    B.write_text("Q: What is k?\nA: A count.\nQ: And p?\nA: A power.")
    assert "b.md: 1 card added" in told(collection)
    assert {card.deck for card in own_cards(collection)} == {"Mine"}
    B.unlink()
    assert cli("import", B, "--unfollow").code == 0
    assert cli("import", B, "--unfollow").refused("not being followed")
    assert cli("import").refused("FILE")
    assert (told(collection), len(own_cards(collection))) == ("", 2)


async def test_the_app_follows_tells_of_changes_at_launch_and_stops(collection):
    async with using(collection, places.Import()) as user:
        await user.type("notes")
        await user.press("ctrl+f")
        await user.wait_for_work()
        assert "Following it" in user.words
    Path("notes/fresh.md").write_text("Q: Why scale?\nA: Units differ.")
    async with using(collection) as user:
        async with asyncio.timeout(60):
            while "1 card added" not in user.notices:
                await user.pilot.pause(0.02)
        await user.wait_for_work()
        user.app.open(places.Import())
        await user.settle()
        assert "Following /" in user.words
        await user.type("notes")
        await user.press("ctrl+f")
        assert "Following /" not in user.words
    assert following.all_followed(collection) == []
