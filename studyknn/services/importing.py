"""Imports a file, all or nothing."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from studyknn.formats import sources
from studyknn.formats.sources import Source
from studyknn.markup.faces import ordinals
from studyknn.model import deck_names
from studyknn.model.errors import FileError, UserError
from studyknn.model.notes import DECK_SEPARATOR, Note, StoredNote
from studyknn.model.transfer import Progress, Reading, Skipped, no_progress
from studyknn.model.wording import counted, one_line
from studyknn.services import checking, import_history, media, merge
from studyknn.services.collection import Collection
from studyknn.services.matching import Matcher
from studyknn.storage import bulk_log
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection

_MOST_LISTED = 20


class Options(NamedTuple):
    deck: str | None = None
    dry_run: bool = False
    overwrite: bool = False  # the file wins over edits and deletions made in the app
    encoding: str | None = None
    separator: str | None = None


# Shown the notes that were guessed; returns those to save, or raises.
Confirm = Callable[[Path, list[Note]], list[Note]]


@dataclass
class Report:
    """Counts are of cards."""

    file: Path
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    reviews: int = 0
    media: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        more = [
            counted(count, noun)
            for count, noun in ((self.reviews, "review"), (self.media, "media file"))
            if count
        ]
        yield (
            f"{self.file}: {self.added:,} added, {self.updated:,} updated, "
            f"{self.unchanged:,} unchanged, {len(self.skipped):,} skipped"
            + (f"; {', '.join(more)}." if more else ".")
        )
        for line, reason in sorted(self.skipped):
            yield f"  Skipped line {line}: {reason}." if line else f"  Skipped: {reason}."
        yield from (f"  {remark}" for remark in self.remarks)


def find_files(paths: Sequence[Path], options: Options) -> list[tuple[Source, bool]]:
    """Each file, and whether it was named itself or only found in a folder."""
    separator = options.separator and {"tab": "\t", "\\t": "\t"}.get(
        options.separator.lower(), options.separator
    )
    if separator in ('"', "\n", "\r"):
        raise UserError("--separator cannot be a quotation mark or a line break; name another.")
    found = []
    for path in (each.expanduser() for each in paths):
        if not path.exists():
            raise FileError(str(path), "there is no such file or folder; check the name.")
        files = [path]
        if path.is_dir():
            inside = (
                each
                for each in sorted(path.rglob("*"))
                if each.suffix.lower() in sources.SUFFIXES and each.is_file()
            )
            files = [
                each
                for each in inside
                if not any(part.startswith((".", "~$")) for part in each.relative_to(path).parts)
            ]
            if not files:
                raise FileError(str(path), "this folder holds no decks, tables or packages.")
        root = path if path.is_dir() else path.parent
        found += [(Source(file, root, options.encoding, separator), file == path) for file in files]
    return found


def import_all(
    collection: Collection,
    paths: Sequence[Path],
    options: Options,
    confirm: Confirm,
    progress: Progress = no_progress,
) -> Iterator[Report | FileError]:
    """One result for each file. A bad one changes nothing, and the rest still go in."""
    backed_up = False
    if options.deck is not None:
        options = options._replace(deck=collection.deck_name_for(options.deck))
    for source, named in find_files(paths, options):
        try:
            result = import_file(
                collection,
                source,
                options,
                confirm if named else None,
                progress,
                back_up=not backed_up,
            )
        except FileError as error:
            yield error
        else:
            backed_up |= bool(result.added or result.updated or result.unchanged)
            yield result


def import_file(
    collection: Collection,
    source: Source,
    options: Options,
    confirm: Confirm | None,
    progress: Progress = no_progress,
    *,
    back_up: bool = True,
) -> Report:
    """With no way to confirm, a file whose cards must be guessed is passed over."""
    collection.database.require_writable()
    with sources.read(
        source, collection.clock, collection.settings.day_starts_at, progress
    ) as reading:
        if reading.guessed and confirm is None:
            return Report(
                source.path,
                skipped=[
                    Skipped(0, "it has no marked cards; import it by name to have them guessed")
                ],
            )
        if reading.guessed and reading.notes and confirm:
            reading.notes = confirm(source.path, reading.notes)
        if not reading.notes and reading.skipped and not reading.guessed:
            line, reason = reading.skipped[-1]
            raise FileError(str(source.path), f"no cards were found; here, {reason}.", line)
        if not reading.notes:
            raise FileError(
                str(source.path),
                'no cards were found; start questions with "Q:" and answers with "A:", '
                "or give --separator.",
            )
        _check(reading, str(source.path))
        if back_up and not options.dry_run:
            collection.back_up("before-import", partial(progress, "Backing up", 0))
        # Closing the connections afterwards lets go of the file of past answers.
        with closing(collection.database), collection.database.write() as connection:
            if reading.past_file:
                bulk_log.attach_pasts(connection, reading.past_file)
            report = _save(connection, collection, reading, source.path, options, progress)
            progress("Saving", 1)
            if options.dry_run:
                connection.rollback()
    return report


def _check(reading: Reading, file: str) -> None:
    for deck, line in {note.deck: note.line for note in reversed(reading.notes)}.items():
        try:
            deck_names.check_depth(deck)
        except UserError as error:
            raise FileError(file, str(error), line) from None
    seen: dict[str, int] = {}
    for note in reading.notes:
        if fault := checking.fault(note.content):
            line = (
                note.line
                if fault.answer_line is None or not note.answer_line
                else note.answer_line + fault.answer_line
            )
            raise FileError(
                file,
                fault.cause if line else f'at "{one_line(note.content.front)[:40]}", {fault.cause}',
                line,
            )
        if note.guid and note.guid in seen:
            raise FileError(
                file,
                f'the id "{note.guid}" is also used at line {seen[note.guid]}; change one.',
                note.line,
            )
        seen[note.guid] = note.line


def _without_repeats(reading: Reading) -> list[int]:
    """Takes out exact repeats. Returns, for each note as it was read, its index now."""
    first: dict[tuple[object, ...], int] = {}
    kept: list[Note] = []
    places = []
    for note in reading.notes:
        place = len(kept) if note.guid else first.setdefault(note.content[:3], len(kept))
        if place == len(kept):
            kept.append(note)
        else:
            reading.skipped.append(Skipped(note.line, f"it repeats line {kept[place].line}"))
        places.append(place)
    reading.notes = kept
    return places


def _save(
    connection: Connection,
    collection: Collection,
    reading: Reading,
    path: Path,
    options: Options,
    progress: Progress,
) -> Report:
    now, source = collection.now(), os.fsencode(path.resolve()).decode(errors="replace")
    report = Report(path, skipped=reading.skipped, remarks=reading.remarks)
    places = _without_repeats(reading)
    deck_for = _deck_namer(reading.notes, options.deck)
    if options.deck:
        reading.notes = [note._replace(deck=deck_for(note.deck)) for note in reading.notes]
    report.media = media.store(connection, reading, progress)
    progress("Matching cards", 0)
    notes = reading.notes
    matcher = Matcher(connection, notes, source, trusted_guids=reading.trusted_guids)
    known = [each for each in matcher.matches if each]
    # Importing a file whose every card was deleted can only mean that they are wanted back.
    revive = options.overwrite or all(each.deleted for each in known)
    merged = merge.update_notes(
        connection,
        notes,
        matcher.matches,
        source,
        now.at,
        overwrite=options.overwrite,
        revive=revive,
    )
    note_store.set_source(
        connection, [each.id for each in matcher.own if each.source != source], source
    )
    progress("Adding cards", 0)
    new_ids = merge.add_notes(
        connection, merged.added, source, now.at, follow_renames=not options.deck
    )
    fresh = iter(new_ids)
    note_ids = [match.id if match else next(fresh) for match in matcher.matches]
    records = (
        card._replace(note=note_ids[places[card.note]], deck=deck_for(card.deck))
        for card in reading.cards
    )
    report.reviews = import_history.save(
        connection, records, reading.card_count, new_ids, now, collection.settings, progress
    )
    report.added, report.updated, report.unchanged = (
        sum(len(ordinals(note.content)) for note in group)
        for group in (merged.added + merged.revived, merged.updated, merged.unchanged)
    )
    for group, reason in (
        (
            merged.edits_kept,
            "was also edited in the app, and that edit is kept; --overwrite takes the file's",
        ),
        (merged.left_deleted, "was deleted in the app; --overwrite brings it back"),
    ):
        report.skipped += [
            Skipped(note.line, f'"{_short(note.content.front)}" {reason}') for note in group
        ]
    report.remarks += _gone(matcher.gone)
    return report


def _deck_namer(notes: Sequence[Note], chosen: str | None) -> Callable[[str], str]:
    """--deck takes the place of a file's one deck, or becomes the parent of its several."""
    if chosen is None:
        return str
    if not (name := chosen):
        raise UserError("--deck is empty; give the deck a name.")
    several = len({note.deck for note in notes}) > 1
    return lambda deck: (
        f"{name}{DECK_SEPARATOR}{deck}" if several and deck.casefold() != name.casefold() else name
    )


def _gone(notes: Sequence[StoredNote]) -> list[str]:
    lines = [
        f'No longer in the file, and kept: "{_short(note.content.front)}"'
        for note in notes[:_MOST_LISTED]
    ]
    return lines + [f"… and {len(notes) - _MOST_LISTED:,} more."] * (len(notes) > _MOST_LISTED)


def _short(text: str) -> str:
    return line if len(line := one_line(text)) <= 50 else line[:49] + "…"
