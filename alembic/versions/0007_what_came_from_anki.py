"""Notes and cards as Anki had them, and each deck's daily limits"""

import re

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_FROM_ANKI = (".apkg", ".colpkg", ".txt")
_MADE_HERE = re.compile(r"[\da-f]{13,}")


def upgrade() -> None:
    for name in ("new_per_day", "reviews_per_day"):
        op.add_column("decks", sa.Column(name, sa.Integer(), nullable=True))
    op.create_table(
        "anki_types",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("anki_id", sa.Integer(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.Column("media", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_anki_types")),
    )
    op.create_table(
        "anki_notes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("guid", sa.Text(), nullable=False),
        sa.Column("anki_id", sa.Integer(), nullable=False),
        sa.Column("type_id", sa.Integer(), nullable=False),
        sa.Column("modified_at", sa.Integer(), nullable=False),
        sa.Column("tags", sa.Text(), nullable=False),
        sa.Column("fields", sa.Text(), nullable=False),
        sa.Column("media", sa.Text(), nullable=False),
        _refers("anki_notes", "type_id", "anki_types"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_anki_notes")),
        sa.UniqueConstraint("guid", name=op.f("uq_anki_notes_guid")),
    )
    links = op.create_table(
        "anki_links",
        sa.Column("note_id", sa.Integer(), nullable=False),
        sa.Column("original_id", sa.Integer(), nullable=True),
        sa.Column("front_sum", sa.Integer(), nullable=True),
        sa.Column("back_sum", sa.Integer(), nullable=True),
        sa.Column("type", sa.Text(), nullable=True),
        sa.Column("tags", sa.Text(), nullable=True),
        _refers("anki_links", "note_id", "notes"),
        _refers("anki_links", "original_id", "anki_notes"),
        sa.PrimaryKeyConstraint("note_id", name=op.f("pk_anki_links")),
    )
    op.create_index("links_by_original", "anki_links", ["original_id"])
    op.create_table(
        "anki_cards",
        sa.Column("card_id", sa.Integer(), nullable=False),
        sa.Column("anki_id", sa.Integer(), nullable=False),
        sa.Column("ordinal", sa.Integer(), nullable=False),
        sa.Column("modified_at", sa.Integer(), nullable=False),
        sa.Column("deck", sa.Text(), nullable=False),
        sa.Column("deck_id", sa.Integer(), nullable=False),
        sa.Column("suspended", sa.Boolean(), nullable=False),
        sa.Column("unaskable", sa.Boolean(), nullable=False),
        sa.Column("flag", sa.Integer(), nullable=False),
        sa.Column("due", sa.Integer(), nullable=True),
        sa.Column("last_at", sa.Integer(), nullable=False),
        _refers("anki_cards", "card_id", "cards"),
        _refers("anki_cards", "deck_id", "decks"),
        sa.PrimaryKeyConstraint("card_id", name=op.f("pk_anki_cards")),
    )
    op.create_table(
        "anki_limits",
        sa.Column("deck_id", sa.Integer(), nullable=False),
        sa.Column("new_per_day", sa.Integer(), nullable=True),
        sa.Column("reviews_per_day", sa.Integer(), nullable=True),
        _refers("anki_limits", "deck_id", "decks"),
        sa.PrimaryKeyConstraint("deck_id", name=op.f("pk_anki_limits")),
    )
    op.bulk_insert(links, [{"note_id": note_id} for note_id in _with_ankis_guids()])


def _refers(table: str, column: str, other: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{other}.id"], name=op.f(f"fk_{table}_{column}"))


def _with_ankis_guids() -> list[int]:
    """The notes that Anki's files brought until now, whose types and fields were not kept."""
    notes = op.get_bind().exec_driver_sql("SELECT id, guid, source FROM notes")
    return [
        note_id
        for note_id, guid, source in notes
        if source.lower().endswith(_FROM_ANKI) and not _MADE_HERE.fullmatch(guid)
    ]
