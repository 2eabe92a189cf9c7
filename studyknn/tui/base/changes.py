"""The changes that a screen has made to cards or decks, to undo from the latest back."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from studyknn.model.errors import UserError
from studyknn.services.collection import Collection

if TYPE_CHECKING:
    from studyknn.services.cards.browsing import Change


class Changes:
    def __init__(self, changed: Callable[[str], None]) -> None:
        """`changed` is given a notice of each change and each undo."""
        self._changed = changed
        self._made: list[Change] = []

    def add(self, change: "Change") -> None:
        self._made.append(change)
        self._changed(f"{change.summary}; u undoes it")

    def undo(self, collection: Collection) -> None:
        from studyknn.services.cards import browsing

        if not self._made:
            raise UserError("There is nothing to undo.")
        browsing.undo(collection, self._made[-1])
        self._changed(f"Undid: {self._made.pop().summary}")
