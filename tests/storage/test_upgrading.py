"""A change of format loses nothing, even when it is killed or meets a damaged value."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from studyknn.model.cards import Counts
from studyknn.model.errors import UserError
from studyknn.model.exam import Exam
from studyknn.services.collection import Collection
from studyknn.services.exam import exam_plan
from studyknn.services.opening import open_collection
from studyknn.services.study.today import Today
from studyknn.storage import backup_folder, backups, notes
from studyknn.storage import exams as exam_store
from studyknn.storage.database import REVISION, Database
from tests.storage.support import old_collection
from tests.support import Time, dump, sql

LAST_USED = "2026-03-09 09:30"
OLD = pytest.mark.parametrize("revision", ["0001", "0002"])
COPIED = ("cards", "log", "media", "day_totals")
TAGS = "select note_id, tags from searchable"  # its text is derived, and may be made again
DECKS = "select id, name, first_name, paused, deleted from decks"
NOTES = "select id, guid, front, back, type, tags, kind, source, modified_at, deleted from notes"
ATTEMPTS = "select log_id, level, givens, typed, mistakes, hinted from attempts"


def rows(path):
    """Those that no upgrade may change."""
    tables = {table: sql(path, f"select * from {table}") for table in COPIED}
    return tables | {query: sql(path, query) for query in (DECKS, NOTES, ATTEMPTS, TAGS)}


def assert_whole(path, old):
    """Compares what the program reads from `path` with what plain SQL finds in the old file."""
    settings = dict(sql(old, "select name, value from settings"))
    exam, plan = json.loads(settings["exam"]), json.loads(settings["exam_plan"])
    edits = dict(sql(old, "select id, imported from notes where imported is not null"))
    assert all(rows(old).values())
    assert sql(old, "select 1 from notes where imported is not null and source = 'words.md'")
    assert sql(old, "select 1 from notes where deleted and source = 'words.md'")
    assert all([exam["deck_ids"], plan["today"], plan["later"]])

    with Collection(Database(path), Time(LAST_USED).clock) as collection:
        status, counts = exam_plan.status(collection), Today(collection).queue().counts
        assert collection.settings.new_per_day == 7
        with collection.database.read() as connection:
            stored = notes.with_ids(connection, range(100))
            ahead = exam_store.due_days(connection, plan["made_on"]).days_ahead
    assert rows(path) == rows(old)
    assert counts == Counts(new=6, learning=1, review=5)  # as the old program counted them
    assert status.exam == Exam(**exam)
    for name in ("made_on", "today", "later", "recall", "minutes_needed"):
        assert getattr(status.plan, name) == plan[name]
    assert status.plan.cards_fingerprint == plan.get("basis", "")
    assert status.plan.answers_fingerprint == plan.get("progress", "")
    waits = status.plan.waits and status.plan.waits._asdict()
    assert waits == json.loads(settings.get("exam_waits", "null"))
    days = json.loads(settings.get("exam_days_ahead", '{"next_visits": [], "counts": []}'))
    expected = zip(days["next_visits"], days["counts"], strict=True)
    assert ahead == dict(enumerate(expected, plan["made_on"] + 1))
    assert sql(path, "select day || ' ' || new || ' ' || reviews from day_extras") == [
        (settings["extra"],)
    ]
    assert {
        each.id: [it.front, it.back, it.type, " ".join(it.tags), it.kind]
        for each in stored
        if (it := each.imported)
    } == {note_id: json.loads(text) for note_id, text in edits.items()}
    retired = [each.guid for each in stored if each.retired]
    assert retired == json.loads(settings.get("bundled_retired", "[]"))
    left = {name for (name,) in sql(path, "select name from settings")}
    assert left == settings.keys() & {"new_per_day", "bundled_decks", "bundled_release"}


@OLD
def test_an_old_collection_opens_whole(revision):
    assert_whole(old_collection(revision, "c.db"), old_collection(revision, "old.db"))


@OLD
def test_its_backups_come_back_whole(cli, revision):
    old = old_collection(revision, "old.db")
    Database(upgraded := old_collection(revision, "upgraded.db")).close()
    (before_upgrade,) = backup_folder.existing(upgraded)
    for number, backup in enumerate([old, before_upgrade.path]):
        assert cli("--db", f"{number}.db", "restore", backup).code == 0
        assert_whole(Path(f"{number}.db"), old)


def test_an_upgraded_plan_keeps_the_days_cards():
    database = Database(old_collection("0002", "c.db"))
    with Collection(database, Time(LAST_USED).clock) as collection:
        todays = exam_plan.status(collection).plan.today
        exam_plan.plan_again(collection)
        assert exam_plan.status(collection).plan.today == todays


ODD = ["", "null", "[]", "{}", "1 2", "1 2 x", f"{10**30} 1 1", '[[1], "\\ud800"]', b"\xff", "NaN"]
EXAM = {"day": 20527, "minutes": 2, "deck_ids": [2], "set_on": 20521}
PLAN = {"made_on": 20521, "today": [3], "later": [], "recall": 0.9, "minutes_needed": None}


@pytest.mark.parametrize(
    "spoiled",
    [
        *(dict.fromkeys(("exam", "extra", "bundled_retired"), value) for value in ODD),
        *(dict.fromkeys(("exam_waits", "exam_days_ahead"), value) for value in ODD[:4]),
        {"exam": "null"},  # with a plan that outlived it
        {"exam": json.dumps(EXAM | {"deck_ids": [2, 2, 999]})},
        {"exam": json.dumps(EXAM | {"deck_ids": [999]})},
        {"exam": json.dumps(EXAM | {"deck_ids": None, "day": 20527.0})},
        {"exam_plan": "{"},
        {"exam_plan": json.dumps(PLAN | {"today": [3, 3, None, 10**30], "basis": "\ud800"})},
        {"exam_plan": json.dumps(PLAN | {"today": [3, 3, None, 10**30], "recall": None})},
    ],
)
def test_an_odd_setting_does_not_stop_the_upgrade(spoiled):
    path = old_collection("0002", "c.db")
    for name, value in spoiled.items():
        sql(path, "update settings set value = ? where name = ?", value, name)
    before = rows(path)
    with Collection(Database(path), Time(LAST_USED).clock) as collection:
        assert Today(collection).overview().counts.total
        assert Today(collection).day_summary().done.reviews == 1
    assert rows(path) == before


def test_a_note_whose_imported_text_is_damaged_keeps_the_users_edit():
    path = old_collection("0002", "c.db")
    for note_id, value in enumerate(ODD[1:], 1):
        sql(path, "update notes set imported = ?, back = 'Mine' where id = ?", value, note_id)
    open_collection(path, Time(LAST_USED).clock).close()  # which brings in this release's course
    assert sql(path, "select count(*) from notes where back = 'Mine'") == [(len(ODD) - 1,)]


def test_a_row_that_was_an_orphan_already_does_not_stop_the_upgrade():
    path = old_collection("0002", "c.db")
    sql(path, "insert into searchable values (999, 'left behind', '')")
    Database(path).close()
    assert sql(path, "select * from alembic_version") == [(REVISION,)]


def test_the_backup_and_the_upgrade_tell_their_progress_and_can_be_cancelled():
    heard = []
    open_collection(old_collection("0001", "c.db"), None, lambda *told: heard.append(told)).close()
    assert {"Copying", "Copying media", "Upgrading"} <= {doing for doing, _ in heard}
    assert all(0 <= share <= 1 for _, share in heard)

    before = dump(path := old_collection("0001", "cancelled.db"))
    for last in set(heard) - {each for each in heard if each[0] == "Checking the copy"}:

        def cancel(*told, last=last):
            if told == last:
                raise UserError("Cancelled.")

        with pytest.raises(UserError, match="Cancelled"):
            Database(path, cancel)
        assert dump(path) == before


def test_a_new_collection_tells_no_progress():
    open_collection(Path("new.db"), None, lambda *told: pytest.fail(str(told))).close()
    assert sql("new.db", "select * from alembic_version") == [(REVISION,)]


# Forks for every so many SQL statements of the backup and the upgrade, and dies as that one starts.
KILLER = """
import os, shutil, signal, sqlite3, sys
from itertools import count
from pathlib import Path
from studyknn.storage import backups, database, migrations

