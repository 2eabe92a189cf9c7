"""The regression experiment: the exact fit of a polynomial, and gradient descent beside it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from studyknn.engine import LinearFit
from studyknn.engine.checks import Floats
from studyknn.figures.lab.bench import Experiment, Readout, RefusedError, following
from studyknn.figures.lab.fit_bench import ROLES, TRAINING, VALIDATION, FitBench
from studyknn.figures.lab.polynomial import Errors, NoFitError, Polynomial
from studyknn.figures.lab.readings import formula, short
from studyknn.figures.shapes import (
    QUERY_SYMBOL,
    Dots,
    Entry,
    Figure,
    FitSetup,
    Lines,
    Shape,
    query_dot,
)
from studyknn.wording import counted

MOST_DEGREE, MOST_STEPS, MANY_STEPS = 12, 500, 20
STRENGTHS = [float(f"{digit}e{power}") for power in range(-4, 3) for digit in (1, 3)] + [1000.0]
RATES = [float(f"{digit}e{power}") for power in range(-6, 1) for digit in (1, 2, 5)]

_PENALTIES = ("none", "ridge", "lasso")
_SAMPLES = 129
_DASH = 4  # samples in each dash of descent's curve, and in each gap


class Fitted(NamedTuple):
    fit: LinearFit
    errors: Errors


class Result(NamedTuple):
    model: Polynomial | None
    exact: Fitted | None = None
    descent: Fitted | None = None
    trouble: str = ""  # why there is no exact fit
    ran_away: bool = False


class RegressionExperiment(Experiment):
    title = "Regression"
    bench: FitBench

    def __init__(self, bench: FitBench, setup: FitSetup) -> None:
        super().__init__(bench)
        self.setup = setup._replace(degree=min(setup.degree, MOST_DEGREE))

    def settings(self) -> list[Readout]:
        setup = self.setup
        degrees = {"+": lambda: self._add_degree(1), "-": lambda: self._add_degree(-1)}
        strengths = {"[": lambda: self._next_strength(-1), "]": lambda: self._next_strength(1)}
        rates = {"<": lambda: self._next_rate(-1), ">": lambda: self._next_rate(1)}
        steps = {"t": lambda: self._step(1), " ": lambda: self._step(1)}
        grab = "grab a point" if self.bench.held is None else "drop the point"
        return [
            Readout(grab, "", {"g": self.bench.hold_or_drop}),
            Readout("degree", str(setup.degree), degrees),
            Readout("penalty", setup.penalty, {"p": self._next_penalty}),
            Readout("λ", "–" if setup.penalty == "none" else f"{setup.strength:g}", strengths),
            Readout("scale x", "to −1…1" if setup.scaled else "no", {"s": self._scale}),
            Readout("rate", f"{setup.rate:g}", rates),
            Readout("descend", counted(setup.steps, "step"), steps),
            Readout(f"{MANY_STEPS} steps more", "", {"f": lambda: self._step(MANY_STEPS)}),
            Readout("back to step 0", "", {"0": lambda: self._set(steps=0)}),
        ]

    def result(self) -> Result:
        found: Result = self.remember("result", self.setup, lambda: self.result_with(self.setup))
        return found

    def result_with(self, setup: FitSetup) -> Result:
        try:
            model = Polynomial(self.bench.points(TRAINING), self.bench.points(VALIDATION), setup)
        except NoFitError as error:
            return Result(None, trouble=str(error))
        result = Result(model)
        try:
            fit = model.exact()
            result = result._replace(exact=Fitted(fit, model.errors(fit)))
        except NoFitError as error:
            result = result._replace(trouble=str(error))
        if not setup.steps:
            return result
        descent = model.descend()
        if model.has_run_away(descent):
            return result._replace(ran_away=True)
        return result._replace(descent=Fitted(descent.fit, model.errors(descent.fit)))

    def view(self) -> tuple[Figure, list[Readout]]:
        bench, result = self.bench, self.result()
        roles = np.unique(bench.data.codes).tolist()
        shapes: list[Shape] = []
        legend = [Entry(bench.SYMBOLS[role], f"class{role}", ROLES[role]) for role in roles]
        if result.model and result.exact:
            shapes.append(Lines([self._curve(result.model, result.exact.fit)], "class2"))
            legend.append(Entry("─", "class2", "exact fit"))
        if result.model and result.descent:
            curve = self._curve(result.model, result.descent.fit)
            dashes = [curve[at : at + _DASH + 1] for at in range(0, _SAMPLES - 1, 2 * _DASH)]
            shapes.append(Lines(dashes, "class3"))
            legend.append(Entry("╌", "class3", "gradient descent"))
        shapes += [
            Dots(bench.points(role), bench.SYMBOLS[role], f"class{role}")
            for role in (VALIDATION, TRAINING)
        ]
        if bench.held is not None:
            tone = f"class{bench.data.codes[bench.held]}"
            shapes.append(Dots([bench.query], QUERY_SYMBOL, tone, ringed=True))
            legend.append(Entry(QUERY_SYMBOL, tone, "held point", ringed=True))
        elif bench.has_cursor:
            shapes.append(query_dot(bench.query))
            legend.append(Entry(QUERY_SYMBOL, "text", "cursor"))
        caption = f"{self._formulas(result)}\n{self._remark(result)}"
        figure = Figure([bench.plot(shapes)], legend, caption)
        return figure, _error_table(result, roles)

    def _curve(self, model: Polynomial, fit: LinearFit) -> Floats:
        (low, high), span = self.bench.y.range, self.bench.y.span
        x = np.linspace(*self.bench.x.range, _SAMPLES)
        # Far enough out that a stretch which leaves the picture keeps its direction to the eye.
        return np.column_stack([x, model.predict(fit, x).clip(low - 9 * span, high + 9 * span)])

    def _formulas(self, result: Result) -> str:
        fits = {"Exact": result.exact, "Descent": result.descent}
        shown = {name: each.fit for name, each in fits.items() if each}
        if not shown:
            return ""
        letter, ending = ("u", " (u is x scaled)") if self.setup.scaled else ("x", "")
        room = (self.caption_width - len(ending)) // len(shown)
        return (
            "; ".join(
                f"{name}: {formula(fit, letter, room - len(name) - 3)}"
                for name, fit in shown.items()
            )
            + ending
        )

    def _remark(self, result: Result) -> str:
        """The one thing most worth saying."""
        model, exact, descent = result.model, result.exact, result.descent
        if model is None:
            return result.trouble
        if result.ran_away:
            return f"Descent has diverged. It would settle at a rate below {safe_rate(model)}."
        if descent and self.setup.rate > model.rate_limit:
            return f"This rate is too large: to be sure to settle, stay below {safe_rate(model)}."
        if exact is None:
            return result.trouble
        if descent:
            return _distance_to_go(model, exact.fit, descent.fit)
        if self.setup.penalty == "lasso":
            zeros = int((exact.fit.weights == 0).sum())
            return f"Weights that are exactly 0: {zeros} of {self.setup.degree}."
        if not len(self.bench.points(VALIDATION)):
            return "No point is held out, so only the training error is known."
        return "The fit sees only the training points. The validation points judge it."

    def _set(self, **changes: Any) -> None:
        self.setup = self.setup._replace(**changes)

    def _add_degree(self, by: int) -> None:
        self._set(degree=min(max(self.setup.degree + by, 1), MOST_DEGREE))

    def _next_penalty(self) -> None:
        self._set(penalty=following(self.setup.penalty, _PENALTIES))

    def _next_strength(self, by: int) -> None:
        if self.setup.penalty == "none":
            raise RefusedError("λ is the strength of a penalty: choose ridge or lasso first.")
        self._set(strength=_rung(self.setup.strength, STRENGTHS, by))

    def _next_rate(self, by: int) -> None:
        self._set(rate=_rung(self.setup.rate, RATES, by))

    def _scale(self) -> None:
        self._set(scaled=not self.setup.scaled)

    def _step(self, count: int) -> None:
        if self.setup.steps == MOST_STEPS:
            raise RefusedError(f"The lab takes at most {MOST_STEPS} steps. Try another rate.")
        self._set(steps=min(self.setup.steps + count, MOST_STEPS))


def _rung(value: float, ladder: Sequence[float], by: int) -> float:
    """The next one up or down. A question's own value may lie between two, or past the end."""
    if by > 0:
        return min((each for each in ladder if each > value), default=value)
    return max((each for each in ladder if each < value), default=value)


