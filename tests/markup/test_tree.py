"""Lists and tables, in the terminal and in HTML."""

import re
from base64 import b64encode
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from studyknn.formats.anki.html_writer import to_html
from studyknn.markup import spans, tree
from studyknn.model.notes import Content, NoteType
from studyknn.pages.card_html import card_html
from tests.markup.test_card_text import shown
from tests.support import add

TABLE = "| Metric | p |\n|---|--:|\n| Manhattan | 1 |\n| **Chebyshev** | 100 |"


@pytest.mark.parametrize(
    "text",
    [
        "Steps:\n3. c\n3. d\n\n\n\n7) e\nafter",
        "- a\n    - b\n\n      c\n         d\n  e\nf",
        "1. a\n  - b\n-      c\n\n",
        "a) one\n   ii. two\n• three",
        "x = a\n  + b\n  - c",
        "* * *\n- - -\n-\n42.\n---\n===",
        "# no heading\n> no quote\n    no code\n[no](link) <b>&amp;</b>",
        "|P(A|B)|0.3|\n|-|-|",
        "| event | p |\n|---|---|\n|P(A|B)|0.3|",
        "| a | b |\n|---|---|\n| 1 |",
        "|x|\n---\n|y|",
        "\n".join(" " * 2 * depth + "- a" for depth in range(20)),
    ],
)
def test_lists_and_what_is_no_table_are_shown_as_typed(text):
    assert shown(Content(text)).rstrip() == text.rstrip()


def test_an_item_wraps_under_its_own_text():
    assert shown(
        Content("10. one two three\n    - four five six\nseven eight nine ten"), width=16
    ) == ("10. one two\n    three\n    - four five\n      six\nseven eight nine\nten")


def test_an_item_may_hold_a_listing():
    text = "1. Run\n   ```python\n   if a:\n       *b, c*\n   ```\n2. Stop"
    assert shown(Content(text)) == "1. Run\n    if a:\n        *b, c*\n2. Stop"


def test_a_table_is_aligned_and_ends_at_the_first_line_that_is_no_row():
    assert shown(Content(f"Above\n{TABLE}\nBelow")).splitlines() == [
        "Above",
        "Metric       p",
        "─────────  ───",
        "Manhattan    1",
        "Chebyshev  100",
        "Below",
    ]


def test_a_bar_in_a_formula_in_code_or_escaped_divides_no_cell():
    text = "a | b | c\n-|-|-\n$|x|$ | `x|y` | P(A\\|B)"
    assert shown(Content(text)).splitlines()[2].split() == ["|x|", "x|y", "P(A|B)"]


def test_a_deletion_in_a_cell_is_hidden_and_its_length_with_it():
    content = Content(TABLE.replace("100", "{{c1::infinity}}"), type=NoteType.CLOZE)
    assert shown(content).splitlines()[-1] == "Chebyshev  […]"


@pytest.mark.parametrize("width", [4, 12, 30, 78])
def test_a_table_too_wide_for_the_window_loses_nothing(width):
    text = "|" * 10 + "\n" + "|-" * 9 + "|\n" + "".join(f"|{each * 11}" for each in "abcdefghi")
    lines = shown(Content(text), width=width)
    assert Counter(re.findall("[a-z]", lines)) == dict.fromkeys("abcdefghi", 11)


def test_escaped_text_is_no_table():
    assert shown(Content(spans.escaped(TABLE))) == TABLE


def test_html_has_real_lists_and_tables():
    page = LexborHTMLParser(card_html(f"3. *a*\n   - <b>\n7. $x^2$\n{TABLE}"))
    assert [each.attributes["value"] for each in page.css("ol > li")] == ["3", "7"]
    assert [each.text() for each in page.css("li i, li li")] == ["a", "<b>"]
    assert page.css_first("li math msup").text() == "x2"
    assert [each.text() for each in page.css("th, td b")] == ["Metric", "p", "Chebyshev"]


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("df$x+df$y", "df$x+df$y"),
        ("- 3", "- 3"),
        ("A. x\nB. *y*", "A. x<br>B. <i>y</i>"),
        (
            "{{c1::**a**::hint}} *{{c2::b {{c3::c}}}}*",
            "{{c1::<b>a</b>::hint}} <i>{{c2::b {{c3::c}}}}</i>",
        ),
        ("• {{c1::a}}\n• b", "<ul><li>{{c1::a}}</li><li>b</li></ul>"),
        ("- {{c1::a\n- b}}", "- {{c1::a<br>- b}}"),
    ],
)
def test_ankis_fields(text, field):
    assert to_html(text, str, deletions=True) == field


