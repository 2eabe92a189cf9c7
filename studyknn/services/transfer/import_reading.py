"""Finds the files of an import and reads them, before anything is written."""

import json
import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from studyknn.formats.source import STANDARD_INPUT, SUFFIXES, Source, alone
from studyknn.formats.vault import Vault
from studyknn.markup import options
from studyknn.model import deck_names
from studyknn.model.anki import Original, Placed
from studyknn.model.errors import FileError, NoCardsError, UserError
from studyknn.model.notes import Note, NoteType
from studyknn.model.transfer import CardRecord, ParsedFile, Skipped
from studyknn.services.cards import checking
from studyknn.services.transfer import folder_walk
from studyknn.storage import staged_log
from studyknn.wording import a_few, one_line

# Shown the notes that were guessed; returns those to save, or raises.
Confirm = Callable[[Path, list[Note]], list[Note]]


class Found(NamedTuple):
    source: Source
    real_path: Path


def find(paths: Sequence[Path]) -> list[Found | FileError]:
    """Each file once, or what is wrong with it."""
    results: dict[Path | FileError, Found | FileError] = {}
    for path in paths:
        for found in _find_in(path):
            results.setdefault(found if isinstance(found, FileError) else found.real_path, found)
    return list(results.values())


def named_in(root: Path, names: Iterable[str]) -> list[Found | FileError]:
    """Some files of a folder whose path holds no link, as `find` would give them."""
    vault = Vault(root)
    paths = sorted(root / name for name in names)
    by_real_path = {Path(os.path.realpath(path)): path for path in reversed(paths)}
    return [
        Found(Source(path, root, vault, named=False), real)
        for real, path in reversed(by_real_path.items())
    ]


def _find_in(path: Path) -> Sequence[Found | FileError]:
    if path == STANDARD_INPUT:
        # Each text is a file of its own, and no later version of what was piped before.
        return [Found(alone(path), Path(f"standard input {os.urandom(6).hex()}"))]
    try:
        with folder_walk.explained(path):
            path = path.expanduser()
            real = path.resolve()
            try:
                is_folder = stat.S_ISDIR(path.stat().st_mode)
            except FileNotFoundError:
                return [FileError(str(path), "there is no such file or folder; check the name.")]
    except FileError as error:
        return [error]
    if not is_folder:
        return [Found(alone(path), real)]
    nothing = FileError(str(path), "this folder holds no decks, tables or packages.")
    return _walk(path, real) or [nothing]


def _walk(root: Path, real_root: Path) -> list[Found | FileError]:
    results: list[Found | FileError] = []
    vault, start = Vault(root), len(os.path.join(root, ""))  # noqa: PTH118
    for entry in folder_walk.files(root, SUFFIXES):
        if isinstance(entry, FileError):
            results.append(entry)
            continue
        path = Path(entry)
        real = path.resolve() if entry.is_symlink() else real_root / entry.path[start:]
        results.append(Found(Source(path, root, vault, named=False), real))
    return results


def prepare(parsed: ParsedFile, path: Path, confirm: Confirm) -> None:
    """Have a guess confirmed, and refuse a file with no cards or a faulty one."""
    if parsed.guessed and parsed.notes:
        parsed.notes = confirm(path, parsed.notes)
    if not parsed.notes and parsed.skipped and not parsed.guessed:
        last = parsed.skipped[-1]
        raise FileError(str(path), f"no cards were found; here, {last.reason}.", last.line)
    if not parsed.notes:
        raise NoCardsError(str(path), "no cards were found.")
    _check(parsed, str(path))
    _take_out_repeats(parsed)
    _remark_on_missing_ticks(parsed)


def check_decks(notes: Sequence[Note], file: str) -> None:
    for deck, line in {note.deck: note.line for note in reversed(notes)}.items():
        try:
            deck_names.check_depth(deck)
        except UserError as error:
            raise FileError(file, str(error), line) from None


def _check(parsed: ParsedFile, file: str) -> None:
    seen: dict[str, int] = {}
    for note in parsed.notes:
        if fault := checking.fault(note.content, from_file=True):
            cause, line = str(fault)[0].lower() + str(fault)[1:], note.line
            if fault.line is not None and note.answer_lines:
                line = note.answer_lines[fault.line]
            if not line:
                cause = f'at "{one_line(note.content.front)[:40]}", {cause}'
            raise FileError(file, cause, line) from fault
        if note.guid and note.guid in seen:
            cause = f'the id "{note.guid}" is also used at line {seen[note.guid]}; change one.'
            raise FileError(file, cause, note.line)
        seen[note.guid] = note.line


def _remark_on_missing_ticks(parsed: ParsedFile) -> None:
    """Such a card is sound, but a forgotten tick would teach that a right option is wrong."""
    choices = (note.content for note in parsed.notes if note.content.type is NoteType.CHOICE)
    if unticked := [each for each in choices if not options.parse(each.back).has_right]:
        names = a_few([f'"{one_line(each.front)[:40]}"' for each in unticked])
        parsed.remarks.append(f'No option has an [x], so the answer is "none", in {names}.')


def _take_out_repeats(parsed: ParsedFile) -> None:
    first: dict[tuple[str, str, str], int] = {}
    kept: list[Note] = []
    places = []
    for note in parsed.notes:
        place = len(kept)
        if not note.guid:
            place = first.setdefault(note.content.as_asked, place)
        if place == len(kept):
            kept.append(note)
        else:
            parsed.skipped.append(Skipped(note.line, f"it repeats line {kept[place].line}"))
        places.append(place)
    if len(kept) < len(parsed.notes):
        parsed.notes = kept
        parsed.cards = (card._replace(note=places[card.note]) for card in parsed.cards)
        if package := parsed.package:
            package.originals = (
                ([places[at] for at in indexes], each) for indexes, each in package.originals
            )


class Spool:
    """Keeps what a package gives only while it is open, so that any number can go in at once."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._folder: Path | None = None
        self._file_count = 0

    def keep(self, parsed: ParsedFile) -> None:
        if parsed.staged_log is None:
            return
        if self._folder is None:
            scratch = TemporaryDirectory(ignore_cleanup_errors=True)
            self._folder = Path(self._stack.enter_context(scratch))
        for name, load in parsed.media.items():
            self._file_count += 1
            file = self._folder / str(self._file_count)
            file.write_bytes(load())
            parsed.media[name] = partial(Path.read_bytes, file)
        if package := parsed.package:
            self._file_count += 1
            package.originals = _spooled(package.originals, self._folder / str(self._file_count))
        shift = staged_log.append(self._folder / "past", parsed.staged_log)
        parsed.staged_log = self._folder / "past"
        parsed.cards = [_shifted(card, shift) for card in parsed.cards]


def _spooled(originals: Iterable[Placed], file: Path) -> Iterator[Placed]:
    with file.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps([list(indexes), each]) + "\n" for indexes, each in originals)

    def read() -> Iterator[Placed]:
        with file.open(encoding="utf-8") as lines:
            yield from ((indexes, Original(*each)) for indexes, each in map(json.loads, lines))

    return read()


def _shifted(card: CardRecord, shift: int) -> CardRecord:
    if (staged := card.staged) is None:
        return card
    first, last = staged.first_row + shift, staged.last_row + shift
    return card._replace(staged=staged._replace(first_row=first, last_row=last))
