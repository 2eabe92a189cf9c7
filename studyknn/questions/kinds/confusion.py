"""Precision, recall and their kin, from counts, from labels or from scores."""

from random import Random
from typing import Any

from studyknn import engine
from studyknn.engine import Confusion, EngineError, checks
from studyknn.model.cards import Level
from studyknn.questions import step_values, text
from studyknn.questions.fields import Bits, Natural, Real, Vector
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Rounder, Route

_OUTCOMES = {(1, 1): "TP", (0, 1): "FP", (1, 0): "FN", (0, 0): "TN"}
_METHODS = {
    "accuracy": "Divide the right predictions, TP + TN, by all the points.",
    "precision": "Of the points that are predicted 1, TP + FP, take the share that really are 1.",
    "recall": "Of the points that really are 1, TP + FN, take the share that are predicted 1.",
    "f1": "With precision P and recall R, work out 2 × P × R / (P + R).",
}
_LABELS = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"}


def _f1_of(got: Any, step: Rounder) -> float:
    precision, recall = got["precision"], got["recall"]
    return float(2 * step(precision * recall) / step(precision + recall))


def _f1_doubled_first(got: Any, step: Rounder) -> float:
    precision, recall = got["precision"], got["recall"]
    return float(step(2 * precision * recall) / step(precision + recall))


def _f1_by_reciprocals(got: Any, step: Rounder) -> float:
    return 2 / (step(1 / got["precision"]) + step(1 / got["recall"]))


def _mistakes(counts: Confusion) -> dict[str, list[Mistake]]:
    """By part. One that would divide by 0 has the value None."""
    tp, fp, fn, _ = counts
    precision, recall = counts.precision, counts.recall
    mean = (precision + recall) / 2 if precision and recall else None
    return {
        "accuracy": [
            Mistake("error", (fp + fn) / sum(counts), "That is the share that is wrong."),
            Mistake("negatives left out", tp / sum(counts), "True negatives are right too."),
        ],
        "precision": [
            Mistake("recall instead", recall, "That is recall: divide by all predicted positive."),
        ],
        "recall": [
            Mistake(
                "precision instead", precision, "That is precision: divide by all truly positive."
            ),
            Mistake("specificity instead", counts.specificity, "That is the negatives' recall."),
        ],
        "f1": [
            Mistake("plain mean", mean, "That is their plain mean: F1 is the harmonic mean."),
            Mistake(
                "factor 2 dropped", counts.f1 and counts.f1 / 2, "That is half of it: double it."
            ),
        ],
    }


def _parts(counts: Confusion) -> list[Part]:
    """Those that are defined."""
    mistakes, parts = _mistakes(counts), []
    for name, label in _LABELS.items():
        value = getattr(counts, name)
        if value is not None:
            known = [each for each in mistakes[name] if each.value is not None]
            from_both = name == "f1" and counts.tp > 0
            routes: list[Route] = (
                [_f1_of, _f1_doubled_first, _f1_by_reciprocals] if from_both else []
            )
            parts.append(number(name, label, value, known, *routes, share=True))
    return settled(*parts)


def _measuring(counts: Confusion, parts: list[Part]) -> list[Step]:
    tp, fp, fn, tn = counts
    extra = parts[0].spare
    methods = _METHODS | {"f1": "Work out 2TP / (2TP + FP + FN)."}
    f1 = f"2TP / (2TP + FP + FN) = {2 * tp} / {2 * tp + fp + fn}"
    if counts.precision and counts.recall:
        p, r = text.fine(counts.precision, extra), text.fine(counts.recall, extra)
        f1 = f"2PR / (P + R) = 2 × {p} × {r} / ({p} + {r})"
        methods = _METHODS
    hows = {
        "accuracy": f"(TP + TN) / all = ({tp} + {tn}) / {sum(counts)}",
        "precision": f"of those predicted 1, TP / (TP + FP) = {tp} / ({tp} + {fp})",
        "recall": f"of those that are 1, TP / (TP + FN) = {tp} / ({tp} + {fn})",
        "f1": f1,
    }
    defined = {part.name: part for part in parts}
    steps = []
    for name, how in hows.items():
        label, reused = _LABELS[name], name in ("precision", "recall")
        if part := defined.get(name):
            steps.append(Step(label, part, how, spare=extra, reused=reused, method=methods[name]))
        else:
            steps.append(Step(label, None, f"{how}, which is undefined."))
    return steps


def _counting(counts: Confusion, how: str, table: Grid | None, first: str) -> Step:
    tp, fp, fn, tn = counts
    advice = "FP and FN are swapped: the P or the N says what was predicted."
    swapped = Mistake("FP and FN swapped", [tp, fn, fp, tn], advice)
    find = "TP, FP, FN, TN"
    method = (
        f"{first} the 1s predicted 1 (TP), the 0s predicted 1 (FP), the 1s predicted 0 (FN) "
        "and the 0s predicted 0 (TN)."
    )
    return Step(
        find, step_values.counts("counts", find, counts, [swapped]), how, table, method=method
    )


