"""What a logistic model's weights mean for the odds."""

import math
from dataclasses import replace
from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Real, Share
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.numeric import Ratio
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder


class Odds(Kind):
    name = "odds"
    topic = "linear-models"
    title = "Odds and a logistic weight"
    hint = "Odds are p / (1 − p). One more unit multiplies them by e^w; then p = odds / (1 + odds)."
    example = "probability=0.2 weight=0.7"
    taught_by = ("odds", "log-odds", "odds-weight", "logistic-slope")

    probability: Share
    weight: Real
    ask_slope: bool | None = None

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        """A weight that raises the odds; then either sign; then the slope is asked for too."""
        grain, lowest = by_level(level, (10, 3), (5, -20), (1, -20))
        givens = {
            "probability": random.randrange(20, 91, grain) / 100,
            "weight": random.choice([w for w in range(lowest, 21) if abs(w) >= 3]) / 10,
        }
        return givens | ({"ask_slope": True} if level is Level.HARD else {})

    def solve(self) -> Problem:
        chance, weight = self.probability, self.weight
        now, after = engine.odds(chance), engine.shifted_probability(chance, weight)
        if abs(weight) > 30:
            raise engine.EngineError("weight must be from -30 to 30")
        factor = math.exp(weight)

        def from_odds(odds: float, step: Rounder) -> float:
            return step(odds) / (1 + step(odds))

        def from_log_odds(got: Any, step: Rounder) -> float:
            return 1 / (1 + step(math.exp(-step(step(math.log(got["odds"])) + weight))))

        parts = [
            number(
                "odds",
                "Odds now",
                now,
                [
                    Mistake("odds against", 1 / now, "Those are the odds against: put p on top."),
                    Mistake("log-odds", math.log(now), "That is their logarithm."),
                ],
                lambda _, step: chance / step(1 - chance),
            ),
            number(
                "new_probability",
                "New probability",
                after,
                [
                    Mistake(
                        "odds for probability",
                        now * factor,
                        "Those are the new odds: divide them by 1 + odds.",
                    ),
                    Mistake(
                        "probability multiplied",
                        chance * factor,
                        "That multiplies the probability by e^w: multiply the odds.",
                    ),
                    Mistake(
                        "sign flipped",
                        engine.shifted_probability(chance, -weight),
                        "That divides the odds by e^w: multiply them.",
                    ),
                ],
                lambda got, step: from_odds(got["odds"] * step(factor), step),
                lambda got, step: from_odds(got["odds"] * step(step(math.e) ** weight), step),
                from_log_odds,
                share=True,
            ),
        ]
        parts[0] = replace(parts[0], form=Ratio(now))
        odds, new, *slope = settled(*parts, *([self._slope()] if self.ask_slope else []))
        spare, p = new.spare, text.exact(chance)
        new_odds = text.fine(now * factor, spare)
        asked = " Also find the probability's slope in that feature, before the rise."
        return Problem(
            f"A logistic regression gives a point the probability {p} of label 1. One feature has "
            f"the weight {text.exact(weight)}. Find the odds of label 1, and its probability once "
            f"that feature alone rises by 1.{asked if slope else ''}",
            [],
            [odds, new, *slope],
            [
                Step(
                    "Odds now",
                    odds,
                    f"p / (1 − p) = {p} / {text.fine(1 - chance, 12)}",
                    spare=spare,
                    reused=True,
                    method=f"Divide the probability of label 1, {p}, by that of label 0.",
                ),
                *self._multiplying(now, new),
                Step(
                    "New probability",
                    new,
                    f"odds / (1 + odds) = {new_odds} / (1 + {new_odds})",
                    method="Turn the new odds back into a probability: odds / (1 + odds).",
                ),
                *(
                    Step(
                        "Slope now",
                        part,
                        f"w·p(1 − p) = {text.factor(weight)} × {p} × (1 − {p})",
                        method=f"Multiply the weight by p(1 − p), with the first p, {p}.",
                    )
                    for part in slope
                ),
            ],
        )

    def _multiplying(self, odds: float, answer: Part) -> list[Step]:
        weight, spare = self.weight, answer.spare
        factor = number(
            "factor",
            "Factor e^w",
            math.exp(weight),
            [Mistake("sign flipped", math.exp(-weight), "That is e^−w: keep the weight's sign.")],
            lambda _, step: step(math.e) ** weight,
        )
        multiplied = "That multiplies the probability by e^w: multiply the odds."
        new = number(
            "new_odds",
            "New odds",
            odds * factor.value,
            [
                Mistake("probability multiplied", self.probability * factor.value, multiplied),
                Mistake("factor added", odds + factor.value, "That adds the factor: multiply."),
            ],
            lambda _, step: step(odds) * step(factor.value),
            lambda _, step: step(odds) * step(step(math.e) ** weight),
        )
        return [
            Step(
                factor.label,
                interim(factor, answer),
                f"e^{text.factor(weight)}",
                method="A rise of 1 multiplies the odds by e^w. "
                f"Raise e to the weight, {text.exact(weight)}.",
            ),
            Step(
                new.label,
                interim(replace(new, form=Ratio(new.value)), answer),
                f"odds × e^w = {text.fine(odds, spare)} × {text.fine(factor.value, spare)}",
                method="Multiply the odds by that factor.",
            ),
        ]

    def _slope(self) -> Part:
        in_z = engine.logistic_slope(self.probability)
        return number(
            "slope",
            "Slope now",
            self.weight * in_z,
            [Mistake("weight left out", in_z, "That is the slope in z: multiply by the weight.")],
            lambda _, step: self.weight * step(self.probability * step(1 - self.probability)),
            lambda _, step: step(self.weight * self.probability) * step(1 - self.probability),
        )
