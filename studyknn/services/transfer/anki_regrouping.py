"""Two cards of an Anki note are one note here while they mirror each other, and otherwise two.

When a later import finds that this has changed, the second card moves with its history.
"""

from collections.abc import Sequence

from studyknn.model.notes import NoteType, StoredNote
from studyknn.services.cards import merge
from studyknn.services.transfer.matching import Matcher
from studyknn.storage import cards as card_store
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection


def keep_cards(
    connection: Connection,
    changes: Sequence[tuple[StoredNote, StoredNote]],
    matcher: Matcher,
    now: int,
) -> set[int]:
    """Once the changes are saved. Returns the ids of the cards that moved."""
    firsts = {
        f"{after.guid}#1": after
        for before, after in changes
        if (before.content.type is NoteType.REVERSED) != (after.content.type is NoteType.REVERSED)
    }
    moved = set()
    for second in note_store.with_guids(connection, firsts) if firsts else ():
        first = firsts[second.guid]
        is_joined = first.content.type is NoteType.REVERSED
        if second.deleted or (is_joined and (second.imported or second.id in matcher.claims)):
            continue  # the user, or the file, still has a use for it as it is
        cards = card_store.placements(connection, [first.id, second.id])
        within, apart = cards.get((first.id, 1)), cards.get((second.id, 0))
        if not within or not apart:
            continue
        old, new = (apart, within) if is_joined else (within, apart)
        if new.state:  # it has a history of its own
            continue
        card_store.swap(connection, old, new)
        moved.add(old.id)
        if is_joined:
            matcher.known.notes[second.id] = second._replace(deleted=True)
            merge.save_changes(connection, [(second, second._replace(deleted=True))], now)
    return moved
