"""The schedule that each of the four ratings leads to. All are shown, then one is saved."""

from random import Random

from studyknn.model.cards import Level, Rating, Schedule, State
from studyknn.model.days import MINUTE, Moment
from studyknn.model.settings import Settings
from studyknn.scheduling.fuzz import fuzzed
from studyknn.scheduling.memory import memory_model

UNPASSED_SKILL_DAYS = 3

_LEVEL_CHANGE = {Rating.AGAIN: -1, Rating.HARD: 0, Rating.GOOD: 1, Rating.EASY: 1}


def outcomes(
    before: Schedule, now: Moment, settings: Settings, *, seed: int, computed: bool = False
) -> dict[Rating, Schedule]:
    model = memory_model(settings.fsrs_parameters)
    # Seeded by card and answer count: showing a card again, or undoing, draws the same shift.
    draw = Random(seed * 100_003 + before.answers).random()
    day = now.day
    if before.last_day is not None and not before.answered_after(day):
        day = max(day, before.last_day)  # it was already tomorrow in another time zone
    results = {}
    shortest = 1
    for rating, memory in model.after(before, now.day, settings.desired_retention).items():
        after = before._replace(
            last_day=day,
            stability=memory.stability,
            difficulty=memory.difficulty,
            answers=before.answers + 1,
            lapses=before.lapses + (before.state is State.REVIEW and rating is Rating.AGAIN),
            level=before.level and before.level.moved(_LEVEL_CHANGE[rating]),
        )
        if step := _next_step(before, rating, settings, computed):
            state, index, minutes = step
            due_at = now.at + round(minutes * MINUTE)
            results[rating] = after._replace(state=state, step=index, due_at=due_at, due_day=None)
            continue
        if rating is not Rating.AGAIN and round(memory.interval) > before.interval:
            shortest = max(shortest, before.interval + 1)  # fuzz must not undo a real gain
        days = fuzzed(memory.interval, draw, shortest, _longest(after, settings))
        results[rating] = after._replace(
            state=State.REVIEW, step=0, due_at=None, due_day=day + days
        )
        if rating is not Rating.AGAIN:
            shortest = days + 1
    return results


def _longest(after: Schedule, settings: Settings) -> int:
    # Only a pass at the normal level lifts a skill to hard.
    if after.level in (Level.EASY, Level.NORMAL):
        return min(UNPASSED_SKILL_DAYS, settings.maximum_interval)
    return settings.maximum_interval


def _next_step(
    before: Schedule, rating: Rating, settings: Settings, computed: bool
) -> tuple[State, int, float] | None:
    """The state, step and minutes to wait; None when the card leaves for a later day."""
    learning = before.state in (State.NEW, State.LEARNING)
    state = State.LEARNING if learning else State.RELEARNING
    steps = settings.learning_steps if learning else settings.relearning_steps
    if computed:
        # A calculation done right needs no repeat today; a missed one always gets one.
        wait = min([*steps[:1], settings.learn_ahead_minutes])
        return (state, 0, wait) if rating is Rating.AGAIN else None
    if not steps:
        return None
    if rating is Rating.AGAIN:
        return state, 0, steps[0]
    if before.state is State.REVIEW or rating is Rating.EASY:
        return None
    step = min(before.step, len(steps) - 1)
    if rating is Rating.GOOD:
        return (state, step + 1, steps[step + 1]) if step + 1 < len(steps) else None
    if step > 0:
        return state, step, steps[step]
    return state, 0, (steps[0] + steps[1]) / 2 if len(steps) > 1 else steps[0] * 1.5
