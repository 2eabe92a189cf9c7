"""Markdown decks: `Q:` and `A:` or `C:` cards, each after comments that say more about it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from studyknn.formats import brackets
from studyknn.markup import cloze, options
from studyknn.model.errors import FileError
from studyknn.model.notes import FORMULA_KIND, Content, Note, NoteType, clean_deck_name, clean_tags

_TAG = re.compile(r"([QAC]):")
_FENCE = re.compile(r"(?:[QAC]: *)?(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r"(#{1,6}) ")
_RULE = re.compile(r"-{3,}\s*$")
_SETTING = re.compile(r"<!-- *(id|deck|tags|type|skill|show|links): *(.*?) *--> *$")
_NAME = re.compile(r"""name *[=:] *(?:("(?:[^"\\]|\\["\\])*")|'(.*)'|(.+))""")
_NAMED_TYPES = (NoteType.REVERSED, NoteType.TYPED, NoteType.CHOICE)
_SPECIAL = re.compile(r"\\*(?:[QAC]:|#{1,6} |-{3,}\s*$|<!--|`{3,}|~{3,})")


class _Block(NamedTuple):
    tag: str
    line: int
    lines: list[str]
    settings: dict[str, str]
    numbers: list[int]  # in the file, of each of the lines; comments leave gaps
    show_line: int

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def has_cards(text: str) -> bool:
    return bool(re.search(r"^(?:Q:|C:(?![\\/]))", text, re.MULTILINE))


def read(
    text: str, file: str, default_deck: str, with_links: Callable[[Content], Content] | None = None
) -> list[Note]:
    lines = text.split("\n")
    deck, start = _front_matter(lines)
    deck = clean_deck_name(deck) or default_deck
    blocks = list(_blocks(lines, start, file))
    notes = []
    for index, block in enumerate(blocks):
        deck = clean_deck_name(block.settings.get("deck", "")) or deck
        if block.tag == "A":
            if not index or blocks[index - 1].tag == "A":
                raise FileError(file, 'this answer has no "Q:" before it.', block.line)
            continue
        answer = next((each for each in blocks[index + 1 : index + 2] if each.tag == "A"), None)
        content = _content(block, answer.text if answer else None, file)
        # Links come after the deletions, since release 0.1.0 made cards of their brackets.
        as_written = block.settings.get("links") == "off"
        notes.append(
            Note(
                with_links(content) if with_links and not as_written else content,
                deck,
                block.settings.get("id", ""),
                block.line,
                _answer_lines(content, block, answer),
                numbered_by_position=content.front != block.text,
                disputed=block.text if _is_disputed(block) else "",
            )
        )
    return notes


def write(notes: Iterable[Note]) -> Iterator[str]:
    """Lines of a deck that reads back as the same notes."""
    for index, (deck, group) in enumerate(groupby(notes, lambda note: note.deck)):
        if index:
            yield f"<!-- deck: {deck} -->\n\n"
        else:
            yield f"---\nname = {json.dumps(deck, ensure_ascii=False)}\n---\n\n"
        for note in group:
            content = note.content
            back, note_type, kind = content.back, content.type, content.kind
            spelled_out = str(note_type) if note_type in _NAMED_TYPES else ""
            if kind == FORMULA_KIND:
                spelled_out, kind = kind, ""
            settings = {
                "id": note.guid,
                "type": spelled_out,
                "skill": kind,
                "tags": " ".join(content.tags),
                "links": "off" if "[[" in content.front + back else "",
            }
            if note_type is NoteType.CHOICE:
                back, settings["show"] = options.without_show(back)
            yield from (f"<!-- {name}: {value} -->\n" for name, value in settings.items() if value)
            yield _written("C" if note_type is NoteType.CLOZE else "Q", content.front)
            if note_type is NoteType.CHOICE:
                yield _written("A", "\n" + back)
            elif back or note_type is not NoteType.CLOZE:
                yield _written("A", back)
            yield "\n"


def _content(block: _Block, answer: str | None, file: str) -> Content:
    tags = clean_tags(block.settings.get("tags", ""))
    if not block.text:
        raise FileError(file, "this card has no question.", block.line)
    if block.tag == "C":
        front = block.text if cloze.numbers(block.text) else brackets.numbered(block.text)
        if not cloze.numbers(front):  # it goes in only if it is a card that is there already
            front = brackets.formerly_numbered(block.text)
        if not cloze.numbers(front):
            raise FileError(
                file, "this cloze hides nothing; put [brackets] round a part.", block.line
            )
        return Content(front, answer or "", NoteType.CLOZE, tags)
    if answer is None:
        raise FileError(file, 'this question has no "A:" after it.', block.line)
    named = block.settings.get("type", "basic").lower()
    kind = FORMULA_KIND if named == FORMULA_KIND else block.settings.get("skill", "").lower()
    if kind:
        return Content(block.text, answer, NoteType.SKILL, tags, kind)
    if named not in (NoteType.BASIC, *_NAMED_TYPES):
        raise FileError(
            file,
            f'the type "{named}" is not basic, reversed, typed, choice or formula.',
            block.line,
        )
    if named == NoteType.CHOICE and "show" in block.settings:
        answer = options.with_show(answer, block.settings["show"]).strip()
    return Content(block.text, answer, NoteType(named), tags)


def _is_disputed(block: _Block) -> bool:
    if block.tag != "C" or cloze.numbers(text := block.text):
        return False
    return brackets.pairs(text) != brackets.former_pairs(text)


def _answer_lines(content: Content, question: _Block, answer: _Block | None) -> tuple[int, ...]:
    if answer is None or not (content.kind or content.type is NoteType.CHOICE):
        return ()
    first = next((at for at, line in enumerate(answer.lines) if line.strip()), 0)
    if content.back != answer.text:  # `show` has become its first line
        return question.show_line, *answer.numbers[first:]
    return tuple(answer.numbers[first:])


def _front_matter(lines: list[str]) -> tuple[str, int]:
    """The deck's name, and the index of the line after the front matter."""
    filled = ((index, line.strip()) for index, line in enumerate(lines) if line.strip())
    if next(filled, (0, ""))[1] != "---":
        return "", 0
    name = ""
    for index, line in filled:
        if line == "---":
            return name, index + 1
        if _TAG.match(line):
            break
        if found := _NAME.match(line):
            name = json.loads(found[1], strict=False) if found[1] else found[2] or found[3] or ""
    return "", 0


