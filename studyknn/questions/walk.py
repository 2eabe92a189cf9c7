"""A question taken one step at a time: where the student is, and how each step is marked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from studyknn.questions import step_arithmetic
from studyknn.questions.marking import ROUNDED_TOO_EARLY, Mark, Verdict, mark
from studyknn.questions.problem import USUAL_PLACES, Part, Problem

_TOO_ROUGH = Mark(Verdict.UNREADABLE, "Rounding has moved this too far: use every place shown.")


class StepTry(NamedTuple):
    step: int  # its place in the working, from 0
    typed: str
    mark: Mark

    @property
    def is_right(self) -> bool:
        return self.mark.verdict is Verdict.CORRECT


@dataclass(frozen=True)
class Walk:
    start: int  # the steps before this one were done for the student
    at: int  # the step that is being asked; past the end once the last is done
    tries: tuple[StepTry, ...] = ()

    def tries_at(self, step: int) -> list[StepTry]:
        return [each for each in self.tries if each.step == step]

    def got_right(self, step: int) -> bool:
        return any(each.is_right for each in self.tries_at(step))

    def moved_on(self, problem: Problem) -> "Walk":
        later = (at for at in problem.steps_to_ask if at > self.at)
        return replace(self, at=next(later, len(problem.steps)))

    def after(self, problem: Problem, tried: StepTry, most_tries: int) -> "Walk":
        """On to the next step, unless this one was missed and may be tried again."""
        walk = replace(self, tries=(*self.tries, tried))
        out_of_tries = len(walk.tries_at(self.at)) >= most_tries
        if tried.is_right or out_of_tries or step_part(problem, self.at).form.two_way:
            return walk.moved_on(problem)
        return walk

    def marked(self, problem: Problem, typed: str) -> StepTry:
        own = {each.step: each.typed for each in self.tries if each.is_right}
        return StepTry(self.at, typed, mark_step(problem, self.at, typed, own))


def step_part(problem: Problem, step: int) -> Part:
    """What a step asks for: one of the question's own parts, or a value on the way to one."""
    for part in problem.parts:
        if problem.step_of(part.name) == step:
            return part
    on_the_way = problem.working[step].part
    assert on_the_way is not None
    return replace(on_the_way, label=problem.working[step].find)


def mark_step(problem: Problem, step: int, typed: str, own: Mapping[int, str]) -> Mark:
    """`own` is what was rightly typed at earlier steps, which this one may carry on from."""
    part = step_part(problem, step)
    shown = step_arithmetic.routes(problem.working[step].how) if part.form.places else []
    if part.name not in problem.answers:
        part = replace(part, routes=[*part.routes, *shown])
    found = _mark_after_earlier_steps(problem, step, part, typed, own)
    if found.verdict is Verdict.WRONG and found.mistake in ("", ROUNDED_TOO_EARLY):
        # An earlier step may have asked for fewer places than this one needs.
        rough = replace(part, routes=shown, working_places=USUAL_PLACES, mistakes=())
        if _mark_after_earlier_steps(problem, step, rough, typed, own).verdict is not Verdict.WRONG:
            return _TOO_ROUGH
    return found


def _mark_after_earlier_steps(
    problem: Problem, step: int, part: Part, typed: str, own: Mapping[int, str]
) -> Mark:
    # Plain values all share one name, by which no route can ask for them.
    earlier = {step_part(problem, at).name: at for at in problem.steps_to_ask if at < step}
    earlier.pop(part.name, None)
    parts = [*(step_part(problem, at) for at in earlier.values()), part]
    parts += [each for each in problem.parts if each.name not in {part.name, *earlier}]
    texts = {name: own[at] for name, at in earlier.items() if at in own}
    return mark(replace(problem, parts=parts), texts | {part.name: typed})[part.name]
