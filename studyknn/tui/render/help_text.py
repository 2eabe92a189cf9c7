"""An open question with the help that was asked for: a hint, or a walk through its steps."""

from rich.console import RenderableType
from rich.text import Text

from studyknn.questions.exercise import Exercise
from studyknn.questions.hints import Hint
from studyknn.questions.marking import Verdict
from studyknn.questions.problem import Problem
from studyknn.questions.walk import Walk, step_part
from studyknn.tui.render import problem_text
from studyknn.tui.render.so_far import SoFar
from studyknn.tui.render.step_text import Numbered
from studyknn.wording import one_line, printable


def question(exercise: Exercise) -> list[RenderableType]:
    problem, walk = exercise.problem, exercise.walk
    wording = problem_text.wording(problem)
    if walk:
        step = problem.working[walk.at]
        method = Text.assemble((f"{printable(step.find)}: ", "heading"), printable(step.method))
        asked = [Numbered(walk.at, method, tone="heading")]
        tones = {
            at: "good" if walk.got_right(at) else "bad.bold"
            for at in problem.steps_to_ask
            if at >= walk.start
        }
        return [SoFar(problem, wording, walk.at, answering=True, asked=asked, tones=tones)]
    if exercise.hint and exercise.hint.done:
        return [SoFar(problem, wording, exercise.hint.done, answering=True)]
    return problem_text.question(problem)


def hint(given: Hint) -> Text:
    return Text.assemble(("Hint  ", "heading"), printable(given.text))


def progress(exercise: Exercise) -> str:
    """For the sheet's border."""
    problem, given = exercise.problem, exercise.hint
    if exercise.walk:
        return f"Step {exercise.walk.at + 1} of {problem.steps_to_ask[-1] + 1}"
    if given is None or not problem.steps_to_ask:
        return ""
    if not given.is_last:
        return "^t gives the next hint"
    if given.step == problem.steps_to_ask[-1]:
        return "That is the last hint"
    return "More hints once this part is right"


def last_step(problem: Problem, walk: Walk) -> Text:
    """How the step that has just been tried or passed went."""
    if tries := walk.tries_at(walk.at):
        return Text.assemble((printable(tries[-1].mark.feedback), "hard"), " Try once more.")
    passed = [at for at in problem.steps_to_ask if walk.start <= at < walk.at]
    if not passed or not (tries := walk.tries_at(passed[-1])):
        return Text()
    part, mark = step_part(problem, passed[-1]), tries[-1].mark
    line = Text.assemble(problem_text.SIGNS[mark.verdict], f" {one_line(part.label)}  ")
    if mark.verdict is Verdict.CORRECT:
        return line.append(printable(part.shown), "bold")
    line.append(problem_text.correction(part, tries[-1].typed))
    return line.append(f" {printable(mark.feedback)}" if mark.mistake else "", "hard")
