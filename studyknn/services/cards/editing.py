"""Writing a note, in fields or as the text of a deck."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from studyknn.formats import brackets, markdown
from studyknn.formats.text import read_text
from studyknn.markup import cloze
from studyknn.markup.searched import searched
from studyknn.model.cards import Card
from studyknn.model.errors import FileError, UserError
from studyknn.model.notes import (
    FORMULA_KIND,
    Content,
    Note,
    NoteType,
    clean_tags,
)
from studyknn.services.cards.checking import fault
from studyknn.services.cards.merge import add_notes, edited, save_note, three_way
from studyknn.services.collection import Collection
from studyknn.storage import cards as card_store
from studyknn.storage import changes
from studyknn.storage import decks as deck_store
from studyknn.storage import media as media_store
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection

DEFAULT_DECK = "My cards"
TYPES = ("basic", "reversed", "cloze", "typed", "choice", FORMULA_KIND)


class EditClashError(UserError):
    """One side was edited in two windows. Saving either version for `card` settles it."""

    def __init__(self, card: Card, with_mine: Content, with_theirs: Content) -> None:
        super().__init__("This card was also changed in another window.")
        self.card, self.with_mine, self.with_theirs = card, with_mine, with_theirs


class Duplicate(NamedTuple):
    answer: str
    is_same_card: bool  # then it is not to be added again


def compose(front: str, back: str, type_name: str, tags: str = "") -> Content:
    """A note's content from what was typed. `type_name` is one of `TYPES`, or a skill's kind."""
    front, back = (each.encode(errors="replace").decode().strip() for each in (front, back))
    if type_name not in TYPES[:-1]:
        return Content(front, back, NoteType.SKILL, clean_tags(tags), type_name)
    if type_name == "basic" and cloze.numbers(front):
        type_name = "cloze"
    if type_name == "cloze" and not cloze.numbers(front):
        front = brackets.numbered(front)
    return Content(front, back, NoteType(type_name), clean_tags(tags))


def duplicate(
    collection: Collection, content: Content, own_note_id: int | None = None
) -> Duplicate | None:
    """Another note with the same question, and with the same answer if there is such a one."""
    with collection.database.read() as connection:
        alike = note_store.with_question(connection, content, searched)
    found = (
        Duplicate(each.content.back, each.content.as_asked == content.as_asked)
        for each in alike
        if each.id != own_note_id
    )
    return max(found, key=lambda each: each.is_same_card, default=None)


def save(
    collection: Collection,
    content: Content,
    deck: str,
    card: Card | None = None,
    files: Mapping[str, bytes] = {},
) -> list[int]:
    """Add a note, or change the card's note and keep its history. Returns its cards' ids."""
    if error := fault(content):
        raise error
    if card is None or deck != card.deck:
        deck = collection.deck_name_for(deck) or DEFAULT_DECK
    now = collection.clock.now()
    with collection.database.write() as connection:
        for name, data in files.items():
            media_store.add(connection, name, data)
        if card is None:
            (note_id,) = add_notes(
                connection, [Note(content, deck)], [""], now, follow_renames=False
            )
        else:
            note_id = card.note_id
            _save_edit(connection, card, content, now)
        card_ids = [each.id for each in card_store.of_note(connection, note_id) if not each.removed]
        if card and deck != card.deck:
            deck_id = deck_store.ensure(connection, [deck], follow_renames=False)[deck]
            changes.set_on_cards(connection, card_ids, "deck_id", deck_id)
    return card_ids


def _save_edit(connection: Connection, shown: Card, content: Content, now: int) -> None:
    """Only what the user changed is written, so that another window's edit stands beside it."""
    (stored,) = note_store.of_cards(connection, [shown.id])
    with_mine, clashed = three_way(shown.content, content, stored.content)
    if clashed or fault(with_mine):
        with_theirs, _ = three_way(shown.content, stored.content, content)
        if fault(with_mine) or fault(with_theirs):  # the two make no card together
            with_mine, with_theirs = content, stored.content
        raise EditClashError(shown._replace(content=stored.content), with_mine, with_theirs)
    # Whoever edits a card wants it, even if it was deleted meanwhile.
    changed = edited(stored, with_mine)._replace(deleted=stored.deleted and shown.removed)
    if changed != stored:
        save_note(connection, changed, now)


def find_again(collection: Collection, card: Card) -> Card | None:
    """The card as it is now, also in a restored collection, where its ids may be another's."""
    with collection.database.read() as connection:
        for note in note_store.with_guids(connection, [card.guid]):
            siblings = card_store.of_note(connection, note.id)
            return max(siblings, key=lambda each: each.ordinal == card.ordinal)
    return None


def as_deck(notes: list[Note]) -> str:
    return "".join(markdown.write(notes))


def from_deck(text: str, deck: str) -> list[Note]:
    notes = markdown.read(text, "Your text", deck)
    for note in notes:
        if note.disputed and not brackets.pairs(note.disputed):
            raise FileError("Your text", f"this cloze {brackets.HIDES_NOTHING}.", note.line)
    return notes


def read_draft(file: Path) -> str:
    """What an editor saved, in whichever encoding it chose."""
    return read_text(file)
