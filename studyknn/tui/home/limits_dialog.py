"""Setting a deck's daily limits, or those of all decks."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Label

from studyknn.model.notes import Deck, deck_title
from studyknn.model.settings import limits_in_words
from studyknn.services.cards import deck_limits
from studyknn.services.cards.browsing import Change
from studyknn.services.collection import Collection
from studyknn.tui.base.dialog import CANCEL, Dialog
from studyknn.tui.widgets.keys import Key
from studyknn.wording import one_line


class LimitsDialog(Dialog[None]):
    AUTO_FOCUS = "Input"
    KEYS = [
        Key("enter", "save", "save", priority=True),
        Key("tab", "app.focus_next", "next", priority=True),
        CANCEL,
    ]

    def __init__(
        self, collection: Collection, deck: Deck | None, changed: Callable[[Change], None]
    ) -> None:
        name = one_line(deck_title(deck.name)) if deck else "All decks"
        super().__init__("Daily limits", [Text(name, "bold"), _advice(collection, deck), Text()])
        self._deck, self._changed = deck, changed
        limits = deck or collection.settings
        self._new, self._reviews = (
            Input(
                "" if value is None else str(value),
                placeholder="none of its own" if deck else "",
                compact=True,
                max_length=20,
            )
            for value in (limits.new_per_day, limits.reviews_per_day)
        )

    def fields(self) -> Iterable[Widget]:
        yield Horizontal(Label("New cards"), self._new, classes="fields")
        yield Horizontal(Label("Reviews"), self._reviews, classes="fields")

    def action_save(self) -> None:
        new, reviews = self._new.value, self._reviews.value
        change = deck_limits.set_limits(self.app.collection, self._deck, new, reviews)
        self.dismiss()
        self._changed(change)


def _advice(collection: Collection, deck: Deck | None) -> Text:
    advice = "Every deck shares these, unless you study one that has limits of its own."
    if deck:
        advice = (
            "These hold for the deck and those inside it. Studied together, all decks give at "
            f"most {limits_in_words(collection.settings)}; choose this one to get more."
        )
    return Text(f"{advice} An exam's plan goes by its minutes instead.")
