"""Finds the stored note that each note of the incoming files stands for."""

import os
import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence

from studyknn.formats import brackets
from studyknn.model.notes import BUNDLED, Content, Note, StoredNote
from studyknn.services.transfer import alignment, known_files, likeness
from studyknn.services.transfer.alignment import Check
from studyknn.services.transfer.known_files import Incoming, KnownFiles
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection

_SHORTEST_UNIQUE_GUID = 10
_NUMBERED = re.compile(r"(?![\da-f-]{13,}$)[a-z][\w. -]*\d", re.IGNORECASE)  # as "question-1"
_COUNTER = re.compile(r"[a-z]{0,4}[-_]?\d{1,3}", re.IGNORECASE)  # as "q1"
_MARK = re.compile(r"@[\da-f]+$")  # ends a guid whose plain form was taken

Text = tuple[str, str]  # front and back


def marked(guid: str) -> str:
    """A guid for a note whose own belongs to another."""
    return f"{guid}@{os.urandom(6).hex()}"


class Matcher:
    """By id, then by the same text, then by lining a file up with its earlier version.

    All files are matched together, so that a card can move between them.
    """

    def __init__(self, connection: Connection, files: Sequence[Incoming], check: Check) -> None:
        """Fills in each file's matches."""
        self._files, self._check = files, check
        self.known = KnownFiles(connection, (file.path for file in files))
        guids = (note.guid for file in files for note in file.notes if note.guid)
        self._by_guid = {each.guid: each for each in note_store.with_guids(connection, guids)}
        self.known.notes |= {each.id: each for each in self._by_guid.values()}
        for file in files:
            self._by_unique_guid(file)
        self._load_texts(connection)
        for file in files:
            self._find_unchanged(file)
        self.known.load(
            self.known.note_ids(each for file in files for each in self.known.at_path(file.path))
        )
        known_files.identify(files, self.known, check)
        self.known.load(self.known.note_ids(each for file in files for each in file.earlier))
        for file in files:
            check()
            self._by_local_guid(file)
            self._by_text(file)
        self.claims = Counter(note_id for file in files for note_id in file.claimed)
        for file in files:
            self._by_alignment(file)
        self._across_files()

    def is_taken(self, guid: str) -> bool:
        return guid in self._by_guid

    def dropped(self, file: Incoming) -> list[StoredNote]:
        """Notes that the file gave before, and that neither it nor another holds now."""
        return [
            self.known.notes[note_id]
            for note_id in self.known.note_ids(file.earlier)
            if note_id not in self.claims
            and all(
                each in file.earlier or self.known.is_gone(each)
                for each in self.known.holders(note_id)
            )
        ]

    def unclaimed(self, file_ids: Iterable[int]) -> list[StoredNote]:
        """The notes in use that these known files gave, and that no incoming file holds."""
        note_ids = [each for each in self.known.note_ids(file_ids) if each not in self.claims]
        self.known.load(note_ids)
        return [note for each in note_ids if not (note := self.known.notes[each]).deleted]

    def _by_unique_guid(self, file: Incoming) -> None:
        file.matches = [None] * len(file.notes)
        for index, note in enumerate(file.notes if self._by_guid else ()):
            stored = self._by_guid.get(note.guid)
            if not stored or (stored.source == BUNDLED and not file.trusted_guids):
                continue
            if is_unique(note.guid, file):
                file.claim(index, stored)

    def _open(self, file: Incoming) -> dict[int, Note]:
        """The notes that may yet be matched."""
        if len(file.claimed) == len(file.notes):
            return {}
        return {
            index: note
            for index, (note, match) in enumerate(zip(file.notes, file.matches, strict=True))
            if not match and not self._is_surely_new(file, note)
        }

    def _is_surely_new(self, file: Incoming, note: Note) -> bool:
        return file.trusted_guids and bool(note.guid) and not self.is_taken(note.guid)

    def _load_texts(self, connection: Connection) -> None:
        self._with_text: dict[Text, list[StoredNote]] = {}
        notes = [note for file in self._files for note in self._open(file).values()]
        # A note that release 0.1.0 stored is known by the text as that release read it.
        now_read_as = {
            brackets.formerly_numbered(note.disputed): note.content.front
            for note in notes
            if note.disputed
        }
        fronts = {note.content.front for note in notes} | now_read_as.keys()
        for stored in note_store.with_fronts(connection, fronts) if fronts else ():
            self.known.notes[stored.id] = stored
            texts = {text_of(stored.content), text_of(stored.as_imported)}
            for text in texts | {(now_read_as.get(front, front), back) for front, back in texts}:
                self._with_text.setdefault(text, []).append(stored)

    def _find_unchanged(self, file: Incoming) -> None:
        file.unchanged = set(file.claimed)
        if self._with_text:
            for text in {text_of(note.content) for note in self._open(file).values()}:
                file.unchanged.update(each.id for each in self._with_text.get(text, ()))

    def _by_local_guid(self, file: Incoming) -> None:
        """An id such as "q1" holds within its file. Elsewhere the text must bear it out."""
        if not file.earlier and not self._by_guid:
            return
        with_guids = {at: note for at, note in self._open(file).items() if note.guid}
        if not with_guids:
            return
        own = {
            _MARK.sub("", self.known.notes[note_id].guid): note_id
            for note_id in self.known.note_ids(file.earlier)
        }
        for file_id in file.earlier:
            own |= self.known.files[file_id].aliases
        for index, note in with_guids.items():
            stored = self.known.notes.get(own.get(note.guid, 0))
            if stored and stored.id not in file.claimed:
                file.claim(index, stored)
        for index, note in with_guids.items():
            stored = self._by_guid.get(note.guid)
            if file.matches[index] or not stored or stored.id in file.claimed:
                continue
            if self._bears_out(file, note.content, stored):
                file.claim(index, stored)

    def _bears_out(self, file: Incoming, content: Content, stored: StoredNote) -> bool:
        """Whether a note with the id of one from elsewhere is that note, as in an export."""
        holders = self.known.holders(stored.id)
        if stored.id in file.unchanged and not stored.deleted:
            return text_of(content) in (text_of(stored.content), text_of(stored.as_imported))
        if not holders or not set(holders).isdisjoint(file.akin):
            return likeness.keeps_a_side(stored.content, content) or likeness.unmistakable(
                stored.content, content
            )
        if stored.deleted or file.displaced in holders:
            return False
        if all(self.known.names_another_deck(file, each) for each in holders):
            return False
        if file.trusted_guids:
            return likeness.keeps_a_side(stored.content, content)
        return likeness.unmistakable_anywhere(stored.content, content)

    def _by_text(self, file: Incoming) -> None:
        """The file's own notes come first, and a note that was deleted must be its own."""
        if not self._with_text:
            return
        own = set(self.known.note_ids(file.earlier))
        waiting: dict[Text, deque[StoredNote]] = {}
        for index, note in self._open(file).items():
            text = text_of(note.content)
            options: Iterable[StoredNote] = self._with_text.get(text, ())
            if len(self._with_text.get(text, ())) > 1:
                if text not in waiting:
                    waiting[text] = deque(
                        sorted(options, key=lambda each: (each.id not in own, each.deleted))
                    )
                options = _taken_from(waiting[text])
            for stored in options:
                if stored.id not in file.claimed and (stored.id in own or not stored.deleted):
                    file.claim(index, stored)
                    break

    def _by_alignment(self, file: Incoming) -> None:
        if not file.earlier or not (opened := self._open(file)):
            return
        kept = {index: match.id for index, match in enumerate(file.matches) if match}
        earlier = [self.known.files[file_id] for file_id in file.earlier]
        held = (note_id for each in earlier for note_id in each.note_ids)
        old = self._as_imported(
            each for each in held if each in file.claimed or each not in self.claims
        )
        dropped = (note_id for each in earlier for note_id in each.dropped_ids)
        unplaced = self._as_imported(
            each for each in dropped if each not in self.claims and not self.known.holders(each)
        )
        new = {at: note.content for at, note in enumerate(file.notes) if at in kept or at in opened}
        edits = alignment.Alignment(old, new, kept, unplaced, self._check).edits()
        for index, note_id in edits.items():
            self._claim_as_edit(file, index, note_id)

    def _across_files(self) -> None:
        """A card that was moved and corrected in one go."""
        known = self.known
        versions = dict.fromkeys(each for file in self._files for each in file.earlier + file.akin)
        if not versions:
            return
        places = [(file, index) for file in self._files for index in self._open(file)]
        if not places:
            return
        gone = (known.files[file_id] for file_id in versions if known.is_gone(file_id))
        held = (note_id for file in gone for note_id in file.note_ids)
        vanished = [note_id for note_id in held if note_id not in self.claims]
        known.load(vanished)
        old = self._as_imported(each for each in vanished if not known.notes[each].deleted)
        new = {key: file.notes[index].content for key, (file, index) in enumerate(places)}
        for note_id, key in alignment.sole_pairs(
            old, new, likeness.unmistakable_anywhere, self._check
        ):
            file, index = places[key]
            self._claim_as_edit(file, index, note_id)

    def _as_imported(self, note_ids: Iterable[int]) -> dict[int, Content]:
        return {note_id: self.known.notes[note_id].as_imported for note_id in note_ids}

    def _claim_as_edit(self, file: Incoming, index: int, note_id: int) -> None:
        if self._may_change(file, self.known.notes[note_id]):
            file.claim(index, self.known.notes[note_id])
            self.claims[note_id] += 1

    def _may_change(self, file: Incoming, stored: StoredNote) -> bool:
        """A file that merely repeats a card from elsewhere does not speak for it."""
        if stored.source in ("", BUNDLED):
            return False
        known = self.known
        is_source = any(known.files[each].path == stored.source for each in file.earlier)
        for other in known.holders(stored.id):
            if other in file.earlier:
                continue
            if not is_source and known.still_holds(other, stored):
                return False
            # Its file may be gone and the deck still in use, as Spanish beside French.
            came_first = known.files[other].path == stored.source
            left_its_deck = came_first and file.deck_chosen and known.is_gone(other)
            if left_its_deck and known.names_another_deck(file, other):
                return False
        return True


def is_unique(guid: str, file: Incoming) -> bool:
    """Whether no unrelated file could have hit on the same id."""
    if file.trusted_guids:
        return not _COUNTER.fullmatch(guid)
    return len(guid) >= _SHORTEST_UNIQUE_GUID and not _NUMBERED.fullmatch(guid)


def text_of(content: Content) -> Text:
    return content.front, content.back


def _taken_from(queue: deque[StoredNote]) -> Iterable[StoredNote]:
    while queue:
        yield queue.popleft()
