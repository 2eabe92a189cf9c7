"""Every limit in docs/data.md, as commands that stand at it or one step past it.

A case is given 0 or 1, the steps past its limit. It writes what it needs in the working folder
and returns its commands, of which the last is the one that counts.
"""

import json
from collections.abc import Callable
from datetime import date, timedelta
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from benchmarks import limit_files as files
from benchmarks.limit_files import WIDE
from studyknn.formats import sizes
from studyknn.formats.anki import package_reader

ADDED = r" [1-9][\d,]* added"


class Case(NamedTuple):
    commands: Callable[[int], list[list[str]]]
    at: str  # a pattern in the output at the limit
    past: str  # and in the output past it
    refused: bool  # past it; otherwise the input is taken in a plainer way
    large: bool


CASES = {}


def case(past, at=ADDED, *, refused=True, large=False):
    def register(commands):
        CASES[commands.__name__] = Case(commands, at, past, refused, large)

    return register


def importing(file, *then):
    return [["import", file], *then]


@case("limit of .* MB", large=True)
def csv_of_most_bytes_and_cards(over):
    pattern = f"Q{{number}},{WIDE} {{words}}\r\n"
    return importing(files.filled("a.csv", sizes.MAX_TEXT_BYTES + over, sizes.MAX_CARDS, pattern))


@case("limit of .* MB", large=True)
def csv_of_longest_cards(over):
    pattern, count = f'Q{{number}},"{WIDE} {{words}}"\n', sizes.MAX_TEXT_BYTES // 99_000 + 1
    return importing(files.filled("a.csv", sizes.MAX_TEXT_BYTES + over, count, pattern))


