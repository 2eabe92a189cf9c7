"""Answers to computed and choice questions."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, case, func, select

from studyknn.model.cards import Level, Rating, State
from studyknn.model.days import Day
from studyknn.model.log import Attempt, Event, Totals
from studyknn.model.notes import NoteType
from studyknn.storage.bulk import among, stream
from studyknn.storage.cards import IN_USE, DeckIds, in_decks
from studyknn.storage.tables import attempts, cards, log, notes
from studyknn.storage.totals import within

_TRIES = func.json_array_length(attempts.c.typed)
# Also one that was put right at the second try, or after a slip in a step.
_WENT_WRONG = (
    (log.c.rating == Rating.AGAIN)
    | (_TRIES > 1)
    | (func.json_array_length(attempts.c.mistakes) > 0)
)


def in_order(
    connection: Connection, deck_ids: DeckIds, since: Day | None, until: Day | None
) -> Sequence[Any]:
    """Rows of `kind`, `rating`, `duration` and `mistakes`. Choice cards count as one kind."""
    kind = case((notes.c.type == NoteType.CHOICE, notes.c.type), else_=notes.c.kind)
    query = (
        select(kind.label("kind"), log.c.rating, log.c.duration, attempts.c.mistakes)
        .select_from(attempts.join(log).join(cards).join(notes))
        .where(kind != "", in_decks(deck_ids), *within(log.c.day, since, until))
        .order_by(attempts.c.log_id)
    )
    return connection.execute(query).all()


def practice_at_choices(connection: Connection, since: Day, until: Day) -> Totals:
    """The number and the time of the answers to choice cards that scheduled nothing."""
    query = (
        select(func.count().label("answers"), func.total(log.c.duration).label("duration"))
        .select_from(log.join(cards))
        .where(log.c.id.in_(select(attempts.c.log_id)))  # with a join, SQLite reads the whole log
        .where(log.c.event == Event.PRACTICE, ~cards.c.computed, *within(log.c.day, since, until))
    )
    found = connection.execute(query).one()
    return Totals(reviews=found.answers, duration=round(found.duration))


def mistakes_at(connection: Connection, card_id: int) -> list[str]:
    """Each one that was made at the card, the latest first."""
    query = select(attempts.c.mistakes).join(log).where(log.c.card_id == card_id)
    found = connection.scalars(query.order_by(log.c.id.desc()))
    return [name for names in found for name in names]


def misses(connection: Connection) -> Iterator[Any]:
    """The latest first, and without their questions, which are most of an attempt's size.

    The rows have `log_id`, `card_id`, `day`, `level`, `tries`, `mistakes` as JSON, and `redone`:
    whether the very same question has since been answered with no slip.
    """
    right = (
        select(log.c.card_id, attempts.c.givens, func.max(log.c.id).label("id"))
        .select_from(attempts.join(log))
        .where(log.c.rating == Rating.HARD, ~_WENT_WRONG)  # as a question seen worked is graded
        .group_by(log.c.card_id, attempts.c.givens)
        .subquery()
    )
    same = (right.c.card_id == log.c.card_id) & (right.c.givens == attempts.c.givens)
    query = (
        select(
            *attempts.c["log_id", "level", "mistakes"],
            *log.c["card_id", "day"],
            _TRIES.label("tries"),
            (right.c.id > log.c.id).label("redone"),
        )
        .select_from(attempts.join(log).outerjoin(right, same))
        .where(_WENT_WRONG)
        .order_by(attempts.c.log_id.desc())
    )
    return stream(connection, query)


def last_passes(connection: Connection) -> dict[tuple[int, str], int]:
    """By card and level, the log id of the last answer that was right unaided."""
    query = (
        select(log.c.card_id, attempts.c.level, func.max(log.c.id).label("id"))
        .select_from(attempts.join(log))
        .where(log.c.rating >= Rating.GOOD)
        .group_by(log.c.card_id, attempts.c.level)
    )
    return {(row.card_id, row.level): row.id for row in stream(connection, query)}


def load(connection: Connection, log_id: int, card_id: int) -> Attempt | None:
    """None if the answer has been taken back. Its id may then have gone to another card's."""
    query = select(*attempts.c[Attempt._fields]).select_from(attempts.join(log))
    row = connection.execute(query.where(log.c.id == log_id, log.c.card_id == card_id)).first()
    return None if row is None else Attempt(**row._asdict())._replace(level=Level(row.level))


def whether_met(connection: Connection, guids: Sequence[str]) -> dict[str, bool]:
    """For each note, whether it has been studied. One set aside unstudied is left out."""
    met = cards.c.state != State.NEW
    query = (
        select(notes.c.guid, func.min(met))
        .select_from(notes.join(cards))
        .where(among(notes.c.guid, guids), met | IN_USE)
        .group_by(notes.c.guid)
    )
    return {guid: bool(studied) for guid, studied in connection.execute(query)}
