"""Notes as other tools and people mark them."""

import contextlib
import io
from datetime import date
from pathlib import Path
from random import Random

import pytest

from studyknn.formats import sources
from studyknn.formats.notes import choosing
from studyknn.formats.source import alone
from studyknn.markup.flat import flat
from studyknn.model.cards import State
from studyknn.model.days import to_date
from studyknn.model.errors import FileError
from studyknn.services.cards import checking
from studyknn.storage import media as media_store
from tests.formats.support import bring_in, bring_in_all, counts, own_cards, sides
from tests.support import study


def read(text, name="page.md"):
    return choosing.read(text, alone(Path(name)), like_a_table=False)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


CODE = "```\nx == y == z\n\n# Why?\na::b\n```"
DECKS = {
    "inline, among prose": (
        "#flashcards\nSome words.\n- Mode::Commonest\nMean:::Average ^abc123\n",
        [("Mode", "Commonest"), ("Mean", "Average")],
    ),
    "inline, in a callout": (
        "#flashcards\n> [!note] Terms\n> Mode::Commonest\n\n> 0::Positive\n",
        [("Mode", "Commonest"), ("> 0", "Positive")],
    ),
    "a line break in a table's cell": (
        "**Q:** Which?\n**A:**\n| a | b |\n|-|-|\n| x<br>y | `<br>` |\none<br>two\n",
        [("Which?", "| a | b |\n|-|-|\n| x y | `<br>` |\none\ntwo")],
    ),
    "numbers and hints in highlights": (
        "#flashcards\n==2;;R== has ==1;;L2;;norm== and ==1;;`for(;;)`==\n\nA ==b;;c== ==ha;;d==\n",
        [
            ("{{c2::R}} has {{c1::L2::norm}} and {{c1::`for(;;)`}}", ""),
            ("A {{c1::b::c}} {{c2::d}}", ""),
        ],
    ),
    "HTML that has a form": (
        "**Q:** Is 2<sup>k</sup>n big?\n**A:** [![b](a.png)](https://x.org)\n"
        "<pre><code>if a &lt; b:\n    $x</code></pre>\n"
        "<table><tr><th>a</th><th>b</th></tr>\n<tr><td>1</td><td>2</td></tr></table>\n",
        [
            (
                "Is 2^(k)n big?",
                "![b](a.png)\n```\nif a < b:\n    $x\n```\n| a | b |\n|---|---|\n| 1 | 2 |",
            )
        ],
    ),
    "labels in a quotation": (
        "> **Q:** Why?\n> **A:** One.\n>\n> Two.\n",
        [("Why?", "One.\n\nTwo.")],
    ),
    "inline, untagged": (
        "# Words\ndog::perro\ncat::gato\nbig house::casa grande\n",
        [("dog", "perro"), ("cat", "gato"), ("big house", "casa grande")],
    ),
    "only the question of an untagged page": (
        "We met.\nIt ==rained==.\nplace:: Oslo\n\nWhat is k?::A count\n",
        [("What is k?", "A count")],
    ),
    "code and fields beside cards": (
        "#flashcards\ncreated:: 2026-01-02\nstatus:: open\nUse std::vector. [due:: soon]\n"
        "What does std::move do?::It casts\n`a[::2]`::Every ==other==\n",
        [("What does std::move do?", "It casts"), ("`a[::2]`", "Every **other**")],
    ),
    "answers that look like code": (
        "#flashcards\nBinary search::O(log n)\nLength in Python::len(x)\nmood:: good\n"
        "Then Foo::bar() runs.\n    Foo::baz(1);\nSize::n",
        [("Binary search", "O(log n)"), ("Length in Python", "len(x)"), ("Size", "n")],
    ),
    "a space after each sign": (
        "#flashcards\ndog:: perro\ncat:: gato",
        [("dog", "perro"), ("cat", "gato")],
    ),
    "inline, with Obsidian_to_Anki's id": ("Prose.\nk::A count\n<!--ID: 1-->", [("k", "A count")]),
    "several lines": (
        f"#flashcards\n## Part\nRun\nthis\n?\n{CODE}\n<!--SR:!2026-03-05,3,250-->\nUp\n??\nDown",
        [("Run\nthis", CODE), ("Up", "Down")],
    ),
    "an end mark": ("#flashcards\nTwo?\n?\n\na\n\nb\n+++\nProse.\n", [("Two?", "a\n\nb")]),
    "highlights": (
        "---\ntags:\n  - flashcards\n---\n==$e^{x}$== is ==its slope==^[what].\n\n"
        "a == b == c\n\n==x==[^2] ==y==[^2]",
        [("{{c1::$e^{x}$}} is {{c2::its slope::what}}.", ""), ("{{c2::x}} {{c2::y}}", "")],
    ),
    "options named as our own marks": (
        "#flashcards\nPick\nA: one\nC: two\n?\nC",
        [("Pick\nA: one\nC: two", "C")],
    ),
    "START and END": (
        f"START\nBasic\nFront: Run\nBack:\n{CODE}\nTags: a\nID: 17\nEND\n"
        "START\nCloze\n{Ridge} shrinks $x_{1}$ {2:gently}\nBack Extra: L2\nEND\n"
        "See STARTI [Basic] Up? Back: Down <!--ID: 18--> ENDI here.",
        [("Run", CODE), ("{{c1::Ridge}} shrinks $x_{1}$ {{c2::gently}}", "L2"), ("Up?", "Down")],
    ),
    "#flashcard": (
        "Prose.\n\nTwo\nlines #flashcard #x\n\n\tOne\n\tanswer\n<!--ID: 5-->\nb #flashcard\nc",
        [("Two\nlines", "One\nanswer"), ("b", "c")],
    ),
    "Logseq": (
        "title:: T\n\n- Top\n\t- ## Scalers? #card #ml\n\t  collapsed:: true\n\t  :LOGBOOK:\n"
        "\t  :END:\n\t\t- [[Z score]]\n\t\t\t- mean 0\n\t\t-\n\t\t- range\n\t- Other\n"
        "- {{cloze $a^{2}$}} and {{cloze b\\\\letter}} [[card]]\n- A #cardigan\n\t- wool",
        [
            ("Scalers?", "- Z score\n  - mean 0\n- range"),
            ("{{c1::$a^{2}$}} and {{c1::b::letter}}", ""),
        ],
    ),
    "Logseq's namesakes, code and deletions inside": (
        "- Ridge\n  - Loss #card\n    - ```\n      a\n      - b\n      ```\n"
        "- Lasso\n  - Loss #card\n    - adds {{cloze L1}}",
        [("Ridge\nLoss", "```\na\n- b\n```"), ("Lasso\nLoss\nadds {{c1::L1}}", "")],
    ),
    "headings": (
        f"# Set\n## Q1: What is k? ##\nAnswer:\nA count.\n### More\n{CODE}\n\n---\n"
        "## Q2:Mean against median\nOutliers.\n[Back to top](#set)\n## Q3. Define p\nA power.",
        [
            ("What is k?", f"A count.\n### More\n{CODE}"),
            ("Mean against median", "Outliers."),
            ("Define p", "A power."),
        ],
    ),
    "bold lines": (
        "## One\n**What is k?**\nA count.\n**Example**\n3\n<br/>\n**Scaling**\nTODO\n"
        "## Two\n**What is p?**\n\nA <b>power</b> &amp; more.\n\n**What is d?**\n",
        [("What is k?", "A count.\n**Example**\n3"), ("What is p?", "A power & more.")],
    ),
    "details": (
        "<details open>\n  <summary><b>What is <code>k</code>?</b></summary><br>\n  A count.\n"
        "  <details><summary>Why is k odd?</summary>No ties.</details>\n</details>",
        [("What is `k`?", "A count."), ("Why is k odd?", "No ties.")],
    ),
    "details below their questions": (
        "# Quiz\nIntro.\n### 1. What is k?\n- a\n- b\n<details><summary>Show answer</summary>\n\n"
        "a\n</details>\n\n## Question 2\nAnd p?\n<details><summary>Answer</summary>b</details>",
        [("What is k?\n- a\n- b", "a"), ("And p?", "b")],
    ),
    "labels": (
        "1. **Q:** a? **A:** b\n2. **Q**: c?\n   **A**: d\n   e\n\n**Q: f?**\nA: g\n"
        "### Question 4\nh?\n### Answer\ni\n# End\nProse.",
        [("a?", "b"), ("c?", "d\ne"), ("f?", "g"), ("h?", "i")],
    ),
    "links in our own decks": (
        "Q: ![[a (1).png|300]] [[Page#Part|this]] or [[Page#Part]]\n"
        'A: x[[1]], [[1, 2]], df[["a"]], [[ -f x ]], `[[a|b]]`',
        [
            (
                "![](a %281%29.png) this or Page › Part",
                'x[[1]], [[1, 2]], df[["a"]], [[ -f x ]], `[[a|b]]`',
            )
        ],
    ),
    "brackets outside Obsidian": ("Q: [[nodiscard]]\nA: x", [("[[nodiscard]]", "x")]),
}


