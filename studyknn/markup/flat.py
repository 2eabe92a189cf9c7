"""Card text for a place with no styles, such as a list or a sheet of paper."""

import re
from itertools import pairwise

from studyknn.markup import spans
from studyknn.markup.spans import MARK_END, MARK_START, Span, SpanType

FORMULAS = (SpanType.MATH, SpanType.DISPLAY_MATH)


def flat(text: str) -> str:
    return "".join(map(flat_span, kept_apart(spans.parse(text))))


def kept_apart(line: list[Span]) -> list[Span]:
    """With a space where a formula on one line would run into its neighbour: 2½ is not 21/2."""
    done = line[:1]
    for before, span in pairwise(line):
        if (before.type in FORMULAS or span.type in FORMULAS) and _run_together(before, span):
            done.append(Span(SpanType.TEXT, " ", " "))
        done.append(span)
    return done


def _run_together(first: Span, second: Span) -> bool:
    left, right = (each.text.strip(MARK_START + MARK_END) for each in (first, second))
    if first.type in FORMULAS and second.type in FORMULAS:
        return not right.startswith(("^", "_"))
    formula, beside = (left, right[:1]) if first.type in FORMULAS else (right, left[-1:])
    return beside.isalnum() and bool(re.search(r"frac|\\sqrt|\\over\b", formula))


def flat_span(span: Span) -> str:
    if span.type in FORMULAS:
        from studyknn.markup import latex

        return latex.line(span.text) or span.source
    if span.type is SpanType.FIGURE:
        return "[figure]"
    if span.type is SpanType.MEDIA:
        return spans.media_label(span.text)
    return span.text
