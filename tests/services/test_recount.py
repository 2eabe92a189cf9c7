"""After any sequence of actions, every stored figure equals a plain recount of the raw log."""

import contextlib
import io
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

import pandas
import pytest

from studyknn.model.cards import Level, Rating
from studyknn.model.days import to_date
from studyknn.model.errors import UserError
from studyknn.model.notes import Content
from studyknn.questions.registry import KINDS
from studyknn.services.cards import browsing, due_dates
from studyknn.services.opening import open_collection
from studyknn.services.progress import statistics
from studyknn.services.progress.summary import Scope
from studyknn.services.study.cram import start_cram
from studyknn.services.study.quiz import start_quiz
from studyknn.services.study.review import start_review
from studyknn.services.transfer import exporting
from tests.formats.support import bring_in
from tests.support import add, answer, sql, study

SCHEDULE = "state, step, due_at, due_day, last_day, stability, difficulty, answers, lapses, level"


def live(collection, time, seed):
    random, changes = Random(seed), []

    def sit(kind):
        sitting = kind(collection)
        for _ in range(random.randint(1, 25)):
            time.advance(seconds=random.randint(1, 90))
            with contextlib.suppress(UserError):
                if random.random() < 0.15:
                    sitting.undo()
                elif sitting.next():
                    answer(sitting, random.choices(list(Rating), [2, 1, 5, 3])[0])

    def quiz():
        questions = start_quiz(collection, [KINDS["euclidean"], KINDS["mse"]], 3, Level.EASY, seed)
        while questions.next():
            answer(questions, Rating.GOOD if random.random() < 0.6 else Rating.AGAIN)

    def change(action, *arguments):
        changes.append(
            action(collection, random.sample(browsing.find(collection, "")[:40], 3), *arguments)
        )

    def import_history():
        with open_collection(Path(f"{len(changes)}.db"), time.clock) as other:
            study(other, time, add(other, f"imported {random.random()}"))
            exporting.export(
                other, "cards", Scope(other.find_deck("Own")), None, Path("other.apkg")
            )
        bring_in(collection, "other.apkg")

    actions = [
        *[lambda: sit(start_review)] * 5,
        *[lambda: time.advance(days=random.choice([1, 1, 3, 25, -1]))] * 4,
        lambda: sit(start_cram),
        quiz,
        lambda: change(browsing.move, "Moved"),
        lambda: change(browsing.reset),
        lambda: change(due_dates.set_due, random.choice(["0", "1-40"])),
        lambda: change(browsing.delete),
        lambda: changes and browsing.undo(collection, changes.pop()),
    ]
    for step in range(70):
        import_history() if step == 30 else random.choice(actions)()


def recount(rows):
    due = [row for row in rows if row["event"] == 0 and row["before"] == 2]

    def recalled(chosen):
        return fmean(row["rating"] > 1 for row in chosen) if chosen else None

    predicted = [row for row in due if row["predicted"] is not None]
    return {
        "reviews": len(rows),
        "correct": sum(row["rating"] > 1 for row in rows),
        "practice": sum(row["event"] == 1 for row in rows),
        "new": sum(row["event"] == 0 and row["before"] == 0 for row in rows),
        "computed": sum(bool(row["kind"]) for row in rows),
        "minutes": sum(row["duration"] for row in rows) / 60_000,
        "accuracy": recalled(rows),
        "retention": recalled(due),
        "young_retention": recalled([row for row in due if row["interval"] < 21]),
        "mature_retention": recalled([row for row in due if row["interval"] >= 21]),
        "predicted_recall": fmean(row["predicted"] for row in predicted) if predicted else None,
        "actual_recall": recalled(predicted),
    }


