import contextlib
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studyknn.formats import markdown, prose
from studyknn.formats.anki import styles
from studyknn.formats.anki.sides import Template, of_card
from studyknn.markup.faces import faces
from studyknn.model.errors import FileError
from studyknn.model.transfer import MAX_FIELD_LENGTH
from tests.formats.support import bring_in, own_cards, sides
from tests.support import dump

TWO = [("café", "1"), ("b", "2")]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "train:test split,80/20\nk,5", [("train:test split", "80/20"), ("k", "5")]),
        ("a.txt", "train:test split,80/20\nk,5", [("train:test split", "80/20"), ("k", "5")]),
        ("a.csv", 'a,"x;"\nb,"y;"', [("a", "x;"), ("b", "y;")]),
        (
            "a.txt",
            "mean of 1, 2, 3\t2\nmean of 2, 4, 6\t4",
            [("mean of 1, 2, 3", "2"), ("mean of 2, 4, 6", "4")],
        ),
        ("a.csv", "half;0,5\nquarter;0,25", [("half", "0,5"), ("quarter", "0,25")]),
        ("a.csv", "a,x; y\nb,z\nc,w", [("a", "x; y"), ("b", "z"), ("c", "w")]),
        ("a.csv", "P(A|B),given B\nk,5", [("P(A|B)", "given B"), ("k", "5")]),
        ("a.csv", 'ANSWER,Term\r\n"two\r\nlines ""q""",a\r\n', [("a", 'two\nlines "q"')]),
        ("a.csv", "My cards\n\nfront;back\ncafé;1\n;\nb;2\n", TWO),
        (
            "a.csv",
            "By the sign of w·x: +1 if positive,−1 if negative",
            [("By the sign of w·x: +1 if positive", "−1 if negative")],
        ),
        ("a.csv", "```csv\ncafé,1\nb,2\n```\n", TWO),
        ("a.txt", "A title\n#separator:comma\ncafé,1\nb,2", TWO),
        ("a.csv", "café|1\nb|2".encode("cp1252"), TWO),
        ("a.txt", "café\t1\r\nb\t2".encode("utf-16"), TWO),
        ("a.csv", "question, answer\rcafé, 1\rb, 2".encode("utf-8-sig"), TWO),
        (
            "a.tsv",
            '"Lazy" means?\tno training\nsize\t5" wide',
            [('"Lazy" means?', "no training"), ("size", '5" wide')],
        ),
        (
            "a.csv",
            "if a<b and c>d,x[::-1]\n#1 rule,NA",
            [("if a<b and c>d", "x[::-1]"), ("#1 rule", "NA")],
        ),
        ("a.json", '[{"front": "café", "back": 1}, {"back": "2", "front": "b"}]', TWO),
        (
            "a.txt",
            '#separator:Pipe\n#html:true\n# a comment\n"#a<br>b"|1&nbsp;&lt; 2<script>x</script>',
            [("#a\nb", "1 < 2")],
        ),
        (
            "a.txt",
            "Title\n\nQuestion 1\n\nWhy?\n\nAnswer 1\n\n1. x\n   ↓\n\ny\nQuestion 2: "
            "How?\nAnswer 2: So.",
            [("Why?", "1. x\n   ↓\n\ny"), ("How?", "So.")],
        ),
        (
            "a.txt",
            "Notes\nWhat is k?\nA count, often odd\n- why? ties\nExplain "
            "LSH\nHashing\nWhere:\nnear",
            [
                ("What is k?", "A count, often odd\n- why? ties"),
                ("Explain LSH", "Hashing\nWhere:\nnear"),
            ],
        ),
        (
            "a.md",
            "# One\nprose\nQ: a\nA: b\n<!-- note\nQ: no -->\n\n# Two\nprose\nQ:\nc\n\nA:\n```\nQ: "
            "d\n---\n```\n---\nprose",
            [("a", "b"), ("c", "```\nQ: d\n---\n```")],
        ),
        (
            "a.md",
            "Q: a\nA: b\n\n### Detail\nkept\n\n## Next\nQ: c\nA: d",
            [("a", "b\n\n### Detail\nkept"), ("c", "d")],
        ),
    ],
)
def test_files_as_people_save_them(collection, name, content, expected):
    bring_in(collection, name, content)
    assert sides(collection) == expected
    again = bring_in(collection, name)
    assert (again.added, again.updated, again.unchanged) == (0, 0, len(expected))


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        (r"C: $\sqrt[3]{8}$ is [2]", [r"$\sqrt[3]{8}$ is […]"]),
        (r"C: $a = [b]$, \[c\] and [x[i]]", ["$a = […]$, [c] and x[i]", "$a = b$, [c] and […]"]),
        ("C: [std::vector] ![](a.png)", ["[…] ![](a.png)"]),
        ("C: {{c1::a::hint}} x[0]", ["[hint] x[0]"]),
    ],
)
def test_cloze_brackets(collection, text, questions):
    bring_in(collection, "a.md", text)
    assert [
        faces(card.content, card.ordinal).question for card in own_cards(collection)
    ] == questions


