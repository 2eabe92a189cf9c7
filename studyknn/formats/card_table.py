"""Cards from a table's rows, with or without a header."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from studyknn.formats import sizes
from studyknn.formats.table_reader import Row
from studyknn.formats.table_writer import looks_like_formula
from studyknn.formats.text import parse_json
from studyknn.markup import cloze
from studyknn.model.errors import FileError
from studyknn.model.notes import Content, Note, NoteType, clean_deck_name, clean_tags
from studyknn.model.transfer import CardRecord, ParsedFile, Skipped
from studyknn.wording import a_few, counted

# The names of each column, the surest first.
_NAMES = {
    "front": ("front", "question", "term", "prompt", "word", "q"),
    "back": ("back", "answer", "definition", "meaning", "response", "a", "solution", "translation"),
    "deck": ("deck", "topic", "category", "subject"),
    "tags": ("tag",),
    **{name: (name,) for name in ("type", "kind", "guid", "ordinal", "suspended")},
}
# Columns of our own export that describe the schedule, which text does not carry back.
_NOT_READ = {"id", "reviews", "state", "due", "stability", "difficulty", "lapses"}
_TYPES = {each.value: each for each in NoteType}
# These too show that a row is a header.
_USUAL = {*_NOT_READ, "note", "source", "hint", "example", "no", "number"}
_NUMBER = re.compile(r"[-+]?[\d.,]+(?:e[-+]?\d+)?|nan?|", re.IGNORECASE)
_HEADER_WITHIN = 12
_ORDINAL = re.compile(r"\d{1,9}")


def read(
    rows: Sequence[Row],
    default_deck: str,
    *,
    guarded: bool = True,
    covered: Container[tuple[int, int]] = (),
) -> ParsedFile:
    """`guarded` tables may have an apostrophe before text that a spreadsheet would run.

    `covered` has the line and column of each cell that is merged with the one above it.
    """
    parsed = ParsedFile()
    start, columns = _header(rows)
    if not columns and (lacking := _header_that_lacks_a_side(rows)):
        return ParsedFile(skipped=[lacking])
    for row in rows[: start - 1] if columns else ():
        parsed.skipped.append(Skipped(row.line, "it is above the header"))
    header = rows[start - 1].cells if columns else None
    if header:
        unused = [
            name
            for at, name in enumerate(header)
            if name and at not in columns.values() and name.lower() not in _NOT_READ
        ]
        if unused:
            parsed.remarks.append(
                f"Not used: the {'column' if len(unused) == 1 else 'columns'} {a_few(unused, 20)}."
            )
    else:
        start, columns = _by_position(rows, parsed)
    width = len(header) if header else max(columns.values()) + 1
    front_at, back_at = columns.pop("front"), columns.pop("back")
    records, known = [], {}
    for row in rows[start:]:
        line, cells = row
        if cells == header or (row.is_comment and not any(cells[1:])):
            reason = "it repeats the header" if cells == header else "it is a comment"
            parsed.skipped.append(Skipped(line, reason))
            continue
        if guarded:
            cells = [
                cell[1:] if cell[:1] == "'" and looks_like_formula(cell) else cell for cell in cells
            ]
            row = Row(line, cells)
        front, back = row.cell(front_at), row.cell(back_at)
        if any(cells[width:]):  # an unquoted separator, or columns with no name
            back = "\n".join(filter(None, [back, *cells[width:]]))
        if not front:
            parsed.skipped.append(Skipped(line, "it has no question"))
            continue
        if (line, front_at) in covered and parsed.notes:  # one question, answered over several rows
            if (line, back_at) not in covered:
                above = parsed.notes[-1].content
                joined = above._replace(back=f"{above.back}\n{back}".strip())
                parsed.notes[-1] = parsed.notes[-1]._replace(content=joined)
            continue
        if not columns and "{{c" not in front:
            parsed.notes.append(Note(Content(front, back), default_deck, "", line))
            continue
        more = {name: row.cell(at) for name, at in columns.items()}
        deck, guid = clean_deck_name(more.get("deck", "")) or default_deck, more.get("guid", "")
        if not (guid and guid in known and "ordinal" in more):  # our export has a row for each card
            known[guid] = len(parsed.notes)
            parsed.notes.append(Note(_content(front, back, more), deck, guid, line))
        if guid and _ORDINAL.fullmatch(more.get("ordinal", "")):
            suspended = more.get("suspended", "").lower() == "true"
            records.append(CardRecord(known[guid], int(more["ordinal"]), deck, suspended))
    parsed.cards, parsed.card_count = records, len(records)
    needing_one = (note for note in parsed.notes if note.content.type is not NoteType.CLOZE)
    if blank := [note.line for note in needing_one if not note.content.back]:
        parsed.remarks.append(
            f"{counted(len(blank), 'row')} with no answer, the first at line {blank[0]}."
        )
    return parsed


def has_header(rows: Sequence[Row]) -> bool:
    return bool(_header(rows)[1])


def has_one_column(rows: Sequence[Row]) -> bool:
    """And no cloze, which needs no more."""
    return not any(sum(map(bool, row.cells)) > 1 or "{{c" in "".join(row.cells) for row in rows)


def is_a_data_set(rows: Sequence[Row]) -> bool:
    """Numbers where the question and the answer would be, under names that are not those."""
    first, *rest = [row.cells[:2] for row in rows[:200]] or [[]]
    numeric = sum(all(map(_NUMBER.fullmatch, cells)) for cells in rest)
    is_named = len(rest) > 1 and len(rows[0].cells) > 2 and not any(map(_NUMBER.fullmatch, first))
    return is_named and numeric >= 0.9 * len(rest) and not has_header(rows)


def is_even(rows: Sequence[Row]) -> bool:
    """Whether these are surely a table's rows, and not prose that has commas or tabs."""
    sample = rows[:200]
    usual = max(Counter(sum(map(bool, row.cells)) for row in sample).values(), default=0)
    asking = sum(row.cells[0].endswith("?") for row in sample)
    filled = sum(bool(row.cells[0]) and not row.cells[0].startswith("#") for row in sample)
    is_regular = min(usual, filled) >= 0.9 * len(sample)
    return is_regular or 2 * asking > len(sample) or has_header(rows)


