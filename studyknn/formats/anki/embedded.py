"""Pictures that stand in a field itself, as `data:` addresses or SVG, turned into files."""

import html
import re
from base64 import b64decode
from hashlib import sha256
from urllib.parse import unquote_to_bytes

from selectolax.lexbor import LexborHTMLParser

_ADDRESS = re.compile(
    r"""(?<=src=)(["'])data:(?:image|audio)/([a-zA-Z\d]{1,9})[^,"']{0,99}?(;base64)?,((?:(?!\1).)*+)\1""",
    re.DOTALL,
)
_SVG = re.compile(r"<svg\b(?:(?!<svg\b).)*?</svg>", re.DOTALL)
_ENDINGS = {"jpeg": "jpg", "mpeg": "mp3"}


def as_files(field: str, files: dict[str, bytes]) -> str:
    """The field, naming each by a file that is added to `files`."""
    if "<svg" not in field and "data:" not in field:
        return field
    if "<svg" not in field and "data:" not in field:
        return field

    def named(data: bytes, ending: str) -> str:
        name = f"embedded-{sha256(data).hexdigest()[:16]}.{_ENDINGS.get(ending, ending)}"
        files[name] = data
        return name

    def from_address(found: re.Match[str]) -> str:
        data = unquote_to_bytes(html.unescape(found[4]))
        try:
            data = b64decode(data + b"==") if found[3] else data
        except ValueError:
            return found[0]
        return f'"{named(data, found[2].lower())}"'

    def from_svg(found: re.Match[str]) -> str:
        svg = LexborHTMLParser(found[0]).css_first("svg")
        if svg is None or "{{c" in found[0]:  # the picture would show what is deleted
            return found[0]
        # HTML needs no namespace, and knows an entity that a file does not.
        source = (svg.html or "").replace("&nbsp;", "&#160;")
        for name, space in (("xmlns", "2000/svg"), ("xmlns:xlink", "1999/xlink")):
            if f"{name}=" not in source.partition(">")[0]:
                source = f'<svg {name}="http://www.w3.org/{space}"{source[4:]}'
        words = html.escape(" ".join(each.text() for each in svg.css("text")))
        return f'<img src="{named(source.encode(), "svg")}" data-words="{words}">'

    return _ADDRESS.sub(from_address, _SVG.sub(from_svg, field))
