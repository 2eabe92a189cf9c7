"""A spare field in our exported notes, so that what HTML cannot hold comes back on import."""

import json
import re
import unicodedata
from contextlib import suppress
from zlib import crc32

from studyknn.markup import spans
from studyknn.model.notes import Content, NoteType

FIELD = "studyknn"

# Text with none of these reads back from its HTML just as it was.
_FRAGILE = re.compile(r"[`$\\{\[\x00-\x09\x0b-\x1f\u00a0\ufdd0-\ufdd3]")
_FRAGILE_RUNS = ("  ", " \n", "\n ", "\n\n\n", "!figure", "***")
_PLAIN_BOLD = re.compile(r"\*\*(?<!\S\*\*)\w[\w ]*\*\*(?![^\s.,;:])")


def written(content: Content, front_html: str, back_html: str) -> str:
    text = f"{content.front}\n{content.back}"
    fragile = _FRAGILE.search(text) or any(run in text for run in _FRAGILE_RUNS)
    rest = _PLAIN_BOLD.sub("", text) if "**" in text else text
    has_markup = "**" in rest or spans.escaped(rest) != rest or "<li" in front_html + back_html
    if not (content.kind or fragile or has_markup) and unicodedata.is_normalized("NFC", text):
        return ""
    original = json.dumps(
        [_checksum(front_html, back_html), content.front, content.back, content.type, content.kind]
    )
    # Inside a comment, so that neither Anki's search nor its media check reads it.
    escaped = re.sub(r"[<>&{-]", lambda found: f"\\u{ord(found[0]):04x}", original)
    return f"<!--{escaped}-->"


def read(field: str, front_html: str, back_html: str, tags: tuple[str, ...]) -> Content | None:
    """None if there is no original, or if the note has been edited in Anki since."""
    with suppress(ValueError, TypeError, RecursionError):
        checksum, front, back, note_type, kind = json.loads(field[4:-3])
        if checksum == _checksum(front_html, back_html):
            return Content(str(front), str(back), NoteType(note_type), tags, str(kind))
    return None


def _checksum(front_html: str, back_html: str) -> int:
    """Of the fields as Anki will store them: composed, and with no control characters."""
    stored = unicodedata.normalize(
        "NFC", re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "", f"{front_html}|{back_html}")
    )
    return crc32(stored.encode())
