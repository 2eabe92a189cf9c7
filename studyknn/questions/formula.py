"""Formula cards: a computed question that a student or teacher writes in a deck."""

import math
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple, Self

from studyknn import engine
from studyknn.model.cards import Level
from studyknn.model.errors import UserError
from studyknn.model.notes import FORMULA_KIND
from studyknn.questions import by_hand, formula_steps
from studyknn.questions.expression import FUNCTIONS, Function, UnreadableError, evaluate
from studyknn.questions.fields import Real
from studyknn.questions.kind import Kind
from studyknn.questions.precision import settled
from studyknn.questions.problem import Problem, number
from studyknn.questions.rounding import Rounder, Route

MAX_LINES = 60
MAX_VECTOR = 20

# A try costs about as much as the definitions are long, so a short card gets more of them.
_LEAST_TRIES = 200
_CHARACTERS_TO_TRY = 60_000
_TINY = 1e-4
_NUMBER = r"-?\d{1,12}(?:\.\d{1,6})?"
_RANGE = re.compile(rf"(?:(\d+) of )?({_NUMBER}) ?\.\. ?({_NUMBER})(?: step ({_NUMBER}))?")
_PLACEHOLDER = re.compile(r"\{\{ *([^\W\d]\w*) *\}\}")


def _over_items(work: Callable[[list[float]], float]) -> Function:
    """Takes one vector, or several numbers."""
    return lambda *values: work(
        values[0] if len(values) == 1 and isinstance(values[0], list) else list(values)
    )


_FUNCTIONS: dict[str, Function] = {
    **FUNCTIONS,
    **{each.__name__: each for each in (math.sin, math.cos, math.tan, math.floor, math.ceil)},
    "euclidean": engine.euclidean,
    "manhattan": engine.manhattan,
    "minkowski": engine.minkowski,
    "hamming": engine.hamming,
    "norm": engine.norm,
    "dot": engine.dot,
    "cosine_similarity": engine.cosine_similarity,
    "cosine_distance": engine.cosine_distance,
    "mse": engine.mse,
    "rmse": engine.rmse,
    "logistic": engine.logistic,
    "sum": _over_items(math.fsum),
    "min": _over_items(min),
    "max": _over_items(max),
    "mean": _over_items(lambda values: math.fsum(values) / len(values)),
}


def _functions_by_hand(step: Rounder) -> dict[str, Function]:
    """With the steps inside a distance or an error rounded as well."""

    def cosine(a: list[float], b: list[float]) -> float:
        return by_hand.cosine(by_hand.dot(a, b, step), a, b, step)

    return _FUNCTIONS | {
        "euclidean": lambda a, b: by_hand.minkowski(a, b, 2, step),
        "manhattan": lambda a, b: by_hand.minkowski(a, b, 1, step),
        "minkowski": lambda a, b, p: by_hand.minkowski(a, b, p, step),
        "norm": lambda a, p=2: by_hand.norm(a, p, step),
        "dot": lambda a, b: by_hand.dot(a, b, step),
        "cosine_similarity": cosine,
        "cosine_distance": lambda a, b: 1 - step(cosine(a, b)),
        "mse": lambda a, b: by_hand.mse(a, b, step),
        "rmse": lambda a, b: math.sqrt(step(by_hand.mse(a, b, step))),
        "logistic": lambda z: by_hand.logistic(z, step),
    }


def _with_tiny_numbers(step: Rounder) -> Rounder:
    """Nobody writes 6.67 × 10⁻¹¹ as 0.00: there the places are those before the power of ten."""

    def rounded(value: float) -> float:
        if not 0 < abs(value) < _TINY:
            return step(value)
        scale = 10.0 ** math.floor(math.log10(abs(value)))
        return step(value / scale) * scale

    return rounded


class FormulaError(UserError, ValueError):
    """A ValueError too, so that marking skips a way of rounding that leads to no answer."""

    def __init__(self, cause: str, line: int | None) -> None:
        """`line` counts from 0 within the definitions; None is the prompt."""
        super().__init__(f"In this formula card, {cause}")
        self.cause, self.line = cause, line


class _Definition(NamedTuple):
    line: int
    name: str
    source: str
    draw: Callable[[Random], Any] | None  # None for an expression