def _draw_counts(random: Random, level: Level) -> Confusion:
    """With precision and recall far enough apart that F1 is not their plain mean."""
    while True:
        if level is Level.EASY:
            unit = random.choice([1, 2, 5, 10])
            tp, fp, fn = (unit * each for each in random.sample(range(1, 10), 3))
            tn = unit * random.randint(5, 30)
        else:
            size = random.randint(*((12, 15) if level is Level.NORMAL else (8, 10)))
            tp, fp, fn = random.randint(1, 5), *random.sample(range(1, 6), 2)
            tn = size - tp - fp - fn
        if tn > 0 and abs(tp / (tp + fp) - tp / (tp + fn)) > 0.2:
            return Confusion(tp, fp, fn, tn)


class ConfusionMatrix(Kind):
    name = "confusion-matrix"
    topic = "evaluation"
    title = "Precision, recall and F1"
    hint = "Precision is TP over all predicted 1, recall TP over all truly 1. F1 = 2PR/(P + R)."
    example = "tp=30 fp=10 fn=30 tn=130"
    taught_by = (
        "confusion-matrix",
        "precision",
        "classifier-recall",
        "f1-score",
        "score-threshold",
    )

    tp: Natural | None = None
    fp: Natural | None = None
    fn: Natural | None = None
    tn: Natural | None = None
    # In place of the counts: the true labels, with the predictions or with scores and a threshold.
    actual: Bits | None = None
    predicted: Bits | None = None
    scores: Vector | None = None
    threshold: Real | None = None

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        counts = _draw_counts(random, level)
        if level is Level.EASY:
            return counts._asdict()
        pairs = [pair for pair, many in zip(_OUTCOMES, counts, strict=True) for _ in range(many)]
        random.shuffle(pairs)
        actual, predicted = map(list, zip(*pairs, strict=True))
        if level is Level.NORMAL:
            return counts._asdict() | {"actual": actual, "predicted": predicted}
        cut = random.choice([30, 40, 50, 60, 70])
        scores = [
            random.randint(*((cut + 1, 99) if said else (1, cut - 1))) / 100 for said in predicted
        ]
        return counts._asdict() | {"actual": actual, "scores": scores, "threshold": cut / 100}

    def solve(self) -> Problem:
        predicted = self._predicted()
        counts = self._counts(predicted)
        parts = _parts(counts)
        question = "What are the classifier's accuracy, precision, recall and F1 score?"
        if self.actual is None or predicted is None:
            rows = [["actual 1", counts.tp, counts.fn], ["actual 0", counts.fp, counts.tn]]
            grid = Grid(["", "predicted 1", "predicted 0"], [list(map(str, row)) for row in rows])
            how = "FP are 0s that are predicted 1, and FN are 1s that are predicted 0."
            table, first = None, "Read off"
        else:
            outcomes = [_OUTCOMES[pair] for pair in zip(self.actual, predicted, strict=True)]
            lists = {"actual": self.actual, "predicted": predicted}
            scores = {"score": self.scores} if self.scores else {}
            grid, table = named_rows(lists), named_rows({**scores, **lists, "outcome": outcomes})
            how = "Name each column: P if it is predicted 1, else N; T if that is right, else F."
            first = "Turn each score into a prediction. Count" if self.scores else "Count"
        if self.actual and self.scores and self.threshold is not None:
            rule = f"predicts 1 where the score is {text.exact(self.threshold)} or more"
            question = (
                f"A classifier {rule}. What are its accuracy, precision, recall and F1 score?"
            )
            grid = named_rows({"actual": self.actual, "score": self.scores})
        return Problem(
            question,
            [grid],
            parts,
            [_counting(counts, how, table, first), *_measuring(counts, parts)],
            ["Class 1 is the positive one."],
        )

    def _predicted(self) -> list[int] | None:
        if (self.actual is None) != (self.predicted is None and self.scores is None):
            raise EngineError("actual goes with predicted, or with scores and threshold")
        if (self.scores is None) != (self.threshold is None):
            raise EngineError("scores and threshold go together")
        if self.actual is None or self.scores is None or self.threshold is None:
            return self.predicted
        if self.predicted is not None:
            raise EngineError("give predicted or scores, not both")
        checks.same_length(len(self.actual), len(self.scores), ("actual", "scores"))
        return [int(score >= self.threshold) for score in self.scores]

    def _counts(self, predicted: list[int] | None) -> Confusion:
        given = self.model_dump(include=set(Confusion._fields), exclude_none=True)
        if self.actual is not None and predicted is not None:
            counts = engine.confusion(self.actual, predicted)
            if counts._replace(**given) != counts:
                raise EngineError(
                    "the counts differ from those of the lists: give one or the other"
                )
            return counts
        for name in Confusion._fields:
            if name not in given:
                raise EngineError(f"{name} is missing")
        if not any(given.values()):
            raise EngineError("tp, fp, fn and tn are all 0")
        return Confusion(**given)
