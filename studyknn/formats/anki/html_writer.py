"""Card text as the HTML of an Anki field."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from html import escape

from studyknn.markup import cloze, directives, html, tree
from studyknn.markup.spans import MARK_END, MARK_START, Span, SpanType, media_kind

_MARK = re.compile(f"[{MARK_START}{MARK_END}]")  # each stands for a deletion's edge


def flat_name(media_name: str) -> str:
    """Anki keeps media in one folder, and refuses some characters in a name."""
    return re.sub(r'[\[\]<>:"/?*^\\|%\x00-\x1f]', "_", media_name.removeprefix("@/"))


def to_html(text: str, figure_file: Callable[[str], str], *, deletions: bool = False) -> str:
    """`figure_file` gives the name of an image for a figure's line."""
    if directives.section_numbers(text):
        return _with_sections(text, partial(to_html, figure_file=figure_file, deletions=deletions))
    text = _MARK.sub("", directives.without_any(text))
    embed = partial(_embedded, figure_file=figure_file)
    if not deletions:
        return html.of_blocks(tree.parse(text), embed).replace("{{", "{&#123;")
    pieces = cloze.parse(text)
    marked = cloze.rewrite(pieces, lambda _, inner: MARK_START + inner + MARK_END)
    # Anki cuts a deletion out of the HTML, which must not take half a list with it.
    crosses_lines = any("\n" in "".join(words) for words in cloze.hidden(text).values())
    converted = html.of_blocks(tree.parse(marked, only_lines=crosses_lines), embed)
    converted = converted.replace("{{", "{&#123;")
    # Anki ends a deletion at the first }} and starts its hint at the first ::, but reads entities.
    converted = re.sub(rf"\}}(?=\}}|{_MARK.pattern})", "&#125;", converted)
    converted = re.sub(rf":(?=:|{_MARK.pattern})", "&#58;", converted)
    edges = _edges(pieces)
    return _MARK.sub(lambda _: next(edges), converted)


def _with_sections(text: str, write: Callable[[str], str]) -> str:
    """A field can have no sections, so CSS hides those of other cards: Anki marks each as cardN."""
    numbers = sorted(directives.section_numbers(text))
    shown = ", ".join(f".card{number} .for-{number}" for number in numbers)
    done = [f"<style>.for-some {{ display: none }} {shown} {{ display: block }}</style>"]
    for part, cards in directives.parts(text):
        classes = " ".join(f"for-{each}" for each in ["some", *cards]) if cards else ""
        if part := part.strip("\n"):
            done.append(f'<div class="{classes}">{write(part)}</div>')
    return "".join(done)


def _edges(pieces: cloze.Pieces) -> Iterator[str]:
    """The start and the end of each deletion, in the order of the text."""
    for piece in pieces:
        if isinstance(piece, cloze.Deletion):
            yield "".join("{{" + f"c{number}::" for number in piece.numbers)
            yield from _edges(piece.pieces)
            hint = html.of_text(piece.hint).replace("}", "&#125;")
            yield (f"::{hint}" if hint else "") + "}}" * len(piece.numbers)


def _embedded(span: Span, figure_file: Callable[[str], str]) -> str:
    if span.type is SpanType.MATH:
        return rf"\({escape(span.text, quote=False)}\)"
    if span.type is SpanType.DISPLAY_MATH:
        return rf"\[{escape(span.text, quote=False)}\]"
    if "://" in span.text or _MARK.search(span.source):  # Anki would fetch an address
        return html.of_text(span.source)
    if span.type is SpanType.FIGURE:
        name = figure_file(span.text)
        return f'<img src="{name}">' if name else html.of_text(span.source)
    if media_kind(span.text) != "image":
        return f"[sound:{escape(flat_name(span.text))}]"
    return f'<img src="{escape(flat_name(span.text))}">'
