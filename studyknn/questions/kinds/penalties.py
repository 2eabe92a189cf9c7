"""Ridge and lasso with one feature."""

import math
from abc import abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any, ClassVar, NamedTuple

from studyknn import engine
from studyknn.engine import checks
from studyknn.figures import linear_models as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Real, Vector
from studyknn.questions.grids import named_rows, worked_rows
from studyknn.questions.intermediate import intermediate
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder, Route


class _Sums(NamedTuple):
    """Σ dx² and Σ dx·dy, measured from the means."""

    xx: float
    xy: float


class _Penalised(Kind):
    topic = "linear-models"
    power: ClassVar[int]
    term: ClassVar[str]  # what λ multiplies

    x: Vector
    y: Vector
    penalty: Real
    ask_loss: bool | None = None

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        """x is centred already; then it is not; then the penalised loss is asked for too."""
        size = by_level(level, 3, 4, 4)
        while True:
            x = sorted(random.sample(range(*by_level(level, (-4, 5), (0, 8), (-3, 7))), size))
            if sum(x) % size or (sum(x) == 0) != (level is Level.EASY):
                continue
            slope = random.uniform(0.7, 2.2) * (
                1 if level is Level.EASY else random.choice([-1, 1])
            )
            y = [round(slope * each + random.uniform(-2, 2)) for each in x]
            lift = random.randint(0, 3) - min(y)
            y = [each + lift for each in y]
            y[random.randrange(size)] += -sum(y) % size  # a whole mean
            pull = round(engine.dot(x, y) - sum(x) * sum(y) / size)
            if abs(pull) >= 6 and abs(engine.correlation(x, y)) < 1 - 1e-9:  # not all on one line
                givens = {"x": x, "y": y, "penalty": cls._draw_penalty(random, abs(pull))}
                return givens | ({"ask_loss": True} if level is Level.HARD else {})

    @staticmethod
    @abstractmethod
    def _draw_penalty(random: Random, pull: int) -> int:
        """A λ that matters against this |Σ dx·dy|."""

    @abstractmethod
    def _fit(self) -> engine.LinearFit: ...

    @abstractmethod
    def _slope_by_hand(self, sums: _Sums, step: Rounder) -> float: ...

    @abstractmethod
    def _slope_steps(self, sums: _Sums, slope: Part) -> list[Step]: ...

    @abstractmethod
    def _slope_mistakes(self, sums: _Sums) -> list[Mistake]: ...

    def _gaps(self, step: Rounder) -> list[list[float]]:
        means = by_hand.mean(self.x, step), by_hand.mean(self.y, step)
        pairs = zip((self.x, self.y), means, strict=True)
        return [[step(each - mean) for each in values] for values, mean in pairs]

    def _sums(self, step: Rounder) -> _Sums:
        dx, dy = self._gaps(step)
        return _Sums(by_hand.dot(dx, dx, step), by_hand.dot(dx, dy, step))

    def _short_sums(self, step: Rounder) -> _Sums:
        """By the short cut, Σ x·y − n · mean x · mean y."""
        mean_x, size = by_hand.mean(self.x, step), len(self.x)
        xx, xy = (
            by_hand.dot(self.x, other, step) - size * step(mean_x * by_hand.mean(other, step))
            for other in (self.x, self.y)
        )
        return _Sums(xx, xy)

    def solve(self) -> Problem:
        checks.same_length(len(self.x), len(self.y), ("x", "y"))
        if self.penalty == 0 and min(self.x) == max(self.x):
            raise engine.EngineError("x holds one value throughout, so no line fits")
        fit, sums = self._fit(), self._sums(float)
        parts = settled(*self._parts(fit, sums))
        slope, intercept, *loss = parts
        spare = slope.spare
        mean_x, mean_y = by_hand.mean(self.x, float), by_hand.mean(self.y, float)
        steps = [
            *self._centring(spare),
            *self._slope_steps(sums, slope),
            Step(
                "Intercept",
                intercept,
                f"mean y − w × mean x = {text.fine(mean_y, spare)} − "
                f"{text.bracketed(slope.value, spare)} × {text.bracketed(mean_x, spare)}",
                spare=spare,
                reused=bool(loss),
                method="The line passes through the means, so b = mean y − w × mean x.",
            ),
        ]
        if loss:
            steps += self._loss_steps(fit, loss[0])
        return Problem(
            f"Find the line y = w·x + b that minimises Σ (y − w·x − b)² + λ{self.term}, "
            f"with λ = {text.exact(self.penalty)}."
            + (" What is that penalised loss at its least?" if loss else ""),
            [named_rows({"x": self.x, "y": self.y})],
            parts,
            steps,
            ["The intercept b is not penalised."],
            close_call=0 < abs(slope.value) < 0.1 or abs(intercept.value) < 0.3,
            picture=pictures.penalised_line(self.x, self.y, fit, self.name, self.penalty),
        )

    def _from_sums(
        self, find: str, work: Callable[[_Sums], float], places: int, *mistakes: Mistake
    ) -> Part | list[float]:
        """A step's value that follows from the two sums, however they were rounded."""
        routes: list[Route] = [
            lambda _, step: work(self._sums(step)),
            lambda _, step: work(self._short_sums(step)),
        ]
        if by_hand.all_whole([self.x, self.y, *self._gaps(float)]):
            routes = []
        return intermediate(find, work(self._sums(float)), mistakes, *routes, places=places)

    def _centring(self, spare: int) -> list[Step]:
        size = len(self.x)
        mean_x, mean_y = by_hand.mean(self.x, float), by_hand.mean(self.y, float)
        dx, dy = self._gaps(float)
        products = [a * b for a, b in zip(dx, dy, strict=True)]
        for_x = f"dx = x − {text.bracketed(mean_x, spare)}"
        for_y = f"dy = y − {text.bracketed(mean_y, spare)}"
        advice = "That uses the values as they are: subtract the mean first."
        raw_xy = Mistake("not centred", engine.dot(self.x, self.y), advice)
        raw_xx = Mistake("not centred", engine.dot(self.x, self.x), advice)
        return [
            Step(
                "Means of x and y",
                [mean_x, mean_y],
                f"({text.summed(self.x)}) / {size} and ({text.summed(self.y)}) / {size}",
                spare=spare,
                method=f"Add up x and divide by {size}; then do the same for y.",
            ),
            Step(
                "Σ dx·dy",
                self._from_sums("Σ dx·dy", lambda own: own.xy, spare, raw_xy),
                text.summed(products, spare),
                worked_rows({for_x: dx, for_y: dy, "dx·dy": products}, spare),
                spare,
                reused=True,
                method=f"For each point take {for_x} and {for_y}. Multiply them, and add.",
            ),
            Step(
                "Σ dx²",
                self._from_sums("Σ dx²", lambda own: own.xx, spare, raw_xx),
                text.joined(f"{text.bracketed(each, spare)}²" for each in dx),
                spare=spare,
                reused=True,
                method="Square each dx, and add.",
            ),
        ]

    def _parts(self, fit: engine.LinearFit, sums: _Sums) -> list[Part]:
        mean_x, mean_y = by_hand.mean(self.x, float), by_hand.mean(self.y, float)
        slope_mistakes, intercept_mistakes = [], []
        if sums.xx:
            plain = sums.xy / sums.xx
            slope_mistakes = [
                Mistake("penalty ignored", plain, "That is the least-squares slope: bring in λ."),
                *self._slope_mistakes(sums),
            ]
            if mean_x:
                advice = "That is the least-squares intercept: use the penalised slope."
                intercept_mistakes = [Mistake("old intercept", mean_y - plain * mean_x, advice)]

        def intercept_by_hand(got: Any, step: Rounder) -> float:
            return by_hand.mean(self.y, step) - step(got["slope"] * by_hand.mean(self.x, step))

        parts = [
            number(
                "slope",
                "Slope w",
                fit.weights[0],
                slope_mistakes,
                lambda _, step: self._slope_by_hand(self._sums(step), step),
                lambda _, step: self._slope_by_hand(self._short_sums(step), step),
            ),
            number(
                "intercept", "Intercept b", fit.intercept, intercept_mistakes, intercept_by_hand
            ),
        ]
        return [*parts, self._loss_part(fit)] if self.ask_loss else parts

    def _rss_by_hand(self, got: Any, step: Rounder) -> float:
        fitted = [step(step(got["slope"] * x) + got["intercept"]) for x in self.x]
        return by_hand.total(by_hand.squared_errors(self.y, fitted, step), step)

    def _loss_part(self, fit: engine.LinearFit) -> Part:
        def from_residuals(got: Any, step: Rounder) -> float:
            squares = self._rss_by_hand(got, step)
            return squares + step(self.penalty * step(abs(got["slope"]) ** self.power))

        loss, bare = (
            engine.penalised_loss(self.x, self.y, fit, penalty, self.power)
            for penalty in (self.penalty, 0)
        )
        left_out = Mistake("penalty left out", bare, f"That is the RSS alone: add λ{self.term}.")
        mistakes = [left_out] if fit.weights[0] else []
        return number("loss", "Penalised loss", loss, mistakes, from_residuals)

    def _loss_steps(self, fit: engine.LinearFit, loss: Part) -> list[Step]:
        fitted, spare = fit.predict(self.x), loss.spare
        residuals = (self.y - fitted).tolist()
        rss, penalty = engine.dot(residuals, residuals), text.exact(self.penalty)
        mean = Mistake("mean", rss / len(self.x), "That is the MSE: do not divide by n.")
        size = text.fine(abs(fit.weights[0]), spare) + ("²" if self.power == 2 else "")
        return [
            Step(
                "RSS",
                intermediate("RSS", rss, [mean], self._rss_by_hand, places=spare),
                text.joined(f"{text.bracketed(each, spare)}²" for each in residuals),
                worked_rows(
                    {"y": self.y, "w·x + b": fitted.tolist(), "residual": residuals}, spare
                ),
                spare,
                reused=True,
                method="Take each residual, y − (w·x + b). Square them, and add.",
            ),
            Step(
                "Penalised loss",
                loss,
                f"RSS + λ{self.term} = {text.fine(rss, spare)} + {penalty} × {size}",
                method=f"Add the penalty, {penalty} × {self.term}, to the RSS.",
            ),
        ]


