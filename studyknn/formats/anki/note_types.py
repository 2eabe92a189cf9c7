"""Anki's note types, and what their notes become here."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studyknn.formats.anki import (
    deletions,
    dollars,
    embedded,
    sides,
    spare_field,
    styles,
    templates,
)
from studyknn.formats.anki.definitions import Definition
from studyknn.formats.anki.html_reader import all_to_text
from studyknn.formats.anki.sides import Sides, Template
from studyknn.markup import directives
from studyknn.markup.directives import Typing
from studyknn.model.notes import Content, NoteType

_OCCLUSION = "image occlusion"
_INTERACTIVE = re.compile(r"<script|\bonclick=|:(?:hover|checked|active|focus|target)")
# What can make two cards of a cloze differ, though the same fields hold their deletions.
_BY_NUMBER = re.compile(r"[#^]\s*c\d|cloze-only|type:")
_STYLED_BY_NUMBER = re.compile(r"\.cloze|\.card\d")


class AnkiNoteType(NamedTuple):
    name: str
    is_cloze: bool
    fields: list[str]
    templates: list[Template]
    by_number: bool  # whether a cloze has to be rendered for each of its cards
    masks_a_picture: bool  # as the add-on Image Occlusion Enhanced does


class Converted(NamedTuple):
    guid_suffix: str
    content: Content
    ordinals: dict[int, int]  # from Anki's to ours
    unaskable: str = ""  # why a terminal cannot ask it


def from_definition(definition: Definition) -> AnkiNoteType:
    css, own, markup = definition.get("css", ""), [], ""
    for each in definition["tmpls"]:
        both = each["qfmt"] + each["afmt"]
        interactive = bool(_INTERACTIVE.search(both + css))
        own.append(
            Template(each["name"], each["qfmt"], each["afmt"], styles.sheet(css), interactive)
        )
        markup += both
    fields = [field["name"] for field in definition["flds"]]
    selectors = " ".join(rule.selector for rule in styles.sheet(css))
    return AnkiNoteType(
        definition["name"],
        definition["type"] == 1,
        fields,
        own,
        by_number=bool(_BY_NUMBER.search(markup) or _STYLED_BY_NUMBER.search(selectors)),
        masks_a_picture="io-overlay" in markup or {"Question Mask", "Answer Mask"} <= set(fields),
    )


def convert(
    note_type: AnkiNoteType,
    values: Sequence[str],
    tags: tuple[str, ...],
    deck: str,
    ordinals: Sequence[int],
    files: dict[str, bytes] | None = None,
) -> Iterator[Converted]:
    """One note if it fits one of our types, else a basic note for each card.

    Pictures that stand in a field itself are added to `files`.
    """
    same = {ordinal: ordinal for ordinal in ordinals}
    ours = note_type.fields[-1] == spare_field.FIELD and len(values) == 3 and values[2]
    if ours and (content := spare_field.read(values[2], values[0], values[1], tags)):
        yield Converted("", content, same)
        return
    values = [embedded.as_files(value, {} if files is None else files) for value in values]
    for each in _rendered(note_type, values, tags, deck, same):
        content = dollars.bare_where_safe(each.content)
        yield each if content is each.content else each._replace(content=content)


def _rendered(
    note_type: AnkiNoteType,
    values: Sequence[str],
    tags: tuple[str, ...],
    deck: str,
    same: dict[int, int],
) -> Iterator[Converted]:
    fields = {
        "Tags": " ".join(tags),
        "Type": note_type.name,
        "Deck": deck,
        "Subdeck": deck.rpartition("::")[2],
    }
    fields.update(zip(note_type.fields, values, strict=False))
    if note_type.is_cloze:
        yield _cloze(note_type, fields, values, tags, same)
        return
    cards = {
        at: _sides(note_type.templates[at], fields, at + 1)
        for at in same
        if at < len(note_type.templates)
    }
    mirrored = cards.keys() == {0, 1} and cards[0] == (cards[1].back, cards[1].front, None)
    if mirrored and cards[0].front and cards[0].back and not cards[1].typing:
        yield Converted("", Content(cards[0].front, cards[0].back, NoteType.REVERSED, tags), same)
        return
    for at, card in cards.items():
        unaskable = "" if card.front else "a front with no text"
        if note_type.masks_a_picture:  # the picture would show whole, beside its mask
            unaskable = _OCCLUSION
        content = _single(card._replace(front=card.front or all_to_text(values)), at + 1, tags)
        yield Converted(f"#{at}" if at else "", content, {at: 0}, unaskable)


def _sides(template: Template, fields: dict[str, str], number: int) -> Sides:
    return sides.of_card(template, {"Card": template.name, **fields}, number)


def _single(card: Sides, number: int, tags: tuple[str, ...]) -> Content:
    if deletions.OPEN in card.front and number in deletions.numbers(card.front):
        front = _asking(deletions.written(card.front, {number: 1}), card.typing)
        return Content(front, card.back, NoteType.CLOZE, tags)
    front = deletions.filled(card.front) or "(empty)"
    if card.typing is Typing.NO_ACCENTS:
        front = _asking(front, card.typing)
    return Content(front, card.back, NoteType.TYPED if card.typing else NoteType.BASIC, tags)


def _asking(front: str, typing: Typing | None) -> str:
    return f"{front}\n{typing}" if typing else front


def _cloze(
    note_type: AnkiNoteType,
    fields: dict[str, str],
    values: Sequence[str],
    tags: tuple[str, ...],
    same: dict[int, int],
) -> Converted:
    if any("::image-occlusion:" in value for value in values):
        whole = all_to_text(reversed(values))
        return Converted("", Content(whole, "", NoteType.CLOZE, tags), same, _OCCLUSION)
    cards = _cloze_cards(note_type, fields, [ordinal + 1 for ordinal in same])
    if not any(deletions.OPEN in card.front for card in cards):
        is_blank = not any(card.front for card in cards)
        if is_blank or note_type.templates[0].interactive:
            # A script was to draw the deletions, from fields that the template hides.
            cards = _from_fields_alone(values, cards) or cards
        if not any(card.front for card in cards) or not any("{{c" in value for value in values):
            front, back, _ = next(iter(cards))
            content = Content(front or all_to_text(values) or "(empty)", back, tags=tags)
            return Converted("", content, {min(same): 0}, "a cloze that hides nothing")
    (first, numbers), *others = cards.items()
    if not others and deletions.numbers(first.front).issuperset(numbers):  # as for nearly all
        front = _asking(
            deletions.written(first.front, {each: each for each in numbers}), first.typing
        )
        return Converted("", Content(front, first.back, NoteType.CLOZE, tags), same)
    fronts: dict[tuple[str, Typing | None], list[int]] = defaultdict(list)
    backs: dict[str, list[int]] = defaultdict(list)
    for card, numbers in cards.items():
        if card.front:  # or Anki would call the card empty
            fronts[card.front, card.typing] += numbers
            backs[card.back] += numbers
    texts = {
        _asking(deletions.written(front, {each: each for each in numbers}), typing): numbers
        for (front, typing), numbers in fronts.items()
    }
    kept = {number for numbers in texts.values() for number in numbers}
    # A card is known by its deletion or else by its section.
    is_shared = len(texts) == 1 and kept <= deletions.numbers(next(iter(fronts))[0])
    front = next(iter(texts)) if is_shared else directives.sections(texts)
    back = next(iter(backs)) if len(backs) == 1 else directives.sections(backs)
    ordinals = {at: at for at in same if at + 1 in kept}
    return Converted("", Content(front, back, NoteType.CLOZE, tags), ordinals)


def _cloze_cards(
    note_type: AnkiNoteType, fields: dict[str, str], numbers: list[int]
) -> dict[Sides, list[int]]:
    """The numbers that show alike. A field that lacks a card's number is blank on that card."""
    template = note_type.templates[0]
    names = templates.cloze_fields(template.question, template.answer)
    held = [templates.marked(fields.get(name, ""))[1] for name in names]
    alike = defaultdict(list)
    for number in sorted(set(numbers).union(*held)):
        alike[number if note_type.by_number else tuple(number in each for each in held)].append(
            number
        )
    cards: dict[Sides, list[int]] = defaultdict(list)
    for group in alike.values():
        cards[_sides(template, fields, group[0])] += group
    return cards


def _from_fields_alone(
    values: Sequence[str], cards: dict[Sides, list[int]]
) -> dict[Sides, list[int]]:
    marked = [templates.marked(value) for value in values]
    found = defaultdict(list)
    for card, numbers in cards.items():
        for number in numbers:
            front = all_to_text(text for text, held in marked if number in held)
            if deletions.OPEN in front:
                found[Sides(front, card.back)].append(number)
    return found
