"""The weight of a word in a document."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

from studyknn import engine
from studyknn.engine import checks
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Natural, Whole
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, number
from studyknn.questions.rounding import Route
from studyknn.questions.step_values import worked_for
from studyknn.wording import counted


class TfIdf(Kind):
    name = "tf-idf"
    topic = "other-distances"
    title = "TF-IDF"
    hint = "idf = log₂(all documents / those with the word). tf = count / length. Multiply."
    example = "count=3 length=50 documents=800 containing=25"
    taught_by = ("term-frequency", "inverse-document-frequency", "tf-idf")

    count: Natural
    length: Whole
    documents: Whole
    containing: Whole
    occurrences: Whole | None = None  # in the whole collection, which the weight does not use

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        length = random.choice(
            by_level(level, [10, 20, 25, 50], [20, 25, 40, 50], range(30, 130, 10))
        )
        givens = {"count": random.randint(2, min(12, length // 3)), "length": length}
        if level is Level.EASY:
            containing = random.choice([2, 3, 4, 5, 10, 25])
            return givens | {
                "documents": containing * 2 ** random.randint(2, 6),
                "containing": containing,
            }
        documents = random.choice([200, 300, 500, 600, 1000]) * by_level(level, 1, 1, 10)
        containing = random.randint(2, 30) * by_level(level, 1, 2, 15)
        givens |= {"documents": documents, "containing": containing}
        if level is Level.HARD:
            givens["occurrences"] = random.randint(2 * containing, 4 * containing)
        return givens

    def solve(self) -> Problem:
        weight = engine.tf_idf(self.count, self.length, self.documents, self.containing)
        idf, share = self._idf(), self.count / self.length
        mistakes = [
            Mistake(
                "count not divided",
                self.count * idf.value,
                "That uses the count itself: divide it by the document's length.",
            ),
            Mistake("tf only", share, "That is the term frequency: multiply it by the idf."),
        ]
        tfidf = number(
            "tfidf",
            "TF-IDF",
            weight,
            mistakes,
            lambda got, step: step(share) * got["idf"],
            lambda got, step: step(self.count * got["idf"]) / self.length,
        )
        idf, tfidf = settled(idf, tfidf)
        in_all = f", {self.occurrences:,} times in all" if self.occurrences else ""
        return Problem(
            f"A word occurs {counted(self.count, 'time')} in a document of "
            f"{counted(self.length, 'word')}. It occurs in {self.containing:,} of the "
            f"collection's {counted(self.documents, 'document')}{in_all}. What is its inverse "
            "document frequency (idf), and its TF-IDF in that document?",
            [],
            [idf, tfidf],
            self._steps(idf, tfidf),
            ["Term frequency is count / length. The idf uses log₂, with no smoothing."],
        )

    def _steps(self, idf: Part, tfidf: Part) -> list[Step]:
        extra, share = tfidf.spare, self.count / self.length
        ratio = self.documents / self.containing
        written = text.fine(ratio, extra)
        if idf.value.is_integer():
            logarithm = f"2{text.power(idf.value)} = {written}, so log₂ {written}"
            method = f"Take log₂ of the ratio: 2 to what power is {written}?"
        else:
            logarithm = f"log₂ {written} = ln {written} / ln 2"
            method = "Take log₂ of the ratio. On a calculator, that is its ln divided by ln 2."
        mistakes = [Mistake("ratio inverted", 1 / ratio, "All the documents go on top.")]
        if self.occurrences:
            advice = "Divide by the documents that hold the word, not by the times that it occurs."
            mistakes.append(Mistake("occurrences used", self.documents / self.occurrences, advice))
        return [
            Step(
                "Ratio of documents",
                worked_for(tfidf, number("ratio", "Ratio of documents", ratio, mistakes)),
                f"all / those with the word = {self.documents:,} / {self.containing:,}",
                spare=extra,
                reused=True,
                method="Divide the number of documents by the number that hold the word.",
            ),
            Step("idf", idf, logarithm, spare=extra, reused=True, method=method),
            Step(
                "Term frequency",
                worked_for(tfidf, number("tf", "Term frequency", share, share=True)),
                f"count / length = {self.count:,} / {self.length:,}",
                spare=extra,
                reused=True,
                method="Divide the word's count in this document by the document's length.",
            ),
            Step(
                "TF-IDF",
                tfidf,
                f"{text.fine(share, extra)} × {text.fine(idf.value, extra)}",
                method="Multiply the term frequency by the idf.",
            ),
        ]

    def _idf(self) -> Part:
        idf, ratio = engine.idf(self.documents, self.containing), self.documents / self.containing
        mistakes = [
            Mistake("natural logarithm", math.log(ratio), "That is ln: divide it by ln 2."),
            Mistake("base 10", math.log10(ratio), "That is log₁₀: divide it by log₁₀ 2."),
            Mistake("no logarithm", ratio, "That is the ratio: take its logarithm in base 2."),
            Mistake("ratio inverted", -idf, "The ratio is upside down: all documents go on top."),
        ]
        if self.occurrences:
            checks.whole(self.occurrences, "occurrences", max(self.count - 1, 0) + self.containing)
            advice = "Count the documents that hold the word, not the times that it occurs."
            mistaken = math.log2(self.documents / self.occurrences)
            mistakes.append(Mistake("occurrences used", mistaken, advice))

        def of_ratio(log: Callable[[float], float]) -> Route:
            return lambda _, step: step(log(step(ratio))) / step(log(2))

        def subtracted(log: Callable[[float], float]) -> Route:
            top, bottom = log(self.documents), log(self.containing)
            return lambda _, step: (step(top) - step(bottom)) / step(log(2))

        logs = (math.log2, math.log, math.log10)
        return number("idf", "idf", idf, mistakes, *map(of_ratio, logs), *map(subtracted, logs))
