"""What each imported file held"""

import json
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    imported_files = op.create_table(
        "imported_files",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("decks", sa.JSON(), nullable=False),
        sa.Column("note_ids", sa.JSON(), nullable=False),
        sa.Column("dropped_ids", sa.JSON(), nullable=False),
        sa.Column("tagged_ids", sa.JSON(), nullable=False),
        sa.Column("aliases", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imported_files")),
    )
    # Until now a note knew only its file. The order of adding is the best guess at its place.
    held, tagged = defaultdict(list), defaultdict(list)
    for note_id, source, tags, imported in op.get_bind().exec_driver_sql(
        "SELECT id, source, tags, imported FROM notes WHERE source NOT IN ('', 'studyknn') "
        "ORDER BY id"
    ):
        held[source].append(note_id)
        if json.loads(imported)[3] if imported else tags:
            tagged[source].append(note_id)
    op.bulk_insert(
        imported_files,
        [
            {
                "path": path,
                "decks": [],
                "note_ids": note_ids,
                "dropped_ids": [],
                "tagged_ids": tagged[path],
                "aliases": {},
            }
            for path, note_ids in held.items()
        ],
    )