def test_options_for_a_custom_separator_an_encoding_and_a_deck(collection):
    bring_in(
        collection,
        "q.txt",
        "да - yes - sure\nнет - no".encode("koi8-r"),
        separator=" - ",
        encoding="koi8-r",
        deck="Words",
    )
    assert sides(collection) == [("да", "yes - sure"), ("нет", "no")]
    assert own_cards(collection)[0].deck == "Words"


def test_anki_text_gives_types_decks_tags_and_guids(collection):
    head = (
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags "
        "column:6\n"
    )
    rows = (
        "g1\tBasic (and reversed card)\tA::B\tone\ttwo\tx y\ng2\tCloze\tA\t{{c1::p}} "
        "{{c2::q}}\textra\t\n"
    )
    assert bring_in(collection, "a.txt", head + rows).added == 4
    first, *_, last = own_cards(collection)
    assert (first.deck, first.guid, first.content.type, first.content.tags) == (
        "A::B",
        "g1",
        "reversed",
        ("x", "y"),
    )
    assert (last.content.type, last.content.back) == ("cloze", "extra")
    assert bring_in(collection, "other.txt", head + rows.replace("one", "uno")).updated == 2


def test_a_spreadsheet_is_read_as_its_cells_show(collection):
    book = openpyxl.Workbook()
    for row in (
        [],
        [None, "Week 1"],
        [None, "Topic", "Answer", "Question", "Tags"],
        [None, "KNN notes", 5, "k?", "a, b"],
        [None, None, 0.25, "p?"],
    ):
        book.active.append(row)
    book.save("a.xlsx")
    report = bring_in(collection, "a.xlsx")
    assert [
        (card.deck, *card.content[:2], card.content.tags) for card in own_cards(collection)
    ] == [("KNN notes", "k?", "5", ("a", "b")), ("a", "p?", "0.25", ())]
    assert [each.line for each in report.skipped] == [2]


