"""Writes an Anki package."""

import json
import re
import sqlite3
import zipfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import closing
from hashlib import sha1
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from studyknn.formats.anki import schema
from studyknn.formats.anki.definitions import Definition
from studyknn.model.anki import FIELD_SEPARATOR, Limits, Original
from studyknn.model.batches import batches
from studyknn.model.cards import Card, State
from studyknn.model.notes import Deck, lineage

# Anki's ids are times in milliseconds, and it repairs any that lie in the future.
ID_BASE = 1_600_000_000_000

_NOON = 12 * 3600
_ROWS_PER_INSERT = 100
_NEW_QUEUE, _LEARNING_QUEUE, _REVIEW_QUEUE, _SUSPENDED_QUEUE = 0, 1, 2, -1


class Outgoing(NamedTuple):
    card: Card  # with Anki's ordinal
    note: Original
    modified_at: int
    flag: int = 0


class PackageWriter:
    def __init__(self, start_hour: int, decks: Iterable[Deck], card_ids: Mapping[int, int]) -> None:
        """`card_ids` has Anki's id for the cards that have one. The rest get `ID_BASE` more."""
        self._rollover, self._card_ids = start_hour, card_ids
        self._limits = {deck.name: Limits(deck.new_per_day, deck.reviews_per_day) for deck in decks}
        self._last_answers: dict[int, int] = {}
        self._decks = {"Default": 1}
        self._note_ids: dict[str, int] = {}  # by guid
        self._taken: set[int] = set()

    def write(
        self,
        target: Path,
        cards: Iterable[Outgoing],
        types: Mapping[int, Definition],
        history: Iterable[Any],
        media: Iterable[tuple[str, bytes]],
    ) -> None:
        """History comes as named rows of `revlog`, by time, with our cards' ids.

        `types` are those besides ours. They and the media are read after the cards.
        """
        with (
            TemporaryDirectory() as folder,
            zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package,
        ):
            file = Path(folder) / "collection.anki21"
            with closing(sqlite3.connect(file)) as database, database:
                database.executescript(
                    f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {schema.TABLES}"
                )
                self._write_history(database, history)
                self._write_cards(database, cards)
                self._write_settings(database, types)
            package.write(file, file.name)
            package.writestr("meta", b"\x08\x02")  # the second generation
            names: list[str] = []
            for name, data in media:
                package.writestr(str(len(names)), data, zipfile.ZIP_STORED)
                names.append(name)
            package.writestr("media", json.dumps(dict(enumerate(names))))

    def _write_history(self, database: sqlite3.Connection, history: Iterable[Any]) -> None:
        last = 0
        for batch in batches(history, _ROWS_PER_INSERT):
            for index, row in enumerate(batch):
                if row.id > last:
                    last = row.id
                else:  # a row's id is its time, so one that shares a millisecond moves to the next
                    last += 1
                    batch[index] = row._replace(id=last)
                if row.factor and row.ease:
                    self._last_answers[row.cid] = last
            values, at = list(chain.from_iterable(batch)), row._fields.index("cid")
            # A column at a time, since there may be millions of rows.
            values[at :: len(row)] = self._ankis_ids(values[at :: len(row)])
            _insert(database, "revlog", row._fields, values)

    def _ankis_ids(self, card_ids: Iterable[int]) -> list[int]:
        known = self._card_ids
        return [known.get(each, ID_BASE + each) for each in card_ids]

    def _write_cards(self, database: sqlite3.Connection, cards: Iterable[Outgoing]) -> None:
        for batch in batches(cards, _ROWS_PER_INSERT):
            notes = [self._note(it.note) for it in batch if it.note.guid not in self._note_ids]
            ids = self._ankis_ids(it.card.id for it in batch)
            for table, rows in (("notes", notes), ("cards", list(map(self._card, batch, ids)))):
                if rows:
                    _insert(
                        database, table, rows[0], [value for row in rows for value in row.values()]
                    )

    def _note(self, note: Original) -> dict[str, Any]:
        note_id = note.anki_id
        while note_id in self._taken:  # notes from two collections may share one
            note_id += 1
        self._taken.add(note_id)
        self._note_ids[note.guid] = note_id
        bare = re.sub("<[^<>]*>", "", note.fields.partition(FIELD_SEPARATOR)[0])
        return {
            "id": note_id,
            "guid": note.guid,
            "mid": note.type_id,
            "mod": note.modified_at // 1000,
            "tags": note.tags,
            "flds": note.fields,
            "sfld": bare,
            "csum": int.from_bytes(sha1(bare.encode(), usedforsecurity=False).digest()[:4]),
        }

    def _card(self, outgoing: Outgoing, anki_id: int) -> dict[str, Any]:
        card = outgoing.card
        schedule = card.schedule
        kind = schedule.state
        if kind is State.NEW and schedule.due_day is not None:
            # Anki makes a review card, with no memory yet, of a new one that is given a date.
            kind, queue, due, data = State.REVIEW, _REVIEW_QUEUE, schedule.due_day, ""
        elif kind is State.NEW:
            queue, due, data = _NEW_QUEUE, card.position, ""
        else:
            # The collection is dated 1970, so Anki's day numbers are ours.
            queue, due = _REVIEW_QUEUE, schedule.due_day or 0
            if schedule.due_at is not None:
                queue, due = _LEARNING_QUEUE, schedule.due_at // 1000
            memory = f'"s":{schedule.stability:.4f},"d":{schedule.difficulty:.4f}'
            last = self._last_answers.get(card.id)
            data = f'{{{memory},"lrt":{last // 1000}}}' if last else f"{{{memory}}}"
        interval = schedule.interval or int(schedule.state is State.RELEARNING)
        steps_left = int(schedule.state.in_steps)
        if schedule.state is State.LEARNING and not schedule.step:
            steps_left = 2
        return {
            "id": anki_id,
            "nid": self._note_ids[outgoing.note.guid],
            "did": self._decks.setdefault(card.deck, ID_BASE + len(self._decks)),
            "ord": card.ordinal,
            "mod": outgoing.modified_at // 1000,
            "type": int(kind),
            "queue": _SUSPENDED_QUEUE if card.suspended else queue,
            "due": due,
            "ivl": interval,
            "factor": 2500 if interval or kind is State.REVIEW else 0,
            "reps": schedule.answers,
            "lapses": schedule.lapses,
            "left": steps_left,
            "flags": outgoing.flag,
            "data": data,
        }

    def _write_settings(
        self, database: sqlite3.Connection, types: Mapping[int, Definition]
    ) -> None:
        for parent in list(chain.from_iterable(map(lineage, self._decks))):
            self._decks.setdefault(parent, ID_BASE + len(self._decks))
        decks = {
            deck_id: schema.deck(deck_id, name, self._limits.get(name, Limits()))
            for name, deck_id in self._decks.items()
        }
        settings = {
            "schedVer": 2,
            "creationOffset": 0,
            "sched2021": True,
            "rollover": self._rollover,
        }
        documents = {"conf": settings, "models": {**schema.note_types(), **types}, "decks": decks}
        documents |= {"dconf": {1: schema.PRESET}, "tags": {}}
        col: dict[str, Any] = {name: json.dumps(each) for name, each in documents.items()}
        col |= {"id": 1, "crt": _NOON, "ver": 11, "mod": 0, "scm": 0, "dty": 0, "usn": 0, "ls": 0}
        _insert(database, "col", col, list(col.values()))


def _insert(
    database: sqlite3.Connection, table: str, columns: Collection[str], values: Sequence[Any]
) -> None:
    """The values come row after row."""
    places = ", ".join([f"({', '.join('?' * len(columns))})"] * (len(values) // len(columns)))
    statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES {places}"
    database.execute(statement, values)
