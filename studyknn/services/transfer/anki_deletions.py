"""Notes that a package no longer holds. A deleted note keeps its history, and may come back."""

from collections.abc import Sequence

from studyknn.model.anki import Package, Reading
from studyknn.model.notes import StoredNote, lineage
from studyknn.services.cards import merge
from studyknn.services.transfer.known_files import Incoming
from studyknn.services.transfer.matching import Matcher
from studyknn.storage import anki_cards, anki_notes, bulk_log
from studyknn.storage import cards as card_store
from studyknn.storage.database import Connection
from studyknn.storage.staged_log import SAME_ANSWER_WITHIN


def apply(
    connection: Connection, package: Package, file: Incoming, matcher: Matcher, now: int
) -> tuple[list[StoredNote], list[StoredNote]]:
    """The notes that were deleted, and those that are missing from the package but kept."""
    # An earlier package may still hold them, but it no longer speaks for Anki.
    missing = _missing(connection, package, matcher.unclaimed(file.earlier + file.akin))
    # A package that is little like the last may hold just a few chosen notes.
    own = set(matcher.known.note_ids(file.earlier))
    deleted = _delete(connection, [note for note in missing if note.id in own], now)
    deleted_ids = {note.id for note in deleted}
    return deleted, [note for note in missing if note.id not in deleted_ids]


def _missing(
    connection: Connection, package: Package, notes: Sequence[StoredNote]
) -> list[StoredNote]:
    """Those that Anki would have put in the package if it still had them where they were."""
    cards = anki_cards.of_notes(connection, (note.id for note in notes)).values()
    expected = {
        card.note_id
        for card in cards
        if card.modified_at <= package.made_at and package.top_deck in ("", *lineage(card.deck))
    }
    return [note for note in notes if note.id in expected]


def _delete(connection: Connection, notes: Sequence[StoredNote], now: int) -> list[StoredNote]:
    """Delete, and return, those that were not edited, moved or answered here."""
    note_ids = [note.id for note in notes]
    links, last = anki_notes.links(connection, note_ids), anki_cards.of_notes(connection, note_ids)
    answered = bulk_log.latest_times(connection, list(last))
    wanted_here = {
        card.note_id
        for card in card_store.placements(connection, note_ids).values()
        if (old := last.get(card.id))
        and (
            card.deck_id != old.deck_id
            or answered.get(card.id, 0) > old.last_at + SAME_ANSWER_WITHIN
        )
    }
    deleted = [
        note
        for note in notes
        if note.id not in wanted_here
        and not links[note.id].gone  # if it is, the user has brought it back
        and anki_notes.reading(links[note.id]) == Reading.of(note.content)
    ]
    merge.save_changes(connection, [(note, note._replace(deleted=True)) for note in deleted], now)
    anki_notes.change_links(connection, (note.id for note in deleted), gone=True)
    return deleted