def test_nothing_is_dropped_without_a_word(collection):
    report = "\n".join(
        bring_in(collection, "a.csv", "front,back,source\na,1,x\n,2,\na,1,\na,3,\nb,1,\n").lines()
    )
    assert sides(collection) == [("a", "1"), ("a", "3"), ("b", "1")]
    assert all(
        each in report
        for each in ("line 3: it has no question", "line 4: it repeats line 2", "column source")
    )


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.md", "Q: a\nA: b\n\nQ: cut", 'a.md, line 4: this question has no "A:"'),
        ("a.md", "Q: a\nA: b\nA: c", "line 3"),
        ("a.md", "Q: a\nA: ```\ncode", "line 2: this code fence"),
        ("a.md", "C: nothing hidden", "line 1"),
        ("a.md", "<!-- id: x -->\nQ: a\nA: b\n<!-- id: x -->\nQ: c\nA: d", "line 5: the id"),
        ("a.md", "Q: a\nA: b\nQ: c\nA:\n!figure knn k=0", "line 3"),
        ("a.md", "<!-- skill: nope -->\nQ: a\nA: b", "no kind"),
        ("a.md", "Q: a\nA: " + "x" * (MAX_FIELD_LENGTH + 1), "limit"),
        ("a.csv", 'a,b\nc,"cut', "line 2: a quotation is never closed"),
        ("a.csv", "one\ntwo", "--separator"),
        ("a.csv", "card_id,review_rating,review_time\n1,3,5", "review log"),
        ("a.txt", "#separator:tab\na;b", "line 2: no row holds the separator"),
        ("a.csv", "", "no cards"),
        ("a.txt", "Question 1\na\nAnswer 1\nb\nQuestion 2\nc", "line 5"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00", "UTF-8"),
        ("a.json", '[{"front": "a",', "line 1"),
        ("a.xlsx", b"PK\x03\x04cut", "damaged"),
        ("a.apkg", b"PK\x03\x04cut", "damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_names_the_line_and_the_cause_and_changes_nothing(
    cli, path, name, content, words
):
    before = dump(path)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert cli("import", name).refused(name, words)
    assert dump(path) == before


def test_unmarked_notes_are_saved_only_with_a_yes(cli, path):
    Path("a.txt").write_text("What is k?\nA count.\n")
    before = dump(path)
    assert cli("import", "a.txt").refused("guess", "--yes")
    assert "Q: What is k?\nA: A count." in cli("import", "a.txt", "--dry-run").out
    assert dump(path) == before
    assert "1 added" in cli("import", "a.txt", "--yes").out


def test_a_folder_becomes_nested_decks_with_its_media_and_one_bad_file_stops_no_other(
    cli, collection
):
    Path("course/week 1").mkdir(parents=True)
    for name, text in {
        "week 1/a.md": "Q: ![](@/p.png)\nA: b",
        "p.png": "picture",
        "README.md": "Why?\nBecause.",
        "bad.md": "Q: cut",
        "n.md": '---\nname = "Named"\n---\nQ: c\nA: d',
    }.items():
        Path("course", name).write_text(text)
    ran = cli("import", "course")
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert "1 media file" in ran.out
    assert [card.deck for card in own_cards(collection)] == ["Named", "week 1::a"]
    Path("out").mkdir()
    cli("export", "cards", "week 1", "-o", "out/deck.md")
    assert Path("out/p.png").read_text() == "picture"


PIECES = [
    "Q:",
    "A:",
    "C:",
    "\n",
    "\n",
    "---",
    "```",
    "<!--",
    "-->",
    "# ",
    "[",
    "]",
    "\\",
    "x",
    "?",
    " ",
    "Question 1",
    "Answer 1",
    "{{",
    "}}",
    "#F",
    "/F",
    "^F",
    "F",
    "type:",
    "<b>",
    "<li>",
    "<pre>",
    "&",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_no_text_crashes_a_parser(text):
    with contextlib.suppress(FileError):
        assert all(note.content.front for note in markdown.read(text, "f", "d"))
    with contextlib.suppress(FileError):
        assert all(note.content.front for note in prose.read_numbered(text, "f", "d").notes)
    assert all(note.content.back for note in prose.read_unmarked(text, "d").notes)
    assert not {"\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"} & set(
        "".join(of_card(Template("", text, text, styles.sheet(text)), {"F": text}, 1)[:2])
    )


@pytest.mark.parametrize(
    ("last_row", "cause"),
    [('c,"open\nmore', "never closed"), ('c,"open\n', "never closed"), ('c,"a"b', "too early")],
)
def test_a_faulty_quotation_in_the_last_row_is_named_for_what_it_is(cli, last_row, cause):
    Path("a.csv").write_text(f'front,back\na,"b" \n{last_row}')
    assert cli("import", "a.csv").refused("line 3", cause)
