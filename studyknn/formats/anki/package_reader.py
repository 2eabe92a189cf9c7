"""Reads `.apkg` and `.colpkg` files of all three generations."""

import json
import sqlite3
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from io import BytesIO
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from urllib.parse import unquote

import zstandard

from studyknn.formats import sizes
from studyknn.formats.anki import (
    decks,
    definitions,
    history,
    media_names,
    note_types,
    originals,
    protobuf,
)
from studyknn.model.anki import FIELD_SEPARATOR, FLAG_TAGS, Package, Placed
from studyknn.model.batches import named_rows
from studyknn.model.days import Clock
from studyknn.model.errors import FileError
from studyknn.model.notes import Note, clean_tags, lineage
from studyknn.model.progress import Progress
from studyknn.model.transfer import CardRecord, ParsedFile, Skipped, StagedRows
from studyknn.wording import counted

MAX_DATABASE_BYTES = 2_000_000_000
MAX_UNPACKED_BYTES = 8_000_000_000

# Newest first: later generations also hold an old-style collection that only asks for an update.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, zstandard.ZstdError, sqlite3.Error, EOFError,
    ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError, OSError,
)  # fmt: skip


@contextmanager
def read(path: Path, clock: Clock, start_hour: int, progress: Progress) -> Iterator[ParsedFile]:
    """The cards and media are read as they are used, so they last only as long as the block."""
    with ExitStack() as stack:
        with _explained(path):
            sizes.check_unpacked(path, str(path), MAX_UNPACKED_BYTES)
            package = _Package(path, stack.enter_context(zipfile.ZipFile(path)))
            folder = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
            file = package.unpack_database(folder)
            collection = _Collection(
                path, stack.enter_context(closing(_open(file))), clock, start_hour, folder
            )
            # SQLite converts the log on another core while this one renders the cards.
            staging = sqlite3.connect(
                (folder / "staged").as_uri(), uri=True, check_same_thread=False
            )
            stack.enter_context(closing(staging))
            pool = stack.enter_context(ThreadPoolExecutor(1))
            stack.callback(staging.interrupt)
            staged = pool.submit(collection.stage_log, staging, file)
            parsed = collection.read_notes(progress)
            staged.result()
            parsed.staged_log = folder / "staged"
            parsed.cards = collection.cards(parsed.staged_log)
            parsed.media = package.media()
            parsed.package = collection.package(parsed.media)
            # A card names "a%20b.png" as "a b.png", which is the file in most packages.
            parsed.media = {unquote(it): load for it, load in parsed.media.items()} | parsed.media
            parsed.media |= {name: each.read_bytes for name, each in collection.embedded.items()}
        yield parsed


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_TOOBIG:
            raise sizes.over(str(path), sizes.MAX_CELL_LENGTH, "characters in a note") from None
        if isinstance(error, OSError) and error.errno not in (None, 22):
            raise FileError(str(path), f"it cannot be unpacked ({error.strerror}).") from None
        raise FileError(
            str(path), "it is cut short, damaged or no Anki package; export it again."
        ) from None


def _open(address: str) -> sqlite3.Connection:
    database = sqlite3.connect(address, uri=True)
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, sizes.MAX_TEXT_BYTES)
    database.create_collation(
        "unicase", lambda a, b: (a.casefold() > b.casefold()) - (a.casefold() < b.casefold())
    )
    # A view in a stranger's file could be made to run for ever.
    if database.execute("SELECT 1 FROM sqlite_master WHERE type = 'view'").fetchone():
        database.close()
        raise ValueError("a view")
    database.text_factory = partial(str, errors="replace")
    return database


