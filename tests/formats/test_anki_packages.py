"""Packages written by, and read back into, the real anki library."""

import html
import json
import re
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
import zstandard
from anki.collection import (
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)

from studyknn.formats.anki import package_reader
from studyknn.formats.anki.html_reader import to_text
from studyknn.model.cards import Rating, State
from studyknn.model.errors import FileError
from studyknn.model.notes import Content
from studyknn.questions.registry import KINDS
from studyknn.services.cards import editing
from studyknn.services.opening import open_collection
from studyknn.services.progress import summary as progress
from studyknn.services.study.review import start_review
from tests.formats.support import bring_in, own_cards, sides
from tests.support import add, answer_next, dump, sql, study


def note(anki, type_name, *fields, deck="Theirs", tags=()):
    made = anki.new_note(anki.models.by_name(type_name))
    made.fields[: len(fields)], made.tags = fields, list(tags)
    anki.add_note(made, anki.decks.id(deck))
    return made.card_ids()


def note_type(anki, fields, *templates):
    model = anki.models.new("Custom")
    for name in fields:
        anki.models.add_field(model, anki.models.new_field(name))
    for number, (question, answer) in enumerate(templates):
        anki.models.add_template(
            model, anki.models.new_template(str(number)) | {"qfmt": question, "afmt": answer}
        )
    anki.models.add(model)


def answered(anki, card_id, when, rating=3, kind=1, factor=2500):
    at = int(datetime.fromisoformat(when).replace(tzinfo=UTC).timestamp() * 1000)
    anki.db.execute(
        "insert into revlog values (?, ?, 0, ?, 3, 1, ?, 5000, ?)",
        at,
        card_id,
        rating,
        factor,
        kind,
    )


def package(anki, generation=3):
    target = Path("theirs.apkg").resolve()
    options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=generation < 3)
    anki.export_anki_package(out_path=str(target), options=options, limit=None)
    if generation == 1:
        repack(
            target,
            lambda members: (
                members
                | {
                    "collection.anki2": members.pop("collection.anki21"),
                    "collection.anki21": None,
                    "meta": None,
                }
            ),
        )
    return target


def repack(file, change):
    with zipfile.ZipFile(file) as old:
        members = change({name: old.read(name) for name in old.namelist()})
    with zipfile.ZipFile(file, "w") as new:
        for name, data in members.items():
            if data is not None:
                new.writestr(name, data)


def take(anki, file):
    options = ImportAnkiPackageOptions(with_scheduling=True)
    return anki.import_anki_package(
        ImportAnkiPackageRequest(package_path=str(Path(file).resolve()), options=options)
    )


def seen(markup):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", markup, flags=re.DOTALL)).strip()


@pytest.mark.parametrize("generation", [1, 2, 3])
def test_every_generation_brings_cards_media_schedule_and_history(anki, path, generation):
    anki.media.write_data("a b.png", b"picture")
    (due,) = note(anki, "Basic", 'what <img src="a b.png">', "<b>this</b>", deck="A::B", tags=["x"])
    note(anki, "Basic (and reversed card)", "one", "two")
    note(anki, "Cloze", "{{c1::a}} {{c3::b}}", "extra")
    anki.sched.suspend_cards(note(anki, "Basic (type in the answer)", "typed", "lazy&nbsp;learner"))
    anki.db.execute(
        "update cards set type = 2, queue = 2, ivl = 9, due = ?, data = ? where id = ?",
        anki.sched.today + 5,
        '{"s":9.5,"d":4.2}',
        due,
    )
    answered(anki, due, "2024-01-01 12:00", kind=0)
    answered(anki, due, "2024-01-04 12:00", 1)
    with open_collection(path) as collection:
        report = bring_in(collection, package(anki, generation))
        cards = {card.content.front: card for card in own_cards(collection)}
        assert (report.added, report.reviews, report.media) == (6, 2, 1)
        assert [card.content[:3] for card in cards.values()] == [
            ("what ![](a b.png)", "**this**", "basic"),
            ("one", "two", "reversed"),
            ("{{c1::a}} {{c3::b}}", "extra", "cloze"),
            ("typed", "lazy learner", "typed"),
        ]
        first = cards["what ![](a b.png)"]
        assert (
            first.deck,
            first.content.tags,
            first.schedule.stability,
            first.schedule.difficulty,
        ) == ("A::B", ("x",), 9.5, 4.2)
        assert first.schedule.due_day == collection.now().day + 5
        assert cards["typed"].suspended
        before = dump(path)
        assert bring_in(collection, "theirs.apkg").unchanged == 6
        assert dump(path) == before
    assert sql(path, "select * from media") == [("a b.png", b"picture")]


