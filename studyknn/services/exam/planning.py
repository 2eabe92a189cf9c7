"""Makes an exam's plan from the collection. This loads NumPy, so it is imported on first need."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from studyknn.model.cards import Rating
from studyknn.model.days import MINUTE, ZONE_DAYS, Day
from studyknn.model.exam import MOST_MINUTES, Exam, ExamPlan, PlannedDay
from studyknn.model.progress import Progress
from studyknn.scheduling.exam.planner import Plan, daily_budgets
from studyknn.scheduling.exam.prediction import Prediction
from studyknn.scheduling.exam.problem import Cards, Costs, Problem
from studyknn.scheduling.exam.visits import STABILITIES, visit, visits_for
from studyknn.scheduling.knowledge import STRONG_FROM
from studyknn.scheduling.limits import ANSWERS_IN_A_VISIT
from studyknn.scheduling.score import FEWEST_ANSWERS
from studyknn.services import knowledge
from studyknn.services.collection import Collection
from studyknn.services.study.pace import measured_pace
from studyknn.storage import exam_cards, set_dates
from studyknn.storage import exams as exam_store
from studyknn.storage import marked as marked_store
from studyknn.storage import totals as total_store
from studyknn.storage.exam_cards import Columns

_ATTENDANCE_DAYS = 60
_DAYS_OF_SPARE_CARDS = 3
# A calculation done right has no learning steps, so it takes fewer answers.
_CALCULATION_SHARE = 0.8
# FSRS does not know that a skill is being missed. The plan takes its memory for shorter, by this
# power of its chance over a strong skill's, and owes it a visit each day while it is under a half.
_WEAKNESS_POWER, _OWED_BELOW = 3, 0.5
_COSTS = Costs(**ANSWERS_IN_A_VISIT)


def make(
    collection: Collection, exam: Exam, day: Day, kept: Sequence[int] | None, progress: Progress
) -> tuple[ExamPlan, dict[Day, PlannedDay]]:
    """The plan and its later days. `kept` has the day's cards, if those are to stay as they are."""
    deck_ids = exam.covered(collection.decks())
    with collection.database.read() as connection:
        rows = exam_cards.rows(connection, deck_ids, day)
    if not rows:
        return ExamPlan(day, today=[], later=[], recall=None, minutes_needed=None), {}
    columns = zip(rows[0]._fields, np.array(rows, dtype=float).T, strict=True)
    chances = _chances(collection, deck_ids, day)
    chance = np.array([chances.get(row.id, np.nan) for row in rows])
    cards = _in_learning_order(Columns(**dict(columns), chance=chance))
    today = _DayProblem(collection, exam, deck_ids, day, cards, progress)
    plan = Plan(today.problem, today.budgets(exam.minutes))
    chosen = today.ids(today.choose(plan)) if kept is None else list(kept)
    ahead = {}
    if day + 1 < exam.day:
        after = today.cards_after(chosen)
        ahead = _DayProblem(collection, exam, deck_ids, day + 1, after, progress).days_ahead(plan)
    soon = [it for each, it in ahead.items() if not exam.days_off.holds(each)]
    later = [card_id for planned in soon[:_DAYS_OF_SPARE_CARDS] for card_id in planned.card_ids]
    recall, needed = today.predict(collection.settings.desired_retention)
    lost = today.lost_to_skills(recall)
    made = ExamPlan(day, chosen, later, round(recall - lost, 3), needed, plan.waits())
    return made._replace(lost_to_skills=lost), ahead


def _chances(collection: Collection, deck_ids: list[int], day: Day) -> dict[int, float]:
    """By card id. While there is little to go on, only for what was last missed."""
    known = knowledge.load(collection)
    with collection.database.read() as connection:
        asked = knowledge.questions(connection, marked_store.in_decks_of(connection, deck_ids))
    missed = {key for key, skill in known.skills.items() if not skill.last_was_right}
    return {
        card_id: known.chance(key, day, guess=guess)
        for card_id, (key, guess) in asked.items()
        if key in missed or known.answers >= FEWEST_ANSWERS
    }


