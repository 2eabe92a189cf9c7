"""Keeps a collection's copy of the bundled decks up to date with this release."""

from zlib import crc32

from studyknn.model.notes import Note
from studyknn.services.course import course_files
from studyknn.storage import settings as setting_store
from studyknn.storage.database import Database

_FINGERPRINT = "bundled_decks"


def deck_files() -> dict[str, str]:
    """The text of each deck by file name."""
    return dict(course_files.texts(course_files.DECKS))


def notes(texts: dict[str, str]) -> list[Note]:
    """In the order in which the lessons teach them."""
    from studyknn.formats import markdown
    from studyknn.services.course.lessons import all_lessons

    taught = [guid for lesson in all_lessons() for guid in lesson.cards]
    places = {guid: place for place, guid in enumerate(taught)}
    found = [note for name, text in texts.items() for note in markdown.read(text, name, name)]
    return sorted(found, key=lambda note: places.get(note.guid, len(places)))


def update(database: Database, now: int) -> None:
    texts = deck_files()
    lessons = course_files.texts(course_files.LESSONS)  # which give the cards their order
    fingerprint = str(crc32("".join([*texts.values(), *lessons.values()]).encode()))
    with database.read() as connection:
        if setting_store.load(connection).get(_FINGERPRINT) == fingerprint or not database.writable:
            return
    from studyknn.services.course.bundled_merge import merge_bundled

    with database.write() as connection:
        merge_bundled(connection, notes(texts), now)
        setting_store.save(connection, _FINGERPRINT, fingerprint)
