"""Notes that an earlier release read wrongly are put right by importing their package again."""

import pytest

from studyknn.formats.anki import note_types
from studyknn.formats.anki.note_types import Converted
from studyknn.markup.faces import faces
from studyknn.model.notes import Content, NoteType
from tests.formats.support import bring_in, own_cards
from tests.formats.test_anki_packages import answered, note, package
from tests.formats.test_anki_templates import RULE, add_type
from tests.support import dump, sql, study

BOTH = "{{cloze:A}}<br>{{cloze:B}}"
TWO_CLOZE_FIELDS = (
    [(BOTH, BOTH)],
    ["k is {{c1::odd}}", "{{c2::k is odd}}"],
    [("", Content("k is {{c1::odd}}\n{{c2::k is odd}}", "", NoteType.CLOZE), {0: 0, 1: 1})],
    [("k is […]", ""), ("[…]", "")],
)
ABOVE_THE_RULE = (
    [("{{A}}", "{{A}}<br>{{C}}" + RULE + "{{B}}"), ("{{B}}", "{{A}}")],
    ["a", "b", "c"],
    [("", Content("a", "b", NoteType.REVERSED), {0: 0, 1: 1})],
    [("a", "c\nb"), ("b", "a")],
)
HIDDEN_BY_THE_STYLE = (
    [("{{A}}", "{{B}}"), ("{{B}}<p class=off>{{C}}</p>", "{{A}}")],
    ["a", "b", "c"],
    [("", Content("a", "b"), {0: 0}), ("#1", Content("b\nc", "a"), {1: 0})],
    [("a", "b"), ("b", "a")],
)


def import_as_before(anki, collection, path, monkeypatch, notes):
    with monkeypatch.context() as earlier:
        earlier.setattr(note_types, "convert", lambda *_: [Converted(*each) for each in notes])
        bring_in(collection, package(anki))
    for table in ("anki_cards", "anki_links"):  # it kept nothing of Anki's
        sql(path, f"delete from {table}")


@pytest.mark.parametrize(
    ("templates", "fields", "before", "expected"),
    [TWO_CLOZE_FIELDS, ABOVE_THE_RULE, HIDDEN_BY_THE_STYLE],
)
def test_each_card_is_put_right_and_keeps_its_history(
    anki, collection, path, time, monkeypatch, templates, fields, before, expected
):
    add_type(anki, *templates, css=".off {display: none}")
    for hour, card in enumerate(note(anki, "Custom", *fields), 10):
        answered(anki, card, f"2024-01-01 {hour}:00", kind=0)
    anki.db.execute("update cards set type = 2, queue = 2, ivl = 3, due = -2000, reps = 1")
    import_as_before(anki, collection, path, monkeypatch, before)
    for _ in range(2):  # siblings come on different days
        study(collection, time, collection.find_deck("Theirs"))
        time.advance(days=1)
    old, log = own_cards(collection), sql(path, "select * from log")
    assert [card.schedule.answers for card in old] == [2, 2]

    report = bring_in(collection, "theirs.apkg")
    new = own_cards(collection)
    assert [faces(card.content, card.ordinal)[::2] for card in new] == expected
    assert [(card.id, card.schedule) for card in new] == [(card.id, card.schedule) for card in old]
    assert sql(path, "select * from log") == log
    assert not [each for each in report.remarks if "No longer" in each]
    mended = dump(path)
    assert bring_in(collection, "theirs.apkg").unchanged == 2
    assert dump(path) == mended


def test_an_image_occlusion_that_was_left_in_use_is_suspended(anki, collection, path, monkeypatch):
    add_type(
        anki,
        ("{{Image}}{{Question Mask}}", "{{Image}}"),
        fields=["Image", "Question Mask", "Answer Mask"],
    )
    note(anki, "Custom", '<img src="cell.png">', '<img src="mask.svg">')
    before = [("", Content("![](cell.png)![](mask.svg)", "![](cell.png)"), {0: 0})]
    import_as_before(anki, collection, path, monkeypatch, before)
    bring_in(collection, "theirs.apkg")
    assert [card.suspended for card in own_cards(collection)] == [True]
