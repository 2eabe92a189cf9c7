"""Notes that a package no longer holds.

They are named and kept, since a package does not say whether a note was deleted or only left out.
"""

from studyknn.model.anki import Package
from studyknn.model.notes import StoredNote, lineage
from studyknn.services.transfer.known_files import Incoming
from studyknn.services.transfer.matching import Matcher
from studyknn.storage import anki_cards
from studyknn.storage.database import Connection


def missing(
    connection: Connection, package: Package, file: Incoming, matcher: Matcher
) -> list[StoredNote]:
    """Those that Anki would have put in the package if it still had them where they were."""
    # An earlier package may still hold them, but it no longer speaks for Anki.
    notes = matcher.unclaimed(file.earlier + file.akin)
    cards = anki_cards.of_notes(connection, (note.id for note in notes)).values()
    expected = {
        card.note_id
        for card in cards
        if card.modified_at <= package.made_at and package.top_deck in ("", *lineage(card.deck))
    }
    return [note for note in notes if note.id in expected]