def read_json(text: str, file: str, default_deck: str) -> ParsedFile:
    """A list of objects, whose keys are read as a header."""
    items = parse_json(text, file)
    keys = []
    if isinstance(items, list) and all(isinstance(item, dict) for item in items):
        keys = list(dict.fromkeys(key for item in items for key in item))
    sizes.check(file, len(keys), sizes.MAX_COLUMNS, "different keys")
    if not _columns(keys):
        raise FileError(file, 'give a list of objects such as {"front": "…", "back": "…"}.')
    sizes.check(file, len(items), sizes.MAX_CARDS, "cards")
    sizes.check(file, len(items) * len(keys), sizes.MAX_CELLS, "cells")
    rows = [
        Row(number, [_as_cell(item.get(key)) for key in keys])
        for number, item in enumerate(items, 1)
    ]
    return read([Row(0, keys), *rows], default_deck, guarded=False)


def _as_cell(value: object) -> str:
    words = value if isinstance(value, list) else [value]
    text = "" if value is None else " ".join(map(str, words))
    return text.strip().encode(errors="replace").decode()


def _content(front: str, back: str, more: dict[str, str]) -> Content:
    note_type = _TYPES.get(more.get("type", "").lower(), NoteType.CLOZE)
    kind = more.get("kind", "") if note_type is NoteType.SKILL else ""
    if (note_type is NoteType.CLOZE and not cloze.numbers(front)) or (
        note_type is NoteType.SKILL and not kind
    ):
        note_type = NoteType.BASIC
    return Content(front, back, note_type, clean_tags(more.get("tags", "")), kind)


def _columns(cells: Sequence[str]) -> dict[str, int]:
    """Each known column's place; empty unless there is a front and a back."""
    found = _named_columns(cells)
    return found if {"front", "back"} <= found.keys() else {}


def _named_columns(cells: Sequence[str]) -> dict[str, int]:
    names = list(map(_plain_name, cells))
    found: dict[str, int] = {}
    for column, spellings in _NAMES.items():
        for spelling in spellings:
            if spelling in names:
                found.setdefault(column, names.index(spelling))
    return found


def _header_that_lacks_a_side(rows: Sequence[Row]) -> Skipped | None:
    """Read by position, such a table would ask its answers, or answer with its tags."""
    top = next((row for row in rows[:_HEADER_WITHIN] if sum(map(bool, row.cells)) > 1), None)
    if top is None:
        return None
    named = _named_columns(top.cells)
    known = len(named) + sum(_plain_name(cell) in _USUAL for cell in top.cells)
    if ("back" in named and known > 1) or is_a_data_set(rows):
        return Skipped(top.line, 'the header has no column called "question" or "front"')
    has_clozes = any("{{c" in cell for row in rows[:200] for cell in row.cells)
    if "front" in named and known == sum(map(bool, top.cells)) and not has_clozes:
        return Skipped(top.line, 'the header has no column called "answer" or "back"')
    return None


def _plain_name(cell: str) -> str:
    name = re.sub(r"[\W_]+", " ", cell.casefold()).strip()
    return name.removesuffix(" text").removesuffix(" side").removesuffix("s")


def _header(rows: Sequence[Row]) -> tuple[int, dict[str, int]]:
    """The index of the first row after the header, and the columns."""
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        if columns := _columns(row.cells):
            return index + 1, columns
        if sum(map(bool, row.cells)) > 1 and index >= 3:
            break
    return 0, {}


def _by_position(rows: Sequence[Row], parsed: ParsedFile) -> tuple[int, dict[str, int]]:
    """Front, back and perhaps tags, after any title and empty columns."""
    sample = rows[:200]
    start = next((at for at, row in enumerate(sample) if sum(map(bool, row.cells)) > 1), 0)
    parsed.skipped += [Skipped(row.line, "it is a title or a comment") for row in rows[:start]]
    sample = sample[start:]
    first = min(
        (next(at for at, cell in enumerate(row.cells) if cell) for row in sample), default=0
    )
    columns = {"front": first, "back": first + 1}
    usual = Counter(len(row.cells) - first for row in sample).most_common(1)
    thirds = [row.cells[first + 2] for row in sample if row.cells[first + 2 :]]
    like_tags = all(len(cell.split()) <= 4 and not re.search(r"[.?!\n]", cell) for cell in thirds)
    if usual and usual[0][0] == 3 and like_tags:
        columns["tags"] = first + 2
        if any(thirds):
            parsed.remarks.append(
                "The third column was read as tags; a header row can name it otherwise."
            )
    return start, columns