class Formula(Kind):
    name = FORMULA_KIND
    topic = "own"
    title = "Formula card"
    example = 'prompt="Twice {{a}}?" definitions="a = 1..9; answer = 2*a" values=\'{"a": 4}\''
    taught_by = ()

    prompt: str
    definitions: str
    values: dict[str, Real | list[Real]]

    @property
    def hint(self) -> str:  # type: ignore[override]
        worked_out = [each for each in _definitions(self.definitions) if not each.draw]
        return "; ".join(
            f"{each.name} = {each.source}" for each in worked_out if each.name != "places"
        )

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        raise NotImplementedError("a formula is drawn from its card, by `from_card`")

    @classmethod
    def from_card(cls, prompt: str, definitions: str, random: Random) -> Self:
        """Draws again where the numbers have no answer, as when they divide by zero.

        Out of luck, it falls back on one fixed series of draws. So a card that `check` passes
        always gives a question.
        """
        try:
            return cls._first_with_answer(prompt, definitions, random)
        except FormulaError:
            return cls.check(prompt, definitions)

    @classmethod
    def check(cls, prompt: str, definitions: str) -> Self:
        """The same question every time, or the card's fault."""
        return cls._first_with_answer(prompt, definitions, Random(0))

    @classmethod
    def _first_with_answer(cls, prompt: str, definitions: str, random: Random) -> Self:
        drawn = [(each.name, each.draw) for each in _definitions(definitions) if each.draw]
        tries = max(_LEAST_TRIES, _CHARACTERS_TO_TRY // len(definitions)) if drawn else 1
        for _ in range(tries):
            values = {name: draw(random) for name, draw in drawn}
            givens = cls(prompt=prompt, definitions=definitions, values=values)
            try:
                givens.problem()
            except FormulaError as error:
                fault = error
            else:
                return givens
        if not drawn or fault.line is None:
            raise fault
        advice = f"None of {tries:,} draws had an answer: correct this line, or narrow the ranges."
        raise FormulaError(f"{fault.cause} {advice}", fault.line)

    def solve(self) -> Problem:
        definitions = _definitions(self.definitions)
        known = dict(self._worked(definitions, _FUNCTIONS, float))
        places = known.get("places", 2)
        if places not in range(11):
            line = next(each.line for each in definitions if each.name == "places")
            raise FormulaError("places must be a whole number from 0 to 10.", line)

        def route_to(name: str) -> Route:
            def working(_: Any, step: Rounder) -> float:
                step = _with_tiny_numbers(step)
                worked = self._worked(definitions, _functions_by_hand(step), step)
                return float(next(value for each, value in worked if each == name))

            return working

        def filled(found: re.Match[str]) -> str:
            if found[1].lower() not in known or found[1].lower() == "answer":
                raise FormulaError(
                    f"the question uses {found[0]}, which is not a variable that it can show.", None
                )
            return formula_steps.shown(known[found[1].lower()])

        question = _PLACEHOLDER.sub(filled, self.prompt)
        (part,) = settled(
            number(
                "answer",
                "Answer",
                known["answer"],
                (),
                route_to("answer"),
                places=max(2, int(places)),
            )
        )
        lines = [
            formula_steps.Line(each.name, None if each.draw else each.source, known[each.name])
            for each in definitions
            if each.name != "places"
        ]
        in_prompt = {name.lower() for name in _PLACEHOLDER.findall(self.prompt)}
        steps = formula_steps.steps(lines, in_prompt, part, route_to)
        return Problem(question, [], [part], steps, is_card_text=True)

    def _worked(
        self, definitions: list[_Definition], functions: dict[str, Function], step: Rounder
    ) -> Iterator[tuple[str, Any]]:
        known: dict[str, Any] = {"inf": math.inf}
        for line, name, source, draw in definitions:
            if draw and name not in self.values:
                raise FormulaError(f"values has no {name}.", line)
            try:
                value = self.values[name] if draw else evaluate(source, known, functions, step)
            except UnreadableError as error:
                raise FormulaError(f"{name} cannot be worked out. {error}", line) from None
            known[name] = value
            yield name, value


def _definitions(source: str) -> list[_Definition]:
    lines = [
        (at, part.strip())
        for at, line in enumerate(source.lower().replace("−", "-").split("\n"))
        for part in line.split(";")
        if part.strip()
    ]
    if len(lines) > MAX_LINES:
        raise FormulaError(f"there are over {MAX_LINES} definitions.", 0)
    found: dict[str, _Definition] = {}
    for line, written in lines:
        name, _, rest = (" ".join(each.split()) for each in written.partition("="))
        if not name.isidentifier() or not rest:
            raise FormulaError(f'"{written}" is not a definition such as a = 1..9.', line)
        if name in found or name in _FUNCTIONS:
            raise FormulaError(f"the name {name} is already taken.", line)
        found[name] = _Definition(line, name, rest, _drawer(rest, line))
    if "answer" not in found or found["answer"].draw:
        raise FormulaError("there is no line such as answer = 2 * a.", 0)
    return list(found.values())


def _drawer(source: str, line: int) -> Callable[[Random], Any] | None:
    if source.startswith("one of "):
        options = re.split(", ?| or ", source.removeprefix("one of "))
        if not all(re.fullmatch(_NUMBER, option) for option in options):
            raise FormulaError('"one of" takes numbers, such as one of 1, 2, 5.', line)
        return lambda random: float(random.choice(options))
    if ".." not in source:
        return None
    if not (found := _RANGE.fullmatch(source)):
        raise FormulaError(
            f'"{source}" is not a range such as 1..9, 0..1 step 0.1 or 3 of 1..9.', line
        )
    low, high = Decimal(found[2]), Decimal(found[3])
    # With no step, the range moves in the last decimal place that its ends show.
    places = max(len(end.partition(".")[2]) for end in found.group(2, 3))
    step = Decimal(found[4]) if found[4] else Decimal(1).scaleb(-places)
    count = Decimal(found[1] or 1)  # `int` refuses thousands of digits
    if low > high or step <= 0 or not 1 <= count <= MAX_VECTOR:
        raise FormulaError(
            f"a range must rise, by a step above 0, with at most {MAX_VECTOR} numbers.", line
        )

    def one(random: Random) -> float:
        return float(low + step * random.randint(0, int((high - low) / step)))

    return (lambda random: [one(random) for _ in range(int(count))]) if found[1] else one
