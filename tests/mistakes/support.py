"""Short ways to miss a question."""

from random import Random

from studyknn.model.cards import Level
from studyknn.questions.registry import KINDS
from studyknn.services.study.cram import start_cram
from studyknn.services.study.quiz import quiz_on
from tests.support import right_answers


def ask(collection, kind="euclidean", level=Level.EASY, seed=2):
    quiz = quiz_on(collection, [KINDS[kind]], level, Random(seed))
    quiz.next()
    return quiz


def squared(session):
    """A Euclidean distance with its root left off."""
    return f"{session.exercise.problem.answers['distance'] ** 2:.0f}"


def forget_the_root(collection, **how):
    quiz = ask(collection, **how)
    quiz.submit({"distance": squared(quiz)})
    quiz.submit({"distance": "999"})
    return quiz


def give_up(collection, kind, **how):
    quiz = ask(collection, kind, **how)
    quiz.give_up()
    return quiz


def get_right(collection, **how):
    quiz = ask(collection, **how)
    quiz.submit(right_answers(quiz))
    return quiz


def slip(collection, kind):
    """Make a mistake that the marking names, and give up. None if the question has none."""
    quiz = ask(collection, kind, Level.NORMAL)
    for part in quiz.exercise.problem.parts:
        for mistake in part.mistakes:
            typed = right_answers(quiz) | {part.name: part.form.show(mistake.value)}
            if quiz.exercise.after_try(typed, 2).mistakes == (mistake.name,):
                quiz.submit(typed)
                if not quiz.answers:
                    quiz.give_up()
                return mistake
    return None


def miss_a_choice(collection, deck):
    cram = start_cram(collection, deck)
    cram.next()
    question = cram.choice.question
    cram.choose(frozenset({min(set(range(len(question.options))) - question.right)}))
    return cram
