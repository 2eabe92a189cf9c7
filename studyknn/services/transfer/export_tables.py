"""Progress, answers and cards as tables, for CSV and JSON."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from operator import itemgetter
from pathlib import Path
from typing import Any

from studyknn.formats.table_writer import write_csv, write_json
from studyknn.markup.faces import faces
from studyknn.model.batches import FEW, batches
from studyknn.model.cards import Card
from studyknn.model.days import to_date
from studyknn.model.log import Totals
from studyknn.model.transfer import Table
from studyknn.services import knowledge
from studyknn.services.collection import Collection
from studyknn.services.files import text_output
from studyknn.services.progress.summary import Scope, summary
from studyknn.services.skills import skill_progress
from studyknn.services.skills.skill_progress import KindProgress
from studyknn.storage import cards as card_store
from studyknn.storage import log as log_store
from studyknn.storage import totals as total_store
from studyknn.storage.database import Connection

_TOTAL_COLUMNS = (
    "reviews",
    "correct",
    "practice",
    "new",
    "computed",
    "minutes",
    "accuracy",
    "retention",
    "young_retention",
    "mature_retention",
    "predicted_recall",
    "actual_recall",
)
_SCHEDULE_COLUMNS = ("state", "due", "stability", "difficulty", "lapses", "suspended")
# Each column's name, and how a cell of it is made.
_KIND_COLUMNS: dict[str, Callable[[KindProgress], Any]] = {
    "kind": lambda each: each.kind,
    "reviews": lambda each: each.attempts,
    "accuracy": lambda each: rounded(each.accuracy),
    "median_seconds": lambda each: rounded(each.seconds),
    "level": lambda each: each.level,
    "trend": lambda each: rounded(each.trend),
    "mistakes": lambda each: each.commonest_mistakes(None),
}


def write(table: Table, file_format: str, target: Path | None) -> None:
    # Excel reads a CSV as UTF-8 only after a byte order mark. Tables of numbers need none.
    encoding = "utf-8-sig" if file_format == "csv" and table.has_users_text else "utf-8"
    with text_output(target, encoding, file_format=file_format) as out:
        write_table = write_csv if file_format == "csv" else write_json
        write_table(table, out)


def by_day(collection: Collection, scope: Scope) -> Table:
    with collection.database.read() as connection:
        days = total_store.by_day(
            connection, collection.deck_ids(scope.deck), scope.since, scope.until
        )
    rows = [{"date": _date(day), **_figures(totals)} for day, totals in days.items()]
    return _table(("date", *_TOTAL_COLUMNS), rows)


def by_deck(collection: Collection, scope: Scope) -> Table:
    """Each deck's own cards, without those of the decks inside it, so that the rows add up."""
    wanted = collection.deck_ids(scope.deck)
    cards = summary(collection).cards_by_deck
    with collection.database.read() as connection:
        totals = total_store.by_deck(connection, scope.since, scope.until)
    rows = [
        {"deck": deck.name, "cards": cards[deck.id], **_figures(totals.get(deck.id, Totals()))}
        for deck in collection.decks(deleted_too=True)
        if (cards[deck.id] or deck.id in totals) and (wanted is None or deck.id in wanted)
    ]
    return _table(("deck", "cards", *_TOTAL_COLUMNS), rows, has_users_text=True)


def by_card(collection: Collection, scope: Scope) -> Table:
    """Deleted cards too, if they have answers, so that the rows add up."""
    deck_ids, today = collection.deck_ids(scope.deck), collection.now().day
    known = knowledge.load(collection)

    def rows() -> Iterator[dict[str, Any]]:
        with collection.database.read() as connection:
            for batch in batches(card_ids, 5 * FEW):  # its queries are slow to build
                totals = total_store.by_card(connection, batch, scope.since, scope.until)
                for card in card_store.load_many(connection, batch):
                    if not card.removed or card.id in totals:
                        yield {
                            "card_id": card.id,
                            "deck": card.deck,
                            "question": faces(card.content, card.ordinal).question,
                            **_figures(totals.get(card.id, Totals())),
                            "recall": rounded(knowledge.recall(collection, known, card, today)),
                            **_schedule(collection, card, today),
                        }

    with collection.database.read() as connection:
        card_ids = card_store.ids_in(connection, deck_ids, removed_too=True)
    columns = ("card_id", "deck", "question", *_TOTAL_COLUMNS, "recall", *_SCHEDULE_COLUMNS)
    return _table(columns, rows(), has_users_text=True, size=len(card_ids))


