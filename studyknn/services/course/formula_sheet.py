"""Gathers the formula sheet, and writes it out."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from studyknn.model.errors import UserError, unknown
from studyknn.model.lessons import Formula, Lesson
from studyknn.pages import formula_sheet
from studyknn.pages.formula_sheet import FormulaSheet, Slip
from studyknn.questions import registry
from studyknn.services.collection import Collection
from studyknn.services.course import lessons
from studyknn.services.files import choose_format, text_output
from studyknn.services.mistakes import notebook, reading
from studyknn.services.mistakes.notebook import Group
from studyknn.wording import one_line, spelled

MOST_SLIPS = 10
_MISSES_TRIED = 5  # of a mistake, for one in which today's marking still finds it
_LONGEST = 120
_WRITERS = {"html": formula_sheet.as_html, "markdown": formula_sheet.as_markdown}


class Selection(NamedTuple):
    lessons: list[Lesson]  # for their formulas, in teaching order
    kinds: set[str] | None  # for the slips at them; None for all, and the student's own cards


def select(names: Sequence[str]) -> Selection:
    """What these topics, kinds or lessons stand for; everything if there are no names."""
    every = lessons.all_lessons()
    if not names:
        return Selection(every, None)
    named: list[Lesson] = []
    kinds: set[str] = set()
    for name in map(spelled, names):
        if name in registry.TOPICS or name in registry.KINDS:
            named += [lesson for lesson in every if lesson.topic == name]
            kinds.update(kind.name for kind in registry.select([name]))
        else:
            named.append(_lesson(name))
            kinds.update(named[-1].kinds)
    # A lesson of another topic may teach a kind, as the first teaches Euclidean distance.
    return Selection([it for it in every if it in named or kinds.intersection(it.kinds)], kinds)


def gather(collection: Collection, chosen: Selection) -> FormulaSheet:
    topics: dict[str, list[Formula]] = {}
    for lesson in chosen.lessons:
        for formula in lesson.formulas:
            topics.setdefault(registry.topic_title(lesson.topic), []).append(formula)
    sheet = FormulaSheet(topics, list(islice(_slips(collection, chosen.kinds), MOST_SLIPS)))
    while sheet.slips and not sheet.fits():
        sheet.slips.pop()
    return sheet


def write(
    collection: Collection, chosen: Selection, asked_format: str | None, target: Path | None
) -> None:
    writer = _WRITERS[choose_format(asked_format, target, list(_WRITERS))]
    sheet = gather(collection, chosen)
    with text_output(target) as out:
        out.writelines(writer(sheet))


def _lesson(name: str) -> Lesson:
    try:
        return lessons.find(name)
    except UserError:
        known = [*registry.TOPICS, *(lesson.name for lesson in lessons.all_lessons())]
        raise unknown("topic", name, dict.fromkeys(known)) from None


def _slips(collection: Collection, kinds: set[str] | None) -> Iterator[Slip]:
    """Only named mistakes. A wrong choice is a false claim, which has no place on this sheet."""
    for group in notebook.gather(collection).groups:
        is_wanted = group.is_named and (kinds is None or group.kind in kinds)
        if is_wanted and (slip := _explained(collection, group)):
            yield slip


def _explained(collection: Collection, group: Group) -> Slip | None:
    for miss in group.misses[:_MISSES_TRIED]:
        if found := reading.read(collection, miss).slip(group.mistake):
            name, advice = one_line(group.mistake), one_line(found.advice)
            # What the student typed or wrote may be of any length.
            title, example = (
                shorten(it, _LONGEST, placeholder=" …") for it in (group.title, found.example)
            )
            return Slip(title, name, len(group.misses), example, advice)
    return None
