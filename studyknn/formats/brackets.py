"""Deletions written as `[text]`, as hashcards has them.

Brackets that are no deletions are blanked in a copy of the text, and the rest are then paired.
"""

import re
from collections.abc import Mapping

from studyknn.markup import cloze, spans
from studyknn.markup.spans import SpanType

Pair = tuple[int, int]  # where its two brackets are

HIDES_NOTHING = "hides nothing; in code or after a formula's letter, write {{c1::part}}"

_NEVER = re.compile(
    r"""
      !\[[^\[\]\n]*\]\([^()\n]*\)                 # a picture
    | \[[^\[\]\n]*\]\(https?://[^()\s]*\)         # a link
    | \\sqrt\[[^\[\]]*\]                          # LaTeX's own brackets
    | \\(?:left|right|[bB]igg?[lr]?)[\[\]]
    | \\\\\[[\d.]+(?:pt|mm|em|ex)\]
    | \[\]
    | \\(?P<escaped>[\[\]])
    """,
    re.VERBOSE,
)
_MARKDOWNS_OWN = re.compile(
    r"""
      ^[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t]++\[[ xX]\](?!\S)         # a task
    | \[[^\[\]\n]*+\](?=\(<?(?:                                   # a link, unlike "[f](x)"
          [a-z]{2,20}:// | mailto: | www\. | \#\w | \.{0,2}/\w
        | [^()\[\n]{1,200}\.(?:md|html?|pdf|txt|ipynb|png|jpe?g|svg)\b ))
    | ^\[[^\[\]\n]++\]:[ ]++https?://
    | \[\^\w++\]                                                  # a footnote
    | !\[\[[^\[\]\n]++\]\]                                        # Obsidian's embed
    | \[\[(?![-\d.]++(?:,|\]))[^\[\]\n]++\]\]                     # its link, unlike "[[1, 2]]"
    | \[[-−+\w.∞]++,[ ]?[-−+\w.∞]++\)                           # half-open intervals
    | \([-−+\w.∞]++,[ ]?[-−+\w.∞]++\]
    """,
    re.VERBOSE | re.MULTILINE,
)
_IN_A_FORMULA = re.compile(r"\\(?:left|right)?[,(){}]|[\[\](){},]")
_NAMES_END = re.compile(r"(?:[^\W\d_]|[}\]']|[_^]\d)\Z")  # as of "E", "\mathbb{E}" or "x_1"
_BLANK = "\ufffc"  # in place of a bracket
_BRACKET = re.compile(r"[\[\]]")


def numbered(text: str) -> str:
    """The text with each pair of brackets that is a deletion as a numbered one."""
    return written(text, _in_order(pairs(text)))


def formerly_numbered(text: str) -> str:
    """As release 0.1.0 read it, for which brackets in code and in formulas were all deletions."""
    return written(text, _in_order(former_pairs(text)))


def pairs(text: str) -> list[Pair]:
    rest = _NEVER.sub(_blanked, text)
    prose, formulas, position = [], [], 0
    for start, span in spans.found_in(rest):
        prose += [rest[position:start], _without_brackets(span.source)]
        position = start + len(span.source)
        if span.type in (SpanType.MATH, SpanType.DISPLAY_MATH):
            formulas += [(start + a, start + b) for a, b in _in_a_formula(span.source)]
    kept = list(_MARKDOWNS_OWN.sub(_blanked, "".join(prose) + rest[position:]))
    for start, end in formulas:
        kept[start], kept[end] = "[", "]"
    return _outermost("".join(kept))


def former_pairs(text: str) -> list[Pair]:
    return _outermost(_NEVER.sub(_blanked, text))


def written(text: str, numbers: Mapping[Pair, int]) -> str:
    done, position = [], 0
    for (start, end), number in sorted(numbers.items()):
        done.append(_unescaped(text[position:start]))
        done.append(cloze.written((number,), _unescaped(text[start + 1 : end])))
        position = end + 1
    return "".join(done) + _unescaped(text[position:])


def _in_order(found: list[Pair]) -> dict[Pair, int]:
    return {pair: number for number, pair in enumerate(found, 1)}


def _unescaped(text: str) -> str:
    return _NEVER.sub(lambda found: found["escaped"] or found[0], text)


def _blanked(found: re.Match[str]) -> str:
    return _without_brackets(found[0])


def _without_brackets(text: str) -> str:
    return _BRACKET.sub(_BLANK, text)


def _outermost(text: str) -> list[Pair]:
    found, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "[":
            start = start if depth else bracket.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                found.append((start, bracket.start()))
    return found


def _in_a_formula(formula: str) -> list[Pair]:
    """Not the brackets of an interval, nor those straight after a name: `E[X]`, `a[i][j]`."""
    deletions: list[Pair] = []
    opened: list[int] = []
    commas: list[int] = []  # directly inside each of those
    for found in _IN_A_FORMULA.finditer(formula):
        sign, at = found[0], found.start()
        if sign in ("[", "(", "{"):
            opened.append(at)
            commas.append(0)
        elif sign == "," and opened:
            commas[-1] += 1
        elif sign in ("]", ")", "}") and opened:
            start, is_interval = opened.pop(), commas.pop() == 1
            follows_a_deletion = bool(deletions) and deletions[-1][1] == start - 1
            is_an_index = _NAMES_END.search(formula, max(0, start - 2), start)
            if formula[start] + sign != "[]" or is_interval:
                continue
            if follows_a_deletion or not is_an_index:
                deletions.append((start, at))
    return deletions
