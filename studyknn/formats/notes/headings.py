"""Questions as headings or bold lines, each with its answer below, as in interview lists."""

import re
from collections import Counter
from typing import NamedTuple

from studyknn.formats.notes import questions
from studyknn.formats.notes.page import HEADING, NO_ANSWER, RULE, Card, Findings, Page
from studyknn.model.notes import Content

_NUMBERED_HEADING = re.compile(r" {0,3}\d{1,4}\. +(#{1,6}) +")
_BOLD_LINE = re.compile(r"(?:[-*] +|\d{1,4}[.)] +)?(\*\*|__)(?=\S)((?:(?!\1).)+)\1[^\w*]*")
_CLOSING = re.compile(r"(?:(?<=[ ?])#{1,6}|(?<!#)##{1,5})[ \t]*$")
_OPTION = re.compile(r"\s*(?:[-*] )?(?:\(?[A-Ea-e][.):]|\[[\d ]\]) [^*✅✓✔]*")
_BOLD = 7  # as a level, below that of any heading
_PLACEHOLDER = re.compile(r"\W*+(?:answer here|to ?do|tbd|tba|coming soon|wip)?\W*", re.IGNORECASE)


class _Title(NamedTuple):
    at: int
    level: int
    text: str
    asks: bool
    numbered: bool


def read(page: Page) -> Findings:
    titles = [title for at in range(len(page.lines)) if (title := _title(page, at))]
    levels = Counter(title.level for title in titles if title.asks)
    if not levels:
        return Findings()
    level = levels.most_common(1)[0][0]
    asking = [title for title in titles if title.asks and title.level == level]
    numbered = 2 * sum(title.numbered for title in asking) > len(asking)
    # A bold line that asks nothing, such as "Example", is part of an answer.
    dividing = [
        title
        for title in titles
        if title.level <= min(level, _BOLD - 1)
        or (title.level == level and (title.asks or (numbered and title.numbered)))
        or (title.level == level and _follows_a_divider(page, title.at))
    ]
    found, peers = Findings(), 0
    asked: list[Card] = []  # answered or not
    ends = [*(title.at for title in dividing[1:]), len(page.lines)]
    for title, end in zip(dividing, ends, strict=True):
        back = questions.answer_text(page.passage(range(title.at + 1, end)))
        has_answer = not _PLACEHOLDER.fullmatch(back)
        peers += title.level == level and has_answer and not title.asks
        if not (title.asks or (title.level == level and numbered and title.numbered)):
            if has_answer and title.level == level:
                found.skip(title.at, "its heading asks no question")
            continue
        asked.append(Card(range(title.at, end), Content(title.text, back)))
        if not has_answer:
            found.skip(title.at, NO_ANSWER)
        elif _is_only_options(back):
            found.skip(title.at, "it lists options, and does not say which is right")
        else:
            found.cards.append(asked[-1])
    outline = questions.Outline(page)
    if not found.cards or len(asked) < 2 or peers > len(asking) or not outline.make_a_list(asked):
        return Findings()
    is_titled = all(map(outline.is_for_study, found.cards))
    found.sure = outline.stand_alone(found.cards) and (3 * peers < len(asking) or is_titled)
    return found


def _follows_a_divider(page: Page, at: int) -> bool:
    above = next((each for each in reversed(range(at)) if page.words(each)), at)
    return bool(RULE.match(page.bare[above])) or page.words(above) in ("<br>", "<br/>", "<br />")


def _is_only_options(answer: str) -> bool:
    lines = [line for line in answer.split("\n") if line.strip()]
    return len(lines) > 2 and all(map(_OPTION.fullmatch, lines))


def _title(page: Page, at: int) -> _Title | None:
    bare = page.bare[at]
    if heading := HEADING.match(bare) or _NUMBERED_HEADING.match(bare):
        level, written = len(heading[1]), _CLOSING.sub("", page.shown(at, heading.end()))
    elif bold := _BOLD_LINE.fullmatch(bare):
        level, written = _BOLD, page.shown(at, *bold.span(2))
    else:
        return None
    text = questions.question_text(written)
    number = questions.NUMBER.match(written.lstrip("*"))
    asks = questions.asks(text) or bool(number and number[0].startswith("Q"))
    return (
        _Title(at, level, text, asks, bool(number) or bare.lstrip()[0].isdigit()) if text else None
    )
