"""Splitting points by their time."""

from datetime import UTC, datetime
from random import Random
from typing import Annotated, Any

from pydantic import BeforeValidator, TypeAdapter, ValidatorFunctionWrapHandler, WrapValidator

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import Points
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Shares, Vector, items
from studyknn.questions.grids import named_rows
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Mistake, Part, Problem, Step
from studyknn.questions.step_values import counts
from studyknn.wording import counted


def _times(value: Any, as_numbers: ValidatorFunctionWrapHandler) -> Any:
    """Numbers, or dates written as YYYY-MM-DD with or without a time."""
    given = items(value)
    if given and all(
        isinstance(each, str) and each[4:5] == "-" and each[:4].isdecimal() for each in given
    ):
        TypeAdapter(list[datetime]).validate_python(given)
        return given
    return as_numbers(value)


def _percentages(value: Any) -> Any:
    given = items(value.replace("/", ",") if isinstance(value, str) and "," not in value else value)
    whole = all(str(each).isdecimal() for each in given) and sum(map(int, given)) == 100
    return [int(each) / 100 for each in given] if whole else given


class TimeSplit(Kind):
    name = "time-split"
    topic = "validation"
    title = "Time-based split"
    hint = "Sort by time. The oldest points train, the next validate, and the newest test."
    example = "times=2019,2023,2017,2021,2015 shares=0.6,0.2,0.2"
    taught_by = ("time-split-how", "time-split-why")

    times: Annotated[Vector, WrapValidator(_times)]
    shares: Annotated[Shares, BeforeValidator(_percentages)]

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        size, shares = by_level(
            level,
            (5, [0.6, 0.2, 0.2]),
            (8, [0.5, 0.25, 0.25]),
            (10, random.choice([[0.6, 0.2, 0.2], [0.5, 0.3, 0.2], [0.7, 0.2, 0.1]])),
        )
        return {
            "times": random.sample(
                by_level(level, range(2008, 2025), range(1, 60), range(1, 366)), size
            ),
            "shares": shares,
        }

    def as_json(self) -> dict[str, Any]:
        dated = isinstance(self.times[0], str)
        return {"times": self.times, "shares": self.shares} if dated else super().as_json()

    def solve(self) -> Problem:
        times = [_instant(each) for each in self.times]
        size = len(times)
        split = engine.time_split(times, self.shares)
        unsorted = engine.time_split(range(size), self.shares)
        backwards = engine.time_split([-each for each in times], self.shares)
        as_given = "That cuts the list as given: sort by time first."
        on_the_future = "That trains on the future: the oldest come first."
        form, parts = Points(size, [[each] for each in times]), []
        for at, name in enumerate(split._fields):
            mistakes = [
                Mistake("not sorted", (unsorted[at] + 1).tolist(), as_given),
                Mistake("newest first", (backwards[at] + 1).tolist(), on_the_future),
            ]
            parts.append(Part(name, name.title(), (split[at] + 1).tolist(), form, mistakes))
        order = [index for each in split for index in each.tolist()]
        tied = len(set(times)) < size
        steps = [self._sizing(parts), *self._taking(parts)]
        if tied:
            steps.append(
                Step("", None, "Equal times tie; the tie is broken for the earlier point.")
            )
        percents = " / ".join(f"{text.exact(round(share * 100, 2))}%" for share in self.shares)
        return Problem(
            f"Split these points by time into training, validation and test sets of {percents}.",
            [
                named_rows(
                    {"point": [text.point(index) for index in range(size)], "time": self.times}
                )
            ],
            parts,
            steps,
            ["A larger time is later."],
            ["Equal times keep their order.", "Each cut falls at the nearest whole point."],
            close_call=tied or order in (sorted(order), sorted(order, reverse=True)),
        )

    def _sizing(self, parts: list[Part]) -> Step:
        size, sizes = len(self.times), [len(part.value) for part in parts]
        how = f"({', '.join(f'{text.exact(share)} × {size}' for share in self.shares)})"
        method = f"Take each set's share of the {size} points: training, validation, then test."
        if [round(share * size, 9) for share in self.shares] != sizes:
            how += " is not whole, so each cut moves to the nearest whole point."
            method += " Move each cut to the nearest whole point."
        return Step(
            "The sets' sizes", counts("sizes", "The sets' sizes", sizes), how, method=method
        )

    def _taking(self, parts: list[Part]) -> list[Step]:
        train, validation, _ = (len(part.value) for part in parts)
        first, second = counted(train, "point"), counted(validation, "point")
        wordings = [
            ("Training takes the oldest.", f"Sort by time, oldest first, and take {first}."),
            ("Validation takes the next.", f"Go on in order of time, and take {second} more."),
            ("The newest are for the test.", "Name what is left, which is the newest."),
        ]
        steps = []
        for part, (how, method) in zip(parts, wordings, strict=True):
            members = [number - 1 for number in part.value]
            times = [self.times[at] for at in members]
            table = named_rows({"point": list(map(text.point, members)), "time": times})
            steps.append(Step(part.label, part, how, table if members else None, method=method))
        return steps


def _instant(time: float | str) -> float:
    if not isinstance(time, str):
        return time
    moment = TypeAdapter(datetime).validate_python(time)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
