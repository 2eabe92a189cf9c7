"""The one number that predicts a list of values best, under each loss."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Annotated, Any

from pydantic import BeforeValidator

from studyknn import engine
from studyknn.engine.losses import BestConstant, Loss
from studyknn.figures import linear_models as pictures
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level, whole_numbers
from studyknn.questions.fields import Vector
from studyknn.questions.grids import named_rows, worked_rows
from studyknn.questions.interim import interim
from studyknn.questions.kind import Kind
from studyknn.questions.numeric import Number
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Range, Rounder
from studyknn.questions.worded import Worded

_LOSS_WORDS = {
    "squared": "squared loss, (value − c)²",
    "absolute": "absolute loss, |value − c|",
    "zero-one": "0-1 loss, which is 0 where value = c and 1 elsewhere",
}
_MINIMISERS: dict[Loss, str] = {"squared": "mean", "absolute": "median", "zero-one": "mode"}
_AVERAGES = {"mean": ("average",), "median": ("middle",), "mode": ("commonest", "most common")}
_REASONS = {
    "squared": "Squares add up to least where the gaps above and below c cancel.",
    "absolute": "Moving c towards the side with more values lowers the total, until neither has.",
    "zero-one": "Only an exact hit costs nothing, so c should hit as many values as it can.",
}
_EACH_LOSS = {
    "squared": "square each value − c",
    "absolute": "take each value's distance from c",
    "zero-one": "count 1 for each value that is not c",
}
_LONGEST_LIST = 8  # more values than this are shown by their counts, if they repeat


def _loss_name(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    name = value.strip().lower().replace("_", "-")
    return "zero-one" if name in ("0-1", "0/1") else name


class _AnyBest(Number):
    """A decimal with several right values: any between the middle two, or any mode."""

    def __init__(self, best: BestConstant) -> None:
        super().__init__(best.constant)
        self._constant = best.constant
        self._spans = [Range(*span) for span in best.equally_good]

    def matches(self, typed: Any, right: Any) -> bool:
        near = super().matches
        if right != self._constant:
            return near(typed, right)
        return any(near(typed, span.nearest(typed)) for span in self._spans)


class Constant(Kind):
    name = "best-constant"
    topic = "linear-models"
    title = "The best constant"
    hint = "Squared loss is least at the mean, absolute at the median, and 0-1 at the mode."
    example = "values=2,9,1,3,20 loss=absolute"
    taught_by = ("loss", "constant-squared", "constant-absolute", "constant-zero-one")

    values: Vector
    loss: Annotated[Loss, BeforeValidator(_loss_name)] = "squared"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        loss = random.choice(engine.LOSSES[:2] if level is Level.EASY else engine.LOSSES)
        while True:
            values = cls._draw_values(random, level)
            best = {each: engine.best_constant(values, each) for each in (loss, "absolute")}
            single = all(low == high for each in best.values() for low, high in each.equally_good)
            if single and len(best[loss].equally_good) == 1:
                return {"values": values, "loss": loss}

    @staticmethod
    def _draw_values(random: Random, level: Level) -> list[int]:
        """A short list; a longer one with a repeat and an outlier; then counts of each value."""
        while True:
            if level is Level.HARD:
                distinct = sorted(random.sample(range(12), 4))
                values = sorted([*distinct, *random.choices(distinct, k=6)])
            else:
                values = whole_numbers(random, by_level(level, 3, 5, 0), 1, 12)
            if level is Level.NORMAL:
                values = random.sample([*values, values[0], random.randint(15, 30)], 7)
            if sum(values) % (5 if level is Level.HARD else len(values)) == 0:
                return values

    def solve(self) -> Problem:
        best, size = engine.best_constant(self.values, self.loss), len(self.values)
        counts = dict(sorted(Counter(self.values).items()))
        counted = size > _LONGEST_LIST and len(counts) <= size / 2
        # Each distinct value once with its count, or every value with a count of 1.
        values = list(counts) if counted else self.values
        weights = list(counts.values()) if counted else [1] * size

        def losses(constant: float, step: Rounder = float) -> list[float]:
            if self.loss == "zero-one":
                return [float(each != constant) for each in values]
            power = 2 if self.loss == "squared" else 1
            return [step(abs(step(each - constant)) ** power) for each in values]

        def total(constant: float, step: Rounder) -> float:
            return by_hand.dot(weights, losses(constant, step), step)

        def short_cut(got: Any, step: Rounder) -> float:
            squares = by_hand.dot(weights, [step(each**2) for each in values], step)
            return step(squares / size) - step(got["constant"] ** 2)

        mistakes = self._mistakes(list(counts) if counted else [])
        mean_routes = [lambda _, step: by_hand.mean(self.values, step)]
        squared, several = self.loss == "squared", best.equally_good != [(best.constant,) * 2]
        if several:  # another loss's best may be one of them
            mistakes = [m for m in mistakes if not _AnyBest(best).matches(m.value, best.constant)]
        constant = number(
            "constant", "Best c", best.constant, mistakes, *(mean_routes if squared else [])
        )
        constant, mean_loss = settled(
            replace(constant, form=_AnyBest(best)) if several else constant,
            number(
                "mean_loss",
                "Mean loss",
                best.mean_loss,
                self._loss_mistakes(best),
                lambda got, step: total(self._as_used(got["constant"]), step) / size,
                *([short_cut] if squared else []),
                share=self.loss == "zero-one",
            ),
        )
        extra, each_loss = mean_loss.spare, losses(best.constant)
        gaps = {"value − c": [each - best.constant for each in values]}
        rows = {
            "value": values,
            **({} if self.loss == "zero-one" else gaps),
            "loss": each_loss,
        } | ({"count": weights} if counted else {})
        summed = number(
            "total_loss",
            "Total loss",
            best.mean_loss * size,
            [Mistake("mean for sum", best.mean_loss, "That is the mean: give the sum first.")],
            lambda _, step: total(self._as_used(step(best.constant)), step),
        )
        repeats = ", each as often as its count says" if counted else ""
        return Problem(
            f"One constant c must predict all of these values, under {_LOSS_WORDS[self.loss]}. "
            "Which c has the least mean loss, and what is that loss?",
            [named_rows({"value": values} | ({"count": weights} if counted else {}))],
            [constant, mean_loss],
            [
                self._which_average(),
                self._finding(constant, _terms(values, weights, extra), counts),
                *([Step("", None, _equally_good(best))] if several else []),
                Step(
                    summed.label,
                    interim(summed, mean_loss),
                    _terms(each_loss, weights, extra),
                    worked_rows(rows, extra),
                    method=f"With c = {text.fine(best.constant, extra)}, {_EACH_LOSS[self.loss]}. "
                    f"Add these up{repeats}.",
                ),
                Step(
                    "Mean loss",
                    mean_loss,
                    f"{text.fine(summed.value, extra)} / {size}",
                    method=f"Divide the total by the number of values, {size}.",
                ),
            ],
            tie_rules=["Where several constants are equally good, any of them is right."],
            close_call=several,
            picture=pictures.loss_of_constants(self.values, self.loss),
        )

    def _as_used(self, constant: float) -> float:
        """A mode that was written with fewer places still stands for the value that it was."""
        nearest = min(self.values, key=lambda each: abs(each - constant))
        return nearest if self.loss == "zero-one" and abs(nearest - constant) < 0.01 else constant

    def _which_average(self) -> Step:
        others = [
            Mistake(f"{name} instead", name, f"The {name} is best under {loss} loss.")
            for loss, name in _MINIMISERS.items()
            if loss != self.loss
        ]
        part = Part("average", "Best average", _MINIMISERS[self.loss], Worded(_AVERAGES), others)
        asked = "0-1" if self.loss == "zero-one" else self.loss
        method = f"Is {asked} loss least at the mean, the median or the mode?"
        return Step(part.label, part, _REASONS[self.loss], method=method)

    def _finding(self, constant: Part, terms: str, counts: dict[float, int]) -> Step:
        size = len(self.values)
        if self.loss == "squared":
            how = f"the mean = ({terms}) / {size}"
            method = f"Add up all {size} values, repeats included, and divide by {size}."
            return Step("Best c", constant, how, spare=constant.spare, reused=True, method=method)
        if self.loss == "zero-one":
            how = f"The mode is the commonest value. Its count is {max(counts.values())}."
            return Step("Best c", constant, how, method="Take the value that occurs most often.")
        ordered = list(map(text.exact, sorted(self.values)))
        low, high = ordered[(size - 1) // 2], ordered[size // 2]
        if size % 2:
            middle = f"it is number {size // 2 + 1} of {size}"
        elif low == high:
            middle = f"the middle two are both {low}"
        else:
            middle = f"it is between the middle two, {low} and {high}"
        listing = text.joined(ordered, ", ")
        method = "Put all the values in order, repeats included, and take the middle one."
        how = f"For the median, sort them: {listing}; {middle}."
        return Step("Best c", constant, how, method=method)

    def _mistakes(self, distinct: list[float]) -> list[Mistake]:
        mistakes = []
        for loss, name in _MINIMISERS.items():
            other = engine.best_constant(self.values, loss)
            # With no one mode, nobody would give one.
            if loss != self.loss and len(other.equally_good) == 1:
                advice = f"That is the {name}, which is best under {loss} loss."
                mistakes.append(Mistake(f"{name} instead", other.constant, advice))
        if distinct and self.loss == "squared":
            once = engine.best_constant(distinct).constant
            mistakes.append(
                Mistake("counts ignored", once, "Count each value as often as it occurs.")
            )
        return mistakes

    def _loss_mistakes(self, best: BestConstant) -> list[Mistake]:
        total = best.mean_loss * len(self.values)
        mistakes = [
            Mistake("sum", total, "That is the total loss: divide by the number of values.")
        ]
        if self.loss == "squared":
            root = math.sqrt(best.mean_loss)
            mistakes.append(
                Mistake("root taken", root, "That is its root: leave the loss squared.")
            )
        if self.loss == "zero-one":
            hits = 1 - best.mean_loss
            mistakes.append(
                Mistake("hits counted", hits, "That counts the hits: count the misses.")
            )
        return mistakes


def _terms(values: Sequence[float], counts: Sequence[int], extra: int) -> str:
    if max(counts) == 1:
        return text.summed(values, extra)
    pairs = zip(counts, values, strict=True)
    return text.joined(f"{count} × {text.bracketed(value, extra)}" for count, value in pairs)


def _equally_good(best: BestConstant) -> str:
    low, high = best.equally_good[0]
    if low < high:
        return f"Every c from {text.exact(low)} to {text.exact(high)} is as good."
    modes = text.joined((text.exact(mode) for mode, _ in best.equally_good), ", ")
    return f"These are all as good: {modes}."
