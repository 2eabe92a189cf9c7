"""One student working one question: tries, hint, giving up, and the grade that results."""

from collections.abc import Mapping

from studyknn.model.cards import Level, Rating
from studyknn.model.log import Attempt
from studyknn.questions.kind import Kind
from studyknn.questions.marking import Mark, Verdict, mark


class Exercise:
    def __init__(self, givens: Kind, level: Level) -> None:
        self.givens = givens
        self.level = level
        self.problem = givens.problem()
        self.marks: dict[str, Mark] = {}
        self.rating: Rating | None = None  # set once the question is over
        self.hinted = False
        self._tries: list[Mapping[str, str]] = []
        self._mistakes: dict[str, None] = {}

    @property
    def on_second_try(self) -> bool:
        return self.rating is None and bool(self._tries)

    @property
    def attempt(self) -> Attempt:
        return Attempt(
            self.level, self.givens.as_json(), self._tries, list(self._mistakes), self.hinted
        )

    def hint(self) -> str:
        self.hinted = True
        return self.givens.hint

    def give_up(self) -> None:
        self.rating = Rating.AGAIN

    def submit(self, typed: Mapping[str, str]) -> dict[str, str]:
        """Mark a try. If parts are unreadable, returns why for each, and counts nothing."""
        marks = mark(
            self.problem, {part.name: typed.get(part.name, "") for part in self.problem.parts}
        )
        unreadable = {
            name: m.feedback for name, m in marks.items() if m.verdict is Verdict.UNREADABLE
        }
        if unreadable or dict(typed) in self._tries:  # Enter pressed twice is not a second try
            return unreadable
        self.marks = marks
        self._tries.append(dict(typed))
        self._mistakes |= dict.fromkeys(each.mistake for each in marks.values() if each.mistake)
        missed = [
            part for part in self.problem.parts if marks[part.name].verdict is not Verdict.CORRECT
        ]
        if not missed:
            self.rating = Rating.HARD if self.hinted or len(self._tries) > 1 else Rating.GOOD
        elif len(self._tries) > 1 or any(part.form.two_way for part in missed):
            self.rating = Rating.AGAIN
        return {}
