"""Saves what a file says of each card: its deck, suspension, reviews and schedule."""

from collections.abc import Container, Iterator

from studyknn.model.batches import batches
from studyknn.model.cards import Level
from studyknn.model.days import Moment
from studyknn.model.log import Event
from studyknn.model.progress import Progress
from studyknn.model.settings import Settings
from studyknn.model.transfer import CardRecord
from studyknn.scheduling.memory import memory_model
from studyknn.services.transfer import import_memory
from studyknn.services.transfer.anki_changes import CardChanges
from studyknn.storage import bulk_log, staged_log
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage.database import Connection


def save(
    connection: Connection,
    records: Iterator[CardRecord],
    count: int,
    new_note_ids: range,
    *,
    now: Moment,
    settings: Settings,
    progress: Progress,
    follow_renames: bool,
    in_anki: CardChanges | None = None,
    regrouped: Container[int] = (),
) -> int:
    """Each record's `note` is a stored note's id. Returns the number of answers added.

    The cards that were `regrouped` are old ones, even where their note is new.
    """
    if not count:
        return 0
    model, deck_ids = memory_model(settings.fsrs_parameters), dict[str, int]()
    done, last_id = 0, bulk_log.last_id(connection)
    for batch in batches(records):
        progress("Adding reviews", done / count)
        done += len(batch)
        stored = card_store.placements(connection, {record.note for record in batch})
        old = {
            card.id: card.note_id
            for card in stored.values()
            if card.note_id not in new_note_ids or card.id in regrouped
        }
        known = bulk_log.latest_times(connection, list(old))
        decks = {record.deck for record in batch if record.note in new_note_ids}
        if unknown := decks - deck_ids.keys():
            deck_ids |= deck_store.ensure(connection, unknown, follow_renames=follow_renames)
        if in_anki:
            in_anki.start_batch(set(old.values()), batch)
        histories, schedules = [], []
        for record in batch:
            if (card := stored.get((record.note, record.ordinal))) is None:
                continue
            here, set_by_hand = known.get(card.id), None
            if card.id not in old:
                deck_id, suspended = deck_ids[record.deck], record.suspended
                if suspended or deck_id != card.deck_id:
                    card_store.change(connection, card.id, suspended=suspended, deck_id=deck_id)
                if in_anki:
                    in_anki.note_placed(card.id, deck_id, record)
            elif in_anki:
                set_by_hand = in_anki.apply(card, record, here or 0)
            schedule, staged = set_by_hand or record.schedule, record.staged
            if staged:
                histories.append((card.id, staged))
            # The side with the later answer has the true schedule.
            if schedule and (
                set_by_hand
                or here is None
                or (staged and staged.last_at > here + staged_log.SAME_ANSWER_WITHIN)
            ):
                if schedule.state and schedule.stability is None:
                    schedule = import_memory.with_memory(connection, record, schedule, model)
                if card.level:
                    schedule = schedule._replace(
                        level=Level(card.level) if schedule.state else Level.EASY
                    )
                schedules.append((card.id, schedule))
            elif schedule and schedule.stability is None and in_anki and in_anki.is_unmet(card.id):
                mended = import_memory.mended(connection, card.id, record, model, settings)
                schedules += [(card.id, mended)] if mended else []
        if in_anki:
            in_anki.end_batch()
        if histories:
            staged_log.copy(connection, histories, known)
        bulk_log.add_schedules(connection, Event.IMPORTED_SCHEDULE, schedules, now)
    progress("Adding up reviews", 1)
    return bulk_log.apply_rows_after(connection, last_id)
