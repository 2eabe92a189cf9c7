"""How alike two sets are."""

from random import Random
from typing import Annotated, Any, Literal

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import AnyCase, Bits
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, count, number


def _members(bits: list[int]) -> str:
    return text.braced(item for item, bit in enumerate(bits, 1) if bit)


class Jaccard(Kind):
    name = "jaccard"
    topic = "other-distances"
    title = "Jaccard and simple matching"
    hint = "Jaccard is in both / in either. Matching also counts what is in neither."
    example = "a=1,1,0,0,1,0 b=1,0,0,1,1,0"
    taught_by = ("jaccard-similarity", "jaccard-vectors", "simple-matching")

    a: Bits
    b: Bits
    shown: Annotated[Literal["vectors", "sets"], AnyCase] = "vectors"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        both, only_a, only_b, neither = (
            random.randint(*limits)
            for limits in by_level(
                level,
                [(1, 3), (1, 2), (0, 2), (1, 3)],
                [(1, 4), (1, 3), (1, 3), (2, 5)],
                [(2, 6), (2, 5), (2, 5), (8, 30)],
            )
        )
        columns = [(1, 1)] * both + [(1, 0)] * only_a + [(0, 1)] * only_b + [(0, 0)] * neither
        random.shuffle(columns)
        a, b = map(list, zip(*columns, strict=True))
        shown = by_level(level, "vectors", random.choice(["vectors", "sets"]), "sets")
        return {"a": a, "b": b, "shown": shown}

    def solve(self) -> Problem:
        jaccard, matching = settled(*self._parts())
        size = len(self.a)
        if self.shown == "sets":
            question = (
                f"Of the items 1 to {size}, set a holds {_members(self.a)} and set b holds "
                f"{_members(self.b)}. What is their Jaccard similarity, and their simple matching "
                f"coefficient over all {size} items?"
            )
            grids = []
        else:
            question = (
                "What are the Jaccard similarity and the simple matching coefficient of a and b?"
            )
            grids = [named_rows({"a": self.a, "b": self.b})]
        return Problem(question, grids, [jaccard, matching], self._steps(jaccard, matching))

    def _steps(self, jaccard: Part, matching: Part) -> list[Step]:
        both, one, neither = engine.overlap(self.a, self.b)
        size, either = len(self.a), both + one
        twice = Mistake(
            "shared counted twice", either + both, "That counts what they share twice: take it off."
        )
        in_one = Mistake("shared left out", one, "That is in just one: count what is in both too.")
        return [
            self._sharing(both, neither),
            Step(
                "In either",
                count("either", "In either", either, [twice, in_one]),
                f"{sum(self.a)} in a + {sum(self.b)} in b − {both} in both",
                method="Count what is in a, in b or in both. What they share counts once.",
            ),
            Step(
                "Jaccard",
                jaccard,
                f"in both / in either = {both} / {either}",
                method=f"Divide the {both} in both by the {either} in either.",
            ),
            Step(
                "In neither",
                neither,
                f"{size} in all − {either} in either",
                method=f"Count how many of all {size} are in neither a nor b.",
            ),
            Step(
                "Matching",
                matching,
                f"(both + neither) / all = ({both} + {neither}) / {size}",
                method=f"They agree on what is in both or in neither. Take that share of {size}.",
            ),
        ]

    def _sharing(self, both: int, neither: int) -> Step:
        shared = [x & y for x, y in zip(self.a, self.b, strict=True)]
        agreed = Mistake("shared 0s counted", both + neither, "Leave out what is in neither.")
        part = count("both", "In both", both, [agreed])
        if self.shown == "sets":
            method = "Count the items that are in both sets."
            return Step("In both", part, f"The sets share {_members(shared)}.", method=method)
        marks = ["✓" if each else "·" for each in shared]
        return Step(
            "In both",
            part,
            "A tick marks each column of two 1s.",
            named_rows({"a": self.a, "b": self.b, "both": marks}),
            method="A 1 means that the item is in the set. Count the columns where both have a 1.",
        )

    def _parts(self) -> tuple[Part, Part]:
        jaccard, matching = engine.jaccard(self.a, self.b), engine.simple_matching(self.a, self.b)
        both, one, neither = engine.overlap(self.a, self.b)
        size = len(self.a)
        of_jaccard = [
            Mistake("matching instead", matching, "That counts what is in neither: leave it out."),
            Mistake("distance", 1 - jaccard, "That is the Jaccard distance, 1 − the similarity."),
            Mistake(
                "shared counted twice",
                both / (2 * both + one),
                "That divides by both sizes added: count what they share only once.",
            ),
            Mistake("divided by all", both / size, "Divide by what is in either, not by all."),
        ]
        of_matching = [
            Mistake("Jaccard instead", jaccard, "That is Jaccard: being in neither agrees too."),
            Mistake("shared 0s left out", both / size, "Being in neither is agreement too."),
            Mistake("differences counted", 1 - matching, "That is the share that differs."),
        ]
        return (
            number(
                "jaccard",
                "Jaccard",
                jaccard,
                of_jaccard,
                lambda _, step: 1 - step(one / (both + one)),
                share=True,
            ),
            number(
                "matching",
                "Matching",
                matching,
                of_matching,
                lambda _, step: step(both / size) + step(neither / size),
                share=True,
            ),
        )
