"""A question asked one step at a time, in a walk or at the end of a lesson's example."""

import pytest

from studyknn.model.cards import Level, Rating
from studyknn.questions.exercise import STEP, Exercise
from studyknn.questions.registry import KINDS
from studyknn.questions.walk import step_part


def line():
    """Means 2.5 and 5; sums 5 and 11; slope 2.2 and intercept −0.5."""
    return Exercise(KINDS["least-squares"].from_typed("x=1,2,3,4 y=2,3,7,8"), Level.EASY)


def typing(exercise, *texts):
    for text in texts:
        exercise = exercise.after_try({STEP: text}, most_tries=2)
    return exercise


def test_a_faded_question_asks_its_last_steps():
    exercise = line().faded()
    assert step_part(exercise.problem, exercise.walk.at).label == "Σ dx·dy"
    done = typing(exercise, "11", "11/5", "-0.5")
    assert (done.rating, done.attempt.hinted, done.attempt.credit) == (Rating.HARD, True, None)
    assert done.attempt.typed == [{"slope": "11/5", "intercept": "-0.5"}]


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_can_be_faded_and_finished(name):
    exercise = Exercise(KINDS[name].from_example(), Level.EASY).faded()
    problem = exercise.problem
    if not problem.steps_to_ask:
        assert exercise.hinted
        assert exercise.walk is None
        return
    asked = [at for at in problem.steps_to_ask if at >= exercise.walk.start]
    assert 1 <= len(asked) <= 3
    assert typing(exercise, *(step_part(problem, at).shown for at in asked)).rating is Rating.HARD
