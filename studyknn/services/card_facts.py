"""What is known about one card."""

from typing import NamedTuple

from studyknn.model.cards import Card
from studyknn.model.log import LogRow
from studyknn.scheduling.memory import memory_model
from studyknn.services.collection import Collection
from studyknn.storage import cards as card_store
from studyknn.storage import log as log_store


class History(NamedTuple):
    card: Card
    rows: list[LogRow]
    recall: float | None


def history(collection: Collection, card_id: int) -> History:
    with collection.database.read() as connection:
        card, rows = card_store.load(connection, card_id), log_store.history(connection, card_id)
    model = memory_model(collection.settings.fsrs_parameters)
    return History(card, rows, model.recall(card.schedule, collection.now().day))
