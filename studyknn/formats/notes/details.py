"""`<details>`: its summary asks, or says "Answer" below a question."""

import re
from dataclasses import dataclass, field
from textwrap import dedent

from studyknn.formats.notes import questions
from studyknn.formats.notes.page import HEADING, NO_ANSWER, RULE, Card, Findings, Page
from studyknn.model.notes import Content

_TAG = re.compile(r"<(/?)(details|summary)(?: [^<>]*)?>", re.IGNORECASE)
_REVEALS = re.compile(
    r"\W*(?:(?:click|tap|show|see|view|reveal|check|here|to|for|the|correct|expand) )*"
    r"(?:answers?|solutions?|reveal|答案)(?: (?:and|&) explanation)?\W*",
    re.IGNORECASE,
)
_DEEPEST = 20


@dataclass
class _Details:
    start: int  # the line of its opening tag
    earliest: int  # the first line that no other one holds
    summary: str = ""
    body: list[str] = field(default_factory=list)


def read(page: Page) -> Findings:
    found, others = Findings(), 0
    opened: list[_Details] = []
    position = line = earliest = 0
    for tag in _TAG.finditer(page.bare_text):
        text = page.text[position : tag.start()]
        line += text.count("\n")
        position, name = tag.end(), tag[1] + tag[2].lower()
        if opened and name == "/summary":
            opened[-1].summary = text
        elif opened:
            opened[-1].body.append(text)
        if name == "details" and len(opened) < _DEEPEST:
            opened.append(_Details(line, line if opened else earliest))
        elif name == "/details" and opened:
            card, is_question = _card(page, opened.pop(), line + 1)
            others += not is_question
            earliest = line + 1
            if card.content.front and card.content.back:
                found.cards.append(card)
            else:
                found.skip(card.lines.start, NO_ANSWER if card.content.front else "it asks nothing")
    for each in opened:
        found.skip(each.start, "this <details> is never closed")
    found.cards.sort(key=lambda card: card.lines.start)
    if 2 * others > len(found.cards) or not found.cards:
        return Findings()
    outline = questions.Outline(page)
    found.sure = outline.stand_alone(found.cards) and outline.make_a_list(found.cards)
    return found


def _card(page: Page, details: _Details, end: int) -> tuple[Card, bool]:
    """And whether it is clearly a question."""
    start, front = details.start, questions.question_text(_unindented(details.summary))
    body = Page(dedent("".join(details.body)))
    back = questions.answer_text(body.passage(range(len(body.lines))))
    is_question = questions.asks(front)
    if _REVEALS.fullmatch(front):
        start = _start_of_question(page, details)
        above = page.passage(range(start, details.start))
        front, is_question = questions.question_text(HEADING.sub("", above, count=1)), True
    return Card(range(start, end), Content(front, back)), is_question


def _unindented(text: str) -> str:
    return "\n".join(line.strip() for line in text.split("\n"))


def _start_of_question(page: Page, details: _Details) -> int:
    """Its heading or its number, or else the end of what came before."""
    for at in reversed(range(details.earliest, details.start)):
        words = page.words(at)
        if RULE.match(words):
            return at + 1
        if HEADING.match(words):
            titles = questions.NUMBER.match(words.lstrip("#* ")) or questions.asks(words)
            return at if titles else at + 1
        if questions.NUMBER.match(words.lstrip("*")) and (questions.asks(words) or words[0] == "*"):
            return at
    return details.earliest
