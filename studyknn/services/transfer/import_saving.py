"""Saves files that have been read, with a few statements for all of them together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from studyknn.markup.faces import ordinals
from studyknn.model.notes import BUNDLED, Note, StoredNote
from studyknn.model.progress import Progress
from studyknn.model.remarks import Remark
from studyknn.model.transfer import CardRecord, ImportedFile
from studyknn.services.cards import merge
from studyknn.services.collection import Collection
from studyknn.services.transfer import (
    anki_deletions,
    anki_keeping,
    anki_regrouping,
    cloze_numbers,
    import_history,
    matching,
)
from studyknn.services.transfer.anki_changes import CardChanges
from studyknn.services.transfer.known_files import Incoming
from studyknn.services.transfer.matching import Matcher
from studyknn.services.transfer.ready import Ready
from studyknn.storage import bulk_log, imported_files
from studyknn.storage import cards as card_store
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection

_ANOTHER_FILE = "Another file was imported from this path before. Its cards are left as they were."


def save(
    connection: Connection,
    collection: Collection,
    files: Sequence[Ready],
    progress: Progress,
    *,
    overwrite: bool,
) -> bool:
    """Fills in the reports. Returns whether any card, review or picture changed."""
    now, last_log_id = collection.now(), bulk_log.last_id(connection)
    check = partial(progress, "Matching cards", 0)
    matcher = Matcher(connection, [file.incoming for file in files], check)
    for file in files:
        cloze_numbers.keep(connection, file.incoming, file.report)
    first_new_card = card_store.next_id(connection)
    plan = _Plan(matcher, note_store.next_id(connection), overwrite=overwrite)
    # Importing something whose every card was deleted can only mean that they are wanted back.
    in_use = {
        file.asked_for
        for file in files
        if any(match and not match.deleted for match in file.incoming.matches)
    }
    for file in files:
        check()
        wanted_back = not file.incoming.followed and file.asked_for not in in_use
        plan.take(file, revive=overwrite or wanted_back, last=file is files[-1])
    progress("Adding cards", 0)
    follow_renames = all(file.incoming.followed or not file.incoming.deck_chosen for file in files)
    new_ids = merge.add_notes(
        connection, plan.added, plan.sources, now.at, follow_renames=follow_renames
    )
    changes = [(before, after) for before, after in plan.changes.values() if before != after]
    merge.save_changes(connection, changes, now.at)
    regrouped = anki_regrouping.keep_cards(connection, changes, matcher, now.at)
    _remember(connection, files, matcher)
    changed = bool(new_ids or changes) or any(file.report.media for file in files)
    save_history = partial(
        import_history.save,
        connection,
        now=now,
        settings=collection.settings,
        progress=progress,
        follow_renames=follow_renames,
        regrouped=regrouped,
    )
    # A table tells only the decks and suspension of new cards, so that all can go in at once.
    placed = [
        record
        for file in files
        if not file.parsed.staged_log
        for record in _records(file)
        if record.note in file.new_ids
    ]
    save_history(iter(placed), len(placed), new_ids)
    for file in files:
        if file.parsed.trusted_guids:
            anki_keeping.keep(connection, file, progress)
        if package := file.parsed.package:
            in_anki = CardChanges(
                connection, package, first_new_card, follow_renames=follow_renames
            )
            file.report.reviews = save_history(
                _records(file), file.parsed.card_count, file.new_ids, in_anki=in_anki
            )
            file.report.remarks += in_anki.remarks()
            changed |= anki_keeping.take_limits(connection, file, package) or in_anki.changed_any
    return changed or (bulk_log.last_id(connection) != last_log_id)


def _records(file: Ready) -> Iterator[CardRecord]:
    return (card._replace(note=file.note_ids[card.note]) for card in file.parsed.cards)


class _Plan:
    """What is to be added and changed. Each file sees what those before it did."""

    def __init__(self, matcher: Matcher, first_id: int, *, overwrite: bool) -> None:
        self._matcher, self._first_id, self._overwrite = matcher, first_id, overwrite
        self.added: list[Note] = []
        self.sources: list[str] = []
        self._new_by_guid: dict[str, int] = {}
        self._new_by_text: dict[tuple[str, str, str], int] = {}
        self.changes: dict[int, tuple[StoredNote, StoredNote]] = {}  # by note id: before and after

    def take(self, file: Ready, *, revive: bool, last: bool) -> None:
        incoming, start = file.incoming, len(self.added)
        earlier = [self._matcher.known.files[file_id] for file_id in incoming.earlier]
        tagged = {note_id for each in earlier for note_id in each.tagged_ids}
        for note, match in zip(incoming.notes, incoming.matches, strict=True):
            if start and not match:
                match = self._added_by_an_earlier_file(note, incoming)
            if match:
                note_id, guid = match.id, match.guid
                self._update(file, note, match, revive=revive, had_tags=match.id in tagged)
            else:
                note_id, guid = self._first_id + len(self.added), self._add(file, note)
            file.note_ids.append(note_id)
            if note.guid and note.guid != guid:
                file.aliases[note.guid] = note_id
        file.new_ids = range(self._first_id + start, self._first_id + len(self.added))
        if not last:
            for note_id, note in zip(file.new_ids, self.added[start:], strict=True):
                self._new_by_text.setdefault(note.content.as_asked, note_id)
                if note.guid:
                    self._new_by_guid[note.guid] = note_id

    def _add(self, file: Ready, note: Note) -> str:
        """Returns its guid."""
        if note.guid and (self._matcher.is_taken(note.guid) or note.guid in self._new_by_guid):
            note = note._replace(guid=matching.marked(note.guid))
        self.added.append(note)
        self.sources.append(file.incoming.path)
        file.report.added += len(ordinals(note.content))
        return note.guid

    def _added_by_an_earlier_file(self, note: Note, file: Incoming) -> StoredNote | None:
        note_id = None
        is_unique = note.guid and matching.is_unique(note.guid, file)
        if is_unique:
            note_id = self._new_by_guid.get(note.guid)
        if not note_id and not (is_unique and file.trusted_guids):
            note_id = self._new_by_text.get(note.content.as_asked)
        if not note_id or note_id in file.claimed:
            return None
        file.claimed.add(note_id)
        self._matcher.claims[note_id] = 2
        at = note_id - self._first_id
        first = self.added[at]
        return StoredNote(note_id, first.guid, first.content, self.sources[at], None, False)

    def _update(
        self, file: Ready, note: Note, match: StoredNote, *, revive: bool, had_tags: bool
    ) -> None:
        (before, stored), report = self.changes.get(match.id, (match, match)), file.report
        if stored.deleted and not revive:
            report.skip(note, Remark.LEFT_DELETED)
            return
        theirs, old = note.content, stored.as_imported
        if file.parsed.package and stored.imported:
            from studyknn.services.transfer.anki_edits import with_arrived

            stored = with_arrived(stored, theirs)
        if theirs.tags != old.tags:
            # Files that share a card pool their tags, and one that gave none takes none away.
            shared = self._matcher.claims[match.id] > 1 and theirs.as_asked == old.as_asked
            if shared or not (theirs.tags or had_tags):
                theirs = theirs._replace(tags=tuple(dict.fromkeys(old.tags + theirs.tags)))
        after, conflict = merge.merged(
            stored, theirs, file.incoming.path, overwrite=self._overwrite
        )
        if after != before or match.id in self.changes:
            self.changes[match.id] = before, after
        count = len(ordinals(note.content))
        if stored.deleted:
            report.added += count
        elif conflict:
            report.skip(note, Remark.EDIT_KEPT)
        elif after.content == stored.content:
            report.unchanged += count
        else:
            report.updated += count


def _remember(connection: Connection, files: Sequence[Ready], matcher: Matcher) -> None:
    """Store what each file now holds, and report what it no longer does."""
    known = matcher.known
    outdated, records = [], []
    moved: dict[str, list[int]] = defaultdict(list)
    for file in files:
        incoming, dropped = file.incoming, matcher.dropped(file.incoming)
        gone = [each for each in dropped if not each.deleted]
        if package := file.parsed.package:
            missing = anki_deletions.missing(connection, package, incoming, matcher)
            file.report.list_as_missing_from_anki(missing)
            told = {each.id for each in missing}
            gone = [each for each in gone if each.id not in told]
        file.report.list_as_gone(gone)
        held = {each for file_id in incoming.earlier for each in known.files[file_id].note_ids}
        file.report.newly_gone = sum(each.id in held for each in gone)
        if incoming.displaced and file.report.added:
            file.report.remarks.append(_ANOTHER_FILE)
        replaced = [file_id for file_id in incoming.earlier if known.is_gone(file_id)]
        old_paths = {known.files[file_id].path for file_id in replaced}
        for note, match in zip(incoming.notes, incoming.matches, strict=True):
            if not match or match.source in ("", BUNDLED, incoming.path):
                continue
            # A note belongs to the file that last changed it, or that has taken that one's place.
            if match.source in old_paths or note.content.as_asked != match.as_imported.as_asked:
                moved[incoming.path].append(match.id)
        pairs = zip(file.note_ids, incoming.notes, strict=True)
        record = ImportedFile(
            path=incoming.path,
            decks=file.decks,
            note_ids=file.note_ids,
            dropped_ids=[each.id for each in dropped],
            tagged_ids=[note_id for note_id, note in pairs if note.content.tags],
            aliases=file.aliases,
        )
        latest = known.at_path(incoming.path)[-1:]
        if replaced != latest or [known.files[each] for each in replaced] != [record]:
            outdated += replaced
            records.append(record)
    if records:
        imported_files.replace(connection, outdated, records)
    note_store.set_sources(connection, moved)