@pytest.mark.parametrize("seed", range(4))
def test_cards_and_statistics_equal_what_the_log_gives(cli, collection, time, path, seed):
    live(collection, time, seed)

    from_log = {
        row[0]: row[1:]
        for row in sql(
            path, f"select card_id, {SCHEDULE} from log where state is not null order by id"
        )
    }
    for card_id, computed, *stored in sql(path, f"select id, computed, {SCHEDULE} from cards"):
        assert tuple(stored) == from_log.get(
            card_id, (0, 0, None, None, None, None, None, 0, 0, "easy" if computed else None)
        )

    names = (
        "card_id",
        "day",
        "deck",
        "kind",
        "event",
        "rating",
        "duration",
        "before",
        "interval",
        "predicted",
    )
    query = """select card_id, day, name, kind, event, rating, duration, state_before,
        interval_before, predicted_recall from log join cards on cards.id = card_id
        join decks on decks.id = deck_id join notes on notes.id = note_id where rating"""
    rows = [dict(zip(names, row, strict=True)) for row in sql(path, query)]
    for row in rows:
        row["date"] = str(to_date(row["day"]))
    for by, key in (("day", "date"), ("deck", "deck"), ("card", "card_id")):
        groups = defaultdict(list)
        for row in rows:
            groups[row[key]].append(row)
        exported = cli("export", "stats", "--by", by, "--format", "json").json
        assert groups.keys() <= {each[key] for each in exported}
        for each in exported:
            expected = recount(groups[each[key]])
            assert {name: each[name] for name in expected} == pytest.approx(expected, abs=1e-4)
        assert pandas.read_csv(io.StringIO(cli("export", "stats", "--by", by).out))[
            "reviews"
        ].sum() == len(rows)
    tried = sql(
        path,
        "select iif(type = 'choice', type, kind), count(*), avg(rating > 2) from attempts "
        "join log on log.id = log_id join cards on cards.id = card_id "
        "join notes on notes.id = note_id group by 1",
    )
    by_kind = cli("export", "stats", "--by", "kind", "--format", "json").json
    assert sorted((each["kind"], each["reviews"], each["accuracy"]) for each in by_kind) == [
        (*row[:2], round(row[2], 4)) for row in tried
    ]

    today = collection.now().day
    found = statistics.gather(collection, Scope(since=today - 29))
    assert found.totals.reviews == sum(row["day"] >= today - 29 for row in rows)
    missed_in_practice = """due_at is null and exists (
        select 1 from log miss join attempts on log_id = miss.id
        where card_id = cards.id and event = 1 and rating = 1 and not exists (
            select 1 from log where card_id = cards.id and id > miss.id and event in (0, 2, 5)))"""
    coming = f"select id from cards where not removed and (due_day < ? or {missed_in_practice})"
    assert sum(found.forecast) == len(sql(path, coming, today + 30))
    decay = 0.1542
    for topic in found.topics:
        here = "from cards join decks on decks.id = deck_id where name = ? and not removed"
        marked = "cards.id in (select card_id from log join attempts on log.id = log_id)"
        ((tried,),) = sql(path, f"select count(*) {here} and {marked}", topic.deck)
        memories = sql(
            path, f"select last_day, stability {here} and stability and not {marked}", topic.deck
        )
        recalls = [
            (1 + (0.9 ** (-1 / decay) - 1) * max(0, today + 7 - last) / stability) ** -decay
            for last, stability in memories
        ]
        assert (topic.seen, topic.recall) == (
            len(recalls) + tried,
            pytest.approx(fmean(recalls), abs=1e-3) if recalls else None,
        )


def test_the_report_stands_alone_and_keeps_text_as_text(cli, collection, time):
    assert "no answers" in cli("export", "stats", "--format", "html").out
    study(
        collection,
        time,
        add(collection, Content("<script>alert(1)</script>", "x"), deck="<img src=x>"),
    )
    report = cli("export", "stats", "--format", "html").out
    assert "&lt;script&gt;" in report
    assert report.count("<svg width") >= 4
    assert not any(each in report for each in ("<script", "<img", "http", "nan", "None"))


def test_an_interrupted_export_leaves_the_old_file_whole(collection, time, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    (target := tmp_path / "out" / "cards.csv").parent.mkdir()
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        exporting.export(collection, "cards", Scope(), None, target, interrupt)
    assert [file.read_text() for file in target.parent.iterdir()] == ["old"]
