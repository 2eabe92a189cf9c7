"""Finds a step whose value is on screen before it is asked for.

One draw proves nothing, since a 2 in an earlier step may be any 2. A leak is a value that is in
view in nearly every draw, while the values of other draws mostly are not.
"""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from studyknn.questions import text
from studyknn.questions.walk import step_part

_FEWEST_DRAWS = 8
_NEARLY_ALWAYS, _BY_CHANCE = 0.9, 0.6
_TOKEN = re.compile(r"−?\d+(?:,\d{3})*(?:\.\d+)?|[^\W\d]\w*")


def tokens(written):
    return set(_TOKEN.findall(written))


def number_in(token):
    return float(token.replace("−", "-").replace(",", "")) if token[0] in "−0123456789" else None


class Words:
    """What a text holds, with each number also as it would be rounded to two places or more."""

    def __init__(self, written):
        self._found = set()
        for token in tokens(written):
            if (value := number_in(token)) is None:
                self._found.add(token)
            else:
                self._found |= {float(text.rounded(value, places)) for places in range(2, 9)}

    def hold(self, token):
        value = number_in(token)
        return (token if value is None else value) in self._found


words = lru_cache(maxsize=1000)(Words)


class Sighting(NamedTuple):
    value: frozenset
    in_view: Words

    def shows(self, value):
        return all(map(self.in_view.hold, value))


def in_view_at(givens, at):
    """Each text that hints and guided mode show before that step is answered, by where it is."""
    steps = givens.problem().working
    shown = {"the hint": givens.fitting_hint(), "its method": steps[at].method}
    for step in steps[:at]:
        name, table = pattern(step), step.table_so_far
        shown[f"the method of {name}"] = step.method
        shown[f"the sentence of {name}"] = step.sentence
        if table:
            shown[f"the table of {name}"] = "\n".join(table.lines())
    return shown


def pattern(step):
    """Its name, as it is in any draw."""
    return re.sub(r"\d+", "#", step.find) or "a remark"


def is_picked_from_what_is_known(problem, at, value):
    """A median, or the nearest of the candidates, is rightly in view among the others."""
    earlier = " ".join(step_part(problem, each).shown for each in problem.steps_to_ask if each < at)
    found, given = words(earlier), words(" ".join([problem.wording, *problem.plain_givens]))
    return all(
        found.hold(token) or (number_in(token) is not None and given.hold(token)) for token in value
    )


def stated_early(draws):
    sightings = defaultdict(list)
    for givens in draws:
        problem = givens.problem()
        for at in problem.steps_to_ask:
            value = frozenset(tokens(step_part(problem, at).shown))
            if value and not is_picked_from_what_is_known(problem, at, value):
                for place, written in in_view_at(givens, at).items():
                    key = pattern(problem.working[at]), place
                    sightings[key].append(Sighting(value, words(written)))
    for (name, place), seen in sightings.items():
        own = sum(each.shows(each.value) for each in seen) / len(seen)
        if len(seen) < _FEWEST_DRAWS or own < _NEARLY_ALWAYS:
            continue
        others = [a.shows(b.value) for a in seen for b in seen if not b.value <= a.value]
        if others and sum(others) / len(others) <= _BY_CHANCE:
            yield f'"{name}" is in {place}'


def marked_early(draws):
    """A column of ranks or ticks names no value, but one of its signs sits only on the answer."""
    asked, marking = Counter(), Counter()
    for givens in draws:
        problem = givens.problem()
        for at in problem.steps_to_ask:
            name, chosen = problem.working[at].find, tokens(step_part(problem, at).shown)
            asked[name] += 1
            tables = filter(None, (step.table_so_far for step in problem.working[:at]))
            marking.update({(name, *found) for table in tables for found in _signs(table, chosen)})
    for (name, column, sign), times in marking.items():
        if asked[name] >= _FEWEST_DRAWS and times >= _NEARLY_ALWAYS * asked[name]:
            yield f'"{name}" is marked by {sign!r} in the column "{column}"'


def _signs(table, chosen):
    others = [row for row in table.rows if row[0] not in chosen]
    if others:
        for at, column in list(enumerate(table.header))[1:]:
            own = {row[at] for row in table.rows if row[0] in chosen}
            yield from ((column, sign) for sign in own - {row[at] for row in others})


def leaks(draws):
    return sorted([*stated_early(draws), *marked_early(draws)])
