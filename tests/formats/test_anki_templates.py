"""Cards show what the real anki library shows for them."""

from random import Random

import pytest

from studyknn.markup.faces import faces, is_typed, typed_rightly
from studyknn.model.cards import Rating
from studyknn.services.study.review import start_review
from tests.formats.anki_generated import Generator
from tests.formats.anki_oracle import differences, pairs, their_words
from tests.formats.support import bring_in, own_cards
from tests.formats.test_anki_packages import note, package

RULE = "<hr id=answer>"
CLOZE = "{{cloze:A}}"


def add_type(anki, *templates, css="", fields="ABC"):
    is_cloze = "cloze:" in templates[0][0]
    model = anki.models.new("Custom") | {"type": int(is_cloze), "css": css}
    for name in fields:
        anki.models.add_field(model, anki.models.new_field(name))
    for number, (question, answer) in enumerate(templates):
        template = anki.models.new_template(str(number)) | {"qfmt": question, "afmt": answer}
        anki.models.add_template(model, template)
    anki.models.add(model)


def imported(anki, collection, question, answer, fields, css=""):
    add_type(anki, (question, answer), css=css)
    note(anki, "Custom", *fields)
    bring_in(collection, package(anki))
    return own_cards(collection)


def shown(cards):
    return [faces(card.content, card.ordinal)[::2] for card in cards]


def test_generated_notes_have_the_words_that_anki_shows(anki, collection):
    Generator(Random(14)).fill(anki, type_count=60, notes_each=3)
    bring_in(collection, package(anki))
    compared = 0
    for theirs, ours in pairs(anki, own_cards(collection)):
        question = theirs.render_output().question_text
        # Anki has its own words, with a link to its manual, for a card that it calls empty.
        if their_words(question) and "docs.ankiweb.net" not in question:
            assert not ours.suspended
            assert not differences(theirs, ours), (theirs.template(), theirs.note().fields)
            compared += 1
    assert compared > 200


@pytest.mark.parametrize(
    ("question", "answer", "fields", "expected"),
    [
        (
            CLOZE + "<br>{{cloze:B}}",
            CLOZE + "<br>{{cloze:B}}<br>{{C}}",
            ["Lasso uses {{c1::L1}}", "{{c2::Lasso uses L1}}", "sparse"],
            [("Lasso uses […]", "sparse"), ("[…]", "sparse")],
        ),
        (
            CLOZE + "{{#c2}} {{B}}{{/c2}}",
            CLOZE + "{{^c2}}<br>{{C}}{{/c2}}",
            ["{{c1::one}} {{c2::two}}", "one again", "more"],
            [("[…] two", "more"), ("one […] one again", "")],
        ),
        (
            CLOZE,
            CLOZE + "<br>{{cloze:B}}",
            ["{{c1::a}} {{c2::b}}", "as {{c2::why}}"],
            [("[…] b", ""), ("a […]", "as why")],
        ),
        (CLOZE, CLOZE, ["p is in {{c1::[0,1)::range}}"], [("p is in [range]", "")]),
        (CLOZE, CLOZE, ["{{c1::np:&#58;dot}} it"], [("[…] it", "")]),
        (CLOZE, CLOZE, [r"{{c1::\(e^{x^{2}}\)}} {{c1::a[::2]}}."], [("[…] […].", "")]),
        (
            "<div hidden>" + CLOZE + "</div><script>draw()</script>{{B}}",
            CLOZE,
            ["a {{c1::b}}", "title"],
            [("a […]", "a b")],
        ),
        ("{{A}}", "{{A}}<br>{{B}}" + RULE + "{{C}}", ["q", "a", "c"], [("q", "a\nc")]),
        ("{{A}}", "{{B}}" + RULE + "{{FrontSide}}", ["x<br>y", "y"], [("x\ny", "y")]),
        ("Say:<br>{{A}}", "<b>{{A}}</b>" + RULE + "{{B}}", ["q", "a"], [("Say:\nq", "a")]),
        ("{{A}}<!--{{type:B}}-->", "<!--{{#C}}-->{{B}}<!--{{/C}}-->", ["q", "a"], [("q", "a")]),
        ("{{=<% %>=}}<%A%>", "{{=<% %>=}}<%B%>", ["q", "a"], [("q", "a")]),
        ("{{A}}{{tts en_US:C}}", "{{tts en_US:B}}", ["q", "said", "c"], [("q", "said")]),
        (
            "{{A}}",
            "{{furigana:B}}",
            ["q", "山[やま] x[sound:y.mp3]"],
            [("q", "山(やま) x![](y.mp3)")],
        ),
        (
            "{{A}}<details><summary>Tip</summary>{{C}}</details>",
            "{{FrontSide}}" + RULE + "{{B}}",
            ["q", "a", "tip"],
            [("q\nTip", "a\n\ntip")],
        ),
        (
            "{{A}}<p class=later>{{B}}</p><style>.later {display: none}</style>",
            "{{FrontSide}}<style>p.later {display: block}</style>",
            ["q", "a"],
            [("q", "a")],
        ),
    ],
)
def test_each_card_shows_its_own_question_and_what_the_answer_adds(
    anki, collection, question, answer, fields, expected
):
    assert shown(imported(anki, collection, question, answer, fields)) == expected


