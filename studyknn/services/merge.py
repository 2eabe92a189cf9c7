"""Brings a file's notes into the collection, keeping history, edits and deletions."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from studyknn.markup.faces import ordinals
from studyknn.model.cards import Level, Schedule
from studyknn.model.notes import FORMULA_KIND, Content, Note, NoteType, StoredNote
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage import notes as note_store
from studyknn.storage.cards import NewCard
from studyknn.storage.database import Connection

# Positions below this are the bundled decks', so that a release can put a card between two others.
_FIRST_OWN_POSITION = 100_000
_UNSEEN, _UNSEEN_SKILL = Schedule(), Schedule(level=Level.EASY)


@dataclass
class Merged:
    """Notes by what became of them."""

    added: list[Note] = field(default_factory=list)
    updated: list[Note] = field(default_factory=list)
    unchanged: list[Note] = field(default_factory=list)
    edits_kept: list[Note] = field(default_factory=list)
    left_deleted: list[Note] = field(default_factory=list)


def merge_bundled(connection: Connection, notes: Sequence[Note], source: str, now: int) -> None:
    def stored() -> list[StoredNote | None]:
        known = {each.guid: each for each in note_store.with_guids(connection, guids)}
        return [known.get(guid) for guid in guids]

    guids = [note.guid for note in notes]
    merged = update_notes(connection, notes, stored(), now)
    add_notes(connection, merged.added, source, now, follow_renames=True)
    card_store.set_positions(connection, {each.id: at for at, each in enumerate(stored()) if each})


def update_notes(
    connection: Connection, notes: Sequence[Note], matches: Sequence[StoredNote | None], now: int
) -> Merged:
    """Update each note that has a match. Those without one are listed, for `add_notes`."""
    merged = Merged()
    for note, stored in zip(notes, matches, strict=True):
        if stored is None:
            merged.added.append(note)
        elif stored.deleted:
            merged.left_deleted.append(note)
        elif note.content == (stored.imported or stored.content):
            merged.unchanged.append(note)
        else:
            content, conflict = _three_way(stored, note.content)
            imported = None if content == note.content else note.content
            save_note(connection, stored._replace(content=content, imported=imported), now)
            (merged.edits_kept if conflict else merged.updated).append(note)
    return merged


def add_notes(
    connection: Connection, notes: Sequence[Note], source: str, now: int, *, follow_renames: bool
) -> int:
    """Add the notes and their cards, last in the order of new cards. Returns the first's id."""
    names = (note.deck for note in notes)
    deck_ids = deck_store.ensure(connection, names, follow_renames=follow_renames)
    first_id = note_store.next_id(connection)
    fresh = os.urandom(6).hex()
    note_store.add(
        connection,
        (
            StoredNote(
                note_id, note.guid or f"{fresh}{note_id:x}", note.content, source, None, False
            )
            for note_id, note in enumerate(notes, first_id)
        ),
        now,
    )

    def cards() -> Iterator[NewCard]:
        for note_id, note in enumerate(notes, first_id):
            place = deck_ids[note.deck], _FIRST_OWN_POSITION + note_id
            for ordinal in ordinals(note.content):
                yield _new_card(note_id, ordinal, note.content, *place)

    card_store.add(connection, cards())
    return first_id


def save_note(connection: Connection, note: StoredNote, now: int) -> None:
    """Save a changed note, and give it the cards that its text now calls for."""
    note_store.save(connection, note, now)
    wanted = set() if note.deleted else set(ordinals(note.content))
    for card in card_store.of_note(connection, note.id):
        level = _unseen(note.content).level and (card.schedule.level or Level.EASY)
        card_store.change(
            connection,
            card.id,
            removed=card.ordinal not in wanted,
            computed=note.content.type is NoteType.SKILL,
            level=level,
        )
        wanted.discard(card.ordinal)
    place = card_store.placement(connection, note.id)
    card_store.add(
        connection, (_new_card(note.id, n, note.content, *place) for n in sorted(wanted))
    )


def _unseen(content: Content) -> Schedule:
    return _UNSEEN_SKILL if content.kind not in ("", FORMULA_KIND) else _UNSEEN


def _new_card(note_id: int, ordinal: int, content: Content, deck_id: int, position: int) -> NewCard:
    return NewCard(note_id, ordinal, deck_id, position, bool(content.kind), False, _unseen(content))


def _three_way(stored: StoredNote, theirs: Content) -> tuple[Content, bool]:
    """The file's changes to each field that the user left alone, and whether any collided."""
    base, mine = stored.imported or stored.content, stored.content
    if mine.type != theirs.type and base._replace(tags=()) != mine._replace(tags=()):
        return mine, theirs._replace(tags=()) != base._replace(tags=())  # the fields go together
    fields = list(zip(base, mine, theirs, strict=True))
    content = Content._make(new if own == old else own for old, own, new in fields)
    # Tags never collide: the file's additions and removals apply beside the user's.
    kept = [tag for tag in mine.tags if tag in theirs.tags or tag not in base.tags]
    added = [tag for tag in theirs.tags if tag not in base.tags]
    if mine.tags != base.tags:
        content = content._replace(tags=tuple(dict.fromkeys(kept + added)))
    return content, any(len(set(each)) == 3 for each in fields if isinstance(each[0], str))