@pytest.mark.parametrize(("text", "expected"), DECKS.values(), ids=DECKS)
def test_each_format_gives_its_cards_with_no_guess(text, expected):
    parsed = read(text)
    assert [note.content[:2] for note in parsed.notes] == expected
    assert not parsed.guessed


PROSE = {
    "README.md": "# Foo\n## What is Foo?\nA tool.\n## How does Foo work?\nWell.\n",
    "guide.md": "## Setup\nRun it.\n## What is a job?\nWork.\n## Options\nMany.\n## Limits\nFew.\n",
    "help.md": "# FAQ\n## What is a token?\nA key.\n## Where are logs kept?\nOn disk.\n",
    "ask.md": "## How do I log in?\nSo.\n## Why is my job slow?\nLoad.\n",
    "manual.md": "# Foo\nA tool.\nIt runs.\nAnywhere.\n## FAQ\nQ: Is Foo free?\nA: Yes.\n",
    "support.md": "## FAQ\n**Q:** Is Foo free?\n**A:** Yes.\n",
    "folded.md": "<details><summary>Full log</summary>\nok\n</details>\n",
    "cpp.md": "std::vector grows\nstd::map is sorted\nUse Foo::bar() for it\n",
    "rust.md": "- Vec::new makes one\n- String::from copies\n- fs::read_to_string\n",
    "regex.md": "A port is (?::80) or nothing.\n",
    "perl.md": "Test::More\nTest::Deep\nData::Dumper\n",
    "types.md": "map :: (a -> b) -> [a] -> [b]\nid :: a -> a\nfst :: (a, b) -> a\n",
    "book.md": "genre:: novel\npages:: 300\nmy mark:: 4\nRead again?:: yes\n",
    "2026-03-02.md": "## What was hard?\nMaths.\n## What was fun?\nLunch.\n",
    "week.md": "**What went well?**\nAll.\n\n**What did I learn?**\nMuch.\n",
    "paper.md": "The ==main== point.\n\n:::note\nCare.\n:::\n\nUse the #flashcards tag for it.\n",
    "syntax.md": "Write:\n```\n#flashcards\nQ: a\nA: b\na::b\n- c #card\n  - d\n```\n",
    "todo.md": "- buy a birthday #card\n- START\n",
    "letter.txt": "Dear all, hello.\nWell, as said, we met, and ate.\nSo, then, goodbye.\n",
    "empty.md": "",
}


