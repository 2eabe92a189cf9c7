"""Choosing features one at a time."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations
from random import Random
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from studyknn import engine
from studyknn.engine.selection import Round
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import MAX_ITEMS, Real
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Grid, Mistake, Part, Problem, Step
from studyknn.questions.sequences import Features

_NONE = "none"
_ROWS_IN_A_TABLE, _MOST_TABLES = 6, 11
_MOST_TRIED = 20  # that a round shows


def _key(names: Iterable[str]) -> str:
    return ",".join(sorted(set(names))) or _NONE


def _names(subset: Any) -> list[str]:
    if isinstance(subset, list | tuple):
        return [str(name) for name in subset]
    if str(subset).strip().lower() in (_NONE, "∅"):
        return []
    return re.findall(r"[^\s,+(){}\[\]'\"]+", str(subset))


def _by_subset(value: Any) -> Any:
    """From `none:9; A:5; A,B:4`, a JSON object with such keys, or a list of pairs."""
    if isinstance(value, str):
        value = [re.split("[:=]", entry) for entry in value.split(";") if entry.strip()]
    pairs = list(value.items()) if isinstance(value, dict) else value
    if not isinstance(pairs, list) or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs
    ):
        raise ValueError("should give each subset with its error, as in none:9; A:5; A,B:4")
    errors = {}
    for subset, error in pairs:
        if (key := _key(_names(subset))) in errors:
            raise ValueError(f"gives {key} twice")
        errors[key] = error
    return errors


Errors = Annotated[
    dict[str, Real], Field(min_length=1, max_length=MAX_ITEMS), BeforeValidator(_by_subset)
]


def _rounds(errors: Mapping[str, float]) -> list[Round]:
    return engine.forward_selection({frozenset(_names(key)): each for key, each in errors.items()})


def _selected(rounds: list[Round]) -> list[str]:
    return [each.added for each in rounds if each.added]


def _best_of_all(errors: Mapping[str, float]) -> list[str]:
    return _names(min(errors, key=errors.__getitem__))


@cache
def _subsets(features: str) -> list[tuple[int, str, list[str]]]:
    """Smallest first: the size, the key, and the keys of those with one feature fewer."""
    return [
        (size, _key(subset), list(map(_key, combinations(subset, size - 1))))
        for size in range(1, len(features) + 1)
        for subset in combinations(features, size)
    ]


def _draw_errors(
    random: Random, features: str, fade: int
) -> tuple[dict[str, float], dict[str, float]]:
    """Training errors, which fall with every added feature, and validation errors above them.

    The higher `fade` is, the less each further feature gains.
    """
    training = {_NONE: random.randint(70, 85)}
    validation = {_NONE: training[_NONE] + random.randint(8, 14)}
    for size, key, smaller in _subsets(features):
        gain = random.randint(1, 24 // size**fade)
        training[key] = min(training[each] for each in smaller) - gain
        validation[key] = training[key] + random.randint(1, 6 + 9 * size)
    return (
        {key: error / 10 for key, error in training.items()},
        {key: error / 10 for key, error in validation.items()},
    )


class ForwardSelection(Kind):
    name = "forward-selection"
    topic = "evaluation"
    title = "Forward selection"
    hint = "Keep what you have, and add the one feature that helps most. Stop when none helps."
    example = 'errors="none:9; A:6; B:5; C:7; A,B:4; B,C:4.5; A,B,C:4.2"'
    taught_by = ("forward-selection", "selection-greedy", "selection-validation")

    errors: Errors
    training: Errors | None = None  # training errors, which the search does not use

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        features = by_level(level, "ABC", "ABCD", "ABCD")
        # The best of all subsets is no safe guess, and nor is any one size.
        finds_the_best = random.random() < 0.45
        size = random.randint(1, 3 if finds_the_best else len(features) - 1)
        fade = 2 if finds_the_best and size == 1 else 1  # else one feature is very seldom the best
        while True:
            training, errors = _draw_errors(random, features, fade)
            if finds_the_best and len(_best_of_all(errors)) != size:
                continue  # quicker to see than by the search
            rounds = _rounds(errors)
            selected = _selected(rounds)
            if len(selected) != size or finds_the_best != (
                errors[_key(selected)] == min(errors.values())
            ):
                continue
            if not any(map(_is_tied, rounds)):
                return {"errors": errors, "training": training if level is Level.HARD else None}

    def solve(self) -> Problem:
        if self.training and set(self.training) != set(self.errors):
            raise engine.EngineError("training must give the same subsets as errors")
        rounds = _rounds(self.errors)
        chosen, form = _selected(rounds), Features(rounds[0].tried)
        selected = Part("selected", "Selected", chosen, form, self._mistakes(rounds))
        steps = [_round(at, each, form) for at, each in enumerate(rounds, 1)]
        how = "No addition helps." if rounds[-1].added is None else "No feature is left to add."
        best = _best_of_all(self.errors)
        if chosen and self.errors[_key(best)] < self.errors[_key(chosen)]:
            how += f" The search never tries {_key(best)}, though that is better."
        method = "Name the features that the rounds have added."
        errors = "training and validation errors" if self.training else "validation error"
        return Problem(
            f"The table gives a model's {errors} with each subset of features. Which features "
            "does forward selection end with?",
            self._tables(),
            [selected],
            [*steps, Step("Selected", selected, how, method=method)],
            ["It stops when no addition helps."],
            ["A tie goes to the feature that is named first, and an equal error is no help."],
        )

    def _mistakes(self, rounds: list[Round]) -> list[Mistake]:
        first = rounds[0]
        everything = "It stops as soon as no addition lowers the validation error."
        if self.training:
            everything = "Training error always favours more features: go by validation error."
        mistakes = [
            Mistake(
                "best of all",
                _best_of_all(self.errors),
                "That is the best subset of all, but the search never reaches it.",
            ),
            Mistake(
                "training error used" if self.training else "never stopped",
                list(first.tried),
                everything,
            ),
            Mistake("one round only", _selected(rounds)[:1], "Go on while an addition helps."),
            Mistake(
                "ranked alone",
                sorted(first.tried, key=first.tried.__getitem__)[: len(_selected(rounds))],
                "Those do best alone: judge each addition with the features already chosen.",
            ),
        ]
        if rounds[-1].added is None:
            last = rounds[-1]
            further = [*last.held, min(last.tried, key=last.tried.__getitem__)]
            advice = "The last addition does not lower the error: stop before it."
            mistakes.append(Mistake("one round too many", further, advice))
        return mistakes

    def _tables(self) -> list[Grid]:
        """Side by side, so that sixteen subsets fit on a small screen."""
        columns = [self.training, self.errors] if self.training else [self.errors]
        header = ["subset", "train", "valid"] if self.training else ["subset", "error"]
        keys = sorted(self.errors, key=lambda key: len(_names(key)))[
            : _ROWS_IN_A_TABLE * _MOST_TABLES
        ]
        places = max(
            len(text.exact(each[key]).partition(".")[2]) for each in columns for key in keys
        )
        rows = [[key, *(text.fixed(each[key], places) for each in columns)] for key in keys]
        height = math.ceil(len(rows) / math.ceil(len(rows) / _ROWS_IN_A_TABLE))
        return [Grid(header, rows[at : at + height]) for at in range(0, len(rows), height)]


def _is_tied(found: Round) -> bool:
    lowest = min(found.tried.values())
    return [found.error, *found.tried.values()].count(lowest) > 1


def _round(number: int, found: Round, form: Features) -> Step:
    best = min(found.tried, key=found.tried.__getitem__)
    lowest, held = text.exact(found.tried[best]), _key(found.held)
    rows = [
        [name, _key([*found.held, name]), text.exact(error)]
        for name, error in list(found.tried.items())[:_MOST_TRIED]
    ]
    trying = (
        f"Try each other feature together with {held}." if found.held else "Try each feature alone."
    )
    method = f"{trying} Name the feature that gives the lowest validation error"
    how = f"The lowest error is {lowest}"
    if found.error < math.inf:
        now = text.exact(found.error)
        method += f", or none if that is not below the present {now}"
        how += f", which {'beats' if found.added else 'does not beat'} {now} for {held}"
    if found.added and _is_tied(found):
        how += ". The tie is broken for the feature that is named first"
    if found.added:
        slip = Mistake("stopped early", [], "An addition does lower the error.")
    else:
        slip = Mistake("one round too many", [best], "That is the best one, but it is no help.")
    label = f"Round {number} adds"
    added = Part(f"round_{number}", label, [found.added] if found.added else [], form, [slip])
    table = Grid(["add", "subset", "error"], rows)
    return Step(label, added, f"{how}.", table, method=f"{method}.")
