"""When each note was added, more cards asked of one deck, and due dates set by hand"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

# Ids grow with time, so a note was there when it, or any later one, was last changed.
_ADDED_AT = """
    UPDATE notes SET added_at = known.at
    FROM (SELECT id, min(modified_at) OVER (ORDER BY id DESC) AS at FROM notes) AS known
    WHERE known.id = notes.id
"""


def upgrade() -> None:
    op.add_column("notes", sa.Column("added_at", sa.Integer(), server_default="0", nullable=False))
    op.execute(_ADDED_AT)
    op.create_table(
        "deck_extras",
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("deck_id", sa.Integer(), nullable=False),
        sa.Column("new", sa.Integer(), nullable=False),
        sa.Column("reviews", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_deck_extras_deck_id")),
        sa.PrimaryKeyConstraint("day", "deck_id", name=op.f("pk_deck_extras")),
    )
    op.create_index("dates_set", "log", ["card_id"], sqlite_where=sa.text("event = 5"))
