"""Imports files: all are read first, and then the sound ones are saved in one transaction."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from studyknn.formats import sources
from studyknn.model.errors import FileError, UserError
from studyknn.model.notes import DECK_SEPARATOR
from studyknn.model.progress import Progress, no_progress
from studyknn.model.transfer import ParsedFile, Skipped
from studyknn.services.cards import media
from studyknn.services.collection import Collection
from studyknn.services.transfer import absent_media, folder_walk, import_reading, import_saving
from studyknn.services.transfer.import_reading import Confirm, Found, Spool
from studyknn.services.transfer.import_report import Report
from studyknn.services.transfer.known_files import Incoming
from studyknn.services.transfer.ready import Ready
from studyknn.storage import staged_log as staging
from studyknn.storage.database import Connection

Result = Report | FileError


class Options(NamedTuple):
    deck: str | None = None
    dry_run: bool = False
    overwrite: bool = False  # the file wins over edits and deletions made in the app
    encoding: str | None = None
    separator: str | None = None
    unasked: bool = False  # a followed folder's changes, taken in while the user studies


def require_a_file(paths: Sequence[Path]) -> None:
    """Says what is wrong with the paths if none of them leads to a file."""
    found = import_reading.find(paths)
    if all(isinstance(each, FileError) for each in found):
        raise UserError("\n".join(map(str, found)))


def import_all(
    collection: Collection,
    paths: Sequence[Path],
    options: Options,
    confirm: Confirm,
    progress: Progress = no_progress,
    committing: Callable[[], None] = lambda: None,
) -> list[Result]:
    """One result for each file. A bad one changes nothing, and the rest still go in.

    Any other error, such as the one with which `progress` cancels, leaves no trace of any file.
    `committing` is called when it becomes too late for that.
    """
    found = import_reading.find(paths)
    return import_found(collection, found, options, confirm, progress, committing)


def import_found(
    collection: Collection,
    found: Sequence[Found | FileError],
    options: Options,
    confirm: Confirm,
    progress: Progress = no_progress,
    committing: Callable[[], None] = lambda: None,
) -> list[Result]:
    collection.database.require_writable()
    if options.deck is not None:
        options = options._replace(deck=collection.deck_name_for(options.deck))
    with ExitStack() as stack:
        files = _read_all(collection, found, options, confirm, progress, stack)
        try:
            if any(isinstance(each, Ready) for each in files):
                # Closing the connections afterwards lets go of the file of past answers.
                with closing(collection.database), collection.database.write() as connection:
                    files = [_with_media(connection, each, progress) for each in files]
                    _save(connection, collection, files, options, progress)
                    committing()
        except FileError as error:  # only a lone package is still being read while it is saved
            return [error]
    return [each.report if isinstance(each, Ready) else each for each in files]


def _read_all(
    collection: Collection,
    found: Sequence[Found | FileError],
    options: Options,
    confirm: Confirm,
    progress: Progress,
    stack: ExitStack,
) -> list[Ready | Result]:
    files: list[Ready | Result] = []
    spool, start_hour = Spool(stack), collection.settings.day_starts_at
    for index, each in enumerate(found):
        progress("Reading files", index / len(found))
        if isinstance(each, FileError):
            files.append(each)
            continue
        try:
            with folder_walk.explained(each.source.path), ExitStack() as opened:
                if collection.database.is_own_file(each.real_path):
                    raise FileError(str(each.source.path), "this is the collection itself.")
                source = each.source._replace(
                    encoding=options.encoding, separator=options.separator
                )
                parsed = opened.enter_context(
                    sources.read(source, collection.clock, start_hour, progress)
                )
                if len(found) > 1:
                    spool.keep(parsed)
                else:
                    stack.enter_context(opened.pop_all())
            files.append(_ready(each, parsed, options, confirm))
        except FileError as error:
            files.append(error)
    return files


def _ready(found: Found, parsed: ParsedFile, options: Options, confirm: Confirm) -> Ready | Report:
    path = found.source.path
    if parsed.guessed and not found.source.named:
        reason = "it has no marked cards; import it by name to have them guessed"
        return Report(path, passed_over=True, skipped=[Skipped(0, reason)])
    import_reading.prepare(parsed, path, confirm)
    own_decks = {note.deck for note in parsed.notes}
    if options.deck:
        deck_for = partial(_under, options.deck, len(own_decks) > 1)
        parsed.notes = [note._replace(deck=deck_for(note.deck)) for note in parsed.notes]
        parsed.cards = (card._replace(deck=deck_for(card.deck)) for card in parsed.cards)
        if package := parsed.package:
            # A lone deck's parents do not come along.
            package.limits = {
                deck_for(deck): limits
                for deck, limits in package.limits.items()
                if len(own_decks) > 1 or deck in own_decks
            }
        named = {options.deck, *map(deck_for, own_decks)}
    else:
        default = found.source.deck
        inside = default + DECK_SEPARATOR  # as a sheet's deck is
        named = {deck for deck in own_decks if deck != default and not deck.startswith(inside)}
    import_reading.check_decks(parsed.notes, str(path))
    incoming = Incoming(
        os.fsencode(found.real_path).decode(errors="replace"),
        parsed.notes,
        parsed.trusted_guids,
        {deck.casefold() for deck in named},
        deck_chosen=bool(options.deck),
        followed=options.unasked,
    )
    decks = sorted({deck.casefold() for deck in named | own_decks})
    report = Report(path, skipped=parsed.skipped, remarks=parsed.remarks)
    return Ready(parsed, incoming, decks, path if found.source.named else found.source.root, report)


def _under(chosen: str, several: bool, deck: str) -> str:
    """The chosen deck takes the place of a file's one deck, or is the parent of its several."""
    if several and deck.casefold() != chosen.casefold():
        return f"{chosen}{DECK_SEPARATOR}{deck}"
    return chosen


def _with_media(connection: Connection, file: Ready | Result, progress: Progress) -> Ready | Result:
    if isinstance(file, Ready):
        file.report.remarks += absent_media.remarks(connection, file.parsed)
    if isinstance(file, Ready) and file.parsed.media:
        try:
            with connection.begin_nested():
                file.report.media = media.store(connection, file.parsed, progress)
        except FileError as error:
            return error
    return file


def _save(
    connection: Connection,
    collection: Collection,
    files: Sequence[Ready | Result],
    options: Options,
    progress: Progress,
) -> None:
    ready = [each for each in files if isinstance(each, Ready)]
    if staged_logs := [each.parsed.staged_log for each in ready if each.parsed.staged_log]:
        staging.attach(connection, staged_logs[0])
    changed = import_saving.save(
        connection, collection, ready, progress, overwrite=options.overwrite
    )
    progress("Saving", 1)
    if options.dry_run:
        connection.rollback()
    # A backup at each launch would crowd out older ones, but a package can reschedule.
    elif changed and (not options.unasked or any(each.parsed.package for each in ready)):
        # The backup reads through a connection of its own, which sees none of this yet.
        collection.back_up("before-import", progress)
