"""The tables that studying needs. Instants are UTC milliseconds and days count from 1970-01-01."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from studyknn.model.log import Totals

# Named constraints, because a later migration cannot alter an unnamed one in SQLite.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)


def _schedule_columns(*, optional: bool) -> list[Column[Any]]:
    """The fields of `Schedule`."""
    return [
        Column("state", Integer, nullable=optional),
        Column("step", Integer, nullable=optional),
        Column("due_at", Integer),
        Column("due_day", Integer),
        Column("last_day", Integer),
        Column("stability", Float),
        Column("difficulty", Float),
        Column("answers", Integer, nullable=optional),
        Column("lapses", Integer, nullable=optional),
        Column("level", Text),
    ]


decks = Table(
    "decks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    # So that a file's later cards still find a deck that the user renamed.
    Column("first_name", Text, nullable=False),
    Column("paused", Boolean, nullable=False, server_default="0"),
    Column("deleted", Boolean, nullable=False, server_default="0"),
    # Null where the deck has no limit of its own.
    Column("new_per_day", Integer),
    Column("reviews_per_day", Integer),
)

notes = Table(
    "notes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guid", Text, nullable=False, unique=True),
    Column("front", Text, nullable=False),
    Column("back", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("tags", Text, nullable=False),  # separated by spaces
    Column("kind", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("modified_at", Integer, nullable=False),
    # Once the user's content differs, the file's: an object of the five columns from `front` on.
    Column("imported", JSON(none_as_null=True)),
    Column("deleted", Boolean, nullable=False, server_default="0"),
    Column("retired", Boolean, nullable=False, server_default="0"),
    Column("added_at", Integer, nullable=False, server_default="0"),
    Index("skills_by_kind", "kind", sqlite_where=text("kind > ''")),
)

# Each note's text as `markup.searched` gives it, apart from the rest so that a search reads little.
# FTS5 would miss Chinese words, two-letter queries and parts of words.
searchable = Table(
    "searchable",
    metadata,
    Column("note_id", ForeignKey("notes.id"), primary_key=True),
    Column("text", Text, nullable=False),
    Column("tags", Text, nullable=False),
)

cards = Table(
    "cards",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("note_id", ForeignKey("notes.id"), nullable=False),
    Column("ordinal", Integer, nullable=False),
    Column("deck_id", ForeignKey("decks.id"), nullable=False),
    Column("position", Integer, nullable=False),  # the order in which new cards are met
    Column("computed", Boolean, nullable=False),
    *_schedule_columns(optional=False),
    Column("suspended", Boolean, nullable=False, server_default="0"),
    Column("buried_on", Integer),
    Column("removed", Boolean, nullable=False, server_default="0"),
    UniqueConstraint("note_id", "ordinal"),
    Index("cards_in_queue_order", "state", "due_day", "position"),
)

log = Table(
    "log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("card_id", ForeignKey("cards.id"), nullable=False),
    Column("event", Integer, nullable=False),
    Column("at", Integer, nullable=False),
    Column("day", Integer, nullable=False),
    Column("rating", Integer),
    Column("duration", Integer, nullable=False),
    Column("state_before", Integer, nullable=False),
    Column("interval_before", Integer, nullable=False),
    Column("predicted_recall", Float),
    *_schedule_columns(optional=True),  # the schedule that the row led to, if it set one
    Index("log_by_card", "card_id"),
    Index("practice_misses", "card_id", sqlite_where=text("event = 1 AND rating = 1")),
    Index("dates_set", "card_id", sqlite_where=text("event = 5")),
)

attempts = Table(
    "attempts",
    metadata,
    Column("log_id", ForeignKey("log.id", ondelete="CASCADE"), primary_key=True),
    Column("level", Text, nullable=False),
    Column("givens", JSON, nullable=False),
    Column("typed", JSON, nullable=False),
    Column("mistakes", JSON, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("credit", Float),
    Index("attempt_levels", "log_id", "level"),  # so that reading them all skips the questions
)

# The log summed by day and by each card's present deck, kept in step by `totals.rollup`.
day_totals = Table(
    "day_totals",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("deck_id", ForeignKey("decks.id"), primary_key=True),
    *(Column(name, Integer, nullable=False) for name in Totals._fields),
    sqlite_with_rowid=False,
)

day_extras = Table(
    "day_extras",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("new", Integer, nullable=False),
    Column("reviews", Integer, nullable=False),
)

# The same for a deck's own limits.
deck_extras = Table(
    "deck_extras",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("deck_id", ForeignKey("decks.id"), primary_key=True),
    Column("new", Integer, nullable=False),
    Column("reviews", Integer, nullable=False),
)

# At most one exam is stored. `model/exam.py` says what the columns of these four tables mean.
exams = Table(
    "exams",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("day", Integer, nullable=False),
    Column("minutes", Integer, nullable=False),
    Column("set_on", Integer, nullable=False),
    Column("weekdays_off", JSON, nullable=False, server_default="[]"),
    Column("dates_off", JSON, nullable=False, server_default="[]"),
)

exam_decks = Table(
    "exam_decks",
    metadata,
    Column("exam_id", ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
    Column("deck_id", ForeignKey("decks.id"), primary_key=True),
    Column("left_out", Boolean, nullable=False, server_default="0"),
)

exam_plans = Table(
    "exam_plans",
    metadata,
    Column("exam_id", ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
    Column("made_on", Integer, nullable=False),
    Column("today", JSON, nullable=False),
    Column("later", JSON, nullable=False),
    Column("recall", Float),
    Column("minutes_needed", Integer),
    Column("waits", JSON(none_as_null=True)),
    Column("cards_fingerprint", Text, nullable=False),
    Column("answers_fingerprint", Text, nullable=False),
    Column("lost_to_skills", Float, nullable=False, server_default="0"),
)

# A row for each day, not each card: a plan of 100,000 cards is rewritten while the user studies.
exam_days = Table(
    "exam_days",
    metadata,
    Column("exam_id", ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("card_ids", JSON, nullable=False),
    Column("visits", Integer, nullable=False),
)

# What has been reached in the course: a `Milestone`, and the lesson or mission that it is of.
milestones = Table(
    "milestones",
    metadata,
    Column("milestone", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("at", Integer, nullable=False),
)

media = Table(
    "media",
    metadata,
    Column("name", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# The user's settings, and the release and fingerprint of the bundled decks.
settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
