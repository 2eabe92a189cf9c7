"""A value on the way to the answers, which a step asks for and the problem does not."""

from collections.abc import Sequence
from dataclasses import dataclass

from studyknn.questions import text
from studyknn.questions.precision import cut_or_rounded, reached
from studyknn.questions.problem import Part
from studyknn.questions.rounding import Range, Working, as_list


@dataclass(frozen=True)
class _Interim(Part):
    @property
    def shown(self) -> str:
        """With places to spare, as the next step takes it."""
        return text.fine_list(as_list(self.value), self.spare)

    @property
    def is_exact(self) -> bool:
        return all(text.fine(each, self.spare) == text.exact(each) for each in as_list(self.value))

    @property
    def right_ranges(self) -> Sequence[Range]:
        """Wherever rounded work can end. Worked out late, as most steps are never marked."""
        if self.right:
            return self.right
        reach = reached(self, [Working(route, {}) for route in self.routes], {})
        return [cut_or_rounded(each, self.places) for each in reach]


def interim(part: Part, answer: Part) -> Part:
    """The part, asked to the places to which the settled answer is worked.

    Its routes start from the givens. A slip that happens to give the right value is dropped.
    """
    return _Interim(
        part.name,
        part.label,
        part.value,
        part.form.with_places(answer.working_places),
        [each for each in part.mistakes if not part.form.confusable(each.value, part.value)],
        part.routes,
        working_places=answer.working_places,
    )
