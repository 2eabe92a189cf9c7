"""Notes that came from Anki go back into the real anki library unharmed."""

import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
import zstandard
from anki.collection import (
    CardIdsLimit,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)
from anki.collection import Collection as Anki

from studyknn.formats.anki import guids, html_reader
from studyknn.model.cards import Rating
from studyknn.model.errors import FileError
from studyknn.model.notes import Content, NoteType
from studyknn.services.cards import editing
from studyknn.services.opening import open_collection
from studyknn.services.progress.summary import Scope
from studyknn.services.study.review import start_review
from studyknn.services.transfer import exporting
from tests.formats.support import bring_in, bring_in_all, own_cards
from tests.formats.test_anki_packages import note, note_type, package, repack
from tests.storage.support import old_collection
from tests.support import add, answer_next, sql

STYLED = '<span style="color:red">Systematic</span> eror, <u>not</u> chance'
MEMBER = "collection.anki21b"
MERGING = pytest.mark.parametrize("merge", [False, True])


@pytest.fixture
def fresh(tmp_path):
    opened = Anki(str(tmp_path / "fresh.anki2"))
    # Anki would rename and redate an incoming type whose name is taken.
    opened.db.execute("update notetypes set name = 'Stock ' || id")
    # It would renumber one whose id is taken, and ids are the milliseconds of their making.
    for table, column in (("notetypes", "id"), ("fields", "ntid"), ("templates", "ntid")):
        opened.db.execute(f"update {table} set {column} = {column} - 1000000000")
    yield opened
    opened.close()


def fill(anki):
    """Stock types, and one of several cards with a field that none shows."""
    for name in ("a b.png", "hidden.png", "_logo.png", "_font.ttf", "say&.mp3"):
        anki.media.write_data(name, name.encode())
    note_type(
        anki,
        ["Term", "Meaning", "Formula", "Source"],
        ('<img src="_logo.png">Define {{Term}}', "{{FrontSide}}<hr id=answer>{{Meaning}}"),
        ("{{#Formula}}{{Formula}}?{{/Formula}}", "{{Term}}<br>{{Meaning}}"),
    )
    custom = anki.models.by_name("Custom")
    custom |= {"css": "@font-face { src: url('_font.ttf') }", "sortf": 1, "addOn": {"x": 1}}
    custom["flds"][1] |= {"rtl": True, "description": "é", "id": -5}
    anki.models.update_dict(custom)
    note(anki, "Custom", "Recall", "Share found", "TP/P", '<img src="hidden.png">', tags=["a,b"])
    (flagged,) = note(anki, "Basic", 'Bias <img src="a b.png">', STYLED, deck="Theirs::Inner")
    anki.set_user_flag_for_cards(3, [flagged])
    note(anki, "Basic (and reversed card)", "<i>one</i>", "two [sound:say&amp;.mp3]")
    note(anki, "Basic (type in the answer)", "typed", "lazy&nbsp;learner")
    note(anki, "Cloze", "{{c1::Ridge}} <u>shrinks</u>, {{c3::lasso::L1}} selects", "<p>extra</p>")
    note(anki, "Cloze", "{{c1::image-occlusion:rect:left=.1}}", "mask")
    anki.db.execute("update notes set mod = mod - 100")  # before any edit of a test


def held(anki):
    """All but the count of syncs, and the marks that Anki's import leaves on a type."""
    used = anki.db.list("select distinct mid from notes")
    anki.models._clear_cache()
    cards = anki.db.all("select id, nid, ord, did, queue, flags from cards order by id")
    return {
        "notes": anki.db.all("select id, guid, mid, mod, tags, flds from notes order by id"),
        "cards": [[*row[:3], anki.decks.name(row[3]), *row[4:]] for row in cards],
        "types": {key: anki.models.get(key) | {"usn": 0, "originalId": 0} for key in used},
        "media": {file.name: file.read_bytes() for file in Path(anki.media.dir()).iterdir()},
    }


def fields(anki):
    return [each.split("\x1f") for each in anki.db.list("select flds from notes order by id")]


def send(cli, anki, deck="Theirs", merge=False, db=()):
    ran = cli(*db, "export", "cards", deck, "-o", "back.apkg")
    assert ran.code == 0, ran.err
    options = ImportAnkiPackageOptions(with_scheduling=True, merge_notetypes=merge)
    file = str(Path("back.apkg").resolve())
    log = anki.import_anki_package(ImportAnkiPackageRequest(package_path=file, options=options)).log
    assert not log.conflicting
    return " ".join(ran.err.split())


