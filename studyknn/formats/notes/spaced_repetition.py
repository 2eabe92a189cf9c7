"""Obsidian's Spaced Repetition plugin, with its default separators."""

import re
from collections.abc import Iterator
from itertools import count

from studyknn.formats.notes import double_colons
from studyknn.formats.notes.page import (
    HEADING,
    NO_ANSWER,
    RULE,
    Card,
    Findings,
    Page,
    masked,
    replaced,
    reviewed,
)
from studyknn.markup import cloze
from studyknn.model.cards import Schedule
from studyknn.model.notes import DECK_SEPARATOR, Content, NoteType, clean_deck_name

_TAG = re.compile(r"(?<!\S)#flashcards(/[^\s#,.;:]*)?(?![\w-])", re.IGNORECASE)
_LISTED_TAG = re.compile(
    r"""^tags?:(?:.*\n[ \t]*-)*?.*?(?<![\w/-])flashcards(/[^\s,"'\]]*)?(?![\w-])""",
    re.IGNORECASE | re.MULTILINE,
)
_ONLY_TAGS = re.compile(r"(?:#[^\s#]+\s*)+")
_SCHEDULE = re.compile(r"<!--SR:([^<>]*)-->")
_CALLOUT = re.compile(r">\s*(?:\[!sr\|card-metadata\].*|\^[\w-]+)?")
_QUOTED = re.compile(r"^ *(?:> +)+(?!\d)")  # as in a callout, unlike "> 0"
_BLOCK_ID = re.compile(r" \^[a-zA-Z0-9-]{4,}$")
_NOT_YET_ASKED = "2000-01-01"  # the date that it gives a card whose sibling was reviewed
_HIGHLIGHT = re.compile(
    r"(?<![=!<>])==(?![=\s>])((?:[^=\n]|=(?!=))+)(?<!\s)==(?!=)"
    r"(?:\^\[([^\[\]\n]*)\])?(?:\[\^([1-9]\d?)\])?"
)
# In place of a number, letters such as "ash" say on which cards it is asked, shown or hidden.
_PARTS = re.compile(r"(?:([1-9]\d?);;|[ash]+;;)?(.+?)(?:;;(.*))?")


def read(page: Page) -> Findings:
    """With no tag and no schedule, only plain questions count, or a page of nothing but cards."""
    if not any(sign in page.text for sign in ("::", "?", "==")):
        return Findings()
    listed = _LISTED_TAG.search(page.front_matter)
    first_tag = listed or next(filter(None, map(_own_tag, page.bare)), None)
    found = _Reader(page, _deck(first_tag)).read()
    if first_tag or any(card.schedules for card in found.cards):
        return found
    pairs = [card for card in found.cards if card.content.type is not NoteType.CLOZE]
    if any("<!--ID:" in page.lines[card.lines[-1]] for card in pairs):  # Obsidian_to_Anki's mark
        return Findings(pairs, found.skipped)
    if _is_all_cards(page, pairs):
        return Findings(pairs, found.skipped, sure=not _may_be_fields_or_code(page, pairs))
    return Findings([card for card in pairs if _plainly_asks(page, card)])


