from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from studyknn.storage import backup_folder, backups
from tests.formats.support import bring_in
from tests.support import dump, easy, sql, study


def test_a_restore_can_itself_be_undone_even_under_an_open_window(cli, collection, time, path):
    empty, backup = dump(path), Path(cli("backup").out.strip())
    assert backup.stat().st_mode & 0o077 == backup.parent.stat().st_mode & 0o077 == 0
    study(collection, time, rate=easy)
    studied = dump(path)
    assert backup.name in cli("restore").out
    undo = cli("restore", backup.name).out.split("studyknn ")[-1].split()
    assert dump(path) == empty
    cli(*undo)
    assert dump(path) == studied
    assert sql(path, "pragma journal_mode") == [("wal",)]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b"junk" * 999),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        Path.unlink,
    ],
)
def test_a_damaged_or_lost_collection_can_be_restored(cli, path, spoil):
    before = dump(path)
    cli("backup")
    spoil(path)
    damaged = [path.read_bytes()] if path.exists() else []
    assert cli("restore", "latest").code == 0
    assert dump(path) == before
    assert path.stat().st_mode & 0o077 == 0
    assert [file.read_bytes() for file in path.parent.glob("*-backups/*.broken")] == damaged


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(b""), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-9000]), "damaged"),
        (lambda file: sql(file, "update alembic_version set version_num = 'later'"), "newer"),
        (lambda file: sql(file, "pragma application_id = 0"), "another program"),
        (Path.unlink, "no backup"),
    ],
)
def test_a_bad_backup_is_refused(cli, path, spoil, words):
    before = dump(path)
    cli("backup", "copy.db")
    spoil(Path("copy.db"))
    assert cli("restore", "copy.db").refused("copy.db", words)
    assert dump(path) == before


def test_backups_are_made_once_a_day_and_before_an_import(collection, time, path):
    for hours in (0, 5, 24):
        time.advance(minutes=60 * hours)
        collection.back_up_daily()
    before = dump(path)
    bring_in(collection, "a.csv", "a,b")
    found = backup_folder.existing(path)
    assert [each.reason for each in found] == ["before-import", "daily", "daily"]
    assert dump(found[0].path) == before


def test_backups_thin_with_age_and_are_capped_in_size(path, monkeypatch):
    start = datetime(2026, 1, 1, tzinfo=UTC)
    for day in range(200):
        backups.back_up(path, "daily", now := start + timedelta(days=day))
    ages = [(now - each.made).days for each in backup_folder.existing(path)]
    assert ages[:7] == list(range(7))
    assert 14 <= len(ages) <= 24
    assert ages[-1] > 150
    monkeypatch.setattr(backup_folder, "MOST_BYTES", 3.5 * path.stat().st_size)
    newest = backups.back_up(path, "daily", start)  # with the clock set back
    assert [each.path == newest for each in backup_folder.existing(path)] == [True, False, False]
