"""Setting the daily limits of a deck, or of the collection."""

from functools import partial

from studyknn.model.errors import SettingError, UserError
from studyknn.model.notes import Deck, deck_title
from studyknn.model.settings import RULES, limits_in_words, read_setting
from studyknn.services.cards.browsing import Change
from studyknn.services.collection import Collection
from studyknn.storage import decks as deck_store
from studyknn.storage import settings as setting_store
from studyknn.storage.database import Connection
from studyknn.wording import one_line

Values = dict[str, int | None]  # by the setting's name


def set_limits(
    collection: Collection, deck: Deck | None, new: str | None, reviews: str | None
) -> Change:
    """Each as typed; None leaves it as it is. A deck loses a limit that is empty or "none"."""
    typed = {"new_per_day": new, "reviews_per_day": reviews}
    values = {name: _read(name, text, deck) for name, text in typed.items() if text is not None}
    before = {name: getattr(deck or collection.settings, name) for name in values}
    with collection.database.write() as connection:
        _save(connection, deck, values)
    collection.reload_settings()
    after = collection.find_deck(deck.name) if deck else None
    name = deck_title(deck.name) if deck else "All decks"
    limits = limits_in_words(after or collection.settings) or "no limits of its own"
    return Change(f"{name}: {limits}", partial(_save, deck=deck, values=before))


def bearing_on(collection: Collection, deck: Deck | None) -> list[Deck]:
    """The deck itself, and those around it or inside it that have a limit."""

    def bears(each: Deck) -> bool:
        if deck is None:
            return bool(limits_in_words(each))
        is_related = deck.contains(each) or each.contains(deck)
        return each.id == deck.id or (is_related and bool(limits_in_words(each)))

    return list(filter(bears, collection.decks()))


def _read(name: str, text: str, deck: Deck | None) -> int | None:
    if deck and text.strip().lower() in ("", "none"):
        return None
    try:
        return int(read_setting(name, text))
    except SettingError:
        expected = RULES[name].expected + (", or none" if deck else "")
        raise UserError(f'"{one_line(text)[:20]}" is not a limit; give {expected}.') from None


def _save(connection: Connection, deck: Deck | None, values: Values) -> None:
    if deck:
        deck_store.change(connection, [deck.id], **values)
        return
    for name, value in values.items():
        setting_store.save(connection, name, str(value))
