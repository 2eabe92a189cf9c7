"""What the report's figures come to, in a few sentences."""

from math import sqrt
from typing import NamedTuple

from studyknn.scheduling.knowledge import STRONG_FROM
from studyknn.scheduling.score import FEWEST_ANSWERS
from studyknn.services.progress.statistics import Statistics
from studyknn.services.skills.skill_progress import KindProgress
from studyknn.wording import counted, listed, percent

FEWEST_REVIEWS = 20
_MOST_NAMED = 3


class Verdict(NamedTuple):
    headline: str
    reasons: list[str]


class _Finding(NamedTuple):
    sentence: str
    is_good: bool | None  # None while there is too little to judge by


def verdict(found: Statistics) -> Verdict:
    memory, questions = _memory(found), _questions(found.kinds)
    if memory.is_good is None and questions.is_good is None:
        headline = "Too early to say"
    elif memory.is_good is False and questions.is_good is False:
        headline = "Both the cards and the questions need work"
    elif memory.is_good is False:
        headline = "Too many cards are being forgotten"
    elif questions.is_good is False:
        headline = "The questions need more practice"
    else:
        headline = "Going well so far"
    worst_first = sorted([memory, questions], key=lambda it: (False, True, None).index(it.is_good))
    reasons = [*(it.sentence for it in worst_first), _coverage(found)]
    return Verdict(headline, list(filter(None, reasons)))


def _memory(found: Statistics) -> _Finding:
    totals, aim = found.totals, found.desired_retention
    reviews = totals.young + totals.mature
    if totals.retention is None or reviews < FEWEST_REVIEWS:
        needs = f"Judging memory takes {FEWEST_REVIEWS} reviews after a day or more"
        return _Finding(f"{needs}, and this period has {reviews or 'none'}.", None)
    recalled = f"{percent(totals.retention)} of the cards that came back were recalled"
    if totals.retention >= aim:
        return _Finding(f"{recalled}, which meets the aim of {percent(aim)}.", True)
    # Two standard errors, so that a little bad luck is not called a failing.
    if totals.retention >= aim - 2 * sqrt(aim * (1 - aim) / reviews):
        return _Finding(f"{recalled}, within chance of the aim of {percent(aim)}.", True)
    return _Finding(f"{recalled}, short of the aim of {percent(aim)}.", False)


def _questions(kinds: list[KindProgress]) -> _Finding:
    tries = sum(kind.attempts for kind in kinds)
    if not tries:
        return _Finding("", None)
    if tries < FEWEST_ANSWERS:
        needs = f"Judging the questions takes {FEWEST_ANSWERS} marked answers"
        return _Finding(f"{needs}, and this period has {tries}.", None)
    right = sum(kind.accuracy * kind.attempts for kind in kinds) / tries
    sentence = f"{percent(right)} of {counted(tries, 'marked answer')} were right with no help."
    # One that was missed at first and has since been learned is not weak.
    weak = [kind for kind in kinds if max(kind.accuracy, kind.chance or 0) < STRONG_FROM]
    if weak:
        titles = (f"“{kind.title}”" for kind in weak[:_MOST_NAMED])
        sentence += f" Work first on {listed(titles)}."
    return _Finding(sentence, 3 * len(weak) <= len(kinds))


def _coverage(found: Statistics) -> str:
    seen, cards = sum(it.seen for it in found.topics), sum(it.cards for it in found.topics)
    if seen >= cards:
        return ""
    return f"This covers only what has been studied: {seen:,} of {counted(cards, 'card')}."
