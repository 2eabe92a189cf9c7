"""Brings a file's notes into the collection, keeping history, edits and deletions."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from studyknn.markup.faces import ordinals
from studyknn.model.cards import Level
from studyknn.model.notes import BUNDLED, Content, Note, StoredNote
from studyknn.storage import cards as card_store
from studyknn.storage import changes
from studyknn.storage import decks as deck_store
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection

# Positions below this are the bundled decks', so that a release can put a card between two others.
_FIRST_OWN_POSITION = 100_000


@dataclass
class Merged:
    """Notes by what became of them."""

    added: list[Note] = field(default_factory=list)
    revived: list[Note] = field(default_factory=list)
    updated: list[Note] = field(default_factory=list)
    unchanged: list[Note] = field(default_factory=list)
    edits_kept: list[Note] = field(default_factory=list)
    left_deleted: list[Note] = field(default_factory=list)


def merge_bundled(connection: Connection, notes: Sequence[Note], now: int) -> None:
    def stored() -> list[StoredNote | None]:
        known = {each.guid: each for each in note_store.with_guids(connection, guids)}
        return [known.get(guid) for guid in guids]

    guids = [note.guid for note in notes]
    merged = update_notes(connection, notes, stored(), BUNDLED, now)
    new_ids = add_notes(
        connection, merged.added, BUNDLED, now, follow_renames=True, revive_decks=False
    )
    card_store.set_positions(connection, {each.id: at for at, each in enumerate(stored()) if each})
    # A deck that the user deleted stays deleted, with whatever a release adds to it.
    changes.delete_notes(connection, card_store.in_deleted_decks(connection, new_ids))


def update_notes(
    connection: Connection,
    notes: Sequence[Note],
    matches: Sequence[StoredNote | None],
    source: str,
    now: int,
    *,
    overwrite: bool = False,
    revive: bool = False,
) -> Merged:
    """Update each note that has a match. Those without one are listed, for `add_notes`."""
    merged = Merged()
    for note, stored in zip(notes, matches, strict=True):
        if stored is None:
            merged.added.append(note)
            continue
        theirs = note.content
        if not theirs.tags and stored.source != source:  # perhaps a format that holds no tags
            theirs = theirs._replace(tags=(stored.imported or stored.content).tags)
        base = stored.content if overwrite else stored.imported or stored.content
        content, conflict = three_way(base, stored.content, theirs)
        if stored.deleted and not revive:
            merged.left_deleted.append(note)
            continue
        changed = stored._replace(content=content, deleted=False)
        if stored.source == BUNDLED != source:
            changed = edited(stored, content)._replace(
                deleted=False
            )  # so that no release undoes it
        else:
            changed = changed._replace(imported=None if content == theirs else theirs)
        if changed != stored:
            save_note(connection, changed, now)
        if stored.deleted:
            merged.revived.append(note)
        elif conflict:
            merged.edits_kept.append(note)
        else:
            (merged.unchanged if content == stored.content else merged.updated).append(note)
    return merged


def edited(stored: StoredNote, content: Content) -> StoredNote:
    """The note after the user's own edit, which remembers what the file said."""
    imported = stored.imported or stored.content
    return stored._replace(content=content, imported=None if content == imported else imported)


def add_notes(
    connection: Connection,
    notes: Sequence[Note],
    source: str,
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
    guids = (note.guid or f"{fresh}{note_id:x}" for note_id, note in zip(ids, notes, strict=True))
    note_store.add(connection, ids, guids, [note.content for note in notes], source, now)

    def cards() -> Iterator[tuple[int, int, int, int, Content]]:
        for note_id, note in zip(ids, notes, strict=True):
            for ordinal in ordinals(note.content):
                yield (
                    note_id,
                    ordinal,
                    deck_ids[note.deck],
                    _FIRST_OWN_POSITION + note_id,
                    note.content,
                )

    card_store.add(connection, cards())
    return ids


def save_note(connection: Connection, note: StoredNote, now: int) -> None:
    """Save a changed note, and give it the cards that its text now calls for."""
    note_store.save(connection, [note], now)
    wanted = set() if note.deleted else set(ordinals(note.content))
    cards = card_store.of_note(connection, note.id)
    for card in cards:
        level = (card.schedule.level or Level.EASY) if note.content.has_levels else None
        flags = {"removed": card.ordinal not in wanted, "computed": bool(note.content.kind)}
        card_store.change(connection, card.id, level=level, **flags)
        if card.removed:
            deck_store.revive_for(connection, [card.id])
    if missing := sorted(wanted - {card.ordinal for card in cards}):
        first = card_store.placements(connection, [note.id])[note.id, cards[0].ordinal]
        card_store.add(
            connection,
            [(note.id, n, first.deck_id, cards[0].position, note.content) for n in missing],
        )


def three_way(base: Content, mine: Content, theirs: Content) -> tuple[Content, bool]:
    """Their changes to each field that mine left alone, and whether any collided."""
    if base == mine or mine == theirs:
        return theirs, False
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
