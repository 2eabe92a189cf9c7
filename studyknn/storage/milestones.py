"""What has been reached in the course."""

from sqlalchemy import Connection, insert, select

from studyknn.model.lessons import Milestone
from studyknn.storage.tables import milestones


def add(connection: Connection, milestone: Milestone, name: str, now: int) -> None:
    """The first time is the one that is kept."""
    row = {"milestone": milestone, "name": name, "at": now}
    connection.execute(insert(milestones).prefix_with("OR IGNORE"), row)


def names(connection: Connection, milestone: Milestone) -> set[str]:
    query = select(milestones.c.name).where(milestones.c.milestone == milestone)
    return set(connection.scalars(query))
