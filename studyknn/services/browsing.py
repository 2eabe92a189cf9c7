"""Finding cards, and changing one or many in a way that can be undone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from studyknn.model import search
from studyknn.model.cards import Card
from studyknn.model.errors import UserError
from studyknn.model.log import Event
from studyknn.model.notes import clean_tags, deck_title
from studyknn.model.search import Sort
from studyknn.model.wording import counted
from studyknn.services.collection import Collection
from studyknn.services.merge import edited
from studyknn.storage import bulk_log, changes
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage import notes as note_store
from studyknn.storage import search as search_store
from studyknn.storage.database import Connection


class Change(NamedTuple):
    """What was done, in words, and the way back."""

    summary: str
    revert: Callable[[Connection], None]


def find(collection: Collection, typed: str, sort: Sort = Sort.ADDED) -> list[int]:
    query = search.parse(typed, collection.decks(deleted_too=True))
    with collection.database.read() as connection:
        return search_store.card_ids(
            connection, query, sort, collection.now(), collection.settings.leech_lapses
        )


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

    def retag(
        connection: Connection, tags_of: Callable[[int, tuple[str, ...]], tuple[str, ...]]
    ) -> dict[int, tuple[str, ...]]:
        stored = note_store.of_cards(connection, card_ids)
        note_store.save(
            connection,
            [
                edited(note, note.content._replace(tags=tags_of(note.id, note.content.tags)))
                for note in stored
            ],
            now,
        )
        return {note.id: note.content.tags for note in stored}

    with collection.database.write() as connection:
        before = retag(
            connection,
            lambda _, tags: tuple(
                each for each in dict.fromkeys([*tags, *added]) if each.casefold() not in removed
            ),
        )

    def revert(connection: Connection) -> None:
        retag(connection, before.get)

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
        count, revert = changes.delete_notes(connection, card_ids)
    return Change(f"Deleted {counted(count, 'card')}", revert)


def restore(collection: Collection, card_ids: Sequence[int]) -> Change:
    from studyknn.services.merge import save_note

    with collection.database.write() as connection:
        deleted = [note for note in note_store.of_cards(connection, card_ids) if note.deleted]
        for note in deleted:
            save_note(connection, note._replace(deleted=False), collection.clock.now())

    def revert(connection: Connection) -> None:
        changes.delete_notes(connection, card_ids)

    return Change(f"Restored {counted(len(card_ids), 'card')}", revert)
