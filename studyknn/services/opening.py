"""Opens a collection, with this release's course in it."""

from pathlib import Path

from studyknn.model.days import Clock
from studyknn.model.progress import Progress, no_progress
from studyknn.services.collection import Collection
from studyknn.services.course import bundled
from studyknn.storage.database import Database


def located(path: Path | None) -> Path:
    """The named collection, or the one in the user's data folder."""
    if path:
        return path.expanduser()
    from platformdirs import user_data_path

    return user_data_path("studyknn", appauthor=False) / "collection.db"


def open_collection(
    path: Path | None = None, clock: Clock | None = None, progress: Progress = no_progress
) -> Collection:
    """`progress` hears of a change of format, and of the backup before it."""
    collection = Collection(Database(located(path), progress), clock or Clock())
    try:
        bundled.update(collection.database, collection.clock.now())
    except BaseException:
        collection.close()
        raise
    return collection
