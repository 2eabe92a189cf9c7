"""The exam and its plan."""

import json
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, delete, insert, select, update

from studyknn.model.cards import State
from studyknn.model.days import Day
from studyknn.model.due_days import DueDays, MadeUp
from studyknn.model.exam import DaysOff, Exam, ExamPlan, PlannedDay, Waits
from studyknn.model.settings import read_settings
from studyknn.storage import decks, marked, set_dates, settings
from studyknn.storage.bulk import insert_rows, stream
from studyknn.storage.tables import exam_days, exam_decks, exam_plans, exams


def load(connection: Connection, today: Day) -> tuple[Exam | None, ExamPlan | None]:
    """The exam that is still ahead, if there is one, and its plan."""
    row = connection.execute(select(exams).where(exams.c.day > today)).first()
    if row is None:
        return None, None
    named = connection.execute(select(exam_decks).order_by(exam_decks.c.deck_id)).all()
    exam = Exam(
        day=row.day,
        minutes=row.minutes,
        deck_ids=[each.deck_id for each in named if not each.left_out],
        set_on=row.set_on,
        days_off=DaysOff(tuple(row.weekdays_off), tuple(row.dates_off)),
        left_out_ids=tuple(each.deck_id for each in named if each.left_out),
    )
    plan = connection.execute(select(*exam_plans.c[ExamPlan._fields])).first()
    if plan is None:
        return exam, None
    return exam, ExamPlan(**plan._asdict())._replace(waits=plan.waits and Waits(**plan.waits))


def due_days(connection: Connection, today: Day) -> DueDays:
    chosen = read_settings(settings.load(connection))
    longest = chosen.maximum_interval
    missed, made_up = set(), []
    for row in marked.last_misses(connection, today):
        if row.state_before is not None:
            made_up.append(MadeUp(row.deck_id, bool(row.computed), State(row.state_before)))
        elif chosen.skills_per_day or not row.computed:
            missed.add(row.id)
    exam, plan = load(connection, today)
    dated_new = set_dates.new_and_due(connection, today)
    if exam is None or plan is None:
        return DueDays(today, longest, exam, missed=missed, made_up=made_up, dated_new=dated_new)
    rows = list(stream(connection, select(exam_days).order_by(exam_days.c.day)))

    def days_ahead() -> dict[Day, PlannedDay]:
        return {row.day: PlannedDay(json.loads(row.card_ids), row.visits) for row in rows}

    covered = exam.covered(decks.in_tree_order(connection))
    set_days = set_dates.in_decks(connection, covered)
    return DueDays(
        today, longest, exam, plan, set(covered), days_ahead, missed, made_up, dated_new, set_days
    )


def clear(connection: Connection) -> None:
    connection.execute(delete(exams))


def save(connection: Connection, exam: Exam) -> None:
    """In the place of any other exam, and with no plan yet."""
    clear(connection)
    new = insert(exams).values(
        day=exam.day,
        minutes=exam.minutes,
        set_on=exam.set_on,
        weekdays_off=exam.days_off.weekdays,
        dates_off=exam.days_off.dates,
    )
    exam_id = connection.execute(new).lastrowid
    rows = ({"exam_id": exam_id, "deck_id": deck_id} for deck_id in set(exam.deck_ids))
    insert_rows(connection, exam_decks, rows)
    leave_out(connection, exam.left_out_ids)


def leave_out(connection: Connection, deck_ids: Iterable[int]) -> None:
    """Of the stored exam, if there is one."""
    if exam_id := connection.scalar(select(exams.c.id)):
        rows = ({"exam_id": exam_id, "deck_id": each, "left_out": True} for each in deck_ids)
        insert_rows(connection, exam_decks, rows)


def save_plan(connection: Connection, plan: ExamPlan, ahead: Mapping[Day, PlannedDay]) -> None:
    exam_id = connection.scalar(select(exams.c.id))
    values = plan._asdict() | {"exam_id": exam_id, "waits": plan.waits and plan.waits._asdict()}
    connection.execute(insert(exam_plans).prefix_with("OR REPLACE"), values)
    connection.execute(delete(exam_days))
    rows = (
        {"exam_id": exam_id, "day": day, "card_ids": json.dumps(it.card_ids), "visits": it.visits}
        for day, it in ahead.items()
    )
    insert_rows(connection, exam_days, rows)


def set_todays_cards(connection: Connection, card_ids: list[int]) -> None:
    connection.execute(update(exam_plans).values(today=card_ids))
