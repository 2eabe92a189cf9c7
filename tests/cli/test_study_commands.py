import csv
import io
import json
import subprocess
import sys

import pytest

from studyknn.model.cards import Rating
from studyknn.model.notes import Content
from studyknn.services.course import bundled
from studyknn.services.study.cram import start_cram
from tests.support import add, answer_next, course_size, dump, easy, sql, study


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def studied(collection, time):
    study(collection, time, rate=easy)
    time.advance(days=1)
    cram = start_cram(collection)
    answer_next(cram, Rating.AGAIN)


def test_a_new_collection_has_no_made_up_figures(cli):
    found = cli("stats", "--json").json
    assert (found["reviews"], found["streak_days"], found["retention"]) == (0, 0, None)
    assert "%" not in cli("stats").out
    assert rows(cli("export", "stats").out) == []
    assert cli("export", "reviews", "--format", "json").json == []


def test_help_and_version(cli):
    assert cli("--version").out.startswith("studyknn 0.")
    assert all(name in cli("--help").out for name in ("review", "due", "quiz", "export", "config"))


def test_exports_agree_with_the_log_and_each_other(cli, studied, path):
    days = rows(cli("export", "stats").out)
    assert [(day["date"], day["reviews"], day["practice"]) for day in days] == [
        ("2026-03-02", "20", "0"),
        ("2026-03-03", "1", "1"),
    ]
    answers = cli("export", "reviews", "--format", "json").json
    assert list(answers[0])[:5] == [
        "card_id",
        "review_time",
        "review_rating",
        "review_state",
        "review_duration",
    ]
    assert [tuple(each.values())[:5] for each in answers] == sql(
        path, "select card_id, at, rating, state_before, duration from log"
    )
    assert [each["practice"] for each in answers] == [0] * 20 + [1]
    decks = cli("export", "stats", "--by", "deck", "--format", "json").json
    cards, summary = cli("export", "cards", "--format", "json").json, cli("stats", "--json").json
    assert (
        sum(each["reviews"] for each in decks)
        == sum(each["reviews"] for each in cards)
        == summary["reviews"]
        == 21
    )
    assert sum(each["cards"] for each in decks) == len(cards) == summary["cards"]


def test_exports_can_be_narrowed(cli, studied):
    assert len(rows(cli("export", "reviews", "--since", "2026-03-03").out)) == 1
    first_day = bundled.notes(bundled.deck_files())[:20]
    assert len(
        rows(cli("export", "reviews", "--until", "2026-03-02", "--deck", "basics").out)
    ) == sum(note.deck.endswith("Basics") for note in first_day)
    assert len(rows(cli("export", "cards", "Basics").out)) == course_size("Basics")


def test_card_text_stays_text(cli, collection, tmp_path):
    fronts = ["=1+1", "-3", "@x", 'a "b",\nc', '}, {"id": é', "'=already"]
    add(collection, *(Content(front, "+") for front in fronts))
    assert cli("export", "cards", "Own", "-o", "own.json").out == ""
    assert [each["front"] for each in json.loads((tmp_path / "own.json").read_text())] == fronts
    cli("export", "cards", "Own", "-o", "own.CSV")
    assert (tmp_path / "own.CSV").read_bytes().startswith(b"\xef\xbb\xbf")
    written = [each["front"] for each in rows((tmp_path / "own.CSV").read_text("utf-8-sig"))]
    assert written == ["'=1+1", "'-3", "'@x", *fronts[3:5], "''=already"]


@pytest.mark.parametrize(
    ("name", "typed", "stored"),
    [
        ("desired-retention", ["85%"], "0.85"),
        ("learning_steps", ["1m", "10m", "1h"], "1,10,60"),
        ("day_starts_at", ["05:00"], "5"),
        ("theme", ["Light"], "light"),
    ],
)
def test_settings_are_read_as_people_type_them(cli, name, typed, stored):
    assert cli("config", name, *typed).code == 0
    assert cli("config", name).out == stored + "\n"
    assert stored in cli("config").out


def test_a_bad_stored_setting_can_be_set_right(cli, path):
    sql(path, "insert into settings values ('desired_retention', 'nan')")
    assert cli("due").refused("desired_retention", "0.70")
    assert cli("config", "desired_retention", "0.9").code == cli("due").code == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "terminal"),
        (["review"], "terminal"),
        (["quiz"], "terminal"),
        (["review", "Distnces"], 'did you mean "Distances"'),
        (["quiz", "euclidian"], 'did you mean "euclidean"'),
        (["config", "new_per_day", "-1"], "from 0 to 9999"),
        (["config", "desired_retention", "1"], "0.70 to 0.99"),
        (["config", "fsrs_parameters", "1,2"], "21"),
        (["config", "colour", "red"], "no setting"),
        (["export", "stats", "-o", "x.pdf"], "--format"),
        (["export", "stats", "--by", "week"], "week"),
        (["export", "reviews", "--since", "3/4/26"], "YYYY-MM-DD"),
        (["export", "reviews", "-o", "missing/x.csv"], "cannot be written"),
        (["export", "reviews", "--format", "csv", "-o", "collection.db"], "is a collection"),
        (["due", "--db", "."], "folder"),
        (["frobnicate"], "--help"),
    ],
)
def test_a_mistake_gets_one_sentence_and_changes_nothing(cli, path, arguments, words):
    before = dump(path)
    assert cli(*arguments).refused(words)
    assert dump(path) == before


@pytest.mark.parametrize("command", ["due", "stats", "config", "export reviews"])
def test_shell_commands_load_no_interface_and_no_numpy(path, command):
    script = (
        f"import sys; from studyknn.cli.main import run; run({command.split()}); "
        "print(*sys.modules, file=sys.stderr)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stderr.split()
    assert "sqlalchemy" in loaded
    assert not {"textual", "numpy", "pydantic", "alembic"} & set(loaded)
    assert ("rich" in loaded) == (command in ("stats", "config"))  # which print tables
