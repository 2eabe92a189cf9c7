"""The course's lessons, and which one teaches what."""

from functools import cache

from studyknn.model.cards import Card
from studyknn.model.errors import unknown
from studyknn.model.lessons import SKILL_PREFIX, Lesson, lesson_name
from studyknn.services.course import course_files
from studyknn.wording import spelled


def all_lessons() -> list[Lesson]:
    """In teaching order."""
    return list(map(_read, course_files.texts(course_files.LESSONS)))


def find(typed: str) -> Lesson:
    """By its name, number or title, a kind that it teaches, or the topic that it begins."""
    wanted = spelled(typed)
    for lesson in all_lessons():
        if wanted.lstrip("0") in (lesson.name, str(lesson.number), spelled(lesson.title)):
            return lesson
    if teaches_it := of_kind(wanted):
        return teaches_it
    for lesson in all_lessons():
        if wanted == lesson.topic:
            return lesson
    raise unknown("lesson", typed, (lesson.name for lesson in all_lessons()))


def of_card(card: Card) -> Lesson | None:
    """A user's own skill has the lesson of its kind."""
    return of_kind(card.content.kind) if card.content.kind else teaching(card.guid)


def of_kind(kind: str) -> Lesson | None:
    return teaching(SKILL_PREFIX + kind)


def all_needs(lesson: Lesson) -> list[Lesson]:
    """The lessons that it builds on, directly or not, the latest first."""
    names, found = set(lesson.needs), []
    for earlier in reversed(all_lessons()):
        if earlier.name in names:
            names.update(earlier.needs)
            found.append(earlier)
    return found


def teaching(guid: str) -> Lesson | None:
    file = _file_teaching(guid)
    return _read(file) if file else None


def name_of_one_teaching(guid: str) -> str | None:
    """It parses no lesson, since a review asks before its first card."""
    file = _file_teaching(guid)
    return lesson_name(file) if file else None


def _file_teaching(guid: str) -> str | None:
    for file, text in course_files.texts(course_files.LESSONS).items():
        start = text.index("\ncards = [")
        if f'"{guid}"' in text[start : text.index("]", start)]:
            return file
    return None


@cache
def _read(file: str) -> Lesson:
    from studyknn.formats import lesson

    return lesson.read(course_files.texts(course_files.LESSONS)[file], file)
