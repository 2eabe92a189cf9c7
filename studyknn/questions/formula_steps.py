"""The working of a formula card: each value that its answer is built from is a step."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from studyknn.questions import text
from studyknn.questions.expression import tidy
from studyknn.questions.problem import Part, Step, number
from studyknn.questions.rounding import Route
from studyknn.questions.step_values import worked_for

_NAME = re.compile(r"[^\W\d]\w*")
_CONSTANT = re.compile(r"-?[\d.]+(?:e[-+]?\d+)?")
_LONGEST_FIND = 26


class Line(NamedTuple):
    name: str
    source: str | None  # None for a value that is drawn
    value: Any


def shown(value: Any, extra: int = 4) -> str:
    return text.vector(value) if isinstance(value, list) else text.fine(value, extra)


def steps(
    lines: Sequence[Line],
    in_prompt: Collection[str],
    answer: Part,
    route_to: Callable[[str], Route],
) -> list[Step]:
    """A card may draw its answer and show what follows from it, as in "What is √{{square}}?".

    So only what follows from the question is asked for or put in a method. The rest comes last.
    """
    card = _Card(lines, in_prompt)
    last = card.lines["answer"]
    # After `answer = d`, a step for d would be the answer already.
    if last.source in card.worked_out:
        last = card.lines[last.source]
    asked, extra, found = card.leading_to(last), answer.spare + 2, []
    for line in asked:
        find = line.name[:_LONGEST_FIND]
        part = worked_for(answer, number(line.name, find, line.value, (), route_to(line.name)))
        how, method = card.wording(line, extra)
        found.append(Step(find, part, how, spare=extra, reused=True, method=method))
    how, method = card.wording(last, extra)
    found.append(Step("Answer", answer, how, method=method))
    seen = {"answer", last.name, *(line.name for line in asked)}
    seen |= {each.name for line in [*asked, last] for each in card.inputs(line) if not each.source}
    if rest := [
        _stated(line, extra) for line in lines if line.name not in seen and _is_worked(line)
    ]:
        drawn = [_stated(each, extra) for each in lines if not each.source]
        found.append(Step("Behind the question", None, "; ".join(drawn + rest) + "."))
    return found


def _is_worked(line: Line) -> bool:
    return line.source is not None and not _CONSTANT.fullmatch(line.source)


def _stated(line: Line, extra: int) -> str:
    source = f"{line.source} = " if _is_worked(line) else ""
    return f"{line.name} = {source}{shown(line.value, extra)}"


class _Card:
    """Which of its values a student can know."""

    def __init__(self, lines: Sequence[Line], in_prompt: Collection[str]) -> None:
        self.lines = {line.name: line for line in lines}
        self.worked_out: set[str] = set()
        self._known = set(in_prompt)
        for line in lines:
            if line.name not in in_prompt and self._follows(line):
                self._known.add(line.name)
                if _is_worked(line):
                    self.worked_out.add(line.name)

    def inputs(self, line: Line) -> list[Line]:
        names = dict.fromkeys(_NAME.findall(tidy(line.source or "")))
        # A line can use only those above it: in `e = 2e`, the second is the constant.
        above = list(self.lines)[: list(self.lines).index(line.name)]
        return [self.lines[name] for name in names if name in above]

    def _follows(self, line: Line) -> bool:
        return bool(line.source) and all(each.name in self._known for each in self.inputs(line))

    def leading_to(self, last: Line) -> list[Line]:
        needed = {last.name}
        for line in reversed(self.lines.values()):
            if line.name in needed:
                needed |= {each.name for each in self.inputs(line)} & self.worked_out
        return [line for line in self.lines.values() if line.name in needed - {last.name}]

    def wording(self, line: Line, extra: int) -> tuple[str, str]:
        """How it is got, and the method."""
        values = ", ".join(
            f"{each.name} = {shown(each.value, extra)}" for each in self.inputs(line)
        )
        if not values:
            how, method = str(line.source), f"Work out {line.source}."
        else:
            how, method = f"with {values}, {line.source}", f"Work out {line.source}, with {values}."
        if not self._follows(line) or not _is_worked(line):
            method = "Work it out from what the question gives."
        return how, method
