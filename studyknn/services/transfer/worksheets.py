"""Draws a worksheet and writes it out."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from studyknn.model.cards import Level
from studyknn.model.errors import UserError
from studyknn.pages import worksheet
from studyknn.pages.worksheet import Worksheet as Worksheet
from studyknn.questions import registry
from studyknn.questions.kind import Kind
from studyknn.services.files import choose_format, text_output
from studyknn.services.skills.drawing import Source, source_for

if TYPE_CHECKING:
    from studyknn.services.collection import Collection

_WRITERS = {"markdown": worksheet.as_markdown, "html": worksheet.as_html, "json": worksheet.as_json}
_TRIES_FOR_A_NEW_QUESTION = 4


def of_deck(collection: "Collection", name: str) -> tuple[list[Source], list[str]]:
    """The sources, and a remark on any card that is left out as it cannot be drawn."""
    from studyknn.services.transfer.export_cards import skill_names
    from studyknn.storage import cards as card_store

    deck_ids = collection.deck_ids(collection.find_deck(name))
    with collection.database.read() as connection:
        skills = card_store.with_questions(connection, deck_ids)
    if not skills:
        raise UserError(
            f'"{name}" has no computed questions or choice cards; name a deck that has, or a kind.'
        )
    sources, left_out = [], []
    for card in skills:
        try:
            source = source_for(card.content)
            source(Random(0), Level.EASY)
        except UserError:
            left_out.append(card.content)
        else:
            sources.append(source)
    if not left_out:
        return sources, []
    if not sources:
        raise UserError(f'No question of "{name}" can be drawn: {skill_names(left_out)}.')
    return sources, [f"Left out, as they cannot be drawn: {skill_names(left_out)}."]


def draw(
    sources: Sequence[Source], count: int, level: Level, seed: int | None, versions: int
) -> Worksheet:
    seed = Random().randrange(10**9) if seed is None else seed
    random = Random(seed)
    line = registry.spread(sources, count, random)
    seen: set[str] = set()

    def unseen(source: Source) -> Kind:
        for _ in range(_TRIES_FOR_A_NEW_QUESTION):
            givens = source(random, level)
            if (key := repr(givens)) not in seen:
                break
        seen.add(key)
        return givens

    return Worksheet([list(map(unseen, line)) for _ in range(versions)], level, seed)


def with_pictures(sheet: Worksheet, collection: "Collection") -> Worksheet:
    from studyknn.services.cards import pictures

    return sheet._replace(load_picture=partial(pictures.for_a_page, collection))


def write(
    sheet: Worksheet, asked_format: str | None, target: Path | None, key: Path | None
) -> None:
    formats = list(_WRITERS)
    sheet_format = choose_format(asked_format, target, formats)
    # An exam that is to be sat must not show its answers.
    with_key = not key and (sheet.exam is None or sheet_format == "json")
    with ExitStack() as files:  # neither file is replaced unless both can be written
        if key:
            key_format = choose_format(
                asked_format or (None if key.suffix else sheet_format), key, formats
            )
            files.enter_context(text_output(key, file_format=key_format)).writelines(
                _WRITERS[key_format](sheet, questions=False, key=True)
            )
        files.enter_context(text_output(target, file_format=sheet_format)).writelines(
            _WRITERS[sheet_format](sheet, questions=True, key=with_key)
        )
