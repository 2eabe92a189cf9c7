"""Answers to computed questions."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from studyknn.model.cards import Level, Rating
from studyknn.model.days import Day
from studyknn.storage.cards import DeckIds, in_decks, skills
from studyknn.storage.tables import attempts, cards, log, notes
from studyknn.storage.totals import within


class Tried(NamedTuple):
    kind: str
    rating: Rating
    duration: int
    mistakes: list[str]


def in_order(
    connection: Connection, deck_ids: DeckIds, since: Day | None, until: Day | None
) -> list[Tried]:
    query = (
        select(notes.c.kind, log.c.rating, log.c.duration, attempts.c.mistakes)
        .select_from(attempts.join(log).join(cards).join(notes))
        .where(in_decks(deck_ids), *within(log.c.day, since, until))
        .order_by(attempts.c.log_id)
    )
    return [Tried(kind, Rating(rating), *rest) for kind, rating, *rest in connection.execute(query)]


def levels(connection: Connection) -> dict[str, Level]:
    """The level of each kind's next question in the daily review."""
    # Last comes the card that quiz answers are logged under.
    found = reversed(skills(connection, None))
    return {card.content.kind: card.schedule.level for card in found if card.schedule.level}
