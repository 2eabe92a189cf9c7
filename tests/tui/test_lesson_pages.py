"""Every page of every lesson, and each step of its examples, on the real screen."""

import pytest

from benchmarks.lesson_pages import views
from studyknn.services.course import lessons


@pytest.mark.parametrize("lesson", lessons.all_lessons(), ids=lambda lesson: lesson.name)
async def test_every_page_fits_80_by_24(collection, lesson):
    seen = [view async for view in views(collection, lesson.name)]
    assert {view.page for view in seen} == set(range(1, len(lesson.pages) + 1))
    assert [(view.page, view.step, view.hidden_rows) for view in seen if view.hidden_rows] == []