def test_a_folder_of_prose_gives_no_card_and_one_line(cli, collection):
    write({f"notes/{name}": text for name, text in PROSE.items()})
    ran = cli("import", "notes")
    assert (ran.code, ran.err, sides(collection)) == (0, "", [])
    assert ran.out.startswith(f"{len(PROSE)} files have no marked cards")


def test_a_doubtful_list_that_is_named_is_a_guess_to_confirm(cli):
    write({"ask.md": PROSE["ask.md"]})
    assert cli("import", "ask.md").refused("2 cards", "guess")
    assert "Q: How do I log in?\nA: So." in cli("import", "ask.md", "--dry-run").out


def test_decks_types_and_tags():
    tagged = read("a::1\n#flashcards/ML/trees\nb:::2\n#flashcards/x c::3\nd::4\n#flashcards\ne::5")
    assert [note.deck for note in tagged.notes] == [*["ML::trees"] * 2, "x", "ML::trees", "page"]
    assert read("TARGET DECK: ML\n\nQ: a\nA: 1").notes[0].deck == "ML"
    anki = read(
        "TARGET DECK\nA::B\nFILE TAGS: all\n\nSTART\nBasic (and reversed card)\na\nBack: 1\n"
        "Tags: x y\nEND\nSTART\nBasic (type in the answer)\nb\nBack: 2\nEND"
    )
    assert [(note.deck, note.content.type, note.content.tags) for note in anki.notes] == [
        ("A::B", "reversed", ("x", "y", "all")),
        ("A::B", "typed", ("all",)),
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("#flashcards\na::1\n\nb\n?\n", 4, "no answer"),
        ("a::1\n<!--SR:!2026-03-05,3,250-->\nb;;2\n<!--SR:!2026-03-05,3,250-->", 3, "schedule"),
        ("#flashcards\na::1\nUse std::map", 3, "code"),
        ("a #flashcard\n1\n\nSTART\nBasic\nb\nBack: cu", 4, '"END"'),
        ("- a #card\n  - 1\n- b #card", 3, "no answer"),
        (f"- a #card\n  - 1\n- b #card\n  - (({'0' * 36}))", 3, "another page"),
        ("## Define a\n1\n## Define b\n2\n## Which is even?\nA) 1\nB) 2\nC) 3", 5, "options"),
        ("Q: a\nA: 1\n\nQ: b\nA: 2\n\n---\nc #flashcard\n3", 8, "another way"),
    ],
)
def test_what_gives_no_card_is_reported_with_its_line(text, line, cause):
    (skipped,) = read(text).skipped
    assert skipped.line == line
    assert cause in skipped.reason


