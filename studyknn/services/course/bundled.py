"""Keeps a collection's copy of the bundled decks up to date with this release."""

from importlib.resources import files
from zlib import crc32

from studyknn.model.notes import Note
from studyknn.storage import settings as setting_store
from studyknn.storage.database import Database

_FINGERPRINT = "bundled_decks"


def deck_files() -> dict[str, str]:
    """The text of each deck by file name, in teaching order."""
    found = sorted((files("studyknn_data") / "cards").iterdir(), key=lambda file: file.name)
    return {file.name: file.read_text("utf-8") for file in found if file.is_file()}


def notes(texts: dict[str, str]) -> list[Note]:
    from studyknn.formats import markdown

    return [note for name, text in texts.items() for note in markdown.read(text, name, name)]


def update(database: Database, now: int) -> None:
    texts = deck_files()
    fingerprint = str(crc32("".join(texts.values()).encode()))
    with database.read() as connection:
        if setting_store.load(connection).get(_FINGERPRINT) == fingerprint or not database.writable:
            return
    from studyknn.services.course.bundled_merge import merge_bundled

    with database.write() as connection:
        merge_bundled(connection, notes(texts), now)
        setting_store.save(connection, _FINGERPRINT, fingerprint)
