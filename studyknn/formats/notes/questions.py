"""Tells a list of questions to study from the questions in a manual, a form or a journal."""

import re
from bisect import bisect_right
from html import unescape

from studyknn.formats.notes.page import HEADING, RULE, Card, Page, replaced

NUMBER = re.compile(
    r"\d{1,4}(?:\.\d{1,3})*\\?(?:[.):](?: +|$|(?=[A-Z]))| [-–—] |、)"
    r"|(?:Q|Question)(?: ?#?\d{1,4}(?:[.):]\s*| [-–—:] |\s+|$)|[.:]\s*)"
)
_ASKS = re.compile(
    r"[?？](?:$|[\s*_\"”')\]])"
    r"|^\W*(?:explain|describe|define|compare|contrast|discuss|derive|prove|distinguish"
    r"|differentiate|(?:name|list|state|give) (?:the|an?|some|two|three|four|five)"
    r"|what (?:is|are)|true or false|difference between)\s",
    re.IGNORECASE,
)
# Questions about the writer, or about the thing at hand, mean nothing on a card.
_PERSONAL = re.compile(
    r"(?<![Tt]ype )\bI\b|\b(?:[Mm]y|our|[Tt]oday|[Tt]omorrow|[Yy]esterday|went|[Dd]id we)\b"
)
_VAGUE = re.compile(
    r"^[^.?]*\b(?:this|here)\b|^(?:\S+ ){0,3}(?:it|that)\b|^(?:why|how|what|who)(?: \S+)?\?$"
    r"|what.s (?:new|next|changed|included|inside)|\bthe (?:bug|issue|solution)\b|\bdid you\b"
    r"|\b(?:install|contribute|upgrade|licen[sc]e)",
    re.IGNORECASE,
)
FOR_HELP = re.compile(
    r"(?=[cfirt常])"  # their first letters, which make the search of a whole page much quicker
    r"(?:\bf\.?a\.?q|frequently.asked|troubleshooting|(?:issue|request).template|contributing"
    r"|changelog|常见问题)",
    re.IGNORECASE,
)
_JOURNAL = re.compile(r"\d{4}[-_ ]?(?:\d\d[-_ ]?\d\d|W\d\d)(?:\W+\w+day)?$")
_FOR_STUDY = re.compile(
    r"\b(?:interview|quiz|exam|viva|flash ?card|self.test|(?:review|study|practice) question)s?\b"
    r"|(?:check|test) your(?:self| understanding| knowledge)|面试",
    re.IGNORECASE,
)
_MANY = 6  # more questions than a program's README asks about itself
_BOLD = re.compile(r"</?(?:b|strong)>")
_LAYOUT = re.compile(r"</?(?:p|div|span|em|i|u|h[1-6]|ul|ol|li|blockquote|a)(?: [^<>]*)?>")
_BREAK = re.compile(r"</?br ?/?>")
_ROW = re.compile(r"^ *\|.*\| *$", re.MULTILINE)
_CODE = re.compile(r"<code>([^<>\n`]+)</code>")
_PICTURE = re.compile(r"""<img [^<>]*?src=["']([^"'<>()]+)["'][^<>]*>""")
_LINKED_PICTURE = re.compile(r"\[(!\[[^\[\]\n]*\]\([^()\n]*\))\]\([^()\n]*\)")
# Each stops at the next opening of its kind, which keeps this linear.
_WITH_A_FORM = re.compile(
    r"<(pre|table)\b(?:(?!</?\1\b).)*+</\1>|<(su[bp])>[^<>\n]*</\2>\w?", re.DOTALL
)
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{2,6});")
_TO_THE_TOP = re.compile(
    r"[^\w\[]*+\[[^\[\]]*(?:back to|top|contents)[^\[\]]*\]\(#[^()]*\)\W*", re.I
)
_LINK = re.compile(r"[\W\d]{0,12}\[.*\]\(")  # as in a table of contents
_ANSWER_LABEL = re.compile(r"\A(?:#+ )?[*_]*(?:Answers?|Ans|A)[*_]*(?::[*_]*\s+|\n+)")


def asks(text: str) -> bool:
    return bool(_ASKS.search(text))


