"""Search reads each note as it is shown, without its markup and accents"""

import sqlalchemy as sa
from alembic import op

from studyknn.markup.searched import searched
from studyknn.model.notes import Content, NoteType

revision = "0010"
down_revision = "0009"

_REFILL = """
    UPDATE searchable SET text = searched(front, back, type = 'cloze')
    FROM notes
    WHERE notes.id = note_id AND typeof(front) = 'text' AND typeof(back) = 'text'
"""


def _searched(front: str, back: str, is_cloze: bool) -> str:
    return searched(Content(front, back, NoteType.CLOZE if is_cloze else NoteType.BASIC))


def upgrade() -> None:
    # The column is derived from the notes, so it is right to fill it as today's program would.
    connection = op.get_bind()
    connection.connection.create_function("searched", 3, _searched)
    connection.execute(sa.text(_REFILL))
