"""Setting an exam, and planning for it. NumPy is loaded only to plan."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from studyknn.model.days import MINUTE, Day, to_date
from studyknn.model.errors import UserError
from studyknn.model.exam import Exam, ExamPlan, as_text, stored_exam
from studyknn.model.log import Totals
from studyknn.model.notes import Deck
from studyknn.model.transfer import Progress, no_progress
from studyknn.model.wording import percent
from studyknn.scheduling.limits import ANSWERS_IN_A_VISIT, fitting_in
from studyknn.services.collection import Collection
from studyknn.services.today import Today
from studyknn.storage import settings as setting_store
from studyknn.storage import totals as total_store
from studyknn.storage.waiting import Waiting

MOST_MINUTES = 960
MOST_DAYS = 1096

_ATTENDANCE_DAYS = 60
_DAYS_OF_SPARE_CARDS = 3
_CALCULATION_SHARE = (
    0.8  # a calculation done right has no learning steps, so it takes fewer answers
)


class Status(NamedTuple):
    exam: Exam
    plan: ExamPlan | None
    days_left: int
    decks: list[str]
    is_current: bool  # whether the plan was made today

    @property
    def headline(self) -> str:
        when = "tomorrow" if self.days_left == 1 else f"in {self.days_left} days"
        # Rounded down, since "100%" would be a promise.
        outlook = (
            f": {percent(int(self.plan.recall * 100) / 100)} recall predicted" if self.plan else ""
        )
        return f"Exam {when}{outlook} at {self.exam.minutes} min a day."

    def lines(self, retention: float) -> list[str]:
        return list(filter(None, [self.headline, self.warning(retention)]))

    def warning(self, retention: float) -> str:
        if self.plan is None or self.plan.minutes_needed is None:
            return ""
        if self.plan.minutes_needed:
            return (
                f"That is not enough time: {percent(retention)} would take about "
                f"{self.plan.minutes_needed} min a day."
            )
        return f"There are too few days left to reach {percent(retention)}, however long you study."


def status(collection: Collection) -> Status | None:
    today = collection.now().day
    with collection.database.read() as connection:
        exam, plan = stored_exam(setting_store.load(connection), today)
    if exam is None:
        return None
    names = [deck.name for deck in collection.decks(deleted_too=True) if deck.id in exam.deck_ids]
    return Status(exam, plan, exam.day - today, names, plan is not None and plan.made_on == today)


def checked(collection: Collection, day: Day, minutes: int, decks: Sequence[Deck]) -> Exam:
    days_left = day - collection.now().day
    if days_left < 1:
        tense = "is today" if days_left == 0 else "is in the past"
        raise UserError(
            f"{to_date(day)} {tense}; give a later date, or use `studyknn review --cram`."
        )
    if days_left > MOST_DAYS:
        raise UserError(f"{to_date(day)} is over three years away; check the year.")
    if not 1 <= minutes <= MOST_MINUTES:
        raise UserError(f"A plan needs from 1 to {MOST_MINUTES} minutes a day, not {minutes}.")
    return Exam(day, minutes, [deck.id for deck in decks], day - days_left)


def set_exam(collection: Collection, exam: Exam, progress: Progress = no_progress) -> None:
    collection.database.require_writable()
    plan = _plan(collection, exam, None, progress)
    if plan is None:
        raise UserError("There are no cards to plan for; name a deck that has some.")
    _store(collection, exam, plan)


def clear(collection: Collection) -> None:
    _store(collection, None, None)


def plan_again(collection: Collection, progress: Progress = no_progress) -> bool:
    """Make today's plan if there is none yet. Returns whether the day's cards may have changed."""
    found = status(collection)
    if found is None or found.is_current or not collection.database.writable:
        return False
    plan = _plan(collection, found.exam, found.plan, progress)
    if plan is None:  # its cards have all been deleted or suspended
        plan = ExamPlan(collection.now().day, [], [], 0, None, [])
    with collection.database.write() as connection:
        if stored_exam(setting_store.load(connection), 0)[0] == found.exam:  # still the same exam
            setting_store.save(connection, "exam_plan", as_text(plan))
    return True


def _store(collection: Collection, exam: Exam | None, plan: ExamPlan | None) -> None:
    with collection.database.write() as connection:
        setting_store.save(connection, "exam", as_text(exam))
        setting_store.save(connection, "exam_plan", as_text(plan))


def _plan(
    collection: Collection, exam: Exam, earlier: ExamPlan | None, progress: Progress
) -> ExamPlan | None:
    import numpy as np

    from studyknn.scheduling.exam import planner
    from studyknn.scheduling.exam.visits import visits_for

    check, today = partial(progress, "Planning", 0.3), Today(collection)
    day, deck_ids = today.now.day, today.exam_deck_ids(exam)
    with collection.database.read() as connection:
        rows = Waiting(connection, deck_ids, day, today.horizon).memories()
        pace = today.pace(connection)
        spent = Totals.of(total_store.by_day(connection, deck_ids, day, day).values()).duration
        studied = total_store.by_day(connection, since=exam.set_on, until=day - 1)
    attended = [each in studied for each in range(exam.set_on, day)][-_ATTENDANCE_DAYS:]
    if not rows:
        return None
    ids, note_ids, computed, urgent, stability, difficulty, elapsed = np.array(rows, dtype=float).T
    cards = planner.Cards(
        stability,
        difficulty,
        elapsed,
        np.where(computed, max(1, _CALCULATION_SHARE * pace.computed / pace.card), 1),
    )
    visits, costs = (
        visits_for(collection.settings.fsrs_parameters),
        planner.Costs(*ANSWERS_IN_A_VISIT),
    )

    def budgets(minutes: int) -> list[float]:
        daily = minutes * MINUTE / pace.card
        return planner.daily_budgets(
            max(0, daily - spent / pace.card), daily, exam.day - day, attended
        )

    prices = earlier.prices[day - earlier.made_on :] if earlier and earlier.made_on < day else []
    found = planner.make_plan(visits, cards, costs, budgets(exam.minutes), prices, check)
    # A skill that is not yet passed still returns when it is due.
    first = np.flatnonzero(urgent).tolist()
    room = budgets(exam.minutes)
    chosen = fitting_in(
        room[0], dict.fromkeys(first + found.today), found.costs.__getitem__, note_ids.__getitem__
    )
    spare = fitting_in(
        _DAYS_OF_SPARE_CARDS * room[-1],
        filterfalse(set(chosen).__contains__, found.later),
        found.costs.__getitem__,
        note_ids.__getitem__,
    )
    needed = None
    if found.recall < (goal := collection.settings.desired_retention):
        check = partial(progress, "Finding the time needed", 0.7)
        needed = _fewest_minutes(
            exam.minutes,
            lambda minutes: (
                planner.expected_recall(visits, cards, costs, budgets(minutes), check) >= goal
            ),
        )
    return ExamPlan(
        day,
        ids[chosen].astype(int).tolist(),
        ids[spare].astype(int).tolist(),
        found.recall,
        needed,
        found.prices,
    )


def _fewest_minutes(too_few: int, is_enough: Callable[[int], bool]) -> int:
    """To within a tenth; 0 if no day is long enough."""
    enough = MOST_MINUTES
    if not is_enough(enough):
        return 0
    while enough > max(too_few + 1, too_few * 1.1):
        middle = max(too_few + 1, int((too_few * enough) ** 0.5))
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return enough
