from pathlib import Path

from studyknn.model.transfer import no_progress
from studyknn.services import browsing, importing


def bring_in(collection, name, content=None, **options):
    """Import a file, writing it first if there is content, and accepting any guess."""
    file = Path(name)
    if content is not None:
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    (result,) = importing.import_all(
        collection, [file], importing.Options(**options), lambda _, notes: notes, no_progress
    )
    if isinstance(result, Exception):
        raise result
    return result


def own_cards(collection):
    return browsing.load(collection, browsing.find(collection, '-deck:"KNN course"'))


def sides(collection):
    return [card.content[:2] for card in own_cards(collection)]