def question_text(written: str) -> str:
    """Without its number, which changes as a list grows, and the bold around the whole of it."""
    text = _without_html(written).strip()
    for _ in range(2):
        if text.startswith("**") and text.endswith("**") and text.count("**") == 2:
            text = text[2:-2].strip()
        if number := NUMBER.match(text):
            text = text[number.end() :].lstrip()
    return text


def answer_text(written: str) -> str:
    """Without what only lays out the page."""
    lines = _without_html(written).strip("\n").split("\n")
    while lines and (
        not lines[-1].strip("* ") or RULE.match(lines[-1]) or _TO_THE_TOP.fullmatch(lines[-1])
    ):
        lines.pop()
    return _ANSWER_LABEL.sub("", "\n".join(lines).strip()).strip()


def _without_html(text: str) -> str:
    if "<" in text:
        text = replaced(_WITH_A_FORM, text, _in_its_form)
        text = replaced(_PICTURE, text, lambda parts: f"![]({parts[1]})")
        text = replaced(_CODE, text, lambda parts: f"`{unescape(parts[1])}`")
        text = replaced(re.compile("<li>"), text, lambda _: "- ")
        # A line break would end a table's row.
        text = replaced(_ROW, text, lambda parts: replaced(_BREAK, parts[0], lambda _: " "))
        text = replaced(_BREAK, text, lambda _: "\n")
        for pattern in (_BOLD, _LAYOUT):
            text = replaced(pattern, text, lambda _: "")
    if "[![" in text:
        text = replaced(_LINKED_PICTURE, text, lambda parts: parts[1])
    return replaced(_ENTITY, text, lambda parts: unescape(parts[0])) if "&" in text else text


def _in_its_form(parts: list[str]) -> str:
    from studyknn.formats.anki.html_reader import to_text

    # Dollars and backticks are Markdown's here, and would be taken for plain signs.
    is_plain = parts[1] == "pre" or not re.search("[$`]", parts[0])
    return to_text(parts[0]) if is_plain else parts[0]


class Outline:
    """The headings above each line."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._starts, self._titles = [0], [page.name.replace("_", " ")]
        above: dict[int, str] = {0: self._titles[0]}
        for at, bare in enumerate(page.bare):
            if heading := HEADING.match(bare):
                level = len(heading[1])
                above = {each: title for each, title in above.items() if each < level}
                above[level] = bare[:200]
                self._starts.append(at + 1)
                self._titles.append("\n".join(above.values()))

    def is_for_study(self, card: Card) -> bool:
        return bool(_FOR_STUDY.search(self._above(card)))

    def is_for_help(self, card: Card) -> bool:
        return bool(FOR_HELP.search(self._above(card))) and not self.is_for_study(card)

    def stand_alone(self, cards: list[Card], *, labelled: bool = False) -> bool:
        """Whether these are questions on a subject, and not on a program or on someone's day."""
        if all(map(self.is_for_study, cards)):
            return True
        personal = {
            card for card in cards if self.is_for_help(card) or _PERSONAL.search(card.content.front)
        }
        if labelled:  # they were set apart as questions, so more of a doubt is needed
            return 2 * len(personal) <= len(cards)
        name = self._page.name.lower()
        if _JOURNAL.match(name) or (name == "readme" and len(cards) < _MANY):
            return False
        vague = {card for card in cards if _VAGUE.search(card.content.front)}
        return 3 * len(personal | vague) < len(cards)

    def make_a_list(self, cards: list[Card]) -> bool:
        """Whether they are most of the page, or stand under a title such as "Quiz"."""
        filled = [at for at, line in enumerate(self._page.lines) if line.strip()]
        in_cards = {at for card in cards for at in card.lines}
        others = [at for at in filled if at not in in_cards]
        prose = sum(1 for at in others if not _is_navigation(self._page.words(at)))
        return 3 * prose <= len(filled) - len(others) or all(map(self.is_for_study, cards))

    def _above(self, card: Card) -> str:
        return self._titles[bisect_right(self._starts, card.lines.start) - 1]


def _is_navigation(words: str) -> bool:
    return not words or bool(HEADING.match(words) or RULE.match(words)) or bool(_LINK.match(words))