class _DayProblem:
    """The cards and the time as they stand on one day: today, or tomorrow morning."""

    def __init__(
        self,
        collection: Collection,
        exam: Exam,
        deck_ids: list[int],
        day: Day,
        cards: Columns,
        progress: Progress,
    ) -> None:
        self._exam, self._day, self._cards = exam, day, cards
        with collection.database.read() as connection:
            self._pace = measured_pace(connection, day)
            done = total_store.between(connection, deck_ids, day, day)
            studied = {*total_store.by_day(connection, since=exam.set_on, until=day - 1)}
            missed = exam_store.due_days(connection, day).missed
            set_days = set_dates.in_decks(connection, deck_ids)
        studied.add(collection.now().day)  # tomorrow's plan takes it that today's is followed
        self._spent = done.duration
        earlier = range(exam.set_on, day)[-_ATTENDANCE_DAYS:]
        self._attended = [each in studied for each in earlier if not exam.days_off.holds(each)]
        self._days_off = {each - day for each in range(day, exam.day) if exam.days_off.holds(each)}
        self._required = (cards.last_day > day + ZONE_DAYS) & (cards.taken == 0)
        # They come whatever the plan says, so it keeps time for them.
        self._required |= np.isin(cards.id, list(missed)) & ~(
            cards.last_day >= collection.now().day
        )
        # A date set by hand brings its card on that day, and not before.
        set_day = np.array([set_days.get(each, np.nan) for each in cards.id.tolist()])
        self._required |= (set_day == day) | ((set_day < day) & ~(cards.last_day >= day - 1))
        self._put_off = np.fmax(0, set_day - day)
        strength = np.fmin(1, cards.chance / STRONG_FROM) ** _WEAKNESS_POWER
        stability = np.maximum(
            cards.stability * strength, np.minimum(cards.stability, STABILITIES[0])
        )
        elapsed = np.maximum(0, day - cards.last_day)
        calculation = max(1, _CALCULATION_SHARE * self._pace.computed / self._pace.card)
        size = np.where(cards.computed, calculation, 1)
        self.problem = Problem(
            visits_for(collection.settings.fsrs_parameters),
            Cards(stability, cards.difficulty, elapsed, size, self._waits(elapsed)),
            _COSTS,
            partial(progress, "Planning", 0.5),
        )

    def budgets(self, minutes: int) -> list[float]:
        daily, spent = minutes * MINUTE / self._pace.card, self._spent / self._pace.card
        days = self._exam.day - self._day
        return daily_budgets(daily, spent, days, self._attended, _COSTS, self._days_off)

    def ids(self, places: Sequence[int] | np.ndarray) -> list[int]:
        return self._cards.id[places].astype(int).tolist()

    def choose(self, plan: Plan) -> list[int]:
        weak = (self._cards.chance < _OWED_BELOW) & ~self.problem.cards.unseen
        owed = np.flatnonzero((self._cards.owed_on <= self._day) | weak).tolist()
        return plan.first_day(owed, np.flatnonzero(self._required).tolist())

    def predict(self, goal: float) -> tuple[float, int | None]:
        """The recall, and the minutes needed as `ExamPlan` holds them."""
        found = Prediction(self.problem, self.budgets(self._exam.minutes))
        if found.recall >= goal:
            return found.recall, None
        more = range(self._exam.minutes + 1, MOST_MINUTES + 1)
        return found.recall, found.fewest_minutes(goal, self.budgets, more) or 0

    def lost_to_skills(self, recall: float) -> float:
        """A computed or choice question counts for no more than its chance now."""
        short = np.fmax(0, recall - self._cards.chance)
        return round(float(np.average(short, weights=self.problem.cards.size)), 3)

    def days_ahead(self, day_before: Plan) -> dict[Day, PlannedDay]:
        plan = Plan(self.problem, self.budgets(self._exam.minutes), day_before)
        chosen, expected = self.choose(plan), plan.forecast()
        days = plan.next_days(chosen)
        ahead = {self._day: PlannedDay(self.ids(chosen), len(chosen))}
        for wait in range(1, len(expected)):
            card_ids = self.ids(np.flatnonzero(days == wait))
            ahead[self._day + wait] = PlannedDay(card_ids, max(expected[wait], len(card_ids)))
        return ahead

    def cards_after(self, planned: Sequence[int]) -> Columns:
        """As they will be once what is left of the day's cards has been answered Good."""
        cards = Columns(*map(np.copy, self._cards))
        elapsed, unseen = self.problem.cards.elapsed, self.problem.cards.unseen
        left = np.isin(cards.id, planned) & (cards.last_day != self._day) & (cards.taken == 0)
        for at in np.flatnonzero(left):
            memory = None if unseen[at] else (cards.stability[at], cards.difficulty[at])
            ends = visit(self.problem.visits.model, memory, 0 if unseen[at] else int(elapsed[at]))
            cards.stability[at], cards.difficulty[at] = ends[Rating.GOOD - 1]
        cards.last_day[left], cards.owed_on[left], cards.taken[:] = self._day, np.nan, 0
        return cards

    def _waits(self, elapsed: np.ndarray) -> np.ndarray:
        """A note shows one card a day, so its cards line up with the weakest first."""
        cards = self._cards
        answered = cards.last_day == self._day
        out = answered | (cards.taken == 1)
        strain = np.nan_to_num(elapsed / cards.stability, nan=np.inf)
        order = np.lexsort((-strain, ~self._required, out, cards.note_id))
        notes = cards.note_id[order]
        place = np.empty(len(order))
        place[order] = np.arange(len(order)) - np.searchsorted(notes, notes)
        behind = place + np.isin(cards.note_id, cards.note_id[answered])
        return np.maximum(np.maximum(out, behind), self._put_off)


def _in_learning_order(cards: Columns) -> Columns:
    """Teaching order, with skills held back so that no greater share of them is met than of cards.

    A skill counts for more than a card, so a plan of mostly skills would predict more than the
    share of cards that it shows.
    """
    unseen, is_skill = np.isnan(cards.stability), cards.computed == 1

    def share_met(kind: np.ndarray) -> np.ndarray:
        return ((kind & ~unseen).sum() + (kind & unseen).cumsum()) / max(1, kind.sum())

    turn = np.maximum(share_met(~is_skill), share_met(is_skill) * is_skill)
    order = np.argsort(turn, kind="stable")
    return Columns(*(column[order] for column in cards))
