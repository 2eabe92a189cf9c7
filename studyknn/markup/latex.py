"""LaTeX drawn with Unicode, or not at all where the drawing could mislead."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

MAX_LENGTH = 2000
# Of the library's tree, where `x^{` is three levels. Its memory grows with the cube of this.
MAX_DEPTH = 64

_FUNCTIONS = "(?:arc)?(?:sin|cos|tan)h?|(?:cot|sec|csc)h?|log|ln|lg|exp|det|dim|gcd|arg|b?mod"
_SAME_MEANING = [
    (r"\\operatorname\*?", r"\\mathrm"),
    (r"\\(boldsymbol|bm)\b", r"\\mathbf"),
    (r"\\[dtc]frac\b", r"\\frac"),
    (r"\\overline(?=\{\w\})", r"\\bar"),
    (r"\\widehat(?=\{\w\})", r"\\hat"),
    (r"\\(displaystyle|textstyle|limits|nolimits|!)(?![a-zA-Z])", " "),
    (r"\\not\s*=", r"\\neq "),
    (r"\\not\s*\\in\b", r"\\notin "),
    (r"\\[lr]?Vert\b", r"\\|"),
    (r"\\[lr]?vert\b", "|"),
    (r"\\textbf\b", r"\\mathbf"),
    (r"\\overrightarrow(?=\{\w\})", r"\\vec"),
    (r"\\implies\b", r"\\Rightarrow"),
    (r"\\sube\b", r"\\subseteq"),
    ("[−–]", "-"),
    ("…", r"\\ldots "),
    ("\u00a0", " "),
    # The library sets no space round a function's name: "n sin x" would come out as "nsinx".
    (rf"(?<=[\w)}}])\s*(\\(?:{_FUNCTIONS}))(?![a-zA-Z])", r"\\,\1"),
    (
        rf"(\\(?:{_FUNCTIONS})(?![a-zA-Z])(?:[_^](?:\w|\{{[^{{}}]*\}}))?)\s*(?=\w|\\(?!left|,))(?!_)",
        r"\1\\,",
    ),
]
# Drawn without complaint, but wrongly: a slash beside its sign, an accent on one letter of several.
_MISDRAWN = re.compile(
    r"\\not(?![a-zA-Z])|\\(?:hat|bar|vec|tilde|d?dot)\s*\{\s*(?:\w\s*[^}\s]|\\[a-zA-Z]+\s+\w)|(?<!\\)%"
)
_COMMANDS = re.compile(r"\\(?:begin|end)\{[^}]*\}(?:\{[lcr|]+\})?|\\[a-zA-Z]+|\\.")


class Drawing(NamedTuple):
    rows: tuple[str, ...]
    baseline: int


@lru_cache(maxsize=2048)  # the editor draws a screenful of them again after each key
def draw(source: str) -> Drawing | None:
    from texicode import pipeline

    if len(source) > MAX_LENGTH:
        return None
    formula = source
    for pattern, replacement in _SAME_MEANING:
        formula = re.sub(pattern, replacement, formula)
    if _MISDRAWN.search(formula):
        return None
    formula_line = " ".join(formula.split())
    pipeline.init_arts({"fonts": "normal"})
    try:
        if _depth(formula_line) > MAX_DEPTH:
            return None
        rows: list[str] = pipeline.render_tex_rows(formula_line, False)
        # A letter put before the formula shows which row its text sits on.
        anchored = pipeline.render_tex_rows("x " + formula_line, False)
    except Exception:  # the library raises all kinds on LaTeX that it does not know
        return None
    text = "".join(rows)
    failed = not text.strip() or "TeXicode:" in text or text.count("?") > source.count("?")
    if failed or _loses_symbols(formula, text):
        return None
    indent = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    baseline = next((at for at, row in enumerate(anchored) if row.startswith(" x")), 0)
    return Drawing(tuple(row[indent:].rstrip() for row in rows), min(baseline, len(rows) - 1))


def mathml(source: str, display: bool) -> str | None:
    """A `<math>` element that is safe to put in an HTML page, or None to show the source."""
    from studyknn.markup.typeset import page, parsing

    if len(source) > MAX_LENGTH:
        return None
    try:
        return page.written(parsing.tree(source, display=display))
    except (parsing.Refused, RecursionError):
        return None


def _depth(formula: str) -> int:
    """By the library's own tree, since `\\sqrt\\sqrt x` nests with no braces."""
    from texicode.lexer import lexer
    from texicode.parser import parse

    nodes = parse(lexer(formula, False), False)
    depths = [0] * len(nodes)
    for index, (_, _, children, scripts) in enumerate(nodes):  # a parent comes before its children
        for child in children + scripts:
            depths[child] = depths[index] + 1
    return max(depths, default=0)


def _loses_symbols(formula: str, drawn: str) -> bool:
    """Whether a letter, digit or sign of the source is missing from the drawing."""

    def symbols(text: str) -> Counter[str]:
        plain = unicodedata.normalize("NFKD", text).replace("−", "-").lower()
        return Counter(re.findall(r"[a-z0-9+=<>-]", plain))

    return bool(symbols(_COMMANDS.sub(" ", formula)) - symbols(drawn))
