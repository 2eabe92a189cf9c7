"""Marked answers, which are those with an attempt, and the cards that they were given to."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, case, func, literal_column, select

from studyknn.model.cards import Level, Rating, State
from studyknn.model.days import Day
from studyknn.model.log import Event
from studyknn.model.notes import NoteType
from studyknn.storage.bulk import among, stream
from studyknn.storage.cards import IN_USE
from studyknn.storage.tables import attempts, cards, log, notes

# Spelled as in the partial index, which SQLite would not use for bound parameters.
_IS_PRACTICE_MISS = (
    log.c.event == literal_column(f"{Event.PRACTICE:d}"),
    log.c.rating == literal_column(f"{Rating.AGAIN:d}"),
)
_IS_MARKED = cards.c.computed | (notes.c.type == NoteType.CHOICE)


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(attempts)).scalar_one()


def answers_from(connection: Connection, log_id: int) -> list[Any]:
    """Rows with `id`, `card_id`, `day`, the level's `rank` and `rating`, in the order written."""
    rank = case({level.value: level.rank for level in Level}, value=attempts.c.level, else_=1)
    query = (
        select(*log.c["id", "card_id", "day"], rank.label("rank"), log.c.rating)
        .select_from(attempts.join(log))
        .where(attempts.c.log_id >= log_id)
        .order_by(attempts.c.log_id)
    )
    return list(stream(connection, query))


def recent_credits(connection: Connection, most: int) -> list[Any]:
    """Rows with `card_id` and `credit`, for the misses among the latest answers."""
    latest = select(attempts.c.log_id, attempts.c.credit).order_by(attempts.c.log_id.desc())
    recent = latest.limit(most).subquery()
    query = select(log.c.card_id, recent.c.credit).join(recent, recent.c.log_id == log.c.id)
    return list(stream(connection, query.where(recent.c.credit < 1)))


def questions(connection: Connection, card_ids: Iterable[int]) -> list[Any]:
    """Rows with `id`, `type`, `kind` and `back`."""
    query = select(cards.c.id, *notes.c["type", "kind", "back"]).select_from(cards.join(notes))
    return list(stream(connection, query.where(among(cards.c.id, card_ids))))


def in_use(connection: Connection, card_ids: Iterable[int], kinds: Iterable[str]) -> list[int]:
    """Those of the cards that are still marked ones, and the skills of those kinds."""
    skills = select(notes.c.id).where(notes.c.kind > literal_column("''"))
    skills = skills.where(among(notes.c.kind, kinds)).correlate(None)
    wanted = among(cards.c.id, card_ids) | cards.c.note_id.in_(skills)
    query = select(cards.c.id).select_from(cards.join(notes)).where(wanted, _IS_MARKED, IN_USE)
    return list(connection.scalars(query.order_by(cards.c.position)))


def in_decks_of(connection: Connection, deck_ids: Sequence[int]) -> list[int]:
    """The ids of their marked cards that are in use."""
    query = select(cards.c.id).select_from(cards.join(notes))
    return list(
        connection.scalars(query.where(among(cards.c.deck_id, deck_ids), _IS_MARKED, IN_USE))
    )


def last_misses(connection: Connection, today: Day) -> list[Any]:
    """Cards in use that were missed in practice, and have had no review since, or only today's.

    The rows have `id`, `deck_id` and `computed`, and the `state_before` that review, or None.
    """
    if connection.scalar(select(log.c.id).where(*_IS_PRACTICE_MISS).limit(1)) is None:
        return []  # which spares the first card the building of the query below
    missed = select(log.c.card_id, func.max(log.c.id).label("id")).where(*_IS_PRACTICE_MISS)
    miss = missed.group_by(log.c.card_id).subquery()
    later, review = log.alias("later"), log.alias("review")
    first_since = select(func.min(later.c.id)).where(
        later.c.card_id == miss.c.card_id,
        later.c.id > miss.c.id,
        later.c.event.in_([Event.ANSWER, Event.RESET, Event.RESCHEDULED]),
    )
    # A card in its steps is on its way already.
    waits = review.c.id.is_(None) & cards.c.due_at.is_(None)
    waits &= cards.c.buried_on.is_distinct_from(today)
    query = (
        select(*cards.c["id", "deck_id", "computed"], review.c.state_before)
        .select_from(miss.join(attempts, attempts.c.log_id == miss.c.id))
        .join(cards, cards.c.id == miss.c.card_id)
        .outerjoin(review, review.c.id == first_since.scalar_subquery())
        .where(IN_USE, waits | ((review.c.day == today) & (review.c.event == Event.ANSWER)))
    )
    return list(stream(connection, query))


def taught(connection: Connection, card_ids: Sequence[int]) -> set[int]:
    """Those whose deck is begun and has no unseen plain card before them."""
    query = select(*cards.c["id", "deck_id", "position"])
    rows = list(stream(connection, query.where(among(cards.c.id, card_ids))))
    unseen = cards.c.state == State.NEW
    begun = (
        select(cards.c.deck_id, func.min(cards.c.position).filter(unseen))
        .select_from(cards.join(notes))
        .where(among(cards.c.deck_id, {row.deck_id for row in rows}), IN_USE, ~_IS_MARKED)
        .group_by(cards.c.deck_id)
        .having(func.count().filter(~unseen) > 0)
    )
    first_unseen = dict(stream(connection, begun))

    def is_reached(row: Any) -> bool:
        if row.deck_id not in first_unseen:
            return False
        return first_unseen[row.deck_id] is None or row.position < first_unseen[row.deck_id]

    return {row.id for row in rows if is_reached(row)}
