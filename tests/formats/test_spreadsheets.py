"""A cell is what the spreadsheet shows, and only a table of cards gives cards."""

import zipfile
from datetime import date, datetime, time, timedelta
from pathlib import Path
from random import Random

import openpyxl
import pytest

from studyknn.formats import cell_formats, table_reader
from tests.formats.support import bring_in, own_cards, sides

SHOWN = [
    (0.8, "0%", "80%"),
    (0.12345, "0.00%", "12.35%"),
    (42, "00000", "00042"),
    (2.5, "0", "3"),
    (1.005, "0.00", "1.01"),
    (0.5, "#.0#", ".5"),
    (1234567.891, "#,##0.00", "1,234,567.89"),
    (1234567, '0.0,,"M"', "1.2M"),
    (-5, '"$"#,##0.00', "-$5.00"),
    (-5, "0.0_);[Red](0.0)", "(5.0)"),
    (0, '0;-0;"none"', "none"),
    (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
    (5551234, "000-0000", "555-1234"),
    (0.00099996, "0.00E+00", "1.00E-03"),
    (1.75, "# ?/?", "1 3/4"),
    (0.5, "?/8", "4/8"),
    (3, 'General" kg"', "3 kg"),
    (7, "@", "7"),
    (True, "0%", "TRUE"),
    (date(1969, 7, 20), "d mmmm yyyy", "20 July 1969"),
    (date(2024, 3, 4), "dd/mm/yy", "04/03/24"),
    (date(2024, 3, 4), "[$-409]mmm\\-yy;@", "Mar-24"),
    (date(2024, 3, 4), "mm-dd-yy", "2024-03-04"),
    (datetime(2024, 3, 4, 15, 6), "yyyy-mm-dd h:mm AM/PM", "2024-03-04 3:06 PM"),
    (time(0, 1, 30), "mm:ss", "01:30"),
    (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
]


def test_a_cell_is_read_as_it_is_shown_but_a_data_table_keeps_its_numbers(collection):
    book = openpyxl.Workbook()
    for at, (value, number_format, _) in enumerate(SHOWN, 3):
        book.active.cell(at, 2, f"Row {at}?")
        book.active.cell(at, 3, value).number_format = number_format
    book.save("a.xlsx")
    bring_in(collection, "a.xlsx")
    assert [back for _, back in sides(collection)] == [text for _, _, text in SHOWN]
    assert table_reader.read_table(Path("a.xlsx"))[0].cells[1] == "0.8"


def test_no_format_crashes():
    random = Random(3)
    signs = [*'0#?.,%/;"\\_* @[]ymdhs', "E+", "[h]", "AM/PM", "General", "[$€-1]", "00"]
    values = [*(value for value, _, _ in SHOWN), 1e308, -1e-300]
    for _ in range(5000):
        number_format = "".join(random.choices(signs, k=random.randint(0, 8)))
        assert isinstance(cell_formats.shown(random.choice(values), number_format), str)


def test_merged_cells_cover_their_rows_and_sheets_about_the_file_are_no_cards(collection):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (
        ["Revision"],
        ["Topic", "Question", "Answer"],
        ["Trees", "a?", "1"],
        [None, "b?", "2"],
        [None, None, "3"],
        [None, "c?", "4"],
    ):
        sheet.append(row)
    for cells in ("A1:C1", "A3:A5", "B4:B5"):
        sheet.merge_cells(cells)
    book.create_sheet("Read me").append(["Author", "The class"])
    book.create_sheet("Spare").append(["Only a remark"])
    book.save("a.xlsx")
    report = "\n".join(bring_in(collection, "a.xlsx").lines())
    assert [(card.deck, *card.content[:2]) for card in own_cards(collection)] == [
        ("Trees", "a?", "1"),
        ("Trees", "b?", "2\n3"),
        ("a", "c?", "4"),
    ]
    assert "sheet Read me" in report
    assert "sheet Spare" in report


def test_an_ods_file_gives_its_shown_text_and_merged_cells(collection):
    def cell(text, more='office:value-type="string"'):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    rows = [
        cell("Topic") + cell("Question") + cell("Answer"),
        cell("Splits", 'office:value-type="string" table:number-rows-spanned="2"')
        + cell("a?")
        + cell("80 %", 'office:value-type="percentage" office:value="0.8"'),
        "<table:covered-table-cell/>"
        + cell("b?")
        + cell("007", 'office:value-type="float" office:value="7"'),
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile("a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f'<office:document-content {spaces}><table:table table:name="One">'
            + "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
            + "</table:table></office:document-content>",
        )
    bring_in(collection, "a.ods")
    assert [(card.deck, *card.content[:2]) for card in own_cards(collection)] == [
        ("Splits", "a?", "80 %"),
        ("Splits", "b?", "007"),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Answer;Deck;Tags\nAn error;Stats;exam", '"question"'),
        ("id,answer\n1,An error", '"question"'),
        ("question,tags\nWhy?,exam", '"answer"'),
        ("x,y,label\n0,0.5,cat\n1,2,dog", '"question"'),
    ],
)
def test_a_header_that_lacks_a_side_gives_no_cards(cli, collection, text, words):
    Path("a.csv").write_text(text)
    assert cli("import", "a.csv").refused("a.csv, line 1", words)
    assert sides(collection) == []


def test_a_data_set_in_a_folder_is_passed_over_and_words_that_name_columns_are_cards(
    cli, collection
):
    Path("f").mkdir()
    Path("f/data.csv").write_text("x,y,label\n0,0.5,cat\n1,2,dog")
    Path("f/words.csv").write_text("answer,respuesta\ndog,perro")
    assert cli("import", "f").code == 0
    assert sides(collection) == [("answer", "respuesta"), ("dog", "perro")]