class _Package:
    def __init__(self, path: Path, members: zipfile.ZipFile) -> None:
        self._path, self._members = path, members
        self._collection = [name for name in _COLLECTIONS if name in members.namelist()][0]  # noqa: RUF015
        self._compressed = self._collection.endswith("b")
        self._unpacked: dict[str, int] = {}  # by member, since one may be read twice
        self._unpacked_in_all = 0

    def unpack_database(self, folder: Path) -> str:
        """Its address. A file, because SQLite cannot open a write-ahead database from memory."""
        with (folder / "collection").open("wb") as out:
            self._copy(self._collection, out, MAX_DATABASE_BYTES)
        return f"{(folder / 'collection').as_uri()}?immutable=1"

    def media(self) -> dict[str, Callable[[], bytes]]:
        if "media" not in self._members.namelist():
            return {}
        listing = self._bytes("media")
        if self._compressed:
            entries = (entry for _, entry in protobuf.fields(listing) if isinstance(entry, bytes))
            names = {str(number): protobuf.text(entry, 1) for number, entry in enumerate(entries)}
        else:
            names = json.loads(listing or "{}")
        for name in names.values():
            if "/" in name or "\\" in name or name in ("", ".", ".."):
                raise FileError(
                    str(self._path),
                    f'its media file "{name}" lies outside its folder, so it is refused.',
                )
        present = names.keys() & self._members.namelist()
        return {name: partial(self._bytes, at) for at, name in names.items() if at in present}

    def _bytes(self, member: str) -> bytes:
        with _explained(self._path), BytesIO() as out:
            self._copy(member, out, sizes.MAX_MEDIA_FILE_BYTES)
            if self._unpacked_in_all > MAX_UNPACKED_BYTES:
                raise sizes.over_unpacked(str(self._path), MAX_UNPACKED_BYTES)
            return out.getvalue()

    def _copy(self, member: str, out: IO[bytes], limit: int) -> None:
        """Counts what comes out, since a compressed frame need not state its size."""
        if self._members.getinfo(member).file_size > limit:
            raise sizes.over_unpacked(str(self._path), limit)
        with self._members.open(member) as packed:
            source = (
                zstandard.ZstdDecompressor().stream_reader(packed) if self._compressed else packed
            )
            while chunk := source.read(1 << 20):
                if out.tell() + len(chunk) > limit:
                    raise sizes.over_unpacked(str(self._path), limit)
                out.write(chunk)
        self._unpacked_in_all += out.tell() - self._unpacked.get(member, 0)
        self._unpacked[member] = out.tell()


# Our note and ordinal for each of Anki's cards. As a dictionary it took a tenth of all memory.
_PLACES = """CREATE TEMP TABLE places
    (place_of INTEGER PRIMARY KEY, our_note INT, our_ordinal INT, unaskable INT)"""


