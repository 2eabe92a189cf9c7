"""Files of awkward shapes are read cheaply, or refused in a sentence."""

import json
import tracemalloc
from pathlib import Path

import pytest

from benchmarks import limit_files as files
from studyknn.figures import catalogue
from studyknn.formats import sizes
from studyknn.formats.anki import package_reader
from studyknn.formats.anki.html_reader import to_text
from studyknn.formats.anki.sides import Template, of_card
from studyknn.markup import cloze
from studyknn.model.progress import no_progress
from tests.formats.support import bring_in, sides
from tests.support import dump


@pytest.mark.parametrize("column", [90, 16_384])
def test_a_stray_cell_in_the_far_corner_is_refused_and_ends_no_process(cli, path, column):
    before = dump(path)
    files.spreadsheet("a.xlsx", [files.row("dog", "perro"), files.far_cell(column, 1_048_576)])
    assert cli("import", "a.xlsx").refused("a.xlsx", "limit", "stray cell")
    assert dump(path) == before


def test_a_spreadsheet_that_repeats_one_long_text_is_measured_by_its_cells(cli):
    files.spreadsheet("a.xlsx", (files.row(n, None) for n in range(3400)), shared="x" * 30_000)
    assert cli("import", "a.xlsx").refused("100,000,000 characters")


def test_the_reader_of_spreadsheets_loads_no_module_from_the_working_folder(collection):
    Path("python_calamine.py").write_text("raise SystemExit(1)")
    bring_in(collection, files.spreadsheet("a.xlsx", [files.row("dog", "perro")]))
    assert sides(collection) == [("dog", "perro")]


def test_short_rows_under_a_wide_header_are_not_filled_out(collection):
    header = ",".join(["front", *(f"c{n}" for n in range(5000)), "back"])
    report = bring_in(collection, "a.csv", f"{header}\na,b\n")
    assert sides(collection) == [("a", "")]
    assert "c19 and 4,980 more" in report.remarks[0]


def test_json_whose_every_object_has_its_own_key_is_refused(cli):
    items = [{"front": "a", "back": "b", f"key{n}": 1} for n in range(4000)]
    assert cli("import", files.text("a.json", json.dumps(items))).refused("10,000,000 cells")


def test_a_quotation_that_swallows_a_large_file_is_found_at_its_line(cli, monkeypatch):
    monkeypatch.setattr(sizes, "MAX_CELL_LENGTH", 1000)
    files.text("a.csv", 'a,b\nc,"open\n' + "d,e\n" * 1000)
    assert cli("import", "a.csv").refused("line 2", "never closed")


@pytest.mark.parametrize(
    "content",
    [f"front,back,guid,ordinal\na,b,g,{'9' * 5000}\n", f"#tags column:{'9' * 5000}\na\tb\n"],
    ids=["ordinal", "column"],
)
def test_a_number_of_thousands_of_digits_is_no_crash(cli, content):
    ran = cli("import", files.text("a.csv", content))
    assert "1 added" in ran.out or ran.refused("must be a number")


def test_a_cards_figures_are_checked_without_being_drawn(cli, monkeypatch):
    drawn = []
    _, parameters = catalogue.FIGURES["voronoi"]
    monkeypatch.setitem(catalogue.FIGURES, "voronoi", (lambda seed: drawn.append(seed), parameters))
    assert cli("add", "a", "!figure voronoi seed=4321").code == 0
    assert cli("add", "b", "!figure voronoi seed=x").refused("seed")
    assert drawn == []


def test_thousands_of_deletions_keep_their_numbers_after_one_is_put_in_front():
    def numbered(words):
        return " ".join(cloze.written((n,), word) for n, word in enumerate(words, 1))

    words = [f"w{n}" for n in range(5000)]
    changed = cloze.renumbered(numbered(["new", *words]), numbered(words))
    assert changed == f"{{{{c5001::new}}}} {numbered(words)}"


def test_a_long_numbered_list_and_a_list_inside_it_are_counted():
    text = to_text("<ol><li>a<ul><li>b</ul>" + "<li>c" * 20_000 + "</ol>")
    assert text.startswith("1. a\n   - b\n2. c\n3. c\n")
    assert text.endswith("\n20001. c")


def test_furigana_are_found_after_a_very_long_word():
    word = "x" * 90_000
    shown = of_card(
        Template("", "{{ furigana:Word }}", ""), {"Word": f"{word} 日本[にほん]語[ご]"}, 1
    )
    assert shown.front == f"{word}日本(にほん)語(ご)"


@pytest.mark.parametrize("name", ["out.json", "out.md", "out.apkg"])
def test_a_long_note_with_many_cards_is_not_held_once_for_each(cli, name):
    deletions = " ".join(f"{{{{c{n + 1}::a}}}}" for n in range(1500))
    note = f"{deletions} {'x' * 10_000}"
    cli("add", note, "--deck", "Long")
    tracemalloc.start()
    try:
        assert cli("export", "cards", "Long", "-o", name).code == 0
        if name == "out.apkg":
            assert "1,500 unchanged" in cli("import", name).out
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1500 * len(note) / 2


def test_the_work_of_reading_a_package_grows_no_faster_than_its_cards(collection, monkeypatch):
    """Our own packages, like this one, have no index from a note to its cards."""
    steps, real_open = [], package_reader._open

    def counting_open(address):
        database = real_open(address)
        database.set_progress_handler(lambda: steps.append(1), 1000)
        return database

    def work(count):
        steps.clear()
        file = files.package(f"{count}.apkg", ((n, "back") for n in range(count)))
        with package_reader.read(Path(file), collection.clock, 4, no_progress) as reading:
            assert len(list(reading.cards)) == count
        return len(steps)

    monkeypatch.setattr(package_reader, "_open", counting_open)
    assert work(4000) < 5 * work(1000)
