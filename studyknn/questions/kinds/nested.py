"""The cost of nested cross-validation."""

import math
from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import LARGEST, Whole, Wholes
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Mistake, Part, Problem, Step, count
from studyknn.wording import counted, listed

_MOST_IN_A_GRID = 50


def _combining(grid: list[int]) -> Step:
    added = Mistake("grid added", sum(grid), "Multiply the numbers of values.")
    return Step(
        "Candidates",
        count("candidates", "Candidates", math.prod(grid), [added]),
        " × ".join(map(str, grid)),
        method="Count the candidates: a grid tries every combination of the values.",
    )


class NestedCV(Kind):
    name = "nested-cv"
    topic = "evaluation"
    title = "Nested cross-validation"
    hint = (
        "In one outer fold, each candidate is fitted once per inner fold. The winner is refitted."
    )
    example = "outer=5 inner=3 candidates=4"
    taught_by = ("kfold-cost", "nested-steps", "nested-cost", "grid-search")

    outer: Whole
    inner: Whole
    candidates: Whole
    grid: Wholes | None = None  # the values of each hyperparameter, which multiply to candidates
    n: Whole | None = None  # the number of points, which adds a part

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        outer, inner = random.sample(by_level(level, [2, 3, 4, 5], *[[3, 4, 5, 8, 10]] * 2), 2)
        if level is Level.EASY:
            return {"outer": outer, "inner": inner, "candidates": random.randint(2, 10)}
        grid = random.sample(range(2, 7), by_level(level, 1, 2, random.choice([2, 3])))
        givens = {"outer": outer, "inner": inner, "candidates": math.prod(grid), "grid": grid}
        if level is Level.NORMAL:
            return givens
        if random.random() < 0.3:
            n = inner * random.randint(4, 10) + 1
            return givens | {"outer": n, "n": n}
        return givens | {"n": outer * inner * random.choice([5, 10, 20, 25])}

    def solve(self) -> Problem:
        outer, inner, candidates = self.outer, self.inner, self.candidates
        if self.grid and (len(self.grid) > _MOST_IN_A_GRID or math.prod(self.grid) != candidates):
            raise engine.EngineError(
                f"grid must be up to {_MOST_IN_A_GRID} numbers that multiply to candidates"
            )
        fits = count("fits", "Fits", engine.nested_fits(outer, inner, candidates), self._mistakes())
        if fits.value > LARGEST:
            raise OverflowError
        parts, compared = [fits], counted(candidates, "candidate model")
        steps = self._fitting(fits)
        if self.grid:
            values = listed(self.grid)
            compared = (
                f"a full grid of {counted(len(self.grid), 'hyperparameter')}, with {values} values"
            )
            steps.insert(0, _combining(self.grid))
        folds = "leave-one-out as its outer loop" if outer == self.n else f"{outer} outer folds"
        points = f" of {self.n:,} points" if self.n else ""
        question = (
            f"Nested cross-validation{points} uses {folds} and {inner} inner folds. It compares "
            f"{compared}. How many models does it fit?"
        )
        if self.n:
            question += " On how many points does each inner fit train?"
            parts.append(self._training_size(self.n))
            steps += self._sizing(self.n, parts[-1])
        rule = "Count the winner's refit in each outer fold, but no final fit on all the data."
        return Problem(question, [], parts, steps, [rule])

    def _fitting(self, fits: Part) -> list[Step]:
        outer, inner, candidates = self.outer, self.inner, self.candidates
        search = inner * candidates
        swapped = Mistake("folds swapped", outer * candidates, "The inner folds do the choosing.")
        refitted = Mistake("all refitted", search + candidates, "Only the winner is refitted.")
        return [
            Step(
                "Fits to choose a winner",
                count("search", "Fits to choose a winner", search, [swapped]),
                f"candidates × inner folds = {candidates:,} × {inner:,}",
                method="Look at one outer fold. Each candidate is fitted once per inner fold.",
            ),
            Step(
                "Fits in one outer fold",
                count("per_fold", "Fits in one outer fold", search + 1, [refitted]),
                f"with the winner's refit, {search:,} + 1",
                method="The winner is fitted again, to be scored on the outer fold. Add that fit.",
            ),
            Step(
                "Fits in all",
                fits,
                f"outer folds × fits in each = {outer:,} × {search + 1:,}",
                method=f"All of that is done afresh for each of the {outer:,} outer folds.",
            ),
        ]

    def _sizing(self, n: int, training_size: Part) -> list[Step]:
        kept = n - n // self.outer
        held = Mistake("outer fold", n - kept, "That is the outer fold itself: count the rest.")
        return [
            Step(
                "Outside one outer fold",
                count("kept", "Outside one outer fold", kept, [held]),
                f"{n:,} − {n:,} / {self.outer:,}",
                method=f"Hold out one outer fold of the {n:,} points, and count what is left.",
            ),
            Step(
                "Points in an inner fit",
                training_size,
                f"{kept:,} − {kept:,} / {self.inner}",
                method=f"Cut those into {self.inner} inner folds, and hold one of them out.",
            ),
        ]

    def _mistakes(self) -> list[Mistake]:
        outer, inner, candidates = self.outer, self.inner, self.candidates
        searches = outer * inner * candidates
        refit = "Each outer fold refits its own winner, once."
        mistakes = [
            Mistake("refits left out", searches, f"Those are the inner fits alone. {refit}"),
            Mistake("one refit", searches + 1, f"That has a single refit. {refit}"),
            Mistake(
                "all refitted", searches + outer * candidates, f"That refits them all. {refit}"
            ),
            Mistake(
                "final fit counted", searches + outer + 1, "Leave out the fit on all the data."
            ),
            Mistake("one outer fold", inner * candidates + 1, "That is for one outer fold alone."),
            Mistake("folds swapped", searches + inner, f"The two loops are swapped. {refit}"),
        ]
        if self.grid:
            added = engine.nested_fits(outer, inner, sum(self.grid))
            mistakes.append(Mistake("grid added", added, "Multiply the numbers of values."))
        return mistakes

    def _training_size(self, n: int) -> Part:
        size = engine.nested_training_size(n, self.outer, self.inner)
        kept = n - n // self.outer
        mistakes = [
            Mistake("inner fold left in", kept, "The refit has that many: hold out an inner fold."),
            Mistake("outer fold left in", n - n / self.inner, "Take out the outer fold first."),
            Mistake("validation fold", kept - size, "That is the inner fold that is held out."),
        ]
        return count("training_size", "Points", size, mistakes)
