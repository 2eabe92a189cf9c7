"""Card text as HTML, for our own pages and for Anki's fields."""

import re
from collections.abc import Callable
from html import escape

from studyknn.markup.spans import Span, SpanType
from studyknn.markup.tree import Block, Item, Line, List, Table

# Gives the HTML of a formula, a picture or a figure, which depends on where it is to be shown.
Embed = Callable[[Span], str]

_CELL = "border:1px solid #8888;padding:.1em .5em;text-align:"


def of_blocks(blocks: list[Block], embed: Embed) -> str:
    if len(blocks) == 1 and isinstance(blocks[0], Line):
        return _line(blocks[0], embed)
    done, after_line = [], False
    for block in _plain_lists_as_lines(blocks):
        if isinstance(block, Line):
            done.append(("<br>" if after_line else "") + _line(block, embed))
        else:
            done.append(_list(block, embed) if isinstance(block, List) else _table(block, embed))
        after_line = isinstance(block, Line)
    return "".join(done)


def of_text(text: str) -> str:
    """With its line breaks and runs of spaces."""
    text = escape(text, quote=False)
    if "\n" in text or "  " in text or "\t" in text:
        text = re.sub(r"(?<=[\n ]) ", "&nbsp;", text.replace("\t", "    ")).replace("\n", "<br>")
    return text


def _plain_lists_as_lines(blocks: list[Block]) -> list[Block]:
    """A letter stays text, as other text may refer to it. So does a lone "- 3" or "1984. A"."""
    done: list[Block] = []
    for block in blocks:
        if isinstance(block, List) and _is_plain(block, alone=len(blocks) == 1):
            for item in block.items:
                done += _behind(item.marker, _plain_lists_as_lines(item.blocks))
        else:
            done.append(block)
    return done


def _is_plain(block: List, *, alone: bool) -> bool:
    if alone and len(block.items) == 1 and len(block.items[0].blocks) == 1:
        return True
    return any(item.marker.lstrip()[0].isalpha() for item in block.items)


def _behind(marker: str, blocks: list[Block]) -> list[Block]:
    if not isinstance(blocks[0], Line):
        blocks = [Line([]), *blocks]
    done: list[Block] = []
    for block in blocks:
        if isinstance(block, Line) and (block.spans or not done):
            margin = " " * len(marker) if done else marker
            done.append(Line([Span(SpanType.TEXT, margin, margin), *block.spans]))
        else:
            done.append(block)
    return done


def _list(block: List, embed: Embed) -> str:
    first = block.items[0].marker
    tag = "ol" if first.lstrip()[0].isdigit() else "ul"
    indent = len(first) - len(first.lstrip())
    style = f' style="margin-left:{indent}ch"' if indent else ""
    items = (f"<li{_marker(item)}>{of_blocks(item.blocks, embed)}</li>" for item in block.items)
    return f"<{tag}{style}>{''.join(items)}</{tag}>"


def _marker(item: Item) -> str:
    """As typed, since a "-" or a "+" may be a sign in a sum over several lines."""
    marker = item.marker.strip()
    value = f' value="{int(marker[:-1])}"' if marker[0].isdigit() else ""
    if marker == "•" or (marker.endswith(".") and marker[0] != "0"):
        return value
    return f"""{value} style="list-style-type:'{marker} '\""""


def _table(table: Table, embed: Embed) -> str:
    rows = []
    for index, row in enumerate(table.rows):
        tag = "td" if index else "th"
        cells = (
            f'<{tag} style="{_CELL}{alignment}">{_line(cell, embed)}</{tag}>'
            for cell, alignment in zip(row, table.alignments, strict=True)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f'<table style="border-collapse:collapse">{"".join(rows)}</table>'


def _line(line: Line, embed: Embed) -> str:
    written = "".join([_span(span, embed) for span in line.spans])
    return "&nbsp;" + written[1:] if written.startswith(" ") else written


def _span(span: Span, embed: Embed) -> str:
    match span.type:
        case SpanType.TEXT:
            written = of_text(span.text)
        case SpanType.CODE:
            written = f"<code>{of_text(span.text)}</code>"
        case SpanType.CODE_BLOCK:
            language = f' class="language-{span.detail}"' if span.detail else ""
            written = f"<pre><code{language}>{escape(span.text, quote=False)}</code></pre>"
        case _:
            written = embed(span)
    if span.italic:
        written = f"<i>{written}</i>"
    return f"<b>{written}</b>" if span.bold else written
