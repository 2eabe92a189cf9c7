"""Hints, walks and the marked question, on the real screens."""

import re
from random import Random

import pytest

from benchmarks.wrong_answers import marked_screens
from studyknn.model.cards import Level, Rating
from studyknn.model.notes import Content, NoteType
from studyknn.questions.exercise import Exercise
from studyknn.questions.registry import KINDS
from studyknn.services.study.cram import start_cram
from studyknn.services.study.quiz import quiz_on
from studyknn.services.study.review import start_review
from studyknn.tui.base import places
from tests.support import add
from tests.tui.support import using

DOUBLED = Content(
    "What is twice the square of {{a}}?",
    "a = 3..3\nsquare = a^2\nanswer = 2 * square",
    NoteType.SKILL,
    kind="formula",
)


def line_quiz(collection):
    kind = KINDS["least-squares"]
    quiz = quiz_on(collection, [kind], Level.EASY, Random(0))
    quiz.source.prepared = lambda _: Exercise(kind.from_typed("x=1,2,3,4 y=2,3,7,8"), Level.EASY)
    return places.Quiz(quiz)


def in_view(text, screen):
    """Each word, in order, since a step may wrap beside the data."""
    words = iter(re.sub("[│▁-█]", " ", screen).split())
    return all(word in words for word in text.split())


async def test_hints_add_a_step_at_a_time_and_keep_what_is_typed(collection):
    async with using(collection, line_quiz(collection)) as user:
        await user.type("7/3")
        await user.press("ctrl+t", "ctrl+t")
        assert "Hint Means of x and y" in user.words
        assert "2.5, 5" not in user.words
        await user.press("f2")
        assert "Means of x and y: 2.5, 5." in user.words
        await user.press(*["f2"] * 5)
        assert "More hints once this part is right" in user.text
        assert "2.2" not in user.text
        assert "7/3" in user.text


async def test_a_walk_asks_marks_and_explains_each_step(collection):
    async with using(collection, line_quiz(collection)) as user:
        await user.click("walk me through")
        assert "Step 1 of 6" in user.text
        await user.type("2.5 5\n")
        assert "✓ Means of x and y 2.5" in user.words
        await user.press("ctrl+t")
        await user.type("x\n")
        assert "This costs nothing" in user.words
        await user.press("ctrl+u")
        await user.type("6\n")
        assert "Try once more" in user.words
        await user.type("7\n")
        assert "✗ Σ dx² You gave 7. The answer is 5" in user.words
        await user.type("11\n")
        mistake = user.app.screen.session.exercise.problem.parts[0].mistakes[0]
        await user.type(f"{mistake.value:.3f}\n")
        assert mistake.advice in user.words
        await user.type("2.2\n-0.5\n")
        assert "Right, with help" in user.text
        await user.press("enter")
        assert "with help" in user.text


@pytest.mark.parametrize("start", [start_review, start_cram])
async def test_a_formula_card_is_walked_through_in_a_review_and_a_cram(collection, start):
    session = start(collection, add(collection, DOUBLED, "after"))
    async with using(collection, places.Study(session)) as user:
        while session.exercise is None:
            await user.press("space", "4")
        await user.press("ctrl+s", "f3")
        await user.type("9\n18\n")
        assert session.answers[-1].row.rating is Rating.HARD
        await user.press("enter")
        assert "Step" not in user.text


async def test_a_lesson_leaves_the_last_steps_of_an_example(collection):
    async with using(collection, places.Lesson("lines")) as user:
        while "Finish this one" not in user.text:
            await user.press("space")
        exercise = user.app.screen.session.exercise
        assert exercise.walk.at > 0
        assert in_view(exercise.problem.working[exercise.walk.at].method, user.text)
        assert "show this step" in user.text


@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=["small", "large"])
async def test_a_wrong_answer_keeps_the_question_and_the_step_in_view(collection, size):
    for exercise, screen in await marked_screens(collection, [*KINDS.values()], Level.HARD, size):
        problem = exercise.problem
        step = problem.working[exercise.missed_step]
        assert in_view(f"{problem.wording} You gave {step.sentence}", screen), screen


async def test_each_step_of_each_walk_is_in_view(collection):
    quiz = quiz_on(collection, [*KINDS.values()], Level.HARD, Random(1))
    async with using(collection, places.Quiz(quiz)) as user:
        screen = user.app.screen
        for _ in KINDS:
            await screen.action_walk()
            while not quiz.exercise.rating:
                await user.pilot.pause(0)
                step = quiz.exercise.problem.working[quiz.exercise.walk.at]
                assert in_view(step.method, user.text), user.text
                await screen.action_hint()
            await screen.next_card()


async def test_in_a_tall_window_the_fields_follow_the_data(collection):
    async with using(collection, line_quiz(collection), size=(160, 45)) as user:
        await user.settle()
        rows = user.text.splitlines()
        axis = next(at for at, row in enumerate(rows) if "└" in row)
        assert "Slope" in rows[axis + 4]
        assert "f1 help" in rows[-2]
        assert "8   ┊" in user.text
        await user.press("ctrl+g")
        assert "╰" in "".join(user.text.splitlines()[-8:])
