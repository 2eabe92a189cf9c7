from pathlib import Path

from studyknn.model.progress import no_progress
from studyknn.services.cards import browsing
from studyknn.services.transfer import importing


def bring_in(collection, name, content=None, **options):
    """Import a file, writing it first if there is content, and accepting any guess."""
    file = Path(name)
    if content is not None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    (result,) = importing.import_all(
        collection, [file], importing.Options(**options), lambda _, notes: notes, no_progress
    )
    if isinstance(result, Exception):
        raise result
    return result


def bring_in_all(collection, *names):
    paths = list(map(Path, names))
    return list(
        importing.import_all(collection, paths, importing.Options(), lambda _, notes: notes)
    )


def counts(report):
    return report.added, report.updated, report.unchanged


def own_cards(collection):
    return browsing.load(collection, browsing.find(collection, '-deck:"KNN course"'))


def sides(collection):
    return [card.content[:2] for card in own_cards(collection)]
