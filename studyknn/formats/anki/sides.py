"""What one card's question shows in Anki, and what its answer adds, as card text."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from studyknn.formats.anki import deletions, html_reader, styles, templates
from studyknn.formats.anki.html_reader import Page, to_text
from studyknn.markup import spans
from studyknn.markup.directives import Typing

_SPOKEN = re.compile(r"\[anki:tts[^\[\]]*\]((?:(?!\[anki:tts).)*?)\[/anki:tts\]", re.DOTALL)
# A line, or the lines of a listing, a formula or a table, which make no sense apart.
_BLOCK = re.compile(
    r"^ *```.*(?:\n(?! *```$).*)*+\n *```$|^\|.*(?:\n\|.*)*+|^(?:\\\[(?:[^\\]|\\[^\[\]])*+\\\]|.)*",
    re.MULTILINE,
)


class Template(NamedTuple):
    name: str
    question: str
    answer: str
    sheet: styles.Sheet = ()
    interactive: bool = False  # a script or the mouse may show what the sheet hides


class Sides(NamedTuple):
    """The front's deletions are still marked. It is shown beside the back, which has only news."""

    front: str
    back: str
    typing: Typing | None = None


def of_card(template: Template, fields: Mapping[str, str], number: int) -> Sides:
    plan = templates.plan(template.question, template.answer, fields, number)
    spoken: list[str] = []

    def read(pieces: templates.Pieces, sheet: styles.Sheet, *, opened: bool = True) -> Page:
        markup = templates.render(pieces, fields, number)
        if "[anki:tts" in markup:
            spoken.extend(_SPOKEN.findall(markup) if opened else ())
            markup = _SPOKEN.sub("", markup)
        if sheet and deletions.OPEN in markup:
            markup = deletions.with_classes(markup, number)
        return html_reader.read(markup, sheet, number, opened=opened)

    sheet = template.sheet
    front, withheld, addresses = read(plan.question, sheet, opened=False)
    if template.interactive:
        sheet = styles.without_hiding(sheet)
        if not front:  # until a script shows it
            front, withheld, addresses = read(plan.question, sheet, opened=False)
    if withheld:
        # The answer may show what the question hid, so it is read whole and the two compared.
        folded = _beyond(read(plan.question, sheet).text, front)
        own = read(plan.added, sheet).text
        back = _beyond(read(plan.answer, sheet).text, f"{front}\n{folded}", own)
        back = back.removeprefix(f"{front}\n").lstrip("\n")  # repeated by hand
        extras = [folded]
    else:
        back, extras = read(plan.new, sheet).text, []
    if not (extras or plan.hints or spoken or addresses or plan.typed):
        return Sides(front, deletions.filled(back))
    extras += [to_text(templates.render((hint,), fields, number)) for hint in plan.hints]
    for extra in filter(None, [*extras, *map(to_text, spoken)]):
        if f"\n{extra}\n" not in f"\n{front}\n{back}\n":
            back = f"{back}\n\n{extra}".strip()
    for address in dict.fromkeys(map(spans.escaped, addresses)):
        if address not in back:
            back = f"{back}\n\n{address}".strip()
    sides = Sides(front, deletions.filled(back))
    return _typed(sides, plan, fields, number) if plan.typed else sides


def _beyond(text: str, front: str, own: str = "") -> str:
    """The text less the front's lines. Any that `own` has too are meant to be said again."""
    blocks = _BLOCK.findall(text)
    repeats = Counter(_BLOCK.findall(front)) & (Counter(blocks) - Counter(_BLOCK.findall(own)))
    kept = []
    for block in blocks:
        if block and repeats[block]:
            repeats[block] -= 1
        else:
            kept.append(block)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")


def _typed(sides: Sides, plan: templates.Plan, fields: Mapping[str, str], number: int) -> Sides:
    """What is to be typed becomes the back's first paragraph, unless it is the front's deletion."""
    assert plan.typed
    _, name, filters = plan.typed
    value = fields.get(name, "")
    if "cloze" in filters:
        hidden = deletions.only(templates.marked(value)[0], number)
        if hidden and len(hidden) == len(deletions.only(sides.front, number)):
            return sides._replace(typing=Typing.DELETION)
        words = list(map(deletions.filled, hidden))
        value = words[0] if len(set(words)) == 1 else ", ".join(words)
    expected = html_reader.read(value, opened=False).text
    if not spans.plain(expected).strip():
        return sides._replace(back=f"{expected}\n\n{_beyond(sides.back, expected)}".strip())
    rest = _beyond(sides.back, expected)
    paragraph = re.sub(r"\n{2,}", "\n", expected)
    typing = Typing.NO_ACCENTS if "nc" in filters else Typing.ANSWER
    return Sides(sides.front, f"{paragraph}\n\n{rest}".strip(), typing)
