"""LaTeX as people write it on cards, in the words that the parser knows."""

import re

from studyknn.markup.spans import MARK_END, MARK_START

# What stands between two braces, with up to three more levels of them.
_INSIDE = r"(?:[^{}\\]|\\.)*+"
for _ in range(3):
    _INSIDE = rf"(?:[^{{}}\\]|\\.|\{{{_INSIDE}\}})*+"

_COMMANDS = {
    "mbox": r"\text", "hbox": r"\text", "textnormal": r"\text", "pmb": r"\boldsymbol",
    "mathds": r"\mathbb", "mathbbm": r"\mathbb", "sube": r"\subseteq", "newline": r"\\",
    "cr": r"\\", "dots": "…", "ldots": "…", "hdots": "…", "dotsc": "…", "dotso": "…",
    "dotsb": r"\cdots", "dotsm": r"\cdots",
} | dict.fromkeys(
    ("nonumber", "notag", "smash", "tiny", "footnotesize", "small", "normalsize", "large",
     "Large", "LARGE", "huge", "Huge"), " "
)  # fmt: skip
# The parser would number the lines of these, or does not know them.
_ENVIRONMENTS = {
    "align": "aligned", "alignat": "aligned", "alignedat": "aligned", "flalign": "aligned",
    "split": "aligned", "eqnarray": "aligned", "gather": "gathered", "multline": "gathered",
    "smallmatrix": "matrix",
}  # fmt: skip
_SAME_MEANING = [
    (r"\\textbf(?=\{\w{1,2}\})", r"\\mathbf"),  # a vector, which must stay bold
    (r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\label\{[^{}]*\}", " "),
    (r"(\\begin\{align(?:ed)?at\*?\})\{\d+\}", r"\1"),
    (r"\\\\\[-?[\d.]+ ?[a-z]{2}\]", r"\\\\"),
    (r"\\tag\{([^{}]*)\}", r"\\qquad\\text{(\1)}"),
    (rf"\\substack\s*\{{({_INSIDE})\}}", r"{\\begin{subarray}{c}\1\\end{subarray}}"),
    (rf"(\\(?:mathop|operatorname)\s*\{{{_INSIDE}\}})\s*\\limits", r"\1"),
    # With no number, charge, bond or arrow, chemistry's notation reads as mathematics does.
    (r"\\ce\{((?:(?!\bv\b)[A-Za-z\\_()' ])*+)\}", r"{\1}"),
    # The blank of a deletion is one thing wherever it stands, and its hint is words.
    (rf"(?<={MARK_START})(\[(?=[^\]]*[^\W\d_]{{3}})[\w ,.'?/-]+\])(?={MARK_END})", r"\\text{\1}"),
    (r"\[…\]", r"{\\text{[…]}}"),
    (rf"{MARK_START}(?:\{{?\\text\{{\[[^\[\]]*\]\}}\}}?|\[[^\[\]]*\]){MARK_END}", r"{\g<0>}"),
]
_TYPED = str.maketrans({"–": "-", "’": "'", "\u00a0": " ", "\u200b": None})
_TEXT = re.compile(rf"(\\text(?:rm|bf|it|sf|tt)?)\s*\{{({_INSIDE})\}}", re.DOTALL)
_NOT_TEXT = re.compile(rf"(?<!\\)\$([^$]*)\$|\\\((.*?)\\\)|([{MARK_START}{MARK_END}]|\[…\])")
_INNERMOST = re.compile(r"\\begin\b(?:(?!\\begin\b).)*?\\end\b", re.DOTALL)


def standard(source: str) -> str:
    source = re.sub(r"\\([a-zA-Z]+|.)", lambda m: _COMMANDS.get(m[1], m[0]), source)
    source = _TEXT.sub(_text, source.translate(_TYPED))
    for pattern, replacement in _SAME_MEANING:
        source = re.sub(pattern, replacement, source)
    source = re.sub(r"(\\(?:begin|end))\{(\w+)\*?\}", _environment, source)
    source = re.sub(r"(?<=\d) ?%", r"\\%", source)
    source = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "{,}", source)  # no space in 1,000
    return _in_lines(source)


def _environment(found: re.Match[str]) -> str:
    name = _ENVIRONMENTS.get(found[2])
    return f"{found[1]}{{{name}}}" if name else found[0]


def _text(found: re.Match[str]) -> str:
    """Mathematics and deletions are moved out of the text, where the parser allows neither."""
    command, rest, pieces = found[1], found[2], []
    while inner := _NOT_TEXT.search(rest):
        pieces += [_words(command, rest[: inner.start()]), inner[1] or inner[2] or inner[3] or ""]
        rest = rest[inner.end() :]
    whole = "".join(pieces) + _words(command, rest)
    return f"{{{whole}}}" if pieces else whole


def _words(command: str, words: str) -> str:
    words = re.sub(r"(?<!\\)[_%#&]", r"\\\g<0>", words)
    words = re.sub(r"(\\[_%#&${}]) ", r"\1~", words)  # the parser would swallow this space
    return f"{command}{{{words}}}"


def _in_lines(source: str) -> str:
    """Outside an environment the parser drops a line break, and so joins two equations."""
    outside, found = source, 1
    while found:
        outside, found = _INNERMOST.subn("", outside)
    signs = re.findall(r"\\.|&", outside)
    if "&" in signs:
        return rf"\begin{{aligned}}{source} \end{{aligned}}"
    if "\\\\" in signs:
        return rf"\begin{{gathered}}{source} \end{{gathered}}"
    return source
