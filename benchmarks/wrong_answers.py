"""Prints each kind's screen after a wrong answer.

`python -m benchmarks.wrong_answers 80x24 normal [KIND ...]`
"""

import asyncio
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from studyknn.model.cards import Level
from studyknn.questions.marking import Verdict, mark
from studyknn.questions.numeric import Count
from studyknn.questions.registry import KINDS
from studyknn.questions.rounding import as_list
from studyknn.services.opening import open_collection
from studyknn.services.study.quiz import quiz_on
from studyknn.services.study.session import Phase
from studyknn.tui.app import StudyApp
from studyknn.tui.base import places


def wrong_answer(problem):
    """Each part with a known mistake has it, and each other number is far out."""
    typed = {}
    for part in problem.parts:
        texts = [part.form.show(each.value) for each in part.mistakes]
        if part.form.places is not None or isinstance(part.form, Count):
            texts.append(", ".join(str(round(3 * abs(each) + 7)) for each in as_list(part.value)))
        texts += ["yes", "no", "A", "B", "C", "x1", "x2", "1", "2"]
        marks = ((text, mark(problem, typed | {part.name: text})[part.name]) for text in texts)
        wrong = (text for text, found in marks if found.verdict is Verdict.WRONG)
        typed[part.name] = next(wrong, part.shown)
    return typed


async def marked_screens(collection, kinds, level, size):
    """The quiz's screen for each kind, once its tries are used up."""
    quiz = quiz_on(collection, kinds, level, Random(1))
    quiz.policy = quiz.policy._replace(tries=1)
    app, found = StudyApp(collection, places.Quiz(quiz)), []
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        screen = app.screen
        for _ in kinds:
            await screen.submit(wrong_answer(quiz.exercise.problem))
            await pilot.pause(0)
            await pilot.pause(0)
            assert quiz.phase is Phase.MARKED, quiz.exercise
            assert not app.faults, app.faults
            text = "\n".join(row.text for row in screen._compositor.render_strips())
            found.append((quiz.exercise, text))
            await screen.next_card()
    return found


async def main(size, level, *names):
    kinds, size = [KINDS[name] for name in names or KINDS], tuple(map(int, size.split("x")))
    with TemporaryDirectory() as folder, open_collection(Path(folder) / "c.db") as collection:
        for _, text in await marked_screens(collection, kinds, Level(level), size):
            print(text, end="\n\n")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