@case("limit of .* MB", large=True)
def csv_in_windows_1252(over):
    size, pattern = sizes.MAX_TEXT_BYTES + over, "Café {number},{words}\n"
    return importing(files.filled("a.csv", size, size // 1000, pattern, encoding="cp1252"))


@case("limit of .* MB", large=True)
def markdown_of_most_bytes_and_cards(over):
    pattern = f"Q: {{number}}\nA: {WIDE}\n{{words}}\n\n"
    return importing(files.filled("a.md", sizes.MAX_TEXT_BYTES + over, sizes.MAX_CARDS, pattern))


@case("limit of .* MB", large=True)
def json_of_most_bytes_and_cards(over):
    pattern = f',{{{{"front": "{{number}}", "back": "{WIDE} {{words}}"}}}}\n'
    size, count = sizes.MAX_TEXT_BYTES + over - 1, sizes.MAX_CARDS - 1
    files.filled("a.json", size, count, pattern, '[{"front": "a", "back": "b"}')
    with Path("a.json").open("a") as out:
        out.write("]")
    return importing("a.json")


@case("limit of .* cards", large=True)
def csv_of_most_cards(over):
    rows = (f"{number},a\n" for number in range(sizes.MAX_CARDS + over))
    return importing(files.text("a.csv", chain(["front,back\n"], rows)))


@case("limit of .* cards", large=True)
def markdown_of_most_cards(over):
    cards = (f"Q: {number}\nA: a\n" for number in range(sizes.MAX_CARDS + over))
    return importing(files.text("a.md", cards))


@case("limit of .* cards", large=True)
def clozes_of_most_cards(over):
    notes = (f"C: {number} {'[a] ' * 100}\n" for number in range(sizes.MAX_CARDS // 100))
    return importing(files.text("a.md", chain(notes, ["C: [one more]\n"] if over else [])))


@case("limit of .* lines", large=True)
def notes_of_most_lines(over):
    lines = (
        f"Why {number}?\n" if number % 10 == 0 else "- so\n"
        for number in range(sizes.MAX_LINES + over)
    )
    return [["import", files.text("a.txt", lines), "--yes"]]


@case("limit of .* lines", at="(?i)review|answer", large=True)
def review_log_of_most_lines(over):
    rows = (
        f"{n // 10},{1_600_000_000_000 + (n % 10) ** 2 * 86_400_000 + n},{3 if n % 7 else 1},"
        f"{2 if n % 10 else 0},5000\n"
        for n in range(sizes.MAX_LINES + over - 1)
    )
    header = "card_id,review_time,review_rating,review_state,review_duration\n"
    return [["optimize", "--log", files.text("a.csv", chain([header], rows))]]


@case("limit of .* cells", large=True)
def csv_of_most_cells(over):
    rows = (f"{number}{',ab' * 19}\n" for number in range(sizes.MAX_CELLS // 20))
    return importing(files.text("a.csv", chain(rows, ["more"] if over else [])))


@case("limit of .* keys and values", large=True)
def json_of_most_values(over):
    # Objects inside objects take the most memory for their size.
    count, spare = divmod(sizes.MAX_CELLS + over - 8, 5)
    tags = chain(['{"a":{"b":0}},'] * count, ["0,"] * spare)
    files.text("a.json", chain(['[{"front": "a", "back": "b", "x": ['], tags, ["0]}]"]))
    return importing("a.json")


@case("limit of .* columns")
def csv_of_most_columns(over):
    names = ",".join(f"c{number}" for number in range(sizes.MAX_COLUMNS + over - 2))
    rows = (f"{number},a\n" for number in range(400))
    return importing(files.text("a.csv", chain([f"front,back,{names}\n"], rows)))


@case("limit of .* characters")
def csv_of_longest_cell(over):
    cell = "x" * (sizes.MAX_CELL_LENGTH + over)
    return importing(files.text("a.csv", f"front,back,unused\na,b,{cell}\n"))


@case("limit of .* cards", large=True)
def spreadsheet_of_most_cards(over):
    rows = (files.row(number, None) for number in range(sizes.MAX_CARDS + over))
    shared = WIDE + files.words(sizes.MAX_TEXT_BYTES // sizes.MAX_CARDS - 10)
    return importing(files.spreadsheet("a.xlsx", rows, shared))


@case("limit of .* cells", large=True)
def spreadsheet_of_most_cells(over):
    rows = [files.row("front", "back"), files.row("a", "b")]
    corner = files.far_cell(100, sizes.MAX_CELLS // 100 + over)
    return importing(files.spreadsheet("a.xlsx", [*rows, corner]))


@case("unpacks to over the limit", large=True)
def spreadsheet_of_most_unpacked_bytes(over):
    size = sizes.MAX_SPREADSHEET_UNPACKED_BYTES + over
    return importing(files.spreadsheet("a.xlsx", [files.row("dog", "perro")], unpacked=size))


@case("limit of .* cards", large=True)
def package_of_most_cards(over):
    back = WIDE + files.words(190)
    return importing(files.package("a.apkg", ((n, back) for n in range(sizes.MAX_CARDS + over))))


@case("limit of .* characters", large=True)
def package_of_most_text(over):
    count = sizes.MAX_CARDS
    back = "字" + files.words(sizes.MAX_PACKAGE_CHARACTERS // count - 9)
    notes = ((f"{n:08}" + ("" if n or not over else "!"), back) for n in range(count))
    return importing(files.package("a.apkg", notes))


@case("unpacks to over the limit", large=True)
def package_of_largest_collection(over):
    size = package_reader.MAX_DATABASE_BYTES + over
    return importing(files.package("a.apkg", [("a", "b")], database_size=size))


@case("unpacks to over the limit", large=True)
def package_of_largest_media_file(over):
    media = [sizes.MAX_MEDIA_FILE_BYTES + over]
    return importing(files.package("a.apkg", [('<img src="0.png">', "b")], media))


@case("unpacks to over the limit", large=True)
def package_of_most_unpacked_bytes(over):
    size, each = package_reader.MAX_UNPACKED_BYTES + over, sizes.MAX_MEDIA_FILE_BYTES
    media = [each] * (package_reader.MAX_UNPACKED_BYTES // each - 1)
    return importing(files.package("a.apkg", [("a", "b")], media, unpacked=size))


@case("limit of .* HTML tags", large=True)
def note_of_most_tags(over):
    return importing(files.package("a.apkg", [("a", "<div>" * (sizes.MAX_TAGS + over) + "b")]))


@case("limit of 100,000 characters")
def longest_side(over):
    return importing(files.text("a.md", f"Q: a\nA: {'x' * (100_000 + over)}\n"))


@case("Added 10 cards", at="Added 10 cards", refused=False)
def deepest_deletions(over):
    depth = 10 + over
    openings = "".join(f"{{{{c{number + 1}::a " for number in range(depth))
    return [["add", openings + "}}" * depth]]


@case("\tx2$", at="\tx²$", refused=False)
def deepest_html(over):
    back = "<span>" * (199 + over) + "x<sup>2</sup>"
    file = files.text("a.txt", f"#html:true\n#separator:tab\nnested\t{back}\n")
    return importing(file, ["search", "nested", "deck:a"])


@case("limit of 100;", at="Added 1 card")
def deepest_deck(over):
    return [["add", "a", "b", "--deck", "::".join("d" * (100 + over))]]


def _answering(text):
    return [["check", "euclidean", "a=0,0", "b=3,4", "--answer", f"distance={text}"]]


@case("unreadable.*500 characters", at="distance: (right|correct)", refused=False)
def longest_expression(over):
    return _answering("5.00" + "0" * over + "+0" * 248)


@case("unreadable.*too deeply", at="distance: (right|correct)", refused=False)
def deepest_expression(over):
    return _answering("0+" + "(" * (39 + over) + "5" + ")" * (39 + over))


@case("unreadable", at="distance: (right|correct)", refused=False)
def largest_value(over):
    return _answering(f"5 + 1/10^{308 + over}")


@case("over 60 definitions", at="Added 1 card")
def most_definitions(over):
    lines = [f"v{number} = 1..9" for number in range(59 + over)]
    return [["add", "{{v0}}?", "\n".join([*lines, "answer = v0"]), "--type", "formula"]]


@case("at most 20 numbers", at="Added 1 card")
def longest_vector(over):
    return [["add", "{{v}}?", f"v = {20 + over} of 1..9\nanswer = sum(v)", "--type", "formula"]]


def _solving(kind, **givens):
    return [["solve", kind, "--from", files.text("givens.json", json.dumps(givens))]]


@case("100,?000", at="distance = 100,?000|distance 100,?000")
def most_givens(over):
    return _solving("manhattan", a=[0] * (100_000 + over), b=[1] * (100_000 + over))


@case("10¹⁵|10\\^15|1e\\+?15|1000000000000000", at="distance")
def largest_given(over):
    return _solving("euclidean", a=[0, 0], b=[10**15 + over, 1])


@case("2,?000", at="accuracy|error")
def most_points_to_cross_validate(over):
    points = [number**1.1 for number in range(2000 + over)]
    return _solving("knn-cv", points=points, labels=["AB"[int(p) % 2] for p in points], k=3)


@case("at most 50 terms", at="cards? found")
def most_search_terms(over):
    return [["search", *(f"w{number}" for number in range(50 + over))]]


def _exam(days, minutes):
    day = date.today() + timedelta(days)
    return [["config", "day_starts_at", "0"], ["exam", "set", str(day), "--minutes", str(minutes)]]


@case("three years", at="%", large=True)
def furthest_exam(over):
    return _exam(1096 + over, 30)


@case("960 minutes", at="%")
def most_minutes(over):
    return _exam(3, 960 + over)
