"""Brings a file's notes into the collection, keeping history, edits and deletions."""

import os
from collections.abc import Sequence

from studyknn.markup.faces import ordinals
from studyknn.markup.searched import searched
from studyknn.model.cards import Level
from studyknn.model.notes import BUNDLED, Content, Note, StoredNote
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection

# Positions below this are the bundled decks', so that a release can put a card between two others.
_FIRST_OWN_POSITION = 100_000


def merged(
    stored: StoredNote, theirs: Content, source: str, *, overwrite: bool = False
) -> tuple[StoredNote, bool]:
    """The note, in use, with a file's changes; and whether one collided with the user's own."""
    if stored.content == theirs and not stored.imported and not stored.deleted:
        return stored, False
    base = stored.content if overwrite else stored.as_imported
    content, conflict = three_way(base, stored.content, theirs)
    if stored.source == BUNDLED != source:  # it counts as an edit, so that no release undoes it
        return edited(stored, content)._replace(deleted=False), conflict
    imported = None if content == theirs else theirs
    return stored._replace(content=content, imported=imported, deleted=False), conflict


def edited(stored: StoredNote, content: Content) -> StoredNote:
    """The note after the user's own edit, which remembers what the file said."""
    imported = stored.as_imported
    return stored._replace(content=content, imported=None if content == imported else imported)


def add_notes(
    connection: Connection,
    notes: Sequence[Note],
    sources: Sequence[str],
    now: int,
    *,
    follow_renames: bool,
    revive_decks: bool = True,
) -> range:
    """Add the notes and their cards, last in the order of new cards. Returns the notes' ids."""
    names = (note.deck for note in notes)
    deck_ids = deck_store.ensure(
        connection, names, follow_renames=follow_renames, revive=revive_decks
    )
    first_id = note_store.next_id(connection)
    ids = range(first_id, first_id + len(notes))
    fresh = os.urandom(6).hex()
    stored = [
        StoredNote(note_id, note.guid or f"{fresh}{note_id:x}", note.content, source, None, False)
        for note_id, note, source in zip(ids, notes, sources, strict=True)
    ]
    note_store.add(connection, stored, now, searched)
    cards = (
        card_store.unseen(
            note.content, note_id, n, deck_ids[note.deck], _FIRST_OWN_POSITION + note_id
        )
        for note_id, note in zip(ids, notes, strict=True)
        for n in ordinals(note.content)
    )
    card_store.add(connection, cards)
    return ids


def save_note(connection: Connection, note: StoredNote, now: int) -> None:
    """Save a changed note, and give it the cards that its text now calls for."""
    note_store.save(connection, [note], now, searched)
    _fit_cards(connection, note)


def save_changes(
    connection: Connection, changes: Sequence[tuple[StoredNote, StoredNote]], now: int
) -> None:
    """The same for many notes, each as it was and as it is to be."""
    note_store.save(connection, [after for _, after in changes], now, searched)
    for before, after in changes:
        if _calls_for(before) != _calls_for(after):
            _fit_cards(connection, after)


def _calls_for(note: StoredNote) -> tuple[list[int], str, bool]:
    return ordinals(note.content), note.content.kind, note.deleted


def _fit_cards(connection: Connection, note: StoredNote) -> None:
    wanted = set() if note.deleted else set(ordinals(note.content))
    cards = card_store.of_note(connection, note.id)
    for card in cards:
        level = (card.schedule.level or Level.EASY) if note.content.has_levels else None
        flags = {"removed": card.ordinal not in wanted, "computed": bool(note.content.kind)}
        card_store.change(connection, card.id, level=level, **flags)
        if card.removed:
            deck_store.revive_for(connection, [card.id])
    for n in sorted(wanted - {card.ordinal for card in cards}):
        new = card_store.unseen(note.content, note.id, n, cards[0].deck_id, cards[0].position)
        card_store.add(connection, [new])


def three_way(base: Content, mine: Content, theirs: Content) -> tuple[Content, bool]:
    """Their changes to each field that mine left alone, and whether any collided."""
    if base == mine or mine == theirs:
        return theirs, False
    if mine.type != theirs.type and base._replace(tags=()) != mine._replace(tags=()):
        return mine, theirs._replace(tags=()) != base._replace(tags=())  # the fields go together
    taken, collided = {}, False
    for name in ("front", "back", "type", "kind"):
        old, own, new = (getattr(each, name) for each in (base, mine, theirs))
        if own == old:
            taken[name] = new
        elif new not in (old, own):
            collided = True
    if mine.tags == base.tags:
        return mine._replace(**taken, tags=theirs.tags), collided
    # Tags never collide: the file's additions and removals apply beside the user's.
    kept = [tag for tag in mine.tags if tag in theirs.tags or tag not in base.tags]
    added = [tag for tag in theirs.tags if tag not in base.tags]
    return mine._replace(**taken, tags=tuple(dict.fromkeys(kept + added))), collided
