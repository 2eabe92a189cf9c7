"""Between table rows and model types."""

from collections.abc import Sequence
from typing import Any

from studyknn.model.cards import Level, Schedule, State
from studyknn.model.notes import Content, NoteType
from studyknn.storage.tables import notes

CONTENT_COLUMNS = [notes.c[name] for name in Content._fields]

_NOTE_TYPES = {each.value: each for each in NoteType}
_STATES = list(State)


def to_content(values: Sequence[Any]) -> Content:
    front, back, note_type, tags, kind = values
    return Content(front, back, _NOTE_TYPES[note_type], tuple(tags.split()), kind)


def from_content(content: Content) -> tuple[str, ...]:
    front, back, note_type, tags, kind = content
    return front, back, str(note_type), " ".join(tags), kind


def to_schedule(values: Sequence[Any]) -> Schedule:
    state, *middle, level = values
    return Schedule._make((_STATES[state], *middle, level and Level(level)))
