"""The Obsidian_to_Anki plugin: `START` … `END`, `STARTI` … `ENDI`, and `Question #flashcard`."""

import re
from itertools import count

from studyknn.formats.notes.page import HEADING, NO_ANSWER, RULE, Card, Findings, Page, replaced
from studyknn.markup import cloze
from studyknn.model.notes import Content, NoteType, clean_deck_name, clean_tags

_DECK = re.compile(r"^TARGET DECK(?:[ \t]*\n|: *)(.*)", re.MULTILINE)
_FILE_TAGS = re.compile(r"^FILE TAGS(?:[ \t]*\n|: *)(.*)", re.MULTILINE)
_ID = re.compile(r"(?:^|<!--)ID: (\d+)", re.MULTILINE)
_FIELD = re.compile(r"(Front|Text|Question|Back Extra|Back|Extra|Answer|Tags|ID): *")
_INLINE = re.compile(r"\bSTARTI +\[([^\[\]]+)\]((?:(?!STARTI).)*?)ENDI\b")
_INLINE_FIELD = re.compile(r" (?=(?:Back Extra|(?<!Back )Extra|Back|Tags|ID): )")
# `#card` is the Flashcards plugin's mark for the same layout.
_MARK = re.compile(r"(?<=\S) +#(?:flashcard|card([-/]reverse)?)((?: +#[\w/-]+)*)[ \t\1]*$")
_CURLY = re.compile(r"(?<!\{)\{(?:c?([1-9]\d?)[:|])?([^{}\n]+)\}(?!\})")
_BLOCK_ID = re.compile(r"\^[\w-]+")


def read(page: Page) -> Findings:
    found = Findings()
    if "START" not in page.text and "card" not in page.text:
        return found
    start = at = 0
    while at < len(page.lines):
        end = at + 1
        if page.words(at) == "START":
            end = _block(page, at, found)
        elif "STARTI" in page.bare[at]:
            _inline(page, at, found)
        elif mark := _mark(page.bare[at]):
            end = _marked(page, at if HEADING.match(page.bare[at]) else start, at, mark, found)
        elif page.words(at) and not _is_between_cards(page, at):
            at += 1
            continue
        start = at = end
    whole = page.front_matter + page.text
    deck, tags = target_deck(whole), _setting(whole, _FILE_TAGS)
    found.cards = [
        card._replace(
            deck=deck,
            content=card.content._replace(tags=clean_tags(" ".join([*card.content.tags, tags]))),
        )
        for card in found.cards
    ]
    return found


def _mark(bare: str) -> re.Match[str] | None:
    """In a list, `#card` is Logseq's."""
    if "#flashcard" in bare or ("#card" in bare and not bare.lstrip().startswith(("- ", "* "))):
        return _MARK.search(bare)
    return None


def target_deck(text: str) -> str:
    return clean_deck_name(_setting(text, _DECK)) if "TARGET DECK" in text else ""


def _setting(text: str, pattern: re.Pattern[str]) -> str:
    """People also put these in the front matter or in a comment, to keep them out of sight."""
    found = pattern.search(text)
    return found[1].strip().strip("\"'") if found else ""


def _is_between_cards(page: Page, at: int) -> bool:
    settings = ("TARGET DECK", "FILE TAGS")
    bare, above = page.bare[at], page.words(at - 1) if at else ""
    return bool(HEADING.match(bare) or RULE.match(bare) or bare.startswith(settings)) or (
        above in settings
    )


def _block(page: Page, start: int, found: Findings) -> int:
    """Returns the line after it."""
    for end in range(start + 1, len(page.lines)):
        if page.words(end) in ("START", "END"):
            break
    else:
        end = start
    inside = range(start + 1, end)
    first = next((at for at in inside if page.words(at)), end)
    if page.words(end) != "END" or first == end:
        found.skip(start, 'this "START" has no card and "END" after it')
        return start + 1
    content = _content(page.shown(first), Page(page.passage(range(first + 1, end))))
    _add(page, range(start, end + 1), content, found)
    return end + 1


def _inline(page: Page, at: int, found: Findings) -> None:
    for each in _INLINE.finditer(page.bare[at]):
        fields = _INLINE_FIELD.sub("\n", page.shown(at, *each.span(2)).strip())
        _add(page, range(at, at + 1), _content(each[1], Page(fields)), found)


def _content(type_name: str, fields: Page) -> Content:
    """The note type's own fields are not known here. Those of Anki's standard types are."""
    front: list[str] = []
    back: list[str] = []
    tags, current = "", front
    for at, line in enumerate(fields.lines):
        if label := _FIELD.match(fields.bare[at]):
            line = line[label.end() :]
            if label[1] in ("Tags", "ID"):
                tags = line if label[1] == "Tags" else tags
                continue
            current = front if label[1] in ("Front", "Text", "Question") else back
        current.append(line)
    question, answer, name = "\n".join(front).strip(), "\n".join(back).strip(), type_name.lower()
    note_type = NoteType.BASIC
    if "cloze" in name and not cloze.numbers(question):
        question = _with_curly_deletions(question)
    if cloze.numbers(question):
        note_type = NoteType.CLOZE
    elif "reverse" in name and "optional" not in name:
        note_type = NoteType.REVERSED
    elif "type in" in name:
        note_type = NoteType.TYPED
    return Content(question, answer, note_type, clean_tags(tags))


def _with_curly_deletions(text: str) -> str:
    places = count(1)
    return replaced(
        _CURLY, text, lambda parts: cloze.written((int(parts[1] or next(places)),), parts[2])
    )


def _marked(page: Page, start: int, at: int, mark: re.Match[str], found: Findings) -> int:
    """The paragraph up to the mark asks, and the next one answers."""
    first = at + 1
    while first < len(page.lines) and page.is_blank(first):
        first += 1
    end = first
    while end < len(page.lines) and not page.is_blank(end):
        if _mark(page.bare[end]) or _is_between_cards(page, end):
            break
        end += 1
        if _ID.search(page.lines[end - 1]):
            break
    last_line = HEADING.sub("", page.shown(at, 0, mark.start()), count=1).strip()
    front = f"{page.passage(range(start, at))}\n{last_line}".strip()
    tags, answer = mark[2].replace("#", ""), []
    for each in range(first, end):
        if page.bare[each].startswith("Tags: "):
            tags += page.shown(each, len("Tags:"))
        elif not (_ID.match(page.bare[each]) or _BLOCK_ID.fullmatch(page.words(each))):
            answer.append(each)
    note_type = NoteType.REVERSED if mark[1] else NoteType.BASIC
    content = Content(front, page.passage(answer), note_type, clean_tags(tags))
    _add(page, range(start, end), content, found)
    return end


def _add(page: Page, lines: range, content: Content, found: Findings) -> None:
    if not content.front:
        found.skip(lines.start, "it has no question")
    elif not content.back and content.type is not NoteType.CLOZE:
        found.skip(lines.start, NO_ANSWER)
    else:
        number = _ID.search("\n".join(page.lines[lines.start : lines.stop]))
        # Named so, it holds within its file: a card that is copied to another keeps its id.
        found.cards.append(Card(lines, content, guid=f"anki-note-{number[1]}" if number else ""))