def edit(collection, start, **changes):
    """A change is new text, or a pair of the old words and the new."""
    card = next(each for each in own_cards(collection) if start in each.content.front)
    for side, change in changes.items():
        if side in ("front", "back") and isinstance(change, tuple):
            assert change[0] in getattr(card.content, side)
            changes[side] = getattr(card.content, side).replace(*change)
    editing.save(collection, card.content._replace(**changes), card.deck, card)


@pytest.fixture
def collection(path):
    """On the real clock, which Anki's notes are dated by."""
    with open_collection(path) as opened:
        yield opened


@pytest.mark.parametrize("generation", [1, 2, 3])
def test_an_untouched_package_goes_back_as_it_came(anki, fresh, cli, collection, generation):
    fill(anki)
    bring_in(collection, package(anki, generation))
    said = send(cli, fresh)
    assert held(fresh) == held(anki)
    assert '"Import any learning progress"' in said
    assert "from Anki" not in said


@MERGING
def test_edits_arrive_in_their_fields_and_nothing_else_changes(anki, cli, collection, merge):
    fill(anki)
    bring_in(collection, package(anki))
    before, expected = held(anki), fields(anki)
    edit(collection, "Define", front=("Recall", "Recall $r$"), tags=("a", "b", "new"))
    edit(collection, "TP/P", back=("Share found", "Share of positives found"))
    edit(collection, "Bias", back=("eror", "error & more"))
    edit(collection, "one", front="**uno** <1>")
    edit(collection, "typed", back="eager")
    edit(collection, "Ridge", front=("selects", "{{c4::selects}}"), back="`x`")
    expected[0][:2] = r"Recall \(r\)", "Share of positives found"
    expected[1][1] = STYLED.replace("eror", "error &amp; more")
    expected[2][0] = "<b>uno</b> &lt;1&gt;"
    expected[3][1] = "eager"
    expected[4] = [expected[4][0].replace("selects", "{{c4::selects}}"), "<code>x</code>"]
    assert "5 notes from Anki went back with your edits" in send(cli, anki, merge=merge)
    after = held(anki)
    assert fields(anki) == expected
    assert [row[:3] for row in after["notes"]] == [row[:3] for row in before["notes"]]
    assert [row[4] for row in after["notes"]] == [" a,b new ", *[""] * 5]
    assert [row[2] for row in after["cards"] if row not in before["cards"]] == [3]
    for key, each in before["types"].items():
        assert after["types"][key] | {"mod": 0} == each | {"mod": 0}
    assert (anki.card_count(), after["media"]) == (len(before["cards"]) + 1, before["media"])


def test_an_edit_that_fits_no_field_is_reported_and_harms_nothing(anki, cli, collection):
    fill(anki)
    note(anki, "Custom", "Variance", "Spread", "E[d²]")
    bring_in(collection, package(anki))
    before = held(anki)
    edit(collection, "Define Recall", front=("Define", "Explain"))
    edit(collection, "E[d²]", back="All new, $x$")
    said = send(cli, anki, merge=True)
    assert "2 edits fitted no single field" in said
    assert "Explain Recall" in said
    assert held(anki)["notes"] == before["notes"]


def test_two_cards_that_edit_one_field_differently_give_it_the_first_edit(anki, cli, collection):
    fill(anki)
    bring_in(collection, package(anki))
    edit(collection, "Define", back=("found", "caught"))
    edit(collection, "TP/P", back=("found", "seen"))
    assert "1 edit fitted no single field" in send(cli, anki)
    assert fields(anki)[0][1] == "Share caught"


def test_readings_that_a_template_hides_are_not_written_over(anki, cli, collection):
    note_type(anki, ["Word", "Meaning"], ("{{kanji:Word}}", "{{Meaning}}"))
    note(anki, "Custom", "日[ひ]", "day")
    bring_in(collection, package(anki))
    edit(collection, "日", front="$x$")
    assert "fitted no single field" in send(cli, anki)
    assert fields(anki) == [["日[ひ]", "day"]]


def test_a_note_whose_type_was_changed_goes_as_a_new_one(anki, cli, collection):
    note(anki, "Basic", "Bias", STYLED)
    bring_in(collection, package(anki))
    before = held(anki)["notes"]
    edit(collection, "Bias", type=NoteType.REVERSED)
    assert "since their type was changed here" in send(cli, anki, merge=True)
    assert before[0] in held(anki)["notes"]
    assert (anki.note_count(), anki.card_count()) == (2, 3)


