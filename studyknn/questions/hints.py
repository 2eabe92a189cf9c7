"""A question's hints, in order: the idea, the first step's method, that step done, and so on."""

from typing import NamedTuple

from studyknn.questions.kind import Kind


class Hint(NamedTuple):
    done: int  # how many steps are shown, worked out
    step: int | None  # the one that it tells how to do; None for the kind's general hint
    text: str
    is_last: bool


def next_hint(givens: Kind, last: Hint | None, known: int) -> Hint:
    """`known` steps lead to parts that the student has right.

    Hints stop at the method of the next part, so that none gives an answer away.
    """
    problem = givens.problem()
    steps = [at for at in problem.steps_to_ask if at >= known]
    if not steps or (last is None and not known):
        return Hint(0, None, givens.fitting_hint(), is_last=not steps)
    end = min(at for at in problem.part_steps.values() if at >= known)
    given = -1 if last is None or last.step is None else last.step
    at = next((at for at in steps if given < at <= end), end)
    step = problem.working[at]
    text = f"{step.find}: {step.method}" if step.method else f"Find this next: {step.find}."
    return Hint(at, at, text, is_last=at == end)
