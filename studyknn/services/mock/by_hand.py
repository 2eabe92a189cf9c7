"""A paper that is printed, done by hand, and marked from a file of its answers."""

import json
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from studyknn.formats import answer_file
from studyknn.model.errors import FileError, OtherPaperError
from studyknn.model.mock import PaperOptions, PaperState, StoredPaper
from studyknn.pages.worksheet import ExamCover, Worksheet
from studyknn.questions.discrete import Point
from studyknn.questions.problem import Part
from studyknn.services.cards import pictures
from studyknn.services.collection import Collection
from studyknn.services.mock import marks, pool, results
from studyknn.services.mock.drawing import draw
from studyknn.services.mock.paper import Paper, Question
from studyknn.services.mock.results import Result
from studyknn.services.study.save_grade import save_practice
from studyknn.storage import mocks as mock_store
from studyknn.storage.database import Connection
from studyknn.wording import a_few, counted, listed, one_line, spelled

_PRINTS_KEPT = 200
_LONGEST_ANSWER = 500  # characters, as on screen


class HandedIn(NamedTuple):
    result: Result
    recorded_before: bool


def with_seed(options: PaperOptions) -> PaperOptions:
    return options if options.seed is not None else options._replace(seed=Random().randrange(10**6))


def stated(collection: Collection, options: PaperOptions) -> PaperOptions:
    """With the exam's decks named, if the paper is on those: the exam may pass or change."""
    if options.topics or options.decks:
        return options
    decks = pool.default_decks(collection)
    return options._replace(decks=tuple(deck.name for deck in decks if not deck.paused))


def as_sheet(collection: Collection, paper: Paper, marking: str) -> Worksheet:
    assert paper.options.seed is not None
    cover = ExamCover(paper.summary, [each.part_marks for each in paper.questions], marking)
    givens = [question.givens for question in paper.questions]
    load_picture = partial(pictures.for_a_page, collection)
    return Worksheet([givens], marks.LEVEL, paper.options.seed, cover, load_picture)


def keep_printed(collection: Collection, paper: Paper) -> bool:
    """So that an edit, a deck put away or a new release cannot change what its answers meet.

    Returns whether it takes the place of a different paper that had the same options.
    """
    if not collection.database.writable:
        return False
    now, differs = collection.now(), False
    both = dict.fromkeys([paper.options, stated(collection, paper.options)])
    with collection.database.write() as connection:
        for options in both:
            for earlier in _papers(connection, PaperState.PRINTED, options):
                asked = [each.givens for each in mock_store.questions(connection, earlier.id)]
                differs = differs or asked != [each.givens for each in paper.stored]
                mock_store.remove(connection, earlier.id)
            mock_store.add(connection, options, PaperState.PRINTED, paper.stored, now, by_hand=True)
        mock_store.forget_old_prints(connection, _PRINTS_KEPT)
    return differs


def hand_in(collection: Collection, options: PaperOptions, path: Path) -> HandedIn:
    """The same answers to the same paper are recorded only once."""
    entries, blank = answer_file.read(path), _as_printed(collection, options)
    if len(entries) != len(blank.questions):
        raise OtherPaperError(
            f"{path} has {counted(len(entries), 'entry', 'entries')}, but this paper has "
            f"{counted(len(blank.questions), 'question')}, and a blank needs its {{}}."
        )
    questions = [
        _answered(question, entry, str(path), number)
        for number, (question, entry) in enumerate(zip(blank.questions, entries, strict=True), 1)
    ]
    _require_readable(questions, str(path))
    paper, now = Paper(options, questions), collection.now()
    result = results.mark(paper)
    with collection.database.write() as connection:
        if _is_recorded(connection, paper):
            return HandedIn(result, recorded_before=True)
        paper_id = mock_store.add(
            connection, options, PaperState.MARKED, paper.stored, now, by_hand=True
        )
        answers = results.record(connection, paper_id, result, now)
        save_practice(connection, answers, now, collection.settings)
    return HandedIn(result, recorded_before=False)


