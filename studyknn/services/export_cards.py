"""Cards as a Markdown deck or an Anki package."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from random import Random
from zlib import crc32

from studyknn.formats import markdown
from studyknn.markup import spans
from studyknn.markup.spans import SpanType
from studyknn.model.cards import Card, Level
from studyknn.model.errors import UserError
from studyknn.model.notes import Content, Note
from studyknn.model.transfer import Progress, reported
from studyknn.model.wording import counted, listed
from studyknn.services.collection import Collection
from studyknn.services.files import replacing, text_output
from studyknn.storage import bulk_log
from studyknn.storage import cards as card_store
from studyknn.storage import media as media_store
from studyknn.storage.cards import DeckIds


def as_markdown(
    collection: Collection, deck_ids: DeckIds, target: Path | None, progress: Progress
) -> list[str]:
    names: dict[str, None] = {}
    with collection.database.read() as connection:
        cards = _noting_media(card_store.in_teaching_order(connection, deck_ids), names)
        cards = reported(cards, card_store.count(connection, deck_ids), "Writing cards", progress)
        firsts = (next(group) for _, group in groupby(cards, lambda card: card.note_id))
        with text_output(target) as out:
            out.writelines(
                markdown.write(Note(card.content, card.deck, card.guid) for card in firsts)
            )
        stored = (
            (name, data)
            for name in names
            if (data := media_store.load(connection, name)) is not None
        )
        if target is None:
            return ["Pictures and sounds are written only beside a file; use -o."] * any(stored)
        kept = [name for name, data in stored if not _write_beside(target, name, data)]
    return (
        [f"Not written, as another file has the name or it lies elsewhere: {listed(kept[:5])}."]
        if kept
        else []
    )


def as_package(
    collection: Collection, deck_ids: DeckIds, target: Path | None, progress: Progress
) -> list[str]:
    from studyknn.formats.anki.package_writer import PackageWriter

    if target is None:
        raise UserError("A package needs a file; add -o cards.apkg.")
    names: dict[str, None] = {}
    figures: dict[str, bytes] = {}
    skills: list[Content] = []

    def figure_file(line: str) -> str:
        name = f"studyknn-figure-{crc32(line.encode()):08x}.svg"
        if name not in figures:
            figures[name] = _figure(line)
        return name

    def stand_in(content: Content) -> Content:
        skills.append(content)
        return _worked_example(content)

    with collection.database.read() as connection, replacing(target) as draft:

        def media() -> Iterator[tuple[str, bytes]]:
            yield from (
                (name, data)
                for name in names
                if (data := media_store.load(connection, name)) is not None
            )
            yield from figures.items()

        cards = _noting_media(card_store.in_teaching_order(connection, deck_ids), names)
        PackageWriter(figure_file, stand_in, collection.settings.day_starts_at).write(
            draft,
            reported(cards, card_store.count(connection, deck_ids), "Writing cards", progress),
            reported(
                bulk_log.for_anki(connection, deck_ids),
                bulk_log.last_id(connection),
                "Writing reviews",
                progress,
            ),
            media(),
        )
    return [
        *[
            f"{counted(len(skills), 'computed question')} went out as one fixed, "
            "worked example each."
        ]
        * bool(skills),
        *[f"{counted(len(figures), 'figure')} went out as pictures."] * bool(figures),
    ]


def _noting_media(cards: Iterable[Card], names: dict[str, None]) -> Iterator[Card]:
    for card in cards:
        for text in card.content[:2]:
            if "![" in text:
                names |= dict.fromkeys(spans.of_type(text, SpanType.MEDIA))
        yield card


def _write_beside(deck_file: Path, name: str, data: bytes) -> bool:
    folder = deck_file.resolve().parent
    file = (folder / name.removeprefix("@/")).resolve()
    if (
        file.exists()
        or not file.is_relative_to(folder)
        or any(part.startswith(".") for part in file.relative_to(folder).parts)
    ):
        return file.is_file() and file.read_bytes() == data
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as draft:
        draft.write_bytes(data)
    return True


def _figure(line: str) -> bytes:
    from studyknn.figures import catalogue
    from studyknn.pages import svg

    figure = catalogue.build(line)
    return svg.as_file(figure, 300 if len(figure.plots) > 1 else 480, 280)


def _worked_example(skill: Content) -> Content:
    """The same numbers every time, so that a second export changes nothing in Anki."""
    from studyknn.services.skills import source_for

    problem = source_for(skill)(Random(0), Level.EASY).problem()
    tables = ["```\n" + "\n".join(grid.lines()) + "\n```" for grid in problem.grids]
    answers = [f"{part.label}: **{part.shown}**" for part in problem.parts]
    return Content("\n".join([problem.wording, *tables]), "\n".join([*answers, "", *problem.steps]))