def by_kind(collection: Collection, scope: Scope) -> Table:
    found = skill_progress.by_kind(
        collection, collection.deck_ids(scope.deck), scope.since, scope.until
    )
    rows = [[cell(each) for cell in _KIND_COLUMNS.values()] for each in found]
    return Table(list(_KIND_COLUMNS), rows, has_users_text=True)


def reviews(collection: Collection, scope: Scope) -> Table:
    deck_ids = collection.deck_ids(scope.deck)

    def rows() -> Iterator[tuple[Any, ...]]:
        with collection.database.read() as connection:
            yield from log_store.answers(connection, deck_ids, scope.since, scope.until)

    with collection.database.read() as connection:
        totals = total_store.between(connection, deck_ids, scope.since, scope.until)
    return Table(log_store.ANSWERS.selected_columns.keys(), rows(), size=totals.reviews)


def cards(collection: Collection, scope: Scope) -> Table:
    chosen = card_store.Chosen(collection.deck_ids(scope.deck), scope.card_ids)
    with collection.database.read() as connection:
        card_ids = card_store.chosen_ids(connection, chosen)
    return _cards(collection, partial(card_store.in_teaching_order, chosen=chosen), card_ids)


def cards_with_ids(collection: Collection, card_ids: list[int]) -> Table:
    def load(connection: Connection) -> Iterator[Card]:
        for batch in batches(card_ids, FEW):
            yield from card_store.load_many(connection, batch)

    return _cards(collection, load, card_ids)


def _cards(
    collection: Collection, load: Callable[[Connection], Iterable[Card]], card_ids: Sequence[int]
) -> Table:
    today, answered = collection.now().day, dict[int, int]()
    columns: dict[str, Callable[[Card], Any]] = {
        "id": lambda card: card.id,
        "deck": lambda card: card.deck,
        "front": lambda card: card.content.front,
        "back": lambda card: card.content.back,
        "tags": lambda card: card.content.tags,
        "reviews": lambda card: answered.get(card.id, 0),
        "type": lambda card: str(card.content.type),
        "kind": lambda card: card.content.kind,
        "guid": lambda card: card.guid,
        "ordinal": lambda card: card.ordinal,
    }

    def rows() -> Iterator[dict[str, Any]]:
        with collection.database.read() as connection:
            answered.update(log_store.answer_counts(connection, card_ids))
            for card in load(connection):
                cells = {name: cell(card) for name, cell in columns.items()}
                yield cells | _schedule(collection, card, today)

    return _table((*columns, *_SCHEDULE_COLUMNS), rows(), has_users_text=True, size=len(card_ids))


def _table(columns: Sequence[str], rows: Iterable[dict[str, Any]], **options: Any) -> Table:
    return Table(columns, map(itemgetter(*columns), rows), **options)


def _schedule(collection: Collection, card: Card, today: int) -> dict[str, Any]:
    schedule = card.schedule
    due = schedule.due(today, collection.settings.maximum_interval)
    if due is None and schedule.due_at is not None:
        due = collection.clock.study_day(schedule.due_at, collection.settings.day_starts_at)
    return {
        "state": "deleted" if card.removed else schedule.state.name.lower(),
        "due": None if due is None else _date(due),
        "stability": rounded(schedule.stability),
        "difficulty": rounded(schedule.difficulty),
        "lapses": schedule.lapses,
        "suspended": card.suspended,
    }


def rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _figures(totals: Totals) -> dict[str, Any]:
    return {name: rounded(getattr(totals, name)) for name in _TOTAL_COLUMNS}


@cache
def _date(day: int) -> str:
    return to_date(day).isoformat()
