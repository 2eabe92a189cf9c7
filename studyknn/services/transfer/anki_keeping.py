"""Keeps the originals of a file's notes, and takes in the daily limits of its decks."""

import json
from collections.abc import Mapping, Sequence

from studyknn.formats.anki import guids, media_names
from studyknn.model.anki import Limits, Original, Package, Reading
from studyknn.model.batches import FEW, batches
from studyknn.model.notes import deck_title
from studyknn.model.progress import Progress
from studyknn.services.transfer.ready import Ready
from studyknn.storage import anki_cards, anki_notes
from studyknn.storage import decks as deck_store
from studyknn.storage import notes as note_store
from studyknn.storage.database import Connection
from studyknn.wording import a_few


def keep(connection: Connection, file: Ready, progress: Progress) -> None:
    """For a file whose guids are Anki's, once its notes are saved."""
    if package := file.parsed.package:
        _keep_originals(connection, file, package, progress)
    else:
        _mark_changed_by_text(connection, file)
    unlinked = (
        note_id
        for note_id, note in zip(file.note_ids, file.parsed.notes, strict=True)
        if note_id in file.new_ids and note.guid and not guids.is_made_here(note.guid)
    )
    for batch in batches(unlinked):
        anki_notes.link_to_nothing(connection, batch)


def _keep_originals(
    connection: Connection, file: Ready, package: Package, progress: Progress
) -> None:
    notes, renamed = file.parsed.notes, file.parsed.renamed_media
    type_ids = {
        key: anki_notes.keep_type(
            connection,
            definition,
            {name: renamed.get(name, name) for name in package.type_media[key]},
        )
        for key, definition in package.types.items()
    }
    for batch in batches(package.originals, FEW):
        progress("Keeping originals", batch[0][0][0] / len(notes))
        kept = []
        for indexes, original in batch:
            guid = original.guid
            # A guid such as "1" may be another note's already, whose original must stay.
            if note_id := file.aliases.get(notes[indexes[0]].guid):
                guid = note_store.with_ids(connection, [note_id])[0].guid
            stored = original._replace(guid=guid, type_id=type_ids[original.type_id])
            kept.append((stored, _renamed_in(original, renamed)))
        original_ids = anki_notes.keep(connection, kept)
        links = (
            (file.note_ids[index], original_id, Reading.of(notes[index].content))
            for (indexes, _), original_id in zip(batch, original_ids, strict=True)
            for index in indexes
        )
        anki_notes.link(connection, links)
    anki_notes.drop_unused_types(connection)


def _renamed_in(original: Original, renamed: Mapping[str, str]) -> str:
    names = media_names.in_markup(original.fields) if renamed else ()
    own = {name: renamed[name] for name in names if name in renamed}
    return json.dumps(own) if own else ""


def _mark_changed_by_text(connection: Connection, file: Ready) -> None:
    """Anki's text has no templates, so a side read from it must never pass for an edited field."""
    old = {
        note_id: note.content
        for note_id, note in zip(file.note_ids, file.parsed.notes, strict=True)
        if note_id not in file.new_ids
    }
    changed = [
        note_id
        for note_id, link in anki_notes.links(connection, old).items()
        if not anki_notes.reading(link).same_text(Reading.of(old[note_id]))
    ]
    anki_notes.change_links(connection, changed, front_sum=None, back_sum=None)


def take_limits(connection: Connection, file: Ready, package: Package) -> bool:
    """Each limit that Anki changed and the user has not. Returns whether there was one."""
    if set(package.limits.values()) <= {Limits()}:
        return False  # as when it was exported without presets
    last = anki_cards.last_limits(connection)
    decks = {deck.id: deck for deck in deck_store.in_tree_order(connection)}
    ids = deck_store.find(connection, package.limits, follow_renames=not file.incoming.deck_chosen)
    taken, kept = [], []
    for name, theirs in package.limits.items():
        deck = decks.get(ids.get(name, 0))
        if deck is None or (old := last.get(deck.id, Limits())) == theirs:
            continue
        mine = Limits(deck.new_per_day, deck.reviews_per_day)
        each = list(zip(old, mine, theirs, strict=True))
        merged = Limits(*(new if own == was else own for was, own, new in each))
        anki_cards.keep_limits(connection, deck.id, ankis=theirs, ours=merged)
        if merged != mine:
            taken.append(deck.name)
        if any(new != was and own not in (was, new) for was, own, new in each):
            kept.append(deck.name)
    if taken:
        file.report.remarks.append(f"Daily limits were taken from Anki for {_titles(taken)}.")
    if kept:
        file.report.remarks.append(f"The daily limits set here are kept for {_titles(kept)}.")
    return bool(taken)


def _titles(decks: Sequence[str]) -> str:
    return a_few([f'"{deck_title(name)}"' for name in decks])
