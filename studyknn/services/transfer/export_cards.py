"""Cards as a Markdown deck or an Anki package."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from random import Random

from studyknn.formats import markdown
from studyknn.model.cards import Card, Level
from studyknn.model.errors import PackageNeedsFileError, UserError
from studyknn.model.notes import Content, Note, NoteType
from studyknn.model.progress import Progress, reported
from studyknn.model.remarks import Remark
from studyknn.services.cards.media import names_in
from studyknn.services.collection import Collection
from studyknn.services.files import is_stream, replacing, text_output
from studyknn.services.transfer.choice_for_anki import as_plain_card
from studyknn.services.transfer.export_media import MediaFolder
from studyknn.storage import anki_cards, anki_notes, bulk_log
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage import media as media_store
from studyknn.storage.cards import Chosen
from studyknn.storage.database import Connection
from studyknn.wording import a_few, counted, one_line

_PROGRESS = (
    'Anki takes progress only if "Import any learning progress" is ticked, and only for cards '
    "that it does not have yet."
)


def as_markdown(
    collection: Collection, chosen: Chosen, target: Path | None, progress: Progress
) -> list[str]:
    names: dict[str, None] = {}
    with collection.database.read() as connection, MediaFolder() as folder:
        notes = _notes(_cards(connection, chosen, progress), names)
        with text_output(target) as out:
            out.writelines(markdown.write(notes))
            # Within this block, so that the deck takes its place only once its media are there.
            for name, data in _media(connection, names, progress):
                if target is None or is_stream(target):
                    return [Remark.MEDIA_LEFT_OUT]
                folder.write_beside(target, name, data)
    return folder.remarks()


def as_package(
    collection: Collection, chosen: Chosen, target: Path | None, progress: Progress
) -> list[str]:
    from studyknn.formats.anki.package_writer import ID_BASE, PackageWriter
    from studyknn.services.transfer.anki_returning import Returner
    from studyknn.services.transfer.package_media import PackageMedia

    if target is None:
        raise PackageNeedsFileError("A package needs a file.")
    worked: list[Content] = []
    not_worked: list[Content] = []
    choices: list[Content] = []

    def stand_in(content: Content) -> Content:
        if content.type is NoteType.CHOICE:
            choices.append(content)
            return as_plain_card(content)
        try:
            example = _worked_example(content)
        except UserError:
            not_worked.append(content)
            return Content(content.front, content.back)
        worked.append(content)
        return example

    media = PackageMedia()
    with collection.database.read() as connection, replacing(target) as draft:
        returner = Returner(connection, anki_notes.type_ids(connection, chosen), media, stand_in)
        cards = returner.outgoing(_cards(connection, chosen, progress))
        log = bulk_log.as_revlog(connection, chosen)
        reviews = reported(log, bulk_log.last_id(connection), "Writing reviews", progress)
        own_ids = range(ID_BASE, ID_BASE + card_store.next_id(connection))
        writer = PackageWriter(
            collection.settings.day_starts_at,
            deck_store.in_tree_order(connection),
            anki_cards.anki_ids(connection, own_ids),
        )
        writer.write(draft, cards, returner.types, reviews, media.files(connection, progress))
    remarks = returner.remarks()
    if worked:
        remarks.append(
            f"{counted(len(worked), 'computed question')} went out as one fixed, "
            "worked example each."
        )
    if not_worked:
        remarks.append(
            f"{counted(len(not_worked), 'computed question')} could not be drawn, and went out "
            f"as written: {skill_names(not_worked)}."
        )
    if choices:
        remarks.append(
            f"{counted(len(choices), 'choice card')} went out with the options in one fixed order."
        )
    return [*remarks, *media.remarks(), _PROGRESS]


def skill_names(skills: Iterable[Content]) -> str:
    return a_few([f'"{one_line(each.front)[:40]}" ({each.kind or each.type})' for each in skills])


def _media(
    connection: Connection, names: dict[str, None], progress: Progress
) -> Iterator[tuple[str, bytes]]:
    for index, name in enumerate(names):
        progress("Writing media", index / len(names))
        if (data := media_store.load(connection, name)) is not None:
            yield name, data


def _cards(connection: Connection, chosen: Chosen, progress: Progress) -> Iterator[Card]:
    cards = card_store.in_teaching_order(connection, chosen)
    return reported(cards, card_store.count(connection, chosen), "Writing cards", progress)


def _notes(cards: Iterable[Card], names: dict[str, None]) -> Iterator[Note]:
    """Each adds the names of its media to `names` as it is taken."""
    for _, of_note in groupby(cards, lambda card: card.note_id):
        card = next(of_note)
        names |= dict.fromkeys(names_in(card.content))
        yield Note(card.content, card.deck, card.guid)


def _worked_example(skill: Content) -> Content:
    """The same numbers every time, so that a second export changes nothing in Anki."""
    from studyknn.services.skills.drawing import source_for

    problem = source_for(skill)(Random(0), Level.EASY).problem()
    answers = [f"{part.label}: **{part.shown}**" for part in problem.parts]
    working = []
    for step in problem.working:
        working.append(step.sentence)
        if step.table:
            working.append(_fenced("\n".join(step.table.lines())))
    tables = map(_fenced, problem.plain_givens)
    asked = [problem.question, *problem.instructions] if problem.is_card_text else [problem.wording]
    return Content("\n".join([*asked, *tables]), "\n".join([*answers, "", *working]))


def _fenced(block: str) -> str:
    return f"```\n{block}\n```"
