"""Chooses how a page of notes is read, by what is written in it."""

import re
from collections.abc import Iterable
from functools import partial

from studyknn.formats import markdown, prose, sizes
from studyknn.formats.notes import (
    details,
    headings,
    labelled,
    links,
    logseq,
    obsidian_to_anki,
    questions,
    spaced_repetition,
)
from studyknn.formats.notes.page import Card, Findings, Page
from studyknn.formats.source import Source
from studyknn.markup.faces import ordinals
from studyknn.model.errors import FileError
from studyknn.model.notes import Note
from studyknn.model.transfer import CardRecord, ParsedFile, Skipped

# A page may mix the marks of several plugins. A line goes to the first that makes a card of it.
_PLUGINS = (logseq.read, obsidian_to_anki.read, spaced_repetition.read)
# A list has one layout: that which gives the most cards, and of equals the first.
_LISTS = (details.read, labelled.read, headings.read)
_PLUGINS_MARK = re.compile(r"#flashcard|#card|\[\[card\]\]|\nSTART|<!--SR:")
_QUESTION = re.compile(r"^Q:", re.MULTILINE)


def read(text: str, source: Source, *, like_a_table: bool) -> ParsedFile | None:
    """None for a table. Where nothing marks the cards for certain, the result is a guess."""
    name, deck = source.path.stem, source.deck
    if not like_a_table:
        text = links.with_pictures_named(text)
    has_plugins_mark = bool(_PLUGINS_MARK.search(f"\n{text}"))
    if len(text) > sizes.MAX_PAGE_LENGTH:
        return _read_long(text, source, like_a_table, has_plugins_mark)
    if markdown.has_cards(text):
        try:
            own = _read_own(text, source, deck)
        except FileError:
            # Its "C:" may be only an option, in a question of another format.
            other = _read_marked(Page(text, name), deck) if has_plugins_mark else None
            if not other and not _QUESTION.search(text):
                other = _read_list(Page(text, name), deck)
            if not other or other.guessed:
                raise
            return other
        if own.notes and has_plugins_mark:
            return _with_most_cards(own, _read_marked(Page(text, name), deck))
        if own.notes or own.guessed:
            return own
    is_numbered = prose.is_numbered(text)
    if like_a_table and not (has_plugins_mark or is_numbered):
        return None
    page = Page(text, name)
    marked = _read_marked(page, deck)
    if marked and not marked.guessed:
        return marked
    if is_numbered:
        return prose.read_numbered(text, str(source.path), deck)
    if like_a_table:
        return None
    return _read_list(page, deck) or marked or prose.read_unmarked(text, deck)


def _read_long(text: str, source: Source, like_a_table: bool, marked: bool) -> ParsedFile | None:
    """Only in the formats that take one pass."""
    if markdown.has_cards(text):
        return _read_own(text, source, source.deck)
    if prose.is_numbered(text):
        return prose.read_numbered(text, str(source.path), source.deck)
    if like_a_table:
        return None
    if marked:
        raise sizes.over(str(source.path), sizes.MAX_PAGE_LENGTH, "characters of notes")
    return prose.read_unmarked(text, source.deck)


def _read_own(text: str, source: Source, deck: str) -> ParsedFile:
    starts = sum(1 for _ in re.finditer(r"^[QC]:", text, re.MULTILINE))
    sizes.check(str(source.path), starts, sizes.MAX_CARDS, "cards")
    if not source.named and _is_a_manuals_faq(text, source.path.stem):
        return ParsedFile(guessed=True)
    deck = obsidian_to_anki.target_deck(text) or deck
    with_links = None
    if "[[" in text:
        # In a cloze, and outside Obsidian, `[[this]]` is more likely brackets than a link.
        from_obsidian = bool(source.vault.marked_root) or links.has_links(text)
        bare_links = from_obsidian and "\nC:" not in f"\n{text}"
        with_links = partial(links.in_content, bare_links=bare_links)
    return ParsedFile(markdown.read(text, str(source.path), deck, with_links))


def _is_a_manuals_faq(text: str, name: str) -> bool:
    if len(text) > sizes.MAX_PAGE_LENGTH or not questions.FOR_HELP.search(text):
        return False
    page = Page(text, name)
    cards, outline = labelled.read(page).cards, questions.Outline(page)
    return bool(cards) and all(map(outline.is_for_help, cards)) and not outline.make_a_list(cards)


def _with_most_cards(own: ParsedFile, marked: ParsedFile | None) -> ParsedFile:
    if not marked or marked.guessed:
        return own
    kept, other = (marked, own) if len(marked.notes) > len(own.notes) else (own, marked)
    lines = {note.line for note in kept.notes}
    reason = "it is marked in another way than most cards of the file"
    kept.skipped += [Skipped(note.line, reason) for note in other.notes if note.line not in lines]
    return kept


def _read_marked(page: Page, deck: str) -> ParsedFile | None:
    """The cards that are marked for a plugin, if there are any."""
    whole = Findings(sure=False)
    taken: set[int] = set()
    for reader in _PLUGINS:
        found = reader(page)
        cards = [card for card in found.cards if taken.isdisjoint(card.lines)]
        if cards and (found.sure or not whole.cards):
            whole.cards += cards
            whole.skipped += found.skipped
            whole.sure = found.sure
            taken.update(at for card in cards for at in card.lines)
    starts = {card.lines.start + 1 for card in whole.cards}
    whole.skipped = [each for each in whole.skipped if each.line not in starts]
    return _parsed(whole, deck) if whole.cards else None


def _read_list(page: Page, deck: str) -> ParsedFile | None:
    """The cards of a list of questions. They count as a guess if it may be ordinary prose."""
    best = max((reader(page) for reader in _LISTS), key=lambda found: len(found.cards))
    return _parsed(best, deck) if best.cards else None


def _parsed(found: Findings, deck: str) -> ParsedFile:
    parsed = ParsedFile(skipped=found.skipped, guessed=not found.sure)
    records: list[CardRecord] = []
    guids: set[str] = set()
    for card in sorted(found.cards, key=lambda card: card.lines.start):
        note = Note(
            links.in_content(card.content),
            card.deck or deck,
            "" if card.guid in guids else card.guid,  # a card that was copied, with its id
            card.lines.start + 1,
            numbered_by_position=card.numbered_by_position,
        )
        guids.add(card.guid)
        records += _records(card, note, len(parsed.notes))
        parsed.notes.append(note)
    if found.sure:  # a guess may be edited, and its notes are then others
        parsed.cards, parsed.card_count = records, len(records)
    return parsed


def _records(card: Card, note: Note, index: int) -> Iterable[CardRecord]:
    siblings = ordinals(note.content) if card.schedules else ()
    if len(card.schedules) > len(siblings):  # they were written for other cards
        return ()
    return (
        CardRecord(index, ordinal, note.deck, False, schedule, interval=schedule.interval)
        for ordinal, schedule in zip(siblings, card.schedules, strict=False)
        if schedule
    )
