"""A bundled lesson: TOML between two rules, and then a page under each `## ` heading."""

import re
import tomllib
from collections.abc import Iterator
from itertools import takewhile

from studyknn.model.lessons import (
    SKILL_PREFIX,
    Block,
    Drawing,
    Example,
    Formula,
    Lesson,
    NamedFigure,
    Page,
    Paragraph,
    lesson_name,
)

_ITEM = re.compile(r"(-|\d\.) (.*)")


def read(text: str, file: str) -> Lesson:
    number, name = file.partition("-")[0], lesson_name(file)
    _, head, body = text.split("---\n", 2)
    facts = tomllib.loads(head)
    skills = [each for each in facts["cards"] if each.startswith(SKILL_PREFIX)]
    pages = []
    for page in body.split("\n## ")[1:]:
        heading, _, content = page.partition("\n")
        pages.append(Page(heading, list(_blocks(content.strip("\n")))))
    facts = {"practice": skills} | facts
    return Lesson(name=name, number=int(number), pages=pages, **facts)


def _blocks(content: str) -> Iterator[Block]:
    lines = iter(content.split("\n"))
    for line in lines:
        first, _, rest = line.partition(" ")
        if line.startswith("```"):
            yield Drawing("\n".join(takewhile(lambda each: each != "```", lines)))
        elif first == "!formula":
            yield Formula(*rest.split(": ", 1))
        elif first == "!figure":
            yield NamedFigure(rest)
        elif first in ("!example", "!picture"):
            kind, _, givens = rest.partition(" ")
            yield Example(kind, givens, worked=first == "!example")
        elif item := _ITEM.fullmatch(line):
            yield Paragraph(item[2], marker=item[1])
        else:
            yield Paragraph(line)
