"""Anki's text export, which starts with `#key:value` lines."""

import re
from functools import partial
from itertools import islice

from studyknn.formats import sizes, table_reader
from studyknn.formats.anki import deletions, dollars, embedded, stock_names
from studyknn.formats.anki.html_reader import from_plain, to_text
from studyknn.formats.anki.stock_names import Stock
from studyknn.formats.table_reader import Row
from studyknn.model.errors import FileError, WrongSeparatorError
from studyknn.model.notes import Content, Note, NoteType, clean_deck_name, clean_tags
from studyknn.model.transfer import ParsedFile, Skipped

# A spreadsheet may quote the line's first cell.
_HEADER = re.compile(
    r'("?)#(separator|html|tags|columns|notetype|deck|if matches|match scope'
    r"|(?:notetype|deck|tags|guid) column) *:(.*)\n?",
    re.IGNORECASE,
)
_COMMENT_OR_BLANK = re.compile(r'(?:#.*|(?:[ ,;\t]|"")*+)\n')
_PADDING = " ,;\t"
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_ROLES = ("notetype", "deck", "tags", "guid")
# Not any `<…>`, which would take `List<int>` and `a<b and c>d` for HTML.
_SURELY_HTML = re.compile(
    r"<(?:br|div|img)\b|</(?:[abiups]|em|strong|span|font|su[bp]|code|pre|[ou]l|li|table|h\d|math)>"
    r"|&(?:nbsp|lt|gt|amp|quot|#\d+|#x[\da-f]+);",
    re.IGNORECASE,
)
_COMMENTED_OUT = "it starts with #, which makes it a comment; put its first cell in quotes"


def header_start(text: str) -> int | None:
    """Anki writes it first, but people put a title above it."""
    starts = (0, *(found.end() for found in islice(re.finditer("\n", text), 5)))
    return next((start for start in starts if _HEADER.match(text, start)), None)


def read(text: str, file: str, default_deck: str, separator: str | None) -> ParsedFile:
    start = header_start(text) or 0
    above = [at for at, line in enumerate(text[:start].split("\n"), 1) if line.strip(_PADDING)]
    parsed = ParsedFile(
        skipped=[Skipped(at, "it is above the header") for at in above], trusted_guids=True
    )
    header, body = _header(text, start)
    separator = separator or _separator(header.get("separator", ""), body)
    names = [name.strip(' "').lower() for name in header.get("columns", "").split(separator)]
    header = {key: value.strip(_PADDING) for key, value in header.items()}
    columns, first_line = _columns(header, names, file), text.count("\n", 0, start) + 1
    if body.startswith("#") or "\n#" in body:
        body = _without_comments(body, separator, first_line, parsed, columns.get("guid") == 0)
    is_html = header.get("html", "").lower().startswith("true") or (
        "html" not in header and bool(_SURELY_HTML.search(body))
    )
    rows = table_reader.split(body, file, separator, first_line)
    _check_separator(rows, separator, file)
    sizes.check(file, len(rows), sizes.MAX_CARDS, "cards")
    pictures: dict[str, bytes] = {}
    named_sides = _named_sides(names, columns)
    taken = {*columns.values(), *named_sides}
    for row in rows:
        line, cells = row
        given = {role: cells[at] for role, at in columns.items() if at < len(cells)}
        fields = [
            *map(row.cell, named_sides),
            *(cell for at, cell in enumerate(cells) if at not in taken),
        ]
        if is_html:
            sizes.check_html(file, "".join(cells), line)
        fields = [embedded.as_files(it, pictures) if is_html else from_plain(it) for it in fields]
        tags = clean_tags(f"{header.get('tags', '')} {given.get('tags', '')}")
        content = _content(
            given.get("notetype") or header.get("notetype", ""), fields or [""], tags
        )
        if not content.front:
            parsed.skipped.append(Skipped(line, "it has no question"))
            continue
        deck = clean_deck_name(given.get("deck") or header.get("deck", "")) or default_deck
        parsed.notes.append(Note(content, deck, given.get("guid", ""), line))
    parsed.media = {name: partial(bytes, data) for name, data in pictures.items()}
    return parsed


def _header(text: str, position: int) -> tuple[dict[str, str], str]:
    """Its values, and the text from its start on, with its own lines left blank."""
    header, kept = {}, []
    while found := _HEADER.match(text, position) or _COMMENT_OR_BLANK.match(text, position):
        position = found.end()
        if found.re is _HEADER:
            header[found[2].lower()] = _unquoted(found[3]) if found[1] else found[3]
        kept.append("\n" if found.re is _HEADER else found[0])
    return header, "".join(kept) + text[position:]


