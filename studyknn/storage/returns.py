"""Reads what decides when each card comes back."""

from sqlalchemy import Connection

from studyknn.model.days import Day
from studyknn.model.returns import Returns
from studyknn.storage import decks, settings


def load(connection: Connection, today: Day) -> Returns:
    return Returns(settings.load(connection), decks.in_tree_order(connection), today)
