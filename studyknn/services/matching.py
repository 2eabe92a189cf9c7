"""Finds the stored note that each of a file's notes stands for."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from zlib import crc32

from studyknn.markup import cloze
from studyknn.model.notes import BUNDLED, Content, Note, NoteType, StoredNote
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection

_CHOSEN_BY_HAND = 10  # a guid shorter than this may well be used in two unrelated files
_MOST_COMPARISONS = 20_000


def _as_imported(stored: StoredNote) -> Content:
    return stored.imported or stored.content


class Matcher:
    """By guid, then by the same text, then within one source by question, then by likeness."""

    def __init__(
        self, connection: Connection, notes: list[Note], source: str, *, trusted_guids: bool
    ) -> None:
        """Notes may be given a new guid, or the stored note's numbers for their deletions."""
        self._notes, self._source = notes, source
        self.matches: list[StoredNote | None] = [None] * len(notes)
        self._claimed: set[int] = set()
        self._by_guid(connection, trusted_guids)
        self._open = [
            at
            for at, match in enumerate(self.matches)
            if not match and not (trusted_guids and notes[at].guid)
        ]
        self.own: list[StoredNote] = []
        if self._open or not trusted_guids:
            self._by_text(connection)
        else:
            self.own = note_store.from_sources(connection, [source], known=self._claimed)
        if not trusted_guids:
            self._keep_cloze_numbers()

    @property
    def gone(self) -> list[StoredNote]:
        """Notes that this file gave before, and no longer holds."""
        return [each for each in self.own if each.id not in self._claimed and not each.deleted]

    def _claim(self, index: int, stored: StoredNote) -> None:
        self.matches[index] = stored
        self._claimed.add(stored.id)

    def _by_guid(self, connection: Connection, trusted: bool) -> None:
        mark = f"@{crc32(Path(self._source).name.encode(errors='replace')):x}"
        guids = [note.guid for note in self._notes if note.guid]
        known = {
            each.guid: each
            for each in note_store.with_guids(
                connection, guids + ([] if trusted else [guid + mark for guid in guids])
            )
        }
        for index, note in enumerate(self._notes):
            if not (stored := known.get(note.guid + mark) or known.get(note.guid)):
                continue
            doubtful = (
                stored.guid == note.guid
                and stored.source != self._source
                and (len(note.guid) < _CHOSEN_BY_HAND or stored.source == BUNDLED)
            )
            if doubtful and not trusted and not _related(note.content, stored.content):
                self._notes[index] = note._replace(guid=note.guid + mark)
            else:
                self._claim(index, stored)

    def _by_text(self, connection: Connection) -> None:
        fronts = {self._notes[index].content.front for index in self._open}
        anywhere = [each for each in note_store.with_fronts(connection, fronts) if not each.deleted]
        # A file that is gone has become this one if it had its name or most of its cards.
        shared = Counter(each.source for each in [*anywhere, *filter(None, self.matches)])
        moved = [
            source
            for source, count in note_store.count_by_source(connection).items()
            if source not in ("", BUNDLED)
            and (Path(source).name == Path(self._source).name or 2 * shared[source] >= count)
            and not Path(source).exists()
        ]
        self.own = sorted(
            note_store.from_sources(connection, [self._source, *moved]),
            key=lambda each: each.deleted,
        )
        self._pair(self.own, lambda content: content[:2], in_order=True)
        self._pair(anywhere, lambda content: content[:2], in_order=True)
        self._pair(self.own, _question)
        self._by_likeness()

    def _pair(
        self,
        stored_notes: Sequence[StoredNote],
        key: Callable[[Content], Hashable],
        *,
        in_order: bool = False,
    ) -> None:
        """Unless `in_order`, a key must belong to one note on each side."""
        waiting: dict[Hashable, list[StoredNote]] = defaultdict(list)
        for stored in stored_notes:
            if stored.id not in self._claimed:
                for each in {key(stored.content), key(_as_imported(stored))}:
                    waiting[each].append(stored)
        if not waiting:
            return
        keys = [key(self._notes[index].content) for index in self._open]
        uses = Counter(keys)
        for index, each in zip(self._open, keys, strict=True):
            options = [stored for stored in waiting.get(each, ()) if stored.id not in self._claimed]
            if options and (in_order or len(options) == uses[each] == 1):
                self._claim(index, options[0])
        self._open = [index for index in self._open if not self.matches[index]]

    def _by_likeness(self) -> None:
        left = self.gone
        by_answer: dict[str, list[StoredNote]] = defaultdict(list)
        for stored in left:
            by_answer[_as_imported(stored).back].append(stored)
        few = len(left) * len(self._open) <= _MOST_COMPARISONS
        pairs = []
        for index in self._open if left else ():
            content = self._notes[index].content
            options = left if few else by_answer.get(content.back, [])[:20]
            pairs += [
                (index, stored)
                for stored in options
                if _unmistakable(content, _as_imported(stored))
            ]
        notes, ids = Counter(index for index, _ in pairs), Counter(stored.id for _, stored in pairs)
        for index, stored in pairs:
            if notes[index] == ids[stored.id] == 1:
                self._claim(index, stored)

    def _keep_cloze_numbers(self) -> None:
        """Brackets are numbered by position, so a new pair must not pass its history along."""
        for index, stored in enumerate(self.matches):
            note = self._notes[index]
            if stored and note.numbered_by_position:
                front = cloze.renumbered(note.content.front, like=_as_imported(stored).front)
                self._notes[index] = note._replace(content=note.content._replace(front=front))


def _question(content: Content) -> str:
    text = cloze.filled(content.front) if content.type is NoteType.CLOZE else content.front
    return " ".join(text.split())


def _likeness(first: Sequence[str], second: Sequence[str]) -> float:
    return SequenceMatcher(None, first[:400], second[:400], autojunk=False).ratio()


def _related(new: Content, old: Content) -> bool:
    return _likeness(new.front, old.front) > 0.7 or (
        bool(new.back) and _likeness(new.back, old.back) > 0.7
    )


def _unmistakable(new: Content, old: Content) -> bool:
    """Whether they differ by slips of spelling, or share a long answer and most of a question."""
    if (new.type is NoteType.CLOZE) != (old.type is NoteType.CLOZE):
        return False
    if new.back == old.back and len(new.back) >= 40:
        return _likeness(_question(new), _question(old)) >= 0.7 and _numbers(new.front) == _numbers(
            old.front
        )
    return _respelled(_question(new), _question(old)) and _respelled(new.back, old.back)


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text)


def _respelled(new: str, old: str) -> bool:
    """Whether each changed word is nearly the old one, and at most a tenth were added or cut."""
    first, second = (re.findall(r"\w+|[-+*/=<>^]", text.casefold())[:400] for text in (new, old))
    if first == second:
        return True
    allowed = max(len(first), len(second)) // 10
    if (
        abs(len(first) - len(second)) > allowed + 1
        or len(set(first) ^ set(second)) > 4 + 2 * allowed
        or _numbers(new) != _numbers(old)
    ):
        return False
    for change, start, end, other_start, other_end in SequenceMatcher(
        None, first, second, autojunk=False
    ).get_opcodes():
        words = "".join(first[start:end]), "".join(second[other_start:other_end])
        if change == "replace" and (len(first) < 2 or _likeness(*words) < 0.65):
            return False
        if change in ("insert", "delete"):
            allowed -= end - start + other_end - other_start
    return allowed >= 0
