"""Which cards are waiting to be studied, before the daily limits."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    and_,
    bindparam,
    case,
    exists,
    func,
    or_,
    select,
    tuple_,
)

from studyknn.model.cards import Entry, Level, State
from studyknn.model.days import Day
from studyknn.storage.bulk import among, stream
from studyknn.storage.cards import IS_SKILL, DeckIds, in_decks
from studyknn.storage.tables import cards, notes

_TODAY = bindparam("today", type_=cards.c.due_day.type)
_STATES = list(State)
_UNSEEN_STRAIN = 4  # after the cards that are shaky, before those that were passed


def _available(card: FromClause) -> ColumnElement[bool]:
    return and_(~card.c.removed, ~card.c.suspended, card.c.buried_on.is_distinct_from(_TODAY))


def _behind_a_sibling() -> ColumnElement[bool]:
    """A note shows one card a day. Deriving this leaves no flag for undo to put back."""
    other = cards.alias("sibling")
    goes_first = and_(
        other.c.deck_id == cards.c.deck_id,
        _available(other),
        func.coalesce(other.c.due_day, _TODAY) <= _TODAY,
        or_(
            other.c.due_at < bindparam("horizon"),
            and_(
                other.c.due_at.is_(None),
                tuple_(-other.c.state, other.c.ordinal) < tuple_(-cards.c.state, cards.c.ordinal),
            ),
        ),
    )
    return exists().where(
        other.c.note_id == cards.c.note_id,
        other.c.ordinal != cards.c.ordinal,
        or_(other.c.last_day == _TODAY, goes_first),
    )


_FREE = and_(_available(cards), ~_behind_a_sibling())
_LEARNING = and_(
    cards.c.state.in_([State.LEARNING, State.RELEARNING]),
    cards.c.due_at < bindparam("horizon"),
    _available(cards),
)
_DUE = and_(cards.c.state == State.REVIEW, cards.c.due_day <= _TODAY, _FREE)
# The test of due_day lets SQLite read the positions in order from the index.
_NEW = and_(cards.c.state == State.NEW, cards.c.due_day.is_(None), _FREE)

_ENTRIES = select(*cards.c["id", "note_id", "computed", "state", "due_at", "deck_id", "last_day"])


class Waiting:
    """Lazy lines of cards: a caller that wants twenty of a huge backlog reads twenty."""

    def __init__(self, connection: Connection, deck_ids: DeckIds, today: Day, horizon: int) -> None:
        self._connection = connection
        self._entries = _ENTRIES.where(in_decks(deck_ids))
        self._time = {"today": today, "horizon": horizon}

    def learning(self) -> Iterator[Entry]:
        return self._read(self._entries.where(_LEARNING))

    def due(self) -> Iterator[Entry]:
        """Longest overdue first."""
        return self._read(self._entries.where(_DUE).order_by(cards.c.due_day, cards.c.position))

    def new(self) -> Iterator[Entry]:
        """In teaching order."""
        return self._read(self._entries.where(_NEW).order_by(cards.c.position))

    def planned(self, card_ids: Sequence[int], since: Day) -> list[Entry]:
        """Those of the cards, in their order, whose note has had no answer from that day on."""
        other = cards.alias("sibling")
        answered = exists().where(other.c.note_id == cards.c.note_id, other.c.last_day == _TODAY)
        waiting = cards.c.due_at.is_(None), func.coalesce(cards.c.last_day, 0) < since, ~answered
        query = self._entries.where(among(cards.c.id, card_ids), _available(cards), *waiting)
        found = {entry.card_id: entry for entry in self._read(query)}
        return [found[card_id] for card_id in card_ids if card_id in found]

    def memories(self) -> Sequence[Any]:
        """In teaching order: id, note id, whether computed, whether an unpassed skill that is due,
        stability, difficulty, and days since an answer.
        """
        urgent = func.coalesce(and_(cards.c.level != Level.HARD, cards.c.due_day <= _TODAY), False)
        # A card in its steps or buried is out of today's choice, like one that was answered today.
        taken = or_(cards.c.due_at.is_not(None), cards.c.buried_on == _TODAY)
        elapsed = case((taken, 0), else_=func.max(0, _TODAY - cards.c.last_day))
        columns = (
            *cards.c["id", "note_id", "computed"],
            and_(urgent, _available(cards)),
            *cards.c["stability", "difficulty"],
            elapsed,
        )
        query = self._entries.with_only_columns(*columns).where(
            ~cards.c.removed, ~cards.c.suspended
        )
        return list(
            stream(self._connection, query.order_by(cards.c.position, cards.c.ordinal), self._time)
        )

    def weakest_first(self, seen_only: int | None = None) -> Iterator[Entry]:
        """Every card in use, by the chance of recalling it in a week, lowest first.

        `seen_only` asks for that many of the cards that have been answered.
        """
        # Recall falls as this ratio grows. Today's would call a card just failed perfectly known.
        strain = (_TODAY - cards.c.last_day + 7) / cards.c.stability
        order = func.coalesce(strain, _UNSEEN_STRAIN).desc(), cards.c.position, cards.c.ordinal
        query = self._entries.where(_available(cards)).order_by(*order)
        return self._read(
            query.where(cards.c.stability.is_not(None)).limit(seen_only) if seen_only else query
        )

    def counts(self) -> Iterator[tuple[int, State, bool, int]]:
        """Rows of deck id, state, whether it is a skill not yet seen today, and count."""
        groups = (
            *cards.c["deck_id", "state"],
            and_(cards.c.computed, cards.c.last_day.is_distinct_from(_TODAY)),
        )
        query = self._entries.with_only_columns(*groups, func.count()).group_by(*groups)
        for condition in (_LEARNING, _DUE, _NEW):
            rows = self._connection.execute(query.where(condition), self._time)
            for deck_id, state, computed, count, *_ in rows:
                yield deck_id, _STATES[state], computed, count

    def skills_seen_today(self) -> int:
        skills = cards.c.note_id.in_(select(notes.c.id).where(IS_SKILL))
        query = self._entries.with_only_columns(func.count()).where(
            skills, cards.c.last_day == _TODAY
        )
        return self._connection.execute(query, self._time).scalar_one()

    def next_due_day(self) -> Day | None:
        """The first day after today on which a review falls due."""
        later = cards.c.state == State.REVIEW, cards.c.due_day > _TODAY, _available(cards)
        query = self._entries.with_only_columns(cards.c.due_day).where(*later)
        return self._connection.scalar(query.order_by(cards.c.due_day).limit(1), self._time)

    def _read(self, query: Any) -> Iterator[Entry]:
        for card_id, note_id, computed, state, *rest in stream(self._connection, query, self._time):
            yield Entry(card_id, note_id, bool(computed), _STATES[state], *rest)
