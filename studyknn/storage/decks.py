"""Decks. A nested deck's name holds its whole path, and each of its parents has a row too."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, select, update

from studyknn.model.deck_names import check_depth
from studyknn.model.notes import DECK_SEPARATOR, Deck, clean_deck_name, lineage
from studyknn.storage.bulk import among, insert_rows, stream
from studyknn.storage.tables import cards, decks


def in_tree_order(connection: Connection, *, deleted_too: bool = False) -> list[Deck]:
    """Parents before their children, and siblings in the order they were made."""
    rows = connection.execute(select(decks)).all()
    away = {row.name for row in rows if row.paused}  # and so is every deck inside one
    found = [
        Deck(
            id=row.id,
            name=row.name,
            paused=not away.isdisjoint(lineage(row.name)),
            new_per_day=row.new_per_day,
            reviews_per_day=row.reviews_per_day,
        )
        for row in rows
        if deleted_too or not row.deleted
    ]
    ids = {deck.name: deck.id for deck in found}
    return sorted(found, key=lambda deck: [ids.get(name, 0) for name in deck.lineage])


def ensure(
    connection: Connection, names: Iterable[str], *, follow_renames: bool, revive: bool = True
) -> dict[str, int]:
    """The id for each name, in any letter case, making the decks that are missing."""
    rows = connection.execute(select(decks)).all()
    known = _by_folded_name(rows, follow_renames=follow_renames)
    stored = {folded: Deck(row.id, row.name) for folded, row in known.items()}
    made: list[dict[str, int | str]] = []
    first_id = max((row.id for row in rows), default=0) + 1

    def find(name: str) -> Deck:
        folded = name.casefold()
        parent, _, leaf = name.rpartition(DECK_SEPARATOR)
        if folded not in stored:
            check_depth(name)
            spelled = f"{find(parent).name}{DECK_SEPARATOR}{leaf}" if parent else leaf
            if spelled.casefold() not in stored:
                deck = stored[spelled.casefold()] = Deck(first_id + len(made), spelled)
                made.append({"id": deck.id, "name": spelled, "first_name": name})
            stored[folded] = stored[spelled.casefold()]
        return stored[folded]

    found = {name: find(name) for name in dict.fromkeys(names)}
    insert_rows(connection, decks, made)
    if revive and any(row.deleted for row in rows):
        _revive(connection, [deck.name for deck in found.values()])
    return {name: deck.id for name, deck in found.items()}


def find(connection: Connection, names: Iterable[str], *, follow_renames: bool) -> dict[str, int]:
    """The same for those of the decks that are in use, making none."""
    known = _by_folded_name(connection.execute(select(decks)).all(), follow_renames=follow_renames)
    rows = {name: known.get(name.casefold()) for name in names}
    return {name: row.id for name, row in rows.items() if row and not row.deleted}


def _by_folded_name(rows: Sequence[Any], *, follow_renames: bool) -> dict[str, Any]:
    known = {clean_deck_name(row.first_name).casefold(): row for row in rows if follow_renames}
    return known | {row.name.casefold(): row for row in rows}


def folded_names_by_note(connection: Connection) -> dict[int, set[str]]:
    """By note id, the first name and the present one of the deck of one of its cards."""
    rows = connection.execute(select(decks))
    names = {row.id: {row.first_name.casefold(), row.name.casefold()} for row in rows}
    placed = stream(connection, select(cards.c.note_id, cards.c.deck_id))
    return {card.note_id: names[card.deck_id] for card in placed}


def change(connection: Connection, deck_ids: Sequence[int], **values: int | None) -> None:
    connection.execute(update(decks).where(among(decks.c.id, deck_ids)).values(values))


def rename(connection: Connection, deck_id: int, name: str) -> None:
    """No deck in use may have the name. The decks inside this one follow it."""
    parent, _, leaf = name.rpartition(DECK_SEPARATOR)
    parent_id = ensure(connection, [parent], follow_renames=False)[parent] if parent else None
    names = {deck.id: deck.name for deck in in_tree_order(connection, deleted_too=True)}
    old = names[deck_id]
    new = leaf if parent_id is None else names[parent_id] + DECK_SEPARATOR + leaf
    moved = {key: new + each[len(old) :] for key, each in names.items() if old in lineage(each)}
    taken = {each.casefold() for each in moved.values()}
    # A deleted deck keeps its row for its history, so it steps aside.
    aside = {
        key: f"{each} ({key})"
        for key, each in names.items()
        if key not in moved and each.casefold() in taken
    }
    for key, each in [*((key, f"\0{key}") for key in moved), *aside.items(), *moved.items()]:
        connection.execute(update(decks).where(decks.c.id == key).values(name=each))


def revive_for(connection: Connection, card_ids: Sequence[int]) -> None:
    """Bring back any deleted deck that one of these cards is in use in."""
    used = select(cards.c.deck_id).where(among(cards.c.id, card_ids), ~cards.c.removed)
    deleted = select(decks.c.name).where(decks.c.deleted, decks.c.id.in_(used))
    _revive(connection, connection.scalars(deleted).all())


def _revive(connection: Connection, names: Sequence[str]) -> None:
    if names:
        every = (each for name in names for each in lineage(name))
        connection.execute(update(decks).where(among(decks.c.name, every)).values(deleted=False))
