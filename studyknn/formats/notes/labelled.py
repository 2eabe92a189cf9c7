"""Questions and answers behind labels such as `**Q:**` and `**Answer:**`."""

import re
from itertools import pairwise

from studyknn.formats.notes.page import HEADING, NO_ANSWER, RULE, Card, Findings, Page
from studyknn.formats.notes.questions import Outline, answer_text, question_text
from studyknn.model.notes import Content

_LABEL = re.compile(
    r"[ \t>]*+(?:[-*+] +|\d+[.)] +|#{1,6} +)?(?P<opening>\*{0,2}|__)"
    r"(?:(?P<question>Q|Question)|A|Ans|Answer)(?: ?\d{1,4})?"
    r"(?:(?P<closed>(?P=opening)[:：]|[:：](?P=opening)|(?<=\*\*[QA])\.\*\*"
    r"|(?:(?<=[*# ]Answer)|(?<=[*# ]Question)|(?<=\d))(?P=opening)[ \t]*$)|[:：])[ \t]*"
)
_ON_THE_SAME_LINE = re.compile(r"(?<=\S) +(?=\*\*(?:A|Ans|Answer)(?::\*\*|\*\*:))")


def read(page: Page) -> Findings:
    found = Findings()
    labels = {at: label for at, bare in enumerate(page.bare) if (label := _LABEL.match(bare))}
    starts = [at for at, label in labels.items() if label["question"]]
    for start, limit in pairwise([*starts, len(page.lines)]):
        # "A:" may also be the first of a question's options, so a spelled-out label comes first.
        answers = [at for at in range(start + 1, limit) if at in labels]
        answers.sort(key=lambda at: "Ans" not in labels[at][0])
        if same_line := _ON_THE_SAME_LINE.search(page.bare[start], labels[start].end()):
            front, end = page.shown(start, labels[start].end(), same_line.start()), start + 1
            back = page.shown(start, same_line.end())
        elif answers:
            middle = answers[0]
            end = next((at for at in range(middle + 1, limit) if _ends_card(page, at)), limit)
            front = _after(page, labels[start], start, middle)
            back = _after(page, labels[middle], middle, end)
        else:
            found.skip(start, NO_ANSWER)
            continue
        content = Content(question_text(front), answer_text(back))
        if content.front and content.back:
            found.cards.append(Card(range(start, end), content))
        else:
            found.skip(start, NO_ANSWER if content.front else "it has no question")
    found.sure = bool(found.cards) and Outline(page).stand_alone(found.cards, labelled=True)
    return found


def _ends_card(page: Page, at: int) -> bool:
    return bool(HEADING.match(page.bare[at]) or RULE.match(page.bare[at]))


def _after(page: Page, label: re.Match[str], at: int, end: int) -> str:
    rest = page.shown(at, label.end())
    if label["opening"] and not label["closed"]:  # the bold runs on, as in "**Q: Why?**"
        rest = "".join(rest.split(label["opening"], 1))
    text = page.passage(range(at + 1, end), rest)
    return re.sub(r"(?m)^ *> ?", "", text) if ">" in label[0] else text  # the card is a quotation
