"""The questions that end a lesson: one to finish, and then the student's own."""

from random import Random

from studyknn.model.cards import Card, Counts, Entry, Level, Rating
from studyknn.model.lessons import SKILL_PREFIX, Lesson, Milestone
from studyknn.model.log import LogRow
from studyknn.model.notes import NoteType
from studyknn.questions.exercise import Exercise
from studyknn.questions.kind import Kind
from studyknn.services.collection import Collection
from studyknn.services.course.examples import givens_of
from studyknn.services.skills.drawing import exercise_for
from studyknn.services.study.policy import Policy, Source
from studyknn.services.study.session import Session
from studyknn.storage import cards as card_store
from studyknn.storage import milestones as milestone_store
from studyknn.storage.database import Connection

RIGHT_IN_A_ROW, MOST_TRIED = 2, 5
_LEVEL = Level.EASY
_MOST_DRAWS = 50


class LessonPractice(Source):
    """Someone who has not read the pages gets no example, and is done only by passing."""

    def __init__(
        self,
        collection: Collection,
        lesson: Lesson,
        *,
        has_read: bool,
        random: Random | None = None,
    ) -> None:
        self._collection, self.lesson, self._has_read = collection, lesson, has_read
        self._cards = _cards(collection, lesson)
        self.is_fading = has_read
        self.results: list[Rating | None] = []  # of the own questions: Good if right, unaided
        self.session = Session(collection, self, Policy(level=_LEVEL), random)

    @property
    def passed(self) -> bool:
        return _passed(self.results)

    @property
    def is_over(self) -> bool:
        return self.passed or len(self.results) == MOST_TRIED

    @property
    def is_done(self) -> bool:
        return self._is_done(self.results)

    @property
    def counts(self) -> Counts:
        return Counts(review=0 if self.is_over else MOST_TRIED - len(self.results))

    @property
    def has_computed(self) -> bool:
        return True

    def next(self) -> tuple[Entry, Card] | None:
        if self.is_over:
            return None
        card = self._cards[len(self.results) % len(self._cards)]
        return Entry.for_practice(card), card

    def prepared(self, entry: Entry) -> Exercise | None:
        if self.is_fading:
            return self._unlike_the_examples().faded()
        return None

    def _unlike_the_examples(self) -> Exercise:
        examples = [page.worked_example for page in self.lesson.pages]
        worked = [givens_of(each) for each in examples if each]
        for _ in range(_MOST_DRAWS):
            exercise = exercise_for(self._cards[0], self.session.random, _LEVEL)
            if not any(_repeats(exercise.givens, each) for each in worked):
                break
        return exercise

    def saving(self, connection: Connection, row: LogRow) -> None:
        if not self.is_fading and self._is_done([*self.results, row.rating]):
            milestone_store.add(connection, Milestone.LESSON_DONE, self.lesson.name, row.at)

    def answered(self, entry: Entry, row: LogRow) -> None:
        if not self.is_fading:
            self.results.append(row.rating)
        self.is_fading = False

    def _is_done(self, results: list[Rating | None]) -> bool:
        return _passed(results) or (self._has_read and len(results) == MOST_TRIED)


def _passed(results: list[Rating | None]) -> bool:
    return results[-RIGHT_IN_A_ROW:] == [Rating.GOOD] * RIGHT_IN_A_ROW


def _repeats(drawn: Kind, worked: Kind) -> bool:
    """Whether half of its numbers or lists are the worked example's."""
    own, others = drawn.as_json(), worked.as_json()
    names = [name for name, value in own.items() if not isinstance(value, str | bool)]
    shared = sum(own[name] == others.get(name) for name in names)
    return drawn.name == worked.name and (own == others or 2 * shared >= max(1, len(names)))


def _cards(collection: Collection, lesson: Lesson) -> list[Card]:
    """The first is always a skill. A choice card that the user has made plain is left out."""
    found = []
    with collection.database.read() as connection:
        for guid in lesson.practice:
            if guid.startswith(SKILL_PREFIX):
                found.append(card_store.skill(connection, guid.removeprefix(SKILL_PREFIX)))
            else:
                stored = card_store.bundled(connection, [guid])
                found += [card for card in stored if card.content.type is NoteType.CHOICE]
    return found
