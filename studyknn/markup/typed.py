"""Whether what was typed says what a card's answer says, however each is written.

Each text has one exact form, in which nothing that could change a value is lost, and some looser
forms that a keyboard forces on people: `H2O` for H₂O, `*` for ×. A loose form is only ever compared
with an exact one, so · and × both pass as `*` and never as each other.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from itertools import groupby

from studyknn.markup import spans

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‘’‚‛‹›ʼʹ′´", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑‒–―−﹘﹣", "-")
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("⋅∙", "·")
    | {"∗": "*", "″": "''", "≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", "。": "."}
)
_INVISIBLE = re.compile("[\u034f\ufe00-\ufe0f]")  # those that Unicode does not class as "format"
_SCRIPT_SIGNS = {"<super>": "^", "<sub>": "_"}
_NOT_SCRIPTS = "ªº™℠"
_GREEK = "Α-Ωα-ωά-ώ"
_SPACE_THAT_COUNTS = re.compile(
    r"""
      (?<=\d) [ ] [-.]\d            # a list of numbers: 1 -2, 1 .5
    | (?<=\d\.) [ ] \d              # no decimal point: 1. 5
    | (?<=[a-z]{2}) [ ] --?[a-z]    # a command's option: ls -l
    """,
    re.VERBOSE,
)

_Rewrite = Callable[[str], str]


def says_the_same(typed: str, answer: str, *, accents_count: bool = True) -> bool:
    if not accents_count:
        typed, answer = _without_accents(typed), _without_accents(answer)
    given = _visible(typed)
    if not given.strip():
        return False
    # Python's ** is a power where the card shows one, but in code ^ is something else.
    shows_a_power = any(map(_script_sign, answer)) or spans.of_type(answer, spans.SpanType.MATH)
    typings = {given, given.replace("**", "^")} if shows_a_power else {given}
    answers = {_visible(answer), _visible(html.unescape(spans.plain(answer)))}
    return any(_match(one, other) for one in typings for other in answers)


def _without_accents(text: str) -> str:
    """Only on letters: ≠ is = with a stroke through it."""
    kept: list[str] = []
    for each in unicodedata.normalize("NFD", text):
        if not (unicodedata.category(each)[0] == "M" and kept and kept[-1].isalpha()):
            kept.append(each)
    return unicodedata.normalize("NFC", "".join(kept))


def _match(typed: str, answer: str) -> bool:
    # A card's `ls -l` or `[1 -2]` needs its space, but a typed `1 -2` may be uneven spacing.
    evened = re.sub(r" (?=-)", "", typed)
    return _exact(answer) in _forms(typed) | _forms(evened) or _exact(typed) in _forms(answer)


def _visible(text: str) -> str:
    shown = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return " ".join(_INVISIBLE.sub("", shown).translate(_LOOK_ALIKES).split())


def _forms(text: str) -> set[str]:
    found = {text}
    for loosen in _LOOSER:
        found |= set(map(loosen, found))
    return set(map(_exact, found))


def _exact(text: str) -> str:
    # Both come before NFKC, which would read 2³ as 23 and 1½ as 11/2.
    text = _rewrite_scripts(text, lambda sign, script, _before, _after: f"{sign}{{{script}}}")
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0> ", text)
    text = _in_one_case(unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES))
    text = " ".join(text.replace("—", " - ").split())
    text = re.sub(r"([_^]) ?\(([^()]*)\)", r"\1{\2}", text)
    text = re.sub(r"([_^]) ?((?:[-+] ?)?(?:\d+(?:\.\d+)?|[^\W\d_]))", r"\1{\2}", text)
    text = re.sub(" ", _space, text)
    return text.removesuffix(".") or text


def _in_one_case(text: str) -> str:
    """Outside Greek words, Σ and σ are different symbols."""
    if re.search(f"[{_GREEK}]{{3}}", text):
        return text.casefold()
    return re.sub("[^Α-Ω]+", lambda found: found[0].casefold(), text)


def _space(found: re.Match[str]) -> str:
    """The space, if it means something. Beside an operator or a bracket it mostly does not."""
    text, at = found.string, found.start()
    beside_a_sign = any(
        unicodedata.category(each)[0] in "PS" for each in (text[at - 1], text[at + 1])
    )
    return "" if beside_a_sign and not _SPACE_THAT_COUNTS.match(text, at) else " "


def _script_sign(character: str) -> str:
    if character in _NOT_SCRIPTS:
        return ""
    return _SCRIPT_SIGNS.get(unicodedata.decomposition(character).partition(" ")[0], "")


def _rewrite_scripts(text: str, rewrite: Callable[[str, str, str, str], str]) -> str:
    """Each run of raised or lowered characters, from its sign, itself and its two neighbours."""
    pieces, end = [], 0
    for sign, characters in groupby(text, _script_sign):
        run = "".join(characters)
        start, end = end, end + len(run)
        before, after = text[max(0, start - 1) : start], text[end : end + 1]
        pieces.append(rewrite(sign, run, before, after) if sign else run)
    return "".join(pieces)


def _on_the_line(sign: str, script: str, before: str, after: str) -> str:
    """H₂O, Ca²⁺ and 2ⁿᵈ mean the same written flat. 101₂, log₂8 and x² do not."""
    flat = unicodedata.normalize("NFKC", script).translate(_LOOK_ALIKES)
    if sign == "_":
        harmless = flat.isalnum() and not before.isdecimal() and not after.isdecimal()
    else:
        harmless = flat.endswith(("+", "-")) or flat in ("st", "nd", "rd", "th")
    return flat if harmless else script


_LOOSER: tuple[_Rewrite, ...] = (
    lambda text: _rewrite_scripts(text, _on_the_line),
    lambda text: re.sub(r"_([^\W\d_]{2,})", r"_{\1}", text),  # x_max
    lambda text: re.sub("[·×]", "*", text),
    lambda text: text.replace("≠", "!=").replace("→", "->").replace("÷", "/"),
    lambda text: text.replace("—", "--"),
)
