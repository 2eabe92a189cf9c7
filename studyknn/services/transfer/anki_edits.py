"""An original with the edits that were made here to the notes that it gave."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from studyknn.formats.anki import field_edits, note_types
from studyknn.formats.anki.html_writer import to_html
from studyknn.formats.anki.note_types import AnkiNoteType
from studyknn.model.anki import Reading
from studyknn.model.notes import Content, NoteType, StoredNote, clean_tags


class Linked(NamedTuple):
    """One of our notes."""

    id: int
    content: Content
    modified_at: int
    reading: Reading  # of its original, when that was imported


class Edited(NamedTuple):
    values: list[str]
    unplaced: list[Linked]  # the notes with an edit that is not among them


def fields(
    note_type: AnkiNoteType,
    original: Any,
    values: list[str],
    edited: Sequence[Linked],
    cards: Sequence[Any],
    renamed: Mapping[str, str],
    figure_file: Callable[[str], str],
) -> Edited:
    """`cards` are the original's as Anki had them, and `renamed` our names for its media."""
    ordinals = sorted({card.ordinal for card in cards})
    tags = clean_tags(original.tags)

    def read(side: str, card: Any, tried: Sequence[str]) -> str:
        notes = note_types.convert(note_type, tried, tags, card.deck, ordinals)
        own = (each.content for each in notes if card.ordinal in each.ordinals)
        return str(getattr(next(own, Content("")), side))

    changes: dict[int, str] = {}
    unplaced = {}
    for note in edited:
        card = next((each for each in cards if each.note_id == note.id), None)
        if card is None or note.reading.front_sum is None:
            unplaced[note.id] = note
            continue
        for side, text in _changed_sides(note, renamed):
            deletions = _has_deletions(note.content, side)
            write = partial(to_html, figure_file=figure_file, deletions=deletions)
            found = field_edits.place(values, text, partial(read, side, card), write)
            # Two cards may show one field, and be edited in different ways.
            if found is None or any(changes.get(at, new) != new for at, new in found.items()):
                unplaced[note.id] = note
            else:
                changes |= found
    return Edited([changes.get(at, old) for at, old in enumerate(values)], list(unplaced.values()))


def _changed_sides(note: Linked, renamed: Mapping[str, str]) -> list[tuple[str, str]]:
    """With Anki's names for their media."""
    now, sides = Reading.of(note.content), {}
    if now.front_sum != note.reading.front_sum:
        sides["front"] = note.content.front
    if now.back_sum != note.reading.back_sum:
        sides["back"] = note.content.back
    for ankis, ours in renamed.items():
        sides = {side: text.replace(f"]({ours})", f"]({ankis})") for side, text in sides.items()}
    return list(sides.items())


def with_arrived(stored: StoredNote, theirs: Content) -> StoredNote:
    """An edit that has been to Anki may come back spelled otherwise, and is no longer an edit."""
    content = stored.content
    for side in ("front", "back"):
        write = partial(to_html, figure_file=str, deletions=_has_deletions(content, side))
        mine, text = getattr(content, side), getattr(theirs, side)
        if mine != getattr(stored.as_imported, side) and write(mine) == write(text):
            content = content._replace(**{side: text})
    return stored._replace(content=content)


def _has_deletions(content: Content, side: str) -> bool:
    return side == "front" and content.type is NoteType.CLOZE


def tags(original: str, notes: Sequence[Linked]) -> str:
    """Without those that were removed here, and with those that were added."""
    if all(note.reading.tags == " ".join(note.content.tags) for note in notes):
        return original
    removed: set[str] = set()
    added: list[str] = []
    for note in notes:
        read = note.reading.tags.split()
        removed.update(tag for tag in read if tag not in note.content.tags)
        added += [tag for tag in note.content.tags if tag not in read]
    had = original.split()
    # One of Anki's tags may hold commas, and so be several here.
    kept = [tag for tag in had if not (clean_tags(tag) and removed.issuperset(clean_tags(tag)))]
    if kept + added == had:
        return original
    return as_ankis(list(dict.fromkeys(kept + added)))


def as_ankis(tags: Sequence[str]) -> str:
    return f" {' '.join(tags)} " if tags else ""
