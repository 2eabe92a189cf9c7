"""The working of a small linear system: clear each unknown from the rows below, then go back up."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from studyknn.questions import text
from studyknn.questions.intermediate import intermediate
from studyknn.questions.problem import Grid, Mistake, Part, Step
from studyknn.questions.rounding import Rounder

Row = list[Fraction]  # an equation's coefficients, then its right side

_LARGEST_MULTIPLE = 999


class _Equation(NamedTuple):
    label: str
    row: Row


def steps(system: Sequence[Sequence[float]], names: Sequence[str], solution: Part) -> list[Step]:
    """For a positive definite system, whose rows need no swapping. They are named (1), (2), …"""
    equations = [
        _Equation(f"({number})", [Fraction(text.as_decimal(each)) for each in row])
        for number, row in enumerate(system, 1)
    ]
    found = []
    for at, pivot in enumerate(equations):
        if not pivot.row[at]:  # columns so nearly dependent that it is lost in the last digits
            method = f"Solve the equations for {', '.join(names)}."
            return [Step("Weights", solution, "Solve XᵀX w = Xᵀy.", method=method)]
        for below in range(at + 1, len(equations)):
            if equations[below].row[at]:
                equations[below], step = _cleared(equations[below], pivot, at, names, solution)
                found.append(step)
    return [*found, _going_back(equations, names, solution)]


def written(row: Sequence[float | Fraction], names: Sequence[str], spare: int) -> str:
    """An equation, from its coefficients and its right side."""
    terms = []
    for times, name in zip(row, names, strict=False):
        if times:
            term = name if abs(times) == 1 else f"{text.fine(abs(float(times)), spare)}{name}"
            terms.append(f"−{term}" if times < 0 else term)
    return f"{' + '.join(terms).replace('+ −', '− ') or 0} = {text.fine(float(row[-1]), spare)}"


def _multiples(own: Row, pivot: Row, at: int) -> tuple[Fraction, Fraction]:
    """How many of each row, added, cancel this unknown. Whole rows stay whole if they can."""
    ratio = own[at] / pivot[at]
    whole = all(each.denominator == 1 for each in own + pivot)
    if whole and ratio.denominator <= _LARGEST_MULTIPLE:
        return Fraction(ratio.denominator), Fraction(-ratio.numerator)
    return Fraction(1), -ratio


def _cleared(
    own: _Equation, pivot: _Equation, at: int, names: Sequence[str], solution: Part
) -> tuple[_Equation, Step]:
    spare, later = solution.spare, slice(at + 1, None)
    mine, its = _multiples(own.row, pivot.row, at)
    first, second = [mine * each for each in own.row], [its * each for each in pivot.row]
    pairs = list(zip(first, second, strict=True))
    new = _Equation(own.label.replace(")", "′)").replace("′′", "″"), [a + b for a, b in pairs])

    def times(multiple: Fraction, label: str) -> str:
        return label if multiple == 1 else f"{text.fine(float(multiple), spare)} × {label}"

    def rounded(_: Any, step: Rounder) -> list[float]:
        return [
            step(float(mine * a)) + step(step(float(its)) * step(float(b)))
            for a, b in zip(own.row[later], pivot.row[later], strict=True)
        ]

    values = [float(each) for each in new.row[later]]
    mistakes = [
        Mistake(
            "right side left alone",
            [*values[:-1], float(own.row[-1])],
            "Do to the right side just what you did to the left.",
        ),
        Mistake(
            "wrong sign",
            [float(a - b) for a, b in pairs[later]],
            f"Check the sign between the two equations: {names[at]} must cancel.",
        ),
    ]
    rows = {times(mine, own.label): first, times(abs(its), pivot.label): second}
    sign = "+" if its > 0 else "−"
    operation = f" {sign} ".join(rows)
    if its < 0:  # shown as it is subtracted
        rows[times(-its, pivot.label)] = [-each for each in second]
    rows["sum" if its > 0 else "difference"] = new.row
    table = Grid(
        ["", *names[at:], "right side"],
        [
            [name, *(text.fine(float(each), spare) for each in row[at:])]
            for name, row in rows.items()
        ],
    )
    find = f"Equation {new.label}"
    return new, Step(
        find,
        intermediate(find, values, mistakes, rounded, places=solution.working_places),
        f"{operation} cancels {names[at]}.",
        table,
        spare,
        reused=True,
        method=f"Cancel {names[at]} by taking {operation}. "
        f"Give what multiplies {', '.join(names[later])}, then the right side.",
        written=written(new.row, names, spare),
    )


def _going_back(equations: list[_Equation], names: Sequence[str], solution: Part) -> Step:
    spare, rows = solution.spare, []
    for at, (label, row) in reversed(list(enumerate(equations))):
        top = text.fine(float(row[-1]), spare)
        for times, value in zip(row[at + 1 : -1], solution.value[at + 1 :], strict=True):
            if times:
                size = text.fine(float(abs(times)), spare)
                top += f" {'−' if times > 0 else '+'} {size} × {text.bracketed(value, spare)}"
        if " " in top:
            top = f"({top})"
        quotient = f"{top} / {text.bracketed(float(row[at]), spare)}"
        rows.append([f"{names[at]}, from {label}", quotient, text.fine(solution.value[at], spare)])
    if any(any(row[at + 1 : -1]) for at, (_, row) in enumerate(equations)):
        order = ", then ".join(each.label for each in reversed(equations))
        method = f"Solve {order}, putting in each weight that you have found."
        how = "Go back up, with one unknown left in each equation."
    else:
        labels = ", ".join(each.label for each in equations)
        method = f"Solve {labels} by dividing: no equation holds two weights."
        how = "Each equation holds one weight, so divide."
        rows.reverse()
    return Step(
        "Weights",
        solution,
        how,
        Grid((), rows),
        spare,
        reused=True,
        method=f"{method} Give {', '.join(names)}.",
    )