def test_answers_follow_their_card_and_reach_only_a_collection_that_lacks_it(
    anki, fresh, cli, collection
):
    note_type(anki, ["A", "B"], ("{{A}}", "x"), ("{{B}}", "y"))
    (card,) = note(anki, "Custom", "", "second only")
    bring_in(collection, package(anki))
    answer_next(start_review(collection, collection.find_deck("Theirs")), Rating.EASY)
    for each in (anki, fresh):
        send(cli, each)
    query = "select c.id, ord, c.type, ease from cards c left join revlog on cid = c.id"
    assert (fresh.db.all(query), anki.db.all(query)) == ([[card, 1, 2, 4]], [[card, 1, 0, None]])


def test_media_go_back_under_ankis_names_unless_two_share_one(anki, fresh, cli, collection):
    Path("p.png").write_text("mine")
    bring_in(collection, "own.md", "Q: Mine ![](p.png)\nA: a", deck="Theirs::Own")
    anki.media.write_data("p.png", b"theirs")
    note(anki, "Basic", 'Their <img src="p.png">', "b", deck="Theirs::Anki")
    bring_in(collection, package(anki))
    edit(collection, "Their", front=("Their", "$x$"))
    anki.db.execute("update notes set mod = 1")
    send(cli, anki, "Theirs::Anki")
    assert fields(anki) == [[r'\(x\) <img src="p.png">', "b"]]
    assert held(anki)["media"] == {"p.png": b"theirs"}
    assert "1 media file went out renamed" in send(cli, fresh)
    media = held(fresh)["media"]
    assert {each[0][:4]: media[each[0].split('"')[1]] for each in fields(fresh)} == {
        "Mine": b"mine",
        "\\(x\\": b"theirs",
    }


def test_notes_that_came_before_their_type_changed_go_back_under_its_last_version(
    anki, cli, collection
):
    (first,) = note(anki, "Basic", "old", "a")
    bring_in(collection, package(anki).rename("1.apkg"))
    basic = anki.models.by_name("Basic")
    anki.models.add_field(basic, added := anki.models.new_field("Id"))
    anki.models.reposition_field(basic, added, 0)
    anki.models.update_dict(basic)
    (second,) = note(anki, "Basic", "7", "new", "b", deck="Theirs::Later")
    anki.export_anki_package(
        out_path=str(Path("2.apkg").resolve()),
        options=ExportAnkiPackageOptions(),
        limit=CardIdsLimit([second]),
    )
    bring_in(collection, "2.apkg")
    edit(collection, "old", back="edited")
    anki.db.execute("update notes set mod = 1")
    send(cli, anki)
    assert fields(anki) == [["", "old", "edited"], ["7", "new", "b"]]
    assert anki.get_card(first).note().mid == basic["id"]


def test_packages_that_are_imported_together_keep_their_originals(anki, fresh, cli, collection):
    note(anki, "Basic", "first", STYLED)
    package(anki).rename("1.apkg")
    fill(anki)
    bring_in_all(collection, "1.apkg", package(anki))
    send(cli, fresh)
    assert held(fresh) == held(anki)


@MERGING
def test_a_guid_from_ankis_text_never_goes_back_under_our_type(anki, cli, collection, merge):
    note(anki, "Basic", "Bias", STYLED)
    anki.db.execute("update notes set guid = 'bias-card', mod = 1")
    before = held(anki)["notes"]
    bring_in(
        collection,
        "notes.txt",
        "#separator:tab\n#deck:Theirs\n#guid column:1\nbias-card\tBias\tb\n",
    )
    assert "1 note from Anki went out as new" in send(cli, anki, merge=merge)
    assert before[0] in held(anki)["notes"]
    anki.remove_notes([before[0][0]])
    assert bring_in(collection, package(anki)).unchanged == len(own_cards(collection)) == 1


def test_ankis_text_is_no_edit_of_a_note_that_has_its_original(anki, cli, collection):
    fill(anki)
    bring_in(collection, package(anki))
    before = held(anki)["notes"]
    text = f'#separator:tab\n#guid column:1\n"{before[0][1]}"\tRecall\tShare found\tTP/P\n'
    assert bring_in(collection, "notes.txt", text).updated == 1
    send(cli, anki)
    assert held(anki)["notes"] == before


