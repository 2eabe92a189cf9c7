"""Which of the files that were imported before, if any, a file is a new version of."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from studyknn.formats import sources
from studyknn.model.notes import Content, Note, StoredNote
from studyknn.model.transfer import ImportedFile
from studyknn.services.transfer import alignment, likeness
from studyknn.services.transfer.alignment import Check
from studyknn.storage import decks as deck_store
from studyknn.storage import imported_files
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection

_MOST_HOLDERS = 20  # a card that more files have says nothing about which file this is
_TELLING_SHARE = 0.25  # with less of its cards left, a file's cards are "nearly all different"
_SEVERAL = 4  # new cards where there was only one


@dataclass(eq=False)
class Incoming:
    """A file that is being imported, and what is found out about it."""

    path: str
    notes: list[Note]
    trusted_guids: bool
    decks: set[str]  # that the user or the file named, case folded; none if its name gives it
    deck_chosen: bool  # by the user
    followed: bool = False  # and so edited in place, however little of it is left
    matches: list[StoredNote | None] = field(default_factory=list)  # for each note
    claimed: set[int] = field(default_factory=set)  # the ids of those
    unchanged: set[int] = field(default_factory=set)  # ids of stored notes that it surely holds
    earlier: list[int] = field(default_factory=list)  # the known files that it is a version of
    akin: list[int] = field(default_factory=list)  # those that it may have taken cards from
    displaced: int | None = None  # another file, which had its path

    def claim(self, index: int, stored: StoredNote) -> None:
        self.matches[index] = stored
        self.claimed.add(stored.id)

    def unmatched(self) -> dict[int, Content]:
        return {at: self.notes[at].content for at, match in enumerate(self.matches) if not match}


class KnownFiles:
    """The files that were imported before, and as many of their notes as have been needed."""

    def __init__(self, connection: Connection, incoming_paths: Iterable[str]) -> None:
        self._connection = connection
        self._incoming_paths = set(incoming_paths)
        self.files: dict[int, ImportedFile] = imported_files.load(connection)
        self.notes: dict[int, StoredNote] = {}
        self._at_path: dict[str, list[int]] = defaultdict(list)  # the latest last
        for file_id, file in self.files.items():
            self._at_path[file.path].append(file_id)
        self._questions: dict[str, set[str] | None] = {}

    def at_path(self, path: str) -> list[int]:
        return self._at_path.get(path, [])

    def holders(self, note_id: int) -> Sequence[int]:
        return self._holders.get(note_id, ())

    def note_ids(self, file_ids: Iterable[int]) -> list[int]:
        """Those that the files hold or have dropped."""
        files = [self.files[file_id] for file_id in file_ids]
        return list(
            dict.fromkeys(each for file in files for each in file.note_ids + file.dropped_ids)
        )

    def load(self, note_ids: Iterable[int]) -> None:
        if missing := [each for each in note_ids if each not in self.notes]:
            self.notes |= {each.id: each for each in note_store.with_ids(self._connection, missing)}

    def is_gone(self, file_id: int) -> bool:
        """Whether its path now leads to nothing, or to something that was imported since."""
        path = self.files[file_id].path
        superseded = path in self._incoming_paths or self._at_path[path][-1] != file_id
        return superseded or not os.path.exists(path)  # noqa: PTH110

    def still_holds(self, file_id: int, stored: StoredNote) -> bool:
        """Whether the file on the disk still asks this question. In doubt, it does."""
        if self.is_gone(file_id):
            return False
        path = self.files[file_id].path
        if path not in self._questions:
            notes = sources.peek(Path(path))
            self._questions[path] = (
                None if notes is None else {likeness.question(note.content) for note in notes}
            )
        asked = self._questions[path]
        return asked is None or likeness.question(stored.as_imported) in asked

    def names_another_deck(self, file: Incoming, file_id: int) -> bool:
        """Than the known file did, and than its cards are in."""
        known = self.files[file_id]
        if not file.decks or not file.decks.isdisjoint(known.decks):
            return False
        return file.decks.isdisjoint(self._decks_of_file[file_id])

    @cached_property
    def _holders(self) -> dict[int, tuple[int, ...]]:
        holders: dict[int, tuple[int, ...]] = {}
        for file_id, file in self.files.items():
            alone = (file_id,)
            for note_id in file.note_ids:
                holders[note_id] = holders.get(note_id, ())[-_MOST_HOLDERS:] + alone
        return holders

    @cached_property
    def _decks_of_file(self) -> dict[int, set[str]]:
        names = deck_store.folded_names_by_note(self._connection)
        return {
            file_id: {name for note_id in file.note_ids for name in names[note_id]}
            for file_id, file in self.files.items()
        }


def identify(files: Sequence[Incoming], known: KnownFiles, check: Check) -> None:
    """Fill in `earlier`, `akin` and `displaced`. What a file holds counts before where it is."""
    for file in files:
        check()
        _by_content(file, known)
    staying = {each for file in files for each in known.at_path(file.path) if each in file.earlier}
    for file in files:
        here = known.at_path(file.path)
        file.earlier = [each for each in file.earlier if each not in staying or each in here]
    taken = {file_id for file in files for file_id in file.earlier}
    for file in files:
        check()
        _by_path(file, known, taken, check)


def _by_content(file: Incoming, known: KnownFiles) -> None:
    """Files that share most of their cards with this one, both sides alike."""
    shared: dict[int, list[int]] = defaultdict(list)
    for note_id in file.unchanged:
        holders = known.holders(note_id)
        for file_id in holders if len(holders) <= _MOST_HOLDERS else ():
            shared[file_id].append(note_id)
    copied = []
    for file_id, note_ids in sorted(shared.items()):
        fewer, more = sorted([len(file.notes), len(known.files[file_id].note_ids)])
        if 2 * len(note_ids) <= fewer:
            continue
        gone, most_of_both = known.is_gone(file_id), 2 * len(note_ids) > more
        if known.names_another_deck(file, file_id):
            # Someone who deleted the cards and names another deck is starting again.
            same = gone and most_of_both and not all(known.notes[each].deleted for each in note_ids)
        else:
            same = most_of_both or (gone and len(note_ids) >= _TELLING_SHARE * more)
        if not same:
            file.akin.append(file_id)
        elif gone:
            file.earlier.append(file_id)
        else:
            copied.append(file_id)
    # A file with a past of its own is no copy of one that lives on beside it.
    if not file.earlier:
        file.earlier = copied


def _by_path(file: Incoming, known: KnownFiles, taken: set[int], check: Check) -> None:
    here = known.at_path(file.path)
    if not here or not set(here).isdisjoint(file.earlier):
        return
    fitting = [each for each in here if file.followed or not known.names_another_deck(file, each)]
    if fitting and (file.earlier or fitting[-1] in taken):  # as when two files swap names
        file.akin.append(fitting[-1])
    elif fitting and not _nearly_all_different(file, known, fitting[-1], check):
        file.earlier.append(fitting[-1])
    elif here[-1] not in taken:
        file.displaced = here[-1]


def _nearly_all_different(file: Incoming, known: KnownFiles, file_id: int, check: Check) -> bool:
    held = known.files[file_id].note_ids
    fewer = min(len(held), len(file.notes))
    if file.followed or (fewer == 1 and len(file.notes) < _SEVERAL):
        return False
    wanted = _TELLING_SHARE * fewer - len(file.unchanged.intersection(held))
    if wanted <= 0:
        return False
    old = {each: known.notes[each].as_imported for each in held if each not in file.unchanged}
    return alignment.recognised_count(old, file.unmatched(), check) < wanted