def test_a_whole_collection_file_is_read_too(anki, collection):
    note(anki, "Basic", "front", "back")
    anki.export_collection_package(
        str(Path("all.colpkg").resolve()), include_media=True, legacy=False
    )
    bring_in(collection, "all.colpkg")
    assert sides(collection) == [("front", "back")]


def test_templates_are_rendered(anki, collection):
    note_type(
        anki,
        ["Id", "Term", "Meaning", "Clue"],
        (
            "{{Term}}{{hint:Clue}}<script>alert(1)</script>",
            "{{FrontSide}}<hr id=answer>{{Meaning}}{{^Clue}}!{{/Clue}}",
        ),
        ("{{#Clue}}{{Subdeck}}: {{text:Meaning}}?{{/Clue}}", "{{furigana:Term}}"),
    )
    note(anki, "Custom", "17", "bias", "systematic error", "")
    note(anki, "Custom", "18", "日[ひ]", "<b>day</b>", "sun")
    bring_in(collection, package(anki))
    assert sides(collection) == [
        ("bias", "systematic error!"),
        ("日[ひ]", "**day**\n\nsun"),
        ("Theirs: day?", "日(ひ)"),
    ]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<div>a</div><div><br></div><div>b<br></div>c", "a\n\nb\nc"),
        ("<ol><li>a</li><li><div>b</div></li></ol><ul><li>c</ul>", "1. a\n2. b\n- c"),
        (
            "<table><tr><td>a</td> <td>b</td></tr><tr><td>c</td><td>d</td></tr></table>",
            "| a | b |\n|---|---|\n| c | d |",
        ),
        ("x<sup>2</sup> + H<sub>2</sub>O e<sup>ab</sup>", "x² + H₂O e^(ab)"),
        ("<pre>if a &lt; b:\n    c</pre>", "```\nif a < b:\n    c\n```"),
        (
            r"[$]x[/$] [$$]y[/$$] [latex]$z$[/latex] \(<b>w</b>\) [sound:s.mp3]",
            r"\(x\) \[y\] \(z\) \(w\) ![](s.mp3)",
        ),
        ("un<b>like</b>ly <span style='display:none'>no</span><style>p{}</style>", "unlikely"),
        ("<div>" * 3000 + "deep", "deep"),
    ],
    ids=lambda value: value[:20],
)
def test_html_becomes_text(markup, text):
    assert to_text(markup) == text


def test_image_occlusion_is_kept_suspended_and_reported(anki, collection):
    note(anki, "Cloze", "{{c1::image-occlusion:rect:left=.1}}", '<img src="x.png">')
    report = bring_in(collection, package(anki))
    assert [card.suspended for card in own_cards(collection)] == [True]
    assert "image occlusion" in report.remarks[0]


def test_reviews_fall_on_the_study_day_of_their_own_time(anki, cli, collection, time):
    time.set("2024-12-01 12:00")
    (card,) = note(anki, "Basic", "a", "b")
    for when in ("2024-07-10 02:30", "2024-11-04 22:50", "2024-11-04 23:10"):  # UTC; Paris is ahead
        answered(anki, card, when)
    bring_in(collection, package(anki))
    days = cli("export", "stats", "--format", "json").json
    assert [(day["date"], day["reviews"]) for day in days] == [("2024-07-10", 1), ("2024-11-04", 2)]


def test_a_card_with_no_memory_state_gets_the_one_that_anki_would_work_out(anki, path):
    (card,) = note(anki, "Basic", "a", "b")
    anki.db.execute("update cards set type = 2, queue = 2, ivl = 9, due = 3")
    for day, rating, kind, factor in (
        (1, 1, 0, 0),
        (2, 0, 4, 0),
        (3, 3, 0, 0),
        (6, 3, 1, 2500),
        (7, 1, 3, 0),
        (20, 2, 1, 2500),
    ):
        answered(anki, card, f"2024-01-{day:02} 12:00", rating, kind, factor)
    with open_collection(path) as collection:
        assert bring_in(collection, package(anki)).reviews == 5
        anki.set_config("fsrs", True)
        assert own_cards(collection)[0].schedule.stability == pytest.approx(
            anki.compute_memory_state(card).stability, rel=1e-3
        )


def test_later_reviews_in_anki_are_added_to_a_card_that_is_already_here(anki, collection):
    (card,) = note(anki, "Basic", "a", "b")
    for day in (1, 5):
        answered(anki, card, f"2024-01-0{day} 12:00", kind=int(day > 1))
        anki.db.execute(
            "update cards set type = 2, queue = 2, ivl = ?, due = ?, reps = reps + 1", day, day
        )
        assert bring_in(collection, package(anki)).reviews == 1
    assert (
        own_cards(collection)[0].schedule.answers
        == progress.summary(collection).all_time.reviews
        == 2
    )


