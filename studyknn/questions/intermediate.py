"""A value on the way to an answer, as a part that a step can ask for."""

from collections.abc import Sequence
from dataclasses import replace

from studyknn.questions.problem import USUAL_PLACES, Mistake, Part, count, number, numbers
from studyknn.questions.rounding import Route, as_list

_MOST_TYPED = 30


def intermediate(
    label: str,
    value: float | Sequence[float],
    mistakes: Sequence[Mistake] = (),
    *routes: Route,
    places: int = USUAL_PLACES,
) -> Part | list[float]:
    """Give routes only if rounded work leads to it: with none, a whole number is a count.

    A list that nobody would type stays a list, which costs nothing until it is shown.
    """
    values = as_list(value)
    if len(values) > _MOST_TYPED:
        return values
    if len(values) > 1:
        tidy = [float(f"{each:.13g}") for each in values]  # so that 3 is not 2.999…
        part = numbers(label, label, tidy, mistakes, *routes)
    else:
        mistakes = [each._replace(value=as_list(each.value)[0]) for each in mistakes]
        if not routes and values[0] == round(values[0]):
            part = count(label, label, values[0], mistakes)
        else:
            part = number(label, label, values[0], mistakes, *routes)
    if part.form.places is not None:
        part = replace(part, form=part.form.with_places(places), working_places=places)
    distinct = [each for each in mistakes if not part.form.confusable(each.value, part.value)]
    return replace(part, mistakes=distinct)
