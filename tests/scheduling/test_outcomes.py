from hypothesis import given
from hypothesis import strategies as st

from studyknn.model.cards import Level, Rating, Schedule, State
from studyknn.model.days import MINUTE, Moment
from studyknn.model.settings import Settings
from studyknn.scheduling.outcomes import outcomes

NOW = Moment(0, 1000, 0)
AGAIN, HARD, GOOD, EASY = Rating


def after(*ratings, start=None, settings=None, computed=False):
    schedule = start or Schedule()
    for rating in ratings:
        schedule = outcomes(schedule, NOW, settings or Settings(), seed=1, computed=computed)[
            rating
        ]
    return schedule


def reviewed(stability, elapsed, **more):
    return Schedule(State.REVIEW, 0, None, 1000, 1000 - elapsed, stability, 5, 3, **more)


def test_learning_steps_are_one_and_ten_minutes():
    assert [after(rating).due_at / MINUTE for rating in (AGAIN, HARD, GOOD)] == [1, 5.5, 10]
    assert after(GOOD, GOOD).state is after(EASY).state is State.REVIEW
    assert after(GOOD, AGAIN).due_at == MINUTE
    assert after(AGAIN, AGAIN).lapses == 0


def test_a_lapse_is_relearned_in_ten_minutes():
    lapsed = after(AGAIN, start=reviewed(20, 20))
    assert (lapsed.state, lapsed.due_at, lapsed.lapses) == (State.RELEARNING, 10 * MINUTE, 1)
    assert after(AGAIN, start=lapsed).lapses == 1
    assert after(GOOD, start=lapsed).state is State.REVIEW


def test_with_no_steps_every_answer_gives_a_day_or_more():
    none = Settings(learning_steps=(), relearning_steps=())
    assert all(after(rating, settings=none).interval >= 1 for rating in Rating)
    assert after(GOOD, start=after(GOOD), settings=none).state is State.REVIEW


@given(st.floats(0.01, 3000), st.integers(1, 400), st.integers(0, 999))
def test_better_ratings_give_longer_intervals_within_the_maximum(stability, elapsed, seed):
    found = outcomes(reviewed(stability, elapsed), NOW, Settings(maximum_interval=500), seed=seed)
    hard, good, easy = (found[rating].interval for rating in (HARD, GOOD, EASY))
    assert 1 <= hard <= good <= easy <= 500
    assert hard < good < easy or easy == 500


def test_fuzz_is_seeded_small_and_spreads_cards():
    results = [
        outcomes(reviewed(30, 30), NOW, Settings(), seed=seed)[GOOD] for seed in [*range(60), 0]
    ]
    intervals = [each.interval for each in results]
    assert intervals[0] == intervals[-1]
    assert len(set(intervals)) > 8
    assert all(abs(each / results[0].stability - 1) < 0.1 for each in intervals)


def test_a_skill_returns_within_three_days_until_passed_at_the_normal_level():
    passed_easy = after(EASY, start=Schedule(level=Level.EASY), computed=True)
    assert (passed_easy.level, passed_easy.interval) == (Level.NORMAL, 3)
    normal = reviewed(40, 3, level=Level.NORMAL)
    assert after(HARD, start=normal, computed=True).interval <= 3
    passed = after(GOOD, start=normal, computed=True)
    assert passed.level is Level.HARD
    assert passed.interval > 3
    missed = after(AGAIN, start=passed, computed=True, settings=Settings(relearning_steps=()))
    assert (missed.level, missed.state) == (Level.NORMAL, State.RELEARNING)
