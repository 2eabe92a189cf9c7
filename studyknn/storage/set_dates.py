"""Cards whose due date was set by hand, where the queue would not otherwise keep to it."""

from collections.abc import Iterable

from sqlalchemy import Connection, exists, literal_column, select

from studyknn.model.cards import State
from studyknn.model.days import Day
from studyknn.model.log import Event
from studyknn.storage.bulk import among, stream
from studyknn.storage.cards import IN_USE
from studyknn.storage.tables import cards, log


def new_and_due(connection: Connection, today: Day) -> dict[int, int]:
    """The deck id of each new card whose date has come. No other new card has a due day."""
    query = select(cards.c.id, cards.c.deck_id).where(
        cards.c.state == State.NEW,
        cards.c.due_day <= today,
        cards.c.buried_on.is_distinct_from(today),
        IN_USE,
    )
    return dict(stream(connection, query))


def in_decks(connection: Connection, deck_ids: Iterable[int]) -> dict[int, Day]:
    """By card id, the days that no answer, reset or import has replaced since."""
    later = log.alias("later")
    replaced = exists().where(
        later.c.card_id == log.c.card_id,
        later.c.id > log.c.id,
        later.c.event.not_in([Event.PRACTICE, Event.REFITTED]),
    )
    # Spelled as in the partial index, which SQLite would not use for a bound parameter.
    was_set = log.c.event == literal_column(f"{Event.RESCHEDULED:d}")
    query = select(cards.c.id, cards.c.due_day).select_from(log.join(cards))
    wanted = was_set, ~replaced, cards.c.due_day.is_not(None), among(cards.c.deck_id, deck_ids)
    return dict(stream(connection, query.where(*wanted, IN_USE)))
