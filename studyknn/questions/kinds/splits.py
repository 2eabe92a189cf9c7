"""Accuracy, and the sizes of the sets that measure it."""

from random import Random
from typing import Any

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Labels, Share, Whole
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Mistake, Part, Problem, Step, count, number


class Accuracy(Kind):
    name = "accuracy"
    topic = "validation"
    title = "Accuracy and error"
    hint = "Count the columns in which the two rows agree, and divide by the number of columns."
    example = "actual=A,B,B,A,B predicted=A,B,A,A,B"
    taught_by = ("accuracy-error",)

    actual: Labels
    predicted: Labels

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size = random.choice(by_level(level, [5, 10], [8, 9, 12], [13, 14, 15]))
        classes = by_level(level, "AB", "AB", "ABC")
        actual = random.choices(classes, k=size)
        wrong = random.sample(range(size), random.randint(1, size * 2 // 3))
        predicted = [
            random.choice(classes.replace(own, "")) if i in wrong else own
            for i, own in enumerate(actual)
        ]
        return {"actual": actual, "predicted": predicted}

    def solve(self) -> Problem:
        right = engine.accuracy(list(map(str, self.actual)), list(map(str, self.predicted)))
        accuracy = number(
            "accuracy",
            "Accuracy",
            right,
            [
                Mistake(
                    "swapped", 1 - right, "That is the error: accuracy is the share that is right."
                )
            ],
            share=True,
        )
        error = number(
            "error",
            "Error",
            1 - right,
            [Mistake("swapped", right, "That is the accuracy: error is the share that is wrong.")],
            lambda got, _: 1 - got["accuracy"],
            share=True,
        )
        accuracy, error = settled(accuracy, error)
        return Problem(
            "What are the accuracy and the error of these predictions?",
            [named_rows({"actual": self.actual, "predicted": self.predicted})],
            [accuracy, error],
            self._steps(accuracy, error),
        )

    def _steps(self, accuracy: Part, error: Part) -> list[Step]:
        agree = [str(x) == str(y) for x, y in zip(self.actual, self.predicted, strict=True)]
        hits, size = sum(agree), len(agree)
        marks = ["✓" if each else "✗" for each in agree]
        wrong = Mistake("swapped", size - hits, "That many are wrong: count those that agree.")
        return [
            Step(
                "Right predictions",
                count("right", "Right predictions", hits, [wrong]),
                "A prediction is right where the two rows agree.",
                named_rows({"actual": self.actual, "predicted": self.predicted, "right": marks}),
                method="Count the columns in which the predicted label is the actual one.",
            ),
            Step(
                "Accuracy",
                accuracy,
                f"right / all = {hits} / {size}",
                method=f"Divide the right predictions by all {size}.",
            ),
            Step(
                "Error",
                error,
                f"wrong / all = {size - hits} / {size}",
                method="Take the share that is wrong, which is 1 minus the accuracy.",
            ),
        ]


class SplitSizes(Kind):
    name = "split-sizes"
    topic = "validation"
    title = "Sizes in k-fold cross-validation"
    hint = "Take the test set out first. Each round validates on one fold and trains on the rest."
    example = "n=1000 test_share=0.2 folds=4 candidates=5"
    taught_by = ("kfold-steps", "kfold-share", "kfold-cost")

    n: Whole
    test_share: Share
    folds: Whole
    candidates: Whole

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        while True:
            n = (
                random.randint(1, by_level(level, 10, 40, 200)) * by_level(level, 100, 100, 20)
                + 100
            )
            percent = random.choice(by_level(level, [20], [10, 20, 25], [10, 15, 20, 25, 30]))
            folds = random.choice(by_level(level, [4, 5, 10], [3, 4, 5, 10], [3, 4, 5, 6, 8, 10]))
            if n * (100 - percent) % (100 * folds) == 0:
                candidates = random.randint(2, by_level(level, 6, 12, 25))
                return {
                    "n": n,
                    "test_share": percent / 100,
                    "folds": folds,
                    "candidates": candidates,
                }

    def solve(self) -> Problem:
        sizes = engine.split_sizes(self.n, self.test_share, self.folds, self.candidates)
        left_in = engine.split_sizes(self.n, 0, self.folds, self.candidates)
        advice = "That folds all the data: take the test set out first."
        rest = self.n - sizes.test
        test = count("test", "Test set", sizes.test)
        train = count(
            "train_per_fold",
            "Training, each round",
            sizes.train_per_fold,
            [
                Mistake("test set left in", left_in.train_per_fold, advice),
                Mistake(
                    "validation fold left in",
                    rest,
                    "That includes the validation fold: leave it out.",
                ),
            ],
            lambda got, _: (self.n - got["test"]) * (self.folds - 1) / self.folds,
        )
        validation = count(
            "validation_per_fold",
            "Validation, each round",
            sizes.validation_per_fold,
            [Mistake("test set left in", left_in.validation_per_fold, advice)],
            lambda got, _: (self.n - got["test"]) / self.folds,
            lambda got, _: self.n - got["test"] - got["train_per_fold"],
        )
        refit = Mistake(
            "refit counted", sizes.fits + 1, "That counts the final refit: leave it out."
        )
        fits = count("fits", "Fits", sizes.fits, [refit])
        return Problem(
            f"Of {self.n:,} points, {text.exact(self.test_share * 100)}% are held out for testing. "
            "The rest go into "
            f"{self.folds}-fold cross-validation to compare {self.candidates} values of k. "
            "How many points are in the test set, and in each round's training and validation "
            "sets? How many fits are made before the final refit?",
            [],
            [test, train, validation, fits],
            self._steps(test, train, validation, fits),
            tie_rules=[
                "An uneven test set is rounded up, and the sizes are those of the largest fold."
            ],
        )

    def _steps(self, test: Part, train: Part, validation: Part, fits: Part) -> list[Step]:
        n, folds, rest = self.n, self.folds, self.n - test.value
        testing = f"{text.exact(self.test_share)} × {n:,}"
        taking = f"Take {text.exact(self.test_share * 100)}% of the {n:,} points."
        if round(n * self.test_share, 9) != test.value:
            testing += " is not whole, so it is rounded up."
            taking += " Round up."
        training = f"{folds - 1} of the {folds} folds = {rest:,} × {folds - 1} / {folds}"
        folding = f"Cut the {rest:,} into {folds} folds. A round trains on all the folds but one."
        if rest % folds:
            training += " is not whole, so it is rounded down."
            folding += " Round down."
        return [
            Step("Test set", test, testing, method=taking),
            Step(
                "Left for the folds",
                rest,
                f"{n:,} − {test.shown}",
                method="The test set takes no part in cross-validation: subtract it.",
            ),
            Step(train.label, train, training, method=folding),
            Step(
                validation.label,
                validation,
                f"the other fold = {rest:,} − {train.shown}",
                method="A round validates on the one fold that it does not train on.",
            ),
            Step(
                "Fits",
                fits,
                f"folds × values of k = {folds} × {self.candidates}",
                method="Each value of k is fitted once in every round, and each fold has a round.",
            ),
        ]
