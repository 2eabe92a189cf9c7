"""Logseq: a block with `#card` asks, and the blocks inside it answer."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from studyknn.formats.notes.page import HEADING, NO_ANSWER, Card, Findings, Page, replaced, reviewed
from studyknn.markup import cloze
from studyknn.model.notes import Content, NoteType, clean_tags

_MARK = re.compile(r"(?:(?<![\w&/(])#card(?![\w/-])|#?\[\[card\]\])", re.IGNORECASE)
_BULLET = re.compile(r"([ \t]*)-(?: |$)")
_PROPERTY = re.compile(r"([\w.-]+)::(?: (.*)|$)")
_DRAWER = re.compile(r":(?:LOGBOOK|END):$|CLOCK: \[|(?:SCHEDULED|DEADLINE): <|#\+(?:BEGIN|END)_")
_CLOZE = re.compile(r"\{\{cloze ((?:[^{}\n]|\{[^{}\n]*\})+?)(?:\\\\([^{}\\\n]*))?\}\}")
_REFERENCE = re.compile(r"(?:\{\{embed )?\(\(([\da-f-]{36})\)\)(?: ?\}\})?")
_SIZE = re.compile(r"(?<=\))\{:(?:height|width) [^{}\n]*\}")
_HIGHLIGHT = re.compile(r"\^\^([^^\n]+)\^\^")
_TAG = re.compile(r" +#(?:([^\W\d][\w/-]*)|\[\[([^\[\]\n]+)\]\])")
_LAST_TAGS = re.compile(f"(?:{_TAG.pattern}){{1,20}}$")
_ELSEWHERE = "(a block of another page)"
_DEEPEST = 20  # levels of an answer that are indented


@dataclass(eq=False)
class _Block:
    at: int
    indent: int
    parent: "_Block | None"
    end: int = 0  # the line after its own
    lines: list[str] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    children: list["_Block"] = field(default_factory=list)
    is_card: bool = False

    @property
    def text(self) -> str:
        text = "\n".join(self.lines).strip()
        return HEADING.sub("", text, count=1) if HEADING.match(text) else text

    def inside(self) -> Iterator[tuple[int, "_Block"]]:
        """Each block within it, with its depth."""
        waiting = [(0, child) for child in reversed(self.children)]
        while waiting:
            depth, block = waiting.pop()
            yield depth, block
            waiting += [(depth + 1, child) for child in reversed(block.children)]


def read(page: Page) -> Findings:
    found = Findings()
    if not _MARK.search(page.bare_text):
        return found
    blocks = _blocks(page)
    by_id = {block.properties["id"]: block for block in blocks if "id" in block.properties}
    cards = [block for block in blocks if block.is_card]
    asked = Counter(block.text for block in cards)
    for block in cards:
        front, tags = _question(block, repeated=asked[block.text] > 1)
        front, back = (_plain(side, by_id) for side in (front, _answer(block)))
        if _ELSEWHERE in (front, back):
            found.skip(block.at, "it only quotes a block of another page")
        elif content := _content(front, back, clean_tags(tags)):
            get = block.properties.get
            schedule = reviewed(get("card-next-schedule", ""), get("card-last-interval", ""))
            end = max((each.end for _, each in block.inside()), default=block.end)
            found.cards.append(Card(range(block.at, end), content, "", get("id", ""), (schedule,)))
        else:
            found.skip(block.at, NO_ANSWER if front else "it has no question")
    return found


def _blocks(page: Page) -> list[_Block]:
    blocks: list[_Block] = []
    margin = 0
    for at, bare in enumerate(page.bare):
        bullet = _BULLET.match(bare)
        if bullet or (HEADING.match(bare) and bare[0] == "#"):  # a heading at the top has no bullet
            indent = len(bullet[1].expandtabs(4)) if bullet else 0
            parent = blocks[-1] if blocks else None
            while parent and parent.indent >= indent:
                parent = parent.parent
            blocks.append(_Block(at, indent, parent))
            if parent:
                parent.children.append(blocks[-1])
            margin = bullet.end() if bullet else 0
        elif not blocks:
            continue
        block, words = blocks[-1], page.words(at)
        start = margin if at == block.at else min(margin, _indentation(page.lines[at]))
        if found := _PROPERTY.match(bare, start):
            block.properties[found[1]] = page.shown(at, found.end(1) + 2).strip()
        elif not _DRAWER.match(words):
            block.is_card |= bool(_MARK.search(bare, start))
            block.lines.append(page.shown(at, start).rstrip())
        block.end = at + 1
    for block in blocks:
        block.is_card |= "card" in re.split(r"[\s,#\[\]]+", block.properties.get("tags", ""))
    return blocks


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _unmarked(block: _Block) -> str:
    return replaced(_MARK, block.text, lambda _: "").strip() if block.is_card else block.text


def _question(block: _Block, *, repeated: bool) -> tuple[str, str]:
    """With its tags. One such as "Proof" is told from its namesakes by the block around it."""
    text = _unmarked(block)
    tags = _LAST_TAGS.search(text)
    if tags:
        text = text[: tags.start()]
    if repeated and block.parent and text:
        text = f"{_unmarked(block.parent).partition(chr(10))[0]}\n{text}".strip()
    names = _TAG.findall(tags[0]) if tags else []
    return text, " ".join(word or "-".join(words.split()) for word, words in names)


def _answer(card: _Block) -> str:
    parts = [(depth, text) for depth, each in card.inside() if (text := _unmarked(each))]
    if len(parts) == 1:
        return parts[0][1]
    lines = []
    for depth, text in parts:
        margin = "  " * min(depth, _DEEPEST)
        if "```" in text:  # a fence counts only at the left margin
            lines.append(text)
        else:
            lines.append(f"{margin}- " + text.replace("\n", f"\n{margin}  "))
    return "\n".join(lines)


def _plain(text: str, by_id: dict[str, _Block]) -> str:
    def quoted(parts: list[str]) -> str:
        return _unmarked(by_id[parts[1]]) if parts[1] in by_id else _ELSEWHERE

    text = replaced(_REFERENCE, text, quoted)
    text = replaced(_HIGHLIGHT, text, lambda parts: f"**{parts[1]}**")
    return replaced(_SIZE, text, lambda _: "")


def _content(front: str, back: str, tags: tuple[str, ...]) -> Content | None:
    """Logseq hides all of a card's deletions at once, also those of the blocks inside it."""

    def hidden(text: str) -> str:
        return replaced(
            _CLOZE, text, lambda parts: cloze.written((1,), parts[1].strip(), parts[2].strip())
        )

    if hidden(back) != back:
        front, back = f"{front}\n{back}".strip(), ""
    if cloze.numbers(front := hidden(front)):
        return Content(front, back, NoteType.CLOZE, tags)
    return Content(front, back, tags=tags) if front and back else None
