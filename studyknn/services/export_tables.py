"""Progress, answers and cards as tables, for CSV and JSON."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from studyknn.formats.table_writer import write_csv, write_json
from studyknn.model.days import to_date
from studyknn.model.log import Event, Totals
from studyknn.model.tables import Table
from studyknn.services.collection import Collection
from studyknn.services.files import text_output
from studyknn.services.progress import Scope
from studyknn.storage import cards as card_store
from studyknn.storage import log as log_store
from studyknn.storage import totals as total_store

_TOTAL_COLUMNS = (
    "reviews",
    "correct",
    "practice",
    "new",
    "computed",
    "minutes",
    "accuracy",
    "retention",
)
_REVIEW_COLUMNS = (
    "card_id", "review_time", "review_rating", "review_state", "review_duration",
    "date", "practice", "kind", "level",
)  # fmt: skip
_CARD_COLUMNS = (
    "id", "deck", "front", "back", "tags", "reviews", "type", "kind", "guid", "ordinal",
    "state", "due", "stability", "difficulty", "lapses", "suspended",
)  # fmt: skip


def write(table: Table, file_format: str, target: Path | None) -> None:
    # Excel reads a CSV as UTF-8 only after a byte order mark. Tables of numbers need none.
    encoding = "utf-8-sig" if file_format == "csv" and table.has_users_text else "utf-8"
    with text_output(target, encoding) as out:
        (write_csv if file_format == "csv" else write_json)(table, out)


def by_day(collection: Collection, scope: Scope) -> Table:
    with collection.database.read() as connection:
        days = total_store.by_day(
            connection, collection.deck_ids(scope.deck), scope.since, scope.until
        )
    return Table(
        ("date", *_TOTAL_COLUMNS), [(_date(day), *_figures(totals)) for day, totals in days.items()]
    )


def by_deck(collection: Collection, scope: Scope) -> Table:
    """Each deck's own cards, without those of the decks inside it, so that the rows add up."""
    wanted = collection.deck_ids(scope.deck)
    cards: Counter[int] = Counter()
    with collection.database.read() as connection:
        totals = total_store.by_deck(connection, scope.since, scope.until)
        for deck_id, _, _, count in card_store.count_by_deck_and_state(connection):
            cards[deck_id] += count
    rows = [
        (deck.name, cards[deck.id], *_figures(totals.get(deck.id, Totals())))
        for deck in collection.decks(deleted_too=True)
        if (cards[deck.id] or deck.id in totals) and (wanted is None or deck.id in wanted)
    ]
    return Table(("deck", "cards", *_TOTAL_COLUMNS), rows, has_users_text=True)


def reviews(collection: Collection, scope: Scope) -> Table:
    def rows() -> Iterator[tuple[Any, ...]]:
        deck_ids = collection.deck_ids(scope.deck)
        with collection.database.read() as connection:
            answers = log_store.answers(connection, deck_ids, scope.since, scope.until)
            for card_id, at, rating, state, duration, day, event, kind, level in answers:
                practice = int(event == Event.PRACTICE)
                yield card_id, at, rating, state, duration, _date(day), practice, kind, level or ""

    return Table(_REVIEW_COLUMNS, rows())


def cards(collection: Collection, scope: Scope) -> Table:
    def rows() -> Iterator[tuple[Any, ...]]:
        deck_ids, hour = collection.deck_ids(scope.deck), collection.settings.day_starts_at
        with collection.database.read() as connection:
            answered = log_store.answer_counts(connection)
            for card in card_store.stream(connection, deck_ids):
                content, schedule = card.content, card.schedule
                due = schedule.due_day
                if schedule.due_at is not None:
                    due = collection.clock.study_day(schedule.due_at, hour)
                yield (
                    card.id, card.deck, content.front, content.back, content.tags,
                    answered.get(card.id, 0), str(content.type), content.kind, card.guid,
                    card.ordinal, schedule.state.name.lower(), None if due is None else _date(due),
                    rounded(schedule.stability), rounded(schedule.difficulty), schedule.lapses,
                    card.suspended,
                )  # fmt: skip

    return Table(_CARD_COLUMNS, rows(), has_users_text=True)


def rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _figures(totals: Totals) -> tuple[Any, ...]:
    return tuple(rounded(getattr(totals, name)) for name in _TOTAL_COLUMNS)


@cache
def _date(day: int) -> str:
    return to_date(day).isoformat()