def _blocks(lines: list[str], start: int, file: str) -> Iterator[_Block]:
    """Each tag with the lines that belong to it."""
    current: _Block | None = None
    settings: dict[str, str] = {}
    headings: list[tuple[int, int]] = []  # index and level of those inside the current block
    outline = 0  # the level of the last heading between cards
    fence, fence_line, comment_line, show_line = "", 0, 0, 0

    def finish() -> Iterator[_Block]:
        """A heading that continues the file's outline, or has nothing under it, ends the card."""
        nonlocal current, outline
        if current:
            ends = [index for index, level in headings if level <= outline]
            del current.lines[min(ends, default=len(current.lines)) :]
            inside = dict(headings)
            while (
                len(current.lines) - 1 in inside or not "".join(current.lines[-1:] or "x").strip()
            ):
                ends.append(len(current.lines) - 1)
                current.lines.pop()
            outline = headings[-1][1] if inside.keys() & ends else outline
            yield current
        current = None
        headings.clear()

    for number, line in enumerate(lines[start:], start + 1):
        if fence:
            fence = "" if _closes(fence, line) else fence
        elif comment_line or line.startswith("<!--"):
            if found := _SETTING.match(line):
                settings[found[1]] = found[2]
                show_line = number if found[1] == "show" else show_line
            comment_line = 0 if "-->" in line else comment_line or number
            continue
        elif _RULE.match(line):
            yield from finish()
        else:
            fence, fence_line = (found[1] if (found := _FENCE.match(line)) else ""), number
            if tag := _TAG.match(line):
                yield from finish()
                current, settings = _Block(tag[1], number, [], settings, [], show_line), {}
                line = line[2:]
            elif heading := _HEADING.match(line):
                if current is None:
                    outline = len(heading[1])
                elif any(map(str.strip, current.lines)):
                    headings.append((len(current.lines), len(heading[1])))
            elif line.startswith("\\") and _SPECIAL.match(line):
                line = line[1:]
        if current:
            current.lines.append(line)
            current.numbers.append(number)
    if fence:
        raise FileError(file, f"this code fence is never closed; add {fence}.", fence_line)
    if comment_line:
        raise FileError(file, "this comment is never closed; add -->.", comment_line)
    yield from finish()


def _closes(fence: str, line: str) -> bool:
    return line.startswith(fence) and not line.rstrip().strip(fence[0])


def _written(tag: str, text: str) -> str:
    """A block, with a backslash before each line that would otherwise end or change it."""
    lines = text.split("\n")
    done: list[str] = []
    fence = ""
    for index, line in enumerate(lines):
        opening = None if _TAG.match(line) else _FENCE.match(line)
        if fence:
            fence = "" if _closes(fence, line) else fence
        elif opening and any(_closes(opening[1], later) for later in lines[index + 1 :]):
            fence = opening[1]
        elif _SPECIAL.match(line):
            line = "\\" + line
        done.append(line)
    gap = " " if lines[0] else ""
    if _SPECIAL.match(text):
        gap = "\n"
    return f"{tag}:{gap}" + "\n".join(done) + "\n"
