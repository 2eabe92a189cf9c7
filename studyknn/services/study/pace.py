"""How long the student takes over a card."""

from studyknn.model.days import Day
from studyknn.scheduling.limits import Pace
from studyknn.storage import attempts as attempt_store
from studyknn.storage import totals as total_store
from studyknn.storage.database import Connection

_PACE_DAYS = 30


def measured_pace(connection: Connection, today: Day) -> Pace:
    since = today - _PACE_DAYS
    recent = total_store.between(connection, None, since, today)
    if recent.practice:
        # A mock exam's cards are all choice cards, which take far longer than a review's mix.
        slow = attempt_store.practice_at_choices(connection, since, today)
        recent = recent._replace(
            reviews=recent.reviews - slow.reviews, duration=recent.duration - slow.duration
        )
    return Pace.measured(recent)
