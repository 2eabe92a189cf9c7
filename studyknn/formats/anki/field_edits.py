"""Finds the field that an edit belongs in, by changing fields and reading the note again."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from studyknn.formats.anki.html_reader import to_text

_MARK = "zqxjmarkjxqz"
_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_MEDIA = re.compile(r"!\[[^\[\]]*\]\([^()]*|!figure.*")
_MARKUP = re.compile(r"[$*`|]|\n *(?:-|\d+\.) ")  # which means nothing in a field
# Each try reads the whole note, so a longer or more scattered edit replaces its field instead.
_MOST_TOKENS, _MOST_CHANGES, _MOST_PLACES = 2000, 20, 10

Read = Callable[[Sequence[str]], str]  # the text of one side, for the note's fields
Write = Callable[[str], str]  # the HTML for a piece of that side's text


class _Change(NamedTuple):
    """Places among the old tokens, and among the new."""

    start: int
    end: int
    new_start: int
    new_end: int


def place(values: Sequence[str], text: str, read: Read, write: Write) -> dict[int, str] | None:
    """The new HTML by field, so that the side has this text. None if no field can give it."""
    fields = _patched(values, text, read) or _replaced(values, text, read, write)
    if fields is None:
        return None
    return {at: new for at, (old, new) in enumerate(zip(values, fields, strict=True)) if new != old}


def _patched(values: Sequence[str], text: str, read: Read) -> list[str] | None:
    """With only the changed words replaced, which keeps the formatting round them."""
    shown = read(values)
    old, new = _TOKEN.findall(shown), _TOKEN.findall(text)
    if max(len(old), len(new)) > _MOST_TOKENS or _MEDIA.findall(shown) != _MEDIA.findall(text):
        return None
    differences = SequenceMatcher(None, old, new).get_opcodes()
    changes = [_Change(*places) for kind, *places in differences if kind != "equal"]
    if len(changes) > _MOST_CHANGES:
        return None
    if fields := _changed(values, old, new, changes, read):
        return fields
    # The two ends of a new deletion make sense only together.
    whole = changes[0]._replace(end=changes[-1].end, new_end=changes[-1].new_end)
    return _changed(values, old, new, [whole], read)


def _changed(
    values: Sequence[str], old: list[str], new: list[str], changes: list[_Change], read: Read
) -> list[str] | None:
    fields = list(values)
    for start, end, new_start, new_end in changes:
        was, now = "".join(old[start:end]), "".join(new[new_start:new_end])
        before, after = "".join(new[new_start - 1 : new_start]), "".join(old[end : end + 1])
        swaps = [(was, now)] if was else [(before, before + now), (after, now + after)]
        wanted = "".join(new[:new_end] + old[end:])
        tries = (each for swap in swaps for each in islice(_swapped(fields, *swap), _MOST_PLACES))
        found = next((each for each in tries if read(each) == wanted), None)
        if found is None:
            return None
        fields = found
    return fields


def _swapped(fields: list[str], was: str, now: str) -> Iterator[list[str]]:
    """The fields with the text replaced, once for each place that has it."""
    if not was or _MARKUP.search(now):
        return
    was, now = (html.escape(each, quote=False).replace("\n", "<br>") for each in (was, now))
    for at, value in enumerate(fields):
        for found in re.finditer(re.escape(was), value):
            changed = value[: found.start()] + now + value[found.end() :]
            yield [*fields[:at], changed, *fields[at + 1 :]]


def _replaced(values: Sequence[str], text: str, read: Read, write: Write) -> list[str] | None:
    """With one field written anew: that in which the whole edit lies."""
    fitting = []
    for at, value in enumerate(values):
        mark = _mark_for(value)
        around = read([*values[:at], mark, *values[at + 1 :]]).split(to_text(mark))
        if len(around) != 2:
            continue
        before, after = around
        if found := re.fullmatch(f"{re.escape(before)}(.*){re.escape(after)}", text, re.DOTALL):
            fitting.append((found[1], at))
        elif not (before + after).strip("*"):  # a template's emphasis, which the text may lack
            fitting.append((text, at))
        elif text == f"{before.rstrip()}\n{after.lstrip()}".strip():
            fitting.append(("", at))
    if not fitting:
        return None
    inner, at = min(fitting, key=lambda each: len(each[0]))
    return [*values[:at], write(inner), *values[at + 1 :]]


def _mark_for(value: str) -> str:
    """A stand-in that gives the same cards, and that a filter alters if it alters the field."""
    numbers = dict.fromkeys(re.findall(r"\{\{c([\d,]+)::", value))
    deletions = "".join(f"{{{{c{number}::{_MARK}}}}}" for number in numbers)
    reading = "[x]" if re.search(r"[^\s\\>]\[(?!sound:)", value) else ""
    return deletions + _MARK + reading
