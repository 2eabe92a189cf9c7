"""One student at one choice question. There is one try, and it sets the grade."""

from dataclasses import dataclass, replace

from studyknn.model.cards import Level, Rating
from studyknn.model.log import Attempt
from studyknn.questions.choice import PART, ChoiceQuestion, Picked, written


@dataclass(frozen=True)
class ChoiceExercise:
    question: ChoiceQuestion
    picked: Picked | None = None  # None until it is answered, and if it is given up
    rating: Rating | None = None  # set once the question is over
    hinted: bool = False  # its lesson was looked up first

    @classmethod
    def from_attempt(cls, attempt: Attempt) -> "ChoiceExercise":
        """As it was asked and answered."""
        from studyknn.questions.choice_reader import read

        asked = cls(ChoiceQuestion.from_json(attempt.givens), hinted=attempt.hinted)
        if not attempt.typed:
            return asked.given_up()
        return asked.answered(read(asked.question, attempt.typed[-1][PART]))

    @property
    def attempt(self) -> Attempt:
        givens = self.question.as_json()
        if self.picked is None:
            return Attempt(Level.NORMAL, givens, [], [], self.hinted, 0.0)
        typed = {PART: written(self.picked)}
        mistakes = self.question.mistakes(self.picked)
        credit = None if self.hinted else self.question.credit(self.picked)
        return Attempt(Level.NORMAL, givens, [typed], mistakes, self.hinted, credit)

    def helped(self) -> "ChoiceExercise":
        return replace(self, hinted=True)

    def answered(self, picked: Picked) -> "ChoiceExercise":
        if_right = Rating.HARD if self.hinted else Rating.GOOD
        rating = if_right if picked == self.question.right else Rating.AGAIN
        return replace(self, picked=picked, rating=rating)

    def given_up(self) -> "ChoiceExercise":
        return replace(self, rating=Rating.AGAIN)
