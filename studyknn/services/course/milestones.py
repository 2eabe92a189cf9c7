"""Remembers the lessons that were opened and done, and the missions that were won."""

from studyknn.model.lessons import Milestone
from studyknn.services.collection import Collection
from studyknn.storage import milestones as milestone_store


def reach(collection: Collection, milestone: Milestone, name: str) -> None:
    """A read-only collection remembers nothing."""
    if collection.database.writable and name not in reached(collection, milestone):
        with collection.database.write() as connection:
            milestone_store.add(connection, milestone, name, collection.clock.now())


def reached(collection: Collection, milestone: Milestone) -> set[str]:
    with collection.database.read() as connection:
        return milestone_store.names(connection, milestone)
