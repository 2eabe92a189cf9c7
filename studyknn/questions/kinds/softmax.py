"""Probabilities for several classes, from a score for each."""

import math
from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.discrete import Choice
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Vector
from studyknn.questions.grids import named_rows
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder, Route

_LARGEST_PLAIN_SCORE = 6  # beyond this the working takes the largest score off each first


class Softmax(Kind):
    name = "softmax"
    topic = "linear-models"
    title = "Softmax"
    hint = "Divide each e^z by the sum of them all. Taking one number off every z changes nothing."
    example = "z=1,3,2"
    taught_by = ("softmax", "softmax-shift")

    z: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        """Small scores; then signed ones; then ones too large to raise e to."""
        size, low, high = by_level(level, (3, 0, 6), (4, -3, 3), (4, -3, 3))
        scores = [each / 2 for each in random.sample(range(low, high + 1), size)]
        shift = random.choice([-1, 1]) * random.randrange(300, 1000, 50)
        return {"z": [each + shift for each in scores] if level is Level.HARD else scores}

    def solve(self) -> Problem:
        if len(self.z) < 2:
            raise engine.EngineError("z needs a score for each of two classes or more")
        top, classes = max(self.z), range(1, len(self.z) + 1)
        shift = top if max(map(abs, self.z)) > _LARGEST_PLAIN_SCORE else 0

        def route(less: float, *, round_e: bool) -> Route:
            def work(_: Any, step: Rounder) -> list[float]:
                e = step(math.e) if round_e else math.e
                powers = [step(e ** step(each - less)) for each in self.z]
                total = step(math.fsum(powers))
                return [each / total for each in powers]

            return work

        chances = numbers(
            "probabilities",
            "Probabilities",
            engine.softmax(self.z).tolist(),
            self._mistakes(),
            *(route(less, round_e=each) for less in {shift, top} for each in (False, True)),
            share=True,
            names=list(map(str, classes)),
        )
        by_size = max(classes, key=lambda label: abs(self.z[label - 1]))
        label = Part(
            "label",
            "Class",
            self.z.index(top) + 1,
            Choice(classes),
            [Mistake("sign ignored", by_size, "That score is furthest from 0: take the highest.")],
            [lambda got, _: got["probabilities"].index(max(got["probabilities"])) + 1],
        )
        chances, label = settled(chances, label)
        steps = [
            *([self._shifting(shift, chances)] if shift else []),
            *_sharing([each - shift for each in self.z], chances),
            Step(
                "Class",
                label,
                "The highest score has the highest probability.",
                method="Take the class with the highest probability.",
            ),
        ]
        return Problem(
            "A multinomial logistic regression gives the classes these scores z. "
            "Find each class's probability, in order, and the class that it predicts.",
            [named_rows({"class": classes, "z": self.z})],
            [chances, label],
            steps,
            tie_rules=["A tie goes to the first class."],
            close_call=self.z.count(top) > 1,
        )

    def _shifting(self, top: float, answer: Part) -> Step:
        flipped = "That takes each score from the highest: do it the other way round."
        scores = numbers(
            "shifted",
            "Shifted scores",
            [each - top for each in self.z],
            [Mistake("signs flipped", [top - each for each in self.z], flipped)],
        )
        return Step(
            scores.label,
            interim(scores, answer),
            f"Only differences matter, so take the highest, {text.exact(top)}, off each.",
            method="To keep the powers of e small, take the highest score off each, in order.",
        )

    def _mistakes(self) -> list[Mistake]:
        mistakes = [
            Mistake(
                "sign flipped",
                engine.softmax([-each for each in self.z]).tolist(),
                "That uses e^−z: a higher score must get more.",
            ),
            Mistake(
                "logistic of each",
                engine.logistic(self.z).tolist(),
                "That is the logistic function of each score alone: divide by Σ e^z.",
            ),
        ]
        if total := math.fsum(self.z):
            shares = [each / total for each in self.z]
            advice = "That divides the scores themselves: raise e to each first."
            mistakes.append(Mistake("no exponent", shares, advice))
        return mistakes


def _sharing(scores: list[float], chances: Part) -> list[Step]:
    """From the scores to the probabilities."""
    spare, values = chances.spare, [math.exp(each) for each in scores]

    def with_rounded_e(_: Any, step: Rounder) -> list[float]:
        e = step(math.e)
        return [e ** step(each) for each in scores]

    powers = numbers("powers", "Powers of e", values, (), with_rounded_e)
    total = number(
        "total",
        "Their sum",
        math.fsum(values),
        (),
        lambda _, step: by_hand.total(values, step),
        lambda got, step: by_hand.total(with_rounded_e(got, step), step),
    )
    return [
        Step(
            powers.label,
            interim(powers, chances),
            text.joined((f"e^{text.bracketed(each, spare)}" for each in scores), ", "),
            method=f"Raise e to each score, in order: {text.fine_list(scores, spare)}.",
        ),
        Step(
            total.label,
            interim(total, chances),
            text.summed(values, spare),
            method="Add the powers.",
        ),
        Step(
            "Probabilities",
            chances,
            f"Divide each power by {text.fine(total.value, spare)}.",
            method="Divide each power by their sum, in order.",
        ),
    ]
