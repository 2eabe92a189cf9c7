"""Values on the way to an answer, as parts that guided work can mark."""

from collections.abc import Sequence
from dataclasses import replace

from studyknn.questions.numeric import Numbers
from studyknn.questions.problem import Mistake, Part
from studyknn.wording import counted


class WholeNumbers(Numbers):
    """Counts, of which it would be odd to ask for decimal places."""

    @property
    def expects(self) -> str:
        return counted(self._count, "whole number")


def counts(name: str, label: str, values: Sequence[int], mistakes: Sequence[Mistake] = ()) -> Part:
    return Part(name, label, list(values), WholeNumbers(values), mistakes)


def worked_for(answer: Part, part: Part) -> Part:
    """The part, asking for the places that the work towards this answer must keep."""
    places = answer.working_places
    return replace(part, form=part.form.with_places(places), working_places=places)
