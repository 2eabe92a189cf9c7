"""Files that stand at a limit, or just past it. Each function writes one and returns its name."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing
from itertools import chain
from pathlib import Path

from studyknn.formats.anki import schema
from studyknn.model.anki import Limits
from studyknn.model.notes import NoteType

# One such letter makes Python store its whole string at four bytes a character.
WIDE = "🙂"
_BLOCK = 1 << 20


def text(name, pieces, encoding="utf-8"):
    with Path(name).open("w", encoding=encoding, newline="") as out:
        out.writelines([pieces] if isinstance(pieces, str) else pieces)
    return name


def filled(name, size, count, pattern, opening="", encoding="utf-8"):
    """Exactly `size` bytes, in `count` entries whose `{words}` share out the room."""

    def entries():
        yield opening
        room = size - len(opening.encode(encoding))
        for number in range(count):
            share = room // (count - number)
            spare = share - len(pattern.format(number=number, words="").encode(encoding))
            yield pattern.format(number=number, words=words(spare))
            room -= share

    return text(name, entries(), encoding)


def words(length):
    return ("some more words " * (length // 16 + 1))[: length - 1] + "."


def spreadsheet(name, rows, shared="", unpacked=0):
    """Rows are XML. `shared` is string 0, and empty rows bring it up to `unpacked` bytes."""
    import openpyxl

    openpyxl.Workbook().save(empty := io.BytesIO())
    sheet = "xl/worksheets/sheet1.xml"
    with zipfile.ZipFile(empty) as model, _archive(name) as book:
        for member in set(model.namelist()) - {sheet, "xl/sharedStrings.xml"}:
            book.writestr(member, model.read(member))
        book.writestr("xl/sharedStrings.xml", f"<sst><si><t>{shared}</t></si></sst>")
        room = unpacked - sum(each.file_size for each in book.infolist())
        with book.open(sheet, "w", force_zip64=True) as out:
            for piece in chain(["<worksheet><sheetData>"], rows):
                room -= out.write(piece.encode())
            end = b"</sheetData></worksheet>"
            _pad(out, room - len(end), b"<row/>".ljust(64))
            out.write(end)
    return name


def row(*cells):
    """A cell that is None stands for the shared string."""
    shared, own = '<c t="s"><v>0</v></c>', '<c t="inlineStr"><is><t>{}</t></is></c>'
    return f"<row>{''.join(shared if each is None else own.format(each) for each in cells)}</row>"


def far_cell(column, number):
    from openpyxl.utils import get_column_letter

    return f'<row r="{number}"><c r="{get_column_letter(column)}{number}"><v>1</v></c></row>'


def package(name, notes, media_sizes=(), database_size=0, unpacked=0):
    """Notes are (front, back). A last media file brings the whole up to `unpacked` bytes."""
    file = Path("collection.anki21")
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript(f"PRAGMA journal_mode = OFF; {schema.TABLES}")
        database.execute(
            "INSERT INTO col (crt, ver, conf, models, decks) VALUES (43200, 11, '{}', ?, ?)",
            (json.dumps(schema.note_types()), json.dumps({1: schema.deck(1, "Large", Limits())})),
        )
        database.executemany(
            "INSERT INTO notes (guid, mid, tags, flds) VALUES (?, ?, '', ?)",
            (
                (f"n{number}", schema.NOTE_TYPE_IDS[NoteType.BASIC], f"{front}\x1f{back}\x1f")
                for number, (front, back) in enumerate(notes)
            ),
        )
        database.execute(
            "INSERT INTO cards (id, nid, did, ord, type, queue, due, ivl, reps, lapses, left, data)"
            " SELECT id, id, 1, 0, 0, 0, id, 0, 0, 0, 0, '' FROM notes"
        )
    with _archive(name) as out:
        with out.open(file.name, "w", force_zip64=True) as member:
            _pad(member, database_size - member.write(file.read_bytes()), b"\0")
        count = len(media_sizes) + bool(unpacked)
        out.writestr("media", json.dumps({number: f"{number}.png" for number in range(count)}))
        rest = unpacked - sum(each.file_size for each in out.infolist()) - sum(media_sizes)
        for number, size in enumerate([*media_sizes, rest][:count]):
            with out.open(str(number), "w", force_zip64=True) as member:
                _pad(member, size, bytes([number % 256]))
    file.unlink()
    return name


def _archive(name):
    return zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1)


def _pad(out, size, unit):
    for start in range(0, size, _BLOCK):
        count, rest = divmod(min(_BLOCK, size - start), len(unit))
        out.write(unit * count + b" " * rest)
