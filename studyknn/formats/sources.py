"""Chooses the reader for a file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from studyknn.formats import card_sheets, card_table, review_log, sizes, table_reader
from studyknn.formats.notes import choosing
from studyknn.formats.source import MARKDOWN, PACKAGES, STANDARD_INPUT, Source, alone
from studyknn.formats.text import read_bytes, read_text
from studyknn.markup import spans
from studyknn.markup.faces import ordinals
from studyknn.markup.spans import SpanType
from studyknn.model.days import Clock, Day
from studyknn.model.errors import FileError, OneColumnError, ReviewLogError
from studyknn.model.notes import Note
from studyknn.model.progress import Progress
from studyknn.model.transfer import CardRecord, ParsedFile


@contextmanager
def read(source: Source, clock: Clock, start_hour: int, progress: Progress) -> Iterator[ParsedFile]:
    if source.path.suffix.lower() in PACKAGES:
        from studyknn.formats.anki import package_reader

        with package_reader.read(source.path, clock, start_hour, progress) as parsed:
            yield parsed
    else:
        parsed = _read_plain(source)
        _find_media(parsed, source)
        _check_card_count(parsed, str(source.path))
        today = clock.study_day(clock.now(), start_hour)
        parsed.cards = (_answered_by(today, card) for card in parsed.cards)
        yield parsed


def _answered_by(today: Day, card: CardRecord) -> CardRecord:
    """Notes give a due date and a gap. If the date was moved on, the gap starts in the future."""
    if card.schedule is None or card.schedule.last_day is None or card.schedule.last_day <= today:
        return card
    return card._replace(schedule=card.schedule._replace(last_day=today))


def peek(path: Path) -> list[Note] | None:
    """The notes that a file holds now. None where that cannot be told quickly and surely."""
    if path.suffix.lower() in PACKAGES or not os.path.isfile(path):  # noqa: PTH113
        return None
    try:
        parsed = _read_plain(alone(path))
    except FileError:
        return None
    return None if parsed.guessed and parsed.notes else parsed.notes


def _read_plain(source: Source) -> ParsedFile:
    if source.path.suffix.lower() in table_reader.SPREADSHEETS:
        return card_sheets.read(source)
    text = read_text(source.path, source.encoding)
    file, suffix = str(source.path), source.path.suffix.lower()
    if suffix == ".json" or (source.path == STANDARD_INPUT and re.match(r"\s*\[\s*\{", text)):
        return card_table.read_json(text, file, source.deck)
    if "#" in text[:1000]:
        from studyknn.formats.anki import text_reader

        if text_reader.header_start(text) is not None:
            return text_reader.read(text, file, source.deck, source.separator)
    if not source.separator and suffix not in (".csv", ".tsv"):
        like_a_table = suffix not in MARKDOWN and _is_table(text)
        if notes := choosing.read(text, source, like_a_table=like_a_table):
            return notes
    rows = table_reader.split(text, file, source.separator)
    if rows and set(review_log.COLUMNS) <= set(rows[0].cells):
        raise ReviewLogError(file, "it is a review log and holds no cards.")
    if rows and card_table.has_one_column(rows):
        raise OneColumnError(file, "it has only one column.")
    sizes.check(file, len(rows) - 1, sizes.MAX_CARDS, "cards")  # the first may be a header
    may_be_prose = suffix == ".txt" and not source.separator and not card_table.is_even(rows)
    if not source.named and (may_be_prose or card_table.is_a_data_set(rows)):
        return ParsedFile(guessed=True)
    return card_table.read(rows, source.deck)


def _check_card_count(parsed: ParsedFile, file: str) -> None:
    """Exactly. The checks before a file is parsed only spare the wait for a far larger one."""
    count = 0
    for note in parsed.notes:
        count += len(ordinals(note.content))
        sizes.check(file, count, sizes.MAX_CARDS, "cards")


def _is_table(text: str) -> bool:
    """Prose holds commas too, but not on nearly every line."""
    separator = table_reader.find_separator(text)
    lines = [line for line in table_reader.unquoted_lines(text) if line.strip()]
    return sum(separator in line.lstrip() for line in lines) >= max(
        1, len(lines) * (0.6 if separator == "\t" else 0.8)
    )


def _find_media(parsed: ParsedFile, source: Source) -> None:
    for note in parsed.notes:
        if "![" not in note.content.front and "![" not in note.content.back:
            continue
        for name in spans.of_type(f"{note.content.front}\n{note.content.back}", SpanType.MEDIA):
            if spans.is_address(name) or name in parsed.media:
                continue  # an address is never fetched
            written = spans.media_file(name).replace("\0", "")
            root = source.root.resolve()
            file = root / written[2:] if written.startswith("@/") else source.path.parent / written
            if not os.path.lexists(file):
                file = source.vault.find(written, source.path) or file
            # Unlike Path's own, realpath and isfile take a loop or too long a name for no file.
            file = Path(os.path.realpath(file))
            if not file.is_relative_to(source.vault.root):
                parsed.media_outside.add(name)
            elif os.path.isfile(file):  # noqa: PTH113
                parsed.media[name] = partial(read_bytes, file)
