"""Anki's note types, and what their notes become here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studyknn.formats.anki import spare_field, templates
from studyknn.formats.anki.definitions import Definition
from studyknn.formats.anki.html_reader import all_to_text
from studyknn.markup import cloze
from studyknn.model.notes import Content, NoteType


class Template(NamedTuple):
    name: str
    question: str
    answer: str


class AnkiNoteType(NamedTuple):
    name: str
    is_cloze: bool
    fields: list[str]
    templates: list[Template]


class Converted(NamedTuple):
    guid_suffix: str
    content: Content
    ordinals: dict[int, int]  # from Anki's to ours
    unaskable: str = ""  # why a terminal cannot ask it


def from_definition(definition: Definition) -> AnkiNoteType:
    return AnkiNoteType(
        definition["name"],
        definition["type"] == 1,
        [field["name"] for field in definition["flds"]],
        [Template(each["name"], each["qfmt"], each["afmt"]) for each in definition["tmpls"]],
    )


def convert(
    note_type: AnkiNoteType,
    values: Sequence[str],
    tags: tuple[str, ...],
    deck: str,
    ordinals: Sequence[int],
) -> Iterator[Converted]:
    """One note if it fits one of our types, else a basic note for each card."""
    same = {ordinal: ordinal for ordinal in ordinals}
    ours = note_type.fields[-1] == spare_field.FIELD and len(values) == 3 and values[2]
    if ours and (content := spare_field.read(values[2], values[0], values[1], tags)):
        yield Converted("", content, same)
        return
    fields = {
        "Tags": " ".join(tags),
        "Type": note_type.name,
        "Deck": deck,
        "Subdeck": deck.rpartition("::")[2],
    }
    fields.update(zip(note_type.fields, values, strict=False))
    if note_type.is_cloze:
        yield _cloze(note_type.templates[0], fields, values, tags, same)
        return
    cards = {
        at: _sides(note_type.templates[at], fields)
        for at in ordinals
        if at < len(note_type.templates)
    }
    mirrored = cards.keys() == {0, 1} and cards[0] == (cards[1].back, cards[1].front, False)
    if mirrored and cards[0].front and cards[0].back:
        yield Converted("", Content(cards[0].front, cards[0].back, NoteType.REVERSED, tags), same)
        return
    for at, (front, back, typed) in cards.items():
        kind = NoteType.TYPED if typed else NoteType.BASIC
        content = Content(front or all_to_text(values) or "(empty)", back, kind, tags)
        unaskable = "" if front else "a front with no text"
        yield Converted(f"#{at}" if at else "", content, {at: 0}, unaskable)


def _sides(template: Template, fields: dict[str, str]) -> templates.Sides:
    fields = {"Card": template.name, **fields}
    found = templates.sides(template.question, template.answer, fields)
    hints = templates.hints(template.question, fields) if "hint:" in template.question else ""
    if hints not in found.back:
        return found._replace(back=f"{found.back}\n\n{hints}".strip())
    return found


def _cloze(
    template: Template,
    fields: dict[str, str],
    values: Sequence[str],
    tags: tuple[str, ...],
    same: dict[int, int],
) -> Converted:
    if any("::image-occlusion:" in value for value in values):
        whole = all_to_text(reversed(values))
        return Converted("", Content(whole, "", NoteType.CLOZE, tags), same, "image occlusion")
    # A template may show a field on one card only, as in {{#c1}}; here the cards share their text.
    fields |= {f"c{ordinal + 1}": "1" for ordinal in same}
    front, back, _ = _sides(template, fields)
    if not cloze.numbers(front):
        front = all_to_text(value for value in values if "{{c" in value) or front
    if not cloze.numbers(front):
        content = Content(front or "(empty)", back, tags=tags)
        return Converted("", content, {min(same): 0}, "a cloze that hides nothing")
    asked, numbers = set(front.split("\n")), set(cloze.numbers(front))
    extras = "\n".join(line for line in back.split("\n") if not line or line not in asked)
    kept = {at: at for at in same if at + 1 in numbers}
    return Converted("", Content(front, extras.strip(), NoteType.CLOZE, tags), kept)
