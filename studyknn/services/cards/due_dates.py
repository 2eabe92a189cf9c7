"""Setting a card's due date by hand. It is a row in the log, and leaves the memory as it was."""

import re
from collections.abc import Sequence
from functools import partial
from random import Random

from studyknn.model.cards import Card, Schedule, State
from studyknn.model.dates import read_coming_day
from studyknn.model.days import Day, Moment, to_date
from studyknn.model.errors import UserError
from studyknn.model.log import Event
from studyknn.model.settings import Settings
from studyknn.services.cards.browsing import Change
from studyknn.services.collection import Collection
from studyknn.storage import bulk_log
from studyknn.storage import cards as card_store
from studyknn.storage.database import Connection
from studyknn.wording import counted, one_line

_DAYS = re.compile(r"\+?([0-9]{1,9})(?: ?[-–] ?([0-9]{1,9}))?")
_FORMS = 'write days from now, such as 0, 3 or 3-7, or a date such as "23 Jan"'


def read_days(typed: str, today: Day, settings: Settings) -> range:
    """One day, or the days to spread cards over."""
    text = one_line(typed)[:40]
    if found := _DAYS.fullmatch(text):
        first, last = today + int(found[1]), today + int(found[2] or found[1])
    elif not text or text.startswith("-") or text.endswith("!"):
        raise UserError(f'"{text}" is not a due date; {_FORMS}.')
    else:
        first = last = read_coming_day(text, today)
    if first > last:
        raise UserError(f'"{text}" runs backwards; {_FORMS}.')
    if first < today:
        raise UserError(f"{to_date(first)} has passed; write 0 for today.")
    if last > today + settings.maximum_interval:
        raise _too_far(today + settings.maximum_interval)
    return range(first, last + 1)


def set_due(collection: Collection, card_ids: Sequence[int], typed: str) -> Change:
    now, settings = collection.now(), collection.settings
    days = read_days(typed, now.day, settings)
    with collection.database.write() as connection:
        cards = card_store.load_many(connection, card_ids)
        log_ids = save(connection, cards, days, now, settings)
    summary = f"{counted(len(cards), 'card')} due {in_words(days, now.day)}"
    if aside := sum(not card.in_use(days[0]) for card in cards):
        summary += f" ({aside:,} still suspended or buried)"
    return Change(summary, partial(bulk_log.remove_schedules, ids=log_ids))


def save(
    connection: Connection, cards: Sequence[Card], days: range, now: Moment, settings: Settings
) -> range:
    """Returns the ids of the log's rows."""
    # Evenly spread, so that no day gets a heap.
    turns = Random(now.at).sample(days, min(len(days), len(cards)))
    schedules = [
        (card.id, _due_on(turns[index % len(turns)], card.schedule, now, settings))
        for index, card in enumerate(cards)
    ]
    before = bulk_log.last_id(connection)
    intervals = {card.id: card.schedule.interval for card in cards}
    bulk_log.add_schedules(connection, Event.RESCHEDULED, schedules, now, intervals)
    bulk_log.apply_rows_after(connection, before)
    return range(before + 1, bulk_log.last_id(connection) + 1)


def in_words(days: range, today: Day) -> str:
    if len(days) > 1:
        return f"from {to_date(days[0])} to {to_date(days[-1])}"
    near = {today: "today", today + 1: "tomorrow"}
    return near.get(days[0], f"on {to_date(days[0]):%a} {to_date(days[0])}")


def _due_on(day: Day, schedule: Schedule, now: Moment, settings: Settings) -> Schedule:
    if schedule.state is State.NEW or schedule.last_day is None:
        return schedule._replace(due_day=day)  # it stays new, so its first answer is known as that
    last_day = min(schedule.last_day, now.day)  # an answer in the future would keep it due
    if day > max(now.day, last_day + settings.maximum_interval):
        raise _too_far(max(now.day, last_day + settings.maximum_interval))
    schedule = schedule._replace(last_day=last_day)
    if day > last_day:
        return schedule._replace(state=State.REVIEW, step=0, due_at=None, due_day=day)
    # A second answer in one day is a step. As a review, it would count toward retention.
    if schedule.state is State.REVIEW:
        last_step = max(0, len(settings.relearning_steps) - 1)
        schedule = schedule._replace(state=State.RELEARNING, step=last_step)
    return schedule._replace(due_at=now.at, due_day=None)


def _too_far(latest: Day) -> UserError:
    return UserError(
        f"That is a longer gap than maximum_interval allows; the latest is {to_date(latest)}."
    )