@pytest.mark.parametrize(
    ("css", "question"),
    [
        (".x {display: none}", "q"),
        (".x {color: transparent} .x:hover {color: black}", "q"),
        (".card1 .x {opacity: 0}", "q"),
        (".card2 .x {display: none}", "q\na"),
        (".mobile .x, .x::after {display: none}", "q\na"),
        ("div.x {display: block} .x {display: none}", "q\na"),
        ("div.x {display: block} .x {display: none !important}", "q"),
        ("@media (max-width: 400px) {.x {display: none}}", "q\na"),
        ("@keyframes in {from {opacity: 0}} .x {color: rgb(0, 0, 0)}", "q\na"),
    ],
)
def test_the_note_types_style_decides_what_the_question_hides(anki, collection, css, question):
    templates = "{{A}}<div class=x>{{B}}</div>", "{{FrontSide}}" + RULE + "{{B}}"
    assert shown(imported(anki, collection, *templates, ["q", "a"], css)) == [(question, "a")]


def test_a_style_can_hide_the_deletions_that_are_not_asked(anki, collection):
    css = ".cloze-inactive {visibility: hidden}"
    cards = imported(anki, collection, CLOZE, CLOZE, ["{{c1::a}} or {{c2::b}}"], css)
    assert shown(cards) == [("[…] or", ""), ("or […]", "")]


@pytest.mark.parametrize(
    ("question", "fields", "right", "wrong"),
    [
        ("{{A}}{{type:B}}", ["q", "naïve"], ["Naïve"], ["naive"]),
        ("{{A}}{{type:nc:B}}", ["q", "naïve ≠"], ["naive ≠", "naïve !="], ["naive ="]),
        ("{{A}}{{type:B}}", ["q", "one<br><br>two[sound:s.mp3]"], ["one two"], ["one"]),
        (CLOZE + "{{type:cloze:A}}", ["{{c1::a::h}} {{c2::x}} {{c1::b}}"], ["a, b"], ["a", "x"]),
        (CLOZE + "{{type:cloze:A}}", ["{{c1::a}} {{c1::a}}"], ["a"], ["b"]),
        (CLOZE + "{{cloze:B}}{{type:cloze:B}}", ["{{c1::a}}", "{{c1::b}}"], ["b"], ["a"]),
        (CLOZE + "{{type:B}}", ["{{c1::a}}", "b"], ["b"], ["a"]),
    ],
)
def test_each_way_of_typing_is_kept(anki, collection, question, fields, right, wrong):
    card = imported(anki, collection, question, question, fields)[0]
    assert is_typed(card.content, 0)
    assert "type" not in "".join(faces(card.content, 0))
    assert [each for each in right + wrong if typed_rightly(each, card.content)] == right


def test_a_typed_cloze_is_marked_by_its_own_deletion(anki, collection):
    imported(anki, collection, CLOZE + "{{type:cloze:A}}", CLOZE, ["k is {{c2::odd}}"])
    review = start_review(collection, collection.find_deck("Theirs"))
    review.next()
    review.reveal("odd")
    assert review.default_grade is Rating.GOOD


def test_sections_and_typing_survive_a_markdown_export(anki, cli, collection):
    question = CLOZE + "{{cloze:B}}{{type:cloze:A}}"
    imported(anki, collection, question, question, ["x {{c1::a}}", "y {{c2::b}}"])
    cli("export", "cards", "Theirs", "-o", "theirs.md")
    assert bring_in(collection, "theirs.md").unchanged == 2


def test_the_add_ons_image_occlusion_is_suspended_like_ankis_own(anki, collection):
    side = '<div id="io-overlay">{{A}}</div><div id="io-original">{{B}}</div>'
    add_type(anki, (side, side))
    note(anki, "Custom", '<img src="mask.svg">', '<img src="cell.png">')
    report = bring_in(collection, package(anki))
    assert [card.suspended for card in own_cards(collection)] == [True]
    assert "image occlusion" in report.remarks[0]
