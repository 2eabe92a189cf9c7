"""Fits the scheduler to the user, and adopts the fit only if it predicts better."""

from pathlib import Path

from studyknn.formats import review_log
from studyknn.model.errors import UserError
from studyknn.model.log import Event
from studyknn.model.progress import Progress, no_progress
from studyknn.model.settings import Settings, read_setting, show_setting
from studyknn.scheduling import fitting
from studyknn.scheduling.fitting import History
from studyknn.scheduling.memory import MemoryModel, memory_model
from studyknn.services.collection import Collection
from studyknn.storage import bulk_log
from studyknn.storage import cards as card_store
from studyknn.storage import settings as setting_store
from studyknn.storage.database import Connection
from studyknn.wording import counted


def optimize(
    collection: Collection, log: Path | None = None, progress: Progress = no_progress
) -> list[str]:
    """Learn from the collection's own answers, or from a log file. Returns what was found."""
    collection.database.require_writable()
    progress("Reading reviews", 0)
    with collection.database.read() as connection:
        last_id, own = bulk_log.last_id(connection), bulk_log.histories(connection)
    settings, histories, found = collection.settings, list(own.values()), []
    if log:
        from_file, hour = review_log.read(log), settings.day_starts_at
        histories = [
            [(collection.clock.study_day(at, hour), rating) for at, rating in answers]
            for answers in from_file.histories
        ]
        if from_file.without_start:
            cards = counted(from_file.without_start, "card")
            found.append(f"Left out {cards} whose first answer is not in the log.")
    current = memory_model(settings.fsrs_parameters)
    progress("Fitting", 0.3)
    try:
        fit = fitting.fit(histories, current, len(settings.relearning_steps))
    except ValueError:
        raise UserError("These reviews are too alike to fit; try again after more study.") from None
    if fit is None:
        count = counted(len(fitting.usable_reviews(histories)), "review")
        needed = (
            f"{count} came a day or more after the last, and {fitting.FEWEST_REVIEWS} are needed"
        )
        return [*found, f"Too few reviews to fit: {needed}. Nothing changed."]
    found.append(
        f"Fitted to {fit.trained_on:,} reviews and tested on the latest {fit.tested_on:,}, where "
        f"the prediction error (log loss) went from {fit.loss_before:.4f} to {fit.loss_after:.4f}."
    )
    if not fit.wins:
        return [*found, "That is no better, so nothing changed."]
    progress("Updating cards", 0.7)
    text = show_setting("fsrs_parameters", Settings(fsrs_parameters=fit.parameters))
    fitted = memory_model(read_setting("fsrs_parameters", text))
    with collection.database.write() as connection:
        setting_store.save(connection, "fsrs_parameters", text)
        if bulk_log.last_id(connection) != last_id:  # there were answers meanwhile
            own = bulk_log.histories(connection)
        _recompute_memory(connection, collection, fitted, own)
    collection.reload_settings()
    found.append("That is better, so the new parameters are now in use. No due date has moved.")
    return [*found, _in_practice(current, fitted, settings)]


def _recompute_memory(
    connection: Connection,
    collection: Collection,
    model: MemoryModel,
    histories: dict[int, History],
) -> None:
    """The test replayed each history under the new parameters, so the cards must follow suit."""
    first, schedules = bulk_log.last_id(connection), card_store.seen_schedules(connection)
    card_ids = [card_id for card_id in histories if card_id in schedules]
    memories = model.replay_many([histories[card_id] for card_id in card_ids])
    changed = (
        (card_id, schedules[card_id]._replace(stability=stability, difficulty=difficulty))
        for card_id, (stability, difficulty) in zip(card_ids, memories, strict=True)
    )
    bulk_log.add_schedules(connection, Event.REFITTED, changed, collection.now())
    bulk_log.apply_rows_after(connection, first)


def _in_practice(before: MemoryModel, after: MemoryModel, settings: Settings) -> str:
    was, now = (model.typical_interval(settings.desired_retention) for model in (before, after))
    return (
        "A card that you pass on three separate days will then wait about "
        f"{counted(round(now), 'day')}; before, it was {round(was)}."
    )
