"""Reports the pictures and sounds that a file's cards name and that did not come with it."""

from collections import defaultdict

from studyknn.markup import spans
from studyknn.model.system_errors import short_name
from studyknn.model.transfer import ParsedFile
from studyknn.services.cards import media
from studyknn.storage import media as media_store
from studyknn.storage.database import Connection
from studyknn.wording import a_few


def remarks(connection: Connection, parsed: ParsedFile) -> list[str]:
    """One for each reason."""
    first_lines: dict[str, int] = {}
    for note in parsed.notes:
        for name in media.names_in(note.content):
            if name not in parsed.media:
                first_lines.setdefault(name, note.line)
    by_reason = defaultdict(list)
    for name, line in first_lines.items():
        where = f" (line {line})" if line else ""
        by_reason[_reason(connection, parsed, name)].append(short_name(name) + where)
    return [reason.format(a_few(names)) for reason, names in by_reason.items()]


def _reason(connection: Connection, parsed: ParsedFile, name: str) -> str:
    if spans.is_address(name):
        return "Media on the web, which is never fetched: {}."
    if media_store.size(connection, name) is not None:
        # It may be another deck's "image.png".
        return "Media not in this import, so the collection's of that name is shown: {}."
    if name in parsed.media_outside:
        return "Media outside the folder, and left out: {}. Import a folder that holds it too."
    return "Media not found: {}."
