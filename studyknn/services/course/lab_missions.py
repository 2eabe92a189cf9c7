"""The lab's missions that go with a lesson."""

from studyknn.figures.lab.mission_list import Listed, missions
from studyknn.model.lessons import Lesson, Milestone
from studyknn.services.collection import Collection
from studyknn.services.course import milestones


def missions_of(collection: Collection, lesson: Lesson) -> dict[Listed, bool]:
    """Whether each is won. Those that are not come first."""
    won = milestones.reached(collection, Milestone.MISSION_WON)
    own = [each for each in missions() if each.lesson == lesson.name]
    return {each: each.name in won for each in sorted(own, key=lambda each: each.name in won)}
