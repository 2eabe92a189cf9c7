"""The chance that bands of two MinHash signatures agree."""

from functools import partial
from random import Random
from typing import Annotated, Any, Literal

from studyknn import engine
from studyknn.figures import measures
from studyknn.figures.givens import once_marked
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import AnyCase, Share, Whole
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder
from studyknn.questions.step_values import worked_for
from studyknn.wording import counted


class Banding(Kind):
    name = "banding"
    topic = "other-distances"
    title = "LSH by banding"
    hint = "One band matches with chance s^r. A pair is missed only if all b bands fail."
    example = "similarity=0.6 rows=3 bands=10"
    taught_by = ("banding-idea", "banding-chance", "banding-threshold")

    similarity: Share
    rows: Whole
    bands: Whole
    shown: Annotated[Literal["rows", "length"], AnyCase] = "rows"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        while True:
            similarity = random.choice(range(20, 91, by_level(level, 10, 5, 5))) / 100
            rows = random.randint(*by_level(level, (2, 3), (3, 5), (4, 8)))
            bands = random.choice(by_level(level, range(2, 9), range(6, 17), [12, 15, 16, 20, 25]))
            # Neither next to impossible in one band, nor next to certain in all.
            chance = engine.banding_probability(similarity, rows, bands)
            if rows != bands and similarity**rows >= 0.02 and chance <= 0.985:
                shown = by_level(level, "rows", "rows", "length")
                return {"similarity": similarity, "rows": rows, "bands": bands, "shown": shown}

    def solve(self) -> Problem:
        s, rows, bands = self.similarity, self.rows, self.bands
        probability, threshold = settled(self._probability(), self._threshold())
        steps = self._steps(probability, threshold)
        cut = f"are cut into b = {counted(bands, 'band')} of r"
        if self.shown == "length":
            cut = f"of {rows * bands:,} rows {cut} rows each"
            method = f"Share the {rows * bands:,} rows equally among the bands."
            sharing = Step("Rows in a band", rows, f"{rows * bands:,} / {bands:,}", method=method)
            steps.insert(0, sharing)
        else:
            cut = f"{cut} = {counted(rows, 'row')}"
        return Problem(
            f"MinHash signatures {cut}. How likely are two sets of Jaccard similarity "
            f"{text.exact(s)} to become a candidate pair? Near which similarity, the "
            "threshold, does that chance rise fastest?",
            [],
            [probability, threshold],
            steps,
            ["Take the threshold as (1/b)^(1/r)."],
            picture=once_marked(lambda _: measures.banding(rows, bands, s)),
        )

    def _steps(self, probability: Part, threshold: Part) -> list[Step]:
        s, rows, bands = self.similarity, self.rows, self.bands
        one_band, missed = self._chances(probability)
        extra = probability.spare + 1
        return [
            Step(
                one_band.label,
                one_band,
                text.exact(s) + text.power(rows),
                spare=extra,
                reused=True,
                method=f"One row agrees with chance {text.exact(s)}, and a band needs all its "
                f"rows to. Raise that chance to the power {rows}.",
            ),
            Step(
                missed.label,
                missed,
                f"(1 − {text.fine(one_band.value, extra)}){text.power(bands)}",
                spare=extra,
                reused=True,
                method=f"A band fails with 1 minus that chance. Raise that to the power {bands}, "
                "since every band must fail.",
            ),
            Step(
                "At least one band agrees",
                probability,
                f"1 − {text.fine(missed.value, extra)}",
                method="The sets are a candidate pair unless every band fails: subtract from 1.",
            ),
            Step(
                "Threshold",
                threshold,
                f"(1/{bands})^(1/{rows})",
                method=f"Raise 1/b to the power 1/r, with b = {bands} and r = {rows}.",
            ),
        ]

    def _chances(self, probability: Part) -> list[Part]:
        """That one band agrees, and that none does. A power magnifies the rounding of the first."""
        s, rows, bands = self.similarity, self.rows, self.bands
        one_band = engine.banding_probability(s, rows, 1)
        swapped = Mistake("rows and bands swapped", s**bands, "The power is the rows in one band.")
        one_only = Mistake("one band only", 1 - one_band, "That is for one band: all must fail.")
        parts = [
            number("one_band", "One band agrees", one_band, [swapped], share=True),
            number(
                "missed",
                "No band agrees",
                1 - probability.value,
                [one_only],
                lambda _, step: step(1 - step(one_band)) ** bands,
                share=True,
            ),
        ]
        return settled(*(worked_for(probability, part) for part in parts))

    def _probability(self) -> Part:
        s, rows, bands = self.similarity, self.rows, self.bands
        chance = engine.banding_probability(s, rows, bands)
        mistakes = [
            Mistake(
                "rows and bands swapped",
                engine.banding_probability(s, bands, rows),
                "The rows and the bands are swapped: r rows within a band, then b bands.",
            ),
            Mistake("one band only", s**rows, "That is for one band: any of the b bands will do."),
            Mistake("chance of a miss", 1 - chance, "That is the chance that no band agrees."),
        ]

        def multiplied_out(_: Any, step: Rounder) -> float:
            return 1 - by_hand.power(1 - by_hand.power(s, rows, step), bands, step)

        return number(
            "probability",
            "Probability",
            chance,
            mistakes,
            lambda _, step: 1 - step((1 - step(s**rows)) ** bands),
            multiplied_out,
            share=True,
        )

    def _threshold(self) -> Part:
        rows, bands = self.rows, self.bands
        mistakes = [
            Mistake(
                "rows and bands swapped",
                engine.banding_threshold(bands, rows),
                "That is (1/r)^(1/b): the rows and the bands are swapped.",
            ),
            Mistake(
                "power for root", (1 / bands) ** rows, "That is the r-th power: take the root."
            ),
        ]

        def by_root(root: by_hand.Root, _: Any, step: Rounder) -> float:
            return root(step(1 / bands), rows, step)

        return number(
            "threshold",
            "Threshold",
            engine.banding_threshold(rows, bands),
            mistakes,
            *(partial(by_root, root) for root in by_hand.ROOTS),
            lambda _, step: 1 / step(by_hand.root_by_power(bands, rows, step)),
            share=True,
        )
