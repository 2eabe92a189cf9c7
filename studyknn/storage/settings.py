"""Named values, and the extra cards that were asked for beyond the daily limits."""

from sqlalchemy import Connection, insert, null, select

from studyknn.model.cards import Extra
from studyknn.model.days import Day
from studyknn.storage.tables import day_extras, deck_extras, settings


def load(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(settings))}


def save(connection: Connection, name: str, value: str) -> None:
    connection.execute(insert(settings).prefix_with("OR REPLACE").values(name=name, value=value))


def extras_on(connection: Connection, day: Day) -> dict[int | None, Extra]:
    """By the id of the deck whose limits were raised; the collection's are under None."""
    by_deck = select(*deck_extras.c["deck_id", "new", "reviews"]).where(deck_extras.c.day == day)
    shared = select(null(), *day_extras.c["new", "reviews"]).where(day_extras.c.day == day)
    rows = connection.execute(by_deck.union_all(shared))
    return {row.deck_id: Extra(new=row.new, reviews=row.reviews) for row in rows}


def save_extras(connection: Connection, day: Day, extras: dict[int | None, Extra]) -> None:
    for deck_id, extra in extras.items():
        row = insert(day_extras) if deck_id is None else insert(deck_extras).values(deck_id=deck_id)
        connection.execute(row.prefix_with("OR REPLACE").values(day=day, **extra._asdict()))
