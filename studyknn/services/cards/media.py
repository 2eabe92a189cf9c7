"""Pictures and sounds: kept in the collection, and unpacked for a viewer."""

import re
from functools import cache
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from zlib import crc32

from studyknn.markup import spans
from studyknn.markup.spans import SpanType
from studyknn.model.errors import UserError
from studyknn.model.notes import Content
from studyknn.model.transfer import ParsedFile, Progress
from studyknn.services.collection import Collection
from studyknn.storage import media as media_store
from studyknn.storage.database import Connection

# Anything else might be a program, which the system would run.
_VIEWABLE = spans.PICTURES + spans.SOUNDS + spans.VIDEOS


def names_in(content: Content) -> list[str]:
    """Each once, in order."""
    sides = (side for side in (content.front, content.back) if "![" in side)
    names = (name for side in sides for name in spans.of_type(side, SpanType.MEDIA))
    return list(dict.fromkeys(names))


def is_address(name: str) -> bool:
    return bool(re.match(r"\w\w+:", name))  # one letter is a drive


def store(connection: Connection, parsed: ParsedFile, progress: Progress) -> int:
    """Save the file's media. One whose name is taken by other content gets a new name."""
    added, renamed = 0, {}
    for index, (name, load) in enumerate(parsed.media.items()):
        progress("Adding media", index / len(parsed.media))
        data = load()
        if media_store.load(connection, name) not in (None, data):
            stem, dot, suffix = name.rpartition(".")
            renamed[name] = f"{stem}-{crc32(data):08x}{dot}{suffix}"
        added += media_store.add(connection, renamed.get(name, name), data)

    def with_new_names(text: str) -> str:
        return re.sub(
            r"(?<=\]\()(?:[^()\n]|\([^()\n]*\))+(?=\))",
            lambda found: renamed.get(found[0], found[0]),
            text,
        )

    for index, note in enumerate(parsed.notes if renamed else ()):
        content = note.content._replace(
            front=with_new_names(note.content.front), back=with_new_names(note.content.back)
        )
        parsed.notes[index] = note._replace(content=content)
    return added


@cache
def _viewing_folder() -> TemporaryDirectory[str]:
    """Private, and removed when the program ends."""
    return TemporaryDirectory(prefix="studyknn-", ignore_cleanup_errors=True)


def unpack(collection: Collection, text: str) -> list[Path]:
    """A file for each picture or sound that the text names, until the program ends."""
    names = spans.of_type(text, SpanType.MEDIA)
    if not names:
        raise UserError("This side of the card has no picture or sound.")
    files = []
    for name in dict.fromkeys(names):
        with collection.database.read() as connection:
            data = media_store.load(connection, name)
        suffix = PurePath(name).suffix.lower()
        if data is None:
            raise UserError(
                f'"{name}" is not in the collection; import the card again with that file '
                "beside it."
            )
        if suffix not in _VIEWABLE or (
            suffix == ".svg" and re.search(rb"(?i)script|foreignobject|\son\w+\s*=|\x00", data)
        ):
            raise UserError(f'"{name}" is not a plain picture or sound, so it is not opened.')
        files.append(Path(_viewing_folder().name, f"{crc32(data):08x}{suffix}"))
        files[-1].write_bytes(data)
    return files
