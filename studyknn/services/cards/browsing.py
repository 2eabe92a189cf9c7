"""Finding cards, and changing one or many in a way that can be undone."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from studyknn.markup.searched import searched
from studyknn.model.cards import Card
from studyknn.model.errors import UserError
from studyknn.model.log import Event
from studyknn.model.notes import Deck, StoredNote, clean_tags, deck_title
from studyknn.model.search import Group, Sort, Term
from studyknn.services.cards import search_parser, search_terms
from studyknn.services.cards.merge import edited, save_note, three_way
from studyknn.services.collection import Collection
from studyknn.storage import bulk_log, changes
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage import notes as note_store
from studyknn.storage import search as search_store
from studyknn.storage.database import Connection
from studyknn.wording import counted


class Change(NamedTuple):
    """What was done, in words, and the way back."""

    summary: str
    revert: changes.Revert


def find(
    collection: Collection, typed: str, sort: Sort = Sort.ADDED, within: Deck | None = None
) -> list[int]:
    query = search_parser.parse(typed, collection.decks(deleted_too=True))
    if within:
        in_deck = Term("deck", within.name, deck_ids=tuple(collection.deck_ids(within) or ()))
        query = Group([[query, in_deck]])
    settings = collection.settings
    day_start = partial(collection.clock.day_start, start_hour=settings.day_starts_at)
    with collection.database.read() as connection:
        for term in query.terms():
            if term.looks_like_a_field and not search_store.any_note_holds(connection, term):
                raise search_terms.unknown_field(term)
        return search_store.card_ids(
            connection, query, sort, collection.now(), settings.leech_lapses, day_start
        )


def why_none(collection: Collection, typed: str) -> str:
    """For a search that found nothing: the likely cause, if one of its terms shows it."""
    terms = search_parser.parse(typed, collection.decks(deleted_too=True)).terms()
    return next(filter(None, map(search_terms.why_none, terms)), "")


def load(collection: Collection, card_ids: Sequence[int]) -> list[Card]:
    with collection.database.read() as connection:
        return card_store.load_many(connection, card_ids)


def undo(collection: Collection, change: Change) -> None:
    with collection.database.write() as connection:
        change.revert(connection)


def move(collection: Collection, card_ids: Sequence[int], deck: str) -> Change:
    if not (name := collection.deck_name_for(deck)):
        raise UserError("Give the deck a name.")
    with collection.database.write() as connection:
        deck_id = deck_store.ensure(connection, [name], follow_renames=False)[name]
        revert = changes.set_on_cards(connection, card_ids, "deck_id", deck_id)
    return Change(f"Moved {counted(len(card_ids), 'card')} to {deck_title(name)}", revert)


def suspend(collection: Collection, card_ids: Sequence[int], suspended: bool) -> Change:
    with collection.database.write() as connection:
        revert = changes.set_on_cards(connection, card_ids, "suspended", suspended)
    return Change(
        f"{'Suspended' if suspended else 'Unsuspended'} {counted(len(card_ids), 'card')}", revert
    )


def tag(collection: Collection, card_ids: Sequence[int], typed: str) -> Change:
    """Add each typed tag to the cards' notes, or take it off if it starts with a minus."""
    words = clean_tags(typed)
    if not words:
        raise UserError("Type a tag to add, or -tag to remove one.")
    removed = {word[1:].casefold() for word in words if word.startswith("-")}
    added = [word for word in words if not word.startswith("-")]
    now = collection.clock.now()

    def retagged(note: StoredNote) -> StoredNote:
        tags = dict.fromkeys([*note.content.tags, *added])
        kept = tuple(each for each in tags if each.casefold() not in removed)
        return edited(note, note.content._replace(tags=kept))

    with collection.database.write() as connection:
        before = {note.id: note for note in note_store.of_cards(connection, card_ids)}
        note_store.save(connection, list(map(retagged, before.values())), now, searched)

    def revert(connection: Connection) -> None:
        # As an edit of the tagged note, so that whatever has changed since stands.
        reverted = []
        for note in note_store.of_cards(connection, card_ids):
            old = before[note.id]
            content, _ = three_way(retagged(old).content, note.content, old.content)
            reverted.append(edited(note, content))
        note_store.save(connection, reverted, now, searched)

    return Change(f"Tagged {counted(len(card_ids), 'card')}", revert)


def reset(collection: Collection, card_ids: Sequence[int]) -> Change:
    """Make the cards new again. Their answers stay in the log."""
    with collection.database.write() as connection:
        first = bulk_log.last_id(connection)
        unseen = [
            (card.id, card.schedule.unseen()) for card in card_store.load_many(connection, card_ids)
        ]
        bulk_log.add_schedules(connection, Event.RESET, unseen, collection.now())
        bulk_log.apply_rows_after(connection, first)
        revert = partial(
            bulk_log.remove_schedules, ids=range(first + 1, bulk_log.last_id(connection) + 1)
        )
    return Change(f"Reset {counted(len(card_ids), 'card')}", revert)


def delete(collection: Collection, card_ids: Sequence[int]) -> Change:
    """Delete the cards' notes, and so their siblings too. Their answers stay in the log."""
    with collection.database.write() as connection:
        deletion = changes.delete_notes(connection, card_ids)
    revert = partial(undelete, deletion=deletion, now=collection.clock.now())
    return Change(f"Deleted {counted(len(deletion.card_ids), 'card')}", revert)


def undelete(connection: Connection, deletion: changes.Deletion, now: int) -> None:
    _bring_back(connection, changes.undelete_notes(connection, deletion), now)


def restore(collection: Collection, card_ids: Sequence[int]) -> Change:
    """Bring back those of the cards that were deleted, with their siblings."""
    with collection.database.write() as connection:
        decks_before = deck_store.in_tree_order(connection)
        restored = _bring_back(connection, card_ids, collection.clock.now())
        revived = set(deck_store.in_tree_order(connection)) - set(decks_before)

    def revert(connection: Connection) -> None:
        changes.delete_notes(connection, restored)
        if revived:  # they go again, unless a card has been put in one since
            deck_store.change(connection, [deck.id for deck in revived], deleted=True)
            deck_store.revive_for(connection, card_store.ids_in(connection, None))

    return Change(f"Restored {counted(len(restored), 'card')}", revert)


def _bring_back(connection: Connection, card_ids: Sequence[int], now: int) -> list[int]:
    """Returns the ids of the cards that are in use again."""
    restored = []
    for note in note_store.of_cards(connection, card_ids):
        if note.deleted:
            save_note(connection, note._replace(deleted=False), now)
            cards = card_store.of_note(connection, note.id)
            restored += [card.id for card in cards if not card.removed]
    return restored
