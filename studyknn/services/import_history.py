"""Saves what a file says of each card: its deck, suspension, reviews and schedule."""

from collections.abc import Iterator
from itertools import islice

from studyknn.model.cards import Level, Schedule
from studyknn.model.days import Moment
from studyknn.model.log import Event
from studyknn.model.settings import Settings
from studyknn.model.transfer import CardRecord, Past, Progress
from studyknn.scheduling.memory import MemoryModel, memory_model
from studyknn.storage import bulk_log
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage.database import Connection

_BATCH = 2000
_SAME_ANSWER_WITHIN = 1000  # milliseconds: an export moves answers that share one


def save(
    connection: Connection,
    records: Iterator[CardRecord],
    count: int,
    new_note_ids: range,
    now: Moment,
    settings: Settings,
    progress: Progress,
) -> int:
    """Each record's `note` is a stored note's id. Returns the number of answers added."""
    if not count:
        return 0
    model, deck_ids = memory_model(settings.fsrs_parameters), dict[str, int]()
    done, last_id = 0, bulk_log.last_id(connection)
    while batch := list(islice(records, _BATCH)):
        progress("Adding reviews", done / count)
        done += len(batch)
        stored = card_store.placements(connection, {record.note for record in batch})
        old_ids = [
            place.id for (note_id, _), place in stored.items() if note_id not in new_note_ids
        ]
        known = bulk_log.times(connection, old_ids)
        if (
            unknown := {record.deck for record in batch if record.note in new_note_ids}
            - deck_ids.keys()
        ):
            deck_ids |= deck_store.ensure(connection, unknown, follow_renames=True)
        pasts: list[tuple[int, list[Past]]] = []
        schedules: list[tuple[int, Schedule]] = []
        for note_id, ordinal, deck, suspended, schedule, history in batch:
            if (place := stored.get((note_id, ordinal))) is None:
                continue
            if note_id in new_note_ids and (suspended or deck_ids[deck] != place.deck_id):
                card_store.change(connection, place.id, suspended=suspended, deck_id=deck_ids[deck])
            here = known.get(place.id)
            fresh = (
                [past for past in history if not _is_known(past, here)] if here else list(history)
            )
            pasts.append((place.id, fresh))
            # The later of the two sides has the true schedule.
            if schedule and (not here or (fresh and fresh[-1][1] > max(here))):
                schedules.append((place.id, _with_memory(schedule, history, model, place.level)))
        bulk_log.add_pasts(connection, pasts)
        bulk_log.add_schedules(connection, Event.IMPORTED_SCHEDULE, schedules, now)
    progress("Adding up reviews", 1)
    return bulk_log.apply_rows_after(connection, last_id)


def _is_known(past: Past, times: list[int]) -> bool:
    return any(0 <= past[1] - at < _SAME_ANSWER_WITHIN for at in times)


def _with_memory(
    schedule: Schedule, history: list[Past] | tuple[()], model: MemoryModel, level: Level | None
) -> Schedule:
    """Where Anki kept no memory state, the answers since the card was last new give one."""
    if level:
        schedule = schedule._replace(level=level)
    if schedule.stability is not None:
        return schedule
    answers = [past for past in history if past[0] == Event.ANSWER]
    start = max((at for at, past in enumerate(answers) if past[5] == 0), default=None)
    if start is None:
        stability, difficulty = model.from_interval(schedule.interval)
    else:
        ((stability, difficulty),) = model.replay_many([[past[2:4] for past in answers[start:]]])
    return schedule._replace(stability=stability, difficulty=difficulty)
