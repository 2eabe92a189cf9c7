"""An open collection: its file, its clock and its settings."""

from contextlib import AbstractContextManager
from datetime import UTC
from pathlib import Path

from studyknn.model import deck_names
from studyknn.model.cards import Card
from studyknn.model.days import Clock, Moment
from studyknn.model.errors import unknown
from studyknn.model.notes import Deck
from studyknn.model.progress import Progress, no_progress
from studyknn.model.settings import (
    Settings,
    read_setting,
    read_settings,
    setting_name,
    show_setting,
)
from studyknn.storage import backup_folder
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage import settings as setting_store
from studyknn.storage.database import Database


class Collection(AbstractContextManager["Collection"]):
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self._settings: Settings | None = None

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @property
    def settings(self) -> Settings:
        """Read on first use, so that a bad stored value can still be set right."""
        if self._settings is None:
            with self.database.read() as connection:
                self._settings = read_settings(setting_store.load(connection))
        return self._settings

    def reload_settings(self) -> None:
        self._settings = None

    def set(self, typed_name: str, text: str) -> str:
        """Check and store a setting. Returns it as it was understood."""
        name = setting_name(typed_name)
        understood = show_setting(name, Settings(**{name: read_setting(name, text)}))
        with self.database.write() as connection:
            setting_store.save(connection, name, understood)
        self.reload_settings()
        return understood

    def back_up(self, reason: str, progress: Progress = no_progress) -> Path:
        from studyknn.storage import backups

        now = self.clock.local(self.clock.now()).astimezone(UTC)
        return backups.back_up(self.database.path, reason, now, progress)

    def back_up_daily(self, progress: Progress = no_progress) -> None:
        """Unless there is a daily backup from this study day."""
        hour = self.settings.day_starts_at
        days = (
            self.clock.study_day(round(each.made.timestamp() * 1000), hour)
            for each in backup_folder.existing(self.database.path)
            if each.reason == "daily"
        )
        if self.database.writable and self.now().day not in days:
            self.back_up("daily", progress)

    def now(self) -> Moment:
        at, hour = self.clock.now(), self.settings.day_starts_at
        day = self.clock.study_day(at, hour)
        return Moment(at, day, self.clock.day_start(day + 1, hour))

    def card(self, card_id: int) -> Card:
        with self.database.read() as connection:
            return card_store.load(connection, card_id)

    def decks(self, *, deleted_too: bool = False) -> list[Deck]:
        with self.database.read() as connection:
            return deck_store.in_tree_order(connection, deleted_too=deleted_too)

    def find_deck(self, typed: str | None) -> Deck | None:
        """The deck with that name or last part, or the only one that holds it. None is all."""
        if typed is None:
            return None
        decks = self.decks()
        wanted = deck_names.full_name(typed, decks).casefold()
        for matches in (
            [deck for deck in decks if deck.name.casefold() == wanted],
            [deck for deck in decks if wanted and wanted in deck.path[-1].casefold()],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                raise deck_names.ambiguous(typed, [deck.name for deck in matches])
        leaves = (deck.path[-1] for deck in decks)
        raise unknown("deck", typed, leaves)

    def deck_name_for(self, typed: str) -> str:
        """The whole name of the deck that cards are to go to, which may be a new one."""
        return deck_names.full_name(typed, self.decks())

    def deck_ids(self, deck: Deck | None) -> list[int] | None:
        """The deck and all inside it. None stands for every deck."""
        if deck is None:
            return None
        return [each.id for each in self.decks(deleted_too=True) if deck.contains(each)]
