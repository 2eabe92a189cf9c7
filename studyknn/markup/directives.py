"""Lines that say how a card is asked, and are not shown. They are spelled as in Anki's templates.

The lines between `{{#c1,3}}` and `{{/c1,3}}` belong only to those cards of a cloze. A question's
last line may say what to type: `{{type}}`, `{{type:cloze}}` or `{{type:nc}}`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

_SECTION = re.compile(r"^\{\{([#/])c([1-9]\d{0,3}(?:,[1-9]\d{0,3})*)\}\}$\n?", re.MULTILINE)


class Typing(StrEnum):
    ANSWER = "{{type}}"  # the answer's first paragraph
    NO_ACCENTS = "{{type:nc}}"  # the same, and accents do not count
    DELETION = "{{type:cloze}}"


def parts(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each stretch of the text, with the numbers of its cards. With none, it is every card's."""
    position = 0
    numbers: list[str] = []
    for found in _SECTION.finditer(text):
        yield text[position : found.start()], numbers
        position, numbers = found.end(), found[2].split(",") if found[1] == "#" else []
    yield text[position:], numbers


def for_card(text: str, number: int) -> str:
    """One side of a cloze, without the sections of its other cards."""
    if "{{#c" not in text:
        return text
    kept = (part for part, numbers in parts(text) if not numbers or str(number) in numbers)
    return "".join(kept).strip("\n")


def section_numbers(text: str) -> set[int]:
    found = _SECTION.findall(text) if "{{#c" in text else ()
    return {int(number) for _, numbers in found for number in numbers.split(",")}


def sections(numbers_by_text: Mapping[str, Iterable[int]]) -> str:
    """One text that shows each of these to its own cards."""
    names = {text: "c" + ",".join(map(str, each)) for text, each in numbers_by_text.items() if text}
    return "\n".join(f"{{{{#{name}}}}}\n{text}\n{{{{/{name}}}}}" for text, name in names.items())


def typing(question: str) -> tuple[str, Typing | None]:
    """The question without its last line, if that says what to type."""
    if question.endswith("}}"):
        for each in Typing:
            if question.endswith(f"\n{each}"):
                return question.removesuffix(each).rstrip("\n"), each
    return question, None


def without_any(text: str) -> str:
    """For a place that shows all of a note's text at once."""
    if "{{#c" not in text and "\n{{type" not in text:
        return text
    lines = _SECTION.sub("", text).split("\n")
    return "\n".join(line for line in lines if line not in tuple(Typing)).strip("\n")
