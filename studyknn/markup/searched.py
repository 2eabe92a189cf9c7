"""A note's text as a search sees it: as it is shown, with every deletion filled in."""

import re
import unicodedata
from functools import cache

from studyknn.markup import cloze, directives, emphasis, spans
from studyknn.markup.spans import SpanType
from studyknn.model.notes import Content, NoteType
from studyknn.model.search import folded_words

_HAS_MARKUP = re.compile(r"[$*`~!\\{]")
_COMMAND = re.compile(r"\\(?:var)?([A-Za-z]{2,7})(?![A-Za-z])")


def searched(content: Content) -> str:
    """One line for each side."""
    front = _shown(content.front, has_deletions=content.type is NoteType.CLOZE)
    return f"{folded_words(front)}\n{folded_words(_shown(content.back))}"


def _shown(text: str, *, has_deletions: bool = False) -> str:
    """A formula stays as its source. Hints and a formula's Greek letters follow the text."""
    if not _HAS_MARKUP.search(text):
        return text
    text, after = directives.without_any(text), []

    def filled(deletion: cloze.Deletion, inner: str) -> str:
        after.append(deletion.hint)
        return inner

    if has_deletions:
        text = cloze.rewrite(cloze.parse(text), filled)
    rest, aside = spans.set_aside(text)
    if "*" in rest:
        rest = "\n".join(map(emphasis.removed, rest.split("\n")))
    first, *others = rest.split(spans.STAND_IN)
    words = [first]
    for span, following in zip(aside, others, strict=True):
        if span.type in (SpanType.MATH, SpanType.DISPLAY_MATH):
            after += map(_greek, _COMMAND.findall(span.text))
        if span.type in (SpanType.MEDIA, SpanType.FIGURE):
            words += span.source, following
        else:
            words += span.text, following
    return " ".join(["".join(words), *after])


@cache
def _greek(command: str) -> str:
    name = command.upper().replace("LAMBDA", "LAMDA")  # as Unicode spells it
    try:
        return unicodedata.lookup(f"GREEK SMALL LETTER {name}")
    except KeyError:
        return ""
