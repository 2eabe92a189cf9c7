"""Setting an exam, and planning for it. NumPy is loaded only to plan."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from studyknn.model.days import Day, to_date
from studyknn.model.errors import TooLateError, UserError
from studyknn.model.exam import MOST_MINUTES, Exam, ExamPlan
from studyknn.model.notes import Deck, deck_title
from studyknn.model.progress import Progress, no_progress
from studyknn.services.collection import Collection
from studyknn.services.exam.days_off import read_days_off, write_days_off
from studyknn.storage import exam_cards, set_dates
from studyknn.storage import exams as exam_store
from studyknn.storage import marked as marked_store
from studyknn.storage import totals as total_store
from studyknn.wording import listed, one_line, percent

MOST_DAYS = 1096


class Status(NamedTuple):
    exam: Exam
    plan: ExamPlan | None
    days_left: int  # 0 on the day itself, when there is no plan any more
    decks: list[str]
    is_current: bool  # whether the plan was made today
    left_out: list[str]

    @property
    def days_off(self) -> list[str]:
        return write_days_off(self.exam.days_off, self.exam.day - self.days_left)

    @property
    def headline(self) -> str:
        if self.days_left == 0:
            return "Exam today: good luck! Its plan is over, so cards come as they fall due."
        when = "tomorrow" if self.days_left == 1 else f"in {self.days_left} days"
        if self.plan is None:
            return f"Exam {when} at {self.exam.minutes} min a day."
        if self.plan.recall is None:
            return f"Exam {when}, but its cards are all deleted, suspended or put away."
        # Rounded down, since "100%" would be a promise.
        recall = percent(int(round(self.plan.recall * 100, 6)) / 100)
        return f"Exam {when}: {recall} recall predicted at {self.exam.minutes} min a day."

    @property
    def details(self) -> list[str]:
        """So that a date typed as "Friday" can be checked."""
        date = to_date(self.exam.day)
        lines = [f"The exam is on {date:%A}, {date}."]
        if self.days_left == 0:
            return lines
        if self.days_off:
            lines.append(f"Days off: {listed(self.days_off)}.")
        if self.left_out:
            titles = (one_line(deck_title(name)) for name in self.left_out)
            lines.append(f"It leaves out {listed(titles)}.")
        return lines

    def lines(self, retention: float) -> list[str]:
        return list(filter(None, [self.headline, self.warning(retention)]))

    def warning(self, retention: float) -> str:
        if self.plan is None or self.plan.recall is None:
            return ""
        if self.plan.minutes_needed is None:
            if self.plan.recall >= retention:
                return ""
            return "The time is enough. The figure rises as you get more questions right."
        if self.plan.minutes_needed and self.plan.lost_to_skills:
            needed = self.plan.minutes_needed
            return f"That is not enough time: the cards would take about {needed} min a day."
        if self.plan.minutes_needed:
            return (
                f"That is not enough time: {percent(retention)} would take about "
                f"{self.plan.minutes_needed} min a day."
            )
        return f"There are too few days left to reach {percent(retention)}, however long you study."


def status(collection: Collection) -> Status | None:
    """Of the exam that is ahead, or is today."""
    today = collection.now().day
    with collection.database.read() as connection:
        exam, plan = exam_store.load(connection, today - 1)
    if exam is None:
        return None
    if exam.day == today:
        plan = None
    return Status(
        exam=exam,
        plan=plan,
        days_left=exam.day - today,
        decks=[it.name for it in collection.decks(deleted_too=True) if it.id in exam.deck_ids],
        is_current=plan is not None and plan.made_on == today,
        left_out=[it.name for it in collection.decks() if it.id in exam.left_out_ids],
    )


def checked(
    collection: Collection,
    day: Day,
    minutes: int,
    decks: Sequence[Deck],
    days_off: Sequence[str] = (),
    left_out: Sequence[Deck] = (),
) -> Exam:
    today = collection.now().day
    days_left = day - today
    if days_left < 1:
        tense = "is today" if days_left == 0 else "is in the past"
        raise TooLateError(f"{to_date(day)} {tense}.")
    if days_left > MOST_DAYS:
        raise UserError(f"{to_date(day)} is over three years away; check the year.")
    if not 1 <= minutes <= MOST_MINUTES:
        raise UserError(f"A plan needs from 1 to {MOST_MINUTES} minutes a day, not {minutes}.")
    off = read_days_off(days_off, today, day)
    if all(map(off.holds, range(today, day))):
        raise UserError("Every day before the exam is a day off; keep at least one to study on.")
    for deck in decks:
        if any(each.contains(deck) for each in left_out):
            raise UserError(f"{deck_title(deck.name)} cannot be both in the exam and left out.")
    deck_ids, left_out_ids = (sorted({deck.id for deck in each}) for each in (decks, left_out))
    return Exam(day, minutes, deck_ids, today, off, tuple(left_out_ids))


def set_exam(collection: Collection, exam: Exam, progress: Progress = no_progress) -> None:
    from studyknn.services.exam import planning

    collection.database.require_writable()
    day = collection.now().day
    fingerprints = _fingerprints(collection, exam, day)
    plan, ahead = planning.make(collection, exam, day, None, progress)
    if plan.recall is None:
        raise UserError("There are no cards to plan for; name a deck in use that has some.")
    with collection.database.write() as connection:
        exam_store.save(connection, exam)
        exam_store.save_plan(connection, plan._replace(**fingerprints), ahead)


def clear(collection: Collection) -> None:
    with collection.database.write() as connection:
        exam_store.clear(connection)


def plan_again(collection: Collection, progress: Progress = no_progress) -> bool:
    """Bring the plan up to date with the day and the collection. Returns whether it was behind.

    Answers alone leave the day's cards as they are, or finishing early would only bring more.
    """
    found = status(collection)
    if found is None or found.days_left == 0 or not collection.database.writable:
        return False
    exam, day = found.exam, found.exam.day - found.days_left
    fingerprints = _fingerprints(collection, exam, day)
    todays = found.plan if found.is_current else None
    if todays and todays == todays._replace(**fingerprints):
        return False
    from studyknn.services.exam import planning

    cards = fingerprints["cards_fingerprint"]
    kept = todays.today if todays and todays.cards_fingerprint == cards else None
    plan, ahead = planning.make(collection, exam, day, kept, progress)
    with collection.database.write() as connection:
        stored, latest = exam_store.load(connection, day)
        if stored != exam:  # another was set meanwhile
            return True
        if latest and latest.made_on == day:
            # Read again here, since the student may have asked for more meanwhile.
            answered = exam_cards.answered_on(connection, latest.today, day)
            plan = plan._replace(today=answered + plan.today if kept is None else latest.today)
        exam_store.save_plan(connection, plan._replace(**fingerprints), ahead)
    if _fingerprints(collection, exam, day)["cards_fingerprint"] != cards:  # changed meanwhile
        plan_again(collection, progress)
    return True


def _fingerprints(collection: Collection, exam: Exam, day: Day) -> dict[str, Any]:
    """Taken before planning, so that a change made meanwhile leads to another plan."""
    settings, deck_ids = collection.settings, exam.covered(collection.decks())
    with collection.database.read() as connection:
        cards = exam_cards.sums(connection, deck_ids, day)
        done = total_store.between(connection, deck_ids, day, day)
        marked = marked_store.count(connection)
        set_days = set_dates.in_decks(connection, deck_ids)
    # Today's answers leave this as it is; a reset or an imported history does not.
    earlier_answers = cards.answers - (done.reviews - done.practice)
    memory = f"{cards.stability:.0f} {cards.buried} {marked}"
    # Only dates that are still ahead, since answering a card takes its date away.
    ids = cards.ids + sum(card_id * due for card_id, due in set_days.items() if due > day)
    return {
        "cards_fingerprint": f"{ids:.0f} {earlier_answers:.0f} {settings.fsrs_parameters}",
        "answers_fingerprint": f"{memory} {done.duration} {settings.desired_retention}",
    }
