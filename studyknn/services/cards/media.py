"""Pictures and sounds: kept in the collection, and unpacked for a viewer."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from zlib import crc32

from studyknn.markup import spans
from studyknn.markup.spans import SpanType
from studyknn.model.errors import UserError
from studyknn.model.notes import Content
from studyknn.model.progress import Progress
from studyknn.model.transfer import ParsedFile
from studyknn.services.collection import Collection
from studyknn.storage import media as media_store
from studyknn.storage.database import Connection

# Anything else might be a program, which the system would run.
VIEWABLE = spans.PICTURES + spans.SOUNDS + spans.VIDEOS


def names_in(content: Content) -> list[str]:
    """Each once, in order."""
    sides = (side for side in (content.front, content.back) if "![" in side)
    names = (name for side in sides for name in spans.of_type(side, SpanType.MEDIA))
    return list(dict.fromkeys(names))


def store(connection: Connection, parsed: ParsedFile, progress: Progress) -> int:
    """Save the file's media. One whose name is taken by other content gets a new name."""
    added, renamed = 0, parsed.renamed_media
    for index, (name, load) in enumerate(parsed.media.items()):
        progress("Adding media", index / len(parsed.media))
        data = load()
        if (new_name := free_name(connection, name, data)) != name:
            renamed[name] = new_name
        added += media_store.add(connection, new_name, data)
    for index, note in enumerate(parsed.notes if renamed else ()):
        disputed = spans.with_media_names(note.disputed, renamed)
        parsed.notes[index] = note._replace(
            content=with_names(note.content, renamed), disputed=disputed
        )
    return added


def free_name(
    connection: Connection, name: str, data: bytes, unsaved: Mapping[str, bytes] = {}
) -> str:
    """The name itself, unless other content has it."""
    if unsaved.get(name, media_store.load(connection, name)) in (None, data):
        return name
    stem, dot, suffix = name.rpartition(".")
    return f"{stem}-{crc32(data):08x}{dot}{suffix}"


def with_names(content: Content, new_names: Mapping[str, str]) -> Content:
    return content._replace(
        front=spans.with_media_names(content.front, new_names),
        back=spans.with_media_names(content.back, new_names),
    )


@cache
def _viewing_folder() -> TemporaryDirectory[str]:
    """Private, and removed when the program ends."""
    return TemporaryDirectory(prefix="studyknn-", ignore_cleanup_errors=True)


def unpack(collection: Collection, text: str) -> list[Path]:
    """A file for each picture or sound that the text names, until the program ends."""
    names = spans.of_type(text, SpanType.MEDIA)
    if not names:
        raise UserError("This side of the card has no picture or sound.")
    with collection.database.read() as connection:
        present = [name for name in names if media_store.size(connection, name) is not None]
    files = []
    for name in dict.fromkeys(present or names):  # one that is missing keeps no other shut
        with collection.database.read() as connection:
            data = media_store.load(connection, name)
        suffix = PurePath(name).suffix.lower()
        if data is None:
            raise UserError(
                f'"{name}" is not in the collection; import the card again with that file '
                "beside it."
            )
        if suffix not in VIEWABLE or (suffix == ".svg" and not _is_plain_svg(data)):
            raise UserError(f'"{name}" is not a plain picture or sound, so it is not opened.')
        files.append(Path(_viewing_folder().name, f"{crc32(data):08x}{suffix}"))
        files[-1].write_bytes(data)
    return files


def _is_plain_svg(data: bytes) -> bool:
    """Its viewer is often a browser, which would run its scripts."""
    from studyknn.formats import svg

    try:
        return not svg.survey(data.lstrip()).runs_code
    except ValueError:
        return False
