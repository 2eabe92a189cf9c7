"""The course's lessons: that they cover it, come in order, and have their shape."""

import re
from collections import Counter
from functools import cache

import pytest

from studyknn.model.lessons import Drawing, Example, Formula, NamedFigure, Paragraph
from studyknn.questions import registry
from studyknn.services.course import bundled, lessons
from studyknn.services.course.examples import solved

LESSONS = lessons.all_lessons()
NOTES = {note.guid: note for note in bundled.notes(bundled.deck_files())}
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def prose(page):
    written = [each for each in page.blocks if isinstance(each, Paragraph | Formula)]
    return "\n".join(each.text for each in written)


def terms(page):
    found = re.findall(r"\*\*(.+?)\*\*", prose(page))
    return {term if term.isupper() else term.lower() for term in found}


@cache
def pattern(term):
    """It matches the singular and the plural. A "map" is no use of "MAP"."""
    stem = term if term.endswith(("ss", "as", "is", "odds")) else term.removesuffix("s")
    return re.compile(rf"(?<![\w-]){re.escape(stem)}s?(?![\w-])", 0 if term.isupper() else re.I)


def blocks(lesson, wanted):
    return [each for page in lesson.pages for each in page.blocks if isinstance(each, wanted)]


def test_every_card_is_in_one_lesson():
    taught = Counter(guid for lesson in LESSONS for guid in lesson.cards)
    assert taught == dict.fromkeys(NOTES, 1)
    assert all(lessons.teaching(guid) is lesson for lesson in LESSONS for guid in lesson.cards)


def test_every_kind_is_in_one_lesson():
    assert sorted(kind for lesson in LESSONS for kind in lesson.kinds) == sorted(registry.KINDS)


def test_lessons_are_numbered_in_order_and_found_by_name():
    assert [lesson.number for lesson in LESSONS] == list(range(1, len(LESSONS) + 1))
    for lesson in LESSONS:
        for typed in (lesson.name, str(lesson.number), lesson.title):
            assert lessons.find(typed) is lesson


@each_lesson
def test_its_needs_come_first(lesson):
    earlier = {each.name for each in LESSONS if each.number < lesson.number}
    assert set(lesson.needs) <= earlier
    assert lesson.needs or not earlier


@each_lesson
def test_its_skills_follow_the_cards_that_teach_them(lesson):
    assert set(lesson.cards) <= set(NOTES)
    before = {guid for need in lessons.all_needs(lesson) for guid in need.cards}
    for kind in lesson.kinds:
        own = lesson.cards[: lesson.cards.index(f"skill-{kind}")]
        assert set(registry.find(kind).taught_by) <= before | set(own)


@each_lesson
def test_its_shape(lesson):
    assert lesson.topic in registry.TOPICS
    assert len(lesson.title) <= 38
    assert 3 <= len(lesson.pages) <= 6
    examples = blocks(lesson, Example)
    assert any(each.worked for each in examples)
    assert blocks(lesson, NamedFigure) or not all(each.worked for each in examples)
    for page in lesson.pages:
        assert not any(isinstance(each, Example | NamedFigure) for each in page.blocks[:-1])
        assert not re.search(r"^!|\$.*\\", prose(page), re.MULTILINE)
    for drawing in blocks(lesson, Drawing):  # 80 columns would cut off anything wider
        assert max(map(len, drawing.text.split("\n"))) <= 69
    assert len(lesson.formulas) <= 3
    assert all(len(f"{each.name}: {each.text}") <= 70 for each in lesson.formulas)


@each_lesson
def test_its_examples_and_questions_are_of_what_has_been_taught(lesson):
    taught = [lesson, *lessons.all_needs(lesson)]
    for example in blocks(lesson, Example):
        if example.worked:
            assert example.kind in {kind for each in taught for kind in each.kinds}
        else:
            assert solved(example).picture(False)
    assert lesson.practice[0].startswith("skill-")
    for guid in lesson.practice:
        assert guid in {card for each in taught for card in each.cards}
        assert guid.startswith("skill-") or NOTES[guid].content.type == "choice"


@each_lesson
def test_every_term_is_defined_before_it_is_used(lesson):
    every = {term for each in LESSONS for page in each.pages for term in terms(page)}
    known = {t for need in lessons.all_needs(lesson) for page in need.pages for t in terms(page)}
    early = []
    for page in lesson.pages:
        known |= terms(page)
        text = prose(page)
        # "Unit ball" is no use of a later "ball".
        for term in sorted(known, key=len, reverse=True):
            text = pattern(term).sub("…", text)
        early += [(page.heading, term) for term in every - known if pattern(term).search(text)]
    assert early == []