def _as_printed(collection: Collection, options: PaperOptions) -> Paper:
    """Drawn again if it was printed from another collection."""
    with collection.database.read() as connection:
        for printed in _papers(connection, PaperState.PRINTED, options):
            return Paper.of(options, mock_store.questions(connection, printed.id))
    return draw(collection, options)


def _papers(connection: Connection, state: PaperState, options: PaperOptions) -> list[StoredPaper]:
    found = mock_store.with_seed(connection, state, options.seed)
    return [each for each in found if _in_any_order(each.options) == _in_any_order(options)]


def _in_any_order(options: PaperOptions) -> tuple[object, ...]:
    topics, decks = map(spelled, options.topics), map(str.casefold, options.decks)
    return set(topics), set(decks), options.minutes


def _is_recorded(connection: Connection, paper: Paper) -> bool:
    work = [(each.givens, each.typed) for each in paper.stored]
    return any(
        [(each.givens, each.typed) for each in mock_store.questions(connection, marked.id)] == work
        for marked in mock_store.with_seed(connection, PaperState.MARKED, paper.options.seed)
    )


def _answered(question: Question, entry: Any, file: str, number: int) -> Question:
    parts = question.problem.parts
    names = listed(f'"{part.name}"' for part in parts)
    if entry is None or entry == "":
        entry = {}
    elif not isinstance(entry, dict) and len(parts) == 1:
        entry = {parts[0].name: entry}
    elif not isinstance(entry, dict):
        raise OtherPaperError(f"{file}: question {number} needs an object with {names}.")
    by_name = {spelled(part.label): part for part in parts}
    if len(by_name) < len(parts):
        by_name = {}  # two labels differ only in case
    if len(parts) == 1:
        by_name["answer"] = parts[0]
    by_name |= {spelled(part.name): part for part in parts}
    typed = {}
    for name, value in entry.items():
        if (part := by_name.get(spelled(name))) is None:
            unknown = one_line(name)[:40]
            raise OtherPaperError(f'{file}: question {number} has {names}, but no "{unknown}".')
        if part.name in typed:
            raise FileError(file, f'question {number} has "{part.name}" twice; keep one.')
        typed[part.name] = _as_typed(part, value)
        if len(typed[part.name]) > _LONGEST_ANSWER:
            limit = f"the limit of {_LONGEST_ANSWER} characters"
            raise FileError(file, f"an answer to question {number} is over {limit}.")
    # On paper every question is in view. Its time is not known, so it counts what it was allowed.
    allowed = question.stored.marks * marks.MARK_TIME
    return question.with_typed(typed).changed(reached=True, duration=allowed)


def _as_typed(part: Part, value: Any) -> str:
    if value is None:
        return "none" if isinstance(part.form, Point) else ""  # there, null is "no point"
    if not isinstance(value, list):
        return _item(value)
    if value and all(isinstance(row, list) for row in value):
        return "; ".join(", ".join(map(_item, row)) for row in value)
    return ", ".join(map(_item, value)) or "none"


def _item(value: Any) -> str:
    return one_line(value) if isinstance(value, str) else json.dumps(value)


def _require_readable(questions: list[Question], file: str) -> None:
    """An answer that is perhaps right must not be marked wrong for the way it was written."""
    numbers = [number for number, each in enumerate(questions, 1) if each.unreadable]
    if not numbers:
        return
    first = questions[numbers[0] - 1]
    name, why = next(iter(first.unreadable.items()))
    typed = first.stored.typed[name][:40]
    cause = f'question {numbers[0]}, "{name}": "{typed}" cannot be read. {why}'
    if len(numbers) > 1:
        cause += f" Look at question {a_few(numbers[1:], 10)} too."
    raise FileError(file, f"{cause} Nothing was recorded.")
