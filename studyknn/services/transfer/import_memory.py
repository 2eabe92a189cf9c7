"""A card's stability and difficulty where Anki kept none, worked out as Anki would."""

from collections.abc import Sequence
from math import isclose
from typing import Any

from studyknn.model.cards import Schedule, State
from studyknn.model.log import Event
from studyknn.model.settings import Settings
from studyknn.model.transfer import CardRecord
from studyknn.scheduling.memory import MemoryModel
from studyknn.storage import cards as card_store
from studyknn.storage import staged_log
from studyknn.storage.database import Connection

_USUAL_FACTOR = 2500
_HIGHEST_DIFFICULTY_FACTOR = 1100  # under FSRS, a factor up to this stands for the difficulty


def with_memory(
    connection: Connection, record: CardRecord, schedule: Schedule, model: MemoryModel
) -> Schedule:
    rows = staged_log.rows(connection, record.staged) if record.staged else []
    return _replayed(schedule, rows, record, model)


def mended(
    connection: Connection, card_id: int, record: CardRecord, model: MemoryModel, settings: Settings
) -> Schedule | None:
    """The schedule of a card that is here already, if an earlier import misjudged its memory."""
    if not record.schedule or not record.schedule.state:
        return None
    staged = record.staged
    rows = staged_log.rows(connection, staged) if staged else []
    restarts = [row.at for row in rows[1:] if _is_first_answer(row)]
    missed = restarts and staged_log.mark_first_answers(connection, card_id, restarts)
    own = staged_log.answers_after(connection, card_id, staged.last_at if staged else 0)
    if own and not missed:
        return None
    old = card_store.load(connection, card_id).schedule
    if old.stability is None or old.difficulty is None:
        return None
    if not own and old.interval != record.schedule.interval:
        return None  # the package speaks of another time
    worked_out = _replayed(record.schedule, [*rows, *own], record, model)
    assert worked_out.stability and worked_out.difficulty
    if isclose(old.stability, worked_out.stability, rel_tol=1e-3) and isclose(
        old.difficulty, worked_out.difficulty, rel_tol=1e-3
    ):
        return None
    new = old._replace(stability=worked_out.stability, difficulty=worked_out.difficulty)
    if own and old.due_day and old.last_day:  # this wait came from the wrong memory, not from Anki
        wait = max(1, round(model.wait(worked_out.stability, settings.desired_retention)))
        return new._replace(due_day=min(old.due_day, old.last_day + wait))
    return new


def _is_first_answer(row: Any) -> bool:
    return bool(row.event == Event.ANSWER and row.state_before == State.NEW)


def _replayed(
    schedule: Schedule, rows: Sequence[Any], record: CardRecord, model: MemoryModel
) -> Schedule:
    """From the card's last start, else from the ease at its first long wait, else from its ease."""
    starts = (at for at, row in enumerate(rows) if row.state_before == State.NEW)  # resets too
    answers = [row for row in rows[max(starts, default=0) :] if row.event == Event.ANSWER]
    days = [(row.day, row.rating) for row in answers]
    if answers and _is_first_answer(answers[0]):
        memory = next(model.replay_many([days]))
    elif (
        at := next((at for at, row in enumerate(answers) if _waited_a_day(row)), None)
    ) is not None:
        first = answers[at]
        waited = first.due_day - first.day if first.due_day else 1
        memory = model.replay_from(_from_ease(waited, first.factor, model), days[at:])
    else:
        memory = _from_ease(record.interval, record.factor, model)
    return schedule._replace(stability=memory[0], difficulty=memory[1])


def _waited_a_day(row: Any) -> bool:
    return bool(row.due_day or (row.due_at and row.due_at - row.at >= 86_400_000))


def _from_ease(days: int, factor: int, model: MemoryModel) -> tuple[float, float]:
    if 0 < factor <= _HIGHEST_DIFFICULTY_FACTOR:
        stability, _ = model.from_interval(days, _USUAL_FACTOR / 1000)
        return stability, max(1, (factor - 100) * 9 / 1000 + 1)
    return model.from_interval(days, (factor if factor > 0 else _USUAL_FACTOR) / 1000)
