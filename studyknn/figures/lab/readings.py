"""Numbers and formulas short enough for the lab's panel."""

from studyknn.engine import LinearFit

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_WIDEST = 6


def short(value: float) -> str:
    """Three significant digits, or fewer if they would take over six characters."""
    size = abs(value)
    forms = [f"{size:.0f}" if 100 <= size < 1e6 else f"{size:.3g}", f"{size:.2g}"]
    forms += [f"{size:.1e}", f"{size:.0e}"]
    tidied = [each.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-") for each in forms]
    text = next(each for each in tidied if len(each) <= _WIDEST)
    return f"−{text}" if value < 0 else text


def power_of(letter: str, power: int) -> str:
    return letter if power == 1 else letter + str(power).translate(_RAISED)


def formula(fit: LinearFit, letter: str, room: int) -> str:
    """Such as ŷ = 1 − 2x + 0.5x³, without terms of weight 0, and cut short to fit the room."""
    terms = [
        f" {'−' if weight < 0 else '+'} {short(abs(weight))}{power_of(letter, power)}"
        for power, weight in enumerate(fit.weights.tolist(), 1)
        if weight
    ]
    start = f"ŷ = {short(fit.intercept)}"
    for kept in range(len(terms), 0, -1):
        text = start + "".join(terms[:kept]) + (" + …" if kept < len(terms) else "")
        if len(text) <= room:
            return text
    return f"{start} + …" if terms else start