def test_a_note_of_an_earlier_release_goes_as_new_until_it_gains_its_original(anki, fresh, cli):
    old = old_collection("0006", "old.db")
    front, back = sql(old, "select front, back from notes where id = 17")[0]
    sql(old, "update notes set guid = 'word-17', source = '/w/Words.APKG' where id = 17")
    note(anki, "Basic", front, f"<font>{back}</font>", deck="words", tags=["es", "food"])
    anki.db.execute("update notes set guid = 'word-17'")
    assert "1 note from Anki went out as new" in send(cli, fresh, "words", db=("--db", old))
    assert "word-17" not in fresh.db.list("select guid from notes")
    assert " 0 added" in cli("--db", old, "import", package(anki)).out
    assert "went out as new" not in send(cli, fresh, "words", db=("--db", old))
    assert held(anki)["notes"][0] in held(fresh)["notes"]


def test_ankis_guids_are_told_from_ids_that_people_write(anki, collection, path):
    made = [anki.new_note(anki.models.by_name("Basic")).guid for _ in range(300)]
    assert sum(map(guids.looks_like_ankis, made)) > 280  # the rest are short, or look like words
    assert guids.looks_like_ankis("f]Zq:3,x9&#1")
    written = ("knn-vote-1", "MyCardOne", "ML_ch2_q10", "question12", "Q1", "0a1b2c3d4e5f6")
    bundled = [guid for (guid,) in sql(path, "select guid from notes")]
    assert not any(map(guids.looks_like_ankis, [*written, *bundled]))


def test_our_own_note_is_still_ours_after_a_visit_to_anki(anki, cli, collection):
    add(collection, Content("Old $x$?", "a"))
    send(cli, anki, "Own")
    bring_in(collection, package(anki))
    edit(collection, "Old", front="New $y$?")
    send(cli, anki, "Own")
    assert [each[:2] for each in fields(anki)] == [[r"New \(y\)?", "a"]]
    with open_collection(Path("other.db")) as other:
        bring_in(other, package(anki))
        assert own_cards(other)[0].content.front == "New $y$?"


def test_an_edit_that_has_arrived_gives_way_to_a_later_one_in_anki(anki, cli, collection):
    (card,) = note(anki, "Basic", "Square", "a")
    anki.db.execute("update notes set mod = 1")
    bring_in(collection, package(anki))
    edit(collection, "Square", back="$x^2$")
    send(cli, anki)
    assert bring_in(collection, package(anki)).skipped == []
    changed = anki.get_card(card).note()
    changed["Back"] = "later"
    anki.update_note(changed)
    bring_in(collection, package(anki))
    assert own_cards(collection)[0].content.back == "later"


def test_damaged_settings_are_refused_or_read_and_can_be_sent_back(anki, collection):
    note(anki, "Basic", "a", "b", deck="Theirs")
    with zipfile.ZipFile(file := package(anki)) as packed:
        sound = zstandard.ZstdDecompressor().stream_reader(packed.read(MEMBER)).read()
    columns = [(table, "config") for table in ("notetypes", "fields", "templates", "deck_config")]
    random, refused = Random(0), 0
    for table, column in [*columns, ("decks", "kind")] * 4:
        Path("damaged").write_bytes(sound)
        with closing(sqlite3.connect("damaged")) as database, database:
            database.create_collation("unicase", lambda a, b: (a > b) - (a < b))
            blob = bytearray(database.execute(f"select {column} from {table}").fetchone()[0])
            blob[random.randrange(len(blob))] = random.randrange(256)
            database.execute(f"update {table} set {column} = ?", (bytes(blob),))
        repack(file, lambda old: old | {MEMBER: zstandard.compress(Path("damaged").read_bytes())})
        try:
            bring_in(collection, file)
        except FileError:
            refused += 1
        else:
            scope = Scope(collection.find_deck("Theirs"))
            assert exporting.export(collection, "cards", scope, None, Path("back.apkg"))
    assert 0 < refused < 20


def test_a_section_for_one_card_is_hidden_from_the_others_in_anki(anki, cli, collection):
    front = (
        "Both\n{{#c1}}\nPeru: {{c1::Lima}}\n{{/c1}}\n{{#c2}}\nLima lies in {{c2::Peru}}\n{{/c2}}"
    )
    add(collection, Content(front, "", NoteType.CLOZE))
    send(cli, anki, "Own")
    cards = sorted(map(anki.get_card, anki.find_cards("Lima")), key=lambda card: card.ord)
    shown = [html_reader.read(card.question(), number=card.ord + 1).text for card in cards]
    assert shown == ["Both\nPeru: [...]", "Both\nLima lies in [...]"]
