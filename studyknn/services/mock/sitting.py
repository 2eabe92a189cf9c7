"""A paper being sat: its session's source of questions, and its answer book.

The clock runs only while a sitting lasts, and on steady time, so a killed paper or a wrong date
costs none of it.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from studyknn.model.cards import Card, Counts, Entry
from studyknn.model.days import MINUTE
from studyknn.model.errors import BusyError, PaperGoneError, UserError
from studyknn.model.mock import PaperState, StoredPaper
from studyknn.questions.choice_exercise import ChoiceExercise
from studyknn.questions.exercise import Exercise
from studyknn.services.collection import Collection
from studyknn.services.mock import results
from studyknn.services.mock.paper import Paper, Question
from studyknn.services.mock.results import Result
from studyknn.services.study.policy import AnswerBook, Policy, Source
from studyknn.services.study.save_grade import Practice
from studyknn.services.study.session import Session
from studyknn.storage import mocks as mock_store
from studyknn.storage.database import Connection

_CLOCK_SAVED_EVERY = 2000  # milliseconds


class Unfinished(NamedTuple):
    guid: str
    paper: Paper
    time_left: int


def unfinished(collection: Collection) -> Unfinished | None:
    with collection.database.read() as connection:
        if (stored := mock_store.open_paper(connection)) is None:
            return None
        paper = Paper.of(stored.options, mock_store.questions(connection, stored.id))
    return Unfinished(stored.guid, paper, stored.options.minutes * MINUTE - stored.elapsed)


def begin(collection: Collection, paper: Paper) -> "Sitting":
    now = collection.now()
    with collection.database.write() as connection:
        if mock_store.open_paper(connection):
            raise UserError("Another mock exam is unfinished; hand that in or discard it first.")
        mock_store.add(connection, paper.options, PaperState.OPEN, paper.stored, now, by_hand=False)
        stored = mock_store.open_paper(connection)
        assert stored is not None
        return Sitting(collection, connection, stored)


def resume(collection: Collection, found: Unfinished) -> "Sitting":
    """Any other window that shows the unfinished paper can write no more to it."""
    with collection.database.write() as connection:
        return Sitting(collection, connection, _still_open(connection, found))


def hand_in(sitting: "Sitting") -> Result:
    sitting.session.hand_in()
    assert sitting.result is not None
    return sitting.result


def discard(collection: Collection, found: Unfinished) -> None:
    with collection.database.write() as connection:
        mock_store.remove(connection, _still_open(connection, found).id)


class Sitting(Source, AnswerBook):
    """A change is saved at once. While another program holds the lock, `tick` tries again."""

    def __init__(self, collection: Collection, connection: Connection, stored: StoredPaper) -> None:
        self._collection, self._id, self.options = collection, stored.id, stored.options
        self._name = mock_store.take_up(connection, stored.id)
        self._saved = mock_store.questions(connection, stored.id)
        self.questions = [Question.of(each) for each in self._saved]
        self.position = stored.position
        self._elapsed = self._last_save = stored.elapsed
        self._counted_to: int | None = None  # the clock starts with the first question shown
        self._looking_over = False
        self.result: Result | None = None  # once it is handed in
        self.session = Session(collection, self, Policy(hints=False, answer_book=self))

    @property
    def counts(self) -> Counts:
        return Counts(review=sum(not question.is_complete for question in self.questions))

    @property
    def has_computed(self) -> bool:
        return not all(question.choice for question in self.questions)

    @property
    def question(self) -> Question:
        return self.questions[self.position]

    @property
    def time_left(self) -> int:
        """In milliseconds, as of the last `tick` or change."""
        return self.options.minutes * MINUTE - self._elapsed

    @property
    def has_unsaved_work(self) -> bool:
        pairs = zip(self.questions, self._saved, strict=True)
        return any(question.stored.typed != saved.typed for question, saved in pairs)

    def tick(self) -> None:
        self._count_time()
        if self._elapsed - self._last_save >= _CLOCK_SAVED_EVERY:
            self._save_if_free()

    def has_time(self) -> bool:
        self._count_time()
        return self.time_left > 0

    def turn_to(self, position: int) -> None:
        """Make that question the next."""
        if self.has_time():
            self.position = position

    def next(self) -> tuple[Entry, Card] | None:
        if not self.has_time():
            return None
        self._looking_over = False
        self._set(self.position, self.question.changed(reached=True))
        card = self._collection.card(self.question.stored.card_id)
        return Entry.for_practice(card), card

    def prepared(self, entry: Entry) -> Exercise | ChoiceExercise:
        return self.question.exercise

    def look_over(self) -> None:
        """The clock runs on, but against no question."""
        self._count_time()
        self._looking_over = True

    def keep(self, typed: Mapping[str, str]) -> None:
        answered = self.question.with_typed(typed)
        if answered.stored != self.question.stored:
            self._set(self.position, answered)

    def flag(self, position: int) -> None:
        """Or take the flag off."""
        question = self.questions[position]
        self._set(position, question.changed(flagged=not question.stored.flagged))

    def pause(self) -> None:
        """Stop the clock until a question is shown again. It fails only if work would be lost."""
        self._count_time()
        try:
            self._save()
        except UserError:
            if self.has_unsaved_work:
                raise
        self._counted_to = None

    def close(self, connection: Connection) -> list[Practice]:
        self._count_time()
        self._save_clock(connection)
        self.result = results.mark(Paper(self.options, list(self.questions)))
        return results.record(connection, self._id, self.result, self._collection.now())

    def _set(self, position: int, question: Question) -> None:
        self.questions[position] = question
        if self._counted_to is None:
            self._counted_to = self._steady_now()
        self._save_if_free()

    def _steady_now(self) -> int:
        return round(self._collection.clock.steady_seconds() * 1000)

    def _count_time(self) -> None:
        if self._counted_to is None:
            return
        now = self._steady_now()
        passed = min(now - self._counted_to, self.time_left)
        self._counted_to = now
        self._elapsed += passed
        if not self._looking_over:
            duration = self.question.stored.duration + passed
            self.questions[self.position] = self.question.changed(duration=duration)

    def _save_if_free(self) -> None:
        self._last_save = self._elapsed
        with suppress(BusyError):
            self._save()

    def _save(self) -> None:
        latest = [question.stored for question in self.questions]
        with self._collection.database.write() as connection:
            self._save_clock(connection)
            for position, question in enumerate(latest):
                if question != self._saved[position]:
                    mock_store.save_question(connection, self._id, position, question)
        self._saved = latest

    def _save_clock(self, connection: Connection) -> None:
        if not mock_store.is_open_to(connection, self._name):
            raise PaperGoneError("This mock exam was taken up or discarded in another window.")
        mock_store.change(connection, self._id, elapsed=self._elapsed, position=self.position)


def _still_open(connection: Connection, found: Unfinished) -> StoredPaper:
    stored = mock_store.open_paper(connection)
    if stored is None or stored.guid != found.guid:
        raise PaperGoneError("That mock exam has been handed in or discarded in another window.")
    return stored
