"""The area under a ROC curve."""

from itertools import pairwise
from random import Random
from typing import Any

from studyknn import engine
from studyknn.figures import measures
from studyknn.figures.givens import once_marked
from studyknn.model.cards import Level
from studyknn.questions import by_hand, text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Bits, Vector
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, count, number, numbers
from studyknn.questions.rounding import Rounder
from studyknn.questions.step_values import counts


def _sharing(wins: list[float], negatives: int, auc: Part) -> list[Step]:
    positives, size = len(wins), len(wins) + negatives
    pairs = positives * negatives
    advice = "That is every pair of points: a pair here is one 1 and one 0."
    every_pair = Mistake("all pairs", size * (size - 1) // 2, advice)
    return [
        Step(
            "Pairs of a 1 and a 0",
            count("pairs", "Pairs of a 1 and a 0", pairs, [every_pair]),
            f"1s × 0s = {positives} × {negatives}",
            method="Every 1 is paired with every 0: multiply how many there are of each.",
        ),
        Step(
            "AUC",
            auc,
            f"pairs won / pairs = ({text.summed(wins)}) / {pairs}",
            method="Add up the pairs that the 1s win, and divide by the number of pairs.",
        ),
    ]


class RocAuc(Kind):
    name = "roc-auc"
    topic = "evaluation"
    title = "Area under the ROC curve"
    hint = "Pair each positive with each negative. In what share does the positive score more?"
    example = "labels=1,0,1,0,0 scores=0.9,0.7,0.6,0.3,0.1"
    taught_by = ("roc-curve", "auc-area", "auc-pairs")

    labels: Bits
    scores: Vector

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size = random.choice(by_level(level, [5, 6], [7, 8], [9, 10]))
        grain = by_level(level, 10, 10, 1)
        scores = [each / 100 for each in random.sample(range(10, 100, grain), size)]
        if level is Level.EASY:
            scores.sort(reverse=True)
        while True:
            labels = [int(random.random() < 0.15 + 0.6 * score) for score in scores]
            fewest = min(sum(labels), size - sum(labels))
            if fewest >= by_level(level, 2, 3, 4) and 0.3 < engine.auc(labels, scores) < 1:
                return {"labels": labels, "scores": scores}

    def solve(self) -> Problem:
        area, won = engine.auc(self.labels, self.scores), engine.pairs_won(self.labels, self.scores)
        size, wins = len(self.labels), won.tolist()
        positives, negatives = len(wins), size - len(wins)
        curve = engine.roc_curve(self.labels, self.scores).tolist()

        def under_the_curve(_: Any, step: Rounder) -> float:
            corners = [(step(across), step(up)) for across, up in curve]
            strips = ((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(corners))
            return by_hand.total(strips, step)

        def in_even_strips(_: Any, step: Rounder) -> float:
            """Each negative is a strip as high as the share of positives above it."""
            beaten = engine.pairs_won([1 - label for label in self.labels], self.scores)
            heights, width = [step(1 - each / positives) for each in beaten], step(1 / negatives)
            return by_hand.total((width * height for height in heights), step)

        mistakes = [
            Mistake("pairs lost", 1 - area, "That is the share of pairs that the negative wins."),
            Mistake(
                "all pairs",
                sum(wins) / (size * (size - 1) / 2),
                "Divide by the pairs of one positive and one negative, not by all pairs.",
            ),
            Mistake(
                "accuracy instead",
                engine.accuracy(self.labels, [int(score >= 0.5) for score in self.scores]),
                "That is the accuracy at a threshold of 0.5: AUC goes by the order alone.",
            ),
        ]
        (auc,) = settled(
            number(
                "auc",
                "AUC",
                area,
                mistakes,
                under_the_curve,
                in_even_strips,
                lambda _, step: by_hand.mean([step(each / negatives) for each in wins], step),
                share=True,
            )
        )
        return Problem(
            "A classifier gives these scores, higher for class 1. What is the area under its ROC "
            "curve (AUC)?",
            [named_rows({"score": self.scores, "label": self.labels})],
            [auc],
            [self._winning(wins), *_sharing(wins, negatives, auc)],
            tie_rules=["A tied pair counts a half."],
            picture=once_marked(lambda _: measures.roc(self.labels, self.scores)),
        )

    def _winning(self, wins: list[Any]) -> Step:
        ranked = sorted(zip(self.scores, self.labels, strict=True), reverse=True)
        in_turn = iter(wins)
        table = named_rows(
            {
                "score": [score for score, _ in ranked],
                "label": [label for _, label in ranked],
                "beats": [next(in_turn) if label else "" for _, label in ranked],
            }
        )
        negatives, find = len(ranked) - len(wins), "0s beaten by each 1"
        lost = [negatives - each for each in wins]
        mistakes = [
            Mistake("pairs lost", lost, "Those 0s score more: count those that score less.")
        ]
        how = "In order of score, each 1 beats the 0s to its right."
        method = "For each point of label 1, highest score first, count the 0s that score less."
        if len({score for score, _ in ranked}) < len(set(ranked)):
            part, rule = numbers("wins", find, wins, mistakes), " A tie counts a half."
        else:
            part, rule = counts("wins", find, wins, mistakes), ""
        return Step(find, part, how + rule, table, method=method + rule)
