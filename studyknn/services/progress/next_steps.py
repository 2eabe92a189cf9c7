"""The three things most worth doing next."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain, zip_longest
from typing import NamedTuple

from studyknn.model.cards import Entry
from studyknn.model.days import MINUTE
from studyknn.model.mock import DEFAULT_MINUTES
from studyknn.scheduling.knowledge import STRONG_FROM
from studyknn.scheduling.score import FEWEST_ANSWERS
from studyknn.services.collection import Collection
from studyknn.services.progress.readiness import Readiness, Standing
from studyknn.services.study.cram import CardList
from studyknn.services.study.policy import Policy
from studyknn.services.study.session import Session
from studyknn.services.study.today import Today
from studyknn.storage import cards as card_store
from studyknn.wording import a_few, counted, one_line, time_spent

_STEPS = 3
_QUESTIONS = 10
_DAYS_BETWEEN_MOCKS = 7


class Action(Enum):
    REVIEW = auto()
    WEAKEST = auto()
    UNTRIED = auto()
    MOCK = auto()
    EXAM = auto()


class Step(NamedTuple):
    action: Action
    title: str
    detail: str


def next_steps(collection: Collection, found: Readiness) -> list[Step]:
    """The most useful first."""
    review, weak, new = _review(collection), weakest(found), untried(found)
    practise = try_new = mock = None
    if weak:
        topics = [topic for topic, _ in Counter(each.topic for each in weak).most_common()]
        detail = f"{counted(len(weak), 'question')} on {one_line(a_few(topics, 1))}"
        practise = Step(Action.WEAKEST, "Practise your weakest", detail)
    if new:
        detail = counted(len(new), "question")
        if found.score is None:
            detail += ", toward a first prediction"
        try_new = Step(Action.UNTRIED, "Try something new", detail)
    if found.topics:
        mock = Step(Action.MOCK, "Sit a mock exam", f"{DEFAULT_MINUTES} minutes, marked at the end")
    exam = Step(Action.EXAM, "Set your exam's date", "for a plan day by day")
    if found.exam and found.exam.days_left == 0:
        exam = Step(Action.EXAM, "Set your next exam's date", "for a plan day by day")
    elif found.exam:
        exam = Step(Action.EXAM, "Change the exam plan", "its minutes, decks and days off")

    is_recent = bool(found.papers) and found.today - found.papers[-1].day < _DAYS_BETWEEN_MOCKS
    if found.score is None:
        steps = [review, try_new, exam, mock]
    elif found.taught_share >= 0.5 and not is_recent:
        steps = [review, mock, practise, try_new, exam]
    elif any(each.taught for each in new):
        steps = [review, practise, try_new, mock, exam]
    else:  # what is left has yet to be taught, which the review will do
        steps = [review, practise, None if found.exam else exam, mock, try_new]
    return list(filter(None, steps))[:_STEPS]


def weakest(found: Readiness) -> list[Standing]:
    """Of those tried, the ones that lose the most marks."""
    weak = [each for each in found.skills if each.tried and each.chance < STRONG_FROM]
    return sorted(weak, key=lambda each: each.weight * (each.chance - 1))[:_QUESTIONS]


def untried(found: Readiness) -> list[Standing]:
    """A topic at a time in turn. Those that have been taught, if there are enough to ask."""
    by_topic = ([each for each in topic.skills if not each.tried] for topic in found.topics)
    mixed = list(filter(None, chain.from_iterable(zip_longest(*by_topic))))
    taught = [each for each in mixed if each.taught]
    if taught and found.answers + len(taught) >= FEWEST_ANSWERS:
        return taught[:_QUESTIONS]
    return (taught + [each for each in mixed if not each.taught])[:_QUESTIONS]


def quiz_on(collection: Collection, skills: Sequence[Standing]) -> Session:
    with collection.database.read() as connection:
        cards = card_store.load_many(connection, [each.card_id for each in skills])
    return Session(collection, CardList(collection, map(Entry.for_practice, cards)), Policy())


def _review(collection: Collection) -> Step | None:
    today = Today(collection)
    queue = today.queue()
    if not queue.counts.total:
        return None
    time = time_spent(max(today.time_for(queue), MINUTE))
    detail = f"{counted(queue.counts.total, 'card')}, about {time}"
    return Step(Action.REVIEW, "Do today's review", detail)