def test_due_dates_come_along(collection, time):
    bring_in(
        collection,
        "a.md",
        "a:::1 <!--SR:!2000-01-01,1,250!2026-03-04,20,250-->\n"
        "b::2\n> [!sr|card-metadata]\n> <!--SR:!fsrs,2026-03-05T10:00:00.000Z,9,9.1,5,2,3,0,0-->\n"
        "c::3\n<!--SR:2031-01-01,4,250-->\nd::4\n<!--SR:!2026-13-45,x,250-->\n\n"
        "- e #card\n  card-last-interval:: 6.2\n  card-next-schedule:: 2026-03-06T09:00:00Z\n  - 5",
    )
    schedules = [card.schedule for card in own_cards(collection)]
    assert [each.due_day and to_date(each.due_day) for each in schedules] == [
        None,
        date(2026, 3, 4),
        date(2026, 3, 5),
        date(2031, 1, 1),
        None,
        date(2026, 3, 6),
    ]
    assert (schedules[1].state, round(schedules[1].stability)) == (State.REVIEW, 20)
    assert not schedules[3].answered_after(collection.now().day)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("#flashcards\na::1\n", "#flashcards\na::1 ^k3j2h1\n<!--SR:!2030-01-01,9,250-->\n"),
        ("#flashcards\n==a== b <!--SR:!2020-01-01,1,250-->", "==a== b\n<!--SR:!2030-01-01,9,25-->"),
        (
            "START\nBasic\na\nBack: 1\nEND",
            "START\nBasic\na\nBack: 1\n<!--ID: 17-->\nEND",
        ),
        ("- a #card\n\t- 1", f"- a #card\n  id:: {'a' * 36}\n  card-repeats:: 1\n\t- 1"),
    ],
)
def test_what_a_plugin_writes_later_changes_no_card(collection, time, before, after):
    bring_in(collection, "a.md", before)
    study(collection, time, collection.find_deck("a"))
    (card,) = own_cards(collection)
    assert card.schedule.answers
    assert counts(bring_in(collection, "a.md", after)) == (0, 0, 1)
    assert own_cards(collection) == [card]


def test_an_id_carries_a_rewritten_card_and_a_copied_id_overwrites_none(collection):
    card = "{} #flashcard\n{}\n<!--ID: 1700000000001-->\n\n".format
    bring_in(collection, "a.md", card("Mean?", "Average"))
    assert counts(bring_in(collection, "a.md", card("Mode?", "Peak") + card("x", "y"))) == (1, 1, 0)
    assert counts(bring_in(collection, "b.md", card("Range?", "Spread"))) == (1, 0, 0)


