"""Decks. A nested deck's name holds its whole path, and each of its parents has a row too."""

from collections.abc import Iterable

from sqlalchemy import Connection, insert, select, update

from studyknn.model.notes import DECK_SEPARATOR, Deck, lineage
from studyknn.storage.tables import decks


def in_tree_order(connection: Connection, *, deleted_too: bool = False) -> list[Deck]:
    """Parents before their children, and siblings in the order they were made."""
    rows = connection.execute(select(decks))
    found = [Deck(row.id, row.name, row.paused) for row in rows if deleted_too or not row.deleted]
    ids = {deck.name: deck.id for deck in found}
    return sorted(found, key=lambda deck: [ids.get(name, 0) for name in deck.lineage])


def ensure(connection: Connection, names: Iterable[str], *, follow_renames: bool) -> dict[str, int]:
    """The id for each name, in any letter case, making the decks that are missing."""
    rows = connection.execute(select(decks)).all()
    known = {row.first_name.casefold(): row for row in rows if follow_renames}
    known |= {row.name.casefold(): row for row in rows}
    stored = {folded: (row.id, row.name) for folded, row in known.items()}
    deleted = {row.id for row in rows if row.deleted}

    def find(name: str) -> tuple[int, str]:
        folded = name.casefold()
        parent, _, leaf = name.rpartition(DECK_SEPARATOR)
        if folded not in stored:
            spelled = f"{find(parent)[1]}{DECK_SEPARATOR}{leaf}" if parent else leaf
            if spelled.casefold() not in stored:
                made = connection.execute(insert(decks).values(name=spelled, first_name=name))
                stored[spelled.casefold()] = (made.lastrowid, spelled)
            stored[folded] = stored[spelled.casefold()]
        deck_id, spelled = stored[folded]
        if deck_id in deleted:
            revived = decks.c.name.in_(lineage(spelled))
            connection.execute(update(decks).where(revived).values(deleted=False))
        return deck_id, spelled

    return {name: find(name)[0] for name in dict.fromkeys(names)}