def test_our_package_opens_in_anki_with_its_cards_media_and_history(anki, cli, path):
    awkward = "x[::-1] x[i] [/b] a*b + c*d if a<b and c>d {{x}}"
    Path("p.png").write_text("picture")
    with open_collection(path) as collection:
        bring_in(
            collection,
            "own.md",
            f"Q: {awkward}\nA: ![](p.png)\n\nC: [$e^{{x^{{2}}}}$] grows\n\nC: [a[::2]] steps",
        )

        review = start_review(collection, collection.find_deck("own"))
        easy = answer_next(review, Rating.EASY).after
        answer_next(review, Rating.GOOD)
    ran = cli("export", "cards", "-o", "ours.apkg")
    assert f"{len(KINDS)} computed questions" in ran.err
    take(anki, "ours.apkg")
    assert anki.card_count() == cli("stats", "--json").json["cards"]
    first, second, third = map(anki.get_card, sorted(anki.find_cards("deck:own")))
    assert [seen(card.question()) for card in (first, second, third)] == [
        awkward,
        "[...] grows",
        "[...] steps",
    ]
    assert [seen(card.answer()) for card in (second, third)] == [
        r"\(e^{x^{2}}\) grows",
        "a[::2] steps",
    ]
    assert (first.type, first.due - anki.sched.today, second.type) == (
        State.REVIEW,
        easy.interval,
        State.LEARNING,
    )
    assert first.memory_state.stability == pytest.approx(easy.stability, abs=1e-3)
    assert anki.db.list("select ease from revlog order by id") == [4, 3]
    checked = anki.media.check()
    assert (list(checked.missing), list(checked.unused)) == ([], [])
    (skill,) = anki.find_cards('"What is the Euclidean distance between a and b?"')
    assert "Sum of the squares" in anki.get_card(skill).answer()
    problems, sound = anki.fix_integrity()
    assert sound, problems


def test_a_reworded_question_updates_one_note_in_anki_and_edits_there_come_back(
    anki, cli, collection
):
    add(collection, Content("Old $x$?", "a"))
    cli("export", "cards", "Own", "-o", "1.apkg")
    editing.save(collection, Content("New $x$?", "a"), "Own", own_cards(collection)[0])
    cli("export", "cards", "Own", "-o", "2.apkg")
    take(anki, "1.apkg")
    take(anki, "2.apkg")
    (only,) = map(anki.get_note, anki.find_notes(""))
    assert only.fields[0] == r"New \(x\)?"
    only.fields[1] = "changed in Anki"
    anki.update_note(only)
    bring_in(collection, package(anki), overwrite=True)
    assert sides(collection) == [(r"New \(x\)?", "changed in Anki")]


def test_a_month_of_study_survives_a_trip_through_a_package(cli, collection, time, new_file, path):
    for day in range(6):
        study(
            collection,
            time,
            rate=lambda card, day=day: (
                Rating.AGAIN if (card.id + card.schedule.answers + day) % 7 == 0 else Rating.GOOD
            ),
        )
        time.advance(days=5)
    cli("export", "cards", "-o", "all.apkg")
    with open_collection(Path("other.db"), time.clock) as other:
        bring_in(other, "all.apkg")
    for query in (
        "select card_id, at, day, rating, duration, state_before, "
        "interval_before from log where rating order by at",
        "select state, due_day, last_day, round(stability, 4), answers, "
        "lapses from cards order by id",
    ):
        assert sql("other.db", query) == sql(path, query)
    assert bring_in(collection, "all.apkg").reviews == 0


@pytest.mark.parametrize(
    ("generation", "change", "words"),
    [
        (
            2,
            lambda members: members | {"media": json.dumps({"0": "../x.png"})},
            "outside its folder",
        ),
        (
            3,
            lambda members: members | {"collection.anki21b": zstandard.compress(bytes(2_000_000))},
            "limit",
        ),
        (
            3,
            lambda members: members | {"collection.anki21b": members["collection.anki21b"][:900]},
            "damaged",
        ),
        (3, lambda members: members | {"0": b"not compressed"}, "damaged"),
        (2, lambda members: {"notes.txt": "hello"}, "no Anki package"),
    ],
)
def test_a_bad_package_is_refused_and_changes_nothing(
    anki, collection, path, monkeypatch, generation, change, words
):
    monkeypatch.setattr(package_reader, "MAX_DATABASE_BYTES", 1_000_000)
    anki.media.write_data("a.png", b"picture")
    note(anki, "Basic", '<img src="a.png">', "b")
    repack(file := package(anki, generation), change)
    before = dump(path)
    with pytest.raises(FileError, match=words):
        bring_in(collection, file)
    assert dump(path) == before
