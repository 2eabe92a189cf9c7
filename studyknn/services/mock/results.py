"""Marks a paper and records it. The verdicts and the log rows are those of any other answer."""

from collections import Counter
from math import floor
from typing import NamedTuple

from studyknn.model.cards import Entry, Rating
from studyknn.model.days import Moment
from studyknn.model.mock import PaperState
from studyknn.model.notes import NoteType
from studyknn.questions import choice_reader
from studyknn.questions.choice import PART
from studyknn.questions.choice_exercise import ChoiceExercise
from studyknn.questions.exercise import Exercise
from studyknn.questions.marking import Mark, Verdict
from studyknn.questions.numeric import Count
from studyknn.questions.problem import Part
from studyknn.services.collection import Collection
from studyknn.services.mock.marks import LEVEL
from studyknn.services.mock.paper import Paper, Question
from studyknn.services.study.cram import CardList
from studyknn.services.study.policy import Policy
from studyknn.services.study.save_grade import Practice
from studyknn.services.study.session import Session
from studyknn.storage import mocks as mock_store
from studyknn.storage.database import Connection


class PartResult(NamedTuple):
    part: Part
    typed: str  # empty for a blank
    mark: Mark | None
    earned: float
    marks: int

    @property
    def feedback(self) -> str:
        """Only what says more than the marks do."""
        if self.mark is None or self.mark.verdict is Verdict.CORRECT:
            return ""
        is_plain = self.mark.verdict is Verdict.WRONG and not self.mark.mistake
        return "" if is_plain else self.mark.feedback


class Marked(NamedTuple):
    question: Question
    exercise: Exercise | ChoiceExercise
    parts: list[PartResult]

    @property
    def earned(self) -> float:
        return sum(part.earned for part in self.parts)

    @property
    def missed(self) -> bool:
        """A blank says nothing of a student who never came to the question."""
        return self.question.stored.reached and self.exercise.rating is Rating.AGAIN


class TopicScore(NamedTuple):
    topic: str
    score: float
    out_of: int


class Result(NamedTuple):
    paper: Paper
    questions: list[Marked]

    @property
    def score(self) -> float:
        return sum(each.earned for each in self.questions)

    @property
    def misses(self) -> list[Marked]:
        return [each for each in self.questions if each.missed]

    @property
    def topics(self) -> list[TopicScore]:
        """The weakest first."""
        out_of: Counter[str] = Counter()
        for question in self.paper.stored:
            out_of[question.topic] += question.marks
        scores = dict.fromkeys(out_of, 0.0)
        for each in self.questions:
            scores[each.question.stored.topic] += each.earned
        found = [TopicScore(topic, scores[topic], marks) for topic, marks in out_of.items()]
        return sorted(found, key=lambda each: (each.score / each.out_of, -each.out_of, each.topic))


def mark(paper: Paper) -> Result:
    return Result(paper, [_marked(question) for question in paper.questions])


def record(connection: Connection, paper_id: int, result: Result, now: Moment) -> list[Practice]:
    """Stores the marks, and gives an answer to log for each question that was reached."""
    answers = []
    for position, each in enumerate(result.questions):
        stored = each.question.stored._replace(earned=each.earned)
        mock_store.save_question(connection, paper_id, position, stored)
        if stored.reached:
            assert each.exercise.rating is not None
            attempt = each.exercise.attempt._replace(credit=each.earned / stored.marks)
            answers.append(Practice(stored.card_id, each.exercise.rating, attempt, stored.duration))
    mock_store.change(connection, paper_id, state=PaperState.MARKED, at=now.at, day=now.day)
    return answers


def practise_misses(collection: Collection, result: Result) -> Session | None:
    """The missed cards, drawn afresh. None if all have since been deleted, or made plain."""
    cards = (collection.card(each.question.stored.card_id) for each in result.misses)
    entries = [
        Entry.for_practice(card)
        for card in cards
        if not card.removed and (card.content.kind or card.content.type is NoteType.CHOICE)
    ]
    if not entries:
        return None
    return Session(collection, CardList(collection, entries), Policy(level=LEVEL))


def _marked(question: Question) -> Marked:
    asked = question.exercise
    if isinstance(asked, ChoiceExercise):
        return _marked_choice(question, asked)
    typed, unreadable = question.stored.typed, question.unreadable
    exercise, parts = asked.handed_in(typed), []
    for part, marks in zip(question.problem.parts, question.part_marks.values(), strict=True):
        text, found = typed.get(part.name, ""), exercise.marks.get(part.name)
        share = _share(part, text, found) if found and part.name not in unreadable else 0.0
        parts.append(PartResult(part, text, found, share * marks, marks))
    return Marked(question, exercise, parts)


def _share(part: Part, typed: str, found: Mark) -> float:
    """An error costs only the part that made it. An answer that is right but rough earns half."""
    if found.verdict in (Verdict.CORRECT, Verdict.CARRIED):
        return 1.0
    if found.verdict is Verdict.WRONG:
        return 0.0
    is_fraction = isinstance(part.form, Count) and not part.form.read(typed).is_integer()
    return 0.0 if is_fraction else 0.5


def _marked_choice(question: Question, exercise: ChoiceExercise) -> Marked:
    (part,), marks = question.problem.parts, question.stored.marks
    typed, choice = question.stored.typed.get(PART, ""), exercise.question
    if not question.is_complete:
        return Marked(question, exercise.given_up(), [PartResult(part, typed, None, 0.0, marks)])
    picked = choice_reader.read(choice, typed)
    earned = floor(2 * marks * choice.credit(picked) + 1e-9) / 2  # in half marks
    parts = [PartResult(part, typed, None, earned, marks)]
    return Marked(question, exercise.answered(picked), parts)
