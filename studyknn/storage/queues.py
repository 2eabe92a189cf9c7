"""Which cards are waiting to be studied, before the daily limits."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    and_,
    bindparam,
    exists,
    func,
    or_,
    select,
    true,
    tuple_,
)

from studyknn.model.cards import Entry, State
from studyknn.model.days import Day
from studyknn.model.settings import Settings
from studyknn.storage.bulk import among, stream
from studyknn.storage.cards import DeckIds, in_decks
from studyknn.storage.due import (
    answered_after,
    due_day,
    first_future_day,
    gaps_are_capped,
    ways_to_be_due,
)
from studyknn.storage.rows import STATES
from studyknn.storage.tables import cards

_TODAY = bindparam("today", type_=cards.c.due_day.type)
_LONGEST = bindparam("longest", type_=cards.c.due_day.type)
_UNSEEN_STRAIN = 4  # after the cards that are shaky, before those that were passed


def _available(card: FromClause) -> ColumnElement[bool]:
    return and_(~card.c.removed, ~card.c.suspended, card.c.buried_on.is_distinct_from(_TODAY))


def _step_is_todays(card: FromClause) -> ColumnElement[bool]:
    soon = or_(card.c.due_at < bindparam("horizon"), answered_after(card, _TODAY))
    return and_(card.c.due_at.is_not(None), soon)


def _behind_a_sibling(only: Sequence[int] | None = None) -> ColumnElement[bool]:
    """A note shows one card a day. Deriving this leaves no flag for undo to put back."""
    other = cards.alias("sibling")
    goes_first = and_(
        other.c.deck_id == cards.c.deck_id,
        _available(other),
        true() if only is None else among(other.c.id, only),
        func.coalesce(due_day(other, _TODAY, _LONGEST), _TODAY) <= _TODAY,
        or_(
            _step_is_todays(other),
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
    _step_is_todays(cards),
    _available(cards),
)
# The test of due_day lets SQLite read the positions in order from the index.
_NEW = and_(cards.c.state == State.NEW, cards.c.due_day.is_(None))

_FROM_FUTURE = answered_after(cards, _TODAY)
_ENTRIES = select(
    *cards.c["id", "note_id", "computed", "state", "due_at", "deck_id", "last_day"],
    _FROM_FUTURE.label("from_future"),
)


class CardQueues:
    """Lazy lines of cards: a caller that wants twenty of a huge backlog reads twenty."""

    def __init__(
        self,
        connection: Connection,
        deck_ids: DeckIds,
        today: Day,
        horizon: int,
        longest: int = Settings().maximum_interval,
        *,
        due_now: Collection[int] = (),
        put_off: Collection[int] = (),
        only: Sequence[int] | None = None,
    ) -> None:
        """Cards that are `due_now` have a line of their own, and those `put_off` stand in none."""
        self._connection = connection
        self._entries = _ENTRIES.where(in_decks(deck_ids))
        self._free = _FREE
        if only is not None:
            self._entries = self._entries.where(among(cards.c.id, only))
            self._free = and_(_available(cards), ~_behind_a_sibling(only))
        self._due_now = due_now
        self._in_turn = self._entries
        if due_now or put_off:
            self._in_turn = self._entries.where(~among(cards.c.id, [*due_now, *put_off]))
        self._time = {"today": today, "horizon": horizon, "longest": longest}

    def learning(self) -> Iterator[Entry]:
        return self._read(self._entries.where(_LEARNING))

    def due_now(self) -> list[Entry]:
        if not self._due_now:
            return []
        query = self._entries.where(among(cards.c.id, self._due_now), _available(cards))
        return list(self._read(query.where(cards.c.due_at.is_(None)).order_by(cards.c.position)))

    def due(self, full: Collection[int] = ()) -> Iterator[Entry]:
        """Any last answered in the future, then the longest overdue first."""
        for condition in self._ways_to_be_due():
            yield from self._line(condition, cards.c["due_day", "position"], full)

    def new(self, full: Collection[int] = ()) -> Iterator[Entry]:
        """In teaching order."""
        return self._line(_NEW, [cards.c.position], full)

    def planned(self, card_ids: Sequence[int], since: Day) -> list[Entry]:
        """Those of the cards, in their order, whose note has had no answer from that day on."""
        other = cards.alias("sibling")
        answered = exists().where(other.c.note_id == cards.c.note_id, other.c.last_day == _TODAY)
        earlier = or_(func.coalesce(cards.c.last_day, 0) < since, _FROM_FUTURE)
        waiting = cards.c.due_at.is_(None), earlier, ~answered
        query = self._in_turn.where(among(cards.c.id, card_ids), _available(cards), *waiting)
        found = {entry.card_id: entry for entry in self._read(query)}
        return [found[card_id] for card_id in card_ids if card_id in found]

    def decks_of(self, card_ids: Sequence[int]) -> set[int]:
        query = self._entries.with_only_columns(cards.c.deck_id).where(among(cards.c.id, card_ids))
        return set(self._connection.scalars(query.distinct()))

    def count_from_future(self) -> int:
        """Of the cards in use, those that were last answered on a day that is still to come."""
        if self._first_future_day is None:
            return 0
        query = self._entries.with_only_columns(func.count()).where(_FROM_FUTURE, _available(cards))
        return self._connection.execute(query, self._time).scalar_one()

    def weakest_first(self, seen_only: int | None = None) -> Iterator[Entry]:
        """Every card in use, by the chance of recalling it in a week, lowest first.

        `seen_only` asks for that many of the cards that have been answered.
        """
        # Recall falls as this ratio grows. Today's would call a card just failed perfectly known.
        strain = (func.max(0, _TODAY - cards.c.last_day) + 7) / cards.c.stability
        order = func.coalesce(strain, _UNSEEN_STRAIN).desc(), cards.c.position, cards.c.ordinal
        query = self._entries.where(_available(cards)).order_by(*order)
        return self._read(
            query.where(cards.c.stability.is_not(None)).limit(seen_only) if seen_only else query
        )

    def counts(self) -> Iterator[Any]:
        """Rows with `deck_id`, `state`, `is_skill` (and not seen today) and number of `cards`."""
        is_skill = and_(cards.c.computed, cards.c.last_day.is_distinct_from(_TODAY))
        groups = *cards.c["deck_id", "state"], is_skill.label("is_skill")
        query = self._in_turn.with_only_columns(*groups, func.count().label("cards"))
        waiting = (and_(each, self._free) for each in (*self._ways_to_be_due(), _NEW))
        for condition in (_LEARNING, *waiting):
            yield from stream(
                self._connection, query.where(condition).group_by(*groups), self._time
            )

    def next_due_day(self, after: Day) -> Day | None:
        """The first later day on which a review falls due, or a new card that was given a date."""
        capped = gaps_are_capped(self._time["today"], self._time["longest"])
        day = due_day(cards, _TODAY, _LONGEST) if capped else cards.c.due_day
        query = self._entries.with_only_columns(day).where(day > after, _available(cards))
        query = query.order_by(day).limit(1)
        firsts = (
            self._connection.scalar(query.where(cards.c.state == state), self._time)
            for state in (State.REVIEW, State.NEW)
        )
        return min(filter(None, firsts), default=None)

    def _line(
        self, condition: ColumnElement[bool], order: Iterable[Any], full: Collection[int]
    ) -> Iterator[Entry]:
        """Without the cards of the `full` decks, which the caller adds to as it reads.

        On meeting such a card it asks again from there, since SQLite skips the rest far faster.
        """
        query = rest = self._in_turn.where(condition, self._free).order_by(*order)
        given: set[int] = set()
        while True:
            for entry in self._read(rest.where(~among(cards.c.deck_id, full)) if full else rest):
                if entry.deck_id in full:
                    break
                if entry.card_id not in given:
                    given.add(entry.card_id)
                    yield entry
            else:
                return
            place = select(*order).where(cards.c.id == entry.card_id)
            rest = query.where(tuple_(*order) >= tuple(self._connection.execute(place).one()))

    def _ways_to_be_due(self) -> Iterator[ColumnElement[bool]]:
        return ways_to_be_due(self._time["today"], self._time["longest"], self._first_future_day)

    @cached_property
    def _first_future_day(self) -> Day | None:
        return first_future_day(self._connection, self._time["today"])

    def _read(self, query: Any) -> Iterator[Entry]:
        for row in stream(self._connection, query, self._time):
            yield Entry(
                card_id=row.id,
                note_id=row.note_id,
                computed=bool(row.computed),
                state=STATES[row.state],
                due_at=row.due_at,
                deck_id=row.deck_id,
                last_day=row.last_day,
                from_future=bool(row.from_future),
            )
