"""An exam, and the stored plan for it."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from studyknn.model.days import Day


class Exam(NamedTuple):
    day: Day
    minutes: int
    deck_ids: list[int]  # empty for every deck
    set_on: Day


class ExamPlan(NamedTuple):
    made_on: Day
    today: list[int]  # card ids, the most valuable first
    later: list[int]  # to start from on another day, until that day's own plan is ready
    recall: float
    minutes_needed: int | None  # for the desired retention, if more; 0 if no amount would do
    prices: list[float]


def stored_exam(values: Mapping[str, str], today: Day) -> tuple[Exam | None, ExamPlan | None]:
    """The exam that is still ahead, if there is one, and its plan."""
    exam, plan = (json.loads(values.get(name, "null")) for name in ("exam", "exam_plan"))
    if not exam or exam["day"] <= today:
        return None, None
    return Exam(**exam), plan and ExamPlan(**plan)


def as_text(value: Exam | ExamPlan | None) -> str:
    return json.dumps(value and value._asdict())
