"""What has been done in a session, with what is needed to take it back."""

from typing import NamedTuple

from studyknn.model.cards import Card, Entry, Rating
from studyknn.model.log import Attempt, LogRow
from studyknn.services.study import save_grade
from studyknn.storage import cards as card_store
from studyknn.storage.database import Connection


class Answer(NamedTuple):
    entry: Entry
    card: Card  # as it was asked
    log_id: int
    row: LogRow
    attempt: Attempt | None

    @property
    def name(self) -> str:
        assert self.row.rating is not None
        return self.row.rating.name.title()

    @property
    def missed(self) -> bool:
        return self.row.rating is Rating.AGAIN

    def take_back(self, connection: Connection) -> None:
        save_grade.take_back(connection, self.card.id, self.log_id)


class DateSet(NamedTuple):
    entry: Entry
    log_id: int
    name: str = "the due date"

    def take_back(self, connection: Connection) -> None:
        save_grade.take_back(connection, self.entry.card_id, self.log_id)


class SetAside(NamedTuple):
    entry: Entry
    name: str
    column: str
    before: int | None

    def take_back(self, connection: Connection) -> None:
        card_store.change(connection, self.entry.card_id, **{self.column: self.before})