def _unquoted(rest: str) -> str:
    """What follows the opening quotation mark. The line's other cells may be quoted too."""
    first, others = re.findall(r'((?:[^"]|"")*+)(.*)', rest)[0]
    return str(first.replace('""', '"') + others.replace('"', ""))


def _separator(named: str, body: str) -> str:
    """A spreadsheet saves with its own, whatever the line says, and pads the line with that."""
    name = named.rstrip(_PADDING)
    padding = named[len(name) :].strip(" ")[-1:]
    if padding and (not name or padding in body):
        return padding
    name = name.strip()
    found = _SEPARATORS.get(name.lower()) or name[:1]
    return found or table_reader.find_separator(re.sub("(?m)^#.*", "", body))


def _check_separator(rows: list[Row], separator: str, file: str) -> None:
    whole = [row for row in rows if len(row.cells) == 1 and "{{c" not in row.cells[0]]
    if rows and len(whole) == len(rows):
        cause = "no row holds the separator that its header names."
        raise WrongSeparatorError(file, cause, whole[0].line)
    for other in {";", "\t"} - {separator}:
        if sum(other in row.cells[0] for row in whole) > len(rows) / 2:
            cause = "most rows hold another separator than its header names."
            raise WrongSeparatorError(file, cause, whole[0].line)


def _columns(header: dict[str, str], names: list[str], file: str) -> dict[str, int]:
    """Those that are no fields."""
    columns = {}
    for role in _ROLES:
        number = header.get(f"{role} column", str(names.index(role) + 1 if role in names else 0))
        if not re.fullmatch(r"\d{1,9}", number):
            raise FileError(file, f'"#{role} column" must be a number, not "{number}".')
        if int(number):
            columns[role] = int(number) - 1
    return columns


def _named_sides(names: list[str], columns: dict[str, int]) -> list[int]:
    """The columns of the front and the back. One that has no name is the first that is left."""
    fields = [at for at in range(len(names)) if at not in columns.values()]
    found = [
        next((at for at in fields if names[at] in known), None)
        for known in (stock_names.FRONTS, stock_names.BACKS)
    ]
    left = (at for at in range(len(names) + 9) if at not in found and at not in columns.values())
    return [] if found == [None, None] else [next(left) if at is None else at for at in found]


def _without_comments(
    body: str, separator: str, first_line: int, parsed: ParsedFile, starts_with_guid: bool
) -> str:
    """A line that starts with # is one, unless it goes on a quoted cell. A row's is reported."""
    sign = re.escape(separator)
    row_like = re.compile(rf"{sign} *[^{sign}\s]|\{{\{{c\d")
    line, position = first_line, 0

    def kept(found: re.Match[str]) -> str:
        nonlocal line, position
        # Older versions of Anki did not quote a guid that starts with #.
        if found[1] or (starts_with_guid and re.match(rf"#[!-~]{{9}}{sign}", found[0])):
            return found[0]
        line, position = line + body.count("\n", position, found.start()), found.start()
        if row_like.search(found[0]):
            parsed.skipped.append(Skipped(line, _COMMENTED_OUT))
        return ""

    return re.sub(rf'(?m)((?:^|(?<={sign})) *+"(?:[^"]|"")*+")|^#.*', kept, body)


def _content(type_name: str, fields: list[str], tags: tuple[str, ...]) -> Content:
    """The back takes in any further fields."""
    front, others = to_text(deletions.marked(fields[0])), list(map(to_text, fields[1:]))
    back = "\n".join(filter(None, others))
    if deletions.OPEN in front and (numbers := deletions.numbers(front)):
        front = deletions.written(front, {each: each for each in numbers})
        return dollars.bare_where_safe(Content(front, back, NoteType.CLOZE, tags))
    if "{{c" in fields[0]:  # one that is never closed, which is better seen than lost
        front = to_text(fields[0])
    stock, note_type = stock_names.stock(type_name), NoteType.BASIC
    if stock is Stock.OPTIONALLY_REVERSED:
        stock, back = Stock.REVERSED if any(others[1:2]) else Stock.BASIC, "".join(others[:1])
    if back and stock is not Stock.BASIC:
        note_type = NoteType.TYPED if stock is Stock.TYPED else NoteType.REVERSED
    return dollars.bare_where_safe(Content(front, back, note_type, tags))
