"""The headline figures of a student's progress."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from studyknn.model.cards import State
from studyknn.model.days import Day, to_date, to_day
from studyknn.model.errors import UserError
from studyknn.model.log import Totals
from studyknn.model.notes import Deck, deck_title
from studyknn.services.collection import Collection
from studyknn.storage import cards as card_store
from studyknn.storage import totals as total_store
from studyknn.wording import counted


class Scope(NamedTuple):
    """Which answers count. The default is all of them."""

    deck: Deck | None = None
    since: Day | None = None
    until: Day | None = None
    card_ids: Sequence[int] | None = None  # for an export of cards alone, in place of the deck

    @property
    def in_words(self) -> str:
        if self.card_ids is not None:
            return counted(len(self.card_ids), "card")
        deck = deck_title(self.deck.name) if self.deck else "All decks"
        ends = {"from": self.since, "to": self.until}
        dates = [f"{word} {to_date(day)}" for word, day in ends.items() if day is not None]
        return f"{deck}, {' '.join(dates) or 'all time'}"


def read_day(text: str) -> Day:
    try:
        return to_day(date.fromisoformat(text.strip()))
    except ValueError:
        raise UserError(f'"{text}" is not a date; write it as YYYY-MM-DD.') from None


class Summary(NamedTuple):
    cards: int
    by_state: dict[str, int]
    all_time: Totals
    today: Totals
    days: dict[Day, Totals]
    streak: int
    cards_by_deck: Counter[int]

    @property
    def days_studied(self) -> int:
        return len(self.days)

    @property
    def states_in_words(self) -> str:
        states = ((name.replace("review", "in review"), n) for name, n in self.by_state.items())
        return ", ".join(f"{count:,} {name}" for name, count in states if count) or "none"


def summary(collection: Collection, deck: Deck | None = None) -> Summary:
    today, deck_ids = collection.now().day, collection.deck_ids(deck)
    with collection.database.read() as connection:
        days = total_store.by_day(connection, deck_ids)
        counts = card_store.count_by_deck_and_state(connection)
        streak = total_store.streak(connection, today)
    by_state = Counter(dict.fromkeys(("new", "learning", "review", "suspended"), 0))
    by_deck: Counter[int] = Counter()
    for row in counts:
        if deck_ids is None or row.deck_id in deck_ids:
            by_deck[row.deck_id] += row.cards
            name = "learning" if State(row.state).in_steps else State(row.state).name.lower()
            by_state["suspended" if row.suspended else name] += row.cards
    return Summary(
        cards=by_state.total(),
        by_state=by_state,
        all_time=Totals.of(days.values()),
        today=days.get(today, Totals()),
        days=days,
        streak=streak,
        cards_by_deck=by_deck,
    )