class Ridge(_Penalised):
    name = "ridge"
    title = "Ridge regression"
    hint = "With dx and dy measured from the means, w = Σ dx·dy / (Σ dx² + λ)."
    example = "x=1,2,3,6 y=2,3,7,8 penalty=6"
    taught_by = ("ridge-objective", "penalty-intercept", "ridge-slope")
    power = 2
    term = "w²"

    @staticmethod
    def _draw_penalty(random: Random, pull: int) -> int:
        return random.choice([2, 3, 4, 5, 6, 8, 10, 12])

    def _fit(self) -> engine.LinearFit:
        return engine.ridge(self.x, self.y, self.penalty)

    def _slope_by_hand(self, sums: _Sums, step: Rounder) -> float:
        return sums.xy / step(sums.xx + self.penalty)

    def _slope_steps(self, sums: _Sums, slope: Part) -> list[Step]:
        xx, xy = (text.fine(each, slope.spare) for each in sums)
        how = f"Σ dx·dy / (Σ dx² + λ) = {xy} / ({xx} + {text.exact(self.penalty)})"
        method = f"Add λ = {text.exact(self.penalty)} to Σ dx², and divide Σ dx·dy by that."
        return [Step("Slope", slope, how, spare=slope.spare, reused=True, method=method)]

    def _slope_mistakes(self, sums: _Sums) -> list[Mistake]:
        mistakes = [
            Mistake(
                "λ times n",
                sums.xy / (sums.xx + len(self.x) * self.penalty),
                "That adds λ to a mean: here it is added to the sum, Σ dx².",
            )
        ]
        if math.fsum(self.x):
            raw = engine.dot(self.x, self.y) / (engine.dot(self.x, self.x) + self.penalty)
            advice = "That uses x and y as they are: subtract their means first."
            mistakes.append(Mistake("not centred", raw, advice))
        return mistakes