def test_a_picture_is_found_anywhere_in_the_vault_and_nowhere_outside(collection):
    write(
        {
            "v/.obsidian/app.json": "{}",
            "v/ml/deck.md": "Q: ![[Tree 1.PNG]] ![[b/x.png]] ![[x.png]] ![[out.png]]\nA: [[Page]]",
            "v/files/tree 1.png": "tree",
            "v/a/x.png": "a",
            "v/files/b/x.png": "b",
            "v/ml/img/x.png": "nearest",
            "out.png": "private",
        }
    )
    assert "out.png" in "".join(bring_in(collection, "v/ml/deck.md").remarks)
    with collection.database.read() as connection:
        names = ("Tree 1.PNG", "b/x.png", "x.png", "out.png")
        stored = [media_store.load(connection, name) for name in names]
    assert stored == [b"tree", b"b", b"nearest", None]
    assert sides(collection)[0][1] == "Page"


def test_a_logseq_graph_gives_its_assets_and_not_its_old_copies(collection):
    write(
        {
            "g/logseq/config.edn": "{}",
            "g/logseq/bak/pages/p/old.md": "- old #card\n\t- wrong",
            "g/pages/p.md": "- a #card\n\t- ![x](../assets/x.png){:height 9, :width 9}",
            "g/assets/x.png": "x",
        }
    )
    assert bring_in(collection, "g/pages/p.md").media == 1
    bring_in_all(collection, "g")
    assert sides(collection) == [("a", "![x](../assets/x.png)")]


def test_what_is_piped_is_read_by_its_content_and_replaces_nothing(cli, collection, monkeypatch):
    texts = ["Q: a\nA: 1", "Q: a\nA: 2", "b\t3\r\n", '[{"q": "c", "a": "4"}]', "Why d?::5", "b,3"]
    for text in texts:
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert cli("import", "-").out.count("\n") == 1
    assert sides(collection) == [("a", "1"), ("a", "2"), ("b", "3"), ("c", "4"), ("Why d?", "5")]
    assert {card.deck for card in own_cards(collection)} == {"Imported"}


def test_no_mixture_of_marks_crashes_a_reader_or_gives_a_faulty_card():
    random = Random(14)
    lines = [line for text, _ in DECKS.values() for line in text.split("\n")]
    signs = ["::", "?", "==", "**", "$", "`", "<!--", "-->", "[[", "]]", "#card", "\t", "\1", "%%"]
    for _ in range(1500):
        text = "\n".join(random.choices(lines, k=random.randint(1, 9)))
        for _ in range(random.randint(0, 3)):
            at = random.randint(0, len(text))
            text = text[:at] + random.choice(signs) + text[at + random.randint(0, 4) :]
        with contextlib.suppress(FileError):
            for note in read(text).notes:
                assert not checking.fault(note.content, from_file=True), text
                assert "\0" not in note.content.front + note.content.back


def test_a_file_is_peeked_at_as_it_is_imported():
    write({"a.md": "#flashcards\na::1"})
    assert [note.content.front for note in sources.peek(Path("a.md"))] == ["a"]


def test_a_page_past_the_limit_is_refused_and_our_own_deck_is_not(monkeypatch):
    monkeypatch.setattr("studyknn.formats.sizes.MAX_PAGE_LENGTH", 15)
    with pytest.raises(FileError, match="limit of 15 characters"):
        read("#flashcards\na::1\nb::2")
    assert len(read("Q: a\nA: 1\nQ: b\nA: #card").notes) == 2


def test_dollars_that_are_no_formula_hide_no_separator(collection):
    bring_in(collection, "r.md", "#flashcards\n\nWhat is df$x::the same as df$y, or $a::b$\n")
    assert sides(collection) == [("What is df$x", "the same as df$y, or $a::b$")]


def test_a_logseq_tag_of_several_words_is_no_part_of_the_question():
    (note,) = read("- Why [[trees]]? #card #[[machine learning]] #exam\n\t- Speed").notes
    assert note.content.front == "Why trees?"
    assert set(note.content.tags) == {"machine-learning", "exam"}


def test_an_embed_is_labelled_with_its_files_own_name():
    (note,) = read("Q: Which?\nA: ![[roc (50%).png]]").notes
    assert flat(note.content.back) == "[image: roc (50%).png]"
