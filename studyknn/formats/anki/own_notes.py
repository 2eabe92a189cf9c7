"""Our notes as notes of the types that we give Anki."""

from collections.abc import Callable

from studyknn.formats.anki import spare_field
from studyknn.formats.anki.html_writer import to_html
from studyknn.model.anki import FIELD_SEPARATOR
from studyknn.model.notes import Content, NoteType


def fields(
    content: Content, figure_file: Callable[[str], str], stand_in: Callable[[Content], Content]
) -> list[str]:
    """`stand_in` gives a plain card for a drawn one, `figure_file` an image for a figure."""
    is_drawn = content.kind or content.type is NoteType.CHOICE
    shown = stand_in(content) if is_drawn else content
    front = to_html(shown.front, figure_file, deletions=shown.type is NoteType.CLOZE)
    back = to_html(shown.back, figure_file)
    sides = [side.replace(FIELD_SEPARATOR, "") for side in (front, back)]
    return [*sides, spare_field.written(content, front, back)]
