"""Anki's text files, as it exports them and as people write and save them."""

from random import Random

import pytest
from anki._backend import RustBackend, Translations
from anki.lang import langs

from studyknn.formats.anki import text_reader
from studyknn.formats.anki.stock_names import Stock, stock
from studyknn.markup import spans
from studyknn.markup.faces import faces
from studyknn.model.errors import FileError


def read(text):
    return text_reader.read(text, "a.txt", "File", None)


def cards(text):
    return [(*note.content[:2], note.content.tags, note.deck) for note in read(text).notes]


@pytest.mark.parametrize(
    "text",
    [
        "#separator:Comma,,\n#deck:Trees,,\n#tags:t,,\n,,\nq,a,\n",
        '"#separator:Comma",""\n"",""\n"#deck:Trees",""\n"#tags:t",""\n"q","a"\n',
        '#separator:;;\n"#deck:Trees";\n#tags:t;\nq;a\n',
        "#separator:tab\t\n# mine\n\n#deck column:1\t\n#tags column:4\nTrees\tq\ta\tt\n",
        "#separator:tab;\n#deck:Trees;\n#tags:t;\nq;a\n",
        "#separator:pipe\n#columns:Tags|Back|Deck|Front\nt|a|Trees|q\n",
        "#columns:Rückseite;Vorderseite;Tags\n#deck:Trees\na;q;t\n",
        "#separator:tab\n#columns:Answer\tWord\tLabels\n#tags column:3\n#deck:Trees\na\tq\tt\n",
    ],
)
def test_a_header_is_read_however_it_was_saved(text):
    assert cards(text) == [("q", "a", ("t",), "Trees")]
    assert not read(text).skipped


def test_a_row_that_anki_takes_for_a_comment_is_reported():
    parsed = read(
        '#separator:tab\n# of trees?\t100\n5" disk\tsmall\n# only a remark\n#bits\t8\n'
        '"# of leaves?"\t"two\n# or more"\n'
    )
    assert [note.content[:2] for note in parsed.notes] == [
        ('5" disk', "small"),
        ("# of leaves?", "two\n# or more"),
    ]
    assert [(each.line, "starts with #" in each.reason) for each in parsed.skipped] == [
        (2, True),
        (5, True),
    ]
    assert [note.line for note in parsed.notes] == [3, 6]


def test_rows_that_were_saved_with_another_separator_are_refused():
    with pytest.raises(FileError, match="line 2: most rows hold another separator"):
        read("#separator:comma\nmean;average\nmode;the commonest, or peak\nsd;spread\n")


def test_a_guid_may_start_with_a_hash():
    (note,) = read("#separator:tab\n#guid column:1\n#a1b2c3d4e\tq\ta\n").notes
    assert note.guid == "#a1b2c3d4e"


@pytest.mark.parametrize(
    ("html", "cell", "shown"),
    [
        ("", "a <b>bold</b> x&lt;y", "a bold x<y"),
        ("", "List<int> if a<b and c>d", "List<int> if a<b and c>d"),
        ("#html:false\n", "<b>x</b> &lt;", "<b>x</b> &lt;"),
        ("#html:false\n", '"if x:\n    $y$ *z*"', "if x:\n    $y$ *z*"),
        ("#html:true\n", "{{c1::np:&#58;dot}} $a$", "[…] $a$"),
    ],
)
def test_html_is_recognised_and_plain_text_shows_as_written(html, cell, shown):
    (note,) = read(f"#separator:tab\n{html}{cell}\tback\n").notes
    assert spans.plain(faces(note.content, 0).question) == shown


# The library fails to load Persian, and has only one of the three names in Lojban.
@pytest.mark.parametrize("code", [code for _, code in langs if code not in ("fa_IR", "jbo_EN")])
def test_ankis_own_note_types_are_known_in_each_of_its_languages(code):
    backend = RustBackend(langs=[code.replace("_", "-")])
    words = Translations(lambda: backend)
    names = (
        words.notetypes_basic_name(),
        words.notetypes_basic_optional_reversed_name(),
        words.notetypes_basic_type_answer_name(),
        words.notetypes_basic_reversed_name(),
    )
    assert list(map(stock, names)) == list(Stock)


def test_any_text_is_read_or_refused():
    random = Random(5)
    parts = ["#separator:", "#columns:", "#html:true", "#guid column:", "#notetype:", "tab", "Back"]
    parts += ["1", "#", '"', "\n", "\n", "\t", "\t", ",", ";", "]", "^", "{{c1::", "}}", "<b>", "q"]
    read_at_all = 0
    for _ in range(1500):
        text = "#tags:t\n" + "".join(random.choices(parts, k=random.randint(0, 16)))
        try:
            notes = read(text).notes
        except FileError:
            continue
        assert all(note.content.front for note in notes)
        read_at_all += bool(notes)
    assert read_at_all > 200


@pytest.mark.parametrize(
    ("field", "stored"),
    [
        ("cor(df$a, df$b) costs $5", "cor(df$a, df$b) costs $5"),
        ("{{c1::$5}} or {{c2::$6}}", "{{c1::$5}} or {{c2::$6}}"),
        ("swap $a and b$", r"swap \$a and b\$"),
        ("${{c1:: 5}} or x$", r"\${{c1:: 5}} or x\$"),  # a formula once the space is hidden
        (r"a \$ sign", r"a \\$ sign"),
    ],
)
def test_dollars_are_escaped_only_where_they_would_be_misread(field, stored):
    assert cards(f"#separator:tab\n{field}\t$1\n")[0][:2] == (stored, "$1")