class _Reader:
    def __init__(self, page: Page, deck: str) -> None:
        self._page, self._deck = page, deck
        self._found = Findings()
        self._fields_are_few = double_colons.fields_are_few(page.bare)
        self._has_end_marks = "+++" in page.bare  # with them, a card may hold blank lines

    def read(self) -> Findings:
        page, start, at = self._page, 0, 0
        while at < len(page.lines):
            words, end = page.words(at), at + 1
            if words in ("?", "??"):
                end = self._multi_line(start, at)
            elif (split := self._separator(at)) and not self._is_question_line(at):
                end = self._single_line(at, split)
            elif page.is_blank(at) or RULE.match(words) or words == "+++":
                self._cloze(range(start, at))
            elif _ONLY_TAGS.fullmatch(words) or self._is_title(at):
                self._cloze(range(start, at))
                if tag := _TAG.search(words):
                    self._deck = _deck(tag)
            elif _SCHEDULE.search(page.lines[at]):
                self._cloze(range(start, end))
            else:
                at += 1
                continue
            start = at = end
        self._cloze(range(start, at))
        return self._found

    def _is_title(self, at: int) -> bool:
        return bool(HEADING.match(self._page.bare[at])) and not self._is_question_line(at)

    def _is_question_line(self, at: int) -> bool:
        return at + 1 < len(self._page.lines) and self._page.words(at + 1) in ("?", "??")

    def _separator(self, at: int) -> re.Match[str] | None:
        page = self._page
        if not (signs := double_colons.signs(page.bare[at])):
            return None
        is_scheduled = _SCHEDULE.search("".join(page.lines[at : self._after_schedule(at + 1)]))
        if sign := double_colons.separator(signs, fields_are_few=self._fields_are_few):
            return sign
        if is_scheduled:
            return signs[0]
        self._found.skip(at, "its `::` looks like code or a Dataview field")
        return None

    def _single_line(self, at: int, split: re.Match[str]) -> int:
        page, end = self._page, self._after_schedule(at + 1)
        front = double_colons.without_bullet(_QUOTED.sub("", page.shown(at, 0, split.start())))
        self._pair(range(at, end), front, page.shown(at, split.end()).strip(), split[0] == ":::")
        return end

    def _multi_line(self, start: int, at: int) -> int:
        page, last = self._page, at + 1
        while last < len(page.lines) and not self._ends_answer(last):
            last += 1
            if _SCHEDULE.search(page.lines[last - 1]):
                break
        end = self._after_schedule(last)
        front, back = page.passage(range(start, at)), page.passage(range(at + 1, last))
        self._pair(range(start, end), front, back, page.words(at) == "??")
        return end

    def _ends_answer(self, at: int) -> bool:
        words = self._page.words(at)
        if words == "+++" or RULE.match(words) or "[!sr|" in words:
            return True
        return self._is_question_line(at) or (self._page.is_blank(at) and not self._has_end_marks)

    def _after_schedule(self, at: int) -> int:
        """Past the comment, which may stand on a line of its own or in a callout."""
        page = self._page
        while at < len(page.lines) and not page.is_blank(at):
            if page.words(at) and not _CALLOUT.fullmatch(page.words(at)):
                break
            at += 1
        return at

    def _pair(self, lines: range, front: str, back: str, both_ways: bool) -> None:
        deck, front = self._deck_and_text(front)
        front = HEADING.sub("", front, count=1) if HEADING.match(front) else front
        # A highlight here is emphasis.
        front, back = (
            replaced(_HIGHLIGHT, _without_tags(side), lambda parts: f"**{parts[1].strip('*')}**")
            for side in (front, back)
        )
        if not front or not back:
            self._found.skip(lines.start, NO_ANSWER if front else "it has no question")
            return
        content = Content(front, back, NoteType.REVERSED if both_ways else NoteType.BASIC)
        self._found.cards.append(Card(lines, content, deck, "", self._schedules(lines)))

    def _cloze(self, lines: range) -> None:
        page = self._page
        if not any(_HIGHLIGHT.search(page.bare[at]) for at in lines):
            if self._schedules(lines):
                self._found.skip(lines.start, "it has a schedule, but no `::`, `?` or `==`")
            return
        shown = (at for at in lines if not _CALLOUT.fullmatch(page.words(at)))
        deck, text = self._deck_and_text(page.passage(shown))
        places, numbered = count(1), []

        def deletion(parts: list[str]) -> str:
            number, words, hint = _numbered_and_hinted(parts[1])
            numbered.append(bool(number := number or parts[3]))
            return cloze.written((int(number or next(places)),), words, hint or parts[2])

        content = Content(replaced(_HIGHLIGHT, _without_tags(text), deletion), "", NoteType.CLOZE)
        if cloze.numbers(content.front):
            schedules = self._schedules(lines)
            self._found.cards.append(Card(lines, content, deck, "", schedules, not any(numbered)))

    def _deck_and_text(self, front: str) -> tuple[str, str]:
        """A tag at the start of a card is that card's alone."""
        tag = _TAG.match(front)
        return (_deck(tag), front[tag.end() :]) if tag else (self._deck, front)

    def _schedules(self, lines: range) -> tuple[Schedule | None, ...]:
        found = _SCHEDULE.search("\n".join(self._page.lines[lines.start : lines.stop]))
        return tuple(_each_schedule(found[1])) if found else ()


def _numbered_and_hinted(highlighted: str) -> tuple[str, str, str]:
    """The three parts of `2;;words;;hint`, of which the outer ones may be left out."""
    found = _PARTS.fullmatch(masked(highlighted))
    if not found:
        return "", highlighted, ""
    number, words, hint = (highlighted[slice(*found.span(group))] for group in (1, 2, 3))
    return number, words.strip(), hint.strip()


def _each_schedule(comment: str) -> Iterator[Schedule | None]:
    """`!date,interval,ease` for each sibling, or `!fsrs,date,interval,` and more."""
    for written in comment.removeprefix("!").split("!"):
        due, _, rest = written.removeprefix("fsrs,").partition(",")
        yield None if due.startswith(_NOT_YET_ASKED) else reviewed(due, rest.partition(",")[0])


def _own_tag(bare: str) -> re.Match[str] | None:
    """Not one that a sentence speaks of."""
    tag = _TAG.search(bare) if "#" in bare else None
    if tag and bare[: tag.start()].strip() and re.match(r" +[a-z]", bare[tag.end() :]):
        return None
    return tag


def _deck(tag: re.Match[str] | None) -> str:
    return clean_deck_name((tag[1] or "").replace("/", DECK_SEPARATOR)) if tag else ""


def _without_tags(text: str) -> str:
    return _BLOCK_ID.sub("", replaced(_TAG, text, lambda _: "").strip())


def _is_all_cards(page: Page, cards: list[Card]) -> bool:
    if not cards:
        return False
    in_cards = {at for card in cards for at in card.lines}
    others = sum(
        1
        for at in range(len(page.lines))
        if at not in in_cards
        and (words := page.words(at))
        and not (HEADING.match(words) or RULE.match(words) or _ONLY_TAGS.fullmatch(words))
    )
    return len(cards) >= 4 * others


def _may_be_fields_or_code(page: Page, cards: list[Card]) -> bool:
    doubtful = [page.bare[card.lines.start] for card in cards if not _plainly_asks(page, card)]
    return 2 * len(doubtful) > len(cards) and double_colons.may_be_no_cards(doubtful)


def _plainly_asks(page: Page, card: Card) -> bool:
    has_a_question_line = any(page.words(at) in ("?", "??") for at in card.lines)
    return has_a_question_line or double_colons.plainly_asks(page.bare[card.lines.start])
