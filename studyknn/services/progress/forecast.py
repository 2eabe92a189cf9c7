"""How many cards each coming day will bring."""

from collections import Counter

from studyknn.model.days import Day
from studyknn.model.due_days import DueDays
from studyknn.services.collection import Collection
from studyknn.storage import card_statistics
from studyknn.storage import exams as exam_store
from studyknn.storage.cards import DeckIds
from studyknn.storage.database import Connection
from studyknn.storage.queues import CardQueues


def by_day(collection: Collection, deck_ids: DeckIds, days: range) -> list[int]:
    """Reviews due, the first day's with those overdue. An exam's decks give its plan's cards."""
    with collection.database.read() as connection:
        due_days = exam_store.due_days(connection, days[0])
        covered = due_days.deck_ids if deck_ids is None else due_days.deck_ids & set(deck_ids)
        due_now = CardQueues(connection, deck_ids, days[0], 0, due_now=due_days.due_now).due_now()
        counts = Counter({days[0]: len(due_now)})
        if covered:
            counts += _planned(connection, due_days, list(covered), days[-1])
            every = [deck.id for deck in collection.decks()] if deck_ids is None else deck_ids
            deck_ids = [each for each in every if each not in covered]
        due = card_statistics.due_by_day(connection, deck_ids, due_days, days[-1], due_days.due_now)
        for day, count in due.items():
            counts[max(day, days[0])] += count
    return [counts[day] for day in days]


def _planned(
    connection: Connection, due_days: DueDays, deck_ids: list[int], until: Day
) -> Counter[Day]:
    assert due_days.exam is not None and due_days.plan is not None
    queues = CardQueues(
        connection, deck_ids, due_days.today, 0, due_now=due_days.due_now, put_off=due_days.put_off
    )
    todays = queues.planned(due_days.plan.today, due_days.today)
    counts = Counter({due_days.today: len(todays)})
    here = card_statistics.ids_in_use(connection, deck_ids)
    share = len(here) / max(1, len(card_statistics.ids_in_use(connection, list(due_days.deck_ids))))
    # The due day of a card that the plan has yet to visit is not known.
    visited = [*due_days.due_now, *(entry.card_id for entry in todays)]
    for day, planned in due_days.days_ahead.items():
        # Nor is which cards will come a second time, so these decks get their share.
        again = round(share * (planned.visits - len(planned.card_ids)))
        counts[day] += len(here.intersection(planned.card_ids)) + again
        visited += planned.card_ids
    due = card_statistics.due_by_day(connection, deck_ids, due_days, until, but=visited)
    for day, count in due.items():
        counts[max(day, due_days.exam.day)] += count
    return counts