class Lasso(_Penalised):
    name = "lasso"
    title = "Lasso regression"
    hint = "Measure from the means. Move Σ dx·dy toward 0 by λ/2, but not past; divide by Σ dx²."
    example = "x=1,2,3,6 y=2,3,7,8 penalty=6"
    taught_by = ("lasso-objective", "penalty-intercept", "lasso-slope")
    power = 1
    term = "|w|"

    @staticmethod
    def _draw_penalty(random: Random, pull: int) -> int:
        if random.random() < 0.2:
            return 2 * (pull + random.randint(2, 6))  # enough to make the slope 0
        return 2 * random.randint(1, pull - 3)

    def _fit(self) -> engine.LinearFit:
        return engine.lasso(self.x, self.y, self.penalty)

    def _slope_by_hand(self, sums: _Sums, step: Rounder) -> float:
        return step(engine.soft_threshold(sums.xy, step(self.penalty / 2))) / sums.xx

    def _slope_steps(self, sums: _Sums, slope: Part) -> list[Step]:
        left, spare = engine.soft_threshold(sums.xy, self.penalty / 2), slope.spare
        half = text.exact(self.penalty / 2)
        pull = text.fine(sums.xy, spare)
        if left:
            how = f"λ/2 is {half}, and toward 0 is {'down' if left > 0 else 'up'}: "
            how += f"{pull} {'−' if left > 0 else '+'} {half}."
        else:
            how = f"λ/2 is {half}, which is enough to take {pull} all the way to 0, where it stops."
        shrunk = self._from_sums(
            "Shrunk sum",
            lambda own: engine.soft_threshold(own.xy, self.penalty / 2),
            spare,
            *self._shrinking_mistakes(sums.xy),
        )
        quotient = f"shrunk sum / Σ dx² = {text.fine(left, spare)} / {text.fine(sums.xx, spare)}"
        return [
            Step(
                "Shrunk sum",
                shrunk,
                how,
                spare=spare,
                reused=True,
                method=f"λ is {text.exact(self.penalty)}. Move Σ dx·dy toward zero "
                "by half of that, but not past zero.",
            ),
            Step(
                "Slope",
                slope,
                quotient if sums.xx else "x does not vary.",
                spare=spare,
                reused=True,
                method="Divide the shrunk sum by Σ dx².",
            ),
        ]

    def _slope_mistakes(self, sums: _Sums) -> list[Mistake]:
        as_ridge = Mistake(
            "ridge instead",
            sums.xy / (sums.xx + self.penalty),
            "That is the ridge slope: the lasso takes λ/2 off the top of the fraction.",
        )
        shrunk = self._shrinking_mistakes(sums.xy)
        return [as_ridge, *(each._replace(value=each.value / sums.xx) for each in shrunk)]

    def _shrinking_mistakes(self, pull: float) -> list[Mistake]:
        half = math.copysign(self.penalty / 2, pull)
        advice = "That makes the slope steeper: move Σ dx·dy toward 0."
        away = Mistake("moved away from 0", pull + half, advice)
        if abs(half) > abs(pull):
            advice = "That goes past 0: the penalty can shrink a weight, but not turn its sign."
            return [away, Mistake("past zero", pull - half, advice)]
        advice = "That moves Σ dx·dy by the whole of λ: move it by λ/2."
        return [away, Mistake("λ not halved", engine.soft_threshold(pull, self.penalty), advice)]
