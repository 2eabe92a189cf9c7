"""The working of a p-norm, whether of a vector or of the differences between two."""

import math
from collections.abc import Mapping, Sequence

from studyknn.questions import by_hand, text
from studyknn.questions.grids import coordinate_table
from studyknn.questions.interim import interim
from studyknn.questions.problem import Mistake, Part, Step, number, numbers

Rows = Mapping[str, Sequence[float]]


def norm_steps(rows: Rows, p: float, answer: Part) -> list[Step]:
    """The last of the rows is what is measured: a alone, or a − b after a and b."""
    sizes = [abs(each) for each in list(rows.values())[-1]]
    first = _squaring(rows, answer) if p == 2 else _dropping_signs(rows, answer)
    if p == math.inf:
        method = "With p = ∞, only the largest size counts."
        return [first, Step(answer.label, answer, f"max{text.vector(sizes)}", method=method)]
    if p == 1:
        added = text.summed(sizes, answer.spare + 2)
        return [first, Step(answer.label, answer, added, method="Add up the sizes.")]
    return [first, *_sum_and_root(sizes, p, answer)]


def _squaring(rows: Rows, answer: Part) -> Step:
    *givens, values = rows.values()
    squares = [each**2 for each in values]
    mistakes = [
        Mistake("signs kept", [each * abs(each) for each in values], "No square is negative."),
        Mistake("signs kept", [-each * abs(each) for each in values], "No square is negative."),
        Mistake("not squared", [abs(each) for each in values], "Now square each one."),
        Mistake("not squared", values, "Now square each one."),
    ]
    if givens:
        find, how = "Squared differences", "Subtract, then square."
        method = f"Subtract b from a and square the result, {text.axis_order(len(values))}."
    else:
        find, how = "Squares", "Square each coordinate."
        method = f"Square the coordinates of a, {text.axis_order(len(values))}."
    part = interim(numbers("squares", find, squares, mistakes), answer)
    table = coordinate_table({**rows, "square": squares}, answer.spare + 2)
    return Step(find, part, how, table, method=method)


def _dropping_signs(rows: Rows, answer: Part) -> Step:
    *givens, values = rows.values()
    sizes = [abs(each) for each in values]
    advice = "A size is never negative: drop the minus signs."
    mistakes = [Mistake("signs kept", each, advice) for each in (values, [-v for v in values])]
    if givens:
        find, how = "Sizes of the differences", "Subtract, then drop the signs."
        method = f"Subtract b from a and drop any minus sign, {text.axis_order(len(values))}."
    else:
        find, how = "Sizes", "Drop each coordinate's sign."
        method = f"Drop any minus sign from the coordinates of a, {text.axis_order(len(values))}."
    part = interim(numbers("sizes", find, sizes, mistakes), answer)
    table = coordinate_table({**rows, "size": sizes}, answer.spare + 2)
    return Step(find, part, how, table, method=method)


def _sum_and_root(sizes: list[float], p: float, answer: Part) -> list[Step]:
    spare, order = answer.spare + 2, text.exact(p)
    powers = [each**p for each in sizes]
    added, total = text.summed(powers, spare), text.fine(sum(powers), answer.spare)
    if p == 2:
        find, method, mistakes = "Sum of the squares", "Add up the squares.", []
        root, rooting = f"√{total}", "Take the square root of the sum."
    else:
        find, method = "Sum of the powers", f"Raise each size to the power {order}, then add."
        mistakes = [
            Mistake("added first", sum(sizes) ** p, "Raise each size to the power before you add."),
            Mistake("squared", sum(each**2 for each in sizes), f"The power is {order}, not 2."),
        ]
        added = f"{text.joined(text.exact(each) + text.power(p) for each in sizes)} = {added}"
        root = f"{total}^(1/{order})"
        rooting = f"Undo the power: raise the sum to the power 1/{order}."
    part = number("sum", find, sum(powers), mistakes, lambda _, step: by_hand.total(powers, step))
    return [
        Step(find, interim(part, answer), added, method=method),
        Step(answer.label, answer, root, method=rooting),
    ]
