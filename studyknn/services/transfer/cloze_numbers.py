"""Brackets are numbered by position, so a file's cloze must get the numbers of its stored cards."""

from collections import Counter

from studyknn.formats import brackets
from studyknn.markup import cloze
from studyknn.model.cards import State
from studyknn.model.notes import Note, StoredNote
from studyknn.services.transfer.import_report import Report
from studyknn.services.transfer.known_files import Incoming
from studyknn.storage import cards as card_store
from studyknn.storage.database import Connection
from studyknn.wording import counted


def keep(connection: Connection, file: Incoming, report: Report) -> None:
    """Changes the matched file's notes, and takes out a new one that hides nothing."""
    if not any(note.numbered_by_position for note in file.notes):
        return
    matched = list(zip(file.notes, file.matches, strict=True))
    disputed = [stored.id for note, stored in matched if stored and note.disputed]
    cards = card_store.placements(connection, disputed) if disputed else {}
    studied = {place for place, card in cards.items() if card.state != State.NEW}
    file.notes.clear()
    file.matches.clear()
    removed = 0
    for note, stored in matched:
        front = note.content.front
        if stored and note.disputed and _was_read_formerly(note, stored):
            front = _keeping_studied_cards(note, stored, studied)
            removed += len({*cloze.numbers(stored.as_imported.front)} - {*cloze.numbers(front)})
        elif note.disputed and not brackets.pairs(note.disputed):
            report.skip(note, brackets.HIDES_NOTHING)
            if not stored:
                continue
            note = note._replace(content=stored.as_imported)
            front = note.content.front
        elif stored and note.numbered_by_position:
            front = cloze.renumbered(front, like=stored.as_imported.front)
        file.notes.append(note._replace(content=note.content._replace(front=front)))
        file.matches.append(stored)
    if removed:
        cause = "brackets in code, links, tasks and intervals hide nothing"
        report.remarks.append(f"{counted(removed, 'card')} removed, as {cause}.")


def _was_read_formerly(note: Note, stored: StoredNote) -> bool:
    """Whether the stored note hides words in brackets that are deletions no longer."""
    now = _hidden(brackets.numbered(note.disputed))
    formerly = _hidden(brackets.formerly_numbered(note.disputed))
    return bool((formerly - now) & (_hidden(stored.as_imported.front) - now))


def _hidden(front: str) -> Counter[tuple[str, ...]]:
    return Counter(cloze.hidden(front).values())


def _keeping_studied_cards(note: Note, stored: StoredNote, studied: set[tuple[int, int]]) -> str:
    """As it is read now, unless that would take away its last card or one that was studied."""
    text = note.disputed
    former = cloze.renumbered(brackets.formerly_numbered(text), like=stored.as_imported.front)
    in_order = (each.numbers[0] for each in cloze.parse(former) if not isinstance(each, str))
    numbers = dict(zip(brackets.former_pairs(text), in_order, strict=False))
    pairs = brackets.pairs(text)
    lost = {(stored.id, numbers[pair] - 1) for pair in numbers.keys() - set(pairs)}
    if not pairs or lost & studied:
        return former
    unused = max([*numbers.values(), *cloze.numbers(stored.as_imported.front)]) + 1
    given = {at + 1: numbers.get(pair, unused + at) for at, pair in enumerate(pairs)}
    return cloze.with_numbers(note.content.front, given)