def test_no_text_loses_a_letter_or_changes_their_order():
    random = Random(14)
    signs = [*"\n\n\n\n||  \t*`\\-:\r\u00a0", "\n- ", "\n  ", "\n12. ", "\n-|-\n", "\n|-|\n", "**"]
    signs += ["\n  ```\n", "\n   + ", *"αβγδεζηθ"]
    for round_ in range(2500):
        text = "".join(random.choices(signs, k=random.randint(1, 24)))
        letters = re.findall("[α-θ]", text)
        assert re.findall("[α-θ]", card_html(text)) == letters
        assert re.findall("[α-θ]", to_html(text, str)) == letters
        if round_ % 5 == 0:
            assert re.findall("[α-θ]", shown(Content(text), width=200)) == letters


def test_a_text_past_the_limit_is_only_lines():
    kinds = {type(each) for each in tree.parse("- a\n" * tree.MAX_LINES)}
    assert kinds == {tree.Line}


def test_all_that_the_manual_calls_safe_is():
    manual = (Path(__file__).parents[2] / "docs" / "cards.md").read_text("utf-8")
    safe = re.findall("`(.+?)`", re.search(r"(?s)shown as written, (.+?) are safe", manual)[1])
    assert len(safe) > 10
    for text in [*safe, "\n".join(f"- {each}" for each in safe)]:
        assert shown(Content(text)) == text
        for written in (card_html(text), to_html(text, str)):
            assert all(each in LexborHTMLParser(written).text() for each in safe if each in text)


def test_a_worksheet_renders_a_cards_own_text(collection, path, cli):
    question = r"What is $\frac{{{a}}}{2}$ in **bold**, `code` and df$x+df$y <i>?"
    formula = Content(question, "a = 7..7\nanswer = a/2", NoteType.SKILL, kind="formula")
    choice = Content(f"Which?\n{TABLE}", "- [x] $x^2$\n  *Why*.\n- [ ] <u>", NoteType.CHOICE)
    add(collection, formula, choice)
    command = ("--db", path, "worksheet", "--deck", "Own", "--count", "2", "-o")
    assert cli(*command, "sheet.html").code == cli(*command, "sheet.md").code == 0
    page = LexborHTMLParser(Path("sheet.html").read_text("utf-8"))
    found = {each.text() for each in page.css("mfrac, msup, code, .card b, .card i, .card u")}
    assert found == {"72", "x2", "code", "bold", "Chebyshev", "Why"}
    assert "df$x+df$y <i>?" in page.text()
    assert "What is 7/2 in bold, code and df$x+df$y" in Path("sheet.md").read_text("utf-8")


def test_a_worksheet_holds_a_cards_pictures(path, cli):
    Image.new("RGB", (9, 9)).save("a.png")
    deck = "<!-- type: choice -->\nQ: Which? ![](a.png)\nA:\n- [x] ![](a.png)\n- [ ] ![](gone.png)"
    Path("own.md").write_text(deck)
    cli("--db", path, "import", "own.md")
    command = ("--db", path, "worksheet", "--deck", "own", "--count", "1", "-o")
    assert cli(*command, "sheet.html").code == cli(*command, "sheet.md").code == 0
    page = LexborHTMLParser(Path("sheet.html").read_text("utf-8"))
    source = "data:image/png;base64," + b64encode(Path("a.png").read_bytes()).decode()
    assert [each.attributes["src"] for each in page.css("img")] == [source] * 3
    assert "[image: gone.png]" in page.text()
    assert r"Which? \[image: a.png\]" in Path("sheet.md").read_text("utf-8")
