"""Decks. A nested deck's name holds its whole path, and each of its parents has a row too."""

from collections.abc import Iterable

from sqlalchemy import Connection, insert, select, update

from studyknn.model.notes import DECK_SEPARATOR, Deck
from studyknn.storage.tables import decks


def in_tree_order(connection: Connection) -> list[Deck]:
    """Parents before their children, and siblings in the order they were made."""
    rows = connection.execute(select(decks.c.id, decks.c.name, decks.c.paused).where(~decks.c.deleted))
    found = [Deck(*row) for row in rows]
    ids = {deck.name: deck.id for deck in found}
    return sorted(found, key=lambda deck: [ids.get(name, 0) for name in _lineage(deck.name)])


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
            revived = decks.c.name.in_(_lineage(spelled))
            connection.execute(update(decks).where(revived).values(deleted=False))
        return deck_id, spelled

    return {name: find(name)[0] for name in dict.fromkeys(names)}


def _lineage(name: str) -> list[str]:
    path = name.split(DECK_SEPARATOR)
    return [DECK_SEPARATOR.join(path[: depth + 1]) for depth in range(len(path))]
