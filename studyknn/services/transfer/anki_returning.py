"""Gives each card of a package its note: Anki's original where there is one, else our own."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from studyknn.formats.anki import guids, note_types, own_notes, schema, spare_field, type_versions
from studyknn.formats.anki.definitions import Definition
from studyknn.formats.anki.package_writer import ID_BASE, Outgoing
from studyknn.formats.anki.type_versions import Fit
from studyknn.model.anki import FIELD_SEPARATOR, FLAG_TAGS, Original, Reading
from studyknn.model.batches import FEW, batches
from studyknn.model.cards import Card
from studyknn.model.notes import Content
from studyknn.services.transfer import anki_edits
from studyknn.services.transfer.anki_edits import Linked
from studyknn.services.transfer.package_media import PackageMedia
from studyknn.storage import anki_cards, anki_notes
from studyknn.storage.database import Connection
from studyknn.storage.rows import to_content
from studyknn.wording import a_few, counted, one_line

_NO_ORIGINAL = (
    "since Anki's own fields are not known here; import the notes from an Anki package first"
)
_OTHER_TYPE = "since their type was changed here"
_OLD_TYPE = "since other notes have a later version of their note type; export their deck alone"


class _Returned(NamedTuple):
    note: Original
    fit: Fit


class Returner:
    def __init__(
        self,
        connection: Connection,
        type_ids: Iterable[int],
        media: PackageMedia,
        stand_in: Callable[[Content], Content],
    ) -> None:
        """`type_ids` are those of the versions that the cards' originals have."""
        self._connection, self._media, self._stand_in = connection, media, stand_in
        rows = anki_notes.types(connection, type_ids)
        self._versions = {row.id: json.loads(row.definition) for row in rows}
        self._fits = type_versions.fits(self._versions)
        for row in sorted(rows, key=lambda row: -row.id):
            media.add_type_files(json.loads(row.media))
        self.types: dict[int, Definition] = {}  # that the cards so far have needed
        self._edited: set[int] = set()
        self._unplaced: dict[int, str] = {}  # questions, by note id
        self._copies: dict[str, dict[int, str]] = defaultdict(dict)  # the same, by the reason

    def outgoing(self, cards: Iterable[Card]) -> Iterator[Outgoing]:
        """The cards come note by note."""
        own_id, own = None, None
        for batch in batches(cards, FEW):
            links = anki_notes.links(self._connection, {card.note_id for card in batch})
            returned, last = self._returned(links.values()) if links else ({}, {})
            for card in batch:
                link = links.get(card.note_id)
                if link and link.type == card.content.type and link.original_id in returned:
                    yield from self._as_it_came(card, returned[link.original_id], last.get(card.id))
                    continue
                if own is None or own_id != card.note_id:
                    own_id, own = card.note_id, self._own(card, link)
                yield Outgoing(card, own, card.modified_at)

    def remarks(self) -> list[str]:
        remarks = []
        if self._edited:
            remarks.append(
                f"{counted(len(self._edited), 'note')} from Anki went back with your edits."
            )
        if self._unplaced:
            remarks.append(
                f"{counted(len(self._unplaced), 'edit')} fitted no single field in Anki, so Anki's "
                f"text went back instead: {_named(self._unplaced.values())}."
            )
        for reason, notes in self._copies.items():
            remarks.append(
                f"{counted(len(notes), 'note')} from Anki went out as new, {reason}: "
                f"{_named(notes.values())}. Anki will add them beside any that it has."
            )
        return remarks

    def _returned(self, links: Iterable[Any]) -> tuple[dict[int, _Returned], dict[int, Any]]:
        """The originals by id, each with its edits; and their cards as Anki had them."""
        original_ids = {link.original_id for link in links if link.original_id}
        notes, cards = defaultdict(list), defaultdict(list)
        for row in anki_notes.made_from(self._connection, original_ids):
            reading = Reading(row.front_sum, row.back_sum, row.read_type, row.read_tags)
            notes[row.original_id].append(
                Linked(row.note_id, to_content(row), row.modified_at, reading)
            )
        last = anki_cards.of_originals(self._connection, original_ids)
        for card in last.values():
            cards[card.original_id].append(card)
        returned = {}
        for row in anki_notes.originals(self._connection, original_ids):
            same_type = [each for each in notes[row.id] if each.reading.type == each.content.type]
            if same_type and (fit := self._fits.get(row.type_id)):
                note = self._with_edits(row, fit, same_type, cards[row.id])
                returned[row.id] = _Returned(note, fit)
        return returned, last

    def _with_edits(
        self, row: Any, fit: Fit, notes: Sequence[Linked], cards: Sequence[Any]
    ) -> Original:
        self.types[fit.definition["id"]] = fit.definition
        values = old = row.fields.split(FIELD_SEPARATOR)
        renamed = json.loads(row.media) if row.media else {}
        edited = [each for each in notes if not each.reading.same_text(Reading.of(each.content))]
        if edited and self._is_as_we_wrote_it(row.type_id, old):
            values = own_notes.fields(edited[0].content, self._media.figure_file, self._stand_in)
        elif edited:
            note_type = note_types.from_definition(self._versions[row.type_id])
            values, unplaced = anki_edits.fields(
                note_type, row, old, edited, cards, renamed, self._media.figure_file
            )
            self._unplaced |= {each.id: each.content.front for each in unplaced}
        tags, modified_at = anki_edits.tags(row.tags, notes), row.modified_at
        if values != old or tags != row.tags:
            self._edited.add(row.id)
            # Anki takes a note only if it is newer than its own.
            modified_at = max(modified_at + 1000, *(each.modified_at for each in notes))
        fields = self._media.for_original(
            FIELD_SEPARATOR.join(fit.fields(values)), renamed, (each.content for each in edited)
        )
        return Original(row.guid, row.anki_id, fit.definition["id"], modified_at, tags, fields)

    def _is_as_we_wrote_it(self, type_id: int, values: Sequence[str]) -> bool:
        """Such a note is read from its spare field, so all of it is written again."""
        is_ours = self._versions[type_id]["id"] in schema.NOTE_TYPE_IDS.values()
        return (
            is_ours
            and len(values) == 3
            and bool(spare_field.read(values[2], values[0], values[1], ()))
        )

    def _as_it_came(self, card: Card, returned: _Returned, last: Any) -> Iterator[Outgoing]:
        note, fit = returned
        if last is None:  # a deletion was added here, which the field may not have taken
            if f"{{{{c{card.ordinal + 1}::" in note.fields:
                yield Outgoing(card, note, card.modified_at)
            return
        suspended = card.suspended and (last.suspended or not last.unaskable)
        sent = card._replace(ordinal=fit.ordinal(last.ordinal), suspended=bool(suspended))
        flag = last.flag if FLAG_TAGS.get(last.flag) in card.content.tags else 0
        yield Outgoing(sent, note, last.modified_at, flag)

    def _own(self, card: Card, link: Any) -> Original:
        content, guid = card.content, card.guid
        if link or guids.looks_like_ankis(guid):
            reason = _NO_ORIGINAL
            if link and link.original_id:
                reason = _OLD_TYPE if link.type == content.type else _OTHER_TYPE
            self._copies[reason][card.note_id] = content.front
            guid = guids.COPY + guid
        values = own_notes.fields(content, self._media.figure_file, self._stand_in)
        type_id = schema.NOTE_TYPE_IDS[content.type]
        fields = self._media.for_own(FIELD_SEPARATOR.join(values), content)
        tags = anki_edits.as_ankis(content.tags)
        return Original(guid, ID_BASE + card.note_id, type_id, card.modified_at, tags, fields)


def _named(questions: Iterable[str]) -> str:
    return a_few([f'"{one_line(each[:200])[:40]}"' for each in questions])
