"""Anki's dollar signs are never formulas, but an escape shows in the editor and in a table."""

from studyknn.markup import spans
from studyknn.markup.faces import faces, ordinals
from studyknn.model.notes import Content

_ESCAPED = r"\$"
_MOST_CARDS = 30  # of a note, since each is read to compare it


def bare_where_safe(content: Content) -> Content:
    """Without the escapes of a side, if every card then shows the same."""
    if _ESCAPED not in content.front + content.back or len(ordinals(content)) > _MOST_CARDS:
        return content
    shown = _shown(content)
    if _shown(bare := content._replace(front=_unescaped(content.front))) == shown:
        content = bare
    if _shown(bare := content._replace(back=_unescaped(content.back))) == shown:
        content = bare
    return content


def _unescaped(text: str) -> str:
    done, position = [], 0
    for start, span in spans.found_in(text):
        if span.source == _ESCAPED:
            done.append(text[position:start])
            position = start + 1
    return "".join(done) + text[position:]


def _shown(content: Content) -> list[str]:
    """Dollars pair up otherwise once a deletion is hidden, or is marked for the screen."""
    return [
        spans.plain(face)
        for ordinal in ordinals(content)
        for marked in (False, True)
        for face in faces(content, ordinal, marked=marked)
    ]