def dying_connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(
        lambda _: next(started) == last and os.kill(os.getpid(), signal.SIGKILL)
    )
    return connection

database.Database(Path(shutil.copy("old.db", "warm.db"))).close()
sqlite3.connect = dying_connect
for last in count(0, int(sys.argv[1])):
    started, path = count(), Path(shutil.copy("old.db", f"killed-{last}.db"))
    if not os.fork():
        database.Database(path).close()
        os._exit(0)
    print(path, code := os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
    if code >= 0:
        break
"""


def kill_and_check(revision, every):
    """Returns the format that each kill left."""
    old, left = old_collection(revision, "old.db"), []
    command = [sys.executable, "-c", KILLER, str(every)]
    *killed, finished = subprocess.check_output(command, text=True).splitlines()
    assert finished.endswith(" 0")
    for name, code in map(str.split, killed):
        assert int(code) == -signal.SIGKILL
        assert all(backups.is_sound(each.path) for each in backup_folder.existing(Path(name)))
        ((found,),) = sql(name, "select * from alembic_version")
        assert found == REVISION or dump(name) == dump(old)
        assert_whole(Path(name), old)
        left.append(found)
    return left


def test_being_killed_during_the_upgrade_loses_nothing():
    assert kill_and_check("0001", every=6).count("0001") > 10
