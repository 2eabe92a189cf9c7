"""What surrounds an answer as it is typed or pasted: labels, brackets, LaTeX and Python."""

import re
from typing import NamedTuple

from studyknn.questions.expression import UnreadableError, tidy

_LATEX = [
    (r"\\(?:left|right|displaystyle)\b|\\[!()\[\]]|\$", ""),
    (r"\\[,;: ]", " "),
    (r"\\(?:text|textbf|mathrm|mathbf|boxed) ?\{([^{}]*)\}", r"\1"),
    (r"\^ ?\{?\\circ\}?", "°"),
    (r"\{,\}", ","),
    (r"\\sqrt ?\[3\]", " cbrt "),
    (r"\\(?:times|cdot)(?![a-z])", "*"),
    (r"\\div(?![a-z])", "/"),
    (r"\\approx(?![a-z])", "≈"),
    (r"\\(?:to|rightarrow|Rightarrow)(?![a-z])", "→"),
    (r"\\(sqrt|ln|log|exp|pi)", r" \1"),
    (r"\\([%{}])", r"\1"),
]
_BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_FRACTION = re.compile(rf"\\[dt]?frac ?{_BRACED} ?{_BRACED}")
_PYTHON = [
    (r"^(?:>>> ?|Out ?\[\d+\]: ?|\[1\] (?=\S))", ""),
    (r"(?i)\b(?:np|numpy|math|torch)\.(?=[a-z])", ""),
    (r", ?dtype=[\w.'<]+", ""),
    (r"\b(?:float\d*|int\d*|str_|Decimal)\('?([^()']*)'?\)", r"\1"),
    (r"\b(?:array|tensor|c)\((.*)\)$", r"\1"),
    (r"\b(True|False)_", r"\1"),
]
_ARROW = r" ?(?:[-=]+ ?>|[→⇒⟶⟹➔➜➝➞⇨↦]) ?"
_EQUALS = r"[=≈≃≅~]+|:(?= )|(?<=[^\W\d]):|(?<=[^\W\d]\d):|\b(?:is|are|equals)\b"
_HEDGE = re.compile(r"\b(?:or|maybe|perhaps|possibly)\b", re.IGNORECASE)
# A name starts with a letter, or is a k as in "k=3: 0.8". It runs up to its own sign.
_LABEL = re.compile(
    r"(?:^|(?<=[,; ]))(k ?= ?\d+ ?[:→]|\d+ ?:|(?!and )[^\W\d][^=≈:,;]*?[=≈:]) ?", re.IGNORECASE
)


class Labelled(NamedTuple):
    label: str
    text: str


def plain(text: str) -> str:
    """The text without the marks of where it was copied from, or the end of its sentence."""
    lines = [line for line in text.splitlines() if line.strip()]
    text = tidy("; ".join(line.strip().rstrip(",;") for line in lines))
    for _ in range(text.count("frac")):
        text = _FRACTION.sub(r"((\1)/(\2))", text)
    for pattern, replacement in (*_LATEX, *_PYTHON, (_ARROW, " → ")):
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"^\*\*(.*)\*\*$", r"\1", " ".join(text.split()))
    return text.rstrip(".,;!? ").strip("`\"'“”‘ ")


def hedges(text: str) -> bool:
    """Whether it offers a second answer, and so may not be dropped as a label or a note."""
    return bool(_HEDGE.search(text))


def after_label(text: str) -> str:
    """The answer in "d = 5", "distance: 5" or "√13 ≈ 3.61"."""
    *before, answer = (each.strip() for each in re.split(_EQUALS, plain(text)))
    if re.search("[!<>]=", plain(text)):
        raise UnreadableError("That is a comparison, not an answer.")
    follows_a_number = r"\d(?:[,;] ?| |, and | and )[^\W\d]\w*$"
    if any(map(hedges, before)) or any(re.search(follows_a_number, each) for each in before[1:]):
        raise UnreadableError("That is more than one answer.")
    if not answer:
        raise UnreadableError("Nothing is typed.")
    return answer


def labelled_items(text: str) -> list[Labelled]:
    """The items of "x=−0.4, y=0.67". There are none unless two or more have a label."""
    inner = unwrapped(plain(text).replace("'", "").replace('"', ""))
    start, *rest = _LABEL.split(inner)
    items = [
        Labelled(label, re.sub(r"(?:[,; ]|\band\b)+$", "", item))
        for label, item in zip(rest[::2], rest[1::2], strict=True)
    ]
    items = [item for item in items if item.text]  # as after the "dots:" of "dots: w1=4, w2=5"
    return items if len(items) > 1 and not start else []


def unwrapped(text: str) -> str:
    """The text without the brackets round the whole of it."""
    while text[:1] + text[-1:] in ("()", "[]", "{}", "⟨⟩", "<>"):
        depth = 0
        for character in text[:-1]:
            depth += (character in "([{⟨<") - (character in ")]}⟩>")
            if depth == 0:
                return text
        text = text[1:-1].strip()
    return text
