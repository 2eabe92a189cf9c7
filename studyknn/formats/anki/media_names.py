"""The files that Anki's fields, templates and styles name."""

import html
import re
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import unquote

# Each kind of reference has one group, for the name.
_REFERENCE = re.compile(
    r"""\b(?:src|data|href|poster)\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))"""
    r"""|\[sound:([^\[\]]+)\]"""
    r"""|(?:\burl\(|@import\s)\s*["']?([^"'()\n]+)""",
    re.IGNORECASE,
)
_SIGN = re.compile(r"[=\[(@]")  # each reference has one, and they are much quicker to find
# Anki leaves these in any package: scripts may load the first, and it draws formulas as the second.
_UNNAMED = ("_", "latex-")


def in_markup(markup: str) -> list[str]:
    """With each way of reading a name, since "50%25.png" may be the file's own."""
    if not _SIGN.search(markup):
        return []
    names = (name for found in _REFERENCE.finditer(markup) for name in _readings(found))
    return list(dict.fromkeys(names))


def of_type(definition: Mapping[str, Any], present: Collection[str]) -> list[str]:
    """Those of a package's files that a note type may need."""
    sides = (each[side] for each in definition["tmpls"] for side in ("qfmt", "afmt"))
    named = set(in_markup("\n".join([definition.get("css") or "", *sides])))
    return [name for name in present if name in named or name.startswith(_UNNAMED)]


def renamed(markup: str, new_names: Mapping[str, str]) -> str:
    def replaced(found: re.Match[str]) -> str:
        for name in _readings(found):
            if name in new_names:
                return found[0].replace(found[found.lastindex or 0], html.escape(new_names[name]))
        return found[0]

    return _REFERENCE.sub(replaced, markup)


def _readings(found: re.Match[str]) -> tuple[str, str]:
    name = html.unescape(found[found.lastindex or 0])
    return name, unquote(name)