class _Collection:
    def __init__(
        self, path: Path, database: sqlite3.Connection, clock: Clock, start_hour: int, folder: Path
    ) -> None:
        self._path, self._database, self._folder = path, database, folder
        (col,) = named_rows(database.execute("SELECT crt, ver, conf FROM col LIMIT 1"))
        modern = col.ver >= 15
        if modern:
            query = "SELECT key, val FROM config WHERE key IN ('schedVer', 'creationOffset')"
            self._settings = {key: json.loads(value) for key, value in database.execute(query)}
        else:
            self._settings = json.loads(col.conf or "{}")
        self._old_scheduler = self._settings.get("schedVer", 1) == 1
        self._decks = decks.load(database, modern=modern, old_scheduler=self._old_scheduler)
        self._definitions = definitions.load(database, modern=modern)
        self._types = {
            key: note_types.from_definition(each) for key, each in self._definitions.items()
        }
        self._calendar = history.Calendar(
            clock, start_hour, col.crt, self._settings.get("creationOffset")
        )
        database.execute(_PLACES)
        self._places: list[tuple[int, int, int, int]] = []  # not yet in that table
        self._placed = 0
        self._copies = originals.lone_copies(database)
        self._note_ids: list[int | None] = []  # Anki's, for each of our notes that has an original
        self._types_used: set[int] = set()
        self._characters = 0
        self.embedded: dict[str, Path] = {}  # files that stood in the fields themselves

    def stage_log(self, staging: sqlite3.Connection, address: str) -> None:
        staging.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        staging.execute("ATTACH ? AS anki", (address,))
        staging.execute("PRAGMA anki.cache_size = -8000")
        history.stage(staging, self._calendar, old_scheduler=self._old_scheduler)

    def read_notes(self, progress: Progress) -> ParsedFile:
        parsed = ParsedFile(trusted_guids=True)
        (total,) = self._database.execute("SELECT count(*) FROM cards").fetchone()
        sizes.check(str(self._path), total, sizes.MAX_CARDS, "cards")
        unaskable: Counter[str] = Counter()
        # New cards are met in the order of their notes, so notes follow Anki's order of new cards.
        # A note's cards come in its own row: not every package has an index to find them by.
        rows = self._database.execute(
            """SELECT id, guid, mid, tags, flds, own_cards
            FROM (SELECT nid, min(CASE WHEN type = 0 THEN due END) AS place, json_group_array(
                    json_object('ord', ord, 'id', id, 'did', iif(odid, odid, did),
                        'flag', flags & 7)) AS own_cards
                FROM cards GROUP BY nid ORDER BY place, nid) AS o
            CROSS JOIN notes AS n ON n.id = o.nid""",
        )
        for count, row in enumerate(named_rows(rows)):
            if not count % 2000:
                progress("Reading cards", self._placed / total)
                self._save_places()
            self._add_note(row, parsed, unaskable)
        self._save_places()
        if lost := total - self._placed:
            parsed.skipped.append(
                Skipped(0, f"{counted(lost, 'card')} that Anki itself would call empty")
            )
        parsed.remarks += [
            f"{counted(n, 'card')} kept but suspended, as a terminal cannot ask {why}."
            for why, n in unaskable.items()
        ]
        parsed.card_count = self._placed
        return parsed

    def _add_note(self, row: Any, parsed: ParsedFile, unaskable: Counter[str]) -> None:
        own_cards = sorted(json.loads(row.own_cards), key=itemgetter("ord", "id"))
        cards = {card["ord"]: card for card in own_cards if card["ord"] >= 0}
        if row.mid not in self._types or not cards:
            return
        sizes.check_html(str(self._path), row.flds)
        deck, fields = self._deck(cards[min(cards)]["did"]), row.flds.split(FIELD_SEPARATOR)
        note_type, tags = self._types[row.mid], clean_tags(row.tags)
        guid = self._copies.get(row.guid, str(row.guid))
        self._types_used.add(row.mid)
        files: dict[str, bytes] = {}
        for note in note_types.convert(note_type, fields, tags, deck, list(cards), files):
            for theirs, ours in note.ordinals.items():
                place = cards[theirs]["id"], len(parsed.notes), ours, int(bool(note.unaskable))
                self._places.append(place)
            self._placed += len(note.ordinals)
            if note.unaskable:
                unaskable[note.unaskable] += len(note.ordinals)
            deck = self._deck(cards[next(iter(note.ordinals), min(cards))]["did"])
            content = note.content
            if flags := [FLAG_TAGS[n] for at in note.ordinals if (n := cards[at]["flag"])]:
                content = content._replace(tags=tuple(dict.fromkeys([*content.tags, *flags])))
            parsed.notes.append(Note(content, deck, guid + note.guid_suffix))
            self._note_ids.append(row.id if guid and row.guid not in self._copies else None)
            self._characters += len(note.content.front) + len(note.content.back) + len(row.tags)
        for name, data in files.items():  # on disk, since a package may have gigabytes of them
            self.embedded[name] = self._folder / name
            self.embedded[name].write_bytes(data)
        sizes.check(str(self._path), self._characters, sizes.MAX_PACKAGE_CHARACTERS, "characters")

    def _save_places(self) -> None:
        self._database.executemany("REPLACE INTO temp.places VALUES (?, ?, ?, ?)", self._places)
        self._places.clear()

    def _deck(self, deck_id: int) -> str:
        return self._decks[deck_id].name if deck_id in self._decks else "Default"

    def package(self, media: Collection[str]) -> Package:
        types = {key: self._definitions[key] for key in sorted(self._types_used)}
        deck_ids = self._database.execute("SELECT DISTINCT iif(odid, odid, did) FROM cards")
        used = {self._deck(deck_id) for (deck_id,) in deck_ids}
        with_parents = {name for deck in used for name in lineage(deck)}
        return Package(
            types=types,
            type_media={key: media_names.of_type(each, media) for key, each in types.items()},
            originals=self._originals(),
            limits={name: limits for name, limits in self._decks.values() if name in with_parents},
            top_deck="" if self._path.suffix.lower() == ".colpkg" else originals.top_deck(used),
            made_at=originals.made_at(self._database),
            has_progress=originals.has_progress(self._database),
        )

    def _originals(self) -> Iterator[Placed]:
        with _explained(self._path):
            yield from originals.notes(self._database, self._note_ids)

    def cards(self, staged_log: Path) -> Iterator[CardRecord]:
        with _explained(self._path):
            self._database.execute("ATTACH ? AS staged", (f"{staged_log.as_uri()}?immutable=1",))
            query = """SELECT id, iif(odid, odid, did) AS did, queue = -1 AS suspended, type,
                CAST(iif(odid AND odue, odue, due) AS INT) AS due,
                ivl, factor, reps, lapses, left, data, ord, mod, flags & 7 AS flag,
                by_card.*, our_note, our_ordinal, unaskable
                FROM cards CROSS JOIN temp.places ON place_of = id
                LEFT JOIN staged.by_card ON card = id ORDER BY id"""
            for row in named_rows(self._database.execute(query)):
                rows = StagedRows(row.first_row, row.last_row, row.last_at)
                deck, schedule = self._deck(row.did), self._calendar.schedule(row)
                anki = originals.card(row, deck, schedule)
                yield CardRecord(
                    note=row.our_note,
                    ordinal=row.our_ordinal,
                    deck=deck,
                    suspended=bool(row.suspended or row.unaskable),
                    schedule=schedule,
                    staged=rows if row.first_row else None,
                    factor=int(row.factor or 0),
                    interval=int(row.ivl),
                    anki=None if self._note_ids[row.our_note] is None else anki,
                )
