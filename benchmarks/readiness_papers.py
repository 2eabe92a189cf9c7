"""The learners of `readiness`, in the program itself: its daily review, its page and its papers."""

import argparse
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.readiness import HEADER, NATURES, Learner, Trial, report
from studyknn.model.cards import Level, Rating
from studyknn.model.days import Clock
from studyknn.model.mock import PaperOptions
from studyknn.questions.choice import PART, written
from studyknn.services.mock import sitting
from studyknn.services.mock.blueprint import blueprint
from studyknn.services.mock.drawing import draw
from studyknn.services.opening import open_collection
from studyknn.services.progress import readiness
from studyknn.services.study.review import start_review
from studyknn.services.study.session import Phase

DAYS_BETWEEN_PAPERS = 4
FIRST_SEED = 100  # the range's least chance was chosen on lower ones


class Student:
    def __init__(self, nature, seed, path):
        self.random, self.seconds = Random(seed), 1_800_000_000
        self.collection = open_collection(path, Clock(lambda: self.seconds))
        self.collection.set("new_per_day", str(self.random.choice((20, 40, 60))))
        self.collection.set("skills_per_day", "15")
        topics = {item.card_id: item.topic for item in blueprint(self.collection).items}
        self.learner = Learner(nature, self.random, topics)

    def review(self):
        session = start_review(self.collection, None, self.random)
        while card := session.next():
            self.seconds += 60 if card.content.kind else 20
            if not session.grades_itself:
                session.reveal()
                session.grade(Rating.EASY)
                continue
            if not card.schedule.answers:
                self.learner.learn(card.id)  # from the cards before it
            if session.choice:
                session.choose(self._picked(card.id, session.choice.question))
            else:
                session.submit(
                    self._typed(card.id, session.exercise.givens, session.exercise.level)
                )
                if session.phase is Phase.ASKING:
                    session.give_up()
            self.learner.learn(card.id)
            if session.answers[-1].missed and card.schedule.state.in_steps:
                session.bury()  # two misses are enough for a day

    def mock(self):
        predicted = readiness.gather(self.collection).score
        paper = draw(self.collection, PaperOptions(seed=self.random.randrange(10**9)))
        exam = sitting.begin(self.collection, paper)
        for position, question in enumerate(paper.questions):
            exam.turn_to(position)
            exam.session.next()
            self.seconds += 30 * question.stored.marks
            card_id = question.stored.card_id
            if question.choice:
                exam.session.write({PART: written(self._picked(card_id, question.choice))})
            else:
                exam.session.write(self._typed(card_id, question.givens, Level.NORMAL))
        return Trial(predicted, sitting.hand_in(exam).score / paper.out_of)

    def sleep(self):
        self.seconds += 86_400 - self.seconds % 86_400 + 36_000
        self.learner.sleep()

    def _picked(self, card_id, question):
        if all(self.learner.attempt(card_id, Level.NORMAL, 1)):
            return question.right
        places = range(len(question.options))
        if question.single:
            return frozenset([self.random.choice(places)])
        return frozenset(at for at in places if self.random.random() < 0.5)

    def _typed(self, card_id, givens, level):
        """A part that is missed gets the answer to another question of the kind."""
        parts = givens.problem().parts
        other = {it.name: it.shown for it in givens.draw(self.random, level).problem().parts}
        rights = self.learner.attempt(card_id, level, len(parts))
        return {
            part.name: part.shown if right else other.get(part.name, "")
            for part, right in zip(parts, rights, strict=True)
        }


def trials(nature, seed, papers):
    with TemporaryDirectory() as folder:
        student = Student(nature, seed, Path(folder) / "collection.db")
        with student.collection:
            for _ in range(papers):
                for _ in range(DAYS_BETWEEN_PAPERS):
                    student.review()
                    student.sleep()
                yield student.mock()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=20, help="of each nature")
    parser.add_argument("--papers", type=int, default=4, help="that each sits")
    arguments = parser.parse_args()
    print(HEADER)
    for name, nature in NATURES.items():
        seeds = range(FIRST_SEED, FIRST_SEED + arguments.learners)
        report(name, [each for seed in seeds for each in trials(nature, seed, arguments.papers)])


if __name__ == "__main__":
    main()