def safe_rate(model: Polynomial) -> str:
    """Rounded down, so that every rate below it is safe."""
    limit = model.rate_limit
    unit = 10.0 ** (np.floor(np.log10(limit)) - 1)
    return f"{np.floor(limit / unit + 1e-9) * unit:.2g}"


def _distance_to_go(model: Polynomial, exact: LinearFit, reached: LinearFit) -> str:
    least, now = model.loss(exact), model.loss(reached)
    name = "MSE + penalty / n" if model.strength else "training MSE"
    # The second term is for a perfect fit, whose least loss is only rounding.
    if now - least <= 1e-9 * least + 1e-20 * model.loss(model.start):
        return f"Descent has reached the lowest {name}."
    return f"Descent's {name} is {short(now - least)} above the lowest."


def _error_table(result: Result, roles: Sequence[int]) -> list[Readout]:
    descended = result.descent is not None or result.ran_away
    rows = [Readout("MSE", "exact", tone="muted", second="descent" if descended else "")]
    for role in roles:
        row = Readout(ROLES[role], _error(result.exact, role), tone=f"class{role}")
        rows.append(row._replace(second=_error(result.descent, role)) if descended else row)
    return rows


def _error(fitted: Fitted | None, role: int) -> str:
    error = fitted.errors[role] if fitted else None
    return "–" if error is None else short(error)
