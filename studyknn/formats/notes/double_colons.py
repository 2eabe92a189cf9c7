"""Tells `question::answer` from code such as `std::vector` and from Dataview's `key:: value`."""

import re
from collections import Counter

_SIGN = re.compile(r"(?<!:):{2,3}(?!:)")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)]) +")
_QUESTION_MARK = re.compile(r"(?<!\()[?？][ *]*$")
_BEFORE_CODE = re.compile(
    r"(?:\b(?:std|boost|cv|Eigen|torch|tf|absl|Qt|Self|crate|dplyr|ggplot2|tidyr)"
    r"|\{\{c\d+|[\[(][\w ?-]*|::\w+)$"
)
_CALL_IN_A_SENTENCE = re.compile(r" [A-Z]\w*::[a-z_]\w*\([^()]*\) +[a-z]")
_STATEMENT = re.compile(r"\w::~?\w+[(<].*[;{]\s*$")
_USUAL_FIELD = re.compile(
    r"[*_]*(?:alias(?:es)?|author|category|course|created|date|due|links?|modified|next|parent"
    r"|prev(?:ious)?|project|rating|related|source|status|tags?|title|topics?|type|up|updated|url)"
    r"[*_]*::(?:\s|$)",
    re.IGNORECASE,
)
_PLAIN_FIELD = re.compile(r"[a-z][\w-]*::(?:\s|$)")
_PERHAPS_NO_CARD = re.compile(
    r"""
      [*_]*[\w/-]+(?:[ ][\w/-]+){0,3}\??[*_]*::(?:\s|$)     # a field
    | \w+[ ]::[ ].*(?:->|=>)                                # a type, in Haskell
    | .*\w::[a-z~]\w*(?:[(<_]|::)                           # a call
    | \w+::(?!(?:the|an?|to|l[ae]|el|der|die|das)\b)[a-z]\w*[ ,]+\w   # a name, and words about it
    """,
    re.VERBOSE,
)


def signs(line: str) -> list[re.Match[str]]:
    """None in a table's row, or in the `:::note` of a documentation site."""
    if "::" not in line or line.lstrip().startswith(("::", "|")):
        return []
    return list(_SIGN.finditer(line))


def separator(signs: list[re.Match[str]], *, fields_are_few: bool) -> re.Match[str] | None:
    """Of a line's signs, that after a question mark, or else the first that is in no code."""
    line = signs[0].string
    if asking := next(filter(_follows_a_question, signs), None):
        return asking
    words = without_bullet(line)
    if _USUAL_FIELD.match(words) or (fields_are_few and _PLAIN_FIELD.match(words)):
        return None
    if len(signs) == 1 and (_CALL_IN_A_SENTENCE.search(line) or _STATEMENT.search(line)):
        return None
    return next((sign for sign in signs if not _BEFORE_CODE.search(_before(sign))), None)


def fields_are_few(lines: list[str]) -> bool:
    """If most of a page's cards have a space after the sign, as a field has, that is a habit."""
    written = [without_bullet(line) for line in lines if "::" in line or line.strip() == "?"]
    return 2 * sum(bool(re.search(r"\S:: ", line)) for line in written) <= len(written)


def plainly_asks(line: str) -> bool:
    """`Slept well?:: yes` is a journal's field."""
    if not (asking := next(filter(_follows_a_question, signs(line)), None)):
        return False
    front = without_bullet(line[: asking.start()])
    is_personal = len(front.split()) < 3 or re.search(r"\b(?:I|my|today)\b", front)
    return not (is_personal and line.startswith("?:: ", asking.start() - 1))


def may_be_no_cards(lines: list[str]) -> bool:
    """For lines that ask no question, on a page that nothing marks as having cards."""
    lines = list(map(without_bullet, lines))
    unlikely = sum(bool(_PERHAPS_NO_CARD.match(line)) for line in lines)
    # A class or a module comes before `::` again and again, and a word to learn only once.
    repeats = max(
        Counter(line.partition("::")[0].split(" ")[-1] or line for line in lines).values()
    )
    return len(lines) < 3 or 2 * unlikely >= len(lines) or 3 * (repeats - 1) >= len(lines)


def without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() if bullet else 0 :].strip()


def _before(sign: re.Match[str]) -> str:
    return sign.string[max(0, sign.start() - 40) : sign.start()]


def _follows_a_question(sign: re.Match[str]) -> bool:
    return bool(_QUESTION_MARK.search(_before(sign)))
