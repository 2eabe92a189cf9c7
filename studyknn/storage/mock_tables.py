"""The tables of mock exams."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, Table, Text

from studyknn.storage.tables import metadata

# `model/mock.py` says what the columns of these two tables mean. At most one paper is open.
mock_papers = Table(
    "mock_papers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guid", Text, nullable=False, unique=True),
    Column("state", Text, nullable=False),
    Column("topics", JSON, nullable=False),
    Column("decks", JSON, nullable=False),
    Column("minutes", Integer, nullable=False),
    Column("seed", Integer),
    Column("by_hand", Boolean, nullable=False),
    Column("at", Integer, nullable=False),  # of its printing, beginning or marking: the last one
    Column("day", Integer, nullable=False),
    Column("elapsed", Integer, nullable=False),
    Column("position", Integer, nullable=False),  # of the question on screen
    Column("sitting", Text, nullable=False),  # names the one window that may write to it
)

mock_questions = Table(
    "mock_questions",
    metadata,
    Column("paper_id", ForeignKey("mock_papers.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("card_id", ForeignKey("cards.id"), nullable=False),
    Column("topic", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("givens", JSON, nullable=False),
    Column("marks", Integer, nullable=False),
    Column("typed", JSON, nullable=False),
    Column("reached", Boolean, nullable=False),
    Column("flagged", Boolean, nullable=False),
    Column("duration", Integer, nullable=False),
    Column("earned", Float),
)
