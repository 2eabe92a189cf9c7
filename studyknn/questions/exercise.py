"""One student working one question: tries, help, giving up, and the grade that results."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from studyknn.model.cards import Level, Rating
from studyknn.model.errors import UserError
from studyknn.model.log import Attempt
from studyknn.questions.hints import Hint, next_hint
from studyknn.questions.kind import Kind
from studyknn.questions.marking import Mark, Verdict, mark
from studyknn.questions.problem import Problem
from studyknn.questions.walk import StepTry, Walk

STEP = "step"  # the name of the one field of a walk
_MOST_FADED_STEPS = 3


@dataclass(frozen=True)
class Exercise:
    givens: Kind
    level: Level
    tries: tuple[Mapping[str, str], ...] = ()
    marks: Mapping[str, Mark] = field(default_factory=dict)  # of the last try
    unreadable: Mapping[str, str] = field(default_factory=dict)  # why, for each such part
    mistakes: tuple[str, ...] = ()
    hinted: bool = False  # or helped in any other way
    hint: Hint | None = None  # the latest
    walk: Walk | None = None  # once it is being asked a step at a time
    rating: Rating | None = None  # set once the question is over
    credit: float | None = 0.0  # the share of the parts that the first try earned, if unaided

    @property
    def problem(self) -> Problem:
        return self.givens.problem()

    @property
    def attempt(self) -> Attempt:
        givens = self.givens.as_json()
        tries, mistakes = list(self.tries), list(self.mistakes)
        return Attempt(self.level, givens, tries, mistakes, self.hinted, self.credit)

    @property
    def can_be_walked(self) -> bool:
        return self.walk is None and len(self.problem.steps_to_ask) > 1

    @property
    def missed_step(self) -> int | None:
        """The step that finds the first part that was not right, or at which a walk was left."""
        missed = [name for name, each in self.marks.items() if each.verdict is not Verdict.CORRECT]
        walk = self.walk
        if walk is None:
            return self.problem.step_for(missed)
        steps = [at for at in self.problem.part_steps.values() if walk.start <= at < walk.at]
        steps += [walk.at] if walk.at < len(self.problem.steps) else []
        return next((at for at in steps if not walk.got_right(at)), None)

    def helped(self) -> "Exercise":
        return replace(self, hinted=True)

    def with_hint(self, typed: Mapping[str, str] | None = None) -> "Exercise":
        """In a walk the method is in view already, so the step is worked out instead."""
        if self.walk:
            return self._walked_to(self.walk.moved_on(self.problem))
        known = max((each.step + 1 for each in self._right_so_far(typed)), default=0)
        return replace(self, hinted=True, hint=next_hint(self.givens, self.hint, known))

    def walked(self, typed: Mapping[str, str] | None = None) -> "Exercise":
        """From the first step that the student has neither got past nor been shown."""
        if not self.can_be_walked:
            raise UserError("This question has no steps to walk through.")
        right = self._right_so_far(typed)
        done = max([self.hint.done if self.hint else 0, *(each.step + 1 for each in right)])
        start = next(at for at in self.problem.steps_to_ask if at >= done)
        return replace(self, hinted=True, unreadable={}, walk=Walk(start, start, right))

    def faded(self) -> "Exercise":
        """The first steps are done for the student, and the last are asked one at a time."""
        steps = self.problem.steps_to_ask
        if not steps:
            return self.helped()
        start = steps[-min(max(1, len(steps) // 2), _MOST_FADED_STEPS)]
        return replace(self, hinted=True, walk=Walk(start, start))

    def given_up(self) -> "Exercise":
        if self.walk:
            return replace(self._with_walk_handed_in(), rating=Rating.AGAIN)
        return replace(self, rating=Rating.AGAIN)

    def after_try(self, typed: Mapping[str, str], most_tries: int) -> "Exercise":
        """A try with an unreadable part counts for nothing, and nor does one typed before."""
        if self.walk:
            return self._after_step(self.walk, typed.get(STEP, ""), most_tries)
        parts = self.problem.parts
        marks = mark(self.problem, {part.name: typed.get(part.name, "") for part in parts})
        unreadable = {
            name: m.feedback for name, m in marks.items() if m.verdict is Verdict.UNREADABLE
        }
        if unreadable or typed in self.tries:
            return replace(self, unreadable=unreadable)
        return self._tried(typed, marks, most_tries)

    def handed_in(self, typed: Mapping[str, str]) -> "Exercise":
        """One last try, as in an exam. A part that is left out or unreadable is not right."""
        if not typed:
            return self.given_up()
        return self._tried(typed, mark(self.problem, typed), most_tries=1)

    def _right_so_far(self, typed: Mapping[str, str] | None) -> tuple[StepTry, ...]:
        """The parts, from the first on, that are right as they stand. Never the last."""
        if not self.problem.steps_to_ask:
            return ()
        typed = typed or (self.tries[-1] if self.tries else {})
        marks, right = mark(self.problem, typed), []
        for name, at in list(self.problem.part_steps.items())[:-1]:
            if name not in marks or marks[name].verdict is not Verdict.CORRECT:
                break
            right.append(StepTry(at, typed[name], marks[name]))
        return tuple(right)

    def _after_step(self, walk: Walk, typed: str, most_tries: int) -> "Exercise":
        tried = walk.marked(self.problem, typed)
        if tried.mark.verdict is Verdict.UNREADABLE:
            return replace(self, unreadable={STEP: tried.mark.feedback})
        if tried in walk.tries:
            return replace(self, unreadable={})
        return self._walked_to(walk.after(self.problem, tried, most_tries))

    def _walked_to(self, walk: Walk) -> "Exercise":
        """Only the question's own parts decide the grade: a hint would have shown the others."""
        exercise = replace(self, walk=walk, unreadable={})
        if walk.at < len(self.problem.steps):
            return exercise
        asked = [at for at in self.problem.part_steps.values() if at >= walk.start]
        rating = Rating.HARD if all(map(walk.got_right, asked)) else Rating.AGAIN
        credit = self.credit if self.tries else None
        return replace(exercise._with_walk_handed_in(), rating=rating, credit=credit)

    def _with_walk_handed_in(self) -> "Exercise":
        """What was typed for the parts is kept as ordinary tries: the first, and then the last."""
        assert self.walk is not None
        first: dict[str, str] = {}
        last: dict[str, StepTry] = {}
        for name, at in self.problem.part_steps.items():
            if tries := self.walk.tries_at(at):
                first[name], last[name] = tries[0].typed, tries[-1]
        typed = list(self.tries)
        for each in (first, {name: tried.typed for name, tried in last.items()}):
            if each and [each] != typed[-1:]:
                typed.append(each)
        named = (each.mark.mistake for each in self.walk.tries if each.mark.mistake)
        return replace(
            self,
            tries=tuple(typed),
            marks={name: tried.mark for name, tried in last.items()} if last else self.marks,
            mistakes=tuple(dict.fromkeys([*self.mistakes, *named])),
        )

    def _tried(
        self, typed: Mapping[str, str], marks: Mapping[str, Mark], most_tries: int
    ) -> "Exercise":
        tries = (*self.tries, dict(typed))
        mistakes = [*self.mistakes, *(each.mistake for each in marks.values() if each.mistake)]
        right = {name for name, each in marks.items() if each.verdict is Verdict.CORRECT}
        missed = [part for part in self.problem.parts if part.name not in right]
        rating = None
        if not missed:
            rating = Rating.HARD if self.hinted or self.tries else Rating.GOOD
        elif len(tries) >= most_tries or any(part.form.two_way for part in missed):
            rating = Rating.AGAIN
        credit = self.credit
        if not self.tries:
            earned = sum(
                each.verdict in (Verdict.CORRECT, Verdict.CARRIED) for each in marks.values()
            )
            credit = None if self.hinted else earned / len(self.problem.parts)
        return replace(
            self,
            credit=credit,
            tries=tries,
            marks=marks,
            unreadable={},
            mistakes=tuple(dict.fromkeys(mistakes)),
            rating=rating,
        )
