"""The files that a user names while writing a card."""

import os
from pathlib import Path
from typing import NamedTuple

from studyknn.formats.text import read_bytes
from studyknn.markup import spans
from studyknn.model.notes import Content
from studyknn.model.system_errors import short_name
from studyknn.services.cards import media
from studyknn.services.collection import Collection
from studyknn.storage import media as media_store
from studyknn.wording import a_few


class Attached(NamedTuple):
    content: Content  # with the names that the files have in the collection
    files: dict[str, bytes]
    missing: list[str]

    @property
    def warning(self) -> str:
        names = [short_name(name) for name in self.missing]
        return f"No picture, sound or video was found at {a_few(names)}." if names else ""


def gather(collection: Collection, content: Content, before: Content | None = None) -> Attached:
    """Paths start at the working folder. Nothing is stored yet.

    A name that the card had `before` is never read: a stranger's deck may have put it there.
    """
    known = media.names_in(before) if before else []
    files: dict[str, bytes] = {}
    new_names, missing = {}, []
    for name in media.names_in(content):
        if name in known:
            continue
        with collection.database.read() as connection:
            if file := _file_for(name):
                data = read_bytes(file)
                new_names[name] = media.free_name(connection, _short_name(name, file), data, files)
                files[new_names[name]] = data
            elif media_store.size(connection, name) is None:
                missing.append(name)
    return Attached(media.with_names(content, new_names), files, missing)


def _file_for(name: str) -> Path | None:
    written = spans.media_file(name).strip("'\"").removeprefix("file://")
    # A file that is dragged into a terminal comes in quotes, or with its spaces escaped.
    for path in map(os.path.expanduser, (name, written, written.replace("\\ ", " "))):
        if path.lower().endswith(media.VIEWABLE) and os.path.isfile(path):  # noqa: PTH113
            return Path(path)
    return None


def _short_name(name: str, file: Path) -> str:
    """Without its folders, which would show in every export and lead out of the deck's."""
    if name == file.name:
        return name
    return file.name.translate(str.maketrans(dict.fromkeys('()%<>"#:', "_")))
