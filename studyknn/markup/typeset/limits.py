"""Sources that are kept from the parser, as it would take all of the stack, memory or time."""

import re
import unicodedata
from itertools import accumulate

MAX_LENGTH = 2000
MAX_DEPTH = 40
MAX_UNCLOSED = 15  # the parser's time and memory double with each bracket that is left open

# A card's own macro could double its argument for ever.
_DEFINITION = re.compile(r"\\(?:g?def|let|[a-z]+command)(?![a-zA-Z])")
_TOKEN = re.compile(r"\\(?:left|right)(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.)|\\[a-zA-Z]+|\\?\S")
_BRACKET = r"(?:paren|brac?k|brace|angle?|floor|ceil|vert|group|moustache)"
_OPENING = re.compile(rf"\\(?:\{{|l+{_BRACKET}\w*|[ul]lcorner)|[⌜⌞⎰]", re.IGNORECASE)
_CLOSING = re.compile(rf"\\(?:\}}|r+{_BRACKET}\w*)", re.IGNORECASE)


def exceeded(source: str) -> bool:
    tokens = _TOKEN.findall(source)
    depths = accumulate((token == "{") - (token == "}") for token in tokens)
    if max(depths, default=0) > MAX_DEPTH or _DEFINITION.search(source):
        return True
    brackets = sum(_is_bracket(token, "Ps", _OPENING) for token in tokens if token != "{")
    return brackets > MAX_UNCLOSED and _most_unclosed(tokens) > MAX_UNCLOSED


def _most_unclosed(tokens: list[str]) -> int:
    """A bracket is closed only within its own braces, and not by what may be an argument."""
    outer: list[tuple[int, list[str]]] = []
    most = unclosed = 0
    before: list[str] = []
    for token in tokens:
        if token == "{" or re.match(r"\\left(?![a-zA-Z])", token):
            outer.append((unclosed, before))
            unclosed, before = 0, []
            continue
        if outer and (token == "}" or re.match(r"\\right(?![a-zA-Z])", token)):
            around, before = outer.pop()
            unclosed, token = around + unclosed, "}"
        elif token in ("&", "\\\\"):
            unclosed = 0
        elif _is_bracket(token, "Ps", _OPENING):
            unclosed += 1
        elif unclosed and _is_bracket(token, "Pe", _CLOSING) and not _may_be_argument(before):
            unclosed -= 1
        before.append(token)
        most = max(most, unclosed)
    return most


def _is_bracket(token: str, category: str, commands: re.Pattern[str]) -> bool:
    return unicodedata.category(token[0]) == category or bool(commands.fullmatch(token))


def _may_be_argument(before: list[str]) -> bool:
    return before[-1] in ("^", "_") or any(each.startswith("\\") for each in before[-2:])
